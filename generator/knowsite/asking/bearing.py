"""Ranks the entries that bear on some files, or on a change to them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nlargest
from itertools import islice

from knowsite.analysis.governance import Links
from knowsite.analysis.knowledge import Knowledge
from knowsite.history.diff import MOST_FILES
from knowsite.model.entry import Entry
from knowsite.search.entries import EntrySearch, searched_entries
from knowsite.search.overlap import Overlap, Overlaps, is_telling, weighted_words
from knowsite.search.words import words_of

FIRST = 3  # how many a reader is given unasked

# What each kind of evidence adds at most, where the best match of words earns 1.
_DECLARED, _FOUND, _PRECEDENT, _RECENCY = 1.0, 0.4, 0.3, 0.6
_FOLDER_NARROWNESS = 0.5  # where a link to a file has 1
_RECENCY_HALVED_AFTER = 0.25  # days
_LEAST_SCORE = 1 / 3  # of the best
_FIRM_SCORE = 1.5  # which takes two kinds of evidence
_MANY_RARE_WORDS = 10
_MOST_IN_A_SMALL_CHANGE = 40  # words
_WORDS_NAMED = 4
_CITED = ("cited", "inherited")


@dataclass
class Bearing:
    """An entry, with the evidence that it bears on the files."""

    entry: Entry
    links: Links = field(default_factory=dict)  # by which it governs them
    words: Sequence[str] = ()  # of its own, which their paths or changed lines have too
    precedents: int = 0  # the files that a commit changed while citing it
    score: float = 0
    in_title: int = 0  # how many of the shared words stand there
    is_named: bool = False  # they are the best match, and as good as spell its title

    @property
    def is_declared(self) -> bool:
        return any(not link.is_found for link in self.links)

    @property
    def is_firm(self) -> bool:
        """Whether it is worth interrupting a reviewer for."""
        is_cited = self.precedents or any(link.evidence in _CITED for link in self.links)
        is_corroborated = self.score >= _FIRM_SCORE and self.in_title >= (1 if is_cited else 2)
        return self.is_declared or self.is_named or is_corroborated


class Ranker:
    def __init__(self, knowledge: Knowledge, search: EntrySearch, base: str = "") -> None:
        """`base` is the commit from which a change set out."""
        self._knowledge, self._search, self._base = knowledge, search, base
        self._codebase = knowledge.history.codebases["."]

    def rank(self, files: Mapping[str, str], governed: Mapping[str, Links]) -> list[Bearing]:
        """Returns the entries that govern the files, and a few that may bear on them, best first.

        `files` gives the changed lines of each, if it has any.
        """
        entries = self._knowledge.entries
        code = list(islice(filter(self._codebase.is_code, files), MOST_FILES))
        found = {url: Bearing(entries[url], links) for url, links in governed.items()}
        scores: dict[str, float] = defaultdict(float)
        for url, links in governed.items():
            scores[url] += _link_score(links, len(code) or len(files))
        if code:
            self._add_words({path: files[path] for path in code}, found, scores)
            self._add_precedents(code, found, scores)
        for url, bearing in found.items():
            days = self._quiet_days.get(url, math.inf)
            bearing.score = scores[url] + _RECENCY / (1 + days / _RECENCY_HALVED_AFTER)
        ranked = sorted(found.values(), key=_order)
        least = _LEAST_SCORE * max((bearing.score for bearing in ranked), default=0)
        likely = [each.entry.url for each in ranked if not each.links and each.score >= least]
        return [each for each in ranked if each.links or each.entry.url in likely[:FIRST]]

    def _add_words(
        self, files: Mapping[str, str], found: dict[str, Bearing], scores: dict[str, float]
    ) -> None:
        paths = [self._codebase.telling_part(path) for path in files]
        weights = weighted_words(self._overlaps.index, paths, files.values())
        overlaps = self._overlaps.of(weights)
        totals = {row: sum(overlap.words.values()) for row, overlap in overlaps.items()}
        best = max(totals.values(), default=0)
        # Of an entry and those that it replaced, the best match comes last, and so counts.
        rows = {
            url: row
            for row in sorted(totals, key=totals.__getitem__)
            for url in self._in_place_of(self._searched[row].url)
        }
        for url, row in rows.items():
            overlap = overlaps[row]
            scores[url] += totals[row] / best
            if _is_significant(overlap, len(weights)):
                bearing = found.setdefault(url, Bearing(self._knowledge.entries[url]))
                bearing.words = nlargest(_WORDS_NAMED, overlap.words, overlap.words.__getitem__)
                bearing.in_title = len(overlap.in_title)
                bearing.is_named = totals[row] == best and self._is_named(row, weights, paths)

    def _is_named(self, row: int, weights: dict[str, float], paths: Sequence[str]) -> bool:
        """Whether the words make up half of a title. One alone must be much of the change.

        A long diff has a title's words by chance, so there only the paths count, if they are few.
        """
        index = self._overlaps.index
        if len(weights) > _MOST_IN_A_SMALL_CHANGE:
            weights = weighted_words(index, paths, ())
        overlap = self._overlaps.of(weights).get(row, Overlap())
        size = sum(is_telling(index, word) for word in set(words_of(self._searched[row].title)))
        fewest = 1 if 4 * overlap.rare >= len(weights) else 2
        is_small = len(weights) <= _MOST_IN_A_SMALL_CHANGE
        return is_small and len(overlap.in_title) >= max(size / 2, fewest)

    def _add_precedents(
        self, files: Sequence[str], found: dict[str, Bearing], scores: dict[str, float]
    ) -> None:
        shares = defaultdict(list)
        for path in files:
            cited = sorted(self._codebase.precedents(path).items(), key=lambda pair: pair[1])
            best = {url: share for old, share in cited for url in self._in_place_of(old)}
            for url, share in best.items():
                shares[url].append(share)
        for url, own in shares.items():
            scores[url] += _PRECEDENT * math.sqrt(sum(own) / len(files))
            found.setdefault(url, Bearing(self._knowledge.entries[url])).precedents = len(own)

    def _in_place_of(self, url: str) -> list[str]:
        """Returns an entry, or what has replaced it, unless that is retired."""
        entries = self._knowledge.entries
        ends = self._knowledge.succession.current(url) or (url,)
        return [end for end in ends if not (entries[end].retired or entries[end].is_for_every_file)]

    @cached_property
    def _quiet_days(self) -> Mapping[str, float]:
        return self._codebase.quiet_days(self._base)

    @cached_property
    def _overlaps(self) -> Overlaps:
        return Overlaps(self._search.index_of(self._knowledge))

    @cached_property
    def _searched(self) -> list[Entry]:
        return searched_entries(self._knowledge)


def _order(bearing: Bearing) -> tuple[bool, bool, float, str]:
    """Returns a sort key: what holds for a file, its past incidents, the rules for every file."""
    entry = bearing.entry
    return entry.is_for_every_file, entry.is_past, -bearing.score, entry.url


def _link_score(links: Links, files: int) -> float:
    """Grows with the share of the files that the links reach, and with how narrow they are."""
    reach: dict[str, float] = defaultdict(float)
    for link, reached in links.items():
        # Each folder that a pattern spells out halves the distance to a link to the file.
        steps = sum("*" not in step for step in link.from_root.split("/"))
        narrowness = 1 if link.is_found else 1 - 0.5**steps
        if link.is_folder:
            narrowness = _FOLDER_NARROWNESS
        for path in reached:
            reach[path] = max(reach[path], narrowness)
    share = math.sqrt(min(sum(reach.values()) / files, 1))
    return _FOUND * share if all(link.is_found for link in links) else _DECLARED + share


def _is_significant(overlap: Overlap, asked: int) -> bool:
    """Whether the words reach a title, or are many rare ones, or half of the few that there are."""
    return bool(overlap.in_title) or overlap.rare >= min(_MANY_RARE_WORDS, max(2, asked / 2))
