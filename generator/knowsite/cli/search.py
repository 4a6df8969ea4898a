"""`knowsite search`: the entries that answer some words."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from knowsite.analysis.knowledge import Knowledge
from knowsite.cli import answers
from knowsite.cli.answers import Answer
from knowsite.diagnostics import UsageError
from knowsite.model.words import clip
from knowsite.pages import wording
from knowsite.pages.records import entry_record
from knowsite.pipeline import Outcome
from knowsite.search.entries import EntrySearch, Found

LIMIT = 10


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="WORDS")
@click.option("--limit", type=click.IntRange(1), default=LIMIT, show_default=True)
@answers.options
def command(words: tuple[str, ...], limit: int, **options: Any) -> None:
    """Search the entries by words, a question, an identifier or a number."""
    ask = partial(answer, index=EntrySearch(), query=" ".join(words), limit=limit)
    answers.give(ask, text_shows_code=False, **options)


def answer(outcome: Outcome, index: EntrySearch, query: str, limit: int) -> Answer:
    if not query.strip():
        raise UsageError("the query is empty; give some words")
    knowledge = outcome.knowledge
    found = index.find(knowledge, query)
    entries = [knowledge.entries[hit.url] for hit in found.hits[:limit]]
    return Answer(
        partial(_lines, knowledge, found, limit),
        lambda: {
            "query": query,
            "corrections": found.corrections,
            "missing": found.missing,
            "total": len(found.hits),
            "entries": [entry_record(knowledge, entry) for entry in entries],
        },
    )


def remarks(found: Found) -> Iterator[str]:
    yield from (f"Read “{typed}” as “{meant}”." for typed, meant in found.corrections.items())
    yield from (f"No entry has “{word}”." for word in found.missing)


def _lines(knowledge: Knowledge, found: Found, limit: int) -> Iterator[str]:
    yield from remarks(found)
    for number, hit in enumerate(found.hits[:limit], 1):
        entry = knowledge.entries[hit.url]
        yield f"{number}. {answers.mention(knowledge, entry)}"
        if gist := wording.gist(entry):
            yield f"   {clip(gist, 200)}"
        for url in knowledge.succession.current(hit.url)[:3]:
            yield f"   Now: {answers.mention(knowledge, knowledge.entries[url])}"
    if more := len(found.hits[limit:]):
        yield f"{more:,} more match less well; raise the limit to see them."
    elif not found.hits and not found.missing:
        yield "No entry matches."
