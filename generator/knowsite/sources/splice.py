"""Carries a change in a file's text back to its bytes."""

from difflib import SequenceMatcher

from bs4 import UnicodeDammit
from bs4.dammit import EncodingDetector

from knowsite.regexes import regex
from knowsite.sources.decode import ENCODINGS

_LINE_END = regex(r"(\r\n|\r|\n)")


class CannotSplice(Exception):
    """The message gives the cause and the fix."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def spliced(data: bytes, before: str, after: str) -> bytes:
    """`data` reads as `before`. Its mark, its encoding and each line's end stay as they are."""
    unmarked = EncodingDetector.strip_byte_order_mark(data)[0]
    mark = data[: len(data) - len(unmarked)]
    encoding = UnicodeDammit(data, user_encodings=ENCODINGS).original_encoding or "utf-8"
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
        if texts[start:stop] != old[start:stop]:
            raise CannotSplice(start + 1, "this line holds a secret or a control code; remove it")
        nearest = max(0, start - (start == stop))
        own = [*ends[start:stop], *[ends[nearest]] * (last - first)]
        lines += zip(new[first:last], own, strict=False)
    usual = next((end for end in reversed(ends) if end), "\n")
    text = "".join(line + (end or usual) for line, end in lines[:-1]) + lines[-1][0]
    try:
        return mark + text.encode(encoding)
    except UnicodeEncodeError as error:
        message = f"this file's encoding has no `{text[error.start]}`; save it as UTF-8"
        raise CannotSplice(len(_LINE_END.findall(text, 0, error.start)) + 1, message) from None


def _stretches(old: list[str], new: list[str]) -> list[tuple[bool, int, int, int, int]]:
    """Whether each is kept, and its lines on both sides. Only the middle needs the matcher."""
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)
    old_stop, new_stop = len(old) - tail, len(new) - tail
    middle = SequenceMatcher(None, old[head:old_stop], new[head:new_stop]).get_opcodes()
    return [
        (True, 0, head, 0, head),
        *((kind == "equal", head + a, head + b, head + c, head + d) for kind, a, b, c, d in middle),
        (True, old_stop, len(old), new_stop, len(new)),
    ]
