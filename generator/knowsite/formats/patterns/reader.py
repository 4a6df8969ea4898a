"""A pattern catalog, `METAPATTERNS.md`."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile

from knowsite.document import Document, Heading, plain
from knowsite.formats.common.findings import Findings
from knowsite.formats.common.reading import Reader, Reading
from knowsite.formats.patterns.entry import Section, read_pattern
from knowsite.formats.patterns.graph_reader import read_graph
from knowsite.formats.patterns.lists import PATTERN_ID
from knowsite.formats.patterns.model import LEVELS, StatedTotal
from knowsite.formats.patterns.rules import MALFORMED_CATALOG
from knowsite.gate.public import PublicFile
from knowsite.regexes import regex
from knowsite.sources.store import Store

_HEADING = regex(rf"[^\w\[]{{0,4}}\[?({PATTERN_ID})\]?(?![\w-])(?: ?[:：—–|-]++)?\s*+(.*)")
_NEAR_ID = regex(r"\[?[A-Z]{2,30}[-_](?:[A-Z]{2,30}[-_])?(?:\d|[A-Z]{2,30}:)")
_PATTERN_PART = regex(r"\*\*(?:Pattern|Evidence):|\| *\**(?:Domain|Confidence)\** *\|", re.I)
_TOTALS = {
    "total": re.compile(r"total patterns: *(\d[\d,]{0,9})", re.I),
    "score": re.compile(r"(?:freshness|catalog) score: *(\d{1,3})\b", re.I),
}
_DISTRIBUTION = regex(rf"(?<!\d)(\d{{1,7}}) ({'|'.join(LEVELS)})\b", re.I)
_FORM = "write its heading as `## DOMAIN-TYPE-001: Title`"


def read(file: PublicFile, store: Store) -> Reading:
    document, findings = file.document, Findings(file.path, store)
    entries, facts = [], list[object]()
    part, part_level = "", 0  # the enclosing heading that is not a pattern's
    for heading, end, named in sections_of(document):
        if heading.level <= part_level:
            part, part_level = "", 0
        if named:
            if part != "index":
                line, archived = heading.start + 1, part.startswith("archive")
                section = Section(named[1], named[2], line, heading.stop, end, archived)
                entries.append(read_pattern(section, document, findings))
            continue
        word = re.search(r"[a-z]+", heading.text.lower())
        if not part and word and word[0] in ("archive", "archived", "index", "architecture"):
            part, part_level = word[0], heading.level
        if part == "architecture":
            for first_line, text in _yaml_blocks(document, heading.stop, end):
                facts += read_graph(text, first_line, findings)
        if part != "index" and _looks_like_a_pattern(heading, document.visible[heading.stop : end]):
            message = f"this section looks like a pattern but has no id, so it is left out; {_FORM}"
            findings.found.append(MALFORMED_CATALOG.at(file.path, heading.start + 1, message))
    _check_whole(document, findings, is_empty=not entries and not facts)
    header_end = entries[0].line - 1 if entries else len(document.visible)
    facts += _totals(document.visible[:header_end], findings)
    return Reading(entries, findings.found, facts)


def sections_of(document: Document) -> Iterator[tuple[Heading, int, re.Match[str] | None]]:
    """Each heading, where its lines end, and its id. A pattern keeps its own subheadings."""
    kept: list[tuple[Heading, re.Match[str] | None]] = []
    for heading in document.headings:
        named = _HEADING.fullmatch(document.plain(heading.text))
        # A rule under the last line of a pattern is a separator, not an underline.
        if not named and heading.is_underlined and heading.level == 2:
            continue
        inside = kept and kept[-1][1] and heading.level > kept[-1][0].level
        if named or not inside:
            kept.append((heading, named))
    ends = [*(heading.start for heading, _ in kept[1:]), len(document.lines)]
    return ((heading, end, named) for (heading, named), end in zip(kept, ends, strict=False))


def _looks_like_a_pattern(heading: Heading, lines: Sequence[str]) -> bool:
    return bool(_NEAR_ID.match(heading.text)) or any(map(_PATTERN_PART.match, lines))


def _yaml_blocks(document: Document, start: int, stop: int) -> Iterator[tuple[int, str]]:
    first = bisect_left(document.code, (start,))
    for code in takewhile(lambda code: code.start < stop, document.code[first:]):
        text = "\n".join(document.lines[code.start + 1 : code.stop - code.is_closed])
        is_graph = not code.language and text.lstrip().startswith(("nodes:", "edges:"))
        if code.is_fenced and (is_graph or code.language.lower() in ("yaml", "yml")):
            yield code.start + 2, text


def _check_whole(document: Document, findings: Findings, *, is_empty: bool) -> None:
    unclosed = [("code fence", code.start + 1) for code in document.code if not code.is_closed]
    unclosed += [("comment", each.line) for each in document.comments if not each.is_closed]
    for what, line in unclosed:
        message = f"this {what} is never closed, so it hides the rest; close it"
        findings.found.append(MALFORMED_CATALOG.at(findings.path, line, message))
    if is_empty and not findings.found:
        message = f"this catalog holds no pattern; for each one, {_FORM}"
        findings.found.append(MALFORMED_CATALOG.at(findings.path, 1, message))


def _totals(header: Sequence[str], findings: Findings) -> Iterator[StatedTotal]:
    for number, line in enumerate(header, 1):
        place, text = (findings.store.slug, findings.path, number), plain(line[:500])
        for name, form in _TOTALS.items():
            if found := form.search(text):
                yield StatedTotal(*place, name, int(found[1].replace(",", "")))
        if "confidence distribution" in text.lower():
            for count, level in _DISTRIBUTION.findall(text):
                yield StatedTotal(*place, level.upper(), int(count))


READER = Reader(lambda path, store: True, read)
