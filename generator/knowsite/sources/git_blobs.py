"""The contents of files in git's store, through one long-lived process."""

import hashlib
import os
import subprocess
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple, cast

from knowsite.sources import git

# So few names always fit in a pipe, and so writing never waits for git to be read.
_NAMES_AT_ONCE = 60
_SKIP_BYTES = 1 << 20


class Blob(NamedTuple):
    data: bytes
    whole: bool  # False: cut at the limit


class Blobs:
    def __init__(self, top: Path) -> None:
        self._top = top
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # a forked worker needs its own

    def read(self, name: str, limit: int) -> Blob:
        return next(self.read_each([name], limit))

    def read_each(self, names: Sequence[str], limit: int) -> Iterator[Blob]:
        """Yields the named blobs in order. Read it to its end before asking for more."""
        for first in range(0, len(names), _NAMES_AT_ONCE):
            asked = names[first : first + _NAMES_AT_ONCE]
            questions, answers = self._pipes()
            try:
                questions.write("".join(f"{name}\n" for name in asked).encode())
                questions.flush()
            except OSError:
                raise _missing_blob_error() from None
            for _ in asked:
                yield _next_blob(answers, limit)

    def _pipes(self) -> tuple[IO[bytes], IO[bytes]]:
        if os.getpid() not in self._processes:
            started = self._processes[os.getpid()] = git.start(self._top, "cat-file", "--batch")
            weakref.finalize(self, _stop, started, os.getpid())
        process = self._processes[os.getpid()]
        return cast("IO[bytes]", process.stdin), cast("IO[bytes]", process.stdout)


def is_named(data: bytes, name: str) -> bool:
    """Whether git would store `data` under `name`."""
    algorithm = "sha1" if len(name) == 40 else "sha256"
    digest = hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False)
    return digest.hexdigest() == name


def _next_blob(answers: IO[bytes], limit: int) -> Blob:
    header = answers.readline().split()
    if len(header) != 3:
        raise _missing_blob_error()
    size = int(header[2])
    data = answers.read(min(size, limit))
    left = size - len(data) + 1  # a newline follows
    while left and (skipped := answers.read(min(left, _SKIP_BYTES))):
        left -= len(skipped)
    if left:
        raise _missing_blob_error()
    return Blob(data, size <= limit)


def _missing_blob_error() -> git.GitError:
    return git.GitError("this clone lacks the contents of some files; clone it without `--filter`")


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    if os.getpid() == owner:
        # Closing its input is not enough: forked workers may hold that pipe open.
        process.kill()
        process.communicate()
