"""Looks up the terms of a query, and splits or corrects those that no row holds."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from knowsite.search.index import Index
from knowsite.search.matching import Match, matches_of, places_of
from knowsite.search.settings import PATTERNS, SETTINGS
from knowsite.search.spelling import guesses
from knowsite.search.words import UNSPACED, parts_of, whole, words_of
from knowsite.vocabulary import is_unspaced

_SHORTEST_HALF = SETTINGS["words"]["shortest_inside"]


class Term(NamedTuple):
    typed: str
    matches: dict[int, Match]  # by row; empty where nothing holds it
    meant: str = ""  # what was looked up in its place


def look_up(index: Index, typed: str, is_literal: bool = False) -> list[Term]:
    """Returns the terms that stand for a typed one: mostly itself, and none for a stop word."""
    if not is_literal and (core := _core_of(typed, index.language.stop_words)) != typed:
        return _each(index, [core])
    # No row has this name, so its number and words may stand apart.
    if not is_literal and (name := PATTERNS["numbered"].search(typed)) and "-" in name[1]:
        return _each(index, words_of(name[1]))
    if (matches := matches_of(index, typed)) or is_literal:
        return [Term(typed, matches)]
    if UNSPACED.match(typed):
        return _each(index, list(_segments(index, words_of(typed)))) or [Term(typed, {})]
    # `event-driven` is prose, so its words may stand apart.
    words = re.split(r"[-/]", typed)
    if len(words) > 1 and all(map(str.isalpha, words)):
        return _each(index, words)
    for guess in guesses(index, typed):
        if guess in index.language.stop_words:
            return []
        if matches := matches_of(index, guess):
            return [Term(typed, matches, guess)]
        # A compound as German makes them, whose halves some row holds apart.
        halves = [half for half in guess.split() if len(half) >= _SHORTEST_HALF]
        if len(halves) == 2:
            first, second = (Term(half, matches_of(index, half)) for half in halves)
            if first.matches.keys() & second.matches.keys():
                return [first, second]
    # An identifier that is half remembered, or pasted with other arguments.
    parts = parts_of(typed)
    if len(parts) > 1 and all(part in index.words(part) for part in parts):
        return _each(index, parts)
    return [Term(typed, {})]


def add_joined(index: Index, terms: Sequence[Term]) -> None:
    """Adds to two neighbouring terms the rows that hold them as one word, as "SHA256" does."""
    for pair in pairwise(terms):
        for row, match in matches_of(index, "".join(term.typed for term in pair)).items():
            for term in pair if match.credit == 1 else ():
                if row not in term.matches or term.matches[row].strength < match.strength:
                    term.matches[row] = match


def _core_of(term: str, stop_words: Collection[str]) -> str:
    """Returns a term of an unspaced script without the stop words at its ends."""
    while UNSPACED.match(term) and (shorter := _without_a_stop_word(term, stop_words)):
        term = shorter
    return term


def _without_a_stop_word(run: str, stop_words: Collection[str]) -> str:
    """Takes a stop word off an end of an unspaced run, the longest first. Empty if it has none.

    Two characters stay, unless they are a stop word, so that 用户 is not cut to 户.
    """
    is_korean = PATTERNS["korean"].match(run)
    longest = min(len(run) - 1, SETTINGS["words"]["longest_particle"])
    for cut in range(longest, 0, -1) if whole(run) not in stop_words else ():
        ends = [(run[-cut:], run[:-cut])] + ([] if is_korean else [(run[:cut], run[cut:])])
        for end, rest in ends:
            is_enough = len(rest) > 1 or (cut > 1 and not is_korean and whole(rest) in stop_words)
            if is_enough and whole(end) in stop_words:
                return rest
    return ""


def _each(index: Index, words: list[str]) -> list[Term]:
    telling = [word for word in words if whole(word) not in index.language.stop_words]
    return [term for word in telling[: SETTINGS["most_terms"]] for term in look_up(index, word)]


def _segments(index: Index, characters: list[str]) -> Iterator[str]:
    """Splits unspaced text into the longest runs that the index holds, which stand in for words."""
    start = 0
    while start < len(characters):
        end = start + 1
        while end < len(characters) and places_of(
            index, [[c] for c in characters[start : end + 1]]
        ):
            end += 1
        run = "".join(characters[start:end])
        # Thai and its neighbours are written in letters, of which a word takes more.
        is_word = len(run) >= (2 if is_unspaced(run) else 4)
        if is_word:
            yield run
        start = end if is_word else start + 1
