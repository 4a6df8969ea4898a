"""Folders of incidents, of lessons and of rule files, with one file for each entry."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.reading import NOT_AN_ENTRY
from knowsite.formats.base import Format, require_folder
from knowsite.formats.kinds import discovery, tools
from knowsite.formats.kinds.signs import is_dated
from knowsite.gate import Gate
from knowsite.records.reading import Reader
from knowsite.sources.record_names import UNREAD_PROSE, is_template, stem_of
from knowsite.sources.search import Search
from knowsite.sources.store import Store, Traits
from knowsite.sources.tree import Tree, walk

_UNREAD = (*UNREAD_PROSE, ".pdf", ".docx", ".odt")


class _Folder(Format):
    traits = Traits(file_per_entry=True, folder_records=True)

    def open(self, tree: Tree, path: str, base: str) -> Store:
        require_folder(tree, path)
        return self.store(path, base)

    def enters(self, tree: Tree, folder: str, store: Store) -> bool:
        is_apart = store.is_flat and (posixpath.dirname(folder) or ".") == store.path
        return not is_apart and super().enters(tree, folder, store)

    def reader(self) -> Reader:
        from knowsite.formats.kinds.reader import READER

        return READER


class Incidents(_Folder):
    name = "incidents"
    kind = "incident"

    def discover(self, search: Search) -> Iterator[Store]:
        named = list(discovery.incidents(search))
        yield from (self.offer(self.name, path, search.top) for path in named)
        for path, periods in discovery.series_of_incidents(search, named):
            store = self.offer(self.name, path, search.top)
            yield replace(store, is_flat=True, other_folders=tuple(periods))

    def check(self, knowledge: Knowledge, tree: Tree, gate: Gate) -> Iterator[Diagnostic]:
        """Names the reports that are kept in a form which is not read, unless one is linked."""
        for store in (store for store in knowledge.stores.values() if store.format == self.name):
            unread = [
                path
                for path in sorted(walk(tree, store.path, partial(self._skips, tree, store)))
                if path.lower().endswith(_UNREAD) and is_dated(stem_of(path))
                if path not in knowledge.links.assets and not is_template(stem_of(path))
                if gate.look(path).kind == "file"
            ]
            if unread:
                more = f", like {len(unread) - 1:,} more," if unread[1:] else ""
                message = f"this file{more} is in a form that is not read; convert it to `.md`"
                yield NOT_AN_ENTRY.at(unread[0], 1, message)

    def _skips(self, tree: Tree, store: Store, folder: str) -> bool:
        return folder not in store.other_folders and not self.enters(tree, folder, store)


class Lessons(_Folder):
    name = "lessons"
    kind = "learning"

    def discover(self, search: Search) -> Iterable[Store]:
        return [self.offer(self.name, path, search.top) for path in discovery.lessons(search)]


class RuleFiles(_Folder):
    name = "rules"
    kind = "convention"

    def store(self, path: str, base: str = ".") -> Store:
        # A rule for `**/*.ts` says how to write such files, so commits to them do not age it.
        return replace(super().store(path, base), drift_threshold=0)

    def detects(self, tree: Tree, path: str) -> bool:
        return tree.is_dir(path) and tools.tool_of(tree, path) is not None

    def discover(self, search: Search) -> Iterator[Store]:
        last_names = (folder.rpartition("/")[2] for folder in tools.TOOLS)
        below = (f"{at}/{child.name}" for at, child in search.named(*last_names) if child.is_dir)
        for path in (search.top, *(path.removeprefix("./") for path in below)):
            if self.detects(search.tree, path) and discovery.is_free(search, path):
                store = self.open(search.tree, path, search.top)
                yield replace(store, also=self.name)

    def open(self, tree: Tree, path: str, base: str) -> Store:
        """Opens a folder of rules. A tool's globs start from the folder that holds its own."""
        tool = tools.tool_of(tree, path)
        store = super().open(tree, path, tool.project_of(path) if tool else base)
        return replace(store, settings=tool)

    def reader(self) -> Reader:
        from knowsite.formats.kinds.rule_files import READER

        return READER
