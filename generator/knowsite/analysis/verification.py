"""Tells which of an entry's verifications count: none from the future, and none unread."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from knowsite.model.entry import Entry, Stamp
from knowsite.model.facts import Confirmation
from knowsite.model.grouping import grouped


def with_verified_dates(
    entries: Sequence[Entry], facts: Sequence[object], today: date
) -> list[Entry]:
    """Returns the entries with `verified`, `revised` and `check_failed` filled in."""
    logged = _logged(facts, today)
    return [
        _verified(entry, logged.get((entry.store, entry.id), []), today)
        if logged or entry.verified or entry.stamps
        else entry
        for entry in entries
    ]


def newest_confirmations(
    facts: Sequence[object], today: date
) -> Mapping[tuple[str, str], Confirmation]:
    """Returns each entry's newest confirmation that did not fail, by store and id.

    Any of them restarts the count of commits, an agent's too.
    """
    logged = _logged(facts, today).items()
    return {key: line for key, lines in logged for line in lines if not line.failed}


def has_come(written: date, today: date) -> bool:
    """Whether an entry can have been written on that day.

    Tomorrow counts, since it has already begun in time zones further east.
    """
    return (written - today).days <= 1


def future_stamps(entry: Entry, today: date) -> Iterator[Stamp]:
    for stamp in entry.stamps:
        if not (has_come(stamp.day, today) if stamp.kind == "revised" else stamp.day <= today):
            yield stamp


def _logged(facts: Sequence[object], today: date) -> dict[tuple[str, str], list[Confirmation]]:
    """Returns the confirmations up to today by store and id, the oldest first."""
    lines = (fact for fact in facts if isinstance(fact, Confirmation) and fact.at.date() <= today)
    in_order = sorted(lines, key=lambda line: line.at)
    return grouped(((line.store, line.entry_id), line) for line in in_order)


def _verified(entry: Entry, logged: Sequence[Confirmation], today: date) -> Entry:
    # Formats with one verification, and dates whose order was decided late, leave no stamp.
    if entry.verified and all(s.day != entry.verified or s.kind == "revised" for s in entry.stamps):
        stamp = Stamp(entry.verified, entry.line_of("verified"), "verified")
        entry = entry._replace(stamps=(*entry.stamps, stamp))
    future = set(future_stamps(entry, today))
    stamps = [stamp for stamp in entry.stamps if stamp not in future]
    # Where the log has a line for the day of a `checked:`, that line says what it was worth.
    explained = {line.at.date() for line in logged}
    verified = [line.at.date() for line in logged if line.verifies]
    verified += (stamp.day for stamp in stamps if stamp.kind == "verified")
    verified += (s.day for s in stamps if s.kind == "checked" and s.day not in explained)
    checks = [line for line in logged if line.kind == "verify"]
    return entry._replace(
        verified=max(verified, default=None),
        revised=max((stamp.day for stamp in stamps if stamp.kind == "revised"), default=None),
        check_failed=checks[-1].at.date() if checks and checks[-1].failed else None,
    )
