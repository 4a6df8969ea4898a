"""Splits a `.lore` file into its bullets, and finds their tags."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from knowsite.document import Document, Line, Text
from knowsite.syntax.columns import span_between
from knowsite.syntax.elements import span_of
from knowsite.syntax.lines import run_on

# A sign is still there in code, in a comment, and where it opens no list, as in `-[DEC-…]`.
_ID = re.compile(
    r"(?P<sign>\s*+(?:[-*+•–]|\d{1,9}[.)])\s*+)?\[\s*+(?P<id>(?P<layer>[A-Za-z]{1,20}+)-"
    r"(?P<year>\d{4})-?(?P<month>\d\d)-?(?P<day>\d\d)-(?P<suffix>[\w.-]{1,200}+))\s*+\]:?"
)
_ENTRY_LIKE = re.compile(r"^\W{0,8}(?:ARCH|DEC|CONV)[-‐–_ ]\d|#(?:added|verified|stale):", re.I)
_DATE = (
    r"\d\d?(?:st|nd|rd|th|\.)? [^\W\d]{3,9}\.?,? \d{4}|[^\W\d]{3,9}\.? (?:\d\d?\w{0,2},? )?\d{4}"
    r"|\d\d?\. \d\d?\. \d{4}"
)
# `#stale` is also a word, and the name of the tag in a sentence about it. With any other value
# it is a tag to the lore tools, and here one with a malformed date.
_STALE = rf"stale(?=:[ \xa0]?(?:{_DATE}|\d++[-/.]\d)|(?<!`#stale):(?!yyyy|date\b)\w)"
TAG = re.compile(
    rf"#(added|verified|{_STALE}|super[sc]eded[-_]by):[ \xa0]?({_DATE}|[^\s#]*+(?:#[A-Z]\S*+)?)",
    re.I,
)

Cause = Literal["id", "plain", "wrapped", "hidden"]


class Bullet(NamedTuple):
    """An item that opens with an id, and the indented lines directly below it."""

    lines: Sequence[Line]
    id: str  # as written
    layer: str
    day: tuple[int, int, int]
    suffix: str
    text: Text  # all that follows the id, as one paragraph with its tags
    written: str  # the same in the source, with any comments: what the id's hash was made from

    @property
    def line(self) -> int:
        return self.lines[0].at + 1

    @property
    def extent(self) -> range:
        """The indexes of its lines in the source."""
        return range(self.lines[0].at, self.lines[-1].stop)


def bullets_in(document: Document) -> list[Bullet]:
    lines, bullets = document.lines, []
    for line in lines:
        if found := _opening_id(line):
            stop = line.index + 1
            while stop < len(lines) and _continues(lines[stop], lines[stop - 1]):
                stop += 1
            bullets.append(_bullet(found, lines[line.index : stop], document.source))
    return bullets


def skipped_lines(document: Document, bullets: Sequence[Bullet]) -> Iterator[tuple[int, Cause]]:
    """Finds what looks like an entry, or like a part of one, and is in none of these bullets.

    It yields each line's number, and why it is not published.
    """
    published = {line for bullet in bullets for line in bullet.lines}
    above = None  # the line before, if it is a bullet's
    for line in document.lines:
        if line.kind == "code":
            yield from _hidden_bullets(line.text, line.code_start + 1)
        elif line not in published and (cause := _cause(line, above)):
            yield line.at + 1, cause
        above = line if line in published else None
    for item, extent in document.tree.extents.items():
        # Markdown takes `- [DEC-…]: word` for the definition of a link, and shows an empty item.
        span = span_of(item) if item.tag == "li" and not extent else None
        if span and _ID.match(document.tree.shown[span.start]):
            yield span.start + 1, "id"
    for comment in document.comments:
        # On the comment's own first line, nobody takes a bullet for published.
        yield from _hidden_bullets(comment.text.partition("\n")[2], comment.line + 1)


def tags_in(text: Text) -> list[re.Match[str]]:
    """Finds the tags. They count in code too, as for the lore tools, but for a `#stale:word`."""

    def is_a_mention(tag: re.Match[str]) -> bool:
        code = text.mark_at(tag.start(), "code")
        is_undated = tag[1].lower() == "stale" and not any(map(str.isdigit, tag[2]))
        return is_undated and code is not None and code.start == tag.start()

    return [tag for tag in TAG.finditer(text) if not is_a_mention(tag)]


def _opening_id(line: Line) -> re.Match[str] | None:
    """Matches the id of a line that opens a bullet."""
    if line.kind in ("code", "row") or line.is_quoted or line.is_note or line.text.marked("task"):
        return None
    found = _ID.match(line.text)
    return found if found and (line.item or found["sign"]) else None


def _continues(line: Line, above: Line) -> bool:
    """Whether a line belongs to the bullet above it. A nested item does, unless it has brackets."""
    if line.before:  # after a `<br>`
        return True
    is_indented = line.margin >= 2 or line.written.startswith("\t")
    if line.kind == "code" or not is_indented or (line.opens and not line.follows(above)):
        return False
    has_brackets = line.text.startswith("[") or line.text.marked("task")
    return not (_opening_id(line) or (line.item and has_brackets))


def _bullet(found: re.Match[str], lines: Sequence[Line], source: Sequence[str]) -> Bullet:
    first, end = lines[0], found.end()
    text = run_on([replace(first, text=first.text.cut(end)), *lines[1:]]).trimmed()
    # Columns are found character by character, so only the line's opening is given.
    opening = replace(first, text=first.text.cut(0, end + 1))
    column = span_between(opening, 0, opening, end).end_column
    written = [source[first.at][column:], *source[first.at + 1 : lines[-1].stop]]
    day = int(found["year"]), int(found["month"]), int(found["day"])
    hashed = " ".join(part.strip() for part in written)
    return Bullet(lines, found["id"], found["layer"], day, found["suffix"], text, hashed)


def _cause(line: Line, bullet_above: Line | None) -> Cause | None:
    """Says why a line outside every bullet may have been meant for one."""
    text = line.text
    if bullet_above and _is_cut_off(line, line.at - bullet_above.stop):
        return "wrapped"
    quotes_a_tag = any(text.startswith("#", code.start) for code in text.marked("code"))
    if _ENTRY_LIKE.search(text) and not quotes_a_tag:
        return "id"
    is_in_the_list = line.item and not (line.margin or line.is_quoted or line.is_note)
    return "plain" if is_in_the_list and not line.is_html and not text.is_empty else None


def _is_cut_off(line: Line, gap: int) -> bool:
    """Whether text reads as part of a bullet: right below it, or indented after one blank line."""
    is_prose = line.kind == "text" and not (line.item or line.is_quoted or line.is_html)
    return is_prose and not _ID.match(line.text) and (gap == 0 or (gap == 1 and line.margin > 0))


def _hidden_bullets(text: str, first_line: int) -> Iterator[tuple[int, Cause]]:
    """Finds what would be bullets in the text of a block of code, or of a comment."""
    for number, words in enumerate(text.split("\n"), first_line):
        if (found := _ID.match(words)) and found["sign"]:
            yield number, "hidden"
