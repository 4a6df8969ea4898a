"""Users' Markdown as safe HTML, with its links leading to the published site."""

from collections.abc import Mapping
from html import escape
from urllib.parse import quote

from markupsafe import Markup

from knowsite.analysis.destinations import Destination
from knowsite.analysis.knowledge import Knowledge
from knowsite.document import Document, Flavour
from knowsite.document.anchors import find_anchor, ids_in
from knowsite.document.finish import finish
from knowsite.document.mentions import named_in
from knowsite.model.entry import Entry
from knowsite.pages import wording
from knowsite.pages.environment import href
from knowsite.pages.page import Content


class Bodies:
    """`prepared` holds, by URL, the sanitised HTML of bodies that MkDocs' Markdown renders."""

    def __init__(
        self,
        knowledge: Knowledge,
        prepared: Mapping[str, str] | None = None,
        *,
        highlighted: bool = True,
    ) -> None:
        self._knowledge, self._highlighted = knowledge, highlighted
        self._prepared = {} if prepared is None else prepared

    def entry(self, entry: Entry, root: str, text: str | None = None) -> Content:
        """`text` is Markdown that takes the place of the entry's body."""
        own = self._prepared.get(entry.url) or self._knowledge.renderings[entry.url].html
        html = _html_of(text) if text else own
        linker = _Linker(self._knowledge, self._prepared, entry.source, root, entry)
        mentions = entry.url in self._knowledge.links.mentioning
        return Content(*finish(html, linker, mentions=mentions, highlighted=self._highlighted))

    def address(self, entry: Entry, root: str, destination: Destination) -> str | None:
        """As the entry's page spells it. None where the page shows no link."""
        linker = _Linker(self._knowledge, self._prepared, entry.source, root, entry)
        return linker.address(destination)

    def markdown(self, text: str, source: str, root: str) -> Markup:
        return Markup(
            finish(_html_of(text), _Linker(self._knowledge, self._prepared, source, root))[0]
        )

    def inline(self, text: str, source: str, root: str) -> Markup:
        """Without the paragraph around it, where it is only one."""
        html = str(self.markdown(text, source, root)).strip()
        is_one = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
        return Markup(html[3:-4] if is_one else html)


def _html_of(markdown: str) -> str:
    return Document(markdown, Flavour(fragment=True)).rendering.html


class _Linker:
    def __init__(
        self,
        knowledge: Knowledge,
        prepared: Mapping[str, str],
        source: str,
        root: str,
        origin: Entry | None = None,
    ) -> None:
        self._knowledge = knowledge
        self._links = knowledge.links
        self._prepared = prepared
        self._source = source
        self._root = root
        self._origin = origin

    def link(self, address: str, attributes: str, shown: str) -> str:
        destination = self._links.locate(address, self._source)
        if destination.kind == "entry":
            anchor = self._anchor(destination.target, destination.fragment)
            return self._reference(destination.target, shown, anchor or "")
        if (url := self.address(destination)) is not None:
            return f'<a{attributes} href="{escape(url)}">{shown}</a>'
        return shown if destination.kind == "file" else f'<span class="ks-dead">{shown}</span>'

    def image(self, address: str) -> str | None:
        destination = self._links.locate(address, self._source, image=True)
        return self.address(destination) if destination.kind in ("asset", "external") else None

    def mention(self, name: str, shown: str) -> str | None:
        store = self._links.store_of(self._source)
        found = self._links.mentioned(name, self._origin, store.slug if store else "")
        named = named_in(name)
        if len(found) != 1 or (not named and self._origin and found[0] == self._origin.url):
            return None
        anchor = self._anchor(found[0], named.fragment) if named else ""
        return self._reference(found[0], shown, anchor or "")

    def _anchor(self, url: str, fragment: str) -> str | None:
        """MkDocs' extensions make ids of their own, which only the rendered body can tell."""
        if not fragment or url not in self._prepared:
            return self._links.anchor(url, fragment)
        found = find_anchor(fragment, ids_in(self._prepared[url]))
        return found or (None if self._links.anchor(url, fragment) is None else "")

    def address(self, destination: Destination) -> str | None:
        kind, target, fragment, path = destination
        if kind == "external":
            return target
        if kind == "anchor":
            anchor = self._anchor(self._origin.url, fragment) if self._origin else fragment
            return None if anchor is None else f"#{quote(anchor or 'ks-top', safe=':')}"
        suffix = f"#{quote(fragment, safe='=:')}" if fragment else ""
        # Only an entry's own images were checked and copied.
        if kind == "page" or (kind == "asset" and path in self._links.assets):
            return f"{self._root}{href(target)}{suffix}"
        store = self._links.store_of(self._source) if kind == "file" else None
        repository = self._knowledge.history.repositories.get(store.slug) if store else None
        return repository.file_url(target) + suffix if repository else None

    def _reference(self, url: str, shown: str, anchor: str = "") -> str:
        entry = self._knowledge.entries[url]
        address = escape(self._root + href(url) + (f"#{quote(anchor, safe=':')}" if anchor else ""))
        if not entry.retired or (self._origin and url == self._origin.url):
            return f'<a class="ks-ref" href="{address}">{shown}</a>'
        note = f'<span class="ks-ref-note">{entry.status}{self._now(url)}</span>'
        return f'<a class="ks-ref ks-ref--retired" href="{address}">{shown}</a> {note}'

    def _now(self, url: str) -> str:
        ends = self._knowledge.succession.current(url)
        if not ends:
            return ""
        if self._origin and self._origin.url in ends[:20]:
            return " by this entry"
        end = self._knowledge.entries[ends[0]]
        title = escape(wording.clip(end.title, 70))
        link = f'<a class="ks-ref" href="{escape(self._root + href(end.url))}">{title}</a>'
        more = f" and {len(ends) - 1} more" if len(ends) > 1 else ""
        return f"; last {link}, {end.status}{more}" if end.retired else f"; now {link}{more}"
