"""A catalog's text with more evidence and patterns. Every other line stays as it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

from knowsite.document import Document, plain
from knowsite.document.lines import ITEM, is_rule
from knowsite.formats.patterns import lists
from knowsite.formats.patterns.assessment import Assessed, CatalogScore
from knowsite.formats.patterns.blocks import REVIEWED, Block, items_of, split_blocks
from knowsite.formats.patterns.model import LEVELS, Evidence
from knowsite.formats.patterns.reader import sections_of
from knowsite.formats.patterns.scores import newest
from knowsite.model.entry import Entry
from knowsite.regexes import regex

NEW_CATALOG = "# METAPATTERNS\n\nLast updated: 2000-01-01\n\nTotal patterns: 0\n"
_MARKUP = regex(r"[\\`*\[\]<~$]|&(?=#?\w++;)|(?<![^\W_])_|_(?![^\W_])")
_AFTER_THE_PATTERNS = regex(r"\W*+(?:archive|index|architecture)", re.I)
_UPDATED = regex(r"(last updated[*_ ]*+[:|][*_ ]*+)(?:[^|*_\n]*[^|*_\s])", re.I)
_TOTAL = regex(r"(total patterns[*_ ]*+:[*_ ]*+)\d(?:[\d,]*\d)?", re.I)
_SCORE = regex(r"((?:freshness|catalog) score[*_ ]*+:[*_ ]*+)\d{1,3}", re.I)
_LEVEL_COUNT = regex(rf"\d++([*_ ]++)({'|'.join(LEVELS)})\b", re.I)


class NewPattern(NamedTuple):
    id: str
    title: str  # plain text, as are the texts of its evidence
    statement: str  # one line of Markdown
    implication: str  # the same
    evidence: Sequence[Evidence]


class _Place(NamedTuple):
    level: int
    heading: int
    start: int
    end: int


class Amendment:
    """Collects changes by the lines of the text that it was given."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._lines = list(document.lines)
        self._after: dict[int, list[str]] = {}
        self._places: dict[str, _Place] = {}
        self._tail = len(self._lines)  # where the archive, the index or the graph starts
        for heading, end, named in sections_of(document):
            if named:
                place = _Place(heading.level, heading.start, heading.stop, end)
                self._places.setdefault(named[1], place)
            elif _AFTER_THE_PATTERNS.match(heading.text):
                self._tail = min(self._tail, heading.start)

    @property
    def text(self) -> str:
        lines = ([line, *self._after.get(at, ())] for at, line in enumerate(self._lines))
        return "\n".join(chain(self._after.get(-1, ()), *lines)).removesuffix("\n") + "\n"

    def pattern_at(self, line: int) -> str | None:
        places = self._places.items()
        return next((id for id, place in places if place.heading < line <= place.end), None)

    def add_evidence(self, known: Assessed, added: Sequence[Evidence]) -> None:
        """`added` has plain texts. Its agents become consumers, and its date a validation."""
        place, blocks = self._blocks(known.entry)
        cited = list(map(_cited, added))
        if listed := [each for each in blocks if each.key == "evidence" and not each.is_field]:
            self._extend(listed[-1], cited)
        else:
            # A list takes the place of what the cases cite, so it must repeat that.
            is_listed = any(each.key == "evidence" for each in blocks)
            own = () if is_listed else known.pattern.evidence
            items = [*(_cited(item._replace(text=plain(item.text))) for item in own), *cited]
            self._insert(self._last_text(place.end, rules=False), ["", *_evidence_list(items)])
        pattern, last = known.pattern, newest(added)
        if last and pattern.validated and last > pattern.validated:
            self._replace(blocks, "last validated", "", str(last))
        consumers = {name.casefold() for name in pattern.consumers}
        agents = [name for name in _agents(added) if name.casefold() not in consumers]
        if agents and consumers and consumers.isdisjoint(("all", "all agents")):
            self._replace(blocks, "consumers", r"(?=\]?$)", f", {', '.join(agents)}")

    def add_patterns(
        self, new: Sequence[NewPattern], live: Sequence[Assessed], today: date
    ) -> None:
        """After the `live` ones, with the computed values that those state, to be restated."""
        last = max((self._place(each.entry) for each in live), key=lambda p: p.end, default=None)
        end = last.end if last else self._tail
        at = self._last_text(end, rules=True)
        rule = ["", "---"]
        has_rule = at >= 0 and is_rule(self._document.visible[at])
        stated = {name for each in live for name in each.pattern.stated}
        if new and at < 0:  # a rule at the very top would open front matter
            self._insert(at, NEW_CATALOG.split("\n")[:1])
        for pattern in new:
            section = ["", *_section(pattern, last.level if last else 2, stated, today)]
            self._insert(at, [*section, *rule] if has_rule else [*rule, *section])
        if new and at + 1 == end < len(self._lines):
            self._insert(at, [""])

    def restate(self, known: Assessed, reviewed: date | None) -> None:
        """Brings the values that a pattern states up to date, and can note a review."""
        place, blocks = self._blocks(known.entry)
        confidence, decay, trend = known.assessment[:3]
        values = {"confidence": confidence.level, "freshness": decay.state, "trend": trend.name}
        for key, value in values.items():
            if value:
                self._replace(blocks, key, r"[^\W\d_]+", value)
        self._replace(blocks, "confidence", r"(?<=\()\d+", str(confidence.instances))
        if not reviewed or self._replace(blocks, REVIEWED, "", str(reviewed)):
            return
        rows = [b.start for b in blocks if b.is_field and b.key and self._is_a_row(b.start)]
        if rows:
            self._insert(rows[-1], [f"| **{REVIEWED.capitalize()}** | {reviewed} |"])
        else:
            self._insert(place.start - 1, ["", f"**{REVIEWED.capitalize()}:** {reviewed}"])
            self._insert(place.start - 1, [""] * bool(self._lines[place.start].strip()))

    def restate_header(self, score: CatalogScore, today: date) -> None:
        for at in range(min((place.heading for place in self._places.values()), default=0)):
            seen = self._document.visible[at]
            for form, value in ((_UPDATED, today), (_TOTAL, score.total), (_SCORE, score.value)):
                if value is not None and form.search(seen):
                    self._lines[at] = form.sub(rf"\g<1>{value}", self._lines[at], 1)
            if "confidence distribution" in seen.lower():
                self._lines[at] = _distribution(self._lines[at], score.by_confidence)

    def _place(self, entry: Entry) -> _Place:
        return self._places[entry.id]

    def _blocks(self, entry: Entry) -> tuple[_Place, list[Block]]:
        place = self._place(entry)
        return place, split_blocks(self._document, place.start, place.end)

    def _is_a_row(self, at: int) -> bool:
        return self._lines[at].lstrip().startswith("|")

    def _insert(self, at: int, lines: Sequence[str]) -> None:
        self._after.setdefault(at, []).extend(lines)

    def _last_text(self, end: int, *, rules: bool) -> int:
        """The last line before `end` that is not blank, nor a rule unless those count."""
        lines, visible = self._lines, self._document.visible
        written = (at for at in reversed(range(end)) if lines[at].strip())
        return next((at for at in written if rules or not is_rule(visible[at])), -1)

    def _extend(self, block: Block, items: Sequence[str]) -> None:
        """In the manner of the items that are there."""
        last = block.start + max(n for n, line in enumerate(block.lines) if line.strip() or not n)
        marks = [mark for line in block.lines[1:] if (mark := ITEM.match(line))]
        if not marks and len(list(items_of(block))) > 1:
            self._insert(last, items)
            return
        margin = marks[0][1] if marks else ""
        final = [each[0].strip() for each in marks if each[1] == margin][-1] if marks else "0."
        for number, item in enumerate(items, 1):
            own = f"{int(final[:-1]) + number}{final[-1]}" if final[0].isdigit() else final
            self._insert(last, [f"{margin}{own} {item}"])

    def _replace(self, blocks: Sequence[Block], key: str, part: str, new: str) -> bool:
        """Replaces a part of a field's value; with no `part`, all of it."""
        block = next((b for b in blocks if b.key == key and not lists.says_nothing(b.text)), None)
        if block is None:
            return False
        line = self._lines[block.start]
        start = self._document.lines[block.start].rfind(block.text)
        if start < 0:
            return False
        stop = len(line) - (len(self._document.lines[block.start]) - start - len(block.text))
        value = re.sub(
            part or ".+", lambda old: _in_its_case(old[0], new), line[start:stop], count=1
        )
        self._lines[block.start] = line[:start] + value + line[stop:]
        return True


