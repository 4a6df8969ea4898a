"""One edit of a project, from reading it to saving it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from difflib import unified_diff
from io import StringIO
from posixpath import dirname
from typing import Any

from knowsite import pipeline
from knowsite.analysis.knowledge import Knowledge
from knowsite.config.members import clone_holding
from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic, Failed, KnowsiteError, UsageError
from knowsite.diagnostics.privacy import LEFT_OUT
from knowsite.editing.agents_file import update_block
from knowsite.editing.losses import first_loss
from knowsite.editing.outcome import check_expected, check_renumbered, new_findings
from knowsite.formats import FORMATS
from knowsite.model.entry import Entry
from knowsite.pipeline.discovery import NoStore
from knowsite.pipeline.reading import ReadCache
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.index_keeper import Changed, update_indexes
from knowsite.records.writing.writer import Writer
from knowsite.sources import git, transaction
from knowsite.sources.draft_tree import DraftTree
from knowsite.sources.splice import CannotSplice, spliced
from knowsite.sources.store import Store
from knowsite.sources.tree import WorkingTree, on_disk


class Edit:
    """The changes of one command, held in memory until they are checked and saved."""

    def __init__(self, project: Project, *, may_be_empty: bool = False) -> None:
        self._project, self._cache = project, ReadCache()
        tree = WorkingTree(project.root)
        try:
            self.before = pipeline.run(project, tree, cache=self._cache)
        except NoStore:
            if not may_be_empty:
                raise
            self.before = pipeline.run(project, tree, stores=())
        # Other errors may be the very thing that the edit mends.
        if refusals := [d for d in self.before.blocking if d.rule.refuses]:
            raise Failed(refusals)
        self.knowledge = self.before.knowledge
        self.editor = Editor(self.knowledge, self.before.stores, tree, self.before.gate)
        self.notes: list[str] = []  # what was done, for the console
        self.expected: list[tuple[Entry, dict[str, Any]]] = []

    def writer(self, store: Store) -> Writer:
        return FORMATS[store.format].writer()

    def writer_of(self, entry: Entry) -> Writer:
        return self.writer(self.editor.store_of(entry))

    def expect(self, entry: Entry, **values: Any) -> None:
        """Records the values that the entry must read back with. A relation's is an Entry."""
        self.expected.append((entry, values))

    @property
    def changed(self) -> dict[str, str]:
        """The new text of each file that changes. New files come first."""
        texts, old_texts = self.editor.texts, self.editor.old_texts
        return {
            path: texts[path]
            for path in sorted(texts, key=old_texts.__contains__)
            if texts[path] != old_texts.get(path)
        }

    @property
    def files(self) -> dict[str, bytes | None]:
        """The new bytes of each file that changes, and None for one that has moved away."""
        files = {path: self._bytes(path, text) for path, text in self.changed.items()}
        moves = self.editor.moves
        for path in (*moves, *files):
            if clone_holding(self.editor.tree.resolve(path)):
                raise UsageError(
                    f"nothing was written: {path} is in a fetched copy, which the next fetch "
                    "would overwrite; make this change in that repository"
                )
        moved = {new: files.get(old, self.editor.old_bytes[old]) for old, new in moves.items()}
        return {**moved, **files, **dict.fromkeys(moves)}

    def check(self) -> Sequence[Diagnostic]:
        """Reads the project as it would be. Raises if that is worse; returns the new warnings.

        The team's indexes follow what the entries then say, and are checked in their turn.
        """
        after, warnings = self._read_back()
        if self.expected:
            self._check_words()
            drafted = self.changed
            self.update_indexes(after, self._changed_entries(after))
            if self.changed != drafted:
                _, warnings = self._read_back()
        if not self.before.blocking:  # an entry that cannot be read would drop out of the block
            update_block(self.editor, after)
        return warnings

    def update_indexes(self, now: Knowledge, changed: Changed | None = None) -> None:
        slugs = self.editor.stores if changed is None else {now.entries[u].store for u in changed}
        for store in (store for store in self.editor.stores.values() if store.slug in slugs):
            if self.writer(store).has_team_indexes and not store.options.url:
                update_indexes(self.editor, now, store, changed)

    def _changed_entries(self, after: Knowledge) -> Changed:
        """Returns the entries whose rows may now be untrue. No list shows a confirmation."""
        expected = {(e.source, e.id): e for e, values in self.expected if "verified" not in values}
        found = ((url, expected.get((e.source, e.id))) for url, e in after.entries.items())
        return {url: self.knowledge.entries.get(old.url) for url, old in found if old}

    def _read_back(self) -> tuple[Knowledge, list[Diagnostic]]:
        files, moves = self.files, self.editor.moves
        tree = DraftTree(self._project.root, files)
        after = pipeline.run(self._project, tree, cache=self._cache) if files else self.before
        findings = new_findings(self.before, after, moves)
        if errors := [finding for finding in findings if finding.level == "error"]:
            raise Failed(errors)
        drafts = {finding.path for finding in findings if finding.rule == LEFT_OUT}
        # A template may make each new record a draft, which no run reads.
        drafts -= self.editor.old_texts.keys()
        expected = [(e, values) for e, values in self.expected if e.source not in drafts]
        if self._renumbers:
            check_renumbered(self.knowledge, after.knowledge, expected[0][0], moves)
        else:
            check_expected(self.knowledge, after.knowledge, expected)
        return after.knowledge, [f for f in findings if f.level == "warning" or f.path in drafts]

    @property
    def _renumbers(self) -> bool:
        return any("number" in values for _, values in self.expected)

    def _check_words(self) -> None:
        """Refuses an edit that would lose a word of an entry's file."""
        for path, text in self.changed.items():
            entries = self.knowledge.resolver.in_file(path)
            expected = [(e, values) for e, values in self.expected if e.source == path]
            if not (expected or entries):  # a data file stands beside an entry of the edit
                folder = dirname(path)
                expected = [(e, v) for e, v in self.expected if dirname(e.source) == folder]
            if path in self.editor.old_texts and (entries or expected):
                writer = self.writer_of(entries[0] if entries else expected[0][0])
                old = self.editor.old_texts[path]
                if self._renumbers:
                    old, text = (re.sub(r"\d+", "", each) for each in (old, text))
                if line := first_loss(old, text, expected, writer.bookkeeping):
                    raise KnowsiteError(
                        f"{path}:{line}: nothing was written: the edit would lose words of this "
                        "line; move its remark to a line of its own, or edit the file by hand"
                    )

    def diff(self) -> Iterator[str]:
        context = 0 if self.before.private else 3  # a list's next row may name a withheld file
        changed, moves = self.changed, self.editor.moves
        for path in dict.fromkeys([*moves, *changed]):
            new = moves.get(path, path)
            if moves:  # only git's own form of a patch can move a file
                yield f"diff --git a/{path} b/{new}"
                yield from (f"rename from {path}", f"rename to {new}") if new != path else ()
            old = self.editor.old_texts.get(path)
            before, after = (StringIO(text).readlines() for text in (old, changed.get(path, old)))
            name = "/dev/null" if old is None else f"a/{path}"
            for line in unified_diff(before, after, name, f"b/{new}", n=context):
                yield line.removesuffix("\n")
                if not line.endswith("\n"):
                    yield "\\ No newline at end of file"

    def save(self) -> None:
        root, old_bytes = self._project.root, self.editor.old_bytes
        likes = {new: root / on_disk(old) for old, new in self.editor.moves.items()}
        changes = [
            transaction.Change(
                (root / on_disk(path)).resolve(), old_bytes.get(path), new, likes.get(path)
            )
            for path, new in self.files.items()
        ]
        if changes:
            transaction.commit(git.toplevel(root) or root, changes)

    def _bytes(self, path: str, text: str) -> bytes:
        old_bytes, old_texts = self.editor.old_bytes, self.editor.old_texts
        if path not in old_texts:
            # It ends its lines as the records that were looked at do, or else the other files.
            models = list(filter(self.knowledge.resolver.in_file, old_texts)) or old_texts
            ends = Counter(b"\r\n" in old_bytes[each].replace(b"\0", b"") for each in models)
            return text.replace("\n", "\r\n" if ends[True] > ends[False] else "\n").encode()
        try:
            return spliced(old_bytes[path], old_texts[path], text)
        except CannotSplice as problem:
            raise KnowsiteError(f"{path}:{problem.line}: {problem}") from None


@contextmanager
def editing(project: Project, *, dry_run: bool, may_be_empty: bool = False) -> Iterator[Edit]:
    """Yields an `Edit`, and holds the project's lock unless it is a dry run.

    No other edit runs between the reading and the saving.
    """
    folder = git.toplevel(project.root) or project.root
    with nullcontext() if dry_run else transaction.turn(folder):
        yield Edit(project, may_be_empty=may_be_empty)
