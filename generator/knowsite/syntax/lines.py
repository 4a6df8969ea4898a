"""A tree as the lines that its reader sees, each with its words and its place in the source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal, NamedTuple

from knowsite.syntax.elements import (
    EXACT,
    HEADINGS,
    INLINE,
    POSITION,
    Element,
    all_text,
    has_class,
    new,
    span_of,
)
from knowsite.syntax.text import Mark, Text, joined

Kind = Literal["text", "heading", "row", "code", "rule"]
Item = Literal["", "bullet", "number"]

_MARK_KINDS = {
    "b": "strong",
    "i": "em",
    "kbd": "code",
    "samp": "code",
    "tt": "code",
    "s": "del",
    "strike": "del",
    "img": "image",
    "source": "image",
    "input": "task",
    "br": "break",
}
_BREAK = "\r"  # stands for a `<br>` while a paragraph is gathered
_LINE_END = re.compile(r"\r *+\n?|\n")
_WORD = re.compile(r"\w+")
_FARTHEST = 200  # lines of the source in which a line of raw HTML is looked for


@dataclass(slots=True, eq=False)
class Line:
    """A line of a paragraph, a heading, a row of a table, a rule, or a whole block of code."""

    kind: Kind
    text: Text
    at: int  # the index of its line in the source
    stop: int  # the index after its last line there
    element: Element  # the block that holds it
    written: str = ""  # its line of the source, with spaces for whatever is hidden
    index: int = 0  # among the lines of its tree
    opens: bool = True  # it is the first of its paragraph or table
    item: Item = ""  # it is the first of an item of a list
    depth: int = 0  # the lists that it is in
    is_quoted: bool = False
    is_boxed: bool = False  # it opens a note or a warning, whose mark is no part of its text
    is_note: bool = False  # it is in a footnote
    level: int = 0  # of a heading
    cells: Sequence["Line"] = ()  # of a row
    is_header: bool = False  # of a table
    before: "Line | None" = field(default=None, repr=False)  # on the same line of the source

    @property
    def margin(self) -> int:
        """How far its author indented it."""
        return len(self.written) - len(self.written.lstrip())

    @property
    def is_html(self) -> bool:
        return span_of(self.element) is None

    @property
    def is_unticked(self) -> bool:
        """Whether it is a task, or a choice, whose box is empty."""
        return any(mark.element.get("checked") is None for mark in self.text.marked("task")[:1])

    @property
    def is_unclosed(self) -> bool:
        """Whether it is a block of code whose fence is never closed."""
        is_fenced = self.kind == "code" and any(fence in self.written for fence in ("```", "~~~"))
        return is_fenced and self.stop - self.at < len(self.text.splitlines()) + 2

    @property
    def is_indented_in_html(self) -> bool:
        """Whether it is code only by its indent, which may as well be that of a `<div>`."""
        parent = self.element.getparent() if self.kind == "code" else None
        is_in_html = parent is not None and parent.tag != "body" and span_of(parent) is None
        return is_in_html and self.code_start == self.at and not self.is_html

    @property
    def language(self) -> str:
        """The language of a block of code."""
        code = self.element.find("code")
        return "" if code is None else code.get("class", "").partition("language-")[2]

    @property
    def code_start(self) -> int:
        """The index in the source of a block's first line of code, which is below any fence."""
        return self.at + (self.written.strip(" \t>") != self.text.partition("\n")[0].strip(" \t>"))

    def as_a_paragraph(self) -> "Line":
        """Returns a line of plain prose in its place."""
        return Line("text", self.text, self.at, self.stop, new("p"))

    def follows(self, above: "Line") -> bool:
        """Whether no blank line stands between the two."""
        return self.at <= above.stop

    def spells(self, words: str) -> bool:
        """Whether these characters stand in the source as they are, with no escape among them."""
        return words in self.written


class _Setting(NamedTuple):
    depth: int = 0
    is_quoted: bool = False
    is_note: bool = False


