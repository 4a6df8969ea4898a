"""Subfloor's decisions and lessons as entries, and its shells.

Every entry and finding stands at line 1: a snapshot's line numbers would show where a withheld
row had been, and a database has none.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cache

from knowsite.document import Document, plain
from knowsite.document.tags import items_of
from knowsite.formats.findings import Findings
from knowsite.formats.subfloor import MALFORMED_ROW, cells, schema
from knowsite.formats.subfloor.cells import document_in, words_in
from knowsite.formats.subfloor.model import Decision, Feature, Lesson, Note, Shell, StoredDocument
from knowsite.formats.subfloor.rows import state_length
from knowsite.gate.public import PublicFile
from knowsite.model.entry import SUPERSEDES, Entry, Link
from knowsite.model.facts import CurationDue, Row
from knowsite.model.message import message
from knowsite.records.dates import parse_date
from knowsite.records.meanings import as_text
from knowsite.records.reading import Reader, Reading
from knowsite.sources.store import Store

_PRIORITIES = {"M": message("Major"), "m": message("Minor")}
_PRIORITY, _SOURCE_TAG = message("Priority"), message("Source tag")
_ACTIVE, _RETIRED = message("Active"), message("Retired")
_DIGITS = re.compile(r"\d+")


def read(file: PublicFile, store: Store) -> Reading:
    database = _Database(file, store)
    made = (
        *map(database.decision, database.tables[schema.DECISIONS].values()),
        *map(database.lesson, database.lessons),
    )
    entries = [entry for entry in made if entry]
    shells = [database.shell(key) for key in database.shell_keys]
    due = [
        CurationDue(each.name, each.short_name, each.source, each.uncurated, each.curation_advice)
        for each in shells
        if each.curation_due
    ]
    return Reading(entries, database.findings.found, [*shells, *due])


def _how_to_verify(command: str) -> str:
    return message("record it again with `%(command)s`", command=command)


def _moment(row: Row | None, *columns: str) -> tuple[int, ...]:
    """Reads a time as numbers, alike for `2026-10-01 09:00:00` and `2026-10-01T09:00:00Z`."""
    text = next(filter(None, (words_in(row, column) for column in columns)), "")
    return (*map(int, _DIGITS.findall(text[:19])), 0, 0, 0, 0, 0, 0)[:6]


class _Database:
    """The rows of one database, by table and by the shell that owns them."""

    def __init__(self, file: PublicFile, store: Store) -> None:
        self._path, self._store = file.path, store
        self.findings = Findings(file.path, store)
        self.tables: dict[str, dict[object, Row]] = defaultdict(dict)
        self._owned: dict[object, list[Row]] = defaultdict(list)
        for row in file.rows:
            is_state = row.table in (schema.STATE, schema.MEASURED_STATE)
            if is_state and row.key not in self.tables[schema.SHELLS]:
                continue  # it is a part of a row that was withheld
            self.tables[row.table][row.key] = row
            if "shell_id" in row.values:
                self._owned[row.values["shell_id"]].append(row)
        deleted = self.tables[schema.DELETED_SHELL]
        self.shell_keys = [key for key in self._owned if key not in deleted]
        self._shells = self.tables[schema.SHELLS] | deleted
        decisions = self.tables[schema.DECISIONS].values()
        self._parents = {row.values.get("parent_decision_id") for row in decisions}
        # Many decisions can name one.
        self._document, self._feature = cache(self._read_document), cache(self._read_feature)
        identity = self.tables[schema.IDENTITY].values()
        self.lessons = [row for row in identity if row.values["kind"] == "lns"]
        self._short_names: dict[object, str] = {}
        taken: set[str] = set()
        # A shell in use keeps its short name when a deleted one had the same.
        for key in (*self.shell_keys, *(key for key in deleted if len(self._owned[key]) > 1)):
            name = words_in(self._shells.get(key), "shortname")
            if not name or name.casefold() in taken:
                name = f"{name or 'shell'}-{key or 0}"
            self._short_names[key] = name
            taken.add(name.casefold())

    def decision(self, row: Row) -> Entry | None:
        statement, rationale = document_in(row, "decision"), document_in(row, "rationale").body()
        entry = self._entry(row, f"decision-{row.key}", "decision", statement, "decision_date")
        if entry is None:
            return None
        in_the_title = cells.is_all_in_its_title(statement)
        document = self._document(row.values.get("document_id"))
        feature = self._feature(row.values.get("feature_id")) or (document and document.feature)
        # A parent that is deleted or withheld leaves no trace.
        parent = self.tables[schema.DECISIONS].get(row.values.get("parent_decision_id"))
        priority = words_in(row, "priority")
        is_orphaned = row.values.get("shell_id") in self.tables[schema.DELETED_SHELL]
        return entry._replace(
            # Any child retires it, even one that has no text to publish.
            status="superseded" if row.key in self._parents else "accepted",
            body=rationale if in_the_title else cells.followed_by(statement.body(), rationale),
            links=(Link(SUPERSEDES, f"decision-{parent.key}", 1),) if parent else (),
            how_to_verify=_how_to_verify(f"sc mem decision --parent {row.key}"),
            fields=((_PRIORITY, _PRIORITIES.get(priority, priority)),) if priority else (),
            details={
                "feature": feature and {"id": feature.key, "title": feature.title},
                "document": document and {"id": document.key, "title": document.title},
            },
            record=Decision(feature, document, is_orphaned),
        )

    def lesson(self, row: Row) -> Entry | None:
        cell = document_in(row, "body")
        entry = self._entry(row, f"lesson-{row.key}", "learning", cell, "entry_date")
        if entry is None:
            return None
        retired, tag = bool(row.values.get("retired_at")), words_in(row, "source_tag")
        return entry._replace(
            status="deprecated" if retired else "accepted",
            status_word=_RETIRED if retired else _ACTIVE,
            retired_on=self._date(row, "retired_at"),
            how_to_verify=_how_to_verify(f"sc mem lns --supersedes {row.key}"),
            fields=((_SOURCE_TAG, tag),) if tag else (),
            body=cell.body(),
            record=Lesson(len(str(row.values["body"])), cells.is_bare_title(cell)),
        )

    def shell(self, key: object) -> Shell:
        row, owned = self.tables[schema.SHELLS].get(key), self._owned[key]
        active = [each for each in owned if not each.values.get("retired_at")]
        identity = [each for each in active if each.table == schema.IDENTITY]
        lessons = [each for each in identity if each.values["kind"] == "lns"]
        seeds = [each for each in identity if each.values["kind"] == "seed"]
        curated = _moment(row, "lns_curated_at")
        state = self.tables[schema.STATE].get(key)
        any_state = state or self.tables[schema.MEASURED_STATE].get(key)
        sessions = [each for each in reversed(owned) if each.table == schema.ARCHIVES]
        return Shell(
            self._store.slug,
            self._path,
            self._short_names[key],
            self._name(key),
            words_in(row, "role"),
            curated_on=self._date(row, "lns_curated_at") if row else None,
            uncurated=sum(
                not any(curated) or _moment(each, "created_at", "entry_date") > curated
                for each in lessons
            ),
            seed_count=len(seeds) + sum(each.table == schema.MEASURED_SEED for each in active),
            state_length=state_length(any_state) if any_state else 0,
            seeds=self._notes(seeds, "entry_date", "body"),
            state=document_in(state, "current_state").body(),
            narrative=self._notes(sessions, "date", "full_narrative"),
        )

    def _entry(
        self, row: Row, id: str, kind: str, cell: Document, date_column: str
    ) -> Entry | None:
        if not (title := cells.title_of(cell)):
            message = f"{id} has no text, so it is left out; delete the row, or give it some"
            self.findings.add(MALFORMED_ROW, 1, message)
            return None
        shell = row.values.get("shell_id")
        return Entry(
            self._store.slug,
            id,
            kind,
            title,
            self._path,
            scope=self._short_names[shell],
            date=self._date(row, date_column) or self._date(row, "created_at"),
            authors=(self._name(shell),),
        )

    def _name(self, key: object) -> str:
        return words_in(self._shells.get(key), "display_name") or self._short_names[key]

    def _date(self, row: Row, column: str) -> date | None:
        text = words_in(row, column)
        return self.findings.date(text, 1, f"`{column}` of {row.table} {row.key}") if text else None

    def _notes(self, rows: Sequence[Row], date_column: str, column: str) -> tuple[Note, ...]:
        bodies = ((row, cells.body_of_note(document_in(row, column))) for row in rows)
        return tuple(
            Note(row.key, self._date(row, date_column), body) for row, body in bodies if body.html
        )

    def _read_feature(self, key: object) -> Feature | None:
        row = self.tables[schema.ROADMAP].get(key)
        if row is None:
            return None
        title = words_in(row, "title") or f"Feature {key}"
        summary = document_in(row, "summary").body()
        return Feature(row.key, title, words_in(row, "roadmap_status"), summary)

    def _read_document(self, key: object) -> StoredDocument | None:
        row = self.tables[schema.DOCUMENTS].get(key)
        if row is None:
            return None
        parsed = document_in(row, "body")
        fields = {field.name.lower(): field for field in reversed(parsed.front.fields)}
        stated = defaultdict(str, {name: plain(as_text(each)) for name, each in fields.items()})
        return StoredDocument(
            row.key,
            words_in(row, "title") or stated["title"] or f"Document {key}",
            words_in(row, "kind"),
            parsed.body(),
            bool(row.values.get("frozen")),
            self._feature(row.values.get("feature_id")),
            stated["purpose"],
            stated["project"],
            parse_date(stated["date"], self._store.options.date_order).value,
            tuple(filter(None, map(plain, items_of(fields["tags"])))) if "tags" in fields else (),
        )


READER = Reader(lambda path, store: True, read)
