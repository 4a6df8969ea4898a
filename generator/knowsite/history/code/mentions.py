"""The paths and identifiers that an entry names, and how it means them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from knowsite.analysis.globs import composed, parse
from knowsite.document.body import EXTERNAL
from knowsite.document.code_names import sentence_at
from knowsite.history.code.definitions import identifier_in, package_of
from knowsite.model.body import Body, Passage
from knowsite.model.words import path_in
from knowsite.sources.record_names import is_prose
from knowsite.vocabulary import section_of
from knowsite.vocabulary.cues import cue

ENOUGH = 2
_PATH = re.compile(r"(?:\./|/|@/|~/(?=src/))?([\w.@\[\]()$+*{},/-]++)(?:[:#][\w:#.,–()-]*+)?")
_FILE_NAME = re.compile(r"[\w.-]*\.[A-Za-z]\w{0,9}|[A-Z]\w*file")
_PACKAGE = re.compile(r"[a-z\d]++(?:[-_][a-z\d]++)++")
_PART_OF_A_FOLDER = re.compile(r"[^/*]\*|\*/[^*]")  # `lib/jmap*`, `envs/*/grafana`
_HOSTED = re.compile(r"(https?://.+?)(?:/-)?/(?:blob|tree)/([^/]++)/([^?#]++).*")
_WORD = re.compile(r"[A-Z]?[a-z]{3,}+|[A-Z]{3,}(?![a-z])")
_COMMON = frozenset({"the", "and", "for", "use", "with", "from", "add", "new", "get", "not"})
_COMMIT_OR_TAG = re.compile(r"[\da-f]{7,64}|v?\d+\..*")


class NamedPath(NamedTuple):
    """A path as an entry writes it."""

    text: str
    is_whole: bool = False  # it starts at the repository's top; otherwise it may be any ending
    is_folder: bool = False


class Named(NamedTuple):
    """A word or address of a body that may name code. It is the same in any repository."""

    places: Sequence[Passage]
    path: NamedPath | None = None
    address: str = ""  # of a link
    identifier: str = ""
    package: str = ""  # that the identifier follows
    is_qualified: bool = False


def named_in(body: Body) -> list[Named]:
    found = []
    for form, text, places in body.code_names:
        if form == "link":
            may_be_a_file = not EXTERNAL.match(text) or _HOSTED.fullmatch(text)
            if may_be_a_file and not is_prose(text):  # that is another record, most often
                found.append(Named(places, address=text))
        elif meant := _meant(form, text):
            found.append(meant._replace(places=places))
    return found


@lru_cache(maxsize=4096)
def _meant(form: str, text: str) -> Named | None:
    """Reads a word as a path, an identifier or both. The result has no places yet."""
    path = _written(text)
    if form == "code" and (identifier := identifier_in(text)):
        return Named((), path, "", identifier, package_of(text, identifier), identifier != text)
    return Named((), path) if path else None


class Mentions:
    """The paths and identifiers that one entry names, each with the places where it stands."""

    def __init__(
        self, body: Body, named: Sequence[Named], source: str, repository_url: str
    ) -> None:
        """Sorts the names by kind. `source` is the entry's file, as an inner path."""
        self._source, self._repository_url = source, repository_url
        self._is_plain = not body.anchors  # a note without sections is all decision
        self.paths: dict[NamedPath, list[Passage]] = defaultdict(list)
        self.identifiers: dict[str, list[Passage]] = defaultdict(list)
        self.pinned: set[NamedPath] = set()  # linked as they were at some commit
        self.qualified: set[str] = set()  # identifiers that are called, or follow their owner
        self.packages: dict[str, set[str]] = defaultdict(set)  # those that an identifier follows
        for places, written, address, identifier, package, is_qualified in named:
            if path := self._linked(address) if address else written:
                self.paths[path] += places
            if identifier:
                self.identifiers[identifier] += places
                self.packages[identifier].add(package)
                if is_qualified:
                    self.qualified.add(identifier)

    def weight(self, places: Sequence[Passage], *, is_spelt_out: bool = False) -> int:
        """Scores how far the entry is about the name at these places.

        From ENOUGH on, it is. With `is_spelt_out`, as for a path with its folder, one mention will
        do.
        """
        total = 0
        for at in places:
            sections = {_section(heading) for heading in at.headings}
            if "options" in sections or at.is_struck_out:
                continue
            if cue("example").search(sentence := sentence_at(at)):
                continue
            if is_spelt_out:
                return ENOUGH
            if not cue("aside").search(sentence):
                total += 1 if sections & {"background", "remarks"} else ENOUGH
            if total >= ENOUGH:
                break
        return total

    def is_about(self, path: NamedPath) -> bool:
        return self.weight(self.paths[path], is_spelt_out="/" in path.text) >= ENOUGH

    def is_about_identifier(self, identifier: str, title: str) -> bool:
        """Whether an identifier is a subject of the entry, and not named in passing.

        Long records name much in passing, so it takes the decision, the title or a repetition.
        """
        places = [at for at in self.identifiers[identifier] if self.weight([at])]
        if not places:
            return False
        if not _words(identifier).isdisjoint(_words(title)):
            return True
        if self.is_only_background(places):
            return False
        is_in_the_gist = "gist" in map(section_of, places[0].headings[:1])
        return len(places) > 1 or is_in_the_gist or self._is_plain

    def says(self, meaning: str, places: Sequence[Passage]) -> bool:
        """Whether a cue stands in a sentence that names it, or in the heading above one."""
        words = cue(meaning)
        return any(
            words.search(sentence_at(at)) or any(map(words.search, at.headings[:1]))
            for at in places
        )

    def is_only_background(self, places: Sequence[Passage]) -> bool:
        return all("background" in map(_section, at.headings) for at in places)

    def _linked(self, address: str) -> NamedPath | None:
        if not EXTERNAL.match(address):
            target = path_in(address)
            folder = "" if target.startswith("/") else posixpath.dirname(self._source)
            whole = posixpath.normpath(posixpath.join(folder, target.lstrip("/")))
            is_inside = target and not whole.startswith("..")
            return NamedPath(composed(whole), True) if is_inside else None
        hosted = _HOSTED.fullmatch(address)
        if not hosted:
            return None
        path = NamedPath(composed(unquote(hosted[3])).strip("/"), True)
        if _COMMIT_OR_TAG.fullmatch(hosted[2]):
            self.pinned.add(path)
        if self._repository_url:
            return path if hosted[1].lower() == self._repository_url.lower() else None
        return path if path.text.count("/") > 1 else None  # too long to be another's by chance


