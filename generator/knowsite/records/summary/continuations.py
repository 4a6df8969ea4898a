"""Finds what completes a summary that only leads in, as "We will:" does."""

import re
from collections.abc import Iterable
from itertools import takewhile

from knowsite.document.lead import COLONS, LEAD_LENGTH, Paragraphs, is_prose, list_after
from knowsite.records.summary.places import FEWEST_WORDS, part_named
from knowsite.vocabulary import UNSPACED, folded, pattern_of

_NUMBER = re.compile(r"(?:[\w-]{1,8} ?)?\d[\d.]*(?:[.:)：]| [—–-])? ")


def is_a_lead_in(passage: Paragraphs, at: int) -> bool:
    """Whether a paragraph ends in a colon, speaks of "the following", or runs on into a list."""
    last = folded(passage[at][1].rstrip().rpartition(". ")[2])
    runs_on = last[-1:].isalpha() and any(line.item for line, _ in passage[at + 1 : at + 2])
    return runs_on or last.endswith(COLONS) or bool(pattern_of("summary", "onward").search(last))


def a_list(passage: Paragraphs, at: int) -> Iterable[str]:
    """A lead-in takes the list, the paragraph or the quotation below it.

    >>> summary("## Decision", "Two steps：", "- Queue the job.\\n- Retry it.")
    'Two steps： Queue the job. Retry it.'
    """
    return list_after(passage, at)


def a_table(passage: Paragraphs, at: int) -> Iterable[str]:
    """A lead-in takes the first two cells of each row of its table.

    >>> summary("## Decision", "We use:", "| For | Tool |\\n|-|-|\\n| Jobs | Redis |")
    'We use: Jobs: Redis'
    """
    rows = takewhile(lambda line: line.kind == "row", (line for line, _ in passage[at + 1 :]))
    return (": ".join(c.text.plain for c in row.cells[:2]) for row in rows if not row.is_header)


def a_line_of_code(passage: Paragraphs, at: int) -> Iterable[str]:
    """A lead-in takes one line of code, such as a name or a command.

    >>> summary("## Decision", "Name each queue:", "    TEAM.PURPOSE")
    'Name each queue: TEAM.PURPOSE'
    """
    line, text = passage[at + 1]
    is_short = "\n" not in text.strip() and len(text) < LEAD_LENGTH
    return [text.plain] if line.kind == "code" and is_short else []


def subsections(passage: Paragraphs, at: int) -> Iterable[str]:
    """A lead-in takes the headings of the subsections below it.

    >>> summary("## Decision", "Two queues:", "### Mail", "Slow.", "### Payments", "Fast.")
    'Two queues: Mail; Payments'
    """
    return _headings(passage, at + 1) if passage[at + 1][0].level else []


def what_follows_a_picture(passage: Paragraphs, at: int) -> Iterable[str]:
    """Where it leads to a picture or a block of code, the next paragraph explains that.

    >>> summary("## Decision", "It works so:", "![](flow.png)", "    a\\n    b", "Jobs wait.")
    'It works so: Jobs wait.'
    """
    for below, (line, text) in enumerate(passage[at + 1 :], at + 1):
        if line.level or (below == at + 1 and is_prose(line, text)):
            break
        if is_prose(line, text):
            return [text.plain, *list_after(passage, below)]
    return []


CONTINUATIONS = (a_list, a_table, a_line_of_code, subsections, what_follows_a_picture)


def points(passage: Paragraphs, at: int) -> Iterable[str]:
    """Returns the headings from `at` on, where most state a point, and do not only name one."""
    headings = _headings(passage, at)
    return headings if 2 * sum(map(_is_a_statement, headings)) > len(headings) else []


def _is_a_statement(heading: str) -> bool:
    words = folded(heading)
    is_an_order = pattern_of("summary", "order").match(words)
    has_a_verb = is_an_order or pattern_of("summary", "verb").search(words)
    return bool(has_a_verb) and len(words.split()) + len(UNSPACED.findall(words)) >= FEWEST_WORDS


def _headings(passage: Paragraphs, at: int) -> list[str]:
    level = passage[at][0].level
    names = (text.plain for line, text in passage[at:] if line.level == level)
    return [
        name[number.end() :] if (number := _NUMBER.match(name)) else name
        for name in names
        if not (part_named(name) or name.endswith("?"))
    ]
