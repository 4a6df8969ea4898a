"""Weighs an entry by what depends on it: other entries, and the code."""

import re
from collections.abc import Iterable, Iterator, Sequence

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.staleness import backlink_count
from knowsite.model.entry import Entry
from knowsite.model.words import clip
from knowsite.pages.words import Words

_MOST_FOLDERS = 3  # a wide glob is no weightier than a few links
_ABOUT_RECORDS = re.compile(
    r"\W*(?:(?:we will|record(?:ing)?|document(?:ing)?|us(?:e|ing)|adopt(?:ing)?|keep) )+"
    r"(?:(?:markdown|any|lightweight|architect\w+|design) )*(?:decisions|decision records?|m?adrs?)"
    r"(?: \(m?adrs?\))?(?:\W*$| (?:for|to|in|as|with|using) )",
    re.IGNORECASE,
)


def is_about_keeping_records(entry: Entry) -> bool:
    """Says whether it only adopts decision records, which tells nothing of the system."""
    return bool(_ABOUT_RECORDS.match(entry.title))


def weight_of(knowledge: Knowledge, entry: Entry) -> float:
    """Scores how much depends on an entry. Reading paths and the home page prefer a high score."""
    folders = len(knowledge.history.governed.get(entry.url, ()))
    replaced = knowledge.succession.supersedes(entry.url)
    return backlink_count(knowledge, entry) + min(folders, _MOST_FOLDERS) + 0.5 * bool(replaced)


def reasons_for(knowledge: Knowledge, entry: Entry, words: Words) -> Iterator[str]:
    """Says what rests on an entry, by name."""
    sources = dict.fromkeys(edge.source for edge in knowledge.links.incoming(entry.url))
    if citing := [knowledge.entries[url] for url in sources if knowledge.entries[url].holds]:
        citing.sort(key=lambda each: -backlink_count(knowledge, each))
        yield words.say("Background for %(entries)s.", entries=_named(citing, words))
    if folders := sorted(knowledge.history.governed.get(entry.url, ())):
        named = clip(folders[0], 60) or words.say("the top folder")
        if others := len(folders) - 1:
            named = words.say_count(
                "%(folder)s and %(num)s other folder",
                "%(folder)s and %(num)s other folders",
                others,
                folder=named,
            )
        yield words.say("It governs the code in %(folders)s.", folders=named)
    if replaced := knowledge.succession.supersedes(entry.url):
        named = _named([knowledge.entries[url] for url in replaced], words)
        yield words.say("It replaced %(entries)s.", entries=named)


def in_reading_order(knowledge: Knowledge, newest_first: Iterable[Entry]) -> list[Entry]:
    """Sorts entries as the team's index does, and the rest with the first decisions first.

    A team's first decisions chose its ground, and its latest lessons matter most.
    """
    listed = [url for index in knowledge.indexes for url in index.rows]
    places = {url: at for at, url in enumerate(listed)}
    entries = list(newest_first)
    decisions = [entry for entry in reversed(entries) if entry.kind == "decision"]
    decisions.sort(key=lambda entry: (entry.number or 0, entry.date is None))
    others = [entry for entry in entries if entry.kind != "decision"]
    return sorted(decisions + others, key=lambda entry: places.get(entry.url, len(listed)))


def _named(entries: Sequence[Entry], words: Words) -> str:
    title = words.say("“%(text)s”", text=clip(entries[0].title, 70))
    if others := len(entries) - 1:
        return words.say_count(
            "%(title)s and %(num)s other", "%(title)s and %(num)s others", others, title=title
        )
    return title
