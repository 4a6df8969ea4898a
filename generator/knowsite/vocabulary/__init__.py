"""The words in which teams write their records, from one table by language."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

_WORD = re.compile(r"[^\W\d_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
LANGUAGES: dict[str, dict[str, dict[str, str]]] = tomllib.loads(
    Path(__file__).with_name("languages.toml").read_text("utf-8")
)
MOST_STATUS_WORDS = 4
# Ranges of characters, for use between the brackets of a pattern.
CHINESE_AND_JAPANESE, KOREAN, THAI = (
    "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff",
    "\uac00-\ud7af",
    "\u0e00-\u0e7f",
)
CJK = CHINESE_AND_JAPANESE + KOREAN
UNSPACED = re.compile(f"[{CHINESE_AND_JAPANESE}]")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")  # between the words of `maxAge`
_SPACED = r"[a-z\u0430-\u045f]"  # a letter of a script that sets its words apart


def folded(text: str) -> str:
    """Returns a text in lower case and without accents, the form in which words are compared."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.lower()))
    return unicodedata.normalize("NFC", bare)


def folded_in_place(text: str) -> str:
    """Folds a text as `folded` does, with every character at its old position."""
    return text.lower() if text.isascii() else "".join(map(_folded_character, text))


@lru_cache(maxsize=8192)
def _folded_character(character: str) -> str:
    return folded(character)[:1] or character


def is_unspaced(word: str) -> bool:
    """Whether a word ends in Chinese, Japanese or Korean script.

    In Chinese, Japanese and Korean, a word runs on into its endings or its neighbours.
    """
    return word[-1:] >= "\u3040"


def character_pairs(run: str) -> list[str]:
    """Splits text without spaces into overlapping pairs of characters, which stand in for words."""
    return [run[at : at + 2] for at in range(max(len(run) - 1, 1))]


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Returns a name's words alone, so that `**Review_By:**` and `2. Review by` are one."""
    return " ".join(_WORD.findall(folded(name[:200])))


def written(language: str, table: str, meaning: str) -> list[str]:
    """Returns one language's phrases for a meaning, as they are spelt."""
    listed = LANGUAGES[language].get(table, {}).get(meaning, "").split(",")
    return [" ".join(words) for phrase in listed for words in _choices(phrase) if words]


def _choices(phrase: str) -> Iterable[Sequence[str]]:
    words = phrase.split()
    return product(*[word.split("/") for word in words]) if "/" in phrase else (words,)


@cache
def phrases(table: str, *meanings: str) -> tuple[str, ...]:
    """Returns every language's phrases for these meanings, folded."""
    lists = (written(code, table, meaning) for meaning in meanings for code in LANGUAGES)
    return tuple(folded(phrase) for listed in lists for phrase in listed)


@cache
def pattern_of(table: str, *meanings: str) -> re.Pattern[str]:
    """Returns a pattern that finds these meanings' phrases in folded text, the longest first."""
    listed = sorted({*phrases(table, *meanings)}, key=lambda phrase: (-len(phrase), phrase))
    spaced = "|".join(re.escape(each) for each in listed if not is_unspaced(each)) or "(?!)"
    unspaced = "".join(f"|{re.escape(each)}" for each in listed if is_unspaced(each))
    return re.compile(rf"(?<!{_SPACED})(?:{spaced})(?!{_SPACED}){unspaced}")


@cache
def meanings_in(table: str) -> tuple[str, ...]:
    """Returns the keys that any language has in a table."""
    return tuple({m: None for language in LANGUAGES.values() for m in language.get(table, {})})


def _meanings(table: str) -> dict[str, str]:
    return {
        " ".join(_WORD.findall(phrase)): meaning
        for meaning in meanings_in(table)
        for phrase in phrases(table, meaning)
    }


FIELDS = _meanings("fields")
SECTIONS = _meanings("sections")
STATUSES = _meanings("statuses")
FOLDERS = _meanings("folders")


@lru_cache(maxsize=4096)
def meaning_of(name: str) -> str:
    """Returns what a field of this name sets; empty for a name that no language lists."""
    return _look_up(FIELDS, name)


@lru_cache(maxsize=4096)
def section_of(heading: str) -> str:
    """Returns which part of a record a heading names; empty for one that no language lists."""
    return _look_up(SECTIONS, heading)


def _look_up(table: dict[str, str], name: str) -> str:
    """Returns the meaning of a name, which may be in two languages, as in `상태 (Status)`."""
    if found := table.get(key_of(name)):
        return found
    first, *others = re.split("[(（/／]", name[:80])
    if len(others) != 1:
        return ""
    own, other = table.get(key_of(first), ""), table.get(key_of(others[0]), "")
    return (own or other) if own == other or not key_of(name).isascii() else ""
