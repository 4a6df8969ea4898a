"""Gives every pattern its computed values, and a catalog its score."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from knowsite.analysis.links import Links
from knowsite.config.options import Options
from knowsite.formats.patterns import scores
from knowsite.formats.patterns.model import CONTRADICTS, DECAY_WEIGHTS, Assessment, Pattern
from knowsite.model.entry import Entry

HEALTHY_FROM = 85
WARNING_FROM = 70


class Assessed(NamedTuple):
    """A pattern's entry, with its record and its computed values."""

    entry: Entry
    pattern: Pattern
    assessment: Assessment


class CatalogScore(NamedTuple):
    """The freshness score and the counts of the patterns that are not archived.

    A pattern with no date has no weight, and is left out of the score.
    """

    total: int
    by_decay: Mapping[str, int]
    by_confidence: Mapping[str, int]

    @property
    def weighed(self) -> int:
        return sum(self.by_decay.values())

    @property
    def value(self) -> int | None:
        """The mean weight of the dated patterns.

        It is rounded down, so that the figure shown is on the same side of a limit as the mean.
        """
        weight = sum(DECAY_WEIGHTS[state] * count for state, count in self.by_decay.items())
        return weight // self.weighed if self.weighed else None

    @property
    def health(self) -> str | None:
        if self.value is None:
            return None
        if self.value >= HEALTHY_FROM:
            return "healthy"
        return "warning" if self.value >= WARNING_FROM else "degraded"

    def figure(self, name: str) -> int | None:
        """Returns what a header should give as its "total", its "score" or a level's count."""
        if name == "total":
            return self.total
        return self.value if name == "score" else self.by_confidence.get(name.upper(), 0)


def assess_patterns(
    entries: Mapping[str, Entry], links: Links, as_of: date, options: Options
) -> dict[str, Entry]:
    """Returns, by URL, a copy of each pattern's entry with its computed values."""
    replacements = {}
    for url, entry in entries.items():
        if isinstance(pattern := entry.record, Pattern):
            contradicting = linked_to(url, links, CONTRADICTS, CONTRADICTS)
            opponents = tuple(other for other in contradicting if not entries[other].retired)
            limits = {**options.stale_after, **pattern.stale_after}
            assessment = Assessment(
                scores.confidence(pattern.evidence, len(opponents), as_of),
                scores.decay(pattern, entry.date, as_of, limits),
                scores.trend(pattern.evidence, as_of),
                scores.promotion(pattern.evidence, len(opponents), as_of),
                opponents,
            )
            replacements[url] = entry._replace(
                record=pattern._replace(assessment=assessment),
                details=_details(entry, pattern, assessment),
                verified=assessment.decay.clock,
                stale_after=assessment.decay.aging_to,
            )
    return replacements


def linked_to(url: str, links: Links, relation: str, inverse: str) -> list[str]:
    """Returns the URLs of the entries to which this one has a relation, whichever side says so."""
    stated = [edge.target for edge in links.outgoing(url) if edge.relation == relation]
    received = [edge.source for edge in links.incoming(url) if edge.relation == inverse]
    return [other for other in dict.fromkeys(stated + received) if other != url]


def _details(entry: Entry, pattern: Pattern, assessment: Assessment) -> dict[str, object]:
    # The archive keeps a level but drops the evidence that it was computed from.
    stated = pattern.stated.get("confidence") if entry.retired and not pattern.evidence else None
    return {
        "confidence": stated or assessment.confidence.level,
        "decay": assessment.decay.state,
        "trend": assessment.trend.name,
        "evidence": len(pattern.evidence),
        "domains": list(pattern.domains),
        "type": pattern.type or None,
        "consumers": list(pattern.consumers),
    }


def assessed(entries: Iterable[Entry]) -> list[Assessed]:
    return [
        Assessed(entry, entry.record, entry.record.assessment)
        for entry in entries
        if isinstance(entry.record, Pattern) and entry.record.assessment
    ]


def catalog_score(patterns: Iterable[Assessed]) -> CatalogScore:
    live = [each.assessment for each in patterns if not each.entry.retired]
    return CatalogScore(
        len(live),
        Counter(each.decay.state for each in live if each.decay.state),
        Counter(each.confidence.level for each in live),
    )
