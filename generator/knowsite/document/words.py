"""A text as the words that a reader would see, without case, markup or wrapping."""

import string
import unicodedata
from html import unescape
from typing import NamedTuple

from knowsite.regexes import regex

_PART = regex(
    r"<!--(?:[^-<]++|-(?!->)|<(?!!--))*+-->"
    r'|<(/?)([A-Za-z][\w:-]*+)(?: data-sourcepos="(\d++))?([^<>]{0,2000}+)>'
)
_INLINE = {"a", "b", "i", "u", "em", "strong", "code", "span", "mark", "del", "ins", "sub", "sup"}
# Addresses, ids, tags and the labels of links that lead nowhere are no one's wording.
_NOT_WORDS = regex(
    r"https?://\S++|\[[A-Za-z]++-\d[\w-]*+\]|#[\w-]++:\S++|#stale\b|\]\[[^\[\]]*+\]|\[!\w++\]"
)
_JOINERS = "*_`~'-./\\"  # inside a word they do not split it
_ASCII = str.maketrans({mark: None if mark in _JOINERS else " " for mark in string.punctuation})
_SILENT = dict.fromkeys([0xAD, *range(0x200B, 0x2012), 0x2018, 0x2019, 0x2060, 0xFEFF])
_NOT_A_LETTER = regex(r"[^\w\s\x00-\x7f\u0300-\u036f\u0900-\u0dff]")
# Chinese and Japanese have no spaces, so each character counts as a word.
_UNSPACED = regex("[\u3040-\u30ff\u3400-\u9fff]")
_SHORTEST_QUOTATION = 8  # less than that in backticks is a name inside the author's own sentence


class WordLine(NamedTuple):
    line: int
    words: list[str]
    is_quoted: bool = False  # in a block quote or in code


def words_of(text: str) -> list[str]:
    """Of plain text."""
    text = _NOT_WORDS.sub(" ", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SILENT)
        text = _UNSPACED.sub(r" \g<0> ", _NOT_A_LETTER.sub(" ", text))
    return text.casefold().translate(_ASCII).split()


def word_lines(html: str, first_line: int) -> list[WordLine]:
    """`html` need not be clean. Where it has no positions, its own lines are counted."""
    stretches: list[tuple[int, bool, list[str]]] = []
    line, quotes, position = first_line, 0, 0

    def add(text: str, is_quoted: bool) -> None:
        nonlocal line
        for number, piece in enumerate(text.split("\n")):
            line += bool(number)
            at, was_quoted, pieces = stretches[-1] if stretches else (0, False, [""])
            is_broken_word = number and pieces[-1].endswith("-") and pieces[-1][-2:-1].isalnum()
            if was_quoted == is_quoted and (at == line or is_broken_word):
                pieces.append(piece)
            elif piece.strip():
                stretches.append((line, is_quoted, [piece]))

    for part in _PART.finditer(html):
        text, position = html[position : part.start()], part.end()
        closes, name, stated = part[1], (part[2] or "").lower(), part[3]
        is_long_code = closes and name == "code" and len(text.split()) >= _SHORTEST_QUOTATION
        add(text, bool(quotes or is_long_code))
        line = first_line + int(stated) - 1 if stated else line + part[0].count("\n")
        if name in ("blockquote", "pre"):
            quotes = max(quotes + (-1 if closes else 1), 0)
        if name and name not in _INLINE:
            described = part[4].partition(' alt="')[2].partition('"')[0]
            add(f" {described} ", quotes > 0)
    add(html[position:], quotes > 0)
    lines = (WordLine(at, words_of(unescape("".join(t))), quoted) for at, quoted, t in stretches)
    return [each for each in lines if each.words]
