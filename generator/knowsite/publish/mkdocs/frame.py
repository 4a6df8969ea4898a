"""The theme's frame around a page.

Rendering it costs more than all else on a page, so it is rendered once for each section and
depth, with markers where pages differ.
"""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import pages as mkdocs
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.toc import AnchorLink, TableOfContents

from knowsite.document.anchors import Anchor
from knowsite.model.words import clip
from knowsite.pages.page import TOP, Content, Page, to_root
from knowsite.pages.site import Site
from knowsite.publish.mkdocs.navigation import SectionLink
from knowsite.publish.mkdocs.theme import for_theme, with_feed_link
from knowsite.syntax.rendered import without_indentation

_LONGEST_CONTENTS = 150
_NO_PAGE = "knowsite.frame/"  # no real page shares this folder, so every link passes the root
_MARKER = re.compile(r"KSMARK([A-Z]+)KRAMSK")


def _marker(name: str) -> str:
    return f"KSMARK{name}KRAMSK"


class _Frame(NamedTuple):
    parts: list[bytes]  # text at even positions, and the names of markers between
    contents_item: str  # with the markers ANCHOR and HEADING


class Frames:
    """Puts pages into the theme's frame."""

    def __init__(
        self,
        config: MkDocsConfig,
        environment: Environment,
        nav: Navigation,
        files: Files,
        sections: Mapping[str, SectionLink],
        site: Site,
    ) -> None:
        self._config, self._environment, self._nav, self._files = config, environment, nav, files
        self._sections = sections
        self._site = site
        self._frames: dict[tuple[str, str, bool], _Frame] = {}

    def render(self, page: Page, content: Content) -> bytes:
        headings = [h for h in content.toc if h.level <= 3 and h.text][:_LONGEST_CONTENTS]
        is_section = page.url in self._sections
        url = page.url if is_section else _NO_PAGE * page.url.count("/")
        frame = self._frame(url, page.url if is_section else page.section, bool(headings))
        title = escape(clip(page.title, 200))
        values = {
            b"TITLE": title,
            b"DESCRIPTION": escape(clip(page.description, 300)) or title,
            b"CANONICAL": escape(self._site.url + self._site.link(page.url)),
            b"BODY": for_theme(self._site.for_host(content.html), self._config.theme),
            b"CONTENTS": _contents(frame.contents_item, headings),
        }
        parts = frame.parts.copy()
        parts[1::2] = [values.get(name, "").encode(errors="replace") for name in parts[1::2]]
        return b"".join(parts)

    def _frame(self, url: str, section_url: str, has_contents: bool) -> _Frame:
        key = (url, section_url, has_contents)
        if key not in self._frames:
            html, item = _without_contents(self._render_frame(*key))
            self._frames[key] = _Frame([p.encode() for p in _MARKER.split(html)], item)
        return self._frames[key]

    def _render_frame(self, url: str, section_url: str, has_contents: bool) -> str:
        config, section = self._config, self._sections.get(section_url)
        file = File(f"{url}index.md", None, "", config.use_directory_urls)
        page = mkdocs.Page(_marker("TITLE"), file, config)
        page.markdown, page.content = "", f"<h1{_marker('BODY')}"
        page.canonical_url = _marker("CANONICAL") if self._site.url else None
        page.edit_url, page.parent = None, section.parent if section else None
        top = AnchorLink(_marker("TITLE"), TOP, 1)
        top.children += [AnchorLink(_marker("HEADING"), _marker("ANCHOR"), 2)] * has_contents
        page.toc = TableOfContents([top])
        # Under tabs, a top-level page's sidebar would only repeat its title.
        is_alone = "navigation.tabs" in (config.theme.get("features") or ()) and not page.parent
        hidden = ["navigation"] * is_alone + ["toc"] * (not has_contents)
        page.meta = {"description": _marker("DESCRIPTION"), "hide": hidden}
        if not (page.is_homepage and url == section_url):
            page.meta["title"] = _marker("TITLE")
        page.active = True  # and so are the sections above it
        if section:
            section.active = True
        try:
            context = get_context(self._nav, self._files, config, page)
            html = self._environment.get_template("main.html").render(context)
        finally:
            page.active = False
            if section:
                section.active = False
        # Material adds a title of its own to a body in which it sees no "<h1".
        html = html.replace(page.content, _marker("BODY"))
        html = with_feed_link(html, f"{to_root(url)}{self._site.mount}feed.xml")
        return without_indentation(html).strip() + "\n"


def _without_contents(html: str) -> tuple[str, str]:
    """Returns the frame with a marker for its one line of contents, and that line."""
    item = ""
    while (found := html.find(_marker("ANCHOR"))) >= 0:
        start, end = html.rfind("<li", 0, found), html.find("</li>", found)
        if start < 0 or end < 0:  # a theme that lists headings in some other way shows none
            break
        item = html[start : end + len("</li>")]
        html = html[:start] + _marker("CONTENTS") + html[end + len("</li>") :]
    return html, item.replace("\n", "")


def _contents(item: str, headings: Sequence[Anchor]) -> str:
    nested = item.replace("<li", '<li style="margin-inline-start:.6rem"', 1)
    return "".join(
        (nested if heading.level == 3 else item)
        .replace(_marker("ANCHOR"), escape(heading.anchor))
        .replace(_marker("HEADING"), escape(clip(heading.text, 120)))
        for heading in headings
    )
