"""Writes the patterns of a catalog. One that is archived stays in its place."""

import re
from datetime import date

from knowsite.diagnostics import UsageError
from knowsite.document import Document, Heading
from knowsite.document.lines import is_rule
from knowsite.formats.patterns.blocks import Block, split_blocks
from knowsite.formats.patterns.model import DOMAIN_MULTIPLIERS, TYPES
from knowsite.formats.writing.days import with_latest_day
from knowsite.formats.writing.desk import Desk
from knowsite.formats.writing.text import appended, in_markdown, with_lines
from knowsite.formats.writing.writer import Draft, Writer, refuse_extras
from knowsite.model.entry import Entry, Status
from knowsite.regexes import regex
from knowsite.sources.store import Store

_TOTAL = regex(r"^(\W{0,4}Total patterns:\W{1,4})(\d++)", re.I | re.M)
_CLOSING = regex(r"\W*+(?:archived?|index|architecture)\W*+$", re.I)
_STAMP = regex(r" ?[(\[]archived\b[^()\[\]]*+[)\]]\s*+$", re.I)


class PatternWriter(Writer):
    bookkeeping = _TOTAL

    def takes(self, store: Store, kind: str | None) -> bool:
        return kind == "pattern"

    def new(self, desk: Desk, store: Store, draft: Draft) -> Entry:
        refuse_extras(draft, "a pattern", "paths", "graduation", "scope")
        if draft.status not in (None, "accepted"):
            raise UsageError("a new pattern is in force at once; leave out --status")
        tags = [
            tag.upper() for tag in draft.tags or (draft.replaces.tags if draft.replaces else ())
        ]
        domain = next((tag for tag in tags if tag in DOMAIN_MULTIPLIERS), None)
        kind = next((tag for tag in tags if tag in TYPES), None)
        if not (domain and kind) or len(draft.tags) > 2:
            raise UsageError(
                f"a pattern has two tags: its domain ({', '.join(DOMAIN_MULTIPLIERS).lower()}) "
                f"and its type ({', '.join(TYPES).lower()}); give each with --tag"
            )
        entries, prefix = desk.entries_of(store), f"{domain}-{kind}-"
        taken = [int(e.id.rpartition("-")[2]) for e in entries if e.id.upper().startswith(prefix)]
        name = f"{prefix}{max(taken, default=0) + 1:03}"
        body = (draft.body or "").strip() or in_markdown(draft.title)
        text = (
            f"## {name}: {in_markdown(draft.title)}\n\n| Field | Value |\n|---|---|\n"
            f"| **Domain** | {domain} |\n| **Type** | {kind} |\n| **Created** | {desk.today} |\n\n"
            f"{'' if '**Pattern:**' in body else '**Pattern:** '}{body}\n"
        )
        if "**Evidence:**" not in body:
            text += "\n**Evidence:**\n"
        desk.put(store.path, _counted(_with_pattern(desk.open(store.path, store), text), 1))
        return Entry(
            store.slug, name, "pattern", draft.title, store.path, status="accepted", date=desk.today
        )

    def mark(self, desk: Desk, entry: Entry, status: Status) -> None:
        if status not in ("accepted", "deprecated"):
            raise UsageError("a pattern is accepted, deprecated, or superseded with --by; use one")
        document = desk.read(entry)
        at = _section(document, entry)[0].start
        line = document.lines[at]
        if status == "accepted" and (bare := _STAMP.sub("", line)) != line:
            desk.put(entry.source, _counted(with_lines(document.text, at, [bare], 1), 1))
        elif status == "deprecated" and not entry.retired:
            line = f"{line.rstrip()} (Archived: {desk.today})"
            desk.put(entry.source, _counted(with_lines(document.text, at, [line], 1), -1))

    def supersede(self, desk: Desk, old: Entry, new: Entry) -> None:
        self.mark(desk, old, "deprecated")
        document = desk.read(old)
        heading, stop = _section(document, old)
        while stop > heading.stop and (
            is_rule(last := document.lines[stop - 1]) or not last.strip()
        ):
            stop -= 1
        lines = ["", f"**Superseded by:** {desk.reference(new, old)}"]
        desk.put(old.source, with_lines(document.text, stop, lines))

    def confirm(self, desk: Desk, entry: Entry, review_by: date | None) -> None:
        if review_by:
            raise UsageError("a pattern has no place for --review-by; leave it out")
        document = desk.read(entry)
        heading, stop = _section(document, entry)
        fields = [b for b in split_blocks(document, heading.stop, stop) if b.is_field and b.key]
        own = next((block for block in fields if block.key == "last validated"), None)
        if model := own or next((b for b in fields if b.key == "created"), fields and fields[-1]):
            line = _line_like(document, model, own.name if own else "Last validated", desk.today)
            text = with_lines(document.text, model.start + (not own), [line], bool(own))
        else:
            text = with_lines(
                document.text, heading.stop, ["", f"**Last validated:** {desk.today}"]
            )
        desk.put(entry.source, text)


def _section(document: Document, entry: Entry) -> tuple[Heading, int]:
    """Its heading, and where its lines end."""
    named = re.compile(rf"\W*+{re.escape(entry.id)}(?!\d)", re.I)
    own = (heading for heading in document.headings if named.match(heading.text))
    heading = min(own, key=lambda heading: abs(heading.start - entry.line))
    later = (h for h in document.headings if h.start > heading.start and not h.is_underlined)
    return heading, next((h.start for h in later if h.level <= heading.level), len(document.lines))


def _line_like(document: Document, model: Block, name: str, day: date) -> str:
    before, _, after = document.lines[model.start].partition(model.name)
    if model.text and model.text in after:
        value = with_latest_day(model.text, day) if name == model.name else f"{day}"
        return before + name + after.replace(model.text, value, 1)
    return f"| **{name}** | {day} |" if "|" in before else f"**{name}:** {day}"


def _with_pattern(document: Document, text: str) -> str:
    """After the last pattern: above the archive, the index and the graph."""
    first = next((h.start for h in document.headings if re.search(r"[A-Z]-\d", h.text)), 0)
    for heading in document.headings:
        if heading.level == 2 and heading.start >= first and _CLOSING.match(heading.text):
            return with_lines(document.text, heading.start, [text, "---", ""])
    is_ruled = is_rule(document.text.rstrip().rpartition("\n")[2])
    return appended(document.text, text if is_ruled else f"---\n\n{text}", "\n\n")


def _counted(text: str, change: int) -> str:
    return _TOTAL.sub(lambda found: f"{found[1]}{int(found[2]) + change}", text, 1)


WRITER = PatternWriter()
