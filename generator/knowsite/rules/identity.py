"""Entries that cannot be told apart."""

from collections.abc import Iterator, Sequence

from knowsite.analysis.duplicates import near_duplicates
from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Diagnostic, Level
from knowsite.diagnostics.linking import DUPLICATE_ID, NEAR_DUPLICATE, REPEATED_NUMBER
from knowsite.model.entry import Entry

_MOST_NAMED = 3


def duplicate_ids(knowledge: Knowledge) -> Iterator[Diagnostic]:
    seen: dict[tuple[str, str | None, str], Entry] = {}
    for entry in knowledge.entries.values():
        first = seen.setdefault((entry.store, entry.scope, entry.id.casefold()), entry)
        if first is not entry:
            message = f"the id `{entry.id}` is also used at {place(first)}; change one of them"
            yield DUPLICATE_ID.at(entry.source, entry.line_of("id"), message)


def repeated_numbers(knowledge: Knowledge) -> Iterator[Diagnostic]:
    seen: dict[tuple[str, str | None, str, int], Entry] = {}
    for entry in knowledge.entries.values():
        if entry.number is None:
            continue
        first = seen.setdefault((entry.store, entry.scope, entry.kind, entry.number), entry)
        if first is not entry:
            message = (
                f"`{entry.id}` has the same number, {entry.number}, as {first.source}, so a "
                "reference by number is ambiguous; give one of them a free number"
            )
            is_refused = entry.kind in knowledge.stores[entry.store].traits.unique_numbers
            level: Level = "error" if is_refused else "warning"
            yield REPEATED_NUMBER.at(entry.source, entry.line, message, level=level)


def near_duplicate_texts(knowledge: Knowledge) -> Iterator[Diagnostic]:
    if knowledge.project.options.rules.get(NEAR_DUPLICATE.name) == "off":
        return
    strict = {slug for slug, store in knowledge.stores.items() if store.traits.unique_texts}
    for entry, other, share in near_duplicates(knowledge.entries, knowledge.sketches, strict):
        message = (
            f"`{entry.id}` shares {share:.0%} of its words with `{other.id}` ({place(other)}); "
            "merge them, or let one supersede the other"
        )
        yield NEAR_DUPLICATE.at(entry.source, entry.line, message)


def place(entry: Entry) -> str:
    return f"{entry.source}:{entry.line}"


def some_of(knowledge: Knowledge, urls: Sequence[str]) -> str:
    """Names the first few of these entries, each with its place."""
    entries = [knowledge.entries[url] for url in urls[:_MOST_NAMED]]
    named = ", ".join(f"`{entry.id}` ({place(entry)})" for entry in entries)
    return f"{named} and others" if len(urls) > _MOST_NAMED else named
