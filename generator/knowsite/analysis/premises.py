"""Entries that build on one that has been superseded."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from knowsite.analysis.links import Links
from knowsite.analysis.succession import Succession
from knowsite.document.body import lines_of
from knowsite.document.mentions import after_cue
from knowsite.model.entry import Entry
from knowsite.model.grouping import grouped
from knowsite.vocabulary.cues import cue

_BUILDS_ON = ("extends", "amends")
_BUILT_ON_BY = ("extended-by", "amended-by")
_MOST_NAMED = 20  # in one field


class Premises:
    """Finds the superseded entries that an entry builds on."""

    def __init__(self, entries: Mapping[str, Entry], links: Links, succession: Succession) -> None:
        self._entries = entries
        self._links, self._succession = links, succession

    @cached_property
    def _superseded(self) -> dict[str, Entry]:
        return {url: entry for url, entry in self._entries.items() if entry.status == "superseded"}

    @cached_property
    def _declared(self) -> dict[str, list[str]]:
        """The superseded entries that each entry extends or amends."""
        return grouped((url, old) for old in self._superseded for url in self._building_on(old))

    def _building_on(self, url: str) -> Iterator[str]:
        yield from (e.source for e in self._links.incoming(url) if e.relation in _BUILDS_ON)
        yield from (e.target for e in self._links.outgoing(url) if e.relation in _BUILT_ON_BY)

    @cached_property
    def _mentioning(self) -> set[str]:
        return {edge.source for old in self._superseded for edge in self._links.incoming(old)}

    def replaced(self, entry: Entry) -> list[tuple[Entry, Sequence[Entry]]]:
        """Returns each superseded premise of an entry, with its successors.

        A premise is left out where the entry has taken its replacement into account.
        """
        premises = [*self._declared.get(entry.url, ())]
        if entry.fields and self._superseded:
            premises += self._in_fields(entry)
        if entry.url in self._mentioning:
            premises += self._in_prose(entry)
        return [
            (self._entries[url], [self._entries[end] for end in self._succession.current(url)])
            for url in dict.fromkeys(premises)
            if url in self._superseded and not self._accounts_for(entry, url)
        ]

    def _accounts_for(self, entry: Entry, premise: str) -> bool:
        succession = self._succession
        retired_on = succession.retired_on(premise)
        if entry.verified and entry.verified >= (retired_on or entry.verified):
            return True
        if (chain := succession.chain_of(premise)) and chain is succession.chain_of(entry.url):
            return True
        known = {edge.target for edge in self._links.outgoing(entry.url)}
        known.update(succession.amended_by(entry.url))
        return not known.isdisjoint(succession.current(premise))

    def _in_fields(self, entry: Entry) -> Iterator[str]:
        for name, value in entry.fields:
            if cue("premise").fullmatch(name.replace("_", " ").replace("-", " ")):
                for word in value.split(",")[:_MOST_NAMED]:
                    yield from self._named(word.strip(), entry)

    def _in_prose(self, entry: Entry) -> Iterator[str]:
        lines = lines_of(entry.body.html) if cue("premise").search(entry.body.text) else ()
        for target in after_cue(lines, cue("premise")):
            if target.kind == "link":
                yield self._links.locate(target.text, entry.source).target
            else:
                yield from self._named(target.text, entry)

    def _named(self, name: str, entry: Entry) -> tuple[str, ...]:
        found = self._links.mentioned(name, entry)
        return found if len(found) == 1 else ()
