"""HTML from a user's Markdown, cut down to what cannot run, fetch or restyle the page."""

import re
from functools import cache

import nh3
from lxml import etree

from knowsite.model.limits import MAX_BODY_NESTING
from knowsite.syntax.elements import Element

_GENERATED = frozenset(
    re.findall(
        r"\w+",
        "a blockquote br code del em h1 h2 h3 h4 h5 h6 hr img input li ol p pre section span "
        "strong sup table tbody td th thead tr ul",
    )
)
_TAGS = _GENERATED.union(
    re.findall(
        r"\w+",
        "abbr b caption cite col colgroup dd details dfn div dl dt figcaption figure i ins kbd "
        "mark picture q rp rt ruby s samp small source span strike sub summary tfoot tt u var wbr",
    )
)
_MKDOCS_TAGS = _TAGS | {"label", "svg", "path"}  # content tabs and icons
_UNWRAPPED = frozenset({"center", "font", "big", "nobr", "video", "audio"})
NEVER_CLOSED = frozenset({"br", "hr", "img", "input", "col", "wbr", "source", "path"})
_MAY_STAY_OPEN = NEVER_CLOSED | {"p", "li", "td", "th", "tr", "dd", "dt"}

_ATTRIBUTES = {
    "*": {"id", "class", "title", "align", "lang", "dir"},
    "a": {"href", "name", "aria-label"},
    "img": {"src", "alt", "width", "height"},
    "source": {"srcset", "media", "type"},
    "input": {"type", "checked", "disabled", "name"},
    "label": {"for"},
    "ol": {"start", "type"},
    "details": {"open"},
    "td": {"colspan", "rowspan", "style"},
    "th": {"colspan", "rowspan", "scope", "style"},
    "svg": {"viewBox"},
    "path": {"d"},
}
_OUR_NAMES = ("__", "ks-", "md-")  # Material's and our own scripts look these up
_GITHUB_CLASS = re.compile(r"language-\S+|footnotes|footnote-ref|footnote-backref")
_INLINE_IMAGE = re.compile(r"data:image/(?:png|gif|jpe?g|webp|avif);base64,", re.IGNORECASE)
_OTHER_SCHEME = re.compile(r"(?<!http)(?<!https):")
_ALIGNMENT = re.compile(r"text-align: ?(?:left|right|center);?")
TAG = re.compile(r"<(/?)([A-Za-z][^\s/<>]*+)([^<>]*+)>")
_NESTS = "*[not(self::li or self::p or self::code)]"  # a list with its item is one level
_DEEP = etree.XPath("/".join("*" * MAX_BODY_NESTING))
_LEVELS = etree.XPath(f"boolean(.//{_NESTS}[count(ancestor::{_NESTS}) > {MAX_BODY_NESTING + 1}])")
_PLAINLY_KNOWN = "|".join(sorted(_GENERATED))
_DOUBTFUL_TAG = re.compile(rf"<(?!/?(?:{_PLAINLY_KNOWN})[ >]){TAG.pattern[1:]}")
_OPEN_ENDED = re.compile(r"<(?=[?]|!\[CDATA\[|/?(?:script|style|textarea)\b)", re.IGNORECASE)


class TooDeep(Exception):
    """A text nests elements past the limit.

    Browsers and HTML parsers slow to a halt on such nesting.
    """


def sanitise(html: str, *, mkdocs: bool = False) -> str:
    """Removes every tag and attribute that is not allowed.

    `mkdocs` lets through what the site's own Markdown extensions draw.
    """
    return _cleaner(mkdocs).clean(html)


def check_depth(root: Element) -> None:
    """Raises TooDeep past the limit of nesting."""
    if _DEEP(root) and _LEVELS(root):  # the first is quick, and the second exact
        raise TooDeep


def show_unknown_tags(html: str, markdown: str, *, mkdocs: bool = False) -> str:
    """Escapes the tags that are not meant as HTML, or not allowed.

    `List<T>`, `Vec<Table>` and `<script>` are words that the author wants read.
    """
    allowed = _MKDOCS_TAGS if mkdocs else _TAGS
    closed = {name for closes, name, _ in TAG.findall(markdown) if closes}

    def keep_or_show(tag: re.Match[str]) -> str:
        written, name = tag[2], tag[2].lower()
        if name in allowed or name in _UNWRAPPED:
            implied = _GENERATED | _MAY_STAY_OPEN if written == name else {"br", "hr"}
            if tag[3].strip() or written in closed or name in implied:
                return tag[0]
        return f"&lt;{tag[0][1:-1]}&gt;"

    return _OPEN_ENDED.sub("&lt;", _DOUBTFUL_TAG.sub(keep_or_show, html))


@cache
def _cleaner(mkdocs: bool) -> nh3.Cleaner:
    def allowed_value(tag: str, attribute: str, value: str) -> str | None:
        if attribute in ("href", "src"):
            if value.startswith(("http", "#")):
                return value
            bare = re.sub(r"[\x00-\x20]", "", value[:200]).lower()
            if bare.startswith("data:") and not (tag == "img" and _INLINE_IMAGE.match(value)):
                return None
        elif attribute == "srcset":
            return None if _OTHER_SCHEME.search(value) else value
        elif attribute == "class":
            return " ".join(n for n in value.split() if _class_is_allowed(n, mkdocs)) or None
        elif attribute in ("id", "name"):
            if value.startswith(_OUR_NAMES) and not value.startswith(("__tabbed", "__codelineno")):
                return None
        elif attribute == "style":
            return value if _ALIGNMENT.fullmatch(value) else None
        elif attribute == "type" and tag == "input":
            return value if value in ("checkbox", "radio") else "hidden"
        return value

    return nh3.Cleaner(
        tags=set(_MKDOCS_TAGS if mkdocs else _TAGS),
        attributes=_ATTRIBUTES,
        attribute_filter=allowed_value,
        url_schemes={"http", "https", "mailto", "tel", "ftp", "data"},
        link_rel=None,
    )


def _class_is_allowed(name: str, mkdocs: bool) -> bool:
    if mkdocs:
        return name.startswith("md-button") or not name.startswith(_OUR_NAMES)
    return _GITHUB_CLASS.fullmatch(name) is not None
