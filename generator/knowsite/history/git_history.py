"""A repository's log, and which of its files, past or present, may count for anything on a site."""

import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cached_property

from knowsite.gate import Gate
from knowsite.gate.content import MANIFESTS
from knowsite.model.grouping import grouped
from knowsite.model.history import Gap
from knowsite.model.limits import MAX_TEXT_BYTES
from knowsite.sources import git
from knowsite.sources.git_blobs import Blobs
from knowsite.sources.git_checkout import Checkout
from knowsite.sources.git_files import SUBMODULE, SYMLINK
from knowsite.sources.git_log import Change, Log, read_log


class NoHistory(Exception):
    """Raised when a repository's whole history cannot be read."""

    def __init__(self, gap: Gap) -> None:
        super().__init__(gap)
        self.gap = gap


class GitHistory:
    """Reads a repository's log when it is first needed, and tells whether a file is or was public.

    Paths are inner ones, and a commit is its position in the log.
    """

    def __init__(self, checkout: Checkout, gate: Gate) -> None:
        self.checkout, self._gate = checkout, gate
        self._blobs = Blobs(checkout.top)
        self._was_public: dict[str, bool] = {}
        self._packs: dict[str, bool] = {}

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Guards a block that reads the history.

        It raises NoHistory at once where there is none, and for any failure of git inside.
        """
        if not self.checkout.in_git:
            raise NoHistory("no-git")
        try:
            if self._head.shallow:
                raise NoHistory("shallow")
            yield
        except git.GitError:
            raise NoHistory("refused" if self.is_refused else "unreadable") from None

    @property
    def is_refused(self) -> bool:
        """Whether git will not read the repository at all, because of who owns it."""
        try:
            return self.checkout.in_git and not self._head
        except git.GitError as error:
            return "dubious ownership" in str(error) or "unsafe repository" in str(error)

    @cached_property
    def log(self) -> Log:
        commit = self._head.commit
        return read_log(self.checkout.top, commit) if commit else Log([], {})

    @cached_property
    def changed_files(self) -> Mapping[int, Sequence[str]]:
        """The files that each commit changed, private ones included."""
        by_path = self.log.changes.items()
        return grouped((change.commit, path) for path, changes in by_path for change in changes)

    def day_of(self, commit: int) -> date:
        try:
            return date.fromisoformat(self.log.commits[commit].day)
        except ValueError:  # git accepts years that no calendar here has
            return date(1970, 1, 1)

    def read(self, blob: str, limit: int = MAX_TEXT_BYTES) -> bytes:
        """Returns a version of a file, cut at `limit` bytes."""
        return self._blobs.read(blob, limit).data

    def is_public(self, path: str) -> bool:
        """Whether a file that is tracked or on disk is public.

        A sparse checkout has only the names of some.
        """
        outer = self.checkout.outer(path)
        state = self._gate.look(outer)
        return state.kind == "file" or not (state.private or self._gate.place(outer))

    def was_public(self, path: str) -> bool:
        """Whether a file of the log is public. One that has gone is classed by its last content."""
        if path not in self._was_public:
            self._was_public[path] = self._gate.look(self.checkout.outer(path)).kind == "file" or (
                self.is_public(path)
                and not self.held_private(path, self.log.changes[path][-1])
                and not self._was_in_a_pack(posixpath.dirname(path))
            )
        return self._was_public[path]

    def held_private(self, path: str, last: Change) -> bool:
        """Whether the file's content at that change was private."""
        if last.mode == SUBMODULE:
            return False
        data = self.read(last.blob)
        if last.mode == SYMLINK:
            target = posixpath.join(posixpath.dirname(path), os.fsdecode(data))
            return not self.is_public(posixpath.normpath(target).lstrip("/"))
        return self._gate.classify(self.checkout.outer(path), data) is not None

    def _was_in_a_pack(self, folder: str) -> bool:
        """Whether a manifest that has gone too made the folder private."""
        if folder not in self._packs:
            changes = self.log.changes
            manifests = (posixpath.join(folder, name) for name in MANIFESTS)
            self._packs[folder] = any(
                self.held_private(path, changes[path][-1])
                for path in manifests
                if path in changes and changes[path][-1].deleted
            ) or (bool(folder) and self._was_in_a_pack(posixpath.dirname(folder)))
        return self._packs[folder]

    @cached_property
    def _head(self) -> git.Head:
        return git.head(self.checkout.top)
