"""Reads one pattern of a catalog as an entry."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import pairwise

from knowsite.diagnostics import quoted
from knowsite.diagnostics.reading import MISSING_TITLE, REPEATED_FIELD
from knowsite.document import Document, joined
from knowsite.formats.findings import Findings
from knowsite.formats.patterns import lists
from knowsite.formats.patterns.blocks import (
    FIELDS,
    LINK_LISTS,
    REVIEWED,
    Block,
    body_of,
    split_blocks,
)
from knowsite.formats.patterns.catalog import ARCHIVED, Section
from knowsite.formats.patterns.model import DOMAIN_MULTIPLIERS, TYPES, Pattern
from knowsite.formats.patterns.rules import MALFORMED_CATALOG
from knowsite.model.body import Body
from knowsite.model.entry import SUPERSEDED_BY, Entry, Status
from knowsite.model.message import message
from knowsite.syntax.text import stressed

# The field that states each computed value.
_FIELD_OF = {
    "confidence": "confidence",
    "decay": "freshness",
    "trend": "trend",
    "evidence": "confidence",
}
_LAID_OUT = LINK_LISTS | {"evidence", "when"}  # by the page itself, apart from the prose
_HOW_TO_VERIFY = message("add evidence or set `Last validated` to today's date")


class PatternReader:
    """Reads one section of a catalog, and adds its faults to `findings`."""

    def __init__(self, section: Section, document: Document, findings: Findings) -> None:
        self._section, self._document, self._findings = section, document, findings
        self._blocks = split_blocks(document, section.lines)
        self._fields: dict[str, Block] = {}  # without those that say nothing, such as "N/A"
        for block in self._blocks:
            if not block.is_field or not block.key or lists.says_nothing(block.text):
                continue
            if self._fields.setdefault(block.key, block).text != block.text:
                fault = f"{quoted(block.name.plain)} is given twice, and the first counts"
                findings.add(REPEATED_FIELD, block.first.at + 1, f"{fault}; remove one")

    def entry(self) -> Entry:
        section, findings = self._section, self._findings
        stamp = ARCHIVED.search(section.title)
        title = section.title[: stamp.start()].strip() if stamp else section.title
        if not title:
            message = f"{section.id} has no title; write its heading as `## {section.id}: Title`"
            findings.add(MISSING_TITLE, section.line, message)
        retired_on = self._date("archived")
        if stamp and stamp[2].strip():
            retired_on = findings.date(stamp[2].strip(), section.line)
        link_lists = self._labelled(*LINK_LISTS)
        links = tuple(link for each in link_lists for link in lists.read_links(each, findings))
        archived = bool(section.part == "archive" or stamp or retired_on)
        status: Status = "deprecated" if archived else "accepted"
        if any(link.relation == SUPERSEDED_BY for link in links):
            status = "superseded"
        pattern, statements = self._record(), self._labelled("pattern")
        first_evidence = next((item.date for item in pattern.evidence if item.date), None)
        if status == "accepted" and not pattern.evidence:
            message = f"{section.id} has no evidence; list it under `**Evidence:**`"
            findings.add(MALFORMED_CATALOG, section.line, message)
        body = _body(self._prose(without=LINK_LISTS), self._document)
        return Entry(
            findings.store.slug,
            section.id,
            "pattern",
            title or section.id,
            findings.path,
            section.line,
            summary=_first_paragraph(statements[0]) if statements else "",
            status=status,
            status_word="Archived" if archived else "",
            date=self._date("created") or first_evidence or pattern.last_evidence,
            retired_on=retired_on,
            how_to_verify=_HOW_TO_VERIFY,
            tags=tuple(name.lower() for name in (*pattern.domains, pattern.type) if name),
            authors=tuple(dict.fromkeys(item.agent for item in pattern.evidence if item.agent)),
            links=links,
            body=body._replace(first_line=section.heading.stop + 1),
            fields=tuple(self._shown_fields(pattern, archived=archived)),
            lines={name: self._line(key) for name, key in _FIELD_OF.items() if key in self._fields},
            record=pattern,
        )

    def _record(self) -> Pattern:
        document, findings = self._document, self._findings
        *domains, kind, _ = self._section.id.upper().split("-")
        whens, factors = self._labelled("when"), self._labelled("deciding factor")
        cases = tuple(lists.read_case(each, document) for each in whens)
        evidence = [
            item
            for each in self._labelled("evidence")
            for item in lists.read_evidence(each, document, findings)
        ] or [item for each in whens for item in lists.cited_in_case(each, document, findings)]
        prose = self._prose(without=_LAID_OUT | {"deciding factor"} if cases else _LAID_OUT)
        gist = [each.text for each in prose if each.key != "reason"]
        gist += (f"{case.context.text}: {case.approach.text}" for case in cases)
        consumers = re.split(r"[,;]", self._text("consumers").strip("[]"))
        return Pattern(
            domains=tuple(self._codes("domain", DOMAIN_MULTIPLIERS, domains)),
            type=self._codes("type", TYPES, [kind])[0],
            consumers=tuple(name.strip() for name in consumers if name.strip()),
            validated=self._date("last validated"),
            reviewed=self._date(REVIEWED),
            last_evidence=self._date("last evidence"),
            evidence=tuple(sorted(evidence, key=lambda item: item.date or date.min)),
            cases=cases,
            deciding_factor=body_of(factors[0].passage, document) if factors else Body(),
            gist="\n".join(gist),
            prose=_body(prose, document),
            stated=self._stated(),
            stale_after=findings.store.options.stale_after,
        )

    def _stated(self) -> dict[str, str]:
        """Reads the computed values that the catalog states."""
        stated = {}
        for name in ("confidence", "decay", "trend"):
            if word := lists.STATED_WORD.search(self._text(_FIELD_OF[name])):
                stated[name] = word[0].upper()
        if count := lists.STATED_COUNT.search(self._text("confidence")):
            stated["evidence"] = str(int(count[0]))
        return stated

    def _shown_fields(self, pattern: Pattern, *, archived: bool) -> Iterator[tuple[str, str]]:
        known = (
            (message("Domain"), ", ".join(pattern.domains)),
            (message("Type"), pattern.type),
            (message("Scope"), self._text("scope")),
            (message("Consumers"), ", ".join(pattern.consumers)),
            (message("Original confidence"), self._text("confidence") if archived else ""),
            (message("Last evidence"), self._text("last evidence")),
            (REVIEWED.capitalize(), self._text(REVIEWED)),
        )
        yield from ((name, value) for name, value in known if value)
        for key, block in self._fields.items():
            if key not in FIELDS and key not in _LAID_OUT:
                yield block.name.plain, block.text

    def _labelled(self, *keys: str) -> list[Block]:
        return [block for block in self._blocks if block.key in keys]

    def _prose(self, without: Collection[str]) -> list[Block]:
        return [block for block in self._blocks if not block.is_field and block.key not in without]

    def _text(self, key: str) -> str:
        return self._fields[key].text if key in self._fields else ""

    def _line(self, key: str) -> int:
        return self._fields[key].first.at + 1 if key in self._fields else self._section.line

    def _date(self, key: str) -> date | None:
        text = self._text(key)
        return self._findings.date(text, self._line(key)) if text else None

    def _codes(self, key: str, known: Collection[str], from_id: list[str]) -> list[str]:
        """Reads a field's words before any remark, or else takes those of the id."""
        words = lists.STATED_WORD.findall(self._text(key).upper().partition("(")[0])
        codes = [word for word in dict.fromkeys(words) if word not in ("AND", "PATTERN")] or from_id
        for code in codes:
            if code not in known:
                message = f"{quoted(code)} is not a {key}; use one of {', '.join(known)}"
                self._findings.add(MALFORMED_CATALOG, self._line(key), message)
        return codes


def _first_paragraph(block: Block) -> str:
    """Returns the words of a block up to its first blank line, with a hyphen before each item."""
    lines = [line for line, text in block.passage.items() if text and line.kind != "code"]
    gaps = (n for n, (a, b) in enumerate(pairwise(lines), 1) if b.opens and not b.follows(a))
    words = (
        f"- {block.passage[line]}" if line.item and line is not block.first else block.passage[line]
        for line in lines[: next(gaps, None)]
    )
    return joined(words).plain


def _body(blocks: Sequence[Block], document: Document) -> Body:
    """Joins blocks into a body, with their labels.

    A label written as "Pattern: text" is made bold like the others.
    """
    passage = {line: line.text for block in blocks for line in block.passage}
    for block in blocks:
        first = block.first
        if block.name and first.kind == "text" and not first.text.mark_at(0, "strong"):
            passage[first] = joined([stressed(f"{block.name}:"), block.passage[first]])
    return body_of(passage, document, lifted=False)
