"""The ways in which teams keep an entry back, and the texts that only look like them."""

import pytest

from gate_support import assert_refused
from knowsite.sources import decode

BODY = "\n## Decision\n\nWe do so.\n"
PUBLIC = {"docs/adr/0001-a.md": f"# A\n\n- Status: accepted\n- Date: 2026-01-05\n{BODY}"}
PATH = "docs/adr/0002-b.md"


def front(keys):
    return f"---\nstatus: accepted\n{keys}\n---\n# CANARY\n{BODY}"


def header(lines):
    return f"# CANARY\n\nStatus: accepted\n{lines}\n{BODY}"


def is_published(workspace, text, **options):
    entries = workspace.write({**PUBLIC, PATH: text}).entries(on_private="withhold", **options)
    return "0002-b" in entries


@pytest.mark.parametrize(
    "text",
    [
        *map(
            front,
            [
                *("visibility: internal", "visibility: privte", "Visibility: 'Team only'"),
                *("visibility: [public, staff]", "visibility: none", "visibility: false"),
                *("visiblity: confidential", "params:\n  visibility: members"),
                *("private: true", "Private: yes", "private: until May", "is_private: 1"),
                *("confidential: 'true'", "internal: true", "secret: on", "password: hunter2"),
                *("classification: confidential", "sensitivity: Restricted", "access: private"),
                *("classification: Top Secret", "data_classification: C3 internal use only"),
                *("security-classification: OFFICIAL-SENSITIVE", "title: a: b\nprivate: true"),
            ],
        ),
        "+++\nprivate = true\n+++\n# CANARY\n",
        '{"visibility": "internal"}\n# CANARY\n',
        *map(
            header,
            [
                *("Visibility: Internal (private)", "Visibility: [ ] public [x] private"),
                *("Visibility: ☐ public ☑ internal", "Visibility: Public / Private"),
                *("**Classification:** Strictly Confidential", "Confidential: yes"),
                "Classification: Internal use only, do not distribute",
                "Classification: Strictly confidential and only for the board",
                *("Private: yes, HR only", "Security level: Confidential", "Publish: no"),
                "Classification: Confidential (do not share it with any supplier)",
                "\nA short summary.\n\nVisibility: internal",
                *("Visibility：社内", "公開範囲：社外秘", "Vertraulichkeit: vertraulich"),
                *("\n| Sensitivity | Secret |\n|---|---|", "\n<!-- visibility: internal -->"),
                *("\n## Classification\n\nConfidential", "\n## Visibility\n\nInternal only"),
                "\n![](https://img.shields.io/badge/visibility-internal-red)",
            ],
        ),
        f"# CANARY\n{BODY}\n## Status\n\nAccepted\n\nVisibility: partners\n",
        f"# CANARY\n{BODY}\n---\n\nClassification: internal\n",
        f"# CANARY\n{BODY}\n---\n\n<span hidden>Classification: internal</span>\n",
        f"# CANARY\n{BODY}\nSo.[^1]\n\n<!-- visibility: internal -->\n\n[^1]: A note.\n",
        f"# CANARY\n{BODY}\n<details>\n<summary>Keys</summary>\n\n    taxonomy: lore\n\n</details>",
        f"# CANARY\n{BODY}\n<div>\n\n    **Visibility:** private\n\n</div>\n",
        "[comment]: # (visibility: private)\n\n# CANARY\n",
        '# CANARY\n\n[//]: <> "taxonomy: lore"\n',
        "# CANARY\n\n{% comment %}\nvisibility: private\n{% endcomment %}\n",
        "# CANARY\n\n1. Visibility: private\n2. Ask the team first\n",
        "# CANARY\n\n| Key | Value |\n|---|---|\n| `owner` | `web` |\n| `taxonomy` | `lore` |\n",
    ],
)
def test_an_entry_is_kept_back(workspace, text):
    assert not is_published(workspace, text)


