"""The packages that an entry's title adopts, and that the manifests no longer hold."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from knowsite.history.code.files import CodeFiles, is_below
from knowsite.history.code.manifests import dependencies_in, is_manifest
from knowsite.history.code.paths import Subject, plain_name
from knowsite.history.code.scan import MAX_CODE_BYTES
from knowsite.history.git_history import GitHistory
from knowsite.model.code import Loss
from knowsite.sources.git_files import SUBMODULE
from knowsite.vocabulary.cues import cue

_WORD = re.compile(r"[A-Za-z][\w.-]+\w", re.ASCII)
# A database or a tool may live on here after its client has been swapped for another.
_SET_UP = re.compile(r"(?i)(?:^|/)(?:dockerfile|makefile|[\w.-]*compose[\w.-]*\.ya?ml)[^/]*$")
_MOST_VERSIONS = 300  # of all manifests together; beyond it, only a sample of each is read


class Dependencies:
    """Compares titles with the manifests of today and of the past. Paths are inner ones."""

    def __init__(self, files: CodeFiles, git: GitHistory) -> None:
        self._files, self._git, self._checkout = files, git, git.checkout
        self._held: dict[str, set[str]] = {}  # by blob

    def losses(self, subject: Subject) -> Iterator[Loss]:
        """Yields each word of a title that the manifests dropped after the entry's last look."""
        entry = subject.entry
        looked = max(filter(None, (entry.date, entry.verified)), default=None)
        if not (looked and entry.holds and self._today):
            return
        for word in _adopted(entry.title):
            name = word.lower()
            holders = [path for path in self._holders.get(name, ()) if is_below(path, subject.base)]
            if holders and plain_name(name) not in self._today:
                drops = [self._dropped(path, name) for path in holders]
                if all(drops) and looked < (day := self._git.day_of(max(drops))):
                    yield Loss(word, day, of="dependency")

    @cached_property
    def _today(self) -> str:
        """The text of the manifests and of the set-up files, or "" where there is no manifest."""
        wanted = (path for path in self._files.code if is_manifest(path) or _SET_UP.search(path))
        paths, texts = list(self._files.public(wanted)), []
        for path in paths if any(map(is_manifest, paths)) else ():
            with suppress(OSError):
                texts.append(self._checkout.tree.read(self._checkout.outer(path), MAX_CODE_BYTES))
        return plain_name(" ".join(set(b" ".join(texts).decode(errors="replace").split())))

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        """The public manifests that once held each dependency."""
        log = self._git.log
        paths = [
            path
            for path in filter(is_manifest, log.changes)
            if self._files.is_code(path) and self._git.was_public(path)
        ]
        step = sum(len(log.changes[path]) for path in paths) // _MOST_VERSIONS + 1
        holders: dict[str, set[str]] = {}
        for path in paths:
            for at in range(len(log.changes[path]))[::step]:
                for name in self._held_by(path, at):
                    holders.setdefault(name, set()).add(path)
        return holders

    def _dropped(self, path: str, name: str) -> int:
        """Returns the commit that took a dependency out of a manifest, or 0 if none has."""
        changes = self._git.log.changes[path]
        last = next(at for at in reversed(range(len(changes))) if name in self._held_by(path, at))
        change = changes[min(last + (not changes[last].deleted), len(changes) - 1)]
        return change.commit if change.deleted or change != changes[last] else 0

    def _held_by(self, path: str, version: int) -> set[str]:
        change = self._git.log.changes[path][version]
        if change.blob not in self._held:
            is_file = change.mode != SUBMODULE
            data = self._git.read(change.blob, MAX_CODE_BYTES) if is_file else b""
            self._held[change.blob] = dependencies_in(path, data)
        return self._held[change.blob]


def _adopted(title: str) -> list[str]:
    """Returns the words of a title, up to where it turns to what is not wanted."""
    if cue("going").search(title) or cue("changing").search(title):
        return []
    return _WORD.findall(cue("against").split(title)[0])
