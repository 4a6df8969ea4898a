"""Reads a SQLite file that another process may be writing, and leaves no trace beside it.

A plain read-only connection to a database in WAL mode creates `-wal` and `-shm` files and
cannot remove them, so the way in depends on which of those are there already.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
Query = Callable[[sqlite3.Connection], T]

WAIT_SECONDS = 3.0
_ATTEMPTS = 8
_WAL_VERSIONS = b"\x02\x02"  # bytes 18 and 19 of the header


class KeptChanging(Exception):
    """Raised when the file changed during every attempt to read it without a lock."""


def query_file(path: Path, header: bytes, query: Query[T]) -> T:
    if header[18:20] != _WAL_VERSIONS:
        return _connect(path, "mode=ro", query)
    log, index = Path(f"{path}-wal"), Path(f"{path}-shm")
    for _ in range(_ATTEMPTS):
        before = _versions(path, log)
        shared = log.exists() and index.exists()
        try:
            if shared:  # SQLite's own locks give one consistent view
                return _connect(path, "mode=ro&readonly_shm=1", query)
            if log.exists():
                result = _query_copy(path, log, query)
            else:
                result = _connect(path, "immutable=1", query)
        except (sqlite3.Error, FileNotFoundError):
            if _versions(path, log) == before:
                raise
        else:
            # Neither way took a lock, so the result counts only if nothing wrote meanwhile.
            if _versions(path, log) == before:
                return result
    raise KeptChanging


def query_bytes(data: bytes, query: Query[T]) -> T:
    """Runs a query on a database held in memory, such as one from git."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(data[:18] + b"\x01\x01" + data[20:])  # memory has no WAL mode
        return query(connection)


def _connect(path: Path, parameters: str, query: Query[T]) -> T:
    address = f"{path.as_uri()}?{parameters}"
    with closing(sqlite3.connect(address, uri=True, timeout=WAIT_SECONDS)) as connection:
        connection.execute("BEGIN")
        return query(connection)


def _query_copy(path: Path, log: Path, query: Query[T]) -> T:
    """Runs a query on a temporary copy of a database and its log.

    A log without its index can only be read by building one, which must happen elsewhere.
    """
    with tempfile.TemporaryDirectory(prefix="knowsite-") as folder:
        copy = Path(folder) / "copy.db"
        shutil.copyfile(path, copy)
        shutil.copyfile(log, f"{copy}-wal")
        return _connect(copy, "mode=ro", query)


def _versions(*paths: Path) -> list[tuple[int, int] | None]:
    versions: list[tuple[int, int] | None] = []
    for path in paths:
        try:
            found = os.stat(path)
            versions.append((found.st_size, found.st_mtime_ns))
        except FileNotFoundError:
            versions.append(None)
    return versions
