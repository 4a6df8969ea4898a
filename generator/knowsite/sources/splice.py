"""Carries a change in a file's text back to its bytes."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF32_BE
from collections.abc import Sequence
from difflib import SequenceMatcher

from knowsite.sources.decode import decoded

_LINE_END = re.compile(r"(\r\n|\r|\n)")


class CannotSplice(Exception):
    """An edit cannot be carried back to the bytes. The message gives the cause and the fix."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def spliced(data: bytes, before: str, after: str) -> bytes:
    """Returns `data`, which reads as `before`, edited to read as `after`.

    Its byte-order mark, its encoding and each line's end stay as they are.
    """
    mark, encoding = b"", decoded(data).encoding
    if encoding == "ascii":
        encoding = "utf-8"
    elif data.startswith((BOM_UTF16_BE, BOM_UTF32_BE)):  # Python would write it little-endian
        encoding += "-be"
        mark = "\ufeff".encode(encoding)
    unmarked = data.removeprefix(mark)
    old, new = before.split("\n"), after.split("\n")
    pieces = _LINE_END.split(unmarked.decode(encoding, errors="replace"))
    texts, ends = pieces[::2], [*pieces[1::2], ""]
    if len(texts) != len(old) or "".join(pieces).encode(encoding, errors="replace") != unmarked:
        raise CannotSplice(1, "this file's encoding is damaged; save it as UTF-8")

    lines: list[tuple[str, str]] = []
    for is_kept, start, stop, first, last in _stretches(old, new):
        if is_kept:
            lines += zip(texts[start:stop], ends[start:stop], strict=True)
            continue
        written = new[first:last]
        if texts[start:stop] != old[start:stop]:
            real, masked, edited = map("\n".join, (texts[start:stop], old[start:stop], written))
            written = _around_masks(real, masked, edited, start + 1).split("\n")
        nearest = max(0, start - (start == stop))
        own = [*ends[start:stop], *[ends[nearest]] * (last - first)]
        lines += zip(written, own, strict=False)
    usual = next((end for end in reversed(ends) if end), "\n")
    text = "".join(line + (end or usual) for line, end in lines[:-1]) + lines[-1][0]
    try:
        return mark + text.encode(encoding)
    except UnicodeEncodeError as error:
        message = f"this file's encoding has no `{text[error.start]}`; save it as UTF-8"
        raise CannotSplice(len(_LINE_END.findall(text, 0, error.start)) + 1, message) from None


def _around_masks(real: str, masked: str, edited: str, line: int) -> str:
    """Applies an edit of the masked text to the real text, beside what the gate masked."""
    before = _shared(real, masked)
    after = _shared(real[before:][::-1], masked[before:][::-1])
    head, tail = masked[: len(masked) - after], masked[before:]
    if edited.startswith(head):
        return real[: len(real) - after] + edited.removeprefix(head)
    if edited.endswith(tail):
        return edited.removesuffix(tail) + real[before:]
    message = "this line holds a secret, an address or a control code; edit it by hand"
    raise CannotSplice(line, message)


def _stretches(old: list[str], new: list[str]) -> list[tuple[bool, int, int, int, int]]:
    """Compares two texts, and returns whether each stretch is kept, and its lines on both sides.

    Only the middle needs the matcher.
    """
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    old_stop, new_stop = len(old) - tail, len(new) - tail
    middle = SequenceMatcher(None, old[head:old_stop], new[head:new_stop]).get_opcodes()
    return [
        (True, 0, head, 0, head),
        *((kind == "equal", head + a, head + b, head + c, head + d) for kind, a, b, c, d in middle),
        (True, old_stop, len(old), new_stop, len(new)),
    ]


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """Returns the length of the start that the two have in common."""
    most = min(len(one), len(other))
    return next((n for n in range(most) if one[n] != other[n]), most)
