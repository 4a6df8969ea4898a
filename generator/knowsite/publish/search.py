"""The site's search index: Pagefind shards, written by other processes while pages are."""

import gc
import hashlib
import json
import math
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from knowsite.analysis.stop_words import stop_words
from knowsite.diagnostics import KnowsiteError
from knowsite.model.entry import Entry
from knowsite.pages.parts import Note
from knowsite.pages.site import Site
from knowsite.pipeline.workers import interrupt_held, keep_to_own_cores, roomy_pipe, worker_count
from knowsite.publish.output import write_bytes
from knowsite.publish.search_pagefind import Record, index_files
from knowsite.publish.search_records import entry_record, filter_choices, note_record, page_record
from knowsite.publish.search_vocabulary import SUFFIX, Vocabulary
from knowsite.regexes import regex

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
_MANY_SHARDS = 4
_VERY_MANY_SHARDS = 12
_SHARDS_A_WORKER = 3  # it comes to copy the memory that it reads, so a new one then takes over
# Scores depend on a shard's other documents. Hand-written pages come last, so this many
# entries wait for them, and both are ranked alike.
_ENTRIES_BESIDE_PAGES = 300

# Pagefind's ready-made interfaces, and each further shard's copy of its engine.
_UNUSED = regex(r"pagefind-.*\.js|.*\.css")
_UNUSED_IN_FURTHER_SHARDS = regex(r".*\.js|.*\.css|wasm\..*")

HandWritten = Sequence[tuple[str, str, str]]  # URL, title and HTML


class _Worker(NamedTuple):
    process: BaseProcess
    inbox: Connection
    place: int | None  # None for the one that indexes hand-written pages


