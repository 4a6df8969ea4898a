"""Words in prose that may name an entry."""

import re
from collections.abc import Callable, Container, Iterator
from html import unescape
from itertools import chain
from string import ascii_letters
from typing import NamedTuple

from knowsite.document.text import up_to
from knowsite.regexes import regex
from knowsite.substrings import lines_holding

_LORE_ID = r"(?:[^\[\]\s#<>]{1,300}+#)?(?i:ARCH|DEC|CONV)-\d{4}[\w-]{1,200}+"
_MENTION = regex(
    # `[[id]]`, `[[id#heading]]` or `[[id|text]]`; not an index, a citation or a table of contents.
    r"(?<![A-Za-z0-9_\])])(?P<named>\[\[(?! ?(?:\d\d?|_?TOC_?) ?\]) ?\w[\w ./:+-]{0,300}+"
    r"(?:[#|][^\[\]\n]{1,300}+)?\]\])|"
    # `[DEC-…]` and `[scopes/api/DECISIONS.md#DEC-…]` are meant as references, so must resolve.
    rf"\[(?P<reference>{_LORE_ID})\]"
    r"|(?<![\w/.#&-])(?:"
    r"(?P<numbered>(?:[\w-]{1,60}+:)?(?i:ADR)[-_ \xa0]?#?\d{1,5}+|[A-Za-z][\w-]{0,60}+:\d{3,5}+)"
    r"|(?P<id>(?:[\w-]{1,60}+:)?\w{1,60}+(?:-\w{1,60}+){1,30}+)"
    r")(?![\w/-]|\.\w)"
)
# Links, code blocks and headings keep their words; inline code is matched whole.
_WHOLE = "|".join(f"{name}[ >]{up_to(name)}" for name in ("pre", "a", "h[1-6]", "code"))
_NOT_PROSE = regex(f"(<(?:{_WHOLE}|[^<>]*+>))")
_CODE_SPAN = regex(r"<code>[^<\n]*+</code>(?!</a>)")
_BRACKETED = regex(r"(\[\[[^\[\]\n]{1,600}+\]\])|\[([^\[\]\s]{1,600}+)\](?![(:])")
_DATE = regex(r"[\d-]+")
# What is left of a name without its letters. Any byte past ASCII may belong to a digit.
_SHAPES = ("--", "-0", "0-", ":-", ":0", "[[")
_LETTERS = f"{ascii_letters}_".encode()
_DIGITS_AS_ZERO = bytes(48 if byte > 127 or chr(byte).isdigit() else byte for byte in range(256))


class Named(NamedTuple):
    """The parts of `[[name#fragment|text]]`."""

    name: str
    fragment: str
    text: str  # what a reader sees


def named_in(candidate: str) -> Named | None:
    if not candidate.startswith("[["):
        return None
    target, _, text = candidate[2:-2].partition("|")
    name, _, fragment = target.partition("#")
    return Named(name.strip(), fragment.strip(), text.strip() or target.strip())


def find_mentions(html: str) -> Iterator[tuple[str, bool]]:
    """Each candidate, and whether it must resolve in a store of any format."""
    prose = _NOT_PROSE.sub("\n", html)
    for line in _lines_with_a_sign(prose) if may_mention(prose) else ():
        for found in filter(_is_distinctive, _MENTION.finditer(line)):
            name = unescape(found[found.lastindex or 0])
            is_lore_id = found["named"] and re.fullmatch(_LORE_ID, name[2:-2])
            yield name, bool(found["reference"] or is_lore_id)
    for code in filter(may_mention, dict.fromkeys(_CODE_SPAN.findall(html))):
        if whole := _whole_code(code):
            yield whole, False


def link_mentions(html: str, link: Callable[[str, str], str | None]) -> str:
    """`link` is given a candidate and the HTML to show, and answers None for no entry."""

    def replace(found: re.Match[str]) -> str:
        name = found[found.lastindex or 0]
        shown = named.text if (named := named_in(name)) else name.rpartition(".md#")[2]
        return (_is_distinctive(found) and link(unescape(name), shown)) or found[0]

    pieces = _NOT_PROSE.split(html)
    for position, piece in enumerate(pieces):
        if position % 2 == 0:
            if may_mention(piece):
                pieces[position] = _MENTION.sub(replace, piece)
        elif name := _whole_code(piece):
            pieces[position] = link(name, piece) or piece
    return "".join(pieces)


def without_references(text: str, names: Container[str]) -> str:
    """With a stand-in for each of the names that stands in brackets."""

    def stand_in(found: re.Match[str]) -> str:
        if unescape(found[1] or found[2]) not in names:
            return found[0]
        named = named_in(found[0])
        return named.text if named and "|" in found[0] else "[missing entry]"

    return _BRACKETED.sub(stand_in, text)


def may_mention(text: str) -> bool:
    return "-" in text or ":" in text or "ADR" in text or "adr" in text or "[[" in text


def _lines_with_a_sign(prose: str) -> list[str]:
    """A hyphen or a colon stands in most lines, but few have the shape of a distinctive name."""
    shape = prose.encode(errors="replace").translate(_DIGITS_AS_ZERO, _LETTERS).decode()
    by_shape = lines_holding(shape, _SHAPES).values()
    by_word = lines_holding(prose.lower(), ["adr"]).values()
    lines = prose.split("\n")
    return [lines[at] for at in sorted({*chain(*by_shape, *by_word)})]


def _is_distinctive(found: re.Match[str]) -> bool:
    """`read-only` may be an id, but in prose it is far more often just a word."""
    word = found["id"]
    if not word:
        return True
    if _DATE.fullmatch(word):
        return False
    return word.count("-") > 1 or ":" in word or any(map(str.isdigit, word))


def _whole_code(piece: str) -> str | None:
    found = piece.startswith("<code>") and _MENTION.fullmatch(piece, 6, len(piece) - 7)
    return found[found.lastindex or 0] if found and not found["named"] else None
