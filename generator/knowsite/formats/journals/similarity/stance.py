"""Tells whether two texts on one subject agree, which likeness of words cannot.

A missed conflict costs less than a false one, so each rule for "opposed" asks for the same words.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product, zip_longest
from typing import Literal

from knowsite.formats.journals.similarity.advice import Advice, Claim, advice_of
from knowsite.formats.journals.similarity.measure import Lesson
from knowsite.formats.journals.similarity.terms import TABLES, WORDS, stem, stems

# "doubtful": they may differ. "unknown": no rule holds. Neither is a conflict, or support.
Stance = Literal["opposed", "doubtful", "same", "unknown"]
_KEPT_IN_MEMORY = 1000
_FEWEST_SHARED = 3
_LEAST_SHARE = 0.25


def ban(one: Advice, other: Advice) -> bool:
    """One forbids just what the other advises.

    >>> stance("Batch writes", "Never batch writes")
    'opposed'
    """
    return any(_say_the_same(a, b) for a, b in _bans_and_courses(one, other))


def general_ban(one: Advice, other: Advice) -> bool:
    """A title forbids everywhere what the other advises somewhere.

    >>> stance("Never log tokens", "Log tokens in staging")
    'opposed'
    """
    return any(
        ban.in_title and term in stems("limits") and course.terms[:at] == ban.terms
        for ban, course in _bans_and_courses(one, other)
        for at, term in enumerate(course.terms)
    )


def opposite_way(one: Advice, other: Advice) -> bool:
    """Two commands differ only in words that exclude each other.

    >>> stance("Load fonts eagerly", "Load fonts lazily")
    'opposed'
    """
    return any(_difference(a, b) in _opposites("ways") for a, b in _courses(one, other))


def opposite_kind(one: Advice, other: Advice) -> bool:
    """They choose opposite kinds of one thing, for one purpose.

    "Use short timeouts" and "keep timeouts short" choose a kind. "Test short names" does not.

    >>> stance("Use short timeouts", "Use long timeouts")
    'opposed'
    """
    return any(
        a.is_advice and b.is_advice and _difference(a, b) in _opposites("kinds")
        for a, b in _courses(one, other)
        if a.terms[1:] == b.terms[1:] or a.terms[:-1] == b.terms[:-1]
    )


def swapped_order(one: Advice, other: Advice) -> bool:
    """They put the same two steps in opposite orders.

    >>> stance("Commit before you test", "Test before you commit")
    'opposed'
    """
    return any(
        term in stems("order") and b.terms == (*a.terms[at + 1 :], term, *a.terms[:at])
        for a, b in _courses(one, other)
        for at, term in enumerate(a.terms)
    )


def near_ban(one: Advice, other: Advice) -> bool:
    """Most of what one is against stands in what the other is for.

    >>> stance("Cache responses", "Do not cache error responses")
    'doubtful'
    """
    return any(
        len(ban.subject & course.subject) * 2 > len(ban.subject)
        for ban, course in _disputable(one.commands, other.commands)
        if course.is_for and not ban.is_for
    )


def opposite_word(one: Advice, other: Advice) -> bool:
    """Their advice has opposite words, but may be for different cases.

    >>> stance("Use short timeouts for probes", "Use long timeouts for exports")
    'doubtful'
    """
    return any(
        a.is_for == b.is_for and _are_opposites(ours, theirs)
        for a, b in _disputable(one.commands, other.commands)
        if a.subject & b.subject
        for ours, theirs in product({*a.terms} - {*b.terms}, {*b.terms} - {*a.terms})
    )


def same_claim(one: Advice, other: Advice) -> bool:
    """One advises what the other's title does, in any order of words.

    >>> stance("Add a label to every button", "Always give buttons a label")
    'same'
    """
    return any(
        a.is_for == b.is_for and a.subject == b.subject
        for a, b in product(one.commands, other.commands)
        if a.in_title and a.subject
    )


def passed_over(one: Advice, other: Advice) -> bool:
    """One speaks of half of what the other's title advises, and does not advise it.

    >>> stance("Paginate with a cursor", "Use offsets, because cursor pagination broke sorting")
    'doubtful'
    """
    unadvised = other.terms - {term for _, term in _advised(other.commands)}
    return any(
        len(claim.subject & unadvised) * 2 >= len(claim.subject) > 0
        for claim in one.commands
        if claim.in_title and claim.is_for
    )


def shared_advice(one: Advice, other: Advice) -> bool:
    """Both advise for, or both against, three words and a quarter of one's advice.

    >>> stance("Batch database writes", "Batch small database writes in imports")
    'same'
    """
    ours = _advised([*one.topics, *one.commands])
    theirs = _advised([*other.topics, *other.commands])
    return len(ours & theirs) >= max(_FEWEST_SHARED, len(ours) * _LEAST_SHARE)


Rule = Callable[[Advice, Advice], bool]
# Each is tried both ways round, and the first that holds decides.
RULES: dict[Rule, Stance] = {
    ban: "opposed",
    general_ban: "opposed",
    opposite_way: "opposed",
    opposite_kind: "opposed",
    swapped_order: "opposed",
    near_ban: "doubtful",
    opposite_word: "doubtful",
    same_claim: "same",
    passed_over: "doubtful",
    shared_advice: "same",
}


def deciding_rule(one: Advice, other: Advice) -> Rule | None:
    """Returns the first rule that holds for two texts."""
    return next((rule for rule in RULES if rule(one, other) or rule(other, one)), None)


def stances_among(texts: Sequence[Lesson]) -> Callable[[int, int], Stance]:
    """Returns a function of two positions in `texts`. It reads only the texts asked about."""
    advice = lru_cache(_KEPT_IN_MEMORY)(lambda position: advice_of(texts[position]))

    @cache
    def stance(one: int, other: int) -> Stance:
        rule = deciding_rule(advice(one), advice(other))
        return RULES[rule] if rule else "unknown"

    return lambda one, other: stance(min(one, other), max(one, other))


def _disputable(ours: Sequence[Claim], theirs: Sequence[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """Pairs the claims that only one text makes. A text that weighs both sides opposes neither."""
    shared = {(c.is_for, c.terms) for c in ours} & {(c.is_for, c.terms) for c in theirs}
    only_ours = [c for c in ours if (c.is_for, c.terms) not in shared]
    only_theirs = [c for c in theirs if (c.is_for, c.terms) not in shared]
    return product(only_ours, only_theirs)


def _bans_and_courses(one: Advice, other: Advice) -> Iterator[tuple[Claim, Claim]]:
    """Pairs what one text advises against with what the other advises.

    "Cache keys" may be only a subject, until "Never cache keys" shows that it opens with a verb.
    """
    for ban, course in _disputable(one.claims, other.claims):
        share_a_verb = bool(ban.verb) and ban.verb == course.verb
        is_a_ban = ban.is_advice and not ban.is_for
        if is_a_ban and course.is_for and (course.is_advice or share_a_verb):
            yield ban, course


def _courses(one: Advice, other: Advice) -> Iterator[tuple[Claim, Claim]]:
    """Pairs what one text advises with what the other advises."""
    return ((a, b) for a, b in _disputable(one.commands, other.commands) if a.is_for and b.is_for)


def _say_the_same(one: Claim, other: Claim) -> bool:
    """Whether they have the same terms in the same order, as "give X Y" has with "add Y to X"."""
    turned = (
        (b.terms, a.terms[at + 1 :] + a.terms[:at])
        for a, b in ((one, other), (other, one))
        for at, term in enumerate(a.terms)
        if term in WORDS["to"]
    )
    return one.terms == other.terms or any(ours == theirs for ours, theirs in turned)


def _difference(one: Claim, other: Claim) -> tuple[str, str] | None:
    """Returns the terms in which two claims differ, if they differ in one place only."""
    differences = [(a, b) for a, b in zip_longest(one.terms, other.terms) if a != b]
    return differences[0] if len(differences) == 1 else None


def _advised(claims: Iterable[Claim]) -> set[tuple[bool, str]]:
    return {(claim.is_for, term) for claim in claims for term in claim.subject}


def _are_opposites(one: str, other: str) -> bool:
    is_listed = any((one, other) in _opposites(table) for table in TABLES["opposites"])
    return is_listed or any(one == prefix + other for prefix in WORDS["prefixes"])


@cache
def _opposites(table: str) -> frozenset[tuple[str, str]]:
    pairs = set[tuple[str, str]]()
    for line in TABLES["opposites"][table]:
        left, right = (list(map(stem, side.split())) for side in line.split("|"))
        pairs.update(product(left, right), product(right, left))
    return frozenset(pairs)
