"""Adds a step to a record's history of statuses. No earlier step changes."""

import re
from collections.abc import Sequence
from datetime import date

from knowsite.document import Field, Line
from knowsite.model.entry import Status
from knowsite.records.dates import date_spans, is_only_a_day, parse_date, with_day
from knowsite.records.statuses import last_of, parse_status
from knowsite.records.writing.record_file import RecordFile
from knowsite.syntax.escaping import cased
from knowsite.syntax.marks import row_with, with_box
from knowsite.vocabulary import key_of, phrases

_REMARK = re.compile(r"(?:[.;]| [—–]) (?![^(]*\))")
_ARROW = re.compile(r" ?(?:→|->|=>|➡) ?")


def with_step(file: RecordFile, field: Field, word: str, by: str, today: date) -> RecordFile | None:
    """Returns the record with one more step in its history.

    None where `field` is no step of a history. `by` names a successor after the word.
    """
    steps = _steps_around(file, field)
    stated = [parse_status(step.words) for step in steps]
    if not stated:
        return None
    counting = last_of(stated)
    position = len(stated) - 1 - stated[::-1].index(counting)
    last, line = steps[position], file.line_of(steps[position])
    new = f"{cased(word, counting.word)} {by}".strip()
    if counting.earlier:  # "Draft → Accepted"
        joint = arrow[0] if (arrow := _ARROW.search(last.text)) else ", "
        step = _step_like(counting.step, counting.word, new, today) if counting.day() else new
        return file.replace(last, _continued(file.written(last), counting.word, joint + step))
    if line is None or last.span is None:
        return None
    is_listed = bool(line.cells or line.item)
    is_dated_item = last.form == "section" and is_listed and counting.day()
    is_a_first_step = is_dated_item or _is_a_log_of_steps(file, line)
    # adr-tools puts "Superseded by" in a paragraph of its own, and takes it away again.
    is_a_notice = counting.names_a_successor and not is_listed and not counting.day()
    if (len(steps) < 2 and not is_a_first_step) or is_a_notice:
        return None
    if last.form == "cell":
        lines = [_row_like(line, last, new, today)]
    else:
        step = _step_like(file.written(last), counting.word, new, today)
        lines = [_next_mark(line.written[: last.span.column]) + step]
    is_newest_first = position < len(steps) - 1
    at = last.line - 1 if is_newest_first else _end_of(file, last, line)
    is_spaced = not file.document.source[steps[-1].line - 2].strip() and len(steps) > 1
    gap = [""] * is_spaced
    return file.with_lines(at, lines + gap if is_newest_first else gap + lines)


def with_box_ticked(file: RecordFile, status: Status) -> RecordFile | None:
    """Ticks this status in a list of boxes, and clears the old one.

    None unless the status is a list of boxes, of which an empty one has this status.
    """
    stated = [line for field in file.all("status") if (line := file.line_of(field))]
    sections = (each for each in file.document.sections if any(n in each.lines for n in stated))
    boxes = [line for each in sections for line in each.lines if line.text.marked("task")]
    wanted = next((n for n in boxes if parse_status(n.text).status == status), None)
    if wanted is None or not wanted.is_unticked:
        return None
    source = list(file.document.source)
    for line in (wanted, *(line for line in stated if line in boxes)):
        source[line.at] = with_box(source[line.at], is_ticked=line is wanted)
    return file.with_text("\n".join(source))


def _steps_around(file: RecordFile, field: Field) -> Sequence[Field]:
    """Returns the statuses that stand with this one, also those that the reader ignores."""
    document = file.document
    peers = [other for other in file.all("status") if other.form == field.form]
    if field.form == "section":
        section = next(each for each in document.sections if each.start < field.line <= each.stop)
        heeded = {peer.line: peer for peer in peers}
        peers = [
            heeded.get(block.value.line, block.value)
            for block in document.blocks(section)
            if block.value and (block.value.line in heeded or block.first.item)
        ]
    elif field.form != "cell" and not all(parse_status(peer.words).day() for peer in peers):
        peers = [field]  # two such lines disagree, and are no history
    return [peer for peer in peers if parse_status(peer.words).status]


def _is_a_log_of_steps(file: RecordFile, row: Line) -> bool:
    """Whether a row stands below "Date | Status | By", and so tells who did what on a day."""
    names = [key_of(cell.text) for cell in file.document.tree.lines[row.index - 1].cells]
    has_a_person = any(name in phrases("words", "by") or name.endswith(" by") for name in names)
    return bool(row.cells) and not row.opens and names[:1] == ["date"] and has_a_person


def _continued(history: str, last_word: str, step: str) -> str:
    """Adds a step to a line of them. A remark goes into brackets, or it would end the history."""
    earlier, word, rest = history.rpartition(last_word)
    closing = rest[len(rest.rstrip("*_")) :] if history[:1] in "*_" else ""
    rest = rest.removesuffix(closing)
    if border := _REMARK.search(rest):
        rest = f"{rest[: border.start()]} ({rest[border.end() :]})"
    return earlier + word + rest + step + closing


def _step_like(model: str, old: str, new: str, today: date) -> str:
    """Returns a step in the model's form: its word and its day, but none of its remark."""
    word, day = re.search(re.escape(old), model, re.I), next(date_spans(model), None)
    if not word or not day:
        return f"{today} {new}" if day else new
    start, stop = min(word.start(), day[0]), max(word.end(), day[1])
    stop = len(model) - len(model[stop:].lstrip("*_`)]"))
    lead = model[:start] if not model[:start].strip("*_`([") else ""
    before, after = model[start : word.start()], model[word.end() : stop]
    if not is_only_a_day(before + after):
        return f"{today} {new}"
    if day[0] < word.start():
        return lead + with_day(before, today) + new + after
    return lead + new + with_day(after, today)


def _row_like(row: Line, status: Field, word: str, today: date) -> str:
    """Returns a row with the new status and today's date. Its other cells are left for the team."""
    texts = {}
    for column, cell in enumerate(row.cells):
        if status.where and cell is status.where[0]:
            texts[column] = word
        elif parse_date(cell.text).value and is_only_a_day(cell.text):
            texts[column] = f"{today}"
    return row_with(row, texts)


def _next_mark(mark: str) -> str:
    return re.sub(r"\d+", lambda number: f"{int(number[0]) + 1}", mark, count=1)


def _end_of(file: RecordFile, step: Field, line: Line) -> int:
    """Returns the index of the source's line after a step, with whatever is nested below it."""
    stop = step.span.last + 1 if step.span else line.stop
    for below in file.document.tree.lines[line.index + 1 :]:
        if below.margin <= line.margin and below.at >= stop:
            break
        stop = max(stop, below.stop)
    return stop
