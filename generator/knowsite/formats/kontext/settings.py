"""Reads `kontext.toml`: where an `.ai/` store keeps each kind, and its thresholds."""

import posixpath
import re
import tomllib
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar, cast

from knowsite.diagnostics import configuration_error
from knowsite.model.limits import MAX_FRONT_MATTER_BYTES
from knowsite.sources.decode import decode
from knowsite.sources.folders import as_spelt
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree, join

KIND_FOLDERS = {
    "decision": "decisions",
    "convention": "conventions",
    "learning": "learnings",
    "incident": "incidents",
    "architecture": "architecture",
}
_EXPECTED = {
    str: "text in quotes",
    int: "a whole number, 0 or more",
    dict: "a table",
    list: "a list",
}
T = TypeVar("T")


class Settings(NamedTuple):
    """What `kontext.toml` says, over its defaults."""

    folder: str
    kind_folders: Mapping[str, str]  # folder (from the root) to kind
    max_body_lines: int = 80
    threshold_commits: int = 20
    allowed_secrets: tuple[str, ...] = ()
    as_written: Mapping[str, Any] = {}  # the `store` table, of which a writer needs more


def settings_of(store: Store) -> Settings:
    return cast(Settings, store.settings)


class _Table(NamedTuple):
    file: str
    name: str
    values: dict[str, Any]

    def get(self, key: str, default: T) -> T:
        value: T = self.values.get(key, default)
        if type(value) is not type(default) or (isinstance(value, int) and value < 0):
            raise configuration_error(
                self.file, f"`{self.name}{key}` must be {_EXPECTED[type(default)]}"
            )
        return value

    def table(self, key: str) -> "_Table":
        return _Table(self.file, f"{self.name}{key}.", self.get(key, {}))

    def folder(self, key: str, default: str, start: str) -> str:
        relative = posixpath.normpath(self.get(key, default).replace("\\", "/").strip() or ".")
        if relative.startswith("/") or relative.partition("/")[0] == ".." or "\0" in relative:
            problem = (
                f"`{self.name}{key}` leads out of the repository; give a folder inside it, or "
                "list the other folder under `sources` in mkdocs.yml"
            )
            raise configuration_error(self.file, problem)
        return posixpath.normpath(join(start, relative))


def load_settings(tree: Tree, base: str, folder: str | None = None) -> Settings:
    """Reads the settings of the repository at `base`. A `folder` that is given cannot be moved."""
    places = [join(base, ".kontext.toml"), join(folder or join(base, ".ai"), "kontext.toml")]
    if folder:
        places = [places[1], places[0], join(base, ".ai/kontext.toml")]
    file = next((place for place in places if tree.is_file(place)), "")
    top = _Table(file, "", _parse(tree, file) if file else {})
    store = top.table("store")
    home = folder or store.folder("dir", ".ai", base)
    return Settings(
        folder=home,
        kind_folders=_kind_folders(tree, store.table("kinds"), base, home),
        max_body_lines=store.get("max_body_lines", 80),
        threshold_commits=top.table("freshness").get("threshold_commits", 20),
        allowed_secrets=_patterns(top.table("secrets"), "allow"),
        as_written=store.values,
    )


def _parse(tree: Tree, file: str) -> dict[str, Any]:
    try:
        text = decode(tree.read(file, MAX_FRONT_MATTER_BYTES))
        if text is None:
            raise configuration_error(file, "is not text; save it as UTF-8")
        return tomllib.loads(text)
    except OSError as error:
        raise configuration_error(file, f"cannot be read ({error.strerror})") from None
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        advice = 'write `key = "value"` lines under `[table]` headings, each key once'
        raise configuration_error(
            file, f"is not valid TOML; {advice}", int(line[1]) if line else 1
        ) from None


def _kind_folders(tree: Tree, kinds: _Table, base: str, home: str) -> dict[str, str]:
    folders: dict[str, str] = {}
    # Configured kinds first, so that one may take over another's default folder.
    for kind in (*kinds.values, *KIND_FOLDERS):
        table = kinds.table(kind)
        if "path" in table.values:
            folder = table.folder("path", "", base)
        else:
            folder = table.folder("dir", KIND_FOLDERS.get(kind.lower(), kind), home)
        folders.setdefault(as_spelt(tree, _from_root(tree, folder)), kind.lower())
    return folders


def _from_root(tree: Tree, folder: str) -> str:
    """Shortens a path that leaves the root and comes back.

    `../.ai/decisions` is `decisions` when the root is `.ai` itself.
    """
    if not folder.startswith("../"):
        return folder
    root = tree.root.as_posix()
    return posixpath.relpath(posixpath.join(root, folder), root)


def _patterns(table: _Table, key: str) -> tuple[str, ...]:
    patterns: list[Any] = table.get(key, [])
    for position, pattern in enumerate(patterns, 1):
        try:
            re.compile(pattern)
        except (re.error, TypeError, RecursionError, OverflowError):
            problem = f"item {position} of `{table.name}{key}` is not a regular expression"
            raise configuration_error(table.file, f"{problem}; correct or remove it") from None
    return tuple(patterns)
