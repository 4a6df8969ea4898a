"""Every comparison that a synthesis needs, as percentages between positions in lists of texts."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from knowsite.formats.journals.similarity.embedding_model import find_model
from knowsite.formats.journals.similarity.measure import (
    LINKS_FROM,
    REINFORCES_FROM,
    TFIDF,
    VARIANT_FROM,
    Index,
    Lesson,
    Measure,
    lesson_of,
)
from knowsite.formats.journals.similarity.stance import Stance, stances_among

_MOST_ALIKE = 3
_PATTERNS = 3  # a catalog may hold both a rule and its opposite, in the same words
_NEIGHBOURS = 8
_COMPARED = 4  # members of each group, when two would join


class Similar(NamedTuple):
    position: int
    percent: int


class Texts(NamedTuple):
    patterns: tuple[Lesson, ...]
    archived: tuple[Lesson, ...]
    insights: tuple[Lesson, ...]
    agents: tuple[str, ...]  # of each insight
    cited: tuple[int | None, ...]  # the pattern, live or else archived, that lists it as evidence

    @property
    def everything(self) -> tuple[Lesson, ...]:
        """The texts in the order of an index."""
        return self.insights + self.patterns + self.archived


Pair = tuple[int, int, int]  # two positions and a percentage


class NearestPatterns(NamedTuple):
    """The patterns that are most like one insight."""

    closest: Similar | None  # of those that it does not oppose
    stance: Stance  # towards that one
    opposed: Sequence[Similar]  # from VARIANT_FROM

    @property
    def percent(self) -> int:
        return self.closest.percent if self.closest else 0

    @property
    def supports(self) -> bool:
        return self.percent >= REINFORCES_FROM and self.stance == "same"


class Comparison(NamedTuple):
    # For each insight:
    matches: Sequence[NearestPatterns]
    archived: Sequence[Similar | None]  # the closest, from REINFORCES_FROM
    alike: Sequence[Sequence[Similar]]  # other agents' insights, from VARIANT_FROM
    # The insights that are close to no pattern; those that say the same stand together.
    groups: Sequence[Sequence[int]]
    variant_groups: Sequence[Sequence[int]]  # of the others that support none, across agents
    alike_patterns: Sequence[Pair]
    alike_groups: Sequence[Pair]  # the closest insights of two groups
    opposed_patterns: Sequence[Pair]
    opposed_insights: Sequence[Pair]
    close_insights: Sequence[tuple[Pair, Stance]]  # of different agents and groups, unopposed


def make_index(texts: Sequence[Lesson], measure: Measure, model: str, root: Path) -> Index:
    if measure.name == TFIDF.name:
        from knowsite.formats.journals.similarity.tfidf import TfidfIndex

        return TfidfIndex(texts)
    files = find_model(model, root)
    from knowsite.formats.journals.similarity.semantic import SemanticIndex

    return SemanticIndex(texts, files)


@lru_cache(maxsize=1)  # most saves under `serve` change none of these texts
def compare(texts: Texts, measure: Measure, model: str, root: Path) -> Comparison:
    return compare_indexed(texts, make_index(texts.everything, measure, model, root), measure)


def compare_indexed(texts: Texts, index: Index, measure: Measure) -> Comparison:
    """Makes every comparison, with an index of `texts.everything`."""
    insights = range(len(texts.insights))
    patterns = range(insights.stop, insights.stop + len(texts.patterns))
    archived = range(patterns.stop, patterns.stop + len(texts.archived))
    comparer = _Comparer(texts, index, measure)

    # Each insight against the patterns.
    rows = comparer.near(insights, patterns, _PATTERNS, 1)
    matches = [
        comparer.match(at, row, patterns.start, texts.cited[at]) for at, row in enumerate(rows)
    ]
    retired = (
        (Similar(old - archived.start, p) for old, p in row if comparer.stance(at, old) == "same")
        for at, row in enumerate(comparer.near(insights, archived, 1, REINFORCES_FROM))
    )

    # The new insights against each other.
    uncited = [at for at in insights if texts.cited[at] is None]
    new = [at for at in uncited if matches[at].percent < VARIANT_FROM and not matches[at].opposed]
    neighbours = _pairs(new, comparer.near(new, new, _NEIGHBOURS, VARIANT_FROM))
    groups = comparer.group(new, neighbours)
    group_of = {member: number for number, group in enumerate(groups) for member in group}
    alike, clashes = comparer.split(neighbours, group_of)
    between: dict[frozenset[int], Pair] = {}
    for one, other, percent in alike:
        if percent >= LINKS_FROM and group_of[one] != group_of[other]:
            between.setdefault(frozenset((group_of[one], group_of[other])), (one, other, percent))

    # Each insight against those of other agents.
    numbers = {agent: number for number, agent in enumerate(dict.fromkeys(texts.agents))}
    sides = [numbers[name] for name in texts.agents]
    by_others = comparer.near(insights, insights, _MOST_ALIKE, VARIANT_FROM, sides)
    agreeing, disputes = comparer.split(_pairs(insights, by_others), group_of)
    at_odds = {frozenset(pair[:2]) for pair in disputes}
    unopposed = [
        [other for other in row if {at, other.position} not in at_odds]
        for at, row in enumerate(by_others)
    ]
    loose = {at for at in uncited if at not in group_of and not matches[at].supports}
    among_loose = [pair for pair in agreeing if loose.issuperset(pair[:2])]

    # The patterns against each other.
    rows = comparer.near(patterns, patterns, _NEIGHBOURS, VARIANT_FROM)
    linked, rivals = comparer.split(_pairs(patterns, rows), {})
    first = patterns.start
    return Comparison(
        matches=matches,
        archived=[next(row, None) for row in retired],
        alike=unopposed,
        groups=groups,
        variant_groups=[group for group in comparer.group(sorted(loose), among_loose) if group[1:]],
        alike_patterns=[(a - first, b - first, p) for a, b, p in linked if p >= LINKS_FROM],
        alike_groups=list(between.values()),
        opposed_patterns=[(a - first, b - first, p) for a, b, p in rivals],
        opposed_insights=list(dict.fromkeys((*clashes, *disputes))),
        close_insights=comparer.close(agreeing, group_of),
    )


class _Comparer:
    """Likeness and stance between any two of the texts."""

    def __init__(self, texts: Texts, index: Index, measure: Measure) -> None:
        self._index, self._measure = index, measure
        self._alone = range(len(texts.everything))  # each text is a side of its own
        self.stance = stances_among(texts.everything)
        self._title_stance = stances_among([lesson_of(text.title) for text in texts.insights])

    def percent(self, one: int, other: int) -> int:
        return self._measure.percent(self._index.cosine(one, other))

    def close(
        self, pairs: Sequence[Pair], group_of: Mapping[int, int]
    ) -> list[tuple[Pair, Stance]]:
        """Returns the insights that are much alike, or less so under titles that agree."""
        stances = {
            pair: self.stance(*pair[:2])
            for pair in _apart(pairs, group_of)
            if pair[2] >= REINFORCES_FROM or self._title_stance(*pair[:2]) == "same"
        }
        return [(pair, stances[pair]) for pair in pairs if pair in stances]

    def near(
        self,
        queries: Sequence[int],
        among: Sequence[int],
        count: int,
        least: int,
        sides: Sequence[int] = (),
    ) -> list[list[Similar]]:
        if not among:
            return [[] for _ in queries]
        rows = self._index.nearest(queries, among, count, sides or self._alone)
        percents = (
            (Similar(at, self._measure.percent(cosine)) for at, cosine in row) for row in rows
        )
        return [[each for each in row if each.percent >= least] for row in percents]

    def match(
        self, insight: int, nearest: Sequence[Similar], first: int, cited: int | None
    ) -> NearestPatterns:
        """Finds the closest pattern that an insight does not oppose, and those that it does.

        `first` is the position of the first pattern.
        """
        if cited is not None:  # someone has decided where it belongs
            return NearestPatterns(Similar(cited, self.percent(insight, first + cited)), "same", ())
        stances = {
            Similar(at - first, percent): self.stance(insight, at)
            if percent >= VARIANT_FROM
            else "same"
            for at, percent in nearest
        }
        opposed = [each for each, stance in stances.items() if stance == "opposed"]
        best = next((each for each in stances if each not in opposed), None)
        return NearestPatterns(best, stances[best] if best else "same", opposed)

    def split(
        self, pairs: Sequence[Pair], group_of: Mapping[int, int]
    ) -> tuple[list[Pair], list[Pair]]:
        """Splits pairs into those that are only alike and those that are opposed.

        A group's members agree.
        """
        opposed = {p for p in _apart(pairs, group_of) if self.stance(*p[:2]) == "opposed"}
        return [p for p in pairs if p not in opposed], [p for p in pairs if p in opposed]

    def group(self, members: Sequence[int], alike: Sequence[Pair]) -> list[list[int]]:
        """Groups the texts that say the same, the largest group first.

        Two groups join only if their leaders agree too, so none can drift from its topic.

        A text that takes no side agrees with both, so each side is also set against the other.
        """
        groups = {member: [member] for member in members}  # each with its leader first
        for one, other, percent in alike:
            larger, smaller = sorted((groups[one], groups[other]), key=len, reverse=True)
            if percent < REINFORCES_FROM or larger is smaller:
                continue
            if self.percent(larger[0], smaller[0]) < REINFORCES_FROM:
                continue
            sides = [(one, other), *product(larger[:_COMPARED], smaller[:_COMPARED])]
            if all(self.stance(*pair) == "same" for pair in sides):
                larger += smaller
                groups.update(dict.fromkeys(smaller, larger))
        distinct = [sorted(group) for member, group in groups.items() if group[0] == member]
        return sorted(distinct, key=lambda group: (-len(group), group[0]))


def _apart(pairs: Sequence[Pair], group_of: Mapping[int, int]) -> list[Pair]:
    """Keeps the pairs that are not in one group, sorted so that each text is read once."""
    apart = (p for p in pairs if group_of.get(p[0], -1) != group_of.get(p[1]))
    return sorted(apart, key=itemgetter(1))


def _pairs(queries: Sequence[int], rows: Sequence[Sequence[Similar]]) -> list[Pair]:
    """Lists each pair once, the most alike first."""
    best: dict[tuple[int, int], int] = {}
    for one, row in zip(queries, rows, strict=True):
        for other, percent in row:
            if one != other:
                pair = (min(one, other), max(one, other))
                best[pair] = max(best.get(pair, 0), percent)
    return sorted(((*pair, percent) for pair, percent in best.items()), key=lambda p: (-p[2], p))
