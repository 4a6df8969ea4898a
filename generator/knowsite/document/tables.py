"""The fields of a table: a name and a value in each row, or in each column."""

from collections.abc import Iterator, Sequence

from knowsite.document.parts import Block
from knowsite.syntax.field import Field, Stretch
from knowsite.syntax.lines import Line
from knowsite.syntax.text import joined
from knowsite.vocabulary import key_of, meaning_of

_HEADERS = {
    *("", "field", "key", "attribute", "property", "item", "metadata", "name"),
    "feld",
    "champ",
}
_OF_A_GLOSSARY = {"meaning", "effect", "result", "purpose"}
_OF_A_LIST = {"adr", "title", "option", "decision", "record", "name", "id"}
_OF_A_HISTORY = {"revision", "version", "rev"}
_OF_A_RECORD = {"status", "date", "created", "modified", "authors", "owner", "tags", "marking"}


Row = Sequence[Line]  # its cells


def table_of(lines: Sequence[Line], *, in_head: bool, after_text: bool) -> Block:
    """Reads the fields of a table.

    `after_text` says that a paragraph stands above it in its section.
    """
    rows, has_header = [line.cells for line in lines if line.cells], lines[0].is_header
    # Below a paragraph, a table that states no status or date is no header, though it stands there.
    stands = any(meaning_of(_name(row[0])) in ("status", "date") for row in rows)
    if after_text and not stands and all(map(_is_quoted, rows[has_header:])):
        in_head = False
    return _read(rows, Block("table", lines), has_header, in_head)


def _read(rows: Sequence[Row], table: Block, has_header: bool, in_head: bool) -> Block:
    if not rows:
        return table
    across = [meaning_of(_name(cell)) for cell in rows[0]]
    down = [meaning_of(_name(row[0])) for row in rows[1:]]
    by_row = tuple(field for row in rows for field in _row_fields(row, in_head))
    if len(rows) > 1 and not any(down) and _is_by_column(rows, across, in_head):
        return table._replace(fields=_column_fields(rows), other_readings=by_row)

    known = _OF_A_RECORD.intersection(field.meaning for field in by_row)
    if not in_head and known <= {"marking"} and len(rows[0]) > 2:  # it compares several things
        return table._replace(other_readings=tuple(f._replace(place="aside") for f in by_row))
    explains = any(key_of(_name(cell)) in _OF_A_GLOSSARY for cell in rows[0][1:])
    by_column = _column_fields(rows) if in_head and len(rows) == 2 and not explains else ()
    if not known or known == {"owner"}:
        return table._replace(other_readings=by_row + by_column)
    if has_header and not across[0] and key_of(_name(rows[0][0])) in _HEADERS:
        by_row = tuple(field for field in by_row if field.line - 1 != table.start)
    return table._replace(fields=by_row, other_readings=by_column)


def _is_by_column(rows: Sequence[Row], meanings: Sequence[str], in_head: bool) -> bool:
    """Whether a table's first row names fields of the record.

    It then holds one row of values, or the revisions of one record; not a list of other things.
    """
    names = {key_of(_name(cell)) for cell in rows[0]}
    known = [meaning for meaning in meanings if meaning in _OF_A_RECORD]
    has_standing = "status" in known or "marking" in known
    if not has_standing and not ("date" in known and sum(map(bool, meanings)) > 1):
        return False
    if meanings[0] not in _OF_A_RECORD and rows[1][0].text.marked("link"):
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
    return len(row) > 1 and all(cell.text.is_all("code") for cell in row[:2])


def _row_fields(row: Row, in_head: bool) -> Iterator[Field]:
    if _is_quoted(row) and not in_head:
        return
    if len(row) % 2 == 0 and any(meaning_of(_name(cell)) for cell in row[2::2]):
        yield from (_field(name, [cell]) for name, cell in zip(row[::2], row[1::2], strict=True))
    else:
        yield _field(row[0], row[1:])


def _field(name: Line, cells: Row) -> Field:
    filled = [cell for cell in cells if not cell.text.is_empty] or cells[:1]
    where = Stretch(filled[0], 0, filled[0], len(filled[0].text)) if filled else None
    text, line = joined((cell.text for cell in filled), " | "), (filled or [name])[0].at + 1
    return Field(_name(name), meaning_of(_name(name)), text, line, "cell", where)


def _name(cell: Line) -> str:
    return " ".join(cell.text[:200].split()).strip(" :：*")
