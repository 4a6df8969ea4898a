"""Cuts one pattern's lines into its fields and its labelled blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from knowsite.document import Document, Line, Text, joined
from knowsite.formats.patterns.catalog import as_paragraph
from knowsite.model.body import Body
from knowsite.syntax.field import Stretch

REVIEWED = "promotion reviewed"
FIELDS = frozenset(
    {
        *("domain", "type", "confidence", "scope", "consumers", "created", "last validated"),
        *("freshness", "trend", "last evidence", "archived", REVIEWED),
    }
)
LINK_LISTS = frozenset({"related", "superseded by", "supersedes"})
_KNOWN = FIELDS | LINK_LISTS | {"pattern", "evidence", "implication", "anti-pattern", "reason"}
_KNOWN |= {"deciding factor", "what went wrong"}
_ALIASES = {
    "domains": "domain",
    "consumer": "consumers",
    "original confidence": "confidence",
    "validated": "last validated",
    "decay": "freshness",
    "related patterns": "related",
    "superceded by": "superseded by",
}
_COLON = re.compile(r" ?[:：]\s*+")
_LONGEST_LABEL = 300  # characters; a case's label holds its whole condition

# Lines in their order, each with the part of its text that counts.
Passage = dict[Line, Text]


class Block(NamedTuple):
    """A label such as `**Evidence:**` with the lines up to the next, or a row of fields."""

    key: str  # "when" for a case; empty for text that has no label
    name: Text  # as written
    passage: Passage  # without the label
    value: Stretch | None = None  # what follows the label on its own line
    is_field: bool = False
    is_row: bool = False

    @property
    def first(self) -> Line:
        return next(iter(self.passage))

    @property
    def text(self) -> str:
        return words_of(self.passage)


def split_blocks(document: Document, lines: Sequence[Line]) -> list[Block]:
    """Splits a pattern into blocks. Its rules and the header of its table are in none."""
    blocks: list[Block] = []
    in_head = True  # only a table before any text holds fields
    current: Block | None = None  # the block that a line with no label would continue
    for line, below in zip_longest(lines, lines[1:]):
        if line.kind == "rule":
            current = None
        elif in_head and line.kind == "row":
            blocks += _row(line, below, document)
            current = None
        elif labelled := labelled_block(line, document):
            blocks.append(labelled)
            current = None if labelled.is_field else labelled
            in_head = in_head and labelled.key in FIELDS | LINK_LISTS
        else:
            if current is None or line.is_note or _ends_list(current, line):
                blocks.append(current := Block("", Text(), {}))
            # The rest of a label's paragraph goes where the label went.
            placed = line
            if line.kind == "text" and not line.opens and _is_moved(blocks, document):
                placed = replace(as_paragraph(line, document), opens=not current.passage)
            current.passage[placed] = line.text
            in_head = False
    return blocks


def labelled_block(line: Line, document: Document) -> Block | None:
    """Returns the block that a line's label opens, if it has one.

    Any bold label opens a block. In another form, only a known label does.
    """
    if line.margin or line.is_quoted or line.before or line.item == "number":
        return None
    if line.kind not in ("text", "heading") or not (label := _label(line)):
        return None
    name, start, is_bold = label
    key = _key_of(name)
    if key not in _KNOWN and not (is_bold and (key == "when" or not line.item)):
        return None
    if line.item and not is_bold and key in LINK_LISTS:
        return None  # `- supersedes: X` is an item of the list above it
    value = Stretch(line, start, line, len(line.text))
    if line.kind == "text" and not line.item:
        # Labels on consecutive lines would otherwise run together.
        line = replace(as_paragraph(line, document), opens=True)
    return Block(key, name, {line: line.text.cut(start)}, value, key in FIELDS)


def items_of(block: Block) -> list[Passage]:
    """Splits a block's list into items, with what is nested. With no list, each line is one."""
    bullets = set(bullets_of(block))
    items: list[Passage] = []
    for line, text in block.passage.items():
        is_next = line in bullets if bullets else not line.margin
        if items and not is_next:
            items[-1][line] = text
        elif line in bullets or not text.is_empty:
            items.append({line: text})
    return items


def bullets_of(block: Block) -> list[Line]:
    """Finds the lines that open the outermost items of a block's list, numbered or not."""
    opening = [line for line in list(block.passage)[1:] if line.item and not line.is_quoted]
    return [line for line in opening if line.margin <= opening[0].margin]


def words_of(passage: Passage) -> str:
    return joined(passage.values()).plain


def body_of(passage: Passage, document: Document, *, lifted: bool = True) -> Body:
    """Makes a body of a passage. Unless `lifted` is off, it leaves the list that it starts in."""
    lines = [line for line, text in passage.items() if text is line.text or not text.is_empty]
    first = next(iter(passage), None)
    # An excerpt would copy a line that is not restated from where it stood in the tree.
    restated = {
        line: passage[line]
        for line in lines
        if passage[line] is not line.text
        or (line.element is document.tree.root and (not line.item or line is first))
    }
    return document.excerpt(lines, restated, first.depth if first and lifted else 0)


def _key_of(name: str) -> str:
    key = " ".join(name.lower().replace("_", " ").split())
    if key.startswith("when ") and not key.startswith(("when to ", "when not to ")):
        return "when"
    return _ALIASES.get(key, key)


def _label(line: Line) -> tuple[Text, int, bool] | None:
    """Returns a line's label, where its value starts, and whether it is bold with a colon."""
    text = line.text
    bold = text.mark_at(0, "strong")
    if bold and bold.stop <= _LONGEST_LABEL and line.kind == "text":
        name = text.cut(0, bold.stop).trimmed(":： ")
        if colon := _COLON.match(text, len(name)):
            inner = [mark for mark in name.marks if mark.element is not bold.element]
            return Text(name, inner), colon.end(), True
    if line.kind == "heading" or (text.is_all("strong") and not line.item):
        return text.trimmed(":： "), len(text), False
    colon = None if text.mark_at(0, "code", "link", "del") else _COLON.search(text)
    return (text.cut(0, colon.start()), colon.end(), False) if colon else None


def _row(row: Line, below: Line | None, document: Document) -> Iterator[Block]:
    """Yields the field in a row of a table, unless the row only names the columns."""
    if not row.cells:
        return
    name, *cells = row.cells
    label = name.text.trimmed(":： ")
    is_above_a_ruler = below is not None and below.kind == "row" and not below.cells
    is_header = is_above_a_ruler or row.cells[-1].element.tag == "th"
    if _key_of(label) in _KNOWN or not is_header:
        filled = [cell for cell in cells if not cell.text.is_empty]
        value = Stretch(filled[0], 0, filled[-1], len(filled[-1].text)) if filled else None
        passage = {as_paragraph(row, document): joined(cell.text for cell in filled)}
        yield Block(_key_of(label), label, passage, value, is_field=True, is_row=True)


def _is_moved(blocks: Sequence[Block], document: Document) -> bool:
    """Whether the latest line was taken out of the paragraph that it stood in."""
    latest = next((line for block in reversed(blocks) for line in reversed(block.passage)), None)
    return latest is not None and latest.element is document.tree.root


def _ends_list(block: Block, line: Line) -> bool:
    """Whether a line starts a new paragraph after a block's evidence or links.

    A paragraph after a list is not one of its items.
    """
    if (block.key != "evidence" and block.key not in LINK_LISTS) or line.item or line.margin:
        return False
    return line.opens and not line.follows(next(reversed(block.passage))) and bool(block.text)
