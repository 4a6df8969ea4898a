"""From a query to the rows that answer it, best first."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from knowsite.search.index import Index
from knowsite.search.matching import places_of
from knowsite.search.query import Query, parse
from knowsite.search.settings import SETTINGS
from knowsite.search.terms import Term, add_joined, look_up

_WEIGHTS = SETTINGS["weights"]
_NEAR = (-3, -2, -1, 2, 3)


@dataclass
class Score:
    value: float = 0
    credit: float = 0  # summed over the terms that the row holds


class Ranking(NamedTuple):
    named: list[int]  # the rows that the query asks for by id or number
    scores: dict[int, Score]  # by row, best first
    terms: list[Term]


def rank(index: Index, text: str) -> Ranking:
    query = parse(text, index.language.stop_words)
    by_name = _by_name(index, query)
    named = list(dict.fromkeys([*by_name, *_rows_with(index, query.numbers)]))
    # A name or a quotation means what it says.
    is_literal = bool(query.is_number or by_name or query.phrases)
    terms = [term for typed in query.terms for term in look_up(index, typed, is_literal)]
    if not is_literal:
        add_joined(index, terms)
    scores = _scores(index, [term for term in terms if term.matches])
    for words in query.phrases:
        holders = {place // index.stride for place in places_of(index, [[w] for w in words])}
        scores = {row: score for row, score in scores.items() if row in holders}
    # Of several with one number, `OPS-0007` means that which has these words too.
    named.sort(key=lambda row: -scores.get(row, Score()).value)
    return Ranking(named, {row: scores[row] for row in _in_order(index, scores)}, terms)


def _by_name(index: Index, query: Query) -> list[int]:
    """Returns the rows of the first of the query's names that is a row's, or the start of one."""
    for name in query.names:
        rows = _rows_with(index, [name])
        if not (rows or query.is_number) and "·" in name:
            longer = index.words(f"{name}·" if name[-1].isdigit() else name)
            rows = _rows_with(index, longer[: SETTINGS["words"]["most_completions"]])
        if rows:
            return rows
    return []


def _rows_with(index: Index, keys: Iterable[str]) -> list[int]:
    rows = (place // index.stride for key in keys for place in index.places(key))
    return list(dict.fromkeys(rows))


def _scores(index: Index, terms: Sequence[Term]) -> dict[int, Score]:
    """Scores by BM25 with weighted fields and a bonus for neighbours, times the share matched."""
    scores = {row: Score() for term in terms for row in term.matches}
    rarities = [rarity_of(index, term) for term in terms]
    for term, rarity in zip(terms, rarities, strict=True):
        for row, match in term.matches.items():
            scores[row].value += rarity * match.strength
            scores[row].credit += match.credit
    for (first, second), pair in zip(pairwise(terms), pairwise(rarities), strict=True):
        for row in first.matches.keys() & second.matches.keys():
            nearness = _nearness(first.matches[row].places, second.matches[row].places)
            scores[row].value += nearness * min(pair)
    for row, score in scores.items():
        weight = _WEIGHTS["retired"] if index.standings[row] == "r" else 1
        score.value *= weight * score.credit / len(terms)
    return scores


def rarity_of(index: Index, term: Term) -> float:
    """Returns BM25's weight for a term. Words that only start so count where no other does."""
    least = SETTINGS["credits"]["relative"]
    count = sum(match.credit >= least for match in term.matches.values()) or len(term.matches)
    return math.log(1 + (len(index.standings) - count + 0.5) / (count + 0.5))


def _nearness(earlier: list[int], later: list[int]) -> float:
    taken = set(earlier)
    if any(place - 1 in taken for place in later):
        return float(_WEIGHTS["adjacent"])
    return _WEIGHTS["near"] if any(place - gap in taken for place in later for gap in _NEAR) else 0


def _in_order(index: Index, scores: dict[int, Score]) -> list[int]:
    """Orders rows by score, with unreviewed notes last.

    A retired row does not come first while one in force holds as much of the query.
    """
    standings = index.standings
    rows = sorted(scores, key=lambda row: (standings[row] == "n", -scores[row].value, row))
    if rows and standings[rows[0]] == "r":
        credit = scores[rows[0]].credit
        holding = [row for row in rows if standings[row] == "h" and scores[row].credit >= credit]
        return list(dict.fromkeys([*holding[:1], *rows]))
    return rows
