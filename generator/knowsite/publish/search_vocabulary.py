"""The site's own words, with which the browser completes and corrects a query."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from knowsite.analysis.search_words import parts_of
from knowsite.publish.search_pagefind import Record

SUFFIX = ".words"
_PIECE_BYTES = 16_000  # a piece ends with the first initial that takes it past this
_WORD = re.compile(r"\w+")
# Two digits leave room for `auth0` and `base64`, but not for hashes.
_WORTH_SUGGESTING = re.compile(r"(?=.{3,40}$)[^\W\d_]\D*(?:\d\D*){0,2}")
_SPELT_FIELDS = ("title", "about")
_MARKS_AS_SPACES = bytes(
    b if b > 127 or chr(b).isalnum() or chr(b) == "_" else 32 for b in range(256)
)


class Vocabulary:
    """Counts the words of the records that go to the index."""

    def __init__(self) -> None:
        self.words: Counter[str] = Counter()
        self._tokens: Counter[bytes] = Counter()
        self._noted: set[bytes] = set()

    def count(self, records: Iterable[Record]) -> None:
        for record in records:
            self._tokens.update(_tokens_of(record))

    def note(self, records: Iterable[Record]) -> None:
        """Keeps their words without counting them, which takes half the time."""
        for record in records:
            self._noted.update(_tokens_of(record))

    def write(self, folder: Path) -> list[tuple[str, str]]:
        """Each piece's initials and file. A piece has a word a line, the commonest first."""
        counts = self.totals()
        pieces = []
        for initials, words in _in_pieces(counts):
            data = "\n".join(sorted(words, key=counts.__getitem__, reverse=True)).encode()
            # Named by content, so that a tab left open never mixes two builds.
            name = hashlib.sha256(data).hexdigest()[:10] + SUFFIX
            (folder / name).write_bytes(data)
            pieces.append((initials, name))
        return pieces

    def totals(self) -> Counter[str]:
        """Brings `words` up to date, and returns it."""
        spellings: Counter[str] = Counter()
        for token, count in (dict.fromkeys(self._noted, 0) | self._tokens).items():
            for word in (token.decode(),) if token.isascii() else _WORD.findall(token.decode()):
                spellings[word] += count
        self._tokens.clear()
        self._noted.clear()
        for spelling, count in spellings.items():
            is_one_word = spelling.isalpha() and spelling[1:].islower()  # as most are
            for word in (spelling,) if is_one_word else {spelling, *parts_of(spelling)}:
                if _WORTH_SUGGESTING.fullmatch(word):
                    self.words[word.lower()] += count
        return self.words


def _tokens_of(record: Record) -> list[bytes]:
    """Only distinct ones are cleaned, in `totals`, which keeps this a loop in C."""
    texts = filter(None, (record.content, *map(record.meta.get, _SPELT_FIELDS)))
    return " ".join(texts).encode().translate(_MARKS_AS_SPACES).split()


def _in_pieces(words: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Each with its initials. They have no accent, which a reader may not type."""
    by_initial: dict[str, list[str]] = defaultdict(list)
    for letter, group in groupby(sorted(words), itemgetter(0)):
        by_initial[unicodedata.normalize("NFD", letter)[0]] += group
    initials, piece, size = "", list[str](), 0
    for initial, added in sorted(by_initial.items()):
        initials += initial
        piece += added
        size += sum(map(len, added)) + len(added)
        if size >= _PIECE_BYTES:
            yield initials, piece
            initials, piece, size = "", [], 0
    if piece:
        yield initials, piece
