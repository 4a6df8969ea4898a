"""An entry's own page."""

import posixpath
from collections.abc import Sequence
from functools import cached_property, partial

from markupsafe import Markup

from knowsite.analysis.statements import Basis, read_from
from knowsite.document.anchors import Anchor
from knowsite.model.entry import CHANGES_A_PART, SUPERSEDES, Entry, Statement
from knowsite.model.words import clip
from knowsite.pages import wording
from knowsite.pages.chains import chain_listing
from knowsite.pages.connections import Connections, connections_of
from knowsite.pages.page import Content, InPlace, Page, to_root
from knowsite.pages.reading import ReadingPaths, minutes_to_read
from knowsite.pages.reasons import attention_of, reasons_of
from knowsite.pages.repository import history_links, source_links, statement_link
from knowsite.pages.site import Site
from knowsite.pages.words import Words
from knowsite.syntax.elements import load

_CONNECTIONS = "ks-connections"
_MOST_STATEMENTS = 10


class EntryPages:
    def __init__(self, site: Site, reading: ReadingPaths) -> None:
        self._site = site
        self._reading = reading
        self._section = site.address("browse")

    def page(self, entry: Entry) -> Page:
        title, summary = clip(entry.title, 300), clip(entry.summary, 300)
        return Page(entry.url, title, self._section, partial(self.render, entry), summary)

    def render(self, entry: Entry) -> Content:
        return self.render_all([entry])[0]

    def render_all(self, entries: Sequence[Entry]) -> list[Content]:
        """Renders the pages of a batch of entries, one step at a time."""
        bodies = [self._body(entry, to_root(entry.url)) for entry in entries]
        connections = [connections_of(self._site, entry, to_root(entry.url)) for entry in entries]
        return list(map(self._laid_out, entries, bodies, connections))

    def render_around(self, entry: Entry, in_place: InPlace) -> Content:
        """Renders our parts around the HTML that MkDocs made."""
        connections = connections_of(self._site, entry, to_root(in_place.url))
        return self._laid_out(entry, Content(in_place.body), connections, in_place)

    def _laid_out(
        self,
        entry: Entry,
        body: Content,
        connections: Connections | None,
        in_place: InPlace | None = None,
    ) -> Content:
        site, knowledge, url = self._site, self._site.knowledge, entry.url
        shown_at = in_place.url if in_place else url
        reasons = reasons_of(knowledge, entry, site.words)
        drift = knowledge.history.drift.get(url)
        html = site.render(
            "knowsite/entry.html",
            shown_at,
            entry=entry,
            in_place=in_place,
            body=Markup(body.html),
            lede=_lede(entry),
            minutes=minutes_to_read(entry),
            extras=site.entry_extras(entry, to_root(shown_at)),
            freshness=knowledge.freshness[url]._replace(reasons=reasons),  # type: ignore[arg-type]
            attention=attention_of(knowledge, entry, site.words),
            inherited=[k for k in knowledge.code.get(url, ()) if k.origin and not k.is_found],
            history_url=self._history_url(url),
            connections=connections,
            places=self._reading.places.get(url, ()),
            source=source_links(knowledge, entry),
            read_from=self._read_from(entry),
            may_change=self._may_change(url),
            drift=drift,
            histories=history_links(knowledge, entry) if drift and drift.total else (),
        )
        toc = body.toc
        if toc and connections:
            level = min(heading.level for heading in toc)
            toc = [*toc, Anchor(level, _CONNECTIONS, site.words.say("Connections"))]
        return Content(html, toc)

    def _body(self, entry: Entry, root: str) -> Content:
        if entry.record is None and _is_only_the_title(entry):
            return Content("")
        return self._site.entry_body(entry, root)

    def _read_from(self, entry: Entry) -> list[tuple[Basis, str, str]]:
        """Lists what its standing was read from, each with its place and that place's address."""
        knowledge, words = self._site.knowledge, self._site.words
        return [
            (basis, _place(basis.statement, entry, words), statement_link(knowledge, entry, basis))
            for basis in read_from(knowledge, entry)[:_MOST_STATEMENTS]
        ]

    def _may_change(self, url: str) -> list[tuple[str, Sequence[str]]]:
        """Lists the entries that an ambiguous name may mean, after a sentence for each relation."""
        say, candidates = self._site.words.say, self._site.knowledge.succession.candidates
        replaces = say("Says that it replaces one of these, which share the name that it gives:")
        amends = say("Changes a part of one of these, which share the name that it gives:")
        return [(replaces, candidates(url, SUPERSEDES)), (amends, candidates(url, *CHANGES_A_PART))]

    def _history_url(self, url: str) -> str:
        chain = self._site.knowledge.succession.chain_of(url)
        if not chain:
            return ""
        position = self._positions[url]
        return f"{chain_listing(self._site, chain).url_of_item(position)}#step-{position + 1}"

    @cached_property
    def _positions(self) -> dict[str, int]:
        chains = self._site.knowledge.succession.chains
        return {url: position for chain in chains for position, url in enumerate(chain.members)}


def _place(statement: Statement, entry: Entry, words: Words) -> str:
    """Returns "line 5", with the file's name where that is not the entry's own."""
    name = posixpath.basename(statement.source)
    if not statement.line:
        return words.say("the folder %(name)s/", name=name)
    if statement.source == entry.source:
        return words.say("line\u00a0%(line)s", line=statement.line)
    return words.say("line\u00a0%(line)s of %(name)s", line=statement.line, name=name)


def _is_only_the_title(entry: Entry) -> bool:
    """Whether the body has the title's words and nothing more, not even a link or code."""
    if entry.body.text.rstrip(".") != entry.title.rstrip(".") or entry.body.targets:
        return False
    return all(element.tag == "p" for element in load(entry.body.html).iterdescendants())


def _lede(entry: Entry) -> str:
    """Returns its summary, unless that was taken from the body and would only repeat it."""
    summary = wording.gist(entry)
    opening = summary.rstrip("…. ")[1:60]  # the first letter may have been made a capital
    return "" if opening in entry.body.lead or opening in entry.body.text else summary
