"""Finds the lines that comrak shows and Python-Markdown hides, in a text written for MkDocs.

The two differ on raw HTML, on link definitions and on lists of attributes. No list of the cases
would be whole, so the text is rendered as MkDocs would, and each line is looked for in the result.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markdown import Markdown

from knowsite.syntax.elements import Element
from knowsite.syntax.hidden import shown_by_mkdocs
from knowsite.syntax.lines import Line, Walk, paragraphs
from knowsite.syntax.text import Text

# Those that hide something, or that read Markdown inside an indented block.
_EXTENSIONS = (
    *("abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables"),
    *("pymdownx.details", "pymdownx.highlight", "pymdownx.superfences", "pymdownx.tabbed"),
)
_SETTINGS = {"pymdownx.highlight": {"use_pygments": False}}
# Markup that comrak may have left in a line: a tag, attributes, a link's target, an item's number.
_NOTATION = re.compile(
    r"</?[A-Za-z][^<>]*+>|\{[^{}]*+\}|(?<=\])(?:\[[^\[\]]*+\]|\([^\s()]*+\))|^\W*+\d++[.)] "
)
_WORD = re.compile(r"[^\W_]++")


class Hidden(NamedTuple):
    lines: set[int]  # by their indexes in the source
    definitions: str  # of the text's links, as comrak reads them, since those lines may hold some


def hidden_by_mkdocs(source: str, lines: Sequence[Line]) -> Hidden:
    """Returns which of a text's lines say something that its page in MkDocs would not."""
    converter = Markdown(extensions=_EXTENSIONS, extension_configs=_SETTINGS)
    shown = _paragraphs_of(shown_by_mkdocs(converter.convert(source), source))
    page = "".join(shown)
    hidden: set[int] = set()
    for place, text in _places(lines):
        words = _WORD.findall(_NOTATION.sub(" ", text).lower()) or _WORD.findall(text.lower())
        if "".join(words) not in page and not any(_holds(each, words) for each in shown):
            hidden.update(place)
    addresses = converter.references.items()
    return Hidden(hidden, "".join(f"\n\n[{label}]: <{to}>" for label, (to, _) in addresses))


def _paragraphs_of(root: Element) -> list[str]:
    """Returns the letters and digits of each paragraph."""
    texts = (_with_pictures(text) for _, text in paragraphs(Walk(root).lines))
    return ["".join(_WORD.findall(text.lower())) for text in texts]


def _places(lines: Iterable[Line]) -> Iterator[tuple[range, str]]:
    """Yields each line's place in the source with its words. A formula has none."""
    for line in lines:
        if line.kind != "code":
            formulas = (m for m in line.text.marked("code") if m.element.get("class"))
            text = line.text.omitting((formula.start, formula.stop) for formula in formulas)
            yield range(line.at, line.stop), _with_pictures(text)
        elif line.language != "math":
            for at, code in enumerate(line.text.split("\n"), line.code_start):
                yield range(at, at + 1), code


def _with_pictures(text: Text) -> str:
    return " ".join([text, *(picture.element.get("alt", "") for picture in text.marked("image"))])


def _holds(paragraph: str, words: Iterable[str]) -> bool:
    """Whether the words stand in a paragraph in their order. It may have others, such as emoji."""
    at = 0
    for word in words:
        if (at := paragraph.find(word, at)) < 0:
            return False
        at += len(word)
    return True
