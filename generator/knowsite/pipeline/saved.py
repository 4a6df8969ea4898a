"""What a question has read of a store, kept on disk so that the next reads only what has changed.

A project that holds anything private has no such file: a public text may be a copy of a private
one, or may have been public only until now.
"""

import hashlib
import json
import os
import pickle
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from platformdirs import user_cache_path

from knowsite.model.grouping import grouped
from knowsite.pipeline.reading import ReadCache
from knowsite.sources import git
from knowsite.sources.tree import on_disk

_FEWEST_FILES = 50  # fewer are read in no time
_KEPT_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = 4


class SavedReadings:
    """Loads and saves a project's readings.

    Where the file is missing, damaged or cannot be written, a question is only slower. The file's
    first line lists the files that were read, and the readings follow.
    """

    def __init__(self, root: Path) -> None:
        self._root, self._file = root, _folder_of(root) / _name(root)
        self._program = _program()
        self.cache = ReadCache()
        with suppress(OSError), self._file.open("rb") as file:
            file.readline()
            checksum, data = file.read(_CHECKSUM_BYTES), file.read()
            if checksum == self._checksum(data):
                self.cache = pickle.loads(data)
                self.cache.has_changed = False

    def save(self) -> None:
        if not self.cache.has_changed and self._file.exists():
            return
        folder = self._file.parent
        with suppress(OSError):
            self._file.unlink(missing_ok=True)
            if len(self.cache) >= _FEWEST_FILES:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                data = pickle.dumps(self.cache, pickle.HIGHEST_PROTOCOL)
                with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
                    file.writelines((self._listing(), self._checksum(data), data))
                os.replace(file.name, self._file)
                _remove_old(folder.parent)

    def _listing(self) -> bytes:
        parts = (on_disk(path).rpartition("/") for path in self.cache.paths())
        by_folder = grouped((f"{self._root}/{folder}", name) for folder, _, name in parts)
        return f"{json.dumps(by_folder)}\n".encode()

    def _checksum(self, data: bytes) -> bytes:
        return crc32(data, self._program).to_bytes(_CHECKSUM_BYTES)


def is_wanted() -> bool:
    return not os.environ.get("KNOWSITE_NO_CACHE")


def forget(root: Path) -> None:
    """Deletes the readings of a whole repository: each folder may have been asked about alone."""
    shutil.rmtree(_folder_of(root), ignore_errors=True)


def forget_deleted() -> None:
    """Deletes each saved file, of whichever project, that holds the reading of a file now gone."""
    for saved in _readings().glob("*/*"):
        if not _is_current(saved):
            with suppress(OSError):
                saved.unlink()
                saved.parent.rmdir()  # unless it holds another


def _is_current(saved: Path) -> bool:
    try:
        # Through `os.open`, or a build's guard would class every project's saved readings.
        with open(os.open(saved, os.O_RDONLY), "rb") as file:
            listing = json.loads(file.readline())
        return all(set(os.listdir(folder)).issuperset(names) for folder, names in listing.items())
    except (OSError, ValueError, AttributeError, TypeError):  # damaged, or a folder has gone
        return False


def _readings() -> Path:
    return user_cache_path("knowsite") / "readings"


def _folder_of(root: Path) -> Path:
    return _readings() / _name(git.toplevel(root) or root)


def _name(folder: Path) -> str:
    return hashlib.sha256(os.fsencode(folder)).hexdigest()[:24]


def _program() -> int:
    """Returns a checksum that changes with Python, any installed package and any file of ours."""
    paths = list(filter(os.path.isdir, sys.path[1:]))
    for folder, inner, names in os.walk(Path(__file__).parents[1]):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        paths += (f"{folder}/{name}" for name in sorted(names))
    return crc32(ascii([sys.version, *((p, os.stat(p).st_ctime_ns) for p in paths)]).encode())


def _remove_old(readings: Path) -> None:
    for folder in readings.iterdir():
        if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
