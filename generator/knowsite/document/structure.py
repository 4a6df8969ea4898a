"""The code blocks and headings of a body, as GitHub's parser finds them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from knowsite.document.lines import margin
from knowsite.document.parts import CODE, Code, Heading
from knowsite.regexes import regex
from knowsite.substrings import searchable
from knowsite.vocabulary import meaning_of, section_of

_CODE = regex(
    r'<pre data-sourcepos="(\d++):(\d++)-(\d++):\d++"><code(?: class="language-([^"]*+)")?>([^<]*+)'
)
_HEADING = regex(r'<h([1-6]) data-sourcepos="(\d++):')
# The indented text of an admonition, a tab or a definition, which GitHub would read as code.
_OPENERS = ("!!! ", "???", "=== ", ":   ")
_MKDOCS_OPENER = regex(r"\n( *+)(?:(?:!!!|\?\?\?\+?|===) |:   )")
# Headings that GitHub shows as text, or that are HTML, but that their authors meant.
_MEANT = regex(
    r"(#{2,6}+(?=[A-Z])|#(?=[A-Z][a-z]+ |ADR|\d+\. )|#{1,6}+(?=[\xa0\u3000]))"
    r"|\s*+<h([1-6])[^<>]*+>(.{1,1000})</h[1-6]>\s*+$"
)
OWN_ID = regex(r" ?\{:? ?#([\w-]++)[^{}\n]*+\}\s*+$")  # as `attr_list` writes it


def unindented(text: str, *, openers: bool = True) -> str:
    """The text of MkDocs' containers, at their own margin. Every line keeps its number."""
    may_open = any(map(searchable(text).__contains__, _OPENERS)) and "\n    " in text
    if not may_open or not _MKDOCS_OPENER.search(f"\n{text}"):
        return text
    lines, margins = [], list[int]()
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip(" "))
        while margins and line.strip() and indent < margins[-1]:
            margins.pop()
        removed = min(4 * len(margins), indent)
        if opener := _MKDOCS_OPENER.match(f"\n{line}"):
            margins.append(len(opener[1]) + 4)
            line = line if openers or line.lstrip()[0] == ":" else ""
        lines.append(line[removed:])
    return "\n".join(lines)


def code_blocks(html: str, lines: Sequence[str]) -> Iterator[Code]:
    """`html` has positions, and was made from `lines`."""
    for first, column, last, language, code in _CODE.findall(html):
        if not 0 <= (start := int(first) - 1) < len(lines):
            continue
        opening = lines[start].encode(errors="replace")[int(column) - 1 :].lstrip()
        fence = opening[:3].decode(errors="replace")
        # Indented code may itself open with a fence, which is then its first line.
        is_fenced = fence in ("```", "~~~") and (bool(language) or not _shows(code, lines[start]))
        stop = min(start + code.count("\n") + is_fenced, len(lines))
        is_closed = not is_fenced or (stop < min(int(last), len(lines)) and fence in lines[stop])
        block = Code(start, stop + (is_fenced and is_closed), language, is_fenced, is_closed)
        if is_fenced or not _is_only_set_off(start, lines):
            yield block


def headings(html: str, visible: Sequence[str], offset: int) -> list[Heading]:
    """`visible` holds the whole file, and `html` was made from its lines after `offset`."""
    found = {}
    for level, first in _HEADING.findall(html):
        start = offset + int(first) - 1
        if start < len(visible) and (heading := _at(visible, start, int(level))):
            found[start] = heading
    if "#" not in html and html.count("</h") == len(found):
        return list(found.values())
    for at, line in enumerate(visible):
        if ("#" in line or "<" in line) and at not in found and (meant := _MEANT.match(line)):
            level, text = (len(meant[1]), line[meant.end() :]) if meant[1] else meant.group(2, 3)
            found[at] = Heading(int(level), text.strip(), at, at + 1)
    return [found[start] for start in sorted(found)]


def _shows(code: str, line: str) -> bool:
    return margin(line.expandtabs(4)) >= 4 and code.lstrip()[:3] == line.strip()[:3]


def _is_only_set_off(start: int, lines: Sequence[str]) -> bool:
    """Whether indented lines are entries or metadata, which their author did not mean as code."""
    if lines[start].lstrip().startswith(("- [", "* [", "+ [")):
        return True
    above = next((lines[at] for at in range(start - 1, -1, -1) if lines[at].strip()), "==")
    if not above.startswith("#"):
        return above.startswith("==")
    is_title = above.startswith("# ") and not section_of(above)
    return (
        is_title
        or section_of(above) == "metadata"
        or meaning_of(above) in ("status", "date", "marking")
    )


@lru_cache(maxsize=1024)
def _after_hashes(line: str, level: int) -> str | None:
    """A store's records share most of their headings."""
    if not line.startswith("#" * level) or line[level : level + 1] not in " \t":
        return None
    text = line[level:].strip()
    text = text.rstrip("#") if text.rstrip("#").endswith(" ") else text
    return OWN_ID.sub("", text).strip()


def _at(visible: Sequence[str], start: int, level: int) -> Heading | None:
    line = visible[start].strip()
    if (text := _after_hashes(line, level)) is not None:
        return Heading(level, text, start, start + 1)
    underline = visible[start + 1].strip() if start + 1 < len(visible) else ""
    if not line or line == CODE or line[0] in ">|" or len(underline) < 2 or underline.strip("=-"):
        return None  # inside a quote, a list or a comment, or a whole paragraph above a rule
    # Above a row of hyphens, `Date: 2024-01-05` is a field that a rule follows.
    if level == 2 and (":" in line[:-1] or (start > 0 and visible[start - 1].startswith("#"))):
        return None
    return Heading(level, OWN_ID.sub("", line), start, start + 2)
