"""Writes the patterns of a catalog. One that is archived stays in its place."""

import re
from collections.abc import Iterable
from datetime import date

from knowsite.diagnostics import UsageError
from knowsite.document import Document, Flavour
from knowsite.formats.patterns.blocks import Block, split_blocks
from knowsite.formats.patterns.catalog import ARCHIVED, figures_in, header_of
from knowsite.formats.patterns.edits import Edits, pattern_head
from knowsite.formats.patterns.model import DOMAIN_MULTIPLIERS, TYPES
from knowsite.model.entry import Entry, Status
from knowsite.records.dates import with_latest_day
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.numbers import Taken, past_headings
from knowsite.records.writing.writer import Draft, Writer, refuse_extras
from knowsite.sources.store import Store
from knowsite.syntax.columns import span_between
from knowsite.syntax.escaping import appended, in_markdown, with_lines
from knowsite.syntax.field import Stretch


class PatternWriter(Writer):
    bookkeeping = re.compile(r"(?i)total patterns\W{1,6}\d[\d,]*+")

    def takes(self, store: Store, kind: str | None) -> bool:
        return kind == "pattern"

    def new(self, editor: Editor, store: Store, draft: Draft) -> Entry:
        refuse_extras(draft, "a pattern", "paths", "graduation", "scope")
        if draft.status not in (None, "accepted"):
            raise UsageError("a new pattern is in force at once; leave out --status")
        inherited = draft.replaces.tags if draft.replaces else ()
        tags = [tag.upper() for tag in draft.tags or inherited]
        domain = next((tag for tag in tags if tag in DOMAIN_MULTIPLIERS), None)
        kind = next((tag for tag in tags if tag in TYPES), None)
        if not (domain and kind) or len(draft.tags) > 2:
            raise UsageError(
                f"a pattern has two tags: its domain ({', '.join(DOMAIN_MULTIPLIERS).lower()}) "
                f"and its type ({', '.join(TYPES).lower()}); give each with --tag"
            )
        entries, prefix = editor.entries_of(store), f"{domain}-{kind}-"
        past = (heading.text for heading in past_headings(editor, store.path))
        taken = Taken(_serials(prefix, (entry.id for entry in entries)), _serials(prefix, past))
        name = f"{prefix}{taken.choose(editor, draft.number):03}"
        body = (draft.body or "").strip() or in_markdown(draft.title)
        given = Document(body, Flavour(fragment=True))
        labels = {block.key for block in split_blocks(given, given.lines)}
        lines = [*pattern_head(name, in_markdown(draft.title), {"Created": editor.today}), ""]
        lines.append(body if "pattern" in labels else f"**Pattern:** {body}")
        if "evidence" not in labels:
            lines += ("", "**Evidence:**")
        edits = Edits(editor.open(store.path, store))
        _change_total(edits, 1)
        editor.put(store.path, _with_pattern(edits, "\n".join(lines) + "\n"))
        return Entry(
            store.slug,
            name,
            "pattern",
            draft.title,
            store.path,
            status="accepted",
            date=editor.today,
        )

    def mark(self, editor: Editor, entry: Entry, status: Status) -> None:
        if status not in ("accepted", "deprecated"):
            raise UsageError("a pattern is accepted, deprecated, or superseded with --by; use one")
        edits = Edits(editor.read(entry))
        title = edits.section_of(entry).heading.line
        whole = Stretch(title, 0, title, len(title.text))
        if status == "accepted" and (stamp := ARCHIVED.search(title.text)):
            edits.rewrite(whole._replace(start=stamp.start()), "")
            _change_total(edits, 1)
        elif status == "deprecated" and not entry.retired:
            edits.append(whole, f" (Archived: {editor.today})")
            _change_total(edits, -1)
        else:
            return
        editor.put(entry.source, edits.text)

    def supersede(self, editor: Editor, old: Entry, new: Entry) -> None:
        self.mark(editor, old, "deprecated")
        edits = Edits(editor.read(old))
        edits.add_to(edits.section_of(old), [f"**Superseded by:** {editor.reference(new, old)}"])
        editor.put(old.source, edits.text)

    def confirm(self, editor: Editor, entry: Entry, review_by: date | None) -> None:
        if review_by:
            raise UsageError("a pattern has no place for --review-by; leave it out")
        document = editor.read(entry)
        section = Edits(document).section_of(entry)
        fields = [b for b in split_blocks(document, section.lines) if b.is_field and b.key]
        own = next((block for block in fields if block.key == "last validated"), None)
        if own:
            line = _line_like(document, own, own.name, editor.today)
            text = with_lines(document.text, own.first.at, [line], replacing=1)
        elif fields:
            model = next((block for block in fields if block.key == "created"), fields[-1])
            line = _line_like(document, model, "Last validated", editor.today)
            text = with_lines(document.text, model.first.at + 1, [line])
        else:
            lines = ["", f"**Last validated:** {editor.today}"]
            text = with_lines(document.text, section.heading.stop, lines)
        editor.put(entry.source, text)


def _serials(prefix: str, names: Iterable[str]) -> set[int]:
    return {int(found[1]) for name in names if (found := re.match(rf"(?i){prefix}(\d+)", name))}


def _line_like(document: Document, model: Block, name: str, day: date) -> str:
    """Writes a field that gives a day, as `model` is. Under the same name, its remark stays."""
    if not (model.value and model.text):
        return f"| **{name}** | {day} |" if model.is_row else f"**{name}:** {day}"
    at, start, _, stop = span_between(*model.value)
    line = document.source[at]
    value = with_latest_day(line[start:stop], day) if name == model.name else day
    return f"{line[:start].replace(model.name, name, 1)}{value}{line[stop:]}"


def _with_pattern(edits: Edits, text: str) -> str:
    """Puts a pattern after the last one: above the archive, the index and the graph."""
    first = next((each.heading.start for each in edits.sections if each.id and not each.part), 0)
    for heading in (each.heading for each in edits.sections if each.part):
        if heading.level == 2 and heading.start >= first:
            edits.insert(heading.start - 1, [text, "---", ""])
            return edits.text
    is_ruled = edits.last_written(len(edits.document.source)) in edits.rules
    return appended(edits.text, text if is_ruled else f"---\n\n{text}", "\n\n")


def _change_total(edits: Edits, change: int) -> None:
    for name, value, where in figures_in(header_of(edits.document, edits.sections)):
        if name == "total":
            edits.replace(where, str(value + change))
