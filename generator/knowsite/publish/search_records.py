"""What the search index holds for an entry, a note and a hand-written page."""

import json
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from knowsite.document.body import lines_of, plain_text
from knowsite.model.entry import Entry
from knowsite.model.words import clip
from knowsite.pages import wording
from knowsite.pages.entry_text import searched_text
from knowsite.pages.environment import href
from knowsite.pages.facets import owners_of
from knowsite.pages.parts import Note
from knowsite.pages.site import Site
from knowsite.publish.search_pagefind import Record
from knowsite.vocabulary import UNSPACED

PAGE_KIND = "_page"  # no kind's slug starts with an underscore
NOTE_KIND = "_note"  # search/ranking.js agrees
_FILTERS = ("kind", "status", "scope", "tag", "owner")
_MOST_CHOICES = 200  # of one filter: the browser counts each with a search of its own
_MOST_RELATIVES = 10
_LONGEST_TITLE = 200
_NOT_FOR_SEARCH = ("data-search-exclude", "data-pagefind-ignore")
_CODE = re.compile(r"\D+\d+")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
# Pagefind splits words at ASCII punctuation only.
_PUNCTUATION = (("’", "'"), ("—", " — "), ("–", " – "), ("→", " → "))
_SURROGATE = re.compile("[\ud800-\udfff]")
_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def entry_record(site: Site, entry: Entry) -> Record:
    knowledge, facets = site.knowledge, site.facets
    replaced = site.entries_at(knowledge.succession.supersedes(entry.url)[:_MOST_RELATIVES])
    values = {
        "kind": [entry.kind],
        "status": [wording.standing(entry)],
        "scope": [entry.scope] if entry.scope else [],
        "tag": list(dict.fromkeys(entry.tags)),
        "owner": owners_of(knowledge, entry),
    }
    filters = {
        name: [facets[name].by_name[value].slug for value in values[name]]
        for name in _FILTERS
        if values[name]
    }
    if entry.retired:
        filters["retired"] = ["yes"]
    about = (*entry.tags, *entry.paths, *entry.authors, entry.scope or "", *_id_words(entry))
    meta = {
        "title": _words(entry.title),
        "keys": " ".join(_key(name) for name in _names(entry)),
        "about": _words(" ".join(about)),
        # The topic of what it replaced finds it, even where its own words are all new.
        "replaces": _words(" ".join(old.title for old in replaced)),
    }
    return _record(_card(site, entry), _words(searched_text(entry)), meta, filters)


def note_record(note: Note) -> Record:
    card = {
        "url": note_address(note),
        "title": clip(note.title, _LONGEST_TITLE),
        "status": "unreviewed",
        "label": "Unreviewed",
        "facts": note.facts,
    }
    meta = {"title": _words(note.title)}
    return _record(card, _words(note.body.text), meta, {"kind": [NOTE_KIND]})


def note_address(note: Note) -> str:
    return f"{href(note.url)}#{note.anchor}"


def page_record(url: str, title: str, html: str) -> Record:
    words = plain_text(lines_of(html, without=_NOT_FOR_SEARCH)).split()
    card = {"url": href(url), "title": clip(title, _LONGEST_TITLE), "facts": ["Page"]}
    text = _words(" ".join(words).removeprefix(f"{title} "))
    return _record(card, text, {"title": _words(title)}, {"kind": [PAGE_KIND]})


def filter_choices(site: Site, *, pages: bool) -> dict[str, list[tuple[str, str]]]:
    """Each filter's values, with their labels. One that all entries share narrows nothing."""
    everything = len(site.knowledge.entries) + pages + len(site.notes)
    choices = {
        name: [
            (value.slug, value.label)
            for value in site.facets[name].largest(_MOST_CHOICES)
            if len(value.entries) < everything
        ]
        for name in _FILTERS
    }
    if pages:
        choices["kind"].append((PAGE_KIND, "Pages"))
    if site.notes and site.knowledge.entries:
        choices["kind"].append((NOTE_KIND, "Unreviewed notes"))
    return choices


def _record(
    card: dict[str, Any], text: str, meta: dict[str, str], filters: dict[str, list[str]]
) -> Record:
    # Pagefind searches all metadata but never the address, so that carries what is only shown.
    address = _encodable(_as_json(card))
    fields = {name: value for name, value in meta.items() if value}
    return Record(address, text or fields.get("title", "-"), fields, filters)


def _card(site: Site, entry: Entry) -> dict[str, Any]:
    knowledge = site.knowledge
    number = "" if entry.number is None else f" {entry.number}"
    facts = [f"{wording.kind_name(entry.kind)}{number}"]
    if entry.scope:
        facts.append(wording.scope_name(entry.scope))
    if store := site.facets["store"].by_name.get(entry.store):
        facts.append(store.label)
    if entry.date:
        facts.append(wording.day(entry.date))
    card = {**_mention(entry), "facts": facts}
    if knowledge.freshness[entry.url].state == "stale":
        card["stale"] = True
    if ends := knowledge.succession.current(entry.url)[:_MOST_RELATIVES]:
        card["current"] = [_mention(end) for end in site.entries_at(ends)]
    return card


def _mention(entry: Entry) -> dict[str, Any]:
    return {
        "url": href(entry.url),
        "title": clip(entry.title, _LONGEST_TITLE),
        "status": wording.standing(entry),
        "label": wording.status_name(entry),
        "retired": entry.retired,
    }


def _names(entry: Entry) -> Iterable[str]:
    yield entry.id
    if entry.number is not None:
        yield f"#{entry.number}"
        # People cite `ODH-ADR-MS-0002-tenants` without its words.
        if (code := _CODE.match(entry.id)) and code[0] != entry.id:
            yield code[0]


def _id_words(entry: Entry) -> list[str]:
    """A file's name may say what its title doesn't, and the 404 page has only that to go by."""
    if entry.id not in entry.source:
        return []
    title = entry.title.lower()
    return [word for word in _LETTERS.findall(entry.id.lower()) if word not in title]


def _key(name: str) -> str:
    """One word that Pagefind neither splits nor stems. search/query.js makes the same."""
    folded = unicodedata.normalize("NFC", name).lower().encode(errors="replace")
    return f"qz{folded[:120].hex()}z0"


def _words(text: str) -> str:
    if not text.isascii():
        # Each character of an unspaced script is indexed as a word; search/query.js agrees.
        text = UNSPACED.sub(r" \g<0> ", _encodable(text))
        for mark, spaced in _PUNCTUATION:
            text = text.replace(mark, spaced)
    return text.replace("___", " ").strip()  # words that start so are Pagefind's own markers


def _encodable(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
