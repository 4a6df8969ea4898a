"""Each entry's page as Markdown, for language models."""

from collections.abc import Sequence
from urllib.parse import quote

from knowsite.model.entry import Entry
from knowsite.pages import entry_text
from knowsite.pages.page import file_of, to_root, twin_of
from knowsite.pages.site import Site
from knowsite.syntax.elements import Element, load
from knowsite.syntax.escaping import escaped, in_a_heading, link
from knowsite.syntax.to_markdown import to_markdown


def twins(site: Site, entries: Sequence[Entry]) -> list[str]:
    """Renders the twins of a batch of entries, one step at a time."""
    heads = [_head(site.in_english, entry) for entry in entries]
    trees = [_body(site.in_english, entry) for entry in entries]
    parts = zip(heads, map(to_markdown, trees), strict=True)
    return [f"{head}\n\n{body}".rstrip() + "\n" for head, body in parts]


def _head(site: Site, entry: Entry) -> str:
    """Writes the title and the list of facts."""

    def name(other: Entry) -> str:
        address = to_root(entry.url) + quote(twin_of(other.url))
        named = link(escaped(other.title, in_link=True), address)
        return named if other.applies else f"{named} ({other.status or 'unclear'})"

    listed = entry_text.facts(site.knowledge, entry, site.knowledge.origins.path)
    facts = entry_text.fact_lines(listed, name, escaped)
    return "\n".join((f"# {in_a_heading(escaped(entry.title))}", "", *facts))


def _body(site: Site, entry: Entry) -> Element:
    """Returns the body, with links to twins in place of links to entries."""
    root = to_root(entry.url)

    def address_of(path: str) -> str:
        if path in site.knowledge.entries:
            return root + twin_of(path)
        return root + (path if site.directory_urls else file_of(path))

    if entry.record is None:
        # Without what MkDocs has rendered: its links are already resolved, for another place.
        body = site.bodies.tree(entry, root, entry.body)
    else:  # its format lays out parts of it
        body = load(site.entry_body(entry, root).html + str(site.entry_extras(entry, root)))
    entry_text.relink(body, entry.url, address_of)
    return body
