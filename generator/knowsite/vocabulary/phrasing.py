"""The words to write, in the language that a record already uses."""

from collections.abc import Iterable
from functools import cache

from knowsite.vocabulary import LANGUAGES, key_of, written


def language_of(words: Iterable[str]) -> str:
    """Returns the language of the first of these names or statuses that English does not share."""
    for key in map(key_of, words):
        knowing = [code for code in LANGUAGES if key in _keys(code)]
        if knowing and "en" not in knowing:
            return knowing[0]
    return "en"


def phrase_for(table: str, meaning: str, language: str) -> str:
    """Returns a language's first phrase for a meaning, or the English one where it has none."""
    return (written(language, table, meaning) or written("en", table, meaning))[0]


@cache
def _keys(language: str) -> set[str]:
    tables = ((name, LANGUAGES[language].get(name, {})) for name in ("fields", "statuses"))
    lists = (written(language, name, meaning) for name, table in tables for meaning in table)
    return {key_of(phrase) for listed in lists for phrase in listed}
