"""The day on which git first saw an entry that gives no date itself."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, cached_property
from itertools import chain

from knowsite.gate import Gate
from knowsite.history.git_history import GitHistory, NoHistory
from knowsite.model.entry import Entry
from knowsite.model.grouping import grouped
from knowsite.model.words import opening_of
from knowsite.sources.git_checkout import Checkouts
from knowsite.sources.git_log import Change
from knowsite.sources.record_names import is_prose, parse_name, stem_of
from knowsite.sources.store import Store
from knowsite.workers import parallel_map

_MOST_MOVES = 20


def dated_by_git(
    checkouts: Checkouts, gate: Gate, stores: Mapping[str, Store], entries: Iterable[Entry]
) -> dict[str, Entry]:
    """Returns, by URL, copies of the undated entries with the day of their first commit.

    There are none without a whole history: a shallow clone would date them all at its start.
    """
    undated = grouped(
        (checkouts.holding(stores[entry.store].path), entry)
        for entry in entries
        if entry.date is None and "date" not in entry.lines
        if entry.opening or not entry.shares_its_file
    )
    dated: list[Entry] = []
    for checkout, own in undated.items():
        git, by_file = GitHistory(checkout, gate), grouped((entry.source, entry) for entry in own)
        with suppress(NoHistory), git.reading():
            if git.log.commits:
                dated += chain(*parallel_map(_FirstCommits(git).dated, list(by_file.values())))
    return {entry.url: entry for entry in dated}


class _FirstCommits:
    def __init__(self, git: GitHistory) -> None:
        self._git, self._log = git, git.log
        self._known_as: dict[int, dict[object, str]] = {}  # by commit, the files that it deleted

    def dated(self, entries: Sequence[Entry]) -> list[Entry]:
        """Dates one file's entries by its first commit, or in a log by the first with their line.

        Moves are followed. The time during which a file was private does not count.
        """
        days = self._first_days(entries[0].source, {entry.opening for entry in entries})
        found = (entry for entry in entries if entry.opening in days)
        return [entry._replace(date=days[entry.opening], date_from="git") for entry in found]

    def _first_days(self, source: str, openings: set[str]) -> dict[str, date]:
        """Returns the day on which each opening first stood in a file. "" is in every version."""
        days: dict[str, date] = {}
        opening_in = cache(lambda line: opening_of(line.decode(errors="replace")))
        for path, change in self._versions(self._git.checkout.inner(source)):
            held = {""}
            if any(openings):
                held.update(map(opening_in, self._git.read(change.blob).splitlines()))
            new = (openings & held) - days.keys()
            # The gate comes last, since a log may have hundreds of long versions.
            if new and not self._git.held_private(path, change):
                days |= dict.fromkeys(new, self._git.day_of(change.commit))
            if len(days) == len(openings):
                break
        return days

    def _versions(self, path: str, moves: int = 0) -> Iterator[tuple[str, Change]]:
        """Yields a file's versions from the first, each with the name that it had then."""
        changes = self._log.changes.get(path, ())
        source = self._moved_from(path, changes[0]) if changes and moves < _MOST_MOVES else None
        if source and not self._git.held_private(path, changes[0]):
            yield from self._versions(source, moves + 1)
        yield from ((path, change) for change in changes)

    def _moved_from(self, path: str, added: Change) -> str | None:
        """Finds a file that went in the same commit, with the same text, name, title or number."""
        if added.commit not in self._known_as:
            deleted = self._deleted.get(added.commit, ())
            keys = {key: old for old, blob in deleted for key in (blob, *_names(old))}
            self._known_as[added.commit] = keys
        gone = self._known_as[added.commit]
        found = (gone.get(key) for key in (added.blob, *_names(path)))
        return next((old for old in found if old and self._git.was_public(old)), None)

    @cached_property
    def _deleted(self) -> dict[int, list[tuple[str, str]]]:
        return grouped(
            (change.commit, (path, change.blob))
            for path in filter(is_prose, self._log.changes)
            for change in self._log.changes[path]
            if change.deleted
        )


def _names(path: str) -> list[object]:
    folder, stem = posixpath.dirname(path), stem_of(path)
    if stem.lower() in ("readme", "index"):
        folder, stem = posixpath.split(folder)
    name = parse_name(stem)
    return [stem, name.words.strip("-_ .") or stem, (folder, name.number) if name.number else stem]