def _in_its_case(old: str, new: str) -> str:
    return old if old.casefold() == new.casefold() else new.capitalize() if old.istitle() else new


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", "".join(filter(str.isprintable, " ".join(text.split()))))


def _agents(evidence: Sequence[Evidence]) -> list[str]:
    names = (re.sub(r"[|,;]", " ", lists.citable_agent(item.agent)) for item in evidence)
    return list(dict.fromkeys(names))


def _cited(item: Evidence) -> str:
    project = f" [project: {item.project}]" if item.project else ""
    when = item.date or lists.UNDATED
    return f"{lists.citable_agent(item.agent)} ({when}): {_escaped(item.text)}{project}"


def _evidence_list(items: Sequence[str]) -> list[str]:
    return ["**Evidence:**", *(f"{number}. {item}" for number, item in enumerate(items, 1))]


def _section(pattern: NewPattern, level: int, stated: set[str], today: date) -> Iterator[str]:
    domain, kind, _ = pattern.id.split("-")
    agents = _agents(pattern.evidence)
    fields = {
        "Domain": domain,
        "Type": kind,
        "Confidence": f"{LEVELS[0]} (0 evidence)" if "confidence" in stated else "",
        "Scope": "CROSS" if agents[1:] else "AGENT",
        "Consumers": ", ".join(agents),
        "Created": today,
        "Freshness": "FRESH" if "decay" in stated else "",
    }
    # At the end of a heading, "(archived)" would retire the pattern.
    title = re.sub(r"(?i)[(\[](archived\b[^()\[\]]*+)[)\]]$", r"– \1", pattern.title)
    yield from (f"{'#' * level} {pattern.id}: {_escaped(title)}", "")
    yield from ("| Field | Value |", "|---|---|")
    yield from (f"| **{name}** | {value} |" for name, value in fields.items() if value)
    yield from ("", f"**Pattern:** {pattern.statement or _escaped(pattern.title)}", "")
    yield from _evidence_list(list(map(_cited, pattern.evidence)))
    if pattern.implication:
        yield from ("", f"**Implication:** {pattern.implication}")


def _distribution(line: str, counts: Mapping[str, int]) -> str:
    """Each level that it names with its count, and then any that it lacks."""
    named = list(_LEVEL_COUNT.finditer(line))
    if not named:
        return line
    missing = [name for name in LEVELS if counts.get(name) and name not in line.upper()]
    spelt = str.capitalize if named[0][2].istitle() else str
    rest = "".join(f", {counts[name]} {spelt(name)}" for name in missing)
    line = line[: named[-1].end()] + rest + line[named[-1].end() :]
    return _LEVEL_COUNT.sub(lambda f: f"{counts.get(f[2].upper(), 0)}{f[1]}{f[2]}", line)
