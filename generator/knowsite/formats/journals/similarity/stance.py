"""Tells whether two texts on one subject agree, which likeness of words cannot."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal

from knowsite.formats.journals.similarity.advice import IN_TITLE, Advice, Claim, advice_of
from knowsite.formats.journals.similarity.advice_words import OPPOSITES, PREFIXES
from knowsite.formats.journals.similarity.measure import Lesson
from knowsite.formats.journals.similarity.terms import stem

# "doubtful": too unclear to report, and to count as support.
Stance = Literal["same", "doubtful", "opposed"]
_KEPT_IN_MEMORY = 1000
_SHORTEST_ROOT = 3
_MOST, _MUCH = 0.75, 0.4
_CERTAIN = 4  # two titles that agree
_DECISIVE = 5  # more than two titles that agree


def stances_among(texts: Sequence[Lesson]) -> Callable[[int, int], Stance]:
    """The stance between two of the texts, by position. Only those asked about are read."""
    advice = lru_cache(_KEPT_IN_MEMORY)(lambda position: advice_of(texts[position]))
    ordered = cache(lambda one, other: stance(advice(one), advice(other)))
    return lambda one, other: ordered(min(one, other), max(one, other))


def stance(one: Advice, other: Advice) -> Stance:
    votes = list(_votes(one, other))
    against, alike = -sum(v for v in votes if v < 0), sum(v for v in votes if v > 0)
    if against > alike:
        return "opposed"
    if against * 2 > alike:
        return "doubtful"
    if alike >= _CERTAIN or not (one.claims or other.claims):
        return "same"
    # That no clash was found is not enough: there are too many ways to disagree.
    agrees = alike or _overlap(one, other)
    return "same" if agrees and not (_hints(one, other) or _hints(other, one)) else "doubtful"


def _votes(one: Advice, other: Advice) -> Iterator[int]:
    """Yields a positive number for each two claims that agree, and a negative for a clash."""
    for first, second in _related(one.claims, other.claims):
        vote = _vote(first, one, second, other) * first.weight * second.weight
        if vote < 0 and _are_mirrored(first, second):
            vote *= _DECISIVE
        yield vote * 2 if vote < 0 and first.weight == second.weight == IN_TITLE else vote
    for first, second in _related(one.statements, other.statements):
        if len(first.terms) > 1 and _are_mirrored(first, second):
            is_same = _differ_by_opposites(first, second) != (first.is_for == second.is_for)
            yield first.weight * second.weight * (1 if is_same else -_DECISIVE)


def _related(ours: Sequence[Claim], theirs: Sequence[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """Yields the pairs of claims that share a term.

    Where both texts make both of two claims, those are no clash between the texts.
    """
    for first in ours:
        for second in theirs:
            if first.terms.isdisjoint(second.terms):
                continue
            if first == second or first not in theirs or second not in ours:
                yield first, second


def _are_mirrored(first: Claim, second: Claim) -> bool:
    """Whether they are the same, but for a negation or an opposed word."""
    shared = len(first.terms & second.terms) + _differ_by_opposites(first, second)
    return shared >= _MOST * max(len(first.terms), len(second.terms))


def _vote(first: Claim, one: Advice, second: Claim, other: Advice) -> int:
    if _differ_by_opposites(first, second):
        return -1 if first.is_for == second.is_for else 1
    if first.is_for == second.is_for:
        shared, fewer = first.terms & second.terms, min(len(first.terms), len(second.terms))
        if first.weight == second.weight == IN_TITLE and fewer < 3:
            fewer = max(len(first.terms), len(second.terms))  # two words may be only the subject
        is_alike = len(shared) >= max(_MOST * fewer, 2) or first.terms == second.terms
        return int(is_alike and not _differ_in_place(first, second))
    if first.is_for:
        return -_forbids(second, other, first, one)
    return -_forbids(first, one, second, other)


def _forbids(ban: Claim, own: Advice, course: Claim, other: Advice) -> bool:
    """Whether one text's ban covers the course that the other text advises."""
    if _differ_in_place(ban, course) or (ban.noun and ban.noun == course.guessed_verb):
        return False
    # "Never write it in place; write it atomically" is not against writing.
    favoured = own.favoured
    banned = ban.head if ban.head - favoured else ban.terms
    if len(banned) == 1:
        if ban.weight == IN_TITLE:
            return banned <= course.terms - favoured
        is_its_object = not ban.noun and len(course.head) < 3 and banned <= course.head
        return (is_its_object or banned == course.terms) and not banned <= favoured
    return banned <= course.terms or (
        len(course.terms) > 1 and course.terms <= ban.terms - favoured
    )


def _differ_in_place(first: Claim, second: Claim) -> bool:
    """Whether one preposition leads to different things, as in "in UTC" and "in local time"."""
    return any(
        terms.isdisjoint(second.terms) and second.phrases[word].isdisjoint(first.terms)
        for word, terms in first.phrases.items()
        if word in second.phrases
    )


def _differ_by_opposites(first: Claim, second: Claim) -> bool:
    ours, theirs = first.terms - second.terms, second.terms - first.terms
    shared = len(first.terms) - len(ours)
    fewer, more = sorted((len(first.terms), len(second.terms)))
    if shared * 2 < fewer - 1 or shared * 3 < more - 1:
        return False
    turns = sum(not _opposites_of(term).isdisjoint(theirs) for term in ours)
    return turns % 2 == 1


def _overlap(one: Advice, other: Advice) -> bool:
    """Whether much of what they advise, taken together, is the same."""
    ours, theirs = (
        {(claim.is_for, term) for claim in each.claims for term in claim.terms}
        for each in (one, other)
    )
    return len(ours & theirs) >= max(_MUCH * min(len(ours), len(theirs)), 3)


def _hints(one: Advice, other: Advice) -> bool:
    """Whether `other` speaks of what the title of `one` advises, and does not advise it."""
    passed_over = other.terms - other.favoured
    bans = [claim.terms - other.favoured for claim in other.claims if not claim.is_for]
    advised = (claim.terms for claim in one.claims if claim.weight == IN_TITLE and claim.is_for)
    return any(_half(ban, one.favoured) for ban in bans) or any(
        _half(terms, passed_over) or any(terms & ban for ban in bans) for terms in advised
    )


def _half(terms: frozenset[str], among: frozenset[str]) -> bool:
    return len(terms & among) * 2 >= len(terms) > 0


@lru_cache(maxsize=50_000)
def _opposites_of(term: str) -> frozenset[str]:
    roots = (term.removeprefix(prefix) for prefix in PREFIXES if term.startswith(prefix))
    longer = (prefix + term for prefix in PREFIXES if len(term) >= _SHORTEST_ROOT)
    found = (*(root for root in roots if len(root) >= _SHORTEST_ROOT), *longer)
    return frozenset((*found, *_listed_opposites().get(term, ())))


@cache
def _listed_opposites() -> dict[str, set[str]]:
    table: dict[str, set[str]] = {}
    for pair in OPPOSITES.strip().replace("\n", ";").split(";"):
        left, right = (set(map(stem, side.split())) for side in pair.split("|"))
        for ours, theirs in ((left, right), (right, left)):
            for term in ours:
                table.setdefault(term, set()).update(theirs)
    return table