class SearchIndex:
    def __init__(self, site: Site, out_dir: Path, language: str = "en") -> None:
        self._site = site
        self._folder = out_dir / FOLDER
        self._language = language.lower().replace("_", "-")
        self._workers: list[_Worker] = []
        self._cancelled = False
        self._vocabulary = Vocabulary()
        entries = list(site.knowledge.entries.values())
        self._beside_pages: list[Entry] = []
        if site.knowledge.project.site and entries:
            step = math.ceil(len(entries) / _ENTRIES_BESIDE_PAGES)
            self._beside_pages = entries[::step]
            del entries[::step]
        self._shards = split_into_shards([*entries, *site.notes])
        self._places = min(len(self._shards), worker_count(), _MOST_AT_ONCE)  # of workers
        self._waiting = range(len(self._shards))
        self._pages_begun: HandWritten | None = None

    @property
    def is_large(self) -> bool:
        return len(self._shards) > _MANY_SHARDS

    @property
    def runs_alone(self) -> bool:
        """Each busy process comes to hold a copy of the store, which here is most of a GB."""
        return len(self._shards) > _VERY_MANY_SHARDS

    def settle(self) -> None:
        """Works out once what every worker would, and the pages after them."""
        knowledge = self._site.knowledge
        _ = self._site.facets, knowledge.succession.chains, len(knowledge.freshness)

    def start(self) -> None:
        """Returns at once. Where processes cannot be forked, `finish` does the work."""
        self._remove(MANIFEST, "**/*.pf_*", f"*{SUFFIX}")
        if "fork" not in multiprocessing.get_all_start_methods():
            return
        self.settle()
        for place in range(self._places):
            self._start_share(place, among=self._places - place)

    def start_pages(self, pages: HandWritten) -> None:
        """After `start`, begins the shard of hand-written pages; anew if they have changed."""
        can_fork = "fork" in multiprocessing.get_all_start_methods()
        if sorted(pages) == self._pages_begun or self.is_large or not can_fork:
            return
        if self._pages_begun is not None:
            worker = self._workers.pop().process
            worker.terminate()
            worker.join()
            self._remove(f"{_shard_folder(len(self._shards))}**/*.pf_*")
        self._pages_begun = sorted(pages)
        self._fork(partial(self._write_pages, pages))

    def wait_for_room(self, meanwhile: Callable[[], None]) -> None:
        """For the pages. They come in small batches, so as the last work they fill every core.

        A large store's index goes first in any case, since each process copies much of the store.
        """
        if self.runs_alone:
            self.start()
            self._collect(until_left=1)
        meanwhile()
        if self.is_large or self._places == worker_count():
            self._collect(until_left=0 if self.runs_alone else 1)

    def finish(self, pages: HandWritten = ()) -> None:
        """Adds hand-written pages, and waits for the whole index."""
        count = len(self._shards) + bool(pages or self._beside_pages)
        try:
            if self._pages_begun is None:
                self._write_pages(pages)
            self._collect(until_left=0)
            self._write_shards(self._waiting)
        finally:
            self._stop_workers()
        if not self._cancelled:
            self._write_manifest(count, pages=len(pages))

    def cancel(self) -> None:
        """Safe to repeat, and to call while another thread is in `finish`."""
        self._cancelled = True
        self._stop_workers()

    def _collect(self, until_left: int) -> None:
        while len(self._workers) > (0 if self._waiting else until_left) and not self._cancelled:
            ready = wait([worker.inbox for worker in self._workers])
            ended = next(worker for worker in self._workers if worker.inbox in ready)
            answer = _answer_of(ended)
            if self._cancelled:
                return
            if isinstance(answer, str):
                raise KnowsiteError(answer)
            self._vocabulary.words.update(answer)
            self._workers = [worker for worker in self._workers if worker is not ended]
            if ended.place is not None:
                self._start_share(ended.place, among=self._places)

    def _stop_workers(self) -> None:
        for worker in self._workers:
            worker.process.terminate()
        for worker in self._workers:
            worker.process.join()

    def _start_share(self, place: int, among: int) -> None:
        """A few more shards, and fewer towards the end, so that the workers end together."""
        if count := min(math.ceil(len(self._waiting) / among), _SHARDS_A_WORKER):
            numbers, self._waiting = self._waiting[:count], self._waiting[count:]
            self._fork(partial(self._write_share, numbers, place), place)

    def _fork(self, job: Callable[[], None], place: int | None = None) -> None:
        context = multiprocessing.get_context("fork")
        inbox, outbox = roomy_pipe()  # a worker keeps its memory until it has sent its words
        worker = context.Process(target=self._work, args=(job, outbox), daemon=True)
        with interrupt_held():
            worker.start()
            outbox.close()
            self._workers.append(_Worker(worker, inbox, place))

    def _write_share(self, numbers: range, place: int) -> None:
        keep_to_own_cores(place, self._places)
        self._write_shards(numbers)

    def _write_shards(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._write(number, self._shards[number])

    def _write_pages(self, pages: HandWritten) -> None:
        if pages or self._beside_pages:
            records = [page_record(*page) for page in sorted(pages)]
            self._write(len(self._shards), self._beside_pages, records)

    def _work(self, job: Callable[[], None], outbox: Connection) -> None:
        # Unwinding stops Pagefind too. Ctrl-C is the parent's to answer.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        gc.freeze()  # collecting the parent's objects would copy every page of its memory
        self._vocabulary = Vocabulary()
        try:
            job()
        except (KnowsiteError, OSError) as error:
            outbox.send(str(error))
        else:
            outbox.send(self._vocabulary.settle())

    def _write(
        self, number: int, entries: Sequence[Entry | Note], pages: Sequence[Record] = ()
    ) -> None:
        if self._cancelled:
            return
        folder = self._folder / _shard_folder(number)
        unused = _UNUSED_IN_FURTHER_SHARDS if number else _UNUSED
        records = chain.from_iterable(self._batches(entries, pages))
        for path, data in index_files(records, self._language):
            if not unused.fullmatch(path):
                write_bytes(folder, path, data)

    def _batches(
        self, entries: Sequence[Entry | Note], pages: Sequence[Record]
    ) -> Iterator[Sequence[Record]]:
        """One step at a time for many records keeps the CPU's caches warm, beside Pagefind too."""
        for start in range(0, len(entries), _BATCH):
            records = [
                note_record(each) if isinstance(each, Note) else entry_record(self._site, each)
                for each in entries[start : start + _BATCH]
            ]
            is_counted = start < _ALL_COUNTED or start % _BETWEEN_COUNTS == 0
            (self._vocabulary.count if is_counted else self._vocabulary.note)(records)
            yield records
        self._vocabulary.count(pages)
        yield pages

    def _write_manifest(self, shards: int, *, pages: int) -> None:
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
            "vocabulary": self._vocabulary.write(self._folder),
        }
        (self._folder / MANIFEST).write_text(json.dumps(manifest, separators=(",", ":")), "ascii")

    def _remove(self, *patterns: str) -> None:
        """By pattern, because a store named like the folder has its pages there too."""
        for path in [path for pattern in patterns for path in self._folder.glob(pattern)]:
            if path.is_file():
                path.unlink()


def split_into_shards(entries: Sequence[Entry | Note]) -> list[Sequence[Entry | Note]]:
    """By size alone, so that the machine changes nothing.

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


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _answer_of(worker: _Worker) -> Counter[str] | str:
    """The words that a worker has counted, or what went wrong in it."""
    try:
        answer: Counter[str] | str = worker.inbox.recv()
    except (EOFError, OSError):
        return (
            "the search index was not finished: its process was stopped, perhaps for lack of memory"
        )
    worker.process.join()
    return answer
