"""Counts the commits on each entry's paths since its baseline, from one log."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from knowsite.analysis.globs import PathIndex
from knowsite.history.baselines import Baseline, day_of, find_baseline
from knowsite.history.commit_sets import CommitSets, newest, oldest
from knowsite.history.coverage import Scope
from knowsite.history.past import Past
from knowsite.history.visibility import Visibility
from knowsite.model.entry import Entry
from knowsite.model.facts import Confirmation
from knowsite.model.history import Commit, Drift
from knowsite.sources.git_checkout import Checkout
from knowsite.sources.git_log import Log

COMMITS_SHOWN = 5
_WATCHED_KINDS = ("decision", "convention", "learning")


class Watched(NamedTuple):
    """An entry whose drift is measured, with its paths and its threshold."""

    entry: Entry
    scopes: tuple[Scope, ...]
    threshold: int
    confirmation: Confirmation | None


def is_watched(entry: Entry) -> bool:
    return entry.holds and entry.kind in _WATCHED_KINDS


def measure_drift(
    checkout: Checkout, past: Past, visibility: Visibility, watched: Sequence[Watched]
) -> dict[str, Drift]:
    """Returns each watched entry's drift by URL, or raises NoHistory."""
    # The index and old revisions are read for their findings and entries, never for freshness.
    if not watched or checkout.is_snapshot:
        return {}
    with past.reading():
        return _measure(checkout, visibility, watched, past.log)


def _measure(
    checkout: Checkout, visibility: Visibility, watched: Sequence[Watched], log: Log
) -> dict[str, Drift]:
    sets = CommitSets(log.commits)
    with_baselines = [
        (item, baseline)
        for item in watched
        if (baseline := find_baseline(item.entry, item.confirmation, checkout, log, sets))
    ]
    unseen = _unseen({baseline for _, baseline in with_baselines}, sets)

    # Files that nobody has touched since any baseline need not be read, which is most of them.
    firsts = {baseline: oldest(commits) for baseline, commits in unseen.items() if commits}
    starts: dict[Scope, int] = {}
    for item, baseline in with_baselines:
        for scope in item.scopes if baseline in firsts else ():
            starts[scope] = min(firsts[baseline], starts.get(scope, firsts[baseline]))
    touching = _touching(starts, log, sets, visibility)

    counted = []
    for item, baseline in with_baselines:
        commits = 0
        for scope in item.scopes:
            commits |= touching.get(scope, 0)
        commits &= unseen[baseline]
        counted.append((item, baseline, commits.bit_count(), newest(commits, COMMITS_SHOWN)))
    shown = _describe({n for *_, latest in counted for n in latest}, log, visibility)
    return {
        item.entry.url: Drift(
            total,
            item.threshold if baseline.deliberate else 0,
            baseline.day,
            tuple(shown[position] for position in latest),
        )
        for item, baseline, total, latest in counted
    }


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
    starts: Mapping[Scope, int], log: Log, sets: CommitSets, visibility: Visibility
) -> dict[Scope, int]:
    """The commits on each scope's public files; complete from its start onwards."""
    index = PathIndex(log.changes)
    return {
        scope: sets.of(
            change.commit
            for path in scope.files(index)
            if log.changes[path][-1].commit >= start and visibility.was_public(path, log)
            for change in log.changes[path]
        )
        for scope, start in starts.items()
    }


def _describe(positions: Collection[int], log: Log, visibility: Visibility) -> dict[int, Commit]:
    """Returns the commits at these positions as they may be shown.

    A commit that also touches a private file loses its subject: CI logs are often public.
    """
    files: dict[int, list[str]] = defaultdict(list)
    for path, changes in log.changes.items():
        for change in changes:
            if change.commit in positions:
                files[change.commit].append(path)
    described = {}
    for position, paths in files.items():
        commit = log.commits[position]
        harmless = all(visibility.was_public(path, log) for path in paths)
        described[position] = Commit(
            day_of(commit), commit.hash, commit.subject if harmless else ""
        )
    return described
