"""Bodies with their links resolved: for the published site, or for a reader of the files."""

import posixpath
from collections.abc import Mapping
from copy import copy

from markupsafe import Markup, escape

from knowsite.analysis.destinations import Destination
from knowsite.analysis.knowledge import Knowledge
from knowsite.document.anchors import find_anchor
from knowsite.document.finish import Parts, finish, linked
from knowsite.document.mentions import named_in
from knowsite.model.body import Body
from knowsite.model.entry import Entry
from knowsite.model.repository import ADDRESS
from knowsite.model.words import clip
from knowsite.pages.page import TOP, Content, anchor_suffix, fragment_suffix, href
from knowsite.pages.wording import status_word
from knowsite.pages.words import ENGLISH, Words
from knowsite.syntax.elements import HEADINGS, Element, append, contents, ids_in, load, new

_LINK = "\0"  # stands for a link inside a sentence
_LONGEST_FIELD = 600
_MOST_SPARE_TREES = 64
_MOST_PIECES = 21  # of a field: ten addresses, and the words around them


class Bodies:
    """Renders bodies for the site.

    `prepared` holds, by URL, the sanitised HTML of bodies that MkDocs' Markdown renders.
    """

    def __init__(
        self, knowledge: Knowledge, prepared: Mapping[str, str] = {}, words: Words = ENGLISH
    ) -> None:
        self.knowledge = knowledge
        self.words = words
        self.prepared = prepared
        self._spare_trees: dict[tuple[str, str, str], Element] = {}

    def tree(self, entry: Entry, root: str, body: Body | None = None) -> Element:
        """An entry's body, or a part of it, with its links leading into the site at `root`."""
        html = body.html if body else self.prepared.get(entry.url) or entry.body.html
        key, spare = (entry.url, root, html), self._spare_trees
        if key in spare:
            return spare.pop(key)
        tree = _entry_tree(self.knowledge, entry, html, _Linker(self, entry.source, root, entry))
        # Its page and its twin each use up a tree, and a copy costs less than a second parse.
        if len(spare) >= _MOST_SPARE_TREES:
            del spare[next(iter(spare))]
        spare[key] = copy(tree)
        return tree

    def entry(self, entry: Entry, root: str, body: Body | None = None) -> Content:
        """Renders an entry's body, or a part of it, as a page shows it."""
        return Content(*finish(self.tree(entry, root, body), self.words.own))

    def block(self, body: Body, source: str, root: str) -> Markup:
        """Renders a text of the file `source` that is no entry's body."""
        return self._markup(linked(body.html, _Linker(self, source, root)))

    def inline(self, body: Body, source: str, root: str) -> Markup:
        """Renders as `block` does, but leaves out the `<p>` around a single paragraph."""
        tree = linked(body.html, _Linker(self, source, root))
        is_one_paragraph = len(tree) == 1 and tree[0].tag == "p"
        return self._markup(tree[0] if is_one_paragraph else tree).strip()

    def field(self, entry: Entry, text: str, root: str) -> Markup:
        """The text of a field, in which the full address of an entry is a link with its title."""
        if "://" not in text:
            return escape(clip(self.words.own(text), _LONGEST_FIELD))
        linker, tree = _Linker(self, entry.source, root, entry), new("p")
        for piece in ADDRESS.split(text)[:_MOST_PIECES]:
            found = ADDRESS.fullmatch(piece) and self.knowledge.links.locate(piece, entry.source)
            if found and found.kind == "entry":
                title = clip(self.knowledge.entries[found.target].title, 120)
                append(tree, *linker.link(new("a", title, {"href": piece})))
            else:
                append(tree, clip(piece, _LONGEST_FIELD))
        return self._markup(tree)

    def _markup(self, tree: Element) -> Markup:
        html, _ = finish(tree, self.words.own)
        return Markup(html)


def tree_for_files(knowledge: Knowledge, entry: Entry) -> Element:
    """An entry's body with the same links as on its page, each leading to a file instead."""
    linker = _FileLinker(Bodies(knowledge), entry.source, "", entry)
    return _entry_tree(knowledge, entry, entry.body.html, linker)


def _entry_tree(knowledge: Knowledge, entry: Entry, html: str, linker: "_Linker") -> Element:
    tree = linked(html, linker, mentions=entry.url in knowledge.links.mentioning)
    for heading in tree.iter("h1"):  # every output puts the entry's title above it
        heading.tag = "h2"
    below = list(tree.iter(*HEADINGS)) if entry.shares_its_file else []
    rise = min((int(str(heading.tag)[1]) for heading in below), default=2) - 2
    for heading in below:  # in a log, they stood under the record's own heading
        heading.tag = f"h{int(str(heading.tag)[1]) - rise}"
    return tree


