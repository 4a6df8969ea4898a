"""GitHub's `:emoji:` codes."""

import re
from functools import cache

from knowsite.document.text import changed
from knowsite.regexes import regex

# One code, or several in a row; not a part of `10:30:45` or `std::thread::spawn`.
_CODES = regex(r":(?<![A-Za-z0-9:]:)[a-z0-9_+-]{1,60}+:(?::[a-z0-9_+-]{1,60}+:)*+(?![A-Za-z0-9:])")


def with_emoji(html: str) -> str:
    if not _CODES.search(html):
        return html
    return changed(html, lambda text: _CODES.sub(_drawn, text))


def _drawn(codes: re.Match[str]) -> str:
    return "".join(_emoji(f":{name}:") for name in codes[0].strip(":").split("::"))


@cache
def _emoji(code: str) -> str:
    from pymdownx import gemoji_db

    known = gemoji_db.emoji.get(gemoji_db.aliases.get(code, code), {})
    points = known.get("unicode_alt") or known.get("unicode")
    return "".join(chr(int(point, 16)) for point in points.split("-")) if points else code
