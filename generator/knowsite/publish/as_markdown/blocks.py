"""A sanitised body as plain Markdown.

The author's own text is not copied: it may hold comments, scripts and links to private files,
and Python-Markdown would break the lists that its author previewed on GitHub.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from knowsite.publish.as_markdown.elements import Element, Node, parse
from knowsite.publish.as_markdown.inline import BREAK, Inline, footnote_label
from knowsite.regexes import regex

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    *_HEADINGS,
    *("article", "aside", "blockquote", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "header", "hr", "li", "ol", "p", "pre", "section"),
    *("summary", "table", "ul"),
}
_STARTS_A_BLOCK = regex(r"\A(?:\d++(?=[.)](?: |$))|(?=[-+#>=|~:]|!!!|\?\?\?))")
_LINE_END = regex(f" ?(?:{BREAK} ?)+")
_ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:"}
_WIDEST_SPAN = 50
_INDENT = "    "


def to_markdown(html: str, inline: Inline) -> str:
    return "\n\n".join(Blocks(inline).of(parse(html).children))


class Blocks:
    def __init__(self, inline: Inline) -> None:
        self._inline = inline

    def of(self, nodes: Iterable[Node]) -> list[str]:
        blocks: list[str] = []
        for are_blocks, run in groupby(nodes, _is_block):
            if not are_blocks:
                blocks.append(self._paragraph(run))
                continue
            for element in run:
                if isinstance(element, Element):
                    blocks += self._block(element)
        return [block for block in blocks if block]

    def _block(self, element: Element) -> Iterator[str]:
        tag = element.tag
        if element.attributes.get("aria-hidden") == "true":  # a drawing's labels
            return
        if tag in _HEADINGS:
            title = self._inline.anchor(element) + self._line(element.children)
            yield title and f"{'#' * int(tag[1])} {re.sub('#$', '&#35;', title)}"
            return
        yield self._inline.anchor(element)
        if tag == "hr":
            yield "***"
        elif tag == "pre" or (element.has_class("highlight") and element.elements("pre")):
            yield _fenced(element)
        elif tag in ("ul", "ol"):
            yield self._list(element)
        elif tag == "table":
            yield from self.of(element.elements("caption"))
            yield self._table(element)
        elif tag == "blockquote":
            yield _prefixed("\n\n".join(self.of(element.children)), "> ")
        elif tag == "details" or element.has_class("admonition"):
            yield self._box(element)
        elif element.has_class("footnotes", "footnote") and element.elements("ol"):
            for note in element.elements("ol")[0].elements("li"):
                label = footnote_label(note.attributes.get("id", ""))
                yield f"[^{label}]: {self._line(note.children)}"
        elif tag == "dl":
            yield self._list(_as_bullets(element))
        else:
            yield from self.of(element.children)

    def _line(self, nodes: Iterable[Node], *, in_table: bool = False) -> str:
        return _LINE_END.sub("<br>", self._inline.of(nodes, in_table=in_table).strip())

    def _paragraph(self, nodes: Iterable[Node]) -> str:
        line = self._line(nodes)
        if start := _STARTS_A_BLOCK.match(line):
            digits, mark, rest = start[0], line[start.end()], line[start.end() + 1 :]
            escaped = f"\\{mark}" if mark in ".)-+#>!" else f"&#{ord(mark)};"
            return f"{digits}{escaped}{rest}"
        return line

    def _list(self, element: Element) -> str:
        start = element.attributes.get("start", "")
        first = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
        items: list[str] = []
        for child in element.children:
            if isinstance(child, Element) or child.strip():
                marker = f"{first + len(items)}." if element.tag == "ol" else "-"
                is_item = isinstance(child, Element) and child.tag == "li"
                item = (
                    child if isinstance(child, Element) and is_item else Element("li", {}, [child])
                )
                items.append(f"{marker} {self._item(item)}")
        return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)

    def _item(self, item: Element) -> str:
        blocks = self.of(item.children)
        # Only words may share a line with the marker.
        if (
            not blocks
            or "\n" in blocks[0]
            or re.match(r"[-#>]|\d+\. |\*\*\*|!!!|\?\?\?", blocks[0])
        ):
            blocks.insert(0, "&nbsp;")
        lead = self._inline.anchor(item) + blocks[0]
        if item.has_class("ks-task", "task-list-item"):
            box = next((e for e in item.descendants() if e.tag == "input"), Element(""))
            lead = f"[{'x' if 'checked' in box.attributes else ' '}] {lead}"
        rest = "\n\n".join(blocks[1:])
        is_tight = len(blocks) == 2 and item.elements("ul", "ol") and "\n\n" not in rest
        gap = "\n" if is_tight else "\n\n"
        return f"{lead}{gap}{_prefixed(rest, _INDENT)}" if rest else lead

    def _box(self, element: Element) -> str:
        titles = [
            child
            for child in element.elements("summary", "p")
            if child.tag == "summary" or child.has_class("admonition-title")
        ][:1]
        title = self._line(titles[0].children).replace('"', "&quot;") if titles else ""
        body = self.of(child for child in element.children if not (titles and child is titles[0]))
        kinds = re.findall(r"\b(?!admonition)[a-z]+\b", element.attributes.get("class", ""))
        mark = "???" if element.tag == "details" else "!!!"
        opening = f'{mark} {kinds[0] if kinds else "note"} "{title or "Details"}"'
        return "\n\n".join([opening, *(_prefixed(block, _INDENT) for block in body)])

    def _table(self, table: Element) -> str:
        parts = (table, *table.elements("thead", "tbody", "tfoot"))
        rows = [row.elements("th", "td") for part in parts for row in part.elements("tr")]
        grid = _grid(rows)
        width = max(map(len, grid), default=0)
        if not width:
            return ""
        if not all(cell.tag == "th" for cell in rows[0]):
            grid.insert(0, [])
        grid = [row + [Element("td")] * (width - len(row)) for row in grid]
        lines = [[self._cell(cell) for cell in row] for row in grid]
        lines.insert(1, [_alignment(cell) for cell in grid[0]])
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def _cell(self, cell: Element) -> str:
        return self._inline.anchor(cell) + self._line(cell.children, in_table=True)


def _is_block(node: Node) -> bool:
    return isinstance(node, Element) and node.tag in _BLOCKS


def _as_bullets(definitions: Element) -> Element:
    bullets = Element("ul")
    item = Element("li")
    for group in definitions.children:
        for node in (
            group.children if isinstance(group, Element) and group.tag == "div" else [group]
        ):
            if isinstance(node, Element) and node.tag == "dt":
                item = Element("li", {}, [Element("strong", {}, [*node.children, ":"]), " "])
            elif isinstance(node, Element) and node.tag == "dd":
                item.children += [*node.children, " "]
            elif isinstance(node, Element) or node.strip():
                item.children.append(node)
            if item.children and not (bullets.children and bullets.children[-1] is item):
                bullets.children.append(item)
    return bullets


def _prefixed(block: str, prefix: str) -> str:
    lines = block.split("\n") if block else ()
    return "\n".join(f"{prefix}{line}" if line else prefix.rstrip() for line in lines)


def _fenced(element: Element) -> str:
    language = "mermaid" if element.has_class("ks-mermaid") else ""
    for part in (element, *element.descendants()):
        named = re.search(r"\blanguage-(\S+)", part.attributes.get("class", ""))
        language = language or part.attributes.get("data-lang") or (named[1] if named else "")
    code = re.sub(r"\r\n?", "\n", element.text).strip("\n")
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    usable = re.fullmatch(r"\w[\w#.+-]*", language)
    return f"{fence}{language if usable else ''}\n{code}\n{fence}" if code.strip() else ""


def _grid(rows: list[list[Element]]) -> list[list[Element]]:
    """Markdown has no spans, so what a cell spanned is left empty."""
    spanned: set[tuple[int, int]] = set()
    grid = []
    for y, row in enumerate(rows):
        line: list[Element] = []
        for cell in row:
            while (y, len(line)) in spanned:
                line.append(Element("td"))
            height, width = _span(cell, "rowspan"), _span(cell, "colspan")
            spanned |= {(y + dy, len(line) + dx) for dy in range(height) for dx in range(width)}
            line.append(cell)
        grid.append(line)
    return grid


def _span(cell: Element, name: str) -> int:
    value = cell.attributes.get(name, "")
    return min(int(value), _WIDEST_SPAN) if re.fullmatch("[0-9]{1,4}", value) else 1


def _alignment(cell: Element) -> str:
    stated = cell.attributes.get("align", "") + cell.attributes.get("style", "")
    return next((rule for side, rule in _ALIGNMENTS.items() if side in stated), "---")
