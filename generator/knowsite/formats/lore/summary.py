"""The generated parts of `SUMMARY.md`: its counts, and a few entries for each scope and layer."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from knowsite.document import Document
from knowsite.document.lines import is_item
from knowsite.formats.writing.text import appended, in_markdown
from knowsite.model.entry import Entry
from knowsite.regexes import regex
from knowsite.sources.store import Store

_LAYERS = {"architecture": "Architecture", "decision": "Decisions", "convention": "Conventions"}
_MOST = 5
_ANCHOR_WORD = regex(r"\b(?:primary|main|core|use)\b", re.I)
_SCOPE = regex(r"(?:global\b.*|scope: ?`?([^`]+?)`?(?: \(.*)?)", re.I)
_REFERENCE = regex(r"\[(?:[^\[\]#\s]*+#)?[A-Za-z]++-\d{4}[\w.-]++\]")
_TOTAL = regex(r"^(> ?Total entries: ?)\d++ across \d++ scopes?", re.M)
_STAMP = regex(r"^(> ?Last compressed: ?)\S++", re.M)


@dataclass
class _Found:
    """What the sections of the scopes hold now."""

    start: int | None = None
    stop: int = 0
    items: dict[str, list[str]] = field(default_factory=dict)  # by reference, with their lines
    headings: dict[str, str] = field(default_factory=dict)  # by scope
    # The team's own text, by the scope and the heading under which it stands.
    notes: dict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))


def with_summary(summary: Document, store: Store, entries: Sequence[Entry], today: date) -> str:
    scopes = len({entry.scope for entry in entries})
    total = f"{len(entries)} across {scopes} scope{'s' * (scopes != 1)}"
    found = _read(summary)
    block = list(_block(found, store, entries))[1:]
    if found.start is not None:
        text = "\n".join([*summary.lines[: found.start], *block, *summary.lines[found.stop :]])
    else:
        head = f"# Summary\n\n> Last compressed: {today}\n> Total entries: {total}\n"
        text = summary.text or head
        text = appended(text, "\n".join([*block, ""]), "\n\n") if block else text
    text = _TOTAL.sub(rf"\g<1>{total}", text, 1)
    # The date alone is no reason to be behind.
    return text if text == summary.text else _STAMP.sub(rf"\g<1>{today}", text, 1)


def _read(summary: Document) -> _Found:
    found, lines = _Found(), summary.lines
    headings = {heading.start: heading for heading in summary.headings}
    scope, layer, item = "", "", list[str]()
    pending: list[tuple[tuple[str, str], str]] = []  # it is a note only if a generated line follows
    for at, line in enumerate(lines):
        heading, is_ours = headings.get(at), True
        named = _SCOPE.fullmatch(heading.text) if heading and heading.level == 2 else None
        if named:
            scope, layer = named[1] or "_global", ""
            found.headings[scope] = line
        elif heading and heading.level <= 2:
            is_ours, layer = False, "after"
        elif scope and layer != "after" and heading and heading.text in _LAYERS.values():
            layer = heading.text
        elif (
            scope and layer != "after" and is_item(line) and _REFERENCE.search(summary.visible[at])
        ):
            item = found.items[_REFERENCE.findall(line)[-1]] = [line]
        elif item and at == found.stop and line.startswith("  ") and line.strip():
            item.append(line)
        else:
            is_ours = False
        if is_ours:
            for place, text in pending:
                found.notes[place].append(text)
            found.start, found.stop, pending = (
                at if found.start is None else found.start,
                at + 1,
                [],
            )
        elif scope:
            pending.append(((scope, layer), line))
    return found


def _block(found: _Found, store: Store, entries: Sequence[Entry]) -> Iterator[str]:
    groups: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.holds and entry.kind in _LAYERS:
            groups[entry.scope or "_global", _LAYERS[entry.kind]].append(entry)
    notes = {
        place: text for place, own in found.notes.items() if (text := "\n".join(own).strip("\n"))
    }
    wanted = {scope for scope, _ in (*groups, *notes)}
    scopes = ["_global", *found.headings, *sorted(wanted)]
    for scope in (scope for scope in dict.fromkeys(scopes) if scope in wanted):
        usual = "## Global (`_global/`)" if scope == "_global" else f"## Scope: {scope}"
        yield from ("", found.headings.get(scope, usual))
        for layer in ("", *_LAYERS.values(), "after"):
            chosen = sorted(groups.get((scope, layer), ()), key=_rank, reverse=True)[:_MOST]
            if layer in _LAYERS.values() and (chosen or (scope, layer) in notes):
                yield from ("", f"### {layer}")
            items = {f"[{e.source.removeprefix(store.path + '/')}#{e.id}]": e for e in chosen}
            # An item that stays keeps its place, and the wording that somebody gave it.
            for reference in dict.fromkeys([*(r for r in found.items if r in items), *items]):
                title = in_markdown(items[reference].title)
                yield from found.items.get(reference, [f"- {title} — {reference}"])
            if (scope, layer) in notes:
                yield from ("", *notes[scope, layer].split("\n"))


def _rank(entry: Entry) -> tuple[date, date, bool]:
    return entry.verified or date.min, entry.date or date.min, bool(_ANCHOR_WORD.search(entry.body))
