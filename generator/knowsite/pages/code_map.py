"""The repository's folders and files, each with the current entries that govern it.

A link stands in a few places at most, and nothing is repeated below it, so the map is linear.
"""

import heapq
import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from knowsite.analysis import globs
from knowsite.model.code import CodeLink
from knowsite.model.entry import Entry
from knowsite.model.history import Place
from knowsite.model.words import clip, short_hash, slugify
from knowsite.pages.page import Content, Page
from knowsite.pages.paging import Listing, Pager
from knowsite.pages.site import Site

_FOLDERS_PER_PAGE = 25
_MOST_SHOWN = 6  # a folder with more entries gets an index of its own
_MOST_FILES = 8
_MOST_ON_A_FILE = 3
_MOST_PARENTS = 3
_MOST_AREAS = 24


class Folder(NamedTuple):
    base: str  # the folder that its store's `paths` start from
    path: str  # empty for the top
    missing: bool = False  # named by a pattern that matches no file

    @property
    def slug(self) -> str:
        words = slugify(self.path)[-40:].strip("-") or "top"
        return f"{words}-{short_hash(f'{self.base}/{self.path}/{self.missing}')}"

    def parents(self) -> list["Folder"]:
        """The folders above it, the nearest first."""
        parts = self.path.split("/") if self.path else []
        return [self._replace(path="/".join(parts[:n])) for n in reversed(range(len(parts)))]


class LinkedEntry(NamedTuple):
    file: str  # empty for the folder itself
    entry: Entry
    link: CodeLink


class FolderView(NamedTuple):
    folder: Folder
    shown: Sequence[tuple[Entry, Sequence[str]]]  # its first entries, with their paths in it
    total: int
    index_url: str  # empty when all are shown
    depth: int  # how many governed folders it lies in
    inherited: Sequence[tuple[Folder, int, str]]  # those that reach into it: count and link
    files: Sequence[tuple[str, Sequence[LinkedEntry], int]]  # a few: name, first links, how many
    files_url: str  # empty when all are shown


class Area(NamedTuple):
    """A line of the outline that the map opens with."""

    name: str  # from the area above it
    total: int  # of the entries in and below it
    url: str
    inner: Sequence["Area"]


