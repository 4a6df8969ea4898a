"""Cuts one pattern's lines into its fields and its labelled blocks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from knowsite.document import Document, plain
from knowsite.document.lines import BOLD_LABEL, ITEM, cells_of, is_rule, is_table_ruler
from knowsite.regexes import regex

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
_PLAIN_LABEL = regex(r"(?P<bullet>[-*+] ++)?(?P<name>[A-Za-z][\w -]{2,24}+):\s*+")
_HEADING_LABEL = regex(r"(?P<bullet>)(?:#{3,6} ++|\*\*)(?P<name>[\w -]{3,24}+):?\**\s*+$")


class Block(NamedTuple):
    key: str  # "when" for a case; empty for text that has no label
    name: str  # as written
    start: int  # an index into the file's lines
    lines: list[str]  # the first is without the label
    is_field: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def key_of(name: str) -> str:
    key = " ".join(plain(name).lower().replace("_", " ").rstrip(":").split())
    if key.startswith("when ") and not key.startswith(("when to ", "when not to ")):
        return "when"
    return _ALIASES.get(key, key)


def split_blocks(document: Document, start: int, end: int) -> list[Block]:
    blocks: list[Block] = []
    in_head = True  # only a table before any text holds fields
    for at in range(start, end):
        seen, line = document.visible[at], document.shown[at]
        if in_head and seen.lstrip().startswith("|"):
            is_heading = at + 1 < end and is_table_ruler(document.visible[at + 1])
            blocks.append(_row(seen, at, is_heading=bool(is_heading)))
        elif is_rule(seen):
            blocks.append(Block("", "", at, [""]))
        elif label := _label(seen):
            key = key_of(label["name"])
            blocks.append(Block(key, label["name"], at, [line[label.end() :]], key in FIELDS))
            in_head = in_head and key in FIELDS | LINK_LISTS
        else:
            if not blocks or blocks[-1].is_field or _ends_list(blocks[-1], seen):
                blocks.append(Block("", "", at, []))
            blocks[-1].lines.append(line)
            in_head = in_head and not seen.strip()
    return blocks


def _row(row: str, at: int, *, is_heading: bool) -> Block:
    name, *values = cells_of(row)
    key = key_of(name)
    if is_table_ruler(row) or (is_heading and key not in _KNOWN):
        return Block("", "", at, [""], is_field=True)
    return Block(key, plain(name).rstrip(":"), at, [" ".join(values)], is_field=True)


def _label(line: str) -> re.Match[str] | None:
    """A bold label opens a block. In any other form, only a known one does."""
    bold = BOLD_LABEL.match(line)
    if bold and (not bold["bullet"] or key_of(bold["name"]) == "when"):
        return bold
    found = bold or _PLAIN_LABEL.match(line) or _HEADING_LABEL.match(line)
    if not found or key_of(found["name"]) not in _KNOWN:
        return None
    # `- supersedes: X` is an item of the list above it.
    return None if found["bullet"] and not bold and key_of(found["name"]) in LINK_LISTS else found


def _ends_list(block: Block, line: str) -> bool:
    """A paragraph after a list is not one of its items."""
    if block.key != "evidence" and block.key not in LINK_LISTS:
        return False
    if not line.strip() or line[0] in " \t" or ITEM.match(line):
        return False
    return not block.lines[-1].strip() and any(earlier.strip() for earlier in block.lines)


def items_of(block: Block) -> Iterator[tuple[int, str]]:
    """Each item's line and text. Where there is no list, each line is an item."""
    marks = [ITEM.match(line) if at else None for at, line in enumerate(block.lines)]
    margin = next((len(mark[1]) for mark in marks if mark), None)
    items: list[tuple[int, list[str]]] = []
    for number, (line, mark) in enumerate(zip(block.lines, marks, strict=True), block.start + 1):
        if mark and len(mark[1]) <= (margin or 0):
            items.append((number, [line[mark.end() :]]))
        elif items and (margin is not None or line[:1] in " \t"):
            items[-1][1].append(line.removeprefix("   " if line.startswith("   ") else "  "))
        elif line.strip():
            items.append((number, [line]))
    texts = ((number, "\n".join(parts).strip()) for number, parts in items)
    return ((number, text) for number, text in texts if text)
