"""Finds a word of the team's that an edit would lose. It trusts no writer, and compares texts."""

import re
from collections import Counter
from difflib import SequenceMatcher
from typing import get_args

from knowsite.editing.outcome import Expected
from knowsite.model.entry import SUPERSEDED_BY, Entry, Status
from knowsite.records.dates import date_spans
from knowsite.records.meanings import says_nothing
from knowsite.syntax.marks import without_links_to, without_status_marks
from knowsite.vocabulary import CHINESE_AND_JAPANESE, folded, pattern_of

# Chinese and Japanese have no spaces, so each character counts as a word.
_WORD = re.compile(rf"[{CHINESE_AND_JAPANESE}]|[^\W_{CHINESE_AND_JAPANESE}]++")
_VALUE = re.compile(r"[^:|=<>]++")
_DATED = ("status", "verified", "review_by")


def first_loss(
    before: str, after: str, expected: Expected, bookkeeping: re.Pattern[str] | None
) -> int | None:
    """Returns the line of a lost word, other than a status, date or link that was replaced."""
    old, new = before.split("\n"), after.split("\n")
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    changes = [each for each in matcher.get_opcodes() if each[0] != "equal"]
    written = folded("\n".join(line for *_, start, stop in changes for line in new[start:stop]))
    kept = Counter(_WORD.findall(written))
    days_left, days_lost = sum(name in values for _, values in expected for name in _DATED), set()
    for at in (at for _, start, stop, *_ in changes for at in range(start, stop)):
        line = folded(bookkeeping.sub(" ", old[at]) if bookkeeping else old[at])
        for start, stop in reversed(list(date_spans(line))):
            if line[start:stop] not in written:
                days_lost.add(line[start:stop])
                line = f"{pattern_of('words', 'when').sub(' ', line[:start])} {line[stop:]}"
        for entry in (entry for entry, values in expected if "status" in values):
            line = _without_status_words(line, entry)
        words = Counter(_WORD.findall(_VALUE.sub(_unless_nothing, line)))
        if words - kept or len(days_lost) > days_left:
            return at + 1
        kept -= words
    return None


def _without_status_words(line: str, entry: Entry) -> str:
    """Removes the words that gave the entry's status and named its successors."""
    for link in (link for link in entry.links if link.relation == SUPERSEDED_BY):
        line = without_links_to(line, folded(link.target))
        line = re.sub(rf"(?<![^\W_])0*{re.escape(folded(link.target))}(?![^\W_])", " ", line)
    line = re.sub(r"\badr\b", " ", without_status_marks(line))  # the label of a successor
    if entry.status or entry.status_word.isalpha():
        line = line.replace(folded(entry.status_word), " ", 1) if entry.status_word else line
    line = re.sub(r"(?<=[a-z])[_-](?=[a-z])", " ", line)  # `superseded_by`
    for table, *meanings in (
        ("fields", SUPERSEDED_BY, "status"),
        ("statuses", *get_args(Status)),
        ("words", "by"),
    ):
        line = pattern_of(table, *meanings).sub(" ", line)
    return line


def _unless_nothing(value: re.Match[str]) -> str:
    """Blanks a value that only holds a place, such as "N/A" or "None"."""
    return " " if says_nothing(value[0].strip()) else value[0]
