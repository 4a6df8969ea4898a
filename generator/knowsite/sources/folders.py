"""Tells a project's own folders from generated ones, dependencies and fixtures."""

import posixpath
from collections.abc import Iterator

from knowsite.config.members import MEMBERS
from knowsite.model.limits import MAX_TEXT_BYTES
from knowsite.sources.decode import decode
from knowsite.sources.tree import Child, Tree, join

_NEVER_KNOWLEDGE = frozenset(
    {"node_modules", "bower_components", "site-packages", "__pycache__", ".git", ".hg", ".svn"}
)
_NEVER_TRACKED = frozenset({".git", ".venv", "venv", "node_modules"})
_OTHERS_FILES = frozenset(
    {
        *("vendor", "vendors", "vendored", "third_party", "third-party", "thirdparty", "pods"),
        *("deps", "_deps", "venv", "dist", "target", "_build", "_site", "htmlcov"),
        *("test", "tests", "__tests__", "e2e", "testdata", "test-data", "test_data"),
        *("fixture", "fixtures", "__fixtures__", "test-fixtures", "test_fixtures"),
        *("__snapshots__", "__mocks__", "integration-tests"),
        *(".venv", ".tox", ".nox", ".cache", ".terraform", ".yarn", ".gradle", ".next"),
        *(".worktrees", "worktrees", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
    }
)


def children_of(tree: Tree, folder: str) -> list[Child]:
    try:
        return tree.children(folder)
    except OSError:
        return []


def name_of(tree: Tree, path: str) -> str:
    return posixpath.basename(posixpath.normpath(posixpath.join(tree.root.as_posix(), path)))


def is_generated(tree: Tree, folder: str) -> bool:
    """Whether a folder holds installed packages, a built site or an export, and so no store."""
    if folder.rpartition("/")[2] in _NEVER_KNOWLEDGE:
        return True
    inside = {child.name for child in children_of(tree, folder)}
    if "pyvenv.cfg" in inside or {"sitemap.xml", "sitemap.xml.gz"} <= inside:
        return True
    return "entries.json" in inside and not inside.isdisjoint(
        {"index.html", "index.md", "mkdocs.yml", "llms.txt", "docs"}
    )


def is_foreign(tree: Tree, folder: str) -> bool:
    """Whether any store in a folder would not be the project's own."""
    parent, _, name = folder.rpartition("/")
    if name.lower() in _OTHERS_FILES or folder.endswith(MEMBERS) or is_generated(tree, folder):
        return True
    return parent.rpartition("/")[2].lower() == "seats" and (
        "rigs" in parent.lower().split("/")
        or any(child.name.lower() in ("lore", "learned.md") for child in children_of(tree, folder))
    )


def source_files(tree: Tree, folder: str) -> Iterator[str]:
    """Yields the files below `folder` that a repository would usually track."""
    pending = [folder]
    while pending:
        current = pending.pop()
        for child in (c for c in children_of(tree, current) if c.name not in _NEVER_TRACKED):
            path = join(current, child.name)
            if not child.is_dir or child.is_link:
                yield path
            elif not is_generated(tree, path):
                pending.append(path)


def names_in(tree: Tree, folder: str) -> set[str]:
    """Returns the names in a folder, in lower case."""
    return {child.name.lower() for child in children_of(tree, folder)}


def as_spelt(tree: Tree, path: str) -> str:
    """Returns a path with its last name in the letter case that it has in the tree.

    `Decisions/` is `decisions/` on the Mac where it was made.
    """
    parent, name = posixpath.split(path)
    alike = [c.name for c in children_of(tree, parent or ".") if c.name.lower() == name.lower()]
    return posixpath.join(parent, alike[0]) if alike and name not in alike else path


def read_text(tree: Tree, path: str) -> str:
    try:
        return decode(tree.read(path, MAX_TEXT_BYTES)) or ""
    except OSError:
        return ""
