"""Entries in Material's own search, for a team that keeps it."""

import json
from collections.abc import Container, Mapping, Sequence
from html import escape
from pathlib import Path

from knowsite.model.entry import Entry
from knowsite.model.grouping import grouped
from knowsite.pages import wording
from knowsite.pages.parts import Note
from knowsite.pages.site import Site
from knowsite.publish.search_items import note_address
from knowsite.search.entries import searched_entries, searched_text
from knowsite.search.words import words_of
from knowsite.syntax.elements import all_text
from knowsite.syntax.hidden import shown_by_mkdocs
from knowsite.syntax.rendered import without_tags
from knowsite.syntax.sanitise import TooDeep

# Every visitor fetches Material's whole index. Past this size it gets summaries only.
_MOST_CHARACTERS = 3_000_000
_RETIRED_BOOST = 0.0001  # Material weighs a word in a title 1,000 times


def add_entries(site: Site, out_dir: Path, theirs: Container[str] = ()) -> None:
    """Adds entries to Material's index, if it lacks them. `theirs` are in it already.

    One of those is indexed anew where Material took words that its page hides.
    """
    path = out_dir / "search" / "search_index.json"
    if not path.is_file():
        return
    index = json.loads(path.read_bytes())
    entries = {site.link(entry.url): entry for entry in searched_entries(site.knowledge)}
    whole = sum(len(entry.body.text) for entry in entries.values()) <= _MOST_CHARACTERS
    by_page = grouped((doc["location"].partition("#")[0], doc) for doc in index["docs"])
    for url in by_page.keys() & entries.keys():
        entry, docs = entries[url], by_page[url]
        if entry.source in theirs and _has_hidden_words(docs, site.bodies.prepared.get(entry.url)):
            by_page[url] = [_document(site, entry, whole)]
        for doc in docs if entry.retired else ():
            doc["boost"] = _RETIRED_BOOST
    index["docs"] = [doc for docs in by_page.values() for doc in docs]
    ours = [_document(site, e, whole) for e in entries.values() if e.source not in theirs]
    notes = site.searched_notes
    whole = whole and sum(len(note.body.text) for note in notes) <= _MOST_CHARACTERS
    # Material shows a part of a page under that page's own document.
    journals = dict.fromkeys(site.link(note.url) for note in notes)
    title = site.words.say("Unreviewed notes")
    ours += [{"location": url, "title": title, "text": ""} for url in journals]
    ours += [_note_document(site, note, whole) for note in notes]
    if {doc["location"] for doc in index["docs"]}.isdisjoint(doc["location"] for doc in ours):
        index["docs"] += ours
    path.write_text(json.dumps(index, separators=(",", ":")), "ascii")


def _has_hidden_words(docs: Sequence[Mapping[str, object]], html: str | None) -> bool:
    """Whether Material has indexed words that a page hides, as it does those of `<p hidden>`."""
    try:
        root, texts = shown_by_mkdocs(html or "", "")
    except TooDeep:
        return True
    hidden = {word for text in texts for word in words_of(without_tags(text, " "))}
    indexed = (word for doc in docs for word in words_of(f"{doc['title']} {doc['text']}"))
    return bool(hidden) and not (hidden - set(words_of(all_text(root)))).isdisjoint(indexed)


def _note_document(site: Site, note: Note, whole: bool) -> dict[str, object]:
    return {
        "location": note_address(site, note),
        "title": escape(site.words.say("%(title)s (Unreviewed)", title=note.title)),
        "text": f"<p>{escape(note.body.text)}</p>" if whole else "",
        "boost": _RETIRED_BOOST,
    }


def _document(site: Site, entry: Entry, whole: bool) -> dict[str, object]:
    title = entry.title
    if not entry.applies:
        title += f" ({wording.status_name(entry, site.words)})"
    text = " ".join(searched_text(entry).split()) if whole else entry.summary
    if ends := site.knowledge.succession.current(entry.url):
        successor = site.knowledge.entries[ends[0]].title
        text = site.words.say("Replaced by %(title)s.", title=successor) + f" {text}"
    if repository := site.repository_of(entry):
        title += f" · {repository.label}"
    document: dict[str, object] = {
        "location": site.link(entry.url),
        "title": escape(title),
        "text": f"<p>{escape(text)}</p>",
    }
    return {**document, "boost": _RETIRED_BOOST} if entry.retired else document
