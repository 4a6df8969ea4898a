"""Reads what authors meant where GitHub shows something else. Each repair gives its example.

Those of the tree change what a page shows. Those of a line change only how its fields are read.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from knowsite.syntax.elements import (
    CODE,
    HEADINGS,
    Element,
    all_text,
    new,
    replace,
    rewrite_prose,
    span_of,
)
from knowsite.syntax.lines import Line, text_of
from knowsite.syntax.text import STRESS, joined, stressed
from knowsite.vocabulary import meaning_of, section_of

_FENCE = "~" * 10
_FORMULA_BLOCK = re.compile(r"^\$\$ *+\n((?:(?!```|\$\$)[^\n]*\S[^\n]*+\n){1,200}+)\$\$ *+$", re.M)
_CONTAINER = re.compile(r"(?:!!!|\?\?\?\+?|===) |: {3}")
_BOX = re.compile(r"\[![A-Za-z]{1,20}+\][+-]?|:::++\w*+|(?:!!!|\?\?\?\+?) \w++")
_HASHES = re.compile(r"#{2,6}+(?=[A-Z])|#(?=[A-Z][a-z]+ |ADR|\d+\. )|#{1,6}+(?=[\xa0\u3000])")
_BULLET = re.compile(r"(?:([-*+•])|\d{1,3}[.)])\s++(?:\[[xX]\] )?")
_STARS = re.compile(r"(\*\*|__)(?=\w)([^*_]{1,60}?) ?\1")
_CELL = re.compile(r"[^|]++|(?<=\|)(?=\|)")
_LINK = re.compile(r"\[([^\[\]]++)\]\(([^\s()]++)\)")
_OWN_ID = re.compile(r" ?\{:? ?#([\w-]++)[^{}\n]*+\}\s*+$")


def fenced_formulas(source: str) -> str:
    """Turns each `$$` block into a fenced block of math.

    `$$` on lines of their own hold a formula, even where a line of it opens with `-` or `=`.
    """
    if "$$" not in source or "~~~" in source:
        return source
    return _FORMULA_BLOCK.sub(rf"{_FENCE}math\n\1{_FENCE}", source)


def unfenced_in_code(root: Element) -> None:
    """Undoes `fenced_formulas` where the dollars stood in a block of code."""
    for code in root.iter("code"):
        if code.text and _FENCE in code.text:
            code.text = code.text.replace(f"{_FENCE}math", "$$").replace(_FENCE, "$$")


def indented_text(
    root: Element, source: Sequence[str], parse: Callable[[str, int], Element]
) -> None:
    """Parses as Markdown each indented block that was not meant as code.

    Indented lines are no code below `!!! note`, a title or "Status", or as `- [id]` bullets.
    """
    for block in list(root.iter("pre")):
        span, code = span_of(block), all_text(block)
        if not span or span.start >= len(source) or not _is_indented(code, source[span.start]):
            continue
        above = block.getprevious()
        if code.startswith(("- [", "* [", "+ [")) or _opens_text(above):
            replace(block, *parse(code, span.start))


def field_above_a_rule(root: Element) -> None:
    """Splits an accidental underlined heading into a paragraph and a rule.

    `Date: 2026-01-05` with a row of hyphens below it is a field and a rule, and no heading.
    """
    for heading in list(root.iter("h2")):
        span = span_of(heading)
        if not span or span.last == span.start:
            continue
        above = heading.getprevious()
        over = span_of(above) if above is not None and above.tag in HEADINGS else None
        is_under_a_title = over is not None and over.last + 1 == span.start
        if span.last > span.start + 1 or is_under_a_title or ":" in text_of(heading)[:-1]:
            heading.tag = "p"
            place = {"data-sourcepos": f"{span.last + 1}:1-{span.last + 1}:{span.end_column}"}
            replace(heading, heading, new("hr", None, place))


def own_ids(root: Element, source: str) -> None:
    """Takes a heading's id from `## Title {#name}`, as MkDocs and Hugo do."""
    for heading in root.iter(*HEADINGS):
        text = (heading[-1].tail if len(heading) else heading.text) or ""
        if "{" in text and (found := _OWN_ID.search(text)) and found[0].strip() in source:
            heading.set("data-id", found[1])
            if len(heading):
                heading[-1].tail = text[: found.start()]
            else:
                heading.text = text[: found.start()]


