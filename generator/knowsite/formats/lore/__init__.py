"""A `.lore/` store: one bullet for each entry, in a file for each layer and scope."""

import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING

from knowsite.diagnostics import Rule
from knowsite.formats.base import Format, require_folder
from knowsite.records.reading import Reader
from knowsite.sources.folders import name_of, names_in
from knowsite.sources.search import Search
from knowsite.sources.store import Store, Traits
from knowsite.sources.tree import Tree, join

if TYPE_CHECKING:
    from knowsite.records.writing.writer import Writer

KINDS = {"ARCH": "architecture", "DEC": "decision", "CONV": "convention"}  # by layer
# By kind. Each is a heading in the summary, and the name and title of the layer's file.
HEADINGS = {"architecture": "Architecture", "decision": "Decisions", "convention": "Conventions"}
LAYER_FILES = tuple(f"{heading.lower()}.md" for heading in HEADINGS.values())

SECOND_SUCCESSOR = Rule(
    "second-successor", "warning", "A `.lore` bullet has more than one `#superseded-by` tag."
)
HASH_MISMATCH = Rule(
    "hash-mismatch", "warning", "A `.lore` id does not end with the hash of its bullet's text."
)
NONSTANDARD_ID = Rule(
    "nonstandard-id", "warning", "A `.lore` id is not of the form `LAYER-YYYY-MM-DD-xxxx`."
)


class Lore(Format):
    name = "lore"
    traits = Traits(
        defines_staleness=True,
        is_editable=True,
        unique_texts=True,
        is_index=lambda path, store: path == join(store.path, "SUMMARY.md"),
    )
    rules = (SECOND_SUCCESSOR, HASH_MISMATCH, NONSTANDARD_ID)
    inner_folders = (".lore/_global", ".lore/scopes", ".lore/scopes/*")

    def claims(self, tree: Tree, folder: str) -> bool:
        name = name_of(tree, folder).lower()
        if name == ".lore":
            return True
        if "_global" not in names_in(tree, folder):
            return False
        return name == "lore" or not names_in(tree, join(folder, "_global")).isdisjoint(LAYER_FILES)

    def discover(self, search: Search) -> Iterator[Store]:
        for folder, child in search.named(".lore"):
            if child.is_dir and search.is_own(path := join(folder, child.name)):
                yield self.store(path, folder)

    def open(self, tree: Tree, path: str, base: str) -> Store:
        require_folder(tree, path)
        if tree.is_dir(join(path, ".lore")):
            path = join(path, ".lore")
        if name_of(tree, path).lower() == ".lore":  # `paths` start from the folder that holds it
            base = posixpath.normpath(join(path, ".."))
        return self.store(path, base)

    def reader(self) -> Reader:
        from knowsite.formats.lore.reader import READER

        return READER

    def writer(self) -> "Writer":
        from knowsite.formats.lore.writer import LoreWriter

        return LoreWriter()
