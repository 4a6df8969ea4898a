"""What GitHub and Obsidian draw beyond Markdown: formulas, emoji, wiki links, videos and alerts."""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from knowsite.syntax.elements import CODE, Element, new, replace, rewrite_prose

BY_NAME = "[["  # opens an address that gives a file's name, wherever in the vault it is
INLINE_MATH, BLOCK_MATH = "language-inline-math", "language-math"

# A sign of the same kind for Markdown's rules, which stands in for a `$` that opens no formula.
_PLAIN_DOLLAR = "\u20a0"
_DOLLAR = re.compile(r"\\.|\$\$|\$`[^`\n]*+`\$|\$(?=([^\s$][^$\n]*+)(?<![\s\\])\$|)")
# Between two prices or two shell variables stands prose.
_NO_FORMULA = re.compile(
    r"\A[\d.,]++(?: [^\W\d_]{2} |.*(?<![\\\w{])[^\W\d_]{3})| \| |\]\(|</|[(\[]\Z|\A[,.;)]|`|\n"
)
_BEFORE_NO_FORMULA, _AFTER_NO_FORMULA = (
    re.compile(r"[A-Za-z0-9/]"),
    re.compile(r"[A-Za-z0-9${(]|_\w"),
)
# One code, or several in a row; not a part of `10:30:45` or `std::thread::spawn`.
_EMOJI = re.compile(
    r":(?<![A-Za-z0-9:]:)[a-z0-9_+-]{1,60}+:(?::[a-z0-9_+-]{1,60}+:)*+(?![A-Za-z0-9:])"
)
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|#\n]*+)(?:#([^\[\]|\n]*+))?(?:\|([^\[\]\n]*+))?\]\]")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")
_VIDEOS = (".mp4", ".mov", ".webm")
_ALERT = re.compile(r"\[!([A-Za-z]{1,20}+)\][+-]?([^\n]*+)\n?")


class Alert(NamedTuple):
    kind: str  # in lower case, as "note"
    title: str  # its author's, if any

    @property
    def style(self) -> str:
        """The kind of Material's admonition that looks most like it."""
        return {"important": "info", "caution": "danger"}.get(self.kind, self.kind)


def with_plain_dollars(source: str, render: Callable[[str], str]) -> str:
    """Renders Markdown so that the dollars of prices and shell variables open no formula."""
    if "$" not in source or _PLAIN_DOLLAR in source:
        return render(source)
    closer = -1  # of the formula at hand

    def masked(found: re.Match[str]) -> str:
        nonlocal closer
        if found[0] != "$" or found.start() == closer:
            return found[0]
        tex, start, stop = found[1], found.start(), found.end(1) + 1
        if tex and is_a_formula(source[start - 1 : start], tex, source[stop : stop + 2]):
            closer = stop - 1
            return "$"
        return _PLAIN_DOLLAR

    html = render(_DOLLAR.sub(masked, source))
    return html.replace(_PLAIN_DOLLAR, "$").replace(quote(_PLAIN_DOLLAR), "$")


def is_a_formula(before: str, tex: str, after: str) -> bool:
    """Whether a text between two dollar signs is a formula, given what stands on either side."""
    return not (
        _NO_FORMULA.search(tex)
        or _BEFORE_NO_FORMULA.match(before[-1:])
        or _AFTER_NO_FORMULA.match(after)
    )


def mark_formulas(root: Element) -> None:
    """Makes each formula code of its own language."""
    for element in root.findall(".//*[@data-math-style]"):
        is_block = element.attrib.pop("data-math-style") == "display"
        element.tag = "code"
        element.set("class", BLOCK_MATH if is_block else INLINE_MATH)


def draw_emoji(root: Element, source: str) -> None:
    """Replaces GitHub's `:emoji:` codes."""

    def drawn(text: str) -> list[str | Element] | None:
        return None if text.startswith("http") else [_EMOJI.sub(_emoji_of, text)]

    if _EMOJI.search(source):
        rewrite_prose(root, drawn, CODE)


def link_notes(root: Element, source: str) -> None:
    """Makes Obsidian's `[[note|text]]` and `![[picture.png]]` ordinary links and images."""

    def linked(text: str) -> list[str | Element] | None:
        parts: list[str | Element] = []
        kept = 0
        for found in _WIKI_LINK.finditer(text):
            is_escaped = f"\\[[{found[2]}" in source or f"[[{found[2]}" not in source
            if (found[2].strip() or found[3]) and not is_escaped:
                parts += [text[kept : found.start()], _wiki_link(found)]
                kept = found.end()
        return [*parts, text[kept:]] if parts else None

    rewrite_prose(root, linked, CODE | {"a"})


def link_videos(root: Element) -> None:
    """Replaces each video with a link to its file, since only pictures are copied to a site."""
    for element in list(root.iter("video", "audio", "img")):
        sources = (each.get("src") for each in element.iter())
        address = next(filter(None, sources), "")
        if element.tag != "img" or address.lower().endswith(_VIDEOS):
            name = element.get("alt") or element.get("title") or posixpath.basename(address)
            replace(element, new("a", name, {"href": address}) if address else "")


def take_alert(quote: Element) -> Alert | None:
    """Removes the `[!NOTE]` that opens a block quote, and tells what it said."""
    first = quote[0] if len(quote) and quote[0].tag == "p" else None
    found = _ALERT.match(first.text or "") if first is not None else None
    if first is None or found is None:
        return None
    # A title that goes on in another element stays in the text.
    is_whole = found[0].endswith("\n") or not len(first) or first[0].tag == "br"
    first.text = found.string[found.end() if is_whole else found.start(2) :].lstrip()
    if is_whole and not first.text and len(first) and first[0].tag == "br":
        replace(first[0])
    if not len(first) and not first.text:
        replace(first)
    return Alert(found[1].lower(), found[2].strip() if is_whole else "")


def _emoji_of(codes: re.Match[str]) -> str:
    return "".join(_emoji(f":{name}:") for name in codes[0].strip(":").split("::"))


@cache
def _emoji(code: str) -> str:
    from pymdownx import gemoji_db

    known = gemoji_db.emoji.get(gemoji_db.aliases.get(code, code), {})
    points = known.get("unicode_alt") or known.get("unicode")
    return "".join(chr(int(point, 16)) for point in points.split("-")) if points else code


def _wiki_link(found: re.Match[str]) -> Element:
    name, fragment, shown = ((found[group] or "").strip() for group in (2, 3, 4))
    address = quote(f"{BY_NAME}{name}", errors="replace") if name else ""
    if fragment and not fragment.startswith("^"):  # a block's id is not kept
        address += f"#{quote(fragment.rpartition('#')[2], errors='replace')}"
    if found[1] and name.lower().endswith(_PICTURES):
        width = shown.partition("x")[0]
        size = {"width": width} if width.isdecimal() else {"alt": shown}
        return new("img", None, {"src": address, **size})
    return new("a", shown or " › ".join(filter(None, (name, fragment))), {"href": address or "#"})
