"""What changed between two texts, word by word, where they are close enough for that to help."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

_CLOSE = 0.5  # the share of words that both texts have, in the same order
_MOST_COMPARED = 3000  # words between the first and last change; matching is not linear
_CONTEXT = 12  # unchanged words kept on each side of a change
_MOST_CHARACTERS = 2400
_COST_OF_A_PIECE = 8  # so that a diff of many tiny pieces is bounded too


class Piece(NamedTuple):
    change: Literal["same", "del", "ins", "gap"]
    text: str = ""


class WordDiff(NamedTuple):
    pieces: Sequence[Piece]  # empty when the texts are the same
    cut: bool = False  # later changes are left out


def might_be_close(old: str, new: str) -> bool:
    """A quick test on Markdown, lenient because markup sticks to its words."""
    before, after = set(old.lower().split()), set(new.lower().split())
    return 2 * len(before & after) >= 0.6 * _CLOSE * (len(before) + len(after))


def word_diff(old: str, new: str) -> WordDiff | None:
    """Compares two texts word by word. Returns None when they are too far apart."""
    before, after = old.split(), new.split()
    if before == after:
        return WordDiff(())
    needed = _CLOSE * (len(before) + len(after)) / 2
    if (Counter(before) & Counter(after)).total() < needed:
        return None
    head = _common_start(before, after)
    tail = _common_start(before[head:][::-1], after[head:][::-1])
    old_middle, new_middle = before[head : len(before) - tail], after[head : len(after) - tail]
    if max(len(old_middle), len(new_middle)) > _MOST_COMPARED:
        return None
    matcher = SequenceMatcher(None, old_middle, new_middle)
    if head + tail + sum(block.size for block in matcher.get_matching_blocks()) < needed:
        return None
    pieces = _unchanged(before[:head], lead=0, trail=_CONTEXT)
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if change == "equal":
            pieces += _unchanged(old_middle[old_start:old_end], _CONTEXT, _CONTEXT)
        else:
            pieces.append(Piece("del", " ".join(old_middle[old_start:old_end])))
            pieces.append(Piece("ins", " ".join(new_middle[new_start:new_end])))
    pieces += _unchanged(before[len(before) - tail :], lead=_CONTEXT, trail=0)
    return _bounded([piece for piece in pieces if piece.text or piece.change == "gap"])


def _common_start(before: Sequence[str], after: Sequence[str]) -> int:
    pairs = enumerate(zip(before, after, strict=False))
    return next((n for n, (old, new) in pairs if old != new), min(len(before), len(after)))


def _unchanged(words: Sequence[str], lead: int, trail: int) -> list[Piece]:
    if len(words) <= lead + trail + _CONTEXT:
        return [Piece("same", " ".join(words))]
    first, last = words[:lead], words[len(words) - trail :]
    return [Piece("same", " ".join(first)), Piece("gap"), Piece("same", " ".join(last))]


def _bounded(pieces: Sequence[Piece]) -> WordDiff:
    room = _MOST_CHARACTERS
    for count, piece in enumerate(pieces):
        if len(piece.text) > room:
            last = piece._replace(text=piece.text[:room].rpartition(" ")[0])
            return WordDiff([*pieces[:count], *([last] if last.text else []), Piece("gap")], True)
        room = max(room - len(piece.text) - _COST_OF_A_PIECE, 0)
    return WordDiff(pieces)
