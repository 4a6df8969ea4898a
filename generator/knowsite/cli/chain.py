"""`knowsite chain`: what an entry replaced, and what replaced it."""

from functools import partial
from typing import Any

import click

from knowsite.analysis.knowledge import Knowledge
from knowsite.cli import answers
from knowsite.cli.answers import Answer
from knowsite.cli.naming import find_entry
from knowsite.model.entry import Entry
from knowsite.pages.records import entry_record
from knowsite.pipeline import Outcome


@click.command()
@click.argument("reference", metavar="ID")
@answers.options
def command(reference: str, **options: Any) -> None:
    """Show the supersession chain of an entry, oldest first.

    ID is an id, a number, a unique prefix or a file, alone or after `store:`.
    """
    answers.give(partial(answer, reference=reference), text_shows_code=False, **options)


def answer(outcome: Outcome, reference: str) -> Answer:
    knowledge = outcome.knowledge
    url = find_entry(knowledge, reference).url
    chain = knowledge.succession.chain_of(url)
    members = [knowledge.entries[member] for member in (chain.members if chain else (url,))]
    alone = [] if chain else ["It replaced no entry, and no entry that can be found replaced it."]
    return Answer(
        lambda: [*(line for entry in members for line in _step(knowledge, entry)), *alone],
        lambda: {
            "entry": url,
            "current": knowledge.succession.current(url) or [url],
            "entries": [entry_record(knowledge, entry) for entry in members],
        },
    )


def _step(knowledge: Knowledge, entry: Entry) -> list[str]:
    successors = knowledge.succession.superseded_by(entry.url)
    state = entry.status or (f"unclear ({entry.status_word})" if entry.unclear else "no status")
    if successors:
        state = f"superseded by {', '.join(knowledge.entries[url].id for url in successors)}"
    elif entry.applies:
        state += ", current"
    if amenders := knowledge.succession.amended_by(entry.url):
        state += f", changed in part by {', '.join(knowledge.entries[url].id for url in amenders)}"
    mark = "*" if entry.applies else " "
    return [
        f"{mark} {entry.date or 'no date   '}  {entry.title}",
        f"{'':14}{entry.id}: {state} ({entry.source}:{entry.line})",
    ]
