"""Writes a record with the form of a template or a neighbour, and none of a neighbour's words."""

import re
from collections.abc import Iterator, Sequence

from knowsite.model.entry import Entry
from knowsite.records import titles
from knowsite.records.meanings import OWN_DATES, as_text
from knowsite.records.statuses import parse_status
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.models import Model
from knowsite.records.writing.new_body import new_body
from knowsite.records.writing.new_values import NewValues, field_key, field_keys
from knowsite.records.writing.record_file import RecordFile
from knowsite.records.writing.record_status import stated_status, with_status
from knowsite.records.writing.record_writer import status_word, with_usual_emoji
from knowsite.records.writing.writer import Draft
from knowsite.sources.record_names import parse_name, stem_of
from knowsite.syntax.escaping import in_markdown, in_quotes
from knowsite.syntax.marks import tags_around, unquoted, without_spaces_after_names
from knowsite.vocabulary import key_of


def compose(
    editor: Editor,
    entry: Entry,
    draft: Draft,
    recent: Sequence[Model],
    template: Model | None,
    default: Model,
) -> str:
    """Returns the text of a new record.

    The first model whose copy reads back as `entry` gives the head.
    """
    body_model = template or max(recent, key=_record_sections, default=default)
    models = [*recent, default]
    if template and (not recent or stated_status(template.file)):
        models.insert(0, template)
    for model in models:
        file = _record(NewValues(editor, entry, model, recent), draft, body_model)
        field = stated_status(file)
        stated = parse_status(as_text(field)).status if field else None
        if stated == entry.status and _has_title(file, entry.title):
            break
    return file.text


def compose_below(
    heading: str, editor: Editor, entry: Entry, draft: Draft, recent: Sequence[Model]
) -> str:
    """Returns the text of a log's new record, under a heading that has been written for it."""
    return _record(NewValues(editor, entry, recent[0], recent), draft, recent[0], heading).text


def _has_title(file: RecordFile, title: str) -> bool:
    if keys := file.all("title"):
        return as_text(keys[0]).endswith(title) or keys[0].words.endswith(title)
    return file.header.title is not None


def _record_sections(model: Model) -> int:
    headings = model.file.document.headings
    return len({key_of(each.text) for each in headings if titles.is_record_section(each)})


def _record(values: NewValues, draft: Draft, body_model: Model, heading: str = "") -> RecordFile:
    """Copies the model's head, adds the fields that it lacks, and appends the body."""
    editor, entry, model = values.editor, values.entry, values.model
    file = _head(values, heading)
    if entry.status and not file.all("status"):
        word = status_word(editor, entry, entry.status, model.file.language)
        file = with_status(file, entry.status, word, editor.today)
    is_dated = parse_name(stem_of(entry.source)).date or f"{entry.date}" in heading
    if not any(map(file.all, OWN_DATES)) and not is_dated:
        file = file.add("date", f"{entry.date}")
    for meaning in ("review_by", "paths", "tags"):
        if (value := values.by_meaning[meaning]) and not file.all(meaning):
            file = file.add(meaning, value)
    for key, field in values.usual_fields.items():
        is_lacking = key not in {*map(field_key, model.file.fields), *field_keys(file)}
        if is_lacking and field.in_body != file.uses_front_matter and not field.meaning:
            file = file.add(field.meaning, values.usual_value(field, values.recent[0]), field.name)
    file = file.with_text(without_spaces_after_names(file.text))
    file = with_usual_emoji(editor, entry, file)
    if record := draft.graduation:
        lines = [f"  {name}: {in_quotes(value)}" for name, value in record.items()]
        file = file.add_yaml(["graduation:", *lines])
    body = new_body(draft, values, body_model)
    return file.with_text(file.text.rstrip() + (f"\n\n{body}\n" if body else "\n"))


