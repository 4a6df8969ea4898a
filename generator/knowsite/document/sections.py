"""Cuts a body at its headings, and marks the parts in which a record states its own metadata."""

from collections.abc import Sequence
from itertools import takewhile

from knowsite.document.field_lines import line_fields
from knowsite.document.lines import is_rule
from knowsite.document.parts import Field, Heading, Section
from knowsite.vocabulary import meaning_of, section_of

_LONGEST_FOOTER = 12  # lines
# As headings, these open text.
_OF_PROSE = ("", "summary", "scope", "related", "kind", "paths", "amends")


def sections(visible: Sequence[str], headings: Sequence[Heading], start: int) -> list[Section]:
    stops = [*(heading.start for heading in headings), len(visible)]
    found = [Section(None, start, stops[0], True)]
    at_top = True
    for position, (heading, stop) in enumerate(zip(headings, stops[1:], strict=True)):
        name = heading.text.replace("：", ":").partition(":")[0]
        part, meaning = section_of(name), meaning_of(name)
        at_top = at_top and not part and not meaning and _may_be_a_title(headings, position)
        is_metadata = part in ("metadata", "status") or meaning not in _OF_PROSE
        is_title = heading.level == 1 and not part
        found.append(Section(heading, heading.stop, stop, at_top or is_title or is_metadata))

    last = found[-1]
    tail = range(max(last.stop - _LONGEST_FOOTER, last.start, start + 1), last.stop)
    rule = next((at for at in reversed(tail) if visible[at] and is_rule(visible[at])), None)
    if rule is not None:
        below = [at for at in range(rule + 1, last.stop) if visible[at].strip()]
        if below and all(line_fields(visible[at], at) for at in below):
            found[-1:] = [last._replace(stop=rule + 1), Section(None, rule + 1, last.stop, True)]
    return found


def header_sections(sections: Sequence[Section]) -> list[Section]:
    """The sections that speak of the record itself: its top, its metadata and its footer."""
    top = list(takewhile(lambda section: section.is_head, sections))
    later = (section for section in sections[len(top) :] if section.is_head)
    return [*top, *filter(_is_of_the_record, later)]


def _is_of_the_record(section: Section) -> bool:
    """Further down, a deeper heading opens the metadata of an option or a task."""
    if section.heading is None:
        return True
    name = section.heading.text.replace("：", ":").partition(":")[0]
    return section.heading.level <= 2 and bool(section_of(name) or meaning_of(name))


def heading_fields(section: Section, visible: Sequence[str]) -> list[Field]:
    """As in `## Status: Accepted`."""
    heading = section.heading
    if heading is None or (":" not in heading.text and "：" not in heading.text):
        return []
    line = visible[heading.start]
    column = max(line.find(heading.text), 0)
    fields = line_fields(line[: column + len(heading.text)], heading.start, column)
    return [field._replace(place="body") for field in fields if field.text]


def _may_be_a_title(headings: Sequence[Heading], position: int) -> bool:
    """The first heading, or a second that stands right below it."""
    return position == 0 or (position == 1 and headings[1].start - headings[0].stop < 3)
