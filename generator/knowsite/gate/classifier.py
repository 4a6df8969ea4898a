"""Classes any one file, by place and by content, and remembers the answer."""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from knowsite.config.project import Project
from knowsite.document import Document, Flavour
from knowsite.gate.content import (
    MATERIAL_META,
    PUBLIC_CLASSES,
    declared_in,
    declared_in_bytes,
    is_like_a_template,
    is_media,
    is_plainly_unmarked,
    other_readings,
    readable_text,
)
from knowsite.gate.inheritance import Inheritance
from knowsite.gate.markings import Declaration, MarkingRules, declarations
from knowsite.gate.places import Places
from knowsite.gate.public import LeftOut, PathState, Private
from knowsite.gate.restrictions import draft_in, restriction_in
from knowsite.model.limits import MAX_ASSET_BYTES, MAX_TEXT_BYTES
from knowsite.sources.decode import Decoded, decoded
from knowsite.sources.record_files import is_data
from knowsite.sources.record_names import is_template, is_template_folder
from knowsite.sources.store import Store
from knowsite.sources.tree import TooLarge, Tree, is_within, join
from knowsite.sources.vaults import vault_of
from knowsite.syntax.parsers import Markup, flavour_of
from knowsite.workers import parallel_map

RecordsIn = Callable[[str, Document, Store], Sequence[Document]]

_MISSING = PathState("missing")
_LARGE_MEDIA = (".mp4", ".webm", ".mov", ".mp3", ".pdf", ".zip", ".gz", ".xz", ".iso", ".dmg")


