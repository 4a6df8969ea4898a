"""Adds evidence and patterns to a catalog's text. Every other line stays as it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import zip_longest
from typing import NamedTuple

from knowsite.document import Line
from knowsite.formats.patterns import lists
from knowsite.formats.patterns.assessment import Assessed, CatalogScore
from knowsite.formats.patterns.blocks import REVIEWED, Block, bullets_of, items_of, split_blocks
from knowsite.formats.patterns.catalog import ARCHIVED, Figure, Section, figures_in, header_of
from knowsite.formats.patterns.edits import Edits, pattern_head
from knowsite.formats.patterns.model import LEVELS, Evidence
from knowsite.formats.patterns.scores import newest
from knowsite.syntax.escaping import cased, in_markdown
from knowsite.syntax.field import Stretch

_TITLE = "# METAPATTERNS"
NEW_CATALOG = f"{_TITLE}\n\nLast updated: 2000-01-01\n\nTotal patterns: 0\n"
_UPDATED = re.compile(r"(?i)last updated *+: *+([^|]*[^|\s])")


class NewPattern(NamedTuple):
    """A pattern that is to be added to a catalog."""

    id: str
    title: str  # plain text, as are the texts of its evidence
    statement: str  # one line of Markdown
    implication: str  # the same
    evidence: Sequence[Evidence]


class Amendment(Edits):
    """The edits that a synthesis makes to one catalog."""

    @property
    def text(self) -> str:
        return super().text.removesuffix("\n") + "\n"

    def add_evidence(self, known: Assessed, added: Sequence[Evidence]) -> None:
        """Lists more evidence. Its agents become consumers, and its date a validation."""
        section = self.section_of(known.entry)
        blocks = split_blocks(self.document, section.lines)
        cited = list(map(_cited, added))
        if listed := [each for each in blocks if each.key == "evidence" and not each.is_field]:
            self._extend(listed[-1], section, cited)
        else:
            # A list takes the place of what the cases cite, so it must repeat that.
            is_listed = any(each.key == "evidence" for each in blocks)
            items = [*map(_cited, () if is_listed else known.pattern.evidence), *cited]
            self.add_to(section, _evidence_list(items))
        pattern, last = known.pattern, newest(added)
        if last and pattern.validated and last > pattern.validated:
            self._restate_field(blocks, "last validated", str(last))
        consumers = {name.casefold() for name in pattern.consumers}
        agents = [name for name in _agents(added) if name.casefold() not in consumers]
        value = _value_of(blocks, "consumers")
        if agents and value and consumers.isdisjoint(("all", "all agents")):
            names = value._replace(stop=len(value.last.text.removesuffix("]")))
            self.append(names, f", {', '.join(agents)}")

    def add_patterns(
        self, new: Sequence[NewPattern], live: Sequence[Assessed], today: date
    ) -> None:
        """Adds patterns after the `live` ones, with the computed fields that those state.

        Their values are placeholders until `restate` fills them in.
        """
        sections = (self.section_of(each.entry) for each in live)
        last = max(sections, key=lambda each: each.stop, default=None)
        length = len(self.document.source)
        closing = (each.heading.start for each in self.sections if each.part)
        end = last.stop if last else next(closing, length)
        at, rule = self.last_written(end), ["", "---"]
        stated = {name for each in live for name in each.pattern.stated}
        if new and at < 0:  # a rule at the very top would open front matter
            self.insert(at, [_TITLE])
        for pattern in new:
            lines = ["", *_section(pattern, last.heading.level if last else 2, stated, today)]
            self.insert(at, [*lines, *rule] if at in self.rules else [*rule, *lines])
        if new and at + 1 == end < length:
            self.insert(at, [""])

    def restate(self, known: Assessed, reviewed: date | None) -> None:
        """Brings the values that a pattern states up to date, and can note a review."""
        section = self.section_of(known.entry)
        blocks = split_blocks(self.document, section.lines)
        confidence, decay, trend = known.assessment[:3]
        values = {"confidence": confidence.level, "freshness": decay.state, "trend": trend.name}
        for key, value in values.items():
            if value:
                self._restate_field(blocks, key, value, lists.STATED_WORD)
        self._restate_field(blocks, "confidence", str(confidence.instances), lists.STATED_COUNT)
        if not reviewed or self._restate_field(blocks, REVIEWED, str(reviewed)):
            return
        name, below_heading = REVIEWED.capitalize(), section.heading.stop
        if rows := [each.first.at for each in blocks if each.is_row and each.key]:
            self.insert(rows[-1], [f"| **{name}** | {reviewed} |"])
        else:
            gap = [""] if self.document.source[below_heading].strip() else []
            self.insert(below_heading - 1, ["", f"**{name}:** {reviewed}", *gap])

    def restate_header(self, score: CatalogScore, today: date) -> None:
        """Brings the date and the figures above the first pattern up to date."""
        has_patterns = any(section.id for section in self.sections)
        for line in header_of(self.document, self.sections) if has_patterns else ():
            if updated := _last_updated(line):
                self.replace(updated, str(today))
            figures = list(figures_in([line]))
            for name, _, where in figures:
                if (value := score.figure(name)) is not None:
                    self.replace(where, str(value))
            if counts := [each for each in figures if each.name.upper() in LEVELS]:
                self._add_missing_levels(line, counts[-1], score.by_confidence)

    def _extend(self, block: Block, section: Section, items: Sequence[str]) -> None:
        """Adds items to a block, with the bullets or numbers of those that are there."""
        source, at = self.document.source, max(line.stop for line in block.passage) - 1
        # A comment or a span of code may carry the last item on to further lines.
        following = min((line.at for line in section.lines if line.at > at), default=section.stop)
        while at + 1 < following and source[at + 1].strip():
            at += 1
        bullets = bullets_of(block)
        if not bullets and len(items_of(block)) > 1:
            self.insert(at, items)
            return
        margin = bullets[0].written[: bullets[0].margin] if bullets else ""
        final = bullets[-1].written.split()[0] if bullets else "0."
        for number, item in enumerate(items, 1):
            own = f"{int(final[:-1]) + number}{final[-1]}" if final[:-1].isdecimal() else final
            self.insert(at, [f"{margin}{own} {item}"])

    def _restate_field(
        self, blocks: Sequence[Block], key: str, new: str, part: re.Pattern[str] | None = None
    ) -> bool:
        """Replaces a field's value, or the first `part` of it. False if there is no such field."""
        if not (value := _value_of(blocks, key)):
            return False
        if part is None:
            self.replace(value, new)
        elif old := part.search(value.first.text, value.start):
            where = Stretch(value.first, old.start(), value.first, old.end())
            self.replace(where, cased(new, like=old[0]))
        return True

    def _add_missing_levels(self, line: Line, last: Figure, counts: Mapping[str, int]) -> None:
        """Adds the levels that a distribution lacks after the `last` that it names."""
        missing = (name for name in LEVELS if counts.get(name) and name not in line.text.upper())
        added = "".join(f", {counts[name]} {cased(name, like=last.name)}" for name in missing)
        self.append(last.where._replace(stop=last.where.stop + 1 + len(last.name)), added)


