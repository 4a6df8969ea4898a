"""Writes the bullets of a `.lore/` store."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from knowsite.diagnostics import UsageError
from knowsite.document import Document
from knowsite.formats.lore import HEADINGS, KINDS
from knowsite.formats.lore.bullets import TAG, Bullet, bullets_in, tags_in
from knowsite.formats.lore.reader import hash_of
from knowsite.formats.lore.summary import with_summary
from knowsite.model.entry import Entry, Status
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.writer import Draft, Writer, refuse_extras
from knowsite.sources.folders import as_spelt
from knowsite.sources.store import Store
from knowsite.sources.tree import join
from knowsite.syntax.escaping import appended, with_lines

_LAYERS = {word: layer for layer, kind in KINDS.items() for word in (kind, layer.lower())}
_LATER_TAGS = {"verified": ("stale", "super"), "stale": ("super",)}


class LoreWriter(Writer):
    bookkeeping = re.compile("#stale", re.I)

    def takes(self, store: Store, kind: str | None) -> bool:
        return kind is None or kind in _LAYERS

    def new(self, editor: Editor, store: Store, draft: Draft) -> Entry:
        refuse_extras(draft, "a .lore bullet", "tags", "paths", "graduation", "number")
        if draft.status not in (None, "accepted"):
            raise UsageError("a new .lore bullet is in force at once; leave out --status")
        old = draft.replaces if draft.replaces and draft.replaces.store == store.slug else None
        layer = _LAYERS.get(draft.kind or (old.kind if old else ""), "DEC")
        scope = draft.scope or (old.scope if old else None) or "_global"
        scope = "_global" if scope == "global" else scope
        text = " ".join(f"{draft.title} {draft.body or ''}".split())
        if tag := TAG.search(text):
            raise UsageError(f"`#{tag[1]}` in a bullet's text would be read as its tag; reword it")
        kind, name = KINDS[layer], f"{layer}-{editor.today}-{hash_of(text)}"
        path = _file(editor, store, scope, kind)
        if any(e.id == name and e.scope == scope for e in editor.entries_of(store)):
            raise UsageError(
                f"{path} has the id {name} already; if the text differs, change a word"
            )
        document = editor.open(path, store)
        editor.put(path, _with_bullet(document, kind, f"[{name}] {text} #added:{editor.today}"))
        return Entry(
            store.slug, name, kind, "", path, scope=scope, status="accepted", date=editor.today
        )

    def mark(self, editor: Editor, entry: Entry, status: Status) -> None:
        if status not in ("accepted", "deprecated"):
            raise UsageError(
                "a .lore bullet is accepted, deprecated, or superseded with --by; use one of those"
            )
        _tag(editor, entry, "superseded-by", None)
        if status == "accepted" or not entry.retired_on:
            _tag(editor, entry, "stale", None if status == "accepted" else f"{editor.today}")

    def supersede(self, editor: Editor, old: Entry, new: Entry) -> None:
        for later in editor.knowledge.succession.superseded_by(old.url):
            if later != new.url:
                other = editor.knowledge.entries[later].id
                raise UsageError(
                    f"a bullet has one successor, and {old.id} has {other}; supersede that"
                )
        _tag(editor, old, "stale", f"{old.retired_on or editor.today}")
        _tag(editor, old, "superseded-by", editor.reference(new, old))

    def confirm(self, editor: Editor, entry: Entry, review_by: date | None) -> None:
        if review_by:
            raise UsageError("a .lore bullet has no place for --review-by; leave it out")
        _tag(editor, entry, "verified", f"{editor.today}")

    def index(self, editor: Editor, store: Store) -> None:
        path = as_spelt(editor.tree, join(store.path, "SUMMARY.md"))
        summary = editor.open(path, store)
        editor.put(path, with_summary(summary, store, editor.entries_of(store), editor.today))


def _file(editor: Editor, store: Store, scope: str, kind: str) -> str:
    """Chooses the file in which that layer's last bullet stands, else the layer's usual one."""
    name = f"{HEADINGS[kind].upper()}.md"
    peers = [e for e in editor.entries_of(store) if e.scope == scope]
    if own := [entry.source for entry in peers if entry.kind == kind]:
        return next((p for p in own if p.upper().endswith(name.upper())), own[-1])
    if not re.fullmatch(r"[\w@][\w@. -]*", scope):
        raise UsageError(f"the scope `{scope}` cannot be a folder's name; use letters and hyphens")
    folder = join(store.path, scope if scope == "_global" else f"scopes/{scope}")
    folder = peers[0].source.rpartition("/")[0] if peers else folder
    return as_spelt(editor.tree, join(folder, name))


def _with_bullet(document: Document, kind: str, text: str) -> str:
    """Adds a bullet below the last one, with the same sign and spacing."""
    bullets = bullets_in(document)
    if not bullets:
        return appended(document.text or f"# {HEADINGS[kind]}\n", f"- {text}\n", "\n\n")
    first, last = bullets[-1].lines[0], bullets[-1].lines[-1]
    for line in document.lines[last.index + 1 :]:  # what a reader sees as a part of the last bullet
        is_wrapped = line.kind == "text" and not (line.item or line.opens)
        if not line.follows(last) or not (line.margin or is_wrapped):
            break
        last = line
    sign = first.written.lstrip()[0]
    between = document.source[bullets[-2].extent.stop : first.at] if bullets[1:] else []
    gap = [""] if between and not "".join(between).strip() else []
    return with_lines(document.text, last.stop, [*gap, f"{sign if sign in '*+' else '-'} {text}"])


def _tag(editor: Editor, entry: Entry, name: str, value: str | None) -> None:
    """Sets one tag, or with no value removes it. The text, and so its hash, stays as it is."""
    document = editor.read(entry)
    named = (bullet for bullet in bullets_in(document) if bullet.id.lower() == entry.id.lower())
    bullet = min(named, key=lambda bullet: abs(bullet.line - entry.line))
    lines = list(document.source)
    tags = [(at, tag) for at in bullet.extent for tag in TAG.finditer(document.tree.shown[at])]
    same = [(at, tag) for at, tag in tags if tag[1].lower()[:5] == name[:5]]
    if value is None:
        for at, tag in reversed(same):
            lines[at] = lines[at][: tag.start()].removesuffix(" ") + lines[at][tag.end() :]
    elif same and not (name == "verified" and _is_annotated(bullet, value)):
        at, tag = same[0 if name == "superseded-by" else -1]  # the one that counts
        lines[at] = f"{lines[at][: tag.end(1)]}:{value}{lines[at][tag.end() :]}"
    else:
        at = bullet.extent[-1]
        end = _column_for(name, lines[at], [tag for line, tag in tags if line == at])
        lines[at] = f"{lines[at][:end]} #{name}:{value}{lines[at][end:]}"
    editor.put(entry.source, "\n".join(lines))


def _is_annotated(bullet: Bullet, today: str) -> bool:
    """Whether words follow the last verification, as in `#verified:2026-03-01 (by Ops)`.

    They speak of that day, so another day needs a tag of its own.
    """
    for tag, following in reversed(list(pairwise([*tags_in(bullet.text), None]))):
        if tag and tag[1].lower() == "verified":
            words = bullet.text[tag.end() : following.start() if following else None]
            return tag[2] != today and any(map(str.isalnum, words))
    return False


def _column_for(name: str, line: str, tags: Sequence[re.Match[str]]) -> int:
    """Places a new tag among those of a bullet's last line, in their usual order."""
    earlier = [tag for tag in tags if not tag[1].lower().startswith(_LATER_TAGS.get(name, ()))]
    # Only tags may follow: a space inside the text would change its hash.
    if earlier and not TAG.sub("", line[earlier[-1].end() :]).strip():
        return earlier[-1].end()
    return len(line.rstrip())
