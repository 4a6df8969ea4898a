"""A text as the stems of the words that carry its meaning."""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache

from knowsite.analysis.search_words import character_pairs
from knowsite.vocabulary import CJK, THAI

_LONGEST_STEMMED = 40

_UNSPACED = CJK + THAI
_WORD = re.compile(rf"([{_UNSPACED}]+)|[^\W_{_UNSPACED}]+")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STOP_WORD_LIST = """
    a about after again all already also always an and another any are as at be because been before
    being both but by can cannot could did do does doing don done each either else even ever every
    for from get gets got had has have having here how i if in instead into is it its itself just
    keep let like made make makes many may me might more most much must my never no nor not now of
    off on once one only onto or other our out over own per rather s same should since so some
    still such t than that the their them then there these they this those through to too two under
    until up us use used uses using very via was we were what when where whether which while who
    whose why will with within without would yet you your
"""
STOP_WORDS = frozenset(_STOP_WORD_LIST.split())


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    import snowballstemmer  # it loads thirty languages, and most builds stem nothing

    return str(snowballstemmer.stemmer("english").stemWord(word[:_LONGEST_STEMMED]))


def terms_of(text: str, skipped: Container[str] = STOP_WORDS) -> Iterator[str]:
    for found in _WORD.finditer(_CAMEL.sub(" ", unicodedata.normalize("NFKC", text)).casefold()):
        word = found[0]
        if found[1]:  # a script without spaces: pairs of characters stand in for words
            yield from character_pairs(word)
        elif word not in skipped and not word.isdigit():
            yield stem(word)