class Classifier:
    def __init__(
        self,
        project: Project,
        tree: Tree,
        stores: Sequence[Store] = (),
        is_read: Callable[[str, Store], bool] = lambda path, store: False,
        records_in: RecordsIn = lambda path, document, store: (),
    ) -> None:
        """`is_read` tells whether a store's format would read a file, and so may publish it.

        `records_in` gives the records that it would read in a log.
        """
        self.tree, self._is_read, self._records_in = tree, is_read, records_in
        self.public_classes = frozenset((*PUBLIC_CLASSES, *project.options.public_classes))
        self.places = Places(tree, stores, self.public_classes)
        self._stores = [store for store in stores if not store.traits.all_private]
        self._store_by_file = {path: store for store in self._stores for path in store.files}
        self.inheritance = Inheritance(self, self._stores, project.site)
        self._journals = [store for store in stores if store.traits.tags_anywhere]
        self._vaults: dict[str, bool] = {}
        self._contents: dict[tuple[str, object], Private | None] = {}
        self._states: dict[str, PathState] = {}
        self.draft_flag = cache(self._draft_flag)

    def place(self, path: str) -> Private | None:
        """The class that a file has from where it is, or from the record that it belongs to."""
        real = self.tree.resolve(path)
        if private := self.places.private(path, real):
            return private
        for each in dict.fromkeys((path, real)):
            if (store := self._store_of(each)) and (found := self.inheritance.private(each, store)):
                return found._replace(path=path)
        return None

    def left_out(self, path: str, document: Document | None = None) -> LeftOut | None:
        """Returns why a file is not for publishing. `document` spares reading it."""
        flag = self._draft_flag(path, document) if document else self.draft_flag(path)
        return LeftOut(path, flag.line, flag.reason) if flag else self.left_out_by_place(path)

    def left_out_by_place(self, path: str) -> LeftOut | None:
        return self.inheritance.left_out(path, self._store_of(path))

    def of_bytes(self, path: str, data: bytes) -> Private | None:
        # A store's files can be private in further ways, which need none of those words.
        if is_media(data) or (self._store_of(path) is None and is_plainly_unmarked(data)):
            return None
        content = decoded(data)
        if not content.is_binary:
            document = self.parse(path, content.text)
            return self.of_document(path, document) or self.in_other_encodings(path, data, content)
        found = declared_in_bytes(data, posixpath.basename(path), self.public_classes)
        return Private(path, *found) if found else None

    def in_other_encodings(self, path: str, data: bytes, content: Decoded) -> Private | None:
        """Classes a file by its text in each other encoding that it may have.

        A wrong guess of the encoding must hide no marking.
        """
        texts = sorted(other_readings(data, content))
        return next(
            filter(None, (self.of_document(path, self.parse(path, t)) for t in texts)), None
        )

    def of_document(self, path: str, document: Document) -> Private | None:
        readings = filter(None, (document, document.unabridged(), document.unwrapped()))
        return next(filter(None, (self._of_reading(path, each) for each in readings)), None)

    def _of_reading(self, path: str, document: Document) -> Private | None:
        classes = self.public_classes
        store = next((store for store in self._journals if is_within(path, store.path)), None)
        found = declared_in(document, path, classes, tags_anywhere=store is not None)
        if (
            store
            and not found
            and (unfolded := store.traits.as_read(document.text)) != document.text
        ):
            found = declared_in(Document(unfolded), path, classes, tags_anywhere=True)
            found = found and found._replace(line=1)
        if not found and self.is_of_an_entry(path):
            found = self._in_headers(path, document)
        return Private(path, *found) if found else None

    def _in_headers(self, path: str, document: Document) -> Declaration | None:
        """Finds a restriction in an entry's header, or any marking in that of a log's record."""
        classes, menus, store = self.public_classes, is_like_a_template(path), self._store_of(path)
        records = self._records_in(path, document, store) if store else ()
        many = any(s.traits.many_headers for s in self._stores if is_within(path, s.path))
        found = [restriction_in(document, classes, menus=menus, many_headers=many or bool(records))]
        for record in records:
            found += declarations(record, MarkingRules(classes, True, menus=menus))
            found.append(restriction_in(record, classes, menus=menus, many_headers=False))
        return next(filter(None, found), None)

    def parse(self, path: str, text: str, *, mkdocs: bool = False) -> Document:
        name = path.lower()
        if name.endswith(MATERIAL_META) or self._is_record_data(path):
            return Document(text, Flavour("data"))
        if (flavour := flavour_of(path)).is_foreign:
            return Document(text, flavour)
        in_vault = self.is_in_a_vault(posixpath.dirname(path) or ".")
        is_html = name.endswith((".html", ".htm", ".svg"))
        markup: Markup = "html" if is_html else "markdown"
        return Document(text, Flavour(markup, mkdocs, name.endswith(".mdx"), in_vault))

    def is_in_a_vault(self, folder: str) -> bool:
        if folder not in self._vaults:
            self._vaults[folder] = vault_of(self.tree, folder) is not None
        return self._vaults[folder]

    def of_file(self, path: str) -> Private | None:
        """Classes a file by its place, then by its content.

        Raises OSError where the file cannot be read, and so cannot be classed.
        """
        return self.place(path) or self._of_content(path)

    def of_content(self, path: str) -> Private | None:
        """The class by the file's own text. One that cannot be read is reported elsewhere."""
        try:
            return self._of_content(path)
        except OSError:
            return None

    def document(self, path: str) -> Document:
        """Parses a file for the gate's own checks, so the result may be private.

        It is empty where there is no text to be had.
        """
        try:
            return self.parse(path, readable_text(path, self.tree.read(path, MAX_TEXT_BYTES)))
        except OSError:
            return Document("")

    def look(self, path: str) -> PathState:
        """Returns what the site may know of a path. A private file counts as missing."""
        if path not in self._states:
            try:
                self._states[path] = self._look(path)
            except (TooLarge, PermissionError) as error:
                self._states[path] = PathState("missing", obstacle=error.strerror or "")
            except (OSError, ValueError):  # unreadable, or no possible name
                self._states[path] = _MISSING
        return self._states[path]

    def look_at_all(self, paths: Sequence[str]) -> dict[str, PathState]:
        """Does what `look` does for many paths, on every core."""
        states = dict(zip(paths, parallel_map(self.look, paths), strict=True))
        self._states.update(states)
        return states

    def note_public(self, paths: Iterable[str]) -> None:
        """Notes the files that this run has admitted, so that `look` does not class them again."""
        self._states.update(dict.fromkeys(paths, PathState("file")))

    def _draft_flag(self, path: str, document: Document | None = None) -> Declaration | None:
        if not self.is_of_an_entry(path):
            return None
        return draft_in(document or self.document(path))

    def _store_of(self, path: str) -> Store | None:
        """The store that holds a file, or held it while it existed."""
        if path in self._store_by_file or self.tree.is_file(path):
            return self._store_by_file.get(path)
        holding = (store for store in self._stores if is_within(path, store.path))
        return max(holding, key=lambda store: len(store.path), default=None)

    def is_of_an_entry(self, path: str) -> bool:
        """Whether a file may be a part of an entry, as no index, template or other page is."""
        store = self._store_of(path)
        return store is not None and (self._is_read(path, store) or self._is_record_data(path))

    def _is_record_data(self, path: str) -> bool:
        if not is_data(path) or path not in self.inheritance.records.data_files:
            return False
        return not any(is_template(name) or is_template_folder(name) for name in path.split("/"))

    def _of_content(self, path: str) -> Private | None:
        key = path, self.tree.version(path)  # a plugin or an editor may change it during a build
        if key not in self._contents:
            try:
                self._contents[key] = self.of_bytes(path, self.tree.read(path, MAX_ASSET_BYTES))
            except TooLarge:
                if not path.lower().endswith(_LARGE_MEDIA):
                    raise
        return self._contents.get(key)

    def _look(self, path: str) -> PathState:
        if path.startswith("/"):
            return _MISSING
        is_file = self.tree.is_file(path)
        if is_file and (private := self.place(path)):
            return PathState("missing", private)
        if not self.places.in_project(self.tree.resolve(path)):
            return _MISSING
        if is_file:
            private = self.of_file(path)
            return PathState("missing", private) if private else PathState("file")
        return PathState("folder") if self._holds_public(path) else _MISSING

    def _holds_public(self, folder: str) -> bool:
        """Whether a folder holds a public file, at any depth.

        A folder that only private files keep in being would betray them.
        """
        pending = [folder]
        while pending:
            current = pending.pop()
            for child in self.tree.children(current):
                path = join(current, child.name)
                if not child.is_dir:
                    if self.look(path).kind == "file":
                        return True
                elif not child.is_link and child.name != ".git":
                    pending.append(path)
        return False
