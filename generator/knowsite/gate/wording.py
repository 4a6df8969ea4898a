"""The words of a text that are its author's own: none that a format or a template dictates."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from knowsite.document import Document, Line
from knowsite.document.field_lines import line_fields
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
_MANY_RECORDS = 4  # a line that so many public records hold is a legend or a stock paragraph


def authored_lines(document: Document, longest_field: int) -> Iterator[WordLine]:
    """Yields the lines' words, without standard headings, labels and fields.

    A field longer than `longest_field` stays, since it could carry a copy.
    """
    lines = _by_number(document)
    for each in document.words:
        first, line = each.words[0], lines.get(each.line)
        is_short = line is not None and len(line.text) <= longest_field
        if line and first in _ITEM_LABELS and _opens_with_a_label(line, len(first)):
            if is_short and " <" in line.text and line.text.endswith(">"):
                continue  # a placeholder that was left unfilled
            each = each._replace(words=each.words[1:])
        elif line and is_short and first in _FIRST_WORDS and _is_fixed_field(line):
            continue
        is_standard = line and line.kind == "heading" and section_of(line.text)
        if each.words not in _ITEM_HEADINGS and not is_standard:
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
            line = "".join(record.source[each.line - 1 : each.line]).strip()
            count = max(holders[line], holders["".join(paragraphs[each.line - 1 : each.line])])
            if count >= (2 if each.line - 1 in framing else _MANY_RECORDS):
                yield tuple(each.words)


def _paragraphs(text: str) -> list[str]:
    """Returns, for each line, the paragraph that it is in, without its wrapping."""
    runs = [list(run) for _, run in groupby(text.split("\n"), lambda line: not line.strip())]
    return [whole for run in runs for whole in [" ".join(" ".join(run).split())] * len(run)]


def bullets(document: Document, lines: Iterable[WordLine]) -> Iterator[list[WordLine]]:
    """Groups the lines by bullet. Each one that opens with an id is an item of its own."""
    bullet: list[WordLine] = []
    by_number = _by_number(document)
    for each in lines:
        line = by_number.get(each.line)
        opens = line is not None and bool(line.item) and line.text.startswith("[")
        if bullet and (opens or (line and not line.margin)):
            yield bullet
            bullet = []
        if opens or bullet:
            bullet.append(each)
    yield bullet


def _by_number(document: Document) -> dict[int, Line]:
    return {line.at + 1: line for line in reversed(document.lines)}


def _opens_with_a_label(line: Line, length: int) -> bool:
    bold = line.text.mark_at(0, "strong", "em")
    return line.text[length : length + 1] in ".:" or (bold is not None and bold.stop == length)


def _is_fixed_field(line: Line) -> bool:
    names = [str(cell.text) for cell in line.cells] or [f.name for f in line_fields(line)]
    return bool(names) and " ".join(words_of(names[0])) in _FIXED_FIELDS


def _framing(record: Document) -> Iterator[int]:
    """The lines of headings, of the record's own fields, of banners and of tables' headers."""
    for section in record.sections:
        if section.heading:
            yield section.heading.start
        in_banner = False
        for line in section.lines:
            in_banner = line.is_boxed or line.is_html or (in_banner and line.margin >= 4)
            is_styled = not line.item and line.text.trimmed(" .").is_all("strong", "em")
            if line.is_header or line.is_boxed or (section.is_head and (in_banner or is_styled)):
                yield line.at
        for block in record.blocks(section) if section.is_head else ():
            yield from range(block.start, block.stop) if block.kind in ("fields", "table") else ()
