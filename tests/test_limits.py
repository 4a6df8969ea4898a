import os
import re
import resource
import subprocess

from knowsite.model.limits import MAX_ASSET_BYTES, MAX_FRONT_MATTER_BYTES, MAX_TEXT_BYTES
from support import ON_PATH, decision

ALIASES = "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(30))

PAST_A_LIMIT = {
    "size": lambda path: path.write_text("# A\n" + "x" * MAX_TEXT_BYTES),
    "front matter": lambda path: path.write_text(decision("A", x="y" * 2 * MAX_FRONT_MATTER_BYTES)),
    "aliases": lambda path: path.write_text(f"---\ntitle: A\nk0: &k0 [x]\n{ALIASES}---\n"),
    "nested yaml": lambda path: path.write_text(decision("A", x="[" * 20_000 + "]" * 20_000)),
    "nested quotes": lambda path: path.write_text(decision("A", ">" * 200_000)),
    "nested lists": lambda path: path.write_text(decision("A", "- " * 50_000 + "x")),
    "nested html": lambda path: path.write_text(decision("A", "<div id=a>" * 50_000)),
    "binary": lambda path: path.write_bytes(bytes(range(256)) * 400),
    "symlink loop": lambda path: path.symlink_to(path.name),
    "named pipe": os.mkfifo,
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def test_input_past_a_limit_is_refused_within_a_cap_on_memory_and_cpu(workspace):
    workspace.write({".ai/decisions/fine.md": decision("Fine")})
    for kind, make in PAST_A_LIMIT.items():
        make(workspace.root / f".ai/decisions/{kind}.md")
    done = subprocess.run(
        ["knowsite", "check"],
        cwd=workspace.root,
        env={**os.environ, **ON_PATH},
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    said = done.stdout + done.stderr
    assert done.returncode == 1 and "Traceback" not in said, said[-500:]
    refused = re.findall(r"decisions/(.+)\.md:\d+: error\[unreadable-file]", said)
    assert sorted(refused) == sorted(PAST_A_LIMIT)


def test_nested_aliases_in_the_configuration_are_refused(workspace):
    levels = "".join(f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 10))
    text = f"site_name: T\nplugins: [knowsite]\nextra:\n  a0: &a0 [x]\n{levels}"
    result = workspace.write({"mkdocs.yml": text}).knowsite("check")
    assert result.code == 2 and "mkdocs.yml:" in result.said and "100,000" in result.said


def test_an_image_past_the_limit_is_reported_as_that(workspace):
    workspace.write(
        {".ai/learnings/a.md": "# A\n\n![Plan](plan.png)\n", ".ai/learnings/plan.png": ""}
    )
    os.truncate(workspace.root / ".ai/learnings/plan.png", MAX_ASSET_BYTES + 1)
    (finding,) = workspace.load().diagnostics
    assert finding.line == 3 and "100 MiB" in finding.message
