"""Reads one file of a `.lore/` store."""

import hashlib
import re
import unicodedata
from datetime import date

from knowsite.diagnostics import Diagnostic, Rule, quoted
from knowsite.diagnostics import reading as rules
from knowsite.document import Document, plain
from knowsite.formats.common.date_order import DateReader, settle_dates
from knowsite.formats.common.dates import real_date
from knowsite.formats.common.reading import Reader, Reading
from knowsite.formats.lore import LAYER_FILES
from knowsite.formats.lore.bullets import Bullet, Stray, split_bullets
from knowsite.formats.lore.rules import HASH_MISMATCH, NONSTANDARD_ID, SECOND_SUCCESSOR
from knowsite.gate.public import PublicFile
from knowsite.model.entry import SUPERSEDED_BY, Entry, Link, Status
from knowsite.model.facts import ReadingOrder
from knowsite.regexes import regex
from knowsite.sources.record_names import is_markdown
from knowsite.sources.store import Store

STALE_AFTER_DAYS = 90
KINDS = {"ARCH": "architecture", "DEC": "decision", "CONV": "convention"}
_UNPUBLISHED = ("draft", "drafts", "audit", "runs")
_DATE = (
    r"\d\d?(?:st|nd|rd|th|\.)? [^\W\d]{3,9}\.?,? \d{4}|[^\W\d]{3,9}\.? (?:\d\d?\w{0,2},? )?\d{4}"
    r"|\d\d?\. \d\d?\. \d{4}"
)
# `#stale` is also a word, and the name of the tag in a sentence about it. With any other value
# it is a tag to the lore tools, and here one with a malformed date.
_STALE = rf"stale(?=:[ \xa0]?(?:{_DATE}|\d++[-/.]\d)|(?<!`#stale):(?!yyyy|date\b)\w)"
TAG = regex(
    rf"#(added|verified|{_STALE}|super[sc]eded[-_]by):[ \xa0]?({_DATE}|[^\s#]*+(?:#[A-Z]\S*+)?)",
    re.I,
)
_AS_LORE_READS = regex(r"#(?:added|verified|stale|superseded-by):\S++")
_STANDARD_ID = regex(r"([A-Za-z]++)(-\d{4}-\d\d-\d\d-[0-9a-fA-F]{4})")
_REFERENCE = regex(r"(?:[\[(`]([^\[\]()`#\s]*+)#|\[)([A-Za-z]++-\d{4}-?\d\d-?\d\d-[\w.-]++)")
_CLAUSE_END = regex(r"; | [—–] |(?<!e\.g)(?<!i\.e)(?<!\bvs)(?<!etc)[.!?] (?=[A-Z])|[。；]")
_LONGEST_TITLE = 120
_ATTRIBUTES = {"added": "date", "verified": "verified", "stale": "retired_on"}
_STRAYS: dict[str, tuple[Rule, str]] = {
    "id": (rules.SKIPPED_ENTRY, "this line is not published; start it `- [LAYER-YYYY-MM-DD-xxxx]`"),
    "wrapped": (
        rules.SKIPPED_ENTRY,
        "this line is not published; to continue the bullet above, put it directly below that, "
        "indented by two spaces",
    ),
    "plain": (rules.NOT_AN_ENTRY, "this bullet is not published; give it an id if it is an entry"),
    "hidden": (rules.NOT_AN_ENTRY, "this bullet is in code or a comment, so it is not published"),
}


def wants(path: str, store: Store) -> bool:
    parts = _parts(path, store)
    if not is_markdown(path) or any(part.startswith(".") for part in parts):
        return False
    if parts[0] in ("_global", "scopes") or parts == ["summary.md"]:
        return True
    return parts[-1] in LAYER_FILES and parts[0] not in _UNPUBLISHED


def _parts(path: str, store: Store) -> list[str]:
    return path.removeprefix(f"{store.path}/").lower().split("/")


def read(file: PublicFile, store: Store) -> Reading:
    parts = _parts(file.path, store)
    if parts == ["summary.md"]:
        return Reading(facts=[ReadingOrder(store.slug, file.path, _references(file.document))])
    if parts[0] not in ("_global", "scopes"):
        message = "this file is not published; move it to `_global/` or `scopes/<scope>/`"
        first = next((b for b in split_bullets(file.document) if isinstance(b, Bullet)), None)
        return Reading(
            (), [rules.SKIPPED_ENTRY.at(file.path, first.line, message)] if first else []
        )
    scope = "_global" if parts[0] == "_global" else file.path.split("/")[-2]
    entries: list[Entry] = []
    findings: list[Diagnostic] = []
    dates = DateReader(file.path, store, findings)
    for bullet in split_bullets(file.document):
        if isinstance(bullet, Stray):
            rule, message = _STRAYS[bullet.cause]
            findings.append(rule.at(file.path, bullet.line, message))
        else:
            entries.append(_entry(bullet, store, scope, dates))
            findings += _check(bullet, entries[-1])
    return Reading(entries, findings, dates.facts)