def _head(values: NewValues, heading: str) -> RecordFile:
    """Returns the model's title and fields with the new values, and nothing else."""
    text = "\n".join([*_front_lines(values), *_header_lines(values), ""])
    file = values.model.file.with_text(re.sub(r"\n{3,}", "\n\n", text).lstrip("\n"))
    copied = file = _retitled(file, values, heading)
    status = stated_status(copied)
    for field in sorted(copied.fields, key=lambda f: f.span or (0,), reverse=True):
        is_an_old_step = field.meaning == "status" and field is not status
        value = None if is_an_old_step else values.value(field, file)
        if field.span and value != copied.written(field):
            file = file.remove(field) if value is None else file.replace(field, value)
    if status and status.form == "section" and values.model.is_template:
        return file.with_text(unquoted(file.text))  # it quotes advice
    return file


def _front_lines(values: NewValues) -> Iterator[str]:
    """Yields the model's front matter, without the comments that are only its own."""
    model = values.model
    front = model.file.document.front
    for at, line in enumerate(model.file.document.source[: front.body_start]):
        is_remark = at < front.start - 1 or (front.start <= at < front.stop and line[:1] == "#")
        if not is_remark:
            yield line
        elif at in model.fixed_lines or _is_shared(values, at):
            yield model.filled_line(at, values.variables)


def _header_lines(values: NewValues) -> Iterator[str]:
    """Yields the model's title and the fields below it, with the fixed lines among them."""
    model = values.model
    document, title = model.file.document, model.file.header.title
    kept = _title_and_field_lines(model.file)
    rules = {line.at for line in document.lines if line.kind == "rule"}
    table_heads = {line.at for line in document.lines if line.is_header}
    last = max(kept, default=-1)
    # A template's lines below its last field, and above its first section, are of its head.
    below = (each.start for each in document.headings if each.start > last)
    stop = next(below, len(document.source)) if model.is_template else last + 1
    for at in range(document.front.body_start, stop):
        line, shown = document.source[at], document.tree.shown[at]
        if at in kept:
            yield line if at in table_heads or line == shown else shown.rstrip()
        elif at in model.fixed_lines or (title and at < title.start and _is_shared(values, at)):
            yield model.filled_line(at, values.variables)
        elif not line.strip() or at in rules:
            yield ""


def _title_and_field_lines(file: RecordFile) -> set[int]:
    """Returns the indexes of those lines, with the headings, tags and boxes that hold them."""
    document, title = file.document, file.header.title
    kept = set(range(title.start, title.stop)) if title else set()
    lines = {field.line - 1 for field in file.header.fields}
    for section in document.sections:
        blocks = [b for b in document.blocks(section) if lines & set(range(b.start, b.stop))]
        for block in blocks:
            # A table of revisions keeps its first row.
            repeats = sum(field.meaning == "status" for field in block.fields) > 1
            stop = block.start + 3 if repeats else block.stop
            kept.update(tags_around(document.tree, block.start, stop))
            if block.first.margin >= 4:
                kept.update(n.at for n in section.lines if n.is_boxed and n.at < block.start)
        if blocks and section.heading:
            kept.update(range(section.heading.start, section.heading.stop))
    return kept


def _is_shared(values: NewValues, at: int) -> bool:
    """Whether all the other recent records have this line of the model, at about its place."""
    line = values.model.file.document.source[at]
    others = [model.file.document.source for model in values.recent if model is not values.model]
    return bool(others) and all(line in lines[: at + 5] for lines in others)


def _retitled(file: RecordFile, values: NewValues, heading: str) -> RecordFile:
    if not (old := file.header.title):
        return file
    title = in_markdown(values.title_prefix(in_heading=True) + values.entry.title)
    if not old.is_underlined:
        return file.with_lines(old.start, [heading or f"{'#' * old.level} {title}"], 1)
    line, mark = heading or title, file.document.source[old.start + 1][0]
    return file.with_lines(old.start, [line, mark * len(line)], 2)
