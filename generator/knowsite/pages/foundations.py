"""How much rests on an entry: other entries, and the code."""

import re
from collections.abc import Iterator

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.staleness import backlink_count
from knowsite.model.entry import Entry
from knowsite.pages import wording

_MOST_FOLDERS = 3  # a wide glob is no weightier than a few links
_ABOUT_RECORDS = re.compile(
    r"\W*(?:(?:we will|record(?:ing)?|document(?:ing)?|us(?:e|ing)|adopt(?:ing)?|keep) )+"
    r"(?:(?:markdown|any|lightweight|architect\w+|design) )*(?:decisions|decision records?|m?adrs?)"
    r"(?: \(m?adrs?\))?(?:\W*$| (?:for|to|in|as|with|using) )",
    re.IGNORECASE,
)


def is_about_keeping_records(entry: Entry) -> bool:
    """As the first record of most ADR folders is, which tells a newcomer nothing of the system."""
    return bool(_ABOUT_RECORDS.match(entry.title))


def weight_of(knowledge: Knowledge, entry: Entry) -> float:
    """Its claim to be read first."""
    links, folders, replaced = _supports(knowledge, entry)
    return links + min(folders, _MOST_FOLDERS) + 0.5 * bool(replaced)


def reasons_for(knowledge: Knowledge, entry: Entry) -> Iterator[str]:
    links, folders, replaced = _supports(knowledge, entry)
    if links:
        yield f"{wording.counted(links, 'entry')} {'links' if links == 1 else 'link'} to it."
    if folders:
        yield f"It governs code in {wording.counted(folders, 'folder')}."
    if replaced:
        yield f"It replaced {wording.counted(replaced, 'earlier entry')}."


def _supports(knowledge: Knowledge, entry: Entry) -> tuple[int, int, int]:
    folders = knowledge.history.governed.get(entry.url, ())
    replaced = knowledge.succession.supersedes(entry.url)
    return backlink_count(knowledge, entry), len(folders), len(replaced)
