"""What entries state of each other: that one replaces another, or amends a part of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from knowsite.model.entry import CHANGES_A_PART, SUPERSEDES, Entry, Link
from knowsite.model.grouping import grouped
from knowsite.vocabulary import CJK

_WORD = re.compile(rf"[^\W\d_]{{2,}}|[{CJK}]|§")
_SHORTEST_NOTE = 6  # words; fewer say no more than "amended by ADR-4"


class Claim(NamedTuple):
    """One entry's statement that `new` supersedes or amends `old`."""

    old: str
    new: str
    by: str  # which of the two states it
    link: Link
    note: str = ""  # of an amendment: what either says of the part that changed

    @property
    def pair(self) -> tuple[str, str]:
        return self.old, self.new

    @property
    def line(self) -> int:
        return self.link.line

    @property
    def in_prose(self) -> bool:
        return self.link.in_prose


def claim_of(entry: Entry, link: Link, other: str) -> Claim:
    """Returns what a link of an entry claims, once it is known to lead to `other`."""
    if link.relation == SUPERSEDES or link.relation in CHANGES_A_PART:
        return Claim(other, entry.url, entry.url, link)
    return Claim(entry.url, other, entry.url, link)


class Amendments:
    """The amendments between entries, one for each pair. They retire nothing.

    A proposal, or a rejected record, has changed nothing.
    """

    def __init__(self, entries: Mapping[str, Entry], stated: Iterable[Claim]) -> None:
        by_pair = grouped(
            (each.pair, each)
            for each in stated
            if each.by == each.old or entries[each.new].status not in ("proposed", "rejected")
        )
        self.all = list(map(_merged, by_pair.values()))
        in_order = sorted(self.all, key=lambda each: each.pair)
        self._to = grouped((each.old, each) for each in in_order)
        self._by = grouped((each.new, each) for each in in_order)

    def made_to(self, url: str) -> Sequence[Claim]:
        return self._to.get(url, ())

    def made_by(self, url: str) -> Sequence[Claim]:
        return self._by.get(url, ())


def _merged(stated: Sequence[Claim]) -> Claim:
    """Merges the statements of one amendment into the surest, with the fullest note."""
    note = max((each.link.quote for each in stated), key=lambda note: len(_WORD.findall(note)))
    says_which_part = "§" in note or len(_WORD.findall(note)) >= _SHORTEST_NOTE
    surest = min(stated, key=lambda each: (each.link.relation.startswith("perhaps"), each.in_prose))
    return surest._replace(note=note if says_which_part else "")
