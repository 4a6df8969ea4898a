"""The files of one ADR store, with what the selection's rules ask about their neighbours."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from knowsite.formats.adr.signs import Signs, record_name, series_of
from knowsite.model.entry import Entry
from knowsite.records.selection import most
from knowsite.sources import record_names as names
from knowsite.sources.folder_records import FOLDER_PAGES, PAGES_OF_A_RECORD
from knowsite.sources.store import Store
from knowsite.vocabulary import folded, pattern_of

Key = TypeVar("Key")


class File(NamedTuple):
    """A file that has been read as an entry, and may be none.

    The defaults are those of a plain record, whose signs are not read: a numbered file with a
    decision's status, outside any subfolder.
    """

    entry: Entry
    signs: Signs = Signs(True, True, True, True)
    states_date: bool = True
    is_plain: bool = True

    @property
    def path(self) -> str:
        return self.entry.source

    @property
    def stem(self) -> str:
        return names.stem_of(self.path)

    @property
    def is_numbered(self) -> bool:
        """Whether its name has a number or a date."""
        return bool(series_of(record_name(self.path)))

    @property
    def is_a_folder_page(self) -> bool:
        return self.stem.lower() in FOLDER_PAGES

    @property
    def title_decides(self) -> bool:
        """Whether its title opens as a decision's may: "Use ...", "Drop ..."."""
        return pattern_of("signs", "decides").match(folded(self.entry.title)) is not None

    @property
    def is_marked(self) -> bool:
        """Whether anything at all suggests a record."""
        return self.is_numbered or self.states_date or self.signs.has_any or self.title_decides

    @property
    def is_in_a_series(self) -> bool:
        return series_of(record_name(self.path)) in ("labelled", "numbered")


class Folder:
    """Some files of a store. Each answer is worked out once, since rules ask for each file."""

    def __init__(self, store: Store, files: Sequence[File]) -> None:
        self.store, self.files = store, files
        self.pages_of, self.is_a_scope = cache(self._pages_of), cache(self._is_a_scope)
        self.shows_records = cache(self._shows_records)
        self._by_path = {file.path: file for file in files}
        self._by_number = _grouped(((f.entry.scope, f.entry.number), f) for f in files)
        self._below = _grouped((folder, f) for f in files for folder in self.subfolders(f))

    def subfolders(self, file: File) -> list[str]:
        """Returns the folders between a file and the store, the nearest first."""
        found, folder = [], posixpath.dirname(file.path)
        while folder not in (self.store.path, ""):
            found.append(folder)
            folder = posixpath.dirname(folder)
        return found

    def group_of(self, file: File) -> str:
        """Returns the name of the store's subfolder that a file is in. Empty for one of its own."""
        *folders, _ = self.store.inner(file.path).split("/")
        if file.is_a_folder_page:  # it stands where its folder does
            folders = folders[:-1]
        return folders[0] if folders else ""

    def sharing_its_number(self, file: File) -> Sequence[File]:
        return self.numbered(file.entry.scope, file.entry.number)

    def numbered(self, scope: str | None, number: int | None) -> Sequence[File]:
        return () if number is None else self._by_number.get((scope, number), ())

    @cached_property
    def titles(self) -> Mapping[str, list[File]]:
        return _grouped((folded(file.entry.title), file) for file in self.files)

    @cached_property
    def series(self) -> set[str]:
        """The paths of the numbered or dated files, if they are several and at least half."""
        by_number = most(file.entry.number is not None for file in self.files)
        paths = {
            f.path
            for f in self.files
            if (f.entry.number is not None if by_number else f.is_numbered)
        }
        return paths if len(paths) > 1 and 2 * len(paths) >= len(self.files) else set()

    @cached_property
    def are_most_marked(self) -> bool:
        return most(file.is_marked for file in self.files)

    @cached_property
    def are_signs_usual(self) -> bool:
        return most(file.signs.has_any for file in self.files)

    def _pages_of(self, folder: str) -> list[File]:
        """Returns the files that may stand for a subfolder: one beside it, or its own page."""
        name = posixpath.basename(folder)
        stems = (*(PAGES_OF_A_RECORD if series_of(name) else FOLDER_PAGES), name.lower())
        inside = [file for file in self._below[folder] if posixpath.dirname(file.path) == folder]
        beside = (self._by_path.get(folder + ending) for ending in names.PROSE)
        own = (file for stem in stems for file in inside if file.stem.lower() == stem)
        return [*filter(None, beside), *own]

    def _is_a_scope(self, folder: str) -> bool:
        """Whether a subfolder holds records of its own.

        The dated minutes and the chapters of one record are none.
        """
        own = names.parse_name(posixpath.basename(folder))
        others = (
            f for f in self._below[folder] if names.parse_name(record_name(f.path))[:2] != own[:2]
        )
        if own.is_numbered:
            return any(file.signs.is_decided and file.is_numbered for file in others)
        return any(
            file.signs.is_decided
            or file.entry.number is not None
            or (file.is_numbered and file.signs.has_any)
            for file in others
        )

    def _shows_records(self, group: str) -> bool:
        """Whether a subfolder's files show signs enough, beside the sure records of the store."""
        own = (file.signs.is_sure for file in self._groups.get("", ()))
        # A folder of any name shares its subfolders with the rest of the project.
        is_named = names.is_adr_name(posixpath.basename(self.store.path))
        loose = (file.signs for file in self._groups[group] if not file.is_in_a_series)
        return not (most(own) and most(not (s.has_any if is_named else s.is_sure) for s in loose))

    @cached_property
    def _groups(self) -> Mapping[str, list[File]]:
        return _grouped((self.group_of(file), file) for file in self.files)


def _grouped(pairs: Iterable[tuple[Key, File]]) -> Mapping[Key, list[File]]:
    found = defaultdict(list)
    for key, file in pairs:
        found[key].append(file)
    return found
