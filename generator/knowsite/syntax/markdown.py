"""Markdown to a tree, as GitHub reads it, through comrak."""

from functools import cache

import comrak

from knowsite.syntax import extras, repairs
from knowsite.syntax.elements import POSITION, Element, load, move, new
from knowsite.syntax.hidden import Comment, take_hidden, with_mdx_comments_whole
from knowsite.syntax.sanitise import TooDeep, is_too_deep, show_unknown_tags

_EXTENSIONS = (
    *("autolink", "footnotes", "strikethrough", "table", "tasklist"),
    *("math_code", "math_dollars", "cjk_friendly_emphasis"),
)
_DEEPEST_REPAIR = 8  # boxes inside boxes


def parse_markdown(source: str, *, mdx: bool, vault: bool) -> tuple[Element, list[Comment]]:
    """The tree of all that a page would show, and what it would hide. Raises TooDeep."""
    fenced = repairs.fenced_formulas(source)
    root = _parse(with_mdx_comments_whole(fenced) if mdx else fenced)
    if fenced != source:
        repairs.unfenced_in_code(root)
    if "$" in source or "math" in source:
        extras.mark_formulas(root, _parse_inline)
    comments = take_hidden(root, source, mdx=mdx, vault=vault)
    repairs.field_above_a_rule(root)
    repairs.own_ids(root)
    extras.draw_emoji(root, source)
    extras.link_videos(root)
    if vault and "[[" in source:
        extras.link_notes(root, source)
    return root, comments


def _parse(source: str, depth: int = 0) -> Element:
    # Without a last line end, comrak misses a definition such as `[a]: <b.png>`.
    html = comrak.render_markdown(source if source.endswith("\n") else f"{source}\n", *_options())
    if "<" in source:
        html = show_unknown_tags(html, source)
    if is_too_deep(html):
        raise TooDeep
    root = load(html)

    def parse_block(text: str, line: int) -> Element:
        inner = _parse(text, depth + 1)
        move(inner, line, 4)
        return inner

    if depth < _DEEPEST_REPAIR and "<pre" in html:
        repairs.indented_text(root, source.split("\n"), parse_block)
    return root


def _parse_inline(text: str) -> Element:
    """What stood between two dollar signs that turned out to hold no formula."""
    paragraph = next(iter(_parse(f"x {text.replace('$', '&#36;')}")), new("p", "x "))
    paragraph.text = (paragraph.text or "")[2:]
    for element in paragraph.iter():
        element.attrib.pop(POSITION, "")
    return paragraph


@cache
def _options() -> tuple[comrak.ExtensionOptions, comrak.ParseOptions, comrak.RenderOptions]:
    extensions, parsing = comrak.ExtensionOptions(), comrak.ParseOptions()
    rendering = comrak.RenderOptions()
    for name in _EXTENSIONS:
        setattr(extensions, name, True)
    # Raw HTML is kept here, and nh3 cleans whatever reaches a page.
    parsing.sourcepos_chars = rendering.sourcepos = rendering.unsafe_ = True
    return extensions, parsing, rendering
