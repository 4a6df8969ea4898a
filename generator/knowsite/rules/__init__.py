"""Rules that need more than one file. Each yields findings and changes nothing."""

from collections.abc import Callable, Iterable, Iterator

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Diagnostic
from knowsite.rules import dates, identity, pointers, supersession

Check = Callable[[Knowledge], Iterable[Diagnostic]]

RULES: tuple[Check, ...] = (
    identity.duplicate_ids,
    identity.repeated_numbers,
    identity.near_duplicate_texts,
    supersession.cycles,
    supersession.broken_supersessions,
    supersession.renamed_records,
    supersession.sides_that_disagree,
    supersession.unclear_supersessions,
    dates.future_dates,
    pointers.broken_links,
    pointers.unmatched_paths,
    pointers.broken_reading_orders,
    pointers.broken_pinned_paths,
)


def check_rules(knowledge: Knowledge) -> Iterator[Diagnostic]:
    for rule in RULES:
        yield from rule(knowledge)
