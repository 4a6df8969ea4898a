"""What leaves the gate."""

from typing import Literal, NamedTuple

from knowsite.diagnostics import Diagnostic
from knowsite.document import Document
from knowsite.model.facts import Row


class PublicFile(NamedTuple):
    """A file that may be published. Only the gate makes one."""

    path: str
    document: Document  # the very one that the gate judged, unless something was masked
    rows: tuple[Row, ...] = ()  # a database's public rows; its `document` is empty

    @property
    def text(self) -> str:
        return self.document.text


class Private(NamedTuple):
    """Where something is private and why, without any of its text."""

    path: str
    line: int
    reason: str  # continues "this file ...", as in "declares `taxonomy: lore`"
    may_be_a_mention: bool = False  # it stands in the text, where backticks would quote it
    row: str = ""  # "shell_decisions 4", when only that row is private


class LeftOut(NamedTuple):
    """A file that is not private, but not for publishing either, such as a draft."""

    path: str
    line: int
    reason: str  # continues "this file ..."


class Admission(NamedTuple):
    """The gate's answer for one file of a store."""

    public: PublicFile | None = None
    private: tuple[Private, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


class PathState(NamedTuple):
    """A path as the site may know it: what is private looks missing."""

    kind: Literal["file", "folder", "missing"]
    private: Private | None = None
    obstacle: str = ""  # for the console: why a file that is there cannot be read
