"""Tells a text's prose from its code and from what a preview hides, character by character."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from knowsite.document.parts import CODE, HIDDEN, Code, Comment, Flavour
from knowsite.regexes import regex

# A span's end is looked for only so far, which keeps the scan linear.
# Each choice opens with a plain character, which lets the search skip the rest quickly.
_SPAN = r"`(?P<ticks>`*+)(?:[^`\n\0]++|\n(?![ \t>]*+(?:\n|[-*+#|] ))|`++){0,40}?`(?P=ticks)(?!`)"
_LIQUID = r"\{%-? *+comment *+-?%\}"
_END_OF_LIQUID = regex(r"\{%-? *+endcomment *+-?%\}")
# A link's definition that leads nowhere, as in `[//]: # (a remark)`.
_DEFINED = r"""(?m:^) {0,3}\[[^\[\]\n]{1,80}+\]: *+(?:#|<>) ++[("'](?P<remark>.*)[)"'] *+(?m:$)"""
_MARKS = rf"{_SPAN}|``*+|\\[`<%]|<!--|%%|\{{/\*|{_LIQUID}|{_DEFINED}"
_SPAN_OR_TICKS = regex(rf"`(?:{_SPAN[1:]}|`*+)")
_OPENING = regex(_MARKS)
_OPENING_IN_MDX = regex(
    rf"{_MARKS}|(?:import |export )(?:(?<=\A.{{7}})|(?<=\A\n.{{7}})|(?<=[\n\0]\n.{{7}}))"
)
_HTML_CODE = regex(r"<(pre|code|kbd|samp)\b[^<>]*+>(?:[^<]++|<(?!/?\1\b))*+</\1>", re.I)
_CLOSERS = {"<!--": "-->", "%%": "%%", "{/*": "*/}"}
_DOCUSAURUS = ("'@theme/", "'@site/")  # it reads any Markdown file as MDX


class Marked(NamedTuple):
    """`prose` is the text with CODE or HIDDEN for each such character but a line's end."""

    prose: str
    comments: Sequence[Comment] = ()
    ranges: Sequence[tuple[int, int]] = ()  # of the comments


def may_hide(text: str, flavour: Flavour) -> bool:
    """A quick test, which spares most texts the scan."""
    if "]:" in text and re.search(_DEFINED, text):
        return True
    return (
        "<!--" in text
        or "endcomment" in text
        or (flavour.vault and "%%" in text)
        or _may_be_mdx(text, flavour)
    )


def _may_be_mdx(text: str, flavour: Flavour) -> bool:
    return flavour.mdx or ("'@" in text and any(mark in text for mark in _DOCUSAURUS))


def mark(text: str, code: Sequence[Code], flavour: Flavour, first_line: int = 1) -> Marked:
    lines = text.split("\n")
    for block in code:
        lines[block.start : block.stop] = [CODE * len(n) for n in lines[block.start : block.stop]]
    source = "\n".join(lines)
    if not may_hide(text, flavour) and "\\`" not in source:  # one plain sign is far quicker to find
        return Marked(_SPAN_OR_TICKS.sub(_as_code, source))

    parts: list[str] = []
    comments, ranges = [], []
    kept, position, line, counted = 0, 0, first_line, 0
    never_closed: set[str] = set()
    opening = _OPENING_IN_MDX if _may_be_mdx(text, flavour) else _OPENING
    while found := opening.search(source, position):
        start, position = found.span()
        if found["ticks"] is not None:
            parts += [source[kept:start], _filled(found[0], CODE)]
            kept = position
        elif found[0][0] not in "`\\" and (hidden := _hidden(found, text, flavour, never_closed)):
            inner, position, is_closed = hidden
            line, counted = line + text.count("\n", counted, start), start
            comments.append(Comment(line, inner, is_closed))
            ranges.append((start, position))
            parts += [source[kept:start], _filled(text[start:position], HIDDEN)]
            kept = position
    return Marked("".join(parts) + source[kept:], comments, ranges)


def without_html_code(prose: str) -> str:
    """With CODE for what `<pre>` and `<code>` hold, too."""
    return _HTML_CODE.sub(lambda code: _filled(code[0], CODE), prose) if "</" in prose else prose


def emptied(text: str, ranges: Sequence[tuple[int, int]]) -> str:
    """Each comment stays as an empty one on the same lines, since it can part two lists."""
    parts, kept = [], 0
    for start, end in ranges:
        further = text[start:end].split("\n")[1:]
        margins = (line[: len(line) - len(line.lstrip(" \t>"))] for line in further)
        # At the start of a line, a comment would turn the words after it into raw HTML.
        is_followed = not text.startswith("<!--", start) and text[end : end + 1] not in "\n"
        if is_followed and not further:
            parts.append(text[kept:start])
        else:
            parts += [text[kept:start], "<!--", *(f"\n{margin}." for margin in margins), " -->"]
        kept = end
    return "".join(parts) + text[kept:]


def without_comments(text: str) -> str:
    """For a value outside any body, such as one in front matter."""
    if "<!--" not in text:
        return text
    return unhidden(text, mark(f"{text} -->", (), Flavour()).prose)


def unhidden(text: str, prose: str) -> str:
    return "".join(each for each, kind in zip(text, prose, strict=False) if kind != HIDDEN)


def _hidden(
    found: re.Match[str], text: str, flavour: Flavour, never_closed: set[str]
) -> tuple[str, int, bool] | None:
    """What an opening hides, where that ends, and whether it is closed."""
    opener, (start, inside) = found[0], found.span()
    if found["remark"] is not None:
        return found["remark"], inside, True
    if opener.startswith("{%"):
        closer = None if "{%" in never_closed else _END_OF_LIQUID.search(text, inside)
        never_closed.update(() if closer else ["{%"])
        return (text[inside : closer.start()], closer.end(), True) if closer else None
    if opener not in _CLOSERS:  # an import or an export
        end = text.find("\n\n", start)
        statement = text[start : end if end >= 0 else None].rstrip("\n")
        is_module = flavour.mdx or any(mark in statement for mark in _DOCUSAURUS)
        return (statement, start + len(statement), True) if is_module else None
    if (opener == "%%" and not flavour.vault) or (opener == "{/*" and not flavour.mdx):
        return None
    if opener not in never_closed and (end := text.find(_CLOSERS[opener], inside)) >= 0:
        return text[inside:end], end + len(_CLOSERS[opener]), True
    never_closed.add(opener)
    opens_its_line = not text[max(start - 80, 0) : start].rpartition("\n")[2].strip(" \t>")
    return (text[inside:], len(text), False) if opens_its_line or opener == "%%" else None


def _as_code(found: re.Match[str]) -> str:
    return found[0] if found["ticks"] is None else _filled(found[0], CODE)


def _filled(text: str, filler: str) -> str:
    if "\n" not in text:
        return filler * len(text)
    return "\n".join(filler * len(line) for line in text.split("\n"))
