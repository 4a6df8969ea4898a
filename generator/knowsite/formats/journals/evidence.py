"""Insights as a pattern's evidence, and how to tell that a catalog already has one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from knowsite.document import plain
from knowsite.formats.journals.model import Insight
from knowsite.formats.patterns.assessment import Assessed
from knowsite.formats.patterns.lists import citable_agent, citable_project
from knowsite.formats.patterns.model import Evidence

_WORD = re.compile(r"[^\W_]+")


class Citations:
    """Tells which pattern already cites an insight, and turns insights into evidence.

    Patterns are named by their positions in `patterns`.
    """

    def __init__(
        self, insights: Sequence[Insight], patterns: Sequence[Assessed], today: date
    ) -> None:
        self._today = today
        # In a repository of one project, its name would only lower every confidence.
        self._has_projects = len({insight.folder for insight in insights}) > 1
        self._patterns = patterns
        self._by_text: dict[tuple[str, str], list[tuple[int, Evidence]]] = defaultdict(list)
        agents = {_agent(insight.agent) for insight in insights}
        for position, each in enumerate(patterns):
            for item in each.pattern.evidence:
                if (agent := _agent(item.agent)) in agents:
                    self._by_text[agent, _words(plain(item.text))].append((position, item))

    def citing(self, insight: Insight) -> int | None:
        """Finds the pattern whose evidence gives the insight's agent, date and title."""
        for position, item in self._by_text.get((_agent(insight.agent), _words(insight.title)), ()):
            if item.date in (insight.date, None) and self._is_of_its_project(item, insight):
                return position
        return None

    def has_its_day(self, position: int, insight: Insight) -> bool:
        """Whether the pattern has evidence of that agent and date, in whatever words."""
        return any(
            item.date == insight.date
            and _agent(item.agent) == _agent(insight.agent)
            and self._is_of_its_project(item, insight)
            for item in self._patterns[position].pattern.evidence
        )

    def as_evidence(
        self, insights: Iterable[Insight], known: Sequence[Evidence] = ()
    ) -> list[Evidence]:
        """Returns the evidence that insights add to the `known`, oldest first, in plain text."""
        insights = sorted(insights, key=lambda insight: insight.date or date.min)
        named = {item.project.casefold() for item in (*known, *self._items(insights, True))}
        # Beside evidence from nobody knows where, one folder's name is no "single project".
        by_folder = "" not in named or len(named) > 2
        return list(dict.fromkeys(self._items(insights, by_folder)))

    def _items(self, insights: Iterable[Insight], by_folder: bool) -> Iterator[Evidence]:
        for each in insights:
            day = each.date if each.date and each.date <= self._today else None
            project = self._project(each) if by_folder else each.project
            yield Evidence(each.agent, day, each.title, project)

    def _project(self, insight: Insight) -> str:
        return insight.project or (citable_project(insight.folder) if self._has_projects else "")

    def _is_of_its_project(self, item: Evidence, insight: Insight) -> bool:
        project = self._project(insight)
        return not (item.project and project) or item.project.casefold() == project.casefold()


def _agent(name: str) -> str:
    return _words(citable_agent(name))


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold())) or text
