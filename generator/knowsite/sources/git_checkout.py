"""A working tree, and the way between its paths and those of the folder that knowsite was given."""

import os
import posixpath
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from knowsite.sources import git
from knowsite.sources.git_files import SUBMODULE, Tracked, tracked_files
from knowsite.sources.git_tree import GitTree
from knowsite.sources.tree import Tree, join


class Checkout:
    """One working tree, with the files that git tracks in it.

    A path is "inner" when it starts from `top`, and "outer" when it starts from the root.
    """

    def __init__(self, tree: Tree, top: Path, *, in_git: bool = True) -> None:
        self.tree = tree
        self.top = top
        self.in_git = in_git
        self._root, self._top = tree.root.as_posix(), top.as_posix()
        self._inner_folders: dict[str, str] = {}
        self._outer_folders: dict[str, str] = {}

    @property
    def is_snapshot(self) -> bool:
        """Whether the run reads this repository's index, or one of its commits."""
        return isinstance(self.tree, GitTree) and self.tree.top == self.top

    @cached_property
    def tracked(self) -> Mapping[str, Tracked]:
        """The tracked files, by inner path. Raises GitError."""
        if isinstance(self.tree, GitTree) and self.is_snapshot:
            return self.tree.files
        return tracked_files(self.top)

    @cached_property
    def submodules(self) -> list[str]:
        return [path for path, tracked in self.tracked.items() if tracked.mode == SUBMODULE]

    def inner(self, path: str) -> str:
        return _rebased(path, self._root, self._top, self._inner_folders)

    def outer(self, path: str) -> str:
        return _rebased(path, self._top, self._root, self._outer_folders)


class Checkouts:
    """One Checkout for each repository, so that git is asked each question once."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._by_top: dict[Path, Checkout] = {}
        self._by_path: dict[str, Checkout] = {}

    def holding(self, path: str) -> Checkout:
        """Returns the checkout that holds a path.

        Outside git, it stands for the root, or for `path` when that is beside the root.
        """
        if path not in self._by_path:
            root = self._tree.root
            real = Path(os.path.normpath(root / self._tree.resolve(path)))
            found = git.toplevel(real)
            top = found or (root if real.is_relative_to(root) else real)
            checkout = Checkout(self._tree, top, in_git=found is not None)
            self._by_path[path] = self._by_top.setdefault(top, checkout)
        return self._by_path[path]


def _rebased(path: str, start: str, end: str, folders: dict[str, str]) -> str:
    if start == end:
        return path
    folder, _, name = path.rpartition("/")
    if folder not in folders:
        folders[folder] = posixpath.relpath(f"{start}/{folder}", end)
    # From above `end`, the last step may lead back towards it.
    if name in (".", "..") or folders[folder].endswith(".."):
        return posixpath.relpath(f"{start}/{path}", end)
    return join(folders[folder], name)
