"""Reads a pattern catalog, `METAPATTERNS.md`."""

import re
from collections.abc import Iterator

from knowsite.document import Document, Line
from knowsite.formats.findings import Findings
from knowsite.formats.patterns.blocks import labelled_block
from knowsite.formats.patterns.catalog import Section, figures_in, header_of, sections_of
from knowsite.formats.patterns.entry import PatternReader
from knowsite.formats.patterns.graph_reader import read_graph
from knowsite.formats.patterns.model import StatedTotal
from knowsite.formats.patterns.rules import MALFORMED_CATALOG
from knowsite.gate.public import PublicFile
from knowsite.records.reading import Reader, Reading
from knowsite.sources.store import Store

_NEAR_ID = re.compile(r"\[?[A-Z]{2,30}[-_](?:[A-Z]{2,30}[-_])?(?:\d|[A-Z]{2,30}:)")
_FORM = "write its heading as `## DOMAIN-TYPE-001: Title`"


def read(file: PublicFile, store: Store) -> Reading:
    document, findings = file.document, Findings(file.path, store)
    entries, facts = [], list[object]()
    sections = [section for section in sections_of(document) if section.part != "index"]
    for section in sections:
        if section.id:
            entries.append(PatternReader(section, document, findings).entry())
            continue
        if section.part == "architecture":
            for code in filter(_is_a_graph, section.lines):
                facts += read_graph(code.text.removesuffix("\n"), code.code_start + 1, findings)
        if _looks_like_a_pattern(section, document):
            message = f"this section looks like a pattern but has no id, so it is left out; {_FORM}"
            findings.add(MALFORMED_CATALOG, section.line, message)
    for what, line in _unclosed(document):
        message = f"this {what} is never closed, so it hides the rest; close it"
        findings.add(MALFORMED_CATALOG, line, message)
    if not (entries or facts or findings.found):
        message = f"this catalog holds no pattern; for each one, {_FORM}"
        findings.add(MALFORMED_CATALOG, 1, message)
    for name, value, where in figures_in(header_of(document, sections)):
        facts.append(StatedTotal(file.path, where.first.at + 1, name, value))
    return Reading(entries, findings.found, facts)


def _looks_like_a_pattern(section: Section, document: Document) -> bool:
    """Whether it has something like an id, a pattern's bold labels or a pattern's table."""
    bold = (line for line in section.lines if line.text.mark_at(0, "strong") and not line.item)
    blocks = (labelled_block(line, document) for line in bold if line.kind == "text")
    rows = (line.cells[0].text.lower() for line in section.lines if line.cells)
    return (
        bool(_NEAR_ID.match(section.title))
        or any(block and block.key in ("pattern", "evidence") for block in blocks)
        or any(name in ("domain", "confidence") for name in rows)
    )


def _is_a_graph(line: Line) -> bool:
    if line.kind != "code" or line.code_start == line.at:  # only a fenced block counts
        return False
    if line.language:
        return line.language.lower() in ("yaml", "yml")
    return line.text.lstrip().startswith(("nodes:", "edges:"))


def _unclosed(document: Document) -> Iterator[tuple[str, int]]:
    yield from (("code fence", line.at + 1) for line in document.lines if line.is_unclosed)
    yield from (("comment", each.line) for each in document.comments if not each.is_closed)


READER = Reader(lambda path, store: True, read)
