"""The signs by which a file shows that it is a record, and not a plan, a report or a guide."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from knowsite.document import Document, Section
from knowsite.document.sections import heading_fields
from knowsite.records.statuses import StatedStatus, is_decided, parse_status
from knowsite.sources import record_names as names
from knowsite.sources.folder_records import FOLDER_PAGES, PAGES_OF_A_RECORD
from knowsite.vocabulary import key_of, meaning_of, phrases, section_of

# How a file is numbered: `ADR-7`, `0007`, `07`, `2026-03-01`, or after a word such as `PRD`.
Series = Literal["labelled", "numbered", "chapters", "dated", "foreign", ""]

_SERIES = "|".join(phrases("signs", "series"))
_LABEL = re.compile(rf"(?i)(?:[a-z]++[-_]){{0,2}}?(?:{_SERIES}|[a-z]?dr)(?![-_ .]?[a-z])")
_MOST_HEADINGS = 100
_HEADINGS_AT_THE_TOP = 8
_PREFIX = re.compile(r"[^\d]*+")


class Signs(NamedTuple):
    """Which of the `SIGNS` a file shows."""

    has_status: bool = False
    is_decided: bool = False
    decides: bool = False
    argues: bool = False

    @property
    def is_sure(self) -> bool:
        """Whether the signs are enough for a file that has no number."""
        return self.is_decided or self.has_status + self.decides + self.argues > 1

    @property
    def is_proof(self) -> bool:
        """Whether they are enough where neither the file's name nor its folder's says anything."""
        return self.is_decided + self.has_status + self.decides + self.argues > 2

    @property
    def has_any(self) -> bool:
        return any(self)


def has_status(document: Document, status: StatedStatus) -> bool:
    """It states a status, or a relation in the place of one.

    >>> signs("Status: in review")
    ['has_status']
    """
    return bool(status.word or status.links)


def has_a_decision_s_status(document: Document, status: StatedStatus) -> bool:
    """Its status is one that no task has.

    >>> signs("Status: accepted")
    ['has_status', 'is_decided']
    """
    return is_decided(status)


def decides(document: Document, status: StatedStatus) -> bool:
    """It has a section named Decision.

    >>> signs("## Decision")
    ['decides']
    """
    return "gist" in _parts(document)


def argues(document: Document, status: StatedStatus) -> bool:
    """It has several sections of a record or an RFC.

    >>> signs("## Motivation", "## Drawbacks")
    ['argues']
    """
    parts = _parts(document)
    return parts.count("record") + parts.count("proposal") + ("gist" in parts) > 1


SIGNS = (has_status, has_a_decision_s_status, decides, argues)


def signs_of(document: Document, status: StatedStatus | None = None) -> Signs:
    """Returns the signs that a file shows. `status` is its own, where that has been read."""
    status = status or _first_status(document)
    return Signs(*(sign(document, status) for sign in SIGNS))


def _parts(document: Document) -> list[str]:
    """Returns which part of a record each of its upper headings names, each heading once."""
    upper = (heading for heading in document.headings[:_MOST_HEADINGS] if heading.level < 4)
    # "Situation - Context and Problem Statement" adds a team's own word to the usual one.
    texts = (h.text.rpartition(" - ")[2] if h.level > 1 else h.text for h in upper)
    return list({key_of(text): section_of(text) for text in texts}.values())


def _first_status(document: Document) -> StatedStatus:
    """Reads the first status that may be the file's own, without reading it as a record."""
    fields = document.fields_in(list(filter(_may_state_a_status, document.sections)))
    headings = {heading.start + 1 for heading in document.headings[:_HEADINGS_AT_THE_TOP]}
    for field in (f for f in fields if f.meaning == "status" and f.form != "nested"):
        if field.place == "head" or field.form == "section" or field.line in headings:
            return parse_status(field.words)
    return StatedStatus()


def _may_state_a_status(section: Section) -> bool:
    if section.is_head or not section.heading or heading_fields(section):
        return True
    return meaning_of(section.name) == "status"


def record_name(path: str) -> str:
    """Returns a file's stem, or its folder's name where the record is a folder."""
    stem, folder = names.stem_of(path), posixpath.basename(posixpath.dirname(path))
    is_its_page = stem.lower() in PAGES_OF_A_RECORD and names.parse_name(folder).is_numbered
    return folder if is_its_page or stem.lower() in FOLDER_PAGES else stem


def series_of(name: str) -> Series:
    parsed = names.parse_name(name)
    if not parsed.is_numbered:
        return ""
    if _LABEL.match(name):
        return "labelled"
    prefix = found[0] if (found := _PREFIX.match(name)) else ""
    if names.folder_kind(prefix) == "other":
        return "foreign"
    if parsed.number is None:
        return "dated"
    return "numbered" if name[len(prefix) : len(prefix) + 3].isdecimal() else "chapters"


def candidates(files: Iterable[str], folder: str) -> Iterator[str]:
    """Yields the files below `folder` that may be records: no README, index or template."""
    start = 0 if folder == "." else len(folder) + 1
    for path in files:
        stem, inner = names.stem_of(path), path[start:]
        is_hidden = inner.startswith(".") or "/." in inner
        if is_hidden or names.is_template(stem) or path.endswith(names.OF_A_TOOL):
            continue
        if not names.is_prose(path):
            if path.lower().endswith(names.UNREAD_PROSE) and series_of(record_name(path)):
                yield path
        elif names.is_index(stem):
            if "/" in inner and (stem.lower() == "index" or series_of(record_name(path))):
                yield path
        elif not names.is_housekeeping(stem):
            yield path
