"""What a rendered body says around a word."""

import re
from collections.abc import Iterator
from html import unescape

from knowsite.document.mentions import find_mentions, may_mention
from knowsite.document.rendering import Target
from knowsite.regexes import regex

_OBJECT = regex(
    r"(?:[\s:]|</?(?:strong|em)>|\b(?:the|our|decision|in|of|from|made)\b){0,12}+"
    r'(?:<a [^<>]*?href="([^"]*+)"|((?:<code>[^<]{1,80}</code>|(?i:ADR)[ \xa0]\d++|[^\s<]{1,80})))'
)


def after_cue(html: str, cue: re.Pattern[str]) -> Iterator[Target]:
    """The links and mentions that directly follow a phrase, as in "builds on ADR-3"."""
    blocks = html.replace("</li>", "</p>").split("</p>")
    html = "<p>".join([block for block in blocks if "<a " in block or may_mention(block)])
    for found in cue.finditer(html):
        if following := _OBJECT.match(html, found.end()):
            if following[1] is not None:
                yield Target("link", unescape(following[1]), 1)
            else:
                yield from (Target("mention", name, 1) for name, _ in find_mentions(following[2]))
