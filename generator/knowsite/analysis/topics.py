"""The one topic under which each entry is listed. The team's own grouping comes first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from knowsite.analysis.links import Links
from knowsite.analysis.origins import Origins
from knowsite.model.code import CodeLink
from knowsite.model.entry import GLOBAL, Entry
from knowsite.model.grouping import grouped
from knowsite.model.overview import TeamIndex
from knowsite.vocabulary import FOLDERS, STATUSES, key_of

Names = Mapping[str, str]  # by an entry's URL
Origin = Literal["index", "tags", "folders", "found", ""]

_MOST_TAGS = 16
_LEAST_COVERED = 1 / 3  # of the entries in the stores that a grouping reaches
_MOST_TOPICS_EACH = 0.6  # or most topics have one entry
_MOST_IN_ONE = 0.85  # of those that have a topic


class Grouping(NamedTuple):
    origin: Origin  # empty where none is useful
    names: Names  # topics come in the team's order, or else the largest first


class Topics:
    """Groups each repository's entries when it is first asked to.

    `find` groups by what they say the entries of the repository that it is given.
    """

    def __init__(
        self,
        entries: Mapping[str, Entry],
        origins: Origins,
        indexes: Sequence[TeamIndex],
        find: Callable[[Mapping[str, Entry], str], Names],
    ) -> None:
        self._entries, self._origins, self._indexes, self._find = entries, origins, indexes, find

    def of(self, entry: Entry) -> str | None:
        return self.grouping_of(entry).names.get(entry.url)

    def grouping_of(self, entry: Entry) -> Grouping:
        return self.groupings[self._origins.name(entry.store)]

    @cached_property
    def order(self) -> list[str]:
        names = (name for each in self.groupings.values() for name in each.names.values())
        return list(dict.fromkeys(names))

    @cached_property
    def groupings(self) -> dict[str, Grouping]:
        """Each repository's grouping, by its name, since teams sort their records differently."""
        held: dict[str, dict[str, Entry]] = defaultdict(dict)
        for url, entry in self._entries.items():
            held[self._origins.name(entry.store)][url] = entry
        first: dict[str, str] = {}  # `API` and `api` are one topic
        return {name: self._grouping(name, own, first) for name, own in held.items()}

    def _grouping(
        self, repository: str, entries: Mapping[str, Entry], spellings: dict[str, str]
    ) -> Grouping:
        """Returns the first grouping that covers enough of the entries and tells them apart."""
        labels = {slug: self._origins.label(slug) for slug in {e.store for e in entries.values()}}
        for origin, spelt in self._candidates(repository, entries, labels):
            first = dict(spellings)
            names = {url: first.setdefault(n.casefold(), n) for url, n in spelt.items() if n}
            stores = {entries[url].store for url in names}
            total = sum(entry.store in stores for entry in entries.values())
            if not _is_useful(Counter(names.values()), total):
                continue
            spellings |= first
            # A store that this grouping does not reach is a topic, or its folders are.
            own = set(names.values())
            others = (entry for entry in entries.values() if entry.store not in stores)
            named = ((e.url, _folder_of(e) or labels[e.store]) for e in others)
            names |= {url: first.get(name.casefold(), name) for url, name in named}
            if origin == "index":
                return Grouping(origin, names)
            sizes = Counter(names.values())
            urls = sorted(names, key=lambda u: (names[u] not in own, -sizes[names[u]], names[u]))
            return Grouping(origin, {url: names[url] for url in urls})
        return Grouping("", {})

    def _candidates(
        self, repository: str, entries: Mapping[str, Entry], labels: Mapping[str, str]
    ) -> Iterator[tuple[Origin, Names]]:
        rows = [row for index in self._indexes for row in index.rows.items() if row[0] in entries]
        yield "index", {url: row.topic for url, row in rows}
        yield "index", {url: row.heading for url, row in rows}
        yield "tags", _by_tags(entries)
        yield "folders", {url: _folder_of(entry) for url, entry in entries.items()}
        # `accepted/` and `draft/` may each be a store.
        named = {s: n for s, n in labels.items() if key_of(n.rpartition(": ")[2]) not in STATUSES}
        # Incidents are listed apart, so one store beside theirs would be the only group shown.
        yield "folders", {u: named.get(e.store, "") for u, e in entries.items() if not e.is_past}
        yield "found", self._find(entries, repository)


def _is_useful(sizes: Counter[str], total: int) -> bool:
    covered = sizes.total()
    are_groups = (
        2 <= len(sizes) <= _MOST_TOPICS_EACH * covered
        and max(sizes.values()) <= _MOST_IN_ONE * covered
    )
    return are_groups and covered >= _LEAST_COVERED * total


def _by_tags(entries: Mapping[str, Entry]) -> Names:
    """Gives each entry the first of its tags that is among the most used, but not on all."""
    # A pattern's tags come from fixed lists, and the last tells its type and not its subject.
    chosen = {url: e.tags for url, e in entries.items() if e.tags and e.kind != "pattern"}
    tagged = chosen or {url: entry.tags[:-1] for url, entry in entries.items() if entry.tags}
    uses = Counter(tag.casefold() for tags in tagged.values() for tag in tags if _is_a_subject(tag))
    telling = (tag for tag, n in uses.most_common() if 1 < n <= _MOST_IN_ONE * len(tagged))
    main = set(list(telling)[:_MOST_TAGS])
    return {
        url: next((tag for tag in tags if tag.casefold() in main), "")
        for url, tags in tagged.items()
    }


def _folder_of(entry: Entry) -> str:
    folder = GLOBAL if entry.scope == "_global" else (entry.scope or "").partition("/")[0]
    return folder if _is_a_subject(folder) else ""


@lru_cache(maxsize=4096)
def _is_a_subject(name: str) -> bool:
    """Whether a tag or a folder names something other than a year, a status or records as such."""
    words = key_of(name)
    is_filing = words in STATUSES or FOLDERS.get(words) in ("archive", "records")
    return bool(words) and not is_filing


def neighbours_by(
    links: Links, code: Mapping[str, Sequence[CodeLink]]
) -> Callable[[str], set[str]]:
    """Returns a function that gives the entries that are linked with one, or share its code."""
    sharing = grouped((link.from_root, url) for url, own in code.items() for link in own)

    def neighbours(url: str) -> set[str]:
        edges = (*links.outgoing(url), *links.incoming(url))
        linked = {end for edge in edges for end in (edge.source, edge.target)}
        return linked.union(*(sharing[link.from_root] for link in code.get(url, ())))

    return neighbours
