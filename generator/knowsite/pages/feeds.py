"""The site for feed readers and for language models."""

import re
import uuid
from datetime import date
from urllib.parse import quote
from xml.etree import ElementTree

from knowsite.config.standalone import DEFAULT_NAME
from knowsite.model.entry import Entry
from knowsite.model.words import clip
from knowsite.pages import wording
from knowsite.pages.page import to_root, twin_of
from knowsite.pages.site import Site
from knowsite.pages.timeline import Change, latest_changes
from knowsite.pages.words import ENGLISH
from knowsite.syntax.escaping import escaped

_FEED_LENGTH = 50
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def atom_feed(site: Site) -> str:
    """Renders the feed. An entry comes up again when it is retired, since that is news too."""
    changes = latest_changes(site.knowledge, _FEED_LENGTH, verifications=False)
    feed = ElementTree.Element("feed", xmlns="http://www.w3.org/2005/Atom")
    if site.words is not ENGLISH:
        feed.set("xml:lang", site.words.language)
    _add(feed, "title", site.name)
    first = next(iter(site.knowledge.entries.values()), None)
    _add(feed, "id", _identity(_origin(site, first) if first else site.name, "feed"))
    _add(feed, "updated", _instant(changes[0].when if changes else site.knowledge.as_of))
    _add(_add(feed, "author"), "name", site.name)
    _add(feed, "link", href=_link(site, site.mount))
    _add(feed, "link", rel="self", href=_link(site, f"{site.mount}feed.xml"))
    for change in changes:
        _add_change(site, _add(feed, "entry"), change)
    ElementTree.indent(feed)
    text = _NOT_IN_XML.sub("", ElementTree.tostring(feed, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def _add_change(site: Site, item: ElementTree.Element, change: Change) -> None:
    entry = change.entry
    prefix = "" if entry.applies else f"{wording.status_name(entry, site.words)}: "
    whose = f" · {repository.label}" if (repository := site.repository_of(entry)) else ""
    _add(item, "title", prefix + clip(entry.title, 300) + whose)
    _add(item, "id", _identity(_origin(site, entry), entry.url.removeprefix(site.mount)))
    _add(item, "link", href=_link(site, entry.url))
    _add(item, "updated", _instant(change.when))
    if entry.date:
        _add(item, "published", _instant(entry.date))
    for author in entry.authors[:20]:
        _add(_add(item, "author"), "name", clip(author, 100))
    for term in (entry.kind, *entry.tags[:20]):
        _add(item, "category", term=clip(term, 100))
    ends = site.entries_at(site.knowledge.succession.current(entry.url)[:3])
    titles = (clip(end.title, 200) for end in ends if not end.retired)
    now = "".join(" " + site.words.say("See now: %(title)s.", title=title) for title in titles)
    _add(item, "summary", clip(entry.summary or entry.title, 600) + now)


def _add(
    parent: ElementTree.Element, tag: str, text: str = "", **attributes: str
) -> ElementTree.Element:
    child = ElementTree.SubElement(parent, tag, attributes)
    child.text = text
    return child


def _instant(day: date) -> str:
    return f"{day.isoformat()}T00:00:00Z"


def _link(site: Site, url: str) -> str:
    return (site.url or to_root(site.mount)) + quote(site.link(url), safe="/%")


def _origin(site: Site, entry: Entry) -> str:
    """Returns what tells an entry's project from others, wherever its site is hosted."""
    if repository := site.knowledge.history.repositories.get(entry.store):
        return f"{repository.url}/{repository.inner('.')}"
    is_unnamed = site.name == site.words.own(DEFAULT_NAME)
    return f"{entry.date} {entry.title}" if is_unnamed else site.name


def _identity(origin: str, name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, ascii((origin, name))).urn


def llms_txt(site: Site) -> str:
    site, knowledge = site.in_english, site.knowledge
    about = site.description and f"{_as_text(site.description).removesuffix('.')}. "
    lines = [
        f"# {_as_text(site.name)}",
        "",
        f"> {about}The entries that hold on {knowledge.as_of}. "
        "Proposed and retired ones are left out.",
    ]
    for kind in site.facets["kind"].by_name.values():
        holding = [entry for entry in kind.entries if entry.holds]
        if holding:
            lines += ["", f"## {_as_text(kind.label)}", ""]
        for entry in holding:
            notes = [clip(wording.gist(entry), 400)]
            if repository := site.repository_of(entry):
                notes.append(f"(repository: {repository.label})")
            if entry.scope:
                notes.append(f"(scope: {wording.scope_name(entry.scope)})")
            if (topic := knowledge.topics.of(entry)) and topic != entry.scope:
                notes.append(f"(topic: {topic})")
            if knowledge.is_overdue(entry.url):
                notes.append("(stale: due for a check)")
            note = _as_text(" ".join(notes))
            link = f"- [{_as_text(entry.title)}]({site.url}{quote(twin_of(entry.url))})"
            lines.append(f"{link}: {note}" if note else link)
    if incidents := site.facets["kind"].by_name.get("incident"):
        link = f"[Past incidents]({site.url}{site.link(incidents.url)})"
        lines += ["", "## Optional", "", f"- {link}: what happened, which is no rule"]
    return "\n".join(lines) + "\n"


def _as_text(text: str) -> str:
    """Returns one line of Markdown that shows `text` as it is.

    Parsers of llms.txt end a link's words at the first bracket, escaped or not.
    """
    line = escaped(" ".join(text.split()), in_link=True)
    return line.replace(r"\[", "&#91;").replace(r"\]", "&#93;")
