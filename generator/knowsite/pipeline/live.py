"""A project's outcome for a process that lives on. It is redone whenever an input has changed."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from knowsite import pipeline
from knowsite.config.project import Project
from knowsite.gate.survey import topology_roots
from knowsite.pipeline import saved
from knowsite.pipeline.reading import ReadCache
from knowsite.sources import git
from knowsite.sources.git_files import uncommitted_files
from knowsite.sources.tree import WorkingTree
from knowsite.sources.watched_tree import WatchedTree


class Live:
    """Gives the current outcome, after a check of every input for changes.

    A watcher would tell of an edit only some time after it.
    """

    def __init__(self, open_project: Callable[[], Project]) -> None:
        self._open_project = open_project
        self._cache: ReadCache | None = None
        self._tops: set[Path] = set()
        self._databases: set[str] = set()
        self._last: tuple[object, WatchedTree, pipeline.Outcome] | None = None

    def outcome(self) -> pipeline.Outcome:
        project = self._open_project()
        self._tops |= _tops([project.root])
        with ThreadPoolExecutor(1) as beside:  # git looks at every file too
            is_unchanged = beside.submit(lambda: self._last and self._last[1].is_unchanged())
            state = project, project.today(), {top: _git_state(top) for top in self._tops}
        if self._last and self._last[0] == state and is_unchanged.result():
            return self._last[2]
        self._last, tree = None, WatchedTree(project.root)
        for root in topology_roots():  # the gate looks for these by itself
            tree.version(os.path.relpath(root, project.root))
        # A database's file stands still while its log grows.
        for log in (f"{path}-wal" for path in self._databases):
            tree.version(log)
        outcome = self._run(pipeline.for_a_question(project), tree)
        self._tops |= _tops((project.root / store.base).resolve() for store in outcome.stores)
        databases = {store.path for store in outcome.stores if store.is_database}
        if databases <= self._databases:
            self._last = state, tree, outcome
        self._databases |= databases
        return outcome

    def _run(self, project: Project, tree: WatchedTree) -> pipeline.Outcome:
        """Runs the pipeline. The first run shares its readings with the commands, on disk."""
        readings = None
        if self._cache is None:
            readings = saved.SavedReadings(project.root) if saved.is_wanted() else None
            self._cache = readings.cache if readings else ReadCache()
        outcome = pipeline.run(project, tree, cache=self._cache)
        if readings:
            pipeline.save_if_clean(readings, outcome)
        return outcome


def _tops(folders: Iterable[Path]) -> set[Path]:
    return set(filter(None, map(git.toplevel, folders)))


def _git_state(top: Path) -> object:
    """Returns all that history and the links to code depend on."""
    tree = WorkingTree(top)
    try:
        index = git.ask(top, "rev-parse", "--git-path", "index").strip()
        edited = [os.path.relpath(top / index, top), *uncommitted_files(top)]
        return git.head(top), [(path, tree.version(path)) for path in edited]
    except git.GitError as error:
        return str(error)
