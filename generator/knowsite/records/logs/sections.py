"""The records of a log that are sections, at any level of its headings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from knowsite.document import Document, Heading, Line, Text
from knowsite.document.excerpt import Excerpt
from knowsite.document.field_lines import line_fields
from knowsite.records import titles
from knowsite.records.logs.labels import Label, label_of
from knowsite.records.logs.logged import (
    Logged,
    is_a_placeholder,
    leads_to_a_record,
    names_no_record,
)
from knowsite.vocabulary import key_of, meaning_of, section_of


@dataclass(eq=False)
class Node:
    """A heading, with its own lines and the headings below it. The root stands for the file."""

    heading: Heading | None
    groups: tuple[Label, ...] = ()
    lines: list[Line] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)

    @cached_property
    def label(self) -> Label:
        return label_of(self.heading.text if self.heading else Text())

    @property
    def trail(self) -> tuple[Label, ...]:
        """The headings over its lines, its own last."""
        return (*self.groups, self.label) if self.heading else ()

    @cached_property
    def is_a_part(self) -> bool:
        """Whether its heading names a part of a record, such as "Context"."""
        is_labelled = self.label.id or self.label.day
        return bool(self.heading and not is_labelled and titles.is_section(self.heading))

    @cached_property
    def is_boilerplate(self) -> bool:
        title = self.label.title
        return is_a_placeholder(title) or (not self.label.id and names_no_record(title))

    @cached_property
    def has_fields(self) -> bool:
        """Whether it has a decision, a status or a date of its own, as a field or a subsection."""
        fields = (f for line in self.lines if line.kind == "text" for f in line_fields(line))
        cells = (line.cells[0].text for line in self.lines if len(line.cells) == 2)
        names = (*(f.name for f in fields), *cells, *(each.label.title for each in self.children))
        return any(meaning_of(n) in ("status", "date") or section_of(n) == "gist" for n in names)

    @cached_property
    def is_marked(self) -> bool:
        """Whether it shows itself to be a record, and no group of them."""
        label = self.label
        if self.is_a_part or self.is_boilerplate:
            return False
        inner = [each for each in self.children if each.holds_records]
        if label.id:
            return not any(each.label.id for each in inner) or self.has_fields
        is_a_record = self.has_fields or bool((label.day or label.is_a_point) and label.title)
        return is_a_record and not any(each.label.id or not self.has_fields for each in inner)

    @cached_property
    def holds_records(self) -> bool:
        below = (each.holds_records for each in self.children)
        return self.is_marked or (not (self.is_a_part or self.is_boilerplate) and any(below))

    def below(self) -> Iterator["Node"]:
        for child in self.children:
            yield from (child, *child.below())

    def all_lines(self) -> Iterator[Line]:
        yield from self.lines
        for child in self.children:
            yield from (*([child.heading.line] if child.heading else ()), *child.all_lines())


def outline(document: Document) -> Node:
    """Returns the tree of a log's headings, without the one that is its title."""
    root = Node(None)
    opened = [(0, root)]
    first, *others = [heading.level for heading in document.headings] or [0]
    has_a_title = first == 1 and not (1 in others and _is_labelled(document.headings[0]))
    for section in document.sections:
        heading = section.heading
        if heading and not (has_a_title and heading is document.headings[0]):
            while opened[-1][0] >= heading.level:
                opened.pop()
            parent = opened[-1][1]
            parent.children.append(Node(heading, parent.trail))
            opened.append((heading.level, parent.children[-1]))
        opened[-1][1].lines += (line for line in section.lines if not line.is_note)
    for node in [root, *root.below()]:
        _adopt_loose_parts(node)
    return root


def _adopt_loose_parts(node: Node) -> None:
    """Gives a record with an id the sections that follow it at its own level, and are its parts.

    Below a heading that groups records, that is any section with nothing of a record's.
    """
    children: list[Node] = []
    for child in node.children:
        is_bare = not (
            child.label.id or child.label.day or child.has_fields or child.is_boilerplate
        )
        is_a_part = child.heading and titles.is_record_section(child.heading)
        if children and children[-1].label.id and (is_a_part or (node.heading and is_bare)):
            children[-1].children.append(child)
        else:
            children.append(child)
    node.children = children


def marked_sections(document: Document, node: Node) -> Iterator[Logged]:
    """Finds the sections with an id, a day, or a decision or status of their own.

    Beside them, an unmarked section is a record too where that is the habit: under a heading that
    groups records, or where they are the fewer.
    """
    named = {each for each in node.children if not (each.is_a_part or each.is_boilerplate)}
    marked = sum(each.is_marked for each in named)
    takes_all = marked and (node.heading or 2 * marked < len(named))
    for child in node.children:
        is_plain = takes_all and child in named and child.label.title and not child.holds_records
        if child.is_marked or is_plain:
            yield from _records(document, child)
        elif not child.is_boilerplate:
            yield from marked_sections(document, child)


def plain_sections(document: Document, node: Node) -> Iterator[Logged]:
    """Finds the lowest sections whose headings differ. Those that recur are the parts of each."""
    names = Counter(key_of(each.label.title) for child in node.children for each in child.children)
    for child in (each for each in node.children if not each.is_boilerplate):
        parts = [each.is_a_part or names[key_of(each.label.title)] > 1 for each in child.children]
        if 2 * sum(parts) < len(parts):
            yield from plain_sections(document, child)
        elif child.label.title and not child.is_a_part:
            yield from _records(document, child)


def other_lines(node: Node) -> Iterator[tuple[tuple[Label, ...], Sequence[Line]]]:
    """Yields the lines of each section that is in no marked record, with the headings over them."""
    yield node.trail, node.lines
    for child in node.children:
        if not (child.is_marked or child.is_boilerplate):
            yield from other_lines(child)


def _records(document: Document, node: Node) -> Iterator[Logged]:
    """Yields a section's record, and those of its numbered subsections that decide something."""
    inner = (at for at, each in enumerate(node.children) if each.is_marked and each.label.ordinal)
    stop = next(inner, len(node.children)) if node.label.ordinal else len(node.children)
    lines = list(Node(node.heading, (), node.lines, node.children[:stop]).all_lines())
    said = [line for line in lines if line.kind not in ("rule", "heading")]
    # A heading that links to a record's file, or a line or two that do, only points to it.
    pointing = (line.text for line in said if len(said) < 3 and node.label.id)
    if node.heading and said and not any(map(leads_to_a_record, (node.heading.text, *pointing))):
        excerpt = Excerpt(document, node.heading.line, node.label.title, lines)
        yield Logged(excerpt, node.label, node.groups)
    for child in node.children[stop:]:
        yield from _records(document, child)


def _is_labelled(heading: Heading) -> bool:
    label = label_of(heading.text)
    return bool(label.id or label.day or label.ordinal)
