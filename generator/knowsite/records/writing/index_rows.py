"""Writes a row of a team's index in the form of the rows near it, and with none of their words.

A row's form is its source with slots in place of what is its record's own.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from datetime import date
from functools import cache, cached_property
from urllib.parse import unquote

from knowsite.document import Field
from knowsite.model.entry import AMENDED_BY, AMENDS, SUPERSEDED_BY, SUPERSEDES, Entry, Status
from knowsite.records.dates import date_spans
from knowsite.records.meanings import OWN_DATES, says_nothing
from knowsite.records.statuses import names_the_step, parse_status
from knowsite.records.team_index import Row
from knowsite.records.writing.file_names import digits_in, redated
from knowsite.records.writing.index_file import Block, IndexFile, cell_of, order_of
from knowsite.records.writing.record_file import RecordFile, cell_source
from knowsite.records.writing.record_status import EMOJI, relation_words, restated
from knowsite.sources.record_names import parse_name
from knowsite.syntax.columns import text_column
from knowsite.syntax.escaping import address, cased, in_a_link, in_markdown
from knowsite.syntax.marks import around_nothing, has_an_address, in_a_cell, links_in, row_with
from knowsite.vocabulary import key_of
from knowsite.vocabulary.phrasing import language_of, phrase_for

Form = tuple[str, ...]  # source and the name of a slot in turn, with source at both ends

_NEAREST = 9
_RELATIONS = (SUPERSEDES, SUPERSEDED_BY, AMENDS, AMENDED_BY)
_AROUND = r"\s:：.,\-–—|·*_\[\]()（）"
_WORDS = re.compile(rf"([{_AROUND}]*+)(.*?)([{_AROUND}]*)", re.S)


class RowWriter:
    """Writes the rows of one table or list."""

    def __init__(
        self, index: IndexFile, block: Block, changed: Container[str], today: date
    ) -> None:
        """The rows of the `changed` records may still give their old status."""
        self._changed = changed
        self._index, self._block, self._today = index, block, today
        self._file = RecordFile(index.document)
        latest = sorted(block, key=lambda row: order_of(self._entry(row)), reverse=True)
        self._models = sorted(latest, key=lambda row: self._entry(row).retired)[:_NEAREST]
        stating = ((row, index.status_field(row)) for row in reversed(index.rows))
        self._statuses = [(row, field) for row, field in stating if field]
        self._stating = cache(self._rows_stating)

    def new(self, entry: Entry) -> str:
        """Returns the source of a row for an entry."""
        if self._models[0].line.cells:
            return self._table_row(entry)
        text = self._filled(self._item_form, entry, wants_a_title=True)
        line = self._models[0].line
        return self._bullet(line.written[: text_column(line)], entry) + text

    def corrected(self, file: RecordFile, row: Row, restates: bool) -> RecordFile:
        """Fills a row's empty columns of relations. With `restates`, its status is set too."""
        entry, status = self._entry(row), self._index.status_field(row)
        fields = [cell for each in _RELATIONS if (cell := cell_of(row, each))]
        fields = [field for field in fields if says_nothing(field.text)]
        fields += [status] if status and restates else []
        for field in sorted(fields, key=lambda field: field.span or (0,), reverse=True):
            if field is status:
                file = self._restated(file, field, entry)
            elif value := self._related(entry, field.meaning):
                file = file.replace(field, value)
        return file

    def remark(self, entry: Entry, is_needed: bool) -> str:
        """Returns the status to put after an item, in the form that other retired ones have."""
        for row, field in self._statuses:
            if field.form == "line" and field.span and self._entry(row).retired:
                source = self._index.document.source[field.span.start]
                joint = re.search(r"[\s\-–—:(]*$", source[: field.span.column])
                opening = f" {joint[0].lstrip()}" if joint else " "
                return opening + self._status(entry) + ")" * ("(" in opening)
        return f" — {self._status(entry)}" * is_needed

    def _entry(self, row: Row) -> Entry:
        return self._index.entries[row.url]

    @cached_property
    def _item_form(self) -> Form:
        return _usual([self._form_of(self._item(row), row) for row in self._models])

    @cached_property
    def _table_rows(self) -> list[Row]:
        """The models that have as many cells as the first."""
        width = len(self._models[0].line.cells)
        return [row for row in self._models if len(row.line.cells) == width]

    @cached_property
    def _cell_forms(self) -> list[Form]:
        rows = self._table_rows
        return [
            _usual([self._form_of(cell_source(row.line.cells[at]), row) for row in rows])
            for at in range(len(rows[0].line.cells))
        ]

    def _table_row(self, entry: Entry) -> str:
        rows, forms, texts = self._table_rows, self._cell_forms, {}
        titled = max(range(len(forms)), key=lambda at: self._title_likeness(rows, at))
        columns = zip(forms, rows[0].names, rows[0].columns, strict=False)
        for at, (form, name, meaning) in enumerate(columns):
            if meaning in ("status", *_RELATIONS):
                text = self._status(entry) if meaning == "status" else self._related(entry, meaning)
            elif at == titled or set(form[1::2]) - {"words"}:
                text = self._filled(form, entry, wants_a_title=at == titled or "address" in form)
            else:
                text = in_markdown(_column_value(entry, name, meaning))
            blanks = (cell for row in rows if says_nothing(cell := cell_source(row.line.cells[at])))
            texts[at] = in_a_cell(text or next(blanks, ""))
        # A table is aligned if most of its rows are padded, or are of one length.
        padded = [row.line for row in rows if "  " in row.line.written.replace("|  |", "")]
        is_aligned = 2 * len(padded) >= len(rows)
        plain = [row.line for row in rows if row.line not in padded] or padded
        return row_with(padded[0] if is_aligned else plain[0], texts, is_aligned)

    def _title_likeness(self, rows: Sequence[Row], at: int) -> float:
        """Returns how much of a column's words are those of the titles."""
        cells = [set(key_of(row.line.cells[at].text).split()) for row in rows]
        titles = [set(key_of(self._entry(row).title).split()) for row in rows]
        shares = (len(a & b) / (len(a | b) or 1) for a, b in zip(cells, titles, strict=True))
        is_named = rows[0].columns[at : at + 1] == ["title"]
        return sum(shares) + len(rows) * is_named + sum(map(bool, cells)) / 1000

    def _item(self, row: Row) -> str:
        lines = [row.line]
        for line in list(self._index.lines_of(row))[1:]:
            if line.opens or line.item:
                break
            lines.append(line)
        return " ".join(line.written[text_column(line) :].strip() for line in lines)

    def _bullet(self, mark: str, entry: Entry) -> str:
        """Returns an item's bullet, or its place in a numbered list."""
        marks = (re.match(r"\W*+(\d*)", row.line.written) for row in self._block)
        counts = {
            int(found[1]) for found in marks if found and found[1] and found.end() < len(mark)
        }
        is_own = counts == {self._entry(row).number for row in self._block}
        count = entry.number if is_own else max(counts, default=0) + (len(counts) > 1)
        return re.sub(r"\d+", f"{count}", mark)

    def _form_of(self, source: str, row: Row) -> Form:
        if (field := self._index.status_field(row)) and (stated := self._index.stated(field)).word:
            value = self._file.written(field)
            own = re.escape(stated.word if re.search(r"\d", value) else value)
            source = re.sub(rf"(.*)(?<!\w){own}(?!\w)", r"\1\0status\0", source, count=1)
        return self._slotted(source, self._entry(row))

    def _slotted(self, source: str, entry: Entry) -> Form:
        """Replaces an entry's address, id, title, day and number with slots."""
        for _, place in reversed(list(links_in(source))):
            if self._index.locate(source[place]).target == entry.url:
                source = f"{source[: place.start]}\0address\0{source[place.stop :]}"
        slots = [("title", re.escape(each)) for each in (in_markdown(entry.title), entry.title)]
        if parse_name(entry.id).words or entry.number is None:
            slots.insert(0, ("id", re.escape(entry.id)))
        for start, stop in list(date_spans(source))[:1] if entry.id not in source else ():
            day = source[start:stop]
            slots.append((f"day {re.sub(r'[0-9]', '2', day)}", re.escape(day)))
        if digits := _digits(entry):
            slots.append(("digits", digits))
            slots += ((f"number {width}", f"{int(digits):0{width}}") for width in range(1, 7))
        parts = source.split("\0")
        for name, pattern in slots:
            for at in reversed(range(0, len(parts), 2)):
                edge = r"\d" if name[0] in "dn" else r"[^\W_]"
                pieces = re.split(rf"(?<!{edge}){pattern}(?!{edge})", parts[at], maxsplit=1)
                parts[at : at + 1] = [pieces[0], name, pieces[1]] if pieces[1:] else pieces
        return tuple(parts)

    def _filled(self, form: Form, entry: Entry, *, wants_a_title: bool = False) -> str:
        """Fills a form's slots. `words` gets the summary, or a title that has no other place."""
        parts = list(form)
        wants_a_title &= "title" not in form[1::2]
        for at in range(1, len(parts), 2):
            if parts[at] == "words":
                parts[at] = _title(entry) if wants_a_title else in_markdown(entry.summary)
                wants_a_title = False
            else:
                parts[at] = self._slot(parts[at], entry)
            if not parts[at]:  # its joint goes too, and so does whatever closes it
                parts[at - 1], parts[at + 1] = around_nothing(parts[at - 1], parts[at + 1])
        return "".join(parts).rstrip()

    def _slot(self, slot: str, entry: Entry) -> str:
        name, _, like = slot.partition(" ")
        if name == "day":
            return _day_like(like, entry)
        if name == "number":
            return f"{int(_digits(entry) or 0):0{like}}"
        if name in ("address", "status"):
            return self._address(entry) if name == "address" else self._status(entry)
        return {"title": _title(entry), "id": entry.id, "digits": _digits(entry)}[name]

    def _address(self, entry: Entry) -> str:
        """Returns the address of an entry, spelt as those of the others are."""
        own = address(entry.source, self._index.path)
        if entry.shares_its_file:
            anchor = next(iter(entry.body.file_anchors), entry.id)
            return f"{own * (entry.source != self._index.path)}#{anchor}"
        if not self._model_link:
            return own
        model, like = self._model_link
        is_beside = model.source.replace(model.id, entry.id) == entry.source
        if is_beside and model.id in unquote(like):
            return unquote(like).replace(model.id, address(entry.id, "")).replace(" ", "%20")
        return "./" * (like.startswith("./") and own[0] != ".") + own

    @cached_property
    def _model_link(self) -> tuple[Entry, str] | None:
        """The first model that links to its record: that record, and the link's path."""
        for row in self._models:
            for _, place in links_in(row.line.written):
                if self._index.locate(written := row.line.written[place]).target == row.url:
                    return self._entry(row), written.partition("#")[0]
        return None

    def _reference(self, entry: Entry) -> str:
        """Returns a short name such as `ADR-0007`, as a link where the rows have links."""
        model = self._models[0]
        number = int(_digits(self._entry(model)) or 0)
        label = re.search(rf"(?a)(?<![\w-])(?:[A-Z]++[-_ ]?)?0*{number}(?![\w-])", model.text)
        form: Form = ("", "title", "")
        if label and _digits(entry) and entry.store == self._index.store.slug:
            form = self._slotted(label[0], self._entry(model))
        own = re.match(r"[A-Z]{2,5}-\d++", entry.id)
        name = own[0] if own and "title" in form else self._filled(form, entry)
        return f"[{name}]({self._address(entry)})" if self._model_link else name

    def _related(self, entry: Entry, relation: str) -> str:
        knowledge = self._index.knowledge
        succession = knowledge.succession
        urls = {
            SUPERSEDES: succession.supersedes,
            SUPERSEDED_BY: succession.superseded_by,
            AMENDS: succession.amends,
            AMENDED_BY: succession.amended_by,
        }[relation](entry.url)
        return ", ".join(self._reference(knowledge.entries[url]) for url in urls)

    def _rows_stating(self, status: Status | None) -> list[tuple[Row, Field]]:
        """Finds the rows that give a status: in words, or by a sign for their record's."""

        def gives_it(row: Row, field: Field) -> bool:
            is_current = row.url not in self._changed and self._entry(row).status == status
            return self._index.stated(field).status == status or (is_current and _is_a_sign(field))

        return [(row, field) for row, field in self._statuses if gives_it(row, field)]

    def _status(self, entry: Entry) -> str:
        """Writes an entry's status as the list does, with its successor if it names those."""
        knowledge, forms = self._index.knowledge, list[Form]()
        successors = knowledge.succession.superseded_by(entry.url)
        for row, field in self._stating(entry.status)[: 3 * _NEAREST]:
            stated, value = self._index.stated(field), self._file.written(field)
            # "Implemented" is no word for what is only accepted.
            is_its_word = key_of(stated.word) == key_of(entry.status_word)
            is_alike = entry.status and (is_its_word or names_the_step(stated.word, entry.status))
            if _is_a_sign(field):
                forms.append((value,))
            elif is_alike and not stated.remark:
                others = knowledge.succession.superseded_by(row.url)
                named = knowledge.entries[others[0]] if others and successors else None
                form = self._slotted(value, named) if named else (value,)
                fixed = "".join(form[::2])
                if not (re.search(r"\d", fixed) or has_an_address(fixed)):
                    forms.append(form)
        if forms and not successors[1:]:
            form = Counter(forms[:_NEAREST]).most_common(1)[0][0]
            return self._filled(form, knowledge.entries[successors[0]] if successors else entry)
        return " ".join(filter(None, self._new_status(entry)))

    def _new_status(self, entry: Entry) -> tuple[str, str]:
        """Returns the word for a status that no row has yet, and the successors that follow it."""
        words = [self._index.stated(field).word for _, field in self._statuses[:_NEAREST]]
        language = language_of([*words, entry.status_word])
        word, by = entry.status_word, self._related(entry, SUPERSEDED_BY)
        if parse_status(word).status != entry.status or language_of([word]) != language:
            word = phrase_for("statuses", entry.status, language) if entry.status else word
        like, is_named = next(iter(words), "Word"), SUPERSEDED_BY not in self._models[0].columns
        own = relation_words(SUPERSEDED_BY, language, by, like) if by and is_named else None
        word, by = own or (word, "")
        return cased(word, like), by

    def _restated(self, file: RecordFile, field: Field, entry: Entry) -> RecordFile:
        stated = self._index.stated(field)
        is_plain = stated.status and not (stated.remark or stated.is_dated)
        if is_plain or says_nothing(field.text) or _is_a_sign(field):
            return file.replace(field, self._status(entry))
        return restated(file, field, *self._new_status(entry), self._today)


