"""The one file or folder that a name in an entry means."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from knowsite.analysis.globs import composed
from knowsite.history.code.definitions import is_test
from knowsite.history.code.files import CodeFiles, NameIndex, from_base, is_below
from knowsite.history.code.mentions import NamedPath
from knowsite.model.entry import Entry
from knowsite.sources.tree import join

# To name one of these says nothing of where a decision applies.
_EVERYWHERE = frozenset(
    {
        *("src", "source", "lib", "libs", "app", "apps", "pkg", "packages", "internal", "modules"),
        *("crates", "main", "java", "test", "tests", "spec", "docs", "doc", ".github", "public"),
    }
)
_SETTINGS = (".json", ".yml", ".yaml", ".toml", ".xml", ".ini")
# Such a name means the file at the top, or one that the program reads where it runs.
_ANY_SETTINGS = re.compile(
    r"(?:config|settings|package|manifest|data)\.(?:json|ya?ml|toml|xml|ini)"
)


class Subject(NamedTuple):
    """An entry, with its file and its store's base as inner paths."""

    entry: Entry
    source: str
    base: str


class CodePath(NamedTuple):
    """The file or folder that a name in an entry stands for."""

    path: str = ""  # empty where it means several things, or something that is not code
    is_folder: bool = False


def candidates(names: NameIndex, path: NamedPath, base: str) -> tuple[list[str], list[str]]:
    """Returns the files and the folders that a path could mean."""

    def among(found: list[str]) -> list[str]:
        inside = [each for each in found if is_below(each, base)]
        whole = (path.text,) if path.is_whole else (path.text, join(base, path.text))
        exact = [each for each in inside if composed(each) in whole]
        if _ANY_SETTINGS.fullmatch(path.text) and not exact:
            return []
        if "/" not in path.text and (path.is_folder or path.text.endswith(_SETTINGS)):
            # What a test has of that name stands in for the real thing.
            inside = [each for each in inside if each in exact or not is_test(each)]
        # A bare `package.json` may be any of them, although one stands at the top.
        return (
            exact if path.is_whole or (exact and ("/" in path.text or path.is_folder)) else inside
        )

    files = [] if path.is_folder else among(names.files(path.text))
    is_a_folder_name = path.is_folder or path.is_whole or "/" in path.text
    return files, among(names.folders(path.text)) if is_a_folder_name else []


def resolve_paths(
    files: CodeFiles, paths: Iterable[tuple[NamedPath, str]]
) -> dict[tuple[NamedPath, str], CodePath | None]:
    """Returns what each path means below its base, or None when none of today's files matches."""
    possible = {(path, base): candidates(files.present, path, base) for path, base in paths}
    files.look_ahead(each for named_files, _ in possible.values() for each in named_files[:2])
    return {(path, base): _meant(files, *found, base) for (path, base), found in possible.items()}


def _meant(
    files: CodeFiles, named_files: list[str], folders: list[str], base: str
) -> CodePath | None:
    found = [CodePath(each) for each in islice(files.public(named_files), 2)]
    found += (CodePath(each, True) for each in islice(filter(files.holds_public, folders), 2))
    if len(found) != 1:
        return CodePath() if found else None
    return found[0] if can_be_governed(files, found[0], base) else CodePath()


def can_be_governed(files: CodeFiles, meant: CodePath, base: str) -> bool:
    """Whether a file or folder is code below `base`, and not one that every project has."""
    if not is_below(meant.path, base):
        return False
    if not meant.is_folder:
        return files.is_code(meant.path)
    steps = from_base(meant.path, base).split("/")
    return not _EVERYWHERE.issuperset(steps) and files.holds_code(meant.path)


def plain_name(name: str) -> str:
    """Returns a name in lower case, without hyphens, underscores and dots.

    `RetryPolicy` lives in `RetryPolicy.java`, `retry_policy.py` or `retry-policy.ts`.
    """
    return name.lower().replace("-", "").replace("_", "").replace(".", "")
