"""Cuts a section into tables, fields and statements.

No format finds a record's field by itself, so the gate has seen whatever one can take for a status.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from knowsite.document.field_lines import badge_fields, line_fields
from knowsite.document.inline import plain
from knowsite.document.lines import (
    is_item,
    is_numbered_item,
    is_rule,
    margin,
    text_start,
    without_marks,
)
from knowsite.document.parts import CODE, Block, Field, Section, Span
from knowsite.document.tables import table_at
from knowsite.vocabulary import meaning_of

_UNFINISHED = (" by", " and", " with", " durch", " par", " por", ",")
_RECORD_FIELDS = {"status", "date", "created", "modified", "authors", "owner", "tags"}
_MAY_WRAP = {"status", "supersedes", "superseded-by", "amends", "amended-by", "partly-supersedes"}
_WRAPPED_AFTER = 50  # characters
_BLANK = " \t\xa0>"


def section_name(section: Section) -> str:
    """That of the field whose value its text is."""
    name = plain(section.heading.text[:200]) if section.heading else ""
    return name.lstrip("0123456789.) ").strip(":： ")


class BlockReader:
    """`linked` spells a text's links with their addresses."""

    def __init__(self, visible: Sequence[str], section: Section, linked: Callable[[str], str]):
        self._lines, self._section, self._linked = visible, section, linked
        self._stop = section.stop
        self._name = section_name(section)
        self._after_text = False

    def blocks(self) -> list[Block]:
        found, at = [], self._section.start
        while at < self._stop:
            if self._lines[at].strip(_BLANK):
                found.append(self._block(at))
                at = found[-1].stop
                self._after_text |= found[-1].kind == "text"
            else:
                at += 1
        found = list(self._with_steps(found))
        return found if self._section.is_head else list(self._with_asides(found))

    def _block(self, at: int) -> Block:
        lines, line = self._lines, self._lines[at]
        if line == CODE:
            stop = next((n for n in range(at, self._stop) if lines[n] != CODE), self._stop)
            return Block("code", at, stop)
        in_head = self._section.is_head
        if table := table_at(lines, at, self._stop, in_head=in_head, after_text=self._after_text):
            others = self._placed(table.other_readings)
            return table._replace(fields=self._placed(table.fields), other_readings=others)
        if fields := self._line_fields(at) or self._term(at):
            return self._fields(at, fields)
        stop = at + 1
        while stop < self._stop and self._continues_sentence(stop):
            stop += 1
        return Block("text", at, stop, (), self._value(at, stop))

    def _line_fields(self, at: int) -> list[Field]:
        """A badge's address may be defined elsewhere in the text."""
        line = self._lines[at]
        fields = line_fields(line, at)
        if fields or "![" not in line:
            return fields
        return badge_fields(self._linked(line), at, text_start(line))

    def _fields(self, at: int, fields: list[Field]) -> Block:
        lines, last, stop = self._lines, fields[-1], at + 1
        inner: list[Field] = []
        while stop < self._stop and (line := lines[stop]).strip(_BLANK) and line != CODE:
            own = self._line_fields(stop)
            is_unfinished = lines[stop - 1].rstrip().endswith(_UNFINISHED) and not own
            is_unfinished = is_unfinished or (not own and _goes_on(last, lines[stop - 1], line))
            # Wrapping may put a stressed word, such as *verified*, at a line's start.
            is_known = any(f.meaning and (":" in line or not f.name.islower()) for f in own)
            if is_known or not (is_unfinished or margin(line) > margin(lines[at])):
                break
            inner += own
            stop += 1
        if not last.text and last.meaning and stop == at + 1 and (below := self._below(at)):
            stop, last = below.stop, last._replace(form="above")
        if stop > at + 1:
            fields[-1] = self._extended(last, range(at + 1, stop))
        value = self._value(at, stop)
        return Block("fields", at, stop, self._placed(fields), value, self._placed(inner))

    def _below(self, at: int) -> range | None:
        """The list or the line that holds the value of a name which stands alone."""
        lines = self._lines
        start = next((n for n in (at + 1, at + 2) if n < self._stop and lines[n].strip()), None)
        if start is None or lines[start][0] in (CODE, "|") or line_fields(lines[start], start):
            return None
        if not is_item(lines[start]):
            return range(start, start + 1)
        ends = (
            n for n in range(start, self._stop) if not is_item(lines[n]) or line_fields(lines[n], n)
        )
        return None if is_item(lines[at]) else range(start, next(ends, self._stop))

    def _extended(self, field: Field, further: range) -> Field:
        """With the further lines of its value. The items of a list are set apart by commas."""
        parts, span = [field.text] if field.text else [], field.span
        for at in further:
            line = self._lines[at].rstrip()
            column = len(line) - len(without_marks(line).removeprefix(":").lstrip())
            if line[column:] and not line.startswith("[ ]", column):
                first = span[:2] if span and parts else (at, column)
                span = span and Span(*first, at, len(line))
                parts.append(f"{',' if is_item(line) else ''} {line[column:]}")
        return field._replace(text="".join(parts).strip(", "), span=span)

    def _term(self, at: int) -> list[Field]:
        """A name with `: value` on the next line, or a `<summary>` over what it folds away."""
        line = self._lines[at]
        if "</summary>" in line:
            name, _, text = line.partition("</summary>")
        elif at + 1 < self._stop and self._lines[at + 1].startswith(": "):
            name, text = line, ""
        else:
            return []
        name = plain(name[-200:].rpartition("<summary>")[2])
        span = Span(at, len(line) - len(text), at, len(line))
        field = Field(name, meaning_of(name), text.strip(), at + 1, span=span)
        return [field] if field.meaning in ("status", "date", "marking") else []

    def _continues_sentence(self, at: int) -> bool:
        line, above = self._lines[at], self._lines[at - 1].rstrip(" \t*_")
        text = line.strip(_BLANK)
        if not text or line == CODE or is_item(line) or text[0] in "|<" or is_rule(above):
            return False
        fields = self._line_fields(at)
        if not fields:
            return not text.lstrip("*_")[:1].isupper() and not self._term(at)
        # "... front matter that says / taxonomy: lore." is one sentence, and no field.
        if not text[0].islower() or not (above[-1:].isalnum() or above.endswith(",")):
            return False
        following = self._lines[at + 1].lstrip(_BLANK) if at + 1 < self._stop else ""
        goes_on = following[:1].islower() and not line_fields(following, at)
        return goes_on or text[-1] in ".,;" or fields[-1].text.count(" ") > 2

    def _value(self, start: int, stop: int) -> Field | None:
        first, *further = self._lines[start:stop]
        column = text_start(first)
        text = " ".join([first[column:].rstrip(), *(line.strip(_BLANK) for line in further)])
        if text.startswith("[ ]"):  # a choice that was not made
            return None
        span = Span(start, column, stop - 1, len(self._lines[stop - 1].rstrip()))
        name, text = self._name, self._linked(text)
        return Field(name, meaning_of(name), text, start + 1, "section", span, None, None, "body")

    def _placed(self, fields: Iterable[Field]) -> tuple[Field, ...]:
        linked = (
            f._replace(text=self._linked(f.text)) if "[" in f.text or "<" in f.text else f
            for f in fields
        )
        if self._section.is_head:
            return tuple(linked)
        return tuple(f._replace(place="body") if f.place == "head" else f for f in linked)

    def _with_asides(self, blocks: Sequence[Block]) -> Iterator[Block]:
        """In the body, a list of several fields that no record has describes something else."""

        def is_listed(block: Block) -> bool:
            return block.kind == "fields" and is_item(self._lines[block.start])

        for listed, run in groupby(blocks, is_listed):
            own = list(run)
            meanings = {field.meaning for block in own for field in block.fields}
            if not listed or len(own) < 2 or meanings == {"marking"} or meanings & _RECORD_FIELDS:
                yield from own
                continue
            yield from map(_as_aside, own)

    def _with_steps(self, blocks: Sequence[Block]) -> Iterator[Block]:
        """In the numbered steps of a how-to, a setting is one to make somewhere else."""
        in_steps = False
        for block in blocks:
            line = self._lines[block.start]
            if is_numbered_item(line):
                in_steps |= not any(field.meaning and field.text for field in block.fields)
            elif not margin(line) and block.kind != "code":
                in_steps = False
            meanings = {field.meaning for field in (*block.fields, *block.other_readings)}
            is_a_setting = in_steps and "marking" in meanings and not meanings & _RECORD_FIELDS
            yield _as_aside(block) if is_a_setting else block


def _as_aside(block: Block) -> Block:
    asides = (field._replace(place="aside") for field in (*block.fields, *block.other_readings))
    return block._replace(kind="text", fields=(), other_readings=tuple(asides))


def _goes_on(field: Field, above: str, line: str) -> bool:
    """A status or a relation may be a sentence that wraps."""
    if field.meaning not in _MAY_WRAP or above.endswith(("  ", "\\", ">")) or is_item(line):
        return False
    text = line.lstrip(_BLANK)
    is_long = len(above) > _WRAPPED_AFTER and not above.endswith(".")
    return (text[:1].islower() and bool(field.text)) or (is_long and text[:1] in "[(`")
