"""Writes the records of an ADR folder."""

import posixpath
from collections import Counter

from knowsite.analysis.numbering import is_one_series
from knowsite.diagnostics import UsageError
from knowsite.document import Document, flavour_of
from knowsite.formats.adr.data_files import is_data_file
from knowsite.model.entry import Entry
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.file_names import Name, next_name, record_names_in, usual_numbering
from knowsite.records.writing.log_writer import add_to_log
from knowsite.records.writing.models import Model, recent_models, template_in
from knowsite.records.writing.new_record import compose
from knowsite.records.writing.numbers import Taken, taken_in
from knowsite.records.writing.record_file import RecordFile
from knowsite.records.writing.record_writer import RecordWriter
from knowsite.records.writing.writer import Draft
from knowsite.sources.record_names import is_markdown
from knowsite.sources.store import Store
from knowsite.sources.tree import join

_NYGARD = (
    "# NUMBER. Title\n\nDate: 2000-01-01\n\n## Status\n\nProposed\n\n"
    "## Context\n\n## Decision\n\n## Consequences\n"
)


class AdrWriter(RecordWriter):
    has_team_indexes = True

    def takes(self, store: Store, kind: str | None) -> bool:
        return kind in (None, "decision", "adr", "dec")

    def data_file(self, editor: Editor, entry: Entry) -> str | None:
        store, folder = editor.store_of(entry), posixpath.dirname(entry.source)
        beside = (path for path in store.files if posixpath.dirname(path) == folder)
        for path in filter(is_data_file, beside) if entry.id == posixpath.basename(folder) else ():
            if (data := editor.public(path, store)) and RecordFile(data).all("status"):
                return path
        return None

    def taken(self, editor: Editor, store: Store, folder: str) -> Taken:
        entries = editor.entries_of(store)
        if not is_one_series(entries):
            taken = taken_in(editor, folder)
        else:
            folders = {posixpath.dirname(path) or "." for path in store.files}
            taken = taken_in(editor, store.path, {folder, *folders})
        logged = (entry.number or 0 for entry in entries if entry.shares_its_file)
        return taken._replace(present={*taken.present, *logged})

    def new(self, editor: Editor, store: Store, draft: Draft) -> Entry:
        entries = editor.entries_of(store)
        latest = max(entries, key=lambda entry: entry.number or 0, default=None)
        if latest and latest.shares_its_file and not draft.scope:
            return add_to_log(editor, store, latest.source, draft)
        entries = [entry for entry in entries if not entry.shares_its_file]
        old = draft.replaces if draft.replaces and draft.replaces.store == store.slug else None
        scope = draft.scope or (old.scope if old else None)
        folder = _folder(store, scope)
        peers = [entry for entry in entries if entry.scope == scope] or entries
        neighbours = _neighbours(editor, store, folder, peers)
        ids = {entry.id for entry in peers}  # guides may outnumber the records among them
        records = [name for name in neighbours if name.stem in ids]
        numbering = usual_numbering(records or neighbours) or "sequential"
        number = self.number_for(editor, store, folder, numbering, draft)
        name = next_name(draft.title, numbering, neighbours, number, editor.today)
        if flavour_of(name.file).is_foreign:
            raise UsageError(
                f"nothing was written: only Markdown is written, and the latest record in {folder} "
                f"is not Markdown; add {join(folder, name.file)} by hand"
            )
        entry = Entry(
            store.slug,
            name.stem,
            "decision",
            draft.title,
            join(folder, name.file),
            scope=scope,
            number=name.number,
            status=draft.status or "proposed",
            date=editor.today,
            tags=draft.tags,
            paths=draft.paths,
        )
        recent = recent_models(editor, [e for e in peers if is_markdown(e.source)], self.bold_names)
        template = template_in(editor, store, [folder, store.path])
        default = Model(RecordFile(Document(_NYGARD)), is_template=True)
        editor.add(entry.source, compose(editor, entry, draft, recent, template, default))
        return entry


def _folder(store: Store, scope: str | None) -> str:
    if scope and any(not part or part[0] == "." for part in scope.replace("\\", "/").split("/")):
        raise UsageError(f"the scope `{scope}` is no folder inside {store.label}; give a name")
    return join(store.path, scope) if scope else store.path


def _neighbours(editor: Editor, store: Store, folder: str, peers: list[Entry]) -> list[Name]:
    """Returns the names in a folder, or for an empty one, those where most of `peers` are."""
    usual = Counter(_folder(store, entry.scope) for entry in peers).most_common(1)
    return record_names_in(editor.tree, folder) or (
        record_names_in(editor.tree, usual[0][0]) if usual else []
    )
