"""Counts the commits on each entry's paths since its baseline, from one log."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from knowsite.analysis.globs import PathIndex
from knowsite.history.baselines import Baseline, find_baseline
from knowsite.history.commit_sets import CommitSets, newest, oldest
from knowsite.history.coverage import PathFilter
from knowsite.history.git_history import GitHistory
from knowsite.model.entry import Entry
from knowsite.model.facts import Confirmation
from knowsite.model.history import Commit, Drift

COMMITS_SHOWN = 5
_WATCHED_KINDS = ("decision", "convention", "learning")


class Watched(NamedTuple):
    """An entry whose drift is measured, with its paths and its threshold."""

    entry: Entry
    filters: tuple[PathFilter, ...]
    threshold: int
    confirmation: Confirmation | None


def is_watched(entry: Entry) -> bool:
    return entry.holds and entry.kind in _WATCHED_KINDS


def measure_drift(git: GitHistory, watched: Sequence[Watched]) -> dict[str, Drift]:
    """Returns each watched entry's drift by URL, or raises NoHistory."""
    # The index and old revisions are read for their findings and entries, never for freshness.
    if not watched or git.checkout.is_snapshot:
        return {}
    with git.reading():
        return _measure(git, watched)


def _measure(git: GitHistory, watched: Sequence[Watched]) -> dict[str, Drift]:
    sets = CommitSets(git.log.commits)
    with_baselines = [
        (item, baseline)
        for item in watched
        if (baseline := find_baseline(item.entry, item.confirmation, git, sets))
    ]
    unseen = _unseen({baseline for _, baseline in with_baselines}, sets)

    # Files that nobody has touched since any baseline need not be read, which is most of them.
    firsts = {baseline: oldest(commits) for baseline, commits in unseen.items() if commits}
    starts: dict[PathFilter, int] = {}
    for item, baseline in with_baselines:
        for path_filter in item.filters if baseline in firsts else ():
            starts[path_filter] = min(firsts[baseline], starts.get(path_filter, firsts[baseline]))
    touching = _touching(starts, git, sets)

    drift, describe = {}, cache(partial(_describe, git))
    for item, baseline in with_baselines:
        commits = 0
        for path_filter in item.filters:
            commits |= touching.get(path_filter, 0)
        commits &= unseen[baseline]
        threshold = item.threshold if baseline.deliberate else 0
        latest = tuple(map(describe, newest(commits, COMMITS_SHOWN)))
        drift[item.entry.url] = Drift(commits.bit_count(), threshold, baseline.day, latest)
    return drift


def _unseen(baselines: Collection[Baseline], sets: CommitSets) -> dict[Baseline, int]:
    """Returns the commits, merges aside, that came after each baseline."""
    ancestries = sets.ancestries({anchor for baseline in baselines for anchor in baseline.anchors})
    later = sets.made_after(
        {baseline.after for baseline in baselines if baseline.after is not None}
    )
    unseen = {}
    for baseline in baselines:
        commits = sets.ordinary if baseline.after is None else sets.ordinary & later[baseline.after]
        for anchor in baseline.anchors:
            commits &= ~ancestries[anchor]
        unseen[baseline] = commits
    return unseen


def _touching(
    starts: Mapping[PathFilter, int], git: GitHistory, sets: CommitSets
) -> dict[PathFilter, int]:
    """Returns the commits on each filter's public files; complete from its start onwards."""
    changes, index = git.log.changes, PathIndex(git.log.changes)
    return {
        path_filter: sets.of(
            change.commit
            for path in path_filter.files(index)
            if changes[path][-1].commit >= start and git.was_public(path)
            for change in changes[path]
        )
        for path_filter, start in starts.items()
    }


def _describe(git: GitHistory, position: int) -> Commit:
    """Returns a commit as it may be shown.

    One that also touches a private file loses its subject: CI logs are often public.
    """
    commit = git.log.commits[position]
    is_public = all(map(git.was_public, git.changed_files[position]))
    return Commit(git.day_of(position), commit.hash, commit.subject if is_public else "")
