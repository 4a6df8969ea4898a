"""Finds the folders of records in a project."""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from knowsite.diagnostics.reading import NOT_AN_ENTRY, SKIPPED_ENTRY
from knowsite.formats.adr.series import judge, own_pages, sample_signs
from knowsite.formats.adr.signs import Series, candidates, record_name, series_of
from knowsite.formats.adr.unpublished import backups, specimens
from knowsite.records.selection import is_among_samples, most, not_a_record
from knowsite.records.statuses import is_decided, parse_status
from knowsite.safe_yaml import Node, YamlError, parse_yaml
from knowsite.sources.folder_records import record_pages
from knowsite.sources.folders import children_of, is_generated, name_of, names_in, read_text
from knowsite.sources.record_names import PROSE, folder_kind, is_adr_name, log_kind
from knowsite.sources.search import Search
from knowsite.sources.tree import is_within, join, walk
from knowsite.vocabulary import phrases

# Each store's folder. Where records are the lesser part of it, with the series that they form.
Found = dict[str, frozenset[Series] | None]

_HAS_A_DIGIT = re.compile(r"\d")


def discover(search: Search) -> Found:
    named = dict.fromkeys([*_pointed_at(search), *_named(search), *_included_folders(search)])
    found: Found = {path: None for path in named if not search.is_taken(path)}
    top, has_others = search.top, bool(found or search.stores)
    if any(store.path == top for store in search.stores) or top in found:
        return found
    if (
        is_adr_name(name_of(search.tree, top))
        and _has_records(search, top)
        and (not has_others or own_pages(search.tree, top))
    ):
        return {top: None}
    if search.is_a_source and not has_others:
        return {top: None}
    _add_series(search, found)
    is_all_there_is = list(found) == [top] and not (search.stores or _is_a_repository(search))
    if is_all_there_is or found.get(top, ()) is None:  # its subfolders are then its scopes
        return {top: None}
    if not found and not search.stores:
        _add_unnumbered(search, found)
    doubted = {**specimens(search.tree, found, top), **backups(search.tree, found)}
    for path, why in doubted.items():
        if path not in search.included:
            del found[path]
            search.findings.append(not_a_record(own_pages(search.tree, path) or [path], path, why))
    for path in search.included:
        folder = posixpath.dirname(path) or "."
        if (
            search.tree.is_file(path)
            and log_kind(path) in ("", "decision")
            and not (_is_covered(found, folder) or search.is_taken(path))
        ):
            found.setdefault(folder, frozenset())
    return found


def _add_series(search: Search, found: Found) -> None:
    """Adds the folders whose numbered files read as records.

    Parents come first, so that the subfolders of a store are its scopes.
    """
    proposal_roots: set[str] = set()  # of `keps/sig-node/`, the store is `keps`
    for folder, children in search.folders.items():
        name = name_of(search.tree, folder) if folder == search.top else folder.rpartition("/")[2]
        kind = folder_kind(name)
        if kind == "proposals" and not own_pages(search.tree, folder):
            proposal_roots.add(folder)
        names = [each for each, is_dir, _ in children if is_dir or each.lower().endswith(PROSE)]
        may_hold = kind == "proposals" or any(map(_HAS_A_DIGIT.search, names))
        if not may_hold or _is_covered(found, folder) or _cannot_be_a_store(search, folder):
            continue
        verdict = judge(search.tree, folder, _kind_in_its_place(search, folder, kind))
        parent = posixpath.dirname(folder) or "."
        if verdict.series and parent in proposal_roots:
            found[parent] = None
        elif verdict.series:
            found[folder] = None if verdict.is_pure else verdict.series
        elif doubted := [path for path in verdict.doubted if path not in search.included]:
            search.findings.append(not_a_record(doubted, folder))


def _kind_in_its_place(search: Search, folder: str, kind: str) -> str:
    """Returns a folder's kind, corrected by the folders above it.

    `plans/billing/` holds plans, and `changelog/enhancements/` need not hold proposals.
    """
    above = posixpath.relpath(folder, search.top).split("/")[:-1]
    series = (series_of(child.name) for child in search.folders[folder])
    if "other" not in map(folder_kind, above) or "labelled" in series:
        return kind
    return "" if kind == "proposals" else "other"


def _is_covered(found: Found, folder: str) -> bool:
    """Whether it is in a store that reads all of its files."""
    folders = [folder, *map(str, PurePosixPath(folder).parents)]
    return any(each in found and found[each] is None for each in folders)


def _cannot_be_a_store(search: Search, folder: str) -> bool:
    """Whether a folder holds samples, is the inside of one record, or has another format."""
    inner = posixpath.relpath(folder, search.top)
    is_numbered = folder != search.top and series_of(posixpath.basename(inner))
    is_a_record = is_numbered and record_pages(search.tree, folder)
    return is_among_samples(inner) or bool(is_a_record) or search.is_taken(folder)


def _included_folders(search: Search) -> Iterator[str]:
    stores = list(_named(search)) if search.included else []
    for path in filter(search.tree.is_dir, search.included):
        if not any(is_within(path, store) for store in stores):
            yield path


def _named(search: Search) -> Iterator[str]:
    with_records: set[str] = set()
    for folder, children in search.folders.items():
        for child in children:
            if not child.is_dir:
                continue
            path = join(folder, child.name)
            if folder in with_records:
                with_records.add(path)
            elif is_adr_name(child.name) and search.is_own(path) and _is_a_store(search, path):
                yield path
                # In `decisions/adr/`, the inner folder is the store, not a scope.
                if any(_loose_files(search, path)):
                    with_records.add(path)


