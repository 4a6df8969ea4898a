"""Reads and edits HTML that MkDocs, a theme or another plugin has rendered.

No tree is made of it: a plugin may have left a placeholder that needs every other byte as it is.
"""

import re
from collections.abc import Callable
from html import escape, unescape

_COMMENT = re.compile(r"(<(script|style|textarea)\b.*?</\2\s*>)|<!--.*?(?:-->|\Z)", re.S | re.I)
_BRACKET = re.compile(r"(<(script|style)\b.*?</\2\s*>)|[{\[]", re.S | re.I)
_INDENTATION = re.compile(r"(<(pre|textarea)\b.*?</\2>)|\n\s+", re.S)
_OPENING_HEADING = re.compile(r"\s*+<h1\b.*?</h1>", re.S)
_LINK = re.compile(r'(<a\s[^<>]*?\bhref=")([^"]*+)("[^<>]*+>)(.*?)</a>', re.S)
_FOLDER_LINK = re.compile(r'(<a\s[^<>]*?\bhref="(?!/)[^":?#]*/)(?=["?#])')
_IMAGE = re.compile(r'<img\s[^<>]*?\bsrc="([^"]*+)"')
_ADDRESS = re.compile(r' (?:href|src)="([^"]*+)"')
_TAG = re.compile(r"<[A-Za-z/][^<>]*+>")


def without_html_comments(html: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "", html) if "<!--" in html else html


def without_markers(html: str) -> str:
    """Writes brackets as entities, since a plugin may act on `{{ x }}` in a page."""
    return _BRACKET.sub(lambda found: found[1] or f"&#{ord(found[0])};", html)


def without_indentation(html: str) -> str:
    return _INDENTATION.sub(lambda found: found[1] or "\n", html)


def without_tags(html: str, gap: str = "") -> str:
    """Puts `gap` in the place of each tag. Entities stay."""
    return _TAG.sub(gap, html)


def opening_heading(html: str) -> str:
    """Returns the `<h1>` with which the HTML opens, if it does."""
    return found[0] if (found := _OPENING_HEADING.match(html)) else ""


def addresses_in(html: str) -> list[str]:
    return list(map(unescape, _ADDRESS.findall(html)))


def images_in(html: str) -> list[str]:
    return list(map(unescape, _IMAGE.findall(html)))


def with_index_files(html: str) -> str:
    """Adds `index.html` to each relative link to a folder."""
    return _FOLDER_LINK.sub(lambda found: f"{found[1]}index.html", html)


def with_addresses(html: str, rewrite: Callable[[str], str | None]) -> str:
    """Gives each link the address that `rewrite` returns. For None, only its text stays."""

    def rewritten(link: re.Match[str]) -> str:
        address = rewrite(old := unescape(link[2]))
        if address is None:
            return link[4]
        return link[0] if address == old else f"{link[1]}{escape(address)}{link[3]}{link[4]}</a>"

    return _LINK.sub(rewritten, html)
