"""Writes paragraphs, headings, lists, tables, quotes, boxes and code."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from knowsite.syntax import escaping
from knowsite.syntax.elements import HEADINGS, Element, all_text, has_class, new, replace
from knowsite.syntax.extras import take_alert
from knowsite.syntax.lines import text_of
from knowsite.syntax.to_markdown.inline import BREAK, InlineWriter, footnote_label

_BLOCKS = frozenset(
    {
        *HEADINGS,
        *("article", "aside", "blockquote", "caption", "dd", "details", "div", "dt", "figcaption"),
        *("figure", "footer", "header", "hr", "li", "ol", "p", "pre", "section", "summary"),
        *("table", "ul"),
    }
)
_LINE_END = re.compile(f" ?[\n{BREAK}][ \n{BREAK}]*")
_LANGUAGE = re.compile(r"\w[\w#.+-]*")
_OPENS_A_BLOCK = re.compile(r"[-#>]|\d+\. |\*\*\*|!!!|\?\?\?")
_ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:"}
_WIDEST_SPAN = 50
_INDENT = "    "


class BlockWriter:
    def __init__(self, mkdocs: bool) -> None:
        self._mkdocs = mkdocs
        self._inline, self._in_cell = InlineWriter(mkdocs), InlineWriter(mkdocs, in_table=True)

    def blocks(self, parent: Element) -> list[str]:
        """Writes each block in an element. Words between its blocks are paragraphs too."""
        blocks: list[str] = []
        run: list[Element] = []
        text = parent.text
        for child in parent:
            if child.tag in _BLOCKS:
                blocks += [self._paragraph(text, run), *self._block(child)]
                text, run = child.tail, []
            else:
                run.append(child)
        return [block for block in (*blocks, self._paragraph(text, run)) if block]

    def _block(self, element: Element) -> Iterator[str]:
        tag = str(element.tag)
        if tag in HEADINGS:
            title = _one_line(self._inline.words(element.text, element))
            yield (
                title and f"{'#' * int(tag[1])} {escaping.in_a_heading(title, mkdocs=self._mkdocs)}"
            )
        elif tag == "hr":
            yield "***"
        elif tag == "pre":
            yield _fenced(element)
        elif tag in ("ul", "ol"):
            yield self._list(element)
        elif tag == "table":
            yield from (block for each in element.findall("caption") for block in self.blocks(each))
            yield self._table(element)
        elif tag == "blockquote":
            yield self._quote_or_alert(element)
        elif tag == "details" or has_class(element, "admonition"):
            yield self._titled_box(element)
        elif has_class(element, "footnotes") or has_class(element, "footnote"):
            yield from map(self._footnote, element.findall("ol/li"))
        else:
            yield from self.blocks(element)

    def _paragraph(self, text: str | None, elements: Sequence[Element]) -> str:
        """Writes a text and the inline elements after it as one paragraph.

        It keeps its author's line ends, except for MkDocs, where each could open a block.
        """
        if not elements and (not text or text.isspace()):
            return ""
        words = self._inline.words(text, elements).strip()
        if self._mkdocs:
            return escaping.as_paragraph(_one_line(words), mkdocs=True)
        if BREAK in words or " \n" in words or "\n " in words or "\n\n" in words:
            words = _LINE_END.sub(lambda end: "  \n" if BREAK in end[0] else "\n", words)
        return escaping.as_paragraph(words)

    def _list(self, element: Element) -> str:
        start, above = element.get("start", ""), element.getprevious()
        first = int(start) if start.isascii() and start.isdecimal() and len(start) < 9 else 1
        # Only another marker keeps it apart from a list just above it.
        is_second = above is not None and above.tag == element.tag and not self._mkdocs
        bullet, stop = "+)" if is_second else "-."
        items = [
            self._item(item, f"{first + place}{stop} " if element.tag == "ol" else f"{bullet} ")
            for place, item in enumerate(_items_of(element))
        ]
        is_loose = any("\n\n" in item for item in items) if self._mkdocs else _is_loose(element)
        return ("\n\n" if is_loose else "\n").join(items)

    def _item(self, item: Element, marker: str) -> str:
        box = _checkbox_of(item)
        task = "" if box is None else "[ ] " if box.get("checked") is None else "[x] "
        blocks = self.blocks(item) or [""]
        if self._mkdocs and (not blocks[0] or "\n" in blocks[0] or _OPENS_A_BLOCK.match(blocks[0])):
            blocks.insert(0, "&nbsp;")  # there, only words may share a line with the marker
        text = task + blocks[0]
        for block in filter(None, blocks[1:]):
            if self._mkdocs:
                is_tight = (
                    len(blocks) == 2 and block.startswith(("- ", "1. ")) and "\n\n" not in block
                )
            else:
                is_tight = item.find("p") is None and block.startswith(("- ", "1. ", "```"))
            text += f"\n{block}" if is_tight else f"\n\n{block}"
        return _hanging(marker, text, _INDENT if self._mkdocs else " " * len(marker))

    def _footnote(self, note: Element) -> str:
        label = footnote_label(note.get("id", ""))
        return _hanging(f"[^{label}]: ", "\n\n".join(self.blocks(note)), _INDENT)

    def _quote_or_alert(self, element: Element) -> str:
        if not (alert := take_alert(element)):
            return self._quote(element)
        kind = alert.style if self._mkdocs else alert.kind
        return self._box(element, kind, alert.title or alert.kind.title())

    def _quote(self, element: Element, opening: str = "") -> str:
        text = (opening + "\n\n".join(self.blocks(element))).rstrip("\n")
        return _hanging("> ", text, "> ") if text else ""

    def _titled_box(self, element: Element) -> str:
        """Writes a `<details>`, or an admonition as a page draws it."""
        heads = (e for e in element if e.tag == "summary" or has_class(e, "admonition-title"))
        title = ""
        if (head := next(heads, None)) is not None:
            title = text_of(head).plain
            replace(head)
        if element.tag == "details" and not self._mkdocs:
            opening = "<details>" + (title and f"<summary>{escape(title, quote=False)}</summary>")
            return "\n\n".join([opening, *self.blocks(element), "</details>"])
        classes = (name for name in element.get("class", "").split() if name != "admonition")
        kind = next(filter(str.isalpha, classes), "note")
        return self._box(element, kind, title or "Details")

    def _box(self, element: Element, kind: str, title: str) -> str:
        own_title = "" if title.lower() == kind else self._inline.words(title, ())
        if not self._mkdocs:
            return self._quote(element, f"[!{kind.upper()}] {own_title}".rstrip() + "\n")
        mark = "???" if element.tag == "details" else "!!!"
        quoted = (own_title or kind.title()).replace('"', "&quot;")
        return _hanging(
            f"{mark} {kind} ", "\n\n".join([f'"{quoted}"', *self.blocks(element)]), _INDENT
        )

    def _table(self, table: Element) -> str:
        parts = (table, *table.iterchildren("thead", "tbody", "tfoot"))
        rows = [list(row.iterchildren("th", "td")) for part in parts for row in part.findall("tr")]
        grid = _grid(rows)
        width = max(map(len, grid), default=0)
        if not width:
            return ""
        if not all(cell.tag == "th" for cell in rows[0]):
            grid.insert(0, [])
        grid = [row + [new("td")] * (width - len(row)) for row in grid]
        lines = [[_one_line(self._in_cell.words(cell.text, cell)) for cell in row] for row in grid]
        lines.insert(1, [_alignment(cell) for cell in grid[0]])
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _one_line(words: str) -> str:
    return _LINE_END.sub(lambda end: "<br>" if BREAK in end[0] else " ", words.strip())


def _hanging(opening: str, text: str, margin: str) -> str:
    """Puts the first line after `opening`, and each other after `margin`."""
    first, *rest = text.split("\n")
    further = (margin + line if line else margin.rstrip() for line in rest)
    return "\n".join([opening + first if first else opening.rstrip(), *further])


def _items_of(items: Element) -> Iterator[Element]:
    """Yields the items of a list.

    Raw HTML can put anything into a list, and each such thing becomes an item.
    """
    if (items.text or "").strip():
        yield new("li", items.text)
    for child in list(items):
        tail, child.tail = child.tail or "", None
        if child.tag == "li":
            yield child
        else:
            (item := new("li")).append(child)
            yield item
        if tail.strip():
            yield new("li", tail)


def _is_loose(items: Element) -> bool:
    return any(block.tag == "p" for item in items.iterchildren("li") for block in item)


def _checkbox_of(item: Element) -> Element | None:
    for box in item.iter("input"):
        if box.get("type") == "checkbox" and next(box.iterancestors("li"), None) is item:
            return box
    return None


def _fenced(block: Element) -> str:
    """Writes a block of code between fences.

    Its language is named by the code's class or, on a drawn page, by the frame around it.
    """
    parent = block.getparent()
    framed = [parent] if parent is not None and has_class(parent, "highlight") else []
    language = "mermaid" if has_class(block, "ks-mermaid") or has_class(block, "mermaid") else ""
    for part in (*framed, *block.iter()):
        named = part.get("class", "").partition("language-")[2].partition(" ")[0]
        language = language or part.get("data-lang") or named
        if part.tag == "br":
            part.text = "\n"
    code = all_text(block).replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    fence = escaping.backticks_around(code, least=3)
    usable = language if _LANGUAGE.fullmatch(language) else ""
    return f"{fence}{usable}\n{code}\n{fence}" if code.strip() else ""


def _grid(rows: list[list[Element]]) -> list[list[Element]]:
    """Lays out a table's cells by row and column.

    Markdown has no spans, so what a cell spanned is left empty.
    """
    spanned: set[tuple[int, int]] = set()
    grid = []
    for y, row in enumerate(rows):
        line: list[Element] = []
        for cell in row:
            while (y, len(line)) in spanned:
                line.append(new("td"))
            height, width = _span(cell, "rowspan"), _span(cell, "colspan")
            if height * width > 1:
                spanned |= {(y + dy, len(line) + dx) for dy in range(height) for dx in range(width)}
            line.append(cell)
        grid.append(line)
    return grid


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return min(int(value), _WIDEST_SPAN) if value.isdecimal() and len(value) < 5 else 1


def _alignment(cell: Element) -> str:
    stated = cell.get("align", "") + cell.get("style", "")
    return next((rule for side, rule in _ALIGNMENTS.items() if side in stated), "---")
