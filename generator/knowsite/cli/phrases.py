"""How the reporting commands name an entry: on the console, in Markdown and in JSON."""

import re

import click

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics.finding import printable
from knowsite.model.entry import Entry
from knowsite.regexes import regex

_MARKUP = str.maketrans(
    {"<": "&lt;", ">": "&gt;", "&": "&amp;"} | {mark: f"\\{mark}" for mark in "\\`*_[]|~$"}
)
# A hosting service would notify `@name`, link `#12` to an issue and make a link of an address.
_LIVE = regex(r"((?<!\w)@[\w/-]++|[#!]\d++|\bhttps?://[^\s`]++)")


def place(entry: Entry) -> str:
    return entry.source if entry.line == 1 else f"{entry.source}:{entry.line}"


def markdown_text(text: str) -> str:
    parts = _LIVE.split(printable(text))
    parts[::2] = [part.translate(_MARKUP) for part in parts[::2]]
    parts[1::2] = [f"`{part}`" for part in parts[1::2]]
    return "".join(parts).replace("``", "` `")


def markdown_code(text: str) -> str:
    text = printable(text)
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence, space = "`" * (longest + 1), " " if longest else ""
    return f"{fence}{space}{text}{space}{fence}"


def markdown_sentence(text: str) -> str:
    """One of ours, which marks code with backticks and may quote a title."""
    parts = text.split("`")
    if len(parts) % 2 == 0:
        return markdown_text(text)
    return "".join((markdown_text, markdown_code)[at % 2](p) for at, p in enumerate(parts) if p)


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
        "date": entry.date and entry.date.isoformat(),
    }


def unknown_drift(knowledge: Knowledge) -> dict[str, str]:
    """Why drift is unknown, by the store's label."""
    return {knowledge.stores[slug].label: why for slug, why in knowledge.history.unknown.items()}


def unjudged(knowledge: Knowledge) -> dict[str, str]:
    """Why it is unknown what has gone from the code, by the store's label."""
    return {knowledge.stores[slug].label: why for slug, why in knowledge.history.unjudged.items()}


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
        "since": drift.since and drift.since.isoformat(),
        "latest": [commit._asdict() | {"date": commit.date.isoformat()} for commit in drift.latest],
    }
