"""What links to what, and which links lead nowhere. Supersession has its own module."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from knowsite.analysis.destinations import Destination, Locator
from knowsite.analysis.references import Resolver
from knowsite.analysis.succession import Succession
from knowsite.document.anchors import find_anchor
from knowsite.document.body import without_names
from knowsite.document.mentions import named_in, without_references
from knowsite.model.body import Target
from knowsite.model.entry import AMENDS, SUPERSEDED_BY, SUPERSEDES, Entry, Link
from knowsite.model.grouping import grouped
from knowsite.model.repository import ADDRESS

IN_BODY = "links"
PROPOSES = "proposes-to-supersede"


class Edge(NamedTuple):
    source: str
    target: str
    relation: str
    note: str = ""


class BrokenLink(NamedTuple):
    """A link that leads nowhere. The site may not show anything but its place."""

    kind: str  # "link", "image", "anchor" or "reference"
    url: str
    line: int  # in the file
    text: str
    path: str = ""  # the file that was looked for
    matches: tuple[str, ...] = ()
    obstacle: str = ""  # why its file, which is there, cannot be read
    is_foreign: bool = False  # it may name a ticket or a topic


class Links:
    """The links between entries in both directions, with the assets and the broken links."""

    def __init__(
        self,
        entries: Mapping[str, Entry],
        resolver: Resolver,
        succession: Succession,
        locator: Locator,
    ) -> None:
        self._entries, self._resolver = entries, resolver
        self.locate, self.store_of = locator.locate, locator.store_of
        self.assets: dict[str, str] = {}  # a file, to its path on the site
        self.broken: list[BrokenLink] = []
        self.mentioning: set[str] = set()  # entries whose prose names another
        self.shown_as: dict[str, dict[str, str]] = defaultdict(dict)  # each entry's `[[id]]`s
        self._by_source: dict[str, list[Edge]] = defaultdict(list)
        self.outgoing = cache(lambda url: _distinct(self._by_source.get(url, ())))
        self.incoming = cache(lambda url: _distinct(self._by_target.get(url, ())))
        for claim in succession.proposals:
            self._add(claim.new, claim.old, PROPOSES)
        for each in succession.amendments.all:
            if each.in_prose:
                self._add(each.new, each.old, AMENDS)
        for entry in entries.values():
            self._follow_declared(entry)
            for target in entry.body.targets:
                self._follow(entry, target)
            for address in (each for _, text in entry.fields for each in ADDRESS.findall(text)):
                if (found := self.locate(address, entry.source)).kind == "entry":
                    self._add(entry.url, found.target)

    def at_most(self, url: str) -> int:
        """Returns an upper bound on the length of `outgoing` and `incoming`, at far less cost."""
        return max(len(self._by_source.get(url, ())), len(self._by_target.get(url, ())))

    def backlink_count(self, url: str) -> int:
        return len({edge.source for edge in self._by_target.get(url, ())})

    def anchor(self, url: str, fragment: str) -> str | None:
        """Returns the id on an entry's page that a fragment means: "" for its top, or None."""
        entry = self._entries[url]
        found = find_anchor(fragment, entry.body.anchors) if fragment else ""
        if found is None:
            in_file = ("top", entry.id, *entry.body.file_anchors)
            return None if find_anchor(fragment, in_file) is None else ""
        return found

    def mentioned(self, name: str, origin: Entry | None, store: str = "") -> tuple[str, ...]:
        """Returns the URLs of the entries that a name in prose may mean."""
        if not (named := named_in(name)):
            return self._resolver.find(name, origin, store=store, exact=True)
        exact = not (origin and self._has_id_links(origin))
        in_file = f"{named.name}#{named.fragment}"  # as in `DECISIONS.md#ID`
        found = self._resolver.find(in_file, origin, store=store, exact=True)
        return found or self._resolver.find(named.name, origin, store=store, exact=exact)

    def _has_id_links(self, entry: Entry) -> bool:
        store = self.store_of(entry.source)
        return store is not None and store.traits.id_links

    @cached_property
    def _by_target(self) -> dict[str, list[Edge]]:
        return grouped((e.target, e) for edges in self._by_source.values() for e in edges)

    def _add(self, source: str, target: str, relation: str = IN_BODY, note: str = "") -> None:
        if source != target:
            self._by_source[source].append(Edge(source, target, relation, note))

    def _follow_declared(self, entry: Entry) -> None:
        for link in entry.links:
            if link.relation in (SUPERSEDES, SUPERSEDED_BY) or link.in_prose:
                continue
            found = self._resolver.find(link.target, entry)
            if len(found) == 1:
                self._add(entry.url, found[0], link.relation, link.note)
            elif found or self.locate(link.target, entry.source).kind == "dead":
                is_foreign = not found and self._is_foreign(link, entry)
                broken = BrokenLink("reference", entry.url, link.line, link.target, matches=found)
                self.broken.append(broken._replace(is_foreign=is_foreign))

    def _is_foreign(self, link: Link, entry: Entry) -> bool:
        """Whether a link may name something that is no entry.

        Teams list tickets and topics as related, beside names that look like their records'.
        """
        if link.relation != "related" or link.target.endswith(".md") or self._has_id_links(entry):
            return False
        return _series(link.target) not in ("", "adr", _series(entry.id))

    def _follow(self, entry: Entry, target: Target) -> None:
        if target.kind in ("link", "image"):
            destination = self.locate(target.text, entry.source, target.kind == "image")
            self._add_destination(entry, target, destination)
            return
        found, named = self.mentioned(target.text, entry), named_in(target.text)
        if len(found) == 1:
            self._add(entry.url, found[0])
            self.mentioning.add(entry.url)
            if named:
                self.shown_as[entry.url][target.text] = named.text
        elif target.kind == "reference" or (named and self._has_id_links(entry)):
            self._add_broken("reference", entry, target, matches=found)

    def _add_destination(self, entry: Entry, target: Target, destination: Destination) -> None:
        if destination.kind == "dead":
            self._add_broken(target.kind, entry, target, destination.target)
        elif destination.kind == "asset":
            self.assets[destination.path] = destination.target
        elif destination.kind in ("entry", "anchor"):
            url = destination.target or entry.url
            self._add(entry.url, url)
            if destination.fragment and self.anchor(url, destination.fragment) is None:
                self._add_broken("anchor", entry, target)

    def _add_broken(
        self, kind: str, entry: Entry, target: Target, path: str = "", matches: tuple[str, ...] = ()
    ) -> None:
        self.broken.append(BrokenLink(kind, entry.url, target.line, target.text, path, matches))


