"""What happened to the entries between two revisions."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from knowsite.model.entry import Entry
from knowsite.model.grouping import grouped

Event = Literal["added", "superseded", "retired", "status_changed", "edited", "removed"]


class Changed(NamedTuple):
    event: Event
    entry: Entry  # as it is now; for a removal, as it was
    before: Entry | None = None


def compare(old: Mapping[str, Entry], new: Mapping[str, Entry]) -> list[Changed]:
    """Returns what happened to each entry that differs between two revisions.

    Entries are paired by URL, and those that moved by id and title.
    """
    gone = grouped(((entry.id, entry.title), entry) for url, entry in old.items() if url not in new)
    changes = []
    for url, entry in new.items():
        before = old.get(url)
        if before is None and (moved := gone.get((entry.id, entry.title))):
            before = moved.pop(0)
        if event := _event(before, entry):
            changes.append(Changed(event, entry, before))
    return changes + [Changed("removed", entry) for entries in gone.values() for entry in entries]


def _event(before: Entry | None, entry: Entry) -> Event | None:
    if before is None:
        return "added"
    if entry.status == before.status:
        return "edited" if _substance(before) != _substance(entry) else None
    if entry.status == "superseded":
        return "superseded"
    return "retired" if entry.retired else "status_changed"


def _substance(entry: Entry) -> Iterable[object]:
    """Returns the parts of an entry whose change counts as an edit.

    Its place, its layout, its verification and whatever depends on the date do not count.
    """
    links = [(link.relation, link.target) for link in entry.links]
    return entry.title, entry.kind, entry.body.html.split(), entry.paths, entry.tags, links
