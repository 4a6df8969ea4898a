"""A record's body is its file with the header emptied, so only the top needs parsing again."""

from collections.abc import Sequence
from itertools import compress, count
from operator import ne

from knowsite.document.cmark import Parsed, parse
from knowsite.regexes import regex

# At the margin, no list, quote or fence runs across a heading.
_HEADING = regex(r'<h[1-6] data-sourcepos="(\d++):1-')
# HTML, a second kind of line end, and a link's or a footnote's definition.
_REACHES_DOWN = regex(r"<(?!https?://[^\s<>]*+>)|\r|\]:|\[\^")


def reparsed(parsed: Parsed, before: Sequence[str], after: Sequence[str]) -> Parsed | None:
    """What `after` parses to, given `parsed` with the positions of `before`. None in any doubt."""
    last = max(compress(count(1), map(ne, before, after)), default=1)
    kept = next((found for found in _HEADING.finditer(parsed.html) if int(found[1]) > last), None)
    if not kept or parsed.has_raw_html:
        return None
    stop = int(kept[1])
    tops = "\n".join([*before[:stop], *after[:stop]])
    if not after[stop - 1].startswith("#") or _REACHES_DOWN.search(tops):
        return None
    top = parse("\n".join(after[:stop]), positions=True).html
    above, heading, _ = top.partition(kept[0])
    if not heading or "[" in above:  # it may be a link that is defined further down
        return None
    return Parsed(above + parsed.html[kept.start() :], has_raw_html=False)
