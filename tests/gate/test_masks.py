"""Possible secrets and people's addresses reach no output."""

import pytest

from gate_support import everything
from knowsite.gate.secrets import find_secrets, redact

KEY = "q7Zp2Lw9Rt4V" + "nB8xK3mDf6Hs1Jc5Ty0GuE2aW9oP"
HEAD = "# Keys\n\n- Status: accepted\n- Date: 2026-01-05\n"
PATH = "docs/adr/0001-a.md"
SITES = [
    {},
    {
        "mkdocs.yml": "site_name: T\ntheme: material\nplugins: [search, knowsite]",
        "docs/index.md": "",
    },
]


def outputs(workspace):
    """The site, the export and the answers, and what the build said."""
    said, site = workspace.build().said, everything(workspace)
    assert workspace.knowsite("export", "-o", "site").code == 0
    asked = [("show", "1"), ("brief",), ("list", "--format", "json"), ("stale", "--days", "1")]
    answers = "".join(workspace.knowsite(*question).said for question in asked)
    return said + answers + (site + everything(workspace)).decode(errors="replace"), said


@pytest.mark.parametrize("site", SITES)
def test_a_possible_secret_is_masked_everywhere_and_warns(workspace, site):
    body = f'AWS_SECRET_KEY={KEY}\n\npassword = "{KEY[::-1]};CANARY"\n\nAgain: {KEY}\n\n![](a.svg)'
    drawing = f"<svg><text>token: {KEY}</text></svg>"
    text = f"---\ndescription: Its token is {KEY}\n---\n{HEAD}\n## Decision\n\n{body}\n"
    shown, said = outputs(workspace.write({**site, PATH: text, "docs/adr/a.svg": drawing}))
    assert not any(part in shown for part in (KEY[:12], KEY[::-1][:12], "CANARY"))
    assert "AWS_SECRET_KEY=REDACTED" in shown
    assert f"{PATH}:11: warning[possible-secret]" in said and "a.svg:1: warning" in said


def test_only_the_password_of_an_address_is_masked(workspace):
    workspace.write({PATH: f"{HEAD}\nUse `postgres://shop:shop@db/shop`.\n"})
    assert "postgres://shop:REDACTED@db/shop" in workspace.entries()["0001-a"].body.text


def test_a_possible_secret_that_a_snippet_brings_is_masked(workspace):
    config = SITES[1]["mkdocs.yml"] + "\nmarkdown_extensions: [pymdownx.snippets]"
    files = {"mkdocs.yml": config, "env.txt": f"token={KEY}", PATH: f'{HEAD}\n--8<-- "env.txt"\n'}
    assert "possible-secret" in workspace.write({**SITES[1], **files}).build().said
    assert KEY.encode() not in everything(workspace)


@pytest.mark.parametrize("site", SITES)
def test_an_authors_address_is_in_no_output(workspace, site):
    keys = (
        "authors:\n  - name: Platform\n    email: CANARY@corp.example\nowner: CANARY@corp.example"
    )
    lines = "- Reviewers: [Payments](mailto:CANARY@corp.example), CANARY.b@corp.example\n"
    text = f"---\n{keys}\n---\n{HEAD}{lines}\n## Decision\n\nWrite to help@corp.example.\n"
    workspace.commit({**site, PATH: text, "CODEOWNERS": "* CANARY@corp.example @shop/web\n"})
    shown, _ = outputs(workspace)
    assert "CANARY" not in shown and "help@corp.example" in shown and "Payments" in shown


@pytest.mark.parametrize(
    ("text", "authors"),
    [
        ("---\nauthors: [a@corp.example, Web, b@corp.example]\n---\n# A\n", ("Web",)),
        ("---\nauthor: {name: Web, mail: a@corp.example}\n---\n# A\n", ("Web",)),
        ("---\nauthors:\n- Web <a@corp.example>\n- '@ops'\n---\n# A\n", ("Web", "@ops")),
        ("# A\n\nDeciders: Web (a@corp.example), Ops <b@corp.example>\n", ("Web", "Ops")),
        ("# A\n\n## Authors\n\n- [Web][w]\n\n[w]: mailto:a@corp.example\n", ("Web",)),
        ("# A\n\n| Status | Author |\n|-|-|\n| accepted | a@corp.example |\n", ()),
    ],
)
def test_the_names_stay(workspace, text, authors):
    outcome = workspace.write({PATH: text}).load()
    (entry,) = outcome.knowledge.entries.values()
    assert entry.authors == authors and "corp.example" not in repr(entry)
    assert not any("yaml" in finding.rule.name for finding in outcome.diagnostics)


def test_an_edit_keeps_what_the_gate_masks(workspace):
    text = f"# A\n\nStatus: Accepted | Author: Web <a@corp.example>\n\ntoken={KEY}\n"
    result = workspace.write({PATH: text}).knowsite("mark", "1", "deprecated", "--format", "json")
    assert KEY not in result.said
    assert (workspace.root / PATH).read_text() == text.replace("Accepted", "Deprecated")


def test_a_seat_address_in_the_prose_does_not_name_its_item(workspace):
    text = f"{HEAD}\nSee seat:lore/CANARY.md#situation. Write them as `seat:lore/slug.md`.\n"
    shown, said = outputs(workspace.write({PATH: text}))
    assert "CANARY" not in shown and "seat:lore/slug.md" in shown and "lore-pointer" in said


@pytest.mark.parametrize(
    "form",
    [
        *('password    = "V"', "**Password:** V", "| password | V |", "<password>V</password>"),
        *("- name: DB_PASSWORD\n  value: V", "client_secret: >-\n  V", "DB_PASS=V"),
        *("SIGNING_KEY=V", "passphrase: V", "curl -u admin:V https://example.org"),
    ],
)
def test_a_secret_is_found_in_the_forms_that_teams_write(form):
    text = form.replace("V", KEY[:10])
    assert redact(text, find_secrets(text)) == form.replace("V", "REDACTED")
    assert find_secrets(form.replace("V", "vault-v2")) == []


def test_the_other_files_of_a_record_are_masked_where_mkdocs_publishes_them(workspace):
    address = "platform@corp.example"
    record = f"# Queue\n\n- Status: accepted\n- Deciders: {address}\n\n## Decision\n\nOne queue.\n"
    workspace.write(
        {
            "mkdocs.yml": "site_name: T\nplugins: [knowsite]\n",
            "docs/index.md": "# Home\n",
            "docs/adr/0001-queue/README.md": record,
            "docs/adr/0001-queue/README.de.md": record.replace("One", "Eine"),
            "docs/adr/0001-queue/kep.yaml": f"authors: [{address}]\nstage: beta\n",
        }
    ).build()
    site = workspace.site_bytes()
    assert b"stage: beta" in site["adr/0001-queue/kep.yaml"]
    assert any(b"Eine queue" in data for data in site.values())
    assert [name for name, data in site.items() if address.encode() in data] == []
