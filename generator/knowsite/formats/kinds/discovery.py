"""Finds the folders of incidents and of lessons, by their names and by a sample of their files."""

import os
import posixpath
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath

from knowsite.formats.kinds.signs import NUMBER, Signs, is_an_index, is_dated, signs_of
from knowsite.records.selection import is_among_samples, peek, sample_of
from knowsite.sources import record_names as names
from knowsite.sources.folders import name_of, read_text
from knowsite.sources.search import Search
from knowsite.sources.tree import is_within, join
from knowsite.vocabulary import folded, key_of, pattern_of, phrases


def incidents(search: Search) -> Iterator[str]:
    """Finds the folders that are named for incidents, and hold one."""

    def holds_them(folder: str) -> bool:
        is_named = _is_named(search, folder, "incidents")
        sample = _sample(search, _near(search, folder)) if is_named else ()
        is_given = folder == search.top or folder in search.included
        return any(signs.is_an_incident or (is_given and not signs.decides) for signs in sample)

    return _outermost(search, holds_them)


def series_of_incidents(search: Search, found: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Finds the folders of any other name that hold them, each with its subfolders of years."""
    taken = list(found)
    for folder in search.folders:
        is_new = not any(is_within(folder, other) for other in taken)
        if is_new and _is_a_series_of_incidents(search, folder) and is_free(search, folder):
            taken += (periods := list(_periods(search, folder)))
            yield folder, periods


def _is_a_series_of_incidents(search: Search, folder: str) -> bool:
    """Whether most of a folder's files are numbered or dated, and most of those prove to be one."""
    own = _files(search, folder)
    own += (path for period in _periods(search, folder) for path in _files(search, period))
    series = [path for path in own if NUMBER.search(names.stem_of(path))]
    if 2 * len(series) <= len(own) or _is_among_other_records(search, folder):
        return False
    sampled, names_a_timeline = _sampled(series), pattern_of("kinds", "timeline").search
    likely = [path for path in sampled if names_a_timeline(folded(read_text(search.tree, path)))]
    is_lenient = _is_named(search, folder, "perhaps_incidents")
    proven = (
        signs.proves_an_incident or (is_lenient and signs.suggests_an_incident)
        for signs in _sample(search, likely)
    )
    return 2 * sum(proven) > len(sampled)


def _is_among_other_records(search: Search, folder: str) -> bool:
    """Whether its name, or that of a folder around it, says that it holds something else."""
    around = [folder, *(str(each) for each in PurePosixPath(folder).parents)]
    return any(
        names.folder_kind(name_of(search.tree, each)) in ("records", "proposals")
        or _is_named(search, each, "lessons", "perhaps_lessons")
        for each in around
        if is_within(each, search.top)
    )


def lessons(search: Search) -> Iterator[str]:
    """Finds the folders that are named for lessons. Under a vague name, many must read as one."""

    def holds_them(folder: str) -> bool:
        if _is_named(search, folder, "lessons"):
            return any(not signs.decides for signs in _sample(search, _near(search, folder)))
        if not _is_named(search, folder, "perhaps_lessons"):
            return False
        sample = list(_sample(search, _near(search, folder)))
        return 3 * sum(signs.is_a_lesson for signs in sample) >= len(sample) > 0

    return _outermost(search, holds_them)


def is_free(search: Search, folder: str) -> bool:
    """Whether a folder is the project's own, and no other store's."""
    if is_among_samples(posixpath.relpath(folder, search.top)):
        return False
    return not (search.is_taken(folder) or (folder != search.top and search.ignored(folder)))


def _outermost(search: Search, holds_them: Callable[[str], bool]) -> Iterator[str]:
    found = [store.path for store in search.stores if store.path == search.top]
    for folder in search.folders:
        is_new = not any(is_within(folder, other) for other in found)
        if is_new and holds_them(folder) and is_free(search, folder):
            found.append(folder)
            yield folder


def _is_named(search: Search, folder: str, *meanings: str) -> bool:
    """Whether a folder's name ends in one of these phrases.

    A repository may have any name, such as `learnings`, so its name says nothing.
    """
    name = name_of(search.tree, folder) if folder == search.top else folder.rpartition("/")[2]
    if not f" {key_of(name)}".endswith(_endings(*meanings)) or names.parse_name(name).date:
        return False
    return not os.path.lexists(search.tree.root / folder / ".git")


@cache
def _endings(*meanings: str) -> tuple[str, ...]:
    return tuple(f" {phrase}" for phrase in phrases("kinds", *meanings))


def _periods(search: Search, folder: str) -> Iterator[str]:
    named = (c.name for c in search.folders[folder] if c.is_dir and names.is_a_period(c.name))
    return (path for name in named if (path := join(folder, name)) in search.folders)


def _files(search: Search, folder: str) -> list[str]:
    """Lists a folder's own files that may be entries."""
    paths = (join(folder, child.name) for child in search.folders[folder] if not child.is_dir)
    return [path for path in paths if names.is_prose(path) and not is_an_index(path)]


def _near(search: Search, folder: str, depth: int = 1) -> list[str]:
    """Lists a folder's files and those of its subfolders, where a year or a month is no level.

    A service may be named `incidents` too, and keep its plans and decisions further down.
    """
    found = _files(search, folder)
    for name in (child.name for child in search.folders[folder]):
        left = depth if names.is_a_period(name) else depth - 1
        if left >= 0 and join(folder, name) in search.folders and not names.is_adr_name(name):
            found += _near(search, join(folder, name), left)
    return found


def _sampled(files: Sequence[str]) -> list[str]:
    """Spreads a sample over the files, or over the dated ones where there are such."""
    return sample_of([path for path in files if is_dated(path)] or files)


def _sample(search: Search, files: Sequence[str]) -> Iterator[Signs]:
    return (signs_of(path, peek(search.tree, path)) for path in _sampled(files))
