"""Finds the rows that hold one term of a query, and tells how well each does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from knowsite.search.index import Index
from knowsite.search.settings import PATTERNS, SETTINGS
from knowsite.search.words import INSIDE, digits_apart, parts_of, words_of

_CREDITS, _WORDS = SETTINGS["credits"], SETTINGS["words"]

Pattern = Sequence[Sequence[str]]  # for each position in turn, the words that may stand there


class Match(NamedTuple):
    credit: float  # 1 for the term itself, and less for a likeness
    strength: float  # grows with the weight of the field and the frequency in the body
    places: list[int]


def matches_of(index: Index, term: str, is_exact: bool = False) -> dict[int, Match]:
    """Returns a term's matches, by row. With `is_exact`, only its own forms count."""
    matches: dict[int, Match] = {}
    for credit, pattern in islice(_patterns(index, term), 1 if is_exact else None):
        by_row = defaultdict(list)
        for place in places_of(index, pattern):
            by_row[place // index.stride].append(place)
        for row, places in by_row.items():
            had = matches.get(row, Match(0, 0, []))
            strength = max(had.strength, credit * _strength(index, row, places))
            matches[row] = Match(max(had.credit, credit), strength, had.places + places)
    return matches


def places_of(index: Index, pattern: Pattern) -> Iterable[int]:
    """Returns the places at which a pattern starts."""
    if not all(pattern):
        return ()
    starts = (
        {place - at for word in words for place in index.places(word)}
        for at, words in enumerate(pattern)
    )
    return set.intersection(*starts)


def _patterns(index: Index, term: str) -> Iterator[tuple[float, Pattern]]:
    """Yields the ways in which a text may hold a term, each with its credit."""
    words, parts = words_of(term), parts_of(term)
    whole = "".join(words)
    yield 1, [_forms(index, whole)]
    if PATTERNS["short_plural"].match(term):
        yield 1, [_forms(index, whole[:-1])]
    yield _CREDITS["relative"], [_forms(index, whole, is_loose=True)]
    yield _CREDITS["start"], [_completions(index, whole)]
    if len(whole) >= _WORDS["shortest_inside"]:
        yield _CREDITS["inside"], [_completions(index, INSIDE + whole)]
    splits = (words, parts, digits_apart(words), digits_apart(parts))
    for split in dict.fromkeys(map(tuple, splits)):
        if len(split) > 1:
            pattern = [_forms(index, word) for word in split]
            yield _CREDITS["parts"], pattern
            yield _CREDITS["start"], [*pattern[:-1], _completions(index, split[-1])]


def _forms(index: Index, word: str, is_loose: bool = False) -> list[str]:
    """Returns the words of the index that share a base with this one."""
    bases = index.language.bases(word, is_loose)
    shortest = _WORDS["shortest_base"]
    alike = index.words(word[:shortest]) if len(word) >= shortest else [word]
    return [each for each in alike if bases & index.language.bases(each, is_loose)]


def _completions(index: Index, start: str) -> list[str]:
    """Returns the commonest words that start so. The start of a number is another number."""
    if len(start) < _WORDS["shortest_start"] or start.isdecimal():
        return []
    return index.words(start)[: _WORDS["most_completions"]]


def _strength(index: Index, row: int, places: list[int]) -> float:
    """Returns the weight of the best field, plus the part of BM25 that the body's count gives."""
    fields = [index.field_of(place) for place in places]
    count, k1, b = fields.count("body"), SETTINGS["bm25"]["k1"], SETTINGS["bm25"]["b"]
    in_body = count * (k1 + 1) / (count + k1 * (1 - b + b * index.sizes[row] / 10))
    return float(max(SETTINGS["fields"][field] for field in fields) + in_body)
