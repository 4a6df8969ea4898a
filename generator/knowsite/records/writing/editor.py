"""The files of one edit. A writer sees them only as the gate lets them through."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time
from functools import cached_property

from knowsite.analysis.knowledge import Knowledge
from knowsite.config.project import current_time
from knowsite.diagnostics import Failed, UsageError
from knowsite.document import Document, flavour_of
from knowsite.gate import Gate, refusals
from knowsite.model.entry import Entry
from knowsite.model.limits import MAX_TEXT_BYTES
from knowsite.sources import git
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree, on_disk

_LARGEST_MOVED = 256 * 2**20  # bytes


class Editor:
    """Holds the original and the new text of each file that an edit touches."""

    def __init__(self, knowledge: Knowledge, stores: Sequence[Store], tree: Tree, gate: Gate):
        self.knowledge, self.tree, self.gate = knowledge, tree, gate
        self.today = knowledge.as_of
        self.stores = {store.slug: store for store in stores}
        self.old_bytes: dict[str, bytes] = {}  # of the files that were read or moved
        self.old_texts: dict[str, str] = {}  # of the files that were read
        self.texts: dict[str, str] = {}  # of the files that were put
        self.moves: dict[str, str] = {}  # new paths by the old, under which the texts stay
        self.remarks: list[str] = []  # what the edit leaves for a person to look at
        self._documents: dict[str, Document] = {}

    def store_of(self, entry: Entry) -> Store:
        return self.stores[entry.store]

    def entries_of(self, store: Store) -> list[Entry]:
        return [entry for entry in self.knowledge.entries.values() if entry.store == store.slug]

    def peers_of(self, entry: Entry) -> list[Entry]:
        """Returns all the entries of an entry's store."""
        return self.entries_of(self.store_of(entry))

    def exists(self, path: str) -> bool:
        return path in self.texts or os.path.lexists(self.tree.root / on_disk(path))

    def public(self, path: str, store: Store) -> Document | None:
        """Returns a file's document, or None where it is missing, private or unreadable."""
        if path not in self._documents and self.tree.is_file(path):
            with suppress(OSError):
                data = self.tree.read(path, MAX_TEXT_BYTES)  # first, so a later edit is noticed
                if file := self.gate.admit(path, store, True).public:
                    self.old_bytes[path], self.old_texts[path] = data, file.text
                    self._documents[path] = file.document
        return self._documents.get(path)

    def open(self, path: str, store: Store) -> Document:
        """Returns the file as the edit has left it so far; empty where there is none yet."""
        if not self.exists(path):
            return self.gate.classifier.parse(path, "")
        if flavour_of(path).is_foreign:
            raise UsageError(f"nothing was written: only Markdown is edited; edit {path} by hand")
        if document := self.public(path, store):
            return document
        admitted = self.gate.admit(path, store, True)
        findings = [*map(refusals.in_store, admitted.private), *admitted.diagnostics]
        raise Failed(findings) if findings else UsageError(f"{path} is not a file; move it away")

    def read(self, entry: Entry) -> Document:
        return self.open(entry.source, self.store_of(entry))

    def put(self, path: str, text: str) -> None:
        known = self._documents.get(path) or self.gate.classifier.parse(path, "")
        self.texts[path] = text
        self._documents[path] = Document(text, known.flavour)

    def add(self, path: str, text: str) -> None:
        if self.exists(path):
            raise UsageError(f"{path} exists already; choose another title")
        self.put(path, text)

    def move(self, old: str, new: str) -> None:
        is_free = not (self.exists(new) or self.gate.look(old).private)
        if not is_free or os.path.islink(self.tree.root / on_disk(old)):
            raise UsageError("nothing was written: not all of its files can move; do it by hand")
        self.old_bytes.setdefault(old, self.tree.read(old, _LARGEST_MOVED))
        self.moves[old] = new

    def reference(self, entry: Entry, origin: Entry) -> str:
        """Returns the shortest name by which `origin` finds `entry`, even after additions."""
        name = entry.id
        found = self.knowledge.resolver.find(name, store=entry.store, exact=True)
        others = (self.knowledge.entries[url] for url in found if url != entry.url)
        if any((other.store, other.id) == (entry.store, name) for other in others):
            store = self.store_of(entry)
            inner = entry.source.removeprefix(f"{store.path}/")
            name = f"{inner}#{name}" if entry.shares_its_file else inner
        return name if entry.store == origin.store else f"{entry.store}:{name}"

    @cached_property
    def moment(self) -> str:
        """The present in UTC, on the day that the run counts from."""
        now = current_time()
        at = now if now.date() == self.today else datetime.combine(self.today, time())
        return at.strftime("%Y-%m-%dT%H:%M:%SZ")

    def person(self, store: Store) -> str:
        return " ".join(self._ask_git(store, "config", "user.name").split())

    def commit(self, store: Store) -> str:
        """Returns the hash of HEAD in the store's repository, or "" where there is none."""
        return self._ask_git(store, "rev-parse", "--verify", "--quiet", "HEAD").strip()

    def _ask_git(self, store: Store, *arguments: str) -> str:
        top = git.toplevel((self.tree.root / store.base).resolve())
        try:
            return git.ask(top, *arguments) if top else ""
        except git.GitError:
            return ""