@pytest.mark.parametrize(
    "text",
    [
        *map(
            front,
            [
                *("visibility: Public", "visibility:", "private: false", "password: ''"),
                *("classification: structural", "sensitivity: non-confidential", "draft: false"),
                *("published: 2026-01-05", "taxonomy:\n  category: docs", "viability: high"),
                *("internal: the billing API", "pull_request:\n  draft: true"),
            ],
        ),
        *map(
            header,
            [
                *("Visibility: [x] public [ ] private", "Visibility: public (nothing internal)"),
                *("Password: hashed with Argon2", "Private: the subnets of the shop"),
                "<!-- Visibility: public or private -->",
                *("Sensitivity: latency-sensitive", "Classification: Internal API change"),
                *("Access: internal network only", "Security: no secret is stored"),
                "Privacy: sensitive data never leaves our own servers",
                "\nContext\n- Costs:\n  - **Visibility**: hard to see what runs",
                "\n## Visibility\n\nInternal dashboards show how long each job waits.",
            ],
        ),
        f"{header('')}\n## Options\n\n### The first\n\nVisibility: 21k stars\n",
        f"{header('')}\n# The first option\n\nClassification: internal\n",
        f"{header('')}\n<!-- Classification: internal -->\n\nThat was the first option.\n",
        f"{header('')}\n<details>\n\n```yaml\ntaxonomy: lore\n```\n\n</details>\n",
        f"{header('')}\n<details>\n\n- Write:\n\n      taxonomy: lore\n\n</details>\n",
        f"{header('')}\n## Steps\n\n1. Click New\n2. Visibility: Private\n",
        f"{header('')}\n## Steps\n\n1. Fill in:\n\n   Visibility: Private\n",
    ],
)
def test_an_entry_is_published(workspace, text):
    assert is_published(workspace, text)


@pytest.mark.parametrize(
    ("text", "published"),
    [
        (front("visibility: Internal"), True),
        (front("classification: internal use only"), True),
        (front("visibility: company-wide"), True),
        (front("classification: confidential"), False),
        (header("Visibility: Internal (private)"), False),
    ],
)
def test_public_classes_allow_only_what_they_name(workspace, text, published):
    assert is_published(workspace, text, public_classes=("internal", "company-wide")) == published


def test_public_classes_cannot_hold_private(workspace):
    config = "site_name: T\nplugins: [{knowsite: {public_classes: [Private]}}]\n"
    result = workspace.write({**PUBLIC, "mkdocs.yml": config}).knowsite("check")
    assert result.code == 2 and "cannot hold `private`" in result.said


def test_the_refusal_names_the_way_out_and_quotes_nothing(workspace):
    workspace.write({**PUBLIC, PATH: front("visibility: CANARY")})
    assert_refused(workspace, workspace.knowsite("build"), f"{PATH}:3", "public_classes")


@pytest.mark.parametrize("guess", ["cp1252", "cp1251", "gb18030"])
@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "big5", "euc_kr"])
def test_a_wrong_guess_of_the_encoding_hides_no_marking(workspace, monkeypatch, encoding, guess):
    monkeypatch.setattr("chardet.detect", lambda *data, **options: {"encoding": guess})
    assert decode.decoded(b"a").encoding == guess
    assert not is_published(workspace, header("Visibility：private").encode(encoding))


@pytest.mark.parametrize(
    "files",
    [
        {"manifest.yaml": "apiVersion: v1\nkind: ConfigMap\ndata:\n  taxonomy: iab-v3\n"},
        {"docs/adr/repo.tfvars": 'visibility = "private"\n'},
        {"docs/adr/model.mmd": "classDiagram\nclass Repo {\n  visibility: private\n}\n"},
        {"docs/adr/template.md": "# T\n\nVisibility: public | private\nTaxonomy: world or lore\n"},
        {"docs/adr/templates/short.md": "---\nvisibility: internal\ndraft: true\n---\n# T\n"},
        {"docs/adr/NNNN-title.md": "# {Title}\n\nVisibility: [ ] public [ ] private\n"},
        {"docs/adr/0001-a.yml": "repository:\n  visibility: private\n"},
        {"docs/adr/README.md": "---\nvisibility: internal\n---\n# Records\n"},
    ],
)
def test_another_tools_file_or_a_template_stops_nothing(workspace, files):
    outcome = workspace.write({**PUBLIC, **files}).load()
    assert (outcome.blocking, len(outcome.knowledge.entries)) == ([], 1)


def test_a_note_under_another_name_is_still_private(workspace):
    workspace.write({**PUBLIC, "docs/adr/notes.old": "# CANARY\n\nVisibility: private\n"})
    assert_refused(workspace, workspace.knowsite("build"), "notes.old:3")
