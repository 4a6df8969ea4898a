"""Adds a record to a log, in the form of the others and at the end where it grows."""

from collections.abc import Sequence
from datetime import date

from knowsite.diagnostics import UsageError
from knowsite.document import Document, inline
from knowsite.model.entry import Entry
from knowsite.records.dates import parse_date, with_day
from knowsite.records.logs import records_of
from knowsite.records.logs.labels import label_of
from knowsite.records.logs.logged import Logged
from knowsite.records.logs.reading import id_for, number_of
from knowsite.records.writing import RECENT
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.file_names import padded
from knowsite.records.writing.logged_file import require_a_section
from knowsite.records.writing.models import Model
from knowsite.records.writing.new_record import compose_below
from knowsite.records.writing.numbers import LAST_NUMBER, serial_of, taken_in_log, width_in_log
from knowsite.records.writing.record_file import RecordFile
from knowsite.records.writing.record_writer import RecordWriter
from knowsite.records.writing.writer import Draft, refuse_extras
from knowsite.sources.store import Store
from knowsite.syntax.escaping import in_markdown, with_lines


class LogWriter(RecordWriter):
    is_a_last_resort = True
    has_team_indexes = True

    def takes(self, store: Store, kind: str | None) -> bool:
        return kind in (None, store.kind)

    def new(self, editor: Editor, store: Store, draft: Draft) -> Entry:
        return add_to_log(editor, store, store.path, draft)


def add_to_log(editor: Editor, store: Store, path: str, draft: Draft) -> Entry:
    """Adds a section to the log at `path`, and returns the entry as it must read back."""
    refuse_extras(draft, "a log", "scope", "graduation")
    log = editor.open(path, store)
    records = records_of(log)
    if not records:
        raise UsageError(f"{path}:1: this log has no record to imitate; write its first by hand")
    is_newest_first = _age(records[0]) > _age(records[-1])
    recent = list(records if is_newest_first else records[::-1])[:RECENT]
    require_a_section(recent[0], path)

    if recent[0].label.id or recent[0].label.ordinal:
        taken = taken_in_log(editor, store, path, recent[0])
        draft = draft._replace(number=taken.choose(editor, draft.number))
    else:
        refuse_extras(draft, "a log whose records have no numbers", "number")
    heading = _heading(recent[0], draft, width_in_log(records), editor.today)
    label, models = label_of(inline(heading.lstrip("#"))), [_model(each) for each in recent]
    has_statuses = any(model.file.all("status") for model in models)
    status = draft.status or "proposed"
    entry = Entry(
        store.slug,
        id_for(label, label.day or f"{editor.today}" * bool(recent[0].label.day)),
        store.kind,
        draft.title,
        path,
        scope=next(e.scope for e in editor.entries_of(store) if e.source == path),
        number=number_of(label),
        status=status if has_statuses or (status != "accepted" and draft.status) else None,
        date=editor.today,
        tags=draft.tags,
        paths=draft.paths,
        shares_its_file=True,
    )
    text = compose_below(heading, editor, entry, draft, models)
    if text.strip() == heading:  # a heading alone is no record
        entry = entry._replace(status=status)
        text = compose_below(heading, editor, entry, draft, models)
    editor.put(path, _inserted(log, records, text.rstrip().split("\n"), is_newest_first))
    return entry


def _age(record: Logged) -> tuple[int, date]:
    return serial_of(record.label._replace(ordinal="")), parse_date(record.day).value or date.min


def _heading(model: Logged, draft: Draft, width: int, today: date) -> str:
    """Returns the model's heading with the draft's number and title, and today's day."""
    label, opening = model.label, model.document.opening
    before, _, after = opening.text.partition(label.title)
    if (number := draft.number) is not None:
        name = label.id or label.ordinal
        new = LAST_NUMBER.sub(lambda old: padded(number, old[1], width), name)
        before = before.replace(name, new, 1)
    if label.day:
        before, after = (
            part.replace(label.day, with_day(label.day, today)) for part in (before, after)
        )
    return f"{'#' * opening.level} {before}{in_markdown(draft.title)}{after}".rstrip()


def _model(record: Logged) -> Model:
    excerpt = record.document
    lines = excerpt.source[excerpt.opening.at : excerpt.stop]
    return Model(RecordFile(Document("\n".join(lines) + "\n"), bold_names=True))


def _inserted(log: Document, records: Sequence[Logged], lines: list[str], at_the_top: bool) -> str:
    """Returns the log with these lines as one more record, set apart as the others are."""
    last = records[-1].document
    between = [n for n in records[0].document.lines[-1:] if n.kind == "rule" and records[1:]]
    rule = [line for each in between for line in ("", log.source[each.at])]
    if at_the_top:
        return with_lines(log.text, records[0].document.opening.at, [*lines, *rule, ""])
    stop = max(line.stop for line in last.lines if line.kind != "rule")
    return with_lines(log.text, stop, [*rule, "", *lines])
