"""One piece of knowledge, whichever format it came from.

These are named tuples because a large store sends each of them between processes.
"""

from collections.abc import Mapping
from datetime import date as Date
from typing import Literal, NamedTuple

from knowsite.model.body import Body
from knowsite.model.message import message

Status = Literal["proposed", "accepted", "superseded", "deprecated", "rejected"]
RETIRED: frozenset[Status] = frozenset({"superseded", "deprecated", "rejected"})
KINDS = ("decision", "convention", "learning", "incident", "architecture", "pattern")
GLOBAL = message("Global")  # the name of the scope `_global`
SET_VERIFIED = message("set `verified:` to today's date")

SUPERSEDES = "supersedes"
SUPERSEDED_BY = "superseded-by"
AMENDS = "amends"
AMENDED_BY = "amended-by"
PERHAPS_SUPERSEDED_BY = "perhaps-superseded-by"  # the words may be about one section
# Claims on a part of a record, which retire nothing.
CHANGES_A_PART = frozenset({AMENDS, f"partly-{SUPERSEDES}"})
CHANGED_IN_PART = frozenset({AMENDED_BY, f"partly-{SUPERSEDED_BY}", PERHAPS_SUPERSEDED_BY})
PARTIAL = CHANGES_A_PART | CHANGED_IN_PART


class Link(NamedTuple):
    """A reference that an entry declares in its metadata, not yet resolved."""

    # SUPERSEDES, SUPERSEDED_BY, or any other relation: "extends", "amended-by", "reinforces".
    relation: str
    # As written: an id, a number (`0007`, `ADR-7`), a unique prefix, a file (`0002-q.md`),
    # `file#ID`, or any of them after `store:`.
    target: str
    line: int
    note: str = ""  # the author's remark on it
    quote: str = ""  # the field or the sentence that states it
    in_prose: bool = False  # read from a sentence, so it yields to whatever speaks against it


class Statement(NamedTuple):
    """Where something was read from, in the author's words."""

    source: str  # a file, or the folder whose name says it
    line: int = 0  # 0 for a folder
    quote: str = ""


class Graduation(NamedTuple):
    """What a page may show of a `graduation:` record. The source address is not kept."""

    stage: str
    date: str
    owner: str
    delegation: str
    warrant: str


class Stamp(NamedTuple):
    """A day on which an entry says that it was looked at. A tool may have written `checked`."""

    day: Date
    line: int
    kind: Literal["verified", "checked", "revised"]


class Entry(NamedTuple):
    store: str  # the slug of its Store
    id: str
    kind: str
    title: str  # plain text
    source: str  # POSIX path, relative to the folder that knowsite was given
    line: int = 1
    url: str = ""  # relative to the site's root; empty until the analysis assigns it
    scope: str | None = None
    number: int | None = None  # a sequential record's number
    summary: str = ""  # plain text; the analysis derives one from the body when empty
    status: Status | None = None
    status_word: str = ""  # the author's own word, without any reference after it
    date: Date | None = None
    date_from: Literal["entry", "git"] = "entry"
    verified: Date | None = None
    review_by: Date | None = None
    retired_on: Date | None = None
    # Days until it is stale, where the format decides; the configuration overrides it.
    stale_after: int | None = 365
    how_to_verify: str = SET_VERIFIED  # a `Message`, which continues "If it still holds, ..."
    tags: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    owner: str = ""
    commits: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    body: Body = Body()  # without the title and the metadata
    fields: tuple[tuple[str, str], ...] = ()  # other metadata, shown as text on the page
    graduation: Graduation | None = None
    lore_positions: tuple[str, ...] = ()  # the positions that `lore:` pointers name
    lines: Mapping[str, int] = {}  # where a field stands, by attribute name
    details: Mapping[str, object] = {}  # copied to entries.json
    record: object = None  # typed data for the parts of a page that only one kind has
    is_for_every_file: bool = False  # a rule that is always read, whatever its `paths`
    excluded_paths: tuple[str, ...] = ()  # what its `paths` leave out
    stamps: tuple[Stamp, ...] = ()  # those that count give `verified` and `revised`
    revised: Date | None = None
    check_failed: Date | None = None  # the day of its last check, if that failed
    shares_its_file: bool = False  # with other entries, or may come to
    opening: str = ""  # of its first line in a log, by which git's history finds that
    accepted_on: Date | None = None  # where it states that day
    status_from: Statement | None = None
    is_partly_replaced: bool = False  # by its own status, whether or not that names a record

    @property
    def has_standing(self) -> bool:
        """Whether it is of a kind that can hold. An incident only happened."""
        return self.kind != "incident"

    @property
    def holds(self) -> bool:
        """Whether it has standing, and is accepted or states no status."""
        return self.has_standing and self.applies

    @property
    def applies(self) -> bool:
        """Whether it can be read with no warning: it holds, or it tells of an incident."""
        return self.status == "accepted" or (self.status is None and not self.unclear)

    @property
    def is_past(self) -> bool:
        """Whether it tells of an incident, and is neither proposed nor retired."""
        return self.applies and not self.has_standing

    @property
    def unclear(self) -> bool:
        """Whether it has standing, and states a status that is not understood."""
        return self.status is None and bool(self.status_word) and self.has_standing

    @property
    def holds_from(self) -> Date | None:
        return self.accepted_on or self.date

    @property
    def retired(self) -> bool:
        return self.status in RETIRED

    def line_of(self, field: str) -> int:
        return self.lines.get(field, self.line)
