"""What somebody typed, as the terms that the index holds. `search/query.js` is the site's."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from knowsite.analysis.search_words import character_pairs, parts_of
from knowsite.vocabulary import UNSPACED

_RUN = re.compile(f"{UNSPACED.pattern}+")
_IDENTIFIER = re.compile(
    r"\b(?=[^\W_A-Z]*+[_A-Z])(?=\w+?(?:_[^\W_]|(?<=[a-z])[A-Z]|(?<=[A-Z])[A-Z][a-z]))\w++"
)
_JOINT = re.compile(r"[_A-Z](?<=\w.)")  # every identifier has one, and it is far quicker to find
_LANGUAGE = re.compile(r"(?<=\b[A-Za-z])(\+\+|#)(?!\w)")
_PHRASE = re.compile(r'["“„]([^"“”]+)["”“]')
_NUMBER = re.compile(
    r"(?:#|[a-z]{2,5}[_-]|(?:[a-z]?[ad]dr|rfc|dec|decision|record)[\s_#-]*)?0*(\d{1,9})"
)
_NUMBER_IN_TEXT = re.compile(r"\b(?:[a-z]?[ad]dr|rfc|decision)[\s_#-]*0*(\d{1,9})\b(?!-\d)")
_EDGES = re.compile(r"^[\W_]+|[^\w+#]+$|^(?:[cdjlmns]|qu)['’]|['’]s$", re.I)
_MOST_TERMS = 12
_LONGEST = 300


class Term(NamedTuple):
    typed: str
    whole: str  # one word, without the marks inside it
    parts: tuple[str, ...]  # of a compound; else empty


class Query(NamedTuple):
    terms: tuple[Term, ...]
    phrases: tuple[str, ...]
    numbers: tuple[int, ...]
    is_number: bool


def indexed(text: str) -> str:
    """Returns a text in the form that the index holds.

    An identifier is held whole and in its parts, and an unspaced script by its characters.
    """
    if joint := _JOINT.search(text):
        start = text.rfind(" ", 0, joint.start()) + 1
        text = text[:start] + _IDENTIFIER.sub(_whole_and_in_parts, text[start:])
    if "++" in text or "#" in text:
        text = _spelt_out(text)
    return text if text.isascii() else UNSPACED.sub(r" \g<0> ", _encodable(text))


def parse(query: str, stop_words: Collection[str]) -> Query:
    text = unicodedata.normalize("NFC", _encodable(query[:_LONGEST])).strip()
    number = _NUMBER.fullmatch(text.lower())
    numbers = [number[1]] if number else _NUMBER_IN_TEXT.findall(text.lower())
    # Without a dictionary, pairs of characters stand in for the words of an unspaced script.
    spaced = text if text.isascii() else _RUN.sub(lambda run: f" {_pairs(run[0])} ", text)
    words = re.split(r"[\s,;–—]+", spaced)
    terms = [term for word in words if (term := term_of(_EDGES.sub("", word))).whole]
    telling = [
        term
        for term in terms
        # In capitals, `IT` and `US` are names.
        if term.whole not in stop_words or (term.typed[1:].isupper() and not text.isupper())
    ]
    distinct = {term.whole: term for term in telling or terms}
    phrases = (indexed(phrase) for phrase in _PHRASE.findall(text) if term_of(phrase).whole)
    return Query(
        tuple(distinct.values())[:_MOST_TERMS],
        tuple(phrases),
        tuple(map(int, numbers)),
        bool(number),
    )


def term_of(typed: str) -> Term:
    is_unspaced = not typed.isascii() and _RUN.fullmatch(typed)
    parts = list(typed) if is_unspaced else parts_of(_spelt_out(typed))
    whole = "".join(parts).lower()
    if len(parts) == 1:
        parts = re.findall(r"\d+|\D+", parts[0])
    return Term(typed, whole, tuple(parts) if len(parts) > 1 else ())


def _whole_and_in_parts(identifier: re.Match[str]) -> str:
    parts = parts_of(identifier[0])
    return " ".join(["".join(parts), *parts])


def _pairs(run: str) -> str:
    return " ".join(character_pairs(run))


def _spelt_out(text: str) -> str:
    """Spells out `++` and `#` after a letter, or C, C++ and C# would be one word."""
    return _LANGUAGE.sub(lambda found: "sharp" if found[1] == "#" else "plusplus", text)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", " ")
