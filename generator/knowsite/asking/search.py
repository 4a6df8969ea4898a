"""From a query to entries, best first. The weights are those of the site's `search/ranking.js`."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.asking.query import Query, Term, parse, term_of
from knowsite.asking.spelling import nearest
from knowsite.asking.word_index import FIELD_WEIGHTS, WordIndex, quoted
from knowsite.vocabulary import folded

_PREFIX_CREDIT, _PARTS_CREDIT = 0.5, 0.8
_NEARNESS = ((0.8, "NEAR({} {}, 2)"), (0.8, "{} + {}"))  # neighbours earn both
_RETIRED_WEIGHT = 0.5
_MOST_TRIED = 4
_CODE = re.compile(r"\D+\d+")


class Hit(NamedTuple):
    url: str
    score: float
    share: float  # of the query's words that it holds; 1 for an entry that the query names


class Found(NamedTuple):
    hits: Sequence[Hit]
    corrections: Mapping[str, str]  # by the word that was typed
    missing: Sequence[str]  # the words that nothing holds


class _Matches(NamedTuple):
    expression: str
    values: dict[str, tuple[float, float]]  # by URL: 1 for the term itself or less, and how well


def search(knowledge: Knowledge, index: WordIndex, text: str) -> Found:
    index.follow(knowledge)
    query = parse(text, index.stop_words)
    named = _named(knowledge, text, query)
    is_literal = query.is_number or bool(query.phrases) or (bool(named) and not query.numbers)
    found: list[_Matches] = []
    corrections: dict[str, str] = {}
    missing: list[str] = []
    for term in query.terms if is_literal else _split_compounds(index, query.terms):
        matches = _look_up(index, term)
        for guess in () if matches.values or is_literal else _guesses(index, term):
            if guess in index.stop_words:
                break
            if (matches := _look_up(index, term_of(guess))).values:
                corrections[term.typed] = guess
                break
        found += [matches] if matches.values else []
        missing += [] if matches.values or named else [term.typed]
    hits = _scored(index, found, len(knowledge.entries))
    for phrase in map(index.holders, map(quoted, query.phrases)):
        hits = [hit for hit in hits if hit.url in phrase]
    best = max((hit.score for hit in hits), default=1)
    first = [Hit(url, best, 1) for url in named]
    return Found(_ordered(knowledge, first, hits), corrections, missing)


def _named(knowledge: Knowledge, text: str, query: Query) -> list[str]:
    """Returns the entries that a query names: by id, file, number or a code like `OPS-ADR-0007`."""
    name = text.strip().strip("[]").lower()
    is_file = "/" in name or name.endswith(".md")
    by_id = knowledge.resolver.find(name, exact=not is_file) if name and not query.is_number else ()
    codes = (
        entry.url
        for entry in knowledge.entries.values()
        if entry.number is not None and entry.id.lower().startswith(name)
        if (code := _CODE.match(entry.id)) and code[0].lower() == name
    )
    numbered = (e.url for e in knowledge.entries.values() if e.number in query.numbers)
    return list(dict.fromkeys([*by_id, *codes, *numbered]))


def _split_compounds(index: WordIndex, terms: Sequence[Term]) -> Iterator[Term]:
    """Splits each compound that no entry holds into its words.

    `event-driven` is prose, so where no entry has it in that form, its words may stand apart.
    """
    for term in terms:
        words = re.split(r"[-/]", term.typed)
        if words[1:] and all(map(str.isalpha, words)) and not _look_up(index, term).values:
            yield from (term_of(word) for word in words if word.lower() not in index.stop_words)
        else:
            yield term


def _look_up(index: WordIndex, term: Term) -> _Matches:
    ways = [(quoted(term.whole), 1.0)]
    if term.parts:
        # Only an identifier is indexed whole, so `a.b` and `a/b` have no better form.
        is_identifier = term.typed.isidentifier() and term.typed.isascii()
        ways.append((quoted(" ".join(term.parts)), _PARTS_CREDIT if is_identifier else 1))
    elif len(term.whole) > 2 and not term.whole.isdecimal():
        ways.append((f"{quoted(term.whole)} *", _PREFIX_CREDIT))
    values: dict[str, tuple[float, float]] = {}
    used = ""
    for expression, credit in ways:
        strengths = index.strengths(expression)
        if not (new := strengths.keys() - values.keys()):
            continue
        in_field: dict[str, float] = {}
        for field, weight in reversed(FIELD_WEIGHTS.items()):
            in_field |= dict.fromkeys(index.holders(f"{field}: {expression}"), weight)
        values |= {url: (credit, strengths[url] + in_field.get(url, 0)) for url in new}
        used = used or expression
    return _Matches(used, values)


def _guesses(index: WordIndex, term: Term) -> Iterator[str]:
    """Yields what a term that nothing holds may have meant, the likeliest first."""
    # No entry names this file, but one may name a folder that holds it.
    folders = term.typed.split("/")[:-1]
    yield from ("/".join(folders[:count]) for count in range(len(folders), 1, -1))
    word, known = folded(term.whole), index.vocabulary
    # The index holds stems, so the start of a word can be longer than what it holds of it.
    yield from [each for each in known if each.startswith(word)][:1]
    yield from nearest(word, [*known, *sorted(index.stop_words)])[:_MOST_TRIED]
    heads = [head for head in known if word[:-3].startswith(head) and len(head) > 2]
    yield from (f"{head} {word[len(head) :]}" for head in heads[:_MOST_TRIED])
    # Spelt by ear, the end of a long word can be far off: `playwrite`.
    start = word[: max(7, math.ceil(len(word) * 0.75))]
    yield from [each for each in known if each.startswith(start)][:1]


def _scored(index: WordIndex, found: Sequence[_Matches], total: int) -> list[Hit]:
    """BM25 with weighted fields and a bonus for neighbours, times the share of terms matched."""
    scores: dict[str, float] = defaultdict(float)
    credits: dict[str, float] = defaultdict(float)
    rarities = []
    for matches in found:
        count = sum(credit > _PREFIX_CREDIT for credit, _ in matches.values.values())
        count = count or len(matches.values)
        rarities.append(rarity := math.log(1 + (total - count + 0.5) / (count + 0.5)))
        for url, (credit, strength) in matches.values.items():
            scores[url] += rarity * credit * strength
            credits[url] += credit
    for (first, second), weights in zip(pairwise(found), pairwise(rarities), strict=True):
        for bonus, form in _NEARNESS:
            for url in index.holders(form.format(first.expression, second.expression)):
                scores[url] += bonus * min(weights)
    shares = {url: credit / len(found) for url, credit in credits.items()}
    return [Hit(url, score * shares[url], shares[url]) for url, score in scores.items()]


def _ordered(knowledge: Knowledge, named: Sequence[Hit], hits: Sequence[Hit]) -> list[Hit]:
    """Orders the hits: the entries that the query names first, then by score.

    A retired entry stands below its successor, and below all that holds and matches as much.
    """
    entries = knowledge.entries
    holding = {hit.url for hit in hits if entries[hit.url].holds}
    retired = {h.url for h in hits if h.url not in holding and entries[h.url].retired}
    ranked = sorted(
        (Hit(h.url, h.score * _RETIRED_WEIGHT, h.share) if h.url in retired else h for h in hits),
        key=lambda hit: (-hit.score, hit.url not in holding, hit.url),
    )
    waiting = Counter(hit.share for hit in hits if hit.url in holding)
    own = {hit.url: hit for hit in ranked}
    placed = {hit.url: hit for hit in named}
    held_back: dict[float, list[Hit]] = defaultdict(list)
    for hit in ranked:
        if hit.url in retired:
            for end in knowledge.succession.current(hit.url):
                if not entries[end].retired:
                    share = max(hit.share, own[end].share if end in own else 0)
                    placed.setdefault(end, Hit(end, hit.score, share))
            held_back[hit.share].append(hit)
        else:
            placed.setdefault(hit.url, hit)
            waiting[hit.share] -= hit.url in holding
        if waiting[hit.share]:  # so nothing has been set free
            continue
        most = (
            max((share for share, count in waiting.items() if count), default=0) if held_back else 0
        )
        for share in sorted((share for share in held_back if share > most), reverse=True):
            placed |= {each.url: each for each in held_back.pop(share) if each.url not in placed}
    return list(placed.values())
