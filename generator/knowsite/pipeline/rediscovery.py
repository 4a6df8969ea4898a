"""Repeats discovery without the private files.

Stores are found before any file is classed, so private files could steer what is found.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic, UsageError
from knowsite.formats import open_gate
from knowsite.gate import Gate, refusals
from knowsite.gate.classifier import Classifier
from knowsite.pipeline.discovery import Found, find_stores, stores_if_any
from knowsite.pipeline.offers import Offer
from knowsite.pipeline.reading import Contents
from knowsite.sources.record_names import is_prose
from knowsite.sources.store import Store
from knowsite.sources.tree import Child, Tree, WorkingTree, is_within, join


class _Without(WorkingTree):
    """A tree that lacks the private files."""

    def __init__(self, tree: Tree, is_private: Callable[[str], object]) -> None:
        super().__init__(tree.root)
        self._tree, self._is_private = tree, is_private

    def is_dir(self, path: str) -> bool:
        return self._tree.is_dir(path)

    def children(self, folder: str) -> list[Child]:
        found = self._tree.children(folder)
        return [c for c in found if c.is_dir or not self._is_private(join(folder, c.name))]

    def is_file(self, path: str) -> bool:
        return not self._is_private(path) and self._tree.is_file(path)

    def read(self, path: str, limit: int) -> bytes:
        if self._is_private(path):
            raise FileNotFoundError(path)
        return self._tree.read(path, limit)


def find_stores_despite_private(project: Project, tree: Tree) -> Found:
    """Finds the stores, and tries again without the private files if there is none.

    Private notes can outnumber a folder's records, so that it is not taken for a store.
    """
    try:
        return find_stores(project, tree)
    except UsageError:
        if not isinstance(tree, WorkingTree) or project.options.sources is not None:
            raise
    classifier = Classifier(project, tree)
    hidden = set()

    def is_private(path: str) -> bool:
        if is_prose(path) and classifier.look(path).private:
            hidden.add(path)
        return path in hidden

    stores, findings, offered = find_stores(project, _Without(tree, is_private))
    # They are still in the store, to be refused or withheld.
    held = ({*s.files, *(path for path in hidden if is_within(path, s.path))} for s in stores)
    files = (tuple(sorted(paths)) for paths in held)
    stores = [replace(store, files=own) for store, own in zip(stores, files, strict=True)]
    return Found(stores, findings, offered)


def check_discovery(
    project: Project,
    tree: Tree,
    gate: Gate,
    stores: Sequence[Store],
    contents: Contents,
    offers: Sequence[Offer],
) -> list[Diagnostic]:
    """Returns a refusal where private files decide what `find_stores` gave."""
    survey = gate.classifier.places.survey
    paths = {item.path for item in contents.private if not item.row}
    paths.update(*(offer.private for offer in offers))
    # Private notes can keep the folder that they are in from being taken for a store.
    paths.update(path for path in survey.documents if gate.look(path).private)
    if any(store.path == "." for store in stores):
        paths |= survey.seat_files | survey.notes
    will_refuse = contents.private and project.options.on_private == "fail"
    if not paths or will_refuse or not isinstance(tree, WorkingTree):
        return []
    # Is there a public file that would be read otherwise, were the private ones not there?
    others = stores_if_any(project, _Without(tree, paths.__contains__))
    now = {path: store for store in stores for path in store.files}
    then = {path: store for store in others for path in store.files}
    sources = {entry.source for entry in contents.entries}
    changed = (path for path in sources if path in now and now[path] != then.get(path))
    steered = min((*changed, *(then.keys() - now.keys())), default=None)
    return [refusals.steered(steered)] if steered else []


def find_inputs(project: Project) -> tuple[Sequence[Store], set[str]]:
    """Returns the stores, and the paths beyond them that decide what is private."""
    tree = WorkingTree(project.root)
    stores = find_stores_despite_private(project, tree).stores
    return stores, open_gate(project, tree, stores).deciding_paths()
