"""Tells which words a search leaves out, and which further ones it finds inside an identifier."""

import re
import tomllib
from pathlib import Path

_GAP = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def stop_words(language: str) -> list[str]:
    """Returns the words that a search leaves out, for a code such as `en` or `pt-BR`.

    A language without a list loses no word.
    """
    code = language.lower().replace("_", "-").partition("-")[0]
    return sorted(all_stop_words().get("no" if code in ("nb", "nn") else code, ()))


def all_stop_words() -> dict[str, frozenset[str]]:
    lists = tomllib.loads(Path(__file__).with_name("stop_words.toml").read_text("utf-8"))
    return {code: frozenset(words.split()) for code, words in lists.items()}


def parts_of(identifier: str) -> list[str]:
    """Splits an identifier into its words.

    `HTTPServer.max_age` gives `HTTP`, `Server`, `max` and `age`.
    """
    return [part for part in _GAP.split(identifier) if part]


def character_pairs(run: str) -> list[str]:
    """Splits text without spaces into overlapping pairs of characters, which stand in for words."""
    return [run[at : at + 2] for at in range(max(len(run) - 1, 1))]
