"""How much rests on an entry: other entries, and the code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.staleness import backlink_count
from knowsite.model.entry import Entry
from knowsite.pages import wording
from knowsite.regexes import regex

_MOST_FOLDERS = 3  # a wide glob is no weightier than a few links
_ABOUT_RECORDS = regex(
    r"\W*(?:(?:we will|record(?:ing)?|document(?:ing)?|us(?:e|ing)|adopt(?:ing)?|keep) )+"
    r"(?:(?:markdown|any|lightweight|architect\w+|design) )*(?:decisions|decision records?|m?adrs?)"
    r"(?: \(m?adrs?\))?(?:\W*$| (?:for|to|in|as|with|using) )",
    re.IGNORECASE,
)


class Support(NamedTuple):
    weight: float
    reason: str


def is_about_keeping_records(entry: Entry) -> bool:
    """As the first record of most ADR folders is, which tells a newcomer nothing of the system."""
    return bool(_ABOUT_RECORDS.match(entry.title))


def supports_of(knowledge: Knowledge, entry: Entry) -> Iterator[Support]:
    """Each claim that it has to be read first."""
    if links := backlink_count(knowledge, entry):
        verb = "links" if links == 1 else "link"
        yield Support(links, f"{wording.counted(links, 'entry')} {verb} to it.")
    if folders := len(knowledge.history.governed.get(entry.url, ())):
        reason = f"It governs code in {wording.counted(folders, 'folder')}."
        yield Support(min(folders, _MOST_FOLDERS), reason)
    if replaced := len(knowledge.succession.supersedes(entry.url)):
        yield Support(0.5, f"It replaced {wording.counted(replaced, 'earlier entry')}.")
