"""Inline HTML as Markdown that Python-Markdown and GitHub read alike. Text stays text."""

import re
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from html import escape
from urllib.parse import quote

from knowsite.publish.as_markdown.elements import Element, Node
from knowsite.regexes import regex

BREAK = "\n"  # no text holds one; whoever makes a line of it spells it `<br>`
_EMPHASIS = {"em": "*", "i": "*", "strong": "**", "b": "**"}
_KEPT_TAGS = frozenset({"del", "s", "ins", "sub", "sup", "kbd", "mark", "u", "q", "small"})
_DROPPED_TAGS = frozenset({"svg", "input", "form", "button", "script", "nav"})
_DROPPED_CLASSES = ("headerlink", "footnote-backref")
_SPACE = regex(r"[ \t\n\r\f\x02\x03]+")
_MARKUP = regex(r"[\\`*\[\]{<]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;|#|\w*$)|!$")
_ENTITIES = {"<": "&lt;", "&": "&amp;", "`": "&#96;", "\\": "&#92;"}
# Python-Markdown finds these even between backticks.
_FOUND_IN_CODE = regex(r"<(?:[!?/]|script|style|[^<>]*+(?:<|$))|&#|\\\Z|\A`|`\Z", re.IGNORECASE)


@lru_cache(maxsize=4096)
def text(plain: str) -> str:
    spaced = _SPACE.sub(" ", plain)
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), spaced)


def code(plain: str) -> str:
    plain = _SPACE.sub(" ", plain).strip()
    if _FOUND_IN_CODE.search(plain):
        return f"<code>{text(plain)}</code>"
    fence = "`" * (max(map(len, re.findall("`+", plain)), default=0) + 1)
    return f"{fence}{plain}{fence}" if plain else ""


def link(shown: str, address: str) -> str:
    return f"[{shown}]({quote(address, safe='/#?:@&=+,;%~!$', errors='replace')})"


def footnote_label(anchor: str) -> str:
    return re.sub(r"\W+", "-", re.sub(r"^#?fn[-:]", "", anchor))


class Inline:
    """`locate` gives an address its place in the export, or None where it has none."""

    def __init__(self, locate: Callable[[str], str | None], linked_anchors: Container[str]) -> None:
        self._locate = locate
        self._linked_anchors = linked_anchors

    def of(self, nodes: Iterable[Node], *, in_table: bool = False, after: str = "") -> str:
        parts: list[str] = []
        for node in nodes:
            before = parts[-1] if parts else after
            if isinstance(node, str):
                part = text(node).replace("|", r"\|") if in_table else text(node)
                part = part.lstrip(" ") if before.endswith(" ") else part
                # After a footnote's mark, these would make it a link or a definition.
                if before.endswith("]") and part.startswith(("(", ":")):
                    part = f"&#{ord(part[0])};{part[1:]}"
            else:
                part = self.anchor(node) + self._element(node, before, in_table)
            if part:
                parts.append(part)
        return "".join(parts)

    def anchor(self, element: Element) -> str:
        """Only where a link needs one."""
        name = element.attributes.get("id") or element.attributes.get("name", "")
        if name not in self._linked_anchors or name.startswith(("fn-", "fn:", "fnref")):
            return ""
        return f'<a id="{_attribute(name)}"></a>'

    def _element(self, element: Element, before: str, in_table: bool) -> str:
        tag = element.tag
        if tag in _DROPPED_TAGS or element.has_class(*_DROPPED_CLASSES):
            return ""
        if tag == "br":
            return BREAK
        if tag == "math":  # MkDocs draws none by itself, so its source is shown
            source = (part.text for part in element.descendants() if part.tag == "annotation")
            return _code("".join(source), before, in_table)
        if tag == "pre":
            lines = element.text.strip("\n").split("\n")
            return "".join(BREAK + _code(line, "", in_table) for line in lines) + BREAK
        if tag in ("code", "tt", "samp") and not any(element.descendants()):
            return _code(element.text, before, in_table)
        if tag == "img":
            address = self._locate(element.attributes.get("src", ""))
            shown = self.of([element.attributes.get("alt", "")], in_table=in_table)
            return f"!{link(shown, address)}" if address else shown
        if mark := _footnote_mark(element):
            return mark
        inner = self.of(element.children, in_table=in_table, after=before.strip())
        if tag == "a" and "href" in element.attributes and inner.strip():
            address = self._locate(element.attributes["href"])
            return link(inner, address) if address else inner
        if tag in _EMPHASIS and inner.strip():
            return _emphasised(inner, tag, before)
        if tag in ("p", "li", "div", "tr", "dt", "dd"):  # inside a table's cell, or a link
            return f"{inner.strip()}{BREAK}"
        return f"<{tag}>{inner}</{tag}>" if tag in _KEPT_TAGS else inner


def _code(plain: str, before: str, in_table: bool) -> str:
    if before.endswith("`") or (in_table and "|" in plain):
        return f"<code>{text(plain).replace('|', '&#124;')}</code>"
    return code(plain)


def _emphasised(inner: str, tag: str, before: str) -> str:
    words = inner.strip()
    lead, _, trail = inner.partition(words)
    # The two dialects pair neighbouring marks differently.
    if "*" in words or words.endswith("_") or before.endswith("*"):
        return f"{lead}<{tag}>{words}</{tag}>{trail}"
    return f"{lead}{_EMPHASIS[tag]}{words}{_EMPHASIS[tag]}{trail}"


def _footnote_mark(element: Element) -> str:
    links = element.elements("a") if element.tag == "sup" else []
    if links and (element.has_class("footnote-ref") or links[0].has_class("footnote-ref")):
        return f"[^{footnote_label(links[0].attributes.get('href', ''))}]"
    return ""


def _attribute(value: str) -> str:
    return re.sub(r"[^\w.:&; -]", lambda found: f"&#{ord(found[0])};", escape(value, quote=False))
