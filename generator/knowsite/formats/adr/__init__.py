"""A folder of architecture decision records, in any of the styles that teams use."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from knowsite.formats.base import Format, require_folder
from knowsite.records.reading import Reader
from knowsite.sources import record_names as names
from knowsite.sources.folders import is_foreign, is_generated, name_of
from knowsite.sources.search import Search
from knowsite.sources.store import Store, Traits
from knowsite.sources.tree import Tree, is_within

if TYPE_CHECKING:
    from knowsite.records.writing.writer import Writer


class Adr(Format):
    name = "adr"
    kind = "decision"
    traits = Traits(file_per_entry=True, folder_records=True, is_editable=True)

    def detects(self, tree: Tree, path: str) -> bool:
        return tree.is_dir(path) and names.is_adr_name(name_of(tree, path))

    def discover(self, search: Search) -> Iterable[Store]:
        from knowsite.formats.adr.discovery import discover

        found = discover(search).items()
        return [replace(self.store(path, search.top), settings=series) for path, series in found]

    def open(self, tree: Tree, path: str, base: str) -> Store:
        require_folder(tree, path)
        return self.store(path, base)

    def enters(self, tree: Tree, folder: str, store: Store) -> bool:
        if is_generated(tree, folder):
            return False
        name = name_of(tree, folder)
        if store.settings is not None:
            return self.has_file(folder, store)
        if any(is_within(path, folder) for path in store.options.include):
            return True
        # A store at the root shares it with whatever else the project holds.
        if store.path != "." or not (
            is_foreign(tree, folder) or names.folder_kind(name) == "other"
        ):
            return True
        from knowsite.formats.adr.series import judge

        return bool(judge(tree, folder, names.folder_kind(name)).series)

    def has_file(self, path: str, store: Store) -> bool:
        """Whether a file in one of its folders is a part of the store.

        Where records are the lesser part of a folder, `settings` holds their series.
        """
        if not isinstance(store.settings, frozenset) or path in store.options.include:
            return True
        from knowsite.formats.adr.signs import series_of

        name = store.inner(path).partition("/")[0]
        return series_of(names.stem_of(name) if names.is_prose(name) else name) in store.settings

    def reader(self) -> Reader:
        from knowsite.formats.adr.reader import READER

        return READER

    def writer(self) -> "Writer":
        from knowsite.formats.adr.writer import AdrWriter

        return AdrWriter()
