"""The rows of a Subfloor database or snapshot that may be published. Both give the same rows."""

import errno
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from knowsite.formats.subfloor.schema import (
    DECISIONS,
    DELETED_SHELL,
    IDENTITY,
    IDENTITY_KINDS,
    MEASURED_ONLY,
    MEASURED_SEED,
    MEASURED_STATE,
    SHELLS,
    STATE,
    require_columns,
    wanted_columns,
)
from knowsite.formats.subfloor.snapshot import Record, Value, parse_snapshot
from knowsite.model.facts import Row
from knowsite.sources.decode import decode
from knowsite.sources.store import UnreadableDatabase
from knowsite.sources.tree import Tree, WorkingTree

if TYPE_CHECKING:
    import sqlite3

# A snapshot also holds every conversation, so it outgrows any other text file.
MAX_SNAPSHOT_BYTES = 256 * 1024 * 1024
_MAGIC = b"SQLite format 3\x00"
_NOT_PROSE = ("_at", "date", "kind", "priority", "source_tag", "status")
_INTEGER = re.compile(r"-?[0-9]{1,18}")
Tables = dict[str, list[Record]]


def read_rows(tree: Tree, path: str, publish: Sequence[str]) -> list[Row]:
    """Reads the publishable rows of a database or a snapshot.

    Deleted rows are left out, and so is all of a deleted shell but its decisions and name.
    """
    try:
        header = _header(tree, path)
        if header.startswith(_MAGIC):
            tables = _from_database(tree, path, header, publish)
        else:
            tables = _from_snapshot(tree.read(path, MAX_SNAPSHOT_BYTES), publish)
    except OSError as error:
        raise UnreadableDatabase(
            1, f"cannot be read ({error.strerror}); check the path and its permissions"
        ) from None
    return [_for_the_gate(row) for row in _rows(tables, publish)]


def _for_the_gate(row: Row) -> Row:
    """Marks a row's prose columns, and adds the figures of a row that is only counted."""
    prose = tuple(column for column in row.values if not column.endswith(_NOT_PROSE))
    return row._replace(prose=prose, figures=_figures(row) if row.table in MEASURED_ONLY else None)


def _figures(row: Row) -> Mapping[str, int | str | None]:
    return {
        "shell_id": row.values["shell_id"],
        "retired_at": 1 if row.values.get("retired_at") else None,
        "length": state_length(row),
    }


def state_length(row: Row) -> int:
    return int(row.values.get("length") or len(str(row.values.get("current_state") or "")))


def _header(tree: Tree, path: str) -> bytes:
    if not isinstance(tree, WorkingTree):
        return tree.read(path, MAX_SNAPSHOT_BYTES)[:20]
    if not tree.is_file(path):
        raise OSError(errno.EINVAL, "not a regular file")
    with (tree.root / path).open("rb") as file:
        return file.read(20)


def _from_snapshot(data: bytes, publish: Sequence[str]) -> Tables:
    text = decode(data)
    if text is None:
        raise UnreadableDatabase(
            1,
            "is not a SQLite database, or is corrupt or encrypted; "
            "restore it, or point the source at the content.sql snapshot",
        )
    return parse_snapshot(text, wanted_columns(publish))


def _from_database(tree: Tree, path: str, header: bytes, publish: Sequence[str]) -> Tables:
    import sqlite3

    from knowsite.formats.subfloor.sqlite_file import KeptChanging, query_bytes, query_file

    def select(connection: sqlite3.Connection) -> Tables:
        return _select(connection, publish)

    try:
        if isinstance(tree, WorkingTree):
            return query_file((tree.root / path).resolve(), header, select)
        return query_bytes(tree.read(path, MAX_SNAPSHOT_BYTES), select)
    except KeptChanging:
        cause = "kept changing while it was read; try again"
    except (sqlite3.Error, UnicodeError) as error:
        # SQLite's own message can quote the file, so only its code is used.
        code = getattr(error, "sqlite_errorname", None) or "SQLITE_CORRUPT"
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL")):
            cause = "is locked by another process; try again when it has finished"
        elif code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            cause = "is a corrupt database; restore it from a backup"
        else:
            cause = f"cannot be read as it stands ({code}); let Subfloor open it once"
    raise UnreadableDatabase(1, f"{cause}, or point the source at the content.sql snapshot")


def _select(connection: "sqlite3.Connection", publish: Sequence[str]) -> Tables:
    connection.text_factory = lambda data: data.decode(errors="replace")
    # Only real tables: a view could give a forbidden column an allowed name.
    listed = connection.execute("SELECT lower(name) FROM sqlite_master WHERE type = 'table'")
    present = {name for (name,) in listed}
    if not present & {DECISIONS, IDENTITY}:
        raise UnreadableDatabase(
            1,
            f"is a SQLite database but not Subfloor's: it has neither `{DECISIONS}` nor "
            f"`{IDENTITY}`; point the source at shell_db.db",
        )
    tables: Tables = {}
    for table, wanted in wanted_columns(publish).items():
        if table not in present:
            continue
        existing = [row[1].lower() for row in connection.execute(f"PRAGMA table_info({table})")]
        require_columns(table, wanted[0], existing)
        columns = [column for column in wanted if column in existing]
        found = connection.execute(f"SELECT {', '.join(columns)} FROM {table}")
        tables[table] = [Record(dict(zip(columns, row, strict=True)), 1) for row in found]
    return tables


def _rows(tables: Tables, publish: Sequence[str]) -> list[Row]:
    rows = []
    deleted_shells: dict[object, Row] = {}
    for table, columns in wanted_columns(publish).items():
        for key, (values, line) in sorted(_by_key(table, columns, tables).items()):
            if values.pop("is_deleted", None):
                if table == SHELLS:
                    del values["current_state"]
                    deleted_shells[key] = Row(DELETED_SHELL, key, values, line)
                continue
            # Decisions are the project's: Subfloor keeps them in force when their shell goes.
            if table != DECISIONS and values.get("shell_id") in deleted_shells:
                continue
            if table == IDENTITY and values["kind"] not in IDENTITY_KINDS:
                continue
            state = values.pop("current_state", None)
            unpublished_seed = values.get("kind") == "seed" and "seeds" not in publish
            name = MEASURED_SEED if table == IDENTITY and unpublished_seed else table
            rows.append(Row(name, key, values, line))
            if state:
                name = STATE if "state" in publish else MEASURED_STATE
                rows.append(Row(name, key, {"shell_id": key, "current_state": state}, line))
    deciders = {row.values["shell_id"] for row in rows if row.table == DECISIONS}
    return rows + [row for key, row in deleted_shells.items() if key in deciders]


def _by_key(
    table: str, columns: Sequence[str], tables: Mapping[str, list[Record]]
) -> dict[int, tuple[dict[str, str | int | None], int]]:
    found = {}
    for record in tables.get(table, ()):
        values = {column: _plain(column, record.values.get(column)) for column in columns}
        key = values[columns[0]]
        if not isinstance(key, int):
            raise UnreadableDatabase(
                record.line,
                f"has a row of `{table}` whose `{columns[0]}` is not a whole number; correct it",
            )
        found[key] = (values, record.line)
    return found


def _plain(column: str, value: Value) -> str | int | None:
    if value is None:
        return None
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    if column.endswith("_id") or column in ("is_deleted", "frozen"):
        return int(text) if _INTEGER.fullmatch(text) else text
    text = text.removeprefix("\ufeff")  # of a file that was stored whole; it hides front matter
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
