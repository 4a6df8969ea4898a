"""Where a record states its decision. The first place that says something counts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile

from knowsite.document import Text
from knowsite.document.lead import Paragraphs, without_leftovers
from knowsite.model.words import SENTENCE_GAP
from knowsite.vocabulary import folded_in_place, key_of, pattern_of, phrases, section_of

_REMARK = re.compile(r"[:：(（]| [—–-] ")
FEWEST_WORDS = 3  # in a heading that states something


def under_a_decision_heading(body: Paragraphs) -> Iterator[Paragraphs]:
    """A section called "Decision" or the like states it, with or without a remark in its heading.

    >>> summary("## Context", "Jobs get lost.", "## Decision (as built)", "Jobs wait in Redis.")
    'Jobs wait in Redis.'
    >>> summary("## Decision: keep jobs in Redis", "It is there already.")
    'keep jobs in Redis'
    """
    return _in_or_under_a_heading(body, "gist")


def after_a_decision_label(body: Paragraphs) -> Iterator[Paragraphs]:
    """A label may stand for the heading, up to the next label.

    >>> summary("## Notes", "**Context:** Jobs get lost. **Decision:** Queue them. **Cost:** Low.")
    'Queue them.'
    """
    for at, (line, text) in enumerate(body):
        if line.kind != "text":
            continue
        bold = [m for m in text.marked("strong") if not m.start or text.cut(m.start).label[0]]
        labels = [(m.start, m.stop) for m in bold] or [(0, len(text.partition(":")[0]))]
        for (start, stop), (end, _) in pairwise([*labels, (len(text), 0)]):
            if part_named(text[start:stop]) == "gist":
                rest = Text(text[stop:end].lstrip(" \n:：.—–-"))
                below = takewhile(lambda each: not each[0].level, body[at + 1 :])
                is_last = end == len(text) and not (line.item and rest)
                yield [(line.as_a_paragraph(), rest), *(below if is_last else ())]


def under_a_summary_heading(body: Paragraphs) -> Iterator[Paragraphs]:
    """A proposal's summary or abstract says what it proposes.

    >>> summary("## Abstract", "Add a queue for jobs.", "## Motivation", "Jobs get lost.")
    'Add a queue for jobs.'
    """
    return (passage[1:] for passage in _sections(body, "summary"))


def under_an_outcome_heading(body: Paragraphs) -> Iterator[Paragraphs]:
    """A recommendation or a conclusion is the decision of a record that calls none so.

    >>> summary("## Context", "Jobs get lost.", "## Recommendation", "Jobs wait in Redis.")
    'Jobs wait in Redis.'
    """
    return _in_or_under_a_heading(body, "outcome")


def at_the_top(body: Paragraphs) -> Iterator[Paragraphs]:
    """A record with no section of context may open with its decision.

    >>> summary("Jobs wait in Redis.", "## Why", "They got lost.")
    'Jobs wait in Redis.'
    """
    if not any(_sections(body, "background")):
        top = takewhile(lambda each: not each[0].level, without_leftovers(body))
        yield list(top)


def in_a_sentence_that_decides(body: Paragraphs) -> Iterator[Paragraphs]:
    """Outside the options and consequences, "We decided" or "We propose" opens a decision.

    >>> summary("## Context", "Jobs get lost. We have decided to queue them.")
    'We have decided to queue them.'
    """
    weighed = {
        line
        for passage in (*_sections(body, "options"), *_sections(body, "aftermath"))
        for line, _ in passage
    }
    for at, (line, text) in enumerate(body):
        is_own = line.kind == "text" and line not in weighed
        if is_own and (cue := pattern_of("summary", "decides").search(folded_in_place(text))):
            starts = [end.end() for end in SENTENCE_GAP.finditer(text, 0, cue.start())]
            yield [(line, text.cut(max(starts, default=0))), *body[at + 1 :]]


def under_a_proposal_heading(body: Paragraphs) -> Iterator[Paragraphs]:
    """With nothing better, the section that gives the solution stands for the decision.

    >>> summary("## Context", "Jobs get lost.", "## Proposed solution", "A queue holds each job.")
    'A queue holds each job.'
    """
    return (passage[1:] for passage in _sections(body, "solution"))


STATED = [under_a_decision_heading, under_a_summary_heading, after_a_decision_label]
PLACES = [
    *STATED,
    under_an_outcome_heading,
    at_the_top,
    in_a_sentence_that_decides,
    under_a_proposal_heading,
]


@lru_cache(maxsize=4096)
def part_named(heading: str) -> str:
    """Returns the part of a record that a heading opens, whatever remark it adds."""
    for name in (heading, *_REMARK.split(heading[:200], maxsplit=1)):
        for part in ("outcome", "summary", "solution", "options", "background", "aftermath"):
            if key_of(name) in phrases("summary", part):
                return part
        if part := section_of(name):
            return part
    return ""


def _in_or_under_a_heading(body: Paragraphs, part: str) -> Iterator[Paragraphs]:
    """Yields the text of each section of a kind, and before that what its heading states.

    That is the words of "Decision: use Redis", or of "Chosen option: Redis" right below it.
    """
    for section in _sections(body, part):
        for line, text in section[:2]:
            name, _, remark = text.replace("：", ":").partition(":")
            if not (line.level and remark):
                continue
            is_stated = part_named(name) == "gist" and len(remark.split()) >= FEWEST_WORDS
            if is_stated or key_of(name) in phrases("summary", "choice"):
                yield [(line.as_a_paragraph(), Text(remark.strip() if is_stated else text))]
        yield section[1:]


def _sections(body: Paragraphs, part: str) -> Iterator[Paragraphs]:
    """Yields each section of a kind, with its heading and subsections, up to its consequences."""
    for at, (heading, name) in enumerate(body):
        if heading.level and part_named(str(name)) == part:
            ends = (
                end
                for end, (line, text) in enumerate(body[at + 1 :], at + 1)
                if line.level
                and (line.level <= heading.level or part_named(str(text)) == "aftermath")
            )
            yield body[at : next(ends, len(body))]
