"""What a rendered body names of the code: paths, and identifiers that it sets as code."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from typing import Literal

from knowsite.document.anchors import HEADING
from knowsite.document.text import TAG, text_of, unescaped, up_to
from knowsite.regexes import regex

_PIECE = regex(
    rf"<(?:pre[ >]{up_to('pre')}"
    r'|code>([^<\n]{3,200}+)</code>|a [^<>]*?href="([^"]{3,400}+)"[^<>]*+>)'
)
_SLASH = regex(r"/(?<=\w/)")
_WORD_BEFORE = regex(r"(?:(?<![^\s(>\"“'‘])|(?<=&quot;))[\w.-]++\Z")
_REST_OF_PATH = regex(r"[\w./-]*+")
_BLOCK = regex(r"</?(?:p|li|tr|h[1-6]|ul|ol|pre|blockquote)\b[^<>]*+>")
_SENTENCE_END = regex(r"(?<!\b[A-Za-z])(?<!\bej)\.\s|[!?]\s|。")  # not the end of "e.g."
_REACH = 500  # characters of HTML on each side, within which a sentence is looked for

Form = Literal["code", "link", "prose"]


def code_names(html: str) -> Iterator[tuple[Form, str, list[int]]]:
    """Each with its places in the HTML. Blocks of code are left out: many hold examples."""
    places: dict[tuple[Form, str], list[int]] = defaultdict(list)
    start, slash = 0, _next_slash(html, 0)
    for found in _PIECE.finditer(f"{html}<pre></pre>"):  # one more piece ends the last prose
        at, end = found.span()
        if slash < end:
            for path, place in _in_prose(html, start, at):
                places["prose", path].append(place)
            slash = _next_slash(html, end)
        start = end
        if group := found.lastindex:
            places["code" if group == 1 else "link", found[group]].append(at)
    return ((form, unescaped(text).strip(), at) for (form, text), at in places.items())


class Surroundings:
    """What stands around a place in a body."""

    def __init__(self, html: str) -> None:
        self._html = html
        self._headings = [(h.start(), int(h[1]), text_of(h[3])) for h in HEADING.finditer(html)]

    def headings(self, at: int) -> list[str]:
        """Those that it stands under, nearest first."""
        found, deepest = [], 7
        for start, level, text in reversed(self._headings):
            if start < at and level < deepest:
                found.append(text)
                deepest = level
        return found

    def sentence(self, at: int) -> str:
        """Without its code. In a list, with the words that lead up to the list."""
        html = self._html
        before = _BLOCK.split(html[max(at - _REACH, 0) : at])[-1]
        after = _BLOCK.split(html[at : at + _REACH], 1)[0]
        words = _SENTENCE_END.split(_prose(before))[-1] + _SENTENCE_END.split(_prose(after))[0]
        opened = max(html.rfind("<ul", 0, at), html.rfind("<ol", 0, at))
        if opened > max(html.rfind("</ul", 0, at), html.rfind("</ol", 0, at)):
            lead = [b for b in _BLOCK.split(html[max(opened - _REACH, 0) : opened]) if b.strip()]
            words += f" {_SENTENCE_END.split(_prose(lead[-1]).strip())[-1]}" if lead else ""
        return words

    def is_struck_out(self, at: int) -> bool:
        return self._html.rfind("<del>", 0, at) > self._html.rfind("</del>", 0, at)


def _prose(html: str) -> str:
    return unescape(TAG.sub("", re.sub("<code>[^<]*+", " ", html)))


def _next_slash(html: str, start: int) -> int:
    return found.start() if (found := _SLASH.search(html, start)) else len(html)


def _in_prose(html: str, start: int, stop: int) -> Iterator[tuple[str, int]]:
    while slash := _SLASH.search(html, start, stop):
        at = slash.start()
        rest = _REST_OF_PATH.match(html, at, stop)
        start = rest.end() if rest else slash.end()
        if first := _WORD_BEFORE.search(html, max(at - 60, 0), at):
            path = html[first.start() : start].rstrip(".")
            is_in_a_tag = html.rfind("<", 0, at) > html.rfind(">", 0, at)
            if not is_in_a_tag and (path.endswith("/") or "." in path.rpartition("/")[2]):
                yield path, first.start()
