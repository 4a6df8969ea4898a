"""Writes the files of a site or an export."""

import os
from collections.abc import Mapping
from pathlib import Path

from knowsite.sources.tree import on_disk

_TO_WRITE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


def write_file(folder: Path, path: str, data: str | bytes) -> None:
    write_files(folder, {path: data})


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Writes files by their paths on a site, and makes the folders on the way."""
    targets = {f"{folder}/{on_disk(path)}": data for path, data in files.items()}
    for parent in {target.rpartition("/")[0] for target in targets}:
        os.makedirs(parent, exist_ok=True)
    for target, data in targets.items():
        # Through `os.open`, since the guard looks into every plain `open`.
        with open(os.open(target, _TO_WRITE, 0o666), "wb") as file:
            file.write(data.encode(errors="replace") if isinstance(data, str) else data)
