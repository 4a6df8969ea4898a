"""Finds the sections of a catalog and the figures in its header, for the reader and the writers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from knowsite.document import Document, Heading, Line, Text
from knowsite.formats.patterns.model import LEVELS
from knowsite.syntax.field import Stretch

PATTERN_ID = r"[A-Za-z]{2,30}+(?:-[A-Za-z]{2,30}+){1,4}+-\d{1,9}+"
ARCHIVED = re.compile(r"(?i) ?[(\[](archived\b(?::| on)?([^()\[\]]{0,40}+))[)\]]$")  # ends a title
_HEADING = re.compile(rf"[^\w\[]{{0,4}}\[?({PATTERN_ID})\]?(?![\w-])(?: ?[:：—–|-]++)?\s*+(.*)")
_PART = re.compile(r"(?i)[^a-z]*+(archive|index|architecture)d?(?![a-z])")
_FIGURES = {
    "total": re.compile(r"(?i)total patterns *+: *+(\d(?:[\d,]{0,8}\d)?)"),
    "score": re.compile(r"(?i)(?:freshness|catalog) score *+: *+(\d{1,3})\b"),
}
_LEVEL_COUNT = re.compile(rf"(?i)(?<!\d)(\d{{1,7}}) ({'|'.join(LEVELS)})\b")
_LONGEST_HEADER_LINE = 500  # characters


class Section(NamedTuple):
    """A heading with its lines. A pattern keeps its own subheadings."""

    heading: Heading
    lines: Sequence[Line]
    stop: int  # the index after its last line in the source
    id: str  # empty where it is no pattern
    title: str
    part: str  # "archive", "index" or "architecture", where it is that section or inside it

    @property
    def line(self) -> int:
        return self.heading.start + 1


class Figure(NamedTuple):
    """A number in a catalog's header."""

    name: str  # "total", "score", or a confidence level as it is written
    value: int
    where: Stretch


def sections_of(document: Document) -> list[Section]:
    """Splits a catalog into sections. Text above the first heading is in none."""
    headings = list(_outer_headings(document))
    sections, part, part_level = [], "", 0
    notes = [line for line in document.lines if line.is_note]
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if heading.level <= part_level:
            part, part_level = "", 0
        named = _HEADING.fullmatch(heading.text.plain)
        if not part and not named and (opened := _PART.match(heading.text)):
            part, part_level = opened[1].lower(), heading.level
        stop = following.start if following else len(document.source)
        below = document.lines[heading.line.index + 1 : following.line.index if following else None]
        lines = [own for line in below if not line.is_note for own in _repaired(line, document)]
        lines += (note for note in notes if heading.start < note.at < stop)
        id, title = named.groups() if named else ("", heading.text.plain)
        sections.append(Section(heading, lines, stop, id, title, part))
    return sections


def as_paragraph(line: Line, document: Document) -> Line:
    """Copies a line out of the list, table or paragraph that it ran into."""
    return replace(line, kind="text", element=document.tree.root, depth=0, level=0, cells=())


def header_of(document: Document, sections: Sequence[Section]) -> list[Line]:
    """Returns the lines above the first pattern, without code."""
    stop = next((each.heading.start for each in sections if each.id), len(document.source))
    above = takewhile(lambda line: line.at < stop, document.lines)
    return [line for line in above if line.kind != "code"]


def figures_in(header: Sequence[Line]) -> Iterator[Figure]:
    """Finds the numbers that a catalog's header states.

    Examples are "Total patterns: 8" and "Confidence distribution: 3 Pattern, 5 Anecdote".
    """
    for line in header:
        for piece in line.cells or [line]:
            text = piece.text[:_LONGEST_HEADER_LINE]
            named = [(name, form.search(text)) for name, form in _FIGURES.items()]
            if "confidence distribution" in line.text.lower():
                named += ((found[2], found) for found in _LEVEL_COUNT.finditer(text))
            for name, found in named:
                if found:
                    where = Stretch(piece, found.start(1), piece, found.end(1))
                    yield Figure(name, int(found[1].replace(",", "")), where)


def _outer_headings(document: Document) -> Iterator[Heading]:
    pattern_level = None  # of the pattern that is open
    for heading in document.headings:
        if _HEADING.fullmatch(heading.text.plain):
            pattern_level = heading.level
            yield heading
        elif not _is_above_a_rule(heading.line) and heading.level <= (pattern_level or 6):
            pattern_level = None
            yield heading


def _is_above_a_rule(line: Line) -> bool:
    """Whether a line is a heading only because hyphens stand right below it.

    Hyphens right below a pattern's last line are a separator, not a heading's underline.
    """
    return line.kind == "heading" and line.level == 2 and line.stop > line.at + 1


def _repaired(line: Line, document: Document) -> Iterator[Line]:
    """Undoes what a missing blank line makes of text: a heading, or one more row of a table."""
    if _is_above_a_rule(line):
        yield replace(as_paragraph(line, document), stop=line.stop - 1)
        yield replace(line, kind="rule", text=Text(), at=line.stop - 1)
    elif line.cells and not line.is_html and not line.spells("|"):
        yield replace(as_paragraph(line, document), text=line.cells[0].text)
    else:
        yield line
