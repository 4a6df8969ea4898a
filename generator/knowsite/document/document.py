"""One text, parsed once. Each part is worked out from its tree when it is first asked for."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from operator import attrgetter

from knowsite.document.anchors import ids_for
from knowsite.document.blocks import BlockReader
from knowsite.document.body import body_of
from knowsite.document.lead import Lead, first_paragraph
from knowsite.document.parts import Block, Heading, Section, Tag
from knowsite.document.sections import header_sections, heading_fields, headings_in, sections_of
from knowsite.document.tags import hashtags, items_of
from knowsite.document.words import WordLine, word_lines
from knowsite.model.body import Body
from knowsite.syntax.columns import outside_code
from knowsite.syntax.elements import HEADINGS, Element
from knowsite.syntax.excerpts import set_apart
from knowsite.syntax.field import Field
from knowsite.syntax.front_matter import FrontMatter, read_data, read_front_matter
from knowsite.syntax.hidden import Comment, emptied
from knowsite.syntax.keys import fields_inside
from knowsite.syntax.lines import Line
from knowsite.syntax.parsers import Flavour, Problem, Tree, merge_conflicts, parse
from knowsite.syntax.source import as_markdown, realigned, unwrapped
from knowsite.syntax.text import Text

_GITHUB = Flavour()


class Document:
    """One text, with its front matter, lines, sections and fields."""

    first_line = 1  # of the file, from 1

    def __init__(self, text: str, flavour: Flavour = _GITHUB) -> None:
        self.text, self.flavour = text, flavour
        self._blocks: dict[Section, Sequence[Block]] = {}

    @cached_property
    def front(self) -> FrontMatter:
        if self.flavour.fragment or self.flavour.markup == "html":
            return FrontMatter()
        if self.flavour.is_foreign and not self.text.startswith(("---\n", "+++\n")):
            return FrontMatter()  # a longer row of hyphens stands over a title, or opens code
        return (read_data if self.flavour.markup == "data" else read_front_matter)(self.text)

    @cached_property
    def tree(self) -> Tree:
        return parse(self.text, self.flavour, self.front.body_start)

    @property
    def lines(self) -> Sequence[Line]:
        """What a page would show, line by line."""
        return self.tree.lines

    @cached_property
    def source(self) -> list[str]:
        """The lines of the file as they were written, for whoever edits it or trusts no syntax."""
        return self.text.split("\n")

    @cached_property
    def outside_code(self) -> list[str]:
        """The lines of `source` without what is hidden or code. The front matter stays."""
        start = self.front.body_start
        return [*self.source[:start], *outside_code(self.tree.shown, self.lines)[start:]]

    @property
    def comments(self) -> Sequence[Comment]:
        """What a page would hide."""
        return self.tree.comments

    def comments_between(self, start: int, stop: int) -> Sequence[Comment]:
        """Returns the comments that open on these lines, which count from 1."""
        comments, line = self._comments_by_line, attrgetter("line")
        return comments[
            bisect_left(comments, start, key=line) : bisect_left(comments, stop, key=line)
        ]

    @cached_property
    def _comments_by_line(self) -> Sequence[Comment]:
        return sorted(self.comments, key=attrgetter("line"))

    @cached_property
    def anchors(self) -> Mapping[Element, str]:
        """The id that each heading has in a view of the whole file."""
        headings = list(self.tree.root.iter(*HEADINGS))
        return dict(zip(headings, ids_for(headings), strict=True))

    @property
    def problems(self) -> Sequence[Problem]:
        conflicts = merge_conflicts(self.text, self.tree.root)
        return (*conflicts, *self.tree.problems, *self.front.problems)

    @property
    def is_readable(self) -> bool:
        """False past a limit of size or of nesting, and without the parser that it needs."""
        return all(problem.kind not in ("limit", "no-parser") for problem in self.problems)

    @cached_property
    def headings(self) -> Sequence[Heading]:
        return headings_in(self.lines)

    @cached_property
    def sections(self) -> Sequence[Section]:
        return sections_of(self.lines, self.headings, self.front.body_start, len(self.source))

    @cached_property
    def header(self) -> Sequence[Section]:
        """The sections whose fields are the record's own, and not those of an option, say."""
        found = header_sections(self.sections)
        first = next((section for section in self.sections if not section.is_head), None)
        fields = (
            field for block in (self.blocks(first) if first else ()) for field in block.fields
        )
        # Under any name, the first section may be where it states its status.
        return [*found, first] if first and any(f.meaning == "status" for f in fields) else found

    def blocks(self, section: Section) -> Sequence[Block]:
        if section not in self._blocks:
            self._blocks[section] = BlockReader(section).blocks()
        return self._blocks[section]

    @cached_property
    def fields(self) -> Sequence[Field]:
        """Everything that could be read as a field, in any place and at any depth."""
        return self.fields_in(self.sections)

    def fields_in(self, sections: Sequence[Section]) -> Sequence[Field]:
        """Returns the fields of these sections, and those of the front matter."""
        found = [field for block in (self.front, *self.front.further) for field in block.fields]
        for section in sections:
            found += heading_fields(section)
            for block in self.blocks(section):
                found += (*block.fields, *block.other_readings)
                found += [block.value] if block.value and block.value.name else ()
        return [each for field in found for each in (field, *fields_inside(field))]

    def tags_among(self, fields: Sequence[Field]) -> Sequence[Tag]:
        """Returns the tags that these fields list, and every `#word` of the text."""
        listed = (field for field in fields if field.meaning == "tags")
        named = [Tag(item, field.line) for field in listed for item in items_of(field)]
        return [*named, *hashtags(self.lines)]

    @cached_property
    def words(self) -> Sequence[WordLine]:
        """The words that each line shows, without case or markup."""
        return list(word_lines(self.lines))

    def body(
        self,
        without: Collection[Line] = (),
        texts: Mapping[Line, Text] = {},
        lead: Lead = first_paragraph,
    ) -> Body:
        """Returns the text as a body, without some lines, such as a record's header.

        `texts` restate other lines, and `lead` sums the rest up.
        """
        kept = [line for line in self.lines if line not in without or line in texts]
        body = self.excerpt(kept, texts, lead=lead)._replace(first_line=self.front.body_start + 1)
        if any(heading.line in without for heading in self.headings):
            anchors = self.anchors.values()
            body = body._replace(file_anchors=tuple(a for a in anchors if a not in body.anchors))
        if self.flavour.mkdocs:
            gone = [line for line in without if line not in texts]
            body = body._replace(mkdocs_source=self.source_without(gone))
        return body

    def excerpt(
        self,
        lines: Sequence[Line],
        texts: Mapping[Line, Text] = {},
        lifted: int = 0,
        apart: Collection[Line] = (),
        lead: Lead = first_paragraph,
    ) -> Body:
        """Returns some lines as a body of their own, such as one entry of many.

        `texts` restate some of them. `lifted` is how many of the lists around them to leave behind.
        Each line of `apart` starts a paragraph of its own.
        """
        if apart:
            lines, texts = set_apart(self.tree, lines, texts, apart)
        return body_of(self.tree, lines, texts, lifted, lead)._replace(is_searched=self.is_searched)

    @cached_property
    def is_searched(self) -> bool:
        """False where the front matter says `search: {exclude: true}`, as Material reads it."""
        settings = (
            each for f in self.front.fields if f.name == "search" for each in fields_inside(f)
        )
        return not any(
            f.name == "exclude" and f.text.lower() in ("true", "yes", "on") for f in settings
        )

    def source_without(self, lines: Collection[Line] = ()) -> str:
        """Returns the body as it was written, with nothing in its comments and in these lines."""
        # A table's ruler goes with its first row.
        blank = (at for line in lines for at in range(line.at, line.stop + line.is_header))
        source = emptied(self.tree.source, self.comments, set(blank))
        return "".join(source.split("\n", self.front.body_start)[self.front.body_start :])

    def unwrapped(self) -> "Document | None":
        """Reads the text as Markdown where raw HTML, a formula or an indent hides that it is."""
        text = unwrapped(self.text, self.front.body_start)
        is_other = self.flavour.markup == "markdown" and text != self.text
        return Document(text, self.flavour._replace(mkdocs=False)) if is_other else None

    def unabridged(self) -> "Document | None":
        """Reads the text with the lines that only MkDocs hides, if it has any."""
        is_other = self.flavour.mkdocs and self.tree.is_abridged
        return Document(self.text, self.flavour._replace(mkdocs=False)) if is_other else None

    def hidden_part(self, text: str) -> "Document":
        """Reads a text that this one hides, such as a comment's. No line moves.

        Authors indent what is inside a comment, and do not mean it as code.
        """
        lines = (line.lstrip() for line in text.split("\n"))
        return Document("\n".join(lines), self.flavour._replace(mkdocs=False, fragment=True))

    def as_markdown(self) -> "Document":
        """Reads the source of another markup as Markdown, but for its headings and its code.

        Its author may have written a field as Markdown has them, or where its parser shows none.
        """
        return Document(as_markdown(self.source, self.lines))

    def masked(self, text: str) -> "Document":
        """Returns the document of this text, which is its own with some words taken out."""
        return Document(
            realigned(self.text, text) if self.flavour.markup == "rst" else text, self.flavour
        )

    def with_value(self, field: Field, value: str) -> str:
        """Returns the text with one field's value replaced, and every other character as it was."""
        if (span := field.span) is None:
            raise ValueError(f"the value of {field.name} is not one stretch of the text")
        start, end = self._offset(span.start, span.column), self._offset(span.last, span.end_column)
        return self.text[:start] + value + self.text[max(start, end) :]

    def _offset(self, at: int, column: int) -> int:
        return sum(map(len, self.source[:at])) + at + column


def parse_all(documents: Sequence[Document]) -> None:
    """Works out what every reader asks for. Step by step for all, that takes a third less time."""
    for part in ("front", "tree", "header"):
        for document in documents:
            getattr(document, part)
