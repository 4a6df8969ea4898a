import gzip
import json

import pagefind_bin
import pytest

from knowsite.diagnostics import KnowsiteError
from knowsite.formats import page_parts
from knowsite.model.body import Body
from knowsite.model.entry import Entry
from knowsite.pages.site import Site
from knowsite.publish import search
from knowsite.publish.mkdocs.search_material import add_entries
from knowsite.publish.search import SearchIndex, split_into_shards
from knowsite.publish.search_records import page_record
from memory_support import configured, insight

STORE = {
    f"adr/000{n}-choice.md": f"# Choice {n}\n\nStatus: accepted\n\nWe use marker{n}.\n"
    for n in range(1, 9)
}


@pytest.fixture
def index_of(workspace, monkeypatch):
    """An index of the workspace's entries, in shards of about two."""
    monkeypatch.setattr(search, "SHARD_CHARACTERS", 1000)
    workspace.write(STORE)
    return lambda pages=(): SearchIndex(
        Site(workspace.load().knowledge, None, name="Test", url=None), workspace.site, pages
    )


def indexed_text(workspace):
    fragments = workspace.site.rglob("*.pf_fragment")
    return b"\n".join(gzip.decompress(path.read_bytes()) for path in fragments).decode()


def test_every_entry_and_page_is_in_exactly_one_shard(workspace, index_of):
    index_of([("guide/", "Guide", "<p>marker9</p>")]).write()
    assert len(json.loads(workspace.page("pagefind/knowsite.json"))["shards"]) == 5
    assert [indexed_text(workspace).count(f"marker{n}") for n in range(1, 10)] == [1] * 9


def test_a_new_index_keeps_nothing_of_a_removed_entry(workspace, index_of):
    index_of().write()
    assert "marker8" in indexed_text(workspace)
    (workspace.root / "adr/0008-choice.md").unlink()
    index_of().write()
    assert "marker8" not in indexed_text(workspace)
    assert not any("marker8" in path.read_text() for path in workspace.site.rglob("*.words"))


def vocabulary(workspace):
    pieces = json.loads(workspace.page("pagefind/knowsite.json"))["vocabulary"]
    return {initials: workspace.page(f"pagefind/{name}").split() for initials, name in pieces}


def test_the_vocabulary_holds_words_and_their_parts_but_no_hashes(workspace, index_of, monkeypatch):
    monkeypatch.setattr("knowsite.publish.search_vocabulary._PIECE_BYTES", 1)
    text = "<p>(FormState), sent_at, sent. Éclair e4f5a6b7 ec2 of</p>"
    index_of([("guide/", "Guide", text)]).write()
    words = vocabulary(workspace)
    assert words["e"] == ["ec2", "éclair"]
    assert words["f"] == ["form", "formstate"]
    assert words["s"] == ["sent", "sent_at", "state"]
    assert {"marker1", "marker8"} < set(words["m"])
    assert "o" not in words


def test_the_vocabulary_holds_the_words_of_batches_that_are_not_counted(
    workspace, index_of, monkeypatch
):
    index_of().write()
    counted = {initials: set(words) for initials, words in vocabulary(workspace).items()}
    monkeypatch.setattr(search, "_BATCH", 1)
    monkeypatch.setattr(search, "_ALL_COUNTED", 2)
    monkeypatch.setattr(search, "SHARD_CHARACTERS", 100_000)
    index_of().write()
    assert {initials: set(words) for initials, words in vocabulary(workspace).items()} == counted


def test_a_private_entry_leaves_no_word_in_the_vocabulary(workspace):
    workspace.write(STORE).build()
    without = workspace.site_bytes()
    workspace.write({"adr/0009-x.md": "---\ntaxonomy: lore\n---\n# Quokka\n\nQuokkas.\n"})
    workspace.build("--on-private", "withhold")
    assert any("marker1" in words for words in vocabulary(workspace).values())
    assert workspace.site_bytes() == without


def test_a_cancelled_index_is_never_offered(workspace, index_of):
    index = index_of()
    index.cancel()
    index.write()
    assert not (workspace.site / "pagefind/knowsite.json").exists()


@pytest.mark.parametrize("script", [None, "exit 1", "echo nonsense,"])
def test_a_broken_pagefind_is_reported_with_a_way_out(index_of, monkeypatch, tmp_path, script):
    program = tmp_path / "pagefind"
    if script:
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
    monkeypatch.setattr(pagefind_bin, "get_executable", lambda: program)
    with pytest.raises(KnowsiteError, match=r"Pagefind c.*search: false"):
        index_of().write()


def test_a_teams_own_pagefind_settings_change_nothing(workspace, index_of, monkeypatch):
    workspace.write({"pagefind.yml": "max_fragments: [not a number"})
    monkeypatch.chdir(workspace.root)
    monkeypatch.setenv("PAGEFIND_MAX_FRAGMENTS", "1")
    index_of().write()
    assert len(list(workspace.site.rglob("*.pf_fragment"))) == len(STORE)


@pytest.mark.parametrize(
    ("entries", "characters", "shards"),
    [(0, 0, 0), (1000, 2000, 1), (5000, 1700, 4), (15_000, 1700, 6), (1, 20_000_000, 1)],
)
def test_only_a_large_store_is_sharded(entries, characters, shards):
    store = [
        Entry("s", "id", "decision", "Title", "a.md", body=Body(text="x" * characters))
    ] * entries
    split = split_into_shards(store)
    assert (len(split), sum(map(len, split))) == (shards, entries)


def test_a_page_is_indexed_by_the_words_that_a_reader_sees():
    html = (
        '<h1>Guide</h1><h2>Set<em>up</em><a class="headerlink" href="#a">&para;</a></h2>'
        "<div data-search-exclude><div>left</div> out</div><img data-search-exclude>"
        "<script>let hidden</script><!-- unsaid --><ul><li>Fish &amp; chips</li><li>Tea</li></ul>"
    )
    assert page_record("guide/", "Guide", html).content == "Setup Fish & chips Tea"


def test_only_published_insights_are_indexed(workspace):
    journals = {
        ".agents/bolt.md": "## 2026-05-02 - Batch writes\nUse quokka batches.\n",
        ".agents/gear.md": "---\ntaxonomy: lore\n---\n## 2026-05-02 - Ours\nA wombat.\n",
    }
    workspace.write(STORE | journals).build()
    assert "quokka" not in indexed_text(workspace)
    workspace.build("--journals", "--on-private", "withhold")
    assert "quokka" in indexed_text(workspace) and "wombat" not in indexed_text(workspace)


def test_materials_search_marks_an_insight(workspace):
    workspace.write(
        {
            "mkdocs.yml": configured("{path: .agents, format: journals}"),
            "docs/.keep": "",
            ".agents/bolt.md": insight("Batch", "Use `<b>`."),
            "site/search/search_index.json": '{"docs": []}',
        }
    )
    site = Site(workspace.load().knowledge, None, name="T", url=None, parts=page_parts())
    add_entries(site, workspace.site)
    page, note = json.loads(workspace.page("search/search_index.json"))["docs"]
    assert note["location"].startswith(f"{page['location']}#insight-")
    assert (note["title"], "&lt;b&gt;" in note["text"]) == ("Batch (Unreviewed)", True)
