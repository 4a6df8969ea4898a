"""Sets one field of a record, in the form that its other fields have."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import Self

from knowsite.document import Document, Field, Line
from knowsite.records.dates import is_only_a_day, with_day
from knowsite.records.header import Header
from knowsite.records.meanings import OWN_DATES, says_nothing
from knowsite.syntax.columns import span_between
from knowsite.syntax.escaping import cased, in_markdown, in_quotes, in_yaml, with_lines
from knowsite.syntax.field import Stretch
from knowsite.syntax.keys import is_blank_or_a_comment, item_mark, may_have_a_comment
from knowsite.syntax.marks import in_a_cell, line_break, row_with
from knowsite.vocabulary import key_of, meaning_of, written
from knowsite.vocabulary.phrasing import language_of, phrase_for

Value = str | Sequence[str]  # text is Markdown in a body; a list is of plain items
_DATES_AND_STATUS = (*OWN_DATES, "status")  # the fields that a new one follows
_VERIFIER_NAME = re.compile(r"checked by|(?:last )?(?:verified|reviewed) by")
_VERIFIED_NAMES = ("last verified", "verified", "verified on")  # for a second such field
_KEY = re.compile(r"""(\s*+["']?)[^:=]+?(["']?\s*+[:=])""")


class RecordFile:
    """A record's text, with the edits of its fields.

    It never changes: each edit gives a new one, parsed afresh.
    """

    def __init__(self, document: Document, bold_names: bool = False) -> None:
        """`bold_names` is the form of a first field, in a record that has none to imitate."""
        self.document, self.text, self._bold_names = document, document.text, bold_names

    @cached_property
    def header(self) -> Header:
        return Header(self.document)

    @cached_property
    def fields(self) -> list[Field]:
        return [*self.document.front.fields, *self.header.fields]

    @cached_property
    def language(self) -> str:
        statuses = (word for f in self.all("status") for word in re.findall(r"\w+", f.text)[:1])
        return language_of([*statuses, *(field.name for field in self.fields if field.meaning)])

    @cached_property
    def uses_front_matter(self) -> bool:
        """Whether front matter holds its metadata, and not only a site generator's."""
        front, body = self.document.front.fields, self.header.fields
        return any(f.meaning in _DATES_AND_STATUS for f in front) or (bool(front) and not body)

    @property
    def _language_of_names(self) -> str:
        """The language of a new field's name: English in front matter, which other tools read."""
        return "en" if self.uses_front_matter else self.language

    def all(self, meaning: str) -> list[Field]:
        return [field for field in self.fields if field.meaning == meaning]

    def editable(self, meaning: str) -> Field | None:
        """Returns the first field with this meaning whose value is one stretch of the text."""
        return next((field for field in self.all(meaning) if field.span), None)

    def with_text(self, text: str) -> Self:
        return type(self)(Document(text, self.document.flavour), self._bold_names)

    def with_lines(self, at: int, lines: Iterable[str], replacing: int = 0) -> Self:
        """Inserts lines before the line at index `at`, in place of `replacing` old ones."""
        return self.with_text(with_lines(self.text, at, lines, replacing))

    def written(self, field: Field) -> str:
        """Returns the value's own characters, without the quotes of front matter."""
        if not field.in_body or not field.span:
            return str(field.text)
        return self._source_of(field)

    def unquoted(self, field: Field) -> str:
        """Returns what `written` does, but takes no template's `{{ number }}` for a mapping."""
        own = self._source_of(field)
        return own if own.startswith("{") else self.written(field)

    def line_of(self, field: Field) -> Line | None:
        """Returns the line, or the row, of the body on which a value starts."""
        if not isinstance(field.where, Stretch):
            return None
        first = field.where.first
        return next((row for row in self.document.lines if first in row.cells), first)

    def set(self, meaning: str, value: Value) -> Self:
        field = self.editable(meaning)
        return self.replace(field, value) if field else self.add(meaning, value)

    def set_verified(self, day: date, moment: str = "") -> Self:
        """Sets the day of the last verification.

        A field that also says who verified, or how, stays true. `moment` is for a field named
        `checked`.
        """
        verified, taken = self.all("verified"), {key_of(field.name) for field in self.fields}
        # Another field, or a comment, may name who verified it first.
        is_credited = any(map(_VERIFIER_NAME.fullmatch, taken)) or any(
            may_have_a_comment(self.document.source[f.line - 1]) and not f.in_body
            for f in verified[:1]
        )
        for field in verified[is_credited:]:
            is_blank = says_nothing(field.text) and not field.node
            if field.span and (is_blank or (field.items is None and is_only_a_day(field.text))):
                is_timed = moment and field.name.lower() == "checked"
                return self.replace(field, moment if is_timed else f"{day}")
        own = written(self._language_of_names, "fields", "verified")
        names = (*own, *_VERIFIED_NAMES) if self._language_of_names != "en" else _VERIFIED_NAMES
        name = next((name for name in names if key_of(name) not in taken), None)
        return self.add("verified", f"{day}", name if verified else None, after=verified[-1:])

    def set_day(self, meaning: str, day: date) -> Self:
        """Sets a date, and keeps whatever else its field says."""
        field = self.editable(meaning)
        if field is None or says_nothing(field.text):
            return self.set(meaning, f"{day}")
        return self.replace(field, with_day(self.written(field), day))

    def extend(self, meaning: str, item: str, link: str, name: str | None = None) -> Self:
        """Adds to a list: `item` in front matter, `link` in a body. `name` is for a new one."""
        if not (field := self.editable(meaning)):
            is_key = self.uses_front_matter
            standing = [f for f in self.fields if f.meaning in _DATES_AND_STATUS and not is_key]
            return self.add(meaning, [item] if is_key else link, name, after=standing[-1:])
        if field.in_body:
            stated = "" if says_nothing(field.text) else f"{self.written(field)}, "
            return self.replace(field, stated + link)
        lines = self.document.source[field.line : field.span.last + 1] if field.span else []
        if listed := [at for at, line in enumerate(lines, field.line) if item_mark(line)]:
            mark = item_mark(self.document.source[listed[-1]])
            return self.with_lines(listed[-1] + 1, [mark + in_yaml(item)])
        items = field.items or (() if says_nothing(field.text) else (field.text,))
        return self.replace(field, [*items, item])

    def replace(self, field: Field, value: Value) -> Self:
        assert field.span
        start, column, last, end = field.span
        line = self.document.source[start]
        spelt = self._spelt(field, value)
        if (start, column) == (last, end) and line[:column].endswith((":", "*", "=")) and spelt:
            spelt = f" {spelt}"
        if not field.in_body and last > start and not self.document.source[last][:end].strip():
            # A block of YAML ends where the next key starts.
            field = _ending_at(field, last - 1, len(self.document.source[last - 1]))
        if not field.in_body and start >= field.line and line[column : column + 1] == "-":
            items = [value] if isinstance(value, str) else value
            lines = [f"{line[:column]}- {in_yaml(item)}" for item in items if item]
            key = self.document.source[field.line - 1].rstrip() + " []" * (not lines)
            replaced = self._stop_of(field) - field.line + 1
            return self.with_lines(field.line - 1, [key, *lines], replaced)
        is_aligned = line[end:].startswith("  ") or (
            line[end:].startswith(" |") and len(line) == len(self.document.source[start - 1])
        )
        if field.form == "cell" and start == last and is_aligned:
            # The column keeps its width where its padding allows.
            stop = len(line) - len(line[end:].lstrip(" ")) - 1
            field, spelt = _ending_at(field, last, stop), spelt.ljust(stop - column)
        return self.with_text(self.document.with_value(field, spelt))

    def remove(self, field: Field) -> Self:
        """Removes a field. One that shares its lines with others is only emptied."""
        assert field.span
        if field.form == "cell" or not self._stands_alone(field):
            return self.replace(field, "N/A")
        lines, start, stop = self.document.source, field.line - 1, self._stop_of(field)
        is_paragraph = not lines[start - 1].strip() and not "".join(lines[stop : stop + 1]).strip()
        return self.with_lines(start - is_paragraph, (), stop - start + is_paragraph)

    def add(
        self, meaning: str, value: Value, name: str | None = None, after: Sequence[Field] = ()
    ) -> Self:
        """Adds a field in the form of the others. It follows `after` if given, else the dates."""
        name = name or phrase_for("fields", meaning, self._language_of_names)
        if self.uses_front_matter:
            return self.add_key(name.replace(" ", "_"), value, [f for f in after if not f.in_body])
        ranked = _dates_and_status(self.header.fields)
        for model in (*(f for f in after if f.in_body), *ranked, *self.header.fields):
            if edited := self._add_like(model, cased(name, model.name), value):
                return edited
        label = f"**{cased(name, 'Name')}:**" if self._bold_names else f"{cased(name, 'Name')}:"
        title = self.header.title
        at = title.stop if title else self.document.front.body_start
        return self.add_paragraph(at, f"{label} {_in_body(value, meaning)}")

    def add_key(self, name: str, value: Value, after: Sequence[Field] = ()) -> Self:
        """Adds a key to the front matter, which is started if there is none."""
        front = self.document.front
        if not front.fields:
            return self.add_yaml([f"{name}: {_in_front(value, in_yaml)}"])
        model = (after or _dates_and_status(front.fields) or front.fields[-1:])[0]
        line = self.document.source[model.line - 1]
        opening, separator = found.groups() if (found := _KEY.match(line)) else ("", ":")
        is_json = opening.endswith('"')
        name = cased(name, model.name) if model.name[:1].isupper() else name
        spelt = _in_front(value, in_quotes if is_json or "=" in separator else in_yaml)
        at = model.line - 1 if is_json else self._stop_of(model)
        line = f"{opening}{name}{separator} {spelt}{',' * is_json}"
        return self.with_lines(at, [line])

    def add_yaml(self, lines: Sequence[str]) -> Self:
        if self.document.front.body_start:
            return self.with_lines(self.document.front.stop, lines)
        return self.with_lines(0, ["---", *lines, "---", ""])

    def add_paragraph(self, at: int, text: str) -> Self:
        lines = self.document.source
        above = [""] if at and lines[at - 1].strip() else []
        below = [""] if at >= len(lines) or lines[at].strip() else []
        return self.with_lines(at, [*above, text, *below])

    def _spelt(self, field: Field, value: Value) -> str:
        """Returns a value as it must be written in this field, with any quotes and escapes."""
        if field.in_body:
            text = _in_body(value, field.meaning)
            return in_a_cell(text) if field.form == "cell" else text
        quote = self._source_of(field)[:1]
        number = r"\d+" if quote == "0" else r"[1-9]\d*"
        is_a_number = quote.isdecimal() or (quote in ("{", "N", "$") and field.meaning != "title")
        if is_a_number and isinstance(value, str) and re.fullmatch(number, value):
            return value  # it stays one
        if quote == "'" and isinstance(value, str):
            return "'{}'".format(value.replace("'", "''"))
        key = _KEY.match(self.document.source[field.line - 1])
        is_strict = key is not None and (key[1].endswith('"') or "=" in key[2])
        return _in_front(value, in_quotes if quote == '"' or is_strict else in_yaml)

    def _add_like(self, model: Field, name: str, value: Value) -> Self | None:
        """Adds a field in the form of `model`.

        None where the model is not a line or a row of its own.
        """
        span, shown, lines = model.span, self.line_of(model), self.document.tree.shown
        if not (span and shown and model.form in ("line", "cell") and self._stands_alone(model)):
            return None
        opening, closing = lines[span.start][: span.column], lines[span.last][span.end_column :]
        if model.name not in opening:
            return None
        at = span.last + 1
        if lines[span.last] != self.document.source[span.last]:  # a comment stood there
            closing = closing.rstrip()
        spelt = self._spelt(model._replace(meaning=meaning_of(name)), value)
        if shown.cells and "|" in lines[span.start]:
            new = _row_like(shown, model.name, name, spelt)
            return self.with_lines(at, [new])
        opening = opening.replace(model.name, name, 1)
        new = f"{opening}{' ' * (opening[-1] in ':*')}{spelt}{closing}"
        if model.form == "line" and not Document(new.strip()).fields:  # only a few need no colon
            new = f"{opening.partition(name)[0]}{name}: {spelt}{closing}"
        above, below = (lines[n] if 0 <= n < len(lines) else "" for n in (span.start - 1, at))
        if model.form == "line" and not shown.item and not line_break(closing):
            if ending := line_break(above) if above.strip() else "":
                at, new = span.start, new + ending  # the last line has no break to end with
            elif not below.strip() and not any(f.line == span.start for f in self.header.fields):
                return self.add_paragraph(at, new)
        return self.with_lines(at, [new])

    def _stands_alone(self, field: Field) -> bool:
        return sum(other.line == field.line for other in self.fields) == 1

    def _stop_of(self, field: Field) -> int:
        """Returns the index of the source's line after a field."""
        if field.in_body:
            return field.span.last + 1 if field.span else field.line
        front, lines = self.document.front, self.document.source
        stop = min((f.line - 1 for f in front.fields if f.line > field.line), default=front.stop)
        while stop > field.line and is_blank_or_a_comment(lines[stop - 1]):
            stop -= 1
        return stop

    def _source_of(self, field: Field) -> str:
        if not (span := field.span):
            return ""
        lines = self.document.source
        text = "\n".join(lines[span.start : span.last + 1])
        return text[span.column : len(text) - len(lines[span.last]) + span.end_column]


def code_lines(document: Document) -> set[int]:
    """Returns the indexes of the source's lines that are in blocks of code."""
    blocks = (line for line in document.lines if line.kind == "code")
    return {at for block in blocks for at in range(block.at, block.stop)}


def cell_source(cell: Line) -> str:
    span = span_between(cell, 0, cell, len(cell.text))
    return cell.written[span.column : span.end_column]


def _dates_and_status(fields: Sequence[Field]) -> list[Field]:
    return [field for wanted in _DATES_AND_STATUS for field in fields if field.meaning == wanted]


def _ending_at(field: Field, last: int, end_column: int) -> Field:
    span = field.span and field.span._replace(last=last, end_column=end_column)
    return field._replace(where=span)


def _row_like(row: Line, old_name: str, name: str, value: str) -> str:
    """Returns a row of a table of names and values, in the form of `row`."""
    column, cell = next((n, cell) for n, cell in enumerate(row.cells) if old_name in cell.text)
    label = cell_source(cell).replace(old_name, name, 1)
    return row_with(row, {column: label, column + 1: value})


def _in_body(value: Value, meaning: str) -> str:
    if isinstance(value, str):
        return value
    if meaning == "paths":
        return ", ".join(f"`{item}`" for item in value)
    return ", ".join(map(in_markdown, value))


def _in_front(value: Value, spell: Callable[[str], str]) -> str:
    if isinstance(value, str):
        return spell(value) if value or spell is in_quotes else ""
    items = (in_yaml(item, in_list=True) if spell is in_yaml else spell(item) for item in value)
    return f"[{', '.join(items)}]"