def _entry(bullet: Bullet, store: Store, scope: str, dates: DateReader) -> Entry:
    tags: dict[str, str] = {}
    successors = []
    for name, value in TAG.findall(bullet.text):
        if name.lower() in _ATTRIBUTES:
            tags[_ATTRIBUTES[name.lower()]] = value
        else:
            successors.append(value.strip("[]`.,;)"))
    if len(set(successors)) > 1:
        message = "this bullet names more than one successor, and the first counts; remove the rest"
        dates.findings.append(SECOND_SUCCESSOR.at(dates.path, bullet.line, message))
    born = real_date(*bullet.day)
    days: dict[str, date | None] = {
        attribute: dates.read(text, bullet.line, attribute, bullet.line, born)
        for attribute, text in tags.items()
    }
    status: Status = "superseded" if successors else "accepted"
    if not successors and "retired_on" in tags:
        status = "deprecated"
    body = TAG.sub("", bullet.text).strip()
    title, summary = _title_and_summary(plain(body[:2000]))
    return Entry(
        store=store.slug,
        id=_standard(bullet.id),
        kind=KINDS.get(bullet.layer.upper(), bullet.layer.lower()),
        title=title or bullet.id,
        source=dates.path,
        line=bullet.line,
        scope=scope,
        summary=summary,
        status=status,
        date=days.get("date") or born,
        verified=days.get("verified"),
        retired_on=days.get("retired_on"),
        stale_after=STALE_AFTER_DAYS,
        how_to_verify="set its `#verified:` tag to today's date",
        links=tuple(Link(SUPERSEDED_BY, _standard(name), bullet.line) for name in successors[:1]),
        body=body,
        body_line=bullet.line,
    )


def _standard(name: str) -> str:
    found = _STANDARD_ID.fullmatch(name)
    return found[1].upper() + found[2].lower() if found else name


def _title_and_summary(text: str) -> tuple[str, str]:
    """A bullet has no title, so its first clause serves as one."""
    end = _CLAUSE_END.search(text, 12, _LONGEST_TITLE + 2)
    if not end and len(text) <= _LONGEST_TITLE:
        return text.removesuffix(".") if not text.endswith("..") else text, ""
    if not end:
        return f"{text[:_LONGEST_TITLE].rsplit(' ', 1)[0].rstrip(',;:')}…", ""
    rest = text[end.end() :]
    if rest.partition(" ")[0].removesuffix(":").isalpha():
        rest = rest[:1].upper() + rest[1:]
    if len(rest) > 2 * _LONGEST_TITLE:
        rest = f"{rest[: 2 * _LONGEST_TITLE].rsplit(' ', 1)[0]}…"
    return text[: end.start()] + end[0].strip(" ;.—–。；"), rest


def _check(bullet: Bullet, entry: Entry) -> list[Diagnostic]:
    found: list[tuple[Rule, str]] = []
    text = TAG.sub("", bullet.written).strip() if bullet.written != bullet.text else entry.body
    digest = hash_of(text)
    if bullet.layer.upper() not in KINDS:
        found.append(
            (rules.UNKNOWN_KIND, f"{quoted(bullet.layer)} is no layer; use ARCH, DEC or CONV")
        )
    if not entry.body:
        found.append((rules.MISSING_TITLE, "this bullet has no text; write its fact after the id"))
    elif not _STANDARD_ID.fullmatch(bullet.id):
        year, month, day = bullet.day
        standard = f"{bullet.layer.upper()}-{year}-{month:02}-{day:02}-{digest}"
        message = f"the lore tools skip an id of this form; the standard one is {standard}"
        found.append((NONSTANDARD_ID, message))
    elif bullet.suffix.lower() != digest and not _is_hashed_otherwise(bullet, text):
        fix = "restore the text, or give the new wording a new id and supersede this one"
        if bullet.suffix.lower() == hash_of(text.removesuffix("#stale").strip()):
            fix = "a bare `#stale` is text and retires nothing, so write `#stale:YYYY-MM-DD`"
        message = f"{entry.id} does not match its text, whose hash is {digest}; {fix}"
        found.append((HASH_MISMATCH, message))
    if not real_date(*bullet.day):
        found.append((rules.MALFORMED_DATE, "the date in this id does not exist; correct it"))
    return [rule.at(entry.source, entry.line, message) for rule, message in found]


def _is_hashed_otherwise(bullet: Bullet, text: str) -> bool:
    spellings = (_as_typed(text), _AS_LORE_READS.sub("", bullet.written).strip())
    return bullet.suffix.lower() in map(hash_of, spellings)


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:4]


def _as_typed(text: str) -> str:
    """Undoes what an editor changes unseen: no-break spaces, and the encoding of accents."""
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))


def _references(document: Document) -> tuple[tuple[str, int], ...]:
    return tuple(
        (f"{file}#{_standard(name)}" if file else _standard(name), number)
        for number, line in enumerate(document.visible, 1)
        for file, name in _REFERENCE.findall(line)
    )


READER = Reader(wants, read, settle_dates)
