"""Finds and changes the marks in a piece of Markdown source, for the writers."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from knowsite.syntax.columns import span_between
from knowsite.syntax.elements import span_of
from knowsite.syntax.lines import Line
from knowsite.syntax.parsers import Tree

# It stops at the character that opens it, so a search stays linear.
_LINK = re.compile(
    r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]\( *+(?:<[^<>]*+>|(?:[^()\[]|\([^()\[]*+\))*+)\)"
)
_ADDRESS_OF_A_LINK = re.compile(r"""\]\( *+(?:<([^<>]*+)>|([^\[]*?))(?: ++["'].*["'])? *+\)$""")
_ONLY_TAGS = re.compile(r"(?:\s*+</?(?:table|thead|tbody|tr|dl|div)\b[^<>]*+>)++\s*+")
_DIRECTIVE = re.compile(
    r"""<!-- \s*+ (?: [\w.@/]++ (?: [-:=] (?!-) .*? )? | (?:vale|end|begin|start) [ ] .*? ) \s*+ -->
      | \{% .* %\} | \{\{[<%] .* \}\} | \{:.*\} | \[TOC\] | \[\[_?TOC_?\]\] | --8<--[ ].*
      | import [ ] .+ [ ] from [ ] ["'].*""",
    re.X | re.I,
)
_BREAK = re.compile(r"(?: {2,}|\\|<br ?/?>)$")
_BADGE = re.compile(r"(/badge/\w++([-/]))(?:[^-/?)\s\"']|--)++\2\w++")


def links_in(source: str) -> Iterator[tuple[slice, slice]]:
    """Yields where the words and the address of each link stand, in a line of source."""
    for link in _LINK.finditer(source):
        if found := _ADDRESS_OF_A_LINK.search(source, *link.span()):
            yield slice(link.start() + 1, found.start()), slice(*found.span(found.lastindex or 0))


def line_break(written: str) -> str:
    """Returns the marks that end a line of source with a break; empty for none."""
    return found[0] if (found := _BREAK.search(written)) else ""


def row_with(row: Line, texts: Mapping[int, str], is_padded: bool | None = None) -> str:
    """Returns the source of a row with other texts in its cells, by column.

    Any other cell is empty.
    """
    written = row.written.rstrip()
    is_padded = "  " in written.strip() if is_padded is None else is_padded
    margin = " " * (" |" in written)
    spans = [span_of(c.element) if c.element is not row.element else None for c in row.cells]
    # The parser fills up a short row with cells that stand on its last border.
    ends = {span.end_column for span in spans if span and span.end_column > span.column}
    for column, (cell, whole) in reversed(list(enumerate(zip(row.cells, spans, strict=True)))):
        if whole and whole.column in ends:
            continue
        start, stop = (whole or span_between(cell, 0, cell, len(cell.text)))[1::2]
        text = texts.get(column, "")
        if whole:  # with the spaces inside its borders
            text = f"{margin * bool(start)}{text}{margin}".ljust((stop - start) * is_padded)
        written = written[:start] + text + written[stop:]
    return written.rstrip()


def tags_around(tree: Tree, start: int, stop: int) -> range:
    """Extends a range of source lines over those beside it that only open or close raw HTML."""
    while start and _ONLY_TAGS.fullmatch(tree.shown[start - 1]):
        start -= 1
    while stop < len(tree.shown) and _ONLY_TAGS.fullmatch(tree.shown[stop]):
        stop += 1
    return range(start, stop)


def in_a_cell(markdown: str) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", markdown)


def as_a_comment(source: str) -> str:
    """Puts a text inside one comment, whatever comments it held."""
    text = re.sub(r"<!--\s?|\s?-->", "", source).strip()
    gap = "\n" if "\n" in text else " "
    return text and f"<!--{gap}{text}{gap}-->"


def in_a_remark(text: str) -> str:
    """Keeps a text from closing the comment that it is put in."""
    return text.replace("-->", "--&gt;").replace("--!>", "--!&gt;")


def is_a_directive(line: str) -> bool:
    """Whether a line of source speaks to another tool, as `<!-- markdownlint-disable -->` does."""
    return _DIRECTIVE.fullmatch(line.strip()) is not None


def with_box(written: str, *, is_ticked: bool) -> str:
    """Returns the source of a task, with its box ticked or emptied."""
    return re.sub(r"\[[ xX]\]", "[x]" if is_ticked else "[ ]", written, count=1)


def paragraph_end(source: Sequence[str], at: int) -> int:
    """Returns the index of the first blank line or heading, from this one on."""
    ends = (n for n in range(at, len(source)) if source[n].strip()[:1] in ("", "#"))
    return next(ends, max(at, len(source)))


def headings_among(lines: Iterable[str]) -> str:
    """Returns a text of those lines that may be headings, where the lines are out of context."""
    return "\n".join(line for line in lines if line.startswith("#"))


def unquoted(source: str) -> str:
    """Takes a text out of its block quotes."""
    return re.sub(r"(?m)^> ?", "", source)


def without_spaces_after_names(source: str) -> str:
    """Removes the space that ends the line of a field with no value."""
    return re.sub(r"(?m)(?<=[:*]) $", "", source)


def around_nothing(before: str, after: str) -> tuple[str, str]:
    """Returns the source on each side of a removed value, without its joint and its brackets."""
    joint = r"[\s:：.,\-–—|·]++[*_(\[（]*+$|[(（]$"
    return re.sub(joint, "", before), after.lstrip("*_)）.")


def opening_marks(source: str) -> str:
    """Returns the marks of stress and code with which a piece of source opens."""
    return source[: len(source) - len(source.lstrip("*_`"))]


def closing_marks(source: str) -> str:
    """Returns the marks that close stress, code or brackets, at the start of a piece of source."""
    return source[: len(source) - len(source.lstrip("*_`}]"))]


def has_an_address(source: str) -> bool:
    """Whether a piece of source has the address of a link. An emptied one does not count."""
    return re.search(r"\]\((?!\)|$)", source) is not None


def with_links_masked(source: str) -> str:
    """Puts a filler of the same length in the place of each link."""
    return _LINK.sub(lambda link: "_" * len(link[0]), source)


def without_links_to(source: str, target: str) -> str:
    return _LINK.sub(lambda link: " " if target in link[0] else link[0], source)


def has_a_badge(source: str) -> bool:
    return "/badge/" in source


def with_badge(source: str, word: str, colour: str) -> str:
    """Gives the first badge another word and colour."""
    return _BADGE.sub(rf"\g<1>{quote(word)}\g<2>{colour}", source, 1)


def without_status_marks(source: str) -> str:
    """Blanks what shows a status with no word: an emoji's code, a badge's address and a tick."""
    return re.sub(r":[a-z_]++:|/badge/[^\s)?]++|\[x\]", " ", source)
