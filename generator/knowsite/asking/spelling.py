"""What a word that no entry holds may have meant. `search/spelling.js` has the same prices."""

from collections.abc import Iterable

_MOST_COST = ((10, 2.5), (8, 2.0), (6, 1.5), (4, 1.0))  # from this many letters
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
_VOWELS = frozenset("aeiouy")


def nearest(word: str, known: Iterable[str]) -> list[str]:
    """Returns the known words that `word` may be a misspelling of.

    The closest come first, and otherwise the given order stays. A short word is seldom a slip.
    """
    most = next((cost for length, cost in _MOST_COST if len(word) >= length), 0)
    letters, digits = set(word), _digits(word)
    costs = {
        each: _distance(word, each)
        for each in known
        if abs(len(each) - len(word)) <= most
        and len(letters.symmetric_difference(each)) <= 2 * int(most)  # a quick bound
        and _digits(each) == digits
    }
    return sorted((each for each in costs if 0 < costs[each] <= most), key=costs.__getitem__)


def _distance(a: str, b: str) -> float:
    """Damerau-Levenshtein, with a higher price on the slips that people rarely make."""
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
    return x == y or x + y in _KEY_ROWS or y + x in _KEY_ROWS or {x, y} <= _VOWELS


def _digits(word: str) -> str:
    return "" if word.isalpha() else "".join(filter(str.isdigit, word))
