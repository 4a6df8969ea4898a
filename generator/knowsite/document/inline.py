"""One line of Markdown: as plain text, as its links, and as the value of a field."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from knowsite.document.cmark import parse
from knowsite.document.emoji import with_emoji
from knowsite.document.formulas import Formula, set_formulas_aside, with_formulas
from knowsite.document.hidden import mark, without_comments
from knowsite.document.parts import Flavour
from knowsite.document.sanitise import TooDeep, sanitise
from knowsite.document.text import text_of
from knowsite.regexes import regex

# It stops at the character that opens it, so a search stays linear.
LINK = regex(r"\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\( *+(<[^<>]*+>|(?:[^()\[]|\([^()\[]*+\))*+)\)")
DEFINITION = regex(r"\n {0,3}\[([^\[\]\n^][^\[\]\n]*+)\]:[ \t]*+(\S{1,500})")
_BY_REFERENCE = regex(
    r"`[^`]*+`|\[([^\[\]]*+)\](?:\[([^\[\]]*+)\])?(?![(:])"
    r"""|<a href=["']([^"'<>]*+)["'][^<>]*+>([^<>]*+)</a>"""
)
_MARKED = regex(r"[\[*_`<&\\~]|:\w++:")
_BADGE = regex(r"/badge/(\w{1,20})([-/])((?:[^-/?)\s\"']|--){1,200})\2", re.I)
_DECORATION = regex(
    r"~~[^~]*+~~|<(?:del|s)>[^<]*+|(?<![\w/]):[a-z_0-9+-]{1,40}:|\[!\w++\]|\[[xX]\]"
)
_ALT_TEXT = regex(r"""(?:!\[|alt=["'])(?:(?i:status):? |\w++: )?([\w ]++)""")


def plain(markdown: str) -> str:
    """Links become their text. A tag that is not HTML, as in `List<T>`, stays."""
    if not _MARKED.search(markdown):
        return " ".join(markdown.split())
    # After a word, no mark opens a list or a heading.
    line = "x " + " ".join(without_comments(markdown).split())
    source, formulas = line, list[Formula]()
    if line.count("$") > 1:
        source, formulas = set_formulas_aside(line, mark(line, (), Flavour()).prose)
    html, has_raw_html = parse(source)
    try:
        html = sanitise(with_formulas(html, formulas), source, has_raw_html=has_raw_html)
    except TooDeep:
        return line[2:]
    return text_of(with_emoji(html.replace("<p>x ", "<p>", 1) if html != "<p>x</p>\n" else ""))


def with_addresses(markdown: str, addresses: Mapping[str, str]) -> str:
    """`[text][label]` and `<a href>` as `[text](address)`, so that they can leave their file."""

    def inline(link: re.Match[str]) -> str:
        if link[3] is not None:
            return f"[{link[4]}]({link[3]})"
        address = addresses.get((link[2] or link[1] or "").lower())
        return f"[{link[1]}]({address})" if address else link[0]

    return _BY_REFERENCE.sub(inline, markdown) if addresses or "<a " in markdown else markdown


def badges(markdown: str) -> list[tuple[str, str]]:
    """The label and the message of each badge, as shields.io and badgen.net spell them."""
    return [
        (label, unquote(message).replace("--", "-").replace("_", " "))
        for label, _, message in _BADGE.findall(markdown)
    ]


def undecorated(value: str) -> str:
    """A field's value without ticks, emoji codes and what is struck out; a badge as its words."""
    if "/badge/" in value and (found := badges(value)):
        value = f"{found[0][1]} {plain(value) if '](' in value or '<' in value else ''}"
    return _DECORATION.sub(" ", value)


def spoken(value: str) -> str:
    """An undecorated value as plain text. One that is only a picture says its description."""
    return (plain(value) or " ".join(_ALT_TEXT.findall(value))).strip("\\ ")
