"""The ways by which private text could come out, besides its own file being published."""

import html
import json

import pytest

from gate_support import ITEM, SENTENCE, STORE, assert_refused, errors, everything, mkdocs_site
from knowsite.gate import classifier

HEAD = "- Status: accepted\n- Date: 2026-10-01\n"
PUBLIC = {"docs/adr/0001-a.md": f"# Queue\n\n{HEAD}\nJobs wait.\n"}


@pytest.mark.parametrize("field", ["Tags: db, taxonomy:lore", "Visibility: private"])
@pytest.mark.parametrize("command", [["build"], ["check"], ["export", "-o", "site"]])
def test_the_last_check_stops_what_a_blind_gate_let_through(workspace, monkeypatch, field, command):
    monkeypatch.setattr(classifier, "declared_in", lambda *arguments, **options: None)
    monkeypatch.setattr(classifier, "restriction_in", lambda *arguments, **options: None)
    workspace.write({"docs/adr/0001-a.md": f"# CANARY\n\n{HEAD}- {field}\n"})
    result = workspace.knowsite(*command, "--on-private", "withhold")
    assert_refused(workspace, result, "docs/adr/0001-a.md", "private-entry")


@pytest.mark.parametrize(
    "page", ["0002-b/README.md", "0002-b/0002-b.md", "0002-b.md", "b/index.md"]
)
def test_a_private_folder_record_takes_its_other_files_with_it(workspace, page):
    folder = f"docs/adr/{page.partition('/')[0].removesuffix('.md')}"
    files = {
        f"docs/adr/{page}": f"# B\n\n{HEAD}- Visibility: private\n",
        f"{folder}/minutes/2026-10-01-call.md": f"# CANARY call\n\n{HEAD}",
        f"{folder}/plan.png": b"\x89PNG\r\n\x1a\nCANARY",
    }
    workspace.write({**PUBLIC, **files}).build("--on-private", "withhold")
    assert list(workspace.published()) == ["0001-a"] and b"CANARY" not in everything(workspace)
    shown = f"# Queue\n\n{HEAD}\n![Plan](../../{folder}/plan.png)\n"
    workspace.write({"docs/adr/0001-a.md": shown})
    assert workspace.knowsite("build", "--on-private", "withhold").code == 3


def test_a_private_record_does_not_take_its_neighbours(workspace):
    private = f"# B\n\n{HEAD}- Visibility: private\n"
    files = {"docs/adr/api/README.md": private, "docs/adr/api/0002-b.md": f"# B\n\n{HEAD}"}
    assert len(workspace.write({**PUBLIC, **files}).entries(on_private="withhold")) == 2


@pytest.mark.parametrize("then", ["deleted", "renamed and reworded"])
def test_changes_does_not_name_what_turned_private(workspace, then):
    path = "docs/adr/0002-b.md"
    base = workspace.commit({**PUBLIC, path: f"# CANARY plan\n\n{HEAD}\nOld words.\n"})
    private = "---\ntaxonomy: lore\n---\n# CANARY plan\n\nNothing of the old text is left here.\n"
    if then == "deleted":
        workspace.commit({path: private})
    (workspace.root / path).unlink()
    workspace.commit({} if then == "deleted" else {"docs/adr/0009-other.md": private})
    result = workspace.knowsite("changes", base, "--on-private", "withhold")
    assert result.code == 0 and "CANARY" not in result.said and "0002-b" not in result.out


def test_changes_names_what_was_only_deleted(workspace):
    base = workspace.commit({**PUBLIC, "docs/adr/0002-b.md": f"# Old plan\n\n{HEAD}"})
    (workspace.root / "docs/adr/0002-b.md").unlink()
    assert "Old plan" in workspace.knowsite("changes", base).out


@pytest.mark.parametrize("options", [(), ("--on-private", "withhold")])
def test_synthesis_quotes_no_tagged_insight(workspace, options):
    journal = "## 2026-10-01 - Cache\n**Learning:** CANARY #taxonomy:lore holds.\n**Action:** Go.\n"
    result = workspace.write({".agents/bolt.md": journal}).knowsite("synthesize", *options)
    assert "CANARY" not in result.said and ".agents/bolt.md" in result.said
    assert result.code == (0 if options else 3)


@pytest.mark.parametrize("where", ["home", "OPENRIG_HOME", "configuration"])
def test_a_copy_of_an_item_under_openrig_s_root_is_refused(workspace, monkeypatch, tmp_path, where):
    home = tmp_path / "elsewhere"
    root = home / ("rigs-here" if where == "configuration" else ".openrig/topology")
    item = root / "rigs/core/seats/ops/lore/couriers.md"
    item.parent.mkdir(parents=True)
    item.write_text(ITEM)
    monkeypatch.setenv("OPENRIG_HOME", str(home / ".openrig"))
    if where == "home":
        monkeypatch.delenv("OPENRIG_HOME")
        monkeypatch.setenv("HOME", str(home))
    elif where == "configuration":
        (home / ".openrig").mkdir()
        (home / ".openrig/config.json").write_text(json.dumps({"topology": {"root": str(root)}}))
    workspace.write({".ai/learnings/a.md": f"# A\n\n{SENTENCE}\n"})
    assert errors(workspace) == [(".ai/learnings/a.md", 3, "private-copy")]


