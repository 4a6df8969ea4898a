import json
from itertools import accumulate

import pytest

from knowsite.formats import page_parts
from knowsite.pages.site import Site
from knowsite.publish import search
from knowsite.publish.mkdocs.search_material import add_entries
from knowsite.publish.search_items import items_of, page_item
from knowsite.search.index import Index
from memory_support import configured, insight
from support import data_in

STORE = {
    f"adr/000{n}-choice.md": f"# Choice {n}\n\nStatus: accepted\n\nWe use marker{n}.\n"
    for n in range(1, 9)
}


def indexed_text(workspace):
    return "\n".join(path.read_text("utf-8") for path in workspace.site.glob("search-index/*"))


def test_small_files_hold_every_word_place_and_card_where_the_manifest_says(workspace, monkeypatch):
    monkeypatch.setattr(search, "_CHARACTERS_IN_A_FILE", {"words": 60, "places": 60, "cards": 400})
    knowledge = workspace.write(STORE).load().knowledge
    site = Site(knowledge, name="Test", url=None)
    pages = [("guide/", "Guide", f"<p>{'marker9 ' * 100}</p>")]
    files = {path: data_in(data.decode()) for path, data in search.search_files(site, pages)}
    manifest = files["search-index/manifest.js"]

    def pieces(kind, firsts):
        found = [files[f"search-index/{kind}.{n}.js"] for n in range(len(firsts))]
        assert len(found) > 3 and [piece[0][0] for piece in found] == firsts
        return [value for piece in found for value in piece]

    items = items_of(site, pages)
    index = Index([item.row for item in items])
    words = pieces("words", manifest["firstWords"])
    assert [word for word, _, _ in words] == sorted(index.words(""))
    for word, count, number in words:
        steps = dict(files[f"search-index/places.{number}.js"])[word]
        assert (list(accumulate(steps)), len(steps)) == (index.places(word), count)
    cards = pieces("cards", manifest["firstRows"])
    assert [card["title"] for _, card, _ in cards] == [item.row.title for item in items]


def test_a_private_entry_changes_no_byte_of_the_index(workspace):
    workspace.write(STORE).build()
    without = workspace.site_bytes()
    workspace.write({"adr/0009-x.md": "---\ntaxonomy: lore\n---\n# Quokka\n\nQuokkas.\n"})
    workspace.build("--on-private", "withhold")
    assert "marker1" in indexed_text(workspace)
    assert workspace.site_bytes() == without


def test_an_excluded_record_is_in_neither_search(workspace):
    plan = "---\nstatus: accepted\nsearch: {exclude: true}\n---\n# Plan\n\nZebrafish.\n"
    settings = "site_name: T\ntheme: material\nplugins: [search, knowsite]"
    files = {"mkdocs.yml": settings, "docs/index.md": "# Home\n", "adr/0009-plan.md": plan}
    workspace.write(STORE | files).build()
    for text in (indexed_text(workspace), workspace.page("search/search_index.json")):
        assert "marker1" in text and "zebrafish" not in text.lower()
    assert "exclude" not in workspace.page("knowledge/adr/0009-plan/index.md")


@pytest.mark.parametrize(
    "hidden", ["A zebrafish.\n{: hidden }", "<template>A <b>zebrafish</b></template>"]
)
def test_materials_search_lacks_what_a_record_hides(workspace, hidden):
    settings = "site_name: T\ntheme: material\nplugins: [search, knowsite]\n"
    record = "---\nstatus: accepted\n---\n# Plan\n\n## Decision\n\nQuokkas.\n\n{}\n"
    files = {
        "mkdocs.yml": f"{settings}markdown_extensions: [attr_list]",
        "docs/index.md": "# Home\n",
        "docs/adr/0001-a.md": record.format(hidden),
        "docs/adr/0002-b.md": record.format("<script>let wombat</script>"),
    }
    workspace.write(files).build()
    docs = json.loads(workspace.page("search/search_index.json"))["docs"]
    found = [doc["location"] for doc in docs if "Quokkas" in doc["text"]]
    assert found == ["adr/0001-a/", "adr/0002-b/#decision"]
    assert "zebrafish" not in str(docs)


def test_a_page_is_indexed_by_the_words_that_a_reader_sees():
    html = (
        '<h1>Guide</h1><h2>Set<em>up</em><a class="headerlink" href="#a">&para;</a></h2>'
        "<div data-search-exclude><div>left</div> out</div><img data-search-exclude>"
        "<script>let hidden</script><!-- unsaid --><ul><li>Fish &amp; chips</li><li>Tea</li></ul>"
    )
    assert page_item("guide/", "Guide", html).row.body == "Setup Fish & chips Tea"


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
    knowledge = workspace.load().knowledge
    site = Site(
        knowledge,
        name="T",
        url=None,
        parts=page_parts(knowledge.stores.values()),
    )
    add_entries(site, workspace.site)
    page, note = json.loads(workspace.page("search/search_index.json"))["docs"]
    assert note["location"].startswith(f"{page['location']}#insight-")
    assert (note["title"], "&lt;b&gt;" in note["text"]) == ("Batch (Unreviewed)", True)
