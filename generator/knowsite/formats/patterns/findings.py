"""Finds clusters, chains and orphans in the links between patterns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from knowsite.analysis.graphs import groups, successors_first
from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.links import IN_BODY
from knowsite.formats.patterns.assessment import Assessed, linked_to
from knowsite.formats.patterns.model import GENERALIZES, REINFORCES, SPECIALIZES
from knowsite.formats.patterns.scores import days_since, newest
from knowsite.model.entry import Entry

ORPHAN_AFTER_DAYS = 90
CLUSTER_FROM = 3
CHAIN_FROM = 3
_CHAIN_KEPT = 12  # many chains can share one long start, so only their last members are kept


class Chain(NamedTuple):
    members: tuple[Entry, ...]  # each reinforces the next
    length: int


class CatalogFindings(NamedTuple):
    """What the links and the evidence of the patterns show.

    Archived patterns take part in none of these, except as what is specialised.
    """

    clusters: Sequence[Sequence[Entry]]
    chains: Sequence[Chain]
    orphans: Sequence[tuple[Entry, int]]  # with their age in days
    specialisations: Sequence[tuple[Entry, Entry]]  # the pattern, and the archived one
    promotable: Sequence[Entry]


def catalog_findings(knowledge: Knowledge, patterns: Sequence[Assessed]) -> CatalogFindings:
    live = {each.entry.url: each for each in patterns if not each.entry.retired}
    return CatalogFindings(
        list(_clusters(live)),
        list(_chains(knowledge, live)),
        list(_orphans(knowledge, live)),
        list(_specialisations(knowledge, live)),
        [each.entry for each in live.values() if awaits_promotion(each)],
    )


def awaits_promotion(known: Assessed) -> bool:
    """Whether a pattern is promotable, and has not been reviewed since its newest evidence."""
    reviewed, last = known.pattern.reviewed, newest(known.pattern.evidence)
    return known.assessment.promotable and not (reviewed and last and last <= reviewed)


def _clusters(live: Mapping[str, Assessed]) -> Iterator[list[Entry]]:
    opponents = {
        url: [other for other in each.assessment.contradicted_by if other in live]
        for url, each in live.items()
    }
    for members in groups(live, opponents):
        if len(members) >= CLUSTER_FROM:
            yield [live[url].entry for url in members]


def _chains(knowledge: Knowledge, live: Mapping[str, Assessed]) -> Iterator[Chain]:
    """Yields the longest chain into each pattern that reinforces no further one."""
    supporters = {
        url: [
            edge.source
            for edge in knowledge.links.incoming(url)
            if edge.relation == REINFORCES and edge.source in live
        ]
        for url in live
    }
    length: dict[str, int] = {}
    previous: dict[str, str] = {}
    continued: set[str] = set()
    for url in successors_first(supporters):
        # A supporter that has no length yet closes a cycle, and is passed over.
        known = [other for other in supporters[url] if other in length]
        continued.update(known)
        if known:
            previous[url] = max(known, key=length.__getitem__)
        length[url] = length[previous[url]] + 1 if known else 1
    for end in live:
        if end not in continued and length[end] >= CHAIN_FROM:
            members = [end]
            while members[-1] in previous and len(members) < _CHAIN_KEPT:
                members.append(previous[members[-1]])
            yield Chain(tuple(live[url].entry for url in reversed(members)), length[end])


def _orphans(knowledge: Knowledge, live: Mapping[str, Assessed]) -> Iterator[tuple[Entry, int]]:
    for url, each in live.items():
        edges = (*knowledge.links.outgoing(url), *knowledge.links.incoming(url))
        related = any(edge.relation != IN_BODY for edge in edges)
        if each.entry.date and not related and not knowledge.succession.supersedes(url):
            age = days_since(each.entry.date, knowledge.as_of)
            if age > ORPHAN_AFTER_DAYS:
                yield each.entry, age


def _specialisations(knowledge: Knowledge, live: Iterable[str]) -> Iterator[tuple[Entry, Entry]]:
    for url in live:
        for general in linked_to(url, knowledge.links, SPECIALIZES, GENERALIZES):
            if knowledge.entries[general].retired:
                yield knowledge.entries[url], knowledge.entries[general]