def notebook(kind="markdown", source="# Plan\n", metadata=None, cell_metadata=None):
    cell = {"cell_type": kind, "source": source.splitlines(True), "metadata": cell_metadata or {}}
    return json.dumps({"cells": [cell], "metadata": metadata or {}, "nbformat": 4})


@pytest.mark.parametrize(
    ("text", "is_private"),
    [
        (notebook("raw", "---\ntaxonomy: lore\n---\n"), True),
        (notebook(source="# Plan\n\nVisibility: private\n"), True),
        (notebook("code", "# taxonomy: lore\nprint()\n"), True),
        (notebook(metadata={"taxonomy": "lore"}), True),
        (notebook(cell_metadata={"tags": ["taxonomy:lore"]}), True),
        (notebook("raw", "taxonomy: lore\n")[:-9], True),
        (notebook("code", 'taxonomy = "lore"\n'), False),
        (notebook(source="Write `taxonomy: lore` at the top.\n"), False),
    ],
)
def test_a_notebook_is_classed_by_its_cells_and_metadata(workspace, text, is_private):
    workspace.write({**mkdocs_site(), "docs/plan.ipynb": text})
    assert errors(workspace) == [("docs/plan.ipynb", 1, "private-in-docs")] * is_private


def records(shared, count=3):
    return {
        f"docs/adr/000{n}-a.md": f"# Record {n}\n\n{shared}\n\n## Context\n\nCase {n}.\n"
        for n in range(1, count + 1)
    }


@pytest.mark.parametrize(
    ("shared", "is_a_copy"),
    [
        (f"> {SENTENCE}\n\n*{SENTENCE}*", False),
        (f"- Deciders: {SENTENCE}", False),
        (SENTENCE, True),
    ],
)
def test_only_shared_prose_is_a_copy(workspace, shared, is_a_copy):
    files = records(shared)
    files["docs/adr/0001-a.md"] = f"---\ntaxonomy: lore\n---\n{files['docs/adr/0001-a.md']}"
    found = errors(workspace.write(files), on_private="withhold")
    assert [rule for _, _, rule in found] == ["private-copy"] * 2 * is_a_copy


def test_an_ambiguous_mention_is_refused_with_the_way_to_quote_it(workspace):
    workspace.write(
        {**STORE, ".ai/learnings/a.md": "# A\n\n## How\n\nWrite this.\n\ntaxonomy: lore\n"}
    )
    assert_refused(workspace, workspace.knowsite("build"), "a.md:7", "backticks")


def test_a_secret_in_a_hand_written_page_is_a_note(workspace):
    token = "ghp_" + "q7Zp2Lw9KdR4" * 3
    workspace.write({**mkdocs_site(), "docs/setup.md": f"# Setup\n\nUse {token}.\n"})
    (finding,) = workspace.load().diagnostics
    assert (finding.path, finding.line, finding.level) == ("docs/setup.md", 3, "note")
    assert token not in finding.message


@pytest.mark.parametrize("marking", ["**Visibility:** private", "| Taxonomy | lore |\n|-|-|"])
def test_a_marking_counts_where_only_mkdocs_hides_it(workspace, marking):
    record = f"# Poll\n\n<template>\n\n{marking}\n\n</template>\n\nStatus: accepted\n"
    workspace.write(
        {"mkdocs.yml": "site_name: T\nplugins: [knowsite]\n", "docs/adr/1-a.md": record}
    )
    assert workspace.knowsite("check").code == 3


@pytest.mark.parametrize(
    "note",
    [
        "| Taxonomy | lore |\n    |-|-|",
        "- Taxonomy:\n      - lore",
        "![](https://img.shields.io/badge/taxonomy-lore-red)",
    ],
)
def test_a_marking_counts_in_a_footnote_that_only_hidden_text_cites(workspace, note):
    record = f"# Poll\n\nStatus: accepted\n\nA <span hidden>b[^1]</span>\n\n[^1]: {note}\n"
    assert workspace.write({"adr/1-a.md": record}).knowsite("check").code == 3


def test_an_address_that_mkdocs_hides_is_not_in_the_bytes_of_its_page(workspace):
    record = "# Poll\n\nStatus: accepted\n\n<template>\n\nAuthor: Ops <canary@example.org>\n\n"
    files = {"mkdocs.yml": "site_name: T\nplugins: [knowsite]\n", "docs/index.md": "# Home\n"}
    workspace.write({**files, "docs/adr/1-a.md": f"{record}</template>\n"}).build()
    assert "canary" not in html.unescape(workspace.page("adr/1-a/"))
