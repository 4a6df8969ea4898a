"""Draws a formula as MathML."""

import re
from functools import cache
from html import escape

import nh3

# The converter knows these only by the name of their starred kin, which has no numbers either.
_ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|align|split|gathered|gather\*?)\}")
_LONGEST = 5000
_TAGS = """math mrow mi mn mo ms mtext mspace mfrac msqrt mroot mstyle merror mpadded mphantom
    menclose msub msup msubsup munder mover munderover mtable mtr mtd"""
_ATTRIBUTES = """accent accentunder columnalign columnlines columnspacing displaystyle fence form
    largeop linebreak linethickness lspace mathvariant maxsize minsize movablelimits notation
    rowlines rowspacing rspace scriptlevel separator stretchy width"""


def draw(tex: str, *, is_block: bool) -> str:
    """Returns MathML that carries its source. What cannot be drawn whole is shown as written."""
    from latex2mathml.converter import convert

    source = escape(tex, quote=False)
    as_written = f"<code>{source}</code>"
    if len(tex) > _LONGEST or "%" in tex.replace("\\%", ""):  # TeX drops the rest of such a line
        return as_written
    try:
        drawn = convert(
            _ALIGNED.sub(r"\\\1{align*}", tex).replace("<", r"\lt ").replace(">", r"\gt ")
        )
    except Exception:  # its errors share no base
        return as_written
    inner = _cleaner().clean(drawn).partition(">")[2].removesuffix("</math>")
    if "\\" in inner or "<mi>&amp;</mi>" in inner:  # a command or an environment that it lacks
        return as_written
    annotation = f'<annotation encoding="application/x-tex">{source}</annotation>'
    display = ' display="block" tabindex="0"' if is_block else ""
    return f"<math{display}><semantics><mrow>{inner}</mrow>{annotation}</semantics></math>"


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(tags=set(_TAGS.split()), attributes={"*": set(_ATTRIBUTES.split())})
