"""Start here: a short reading path for the whole store, and one for each scope and repository."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from knowsite.model.entry import Entry
from knowsite.model.facts import ReadingOrder
from knowsite.model.message import Message, message
from knowsite.model.words import clip
from knowsite.pages.dependents import (
    in_reading_order,
    is_about_keeping_records,
    reasons_for,
    weight_of,
)
from knowsite.pages.facets import Value
from knowsite.pages.page import Content, Page
from knowsite.pages.paging import Listing, Pager
from knowsite.pages.site import Site

_PICKED = 7  # the length that a path is filled to
_FEWEST = 3  # unless there are fewer, however long they are
_MOST_MINUTES = 30
_MOST_SUMMARISED = 12  # real summaries list dozens of entries, and a path must stay short
_BESIDE_A_SUMMARY = 3  # so that one store's summary doesn't crowd out the other stores
_MOST_PINNED = 50
_WORDS_A_MINUTE = 200
_SCOPES_PER_PAGE = 100
# Why an entry is on a path, and why its successor is.
_PINNED = (
    message("Pinned by the team."),
    message("Pinned by the team as “%(title)s”, which it replaced.", title=""),
)
_SUMMARISED = (
    message("Listed in SUMMARY.md."),
    message("Listed in SUMMARY.md as “%(title)s”, which it replaced.", title=""),
)


class PathStep(NamedTuple):
    entry: Entry
    why: str
    minutes: int


class ReadingPath(NamedTuple):
    title: str
    url: str
    stops: Sequence[PathStep]
    minutes: int


class Place(NamedTuple):
    path: ReadingPath
    number: int  # from 1
    previous: Entry | None
    next: Entry | None
    onward: tuple[str, str]  # after the last step: a label and a URL


def minutes_to_read(*entries: Entry) -> int:
    words = sum(entry.body.words for entry in entries)
    return round(words / _WORDS_A_MINUTE)


class ReadingPaths:
    """Plans the paths' pages. A path's steps are chosen only once one is asked for."""

    def __init__(self, site: Site) -> None:
        self._site, self._knowledge, self._words = site, site.knowledge, site.words
        self._pinned = site.knowledge.project.options.start_here
        self._scopes = {
            name: scope
            for name, scope in site.facets["scope"].by_name.items()
            if scope.entries[0].holds or name in self._pinned
        }
        self._repositories = site.facets["repository"].by_name
        self._url = site.address("start")

    def pages(self) -> list[Page]:
        listing = Listing(self._site, "start", list(self._scopes), _SCOPES_PER_PAGE)
        say = self._words.say
        title, description = say("Start here"), say("What to read first.")
        pages = listing.pages(title, self._url, self._render_start, description)
        for values, url_of, render in (
            (self._scopes, self._scope_url, self._render_scope),
            (self._repositories, self._repository_url, self._render_repository),
        ):
            for value in values.values():
                title = say("Start here: %(name)s", name=value.label)
                pages.append(Page(url_of(value), title, self._url, partial(render, value)))
        return pages

    @cached_property
    def of_the_store(self) -> ReadingPath:
        return self._path(self._words.say("Start here"), self._url, self._site.ordered)

    @cached_property
    def of_scopes(self) -> dict[str, ReadingPath]:
        return {
            name: self._path(scope.label, self._scope_url(scope), scope.entries, scope=name)
            for name, scope in self._scopes.items()
        }

    @cached_property
    def of_repositories(self) -> dict[str, ReadingPath]:
        return {
            name: self._path(each.label, self._repository_url(each), each.entries, repository=name)
            for name, each in self._repositories.items()
        }

    @cached_property
    def places(self) -> dict[str, list[Place]]:
        """Each entry's places on the paths, by its URL."""
        places: dict[str, list[Place]] = {}
        for path, onward in self._paths_and_ends():
            entries = [None, *(stop.entry for stop in path.stops), None]
            for number, stop in enumerate(path.stops, 1):
                place = Place(path, number, entries[number - 1], entries[number + 1], onward)
                places.setdefault(stop.entry.url, []).append(place)
        return places

    def _paths_and_ends(self) -> Iterator[tuple[ReadingPath, tuple[str, str]]]:
        """Yields each path, with the label and the URL of the link after its last step."""
        say = self._words.say

        def to_index(value: Value) -> tuple[str, str]:
            return say("Everything in %(name)s", name=value.label), value.url

        if self._repositories:
            onward = say("Choose a repository to read next"), f"{self._url}#repositories"
        elif len(self._scopes) > 1:
            onward = say("Choose a scope to read next"), f"{self._url}#scopes"
        else:
            onward = say("Browse all entries"), self._site.address("browse")
        yield self.of_the_store, onward
        for name, scope in self._scopes.items():
            path = self.of_scopes[name]
            yield path, to_index(scope) if len(scope.entries) > len(path.stops) else onward
        for name, repository in self._repositories.items():
            yield self.of_repositories[name], to_index(repository)

    def _scope_url(self, scope: Value) -> str:
        return self._site.address(f"start/{scope.slug}")

    def _repository_url(self, repository: Value) -> str:
        return self._site.address(f"repositories/{repository.slug}/start")

    def _render_start(self, pager: Pager[str]) -> Content:
        return self._render(
            pager.url(pager.number),
            path=self.of_the_store,
            others=[self.of_scopes[scope] for scope in pager.items],
            repositories=[path for path in self.of_repositories.values() if path.stops],
            pager=pager,
        )

    def _render_scope(self, scope: Value) -> Content:
        path = self.of_scopes[scope.name]
        return self._render(path.url, path=path, scope=scope)

    def _render_repository(self, repository: Value) -> Content:
        path = self.of_repositories[repository.name]
        return self._render(path.url, path=path, repository=repository)

    def _render(self, url: str, **given: object) -> Content:
        context = {"scope": None, "repository": None, "others": (), "repositories": (), **given}
        return Content(self._site.render("knowsite/start.html", url, **context))

    def _path(
        self, title: str, url: str, entries: Sequence[Entry], scope: str = "", repository: str = ""
    ) -> ReadingPath:
        """Follows the pins, of which a repository takes its share, or else chooses the steps."""
        reasons: dict[str, str] = {}  # why to read each step, by its URL
        for pinned, why in self._pins(scope):
            home = self._knowledge.origins.name(self._knowledge.entries[pinned].store)
            if len(reasons) < _MOST_PINNED and repository in ("", home):
                reasons.setdefault(pinned, why)
        reasons = reasons or self._choose([entry for entry in entries if entry.holds], scope)
        chosen = self._site.entries_at(reasons)
        stops = [PathStep(e, reasons[e.url], minutes_to_read(e)) for e in chosen]
        return ReadingPath(title, url, stops, max(minutes_to_read(*chosen), 1))

    def _pins(self, scope: str) -> Iterator[tuple[str, str]]:
        for reference in self._pinned.get(scope, ()):
            found = self._site.entries_at(self._knowledge.resolver.find(reference))
            found = [entry for entry in found if entry.scope == scope] or found
            if len(found) == 1:
                yield from self._or_successors(found[0], _PINNED)

    def _or_successors(
        self, entry: Entry, why: tuple[Message, Message]
    ) -> Iterator[tuple[str, str]]:
        """Yields the URL of a listed entry, or of its successors if it is retired, and why."""
        if not entry.retired:
            yield entry.url, self._words.own(why[0])
        for end in self._site.entries_at(self._knowledge.succession.current(entry.url)):
            if end.holds:
                yield end.url, self._words.say(why[1].source, title=clip(entry.title, 80))

    def _choose(self, holding: Sequence[Entry], scope: str) -> dict[str, str]:
        overviews = [entry.url for entry in holding if _is_overview(entry)][:_PICKED]
        why = self._words.say("The architecture overview: the system in one page.")
        reasons = dict.fromkeys(overviews, why)
        listed = [entry for entry in holding if entry.url in self._summarised]
        listed.sort(key=lambda entry: self._summarised[entry.url][0])
        for entry in (listed if scope else _spread(listed))[:_MOST_SUMMARISED]:
            reasons.setdefault(entry.url, self._summarised[entry.url][1])
        rest = [entry for entry in holding if entry.url not in reasons]
        rest = [entry for entry in rest if not is_about_keeping_records(entry)] or rest
        room = _PICKED - len(reasons)
        if room < _BESIDE_A_SUMMARY:
            summarised = {entry.store for entry in listed}
            if others := [entry for entry in rest if entry.store not in summarised]:
                rest, room = others, _BESIDE_A_SUMMARY
        entered = {None, scope}
        for entry in self._pick(rest, room):
            topic = self._knowledge.topics.of(entry)
            reasons[entry.url] = self._why_picked(entry, None if topic in entered else topic)
            entered.add(topic)
        return reasons

    def _pick(self, entries: Sequence[Entry], room: int) -> list[Entry]:
        """Picks what most rests on, and then a step from each main topic, in reading order."""
        knowledge = self._knowledge
        ordered = in_reading_order(knowledge, entries)
        ranked = sorted(ordered, key=lambda entry: -weight_of(knowledge, entry))
        sizes = Counter(filter(None, map(knowledge.topics.of, ranked)))
        best = {knowledge.topics.of(entry): entry for entry in reversed(ranked)}
        leads = {knowledge.origins.name(entry.store): entry for entry in reversed(ranked)}
        firsts = sorted(leads.values(), key=ranked.index)  # of each repository
        steps = (*firsts, *(best[topic] for topic, _ in sizes.most_common()), *ranked)
        picked = list({entry.url: entry for entry in steps}.values())[: max(room, 0)]
        while len(picked) > _FEWEST and minutes_to_read(*picked) > _MOST_MINUTES:
            picked.pop()
        urls = {entry.url for entry in picked}
        first = picked[0] if picked and weight_of(knowledge, picked[0]) > 1 else None
        return sorted((e for e in ordered if e.url in urls), key=lambda entry: entry is not first)

    @cached_property
    def _summarised(self) -> dict[str, tuple[int, str]]:
        """Returns each entry's position in the summaries and the reason to give, by its URL."""
        listed: dict[str, tuple[int, str]] = {}
        for order in self._knowledge.facts_of(ReadingOrder):
            for reference, _ in order.references:
                found = self._knowledge.resolver.find(reference, store=order.store)
                for entry in self._site.entries_at(found if len(found) == 1 else ()):
                    for url, why in self._or_successors(entry, _SUMMARISED):
                        listed.setdefault(url, (len(listed), why))
        return listed

    def _why_picked(self, entry: Entry, topic: str | None) -> str:
        words, say = self._words, self._words.say
        reasons = list(islice(reasons_for(self._knowledge, entry, words), 2))
        if topic:
            reasons.insert(0, say("A way into %(topic)s.", topic=clip(words.own(topic), 60)))
        if reasons:
            return words.space.join(reasons)
        if entry.kind == "decision" and (entry.date or entry.number is not None):
            return say("Among the earliest decisions that still hold.")
        return say("Among the newest entries that hold.") if entry.date else say("It holds today.")


def _is_overview(entry: Entry) -> bool:
    return entry.kind == "architecture" and f"/{entry.source.lower()}".endswith("/overview.md")


def _spread(listed: Sequence[Entry]) -> list[Entry]:
    """Cuts a long summary evenly across its scopes and kinds, and keeps its order."""
    taken: Counter[tuple[str | None, str]] = Counter()
    turns = []
    for position, entry in enumerate(listed):
        group = (entry.scope, entry.kind)
        taken[group] += 1
        turns.append((taken[group], position))
    kept = sorted(position for _, position in heapq.nsmallest(_MOST_SUMMARISED, turns))
    return [listed[position] for position in kept]
