"""What a file of a store takes from others: from its record, and from the folders above it."""

import posixpath
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from knowsite.config.mkdocs_file import site_in
from knowsite.config.project import SiteSettings
from knowsite.document import Document, Field, Text
from knowsite.gate.content import MATERIAL_META
from knowsite.gate.markings import Declaration, MarkingRules, field_marking
from knowsite.gate.public import LeftOut, Private
from knowsite.gate.restrictions import draft_among, restriction_among
from knowsite.sources.folders import children_of
from knowsite.sources.record_files import Page, RecordFiles
from knowsite.sources.store import Store
from knowsite.sources.tree import is_top, join
from knowsite.syntax.keys import fields_inside
from knowsite.vocabulary import LANGUAGES, key_of, phrases

if TYPE_CHECKING:
    from knowsite.gate.classifier import Classifier

# Hugo's pages take the keys under `cascade` in these, as Material's take those of `.meta.yml`.
_OF_HUGO = ("_index.md", "_index.markdown", *(f"_index.{code}.md" for code in LANGUAGES))


class _Defaults(NamedTuple):
    """Keys that a file hands down to the pages below it."""

    path: str
    fields: Sequence[Field]
    target: str = ""  # a part of the path of those pages; empty for all


class Inheritance:
    def __init__(
        self, classifier: "Classifier", stores: Sequence[Store], site: SiteSettings | None
    ) -> None:
        self._classifier, self._stores, self._site = classifier, stores, site
        self._tree, self._places = classifier.tree, classifier.places
        self._defaults_over = cache(self._find_defaults)
        self._sites_over = cache(self._find_sites)
        self.files_read: set[str] = set()

    @cached_property
    def records(self) -> RecordFiles:
        return RecordFiles(self._tree, self._stores)

    def private(self, path: str, store: Store) -> Private | None:
        """Returns why a file is private although it may not say so itself."""
        classes = self._classifier.public_classes
        if name := private_folder(path, store, classes):
            return Private(path, 1, f"is in a folder named `{name}`")
        for page in self.records.pages_over(path):
            found = self._classifier.of_content(page.path)
            if found and self._belongs(path, page):
                reason = f"belongs to the record {page.path}:{found.line}, which {found.reason}"
                return Private(path, 1, reason)
        cover = self._handed_down(path, lambda fields: _marking_among(fields, classes))
        return Private(path, 1, cover) if cover else None

    def left_out(self, path: str, store: Store | None) -> LeftOut | None:
        """Returns why a file is not for publishing although it may not say so itself."""
        if reason := self._exclusion(path):
            return LeftOut(path, 1, reason)
        if store is None:
            return None
        # A translation that is not ready takes nothing with it.
        for page in (page for page in self.records.pages_over(path) if not page.is_translation):
            draft = self._classifier.draft_flag(page.path)
            reason = draft.reason if draft else self._exclusion(page.path)
            if reason and self._belongs(path, page):
                return LeftOut(path, 1, f"belongs to the record {page.path}, which {reason}")
        reason = self._handed_down(path, draft_among)
        return LeftOut(path, 1, reason) if reason else None

    def _belongs(self, path: str, page: Page) -> bool:
        """Whether a file is a part of the record of that page.

        A record that only shares another's number states a status of its own.
        """
        if not page.by_number_alone:
            return True
        own = (path, *self.records.pages_around(path))
        documents = map(self._classifier.document, own)
        return not any(f.meaning == "status" for d in documents for f in d.fields_in(d.header))

    def _handed_down(
        self, path: str, judge: Callable[[Sequence[Field]], Declaration | None]
    ) -> str | None:
        for defaults in self._defaults_over(posixpath.dirname(path) or "."):
            is_meant = defaults.target in self._places.absolute(path).lower()
            if is_meant and (found := judge(defaults.fields)):
                return f"is covered by {defaults.path}:{found.line}, which {found.reason}"
        return None

    def _exclusion(self, path: str) -> str | None:
        """Says which setting of a site leaves a file out, if any does.

        A site's `exclude_docs` and `draft_docs` hold whether or not it lists knowsite.
        """
        own = [(".", self._site)] if self._site else []
        for folder, site in (*own, *self._sites_over(posixpath.dirname(path) or ".")):
            if not site.left_out:
                continue
            inner = posixpath.relpath(self._places.absolute(path), self._places.absolute(folder))
            if setting := site.leaves_out(inner):
                return f"is named by `{setting}` in {join(folder, site.file)}"
        return None

    def _find_defaults(self, folder: str) -> list[_Defaults]:
        found = [each for above in self._parent(folder) for each in self._defaults_over(above)]
        for name in (*MATERIAL_META, *_OF_HUGO):
            if self._tree.is_file(path := join(folder, name)):
                self.files_read.add(path)
                document = self._classifier.document(path)
                found += _cascades(path, document) if name in _OF_HUGO else ()
                found += [_Defaults(path, document.fields_in(()))] if name in MATERIAL_META else ()
        return found

    def _find_sites(self, folder: str) -> list[tuple[str, SiteSettings]]:
        found = [each for above in self._parent(folder) for each in self._sites_over(above)]
        # A configuration may stand in a folder of its own, and name `../docs`.
        beside = [c.name for c in children_of(self._tree, ".") if c.is_dir] if folder == "." else []
        for each in (folder, *beside):
            is_ours = each == "." and self._site is not None
            if not is_ours and (site := site_in(self._tree.root, each, self._tree)):
                self.files_read.add(join(each, site.file))
                found.append((each, site))
        return found

    def _parent(self, folder: str) -> list[str]:
        """The folder above, unless this is the top of the file system."""
        return [] if is_top(self._places.absolute(folder)) else [posixpath.normpath(f"{folder}/..")]


