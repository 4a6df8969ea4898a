"""The ids of headings, as GitHub makes them."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from knowsite.document.structure import OWN_ID as GIVEN_ID
from knowsite.document.text import text_of
from knowsite.regexes import regex

HEADING = regex(r"<h([1-6])([^<>]*+)>((?:[^<]++|<(?!/?h[1-6][ >]))*+)</h\1>")
_OWN_ID = regex(r' id="([^"]++)"')
_NAMED = regex(r'<\w++ (?:[^<>]*? )?(?:id|name)="([^"]++)"')
_DROPPED = regex(r"[^\w\- ]")
_NOT_A_LETTER = regex(r"[\W_]+")
_text_of = lru_cache(maxsize=1024)(text_of)


class Anchor(NamedTuple):
    """A heading as a table of contents lists it."""

    level: int
    anchor: str
    text: str  # plain text


def name_headings(html: str) -> tuple[str, list[Anchor]]:
    """Gives each heading that has no id the one that it asks for with `{#id}`, or GitHub's."""
    ids, anchors = _Ids(), []

    def named(found: re.Match[str]) -> str:
        anchor, opening, rest = read_heading(*found.groups())
        if not opening:
            anchors.append(anchor)
            return found[0]
        if (unique := ids.add(anchor.anchor)) != anchor.anchor:
            anchor = anchor._replace(anchor=unique)
        anchors.append(anchor)
        return f"{opening}{unique}{rest}"

    return HEADING.sub(named, html), anchors


def anchors_of(html: str) -> list[str]:
    """The ids that `name_headings` gives, where no heading has one already."""
    ids = _Ids()
    return [
        ids.add(read_heading(level, "", inner)[0].anchor)
        for level, _, inner in HEADING.findall(html)
    ]


@lru_cache(maxsize=1024)
def read_heading(level: str, attributes: str, inner: str) -> tuple[Anchor, str, str]:
    """With the HTML on each side of the id that it needs. A store's records share most of these."""
    if own := _OWN_ID.search(attributes):
        return Anchor(int(level), unescape(own[1]), _text_of(inner)), "", ""
    given = GIVEN_ID.search(inner) if "{" in inner else None
    inner = inner[: given.start()] if given else inner
    text = _text_of(inner)
    slug = _DROPPED.sub("", given[1] if given else text.lower()).replace(" ", "-") or "section"
    if slug.startswith(("__", "ks-")):  # the page's own ids
        slug = f"-{slug}"
    return Anchor(int(level), slug, text), f'<h{level}{attributes} id="', f'">{inner}</h{level}>'


class _Ids:
    """Hands out one page's ids; a repeated heading gets `-1`, `-2` and so on."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def add(self, slug: str) -> str:
        anchor = slug
        while anchor in self._uses:
            self._uses[slug] += 1
            anchor = f"{slug}-{self._uses[slug]}"
        self._uses[anchor] = 0
        return anchor


def ids_in(html: str) -> list[str]:
    return [unescape(name) for name in _NAMED.findall(html)]


def find_anchor(fragment: str, anchors: Collection[str]) -> str | None:
    """MkDocs and GitLab punctuate ids in other ways, so a link made for them matches too."""
    if fragment in anchors:
        return fragment
    wanted = _letters(fragment.removeprefix("user-content-"))
    return next((anchor for anchor in anchors if _letters(anchor) == wanted), None)


def _letters(anchor: str) -> str:
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", anchor).casefold())
