"""Which entry replaced which, from what either side states."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from knowsite.analysis import graphs
from knowsite.analysis.claims import Amendments, Claim, claim_of
from knowsite.analysis.references import Resolver
from knowsite.model.entry import (
    CHANGED_IN_PART,
    PARTIAL,
    PERHAPS_SUPERSEDED_BY,
    SUPERSEDED_BY,
    SUPERSEDES,
    Entry,
    Link,
)
from knowsite.model.grouping import grouped
from knowsite.model.words import short_hash, slugify

_Graph = dict[str, tuple[str, ...]]
_CHANGES = PARTIAL | {SUPERSEDES, SUPERSEDED_BY}
_NUMBERED_FILE = re.compile(r"(?:\./)?((?:adr[-_]?)?\d{1,5})[-_][^\d/][^/]*\.md", re.IGNORECASE)


class Chain(NamedTuple):
    """Entries that are joined by supersessions."""

    key: str  # safe in a URL; made from its oldest member, so that it lasts as the chain grows
    members: tuple[str, ...]  # each before its successors, and otherwise oldest first
    ends: tuple[str, ...]


class Broken(NamedTuple):
    """A supersession that names no other entry, or several. The site may not show `target`."""

    url: str
    line: int
    relation: str
    target: str
    matches: tuple[str, ...]
    in_prose: bool


class Succession:
    """The supersessions and amendments between entries, and the chains that they form.

    `entries` have the status that their own files state.
    """

    def __init__(self, entries: Mapping[str, Entry], resolver: Resolver) -> None:
        self._entries = entries
        self.claims: list[Claim] = []
        self.proposals: list[Claim] = []  # made by a proposed or rejected successor
        self.broken: list[Broken] = []
        self.renamed: list[Broken] = []  # the file is gone, but one record has its number
        self._ambiguous: dict[str, list[Broken]] = defaultdict(list)
        self._partly_replaced: set[str] = set()  # by what is not among the entries
        amendments = []
        for entry in entries.values():
            for link in (link for link in entry.links if link.relation in _CHANGES):
                if link.relation == PERHAPS_SUPERSEDED_BY and _lacks_a_successor(entry):
                    link = link._replace(relation=SUPERSEDED_BY)
                found = resolver.find(link.target, entry)
                if found[1:] and not link.in_prose:
                    self._ambiguous[entry.url].append(_broken(entry, link, found))
                if link.relation not in PARTIAL:
                    self._add_claim(entry, link, found or self._by_number(resolver, entry, link))
                elif len(found) == 1:
                    amendments.append(claim_of(entry, link, found[0]))
                elif link.relation == f"partly-{SUPERSEDED_BY}" and not link.in_prose:
                    self._partly_replaced.add(entry.url)
        amendments = list(filter(self._is_credible, amendments))
        self.claims = self._undisputed(self.claims, amendments)
        pairs = dict.fromkeys(claim.pair for claim in self.claims)
        self.amendments = Amendments(entries, (a for a in amendments if a.pair not in pairs))
        self.proposals = [claim for claim in self.proposals if claim.pair not in pairs]
        self._later, self._earlier = _both_ways(pairs)
        self.cycles = graphs.cycles(self._later, self._earlier)
        # A cycle is an error, but its level can be lowered, and then the site must still build.
        cycle_of = {url: number for number, cycle in enumerate(self.cycles) for url in cycle}
        if cycle_of:
            self._later, self._earlier = _both_ways(
                [(a, b) for a, b in pairs if cycle_of.get(a, -1) != cycle_of.get(b, -2)]
            )

    def supersedes(self, url: str) -> tuple[str, ...]:
        return self._earlier.get(url, ())

    def predecessors(self, url: str) -> list[str]:
        """Returns everything that an entry replaced, at any distance, nearest first."""
        return graphs.reachable(url, self._earlier)

    def superseded_by(self, url: str) -> tuple[str, ...]:
        return self._later.get(url, ())

    def amends(self, url: str) -> tuple[str, ...]:
        return tuple(each.old for each in self.amendments.made_by(url))

    def amended_by(self, url: str) -> tuple[str, ...]:
        return tuple(each.new for each in self.amendments.made_to(url))

    def amendments_now(self, url: str) -> tuple[str, ...]:
        """Returns what has since replaced the entries that amended this one."""
        ends = (end for amendment in self.amended_by(url) for end in self.current(amendment))
        return tuple(dict.fromkeys(end for end in ends if end != url))

    def is_changed_in_part(self, url: str) -> bool:
        """Whether an entry is amended, or says that a part of it was replaced by something."""
        says_so = self._entries[url].is_partly_replaced or url in self._partly_replaced
        return says_so or bool(
            self.amendments.made_to(url) or self.candidates(url, *CHANGED_IN_PART)
        )

    def candidates(self, url: str, *relations: str) -> tuple[str, ...]:
        """Returns the entries that an ambiguous reference with one of these relations may mean.

        It is no longer ambiguous where one of them states the relation from its side.
        """
        stated = [each for each in self._ambiguous.get(url, ()) if each.relation in relations]
        if not stated:
            return ()
        known = {*self.superseded_by(url), *self.supersedes(url)}
        known.update(self.amended_by(url), self.amends(url))
        in_doubt = (each.matches for each in stated if known.isdisjoint(each.matches))
        return tuple(dict.fromkeys(match for matches in in_doubt for match in matches))

    def claims_about(self, url: str) -> Sequence[Claim]:
        """Returns one statement of each supersession that an entry is in: its own, if any."""
        return list(self._claims_about.get(url, {}).values())

    def current(self, url: str) -> tuple[str, ...]:
        """Returns the entries at the end of an entry's line of successors, if it has any."""
        if url not in self._later or self._entries[url].status == "rejected":
            return ()
        return self._ends[url]

    def replaced(self) -> set[str]:
        """Returns the entries that are superseded, whatever they state. A rejection stands."""
        lost = (broken.url for broken in self.broken if _lost_its_successor(broken))
        return {url for url in (*self._later, *lost) if self._entries[url].status != "rejected"}

    def retired_on(self, url: str) -> date | None:
        """Returns the day on which an entry was retired.

        That is the stated day, else that from which its first successor holds, unless that is
        before its own date.
        """
        entry = self._entries[url]
        dates = (self._entries[later].holds_from for later in self.superseded_by(url))
        return entry.retired_on or min(
            (when for when in dates if when and when >= (entry.date or when)), default=None
        )

    def chain_of(self, url: str) -> Chain | None:
        return self._chain_of.get(url) if url in self._later or url in self._earlier else None

    @cached_property
    def chains(self) -> list[Chain]:
        def age(url: str) -> date:
            return self._entries[url].date or date.min

        chains = []
        for group in graphs.groups(self._later, self._later, self._earlier):
            members = tuple(graphs.in_order(group, self._later, age))
            name = slugify(self._entries[members[0]].id)[:50].strip("-")
            ends = tuple(url for url in members if url not in self._later)
            chains.append(Chain(f"{name}-{short_hash(members[0])}".lstrip("-"), members, ends))
        return chains

    @cached_property
    def _claims_about(self) -> dict[str, dict[str, Claim]]:
        about: dict[str, dict[str, Claim]] = defaultdict(dict)
        for claim in self.claims:
            for url, other in ((claim.old, claim.new), (claim.new, claim.old)):
                if other not in about[url] or claim.by == url != about[url][other].by:
                    about[url][other] = claim
        return about

    @cached_property
    def _chain_of(self) -> dict[str, Chain]:
        return {url: chain for chain in self.chains for url in chain.members}

    @cached_property
    def _ends(self) -> dict[str, tuple[str, ...]]:
        ends: dict[str, tuple[str, ...]] = {}
        for chain in self.chains:
            for url in reversed(chain.members):
                reached = [ends[later] for later in self.superseded_by(url)] or [(url,)]
                merged = (end for each in reached for end in each)
                ends[url] = reached[0] if len(reached) == 1 else tuple(dict.fromkeys(merged))
        return ends

    def _by_number(self, resolver: Resolver, entry: Entry, link: Link) -> tuple[str, ...]:
        numbered = None if link.in_prose else _NUMBERED_FILE.fullmatch(link.target)
        found = resolver.find(numbered[1], entry, exact=True) if numbered else ()
        if len(found) != 1 or found[0] == entry.url:
            return ()
        self.renamed.append(_broken(entry, link, found))
        return found

    def _add_claim(self, entry: Entry, link: Link, found: tuple[str, ...]) -> None:
        """Records a supersession link as a claim, as a proposal or as broken."""
        if len(found) != 1 or found[0] == entry.url:
            # In prose, what the record supersedes may well be no entry.
            is_loose = link.in_prose or (link.target.startswith("#") and not found)
            if not is_loose or (link.relation == SUPERSEDED_BY and not found):
                self.broken.append(_broken(entry, link, found))
            return
        claim = claim_of(entry, link, found[0])
        is_proposal = link.relation == SUPERSEDES and entry.status in ("proposed", "rejected")
        if self._is_credible(claim):
            (self.proposals if is_proposal else self.claims).append(claim)

    def _is_credible(self, claim: Claim) -> bool:
        """Whether the new entry can have changed the old.

        A sentence is misread where it has an earlier record change a later one.
        """
        if claim.old == claim.new:
            return False
        if not claim.in_prose:
            return True
        old, new = self._entries[claim.old], self._entries[claim.new]
        if old.number and new.number and (old.store, old.scope) == (new.store, new.scope):
            return new.number >= old.number
        are_stated = old.date_from == new.date_from == "entry"
        return not (are_stated and old.date and new.date and new.date < old.date)

    def _undisputed(self, claims: list[Claim], amendments: list[Claim]) -> list[Claim]:
        """Drops the claims that are only amendments, and those in prose that form a cycle.

        A claim is partial where the other side says so, unless the old record retires itself.
        """
        partial = {each.pair for each in amendments if each.link.relation != PERHAPS_SUPERSEDED_BY}
        stated = {each.pair for each in amendments if not each.in_prose}

        def stands(claim: Claim) -> bool:
            if claim.pair not in partial or self._entries[claim.old].retired:
                return True
            return not claim.in_prose and (claim.by == claim.old or claim.pair not in stated)

        claims = list(filter(stands, claims))
        if any(claim.in_prose for claim in claims):  # a sentence must not break a build
            cycles = graphs.cycles(*_both_ways([claim.pair for claim in claims]))
            in_a_cycle = {url for cycle in cycles for url in cycle}
            claims = [c for c in claims if not (c.in_prose and {c.old, c.new} <= in_a_cycle)]
        return claims


def _broken(entry: Entry, link: Link, matches: tuple[str, ...]) -> Broken:
    return Broken(entry.url, link.line, link.relation, link.target, matches, link.in_prose)


def _lacks_a_successor(entry: Entry) -> bool:
    is_gone = entry.status in ("superseded", "deprecated")
    return is_gone and all(link.relation != SUPERSEDED_BY for link in entry.links)


def _lost_its_successor(broken: Broken) -> bool:
    is_stated = broken.relation == SUPERSEDED_BY and not broken.in_prose
    return is_stated and broken.matches != (broken.url,)


def _both_ways(pairs: Collection[tuple[str, str]]) -> tuple[_Graph, _Graph]:
    """Returns each entry's successors, and each entry's predecessors."""
    later, earlier = grouped(pairs), grouped((new, old) for old, new in pairs)
    return (
        {url: tuple(others) for url, others in later.items()},
        {url: tuple(others) for url, others in earlier.items()},
    )
