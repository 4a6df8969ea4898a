"""The values of a new record's fields and the label of its title, in a model's style."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from knowsite.document import Field
from knowsite.document.lead import COLONS
from knowsite.gate.content import PUBLIC_CLASSES
from knowsite.gate.markings import is_a_menu
from knowsite.gate.restrictions import draft_among, restriction_among
from knowsite.model.entry import Entry
from knowsite.records import titles
from knowsite.records.meanings import OWN_DATES, RELATIONS, says_nothing
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.file_names import digits_in, is_a_number_field, redated, renumbered
from knowsite.records.writing.models import Model, before_the_title, filled_in, has_variables
from knowsite.records.writing.record_file import RecordFile, Value
from knowsite.records.writing.record_status import stated_status
from knowsite.records.writing.record_writer import status_word
from knowsite.syntax.escaping import cased, in_markdown
from knowsite.vocabulary import key_of, meaning_of

_LAYOUT_KEYS = ("layout", "parent", "grand_parent", "toc", "hide", "template")
_NAV_KEYS = ("nav_order", "sidebar_position", "sidebar_label", "weight", "linktitle")
_NEVER_BLANK = ("marking", "seat-address", "more")
_BLANK_NUMBER = re.compile(r"x{3,}|n{3,}|\{?number\}?|(?<!\d)0+(?!\d)", re.I)
_BLANK_LABEL = re.compile(r"\W?(?:ADR[-_ ]?)?(?:x{3,}|n{3,}|number|0+)\W*[:.—–-] ", re.I)
_PLACEHOLDER = re.compile(r"[{\[<]|\b(?:yyyy|tbd|todo)\b", re.I)


@dataclass
class NewValues:
    """Says what a new record holds in each place where its model has a value."""

    editor: Editor
    entry: Entry
    model: Model
    recent: Sequence[Model]

    @cached_property
    def by_meaning(self) -> dict[str, Value]:
        entry = self.entry
        return {
            **dict.fromkeys(OWN_DATES, f"{entry.date}"),
            "id": entry.id,
            "kind": entry.kind,
            "tags": entry.tags,
            "paths": entry.paths,
            "review_by": f"{entry.review_by or ''}",
            "authors": self.editor.person(self.editor.store_of(entry)),
        }

    @cached_property
    def variables(self) -> dict[str, str]:
        entry = self.entry
        return {
            "title": entry.title,
            "number": f"{entry.number or ''}",
            "id": f"{entry.number or entry.id}",
            "date": f"{entry.date}",
            "status": cased(self._status_word, "Word"),
            "author": f"{self.by_meaning['authors']}",
        }

    @cached_property
    def _status_word(self) -> str:
        language = (self.recent[0] if self.recent else self.model).file.language
        status = self.entry.status
        return status_word(self.editor, self.entry, status, language) if status else ""

    @property
    def _width(self) -> int:
        return len(digits_in(self.entry.id, self.entry.number))

    @cached_property
    def usual_fields(self) -> dict[str, Field]:
        """The fields that every neighbour has, each as the first of them has it."""
        keys = [field_keys(model.file) for model in self.recent]
        return {
            field_key(field): field
            for model in reversed(self.recent)
            for field in model.file.fields
            if field.form in ("front", "line", "cell") and not (field.node or draft_among([field]))
            if all(field_key(field) in each for each in keys)
        }

    def usual_value(self, field: Field, model: Model) -> Value:
        """Returns the value for a field that all neighbours have: a number, a setting, or none."""
        if number := self._numbered_like(field, model):
            return number
        fields = (each for other in self.recent for each in other.file.fields)
        is_a_setting = len(self.recent) > 2 and not (field.in_body or field.meaning)
        if is_a_setting and all(f.text == field.text for f in fields if f.name == field.name):
            return _same_value(field)
        return _empty_value(field)

    def _numbered_like(self, field: Field, model: Model) -> str:
        """Writes the new number in the form of a field that holds only its model's number."""
        if not is_a_number_field(field, model.number):
            return ""
        written = model.file.written(field)
        return renumbered(written, model.number, self.entry.number or 0, self._width)

    def title_prefix(self, *, in_heading: bool) -> str:
        """Returns what stands before a title, such as "ADR-0007: ". A record shows it best."""
        number, today = self.entry.number, self.editor.today
        for model in (*self.recent, self.model):
            header, keys = model.file.header, model.file.all("title")
            if in_heading and header.title:
                written = header.text_of(header.title)
            elif keys and not in_heading:
                written = keys[0].text
            else:
                continue
            if model.is_template:
                found = _BLANK_LABEL.match(written)
                label = before_the_title(written) or (found[0] if found else "")
                label = filled_in(label, self.variables) if label and number else ""
                label = label.replace("{", "").replace("}", "")
                return _BLANK_NUMBER.sub(lambda blank: _number_like(blank[0], number), label, 1)
            label = titles.label_in(written, model.number)
            label = label if label != written else f"{label}: "
            if number is None or model.number is None:
                dated = redated(label, today)
                return dated if dated != label or not re.search(r"\d", label) else ""
            stated = re.findall(r"\d+", label)
            return renumbered(label, int(stated[0]) if stated else None, number, self._width, today)
        return ""

    def value(self, field: Field, file: RecordFile) -> Value | None:
        """Returns a field's value in the new record, or None where that has no such field."""
        entry, model = self.entry, self.model
        if field.meaning == "title":
            title = self.title_prefix(in_heading=False) + entry.title
            return in_markdown(title) if field.in_body or "](" in title else title
        if field.meaning == "status":
            return self._status(field)
        for other in self.recent[:1]:
            own = self.usual_fields.get(field_key(field))
            if own and (number := self._numbered_like(own, other)):
                return number
        # Some names, as "Data" is, mean a date only before one.
        meaning = field.meaning or meaning_of(field.name) * (model.is_template and field.in_body)
        if value := self.by_meaning.get(meaning):
            return in_markdown(value) if field.in_body and isinstance(value, str) else value
        if not is_a_menu(field, PUBLIC_CLASSES) and restriction_among([field], PUBLIC_CLASSES):
            return file.written(field)  # a new record is for no more readers than its model
        if draft_among([field]) and entry.status not in (None, "proposed"):
            return None
        if model.is_template and has_variables(written := file.unquoted(field)):
            if _PLACEHOLDER.search(filled_in(written, self.variables, lambda _: "")):
                return ""
            return filled_in(written, self.variables, in_markdown if field.in_body else str)
        name = field.name.lower()
        if not field.in_body and name in _NAV_KEYS and entry.number:
            moved = renumbered(field.text, model.number, entry.number, 0, self.editor.today)
            is_only_a_number = not re.search(r"[^\W\d_]{5}", field.text)
            return moved if moved != field.text and is_only_a_number else None
        if not field.in_body and name in _LAYOUT_KEYS:
            return _same_value(field)
        if says_nothing(field.text) and (field.form == "cell" or field.meaning in RELATIONS):
            return file.written(field)
        if field.form == "cell":
            return "N/A" if field.meaning in RELATIONS else ""
        if field.meaning in ("verified", "review_by", *RELATIONS):
            return None
        is_usual = field_key(field) in self.usual_fields
        if not model.is_template:
            stays = is_usual and field.meaning not in _NEVER_BLANK
            return self.usual_value(field, model) if stays else None
        if field.in_body and not (field.meaning or is_usual) and len(field.text.split()) > 8:
            return None  # a paragraph of advice, under a label in bold
        others = (each.text for other in self.recent for each in other.file.fields)
        is_an_example = is_usual and field.text not in others
        if field.meaning or is_an_example or _PLACEHOLDER.search(file.written(field)):
            return _empty_value(field)
        return file.written(field)

    def _status(self, field: Field) -> str | None:
        if not self.entry.status:
            return None
        shown = [stated_status(model.file) for model in self.recent]
        texts = [each.text for each in (*shown, field) if each and each.in_body == field.in_body]
        like = re.search(r"[^\W\d_]+", texts[0].replace("STATUS", "Status"))
        word = cased(self._status_word, like[0] if like else "word")
        return f"**{word}**" if texts[0].mark_at(0, "strong") else word


def field_key(field: Field) -> str:
    """Returns what one field has in common with the same field of another record."""
    return field.meaning or key_of(field.name)


def field_keys(file: RecordFile) -> set[str]:
    """Returns the keys of a record's fields, and of those that still await their value."""
    empty = (key_of(line.text) for line in file.document.lines if line.text.endswith(COLONS))
    return {*map(field_key, file.fields), *empty}


def _same_value(field: Field) -> Value:
    return field.text if field.items is None else field.items


def _empty_value(field: Field) -> Value:
    return "" if field.items is None else []


def _number_like(blank: str, number: int | None) -> str:
    return f"{number:0{1 if 'number' in blank.lower() else len(blank)}}"
