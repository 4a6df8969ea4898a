"""HTML as plain words."""

from collections.abc import Callable
from html import unescape

from knowsite.regexes import regex
from knowsite.substrings import searchable


def up_to(closing: str) -> str:
    """A pattern for the rest of an element. `.*?` would be tried anew at every character."""
    return rf"[^<]*+(?:<(?!/{closing}>)[^<]*+)*+</{closing}>"


TAG = regex(r"<[^<>]*+>")
_UNSPOKEN = regex(r'<(?:sup class="footnote-ref">.*?</sup>|a [^<>]*class="headerlink".*?</a>)')
# With an alert's marker go the marks of MkDocs' and Docusaurus' boxes, which GitHub shows raw.
_BOX_OPENING = regex(r"(<p>|\n)(?:(?:&gt; )?\[![A-Za-z]++\][+-]?|:::++\w*+|(?:!!!|\?\?\?\+?) \w++)")
_BOX_SIGNS = ("[!", ":::", "!!! ", "???")
_LITERAL = regex(
    rf'(<(?:pre[ >]{up_to("pre")}|code[ >]{up_to("code")}|a href="([^"]*+)">\2</a>|[^<>]*+>))'
)


def unescaped(html: str) -> str:
    """Nearly all entities are the four that cmark writes, and `unescape` is slow at each."""
    if "&" not in html:
        return html
    text = html.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"')
    return text.replace("&amp;", "&") if text.count("&") == text.count("&amp;") else unescape(html)


def text_of(html: str) -> str:
    text = " ".join(filter(None, spaced_text_of(html).split("\n"))).strip()
    # Splitting is the costly part, and most text has single spaces alone.
    return text if "  " not in text and text.isprintable() else " ".join(text.split())


def spaced_text_of(html: str) -> str:
    """With its lines and its runs of spaces."""
    if "<" in html:
        signs = searchable(html)
        if '"footnote-ref"' in signs or '"headerlink"' in signs:
            html = _UNSPOKEN.sub("", html)
        if any(map(signs.__contains__, _BOX_SIGNS)):
            html = _BOX_OPENING.sub(r"\1", f"\n{html}")[1:]
        html = TAG.sub("", html.replace("<br>", " ") if "<br>" in signs else html)
    return unescaped(html)


def changed(html: str, prose: Callable[[str], str], literal: Callable[[str], str] = str) -> str:
    """Changes the text between tags, and apart from it the tags, code and bare addresses."""
    pieces = enumerate(_LITERAL.split(html))
    return "".join((prose, literal)[at % 3](piece) for at, piece in pieces if at % 3 < 2)
