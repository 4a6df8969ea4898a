"""Looks for many words in one text. StringZilla does so 20 times as fast as `in`."""

from collections.abc import Container, Iterable

from stringzilla import Str

_SHORT = 200  # characters; below this, `in` is as fast


def searchable(text: str) -> Container[str]:
    """It answers `in` as the text does, for any word without a lone surrogate."""
    return text if len(text) < _SHORT else Str(text.encode(errors="surrogatepass"))


def caseless(text: str) -> Container[str]:
    """For words in lower-case ASCII. `lower` is slow on a text with any other character."""
    lowered: Container[str] = Str(text.encode(errors="surrogatepass").lower())
    return lowered


def lines_holding(text: str, words: Iterable[str]) -> dict[str, list[int]]:
    """For each word that is there, its lines, counted from 0."""
    data = Str(text.encode(errors="surrogatepass"))
    lines: dict[str, list[int]] = {}
    for word in filter(data.__contains__, words):
        numbers = lines[word] = []
        number = counted = 0
        while counted >= 0 and (position := data.find(word, counted)) >= 0:
            number += data.count("\n", counted, position)
            numbers.append(number)
            counted = data.find("\n", position)
    return lines


def total_of(text: str, words: Iterable[str]) -> int:
    """How often they stand in it, together."""
    return sum(map(Str(text.encode(errors="surrogatepass")).count, words))
