"""Reads one file of a folder of incidents or of lessons."""

import re
from dataclasses import replace
from datetime import date
from itertools import dropwhile, islice

from knowsite.diagnostics.reading import NOT_AN_ENTRY
from knowsite.formats.kinds import selection
from knowsite.formats.kinds.selection import File
from knowsite.formats.kinds.signs import day_in, is_an_index, is_dated, is_one_entry, signs_of
from knowsite.gate.public import PublicFile
from knowsite.model.entry import Status
from knowsite.records import titles
from knowsite.records.date_order import with_date_order
from knowsite.records.dates import date_spans, parse_date
from knowsite.records.incidents import field_named
from knowsite.records.meanings import as_text
from knowsite.records.reading import Reader, Reading
from knowsite.records.record import Record
from knowsite.records.selection import without_files
from knowsite.sources import record_names as names
from knowsite.sources.folder_records import PAGES_OF_A_RECORD
from knowsite.sources.store import Store
from knowsite.vocabulary import key_of, pattern_of, phrases

_SOLVED: dict[str, Status] = dict.fromkeys(phrases("kinds", "solved"), "accepted")
_AFTER_A_LABEL = re.compile(r"[:：,|] | [-–—|·] |：")


def wants(path: str, store: Store) -> bool:
    is_hidden = any(name.startswith(".") for name in store.inner(path).split("/"))
    is_an_entry = not (is_hidden or is_an_index(path))
    return names.is_prose(path) and (is_an_entry or path in store.options.include)


def folders_of(path: str, store: Store) -> tuple[str, ...]:
    """Returns the names of the folders between the store and a file."""
    return tuple(store.inner(path).split("/")[:-1])


def empty_file(file: PublicFile) -> Reading:
    return Reading(
        (), [NOT_AN_ENTRY.at(file.path, 1, "this file is empty; fill it in, or remove it")]
    )


def read(file: PublicFile, store: Store) -> Reading:
    if not file.text.strip():
        return empty_file(file)
    folders, name = folders_of(file.path, store), names.stem_of(file.path)
    scopes = [folder for folder in folders if not names.is_a_period(folder)]
    is_named_a_page = name.lower() in PAGES_OF_A_RECORD or folders[-1:] == (name,)
    if is_named_a_page and folders and is_one_entry(folders[-1]):
        name = scopes.pop()
    if not is_dated(name):  # `2025/dns.md` and `2026/dns.md` are two
        scopes = [folder for folder in folders if folder != name]
    if store.kind != "incident":
        statuses = {**_SOLVED, **store.options.statuses}
        store = replace(store, options=replace(store.options, statuses=statuses))
    record = Record(file, store, name)
    stated_date = " ".join(map(as_text, record.fields.peek("date")))
    written = record.title()
    bare = _without_labels(_without_labels(written))  # as in "2026-02-01: Postmortem: ..."
    title = bare or titles.from_file_name(record.name.words) or written or name
    reading = record.reading(name, store.kind, title, "/".join(scopes) or None)
    # Its number is its own: "ADR-7" never means it.
    entry = reading.entries[0]._replace(number=None)
    entry = entry._replace(date=entry.date or _day(record, written))
    seen = File(entry, folders, signs_of(file.path, file.document), stated_date)
    return Reading([entry], reading.diagnostics, [*reading.facts, seen])


def _without_labels(title: str) -> str:
    """Takes "Postmortem:", a day or both off the start of a title.

    Empty for a title that is a label alone.
    """
    start, stop = next(date_spans(title), (0, 0))
    joint = _AFTER_A_LABEL.search(title, stop if _is_a_label(title[:start]) else 0)
    if not joint:
        return "" if _is_a_label(title) else title
    before, rest = title[: joint.start()], title[joint.end() :]
    if not _is_a_label(before[:start] + before[stop:]):
        return title
    first = rest.partition(" ")[0]
    return rest[0].upper() + rest[1:] if first.isalpha() and first.islower() else rest


def _is_a_label(text: str) -> bool:
    """Whether a text says nothing but what kind of record this is."""
    words = [word for word in key_of(text).split() if word not in phrases("words", "when")]
    return " ".join(words) in ("", *phrases("kinds", "label")) and not re.search(r"\d", text)


def _day(record: Record, title: str) -> date | None:
    """Returns the day in its name, a field such as `Incident date`, its title or its timeline."""
    document, is_a_timeline = record.file.document, pattern_of("kinds", "timeline").search
    field = field_named(document.fields, "day")
    sections = dropwhile(lambda each: not is_a_timeline(key_of(each.name)), document.sections)
    timeline = (
        text
        for section in islice(sections, 2)  # its steps may be headings
        for text in (
            section.heading.text if section.heading else "",
            *(line.text for line in section.lines),
        )
    )
    texts = (day_in(record.stem), as_text(field) if field else "", title, *timeline)
    days = (parse_date(text, record.store.options.date_order).value for text in texts)
    return next(filter(None, days), None)


def combine(reading: Reading, store: Store) -> Reading:
    files, reading = reading.take_facts(File)
    reasons = selection.left_out(files)
    left_out = {path: why for path, why in reasons.items() if path not in store.options.include}
    return with_date_order(without_files(reading, left_out), store)


READER = Reader(wants, read, combine)
