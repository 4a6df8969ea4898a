"""Sanitised HTML to a page's body: links resolved, headings named, GitHub's extras drawn."""

import re
from functools import lru_cache
from html import escape, unescape
from typing import Protocol

from knowsite.document.anchors import HEADING, Anchor, name_headings, read_heading
from knowsite.document.formulas import draw
from knowsite.document.mentions import link_mentions
from knowsite.document.text import unescaped
from knowsite.regexes import regex

_WITHOUT_ID = regex(r'<h[1-6](?![^<>]*? id="[^"])')
_LINK = regex(r'<a((?: [^<>]*?)?) href="([^"]*+)"([^<>]*+)>(.*?)</a>', re.DOTALL)
_IMAGE = regex(r"<img( [^<>]*+)?>")
_SOURCE = regex(r"<source( [^<>]*+)?>")
_FORMULA = regex(r'(?:<pre>)?<code class="language-(inline-)?math">([^<]*+)</code>(?:</pre>)?')
_ATTRIBUTE = regex(r' ([\w-]++)="([^"]*+)"')
_CODE = regex(r'<pre><code(?: class="language-([^"]*+)")?>([^<]*+)</code></pre>')
_DIAGRAM = regex(r'<(?:pre|div) class="mermaid">(?:<code>)?([^<]*+)(?:</code>)?</(?:pre|div)>')
_TASK = regex(r'<li>\s*+(<p>)?<input type="checkbox"( checked="")?(?: disabled="")?>')
_QUOTE = regex(
    r"<blockquote>\s*+<p>\[!([A-Za-z]{1,20}+)\][+-]?([^\n<]*+(?=\n|</p>|<br>))?(?:<br>)?\s*+"
    r"|</?blockquote[^<>]*+>"
)
_ALERT_STYLES = {"important": "info", "caution": "danger"}


class Linker(Protocol):
    """Addresses are plain text; `attributes` and `shown` are safe HTML."""

    def link(self, address: str, attributes: str, shown: str) -> str: ...

    def image(self, address: str) -> str | None: ...

    def mention(self, name: str, shown: str) -> str | None: ...


def finish(
    html: str, linker: Linker, *, mentions: bool = True, highlighted: bool = True
) -> tuple[str, list[Anchor]]:
    """Returns the body and its headings. Code is left plain unless `highlighted`."""
    html, headings = _with_permalinks(html)
    if "<img" in html:
        html = _IMAGE.sub(lambda found: _image(found[1] or "", linker), html)
    if "<source" in html:
        html = _SOURCE.sub(lambda found: _source(found[1] or "", linker), html)
    # Mentions go first, while a dead link's words are still inside their `<a>`.
    if mentions:
        html = link_mentions(html, linker.mention)
    html = _LINK.sub(lambda found: _link(found, linker), html)
    if "mermaid" in html:
        html = _DIAGRAM.sub(r'<pre class="ks-mermaid"><code>\1</code></pre>', html)
    if 'math">' in html:
        html = _FORMULA.sub(_formula, html)
    if "<pre>" in html:
        html = _CODE.sub(lambda found: _code(found, highlighted), html)
    if "<input" in html:
        html = _TASK.sub(_task, html)
    if "[!" in html:
        html = _alerts(html)
    return html, headings


def _coloured(language: str, code: str) -> str:
    from knowsite.document.highlight import highlight

    return highlight(unescaped(code), unescape(language))


def _with_permalinks(html: str) -> tuple[str, list[Anchor]]:
    if _WITHOUT_ID.search(html):  # as MkDocs' Markdown may leave them
        html = name_headings(html)[0]
    anchors = []

    def linked(found: re.Match[str]) -> str:
        anchor, heading = _permalinked(*found.groups())
        anchors.append(anchor)
        return heading

    return HEADING.sub(linked, html), anchors


@lru_cache(maxsize=1024)
def _permalinked(written_level: str, attributes: str, inner: str) -> tuple[Anchor, str]:
    anchor = read_heading(written_level, attributes, inner)[0]
    level = max(anchor.level, 2)  # the page has its own <h1>
    if 'class="headerlink"' not in inner:
        address = f"#{escape(anchor.anchor)}"
        inner += f'<a class="headerlink" href="{address}" title="Permanent link">¶</a>'
    return anchor._replace(level=level), f"<h{level}{attributes}>{inner}</h{level}>"


def _source(attributes: str, linker: Linker) -> str:
    """One choice of a `<picture>`. Without its file, the picture's `<img>` stands."""
    values = dict(_ATTRIBUTE.findall(attributes))
    choices = [choice.split() for choice in values.pop("srcset", "").split(", ") if choice.strip()]
    found = [(linker.image(unescape(address)), size) for address, *size in choices]
    srcset = ", ".join(" ".join([escape(address), *size]) for address, size in found if address)
    others = "".join(f' {name}="{value}"' for name, value in values.items())
    return f'<source srcset="{srcset}"{others}>' if srcset else ""


def _formula(found: re.Match[str]) -> str:
    return draw(unescape(found[2]).strip(), is_block=not found[1])


def _link(found: re.Match[str], linker: Linker) -> str:
    attributes = found[1] + found[3]
    if ' class="ks-' in attributes or ' class="headerlink"' in attributes:
        return found[0]
    return linker.link(unescape(found[2]), attributes, found[4])


def _image(attributes: str, linker: Linker) -> str:
    values = dict(_ATTRIBUTE.findall(attributes))
    address = linker.image(unescape(values.pop("src", "")))
    if address is None:
        return f'<span class="ks-dead">{values.get("alt") or "Missing image"}</span>'
    others = "".join(f' {name}="{value}"' for name, value in ({"alt": ""} | values).items())
    return f'<img src="{escape(address)}"{others} loading="lazy" referrerpolicy="no-referrer">'


def _code(found: re.Match[str], highlighted: bool) -> str:
    language, code = found[1], found[2]
    if language == "mermaid":
        return f'<pre class="ks-mermaid"><code>{code}</code></pre>'
    if language and highlighted:
        code = _coloured(language, code)
    named = f' data-lang="{language}"' if language else ""
    return f'<div class="highlight"{named}><pre><span></span><code>{code}</code></pre></div>'


def _task(found: re.Match[str]) -> str:
    state = 'checked aria-label="Done"' if found[2] else 'aria-label="To do"'
    return f'<li class="ks-task">{found[1] or ""}<input type="checkbox" disabled {state}>'


def _alerts(html: str) -> str:
    closers: list[str] = []

    def replace(found: re.Match[str]) -> str:
        if found[0].startswith("</"):
            return closers.pop() if closers else found[0]
        closers.append("</div>" if found[1] else "</blockquote>")
        if not found[1]:
            return found[0]
        kind = found[1].lower()
        title = f'<p class="admonition-title">{(found[2] or "").strip() or kind.title()}</p>'
        return f'<div class="admonition {_ALERT_STYLES.get(kind, kind)}">{title}<p>'

    return _QUOTE.sub(replace, html).replace("<p></p>", "")
