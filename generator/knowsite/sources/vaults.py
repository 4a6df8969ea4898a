"""Obsidian vaults, in which a link names a file and not its path."""

import os
import posixpath

from knowsite.model.grouping import grouped
from knowsite.model.words import caseless
from knowsite.sources.folders import is_generated
from knowsite.sources.tree import Tree, is_top, join, walk


def vault_of(tree: Tree, folder: str) -> str | None:
    """Finds the nearest folder at or above `folder` with `.obsidian`, inside its repository."""
    while not tree.is_dir(join(folder, ".obsidian")):
        whole = posixpath.normpath(posixpath.join(tree.root.as_posix(), folder))
        if is_top(whole) or os.path.exists(f"{whole}/.git"):
            return None
        folder = posixpath.normpath(f"{folder}/..")
    return folder


class Vaults:
    """Finds files by name. Each vault is listed once, when a link first needs it."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._names: dict[str, dict[str, list[str]]] = {}

    def files_named(self, name: str, source: str) -> list[str]:
        """Returns the files whose path ends with `name`, the nearest to `source` first."""
        tree, folder = self._tree, posixpath.dirname(source) or "."
        vault, root = vault_of(tree, folder) or folder, tree.root.as_posix()
        if vault not in self._names:
            # The vault may be above the root.
            paths = walk(tree, vault, self._is_skipped)
            from_root = (posixpath.relpath(f"{root}/{path}", root) for path in paths)
            self._names[vault] = grouped((caseless(posixpath.basename(p)), p) for p in from_root)
        ending = "/" + caseless(posixpath.normpath(name)).removeprefix("../").lstrip("/")
        found = [
            path
            for suffix in (ending, f"{ending}.md")
            for path in self._names[vault].get(posixpath.basename(suffix), ())
            if caseless(f"/{path}").endswith(suffix)
        ]
        beside = posixpath.dirname(source)
        return sorted(found, key=lambda p: (posixpath.dirname(p) != beside, p.count("/"), p))

    def _is_skipped(self, folder: str) -> bool:
        return posixpath.basename(folder).startswith(".") or is_generated(self._tree, folder)
