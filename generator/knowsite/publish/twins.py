"""Each entry's page as Markdown, for language models.

The author's own text is quickest and truest. Where it may hold more than the page shows (HTML
attributes, a dead link's address), the twin is made from the page's HTML instead.
"""

import posixpath
from functools import partial
from urllib.parse import quote, unquote

from knowsite.analysis.destinations import IMAGES
from knowsite.document.relinked import relinked
from knowsite.document.rendering import EXTERNAL
from knowsite.model.entry import Entry
from knowsite.pages import entry_text
from knowsite.pages.bodies import Bodies
from knowsite.pages.page import to_root, twin_of
from knowsite.pages.site import Site
from knowsite.publish.as_markdown import blocks, inline


def twin(site: Site, entry: Entry) -> str:
    # Without what MkDocs has rendered: its links are already settled, for another place.
    bodies = Bodies(site.knowledge, highlighted=False)
    root = to_root(entry.url)

    def name(other: Entry) -> str:
        link = f"[{inline.text(other.title)}]({root}{quote(twin_of(other.url))})"
        return link if other.holds else f"{link} ({other.status or 'unclear'})"

    facts = "\n".join(entry_text.facts(site.knowledge, entry, name, inline.text))
    body = _as_written(site, bodies, entry, root)
    if body is None:
        html = bodies.entry(entry, root).html
        if entry.record is not None:  # its format lays out parts of it
            html = site.entry_body(entry, root).html + str(site.entry_extras(entry, root))
        body = blocks.to_markdown(html, inline.Inline(partial(_locate, site, entry), ()))
    source = f"- Source: {inline.code(entry.source)}"
    return f"# {inline.text(entry.title)}\n\n{facts}\n{source}\n\n{body}".rstrip() + "\n"


def _as_written(site: Site, bodies: Bodies, entry: Entry, root: str) -> str | None:
    if entry.record is not None or entry.source.endswith(".mdx") or _has_wiki_links(site, entry):
        return None

    def relink(address: str) -> str | None:
        if EXTERNAL.match(address):
            return address if address.startswith(("http://", "https://", "mailto:")) else None
        is_image = address.lower().endswith(IMAGES)
        destination = site.knowledge.links.locate(address, entry.source, is_image)
        if destination.kind == "entry":
            return root + quote(twin_of(destination.target))
        return bodies.address(entry, root, destination)

    return relinked(entry.body, site.knowledge.renderings[entry.url], relink)


def _has_wiki_links(site: Site, entry: Entry) -> bool:
    """In code, double brackets reach the page as they are."""
    if "[[" not in entry.body or "]]" not in entry.body:
        return False
    html = site.knowledge.renderings[entry.url].html
    return entry.url in site.knowledge.links.shown_as or html.count("[[") != entry.body.count("[[")


def _locate(site: Site, entry: Entry, address: str) -> str | None:
    if EXTERNAL.match(address):
        return address
    path = unquote(address.partition("#")[0])
    target = posixpath.normpath(f"/{posixpath.dirname(entry.url)}/{path}").lstrip("/")
    for url in (target, f"{target}/") if path else ():
        if url in site.knowledge.entries:
            return to_root(entry.url) + quote(twin_of(url))
    return address