class Walk:
    """Collects the lines of a tree. `source` is the text that it was parsed from, if at hand."""

    def __init__(self, root: Element, source: Sequence[str] = (), start: int = 0) -> None:
        self.lines: list[Line] = []
        self.extents: dict[Element, range] = {}  # the lines of each block, by their indexes
        self._source, self._at = source, start
        self._item: Item = ""  # for the next line
        self._last: Line | None = None
        self._block(root, _Setting())

    def _block(self, element: Element, setting: _Setting) -> None:
        tag, first, span = element.tag, len(self.lines), span_of(element)
        if span:
            self._at, self._last = span.start, None
        if tag == "li":
            parent = element.getparent()
            self._item = "number" if parent is not None and parent.tag == "ol" else "bullet"
            setting = _Setting(setting.depth + 1, setting.is_quoted, setting.is_note)
        elif tag == "blockquote":
            setting = setting._replace(is_quoted=True)
        elif tag == "section" and has_class(element, "footnotes"):
            setting = setting._replace(is_note=True)

        if tag in HEADINGS:
            self._add("heading", text_of(element), element, setting).level = int(str(tag)[1])
        elif tag == "pre":
            self._add("code", Text(all_text(element)), element, setting)
        elif tag == "hr":
            self._add("rule", Text(), element, setting)
        elif tag in ("tr", "dl"):
            self._rows(element, setting)
        else:
            self._paragraphs(element, setting)
        if span and len(self.lines) > first:
            if tag in ("pre", *HEADINGS):
                self.lines[-1].stop = max(span.last + bool(span.end_column), span.start + 1)
            self._at = max(self._at, span.last)
        self.extents[element] = range(first, len(self.lines))

    def _paragraphs(self, element: Element, setting: _Setting) -> None:
        """Adds the text of a block, and the blocks inside it."""
        opening, inline = element.text, []
        for child in element:
            if _is_inline(child):
                inline.append(child)
                continue
            if inline or (opening and not opening.isspace()):
                self._paragraph(_gathered(opening, inline), element, setting)
            self._block(child, setting)
            opening, inline = child.tail, []
        if inline or (opening and not opening.isspace()):
            self._paragraph(_gathered(opening, inline), element, setting)

    def _paragraph(self, whole: Text, element: Element, setting: _Setting) -> None:
        opens = True
        ends = list(_LINE_END.finditer(whole)) if "\n" in whole or _BREAK in whole else []
        for text, end in zip_longest(_split(whole, ends), ends):
            if text or text.marks:
                line = self._add("text", text, element, setting)
                line.opens, opens = opens, False
                # The parser joins the lines of a span of code.
                for code in text.marked("code") if "`" in line.written else ():
                    if (span := span_of(code.element)) and span.last > self._at:
                        self._at, line.stop = span.last, span.last + 1
            if end and end[0].endswith("\n"):
                self._at, self._last = self._at + 1, None

    def _rows(self, element: Element, setting: _Setting) -> None:
        """Adds a row of a table, or a term of a list with each of its definitions."""
        rows: list[list[Element]] = [[]]
        for cell in element.iter("dt", "dd") if element.tag == "dl" else element:
            rows += [[]] if cell.tag == "dt" else []
            rows[-1].append(cell)
        for row in filter(None, rows):
            cells = [self._line("text", text_of(cell), cell, setting) for cell in row]
            text = joined((cell.text for cell in cells), " | ")
            line = Line("row", text, cells[0].at, cells[-1].stop, element, cells[0].written)
            above = self.lines[-1] if self.lines else None
            line.opens = not (above and above.cells and _table(above.element) is _table(element))
            line.depth, line.is_quoted, line.is_note = setting
            line.cells, line.is_header = cells, row[0].tag == "th" and not cells[0].is_html
            line.index = len(self.lines)
            self.lines.append(line)

    def _add(self, kind: Kind, text: Text, element: Element, setting: _Setting) -> Line:
        line = self._line(kind, text, element, setting)
        line.index, line.item, self._item = len(self.lines), self._item, ""
        self.lines.append(line)
        return line

    def _line(self, kind: Kind, text: Text, element: Element, setting: _Setting) -> Line:
        source, at = self._source, self._at
        is_placed = kind != "text" and element.get(POSITION) is not None
        span = None if element.get(EXACT) is None else span_of(element)
        if span:
            at = min(max(at, span.start), span.last)
        elif source and not is_placed and (at >= len(source) or text[:12] not in source[at]):
            at = self._at = self._find(text)
        stop = span.last + 1 if span and element.tag in ("td", "th") else at + 1
        line = Line(kind, text, at, stop, element, source[at] if at < len(source) else "")
        line.depth, line.is_quoted, line.is_note = setting
        line.before = self._last if self._last and self._last.at == at else None
        self._last = line
        return line

    def _find(self, text: Text) -> int:
        """Finds the line of a text that raw HTML holds, or whose start is not spelt as it reads."""
        at = min(self._at, len(self._source) - 1)
        word = _WORD.search(text)
        if word is None:
            return at
        edges = (edge for mark in text.marks for edge in (mark.start, mark.stop))
        letters = text[word.start() : min([word.end(), *(e for e in edges if e > word.start())])]
        further = range(at, min(at + _FARTHEST, len(self._source)))
        return next((n for n in further if letters in self._source[n]), at)


