"""`knowsite list`: the entries, or those that pass some filters."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

import click

from knowsite.analysis.knowledge import Knowledge
from knowsite.cli import answers
from knowsite.cli.answers import Answer
from knowsite.cli.naming import status_named
from knowsite.diagnostics import UsageError
from knowsite.model.entry import Entry
from knowsite.pages.records import entry_record
from knowsite.pipeline import Outcome


@click.command()
@click.option("--kind", multiple=True, help="Such as decision or learning.")
@click.option("--status", multiple=True, help="A status, or holding, past, stale, unclear or none.")
@click.option("--tag", multiple=True)
@click.option("--scope", multiple=True)
@click.option("--store", multiple=True, metavar="NAME")
@answers.options
def command(**options: Any) -> None:
    """List the entries: what holds, then the rest, each newest first.

    A filter that is repeated lets through any of its values.
    """
    filters = {name: options.pop(name) for name in ("kind", "status", "tag", "scope", "store")}
    answers.give(partial(answer, **filters), text_shows_code=False, **options)


def answer(outcome: Outcome, **filters: Sequence[str]) -> Answer:
    knowledge = outcome.knowledge
    entries = list(knowledge.entries.values())
    for name, values in filters.items():
        if tests := [_test(knowledge, name, value.casefold()) for value in values]:
            entries = [entry for entry in entries if any(test(entry) for test in tests)]
    entries.sort(key=lambda e: (not e.holds, e.retired, -(e.date or date.min).toordinal()))
    return Answer(
        lambda: [f"- {answers.mention(knowledge, e)}" for e in entries] or ["No entry matches."],
        lambda: {"entries": [entry_record(knowledge, entry) for entry in entries]},
    )


def _test(knowledge: Knowledge, name: str, value: str) -> Callable[[Entry], bool]:
    if name == "kind":
        return lambda entry: entry.kind in (value, value.removesuffix("s"))
    if name == "tag":
        return lambda entry: value in map(str.casefold, entry.tags)
    if name == "scope":  # with the scopes below it
        return lambda e: f"{e.scope or ''}/".casefold().startswith((f"{value}/", f"_{value}/"))
    if name == "store":
        stores, bare = knowledge.stores.values(), value.rstrip("/")
        named = [s for s in stores if bare in map(str.casefold, (s.label, s.slug, s.path))]
        if not named:
            labels = ", ".join(store.label for store in stores)
            raise UsageError(f"no store is named `{value}`; use one of: {labels}")
        return lambda entry: entry.store == named[0].slug
    states: dict[str, Callable[[Entry], bool]] = {
        "holding": lambda entry: entry.holds,
        "past": lambda entry: entry.is_past,
        "stale": lambda entry: knowledge.freshness[entry.url].state == "stale",
        "unclear": lambda entry: entry.unclear,
        "none": lambda entry: not entry.status and not entry.status_word,
    }
    if value in states:
        return states[value]
    status = status_named(value)
    return lambda entry: entry.status == status
