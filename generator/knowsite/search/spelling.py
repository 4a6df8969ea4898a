"""Guesses what a term that no row holds may have meant."""

import math
from collections.abc import Iterable, Iterator

from knowsite.search.index import Index
from knowsite.search.settings import SETTINGS
from knowsite.search.words import whole

_SPELLING = SETTINGS["spelling"]
_MOST_FOLDERS = 6
_SHORTEST_HALF = 3
_VOWELS = frozenset("aeiouy")


def guesses(index: Index, term: str) -> Iterator[str]:
    """Yields other terms, the likeliest first."""
    # No row names this file, but one may name a folder that holds it.
    folders = term.split("/")[:-1][:_MOST_FOLDERS]
    yield from ("/".join(folders[:count]) for count in range(len(folders), 1, -1))
    word = whole(term)
    known = index.words(word[0])
    near = _nearest(word, [*known, *sorted(index.language.stop_words)])
    yield from near or _nearest(word, filter(str.isalnum, index.words("")))
    heads = [h for h in known if len(h) >= _SHORTEST_HALF and word[:-_SHORTEST_HALF].startswith(h)]
    yield from (f"{head} {word[len(head) :]}" for head in heads[: _SPELLING["most_tried"]])
    # Spelt by ear, the end of a long word can be far off: `playwrite`.
    start = word[: max(7, math.ceil(len(word) * 0.75))]
    yield from index.words(start)[:1] if start != word and word.isalpha() else ()


def _nearest(word: str, known: Iterable[str]) -> list[str]:
    """Returns the known words that `word` may be a slip for: the closest first, then in order."""
    most = next((cost for length, cost in _SPELLING["most_cost"] if len(word) >= length), 0)
    letters, digits = set(word), _digits(word)
    costs = {
        each: _distance(word, each)
        for each in known
        if abs(len(each) - len(word)) <= most
        and len(letters.symmetric_difference(each)) <= 2 * int(most)  # a quick bound
        and _digits(each) == digits
    }
    close = [each for each in costs if 0 < costs[each] <= most]
    return sorted(close, key=costs.__getitem__)[: _SPELLING["most_tried"]]


def _distance(a: str, b: str) -> float:
    """Returns the Damerau-Levenshtein distance, with a higher price on rare slips."""
    rows: list[list[float]] = [list(range(len(b) + 1))]
    for i, x in enumerate(a, 1):
        deletion = (
            1 if any(_are_close(x, y) for y in (a[i - 2 : i - 1], a[i : i + 1]) if y) else 1.5
        )
        row: list[float] = [i]
        for j, y in enumerate(b, 1):
            change = 0 if x == y else 1 if _are_close(x, y) else 1.5
            cost = min(rows[-1][j] + deletion, row[-1] + 1, rows[-1][j - 1] + change)
            is_swap = i > 1 and j > 1 and x == b[j - 2] and a[i - 2] == y
            row.append(min(cost, rows[-2][j - 2] + 1) if is_swap else cost)
        rows.append(row)
    cost = rows[-1][-1]
    if cost == 2 and a[0] == b[0] and sorted(a) == sorted(b):
        return 1  # the right letters in the wrong order: `qeueu`
    return cost + (0 if a[0] == b[0] or a[:2] == b[1::-1] else 0.5)


def _are_close(x: str, y: str) -> bool:
    """Says whether two letters are the same, neighbouring keys, or both vowels."""
    rows = _SPELLING["key_rows"]
    return x == y or x + y in rows or y + x in rows or {x, y} <= _VOWELS


def _digits(word: str) -> str:
    return "" if word.isalpha() else "".join(filter(str.isdigit, word))
