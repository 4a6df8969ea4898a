"""Writes the words of a paragraph, a heading or a cell, with their links, stress and code."""

import re
from collections.abc import Iterable
from html import escape
from urllib.parse import unquote

from knowsite.syntax import escaping
from knowsite.syntax.elements import INLINE, Element, all_text, has_class
from knowsite.syntax.extras import BLOCK_MATH, INLINE_MATH, is_a_formula
from knowsite.syntax.to_markdown.simplify import ANCHOR

BREAK = "\r"  # stands for a `<br>` until it is known whether the line may end there

_STRESS = {"em": "*", "strong": "**", "del": "~~"}
_KEPT_TAGS = frozenset({"ins", "sub", "sup", "kbd", "mark", "u", "q", "small"})
_GAP = re.compile(r"[ \t\n\r\f\x02\x03]{2,}|[\t\r\f\x02\x03]")
_NOT_IN_A_LABEL = re.compile(r"[^\w-]")
_TEX_COMMENT = re.compile(r"(?<!\\)%.*\n")  # on one line, it would take the rest of the formula


class InlineWriter:
    """Writes inline elements as Markdown.

    `in_table` is for a cell, which a `|` would end.
    """

    def __init__(self, mkdocs: bool, in_table: bool = False) -> None:
        self._mkdocs, self._in_table = mkdocs, in_table
        self._in_link = False

    def words(self, text: str | None, elements: Iterable[Element], before: str = "") -> str:
        """Writes a text, and then each element with its tail. `before` precedes them."""
        written = self._text(text)
        for element in elements:
            part, tail = self._element(element, written or before), self._text(element.tail)
            if part.startswith("[") and written.endswith("!"):  # or the link would be a picture
                written = f"{written[:-1]}\\!"
            # After a footnote's mark, these would make it a link or a definition.
            if part.endswith("]") and tail.startswith(("(", ":")):
                tail = f"&#{ord(tail[0])};{tail[1:]}"
            for each in (part, tail):
                written += each.lstrip(" ") if written.endswith(" ") else each
        return written

    def _text(self, text: str | None) -> str:
        if not text:
            return ""
        spaced = text.replace("\n", " ")
        if "  " in spaced or not spaced.isprintable():
            text = _GAP.sub(lambda gap: "\n" if "\n" in gap[0] else " ", text)
        return escaping.escaped(
            text, mkdocs=self._mkdocs, in_link=self._in_link, in_table=self._in_table
        )

    def _element(self, element: Element, before: str) -> str:
        tag = str(element.tag)
        if tag == "code" and not len(element):
            return self._formula(element) or self._code(element.text or "", before)
        if tag in ("a", "img"):
            return self._link(element)
        if tag == "br":
            return BREAK
        if tag == ANCHOR:
            return f'<a id="{_attribute(element.get("id", ""))}"></a>'
        if tag == "pre":  # inside a cell or a link
            lines = all_text(element).strip("\n").split("\n")
            return "".join(BREAK + self._code(line, "") for line in lines) + BREAK
        if tag == "sup" and (label := _footnote_of(element)):
            return f"[^{label}]"
        inner = self.words(element.text, element, "" if tag in _STRESS else before.strip())
        if tag in _STRESS and inner.strip():
            return self._stressed(element, inner, before)
        if tag in _KEPT_TAGS and inner.strip():
            return f"<{tag}>{inner}</{tag}>"
        if tag in INLINE:
            return inner
        return f"{inner} " if tag in ("td", "th") else f"{BREAK}{inner}{BREAK}"

    def _code(self, code: str, before: str) -> str:
        # Two spans in a row would share their backticks.
        return escaping.code_span(
            code, mkdocs=self._mkdocs, in_table=self._in_table, as_tag=before.endswith("`")
        )

    def _formula(self, code: Element) -> str:
        """Writes a formula between dollar signs.

        Returns "" for other code, and for MkDocs, which draws no formula by itself.
        """
        kind = code.get("class")
        if self._mkdocs or kind not in (INLINE_MATH, BLOCK_MATH):
            return ""
        tex = " ".join(_TEX_COMMENT.sub(" ", code.text or "").split())
        if not tex or "`" in tex:
            return ""
        tex = tex.replace("|", r"\|") if self._in_table else tex
        before = "".join(code.xpath("preceding-sibling::node()[1][self::text()]"))
        if "$" in tex or (kind == INLINE_MATH and not is_a_formula(before, tex, code.tail or "")):
            return f"$`{tex}`$"
        return f"${tex}$" if kind == INLINE_MATH else f"$${tex}$$"

    def _link(self, element: Element) -> str:
        is_picture = element.tag == "img"
        address = element.get("src" if is_picture else "href", "")
        if element.text == address and not len(element) and escaping.is_an_autolink(address):
            return f"<{address}>"
        was_in_link, self._in_link = self._in_link, True
        shown = self.words(element.get("alt") if is_picture else element.text, element)
        self._in_link = was_in_link
        if not address or not (is_picture or shown.strip()):
            return shown
        lead, words, trail = shown.partition(shown.strip()) if shown.strip() else ("", "", "")
        return f"{lead}{'!' * is_picture}{escaping.link(words, address)}{trail}"

    def _stressed(self, element: Element, inner: str, before: str) -> str:
        """Writes emphasis with marks where they are sure to be read as such, else with tags."""
        tag = str(element.tag)
        lead, words, trail = inner.partition(inner.strip())
        left, right = (before + lead)[-1:], (trail + (element.tail or ""))[:1]
        mark, parent = _STRESS[tag], element.getparent()
        is_nested = "*" in words or (parent is not None and parent.tag == "strong")
        if tag == "em" and is_nested and not (self._mkdocs or left.isalnum() or right.isalnum()):
            mark = "_"
        if self._mkdocs:  # it pairs neighbouring marks in its own way
            is_doubtful = tag == "del" or "*" in words or words.endswith("_") or left == "*"
        else:
            is_doubtful = (
                mark[0] in (left, words[0], words[-1])
                or (left.isalnum() and not words[0].isalnum())
                or (right.isalnum() and not words[-1].isalnum())
                or ((left.isalnum() or right.isalnum()) and is_nested)
                or next(element.iterancestors(tag), None) is not None
            )
        opening, closing = (f"<{tag}>", f"</{tag}>") if is_doubtful else (mark, mark)
        return f"{lead}{opening}{words}{closing}{trail}"


def footnote_label(anchor: str) -> str:
    """Returns the label in `fn-label` or, as MkDocs writes it, `fn:label`."""
    label = unquote(anchor).lstrip("#").removeprefix("fn")[1:]
    return _NOT_IN_A_LABEL.sub(lambda sign: f"-{ord(sign[0])}-", label)  # `a.b` is not `a-b`


def _footnote_of(mark: Element) -> str:
    link = mark.find("a")
    if link is not None and (has_class(mark, "footnote-ref") or has_class(link, "footnote-ref")):
        return footnote_label(link.get("href", ""))
    return ""


def _attribute(value: str) -> str:
    """Escapes the value of an attribute.

    Python-Markdown reads its marks even inside a tag.
    """
    safe = escape(value, quote=False)
    return "".join(c if c.isalnum() or c in "_.:&; -" else f"&#{ord(c)};" for c in safe)
