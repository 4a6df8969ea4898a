"""What git knows about the published entries, with private files left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple, Protocol

from knowsite.model.code import CodeLink, Loss
from knowsite.model.repository import Repository

Gap = Literal["no-git", "shallow", "unreadable", "refused"]  # why a history cannot be read


class Commit(NamedTuple):
    """A commit on an entry's paths.

    Only `date` may reach the site: a hash or a subject can betray a private file.
    """

    date: date
    hash: str
    subject: str


class Drift(NamedTuple):
    """The commits on an entry's paths since it was last verified."""

    total: int
    threshold: int  # 0 when drift never makes the entry stale
    since: date | None
    latest: tuple[Commit, ...]  # the newest few, newest first

    @property
    def exceeded(self) -> bool:
        return 0 < self.threshold <= self.total


class Place(NamedTuple):
    folder: str  # from the store's base, which is ""
    file: str = ""  # its name; empty for the folder


class Codebase(Protocol):
    """What later stages may ask of a repository. `history/codebase.py` explains each."""

    def is_code(self, path: str) -> bool: ...
    def telling_part(self, path: str) -> str: ...
    def public_paths(self, base: str, most: int) -> tuple[set[str], int]: ...
    def precedents(self, path: str) -> Mapping[str, float]: ...
    def quiet_days(self, commit: str) -> Mapping[str, float]: ...


@dataclass(frozen=True)
class History:
    """What `read_history` has collected from all the repositories.

    Unless a comment says otherwise, keys are entry URLs.
    """

    repositories: Mapping[str, Repository]  # by store slug
    codebases: dict[str, Codebase] = field(default_factory=dict)  # by a store's base, and "."
    drift: dict[str, Drift] = field(default_factory=dict)
    unknown: dict[str, Gap] = field(default_factory=dict)  # why drift cannot be told, by store slug
    unmeasured: set[str] = field(default_factory=set)  # those that drift may have made stale
    unmatched: dict[str, tuple[str, ...]] = field(default_factory=dict)  # dead `paths`
    owners: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # The folders, from the store's base, where `paths` match.
    governed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Where each declared pattern stands on the code map, by base and pattern.
    places: dict[tuple[str, str], tuple[Place, ...]] = field(default_factory=dict)
    found: dict[str, list[CodeLink]] = field(default_factory=dict)
    losses: dict[str, list[Loss]] = field(default_factory=dict)
    # Why it cannot be told what has gone from the code, by store slug.
    unjudged: dict[str, Gap] = field(default_factory=dict)
