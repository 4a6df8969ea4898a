import json
import sys

import pytest

from support import decision

FILES = {
    "adr/0001-a.md": decision("A", "Old.\n\n```\n\tkept\n\n\n\x1b[2J\n```\n", date="2020-01-01"),
    "adr/0002-b.md": decision("B", supersedes="[1]", date="2021-01-01"),
    "adr/web/0003-c.md": decision("C", supersedes="[2]", tags="[Time]", date="2022-01-01"),
    "adr/0004-d.md": decision("D", status="proposed"),
    ".ai/learnings/0001-a.md": "# E\n",
}


@pytest.mark.parametrize(
    ("filters", "titles"),
    [
        ("", "CEDBA"),
        ("--status holding", "CE"),
        ("--status stale", "C"),
        ("--status draft --status superseded", "DBA"),
        ("--kind learning", "E"),
        ("--tag time --scope web", "C"),
        ("--store .ai --tag time", ""),
    ],
)
def test_list_filters(workspace, filters, titles):
    result = workspace.write(FILES).knowsite("list", "--format", "json", *filters.split())
    assert "".join(entry["title"] for entry in json.loads(result.out)["entries"]) == titles


@pytest.mark.parametrize("flag", ["--store", "--status"])
def test_list_refuses_a_value_that_nothing_can_have(workspace, flag):
    assert workspace.write(FILES).knowsite("list", flag, "nonsense").code == 2


def test_show_names_the_current_successor_by_what_finds_it(workspace):
    assert workspace.write(FILES).knowsite("show", "0001-a").code == 2
    text = workspace.knowsite("show", "adr:0001-a").out
    assert "- Status: superseded: this no longer holds\n" in text
    assert "- Current: C (0003-c, accepted, 2022-01-01, stale)\n" in text
    assert "  1. A (adr:0001-a, superseded, 2020-01-01)\n  2. B (" in text
    assert text.endswith("Old.\n\n```\n\tkept\n\n\n\ufffd[2J\n```\n")
    answer = json.loads(workspace.knowsite("show", "adr/0001-a.md", "--format", "json").out)
    assert answer["current"] == ["adr/web/0003-c/"]
    assert [member["title"] for member in answer["chain"]] == ["A", "B", "C"]


def test_show_has_the_links_that_the_page_has_and_leads_them_to_files(workspace):
    body = (
        "[B](../0002-b.md), ADR-4, [gone](gone.md), [code](/src/a.py), ![a map](map.png), "
        "[plain](/.lore/_global/DECISIONS.md#DEC-2026-01-01-aaaa) and <https://example.org>.\n"
    )
    others = {
        "adr/web/map.png": b"\x89PNG\0",
        "src/a.py": "",
        ".lore/_global/DECISIONS.md": "- [DEC-2026-01-01-aaaa] Keep it plain.\n",
    }
    workspace.write({**FILES, **others, "adr/web/0005-e.md": decision("E", body)})
    assert json.loads(workspace.knowsite("show", "5", "--format", "json").out)["body"] == (
        "[B](../0002-b.md) (superseded; now [C](0003-c.md)), [ADR-4](../0004-d.md), gone, code, "
        "![a map](map.png), [plain](../../.lore/_global/DECISIONS.md#DEC-2026-01-01-aaaa) and "
        "<https://example.org>."
    )


def test_asking_and_writing_import_no_mkdocs(workspace):
    script = (
        "import sys; from knowsite.cli import main\n"
        "for line in ('list', 'show 2', 'search old', 'brief a', 'why a', 'confirm 3', 'index'):\n"
        "    main(line.split(), standalone_mode=False)\n"
        "sys.exit('mkdocs' in sys.modules)"
    )
    result = workspace.write(FILES).shell(sys.executable, "-c", script)
    assert (result.code, "Confirmed 0003-c" in result.out) == (0, True), result.said


@pytest.mark.parametrize("command", [("list",), ("search", "cents"), ("chain", "cents")])
def test_json_has_the_code_that_the_text_leaves_out(workspace, command):
    entry = decision("Keep cents", "Prices are rounded in `src/money.py`.\n")
    workspace.commit({".ai/decisions/cents.md": entry, "src/money.py": "CENTS = 100\n"})
    listed = json.loads(workspace.knowsite(*command, "--format", "json").out)["entries"]
    assert listed[0]["code"] == [{"path": "src/money.py", "evidence": "named"}]
    assert "Keep cents" in workspace.knowsite(*command).out
