"""Reads one file of an ADR folder, and decides whether it is a record."""

import posixpath
import re
from collections.abc import Sequence
from posixpath import splitext
from typing import cast

from knowsite.diagnostics import reading as rules
from knowsite.document import Document
from knowsite.formats.adr.data_files import is_data_file, read_data_file, with_data_files
from knowsite.formats.adr.folder import File
from knowsite.formats.adr.selection import only_records
from knowsite.formats.adr.signs import record_name, signs_of
from knowsite.gate.public import PublicFile
from knowsite.model.entry import RETIRED, Statement, Status
from knowsite.records import titles
from knowsite.records.date_order import with_date_order
from knowsite.records.dates import BLANK_DATE
from knowsite.records.logs import records_of
from knowsite.records.logs.logged import Logged
from knowsite.records.logs.reading import read_log
from knowsite.records.meanings import DATES, as_text
from knowsite.records.reading import Reader, Reading
from knowsite.records.record import Record
from knowsite.records.statuses import StatedStatus, is_decided
from knowsite.sources import record_names as names
from knowsite.sources.folder_records import FOLDER_PAGES
from knowsite.sources.store import Store
from knowsite.vocabulary import STATUSES, key_of

_PLACEHOLDER = re.compile(r"[{\[<].*[}\]>]|(?:short |your |adr |decision )*title(?: .*)?", re.I)
_LABELLED_TITLE = re.compile(r"\W{0,3}(?:ADR|RFC)(?:[-_ ]?\d{1,6} ?[:.–—-]?|:) .{3,200}")


def wants(path: str, store: Store) -> bool:
    if path in store.options.include:
        return True
    *folders, name = store.inner(path).split("/")
    stem = names.stem_of(name)
    if name.startswith(".") or any(f[0] == "." or names.is_template_folder(f) for f in folders):
        return False
    if names.is_template(stem) or names.is_housekeeping(stem) or name.endswith(names.OF_A_TOOL):
        return False
    if not names.is_prose(name):
        is_markup = name.lower().endswith(names.UNREAD_PROSE)
        return names.parse_name(stem).is_numbered if is_markup else is_data_file(path)
    if folders and stem.lower() in FOLDER_PAGES:
        return not names.is_template(folders[-1])
    return not names.is_index(stem)


def read(file: PublicFile, store: Store) -> Reading:
    if not names.is_prose(file.path):
        if is_data_file(file.path):
            return read_data_file(file, store)
        message = "this looks like a record, but its markup is not read; convert it to `.md`"
        return Reading((), [rules.SKIPPED_ENTRY.at(file.path, 1, message)])
    *folders, name = store.inner(file.path).split("/")
    if records := split(file.path, file.document, store):
        return read_log(file, store, records, "/".join(folders) or None)
    stem = names.stem_of(name)
    is_folder_page = bool(folders) and stem.lower() in FOLDER_PAGES
    if folders and (is_folder_page or stem == folders[-1]):
        stem = folders.pop()
    record = Record(file, store, record_name(file.path) if folders and not is_folder_page else stem)
    title = record.title() or _title_without_a_heading(record)
    if _is_template(record, title) and file.path not in store.options.include:
        message = (
            "this file is taken for a template, and is not published; fill it in to publish it"
        )
        return Reading((), [rules.NOT_AN_ENTRY.at(file.path, 1, message)])
    if not title:
        heading = "`# Its title`" if names.is_markdown(file.path) else "a heading"
        message = f"this record has no title, so its file name is used; start it with {heading}"
        record.report(rules.UNTITLED_RECORD, 1, message)
        title = titles.from_file_name(record.name.words) or stem
    stated = record.status
    status = _by_its_folder(stated, [store.path.rpartition("/")[2], *folders])
    is_plain = "/" not in store.inner(file.path) and record.name.number and is_decided(status)
    signs = None if is_plain else signs_of(file.document, stated)
    record.standing = record.standing._replace(stated=status)
    reading = record.reading(stem, store.kind, title, "/".join(folders) or None)
    (entry,) = reading.entries
    if status != stated:
        entry = entry._replace(status_from=Statement(posixpath.dirname(file.path)))
    judged = [] if signs is None else [File(entry, signs, record.states_date, is_plain=False)]
    return Reading([entry], reading.diagnostics, [*reading.facts, *judged])


def split(path: str, document: Document, store: Store) -> Sequence[Logged]:
    """Returns the records of a file that is a log. One with a number is a record itself."""
    if not names.is_prose(path) or names.parse_name(record_name(path)).is_numbered:
        return ()
    if names.log_kind(path) != "decision":
        return records_of(document, "id")
    return records_of(document, "none" if path in store.options.include else "mark")


def _title_without_a_heading(record: Record) -> str:
    """Takes the title from a first line such as "ADR-7: Use queues", or an RFC's `Name:`."""
    for first in record.file.document.lines[:1]:
        if first.kind == "text" and _LABELLED_TITLE.fullmatch(first.text):
            record.header.remove(first)
            return titles.without_number(first.text.plain, record.name.number)
    named = next((f for f in record.fields.shown if f.name.lower() == "name"), None)
    if named:
        record.fields.shown.remove(named)
    return as_text(named) if named else ""


def _by_its_folder(stated: StatedStatus, folders: list[str]) -> StatedStatus:
    """Returns the status, corrected by the names of the record's folders.

    Teams move a record to `superseded/` and leave its text alone. An archive says less.
    """
    for name in reversed(folders):
        status = cast("Status | None", STATUSES.get(key_of(name)))
        if names.folder_kind(name) == "archive":
            return stated if stated.word else stated._replace(status="deprecated", word="Archived")
        if status in RETIRED and stated.status not in RETIRED:
            return stated._replace(status=status, word=name.capitalize(), step="")
        if name.lower() in ("proposed", "draft", "drafts") and not stated.word:
            return stated._replace(status="proposed", word="Proposed")
    return stated


def _is_template(record: Record, title: str) -> bool:
    """Whether a file is a template.

    `0000-` is sometimes a template and sometimes a record, so its text decides.
    """
    if not names.may_be_template(record.stem):
        return not record.name.is_numbered and "adr" in title.lower() and names.is_template(title)
    if record.status.is_choice or _PLACEHOLDER.fullmatch(title[:200]):
        return True
    if not record.name.number and any(
        BLANK_DATE.search(f.text) for f in record.header.fields if f.meaning in DATES
    ):
        return True
    is_filled_in = record.status.status and not BLANK_DATE.search(record.file.text[:1000])
    return not is_filled_in and "template" in f"{record.stem} {title}".lower()


def _without_originals(reading: Reading) -> Reading:
    """Leaves out each record that was converted to Markdown, and kept beside its copy."""
    sources = {entry.source for entry in reading.entries}
    originals = {
        p for p in sources if not names.is_markdown(p) and f"{splitext(p)[0]}.md" in sources
    }
    if not originals:
        return reading
    message = "the `.md` file of the same name is published in its place; remove one of them"
    findings = [finding for finding in reading.diagnostics if finding.path not in originals]
    findings += (rules.NOT_AN_ENTRY.at(path, 1, message) for path in sorted(originals))
    entries = [entry for entry in reading.entries if entry.source not in originals]
    return reading._replace(entries=entries, diagnostics=findings)


def combine(reading: Reading, store: Store) -> Reading:
    return with_date_order(with_data_files(only_records(_without_originals(reading), store)), store)


READER = Reader(wants, read, combine, split=split)