class _Linker:
    """Leads each link to its place on the site. One that has none keeps only its words."""

    def __init__(self, bodies: Bodies, source: str, root: str, origin: Entry | None = None) -> None:
        self._knowledge, self._links = bodies.knowledge, bodies.knowledge.links
        self._prepared = bodies.prepared
        self._words = bodies.words
        self._source = source
        self._root = root
        self._origin = origin

    def link(self, element: Element) -> Parts:
        destination = self._links.locate(element.get("href", ""), self._source)
        if destination.kind == "entry":
            anchor = self._anchor(destination.target, destination.fragment)
            return self._reference(destination.target, element, anchor or "")
        if (url := self.address(destination)) is not None:
            element.set("href", url)
            return [element]
        if destination.kind in ("file", "label"):
            return contents(element)
        append(dead := new("span", None, {"class": "ks-dead"}), *contents(element))
        return [dead]

    def image(self, address: str) -> str | None:
        destination = self._links.locate(address, self._source, image=True)
        return self.address(destination) if destination.kind in ("asset", "external") else None

    def mention(self, name: str, element: Element) -> Parts | None:
        store = self._links.store_of(self._source)
        found = self._links.mentioned(name, self._origin, store.slug if store else "")
        named = named_in(name)
        if len(found) != 1 or (not named and self._origin and found[0] == self._origin.url):
            return None
        anchor = self._anchor(found[0], named.fragment) if named else ""
        return self._reference(found[0], element, anchor or "")

    def own(self, text: str) -> str:
        return self._words.own(text)

    def _anchor(self, url: str, fragment: str) -> str | None:
        """Finds the id that a fragment names. MkDocs' extensions make ids of their own."""
        if not fragment or url not in self._prepared:
            return self._links.anchor(url, fragment)
        found = find_anchor(fragment, ids_in(load(self._prepared[url])))
        return found or (None if self._links.anchor(url, fragment) is None else "")

    def address(self, destination: Destination) -> str | None:
        kind, target, fragment, path = destination
        if kind == "external":
            return target
        if kind == "anchor":
            anchor = self._anchor(self._origin.url, fragment) if self._origin else fragment
            return None if anchor is None else anchor_suffix(anchor or TOP)
        suffix = fragment_suffix(fragment)
        # Only an entry's own images were checked and copied.
        if kind == "page" or (kind == "asset" and path in self._links.assets):
            return f"{self._root}{href(target)}{suffix}"
        store = self._links.store_of(self._source) if kind == "file" else None
        repository = self._knowledge.history.repositories.get(store.slug) if store else None
        return repository.file_url(target) + suffix if repository else None

    def _entry_address(self, entry: Entry, anchor: str = "") -> str:
        return self._root + href(entry.url) + anchor_suffix(anchor)

    def _reference(self, url: str, link: Element, anchor: str = "") -> Parts:
        """A link to an entry. One to a retired entry says so, and what holds instead."""
        entry = self._knowledge.entries[url]
        is_retired = entry.retired and not (self._origin and url == self._origin.url)
        link.attrib.clear()
        link.set("class", "ks-ref ks-ref--retired" if is_retired else "ks-ref")
        link.set("href", self._entry_address(entry, anchor))
        if not is_retired:
            return [link]
        append(note := new("span", None, {"class": "ks-ref-note"}), *self._note(entry))
        return [link, " ", note]

    def _note(self, retired: Entry) -> Parts:
        words, ends = self._words, self._knowledge.succession.current(retired.url)
        if not ends:
            return [status_word(retired.status, words)]
        if self._origin and self._origin.url in ends[:20]:
            return [words.say("superseded by this entry")]
        end = self._knowledge.entries[ends[0]]
        link = new("a", clip(end.title, 70), {"class": "ks-ref", "href": self._entry_address(end)})
        if end.retired:
            named = words.series([f"{_LINK}, {status_word(end.status, words)}"], len(ends) - 1)
            note = words.say("superseded; last %(entry)s", entry=named)
        else:
            named = words.series([_LINK], len(ends) - 1)
            note = words.say("superseded; now %(entry)s", entry=named)
        before, _, after = note.partition(_LINK)
        return [before, link, after]


class _FileLinker(_Linker):
    """Keeps the links that the page has, and leads them to files, from the one that they are in."""

    def address(self, destination: Destination) -> str | None:
        on_the_page = super().address(destination)
        if on_the_page is None or destination.kind in ("external", "anchor"):
            return "#" if on_the_page == f"#{TOP}" else on_the_page
        return self._file_address(destination.path or destination.target, destination.fragment)

    def _entry_address(self, entry: Entry, anchor: str = "") -> str:
        own = (*entry.body.file_anchors, entry.id)[0]
        return self._file_address(entry.source, own if entry.shares_its_file else anchor)

    def _file_address(self, path: str, fragment: str) -> str:
        top = self._knowledge.project.root.as_posix()  # a store may be outside it
        relative = posixpath.relpath(f"{top}/{path}", posixpath.dirname(f"{top}/{self._source}"))
        return href(relative) + fragment_suffix(fragment)
