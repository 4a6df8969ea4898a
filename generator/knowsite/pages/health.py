"""Validation findings on published entries."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from knowsite.diagnostics import Diagnostic, Rule
from knowsite.model.entry import Entry
from knowsite.pages.page import Content, Page
from knowsite.pages.paging import Listing, Pager
from knowsite.pages.site import Site

_LEVELS = ("error", "warning", "note")


class _Group(NamedTuple):
    rule: Rule
    level: str
    total: int
    anchor: str
    url: str


class _Row(NamedTuple):
    entry: Entry | None
    message: str
    path: str
    lines: Sequence[int]


class HealthReport:
    def __init__(self, site: Site) -> None:
        self._site = site
        findings = sorted(
            site.knowledge.diagnostics, key=lambda d: (_LEVELS.index(d.level), d.rule.name)
        )
        self._listing = Listing(site, "health", findings)

    def pages(self) -> list[Page]:
        section, say = self._listing.url(), self._site.words.say
        description = say("What validation found in the published entries.")
        return self._listing.pages(say("Health"), section, self._render, description)

    def _render(self, pager: Pager[Diagnostic]) -> Content:
        summary = self._summary
        groups = [(summary[key], self._rows(own)) for key, own in groupby(pager.items, _group_of)]
        return pager.render("knowsite/health.html", groups=groups, summary=list(summary.values()))

    def _rows(self, findings: Iterable[Diagnostic]) -> list[_Row]:
        """Findings that say the same of one entry share a row."""
        alike = groupby(findings, lambda d: (self._entry_at(d), d.site_message, d.path))
        return [_Row(*shared, [finding.line for finding in group]) for shared, group in alike]

    @cached_property
    def _summary(self) -> dict[str, _Group]:
        findings = self._listing.items
        totals = Counter(map(_group_of, findings))
        summary: dict[str, _Group] = {}
        for position, finding in enumerate(findings):
            if (anchor := _group_of(finding)) not in summary:
                url = f"{self._listing.url_of_item(position)}#{anchor}"
                summary[anchor] = _Group(finding.rule, finding.level, totals[anchor], anchor, url)
        return summary

    def _entry_at(self, finding: Diagnostic) -> Entry | None:
        """Finds the entry in which a line stands, where its file has many."""
        entries = self._by_source.get(finding.path, ())
        if len(entries) == 1:
            return entries[0]
        above = bisect_right(entries, finding.line, key=lambda entry: entry.line)
        if not above:
            return None
        entry = entries[above - 1]
        last_line = max(entry.body.last_line, entry.line, *entry.lines.values())
        return entry if finding.line <= last_line else None

    @cached_property
    def _by_source(self) -> dict[str, list[Entry]]:
        by_source: dict[str, list[Entry]] = {}
        for entry in sorted(self._site.knowledge.entries.values(), key=lambda entry: entry.line):
            by_source.setdefault(entry.source, []).append(entry)
        return by_source


def _group_of(finding: Diagnostic) -> str:
    return f"{finding.level}-{finding.rule.name}"
