"""Sets of commits, as integers: bit N stands for commit N of the log."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from knowsite.sources.git_log import LoggedCommit

Moment = TypeVar("Moment", str, int)
_SHORTEST_HASH = 7


class CommitSets:
    """Makes sets of one log's commits. `ordinary` holds all but the merges."""

    def __init__(self, commits: Sequence[LoggedCommit]) -> None:
        self._commits = commits
        self._positions = {commit.hash: position for position, commit in enumerate(commits)}
        self.ordinary = self.of(n for n, commit in enumerate(commits) if len(commit.parents) < 2)

    def of(self, positions: Iterable[int]) -> int:
        bits = bytearray(len(self._commits) // 8 + 1)
        for position in positions:
            bits[position >> 3] |= 1 << (position & 7)
        return int.from_bytes(bits, "little")

    def find(self, name: str) -> int | None:
        """Returns the position of the one commit whose hash is `name`, or starts with it."""
        name = name.lower()
        if name in self._positions or len(name) < _SHORTEST_HASH:
            return self._positions.get(name)
        first = bisect_left(self._hashes, name)
        found = [whole for whole in self._hashes[first : first + 2] if whole.startswith(name)]
        return self._positions[found[0]] if len(found) == 1 else None

    def ancestries(self, anchors: Collection[int]) -> dict[int, int]:
        """Returns each anchor with its ancestors. A set is dropped after its last child."""
        commits = self._commits[: max(anchors, default=-1) + 1]
        children_left = Counter(parent for commit in commits for parent in commit.parents)
        in_use: dict[str, int] = {}
        found = {}
        for position, commit in enumerate(commits):
            reached = 1 << position
            for parent in commit.parents:
                reached |= in_use.get(parent, 0)
                children_left[parent] -= 1
                if not children_left[parent]:
                    in_use.pop(parent, None)
            in_use[commit.hash] = reached
            if position in anchors:
                found[position] = reached
        return found

    def made_after(self, moments: Collection[str | int]) -> dict[str | int, int]:
        """Returns the commits after each day (YYYY-MM-DD) or time (seconds since 1970)."""
        days = [moment for moment in moments if isinstance(moment, str)]
        times = [moment for moment in moments if isinstance(moment, int)]
        found: dict[str | int, int] = {}
        if days:
            found.update(_later(days, [commit.day for commit in self._commits]))
        if times:
            found.update(_later(times, [commit.time for commit in self._commits]))
        return found

    @cached_property
    def _hashes(self) -> list[str]:
        return sorted(self._positions)


def newest(commits: int, count: int) -> list[int]:
    positions: list[int] = []
    while commits and len(positions) < count:
        positions.append(commits.bit_length() - 1)
        commits ^= 1 << positions[-1]
    return positions


def oldest(commits: int) -> int:
    return (commits & -commits).bit_length() - 1


def _later(limits: list[Moment], moments: list[Moment]) -> Iterator[tuple[Moment, int]]:
    pending = sorted(range(len(moments)), key=moments.__getitem__)
    later = 0
    for limit in sorted(limits, reverse=True):
        while pending and moments[pending[-1]] > limit:
            later |= 1 << pending.pop()
        yield limit, later
