"""Finds the entries that a reference names: by id, file, number or unique prefix."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from urllib.parse import unquote

from knowsite.document.anchors import letters_of
from knowsite.model.entry import Entry
from knowsite.model.grouping import grouped
from knowsite.model.repository import Repository, repository_of
from knowsite.model.words import caseless
from knowsite.sources.record_names import markup_of
from knowsite.sources.store import Store

PAGE_ENDINGS = ("", ".md", "/index.md", "/README.md")
_NUMBER = re.compile(r"(?:(?:adr|decision|record)[-_ \xa0]*)?#?(\d{1,6})")
_LABELLED = re.compile(r"([a-z]{2,12})[-_ ]?#?(\d{1,6})")
_OF_ADRS = re.compile(r"\b(?:adr|decision)s?\b")
_OF_DESIGNS = re.compile(r"\b(?:design|proposal|spec)s?$")
_EXTENSION = re.compile(
    r"(?:/index|/readme)?\.(?:md|markdown|mdx|rst|adoc|asciidoc|html)$", re.IGNORECASE
)
_MOST_MATCHES = 20  # enough to call a prefix ambiguous, and to name some candidates
_SHORTEST_PREFIX = 3
_SHORTEST_NUMBERED_PREFIX = 4
_LONGEST_CODE = 5


class Resolver:
    """An index of the entries, by each way to refer to one."""

    def __init__(
        self,
        entries: Mapping[str, Entry],
        stores: Mapping[str, Store],
        repositories: Mapping[str, Repository] | None = None,
    ) -> None:
        self._repositories = repositories or {}
        # One repository may be fetched at several refs.
        self._hosted = grouped((r.key, r) for r in dict.fromkeys(self._repositories.values()))
        self._entries = entries
        self._stores = stores
        self._store_named = {
            caseless(name): slug
            for slug, s in stores.items()
            for name in (s.options.name, slug)
            if name
        }
        self._by_id = grouped((caseless(entry.id), entry) for entry in entries.values())
        self._by_source = grouped((entry.source, entry) for entry in entries.values())

    def in_file(self, path: str) -> Sequence[Entry]:
        return self._by_source.get(path, ())

    def in_page(self, path: str) -> Sequence[Entry]:
        """Returns the entries of the file at a path that may lack its ending, or name a folder."""
        return next(filter(None, (self.in_file(path + ending) for ending in PAGE_ENDINGS)), ())

    def labelled(self, label: str) -> Sequence[Entry]:
        """Returns the entry that a Sphinx label stands in, unless several have that anchor."""
        found = self._by_anchor.get(letters_of(label), [])
        return found if len(found) == 1 else ()

    def find(
        self, reference: str, origin: Entry | None = None, *, store: str = "", exact: bool = False
    ) -> tuple[str, ...]:
        """Returns the nearest matches: in the origin's scope, store, repository, or any store.

        With `exact`, as for words in prose, only an id or a number counts.
        """
        reference = reference.strip().strip("[]`").removeprefix("kx:")
        if "://" in reference:
            found = self.at_address(reference, store or (origin.store if origin else ""))
            return _nearest(found, origin)
        name, colon, rest = reference.partition(":")
        named = self._store_named.get(caseless(name)) if colon else None
        if named and caseless(reference) not in self._by_id:
            reference, store = rest.strip(), named
        store = store or (origin.store if origin else "")
        elsewhere: Sequence[Entry] = ()
        for matches in self._matches(reference, origin, store, exact):
            if own := [entry for entry in matches if entry.store == store or not store]:
                return _nearest(own, origin)
            elsewhere = elsewhere or matches
        home = self._repositories.get(store)
        beside = [entry for entry in elsewhere if self._repositories.get(entry.store) == home]
        return () if named else tuple(entry.url for entry in (store and beside) or elsewhere)

    def _matches(
        self, reference: str, origin: Entry | None, store: str, exact: bool
    ) -> Iterator[Sequence[Entry]]:
        """Yields the matches for each way to read a reference, the surest way first."""
        key = caseless(reference)
        number, home = _NUMBER.fullmatch(key), self._repositories.get(store)
        by_id = self._by_id.get(key, [])
        if number and store in self._numbering_stores:  # `ADR-8` may be an id in any repository
            by_id = [entry for entry in by_id if self._repositories.get(entry.store) == home]
        yield by_id
        if number:
            # A store that numbers its records means its own number, even when that is missing.
            matches = self._by_number.get(int(number[1]), [])
            yield [e for e in self._by_stated_id.get(key, ()) if e.store == store and not e.number]
            if key.startswith("adr") and self._has_its_adrs_elsewhere(store):
                matches, store = [e for e in matches if e.store != store], ""
            yield [e for e in matches if e.store == store or store not in self._numbering_stores]
            if len(key) >= _SHORTEST_NUMBERED_PREFIX and not (exact and key.isdigit()):
                yield self._starting_with(f"{key}-", store)
            return
        if labelled := _LABELLED.fullmatch(key):
            # RFC 17 is not the ADR of that number, but it is `rfcs/0017-a.md` or `text/0017-a.md`.
            numbered = self._by_number.get(int(labelled[2]), [])
            yield [entry for entry in numbered if _is_called(entry, labelled[1])]
        yield self._by_stated_id.get(key, ())
        if not exact:
            yield self.labelled(reference)
        path, _, fragment = unquote(reference).partition("#")
        if fragment and (named := self._by_id.get(caseless(fragment))):
            suffix = "/" + re.sub(r"^(?:\.{1,2}/)+", "", path)
            yield [entry for entry in named if f"/{entry.source}".endswith(suffix)] or named
        if exact:
            # `ODH-ADR-0003` stands for `ODH-ADR-0003-use-apache`.
            if "adr" in key and key[-1:].isdigit():
                yield self._starting_with(f"{key}-", store)
            return
        path = path.partition("?")[0].rstrip("/")
        if in_file := self._at_path(path, origin, store):
            yield in_file
            return
        if "/" in path or _EXTENSION.search(path):  # moved
            scope, _, stem = _EXTENSION.sub("", path).rpartition("/")
            named = self._by_id.get(caseless(stem), [])
            yield [entry for entry in named if entry.scope == scope] or named
        elif len(key) >= _SHORTEST_PREFIX:
            # `adr-1` must not be read as the start of `adr-12`.
            whole_words = self._starting_with(f"{key}-", store)
            is_final = whole_words or key[-1].isdigit()
            yield whole_words if is_final else self._starting_with(key, store)

    def in_file_at(self, address: str) -> Sequence[Entry]:
        """Returns the entries in the very file, of the very repository, that an address names."""
        clones = self._hosted.get(repository_of(address), ())
        for clone in sorted(clones, key=lambda each: f"/{each.branch}/" not in address):
            if (path := clone.file_at(address)) and (held := self.in_page(path)):
                return held
        return ()

    def at_address(self, address: str, store: str) -> list[Entry]:
        """Returns the entries that a full address in a store means, also if their file has moved.

        The store's own repository may be a fork, or have a new owner, and so need only its name.
        """
        path, _, fragment = unquote(address).partition("#")
        if held := self.in_file_at(address):
            is_one = not held[0].shares_its_file
            return [each for each in held if is_one or caseless(each.id) == caseless(fragment)]
        path = _EXTENSION.sub("", path.partition("?")[0].rstrip("/"))
        home, own = repository_of(address), self._repositories.get(store)

        def is_meant(repository: Repository | None) -> bool:
            if home in self._hosted:
                return repository in self._hosted[home]
            if not (repository and home):
                return True
            is_own = repository == own or not store
            return is_own and repository.key.endswith(home[home.rfind("/") :])

        named = self._by_id.get(caseless(path.rpartition("/")[2]), [])
        found = [each for each in named if is_meant(self._repositories.get(each.store))]
        return [e for e in found if path.endswith("/" + _EXTENSION.sub("", e.source))] or found

    def _has_its_adrs_elsewhere(self, store: str) -> bool:
        """Whether "ADR 4" in this store means a record of another store.

        It does in stores of RFCs and designs, which have numbers of their own.
        """
        if "rfc" in store:
            return len(self._numbering_stores) > 1
        with_adrs = set(filter(_OF_ADRS.search, self._numbering_stores))
        return bool(with_adrs and _OF_DESIGNS.search(store)) and store not in with_adrs

    def _at_path(self, path: str, origin: Entry | None, store: str) -> Sequence[Entry]:
        folders = [posixpath.dirname(origin.source)] if origin else []
        if store in self._stores:
            folders += [self._stores[store].path, self._stores[store].base]
        for folder in (*folders, "."):
            if held := self.in_page(posixpath.normpath(posixpath.join(folder, path.lstrip("/")))):
                return held[:_MOST_MATCHES]
        return ()

    def _starting_with(self, prefix: str, store: str) -> list[Entry]:
        start = bisect_left(self._sorted_ids, prefix)
        ids = self._sorted_ids[start : start + _MOST_MATCHES]
        matches = [entry for key in ids if key.startswith(prefix) for entry in self._by_id[key]]
        return [entry for entry in matches if entry.store == store or not store]

    @cached_property
    def _sorted_ids(self) -> list[str]:
        return sorted(self._by_id)

    @cached_property
    def _by_number(self) -> dict[int, list[Entry]]:
        return grouped((e.number, e) for e in self._entries.values() if e.number is not None)

    @cached_property
    def _by_stated_id(self) -> dict[str, list[Entry]]:
        """The entries by the value of their `id` field.

        A file's name need not hold the id by which its team cites it.
        """
        return grouped(
            (caseless(text), entry)
            for entry in self._entries.values()
            for name, text in entry.fields
            if name.lower() == "id"
        )

    @cached_property
    def _by_anchor(self) -> dict[str, list[Entry]]:
        return grouped(
            (anchor, entry)
            for entry in self._entries.values()
            if markup_of(entry.source) == "rst"
            for anchor in set(map(letters_of, (*entry.body.anchors, *entry.body.file_anchors)))
        )

    @cached_property
    def _numbering_stores(self) -> set[str]:
        return {entry.store for entries in self._by_number.values() for entry in entries}


def _is_called(entry: Entry, label: str) -> bool:
    """Whether a label such as "rfc" names the series that an entry belongs to.

    A whole word must name its folder: `python-3` is not `0003-python-version.md`.
    """
    source = f"/{entry.source.lower()}"
    if len(label) > _LONGEST_CODE:
        return f"/{label}/" in source or f"/{label}s/" in source
    # At one end of a word, since `GR` does not name "migration".
    is_named = re.search(rf"(?<![a-z]){label}|{label}s?(?![a-z])", source)
    return bool(is_named) or entry.store == "text"


def _nearest(matches: list[Entry], origin: Entry | None) -> tuple[str, ...]:
    if origin and len(matches) > 1:
        matches = [entry for entry in matches if entry.url != origin.url] or matches
        matches = [entry for entry in matches if entry.scope == origin.scope] or matches
    return tuple(entry.url for entry in matches)
