"""The index: for each word, the places at which it stands. It lives in SQLite's FTS5, in memory.

A place is one number, which tells the row, the field and the position in that field. So the next
word of a text has the next place, and a word's places are all that a search needs to know of it.
"""

import json
import sqlite3
import weakref
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from knowsite.diagnostics import UsageError
from knowsite.search.language import language_of
from knowsite.search.settings import SETTINGS
from knowsite.search.words import indexed, inside_keys, name_key

FIELDS: list[str] = list(SETTINGS["fields"])
_GAP = 8  # places between two fields, so that their words are never near each other
_SAMPLED_ROWS, _SAMPLED_CHARACTERS = 30, 1500  # from which the language is told
# We rank by ourselves and never add a row later, so FTS5 need not count words or merge as it goes.
_TABLES = f"""
CREATE VIRTUAL TABLE texts
    USING fts5({", ".join(FIELDS)}, content='', columnsize=0, tokenize='ascii');
INSERT INTO texts(texts, rank) VALUES ('automerge', 0);
CREATE VIRTUAL TABLE words USING fts5vocab(texts, row);
CREATE VIRTUAL TABLE places USING fts5vocab(texts, instance);
"""
_INSERT = f"INSERT INTO texts(rowid, {', '.join(FIELDS)}) VALUES (?{', ?' * len(FIELDS)})"

# In force, open (proposed, unclear or a page), retired, or an unreviewed note.
Standing = Literal["h", "o", "r", "n"]


class Row(NamedTuple):
    """Something that a search can find. settings.toml explains the fields."""

    title: str
    body: str
    standing: Standing
    summary: str = ""
    about: str = ""
    replaces: str = ""
    names: Sequence[str] = ()  # by which a query can ask for this very row; its id first


class Index:
    """An index of some rows, which it knows by their numbers, from 0."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        try:
            self._database.executescript(_TABLES)
        except sqlite3.OperationalError:
            raise UsageError("this Python's SQLite has no FTS5; install one that has") from None
        longest = [0] * len(FIELDS)
        with self._database:
            for number, row in enumerate(rows):
                texts = _columns(row)
                self._database.execute(_INSERT, [number, *texts])
                longest = list(map(max, longest, map(len, texts)))
        # A word and its space take two characters at least.
        *self.starts, self.stride = accumulate((n // 2 + _GAP for n in longest), initial=0)
        cases = [f"WHEN '{f}' THEN {at}" for f, at in zip(FIELDS, self.starts, strict=True)]
        # From the last, since most places are in the body.
        self._place = f"doc * {self.stride} + CASE col {' '.join(reversed(cases))} END + offset"

        self.standings = "".join(row.standing for row in rows)
        average = sum(len(row.body) for row in rows) / max(len(rows), 1) or 1
        self.sizes = [round(10 * len(row.body) / average) for row in rows]  # 10 is the average
        sample = rows[:: len(rows) // _SAMPLED_ROWS + 1]
        self.language = language_of(row.body[:_SAMPLED_CHARACTERS] for row in sample)

    def words(self, start: str) -> list[str]:
        """Returns the words that start so, the commonest first."""
        query = "SELECT term FROM words WHERE term >= ? AND term < ? ORDER BY cnt DESC, term"
        return [word for (word,) in self._database.execute(query, [start, f"{start}\U0010ffff"])]

    def places(self, word: str) -> list[int]:
        query = f"SELECT {self._place} FROM places WHERE term = ?"
        return [place for (place,) in self._database.execute(query, [word])]

    def all_places(self) -> Iterator[tuple[str, list[int]]]:
        """Yields every word in alphabetical order, with its places in rising order."""
        query = f"SELECT term, group_concat({self._place}) FROM places GROUP BY term ORDER BY term"
        for word, places in self._database.execute(query):
            yield word, sorted(json.loads(f"[{places}]"))

    def field_of(self, place: int) -> str:
        return FIELDS[bisect_right(self.starts, place % self.stride) - 1]


def _columns(row: Row) -> list[str]:
    insides = inside_keys(" ".join([row.title, *row.names[:1]]))
    keys = dict.fromkeys([*map(name_key, row.names), *insides])
    return [" ".join(keys) if f == "keys" else indexed(getattr(row, f)) for f in FIELDS]
