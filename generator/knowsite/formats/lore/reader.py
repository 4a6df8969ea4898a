"""Reads one file of a `.lore/` store."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator

from knowsite.diagnostics import Diagnostic, Rule, quoted
from knowsite.diagnostics import reading as rules
from knowsite.document import Document, body_of_text
from knowsite.formats.lore import (
    HASH_MISMATCH,
    KINDS,
    LAYER_FILES,
    NONSTANDARD_ID,
    SECOND_SUCCESSOR,
)
from knowsite.formats.lore.bullets import TAG, Bullet, Cause, bullets_in, skipped_lines, tags_in
from knowsite.gate.public import PublicFile
from knowsite.model.body import Body
from knowsite.model.entry import SUPERSEDED_BY, Entry, Link, Status
from knowsite.model.facts import ReadingOrder
from knowsite.model.message import message
from knowsite.model.words import clip
from knowsite.records.date_order import DateReader, with_date_order
from knowsite.records.dates import real_date
from knowsite.records.reading import Reader, Reading
from knowsite.sources.record_names import is_markdown
from knowsite.sources.store import Store

STALE_AFTER_DAYS = 90
_HOW_TO_VERIFY = message("set its `#verified:` tag to today's date")
_UNPUBLISHED = ("draft", "drafts", "audit", "runs")
_AS_LORE_READS = re.compile(r"#(?:added|verified|stale|superseded-by):\S++")
_STANDARD_ID = re.compile(r"([A-Za-z]++)(-\d{4}-\d\d-\d\d-[0-9a-fA-F]{4})")
_REFERENCE = re.compile(
    r"(?<![^\s\[(])(?:([^\[\]()#\s]*+)#)?([A-Za-z]++-\d{4}-?\d\d-?\d\d-[\w.-]++)"
)
_CLAUSE_END = re.compile(r"; | [—–] |(?<!e\.g)(?<!i\.e)(?<!\bvs)(?<!etc)[.!?] (?=[A-Z])|[。；]")
_SHORTEST_TITLE, _LONGEST_TITLE = 12, 120
_LONGEST_SUMMARY = 240
_ATTRIBUTES = {"added": "date", "verified": "verified", "stale": "retired_on"}
_WHY_SKIPPED: dict[Cause, tuple[Rule, str]] = {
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
    return store.inner(path).lower().split("/")


def read(file: PublicFile, store: Store) -> Reading:
    parts = _parts(file.path, store)
    if parts == ["summary.md"]:
        order = ReadingOrder(store.slug, file.path, tuple(_references(file.document)))
        return Reading(facts=[order])
    bullets = bullets_in(file.document)
    if parts[0] not in ("_global", "scopes"):
        message = "this file is not published; move it to `_global/` or `scopes/<scope>/`"
        skipped_file = [rules.SKIPPED_ENTRY.at(file.path, b.line, message) for b in bullets[:1]]
        return Reading(diagnostics=skipped_file)
    scope = "_global" if parts[0] == "_global" else file.path.split("/")[-2]
    entries: list[Entry] = []
    findings: list[Diagnostic] = []
    dates = DateReader(file.path, store, findings)
    for bullet in bullets:
        entries.append(_entry(bullet, store, scope, dates))
        for rule, message in _faults(bullet, entries[-1]):
            findings.append(rule.at(file.path, bullet.line, message))
    for line, cause in skipped_lines(file.document, bullets):
        rule, message = _WHY_SKIPPED[cause]
        findings.append(rule.at(file.path, line, message))
    return Reading(entries, findings, dates.facts)


def _entry(bullet: Bullet, store: Store, scope: str, dates: DateReader) -> Entry:
    tags: dict[str, str] = {}
    successors = []
    found = tags_in(bullet.text)
    for name, value in (tag.groups() for tag in found):
        if name.lower() in _ATTRIBUTES:
            tags[_ATTRIBUTES[name.lower()]] = value
        else:
            successors.append(value.strip("[].,;)"))
    if len(set(successors)) > 1:
        message = "this bullet names more than one successor, and the first counts; remove the rest"
        dates.findings.append(SECOND_SUCCESSOR.at(dates.path, bullet.line, message))
    born = real_date(*bullet.day)
    days = {
        attribute: dates.read(text, bullet.line, attribute, bullet.line, born)
        for attribute, text in tags.items()
    }
    status: Status = "superseded" if successors else "accepted"
    if not successors and "retired_on" in tags:
        status = "deprecated"
    text = bullet.text.omitting(tag.span() for tag in found).trimmed()
    title, summary = _title_and_summary(text.plain)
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
        how_to_verify=_HOW_TO_VERIFY,
        links=tuple(Link(SUPERSEDED_BY, _standard(name), bullet.line) for name in successors[:1]),
        body=Body(first_line=bullet.line) if text.is_empty else body_of_text(text, bullet.line),
    )


def _standard(name: str) -> str:
    found = _STANDARD_ID.fullmatch(name)
    return found[1].upper() + found[2].lower() if found else name


def _title_and_summary(text: str) -> tuple[str, str]:
    """Splits a bullet after its first clause, which serves as its title."""
    end = _CLAUSE_END.search(text, _SHORTEST_TITLE, _LONGEST_TITLE + 2)
    if not end and len(text) <= _LONGEST_TITLE:
        return text.removesuffix(".") if not text.endswith("..") else text, ""
    if not end:
        return clip(text, _LONGEST_TITLE), ""
    rest = text[end.end() :]
    if rest.partition(" ")[0].removesuffix(":").isalpha():
        rest = rest[:1].upper() + rest[1:]
    return text[: end.start()] + end[0].strip(" ;.—–。；"), clip(rest, _LONGEST_SUMMARY)


def _faults(bullet: Bullet, entry: Entry) -> Iterator[tuple[Rule, str]]:
    text = TAG.sub("", bullet.written).strip()
    digest = hash_of(text)
    if bullet.layer.upper() not in KINDS:
        yield rules.UNKNOWN_KIND, f"{quoted(bullet.layer)} is no layer; use ARCH, DEC or CONV"
    if not entry.body.html:
        yield rules.MISSING_TITLE, "this bullet has no text; write its fact after the id"
    elif not _STANDARD_ID.fullmatch(bullet.id):
        year, month, day = bullet.day
        usual = f"{bullet.layer.upper()}-{year}-{month:02}-{day:02}-{digest}"
        yield NONSTANDARD_ID, f"the lore tools skip an id of this form; the standard one is {usual}"
    elif bullet.suffix.lower() != digest and not _is_hashed_otherwise(bullet, text):
        fix = "restore the text, or give the new wording a new id and supersede this one"
        if bullet.suffix.lower() == hash_of(text.removesuffix("#stale").strip()):
            fix = "a bare `#stale` is text and retires nothing, so write `#stale:YYYY-MM-DD`"
        yield HASH_MISMATCH, f"{entry.id} does not match its text, whose hash is {digest}; {fix}"
    if not real_date(*bullet.day):
        yield rules.MALFORMED_DATE, "the date in this id does not exist; correct it"


def _is_hashed_otherwise(bullet: Bullet, text: str) -> bool:
    # An editor may have changed no-break spaces, and the encoding of accents, unseen.
    as_typed = unicodedata.normalize("NFC", text.replace("\xa0", " "))
    as_lore_reads = _AS_LORE_READS.sub("", bullet.written).strip()
    return bullet.suffix.lower() in (hash_of(as_typed), hash_of(as_lore_reads))


def hash_of(text: str) -> str:
    """Returns the four hex digits that end the id of a bullet with this text."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:4]


def _references(document: Document) -> Iterator[tuple[str, int]]:
    """Finds each `[ID]` and `file#ID`, in a link's words and address too, with its line."""
    for line in (line for line in document.lines if line.kind != "code"):
        text = line.text
        found = [
            (name.start(), name)
            for name in _REFERENCE.finditer(text)
            if name[1] is not None
            or text.endswith("[", 0, name.start())
            or text.mark_at(name.start(), "link")
        ]
        for link in text.marked("link"):
            if (name := _REFERENCE.match(link.address)) and name[1] is not None:
                found.append((link.stop, name))
        for _, name in sorted(found, key=lambda each: each[0]):
            file, id = name[1], _standard(name[2])
            yield f"{file}#{id}" if file else id, line.at + 1


READER = Reader(wants, read, with_date_order)
