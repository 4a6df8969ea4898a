"""Classes a file by where it is, and knows where the project ends."""

import os
import posixpath
import re
from collections.abc import Collection, Sequence
from functools import cached_property

from knowsite.gate.content import MANIFESTS, declared_in_bytes
from knowsite.gate.public import Private
from knowsite.gate.survey import survey
from knowsite.model.limits import MAX_TEXT_BYTES
from knowsite.sources.git import toplevel
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree, is_top, is_within, join

SEAT_PATH = re.compile(r"(?:^|/)seats/[^/]+/(?:lore(?:/|$)|learned\.md[^/]*$)", re.I)
_IN_SEAT = "is in a seat's private lore"
_LINKED_FROM_SEAT = "is what a symlink in a seat's private lore points to"


class Places:
    def __init__(self, tree: Tree, stores: Sequence[Store], public_classes: Collection[str]):
        self._tree = tree
        self._stores = stores
        self._public_classes = public_classes
        self._root = tree.root.as_posix()
        self._folders: dict[str, str | None] = {}
        self.manifests_read: set[str] = set()
        self.survey = survey(tree, stores, [self.relative(bound) for bound in self._bounds])

    def absolute(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self._root, path))

    def relative(self, path: str | os.PathLike[str]) -> str:
        return os.path.relpath(os.path.abspath(path), self._tree.root).replace(os.sep, "/")

    def private(self, path: str, real: str) -> Private | None:
        """Classes a file by its place. `real` is `path` with its symlinks followed."""
        if reason := self._of_file(path):
            return Private(path, 1, reason)
        if real != path:
            reason = self._of_folder(real) if self._tree.is_dir(real) else self._of_file(real)
            if reason:
                return Private(path, 1, f"is a symlink to something that {reason}")
        return None

    def in_project(self, real: str) -> bool:
        if ".git" in real and ".git" in real.split("/"):
            return False
        if not real.startswith(".."):
            return True
        whole = self.absolute(real)
        return any(is_within(whole, bound) for bound in self._bounds)

    @cached_property
    def _bounds(self) -> set[str]:
        """The enclosing work tree, and each source with its own."""
        bounds = {toplevel(self._tree.root) or self._tree.root}
        for store in self._stores:
            if not store.traits.all_private and (store.options.path or store.path.startswith("..")):
                folder = (self._tree.root / store.path).resolve()
                bounds.add(toplevel(folder) or folder)
                bounds.add((self._tree.root / store.base).resolve())
        return {bound.as_posix() for bound in bounds}

    def _of_file(self, path: str) -> str | None:
        folder, _, name = path.rpartition("/")
        if name.lower().startswith("learned.md") and self._is_seat_notes(path):
            return "is a seat's LEARNED.md"
        if path in self.survey.link_targets:
            return _LINKED_FROM_SEAT
        return self._of_folder(folder or ".")

    def _is_seat_notes(self, path: str) -> bool:
        return bool(SEAT_PATH.search(self.absolute(path))) or path in self.survey.notes

    def _of_folder(self, folder: str) -> str | None:
        unknown = []
        while folder not in self._folders:
            unknown.append(folder)
            if is_top(self.absolute(folder)):
                break
            folder = posixpath.normpath(f"{folder}/..")
        reason = self._folders.get(folder)
        for below in reversed(unknown):
            reason = self._folders[below] = reason or self._own_reason(below)
        return reason

    def _own_reason(self, folder: str) -> str | None:
        whole = self.absolute(folder)
        if folder in self.survey.lore_folders or SEAT_PATH.search(whole):
            return _IN_SEAT
        if folder in self.survey.link_targets:
            return _LINKED_FROM_SEAT
        if whole.endswith("/.git/kontext"):
            return "is in kontext's local inbox"
        for name in self._manifests_in(folder):
            path = join(folder, name)
            self.manifests_read.add(path)
            try:
                data = self._tree.read(path, MAX_TEXT_BYTES)
            except OSError:
                return f"is beside or below {path}, which cannot be read and so counts as private"
            if found := declared_in_bytes(data, name, self._public_classes):
                return f"is covered by {path}:{found.line}, which {found.reason}"
        return None

    def _manifests_in(self, folder: str) -> list[str]:
        names: Sequence[str] = MANIFESTS
        if not folder.startswith(".."):  # listing finds any letter case, but only of our own
            try:
                names = [c.name for c in self._tree.children(folder) if c.name.lower() in MANIFESTS]
            except OSError:
                names = MANIFESTS
        return [name for name in names if self._tree.is_file(join(folder, name))]
