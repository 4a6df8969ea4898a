import re

import pytest

import knowsite
from gate_support import ITEM
from support import REPOSITORY, decision

STORE = {
    ".ai/decisions/0001-a.md": decision("Poll"),
    ".ai/decisions/0002-b.md": decision("Push", "See [it](gone.md).\n", supersedes="0001"),
}


def test_the_manual_s_example_runs(workspace, monkeypatch, capsys):
    example = re.search("```python\n(.*?)```", (REPOSITORY / "docs/python.md").read_text(), re.S)
    monkeypatch.chdir(workspace.write(STORE).root)
    exec(example[1], {})
    said = capsys.readouterr().out
    assert "Poll is replaced by Push" in said
    assert ".ai/decisions/0002-b.md 7 broken-link" in said


def test_an_entry_has_the_names_that_the_manual_shows_and_no_other(workspace):
    row = re.search(r"^\| `Entry` \|(.*)", (REPOSITORY / "docs/python.md").read_text(), re.M)[1]
    assert list(knowsite.Entry._fields) == re.findall(r"(?<!\[)`(\w+)`", row)
    entry = knowsite.load(workspace.write(STORE).root).entries[1]
    assert isinstance(entry, knowsite.Entry) and entry.body == "See it."


def test_a_private_file_is_refused_or_withheld(workspace):
    workspace.write({**STORE, ".ai/learnings/note.md": ITEM})
    with pytest.raises(knowsite.KnowsiteError) as refusal:
        knowsite.load(workspace.root)
    assert refusal.value.exit_code == 3 and "CANARY" not in str(refusal.value)
    loaded = knowsite.load(workspace.root, on_private="withhold")
    assert [entry.title for entry in loaded.entries] == ["Poll", "Push"]