def _pointed_at(search: Search) -> Iterator[str]:
    for folder, child in search.named(".adr-dir", ".log4brains.yml", ".log4brains.yaml"):
        file = join(folder, child.name)
        for line, target in () if child.is_dir else _pointers(search, file):
            path = posixpath.normpath(join(folder, target.replace("\\", "/")))
            if target.startswith("/") or not is_within(path, search.top):
                problem = "is outside the project; list it under `sources` in mkdocs.yml"
            elif "\0" in path or not search.tree.is_dir(path):
                problem = "does not exist; correct the path"
            else:
                if not search.ignored(path):
                    yield path
                continue
            search.findings.append(
                SKIPPED_ENTRY.at(file, line, f"the ADR folder named here {problem}")
            )


def _pointers(search: Search, file: str) -> list[tuple[int, str]]:
    text = read_text(search.tree, file)
    if file.lower().endswith(".adr-dir"):
        return [(1, line.strip()) for line in text.strip().splitlines()[:1]]
    try:
        project = parse_yaml(text).get("project") or Node(1)
    except YamlError as error:
        message = f"this file {error}, so its ADR folders are not known; correct it"
        search.findings.append(SKIPPED_ENTRY.at(file, error.line, message))
        return []
    packages = (project.get("packages") or Node(1)).items or ()
    folders = [owner.get("adrFolder") for owner in (project, *packages)]
    return [(folder.line, folder.text) for folder in folders if folder and folder.text]


def _is_a_store(search: Search, folder: str) -> bool:
    """Whether a folder with an ADR name holds records.

    `skills/adr` and `commands/adr` tell an agent how to write records. `lib/adr` may be the
    manual of a module that reads them.
    """
    parent = posixpath.basename(posixpath.dirname(folder)).lower()
    if parent in phrases("signs", "instructions") or "skill.md" in names_in(search.tree, folder):
        return any(series_of(record_name(path)) for path in own_pages(search.tree, folder))
    is_beside_code = parent in phrases("signs", "code") and folder not in search.included
    if is_beside_code and (pages := _unmarked_pages(search, folder)):
        if doubted := [page for page in pages if page not in search.included]:
            search.findings.append(not_a_record(doubted, folder))
        return False
    return _has_records(search, folder)


def _unmarked_pages(search: Search, folder: str) -> list[str]:
    """Returns the pages below a folder, if none is surely a record and most show no sign of one."""
    try:
        pages = list(_pages_below(search, folder))
    except OSError:
        return []
    if any(series_of(record_name(page)) for page in pages):
        return []
    sample = sample_signs(search.tree, pages)
    is_sure = any(signs.is_sure or signs.decides for signs in sample)
    return pages if most(not signs.has_any for signs in sample) and not is_sure else []


def _pages_below(search: Search, folder: str) -> Iterator[str]:
    files = walk(search.tree, folder, lambda path: is_generated(search.tree, path))
    return candidates(files, folder)


def _has_records(search: Search, folder: str) -> bool:
    try:
        return any(_pages_below(search, folder)) or _has_records_as_folders(search, folder)
    except OSError:
        return True  # listing its files reports the cause


def _has_records_as_folders(search: Search, folder: str) -> bool:
    """Whether most of a folder's subfolders have a page that reads as a record.

    In `adr/use-queues/README.md`, only the text tells a record from an index.
    """
    below = (join(folder, c.name) for c in children_of(search.tree, folder) if c.is_dir)
    pages = [page for each in below for page in record_pages(search.tree, each)]
    return most(signs.is_sure or signs.has_status for signs in sample_signs(search.tree, pages))


def _loose_files(search: Search, folder: str) -> Iterator[str]:
    children = children_of(search.tree, folder)
    return candidates((join(folder, c.name) for c in children if not c.is_dir), folder)


def _add_unnumbered(search: Search, found: Found) -> None:
    """Adds the folders whose files read as records, numbered or not.

    With nothing else to be found, a folder needs no series. PATH itself needs even less.
    """
    tree = search.tree
    for folder, children in search.folders.items():
        is_other = folder != search.top and folder_kind(name_of(tree, folder)) == "other"
        if is_other or _is_covered(found, folder) or _cannot_be_a_store(search, folder):
            continue
        below = (path for c in children if (path := join(folder, c.name)) in search.folders)
        pages = candidates((page for each in below for page in record_pages(tree, each)), folder)
        files = sorted({*own_pages(tree, folder), *_loose_files(search, folder), *pages})
        if folder == search.top and _are_mostly_records(search, files):
            found[folder] = None
        elif len(files) > 1:
            sample = sample_signs(tree, files)
            is_named = is_decided(parse_status(name_of(tree, folder)))  # such as `accepted/`
            if most(signs.is_proof for signs in sample):
                found[folder] = None
            elif is_named or most(signs.is_decided for signs in sample):
                search.findings.append(not_a_record(files, folder))
    search.findings[:] = [
        finding
        for finding in search.findings
        if finding.rule != NOT_AN_ENTRY or not _is_covered(found, finding.path)
    ]


def _are_mostly_records(search: Search, files: list[str]) -> bool:
    """Whether most of the files at the top of the search are records.

    A repository's top holds plans and reports too, which have statuses.
    """
    files = [path for path in files if not log_kind(path)]  # a log is found as one
    others = [path for path in files if series_of(record_name(path)) in ("", "foreign")]
    is_a_repository, sample = _is_a_repository(search), sample_signs(search.tree, others)
    shown = sum(signs.is_sure if is_a_repository else signs.has_status for signs in sample)
    return 2 * (len(files) - len(others) + len(others) * shown / max(len(sample), 1)) > len(files)


def _is_a_repository(search: Search) -> bool:
    return os.path.lexists(search.tree.root / search.top / ".git")
