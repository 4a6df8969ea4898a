"""The ways to slice a store: by topic, kind, status, scope, tag, owner, store and repository."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.model.entry import KINDS, Entry
from knowsite.model.message import message
from knowsite.model.words import clip, short_hash, slugify
from knowsite.pages import wording
from knowsite.pages.words import Words

NO_TOPIC = "_other"
_STATUSES = (
    *("accepted", "none", "past", "unclear", "proposed"),
    *("superseded", "deprecated", "rejected"),
)
# Of each facet: the name of one value, and the heading of them all.
_NAMES = {
    "repository": (message("Repository"), message("Repositories")),
    "topic": (message("Topic"), message("Topics")),
    "kind": (message("Kind"), message("Kinds")),
    "status": (message("Status"), message("Statuses")),
    "scope": (message("Scope"), message("Scopes")),
    "tag": (message("Tag"), message("Tags")),
    "owner": (message("Owner"), message("Owners")),
    "store": (message("Store"), message("Stores")),
}


class Value(NamedTuple):
    name: str  # as the entries spell it
    label: str
    slug: str
    url: str  # of its index
    entries: Sequence[Entry]

    @property
    def holding(self) -> int:
        return sum(entry.holds for entry in self.entries)


class Facet(NamedTuple):
    name: str
    title: str
    heading: str
    url: str  # of the page that lists its values
    by_name: Mapping[str, Value]

    def largest(self, most: int) -> list[Value]:
        """The values with the most entries, in their usual order."""
        values = list(self.by_name.values())
        kept = {value.name for value in heapq.nlargest(most, values, key=lambda v: len(v.entries))}
        return [value for value in values if value.name in kept]


class _AnyCase(dict[str, Value]):
    """Holds each value once, and finds it by any letter case."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        super().__init__(values)
        self._folded = {name.casefold(): value for name, value in values.items()}

    def __missing__(self, name: str) -> Value:
        return self._folded[name.casefold()]


def owners_of(knowledge: Knowledge, entry: Entry) -> Sequence[str]:
    """Lists an entry's owners one by one, so that each team finds it among its own."""
    if entry.owner:
        return (entry.owner,)
    return tuple(dict.fromkeys(knowledge.history.owners.get(entry.url, ())))


def topic_of(knowledge: Knowledge, entry: Entry) -> str:
    return knowledge.topics.of(entry) or NO_TOPIC


def find_facets(
    entries: Sequence[Entry], knowledge: Knowledge, address: Callable[[str], str], words: Words
) -> dict[str, Facet]:
    """Groups entries by each facet's values, in their order. One store alone makes no value."""

    def facet(
        name: str,
        names_of: Callable[[Entry], Iterable[str]],
        label: Callable[[str, Words], str] = lambda value, _: clip(value, 60),
        first: Sequence[str] = (),
    ) -> Facet:
        groups: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries if is_used.get(name, True) else ():
            for value in names_of(entry):
                groups[value].append(entry)
        rest = sorted(groups.keys() - first, key=lambda value: (value.casefold(), value))
        slugs = _distinct_slugs([value for value in first if value in groups] + rest)
        values = {}
        for value, slug in slugs.items():
            url = address(f"browse/{name}/{slug}")
            values[value] = Value(value, label(value, words), slug, url, groups[value])
        title, heading = map(words.own, _NAMES[name])
        return Facet(name, title, heading, address(f"browse/{name}"), _AnyCase(values))

    # `API` and `api` are one tag, spelt as most entries spell it.
    uses = Counter(tag for entry in entries for tag in entry.tags)
    commonest = {tag.casefold(): tag for tag, _ in reversed(uses.most_common())}
    origins, topics = knowledge.origins, (*knowledge.topics.order, NO_TOPIC)
    is_used = {
        "topic": bool(knowledge.topics.order),
        "repository": origins.are_several,
        "store": len({entry.store for entry in entries}) > 1,
    }
    found = (
        facet("repository", lambda e: (origins.name(e.store),)),
        facet("topic", lambda e: (topic_of(knowledge, e),), _topic_label, topics),
        facet("kind", lambda e: (e.kind,), wording.kind_heading, KINDS),
        facet("status", lambda e: (wording.standing(e),), _status_label, _STATUSES),
        facet("scope", lambda e: (e.scope,) if e.scope else (), wording.scope_name, ("_global",)),
        facet("tag", lambda e: {commonest[tag.casefold()] for tag in e.tags}),
        facet("owner", lambda e: owners_of(knowledge, e)),
        facet("store", lambda e: (e.store,), lambda slug, _: clip(origins.label(slug), 60)),
    )
    return {each.name: each for each in found}


def _topic_label(topic: str, words: Words) -> str:
    return words.say("Other") if topic == NO_TOPIC else clip(words.own(topic), 60)


def _status_label(status: str, words: Words) -> str:
    own = {"none": words.say("No status"), "past": words.say("Past incident")}
    return own.get(status) or wording.sentence_case(wording.status_word(status, words))


def _distinct_slugs(names: Collection[str]) -> dict[str, str]:
    """Gives each value a folder of its own, even `C` and `C++`, or `Web` and `web`."""
    slugs = {name: slugify(name)[:50].rstrip("-") for name in names}
    uses = Counter(slugs.values())
    for name, slug in slugs.items():
        if not slug or (uses[slug] > 1 and slug != name):
            slugs[name] = f"{slug}_{short_hash(name)}".lstrip("_")
    return slugs