def _value_of(blocks: Sequence[Block], key: str) -> Stretch | None:
    stated = (each for each in blocks if each.key == key and not lists.says_nothing(each.text))
    return next((each.value for each in stated), None)


def _last_updated(line: Line) -> Stretch | None:
    """Finds the value of "Last updated", on its line or in the next cell.

    The value ends where its emphasis or other markup changes.
    """
    for piece, following in zip_longest(line.cells or [line], line.cells[1:]):
        if found := _UPDATED.search(piece.text):
            start, stop = found.span(1)
            edges = (edge for mark in piece.text.marks for edge in (mark.start, mark.stop))
            stop = min([stop, *(edge for edge in edges if edge > start)])
            return Stretch(piece, start, piece, len(piece.text[:stop].rstrip(" ·•,;—–-")))
        if following and following.text and piece.text.lower().rstrip(":") == "last updated":
            return Stretch(following, 0, following, len(following.text))
    return None


def _escaped(text: str) -> str:
    return in_markdown("".join(filter(str.isprintable, " ".join(text.split()))))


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
    agents = _agents(pattern.evidence)
    fields = {
        "Confidence": f"{LEVELS[0]} (0 evidence)" if "confidence" in stated else "",
        "Scope": "CROSS" if agents[1:] else "AGENT",
        "Consumers": ", ".join(agents),
        "Created": today,
        "Freshness": "FRESH" if "decay" in stated else "",
    }
    # At the end of a heading, "(archived)" would retire the pattern.
    title = ARCHIVED.sub(r" – \1", pattern.title)
    yield from pattern_head(pattern.id, _escaped(title), fields, level)
    yield from ("", f"**Pattern:** {pattern.statement or _escaped(pattern.title)}", "")
    yield from _evidence_list(list(map(_cited, pattern.evidence)))
    if pattern.implication:
        yield from ("", f"**Implication:** {pattern.implication}")
