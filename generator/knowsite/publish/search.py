"""Writes the site's search index, as Pagefind shards and a manifest."""

import hashlib
import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from knowsite.analysis.search_words import stop_words
from knowsite.model.entry import Entry
from knowsite.pages.parts import Note
from knowsite.pages.site import Site
from knowsite.pipeline.workers import parallel_tasks
from knowsite.publish.files import write_bytes
from knowsite.publish.search_pagefind import Record, index_files
from knowsite.publish.search_records import entry_record, filter_choices, note_record, page_record
from knowsite.publish.search_vocabulary import SUFFIX, Vocabulary

FOLDER = "pagefind"
MANIFEST = "knowsite.json"

# Pagefind needs about 60 bytes of memory for a character, so a shard peaks near 330 MB.
SHARD_CHARACTERS = 5_500_000
# A search fetches from every shard, so only the first few are cut smaller to save memory.
_SMALL_SHARD_CHARACTERS = 3_700_000
_MOST_SMALL_SHARDS = 6
_CHARACTERS_BESIDE_BODY = 400
_BATCH = 64
# Past this many records of a shard, one batch in eight is enough to tell common words from rare.
_ALL_COUNTED = 4 * _BATCH
_BETWEEN_COUNTS = 8 * _BATCH
_MOST_AT_ONCE = 4
_SHARDS_A_WORKER = 3
# Scores depend on a shard's other documents. This many entries share the shard of the
# hand-written pages, so that both are ranked alike.
_ENTRIES_BESIDE_PAGES = 300

# Pagefind's ready-made interfaces, and each further shard's copy of its engine.
_UNUSED = re.compile(r"pagefind-.*\.js|.*\.css")
_UNUSED_IN_FURTHER_SHARDS = re.compile(r".*\.js|.*\.css|wasm\..*")

HandWritten = Sequence[tuple[str, str, str]]  # URL, title and HTML


class _Shard(NamedTuple):
    number: int
    entries: Sequence[Entry | Note]
    pages: HandWritten = ()


class _Cancelled(Exception):
    pass


class SearchIndex:
    """The index of a site's entries, notes and hand-written pages."""

    def __init__(
        self, site: Site, out_dir: Path, pages: HandWritten = (), language: str = "en"
    ) -> None:
        self._site, self._pages = site, sorted(pages)
        self._folder = out_dir / FOLDER
        self._language = language.lower().replace("_", "-")
        self._is_cancelled = False

    def write(self) -> None:
        """Replaces the index in the folder. The manifest comes last, and only if all is there."""
        self._remove(MANIFEST, "**/*.pf_*", f"*{SUFFIX}")
        shards, vocabulary = self._shards(), Vocabulary()
        # Worked out here once, or each worker would do so again.
        knowledge = self._site.knowledge
        _ = self._site.facets, knowledge.succession.chains, len(knowledge.freshness)
        try:
            for words in parallel_tasks(self._write_shard, shards, _MOST_AT_ONCE, _SHARDS_A_WORKER):
                vocabulary.words.update(words)
        except _Cancelled:
            return
        self._write_manifest(len(shards), vocabulary)

    def cancel(self) -> None:
        """Makes `write`, in another thread, return at its next batch of records."""
        self._is_cancelled = True

    def _shards(self) -> list[_Shard]:
        entries = list(self._site.knowledge.entries.values())
        beside_pages: list[Entry] = []
        if self._site.knowledge.project.site and entries:
            step = math.ceil(len(entries) / _ENTRIES_BESIDE_PAGES)
            beside_pages = entries[::step]
            del entries[::step]
        parts = split_into_shards([*entries, *self._site.notes])
        shards = [_Shard(number, part) for number, part in enumerate(parts)]
        if self._pages or beside_pages:
            shards.append(_Shard(len(shards), beside_pages, self._pages))
        return shards

    def _write_shard(self, shard: _Shard) -> Counter[str]:
        """Writes a shard's files, and returns the counts of its words."""
        folder = self._folder / _shard_folder(shard.number)
        unused = _UNUSED_IN_FURTHER_SHARDS if shard.number else _UNUSED
        vocabulary = Vocabulary()
        records = chain.from_iterable(self._batches(shard, vocabulary))
        for path, data in index_files(records, self._language):
            if not unused.fullmatch(path):
                write_bytes(folder, path, data)
        return vocabulary.totals()

    def _batches(self, shard: _Shard, vocabulary: Vocabulary) -> Iterator[Sequence[Record]]:
        """Yields a shard's records, and adds their words to `vocabulary`."""
        for start in range(0, len(shard.entries), _BATCH):
            if self._is_cancelled:
                raise _Cancelled
            records = [
                note_record(each) if isinstance(each, Note) else entry_record(self._site, each)
                for each in shard.entries[start : start + _BATCH]
            ]
            is_counted = start < _ALL_COUNTED or start % _BETWEEN_COUNTS == 0
            (vocabulary.count if is_counted else vocabulary.note)(records)
            yield records
        pages = [page_record(*page) for page in shard.pages]
        vocabulary.count(pages)
        yield pages

    def _write_manifest(self, shards: int, vocabulary: Vocabulary) -> None:
        pages = len(self._pages)
        self._folder.mkdir(parents=True, exist_ok=True)
        # Pagefind names these by their content, which names every other file of the shard.
        contents = sorted(path.name for path in self._folder.glob("**/*.pf_meta"))
        manifest = {
            "version": hashlib.sha256("".join(contents).encode()).hexdigest()[:10],
            "total": len(self._site.knowledge.entries) + len(self._site.notes) + pages,
            "hasNotes": bool(self._site.notes),
            "shards": [_shard_folder(number) for number in range(shards)],
            "filters": filter_choices(self._site, pages=bool(pages)),
            "stopWords": " ".join(stop_words(self._language)),
            "vocabulary": vocabulary.write(self._folder),
        }
        (self._folder / MANIFEST).write_text(json.dumps(manifest, separators=(",", ":")), "ascii")

    def _remove(self, *patterns: str) -> None:
        """Deletes files by pattern, because a store named like the folder has its pages there."""
        for path in [path for pattern in patterns for path in self._folder.glob(pattern)]:
            if path.is_file():
                path.unlink()


def split_into_shards(entries: Sequence[Entry | Note]) -> list[Sequence[Entry | Note]]:
    """Splits entries by their size alone, so that the machine changes nothing.

    Entries are dealt out like cards, which gives every shard the same mix of words and so
    comparable scores. An even number keeps two cores busy to the end.
    """
    size = sum(len(entry.body.text) + _CHARACTERS_BESIDE_BODY for entry in entries)
    small = min(math.ceil(size / _SMALL_SHARD_CHARACTERS), _MOST_SMALL_SHARDS)
    count = max(math.ceil(size / SHARD_CHARACTERS), small)
    count = min(count + count % 2 if count > 1 else count, len(entries))
    return [entries[first::count] for first in range(count)]


def _shard_folder(number: int) -> str:
    return f"shard-{number}/" if number else ""
