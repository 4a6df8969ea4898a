"""What the commands that ask have in common with the MCP server: one answer, in two forms."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import click

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.remedies import handle_of
from knowsite.cli import common
from knowsite.diagnostics import printable
from knowsite.model.entry import Entry
from knowsite.pipeline import Outcome, run_for_a_question
from knowsite.syntax.escaping import escaped


class Answer(NamedTuple):
    """An answer as lines of text and as data. Only the form that is asked for is made."""

    lines: Callable[[], Iterable[str]]
    data: Callable[[], dict[str, object]]

    @property
    def text(self) -> str:
        return "\n".join(map(safe, self.lines()))


def safe(line: str) -> str:
    """Escapes control codes, so that nothing can steer a terminal. Code keeps its tabs."""
    return "\t".join(map(printable, line.split("\t")))


def options(command: common.F) -> common.F:
    output_format = common.format_option("text", "json")
    return common.project_option(output_format(common.store_options(command)))


def give(
    ask: Callable[[Outcome], Answer],
    path: Path | None,
    output_format: str,
    text_shows_code: bool = True,
    **settings: Any,
) -> Knowledge:
    """Loads the project, and prints the answer to `ask`. It takes the values of `options`."""
    project = common.open_project(common.project_root(path), **settings)
    with_code = text_shows_code or output_format == "json"
    outcome = common.without_errors(run_for_a_question(project, with_code=with_code))
    answer = ask(outcome)
    if output_format == "json":
        common.print_json({"version": 1, **answer.data()})
    else:
        click.echo(answer.text)
    return outcome.knowledge


def mention(knowledge: Knowledge, entry: Entry) -> str:
    """Returns an entry's title, with what to type for it and whether it holds."""
    state = "past incident" if entry.is_past else entry.status
    return titled(knowledge, entry, handle_of(knowledge, entry), state)


def markdown_mention(knowledge: Knowledge, entry: Entry) -> str:
    """Returns a `mention` for an answer that is Markdown."""
    return mention(knowledge, entry._replace(title=escaped(entry.title)))  # the id is for pasting


def titled(knowledge: Knowledge, entry: Entry, name: str, state: str | None) -> str:
    """Returns "Title (name, state, date, stale)", without what an entry lacks."""
    is_stale = knowledge.freshness[entry.url].state == "stale"
    facts = (name, "status unclear" if entry.unclear else state, entry.date, is_stale and "stale")
    return f"{entry.title} ({', '.join(str(fact) for fact in facts if fact)})"
