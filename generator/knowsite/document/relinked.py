"""A body's own Markdown for another place: with new addresses, and nothing that a page hides."""

from collections.abc import Callable
from functools import cache
from html import escape

from knowsite.document.hidden import mark, without_html_code
from knowsite.document.parts import HIDDEN, Flavour
from knowsite.document.rendering import Rendering
from knowsite.regexes import regex
from knowsite.substrings import searchable

_TITLE = r"""(?: ++(?:"[^"\n]*+"|'[^'\n]*+'|\([^()\n]*+\)))?"""
_ADDRESS = r"(?:[^\s()<\0]++|\([^\s()]*+\))++"
_INLINE = regex(rf"\]\(\s*+(?P<inline>{_ADDRESS})?(?P<closed>{_TITLE}\))?")
_PARTS = regex(
    _INLINE.pattern
    + rf"|\n[ >*+-]*+(?P<label>\[[^\[\]]++\]:)(?: *+(?P<defined>{_ADDRESS}){_TITLE} *+(?=\n))?"
    r"""|<(?<!<<)(?:a|span) (?:id|name)="[\w:.-]++"></(?:a|span)>"""
    rf"|<(?!https?:)(?P<tag>[A-Za-z/!?][^<>=]{{0,200}}+=?)|{HIDDEN}{HIDDEN}*+"
)
# A link in a sentence, whose words can stand without their brackets.
_PLAIN_WORDS = regex(r"[ (\n]\[[^\W\d_][^\[\]<>\\:|\x01]*+")


def relinked(body: str, rendering: Rendering, relink: Callable[[str], str | None]) -> str | None:
    """None where the text may hold more than its page shows, as attributes can.

    `relink` gives None for an address that must not be shown.
    """
    body = body.encode(errors="replace").decode()  # as the parser saw it
    page, text = searchable(rendering.html), f"\n{body}\n"
    prose, wanted = text, _INLINE
    if "<" in text or "]:" in text:
        wanted = _PARTS
        prose = f"\n{without_html_code(mark(body, rendering.code, Flavour()).prose)}\n"
    parts, kept, defined, lowered = [], 0, set[str](), cache(prose.lower)
    for found in wanted.finditer(prose):
        (start, stop), new = found.span(), ""
        if found.lastgroup == "tag":
            if found["tag"].endswith("="):
                return None
            stop, new = start + 1, "&lt;"
        elif found[0].startswith("]"):
            if not (found["inline"] and found["closed"]):
                return None
            start, stop = found.span("inline")
            if (new := relink(text[start:stop]) or "") == "":
                is_a_link = any(target.text == text[start:stop] for target in rendering.targets)
                start, stop = prose.rfind("[", kept, found.start()), found.end()
                if not (is_a_link and _PLAIN_WORDS.fullmatch(prose, start - 1, found.start())):
                    return None
                new = text[start + 1 : found.start()]
        elif label := found["label"] and text[found.start("label") : found.end("label")]:
            is_a_note = label.startswith("[^") and text.count(label[:-1]) > 1
            shown = escape(label, quote=False)
            if is_a_note or shown in page or shown.replace('"', "&quot;") in page:
                continue
            if not (address := found["defined"]):
                return None
            is_first = (name := label[:-1].lower()) not in defined  # a later one is never used
            defined.add(name)
            if f'="{escape(address, quote=False)}"' in page:
                start, stop = found.span("defined")
                if (new := relink(address) or "#" * address.startswith("#")) == "":
                    return None
            elif is_first and address[0] != "#" and _is_used(name, lowered()):
                return None  # it may be in use, and spelt otherwise in the page
        parts += [text[kept:start], new]
        kept = stop
    return ("".join(parts) + text[kept:]).strip("\n").rstrip()


def _is_used(label: str, lowered: str) -> bool:
    return lowered.count(label) > lowered.count(f"{label}:") + lowered.count(f"{label}(")
