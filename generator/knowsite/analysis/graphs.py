"""Graph walks without recursion, since a chain can be thousands of entries long."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from knowsite.analysis.ordering import successors_first

Graph = Mapping[str, Sequence[str]]


def cycles(forward: Graph, backward: Graph) -> list[list[str]]:
    """The groups of two or more nodes that all lead to each other (Kosaraju's method)."""
    finished = list(successors_first(forward))
    return [group for group in groups(reversed(finished), backward) if len(group) > 1]


def groups(starts: Iterable[str], *graphs: Graph) -> list[list[str]]:
    """Groups the nodes: each start with what it reaches that no earlier start did."""
    found, seen = [], set()
    for start in starts:
        if start not in seen:
            seen.add(start)
            group = [start]
            for node in group:  # it grows while it is read
                for graph in graphs:
                    new = [other for other in graph.get(node, ()) if other not in seen]
                    seen.update(new)
                    group += new
            found.append(group)
    return found


def in_order(nodes: Sequence[str], forward: Graph, key: Callable[[str], Any]) -> list[str]:
    """Sorts nodes so that each comes before those that it leads to, and otherwise by `key`."""
    waiting = Counter(later for node in nodes for later in forward.get(node, ()))
    ready = sorted((key(node), node) for node in nodes if node not in waiting)
    ordered = []
    while ready:
        ordered.append(heapq.heappop(ready)[1])
        for later in forward.get(ordered[-1], ()):
            waiting[later] -= 1
            if not waiting[later]:
                heapq.heappush(ready, (key(later), later))
    return ordered
