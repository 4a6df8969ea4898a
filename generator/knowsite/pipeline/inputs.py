"""What a run would read, found without running it. The preview asks this from time to time."""

from collections.abc import Sequence

from knowsite.config.project import Project
from knowsite.formats import open_gate
from knowsite.pipeline.rediscovery import find_stores_despite_private
from knowsite.sources.store import Store
from knowsite.sources.tree import WorkingTree


def find_inputs(project: Project) -> tuple[Sequence[Store], set[str]]:
    """The stores, and the paths beyond them that decide what is private."""
    tree = WorkingTree(project.root)
    stores, _ = find_stores_despite_private(project, tree)
    return stores, open_gate(project, tree, stores).deciding_paths()
