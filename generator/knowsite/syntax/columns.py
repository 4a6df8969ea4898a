"""Finds the characters of the source that a stretch of a line was read from.

The parser gives the columns of inline elements. Between them, each character is looked for in turn,
since only an escape, an entity or a tag can stand between two.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from knowsite.syntax.elements import Span, span_of
from knowsite.syntax.lines import Line
from knowsite.syntax.text import Mark

_OPENING = re.compile(
    r"[\s>]*+(?:(?:[-*+•]|\d{1,9}[.)])\s++(?:\[[ xX]\] )?[\s>]*+)*+(?:#{1,6}+\s*+)?"
)
_TAG = re.compile(r"</?[A-Za-z][^<>]*+>")


def span_between(first: Line, start: int, last: Line, stop: int) -> Span:
    """Finds a value's source, from a character of one line up to one of that or a later line.

    It takes in the marks that are the value's own, and none that open before it.
    """
    if first is last and start >= stop and not _own_marks(first, start, stop):
        column = _after(first, min(start, len(first.text)), 0)
        column += first.written[column : column + 1] == " "
        return Span(first.at, column, first.at, column)
    column = _before(first, start, stop if first is last else len(first.text))
    return Span(first.at, column, last.at, _after(last, stop, start if first is last else 0))


def text_column(line: Line) -> int:
    """Returns the column after the marks of quotes, lists and headings, or a cell's border."""
    if line.element.tag in ("td", "th") and (cell := span_of(line.element)):
        return cell.column
    if line.before:
        return _after(line.before, len(line.before.text), 0)
    return found.end() if (found := _OPENING.match(line.written)) else 0


def _before(line: Line, start: int, stop: int) -> int:
    column = _columns(line)[start][0] if start < len(line.text) else len(line.written.rstrip())
    for mark in reversed(_own_marks(line, start, stop)):
        if mark.start == start:
            column = min(column, _outside(line, mark, column)[0])
    return column


def _after(line: Line, stop: int, start: int) -> int:
    column = _columns(line)[stop - 1][1] if stop else text_column(line)
    for mark in reversed(_own_marks(line, start, stop)):
        if mark.stop == stop:
            column = max(column, _outside(line, mark, column)[1])
    return column


def _own_marks(line: Line, start: int, stop: int) -> list[Mark]:
    inside = (mark for mark in line.text.marks if start <= mark.start and mark.stop <= stop)
    return [mark for mark in inside if mark.kind not in ("task", "break")]


def _outside(line: Line, mark: Mark, near: int) -> tuple[int, int]:
    """Returns the columns of a mark with its delimiters, or of its tags at the column `near`."""
    if span := span_of(mark.element):
        start = span.column if span.start == line.at else near
        return start, span.end_column if span.last == line.at else near
    tags = [tag for tag in _TAG.finditer(line.written) if near in tag.span()]
    own = [tag for tag in tags if tag[0].lstrip("</").lower().startswith(str(mark.element.tag))]
    return min([near, *(tag.start() for tag in own)]), max([near, *(tag.end() for tag in own)])


@lru_cache(maxsize=1)  # a line is asked about for each of its marks
def _columns(line: Line) -> list[tuple[int, int]]:
    """Returns where each character of a line's text starts and ends in the source."""
    written = _TAG.sub(lambda tag: _unless_shown(tag[0], line), line.written)
    floors: dict[int, int] = {}  # by character: the column at which the search goes on
    for mark in line.text.marks:
        span = span_of(mark.element)
        if span and span.start == line.at:
            floors[mark.start] = max(floors.get(mark.start, 0), span.column)
        if span and span.last == line.at:
            floors[mark.stop] = max(floors.get(mark.stop, 0), span.end_column)
    columns, cursor = [], text_column(line)
    for position, character in enumerate(line.text):
        cursor = start = max(cursor, floors.get(position, 0))
        found = written.find(character, cursor)
        if written.startswith(("&", ":"), cursor) and found != cursor:  # an entity, or an emoji
            closer = written.find(";" if written[cursor] == "&" else ":", cursor + 1)
            cursor = max(closer + 1, cursor)
        elif found >= 0:
            start, cursor = found - (written[found - 1 : found] == "\\" != character), found + 1
        columns.append((start, cursor))
    return columns


def _unless_shown(tag: str, line: Line) -> str:
    """Replaces a tag with NULs, unless the text shows it, as in `List<T>`."""
    return tag if tag in line.text else "\0" * len(tag)


def outside_code(shown: Sequence[str], lines: Iterable[Line]) -> list[str]:
    """Returns the source lines with a NUL for each character of code. Code blocks are empty."""
    source = list(shown)
    for line in (cell for row in lines for cell in row.cells or [row]):
        if line.kind == "code":
            source[line.at : line.stop] = [""] * len(source[line.at : line.stop])
        for mark in line.text.marked("code") if line.at < len(source) else ():
            span = span_of(mark.element)
            if not span or not span.start == span.last == line.at:
                span = span_between(line, mark.start, line, mark.stop)
            start, stop = span.column, span.end_column
            written = source[line.at]
            source[line.at] = written[:start] + "\0" * len(written[start:stop]) + written[stop:]
    return source
