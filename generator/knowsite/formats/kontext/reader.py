"""Reads one file of an `.ai/` store."""

from collections.abc import Collection

from knowsite.diagnostics import quoted
from knowsite.diagnostics import reading as rules
from knowsite.formats.kontext import LONG_ENTRY, RESERVED_NAMES
from knowsite.formats.kontext.confirmations import read_confirmations
from knowsite.formats.kontext.settings import settings_of
from knowsite.gate.public import PublicFile
from knowsite.model.entry import KINDS, Entry
from knowsite.records import titles
from knowsite.records.date_order import with_date_order
from knowsite.records.reading import Reader, Reading
from knowsite.records.record import Record
from knowsite.sources import record_names as names
from knowsite.sources.store import Store
from knowsite.sources.tree import join

_ALIASES = {
    **dict.fromkeys(("adr", "dec"), "decision"),
    **dict.fromkeys(("pitfall", "gotcha", "note", "lesson"), "learning"),
    **dict.fromkeys(("rule", "guideline", "conv"), "convention"),
    **dict.fromkeys(("postmortem", "post-mortem", "outage"), "incident"),
    "arch": "architecture",
}
PITFALLS = ("pitfall", "gotcha")


def wants(path: str, store: Store) -> bool:
    if not names.is_markdown(path):
        return path == join(store.path, "confirmations.log") or (
            path.lower().endswith((*names.PROSE, *names.UNREAD_PROSE))
            and _kind_and_path(path, store)[0] is not None
        )
    inner = _kind_and_path(path, store)[1]
    stem = names.stem_of(inner).lower()
    return stem not in ("readme", "index") and not inner.startswith(".") and "/." not in inner


def _kind_and_path(path: str, store: Store) -> tuple[str | None, str]:
    """Returns the nearest kind folder's kind, and the path from that folder (else the store's)."""
    folders, end = settings_of(store).kind_folders, len(path)
    while (end := path.rfind("/", 0, end)) > 0:
        if kind := folders.get(path[:end]):
            return kind, path[end + 1 :]
    return folders.get("."), store.inner(path)


def read(file: PublicFile, store: Store) -> Reading:
    if file.path.endswith("confirmations.log"):
        return read_confirmations(file, store)
    stem = names.stem_of(file.path)
    if not names.is_markdown(file.path):
        message = "only Markdown is published; if this is an entry, save it as a `.md` file"
        return Reading((), [rules.NOT_AN_ENTRY.at(file.path, 1, message)])
    record = Record(file, store, stem, strict=True)
    folder_kind = _kind_and_path(file.path, store)[0]
    if folder_kind is None or stem.lower().startswith(RESERVED_NAMES) or _is_template(stem):
        return _skipped(record, folder_kind)
    title = record.title()
    if not title:
        message = "this entry has no title; add `title:` to its front matter, or a `# Heading`"
        record.report(rules.MISSING_TITLE, 1, message)
        title = titles.from_file_name(record.name.words) or stem
    written = record.fields.text("kind").lower()
    kind = (written and _stated_kind(record, written)) or folder_kind
    reading = record.reading(record.fields.text("id") or stem, kind, title)
    entry = reading.entries[0]
    _check_length(record, entry)
    if written in PITFALLS and kind == "learning" and "pitfall" not in entry.tags:
        return reading._replace(entries=(entry._replace(tags=(*entry.tags, "pitfall")),))
    return reading


def _check_length(record: Record, entry: Entry) -> None:
    limit = settings_of(record.store).max_body_lines
    is_limited = limit and entry.has_standing and "generated" not in dict(entry.fields)
    may_be_long = entry.body.last_line - entry.body.first_line >= limit
    if is_limited and may_be_long and (length := record.header.length()) > limit:
        message = (
            f"the body has {length} lines, over the limit of {limit}; move the detail to a "
            "document and link to it, or raise `max_body_lines` in kontext.toml"
        )
        record.report(LONG_ENTRY, entry.body.first_line, message)


def _is_template(stem: str) -> bool:
    return "template" in stem.lower() and names.is_template(stem)


def kind_named(written: str, kinds: Collection[str]) -> str | None:
    """Returns the one of `kinds` that a word means. It may be an alias, or in the plural."""
    singular = written.removesuffix("s")
    words = (written, _ALIASES.get(written), singular, _ALIASES.get(singular))
    return next((word for word in words if word in kinds), None)


def _stated_kind(record: Record, written: str) -> str:
    own = settings_of(record.store).kind_folders.values()
    if kind := kind_named(written, [*own, *KINDS]):
        return kind
    message = (
        f"{quoted(written)} is not a kind of this store; use one of "
        f"{', '.join(dict.fromkeys(own))}, or declare it under `[store.kinds]` in kontext.toml"
    )
    record.report(rules.UNKNOWN_KIND, record.fields.lines["kind"], message)
    return ""


def _skipped(record: Record, folder_kind: str | None) -> Reading:
    if names.is_template(record.stem) or record.status.is_choice:
        return Reading()
    if folder_kind is None:
        why = "is in no kind's folder; move it to one, or declare the folder in kontext.toml"
    else:
        why = "has a name that starts with `template`, `0000-` or `_`; rename it to publish it"
    is_entry = record.status.status or "kind" in record.fields or "title" in record.fields
    rule = rules.SKIPPED_ENTRY if is_entry and record.stem[0] != "_" else rules.NOT_AN_ENTRY
    return Reading((), [rule.at(record.file.path, 1, f"this file is not published: it {why}")])


READER = Reader(wants, read, with_date_order, expects_yaml=False)
