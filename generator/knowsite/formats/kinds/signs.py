"""The signs in a file's name and text that it tells of an incident, or of a lesson."""

import posixpath
import re
from typing import NamedTuple

from knowsite.document import Document
from knowsite.records.dates import parse_date
from knowsite.records.incidents import field_named
from knowsite.sources import record_names as names
from knowsite.vocabulary import key_of, pattern_of, section_of

_PARTS = ("timeline", "cause", "aftermath", "lesson")
_MOST_LABEL_WORDS = 8  # a longer name or heading is a sentence
NUMBER = re.compile(r"\d{3}")
_DAY = re.compile(r"(?<!\d)(?:19|20)\d\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\d")


class Signs(NamedTuple):
    parts: frozenset[str]  # those of `_PARTS` that a heading or a field names
    is_dated: bool  # by its name or its folder's
    is_placed: bool  # it has a number, or states a day
    decides: bool  # it has a section named Decision, and lacks a timeline or a cause

    @property
    def is_an_incident(self) -> bool:
        """Whether it is one, given that its folder is named for them."""
        sections = len(self.parts - {"lesson"})
        return not self.decides and (self.is_dated or sections > (0 if self.is_placed else 2))

    @property
    def proves_an_incident(self) -> bool:
        """Whether it is one in a folder of any name."""
        return not self.decides and {"timeline", "cause"} <= self.parts

    @property
    def suggests_an_incident(self) -> bool:
        """Whether it is one among reports. Elsewhere it may be a plan."""
        return not self.decides and self.is_dated and {"timeline", "aftermath"} <= self.parts

    @property
    def is_a_lesson(self) -> bool:
        return not self.parts.isdisjoint(("cause", "lesson"))


def signs_of(path: str, document: Document) -> Signs:
    headings = [heading.text for heading in document.headings]
    keys = {key_of(label) for label in (*headings, *(field.name for field in document.fields))}
    labels = "\n".join(key for key in keys if key.count(" ") < _MOST_LABEL_WORDS)
    parts = frozenset(part for part in _PARTS if pattern_of("kinds", part).search(labels))
    folder, stem = posixpath.basename(posixpath.dirname(path)), names.stem_of(path)
    name = f"{folder}/{stem}" if is_one_entry(folder) else stem
    own = [field for field in document.fields if field.place == "head"]
    days = [*(f for f in own if f.meaning in ("date", "created")), field_named(own, "day")]
    texts = (*headings[:1], *(field.text for field in days if field))
    is_placed = any(map(str.isdigit, name)) or any(parse_date(text).value for text in texts)
    decides = "gist" in map(section_of, headings) and not {"timeline", "cause"} <= parts
    return Signs(parts, is_dated(name) or is_dated(stem), is_placed, decides)


def is_dated(name: str) -> bool:
    return names.parse_name(name).date is not None or day_in(name) != ""


def day_in(name: str) -> str:
    """Returns the digits of a day that stands anywhere in a file's name."""
    return re.sub(r"\D", "", found[0]) if (found := _DAY.search(name)) else ""


def is_an_index(path: str) -> bool:
    """Whether a file lists others. The README of a dated folder is that folder's entry."""
    stem, folder = names.stem_of(path), posixpath.basename(posixpath.dirname(path))
    return names.is_housekeeping(stem) or (names.is_index(stem) and not is_one_entry(folder))


def is_one_entry(folder: str) -> bool:
    """Whether a folder's name is that of one entry, as `2026-02-01-checkout` is and `2026` not."""
    return NUMBER.search(folder) is not None and not names.is_a_period(folder)
