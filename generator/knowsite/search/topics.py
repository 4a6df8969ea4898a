"""Finds topics where a team names none.

A topic is a word that several titles share, and that those entries use far more than the others.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, partial
from heapq import nlargest
from itertools import chain, pairwise

from knowsite.model.entry import Entry
from knowsite.search.language import language_of
from knowsite.search.words import words_of
from knowsite.vocabulary import key_of, phrases

_FEWEST_ENTRIES = 10  # fewer are read faster than their groups
_MOST_READ = 600  # bodies; the entries of a larger store are placed by their titles
_READ_LENGTH = 6000  # characters of each body
_MOST_TOPICS = 20
_LEAST_CONTRAST = 3  # how many times as often a topic's entries use its word
_MAIN_TERMS = 40  # of a body
_OFTEN = 4  # uses of a word in an entry that is about it


def find_topics(
    entries: Mapping[str, Entry], neighbours: Callable[[str], Collection[str]], project: str
) -> dict[str, str]:
    """Returns a topic by URL.

    `neighbours` are linked with an entry, or share code with it. The `project`'s name is no topic.
    """
    if len(entries) < _FEWEST_ENTRIES:
        return {}
    words = _Words(entries, project)
    fewest = 2 if len(entries) < 2 * _FEWEST_ENTRIES else 3
    chosen = _chosen(words, fewest)
    topics = {
        url: max(own, key=lambda term: words.weight(term, url))
        for url in entries
        if (own := [term for term in chosen if url in words.titled[term]])
    }
    topics |= {
        url: term
        for url in words.used
        if url not in topics and (term := _nearest(words, url, chosen, topics, neighbours))
    }
    sizes = Counter(topics.values())
    names = {term: words.name(term) for term, size in sizes.items() if size >= fewest}
    return {url: names[term] for url, term in topics.items() if term in names}


class _Words:
    """The terms of the titles and the bodies. A term is a word without its ending."""

    def __init__(self, entries: Mapping[str, Entry], project: str) -> None:
        self._entries = entries
        read = list(entries.values())[:: -(-len(entries) // _MOST_READ)]
        self._language = language_of(entry.body.text[:300] for entry in read)
        self.term = cache(self._term)
        self._plain = {
            self._base(word) for word in (*phrases("index", "plain"), *words_of(project)[:2])
        }
        self.used = {entry.url: self._uses(entry) for entry in read}
        spread = Counter(chain.from_iterable(self.used.values()))
        self._rarity = {term: math.log(1 + len(read) / count) for term, count in spread.items()}
        self.main = {
            url: nlargest(_MAIN_TERMS, used, key=partial(self.weight, url=url))
            for url, used in self.used.items()
        }
        # A word in a title that its body does not go on about is there in passing.
        self.titled: dict[str, set[str]] = defaultdict(set)
        for url, entry in entries.items():
            for term in filter(None, map(self.term, words_of(entry.title))):
                if url not in self.main or term in self.main[url]:
                    self.titled[term].add(url)

    def weight(self, term: str, url: str) -> float:
        """Weighs how much an entry is about a term: by its uses, for less where all use it."""
        return self.used[url][term] * self._rarity.get(term, 0) if url in self.used else 0

    def is_a_subject(self, term: str) -> bool:
        """Whether the entries with a term in their title go on about it, as the others do not."""
        inside = [used[term] for url, used in self.used.items() if url in self.titled[term]]
        outside = [used[term] for url, used in self.used.items() if url not in self.titled[term]]
        if not inside or len(outside) < len(inside):
            return False
        stands_out = sum(inside) / len(inside) >= _LEAST_CONTRAST * sum(outside) / len(outside)
        return stands_out and sum(inside) >= 2 * len(inside)

    def name(self, term: str) -> str:
        """Returns a term as titles spell it, with the word beside it where most have the same."""
        titles = [_spelt(self._entries[url].title) for url in sorted(self.titled[term])]
        pairs = [
            pair
            for title in titles
            for pair in pairwise(title)
            if term in (terms := [self._term_of(word) for word in pair]) and all(terms)
        ]
        shared = Counter(tuple(map(self._term_of, pair)) for pair in pairs).most_common(1)
        if shared and 3 * shared[0][1] > 2 * len(titles):
            spellings = [" ".join(p) for p in pairs if tuple(map(self._term_of, p)) == shared[0][0]]
        else:
            spellings = [w for title in titles for w in title if self._term_of(w) == term]
        # `API` is spelt so even where most titles have `rails-api`.
        name = max(Counter(spellings or [term]).items(), key=lambda s: (s[0].isupper(), s[1]))[0]
        return name.capitalize() if name.islower() else name

    def _uses(self, entry: Entry) -> Counter[str]:
        return Counter(filter(None, map(self.term, words_of(entry.body.text[:_READ_LENGTH]))))

    def _term_of(self, spelling: str) -> str:
        return self.term("".join(words_of(spelling)))

    def _term(self, word: str) -> str:
        is_empty = len(word) < 2 or word in self._language.stop_words or len(key_of(word)) < 2
        return "" if is_empty or self._base(word) in self._plain else self._base(word)

    def _base(self, word: str) -> str:
        return min(self._language.bases(word), key=lambda base: (len(base), base)).rstrip("ey")


def _spelt(title: str) -> list[str]:
    return "".join(each if each.isalnum() else " " for each in title).split()


def _chosen(words: _Words, fewest: int) -> list[str]:
    """Takes, again and again, the subject that most titles without one have."""
    shared = sorted(words.titled, key=lambda term: (-len(words.titled[term]), term))
    shared = [term for term in shared[: 10 * _MOST_TOPICS] if len(words.titled[term]) >= fewest]
    left = {term: set(words.titled[term]) for term in shared if words.is_a_subject(term)}
    chosen: list[str] = []
    while left and len(chosen) < _MOST_TOPICS:
        term = max(left, key=lambda each: len(left[each]))
        chosen.append(term)
        taken = left.pop(term)
        left = {each: rest for each, urls in left.items() if len(rest := urls - taken) >= fewest}
    return chosen


def _nearest(
    words: _Words,
    url: str,
    chosen: Iterable[str],
    topics: Mapping[str, str],
    neighbours: Callable[[str], Collection[str]],
) -> str | None:
    """Returns the topic whose word is among an entry's own main words.

    Where a neighbour has that topic too, less will do.
    """
    near = {topics.get(other) for other in neighbours(url)}
    fitting = (
        term
        for rank, term in enumerate(words.main[url][:10])
        if term in chosen and words.used[url][term] >= _OFTEN and (rank < 2 or term in near)
    )
    return next(fitting, None)
