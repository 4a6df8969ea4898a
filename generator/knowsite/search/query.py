"""Reads what somebody typed, as terms, phrases and names."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from knowsite.search.settings import PATTERNS, SETTINGS
from knowsite.search.words import UNSPACED, name_key, whole, words_of

_UNSPACED_RUN = re.compile(f"{UNSPACED.pattern}+")
_INSIDE_A_NAME = ("file", "qualified", "numbered")


class Query(NamedTuple):
    terms: list[str]  # as typed: each a word, a compound or a run of an unspaced script
    phrases: list[list[str]]  # the words of each
    names: list[str]  # the keys of the ids that the whole query may be, the likeliest first
    numbers: list[str]  # the keys of the records' numbers in it
    is_number: bool


def parse(typed: str, stop_words: Collection[str]) -> Query:
    text = typed[: SETTINGS["longest_query"]].strip()
    name = text.lower().strip("[]`")
    labelled = PATTERNS["label"].sub(" adr ", unicodedata.normalize("NFKC", name)).strip()
    number = PATTERNS["number"].search(labelled)
    numbers = [number[1]] if number else PATTERNS["number_in_text"].findall(labelled)
    inner = (PATTERNS[pattern].search(name) for pattern in _INSIDE_A_NAME)
    is_prose = PATTERNS["prose"].search(name) and not number
    names = [] if is_prose else [name, *(found[1] for found in inner if found)]
    phrases = map(words_of, PATTERNS["phrase"].findall(text))
    return Query(
        [text] if number else _terms(text, stop_words),
        [words for words in phrases if words],
        [name_key(name) for name in names if words_of(name)],
        [name_key(number) for number in numbers],
        bool(number),
    )


def _terms(text: str, stop_words: Collection[str]) -> list[str]:
    chunks = PATTERNS["between_terms"].split(_UNSPACED_RUN.sub(r" \g<0> ", text))
    trimmed = (PATTERNS["clitic"].sub("", PATTERNS["edges"].sub("", chunk)) for chunk in chunks)
    terms = [term for term in trimmed if whole(term)]
    # In capitals, `IT` and `US` are names.
    names = [] if text.isupper() else re.findall(r"\b[A-Z]{2,}\b", text)
    telling = [term for term in terms if whole(term) not in stop_words or term in names]
    distinct = {whole(term): term for term in telling or terms}
    return list(distinct.values())[: SETTINGS["most_terms"]]
