"""A text as the stems of the words that carry its meaning."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from knowsite.vocabulary import CJK, HUMP, THAI, character_pairs

_LONGEST_STEMMED = 40

_UNSPACED = CJK + THAI
_WORD = re.compile(rf"([{_UNSPACED}]+)|[^\W_{_UNSPACED}]+")
TABLES = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
WORDS = {name: frozenset(words.split()) for name, words in TABLES["lists"].items()}


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    import snowballstemmer  # it loads thirty languages, and most builds stem nothing

    return str(snowballstemmer.stemmer("english").stemWord(word[:_LONGEST_STEMMED]))


@cache
def stems(name: str) -> frozenset[str]:
    """Returns the stems of a list in `words.toml`."""
    return frozenset(map(stem, WORDS[name]))


def terms_of(text: str) -> Iterator[str]:
    for found in _WORD.finditer(HUMP.sub(" ", unicodedata.normalize("NFKC", text)).casefold()):
        word = found[0]
        if found[1]:  # a script without spaces: pairs of characters stand in for words
            yield from character_pairs(word)
        elif word not in WORDS["common"] and not word.isdigit():
            yield stem(word)