class _Words:
    """Gathers the text of inline elements, and a mark for each."""

    def __init__(self, text: str | None) -> None:
        self._parts, self._length = [text or ""], len(text or "")
        self._marks: list[Mark] = []

    def add(self, element: Element) -> None:
        tag, start, place = str(element.tag), self._length, len(self._marks)
        kind = (
            "link" if tag == "a" and element.get("href") is not None else _MARK_KINDS.get(tag, tag)
        )
        if _is_furniture(element):
            self._marks.append(Mark("furniture", start, start, element))
        elif kind == "break":
            self._marks.append(Mark(kind, start, start, element))
            self._append(_BREAK)
        else:
            gap = "" if tag in INLINE else " "
            self._append(gap + (element.text or ""))
            for child in element:
                self.add(child)
            self._marks.insert(place, Mark(kind, start, self._length, element))
            self._append(gap)
        self._append(element.tail)

    def text(self) -> Text:
        return Text("".join(self._parts), self._marks)

    def _append(self, text: str | None) -> None:
        if text:
            self._parts.append(text)
            self._length += len(text)


def paragraphs(lines: Iterable[Line]) -> Iterator[tuple[Line, Text]]:
    """Yields each paragraph's first line, with the text of them all.

    Any other line stands by itself.
    """
    group: list[Line] = []
    for line in lines:
        if group and (line.opens or line.item or not line.kind == group[0].kind == "text"):
            yield group[0], _text_of_all(group)
            group = []
        group.append(line)
    if group:
        yield group[0], _text_of_all(group)


def run_on(lines: Iterable[Line]) -> Text:
    """Joins lines into one text, in which a hyphen stands before each further item of a list."""
    parts: list[str] = []
    for line in lines:
        parts += ["-", line.text] if line.item and parts else [line.text]
    return joined(parts)


def _text_of_all(lines: Sequence[Line]) -> Text:
    return lines[0].text if len(lines) == 1 else joined(line.text for line in lines)


def text_of(element: Element) -> Text:
    """Returns all the words inside an element, on one line."""
    whole = _gathered(element.text, list(element))
    if "\n" in whole or _BREAK in whole:
        whole = Text(whole.replace("\n", " ").replace(_BREAK, " "), whole.marks)
    return whole.trimmed()


def _gathered(opening: str | None, elements: Sequence[Element]) -> Text:
    """Joins a text, and the inline elements that follow it."""
    if not elements:
        return Text(opening or "")
    words = _Words(opening)
    for element in elements:
        words.add(element)
    return words.text()


def _split(whole: Text, ends: Sequence[re.Match[str]]) -> list[Text]:
    """Cuts a paragraph at the ends of its lines, in one pass over its marks however long it is."""
    if not ends:
        return [whole.trimmed()]
    texts, start, waiting = [], 0, list(reversed(whole.marks))
    open_marks: list[Mark] = []
    for stop, following in (*(end.span() for end in ends), (len(whole), len(whole))):
        while waiting and waiting[-1].start <= stop:
            open_marks.append(waiting.pop())
        marks = [
            Mark(kind, max(first - start, 0), max(min(last, stop) - start, 0), element)
            for kind, first, last, element in open_marks
        ]
        texts.append(Text(whole[start:stop], marks).trimmed())
        start, open_marks = following, [mark for mark in open_marks if mark.stop > following]
    return texts


def _is_inline(element: Element) -> bool:
    """Whether an element and all inside it are inline.

    Raw HTML can wrap whole paragraphs in a `<b>` or an `<a>`.
    """
    if element.tag not in INLINE:
        return False
    return not len(element) or all(inner.tag in INLINE for inner in element.iter())


def _is_furniture(element: Element) -> bool:
    """Whether it is the number of a footnote, the way back from one, or a heading's permalink."""
    return element.get("class") in ("footnote-ref", "footnote-backref", "headerlink")


def _table(row: Element) -> Element:
    return next(row.iterancestors("table"), row) if row.tag == "tr" else row
