"""The language that a store is written in, and its stop words and word endings."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from knowsite.model.entry import Entry
from knowsite.search.settings import PATTERNS, SETTINGS
from knowsite.search.words import whole, words_of

# People and agents ask in English whatever the store's language, and the others share no word with
# another list.
_ALWAYS = ("en", "ja", "ko", "zh")
_LEAST_SHARE = 0.05  # of a text's words that must be a language's own stop words
_FEWEST_STOP_WORDS = 3
_MOST_FOREIGN = 0.004  # of a text's characters: letters that its language lacks
_SAMPLED_ENTRIES, _SAMPLED_CHARACTERS = 60, 1500
# These scripts tell their language, and a share of the words is enough, since code stands between.
_KANA, _HANGUL, _HAN = (re.compile(f"[{letters}]") for letters in ("ぁ-ヺ", "가-힣", "一-鿿"))
_LEAST_IN_A_SCRIPT = 0.3
_TRADITIONAL, _SIMPLIFIED = "們這為個與時將會對來過務", "们这为个与时将会对来过务"
_SHORTEST_BASE = SETTINGS["words"]["shortest_base"]
_DOUBLED = PATTERNS["doubled"]


class Language(NamedTuple):
    stop_words: frozenset[str]
    endings: frozenset[str]
    suffixes: frozenset[str]

    def bases(self, word: str, is_loose: bool = False) -> set[str]:
        """Returns a word, and the word without each ending that it may have.

        Words that share a base are forms of each other. With `is_loose` suffixes come off too, and
        the words are relatives.
        """
        bases = _without(word, self.endings, _SHORTEST_BASE)
        bases += _without(word, self.suffixes, _SHORTEST_BASE + 1) if is_loose else []
        return {word, *bases, *(_DOUBLED.sub("", base) for base in bases)}


def language_of(sample: Iterable[str]) -> Language:
    """Returns English, joined with the language that these texts are in."""
    known = _languages()
    chosen = [known[code] for code in (*_ALWAYS, code_of(" ".join(sample))) if code in known]
    return Language(*(frozenset().union(*lists) for lists in zip(*chosen, strict=True)))


def language_of_most(entries: Collection[Entry]) -> str:
    """Returns the code of the language that more than half of the entries are in, or else "en"."""
    sample = list(entries)[:: len(entries) // _SAMPLED_ENTRIES + 1]
    codes = Counter(
        code_of(f"{e.title} {e.body.text[:_SAMPLED_CHARACTERS]}", surely=True) for e in sample
    )
    code = next((code for code, count in codes.items() if 2 * count > len(sample)), "en")
    return {"no": "nb"}.get(code, code)  # as themes name Norwegian


def code_of(text: str, *, surely: bool = False) -> str:
    """Returns the code of a text's language, which in doubt is English.

    Search gains from a language that is only mixed in, or is a relative. `surely` rules those out.
    """
    used = Counter(words_of(text))
    if not text.isascii():
        kana, hangul, han = (len(script.findall(text)) for script in (_KANA, _HANGUL, _HAN))
        if kana + hangul + han > _LEAST_IN_A_SCRIPT * used.total():
            if kana + hangul > han / 10:
                return "ja" if kana > hangul else "ko"
            is_traditional = sum(map(text.count, _TRADITIONAL)) > sum(map(text.count, _SIMPLIFIED))
            return "zh-TW" if is_traditional else "zh"
    known = _languages()
    english = known["en"].stop_words & used.keys()
    found = {code: each.stop_words & used.keys() for code, each in known.items()}
    counts = {code: sum(used[word] for word in own - english) for code, own in found.items()}
    code = max(counts, key=counts.__getitem__)
    if counts[code] <= _LEAST_SHARE * used.total():
        return "en"
    if surely:
        letters = _tables()[code].get("letters", "")
        foreign = sum(c.isalpha() and not c.isascii() and c not in letters for c in text.lower())
        least = max(_FEWEST_STOP_WORDS, 1 + sum(used[word] for word in english - found[code]))
        return code if counts[code] >= least and foreign <= _MOST_FOREIGN * len(text) else "en"
    return code


def _without(word: str, endings: frozenset[str], shortest: int) -> list[str]:
    tail = word[shortest:]
    return [word.removesuffix(old) + new for old, new in _rules(endings) if tail.endswith(old)]


@cache
def _rules(endings: frozenset[str]) -> list[tuple[str, str]]:
    """Splits each ending, such as `ies>y`, into what comes off and what takes its place."""
    return [each.partition(">")[::2] for each in endings]


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))


@cache
def _languages() -> dict[str, Language]:
    return {
        code: Language(
            frozenset(map(whole, table["stop_words"].split())),
            frozenset(table.get("endings", "").split()),
            frozenset(table.get("suffixes", "").split()),
        )
        for code, table in _tables().items()
    }
