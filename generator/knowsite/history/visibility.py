"""Which of a repository's files, past or present, may count for anything on the site."""

import os
import posixpath

from knowsite.gate import Gate
from knowsite.gate.content import MANIFESTS
from knowsite.model.limits import MAX_TEXT_BYTES
from knowsite.sources.git_blobs import Blobs
from knowsite.sources.git_checkout import Checkout
from knowsite.sources.git_files import SUBMODULE, SYMLINK
from knowsite.sources.git_log import Change, Log


class Visibility:
    """Tells whether a file is or was public. Paths are inner ones."""

    def __init__(self, checkout: Checkout, gate: Gate) -> None:
        self._checkout = checkout
        self._gate = gate
        self.blobs = Blobs(checkout.top)
        self._known: dict[str, bool] = {}
        self._packs: dict[str, bool] = {}

    def is_public(self, path: str) -> bool:
        """Whether a file that is tracked or on disk is public.

        A sparse checkout has only the names of some.
        """
        outer = self._checkout.outer(path)
        state = self._gate.look(outer)
        return state.kind == "file" or not (state.private or self._gate.place(outer))

    def was_public(self, path: str, log: Log) -> bool:
        """Whether a file of the log is public. One that has gone is classed by its last content."""
        if path not in self._known:
            self._known[path] = self._gate.look(self._checkout.outer(path)).kind == "file" or (
                self.is_public(path)
                and not self.held_private(path, log.changes[path][-1])
                and not self._was_in_a_pack(posixpath.dirname(path), log)
            )
        return self._known[path]

    def held_private(self, path: str, last: Change) -> bool:
        """Whether the file's content at that change was private."""
        if last.mode == SUBMODULE:
            return False
        data = self.blobs.read(last.blob, MAX_TEXT_BYTES).data
        if last.mode == SYMLINK:
            target = posixpath.join(posixpath.dirname(path), os.fsdecode(data))
            return not self.is_public(posixpath.normpath(target).lstrip("/"))
        return self._gate.classify(self._checkout.outer(path), data) is not None

    def _was_in_a_pack(self, folder: str, log: Log) -> bool:
        """Whether a manifest that has gone too made the folder private."""
        if folder not in self._packs:
            manifests = (posixpath.join(folder, name) for name in MANIFESTS)
            self._packs[folder] = any(
                self.held_private(path, log.changes[path][-1])
                for path in manifests
                if path in log.changes and log.changes[path][-1].deleted
            ) or (bool(folder) and self._was_in_a_pack(posixpath.dirname(folder), log))
        return self._packs[folder]