class CodeMap:
    def __init__(self, site: Site) -> None:
        self._site = site
        linked: dict[Folder, dict[tuple[str, str], LinkedEntry]] = defaultdict(dict)
        for entry in site.ordered:
            for link in site.knowledge.code.get(entry.url, ()) if entry.applies else ():
                for folder, file in self._places(link):
                    linked[folder].setdefault((file, entry.url), LinkedEntry(file, entry, link))
        folders = sorted(linked, key=_order)
        self._linked = {
            folder: sorted(linked[folder].values(), key=lambda item: (item.file, item.link.rank))
            for folder in folders
        }
        self._positions = {folder: position for position, folder in enumerate(folders)}
        self._listing = Listing(site, "code", folders, _FOLDERS_PER_PAGE)
        bases = {folder.base for folder in folders}
        self._several_bases = len(bases) > 1 or site.knowledge.origins.are_several

    def pages(self) -> list[Page]:
        section, say = self._listing.url(), self._site.words.say
        description = say("Which entries govern which folders and files.")
        pages = self._listing.pages(say("Code map"), section, self._render, description)
        for folder, linked in self._linked.items():
            if len(linked) <= _MOST_ON_A_FILE:
                continue
            title = f"{clip(folder.path, 120)}/"
            if len(entries := _entries(linked)) > _MOST_SHOWN:
                listing = Listing(self._site, f"code/{folder.slug}", entries)
                pages += listing.templated("knowsite/folder.html", title, section)
            if _overflows(_by_file(linked)):
                files = Listing(self._site, f"code/{folder.slug}/files", linked)
                pages += files.templated("knowsite/files.html", title, section)
        return pages

    def _places(self, link: CodeLink) -> Iterator[tuple[Folder, str]]:
        """Yields each folder and file of a link, or for a pattern without files its own folder."""
        if link.is_found:
            places = [Place(link.path) if link.is_folder else Place(*posixpath.split(link.path))]
        else:
            places = list(self._site.knowledge.history.places.get((link.base, link.path), ()))
        yield from ((Folder(link.base, place.folder), place.file) for place in places)
        for glob in () if places else globs.parse(link.path):
            yield Folder(link.base, _folder_of(glob), missing=True), ""

    def _render(self, pager: Pager[Folder]) -> Content:
        return pager.render(
            "knowsite/code.html",
            items=list(map(self._view, pager.items)),
            several=self._several_bases,
            areas=self._areas() if pager.number == 1 and pager.total > _MOST_SHOWN else (),
        )

    def _view(self, folder: Folder) -> FolderView:
        linked, address = self._linked[folder], f"code/{folder.slug}"
        entries, by_file = _entries(linked), _by_file(linked)
        paths = ((e, [x.link.path for x in linked if x.entry is e]) for e in entries[:_MOST_SHOWN])
        parents = [parent for parent in folder.parents() if parent in self._linked]
        reaching = self._reaching_below
        above = [(p, reaching[p], self._link(p)) for p in parents if reaching[p]]
        busiest = heapq.nsmallest(_MOST_FILES, by_file, key=lambda f: (bool(f), -len(by_file[f])))
        return FolderView(
            folder,
            list(paths),
            len(entries),
            self._site.address(address) if len(entries) > _MOST_SHOWN else "",
            sum(bool(parent.path) for parent in parents),
            above[:_MOST_PARENTS],
            [(f, by_file[f][: _most_on(f)], len(by_file[f])) for f in sorted(busiest)],
            self._site.address(f"{address}/files") if _overflows(by_file) else "",
        )

    @cached_property
    def _reaching_below(self) -> dict[Folder, int]:
        """Counts each folder's entries that reach into its subfolders."""
        return {folder: sum(map(_reaches_below, own)) for folder, own in self._linked.items()}

    def _areas(self) -> Sequence[Area]:
        """The folders with most entries, where the tree branches."""
        below: dict[Folder, set[str]] = defaultdict(set)
        first: dict[Folder, Folder] = {}
        for folder, linked in self._linked.items():
            for each in () if folder.missing else (folder, *folder.parents()):
                below[each].update(item.entry.url for item in linked)
                first.setdefault(each, folder)
        children = Counter(parent for folder in below for parent in folder.parents()[:1])
        forks = {f for f in below if f.path and (f in self._linked or children[f] > 1)}
        levels = {f: sum(parent in forks for parent in f.parents()) for f in forks}
        deepest = 1 if sum(not level for level in levels.values()) > 2 else 2
        chosen = heapq.nsmallest(
            _MOST_AREAS,
            (f for f in forks if levels[f] <= deepest),
            key=lambda f: (-len(below[f]), len(f.path), f),
        )
        areas: list[Area] = []
        inner: dict[Folder, list[Area]] = {}
        for folder in sorted(chosen, key=lambda f: (self._positions[first[f]], len(f.path))):
            parent = next((each for each in folder.parents() if each in inner), None)
            name = folder.path[len(parent.path) + 1 :] if parent else folder.path
            if not parent and self._several_bases and folder.base != ".":
                name = f"{posixpath.basename(folder.base)}/{name}"
            inner[folder] = []
            area = Area(name, len(below[folder]), self._link(first[folder]), inner[folder])
            (inner[parent] if parent else areas).append(area)
        return areas

    def _link(self, folder: Folder) -> str:
        return f"{self._listing.url_of_item(self._positions[folder])}#{folder.slug}"


def _order(folder: Folder) -> tuple[bool, bool, str, bool, list[str]]:
    """Returns a sort key that puts the code before the tools' hidden folders."""
    is_hidden = folder.path.startswith(".")
    return folder.missing, folder.base != ".", folder.base, is_hidden, folder.path.split("/")


def _entries(linked: Sequence[LinkedEntry]) -> list[Entry]:
    return list({item.entry.url: item.entry for item in linked}.values())


def _by_file(linked: Sequence[LinkedEntry]) -> dict[str, list[LinkedEntry]]:
    by_file = defaultdict(list)
    for item in linked:
        by_file[item.file].append(item)
    return by_file


def _most_on(file: str) -> int:
    return _MOST_ON_A_FILE if file else _MOST_SHOWN


def _overflows(by_file: dict[str, list[LinkedEntry]]) -> bool:
    """Says whether the files need a page of their own. The folder's own entries have its index."""
    crowded = (file and len(linked) > _MOST_ON_A_FILE for file, linked in by_file.items())
    return len(by_file) > _MOST_FILES or any(crowded)


def _folder_of(glob: globs.Glob) -> str:
    """Returns a path's folder. With no files at hand, `pool.py` or `LICENSE` is a file."""
    folder, name = posixpath.split(glob.fixed)
    names_a_file = glob.regex is None and ("." in name[1:] or name.isupper())
    return folder if names_a_file else glob.fixed


def _reaches_below(item: LinkedEntry) -> bool:
    """Says whether a link covers a folder's subfolders, and not only some of its files."""
    path = item.link.path
    is_shallow = "*" in path and "/" in path and "**" not in path
    return not item.file and (item.link.is_found or not is_shallow)
