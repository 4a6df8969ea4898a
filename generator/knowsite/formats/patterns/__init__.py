"""A pattern catalog, `METAPATTERNS.md`, with its architecture sub-graph."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import TYPE_CHECKING

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.links import Links
from knowsite.config.options import Options
from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.catalog import rules_in
from knowsite.formats.base import Format, file_inside
from knowsite.formats.patterns import rules
from knowsite.gate import Gate
from knowsite.model.entry import Entry
from knowsite.records.reading import Reader
from knowsite.sources.folders import name_of
from knowsite.sources.search import Search
from knowsite.sources.store import Store, Traits
from knowsite.sources.tree import Tree, join

if TYPE_CHECKING:
    from knowsite.pages.parts import PageParts
    from knowsite.records.writing.writer import Writer

CATALOG = "METAPATTERNS.md"


class Patterns(Format):
    name = "patterns"
    traits = Traits(defines_staleness=True, is_editable=True, many_headers=True)
    rules = rules_in(rules)

    def detects(self, tree: Tree, path: str) -> bool:
        name = name_of(tree, path).lower()
        return tree.is_file(path) and "patterns" in name

    def discover(self, search: Search) -> Iterator[Store]:
        for folder, child in search.named(CATALOG.lower()):
            path = join(folder, child.name)
            if not (child.is_dir or search.ignored(path) or search.is_taken(path)):
                yield self.store(path, search.top)

    def open(self, tree: Tree, path: str, base: str) -> Store:
        return self.store(file_inside(tree, path, [CATALOG]), base)

    def reader(self) -> Reader:
        from knowsite.formats.patterns.reader import READER

        return READER

    def writer(self) -> "Writer":
        from knowsite.formats.patterns.writer import PatternWriter

        return PatternWriter()

    def assess(
        self, entries: Mapping[str, Entry], links: Links, today: date, options: Options
    ) -> Mapping[str, Entry]:
        from knowsite.formats.patterns.assessment import assess_patterns

        return assess_patterns(entries, links, today, options)

    def check(self, knowledge: Knowledge, tree: Tree, gate: Gate) -> Iterator[Diagnostic]:
        from knowsite.formats.patterns.checks import check_catalogs

        return check_catalogs(knowledge, tree, gate)

    def page_parts(self) -> "PageParts":
        from knowsite.formats.patterns.pages import PatternPages

        return PatternPages()
