"""Takes a dead `[file#ID]` or `[[id]]` out of an entry's text: it could name a private file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial

from knowsite.analysis.links import BrokenLink
from knowsite.document.body import without_names
from knowsite.document.mentions import without_references
from knowsite.model.entry import Entry


def drop_dead_references(entries: dict[str, Entry], broken: Iterable[BrokenLink]) -> None:
    dead = defaultdict(set)
    for link in broken:
        if link.kind == "reference" and not link.matches:
            dead[link.url].add(link.text)
    for url, names in dead.items():
        entry, without = entries[url], partial(without_references, names=names)
        entries[url] = entry._replace(
            title=without(entry.title),
            summary=without(entry.summary),
            body=without_names(entry.body, names),
        )


def unbracket_summaries(
    entries: dict[str, Entry], shown_as: Mapping[str, Mapping[str, str]]
) -> None:
    """Replaces each `[[id]]` in a summary with its words, since a summary is plain text."""
    for url, links in shown_as.items():
        summary = entries[url].summary
        for written, shown in links.items():
            summary = summary.replace(written, shown)
        entries[url] = entries[url]._replace(summary=summary)
