"""Which records draw their numbers from one series, and which of two branches' share a number."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from knowsite.model.entry import Entry
from knowsite.model.grouping import grouped


class Collision(NamedTuple):
    own: Entry
    other: Entry  # it had the number first


def is_one_series(entries: Iterable[Entry]) -> bool:
    """Whether a store's folders share one series. They do unless several use the same numbers."""
    users = Counter(number for _, number in {(e.scope, e.number) for e in entries} if number)
    return 5 * sum(count > 1 for count in users.values()) <= len(users) and users[1] < 2


def serial_of(entry: Entry) -> int | str | None:
    """Returns a record's number, or in a log with a series of its own, its id: `D-007`."""
    own = re.match(r"[A-Z-]+\d+(?![^-]|-\d)", entry.id) if entry.shares_its_file else None
    return entry.number or (own[0] if own else None)


def collisions(added: Collection[Entry], others: Collection[Entry]) -> Iterator[Collision]:
    """Yields each added record whose number another has. One with its title is itself, merged."""
    holders = grouped(((e.store, e.kind, serial_of(e)), e) for e in filter(serial_of, others))
    for own in added:
        alike = holders.get((own.store, own.kind, serial_of(own)), [])
        if not alike or any(other.title == own.title for other in alike):
            continue
        is_shared = is_one_series(e for e in (*added, *others) if e.store == own.store)
        yield from [Collision(own, o) for o in alike if is_shared or o.scope == own.scope][:1]
