"""The entries' words in SQLite's FTS5. It lives in memory, so nothing outlasts its entry."""

import math
import re
import sqlite3
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.search_words import all_stop_words
from knowsite.asking.query import indexed
from knowsite.diagnostics import UsageError
from knowsite.model.entry import Entry
from knowsite.pages.entry_text import searched_text

FIELD_WEIGHTS = {"title": 2.5, "replaces": 1.2, "about": 1.0}
_WORD = re.compile(r"[^\W\d_]{3,}")
_SAMPLE = 30  # entries, from which the store's language is told
_TABLES = """
CREATE VIRTUAL TABLE stems USING fts5(
    title, replaces, about, body, tokenize='porter unicode61 remove_diacritics 2');
CREATE VIRTUAL TABLE spelt USING fts5(
    text, content='', detail=none, tokenize='unicode61 remove_diacritics 2');
CREATE VIRTUAL TABLE words USING fts5vocab(spelt, row);
"""


class _Text(NamedTuple):
    title: str
    replaces: str
    about: str
    body: str


class WordIndex:
    """A full-text index of the entries.

    Matches are keyed by entry URL. An expression is FTS5's, and `quoted` makes text one.
    """

    def __init__(self) -> None:
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        try:
            self._database.executescript(_TABLES)
        except sqlite3.OperationalError:
            raise UsageError("this Python's SQLite has no FTS5; install one that has") from None
        self._rows: dict[str, tuple[int, _Text]] = {}
        self._urls: list[str] = []  # by row; a changed entry takes a new one
        self._knowledge: Knowledge | None = None

    def follow(self, knowledge: Knowledge) -> None:
        """Updates the index with the entries that differ from the last knowledge."""
        if knowledge is self._knowledge:
            return
        self._knowledge = knowledge
        texts = {url: _text(knowledge, entry) for url, entry in knowledge.entries.items()}
        for url in [url for url, (_, text) in self._rows.items() if texts.get(url) != text]:
            self._database.execute("DELETE FROM stems WHERE rowid = ?", [self._rows.pop(url)[0]])
        for url in (url for url in texts if url not in self._rows):
            self._rows[url] = len(self._urls), texts[url]
            self._database.execute(
                "INSERT INTO stems(rowid, title, replaces, about, body) VALUES (?, ?, ?, ?, ?)",
                [len(self._urls), *map(indexed, texts[url])],
            )
            self._urls.append(url)
        for name in ("vocabulary", "stop_words"):
            self.__dict__.pop(name, None)

    def strengths(self, expression: str) -> dict[str, float]:
        """Returns, for each entry that matches, the part of BM25 that term frequency gives.

        The part for rarity is divided out.
        """
        query = "SELECT rowid, bm25(stems, 0, 0, 0, 1) FROM stems(?)"
        rows = self._database.execute(query, [expression]).fetchall()
        odds = (len(self._rows) - len(rows) + 0.5) / (len(rows) + 0.5)
        rarity = math.log(odds) if odds > 1 else 1e-6
        return {self._urls[row]: -score / rarity for row, score in rows}

    def holders(self, expression: str) -> set[str]:
        rows = self._database.execute("SELECT rowid FROM stems(?)", [expression])
        return {self._urls[row] for (row,) in rows}

    @cached_property
    def vocabulary(self) -> list[str]:
        """Every word as it is spelt, commonest first. Only a word that is missing needs it."""
        self._database.executescript(
            "INSERT INTO spelt(spelt) VALUES ('delete-all');"
            "INSERT INTO spelt(rowid, text) SELECT rowid, title || ' ' || about || ' ' || body "
            "FROM stems;"
        )
        rows = self._database.execute("SELECT term FROM words ORDER BY doc DESC, term")
        return [word for (word,) in rows]

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """The stop words of English, in which agents ask, and of the entries' own language."""
        rows = self._database.execute(f"SELECT substr(body, 1, 1500) FROM stems LIMIT {_SAMPLE}")
        used = Counter(word for (text,) in rows for word in text.lower().split())
        lists = all_stop_words()
        own = max(lists.values(), key=lambda words: sum(used[w] for w in words - lists["en"]))
        is_its_own = sum(used[word] for word in own - lists["en"]) > used.total() / 20
        return lists["en"] | own if is_its_own else lists["en"]


def quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def _text(knowledge: Knowledge, entry: Entry) -> _Text:
    replaced = (knowledge.entries[url].title for url in knowledge.succession.supersedes(entry.url))
    # A file's name may say what its title doesn't.
    named = _WORD.findall(entry.id.lower()) if entry.id in entry.source else ()
    words = (word for word in named if word not in entry.title.lower())
    about = " ".join((*entry.tags, *entry.paths, *entry.authors, entry.scope or "", *words))
    return _Text(entry.title, " ".join(replaced), about, searched_text(entry))
