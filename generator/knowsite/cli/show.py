"""`knowsite show`: one entry, with where it stands."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.statements import read_from
from knowsite.cli import answers, phrases
from knowsite.cli.answers import Answer
from knowsite.cli.naming import find_entry
from knowsite.model.entry import Entry
from knowsite.pages import entry_text
from knowsite.pages.records import entry_record
from knowsite.pipeline import Outcome
from knowsite.syntax.escaping import escaped, in_a_heading

_NEIGHBOURS = 5  # of a long chain, on each side


@click.command()
@click.argument("reference", metavar="ID")
@answers.options
def command(reference: str, **options: Any) -> None:
    """Print an entry with its status, its chain and what holds in its place."""
    answers.give(partial(answer, reference=reference), **options)


def answer(outcome: Outcome, reference: str) -> Answer:
    knowledge = outcome.knowledge
    entry = find_entry(knowledge, reference)
    chain = knowledge.succession.chain_of(entry.url)
    members = [knowledge.entries[url] for url in chain.members] if chain else []

    def data() -> dict[str, object]:
        return entry_record(knowledge, entry) | {
            "chain": [phrases.json_entry(member) for member in members],
            "read_from": [
                {"field": field, "entry": other and other.url, **statement._asdict()}
                for field, other, statement in read_from(knowledge, entry)
            ],
            "body": entry_text.body_markdown(knowledge, entry),
        }

    return Answer(partial(_lines, knowledge, entry, members), data)


def _lines(knowledge: Knowledge, entry: Entry, chain: list[Entry]) -> Iterator[str]:
    name = partial(answers.markdown_mention, knowledge)
    yield from (f"# {in_a_heading(escaped(entry.title))}", "", f"- Id: {entry.id}")
    yield from entry_text.fact_lines(entry_text.facts(knowledge, entry), name, escaped)
    if chain:
        at = next(n for n, member in enumerate(chain) if member.url == entry.url)
        first = max(at - _NEIGHBOURS, 0)
        yield f"- Chain of {len(chain):,}, oldest first:"
        for number, member in enumerate(chain[first : at + _NEIGHBOURS + 1], first + 1):
            yield f"  {number}. {name(member)}"
    if body := entry_text.body_markdown(knowledge, entry):
        yield from ("", *body.split("\n"))
