"""The paragraphs that a summary passes over."""

from knowsite.document import Line, Text
from knowsite.records.dates import parse_date
from knowsite.records.summary.places import part_named
from knowsite.vocabulary import STATUSES, folded, key_of, pattern_of, phrases

_LONGEST_DAY = len("30 September 2026")
_LONGEST_LABEL = 80  # characters


def a_question(line: Line, text: Text) -> bool:
    """A template's question, left in place, answers nothing.

    >>> summary("## Decision", "Which change do we make?", "Jobs wait in Redis.")
    'Jobs wait in Redis.'
    """
    return text.rstrip().endswith(("?", "？"))


def a_preamble(line: Line, text: Text) -> bool:
    """Who met, what to read first and how to fill the section in are not what was decided.

    >>> summary("## Decision", "A meeting was held with:", "- the platform team", "Use Redis.")
    'Use Redis.'
    """
    return pattern_of("summary", "preamble").match(folded(text[:100]).lstrip('"“([')) is not None


def a_note(line: Line, text: Text) -> bool:
    """A quotation or a box is a remark on the decision, unless a lead-in leads to it.

    >>> summary("## Decision", "> The port has changed since.", "Use Redis.")
    'Use Redis.'
    """
    return line.is_boxed or (line.is_quoted and not text.is_all("strong"))


def a_change(line: Line, text: Text) -> bool:
    """A line that opens with a day is from a changelog, and what is struck out was changed.

    >>> summary("## Decision", "2026-01-05: first draft", "~~Use Kafka.~~", "Use Redis.")
    'Use Redis.'
    """
    opens_with_a_day = text[:1].isdigit() and parse_date(text[:_LONGEST_DAY].split(":")[0]).value
    return bool(opens_with_a_day) or text.is_all("del")


def a_label(line: Line, text: Text) -> bool:
    """The name of a section, a status or a blank such as "TBD" states nothing by itself.

    >>> summary("## Decision", "**Accepted.**", "TBD", "Use Redis.")
    'Use Redis.'
    """
    if len(text) > _LONGEST_LABEL:
        return False
    words = key_of(text)
    is_blank = words in phrases("signs", "nothing", "unknown")
    return is_blank or words in STATUSES or bool(part_named(words))


ASIDES = (a_question, a_preamble, a_note, a_change, a_label)
