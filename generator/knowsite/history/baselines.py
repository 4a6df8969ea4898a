"""Finds the point that drift is counted from: a confirmation, a verification or an edit."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from knowsite.history.commit_sets import CommitSets
from knowsite.history.git_history import GitHistory
from knowsite.model.entry import Entry
from knowsite.model.facts import Confirmation
from knowsite.model.limits import MAX_TEXT_BYTES
from knowsite.sources.decode import decode
from knowsite.sources.git_blobs import is_named
from knowsite.sources.git_checkout import Checkout
from knowsite.sources.git_log import Change


class Baseline(NamedTuple):
    """The last point at which an entry was checked or edited. The manual calls it a look."""

    day: date | None
    anchors: tuple[int, ...] = ()  # commits that were seen, with all their ancestors
    after: str | int | None = None  # a day or a time, where the baseline names no commit
    deliberate: bool = True  # False: all that is known is when its file was added


def find_baseline(
    entry: Entry, confirmation: Confirmation | None, git: GitHistory, sets: CommitSets
) -> Baseline | None:
    """Returns an entry's baseline, or None when there is nothing to count from."""
    checkout, log = git.checkout, git.log
    changes = log.changes.get(checkout.inner(checkout.tree.resolve(entry.source)), ())
    anchors: list[int] = []
    day, time = None, 0
    if changes and not changes[-1].deleted:
        edit = _commit_of_this_text(entry, checkout, changes)
        if edit is None:  # edited, and not yet committed
            return Baseline(None, (len(log.commits) - 1,))
        anchors.append(edit)
        day, time = git.day_of(edit), log.commits[edit].time

    after: str | int | None = None
    if confirmation:
        confirmed = sets.find(confirmation.commit)
        if confirmed is not None:
            anchors.append(confirmed)
        if confirmation.at.timestamp() > time:
            day = confirmation.at.date()
            after = int(confirmation.at.timestamp()) if confirmed is None else None

    stated = max(filter(None, (entry.verified, None if anchors else entry.date)), default=None)
    # `verified` may be the confirmation's own day, which in UTC can be after the committer's.
    accounted = filter(None, (day, confirmation and confirmation.at.date()))
    if stated and stated > max(accounted, default=date.min):
        day, after = stated, stated.isoformat()
    if not anchors and after is None:
        return None
    is_dated = entry.date and entry.date_from == "entry"
    deliberate = bool(is_dated or entry.verified or confirmation) or len(changes) > 1
    return Baseline(day, tuple(anchors), after, deliberate)


def _commit_of_this_text(entry: Entry, checkout: Checkout, changes: Sequence[Change]) -> int | None:
    """Finds the newest commit that holds the entry's present text, if any does.

    That is not always the newest change: a merge may have dropped that one.
    """
    try:
        data = checkout.tree.read(entry.source, MAX_TEXT_BYTES)
    except OSError:
        return changes[-1].commit
    if is_named(data, changes[-1].blob):
        return changes[-1].commit
    # Git may have changed its line ends or its encoding on the way out.
    stored = {data, data.replace(b"\r\n", b"\n"), (decode(data) or "").encode(errors="replace")}
    for change in reversed(changes):
        if not change.deleted and any(is_named(form, change.blob) for form in stored):
            return change.commit
    return None
