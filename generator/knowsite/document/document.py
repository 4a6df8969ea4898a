"""One text, parsed once. Each part is worked out when it is first asked for."""

from collections.abc import Mapping, Sequence

from knowsite.document import hidden, structure
from knowsite.document.anchors import anchors_of, ids_in, name_headings
from knowsite.document.blocks import BlockReader
from knowsite.document.cmark import Parsed, parse
from knowsite.document.conflicts import merge_conflicts
from knowsite.document.formulas import Formula, set_formulas_aside, with_formulas
from knowsite.document.front_matter import FrontMatter, read_data, read_front_matter
from knowsite.document.inline import DEFINITION, plain, with_addresses
from knowsite.document.key_values import fields_inside
from knowsite.document.lazy import lazy
from knowsite.document.parts import (
    CODE,
    HIDDEN,
    Block,
    Code,
    Comment,
    Field,
    Flavour,
    Heading,
    Problem,
    Section,
    Tag,
)
from knowsite.document.rendering import Rendering, render
from knowsite.document.reparse import reparsed
from knowsite.document.sections import header_sections, heading_fields, sections
from knowsite.document.tags import hashtags, items_of
from knowsite.document.wiki_links import with_wiki_links
from knowsite.document.words import WordLine, word_lines
from knowsite.regexes import regex

_GITHUB = Flavour()
_LABEL = regex(r"\[([^\[\]]++)\]")
_WRAP = regex(r" *+\n[\s>]*+")


