"""Bytes to text."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

# Latin-1 has a letter for the five bytes that Windows-1252 lacks, so the search always ends here.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]


class Decoded(NamedTuple):
    text: str  # without a byte-order mark, and with "\n" line ends
    is_unicode: bool  # False: the encoding is a guess

    @property
    def is_binary(self) -> bool:
        return "\0" in self.text


def decoded(data: bytes) -> Decoded:
    result = _decoder()(data, user_encodings=ENCODINGS)
    text = result.unicode_markup or ""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, result.original_encoding not in ENCODINGS[1:])


def decode(data: bytes) -> str | None:
    """None for a binary file."""
    result = decoded(data)
    return None if result.is_binary else result.text


@cache
def _decoder() -> "type[UnicodeDammit]":
    """Imported late: a question that is answered from saved readings may decode nothing."""
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of every empty file
    return UnicodeDammit