def _usual(forms: Sequence[Form]) -> Form:
    """Returns the commonest form. Words that only its own row has become a slot, `words`."""
    counted = Counter(key_of(text) for form in forms for text in set(form[::2]))
    shared = {key for key, count in counted.items() if 2 * count > max(len(forms), 2)}
    return Counter(tuple(_without_words(form, shared)) for form in forms).most_common(1)[0][0]


def _without_words(form: Form, shared: set[str]) -> Iterable[str]:
    for at in range(0, len(form), 2):
        text, following = form[at], form[at + 1 : at + 2]
        found = _WORDS.fullmatch(text)
        before, words, after = found.groups() if found else ("", text, "")
        leads = following and following[0] != "address" and len(key_of(words).split()) == 1
        is_a_label = leads and (":" in after or following[0].startswith(("digits", "number")))
        is_shared = form[1:] and key_of(words) in shared and not re.search(r"\d", words)
        if not re.search(rf"\w|{EMOJI}", words) or is_a_label or is_shared:
            yield text
        else:
            # What closes a bracket or a stress among the words is a part of them.
            while after and _is_unclosed(words):
                words, after = words + after[0], after[1:]
            yield from (before, "words", after)
        yield from following


def _is_unclosed(words: str) -> bool:
    has_a_bracket = any(words.count(left) > words.count(right) for left, right in ("()", "（）"))
    return has_a_bracket or words.count("**") % 2 == 1


