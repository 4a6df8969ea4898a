"""One pattern of a catalog, as an entry."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from knowsite.diagnostics import quoted
from knowsite.diagnostics.reading import MISSING_TITLE, REPEATED_FIELD
from knowsite.document import Document, plain
from knowsite.formats.common.findings import Findings
from knowsite.formats.patterns import lists
from knowsite.formats.patterns.blocks import FIELDS, LINK_LISTS, REVIEWED, Block, split_blocks
from knowsite.formats.patterns.model import DOMAIN_MULTIPLIERS, TYPES, Pattern
from knowsite.formats.patterns.rules import MALFORMED_CATALOG
from knowsite.model.entry import SUPERSEDED_BY, Entry, Status
from knowsite.regexes import regex

_ARCHIVED = regex(r"[(\[]archived\b(?::| on)?([^()\[\]]{0,40}+)[)\]]$", re.IGNORECASE)
_WORD = regex(r"[^\W\d_]+")
_COUNT = regex(r"\((\d{1,6})\b")
_STATED = {"confidence": "confidence", "freshness": "decay", "trend": "trend"}
_STATED_AT = {name: key for key, name in _STATED.items()} | {"evidence": "confidence"}
_LAID_OUT = LINK_LISTS | {"evidence", "when"}


class Section(NamedTuple):
    id: str
    title: str  # plain text
    line: int
    start: int  # its lines after the heading, as indexes
    end: int
    in_archive: bool


def read_pattern(section: Section, document: Document, findings: Findings) -> Entry:
    blocks = split_blocks(document, section.start, section.end)
    fields = _Fields(blocks, findings)
    stamp = _ARCHIVED.search(section.title)
    title = section.title[: stamp.start()].strip() if stamp else section.title
    if not title:
        message = f"{section.id} has no title; write its heading as `## {section.id}: Title`"
        findings.found.append(MISSING_TITLE.at(findings.path, section.line, message))
    retired_on = fields.date("archived")
    if stamp and stamp[1].strip():
        retired_on = findings.date(stamp[1].strip(), section.line)
    links = tuple(
        link
        for each in blocks
        if each.key in LINK_LISTS
        for link in lists.read_links(each, findings)
    )
    archived = bool(section.in_archive or stamp or retired_on)
    status: Status = "deprecated" if archived else "accepted"
    if any(link.relation == SUPERSEDED_BY for link in links):
        status = "superseded"
    pattern = _record(section, blocks, fields, findings)
    statement = next((each.text for each in blocks if each.key == "pattern"), "")
    first_evidence = next((item.date for item in pattern.evidence if item.date), None)
    if status == "accepted" and not pattern.evidence:
        message = f"{section.id} has no evidence; list it under `**Evidence:**`"
        findings.found.append(MALFORMED_CATALOG.at(findings.path, section.line, message))
    return Entry(
        findings.store.slug,
        section.id,
        "pattern",
        title or section.id,
        findings.path,
        section.line,
        summary=plain(statement.partition("\n\n")[0]),
        status=status,
        status_word="Archived" if archived else "",
        date=fields.date("created") or first_evidence or pattern.last_evidence,
        retired_on=retired_on,
        how_to_verify="add evidence or set `Last validated` to today's date",
        tags=tuple(name.lower() for name in (*pattern.domains, pattern.type) if name),
        authors=tuple(dict.fromkeys(item.agent for item in pattern.evidence if item.agent)),
        links=links,
        body=_body(section, blocks, document),
        body_line=section.start + 1,
        fields=tuple(_shown(pattern, fields, archived=archived)),
        lines={name: fields.line(key) for name, key in _STATED_AT.items() if key in fields.blocks},
        record=pattern,
    )


class _Fields:
    def __init__(self, blocks: Sequence[Block], findings: Findings) -> None:
        self._findings = findings
        self.blocks: dict[str, Block] = {}
        for block in blocks:
            if not block.is_field or not block.key or lists.says_nothing(block.text):
                continue
            if self.blocks.setdefault(block.key, block).text != block.text:
                message = f"{quoted(block.name)} is given twice, and the first counts; remove one"
                findings.found.append(REPEATED_FIELD.at(findings.path, block.start + 1, message))

    def text(self, key: str) -> str:
        return plain(self.blocks[key].text) if key in self.blocks else ""

    def line(self, key: str) -> int:
        return self.blocks[key].start + 1

    def date(self, key: str) -> date | None:
        return self._findings.date(self.text(key), self.line(key)) if key in self.blocks else None

    def codes(
        self, key: str, known: Collection[str], from_id: Sequence[str], line: int
    ) -> list[str]:
        """The field's words before any remark, or else what the id says."""
        words = _WORD.findall(self.text(key).upper().partition("(")[0])
        codes = list(dict.fromkeys(word for word in words if word not in ("AND", "PATTERN")))
        codes = codes or list(from_id)
        for code in codes:
            if code not in known:
                message = f"{quoted(code)} is not a {key}; use one of {', '.join(known)}"
                at = self.line(key) if key in self.blocks else line
                self._findings.found.append(MALFORMED_CATALOG.at(self._findings.path, at, message))
        return codes


