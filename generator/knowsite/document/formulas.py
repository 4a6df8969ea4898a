"""`$math$` and `$$` blocks: kept from Markdown's marks while it is parsed, and drawn as MathML."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import NamedTuple

import nh3

from knowsite.document.text import changed
from knowsite.regexes import regex

# A price has a space before the next `$`, or a digit after it.
_FORMULA = regex(
    r"\$(?<![\\$]\$)(?:\$(?P<block>(?:[^$\0\1\n]|\$(?!\$)|\n(?![ \t>]*+\n)){1,5000}+)\$\$"
    r"|(?P<ticked>\0++)\$|(?<![A-Za-z0-9/]\$)(?![\s$)])"
    r"(?P<inline>(?:[^$\0\1\n\\]|\\.){1,500}+)(?<!\s)\$(?![A-Za-z0-9_${(]))"
)
_PROSE = regex(r"\A[\d.,]++.*(?<![\\\w{])[^\W\d_]{3}| \| |\]\(|</|[(\[]\Z|\A[,.;]")
_STAND_IN = regex("knowsiteformula([0-9]{1,9})x")
_LONGEST = 5000
_TAGS = """math mrow mi mn mo ms mtext mspace mfrac msqrt mroot mstyle merror mpadded mphantom
    menclose msub msup msubsup munder mover munderover mtable mtr mtd"""
_ATTRIBUTES = """accent accentunder columnalign columnlines columnspacing displaystyle fence form
    largeop linebreak linethickness lspace mathvariant maxsize minsize movablelimits notation
    rowlines rowspacing rspace scriptlevel separator stretchy width"""


class Formula(NamedTuple):
    written: str
    tex: str
    is_block: bool


def set_formulas_aside(text: str, prose: str) -> tuple[str, list[Formula]]:
    """The text with a plain word for each formula. Every line keeps its number."""
    parts, formulas, kept = [], list[Formula](), 0
    for found in () if _STAND_IN.search(text) else _FORMULA.finditer(prose):
        kind = found.lastgroup or ""
        tex, written = text[found.start(kind) : found.end(kind)], text[found.start() : found.end()]
        if kind == "inline" and _PROSE.search(tex):
            continue
        first, *further = tex.split("\n")
        line = text[text.rfind("\n", max(found.start() - 200, 0), found.start()) + 1 :][:200]
        margin = line[: len(line) - len(line.lstrip(" \t>"))]
        tex = "\n".join([first, *(each.removeprefix(margin) for each in further)]).strip("`\n ")
        word = f"knowsiteformula{len(formulas)}x"
        parts += [text[kept : found.start()], word, f"\n{margin}{word}" * len(further)]
        formulas.append(Formula(written, tex, kind == "block"))
        kept = found.end()
    return "".join(parts) + text[kept:], formulas


def with_formulas(html: str, formulas: Sequence[Formula]) -> str:
    """Each one as code that is drawn later. In code or an address, it was no formula after all."""
    drawn: set[str] = set()

    def marked(word: re.Match[str]) -> str:
        if word[1] in drawn:  # a further line of a block
            return ""
        drawn.add(word[1])
        formula = formulas[int(word[1])]
        name = "language-math" if formula.is_block else "language-inline-math"
        return f'<code class="{name}">{escape(formula.tex, quote=False)}</code>'

    def restored(piece: str) -> str:
        seen: set[str] = set()

        def written(word: re.Match[str]) -> str:
            text = formulas[int(word[1])].written
            is_further = word[1] in seen and "\n" in text
            seen.add(word[1])
            return "" if is_further else escape(text)

        return _STAND_IN.sub(written, piece)

    return changed(html, lambda text: _STAND_IN.sub(marked, text), restored) if formulas else html


def draw(tex: str, *, is_block: bool) -> str:
    """MathML that carries its source. What cannot be drawn whole is shown as it was written."""
    from latex2mathml.converter import convert

    source = escape(tex, quote=False)
    as_written = f"<code>{source}</code>"
    if len(tex) > _LONGEST or "%" in tex.replace("\\%", ""):  # TeX drops the rest of such a line
        return as_written
    try:
        drawn = convert(tex.replace("<", r"\lt ").replace(">", r"\gt "))
    except Exception:  # its errors share no base
        return as_written
    inner = _cleaner().clean(drawn).partition(">")[2].removesuffix("</math>")
    if "\\" in inner:  # a command that it does not know
        return as_written
    annotation = f'<annotation encoding="application/x-tex">{source}</annotation>'
    display = ' display="block" tabindex="0"' if is_block else ""
    return f"<math{display}><semantics><mrow>{inner}</mrow>{annotation}</semantics></math>"


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(tags=set(_TAGS.split()), attributes={"*": set(_ATTRIBUTES.split())})
