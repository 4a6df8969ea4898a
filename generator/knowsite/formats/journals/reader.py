"""Agents' journals: an insight under each dated heading, or in each dated row of a table."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from knowsite.document import Document, Heading, plain
from knowsite.document.lines import BOLD_LABEL, cells_of, is_rule, is_table_ruler
from knowsite.formats.common.findings import PROJECT, Findings, project_in
from knowsite.formats.common.reading import Reader, Reading
from knowsite.formats.journals import FOLDERS
from knowsite.formats.journals.escapes import numbered_lines, unescaped
from knowsite.formats.journals.model import ROOT, Insight
from knowsite.formats.journals.rules import MALFORMED_JOURNAL
from knowsite.gate.public import PublicFile
from knowsite.regexes import regex
from knowsite.sources.record_names import is_markdown
from knowsite.sources.store import Store

_INSTRUCTION_FOLDERS = frozenset({"skills", "rules", "workflows", "commands", "prompts", "plugins"})
_INSTRUCTION_FILES = frozenset({"readme", "agents", "index", "skill", "template", "project"})
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = (
    r"(?<![\w.])(?P<date>\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}|\d\d?(?:st|nd|rd|th)? {_MONTH},? \d{{4}})(?!\d)"
    r"(?:[T ]\d\d?:\d\d(?::\d\d)?(?:Z| ?UTC|[+-]\d\d:?\d\d)?)?"
)
_DATED = regex(rf"[(\[]?{_DATE}[)\]]?", re.IGNORECASE)
_DATE_LINE = regex(rf"(?:[-*+] ++)?\**date\**:\**\s*+{_DATE}", re.IGNORECASE)
_DATED_ITEM = regex(rf"(?:[-*+] ++\**|\*\*)\[?{_DATE}\]?\**[ :|—–-]*+", re.IGNORECASE)
_SEPARATORS = " \t-–—|:：·,"
_TITLE_COLUMNS = ("insight", "learning", "title", "action", "context", "summary", "decision")
_TITLE_LENGTH = 120


class _Note(NamedTuple):
    at: int  # an index into the lines
    date: date | None
    title: str
    body: str
    agent: str = ""


def wants(path: str, store: Store) -> bool:
    folders = posixpath.relpath(f"/{path}", f"/{store.path}").lower().split("/")[:-1]
    return path == store.path or (is_markdown(path) and _INSTRUCTION_FOLDERS.isdisjoint(folders))


def read(file: PublicFile, store: Store) -> Reading:
    numbered = list(numbered_lines(file.text))
    document, findings = file.document, Findings(file.path, store)
    if len(numbered) != len(document.lines):
        document = Document(unescaped(file.text), document.flavour)
    stem = posixpath.splitext(posixpath.basename(file.path))[0]
    # Beside the journals lie instructions and plans. In those, only what is dated is an insight.
    at_the_top = store.path in (file.path, posixpath.dirname(file.path) or ".")
    is_journal = at_the_top and stem.lower() not in _INSTRUCTION_FILES
    journal = _Journal(document, [number for number, _ in numbered], findings)
    notes = journal.notes(is_journal=is_journal)
    agent = stem.capitalize() if stem.islower() or stem.isupper() else stem
    insights = [
        Insight(
            store.slug,
            file.path,
            numbered[note.at][0],
            note.agent or agent,
            note.date,
            PROJECT.sub("", note.title).strip(_SEPARATORS) or _opening(note.body) or "Untitled",
            note.body,
            project_in(f"{note.title}\n{note.body}"),
            _project_folder(file.path),
        )
        for note in notes
    ]
    if is_journal and not insights and any(map(BOLD_LABEL.match, document.visible)):
        message = "this journal has text but no entry; start each with `## YYYY-MM-DD - Title`"
        findings.found.append(MALFORMED_JOURNAL.at(file.path, 1, message))
    if hidden := _hidden_entry(document):
        message = "this entry is inside a code fence that is never closed; close the fence above"
        findings.found.append(MALFORMED_JOURNAL.at(file.path, numbered[hidden][0], message))
    return Reading((), findings.found, insights)


def _project_folder(path: str) -> str:
    """The folder that holds `.agents` or `.jules`; for a journal kept elsewhere, its own."""
    folders = [name for name in path.split("/")[:-1] if name != ".."]
    return "/".join(takewhile(lambda name: name.lower() not in FOLDERS, folders)) or ROOT


def _hidden_entry(document: Document) -> int | None:
    """The first dated heading in code that is never closed."""
    unclosed = (range(code.start, code.stop) for code in document.code if not code.is_closed)
    headings = (at for lines in unclosed for at in lines if document.lines[at].startswith("#"))
    return next((at for at in headings if _DATED.search(document.lines[at][:200])), None)


def _opening(body: str) -> str:
    first = next((line for line in body.split("\n") if plain(BOLD_LABEL.sub("", line))), "")
    sentence = re.split(r"(?<=[.!?。]) ", plain(BOLD_LABEL.sub("", first)), maxsplit=1)[0]
    sentence = sentence.lstrip("-*+> ").rstrip(".")
    return sentence if len(sentence) <= _TITLE_LENGTH else f"{sentence[: _TITLE_LENGTH - 1]}…"


class _Journal:
    def __init__(self, document: Document, numbers: Sequence[int], findings: Findings) -> None:
        self._document, self._numbers, self._findings = document, numbers, findings
        self._headings = {
            heading.start: heading
            for heading in document.headings
            if not heading.is_underlined or _DATED.search(heading.text[:200])
        }

    def notes(self, *, is_journal: bool) -> Iterator[_Note]:
        opening = list(self._entry_headings())
        ends = [*(heading.start for heading, _ in opening), len(self._document.shown)]
        yield from self._listed(0, ends[0])
        for (heading, day), end in zip(opening, ends[1:], strict=True):
            title, body = self._document.plain(heading.text), self._body(heading.stop, end)
            if found := _DATED.search(title[:300]):
                before, after = title[: found.start()], title[found.end() :]
                title = f"{before.rstrip(_SEPARATORS)} {after.lstrip(_SEPARATORS)}".strip()
                if title or body:
                    yield _Note(heading.start, day, title, body)
            elif listed := list(self._listed(heading.stop, end)):
                yield from listed
            elif body:
                day = day or self._stated_date(heading.stop, end)
                if day or (is_journal and heading.level > 1):
                    yield _Note(heading.start, day, title, body)

    def _entry_headings(self) -> Iterator[tuple[Heading, date | None]]:
        """A deeper heading is a part of the entry above it, unless it is dated."""
        level = 0  # of the entry that is open
        day_heading: tuple[int, date | None] = (0, None)  # a bare date, over that day's entries
        for heading in self._headings.values():
            text = self._document.plain(heading.text)
            found = _DATED.search(text[:300])
            if heading.level <= day_heading[0]:
                day_heading = (0, None)
            if found:
                day = self._date(found["date"], heading.start)
                is_bare = found[0] == text and self._opens_with_a_heading(heading)
                day_heading = (heading.level, day) if is_bare else day_heading
                level = 0 if is_bare else heading.level
                yield heading, day
            elif not level or heading.level <= level:
                has_text = not self._opens_with_a_heading(heading)
                level = heading.level if heading.level > 1 and (has_text or day_heading[0]) else 0
                if not level and heading.level > 1 and not self._has_dated_parts(heading):
                    level = heading.level
                yield heading, day_heading[1]

    def _opens_with_a_heading(self, heading: Heading) -> bool:
        return self._next_text(heading) in self._headings

    def _has_dated_parts(self, heading: Heading) -> bool:
        return bool(_DATED.search(self._document.visible[self._next_text(heading)][:300]))

    def _next_text(self, heading: Heading) -> int:
        visible = self._document.visible
        return next((at for at in range(heading.stop, len(visible)) if visible[at].strip()), -1)

    def _date(self, text: str, at: int) -> date | None:
        return self._findings.date(text, self._numbers[at])

    def _stated_date(self, start: int, end: int) -> date | None:
        for at in range(start, end):
            if found := _DATE_LINE.match(self._document.visible[at]):
                return self._date(found["date"], at)
        return None

    def _body(self, start: int, end: int) -> str:
        """Subheadings become bold lines, because one page shows many insights."""
        parts = []
        for at in range(start, end):
            line, seen = self._document.shown[at], self._document.visible[at]
            if at in self._headings:
                line = f"\n**{self._headings[at].text.replace('**', '')}**\n"
            elif is_rule(seen):
                line = ""
            elif (label := BOLD_LABEL.match(seen)) and not label["bullet"]:
                line = f"\n{line}"
            parts.append(line)
        return "\n".join(parts).strip()

    def _listed(self, start: int, end: int) -> Iterator[_Note]:
        """Rows and list items that start with a date."""
        visible = self._document.visible
        columns: list[str] = []
        items = [at for at in range(start, end) if _DATED_ITEM.match(visible[at])]
        ends = dict(zip(items, [*items[1:], end], strict=False))
        for at in range(start, end):
            if found := _DATED_ITEM.match(visible[at]):
                first = visible[at][found.end() :]
                first = first.replace("**", "", first.count("**") % 2)
                body = f"{first}\n{self._body(at + 1, ends[at])}".strip()
                yield _Note(at, self._date(found["date"], at), "", body)
            elif not visible[at].lstrip().startswith("|"):
                continue
            elif at + 1 < end and "|" in visible[at + 1] and is_table_ruler(visible[at + 1]):
                columns = [plain(cell) for cell in cells_of(visible[at])]
            elif note := self._row(at, columns):
                yield note

    def _row(self, at: int, columns: Sequence[str]) -> _Note | None:
        cells = cells_of(self._document.visible[at])
        names = [*(columns or ("Date", "Agent", "Action", "Files", "Outcome")), *[""] * len(cells)]
        keys = [name.lower() for name in names[: len(cells)]]
        when = keys.index("date") if "date" in keys else 0
        if not (found := _DATED.match(plain(cells[when]))):
            return None
        who = keys.index("agent") if "agent" in keys else when
        rest = [n for n, cell in enumerate(cells) if n not in (when, who) and cell]
        named = next((n for key in _TITLE_COLUMNS for n in rest if keys[n] == key), None)
        body = "\n\n".join(f"**{names[n]}:** {cells[n]}" if names[n] else cells[n] for n in rest)
        agent = plain(cells[who]) if who != when else ""
        title = "" if named is None else _opening(cells[named])
        return _Note(at, self._date(found["date"], at), title, body, agent)


READER = Reader(wants, read)
