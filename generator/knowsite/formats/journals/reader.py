"""Agents' journals: an insight under each dated heading, or in each dated row of a table."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise, takewhile
from typing import NamedTuple

from knowsite.document import Document, Line, Text, joined
from knowsite.document.body import lines_of
from knowsite.formats.findings import PROJECT, Findings, project_in
from knowsite.formats.journals import FOLDERS, MALFORMED_JOURNAL
from knowsite.formats.journals.model import ROOT, Insight
from knowsite.gate.public import PublicFile
from knowsite.model.body import Body
from knowsite.model.words import clip, first_sentence
from knowsite.records.dates import date_spans, parse_date
from knowsite.records.reading import Reader, Reading
from knowsite.sources.record_names import is_markdown
from knowsite.sources.store import Store
from knowsite.syntax.source import numbered_lines, unescaped
from knowsite.syntax.text import stressed
from knowsite.vocabulary import meaning_of

_INSTRUCTION_FOLDERS = frozenset({"skills", "rules", "workflows", "commands", "prompts", "plugins"})
_INSTRUCTION_FILES = frozenset({"readme", "agents", "index", "skill", "template", "project"})
_YEAR = re.compile(r"\d{4}")
_USUAL_COLUMNS = ("Date", "Agent", "Action", "Files", "Outcome")  # of a table without a header
_SEPARATORS = " \t-–—|:：·,"
_TITLE_COLUMNS = ("insight", "learning", "title", "action", "context", "summary", "decision")
_TITLE_LENGTH = 120
_DATE_WITHIN = 300  # characters from the start of a heading


class _Note(NamedTuple):
    """An insight, before it is given its file and agent."""

    line: Line  # its heading, item or row
    date: date | None
    title: str
    body: Body
    agent: str = ""


class _Day(NamedTuple):
    """A day in a text, with the words on each side of it."""

    before: str
    written: str
    after: Text


def wants(path: str, store: Store) -> bool:
    folders = posixpath.relpath(f"/{path}", f"/{store.path}").lower().split("/")[:-1]
    return path == store.path or (is_markdown(path) and _INSTRUCTION_FOLDERS.isdisjoint(folders))


def read(file: PublicFile, store: Store) -> Reading:
    numbers = [number for number, _ in numbered_lines(file.text)]
    document, findings = file.document, Findings(file.path, store)
    if len(numbers) != len(document.source):
        document = Document(unescaped(file.text), document.flavour)
    stem = posixpath.splitext(posixpath.basename(file.path))[0]
    # Beside the journals lie instructions and plans. In those, only what is dated is an insight.
    at_the_top = store.path in (file.path, posixpath.dirname(file.path) or ".")
    is_journal = at_the_top and stem.lower() not in _INSTRUCTION_FILES
    notes = _Journal(document, numbers, findings).notes(is_journal=is_journal)
    agent = stem.capitalize() if stem.islower() or stem.isupper() else stem
    insights = [
        Insight(
            store.slug,
            file.path,
            numbers[note.line.at],
            note.agent or agent,
            note.date,
            PROJECT.sub("", note.title).strip(_SEPARATORS) or _opening(note.body) or "Untitled",
            note.body,
            project_in(f"{note.title}\n{note.body.text}"),
            _project_folder(file.path),
        )
        for note in notes
    ]
    if is_journal and not insights and any(map(_is_labelled, document.lines)):
        message = "this journal has text but no entry; start each with `## YYYY-MM-DD - Title`"
        findings.add(MALFORMED_JOURNAL, 1, message)
    if hidden := _hidden_entry(document):
        message = "this entry is inside a code fence that is never closed; close the fence above"
        findings.add(MALFORMED_JOURNAL, numbers[hidden], message)
    return Reading((), findings.found, insights)


def _project_folder(path: str) -> str:
    """Finds the folder that holds `.agents` or `.jules`; for a journal kept elsewhere, its own."""
    folders = [name for name in path.split("/")[:-1] if name != ".."]
    return "/".join(takewhile(lambda name: name.lower() not in FOLDERS, folders)) or ROOT


def _hidden_entry(document: Document) -> int | None:
    """Finds the first dated heading in code that is never closed, by its index in the source."""
    for block in (line for line in document.lines if line.is_unclosed):
        for at, code in enumerate(block.text.split("\n"), block.code_start):
            if code.startswith("#") and _date_in(Text(code)):
                return at
    return None


def _date_in(text: Text) -> _Day | None:
    """Finds the first day of a text. A month alone is none, nor is a version such as 1.2.24."""
    for start, stop in date_spans(text[:_DATE_WITHIN]) if _YEAR.search(text) else ():
        written, is_in_a_word = text[start:stop], text[:start][-1:].isalnum()
        if _YEAR.search(written) and not (is_in_a_word or parse_date(written).month_only):
            start -= text.endswith(("(", "["), 0, start)
            stop += text.startswith((")", "]"), stop)
            rest = text.cut(len(text) - len(text[stop:].lstrip(_SEPARATORS)))
            return _Day(text[:start].rstrip(_SEPARATORS), written, rest)
    return None


def _opening_date(text: Text) -> _Day | None:
    return found if (found := _date_in(text)) and not found.before else None


def _is_outermost(line: Line) -> bool:
    """Whether a line is text at the left margin, outside any quote."""
    return line.kind == "text" and not (line.margin or line.is_quoted)


def _is_labelled(line: Line) -> bool:
    """Whether a line opens like `**Learning:**`, at the left margin."""
    return _is_outermost(line) and bool(line.text.label[0])


def _opening(body: Body) -> str:
    """Takes the first sentence of a body, for an insight that has no title."""
    return next(filter(None, (_title_from(line.text) for line in lines_of(body.html))), "")


def _title_from(text: Text) -> str:
    words = text.cut(text.label[1]).plain
    return clip(first_sentence(words).rstrip("."), _TITLE_LENGTH)


def _dated_item(line: Line) -> _Day | None:
    """Finds the date that opens an outermost bullet, or that opens a line in bold."""
    if not _is_outermost(line) or line.item == "number":
        return None
    return _opening_date(line.text) if line.item or line.text.mark_at(0, "strong") else None


class _Journal:
    """Cuts one file into its insights."""

    def __init__(self, document: Document, numbers: Sequence[int], findings: Findings) -> None:
        self._document, self._numbers, self._findings = document, numbers, findings
        self._lines = [line for line in document.lines if not line.is_note]
        self._footnotes = document.lines[len(self._lines) :]
        # A rule directly below an insight's last line would make a heading of that line.
        self._not_headings = {
            heading.line
            for heading in document.headings
            if heading.is_underlined and not _date_in(heading.text)
        }
        headings = (heading.line for heading in document.headings)
        self._headings = dict.fromkeys(n for n in headings if n not in self._not_headings)

    def notes(self, *, is_journal: bool) -> Iterator[_Note]:
        days = dict(self._entry_headings())
        ends = [*(heading.index for heading in days), len(self._lines)]
        yield from self._listed(self._lines[: ends[0]])
        for (heading, day), end in zip(days.items(), ends[1:], strict=True):
            title, lines = heading.text.plain, self._lines[heading.index + 1 : end]
            if found := _date_in(Text(title)):
                title = f"{found.before} {found.after}".strip()
                if (body := self._body(lines)).html or title:
                    yield _Note(heading, day, title, body)
            elif listed := list(self._listed(lines)):
                yield from listed
            elif (body := self._body(lines)).html:
                day = day or self._stated_date(lines)
                if day or (is_journal and heading.level > 1):
                    yield _Note(heading, day, title, body)

    def _entry_headings(self) -> Iterator[tuple[Line, date | None]]:
        """Yields each heading that may open an insight. A deeper one does only if it is dated."""
        level = 0  # of the entry that is open
        day_heading: tuple[int, date | None] = (0, None)  # a bare date, over that day's entries
        for heading in self._headings:
            below = self._heading_below(heading)
            if heading.level <= day_heading[0]:
                day_heading = (0, None)
            if found := _date_in(heading.text):
                day = self._date(found, heading)
                is_bare = not (found.before or found.after) and below is not None
                day_heading = (heading.level, day) if is_bare else day_heading
                level = 0 if is_bare else heading.level
                yield heading, day
            elif not level or heading.level <= level:
                groups_entries = below and _date_in(below.text) and not day_heading[0]
                level = 0 if heading.level == 1 or groups_entries else heading.level
                yield heading, day_heading[1]

    def _heading_below(self, heading: Line) -> Line | None:
        """Finds a heading that follows this one with no text between them."""
        below = self._lines[heading.index + 1 : heading.index + 2]
        return below[0] if below and below[0] in self._headings else None

    def _date(self, found: _Day, line: Line) -> date | None:
        return self._findings.date(found.written, self._numbers[line.at])

    def _stated_date(self, lines: Sequence[Line]) -> date | None:
        for line in lines:
            found = _date_in(line.text) if _is_outermost(line) else None
            if found and meaning_of(found.before) == "date":
                return self._date(found, line)
        return None

    def _body(self, lines: Sequence[Line], restated: Mapping[Line, Text] = {}) -> Body:
        """Gives each label a paragraph. Subheadings turn bold, as a page shows many insights."""
        if not (lines := [line for line in lines if line.kind != "rule"]):
            return Body()
        texts = {line: stressed(line.text) for line in lines if line in self._headings}
        texts.update(restated)
        labelled = (line for line in lines if _is_labelled(line) and not line.item)
        apart = {*texts, *labelled, *self._not_headings.intersection(lines)}
        following = self._lines[lines[-1].index + 1 : lines[-1].index + 2]
        end = following[0].at if following else len(self._numbers)
        footnotes = [note for note in self._footnotes if lines[0].at <= note.at < end]
        lifted = lines[0].depth if restated else 0
        return self._document.excerpt([*lines, *footnotes], texts, lifted, apart)

    def _listed(self, lines: Sequence[Line]) -> Iterator[_Note]:
        """Yields the rows and the items that start with a date."""
        starts = [place for place, line in enumerate(lines) if _dated_item(line)]
        ends = dict(pairwise([*starts, len(lines)]))
        columns: Sequence[str] = _USUAL_COLUMNS
        for place, line in enumerate(lines):
            if found := _dated_item(line):
                body = self._body(lines[place : ends[place]], {line: found.after})
                yield _Note(line, self._date(found, line), "", body)
            elif line.is_header:
                columns = [cell.text.plain for cell in line.cells]
            elif line.cells and not line.is_quoted and (note := self._row(line, columns)):
                yield note

    def _row(self, row: Line, columns: Sequence[str]) -> _Note | None:
        cells = [cell.text for cell in row.cells]
        names = [*columns, *[""] * len(cells)][: len(cells)]
        keys = [name.lower() for name in names]
        when = keys.index("date") if "date" in keys else 0
        if not (found := _opening_date(cells[when])):
            return None
        who = keys.index("agent") if "agent" in keys else when
        rest = [n for n, cell in enumerate(cells) if n not in (when, who) and not cell.is_empty]
        named = next((n for key in _TITLE_COLUMNS for n in rest if keys[n] == key), None)
        texts = {
            row.cells[n]: joined([stressed(f"{names[n]}:"), cells[n]]) if names[n] else cells[n]
            for n in rest
        }
        body = self._document.excerpt(list(texts), texts, apart=texts)
        agent = cells[who].plain if who != when else ""
        title = "" if named is None else _title_from(cells[named])
        return _Note(row, self._date(found, row), title, body, agent)


READER = Reader(wants, read)