def private_folder(path: str, store: Store, public_classes: Collection[str]) -> str | None:
    """Finds the first private name among the folders from the user's down to the file."""
    folders = posixpath.dirname(path.removeprefix(f"{store.named}/"))
    return next((name for name in _private_names(folders) if name not in public_classes), None)


@cache
def _private_names(folders: str) -> list[str]:
    return [key for key in map(key_of, folders.split("/")) if key in phrases("privacy", "folder")]


def _marking_among(fields: Sequence[Field], public_classes: Collection[str]) -> Declaration | None:
    for field in fields:
        if reason := field_marking(field, MarkingRules(public_classes, visibility=True)):
            return Declaration(field.line, reason)
    return restriction_among(fields, public_classes)


def _cascades(path: str, document: Document) -> Iterator[_Defaults]:
    """Yields each `cascade` of a Hugo section, which may be one mapping or a list of them."""
    keys = document.front.fields
    for position, key in enumerate(keys):
        if key.name.lower().partition(".")[0] != "cascade":
            continue
        if key.node:
            nodes = key.node.items or [key.node]
            groups = [fields_inside(key._replace(node=node)) for node in nodes]
        elif key.text:  # TOML's `cascade.draft = true`, or an inline table
            groups = [[key, *_inline_table(key)]]
        else:  # TOML's `[cascade]`, whose keys follow it
            groups = [list(takewhile(_is_in_the_table, keys[position + 1 :]))]
        for fields in groups:
            target = next((f.text for f in fields if f.name == "path" and "{" not in f.text), "")
            yield _Defaults(path, fields, max(target.lower().split("*"), key=len).rstrip("/"))


def _is_in_the_table(key: Field) -> bool:
    """Whether a key that follows TOML's `[cascade]` still belongs to that table.

    Only the header of a table has no place in the file for a value.
    """
    return key.where is not None or key.name.lower().startswith("cascade.")


def _inline_table(key: Field) -> Iterator[Field]:
    for pair in key.text.replace("{", ",").replace("}", ",").split(","):
        name, _, value = pair.partition("=")
        yield key._replace(name=name.strip(), text=Text(value.strip(" \"'")))
