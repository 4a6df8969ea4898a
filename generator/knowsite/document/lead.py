"""The paragraph that best sums up a body."""

import re

from knowsite.document.text import text_of
from knowsite.regexes import regex

_BLOCK = regex(r"<(p|li|h[1-6]|table|pre|blockquote)[ >]")
_BLOCK_END = regex(r"<(?:/(?:p|li)>|[uo]l[ >])")
# Above the first section, "Tickets: 12" is metadata that no reader knew.
_LEFTOVER_FIELD = regex(r"(?:[\w()/-]{1,20} ){0,2}[\w()/-]{1,20}:(?: |$)")
_LEAD_LENGTH = 300


def lead_of(html: str, position: int) -> str:
    """The first paragraph from `position` on, with the list that it introduces."""
    lead, first_heading = "", html.find("<h2")
    while len(lead) < _LEAD_LENGTH and (block := _BLOCK.search(html, position)):
        name = block[1]
        if name not in ("p", "li"):
            if lead:
                break
            position = max(html.find(f"</{name}>", block.end()), block.end())
            continue
        end = _BLOCK_END.search(html, block.end())
        position = end.end() if end else len(html)
        inner = html[block.start() : end.start() if end else None]
        if lead and name != "li" and not lead.endswith(":"):
            break
        text = text_of(inner)
        # A paragraph of links alone is a table of contents or a row of badges.
        if (
            not text
            or "language-math" in inner[:40]
            or ("><a " in inner and not text_of(re.sub(r"<a .*?</a>", "", inner)))
        ):
            continue
        if not lead and position < first_heading and _LEFTOVER_FIELD.match(text):
            continue
        joint = "" if not lead else " " if lead.endswith((":", ".", ";", ",")) else "; "
        lead += joint + text
        if name == "p" and not lead.endswith(":"):
            break
    return _clipped(f"{lead[:-1]} …" if lead.endswith(":") else lead)


def _clipped(text: str) -> str:
    if len(text) <= _LEAD_LENGTH:
        return text
    kept = text[:_LEAD_LENGTH]
    if (sentence := kept.rfind(". ")) > _LEAD_LENGTH // 3:
        return kept[: sentence + 1]
    return (kept.rpartition(" ")[0] or kept).rstrip(",;:") + "…"
