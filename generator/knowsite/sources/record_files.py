"""Which files make up one record: its page, its data file, its translations and its appendices."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from knowsite.regexes import regex
from knowsite.sources import record_names as names
from knowsite.sources.folder_records import record_pages
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree
from knowsite.vocabulary import LANGUAGES, key_of, pattern_of

_DATA = (".yaml", ".yml", ".json", ".toml")
_DATA_OF_A_FOLDER = regex(r"(?i)_?(?:[a-z]{1,3}ep|adr|rfc|proposal|decision|meta|metadata|index)")
# Any code may follow a dot. Elsewhere, `use-go` and `db/` name no language.
_CODES = "|".join((*LANGUAGES, "cn", "tw", "jp", "kr", "br"))
_REGION = r"(?:[-_][a-z]{2}|[-_]han[st])?"
_LANGUAGE_SUFFIX = regex(rf"(?:\.[a-z]{{2}}|[-_](?:{_CODES})){_REGION}$")
_LANGUAGE_FOLDER = regex(rf"(?:{_CODES}){_REGION}")
_JOINT = regex(r"[-_. ]")


class Page(NamedTuple):
    """A file that speaks for the record to which another file belongs."""

    path: str
    is_translation: bool = False
    # The two share only a number, as two records sometimes do by mistake.
    by_number_alone: bool = False


class _Name(NamedTuple):
    home: str  # its folder, without those of languages and of attachments
    stem: str  # without its language
    number: str  # as written, with its label: `adr-007`
    language: str
    attached_in: str  # such as `appendices`


def is_data(path: str) -> bool:
    return path.lower().endswith(_DATA)


def is_named_an_appendix(name: str) -> bool:
    return pattern_of("words", "appendix").search(key_of(name)) is not None


class RecordFiles:
    """It goes by names alone, so it is known before any file is read."""

    def __init__(self, tree: Tree, stores: Sequence[Store]) -> None:
        self._names: dict[str, _Name] = {}  # of the stores' files and subfolders
        self._in_folder: dict[str, list[str]] = defaultdict(list)  # the pages of each subfolder
        self._by_stem: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._by_number: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.data_files: set[str] = set()
        for store in stores:
            for path in store.files if store.has_a_file_per_entry else ():
                self._add_file(tree, path, store)

    def pages_over(self, path: str) -> Iterator[Page]:
        """The pages and data files, other than itself, of the records that a file belongs to."""
        part = path
        while part in self._names:
            pages = (*map(Page, self._in_folder.get(part, ())), *self._pages_beside(part))
            yield from (page for page in pages if page.path != path)
            part = part.rpartition("/")[0]

    def pages_around(self, path: str) -> Iterator[str]:
        """The pages of the folders that hold a file."""
        while (path := path.rpartition("/")[0]) in self._names:
            yield from self._in_folder[path]

    def _add_file(self, tree: Tree, path: str, store: Store) -> None:
        folder, _, file = path.rpartition("/")
        stem = names.stem_of(file)
        self._names[path] = _name_of(folder, stem, store.path)
        if store.traits.folder_records:
            self._add_folders(tree, folder, store)
        if is_data(file) and folder in self._names and _DATA_OF_A_FOLDER.fullmatch(stem):
            self._in_folder[folder].append(path)
            self.data_files.add(path)
        elif is_data(file) and self._names[path].number:
            if any(tree.is_file(path[: -len(file)] + stem + end) for end in names.MARKDOWN):
                self.data_files.add(path)
                self._index(path)
        elif names.is_markdown(file) and not names.is_template(stem):
            self._index(path)

    def _add_folders(self, tree: Tree, folder: str, store: Store) -> None:
        while folder and folder not in self._names and folder not in store.folders:
            parent, _, name = folder.rpartition("/")
            self._names[folder] = _name_of(parent, name, store.path)
            self._in_folder[folder] += record_pages(tree, folder)
            self._index(folder)
            folder = parent

    def _index(self, part: str) -> None:
        name = self._names[part]
        self._by_stem[name.home, name.stem].append(part)
        if name.number:
            self._by_number[name.home, name.number].append(part)

    def _pages_beside(self, part: str) -> Iterator[Page]:
        """The pages of the records beside a file or a folder whose name or number it bears."""
        own = self._names[part]
        namesakes = self._by_stem.get((own.home, own.stem), ())
        if part in self._in_folder and not own.number:
            namesakes = [each for each in namesakes if each in self._in_folder]  # or it is a scope
        owners = dict.fromkeys(namesakes, False)
        for other in self._by_number.get((own.home, own.number), ()):
            name = self._names[other]
            is_sure = other in owners or own.language != name.language
            owners[other] = not (is_sure or _is_an_appendix_to(own.stem, name.stem))
        if not own.number and is_named_an_appendix(own.stem):
            for joint in _JOINT.finditer(own.stem):
                if is_named_an_appendix(own.stem[joint.start() :]):
                    shorter = self._by_stem.get((own.home, own.stem[: joint.start()]), ())
                    owners |= dict.fromkeys(shorter, False)
        for other, by_number_alone in owners.items():
            name = self._names[other]
            is_its_appendix = name.stem != own.stem and _is_an_appendix_to(name.stem, own.stem)
            if other == part or is_its_appendix or name.attached_in not in ("", own.attached_in):
                continue
            is_translation = name.language not in ("", own.language)
            for page in self._in_folder.get(other, [other]):
                yield Page(page, is_translation, by_number_alone)


def _is_an_appendix_to(stem: str, record: str) -> bool:
    return is_named_an_appendix(stem.removeprefix(record)) and (
        stem.startswith(record) or not is_named_an_appendix(record)
    )


def _name_of(folder: str, stem: str, top: str) -> _Name:
    home, language, attached_in = _home_of(folder, top)
    parsed = names.parse_name(stem)
    number = "" if parsed.number is None else stem.removesuffix(parsed.words).lower()
    suffix = _LANGUAGE_SUFFIX.search(stem.lower())
    bare = stem[: suffix.start()] if suffix else stem
    return _Name(home, bare.lower(), number, suffix[0][1:] if suffix else language, attached_in)


@lru_cache(maxsize=256)
def _home_of(folder: str, top: str) -> tuple[str, str, str]:
    """The `home`, the `language` and the `attached_in` of the files in a folder."""
    home, language, attached_in = [], "", ""
    depth = 0 if top == "." else top.count("/") + 1
    for position, name in enumerate(folder.split("/")):
        if _LANGUAGE_FOLDER.fullmatch(name.lower()):
            language = name.lower()
        elif position >= depth and _holds_attachments(name):
            attached_in = posixpath.join(attached_in, name)
        else:
            home.append(name)
    return "/".join(home), language, attached_in


def _holds_attachments(name: str) -> bool:
    is_named = names.folder_kind(name) in ("attachments", "other") or is_named_an_appendix(name)
    return is_named and not names.parse_name(name).is_numbered
