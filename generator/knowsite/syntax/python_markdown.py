"""Finds the lines that comrak shows and Python-Markdown hides, in a text written for MkDocs.

The two differ on raw HTML, on link definitions and on lists of attributes. So the text is rendered
as MkDocs would render it, and what that hides is looked for among the lines.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote

from markdown import Markdown

from knowsite.syntax.elements import Element, all_text, load
from knowsite.syntax.hidden import UNSHOWN_TAGS, shown_by_mkdocs
from knowsite.syntax.lines import Line

# Those that hide something, or that read Markdown inside an indented block.
_EXTENSIONS = (
    *("admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables"),
    *("pymdownx.details", "pymdownx.highlight", "pymdownx.superfences", "pymdownx.tabbed"),
)
_SETTINGS = {"pymdownx.highlight": {"use_pygments": False}}
_DEFINITION = re.compile(r"[\s>]*+\[([^\[\]]*+)\]:")
# What is left of a hidden block once its words are gone: its attributes, or its tags.
_REMNANT = re.compile(rf"\{{:[^{{}}]*(?:hidden|none)[^{{}}]*+\}}|</?(?:{UNSHOWN_TAGS})\b[^<>]*+>")
_TAG_OR_ATTRIBUTES = re.compile(r"</?[A-Za-z][^<>]*+>|\{[^{}]*+\}")
_WORD = re.compile(r"[^\W_]++")


class Hidden(NamedTuple):
    lines: set[int]  # by their indexes in the source
    definitions: str  # of the text's links, as comrak reads them, since those lines may hold some


def hidden_by_mkdocs(source: str, lines: Sequence[Line]) -> Hidden:
    """Returns which of a text's lines say something that its page in MkDocs would hide.

    That a line is missing from the page is not enough, since the two parsers also spell links,
    footnotes and boxes differently. It must have the words of something hidden too.
    """
    converter = Markdown(extensions=_EXTENSIONS, extension_configs=_SETTINGS)
    root, texts = shown_by_mkdocs(html := converter.convert(source), source)
    page, links = "".join(_words(all_text(root))), converter.references
    # An empty link, as in `[](a remark)`, is a common way to write a comment.
    texts += (a.get("href", "") for a in root.iter("a") if not (len(a) or a.text))
    pieces = [own for text in texts for line in text.split("\n") if (own := _words(unescape(line)))]

    def is_hidden(text: str, written: str) -> bool:
        defined = _DEFINITION.match(written)
        if _REMNANT.fullmatch(text) or (defined and defined[1].strip().lower() in links):
            return True
        words = _words(text)
        is_like_one = any(_holds(words, piece) or _holds(piece, words) for piece in pieces)
        return is_like_one and "".join(words) not in page

    hidden = {at for place, *line in _places(lines) if is_hidden(*line) for at in place}
    # A picture has no words to go by.
    unseen = _pictures(load(html)) - _pictures(root)
    for line in lines if unseen else ():
        if any(unquote(mark.address) in unseen for mark in line.text.marked("image")):
            hidden.update(range(line.at, line.stop))
    return Hidden(hidden, "".join(f"\n\n[{label}]: <{to}>" for label, (to, _) in links.items()))


def _places(lines: Iterable[Line]) -> Iterator[tuple[range, str, str]]:
    """Yields each line's place in the source, its words, and its source where it is no code."""
    for line in lines:
        if line.kind != "code":
            yield range(line.at, line.stop), line.text, line.written
        else:
            for at, code in enumerate(line.text.split("\n"), line.code_start):
                yield range(at, at + 1), code, ""


def _pictures(root: Element) -> set[str]:
    return {unquote(image.get("src", "")) for image in root.iter("img")}


def _words(text: str) -> list[str]:
    return _WORD.findall(_TAG_OR_ATTRIBUTES.sub(" ", text).lower())


def _holds(longer: Iterable[str], words: Iterable[str]) -> bool:
    """Whether the words stand among others in their order."""
    rest = iter(longer)
    return all(word in rest for word in words)
