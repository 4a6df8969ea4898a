"""Obsidian vaults, in which a link names a file and not its path."""

import os
import posixpath
import unicodedata
from collections import defaultdict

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
            self._names[vault] = defaultdict(list)
            for path in walk(tree, vault, self._is_skipped):
                own = posixpath.relpath(f"{root}/{path}", root)  # the vault may be above the root
                self._names[vault][_key(posixpath.basename(path))].append(own)
        ending = "/" + _key(posixpath.normpath(name)).removeprefix("../").lstrip("/")
        found = [
            path
            for suffix in (ending, f"{ending}.md")
            for path in self._names[vault].get(posixpath.basename(suffix), ())
            if _key(f"/{path}").endswith(suffix)
        ]
        return sorted(
            found,
            key=lambda path: (
                posixpath.dirname(path) != posixpath.dirname(source),
                path.count("/"),
                path,
            ),
        )

    def _is_skipped(self, folder: str) -> bool:
        return posixpath.basename(folder).startswith(".") or is_generated(self._tree, folder)


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
