"""The export's Markdown files: one for each entry, and a few that list them."""

import posixpath
from collections.abc import Iterator, Mapping
from functools import partial
from html import escape, unescape
from urllib.parse import unquote

import yaml
from markupsafe import Markup

from knowsite.analysis.staleness import needing_a_look, stale_groups
from knowsite.analysis.urls import docs_url
from knowsite.document.body import EXTERNAL
from knowsite.model.entry import Entry
from knowsite.pages.areas import memory_pages
from knowsite.pages.entry_text import ATTENTION, facts, relink
from knowsite.pages.page import to_root
from knowsite.pages.plan import sections
from knowsite.pages.repository import source_links
from knowsite.pages.site import Site
from knowsite.syntax.elements import Element, dump, load
from knowsite.syntax.lines import text_of
from knowsite.syntax.to_markdown import to_markdown

_LISTS = ("timeline", "chains", "stale")  # each names a section and its template
_LEFT_OUT_PAGE = """\
---
search:
  exclude: true
---

# {title}

{text}
"""


class Documents:
    """Renders the export's pages, and says which file each URL is made from."""

    def __init__(self, site: Site, others: Mapping[str, str]) -> None:
        """`others` gives, by site path, the files that are copied: assets and a team's pages."""
        self._site = site
        # By URL, the template of each list. The root needs a page too, where the team has none.
        lists = {site.mount: "home", **{site.address(name): name for name in _LISTS}}
        memory = memory_pages(site)
        pages = {
            **_list_pages(site, {"": "home", **lists}),
            **{page.url: page.render().html for page in memory},
            **{url: _entry_page(site, entry) for url, entry in site.knowledge.entries.items()},
        }
        self._html = {url: html for url, html in pages.items() if url not in others}
        self.files = {**others, **{url: self._file(url) for url in self._html}}
        titles = sections(site, memory)
        in_nav = (*lists, *(hub.url for hub in memory[:1]))
        self.nav = [(titles[url], self.files[url]) for url in in_nav]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Yields each file's path inside `docs`, and its text."""
        entries = self._site.knowledge.entries
        anchors = {name for html in self._html.values() for name in _linked_anchors(load(html))}
        for url, html in self._html.items():
            page = load(html)
            relink(page, url, partial(self._address, url))
            front_matter = _front_matter(page, is_retired=url in entries and entries[url].retired)
            text = to_markdown(page, mkdocs=True, anchors=anchors)
            yield self.files[url], f"{front_matter}{text}\n"
        yield from self._left_out_pages()

    def _left_out_pages(self) -> Iterator[tuple[str, str]]:
        """Yields a page for each section that is left out, since the team's may link to it."""
        text = self._site.words.say(
            "An export leaves this page out. The [overview](../index.md) lists every entry."
        )
        for url, title in sections(self._site).items():
            file = f"{url}index.md"
            if url not in self.files and file not in self.files.values():
                yield file, _LEFT_OUT_PAGE.format(title=title, text=text)

    def _file(self, url: str) -> str:
        """Returns the file from which MkDocs makes that very URL."""
        knowledge = self._site.knowledge
        entry, settings = knowledge.entries.get(url), knowledge.project.site
        # Hand-written pages link to an entry in `docs_dir` by its file's name.
        if entry and settings and docs_url(settings, entry.source) == url:
            return settings.docs_path(entry.source) or ""
        is_flat = entry and posixpath.basename(url[:-1]).lower() not in ("index", "readme")
        if is_flat and (settings is None or settings.directory_urls):
            return f"{url[:-1]}.md"
        return f"{url}index.md"

    def _address(self, page: str, path: str) -> str | None:
        """Returns a link from a page's file to that for a path on the site, if it is exported."""
        file = self.files.get(path) or self.files.get(f"{path}/")
        return file and posixpath.relpath(f"/{file}", f"/{posixpath.dirname(self.files[page])}")


def _list_pages(site: Site, templates: Mapping[str, str]) -> dict[str, str]:
    groups, flagged = stale_groups(site.knowledge), needing_a_look(site.knowledge)
    return {
        url: site.render(f"export/{name}.html", url, stale_groups=groups, flagged=flagged)
        for url, name in templates.items()
    }


def _entry_page(site: Site, entry: Entry) -> str:
    knowledge, root = site.knowledge, to_root(entry.url)
    if entry.record is None:
        body = dump(site.bodies.tree(entry, root))
    else:  # its format lays out parts of it
        body = site.entry_body(entry, root).html
    listed = facts(knowledge, entry, knowledge.origins.path, site.words)
    return site.render(
        "export/entry.html",
        entry.url,
        entry=entry,
        body=Markup(body) + site.entry_extras(entry, root),
        facts=[fact for fact in listed if fact.label != ATTENTION],  # which has a box of its own
        source=source_links(knowledge, entry),
    )


def _linked_anchors(page: Element) -> Iterator[str]:
    """Yields the ids that the page's links lead to, on this page or another."""
    for link in page.iter("a"):
        address = link.get("href", "")
        if "#" in address and not EXTERNAL.match(address) and link.get("class") != "headerlink":
            yield unquote(address.partition("#")[2])


def _front_matter(page: Element, is_retired: bool) -> str:
    settings: dict[str, object] = {"search": {"boost": 0.3}} if is_retired else {}
    title = next((text_of(heading).plain for heading in page.iter("h1")), "")
    # Material unescapes a heading on its way into <title>, and prints a stated title as it is.
    if "<" in title or unescape(title) != title:
        settings["title"] = escape(title)
    return f"---\n{yaml.safe_dump(settings, allow_unicode=True)}---\n\n" if settings else ""
