"""The home page and each repository's front page: what it is, what holds, what needs a look."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from knowsite.model.entry import Entry
from knowsite.pages.dependents import in_reading_order, is_about_keeping_records, weight_of
from knowsite.pages.facets import Facet, Value
from knowsite.pages.page import Content, Page
from knowsite.pages.reading import ReadingPaths
from knowsite.pages.site import Site
from knowsite.pages.stale import StaleReport
from knowsite.pages.timeline import latest_changes

_MOST_LISTED = 80  # entries; with more, each group leads to a page of its own
_FEWEST_LISTED = 3  # of each group
_OF_A_REPOSITORY = 5
_MOST_GROUPS = 30
_MOST_INTRODUCTIONS = 3


class Group(NamedTuple):
    value: Value
    shown: Sequence[Entry]


def front_pages(site: Site, reading: ReadingPaths, stale: StaleReport) -> list[Page]:
    """Plans the home page, and where there are several repositories a page like it for each."""
    pages, say = [], site.words.say
    for repository in (None, *site.facets["repository"].by_name.values()):
        if repository:
            url, title = site.front_page(repository), repository.label
            said = site.knowledge.abouts[repository.name].sentence
        else:
            url, title, said = site.mount, say("Overview"), site.description
        description = said or say("What holds today, what it replaced and what nobody has checked.")
        render = partial(_render, site, url, repository, description, reading, stale)
        pages.append(Page(url, title, site.mount, render, description))
    return pages


def _render(
    site: Site,
    url: str,
    repository: Value | None,
    description: str,
    reading: ReadingPaths,
    stale: StaleReport,
) -> Content:
    knowledge = site.knowledge
    entries = repository.entries if repository else site.ordered
    stores = {entry.store for entry in entries}
    facet, values = _grouping(site, entries, repository)
    holding = sum(value.holding for value in values)
    introduced = () if facet.name == "repository" else reversed(knowledge.indexes)
    listed = {entry.store for entry in entries if not entry.is_past}  # under "What holds today"
    indexes = {
        each.store: each for each in introduced if each.introduction and each.store in listed
    }
    flagged = [entry for entry in stale.flagged if entry.store in stores]
    sources = {entry.source for entry in entries}
    findings = (each for each in knowledge.diagnostics if not repository or each.path in sources)
    html = site.render(
        "knowsite/home.html",
        url,
        repository=repository,
        entries=entries,
        total=len(entries),
        description=description,
        introductions=[*reversed(indexes.values())][:_MOST_INTRODUCTIONS],
        holding=holding,
        proposals=[entry for entry in entries if entry.status == "proposed"],
        incidents=[entry for entry in entries if entry.is_past],
        facet=facet,
        groups=_groups(site, values, holding, is_brief=facet.name == "repository"),
        changes=latest_changes(knowledge, 6, verifications=True, stores=stores),
        stale=stale,
        flagged=flagged,
        urgent=flagged[:3],
        broken=sum(
            knowledge.entries[each.url].store in stores for each in knowledge.succession.broken
        ),
        findings=Counter(finding.level for finding in findings),
        path=reading.of_repositories[repository.name] if repository else reading.of_the_store,
    )
    return Content(html)


def _grouping(
    site: Site, entries: Sequence[Entry], repository: Value | None
) -> tuple[Facet, list[Value]]:
    """Returns the facet by which a page lists its entries, and the values under which any holds."""
    if site.knowledge.origins.are_several and not repository:
        facet = site.facets["repository"]
        return facet, list(facet.by_name.values())
    topics = site.knowledge.topics.grouping_of(entries[0]).names if entries else {}
    facet, urls = site.facets["topic" if topics else "kind"], {entry.url for entry in entries}
    names = dict.fromkeys((*topics.values(), *facet.by_name))
    values = (facet.by_name[name] for name in names)
    own = (each._replace(entries=[e for e in each.entries if e.url in urls]) for each in values)
    return facet, [value for value in own if value.holding]


def _groups(site: Site, values: Sequence[Value], holding: int, is_brief: bool) -> list[Group]:
    """Lists all that holds, or in a large store those entries of each group that most rests on.

    A brief list is of repositories, which have front pages for the rest.
    """
    knowledge, room = site.knowledge, _OF_A_REPOSITORY if is_brief else holding
    if holding > _MOST_LISTED:
        largest = {each.name for each in nlargest(_MOST_GROUPS, values, key=attrgetter("holding"))}
        values = [value for value in values if value.name in largest]
        room = min(room, max(_MOST_LISTED // 2 // len(values), _FEWEST_LISTED))

    def rank(entry: Entry) -> tuple[bool, float]:
        return not (is_brief and is_about_keeping_records(entry)), weight_of(knowledge, entry)

    groups = []
    for value in values:
        entries = in_reading_order(knowledge, (entry for entry in value.entries if entry.holds))
        kept = {each.url for each in nlargest(room, entries, key=rank)}
        groups.append(Group(value, [entry for entry in entries if entry.url in kept]))
    return groups
