"""A body as clean HTML, with what the analysis needs to know of it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import unquote

from knowsite.document.anchors import HEADING, ids_in, name_headings
from knowsite.document.cmark import Parsed
from knowsite.document.emoji import with_emoji
from knowsite.document.lead import lead_of
from knowsite.document.mentions import find_mentions
from knowsite.document.parts import Code
from knowsite.document.sanitise import TooDeep, sanitise
from knowsite.document.text import TAG, text_of, up_to
from knowsite.regexes import regex
from knowsite.substrings import searchable
from knowsite.vocabulary import section_of

EXTERNAL = regex(r"[A-Za-z][A-Za-z0-9+.-]*+:|//")
_POINTER = regex(
    r'<(a|img|source) (?:[^<>]*? )?(?:(?:href|src)="(?!https?:)|srcset=")([^"]*+)"([^<>]*+)>'
)
_POSITION_MARK = ' data-sourcepos="'
_POSITION = regex(f'{_POSITION_MARK}[^"]*+"')
# Code, formulas and cells without a letter are looked at, not read.
_NOT_READ = regex(
    rf'<(?:pre[ >]{up_to("pre")}|code class="language-{up_to("code")}|td[^<>]*+>[\W\d]*?</td>)'
)
_UNSPACED = regex("[\u3040-\u30ff\u3400-\u9fff]")
# By byte: a space, what may open a character of `_UNSPACED`, or any other. Splitting is slower.
_AS_SHAPE = bytes(ord(" " if b <= 32 else "U" if 0xE3 <= b <= 0xE9 else "a") for b in range(256))
_GISTS = ("gist", "summary")


class Target(NamedTuple):
    """Something that a body points at."""

    kind: str  # "link", "image", "reference" (in brackets, so it must resolve) or "mention"
    text: str  # the address or id
    block_line: int  # where its paragraph starts; `line_of` finds the very line


class Rendering(NamedTuple):
    """It outlives its `Document`: pages, search and the export are all made from it."""

    html: str = ""  # safe, with its links still as their author wrote them
    targets: tuple[Target, ...] = ()
    anchors: tuple[str, ...] = ()
    lead: str = ""  # the paragraph that best sums it up, as plain text
    is_too_deep: bool = False  # past the limit of nesting, so it shows its source
    code: Sequence[Code] = ()  # the blocks, by the body's lines
    has_diagram: bool = False

    @property
    def text(self) -> str:
        return text_of(self.html)

    @property
    def words(self) -> int:
        """Of prose."""
        return _words(self.html)

    def reworded(self, change: Callable[[str], str]) -> "Rendering":
        return self._replace(html=change(self.html), lead=change(self.lead))


def render(parsed: Parsed, markdown: str, code: Sequence[Code], *, with_text: bool) -> Rendering:
    """`parsed` has positions, is not yet safe, and was made from `markdown`."""
    html = _with_needed_positions(parsed.html) if parsed.has_raw_html else parsed.html
    try:
        html = sanitise(html, markdown, has_raw_html=parsed.has_raw_html)
    except TooDeep:
        return Rendering(f"<pre>{escape(markdown)}</pre>", is_too_deep=True, code=code)
    targets = _pointers(html)
    html, headings = name_headings(_POSITION.sub("", html))
    html = with_emoji(html)
    for name, must_resolve in dict(find_mentions(html)).items():
        targets.append(Target("reference" if must_resolve else "mention", name, 1))
    has_other_ids = parsed.has_raw_html or "[^" in markdown
    anchors = ids_in(html) if has_other_ids else [heading.anchor for heading in headings]
    if not with_text:
        return Rendering("", tuple(targets), tuple(anchors))
    gists = (at for at, heading in enumerate(headings) if section_of(heading.text) in _GISTS)
    gist = next((list(HEADING.finditer(html))[at].end() for at in gists), 0)
    lead = (gist and lead_of(html, gist)) or lead_of(html, 0)
    has_diagram = "language-mermaid" in html
    return Rendering(html, tuple(targets), tuple(anchors), lead, code=code, has_diagram=has_diagram)


def line_of(target: Target, body: str) -> int:
    """The line within the body, from 1."""
    starts = _line_starts(body)
    block = starts[min(target.block_line, len(starts)) - 1]
    spellings = (target.text, unquote(target.text), target.text.replace("&", "&amp;"))
    for start in (block, 0):  # a link's address may be defined further up
        for spelling in spellings:
            if (found := body.find(spelling, start)) >= 0:
                return bisect_right(starts, found)
    return target.block_line


def pictures_in(srcset: str) -> list[str]:
    """The addresses of a `<source>`, without their sizes."""
    return [choice.split()[0] for choice in srcset.split(", ") if choice.strip()]


@lru_cache(maxsize=1)
def _line_starts(body: str) -> list[int]:
    return [0, *(found.end() for found in re.finditer("\n", body))]


def _with_needed_positions(html: str) -> str:
    """Those of the blocks that point somewhere. The sanitiser is slow at every attribute."""
    first, *blocks = html.split(_POSITION_MARK)
    kept = (
        _POSITION_MARK + block if "href" in block or "src" in block else block.partition('"')[2]
        for block in blocks
    )
    return first + "".join(kept)


def _pointers(html: str) -> list[Target]:
    targets, line, searched = [], 1, 0
    for found in _POINTER.finditer(html):
        tag, address, rest = found.groups()
        if "footnote-" in rest or 'id="fnref' in rest:
            continue
        if (start := html.rfind(_POSITION_MARK, searched, found.start())) >= 0:
            number = html[start + 17 : start + 30].partition(":")[0]
            line = int(number) if number.isdecimal() else line
        searched = found.start()
        for each in pictures_in(address) if tag == "source" else [address]:
            if each and not EXTERNAL.match(each):
                targets.append(Target("link" if tag == "a" else "image", unescape(each), line))
    return targets


def _words(html: str) -> int:
    is_all_read = not any(map(searchable(html).__contains__, ("<pre", "<td", "language-")))
    text = TAG.sub("", html if is_all_read else _NOT_READ.sub(" ", html))
    shape = f" {text}".encode(errors="replace").translate(_AS_SHAPE)
    # Two characters of Chinese or Japanese take about as long as a word.
    unspaced = len(_UNSPACED.findall(text)) // 2 if b"U" in shape else 0
    return shape.count(b" a") + shape.count(b" U") + unspaced
