"""A body's own Markdown for another place: with new addresses, and nothing that a page hides."""

from collections.abc import Callable
from html import escape

from knowsite.document.hidden import mark, without_html_code
from knowsite.document.parts import HIDDEN, Flavour
from knowsite.document.rendering import Rendering
from knowsite.regexes import regex

_TITLE = r"""(?: ++(?:"[^"\n]*+"|'[^'\n]*+'|\([^()\n]*+\)))?"""
_ADDRESS = r"(?:[^\s()<\0]|\([^\s()]*+\))++"
_PARTS = regex(
    rf"\]\(\s*+(?P<inline>{_ADDRESS})?(?P<closed>{_TITLE}\))?"
    rf"|\n[ >*+-]*+(?P<label>\[[^\[\]]++\]:)(?: *+(?P<defined>{_ADDRESS}){_TITLE} *+(?=\n))?"
    rf"|<(?!https?:)(?P<tag>[A-Za-z/!?][^<>=]{{0,200}}+=?)|{HIDDEN}{HIDDEN}*+"
)
# A link in a sentence, whose words can stand without their brackets.
_PLAIN_WORDS = regex(r"[ (]\[[^\W\d_][^\[\]<>\\:|\x01]*+")


def relinked(body: str, rendering: Rendering, relink: Callable[[str], str | None]) -> str | None:
    """None where the text may hold more than its page shows, as attributes can.

    `relink` gives None for an address that must not be shown.
    """
    html, text = rendering.html, f"\n{body}\n"
    prose = text
    if "<" in text or "]:" in text:
        prose = f"\n{without_html_code(mark(body, rendering.code, Flavour()).prose)}\n"
    parts, kept = [], 0
    for found in _PARTS.finditer(prose):
        (start, stop), new = found.span(), ""
        if found["tag"]:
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
            if is_a_note or escape(label, quote=False) in html:
                continue
            if not (address := found["defined"]):
                return None
            if f'="{escape(address, quote=False)}"' in html:
                start, stop = found.span("defined")
                if (new := relink(address) or "#" * address.startswith("#")) == "":
                    return None
            elif not address.startswith("#") and prose.lower().count(label[:-1].lower()) > 1:
                return None  # it may be in use, and spelt otherwise in the page
        parts += [text[kept:start], new]
        kept = stop
    return ("".join(parts) + text[kept:]).strip("\n").rstrip()