def _is_a_sign(field: Field) -> bool:
    """Whether a status is only an emoji, or a badge."""
    has_a_picture = field.text.marked("image") or re.search(EMOJI, field.text)
    return bool(has_a_picture) and not re.search(r"\w", field.text)


def _digits(entry: Entry) -> str:
    """Returns a record's number, as its id spells it."""
    if entry.number is None:
        return found[1] if (found := re.fullmatch(r"[A-Za-z-]++(\d++)", entry.id)) else ""
    return digits_in(entry.id, entry.number) or f"{entry.number}"


def _title(entry: Entry) -> str:
    return in_a_link(in_markdown(entry.title))


def _day_like(like: str, entry: Entry) -> str:
    if not entry.date:
        return ""
    day = redated(like.replace("2222", "2000", 1), entry.date)
    is_alike = like.startswith("2222") and day != like.replace("2222", "2000", 1)
    return day[: len(like)] if is_alike else f"{entry.date}"


def _column_value(entry: Entry, name: str, meaning: str) -> str:
    """Returns what an entry says for a column that holds neither its name nor its status."""
    own = {key_of(field): text for field, text in entry.fields}
    known = {
        **dict.fromkeys(OWN_DATES, f"{entry.date or ''}"),
        "line": entry.summary,
        "topic": ", ".join(entry.tags),
        "authors": ", ".join(entry.authors),
        "owner": entry.owner,
    }
    return own.get(key_of(name)) or known.get(meaning, "")
