"""What a body names of the code: paths, and identifiers that it sets as code."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from knowsite.model.body import CodeName, Passage
from knowsite.model.words import SENTENCE_GAP
from knowsite.syntax.lines import Line
from knowsite.syntax.text import Text

_PATH = re.compile(r"""(?<![^\s("“'‘])[\w.-]{1,60}+(?<=\w)/[\w./-]*+""")
_REACH = 400  # characters on each side, within which a sentence is looked for
_SHORTEST, _LONGEST = 3, 400  # characters of a name

Form = Literal["code", "link", "prose"]


def code_names(paragraphs: Iterable[tuple[Line, Text]]) -> tuple[CodeName, ...]:
    """Returns each name with its passages. Blocks of code are left out: many hold examples."""
    found: dict[tuple[Form, str], list[Passage]] = defaultdict(list)
    above: list[tuple[int, str]] = []  # the headings, nearest first
    headings: tuple[str, ...] = ()  # their words
    lead_ins: dict[int, str] = {}  # the last paragraph at each depth of lists
    for line, text in paragraphs:
        if line.kind == "heading":
            above = [(line.level, text.plain), *(each for each in above if each[0] < line.level)]
            headings = tuple(name for _, name in above)
        may_name = line.kind != "code" and (text.marks or "/" in text)
        names = list(_names(text)) if may_name else []
        prose = str(text.without("code") if names else text)
        for form, name, position in names:
            lead_in = lead_ins.get(line.depth - 1, "")
            is_struck_out = text.mark_at(position, "del") is not None
            found[form, name].append(Passage(headings, prose, position, lead_in, is_struck_out))
        lead_ins[line.depth] = "" if line.kind == "code" else prose
    return tuple(CodeName(*name, tuple(passages)) for name, passages in found.items())


def sentence_at(passage: Passage) -> str:
    """Returns the sentence around a name, and in a list also the words that lead up to it."""
    text, at = passage.paragraph, passage.position
    before = SENTENCE_GAP.split(text[max(at - _REACH, 0) : at])[-1]
    after = SENTENCE_GAP.split(text[at : at + _REACH])[0]
    return f"{before}{after} {SENTENCE_GAP.split(passage.lead_in[-_REACH:].strip())[-1]}"


def _names(text: Text) -> Iterator[tuple[Form, str, int]]:
    for mark in text.marks:
        is_code = mark.kind == "code" and not mark.element.get("class")  # or it is a formula
        if not is_code and mark.kind != "link":
            continue
        name = text[mark.start : mark.stop] if is_code else mark.address
        if _SHORTEST <= len(name) <= _LONGEST:
            yield "code" if is_code else "link", name.strip(), mark.start
    for found in _PATH.finditer(text.without("code")) if "/" in text else ():
        path = found[0].rstrip(".")
        if path.endswith("/") or "." in path.rpartition("/")[2]:
            yield "prose", path, found.start()
