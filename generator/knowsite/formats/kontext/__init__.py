"""An `.ai/` store: one Markdown file for each entry, in a folder for each kind."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from knowsite.diagnostics import Rule
from knowsite.formats.base import Format, require_folder
from knowsite.formats.kontext.settings import KIND_FOLDERS, Settings, load_settings, settings_of
from knowsite.records.reading import Reader
from knowsite.sources.folders import name_of, names_in
from knowsite.sources.record_names import is_adr_name, stem_of
from knowsite.sources.search import Search
from knowsite.sources.store import Store, Traits
from knowsite.sources.tree import Tree, is_within, join

if TYPE_CHECKING:
    from knowsite.records.writing.writer import Writer

LONG_ENTRY = Rule("long-entry", "warning", "An `.ai/` entry is longer than `max_body_lines`.")
RESERVED_NAMES = ("template", "0000-", "_")
_OWN_KINDS = ("conventions", "learnings", "incidents")


def _is_template(path: str, store: Store) -> bool:
    in_a_kind = any(is_within(path, folder) for folder in settings_of(store).kind_folders)
    return not in_a_kind or stem_of(path).lower().startswith((*RESERVED_NAMES, "."))


class Kontext(Format):
    name = "kontext"
    traits = Traits(
        defines_staleness=True,
        file_per_entry=True,
        is_editable=True,
        id_links=True,
        unique_numbers=("decision",),
        is_template=_is_template,
    )
    rules = (LONG_ENTRY,)
    inner_folders = tuple(f".ai/{kind}" for kind in (*_OWN_KINDS, "architecture"))

    def claims(self, tree: Tree, folder: str) -> bool:
        inside = names_in(tree, folder)
        has_kinds = not inside.isdisjoint(KIND_FOLDERS.values())
        return "kontext.toml" in inside or (has_kinds and name_of(tree, folder).lower() == ".ai")

    def detects(self, tree: Tree, path: str) -> bool:
        has_kinds = not names_in(tree, path).isdisjoint(_OWN_KINDS)
        return has_kinds and not is_adr_name(name_of(tree, path))

    def discover(self, search: Search) -> Iterator[Store]:
        tree = search.tree
        for base, child in search.named(".ai", ".kontext.toml"):
            path = join(base, child.name)
            if child.name.islower():
                yield from self._configured_at(search, base)
            elif child.is_dir and search.is_own(path) and self.claims(tree, path):
                yield self.open(tree, path, base)

    def open(self, tree: Tree, path: str, base: str) -> Store:
        require_folder(tree, path)
        if not self.claims(tree, path) and names_in(tree, path) & {".ai", ".kontext.toml"}:
            for store in self._configured_at(Search(tree, path, lambda _: False), path):
                return store
        if name_of(tree, path).lower() == ".ai":  # `paths` start from the folder that holds it
            base = posixpath.normpath(join(path, ".."))
        return self._store_with(load_settings(tree, base, path), base)

    def reader(self) -> Reader:
        from knowsite.formats.kontext.reader import READER

        return READER

    def writer(self) -> "Writer":
        from knowsite.formats.kontext.writer import KontextWriter

        return KontextWriter()

    def _configured_at(self, search: Search, base: str) -> Iterator[Store]:
        tree, ignored = search.tree, search.ignored
        if ignored(join(base, ".ai")) and not tree.is_file(join(base, ".kontext.toml")):
            return
        settings = load_settings(tree, base)
        in_use = any(tree.is_dir(f) and not ignored(f) for f in settings.kind_folders)
        if in_use or tree.is_file(join(settings.folder, "kontext.toml")):
            yield self._store_with(settings, base)

    def _store_with(self, settings: Settings, base: str) -> Store:
        home = settings.folder
        return replace(
            self.store(home, base),
            other_folders=tuple(f for f in settings.kind_folders if not is_within(f, home)),
            allowed_secrets=settings.allowed_secrets,
            drift_threshold=settings.threshold_commits,
            settings=settings,
        )
