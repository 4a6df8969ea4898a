"""How the reporting commands name an entry: on the console, in Markdown and in JSON."""

from collections.abc import Iterable

import click

from knowsite.analysis.governance import unlinked
from knowsite.analysis.knowledge import Knowledge
from knowsite.asking.bearing import Bearing
from knowsite.diagnostics import printable
from knowsite.model.entry import Entry
from knowsite.pages import reasons
from knowsite.pages.records import code_records
from knowsite.pages.wording import counted, place
from knowsite.syntax.escaping import code_span, in_a_comment, with_code


def markdown_text(text: str) -> str:
    return in_a_comment(printable(text))


def markdown_code(text: str) -> str:
    return code_span(printable(text))


def markdown_sentence(text: str) -> str:
    """Escapes one of our own sentences, which marks code with backticks and may quote a title."""
    return with_code(printable(text), in_a_comment)


def markdown_entry(entry: Entry) -> str:
    return f"**{markdown_text(entry.title)}** ({markdown_code(place(entry))})"


def json_entry(entry: Entry) -> dict[str, object]:
    return {
        "url": entry.url,
        "id": entry.id,
        "source": entry.source,
        "line": entry.line,
        "kind": entry.kind,
        "title": entry.title,
        "status": entry.status,
        "date": entry.date,
    }


def json_entries(knowledge: Knowledge, urls: Iterable[str]) -> list[dict[str, object]]:
    return [json_entry(knowledge.entries[url]) for url in urls]


def unknown_drift(knowledge: Knowledge) -> dict[str, str]:
    """Returns why drift is unknown, by the store's label."""
    return {
        knowledge.stores[slug].label: reasons.unknown_drift(gap)
        for slug, gap in knowledge.history.unknown.items()
    }


def unjudged(knowledge: Knowledge) -> dict[str, str]:
    """Returns why it is unknown what has gone from the code, by the store's label."""
    return {
        knowledge.stores[slug].label: reasons.unjudged(gap)
        for slug, gap in knowledge.history.unjudged.items()
    }


def say_if_drift_is_unknown(knowledge: Knowledge) -> None:
    for store, why in unknown_drift(knowledge).items():
        click.echo(printable(f"{store}: {why}"), err=True)


def json_drift(knowledge: Knowledge, entry: Entry) -> dict[str, object] | None:
    drift = knowledge.history.drift.get(entry.url)
    if drift is None:
        return None
    return {
        "commits": drift.total,
        "threshold": drift.threshold,
        "since": drift.since,
        "latest": [commit._asdict() for commit in drift.latest],
    }


def guesses(bearing: Bearing) -> list[str]:
    """Says what a bearing rests on besides its links, with code in backticks."""
    lines = []
    if bearing.words:
        lines.append("Shared words: " + ", ".join(f"`{word}`" for word in bearing.words))
    if bearing.precedents:
        files = counted(bearing.precedents, "file")
        lines.append(f"Changed before in a commit that cited it: {files}")
    return lines


def json_bearing(bearing: Bearing) -> dict[str, object]:
    return json_entry(bearing.entry) | {
        "summary": bearing.entry.summary,
        "governs": bool(bearing.links),
        "code": code_records(bearing.links),
        "words": bearing.words,
        "precedents": bearing.precedents,
    }


def unlinked_caveat(knowledge: Knowledge) -> list[str]:
    """Returns the line, if any, which warns that decisions without links may apply too."""
    count, total = unlinked(knowledge)
    subject = f"{count:,} of the {counted(total, 'decision')} in force"
    verb = "has" if count == 1 else "have"
    return [f"{subject} {verb} no link to code, and may apply all the same."] if count else []