@lru_cache(maxsize=4096)
def _section(heading: str) -> str:
    kinds = ("options", "background", "remarks")
    return next((kind for kind in kinds if cue(kind).search(heading)), "")


def _words(text: str) -> set[str]:
    """Returns a text's words, cut short so that `Importer` meets "importing"."""
    return {word.lower().removesuffix("s")[:6] for word in _WORD.findall(text)} - _COMMON


def _written(name: str) -> NamedPath | None:
    """Reads a name as a path, if it has the form of one."""
    found = _PATH.fullmatch(name)
    if not found:
        return None
    text = composed(found[1])
    is_whole = name.startswith("/")  # or else a route, as `/api/users` is
    if "*" in text or "{" in text:
        if _PART_OF_A_FOLDER.search(text):
            return None
        folders = {glob.fixed for glob in parse(text) if glob.regex or text.endswith("**")}
        is_one_folder = len(folders) == 1 and all(folders)
        return NamedPath(folders.pop(), is_whole, True) if is_one_folder else None
    if "/" in text:
        is_folder = text.endswith("/")
        return NamedPath(text.strip("/"), is_whole, is_folder) if text.strip("/.") else None
    if _FILE_NAME.fullmatch(text):
        return NamedPath(text, is_whole)
    return NamedPath(text, is_whole, True) if _PACKAGE.fullmatch(text) and "-" in text else None
