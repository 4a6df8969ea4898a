"""Words in prose that may name an entry."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from knowsite.model.body import Target
from knowsite.syntax.elements import CODE, HEADINGS, Element, new, replace, rewrite_prose
from knowsite.syntax.lines import Line, paragraphs
from knowsite.syntax.text import Text

_LORE_ID = r"(?:[^\[\]\s#<>]{1,300}+#)?(?i:ARCH|DEC|CONV)-\d{4}[\w-]{1,200}+"
_MENTION = re.compile(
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
_HYPHEN_OF_A_NAME = re.compile(r"-(?:\w++-|\w*\d)")
_DIGIT_BEFORE_A_HYPHEN = re.compile(r"\d\w*+-")
_COLON_OF_A_NAME = re.compile(r":\w")
# Links, blocks of code and headings keep their words; inline code is matched whole.
_NOT_PROSE = CODE | {"a", *HEADINGS}
_BEFORE_AN_OBJECT = re.compile(r"(?:[\s:]|\b(?:the|our|decision|in|of|from|made)\b){0,12}+")
_BRACKETED = re.compile(r"(\[\[[^\[\]\n]{1,600}+\]\])|\[([^\[\]\s]{1,600}+)\](?![(:])")
_DATE = re.compile(r"[\d-]+")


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


def mentions_in(line: Line) -> Iterator[Target]:
    """Yields each word in a line that may name an entry.

    One in a lore id's brackets must resolve, in a store of any format.
    """
    text = line.text
    if line.kind not in ("text", "row") or not _may_hold_a_name(text):
        return
    prose = text.without("link", "code")
    for found in _names_in(prose) if prose is text or _may_hold_a_name(prose) else ():
        name = found[found.lastindex or 0]
        if found["named"] and not line.spells(name.partition("|")[0]):
            continue  # its author escaped the brackets
        must_resolve = found["reference"] or (found["named"] and re.fullmatch(_LORE_ID, name[2:-2]))
        yield Target("reference" if must_resolve else "mention", name, line.at + 1)
    for code in text.marked("code"):
        if not text.mark_at(code.start, "link") and (name := _whole(text[code.start : code.stop])):
            yield Target("mention", name, line.at + 1)


def after_cue(lines: Sequence[Line], cue: re.Pattern[str]) -> Iterator[Target]:
    """Yields the links and mentions that directly follow a phrase, as in "builds on ADR-3"."""
    for line, text in paragraphs(line for line in lines if line.kind != "code"):
        for found in cue.finditer(text):
            gap = _BEFORE_AN_OBJECT.match(text, found.end())
            yield from _target_at(text, found.end(), gap.end() if gap else found.end(), line.at + 1)


def link_mentions(
    root: Element, link: Callable[[str, Element], list[str | Element] | None]
) -> None:
    """Replaces each name of an entry in a tree with a link.

    `link` is given a name and what to show for it, and answers None for no entry.
    """

    def linked(text: str) -> list[str | Element] | None:
        parts: list[str | Element] = []
        kept = 0
        for found in _names_in(text) if _may_hold_a_name(text) else ():
            name = found[found.lastindex or 0]
            shown = named.text if (named := named_in(name)) else name.rpartition(".md#")[2]
            if reference := link(name, new("a", shown)):
                parts += [text[kept : found.start()], *reference]
                kept = found.end()
        return [*parts, text[kept:]] if parts else None

    spans = [code for code in root.iter("code") if not list(code.iterancestors(*_NOT_PROSE))]
    rewrite_prose(root, linked, _NOT_PROSE)
    for code in spans:
        shown = new("a")
        shown.append(new("code", code.text))
        if (name := _whole(code.text or "")) and (reference := link(name, shown)):
            replace(code, *reference)


def without_references(text: str, names: Container[str]) -> str:
    """Puts a stand-in for each of the names that stands in brackets in a text."""

    def stand_in(found: re.Match[str]) -> str:
        if (found[1] or found[2]) not in names:
            return found[0]
        named = named_in(found[0])
        return named.text if named and "|" in found[0] else "[missing entry]"

    return _BRACKETED.sub(stand_in, text)


def _target_at(text: Text, earliest: int, position: int, line: int) -> Iterator[Target]:
    links = (mark for mark in text.marked("link") if earliest <= mark.start <= position)
    if link := next(links, None):
        yield Target("link", link.address, line)
    elif (found := _MENTION.match(text, position)) and (
        _is_distinctive(found) or text.mark_at(position, "code")
    ):
        yield Target("mention", found[found.lastindex or 0], line)


def _may_hold_a_name(text: str) -> bool:
    """Whether a text has any sign of a name. Most have none, and are spared the longer search."""
    if "[" in text or "adr" in text.lower() or _COLON_OF_A_NAME.search(text):
        return True
    return "-" in text and bool(
        _HYPHEN_OF_A_NAME.search(text) or _DIGIT_BEFORE_A_HYPHEN.search(text)
    )


def _names_in(text: str) -> Iterator[re.Match[str]]:
    return filter(_is_distinctive, _MENTION.finditer(text))


def _is_distinctive(found: re.Match[str]) -> bool:
    """Whether a match looks enough like a name to count in prose.

    `read-only` may be an id, but in prose it is far more often just a word.
    """
    word = found["id"]
    if not word:
        return True
    if _DATE.fullmatch(word):
        return False
    return word.count("-") > 1 or ":" in word or any(map(str.isdigit, word))


def _whole(code: str) -> str | None:
    """Returns the name that a span of code holds, if that is all it holds."""
    found = _MENTION.fullmatch(code)
    return found[found.lastindex or 0] if found and not found["named"] else None
