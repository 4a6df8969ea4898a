"""What a format can tell the rest of knowsite. Each one overrides what it needs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.links import Links
from knowsite.config.options import ALSO, Options
from knowsite.diagnostics import Diagnostic, Rule
from knowsite.gate import Gate
from knowsite.model.entry import Entry
from knowsite.records.reading import Reader
from knowsite.sources.folders import is_generated
from knowsite.sources.search import Search
from knowsite.sources.store import Store, Traits
from knowsite.sources.tree import Tree, join

if TYPE_CHECKING:
    from knowsite.pages.parts import PageParts
    from knowsite.records.writing.writer import Writer


class WrongPath(Exception):
    """A path cannot be a store of this format. The message continues "the source ..."."""


class Format:
    """The base of the formats, with a default for each hook.

    Every run asks every format, so one imports its reader and its pages only on demand.
    """

    name = ""
    kind = ""  # of its entries, unless a source states another; empty where each has its own
    traits = Traits()
    rules: Sequence[Rule] = ()
    # Patterns of folders that, given as PATH, would be misread without the store around them.
    inner_folders: Sequence[str] = ()
    written_with = "edit it by hand"  # the advice of a format that has no writer

    def store(self, path: str, base: str = ".") -> Store:
        return Store(path, self.name, kind=self.kind, base=base, traits=self.traits)

    def offer(self, also: str, path: str, base: str = ".") -> Store:
        """Makes a store for `discover` to give, which is published only under this name of `also`.

        Until then it is named on the console, with the number of public entries read from it.
        """
        return replace(self.store(path, base), also=also, kind=ALSO[also])

    def claims(self, tree: Tree, folder: str) -> bool:
        """Whether the folder is plainly one store, with no other to be looked for inside."""
        return False

    def detects(self, tree: Tree, path: str) -> bool:
        """Whether a configured source that names no format has this one."""
        return False

    def discover(self, search: Search) -> Iterable[Store]:
        """Finds the stores that need no `sources`, each made by `store` or by `offer`."""
        return ()

    def open(self, tree: Tree, path: str, base: str) -> Store:
        """Returns the store that a path of this format stands for. Raises WrongPath."""
        return self.store(path, base)

    def enters(self, tree: Tree, folder: str, store: Store) -> bool:
        """Whether a folder below the store is a part of it."""
        return not is_generated(tree, folder)

    def has_file(self, path: str, store: Store) -> bool:
        """Whether a file in one of its folders is a part of the store."""
        return True

    def reader(self) -> Reader | None:
        """Returns the reader, or None where nothing of the store is ever published."""
        return None

    def writer(self) -> "Writer":
        from knowsite.records.writing.writer import Writer

        return Writer(self.written_with)

    def assess(
        self, entries: Mapping[str, Entry], links: Links, today: date, options: Options
    ) -> Mapping[str, Entry]:
        """Returns replacements, by URL, for entries whose values depend on other entries."""
        return {}

    def check(self, knowledge: Knowledge, tree: Tree, gate: Gate) -> Iterable[Diagnostic]:
        """Returns the findings of its rules that need more than one file."""
        return ()

    def page_parts(self) -> "PageParts | None":
        return None


def require_folder(tree: Tree, path: str) -> None:
    if not tree.is_dir(path):
        raise WrongPath("is a file; give the store's folder")


def file_inside(tree: Tree, path: str, names: Sequence[str]) -> str:
    """Returns `path` where it is a file, else the first of `names` that it holds."""
    if not tree.is_dir(path):
        return path
    for name in names:
        if tree.is_file(inner := join(path, name)):
            return inner
    raise WrongPath(f"holds no {names[0]}; give the file itself")