def links_in_html(root: Element) -> None:
    """Makes a link of `<td>[Queues](0002.md)</td>`, although GitHub shows its brackets."""

    def linked(text: str) -> list[str | Element] | None:
        first, *rest = _LINK.split(text)
        parts: list[str | Element] = [first]
        for shown, address, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            parts += [new("a", shown, {"href": address}), after]
        return parts if rest else None

    for cell in root.iter("td"):
        if span_of(cell) is None:
            rewrite_prose(cell, linked, CODE | {"a", "p", "li", "table"})


def box_mark(line: Line) -> None:
    """Takes the `[!NOTE]`, `!!! note` or `:::tip` that opens a box out of a line's words."""
    if found := _BOX.match(line.text):
        line.text, line.is_boxed = line.text.cut(found.end()).trimmed(), True


def heading_without_a_space(line: Line) -> None:
    """Reads `##Status` as a heading."""
    if (found := _HASHES.match(line.text)) and line.written.startswith("#"):
        line.kind, line.level, line.text = (
            "heading",
            found.end(),
            line.text.cut(found.end()).trimmed(),
        )


def bullet_in_a_paragraph(line: Line) -> None:
    """Reads `• Status: accepted` as an item, and also one indented too far to open a list."""
    found = _BULLET.match(line.text)
    is_marked = line.text.mark_at(0, "code", "link", *STRESS)
    if found and not (line.item or is_marked) and line.spells(found[0]):
        line.item, line.text = "bullet" if found[1] else "number", line.text.cut(found.end())


def bold_with_a_space(line: Line) -> None:
    """Reads `**Status: **accepted` as bold, although Markdown shows its stars."""
    if (found := _STARS.match(line.text)) and not line.text.mark_at(0, "code"):
        line.text = joined([stressed(found[2]), line.text.cut(found.end()).trimmed()])


def row_without_a_ruler(line: Line) -> None:
    """Reads `| Status | accepted |` as a row, although no `|---|` stands below the first."""
    if not line.text.startswith("|") or line.text.mark_at(0, "code"):
        return
    prose, before = line.text.without("code"), None
    cells = []
    for found in _CELL.finditer(prose):
        text = line.text.cut(*found.span()).trimmed()
        before = Line("text", text, line.at, line.stop, line.element, line.written, before=before)
        cells.append(before)
    is_a_ruler = not prose.strip("|:- ")
    line.kind, line.cells = "row", () if is_a_ruler else cells


def line_below_a_table(line: Line) -> None:
    """Reads `Date: 2026-01-05` straight below a table as a line of its own, and no row."""
    if "|" not in line.written and not (line.is_html or any(c.text for c in line.cells[1:])):
        line.kind, line.text, line.cells = "text", line.cells[0].text, ()


LINE_REPAIRS = (
    box_mark,
    heading_without_a_space,
    bullet_in_a_paragraph,
    bold_with_a_space,
    row_without_a_ruler,
)


def repair_lines(lines: Sequence[Line]) -> None:
    for line in lines:
        if line.kind == "row":
            line_below_a_table(line)
        # Every such fault opens with a sign or a digit.
        for repair in LINE_REPAIRS if not line.text[:1].isalpha() else ():
            if line.kind == "text":
                repair(line)
    for above, line in pairwise(lines):
        line.opens |= above.kind == "heading" or (line.kind == "row") != (above.kind == "row")


def _is_indented(code: str, written: str) -> bool:
    """Whether a block of code has no fence, so that its first line is that of its text."""
    return written.startswith(("    ", "\t")) and written.strip() == code.partition("\n")[0].strip()


def _opens_text(above: Element | None) -> bool:
    if above is None:
        return False
    text = text_of(above)
    if above.tag not in HEADINGS:
        lines = all_text(above).split("\n") if above.tag == "p" else []
        return any(map(_CONTAINER.match, lines))
    is_title = above.tag == "h1" and not section_of(text)
    names_a_field = meaning_of(text) in ("status", "date", "marking")
    return is_title or names_a_field or section_of(text) == "metadata"