def drop_dead_references(entries: dict[str, Entry], broken: Iterable[BrokenLink]) -> None:
    """Takes each dead `[file#ID]` or `[[id]]` out of its entry: it could name a private file."""
    dead = (link for link in broken if link.kind == "reference" and not link.matches)
    for url, texts in grouped((link.url, link.text) for link in dead).items():
        names = set(texts)
        entry, without = entries[url], partial(without_references, names=names)
        entries[url] = entry._replace(
            title=without(entry.title),
            summary=without(entry.summary),
            body=without_names(entry.body, names),
        )


def unbracket_summaries(
    entries: dict[str, Entry], shown_as: Mapping[str, Mapping[str, str]]
) -> None:
    """Replaces each `[[id]]` in a summary with its words, since a summary is plain text."""
    for url, links in shown_as.items():
        summary = entries[url].summary
        for written, shown in links.items():
            summary = summary.replace(written, shown)
        entries[url] = entries[url]._replace(summary=summary)


def _distinct(edges: Sequence[Edge]) -> list[Edge]:
    """Returns each edge once.

    A link in the body is dropped where a relation is declared, as it says nothing more.
    """
    declared = {(edge.source, edge.target) for edge in edges if edge.relation != IN_BODY}
    first: dict[tuple[str, str, str], Edge] = {}
    for edge in edges:
        if edge.relation != IN_BODY or (edge.source, edge.target) not in declared:
            first.setdefault((edge.source, edge.target, edge.relation), edge)
    return list(first.values())


def _series(name: str) -> str:
    return "".join(takewhile(str.isalpha, name)).lower()
