"""Splits a `.lore` file into its bullets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from knowsite.document import CODE, Document
from knowsite.document.lines import ITEM
from knowsite.regexes import regex

_ID = regex(
    r"(?:\*\*|`)?\\?\[\s*+([A-Za-z]{1,20}+)-(\d{4})-?(\d\d)-?(\d\d)-([\w.-]{1,200}+)\s*+\\?\]"
    r"(?!\()(?:\*\*|`)?:?"
)
_ENTRY_LIKE = regex(r"^\W{0,8}(?:ARCH|DEC|CONV)[-‐–_ ]\d|#(?:added|verified|stale):", re.I)


class Bullet(NamedTuple):
    line: int
    id: str  # as written
    layer: str
    day: tuple[int, int, int]
    suffix: str
    text: str  # joined, with its tags
    written: str  # the same, with any comments: what the id's hash was made from


class Stray(NamedTuple):
    """A line that is not published, although its author may think that it is."""

    line: int
    cause: str  # "id", "plain", "wrapped" or "hidden"


def split_bullets(document: Document) -> Iterator[Bullet | Stray]:
    lines, visible = document.lines, document.visible
    index, previous_end = 0, -9
    while index < len(lines):
        line, start = visible[index], index
        index += 1
        marker = ITEM.match(line)
        found = marker and _ID.match(line, marker.end())
        if marker and found:
            while index < len(lines) and _continues(visible[index]):
                index += 1
            previous_end = index
            shown = _joined(line[found.end() :], visible[start + 1 : index])
            first = lines[start].partition(line[found.start(5) : found.end()])[2]
            written = _joined(first, lines[start + 1 : index])
            day = int(found[2]), int(found[3]), int(found[4])
            name = line[found.start(1) : found.end(5)]
            yield Bullet(start + 1, name, found[1], day, found[5], shown, written)
        elif line == CODE or not line.strip():
            if (marker := ITEM.match(lines[start])) and _ID.match(lines[start], marker.end()):
                yield Stray(start + 1, "hidden")
        elif not marker and _is_cut_off(line, start - previous_end):
            yield Stray(start + 1, "wrapped")
        elif _ENTRY_LIKE.search(line) and "`#" not in line:
            yield Stray(start + 1, "id")
        elif marker and not line[0].isspace() and line.strip(" -*"):
            yield Stray(start + 1, "plain")


def _continues(line: str) -> bool:
    if not (line[:2].isspace() or line.startswith("\t")) or not line.strip():
        return False
    marker = ITEM.match(line)
    if not marker:
        return True
    return not (_ID.match(line, marker.end()) or line.startswith("- [", marker.end() - 2))


def _is_cut_off(line: str, gap: int) -> bool:
    """Text straight after a bullet, or indented after one blank line, reads as part of it."""
    if line.startswith(("# ", "##", "---", "***", "|", ">", "<")) or _ID.match(line):
        return False
    return gap == 0 or (gap == 1 and line[0].isspace())


def _joined(first: str, rest: list[str]) -> str:
    return " ".join([first.strip(), *(line.strip() for line in rest)]) if rest else first.strip()
