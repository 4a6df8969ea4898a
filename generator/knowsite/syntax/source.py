"""What a writer needs to know of Markdown's source, to change it in the team's own form."""

import re
from collections.abc import Mapping

from knowsite.regexes import regex
from knowsite.syntax.columns import span_between
from knowsite.syntax.elements import span_of
from knowsite.syntax.lines import Line
from knowsite.syntax.parsers import Tree

# It stops at the character that opens it, so a search stays linear.
LINK = regex(r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]\( *+(?:<[^<>]*+>|(?:[^()\[]|\([^()\[]*+\))*+)\)")
_ONLY_TAGS = regex(r"(?:\s*+</?(?:table|thead|tbody|tr|dl|div)\b[^<>]*+>)++\s*+")
_BREAK = regex(r"(?: {2,}|\\|<br ?/?>)$")


def line_break(written: str) -> str:
    """The marks that end a line of source with a break; empty for none."""
    return found[0] if (found := _BREAK.search(written)) else ""


def row_with(row: Line, texts: Mapping[int, str]) -> str:
    """The source of a row with other texts in its cells, by column. Any other cell is empty."""
    written, is_padded = row.written.rstrip(), "  " in row.written.strip()
    margin = " " * (" |" in written)
    for column, cell in reversed(list(enumerate(row.cells))):
        whole = span_of(cell.element) if cell.element is not row.element else None
        start, stop = (whole or span_between(cell, 0, cell, len(cell.text)))[1::2]
        text = texts.get(column, "")
        if whole:  # with the spaces inside its borders
            text = f"{margin * bool(start)}{text}{margin}".ljust((stop - start) * is_padded)
        written = written[:start] + text + written[stop:]
    return written.rstrip()


def tags_around(tree: Tree, start: int, stop: int) -> range:
    """These lines of the source, with those beside them that only open or close raw HTML."""
    while start and _ONLY_TAGS.fullmatch(tree.shown[start - 1]):
        start -= 1
    while stop < len(tree.shown) and _ONLY_TAGS.fullmatch(tree.shown[stop]):
        stop += 1
    return range(start, stop)


def in_a_cell(markdown: str) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", markdown)


def as_a_comment(source: str) -> str:
    """A text inside one comment, whatever comments it held."""
    text = re.sub(r"<!--\s?|\s?-->", "", source).strip()
    gap = "\n" if "\n" in text else " "
    return text and f"<!--{gap}{text}{gap}-->"


def with_box(written: str, *, is_ticked: bool) -> str:
    """The source of a task, with its box ticked or emptied."""
    return re.sub(r"\[[ xX]\]", "[x]" if is_ticked else "[ ]", written, count=1)
