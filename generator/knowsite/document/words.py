"""A text as the words that a reader would see, without case, markup or wrapping."""

import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knowsite.syntax.lines import Line
from knowsite.vocabulary import UNSPACED

# Addresses, ids, tags and the labels of links that lead nowhere are no one's wording.
_NOT_WORDS = re.compile(
    r"https?://\S++|\[[A-Za-z]++-\d[\w-]*+\]|#[\w-]++:\S++|#stale\b|\]\[[^\[\]]*+\]|\[!\w++\]"
)
_JOINERS = "*_`~'-./\\"  # inside a word they do not split it
_ASCII = str.maketrans({mark: None if mark in _JOINERS else " " for mark in string.punctuation})
_SILENT = dict.fromkeys([0xAD, *range(0x200B, 0x2012), 0x2018, 0x2019, 0x2060, 0xFEFF])
_NOT_A_LETTER = re.compile(r"[^\w\s\x00-\x7f\u0300-\u036f\u0900-\u0dff]")
_SHORTEST_QUOTATION = 8  # less than that in backticks is a name inside the author's own sentence


class WordLine(NamedTuple):
    line: int  # from 1
    words: list[str]
    is_quoted: bool = False  # in a block quote or in code


def words_of(text: str) -> list[str]:
    """Splits plain text into words in lower case.

    Chinese and Japanese have no spaces, so each character is one.
    """
    text = _NOT_WORDS.sub(" ", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SILENT)
        text = UNSPACED.sub(r" \g<0> ", _NOT_A_LETTER.sub(" ", text))
    return text.casefold().translate(_ASCII).split()


def word_lines(lines: Sequence[Line]) -> Iterator[WordLine]:
    """Yields the words of each line. A word broken at a hyphen counts on its second line."""
    broken = ""
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        for number, (text, is_quoted) in _stretches(line):
            text, broken = broken + text, ""
            if below and not below.opens and text.endswith("-") and text[-2:-1].isalnum():
                text, _, broken = text.rpartition(" ")
            if words := words_of(text):
                yield WordLine(number + 1, words, is_quoted)


def _stretches(line: Line) -> Iterator[tuple[int, tuple[str, bool]]]:
    """Cuts a line's text where a quotation in code or the description of a picture stands."""
    text, start = line.text, 0
    if line.kind == "code":
        yield from enumerate(((each, True) for each in text.split("\n")), line.code_start)
        return
    for mark in text.marked("code", "image"):
        own = mark.element.get("alt", "") or text[mark.start : mark.stop]
        is_code = mark.kind == "code"
        if start <= mark.start and (not is_code or len(own.split()) >= _SHORTEST_QUOTATION):
            yield line.at, (text[start : mark.start], line.is_quoted)
            yield line.at, (own, line.is_quoted or is_code)
            start = mark.stop
    yield line.at, (text[start:], line.is_quoted)