def _record(section: Section, blocks: Sequence[Block], fields: _Fields, found: Findings) -> Pattern:
    *domains, kind, _ = section.id.upper().split("-")
    cases = [(lists.read_case(each), each.start + 1) for each in blocks if each.key == "when"]
    evidence = [
        item
        for each in blocks
        if each.key == "evidence"
        for item in lists.read_evidence(each, found)
    ] or [item for case, line in cases for item in lists.cited_in(case, line, found)]
    laid_out = _LAID_OUT | {"deciding factor"} if cases else _LAID_OUT
    prose = [each for each in blocks if not each.is_field and each.key not in laid_out]
    gist = [each.text for each in prose if each.key != "reason"]
    gist += (f"{case.context}: {case.approach}" for case, _ in cases)
    consumers = re.split(r"[,;]", fields.text("consumers").strip("[]"))
    return Pattern(
        domains=tuple(fields.codes("domain", DOMAIN_MULTIPLIERS, domains, section.line)),
        type=fields.codes("type", TYPES, [kind], section.line)[0],
        consumers=tuple(name.strip() for name in consumers if name.strip()),
        validated=fields.date("last validated"),
        reviewed=fields.date(REVIEWED),
        last_evidence=fields.date("last evidence"),
        evidence=lists.oldest_first(evidence),
        cases=tuple(case for case, _ in cases),
        deciding_factor=next((each.text for each in blocks if each.key == "deciding factor"), ""),
        gist="\n".join(gist),
        prose="\n\n".join(filter(None, map(_paragraph, prose))),
        stated=_stated(fields),
        stale_after=found.store.options.stale_after,
    )


def _paragraph(block: Block) -> str:
    """Labels on consecutive lines would otherwise run together."""
    text = "\n".join(block.lines).rstrip()
    return f"**{block.name}:** {text}" if block.name else text.lstrip("\n")


def _stated(fields: _Fields) -> Mapping[str, str]:
    stated = {}
    for key, name in _STATED.items():
        if word := _WORD.search(fields.text(key)):
            stated[name] = word[0].upper()
    if count := _COUNT.search(fields.text("confidence")):
        stated["evidence"] = str(int(count[1]))
    return stated


def _shown(pattern: Pattern, fields: _Fields, *, archived: bool) -> Iterator[tuple[str, str]]:
    known = (
        ("Domain", ", ".join(pattern.domains)),
        ("Type", pattern.type),
        ("Scope", fields.text("scope")),
        ("Consumers", ", ".join(pattern.consumers)),
        ("Original confidence", fields.text("confidence") if archived else ""),
        ("Last evidence", fields.text("last evidence")),
        (REVIEWED.capitalize(), fields.text(REVIEWED)),
    )
    yield from ((name, value) for name, value in known if value)
    for key, block in fields.blocks.items():
        if key not in FIELDS and key not in _LAID_OUT:
            yield block.name, fields.text(key)


def _body(section: Section, blocks: Sequence[Block], document: Document) -> str:
    body = [""] * (section.end - section.start)
    for block in blocks:
        if not block.is_field and block.key not in LINK_LISTS:
            first = block.start - section.start
            body[first : first + len(block.lines)] = block.lines
            if block.name:
                body[first] = document.shown[block.start]
    return "\n".join(body).rstrip()
