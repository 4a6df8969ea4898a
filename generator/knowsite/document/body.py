"""Turns the lines that make up an entry into the `Body` that outlives their tree."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import starmap

from knowsite.document.anchors import name_headings
from knowsite.document.code_names import code_names
from knowsite.document.lead import Lead, first_paragraph
from knowsite.document.mentions import mentions_in, without_references
from knowsite.model.body import Body, Target
from knowsite.model.repository import repository_of
from knowsite.syntax.elements import Element, dump, ids_in, load, new, rewrite_prose
from knowsite.syntax.elements import replace as remove
from knowsite.syntax.excerpts import excerpt, paragraph_of
from knowsite.syntax.hidden import take_hidden
from knowsite.syntax.lines import Line, Walk, paragraphs
from knowsite.syntax.parsers import Tree
from knowsite.syntax.sanitise import sanitise
from knowsite.syntax.text import Text
from knowsite.vocabulary import UNSPACED

EXTERNAL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:|//")  # opens an address outside the project


def body_of(
    tree: Tree, lines: Sequence[Line], texts: Mapping[Line, Text], lifted: int, lead: Lead
) -> Body:
    """Returns the body that these lines of a tree make.

    `texts` take the place of some lines' own. `lifted` is how many lists to leave behind.
    """
    shown = [_as_shown(line, texts, lifted) for line in lines] if texts or lifted else lines
    return _body(excerpt(tree, lines, texts, lifted), shown, lead)


def body_of_text(text: Text, line: int) -> Body:
    """Returns a body of one paragraph, which stands at `line` of its file."""
    return _body(paragraph_of(text), [Line("text", text, line - 1, line, new("p"), text)])


def lines_of(html: str, without: Sequence[str] = ()) -> Sequence[Line]:
    """Returns the lines that a body's HTML shows, or a page that MkDocs has drawn.

    Elements that have one of the attributes in `without` are left out too.
    """
    root = load(html)
    take_hidden(root, html, mdx=False, vault=False)
    marked = (each for name in without for each in root.iterfind(f".//*[@{name}]"))
    for element in [*root.iter("script", "style", "svg", "template"), *marked]:
        remove(element)
    return Walk(root).lines


def plain_text(lines: Sequence[Line]) -> str:
    """Returns the words of each paragraph, heading and row on a line, and code as it is."""
    return "\n".join(filter(None, starmap(_words_of, paragraphs(lines))))


def pictures_in(srcset: str) -> list[str]:
    """Returns the addresses of a `<source>`, without their sizes."""
    return [choice.split()[0] for choice in srcset.split(", ") if choice.strip()]


def without_names(body: Body, names: set[str]) -> Body:
    """Puts a stand-in for each of these names that stands in brackets in a body."""
    root = load(body.html)
    rewrite_prose(root, lambda text: [without_references(text, names)], frozenset())
    text, lead, source = (
        without_references(each, names) for each in (body.text, body.lead, body.mkdocs_source)
    )
    return body._replace(html=sanitise(dump(root)), text=text, lead=lead, mkdocs_source=source)


def _as_shown(line: Line, texts: Mapping[Line, Text], lifted: int) -> Line:
    """Returns a line as it stands in its excerpt."""
    if line in texts:
        text = texts[line]
        if line.kind == "row":
            line = replace(line, element=new("li"), item="bullet", cells=())
        elif line.element.tag == "body":  # the excerpt puts it in a paragraph
            line = replace(line, element=new("p"))
        line = replace(line, kind="text", text=text)
    depth = max(line.depth - lifted, 0)
    return replace(line, depth=depth, item=line.item if depth else "") if lifted else line


def _body(root: Element, lines: Sequence[Line], lead: Lead = first_paragraph) -> Body:
    name_headings(root)
    whole = list(paragraphs(lines))
    said = [(line, _words_of(line, text)) for line, text in whole]
    written = [line for line in lines if not line.is_note] or lines
    return Body(
        html=sanitise(dump(root)),
        text="\n".join(words for _, words in said if words),
        lead=lead(whole),
        words=sum(starmap(_word_count, said)),
        targets=tuple(_targets(lines)),
        headings=tuple(words for line, words in said if line.kind == "heading"),
        anchors=tuple(ids_in(root)),
        has_diagram=any(line.kind == "code" and line.language == "mermaid" for line in lines),
        first_line=written[0].at + 1 if lines else 1,
        last_line=max((line.stop for line in lines), default=1),
        code_names=code_names(whole),
    )


def _words_of(line: Line, text: Text) -> str:
    if line.kind == "row":
        return " ".join(word for cell in line.cells for word in cell.text.split())
    return text.rstrip() if line.kind == "code" else text.plain


def _word_count(line: Line, words: str) -> int:
    """Counts the words of a line. Code and cells without a letter are not read, so count as 0."""
    if line.cells:
        words = " ".join(c.text.plain for c in line.cells if any(map(str.isalpha, c.text)))
    if line.kind == "code" or not words:
        return 0
    # Two characters of Chinese or Japanese take about as long as a word.
    return words.count(" ") + 1 + (0 if words.isascii() else len(UNSPACED.findall(words)) // 2)


def _targets(lines: Sequence[Line]) -> Iterator[Target]:
    seen: set[Element] = set()  # a link may run over two lines
    mentioned: dict[str, Target] = {}
    for line in lines:
        for piece in line.cells or [line]:
            for mark in piece.text.marked("link", "image") if piece.text.marks else ():
                addresses = pictures_in(mark.element.get("srcset", "")) or [mark.address]
                for address in addresses if mark.element not in seen else ():
                    if address and (not EXTERNAL.match(address) or repository_of(address)):
                        yield Target(
                            "link" if mark.kind == "link" else "image", address, piece.at + 1
                        )
                seen.add(mark.element)
        for target in mentions_in(line):
            mentioned.setdefault(target.text, target)
    yield from mentioned.values()
