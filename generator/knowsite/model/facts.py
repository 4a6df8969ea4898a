"""What a store says besides its entries."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple


class Confirmation(NamedTuple):
    """A line of `confirmations.log`."""

    store: str
    entry_id: str
    at: datetime
    commit: str  # empty when the log names none
    kind: str  # "read", "agent", "bulk" or "verify"
    failed: bool  # a `verify` that did not pass, which verifies nothing
    source: str
    line: int

    @property
    def verifies(self) -> bool:
        return self.kind in ("read", "verify") and not self.failed


class ReadingOrder(NamedTuple):
    """The references of a `SUMMARY.md`, in its order, as (target, line)."""

    store: str
    source: str
    references: tuple[tuple[str, int], ...]


class Row(NamedTuple):
    """A database row, holding only the columns that may be read."""

    table: str
    key: int
    values: Mapping[str, str | int | None]
    line: int = 1  # where it stands in a snapshot
    prose: tuple[str, ...] = ()  # the columns that hold its author's words
    # For a row that is counted but not published: all that may leave the gate in place of `values`.
    figures: Mapping[str, str | int | None] | None = None


class CurationDue(NamedTuple):
    """A scope whose lessons have piled up since they were last curated."""

    name: str
    scope: str
    source: str
    uncurated: int
    advice: str
