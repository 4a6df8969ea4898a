"""Reads, through the gate, what a team says outside its records: its README and its indexes."""

from collections.abc import Iterable, Iterator
from functools import partial

from knowsite.analysis.destinations import Locator
from knowsite.gate import CopyIndex, Gate
from knowsite.gate.public import PublicFile
from knowsite.gate.restrictions import draft_in
from knowsite.model.overview import About, TeamIndex
from knowsite.pipeline.reading import Contents
from knowsite.records.about import MANIFESTS, READMES, about_in_manifest, about_in_readme
from knowsite.records.team_index import read_index
from knowsite.sources.record_names import is_index, is_prose, stem_of
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree, join


class OverviewReader:
    """Reads files that are no entries. One that the gate has any doubt about says nothing."""

    def __init__(self, gate: Gate, copies: CopyIndex, locator: Locator, contents: Contents) -> None:
        self._gate, self._copies, self._locator, self._contents = gate, copies, locator, contents

    def indexes(self) -> Iterator[TeamIndex]:
        for store in self._contents.stores.values():
            paths = store.files if store.traits.folder_records else ()
            for file in self._public(filter(self._is_an_index, paths), store):
                locate = partial(self._locator.locate, source=file.path)
                if (index := read_index(file, store, locate)).rows:
                    yield index

    def about(self, tree: Tree, top: str = ".") -> About:
        """Returns the first name and the first sentence that the README or a manifest gives."""
        root = Store(top, "", base=top)
        readmes, manifests = ([join(top, name) for name in names] for names in (READMES, MANIFESTS))
        stored = {path for store in self._contents.stores.values() for path in store.files}
        readmes = [path for path in readmes if tree.is_file(path) and path not in stored]
        found = [
            about_in_readme(file, partial(self._locator.locate, source=file.path))
            for file in self._public(readmes, root)
        ]
        found += map(about_in_manifest, self._public(filter(tree.is_file, manifests), root))
        return About(*(next(filter(None, each), "") for each in zip(*found, strict=True)))

    def _is_an_index(self, path: str) -> bool:
        return path not in self._contents.public and is_prose(path) and is_index(stem_of(path))

    def _public(self, paths: Iterable[str], store: Store) -> Iterator[PublicFile]:
        for path in paths:
            file = self._gate.admit(path, store, True).public
            if file and not (draft_in(file.document) or self._copies.check(file)):
                yield file
