"""A store that was configured or discovered."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from knowsite.config.options import SourceOptions
from knowsite.model.facts import Row
from knowsite.sources.record_names import is_template, is_template_folder, stem_of
from knowsite.sources.tree import Tree


class UnreadableDatabase(Exception):
    """A database cannot be read.

    The message continues "this file ...", and never quotes the file.
    """

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line
        self.message = message


def _is_named_as_a_template(path: str, store: "Store") -> bool:
    folders = posixpath.relpath(path, store.path).split("/")[:-1]
    return is_template(stem_of(path)) or any(map(is_template_folder, folders))


def _no_file(path: str, store: "Store") -> bool:
    return False


@dataclass(frozen=True)
class Traits:
    """What the stages that know no format need to know of one."""

    file_per_entry: bool = False
    is_editable: bool = False  # it has a writer, so `confirm`, `mark` and `new` work
    folder_records: bool = False  # an entry may be a folder, whose other files belong to it
    defines_staleness: bool = False  # its own rules say at what age an entry is stale
    unique_numbers: tuple[str, ...] = ()  # the kinds in which a repeated number is an error
    unique_texts: bool = False  # a repeated text is a duplicate, however short and of any kind
    id_links: bool = False  # `[[id]]` is a link, so it must name an entry
    all_private: bool = False  # it is the home of private items: validated, never published
    many_headers: bool = False  # each entry of a file has fields of its own
    tags_anywhere: bool = False  # a tag counts in running text, not only on a bullet
    as_read: Callable[[str], str] = str  # a file's text, where its reader unfolds it first
    # For a database, which passes the gate row by row. Raises UnreadableDatabase.
    read_rows: Callable[[Tree, str, "Store"], Sequence[Row]] | None = None
    # Names that only its databases have. Such a file is never copied to a site.
    database_names: tuple[str, ...] = ()
    # The copy check leaves out a template's words, and does not search an index of references.
    is_template: Callable[[str, "Store"], bool] = _is_named_as_a_template
    is_index: Callable[[str, "Store"], bool] = _no_file


@dataclass(frozen=True)
class Store:
    """A folder or a file of entries in one format.

    Paths are POSIX and relative to the root, which is "."; they may start with `../`.
    """

    path: str  # its folder, or its file for a catalog or a database
    format: str
    slug: str = ""  # unique in a run: the first part of its entries' URLs
    kind: str = ""  # of all its entries; empty where each has its own
    also: str = ""  # the name under which discovery offers it, unless it needs no asking for
    base: str = "."  # the folder that its entries' `paths` start from
    named: str = "."  # the folder that the user gave, in or below which it was found
    options: SourceOptions = field(default_factory=SourceOptions)
    traits: Traits = Traits()
    is_flat: bool = False  # of its subfolders, only `other_folders` are its own
    other_folders: tuple[str, ...] = ()  # its own, although they may be outside `path`
    allowed_secrets: tuple[str, ...] = ()  # regular expressions that are known to compile
    drift_threshold: int = 20  # commits on an entry's paths that make it stale; 0 for never
    settings: object = None  # whatever else its format read about it
    # Every file in it, sorted. The gate classes them all; a reader wants only some.
    files: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def has_a_file_per_entry(self) -> bool:
        return self.traits.file_per_entry

    @property
    def is_database(self) -> bool:
        return self.traits.read_rows is not None

    @property
    def folders(self) -> tuple[str, ...]:
        return (self.path, *self.other_folders)

    def inner(self, path: str) -> str:
        """Returns a file's path from the store's folder."""
        return path.removeprefix(f"{self.path}/")

    @property
    def label(self) -> str:
        return self.options.name or (self.slug if self.path == "." else self.path)
