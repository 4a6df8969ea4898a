"""Writes the entries, the log and the index of an `.ai/` store."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from knowsite.diagnostics import UsageError
from knowsite.document import Document
from knowsite.formats.kontext import RESERVED_NAMES
from knowsite.formats.kontext.index import with_index
from knowsite.formats.kontext.reader import PITFALLS, kind_named
from knowsite.formats.kontext.settings import settings_of
from knowsite.model.entry import Entry
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.file_names import next_name, record_names_in, usual_numbering
from knowsite.records.writing.models import Model, recent_models, template_in
from knowsite.records.writing.new_record import compose
from knowsite.records.writing.record_file import RecordFile
from knowsite.records.writing.record_writer import RecordWriter
from knowsite.records.writing.writer import Draft
from knowsite.sources.store import Store
from knowsite.sources.tree import join
from knowsite.syntax.escaping import appended

_HEADS = {
    "frontmatter": "---\nid: a\nkind: a\ntitle: a\nstatus: accepted\ndate: 2000-01-01\n---\n",
    "fields": "# NNNN — Title\n\n**Status:** accepted\n**Date:** 2000-01-01\n",
}
_OF_A_DECISION = "\n## Context\n\n## Decision\n\n## Consequences\n"
_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}


class KontextWriter(RecordWriter):
    bold_names = True

    def takes(self, store: Store, kind: str | None) -> bool:
        return kind is None or _kind(store, kind) is not None

    def lists_successors(self, editor: Editor, store: Store) -> bool:
        return True

    def new(self, editor: Editor, store: Store, draft: Draft) -> Entry:
        written = draft.kind or (draft.replaces.kind if draft.replaces else "decision")
        kind = _kind(store, written) or "decision"
        folder = next(f for f, own in settings_of(store).kind_folders.items() if own == kind)
        configured = _settings_for_kind(store, kind)
        neighbours = record_names_in(editor.tree, folder)
        numbering = configured.get("numbering") or usual_numbering(neighbours)
        if numbering not in ("sequential", "date", "none"):
            numbering = "date" if kind == "decision" else "none"
        number = self.number_for(editor, store, folder, numbering, draft)
        name = next_name(draft.title, numbering, neighbours, number, editor.today)
        if name.stem.startswith(RESERVED_NAMES) or name.stem in ("readme", "index"):
            name = name._replace(stem=f"{kind}-{name.stem}")
        implied_tags = ["pitfall"] if written in PITFALLS and kind == "learning" else []
        entry = Entry(
            store.slug,
            name.stem,
            kind,
            draft.title,
            join(folder, f"{name.stem}.md"),
            scope=draft.scope,
            number=name.number,
            status=draft.status or ("proposed" if kind == "decision" else None),
            date=editor.today,
            review_by=_review_date(configured.get("review_after"), editor.today),
            tags=tuple(dict.fromkeys((*draft.tags, *implied_tags))),
            paths=draft.paths,
        )
        if kind != "decision" and entry.status == "accepted":
            entry = entry._replace(status=None)  # kontext gives only decisions that status
        editor.add(entry.source, self._text(editor, entry, draft, folder, configured))
        return entry

    def confirm(self, editor: Editor, entry: Entry, review_by: date | None) -> None:
        store = editor.store_of(entry)
        path = join(store.path, "confirmations.log")
        cells = (editor.moment, entry.id, "read", editor.commit(store), editor.person(store))
        line = "\t".join(cell or "-" for cell in (*cells, "", "")) + "\n"
        if line not in (log := editor.open(path, store).text):
            editor.put(path, appended(log, line))
        file = self.file_of(editor, entry)
        if file.all("verified"):  # kontext warns of one that is behind the log
            editor.put(entry.source, file.set_verified(editor.today, editor.moment).text)
        self.move_review(editor, entry, review_by)

    def index(self, editor: Editor, store: Store) -> None:
        if settings_of(store).as_written.get("index_file") is not False:
            path = join(store.path, "README.md")
            editor.put(path, with_index(editor.open(path, store), path, editor.entries_of(store)))

    def _text(
        self, editor: Editor, entry: Entry, draft: Draft, folder: str, configured: Mapping[str, Any]
    ) -> str:
        store, style = editor.store_of(entry), configured.get("style")
        peers = [
            other
            for other in editor.entries_of(store)
            if other.kind == entry.kind and "generated" not in dict(other.fields)
        ]
        recent = [
            model
            for model in recent_models(editor, peers, self.bold_names)
            if not style or model.file.uses_front_matter == (style != "fields")
        ]
        head = _HEADS["fields" if style == "fields" else "frontmatter"]
        sections = _OF_A_DECISION if entry.kind == "decision" else ""
        default = Model(RecordFile(Document(head + sections), self.bold_names), is_template=True)
        text = compose(editor, entry, draft, recent, template_in(editor, store, [folder]), default)
        if not entry.scope:
            return text
        if "/" in entry.scope or "*" in entry.scope:
            raise UsageError("a scope is a name; give paths with --governs")
        file = RecordFile(Document(text))
        return (file.set if file.all("scope") else file.add_key)("scope", entry.scope).text


def _kind(store: Store, written: str) -> str | None:
    return kind_named(written, settings_of(store).kind_folders.values())


def _settings_for_kind(store: Store, kind: str) -> dict[str, Any]:
    """Returns what `kontext.toml` says of new entries. A kind's `style` wins over the store's."""
    settings = settings_of(store).as_written
    kinds = {name.lower(): table for name, table in settings.get("kinds", {}).items()}
    return {"style": settings.get("style"), **kinds.get(kind, {})}


def _review_date(period: object, today: date) -> date | None:
    if period is None:
        return None
    if not (found := re.fullmatch(r"(\d{1,3}) ?([dwmy])", str(period).strip())):
        raise UsageError("`review_after` in kontext.toml is no period; write it as 90d, 6m or 1y")
    return today + timedelta(int(found[1]) * _DAYS[found[2]])
