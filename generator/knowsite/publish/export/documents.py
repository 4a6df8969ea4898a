"""The export's Markdown files: one for each entry, and a few that list them."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import partial
from html import escape
from urllib.parse import quote, unquote

import yaml

from knowsite.analysis.urls import docs_url
from knowsite.model.entry import Entry
from knowsite.pages.areas import memory_plan
from knowsite.pages.page import to_root
from knowsite.pages.plan import sections
from knowsite.pages.site import Site
from knowsite.publish.as_markdown.blocks import to_markdown
from knowsite.publish.as_markdown.elements import parse
from knowsite.publish.as_markdown.inline import Inline
from knowsite.publish.export.layouts import Layouts
from knowsite.regexes import regex

_FRAGMENT = regex(r'(?<!"headerlink" )href="[^"#:]*+#([^"]++)"')

_SIGNPOST = """\
---
search:
  exclude: true
---

# {title}

An export leaves this page out. The [overview](../index.md) lists every entry.
"""


class Documents:
    """`others` gives, by site path, the files that are copied: assets and hand-written pages."""

    def __init__(self, site: Site, others: Mapping[str, str]) -> None:
        self._site = site
        layouts = Layouts(site)
        memory = memory_plan(site)
        self._html = {
            **layouts.listings(),
            **{page.url: page.render().html for page in memory.pages},
            **{
                url: layouts.entry(entry, self._body(entry))
                for url, entry in site.knowledge.entries.items()
            },
        }
        self._html = {url: html for url, html in self._html.items() if url not in others}
        self.files = {**others, **{url: self._file(url) for url in self._html}}
        listed = [*layouts.nav, *((item.title, item.url) for item in memory.nav)]
        self.nav = [(title, self.files[url]) for title, url in listed if url in self.files]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Each file's path inside `docs`, and its text."""
        entries = self._site.knowledge.entries
        anchors = {
            unquote(name) for html in self._html.values() for name in _FRAGMENT.findall(html)
        }
        for url, html in self._html.items():
            text = to_markdown(html, Inline(partial(self._locate, url), anchors))
            is_retired = url in entries and entries[url].retired
            yield self.files[url], f"{_front_matter(html, is_retired)}{text}\n"
        yield from self._signposts()

    def _signposts(self) -> Iterator[tuple[str, str]]:
        """For the sections that are left out, since hand-written pages may link to any."""
        for section in sections(self._site):
            file = f"{section.url}index.md"
            if section.url not in self.files and file not in self.files.values():
                yield file, _SIGNPOST.format(title=section.title)

    def _body(self, entry: Entry) -> str:
        site, root = self._site, to_root(entry.url)
        return site.entry_body(entry, root).html + str(site.entry_extras(entry, root))

    def _file(self, url: str) -> str:
        """The file from which MkDocs makes that very URL."""
        knowledge = self._site.knowledge
        entry, settings = knowledge.entries.get(url), knowledge.project.site
        # Hand-written pages link to an entry in `docs_dir` by its file's name.
        if entry and settings and docs_url(settings, entry.source) == url:
            return settings.docs_path(entry.source) or ""
        is_flat = entry and posixpath.basename(url[:-1]).lower() not in ("index", "readme")
        if is_flat and (settings is None or settings.directory_urls):
            return f"{url[:-1]}.md"
        return f"{url}index.md"

    def _locate(self, page: str, address: str) -> str | None:
        if re.match(r"[a-zA-Z][\w+.-]*:|//", address):
            return address
        path, _, fragment = address.partition("#")
        if not path:
            return None if fragment in ("", "ks-top") else address
        path = unquote(path.partition("?")[0])
        target = posixpath.normpath(f"/{posixpath.dirname(page)}/{path}").lstrip("/")
        file = self.files.get(target) or self.files.get(f"{target}/")
        if file is None:
            return None
        relative = posixpath.relpath(f"/{file}", f"/{posixpath.dirname(self.files[page])}")
        return quote(relative, errors="replace") + (f"#{fragment}" if fragment else "")


def _front_matter(html: str, is_retired: bool) -> str:
    settings: dict[str, object] = {"search": {"boost": 0.3}} if is_retired else {}
    heading = html[html.find("<h1") :].partition("</h1>")[0]
    # Material unescapes a heading on its way into <title>, and prints a stated title as it is.
    if re.search(r"<|&#?\w", title := parse(heading).text):
        settings["title"] = escape(" ".join(title.split()))
    return f"---\n{yaml.safe_dump(settings, allow_unicode=True)}---\n\n" if settings else ""
