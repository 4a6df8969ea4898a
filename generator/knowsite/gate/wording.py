"""The words of a text that are its author's own: none that a format or a template dictates."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from knowsite.document import Document
from knowsite.document.field_lines import line_fields
from knowsite.document.lines import is_item, margin, without_marks
from knowsite.document.words import WordLine, words_of
from knowsite.vocabulary import FIELDS, section_of

_FIXED_FIELDS = {"position", "stage", "consulted", "informed"}.union(
    name
    for name, meaning in FIELDS.items()
    if meaning in ("marking", "status", "date", "tags", "authors", "paths")
)
_FIRST_WORDS = {name.partition(" ")[0] for name in _FIXED_FIELDS}
_ITEM_LABELS = ("moment", "reflex", "instead", "because")
_ITEM_HEADINGS = (["situation"], ["fact"])
_BANNERS = ("!!! ", "??? ", "???+", ":::", "<div", "<center", "<p ")
_MANY_RECORDS = 4  # a line that so many public records hold is a legend or a stock paragraph


def unfixed(document: Document, longest_field: int) -> Iterator[WordLine]:
    """Without standard headings, labels and fields. A longer field could carry a copy."""
    for each in document.words:
        first, line = each.words[0], "".join(document.lines[each.line - 1 : each.line])
        if first in _ITEM_LABELS and without_marks(line).lstrip("*_")[len(first) :][:1] in ".:*":
            if len(line) <= longest_field and "* <" in line and line.endswith(">"):
                continue  # a placeholder that was left unfilled
            each = each._replace(words=each.words[1:])
        elif first in _FIRST_WORDS and len(line) <= longest_field and _is_fixed_field(line):
            continue
        if each.words not in _ITEM_HEADINGS and not (line.startswith("#") and section_of(line)):
            yield each


def front_prose(document: Document) -> dict[str, list[str]]:
    """The words of each key of the front matter that holds sentences."""
    names = ("title", "summary", "description", "method")
    return {
        f.name.lower(): words_of(f.text) for f in document.front.fields if f.name.lower() in names
    }


def boilerplate(records: Iterable[Document], others: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """The lines of these records that the other records of their store, given as texts, share.

    Two that share a banner, a field or a heading are enough. Prose takes many: pasted into two
    records, a private passage is still a copy.
    """
    holders = Counter[str]()
    for text in others:
        holders.update({*map(str.strip, text.split("\n")), *_paragraphs(text)})
    for record in records:
        framing, paragraphs = set(_framing(record)), _paragraphs(record.text)
        for each in record.words:
            line = "".join(record.lines[each.line - 1 : each.line]).strip()
            count = max(holders[line], holders["".join(paragraphs[each.line - 1 : each.line])])
            if count >= (2 if each.line - 1 in framing else _MANY_RECORDS):
                yield tuple(each.words)


def _paragraphs(text: str) -> list[str]:
    """For each line, the paragraph that it is in, without its wrapping."""
    runs = [list(run) for _, run in groupby(text.split("\n"), lambda line: not line.strip())]
    return [whole for run in runs for whole in [" ".join(" ".join(run).split())] * len(run)]


def bullets(document: Document, lines: Iterable[WordLine]) -> Iterator[list[WordLine]]:
    """Each bullet that opens with an id is an item of its own."""
    bullet: list[WordLine] = []
    for each in lines:
        line = "".join(document.lines[each.line - 1 : each.line])
        opens = is_item(line) and without_marks(line).startswith("[")
        if bullet and (opens or not margin(line)):
            yield bullet
            bullet = []
        if opens or bullet:
            bullet.append(each)
    yield bullet


def _is_fixed_field(line: str) -> bool:
    names = [field.name for field in line_fields(line, 0)] or [line.strip("| *").partition("|")[0]]
    return " ".join(words_of(names[0])) in _FIXED_FIELDS and ("|" in line or ":" in line)


def _framing(record: Document) -> Iterator[int]:
    """The lines of headings, of the record's own fields, of banners and of tables' headers."""
    for section in record.sections:
        if section.heading:
            yield section.heading.start
        in_banner = False
        for block in record.blocks(section):
            line = record.visible[block.start]
            in_banner = line.startswith(_BANNERS) or (in_banner and margin(line) >= 4)
            last = record.visible[block.stop - 1].rstrip(" .")
            is_styled = line[:1] in "*_" and not is_item(line) and last.endswith(("*", "_"))
            if section.is_head and (in_banner or is_styled or block.kind in ("fields", "table")):
                yield from range(block.start, block.stop)
            elif block.kind == "table" or line.startswith(_BANNERS):
                yield block.start
