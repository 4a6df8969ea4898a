"""The fields of a table, in Markdown or HTML: a name and a value in each row, or in each column."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knowsite.document.inline import plain
from knowsite.document.lines import cell_spans, is_table_ruler, margin
from knowsite.document.parts import Block, Field, Span
from knowsite.regexes import regex
from knowsite.vocabulary import key_of, meaning_of

_HTML_START = regex(r"(?:\s*+<(?:div|center|p)\b[^<>]*+>)*+\s*+<(table|tr|dl)\b", re.I)
_HTML_PART = regex(r"<(?:(tr)|(dt)|t[dh]|dd)\b[^<>]*+>|</(t[dhr]|d[tdl]|table)>", re.I)
_HEADERS = {
    *("", "field", "key", "attribute", "property", "item", "metadata", "name"),
    "feld",
    "champ",
}
_OF_A_GLOSSARY = {"meaning", "effect", "result", "purpose"}
_OF_A_LIST = {"adr", "title", "option", "decision", "record", "name", "id"}
_OF_A_HISTORY = {"revision", "version", "rev"}
_OF_A_RECORD = {"status", "date", "created", "modified", "authors", "owner", "tags", "marking"}


class _Cell(NamedTuple):
    text: str
    span: Span

    @property
    def name(self) -> str:
        return plain(self.text[:200]).strip(" :：*")

    @property
    def is_code(self) -> bool:
        return self.text.startswith(("`", "<code>")) and self.text.endswith(("`", "</code>"))


Row = Sequence[_Cell]


def table_at(
    lines: Sequence[str], start: int, stop: int, *, in_head: bool, after_text: bool
) -> Block | None:
    """The table that starts at `start`, if one does."""
    line = lines[start]
    if "<" in line and (opening := _HTML_START.match(line)):
        closing = f"</{opening[1].lower()}>"
        end = next((at + 1 for at in range(start, stop) if closing in lines[at].lower()), stop)
        return _read(_html_rows(lines, start, end), Block("table", start, end), False, in_head)
    if "|" not in line:
        return None
    is_ruled = start + 1 < stop and "|" in lines[start + 1] and is_table_ruler(lines[start + 1])
    if not is_ruled and not line.lstrip("> \t").startswith("|"):
        return None
    end = next((at for at in range(start, stop) if "|" not in lines[at]), stop)
    rows = [
        [_Cell(lines[at][a:b], Span(at, a, at, b)) for a, b in cell_spans(lines[at])]
        for at in range(start, end)
        if not is_table_ruler(lines[at])
    ]
    # Below a paragraph, a table that states no status or date is no header, though it stands there.
    stands = any(meaning_of(row[0].name) in ("status", "date") for row in rows if row)
    if after_text and not stands and all(map(_is_quoted, rows[is_ruled:])):
        in_head = False
    return _read([row for row in rows if row], Block("table", start, end), is_ruled, in_head)


def _read(rows: Sequence[Row], table: Block, has_header: bool, in_head: bool) -> Block:
    if not rows:
        return table
    across = [meaning_of(cell.name) for cell in rows[0]]
    down = [meaning_of(row[0].name) for row in rows[1:]]
    by_row = tuple(field for row in rows for field in _row_fields(row, in_head))
    if len(rows) > 1 and not any(down) and _is_by_column(rows, across, in_head):
        return table._replace(fields=_column_fields(rows), other_readings=by_row)

    known = _OF_A_RECORD.intersection(field.meaning for field in by_row)
    if not in_head and known <= {"marking"} and len(rows[0]) > 2:  # it compares several things
        return table._replace(other_readings=tuple(f._replace(place="aside") for f in by_row))
    explains = any(key_of(cell.name) in _OF_A_GLOSSARY for cell in rows[0][1:])
    by_column = _column_fields(rows) if in_head and len(rows) == 2 and not explains else ()
    if not known or known == {"owner"}:
        return table._replace(other_readings=by_row + by_column)
    if has_header and not across[0] and key_of(rows[0][0].name) in _HEADERS:
        by_row = tuple(field for field in by_row if field.line - 1 != table.start)
    return table._replace(fields=by_row, other_readings=by_column)


def _is_by_column(rows: Sequence[Row], meanings: Sequence[str], in_head: bool) -> bool:
    """One row of values, or the revisions of one record; not a list of other things."""
    names = {key_of(cell.name) for cell in rows[0]}
    known = [meaning for meaning in meanings if meaning in _OF_A_RECORD]
    has_standing = "status" in known or "marking" in known
    if not has_standing and not ("date" in known and sum(map(bool, meanings)) > 1):
        return False
    if meanings[0] not in _OF_A_RECORD and "](" in rows[1][0].text:
        return False
    if len(rows) == 2:
        return in_head or len(known) > 1
    is_history = len(known) > 1 or not names.isdisjoint(_OF_A_HISTORY)
    return in_head and has_standing and is_history and names.isdisjoint(_OF_A_LIST)


def _column_fields(rows: Sequence[Row]) -> tuple[Field, ...]:
    pairs = (pair for row in rows[1:] for pair in zip(rows[0], row, strict=False))
    return tuple(_field(name, [cell]) for name, cell in pairs)


def _is_quoted(row: Row) -> bool:
    """Whether its name and its value are code, as in a table of settings."""
    return len(row) > 1 and row[0].is_code and row[1].is_code


def _row_fields(row: Row, in_head: bool) -> Iterator[Field]:
    if _is_quoted(row) and not in_head:
        return
    if len(row) % 2 == 0 and any(meaning_of(cell.name) for cell in row[2::2]):
        yield from (_field(name, [cell]) for name, cell in zip(row[::2], row[1::2], strict=True))
    else:
        yield _field(row[0], row[1:])


def _field(name: _Cell, cells: Row) -> Field:
    filled = [cell for cell in cells if cell.text] or cells[:1]
    span = filled[0].span if filled else None
    text, line = " | ".join(cell.text for cell in filled), (span or name.span).start + 1
    return Field(name.name, meaning_of(name.name), text, line, "cell", span)


def _html_rows(lines: Sequence[str], start: int, stop: int) -> list[Row]:
    text = "\n".join(lines[start:stop])
    rows: list[list[_Cell]] = [[]]
    opened, line, counted = None, start, 0
    for part in _HTML_PART.finditer(text):
        if opened is not None:
            inner = text[opened : part.start()]
            first, inner = opened + margin(inner), inner.strip()
            line, counted = line + text.count("\n", counted, first), first
            begin, end = (at - text.rfind("\n", 0, at) - 1 for at in (first, first + len(inner)))
            span = Span(line, begin, line + inner.count("\n"), end)
            rows[-1].append(_Cell(" ".join(inner.split()), span))
        if part[1] or part[2]:
            rows.append([])
        opened = None if part[1] or part[3] else part.end()
    return [row for row in rows if row]