class Document:
    """Lists of lines are indexed from 0 over the whole text, front matter included."""

    def __init__(self, text: str, flavour: Flavour = _GITHUB) -> None:
        self.text = text.replace(CODE, "\ufffd").replace(HIDDEN, "\ufffd")
        self.flavour = flavour
        self._blocks: dict[int, Sequence[Block]] = {}

    @lazy
    def front(self) -> FrontMatter:
        if self.flavour.fragment or self.flavour.html:
            return FrontMatter()
        return read_data(self.text) if self.flavour.data else read_front_matter(self.text)

    @lazy
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @lazy
    def body(self) -> str:
        """The Markdown after the front matter, with whatever it hides emptied."""
        return (
            hidden.emptied(self._written, self._marked.ranges) if self.comments else self._written
        )

    @lazy
    def code(self) -> Sequence[Code]:
        """The blocks of code."""
        start = self.front.body_start
        return [c._replace(start=start + c.start, stop=start + c.stop) for c in self._code]

    @lazy
    def comments(self) -> Sequence[Comment]:
        return self._marked.comments if hidden.may_hide(self._written, self.flavour) else ()

    @lazy
    def prose(self) -> str:
        """The text, with CODE for each character of code and HIDDEN for each that is hidden."""
        front = "".join(f"{HIDDEN * len(line)}\n" for line in self.lines[: self.front.body_start])
        return front + hidden.without_html_code(self._marked.prose)

    @lazy
    def shown(self) -> list[str]:
        """The lines without front matter and comments."""
        start = min(self.front.body_start, len(self.lines))
        lines = [""] * start + self.lines[start:]
        for at, marks in enumerate(self._marked.prose.split("\n"), start) if self.comments else ():
            if HIDDEN in marks:
                lines[at] = hidden.unhidden(lines[at], marks)
        return lines

    @lazy
    def visible(self) -> list[str]:
        """`shown`, with CODE in the place of each line of code."""
        lines = list(self.shown)
        for block in self.code:
            lines[block.start : block.stop] = [CODE] * (block.stop - block.start)
        if "</pre>" in self.text or "\n</code>" in self.text:
            for at, marks in enumerate(self.prose.split("\n")[: len(lines)]):
                if marks and not marks.strip(CODE) and "`" not in lines[at][:1]:
                    lines[at] = CODE
        return lines

    @lazy
    def headings(self) -> Sequence[Heading]:
        return structure.headings(self._parsed.html, self.visible, self.front.body_start)

    @lazy
    def sections(self) -> Sequence[Section]:
        return sections(self.visible, self.headings, self.front.body_start)

    def blocks(self, section: Section) -> Sequence[Block]:
        if section.start not in self._blocks:
            self._blocks[section.start] = BlockReader(self.visible, section, self.linked).blocks()
        return self._blocks[section.start]

    def heading_fields(self, section: Section) -> Sequence[Field]:
        return heading_fields(section, self.visible)

    @lazy
    def fields(self) -> Sequence[Field]:
        """Everything that could be read as a field, in any place and at any depth."""
        return self.fields_in(self.sections)

    @lazy
    def header(self) -> Sequence[Section]:
        """The sections whose fields are the record's own, and not those of an option, say."""
        found = header_sections(self.sections)
        first = next((section for section in self.sections if not section.is_head), None)
        fields = (
            field for block in (self.blocks(first) if first else ()) for field in block.fields
        )
        # Under any name, the first section may be where it states its status.
        return [*found, first] if first and any(f.meaning == "status" for f in fields) else found

    def fields_in(self, sections: Sequence[Section]) -> Sequence[Field]:
        """With those of the front matter."""
        found = [field for block in (self.front, *self.front.further) for field in block.fields]
        for section in sections:
            found += self.heading_fields(section)
            for block in self.blocks(section):
                found += (*block.fields, *block.other_readings)
                found += [block.value] if block.value and block.value.name else ()
        return [each for field in found for each in (field, *fields_inside(field))]

    def text_in(self, section: Section) -> str:
        """All that its fields are made of: its heading, its lines and its links' addresses."""
        start = section.heading.start if section.heading else section.start
        text = "\n".join(self.visible[start : section.stop])
        labels = _LABEL.findall(text.lower()) if self._addresses else ()
        addresses = (self._addresses.get(_WRAP.sub(" ", label)) for label in labels)
        return "\n".join([text, *filter(None, addresses)])

    def tags_among(self, fields: Sequence[Field]) -> Sequence[Tag]:
        """With every `#word` of the text."""
        listed = (field for field in fields if field.meaning == "tags")
        named = [Tag(item, field.line) for field in listed for item in items_of(field)]
        return [*named, *hashtags(self.prose, 1)]

    @lazy
    def problems(self) -> Sequence[Problem]:
        if "<<<<<<<" not in self.text:
            return self.front.problems
        text = "\n".join([*self.lines[: self.front.body_start], self._marked.prose])
        return (*merge_conflicts(text, self.text), *self.front.problems)

    @lazy
    def rendering(self) -> Rendering:
        """The body as clean HTML, with its links, anchors and gist."""
        return self._render(with_text=True)

    @lazy
    def outline(self) -> Rendering:
        """The links and anchors of `rendering`, which are all that rules need."""
        return self._render(with_text=False)

    @lazy
    def anchors(self) -> Sequence[str]:
        """Those of `rendering`, and perhaps more, at far less cost."""
        if self._parsed.has_raw_html or "[^" in self.text:
            return ids_in(name_headings(self._parsed.html)[0])
        return anchors_of(self._parsed.html)

    @lazy
    def words(self) -> Sequence[WordLine]:
        """The words that each line of the body shows, without case or markup."""
        html = self.part(self.body)._parsed.html if self.comments else self._parsed.html
        return word_lines(html, self.front.body_start + 1)

    def part(self, markdown: str) -> "Document":
        """A text that a format took from this one, such as the body without its metadata."""
        if markdown == self._written:
            return self
        part = Document(markdown, self.flavour._replace(fragment=True))
        start = self.front.body_start
        is_in_line = markdown.count("\n") + 1 == len(self.lines) - start
        if is_in_line and part._unindented == markdown and self._unindented == self._written:
            part._parsed = reparsed(self._parsed, self.lines[start:], part.lines) or part._parsed
        return part

    def linked(self, markdown: str) -> str:
        """A piece of the text, with the addresses of the links that are defined elsewhere in it."""
        if "[" not in markdown and "<" not in markdown:
            return markdown
        return with_addresses(markdown, self._addresses)

    def plain(self, markdown: str) -> str:
        """A line of the text, as its reader sees it."""
        return plain(self.linked(self._with_links(markdown)))

    def with_value(self, field: Field, value: str) -> str:
        """The text with one field's value replaced, and every other character as it was."""
        if field.span is None:
            raise ValueError(f"the value of {field.name} is not one stretch of the text")
        start, end = self._offset(*field.span[:2]), self._offset(*field.span[2:], is_end=True)
        return self.text[:start] + value + self.text[max(start, end) :]

    @lazy
    def _written(self) -> str:
        start = self.front.body_start
        return self.text[sum(map(len, self.lines[:start])) + start :]

    @lazy
    def _unindented(self) -> str:
        return structure.unindented(self._written)

    @lazy
    def _parsed(self) -> Parsed:
        if self.flavour.html:
            return Parsed(self._written, has_raw_html=True)
        return parse(self._unindented, positions=True)

    @lazy
    def _code(self) -> list[Code]:
        if "<pre d" not in self._parsed.html:
            return []
        return list(structure.code_blocks(self._parsed.html, self._unindented.split("\n")))

    @lazy
    def _marked(self) -> hidden.Marked:
        return hidden.mark(self._written, self._code, self.flavour, self.front.body_start + 1)

    @lazy
    def _addresses(self) -> Mapping[str, str]:
        defined = DEFINITION.findall("\n".join(["", *self.visible])) if "]:" in self.text else ()
        return {label.lower(): address for label, address in reversed(defined)}

    def _render(self, *, with_text: bool) -> Rendering:
        source, formulas = self._with_links(self.body), list[Formula]()
        if source.count("$") > 1:
            source, formulas = set_formulas_aside(source, self.part(source)._marked.prose)
        text = structure.unindented(source, openers=False) if self.flavour.mkdocs else source
        parsed = self._parsed if text == self._unindented else parse(text, positions=True)
        parsed = parsed._replace(html=with_formulas(parsed.html, formulas))
        return render(parsed, source, tuple(self._code), with_text=with_text)

    def _with_links(self, markdown: str) -> str:
        if not self.flavour.vault or "[[" not in markdown:
            return markdown
        return with_wiki_links(markdown, self.part(markdown)._marked.prose)

    def _offset(self, at: int, column: int, *, is_end: bool = False) -> int:
        """Columns in the body count the characters that are shown."""
        start, first = sum(map(len, self.lines[:at])) + at, self.front.body_start
        marks = self._marked.prose.split("\n")[at - first] if at >= first else ""
        if HIDDEN not in marks:
            return start + column
        shown = [position for position, kind in enumerate(marks) if kind != HIDDEN]
        if is_end or column >= len(shown):
            return start + (shown[column - 1] + 1 if column else 0)
        return start + shown[column]


def parse_together(documents: Sequence[Document]) -> None:
    """Works out what every record needs, a part at a time, which keeps the CPU's caches warm."""
    readable = [document for document in documents if document.front.is_readable]
    for part in ("_unindented", "_parsed", "code", "visible", "headings", "sections"):
        for document in readable:
            getattr(document, part)
