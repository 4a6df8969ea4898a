import pytest

from gate_support import errors, everything
from knowsite.gate.secrets import find_secrets


def noise(length, letters="q7Zp2Lw9KdR4mT8vB3nY6cH5"):
    """Made here, so that no scanner finds a token in this file."""
    return (letters * 9)[:length]


def hexadecimal(length):
    return noise(length, "3f9a1c7e5b2d8046")


@pytest.mark.parametrize(
    "text",
    [
        "-----BEGIN OPENSSH " + f"PRIVATE KEY-----\n{noise(70)}",
        '{"key": "-----BEGIN ' + f'PRIVATE KEY-----\\n{noise(64)}\\n"}}',
        f"postgres://app:{noise(10)}@db/app",
        f"redis://:{noise(10)}@cache",
        f'curl -H "Authorization: Bearer {noise(20)}"',
        f'{{"authorization": "bearer {noise(20)}"}}',
        f"https://hooks.slack.com/services/T0123/B0123/{noise(24)}",
        f"AccountKey={noise(86)}==",
        f"https://a.example/b?sv=1&sig={noise(43)}%3D",
        "AKIA" + noise(16).upper(),
        "ASIA" + noise(16).upper(),
        *(f"gh{letter}_{noise(36)}" for letter in "pousr"),
        f"github_pat_{noise(10)}_{noise(14)}_{noise(14)}",
        f"glpat-{noise(9)}-{noise(10)}",
        f"xoxb-{noise(10)}",
        f"sk-ant-{noise(20)}",
        f"sk-{noise(32)}",
        f"sk_live_{noise(20)}",
        f"rk_live_{noise(20)}",
        f"GOCSPX-{noise(28)}",
        f"npm_{noise(36)}",
        f"pypi-AgE{noise(50)}",
        f"hf_{noise(34)}",
        f"SG.{noise(22)}.{noise(43)}",
        f"SK{hexadecimal(32)}",
        f"dop_v1_{hexadecimal(64)}",
        f"dapi{hexadecimal(32)}",
        f"shpat_{hexadecimal(32)}",
        f"dotenv://:key_{hexadecimal(64)}",
    ],
)
def test_certain(text):
    first = find_secrets(f"# A\n\nUse `{text}` there.\n")[0]
    assert (first.line, first.certain) == (3, True)


@pytest.mark.parametrize(
    "text",
    [
        "postgres://app:hunter2@db/app",
        "https://user:he%2F%2Fo@host",
        "Authorization: Bearer abcdefgh12345678",
        f"AIza{noise(35)}",
        f"eyJ{noise(20)}.eyJ{noise(20)}.{noise(20)}",
        'DB_PASSWORD = "correct-horse-9"',
        "api_key: abcdefgh12345678",
        f"The token is {noise(24)}.",
        f"Our API key was {hexadecimal(40)}",
    ],
)
def test_possible(text):
    assert {secret.certain for secret in find_secrets(text)} == {False}


@pytest.mark.parametrize(
    "text",
    [
        *(f"https://app:{p}@db/x" for p in ("{token}", "$TOKEN", "<password>", "${PW1x}", "***")),
        "https://user:password@host and https://host:8080/a@b and git@host:team/repo",
        "Authorization: Bearer <your-Token-1> or Authorization: Bearer $TOKEN_1a",
        "AKIA" + "IOSFODNN7EXAMPLE",
        "ghp_" + "x" * 36,
        f"ghp_{noise(35)}",
        "risk-assessment-for-the-new-card-provider and sk-learn-is-a-library-for-machine-learning",
        "password: changeme-please-1",
        "token = os.environ['GITHUB_TOKEN']",
        "secret: DATABASE_PASSWORD_NAME",
        "Token: Authentication is by header",
        "sort_key: created_at_desc and cache key: user-profile-v2",
        f"The commit {hexadecimal(40)} added a token.",
        "token docs: https://example.org/Docs/Version2/Authentication/Overview",
    ],
)
def test_harmless(text):
    assert find_secrets(text) == []


def test_markers_and_patterns_exempt_their_line_only(workspace):
    token = f"npm_{noise(36)}"
    body = f"# A\n\n{token} <!-- kontext:allow-secret -->\n{token} is revoked\n{token}\n"
    settings = '[secrets]\nallow = ["is revoked$"]\n'
    workspace.write({".ai/learnings/a.md": body, ".ai/kontext.toml": settings})
    assert errors(workspace) == [(".ai/learnings/a.md", 5, "secret")]


@pytest.mark.parametrize("output", ["text", "json", "github", "sarif"])
def test_no_finding_echoes_a_secret(workspace, output):
    entry = f"---\nstatus: npm_{noise(36)}\n---\n# A\n\n[x](gone.md?token={noise(24)})\n"
    result = workspace.write({".ai/decisions/a.md": entry}).knowsite("check", "--format", output)
    assert result.code == 1 and "broken-link" in result.said
    assert noise(8).lower() not in result.said.lower()


def test_a_certain_secret_stops_at_the_gate(workspace):
    workspace.write({".ai/learnings/a.md": f"# Use npm_{noise(36)}\n"})
    assert noise(8) not in repr(workspace.entries())


def test_a_possible_secret_warns_on_the_console_only(workspace):
    workspace.write({".ai/learnings/a.md": f"# A\n\nText.\n\nThe token is {noise(24)}.\n"})
    assert "a.md:5: warning[possible-secret]" in workspace.build().said
    assert b"possible-secret" not in everything(workspace)
    assert noise(24) not in workspace.page("health")


def test_a_secret_in_a_drawing_is_an_error(workspace):
    drawing = f"<svg><text>npm_{noise(36)}</text></svg>"
    workspace.write({".ai/learnings/a.md": "# A\n\n![x](a.svg)\n", ".ai/learnings/a.svg": drawing})
    assert errors(workspace) == [(".ai/learnings/a.svg", 1, "secret")]


@pytest.mark.parametrize(
    "text",
    [
        "The file starts with `-----BEGIN RSA " + "PRIVATE KEY-----`, and is read once.",
        "-----BEGIN " + "PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
        "xoxb-" + "your-bot-token-here",
        "glpat-" + "replace-this-with-the-real-one",
        "ghp_" + "0" * 36,
        'Authorization: "Bearer ${secret:github_token}"',
        "clusterCredentialsSecret: team-a--prod-dtc--secret",
        "| `Authorization: <KEY>` | `Authorization: Bearer <TOKEN>` |",
        "Call token::read_next(&mut input) for each.",
    ],
)
def test_placeholders_and_module_paths_are_no_secrets(text):
    assert find_secrets(text) == []
