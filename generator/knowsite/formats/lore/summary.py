"""The generated parts of `SUMMARY.md`: its counts, and a few entries for each scope and layer."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from knowsite.document import Document, Text
from knowsite.formats.lore import HEADINGS
from knowsite.model.entry import Entry
from knowsite.sources.store import Store
from knowsite.syntax.columns import span_between
from knowsite.syntax.escaping import appended, in_markdown

_MOST = 5
_CENTRAL_WORD = re.compile(r"\b(?:primary|main|core|use)\b", re.I)
_SCOPE = re.compile(r"(?:global\b.*|scope: ?(.+?)(?: \(.*)?)", re.I)
_REFERENCE = re.compile(r"\[(?:[^\[\]#\s]*+#)?[A-Za-z]++-\d{4}[\w.-]++\]")
_TOTAL = re.compile(r"Total entries: ?(\d++ across \d++ scopes?)")
_STAMP = re.compile(r"Last compressed: ?(\S++)")


@dataclass
class _Sections:
    """What the sections of the scopes hold now, as lines of the source."""

    start: int | None = None  # of the generated lines
    stop: int = 0
    items: dict[str, list[str]] = field(default_factory=dict)  # by reference, with their lines
    headings: dict[str, str] = field(default_factory=dict)  # by scope
    # The team's own text, by the scope and the heading under which it stands.
    notes: dict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))


def with_summary(summary: Document, store: Store, entries: Sequence[Entry], today: date) -> str:
    """Returns the text of the summary, brought up to date. The team's own lines stay."""
    scopes = len({entry.scope for entry in entries})
    total = f"{len(entries)} across {scopes} {'scope' if scopes == 1 else 'scopes'}"
    if not summary.text:
        head = f"# Summary\n\n> Last compressed: {today}\n> Total entries: {total}\n"
        return _with_block(summary, [head], store, entries)
    source = list(summary.source)
    _restate(source, summary, _TOTAL, total)
    # The date alone is no reason to be behind.
    if _with_block(summary, source, store, entries) != summary.text:
        _restate(source, summary, _STAMP, f"{today}")
    return _with_block(summary, source, store, entries)


def _restate(source: list[str], summary: Document, statement: re.Pattern[str], value: str) -> None:
    """Puts a new value into the first quoted line that makes this statement."""
    for line in summary.lines:
        if line.is_quoted and line.kind == "text" and (found := statement.match(line.text)):
            span = span_between(line, found.start(1), line, found.end(1))
            old = source[line.at]
            source[line.at] = old[: span.column] + value + old[span.end_column :]
            return


def _with_block(
    summary: Document, source: Sequence[str], store: Store, entries: Sequence[Entry]
) -> str:
    """Writes the sections of the scopes anew. `source` has as many lines as `summary`."""
    found = _read(summary, source)
    block = list(_block(found, store, entries))[1:]
    if found.start is not None:
        return "\n".join([*source[: found.start], *block, *source[found.stop :]])
    text = "\n".join(source)
    return appended(text, "\n".join([*block, ""]), "\n\n") if block else text


def _read(summary: Document, source: Sequence[str]) -> _Sections:
    """Sorts the lines of the source into generated ones and the team's notes between them."""
    found = _Sections()
    headings = {heading.start: heading for heading in summary.headings}
    references = {line.at: _reference(line.text) for line in summary.lines if line.item}
    scope, layer, item = "", "", list[str]()
    pending: list[tuple[tuple[str, str], str]] = []  # it is a note only if a generated line follows
    for at, line in enumerate(source):
        heading, is_generated = headings.get(at), True
        named = _SCOPE.fullmatch(heading.text) if heading and heading.level == 2 else None
        in_a_scope = scope and layer != "after"
        if named:
            scope, layer = named[1] or "_global", ""
            found.headings[scope] = line
        elif heading and heading.level <= 2:
            is_generated, layer = False, "after"
        elif in_a_scope and heading and heading.text in HEADINGS.values():
            layer = str(heading.text)
        elif in_a_scope and references.get(at):
            item = found.items[references[at]] = [line]
        elif item and at == found.stop and line.startswith("  ") and line.strip():
            item.append(line)
        else:
            is_generated = False
        if is_generated:
            for place, text in pending:
                found.notes[place].append(text)
            found.start = at if found.start is None else found.start
            found.stop, pending = at + 1, []
        elif scope:
            pending.append(((scope, layer), line))
    return found


def _reference(text: Text) -> str:
    """Finds an item's last `[file#ID]`, which may be the words of a link. Empty if it has none."""
    linked = (f"[{text[link.start : link.stop]}]" for link in text.marked("link"))
    found = _REFERENCE.findall(text) or list(filter(_REFERENCE.fullmatch, linked))
    return found[-1] if found else ""


def _block(found: _Sections, store: Store, entries: Sequence[Entry]) -> Iterator[str]:
    groups: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.holds and entry.kind in HEADINGS:
            groups[entry.scope or "_global", HEADINGS[entry.kind]].append(entry)
    notes = {
        place: text for place, own in found.notes.items() if (text := "\n".join(own).strip("\n"))
    }
    wanted = {scope for scope, _ in (*groups, *notes)}
    scopes = ["_global", *found.headings, *sorted(wanted)]
    for scope in (scope for scope in dict.fromkeys(scopes) if scope in wanted):
        usual = "## Global (`_global/`)" if scope == "_global" else f"## Scope: {scope}"
        yield from ("", found.headings.get(scope, usual))
        for layer in ("", *HEADINGS.values(), "after"):
            chosen = sorted(groups.get((scope, layer), ()), key=_rank, reverse=True)[:_MOST]
            if layer in HEADINGS.values() and (chosen or (scope, layer) in notes):
                yield from ("", f"### {layer}")
            items = {f"[{store.inner(e.source)}#{e.id}]": e for e in chosen}
            # An item that stays keeps its place, and the wording that somebody gave it.
            for reference in dict.fromkeys([*(r for r in found.items if r in items), *items]):
                title = in_markdown(items[reference].title)
                yield from found.items.get(reference, [f"- {title} — {reference}"])
            if (scope, layer) in notes:
                yield from ("", *notes[scope, layer].split("\n"))


def _rank(entry: Entry) -> tuple[date, date, bool]:
    is_central = bool(_CENTRAL_WORD.search(entry.body.text))
    return entry.verified or date.min, entry.date or date.min, is_central
