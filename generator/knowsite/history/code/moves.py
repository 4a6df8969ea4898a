"""What became of a file or a folder that the repository no longer has.

Git's own detection of renames would pair a public file with a private one, and take one call for
each step of a file's way.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from knowsite.history.code.files import CodeFiles
from knowsite.history.code.scan import MAX_CODE_BYTES
from knowsite.history.git_history import GitHistory
from knowsite.sources.git_blobs import is_named
from knowsite.sources.git_files import SUBMODULE
from knowsite.sources.git_log import Change

_WORD = re.compile(r"[A-Z]?[a-z\d]+")
_MOST_STEPS = 20
_MOST_COMPARED = 8
_FILES_FOLLOWED = 8  # of a folder, and of each of its parts
_PARTS_FOLLOWED = 8
_ALIKE = 0.5  # the share of lines that makes two files one, as in git
_ALIKE_BY_NAME = 0.25


class Removal(NamedTuple):
    """When a file or folder left its place, and where it went."""

    commit: int  # the one that took it away
    now: str = ""  # where it is today; empty if it was deleted
    last: int = 0  # the commit that deleted it, where it was moved first


class Moves:
    """Follows removed files and folders through the log.

    Paths are inner ones. A file that is or ended up private never existed.
    """

    def __init__(self, files: CodeFiles, git: GitHistory) -> None:
        self._files, self._git, self._log = files, git, git.log
        self._removals: dict[str, Removal | None] = {}
        self._lines: dict[str, frozenset[bytes]] = {}

    def of_file(self, path: str) -> Removal | None:
        if path not in self._removals:
            deletion = self.deletion(path)
            is_known = deletion and self._git.was_public(path)
            self._removals[path] = (
                Removal(deletion.commit, *self._end(path)) if deletion and is_known else None
            )
        return self._removals[path]

    def of_files(self, paths: Iterable[str], folder: str = "") -> Removal | None:
        """Returns the removal of several files, dated by the last of them to go.

        With `folder`, it has a new place if most of the last ones moved.
        """
        # The deepest come first: they are its code, where the others are its packaging.
        changes = ((path, self.deletion(path)) for path in paths)
        deleted = sorted((-gone.commit, -path.count("/"), path) for path, gone in changes if gone)
        newest = [path for *_, path in deleted]
        last = list(islice(filter(None, map(self.of_file, newest)), _FILES_FOLLOWED))
        if not last:
            return None
        home = ""
        if folder and sum(bool(removal.now) for removal in last) * 2 >= len(last):
            recent = (path for commit, _, path in deleted if -commit >= last[-1].commit)
            home = self._home(folder, recent)
        return Removal(last[0].commit, home, 0 if home else max(removal.last for removal in last))

    def _home(self, folder: str, paths: Iterable[str]) -> str:
        """Returns where a folder went, or "" if its parts went separate ways.

        Each subfolder has one vote, however full it is, and the loose files share one.
        """
        parts = defaultdict(list)
        for path in paths:
            inside = path.removeprefix(folder).split("/")[1:-1]
            parts[inside[0] if inside else ""].append((path, inside))
        votes = []
        for name in sorted(parts):
            known = ((inside, gone) for path, inside in parts[name] if (gone := self.of_file(path)))
            followed = islice(known, _FILES_FOLLOWED)
            if homes := [_new_home(inside, gone.now) for inside, gone in followed if gone.now]:
                votes.append(_agreed(homes))
            if len(votes) == _PARTS_FOLLOWED:
                break
        return _agreed(votes) if votes else ""

    def deletion(self, path: str) -> Change | None:
        """Returns the last change that deleted a file, or None if the file is there today."""
        if path in self._files.present.files(path):
            return None
        changes = self._log.changes.get(path, ())
        if changes and not changes[-1].deleted and self._files.is_public(path):
            return None  # it came back, and only the index lacks it
        return next((c for c in reversed(changes) if c.deleted), None)

    def _end(self, path: str) -> tuple[str, int]:
        """Returns a file's path today, or else the commit that took it from its last public one."""
        commit = 0
        for _ in range(_MOST_STEPS):
            deletion = self.deletion(path)
            if deletion is None:
                return (path, 0) if self._files.is_public(path) else ("", commit)
            package = posixpath.splitext(path)[0]
            if self._became(package, deletion):
                return package, 0
            path, commit = self._next(path, deletion), deletion.commit
            if not path:
                break
        return "", commit

    def _became(self, folder: str, deletion: Change) -> bool:
        """Whether the file was split into a folder of its name, as `runtime.py` into `runtime/`."""
        added = self._added.get(deletion.commit, {})
        parts = (path for path in self._files.present.below(folder) if path in added)
        return any(path != folder for path in self._files.public(parts))

    def _next(self, path: str, deletion: Change) -> str:
        """Returns the path that a deleted file moved to, or "" if there is none."""
        if deletion.mode == SUBMODULE:
            return ""
        name, added = posixpath.basename(path), self._added.get(deletion.commit, {})
        stem, dot, ending = name.rpartition(".") if "." in name[1:] else (name, "", "")
        namesakes = [p for p in added if stem in p and _stem(p) == stem]
        if is_named(b"", deletion.blob):  # empty files are all alike
            same = [p for p in namesakes if p.endswith(name)]
        else:
            same = [p for p, blob in added.items() if blob == deletion.blob]
        if found := next(filter(self._git.was_public, _nearest_first(path, same)), ""):
            return found
        # Where a copy was made first, an earlier commit added the file's namesake.
        logged = filter(self._log.changes.__contains__, self._files.present.files(name))
        copies = {p: self._log.changes[p][0].blob for p in logged if p not in added}
        blob, others = deletion.blob, (p for p in added if p.endswith(dot + ending))
        return (
            self._most_alike(path, blob, {p: added[p] for p in namesakes}, _ALIKE_BY_NAME)
            or self._most_alike(path, blob, {p: added[p] for p in others}, _ALIKE)
            or self._most_alike(path, blob, copies, _ALIKE)
        )

    def _most_alike(self, path: str, blob: str, versions: Mapping[str, str], least: float) -> str:
        paths = _nearest_first(path, versions)
        if len(paths) > _MOST_COMPARED:  # a private file must not take another's turn
            paths = list(islice(filter(self._git.was_public, paths), _MOST_COMPARED))
        likeness = {p: self._likeness(blob, versions[p]) for p in paths}
        best = sorted((p for p in paths if likeness[p] >= least), key=lambda p: -likeness[p])
        return next(filter(self._git.was_public, best), "")

    def _likeness(self, old: str, new: str) -> float:
        before, after = self._lines_of(old), self._lines_of(new)
        return len(before & after) / max(len(before), len(after), 1)

    def _lines_of(self, blob: str) -> frozenset[bytes]:
        if blob not in self._lines:
            lines = map(bytes.strip, self._git.read(blob, MAX_CODE_BYTES).split(b"\n"))
            self._lines[blob] = frozenset(filter(None, lines))
        return self._lines[blob]

    @cached_property
    def _added(self) -> dict[int, dict[str, str]]:
        """The files that each commit added, with their blobs."""
        added: dict[int, dict[str, str]] = defaultdict(dict)
        for path, changes in self._log.changes.items():
            was_absent = True
            for change in changes:
                if was_absent and not change.deleted and change.mode != SUBMODULE:
                    added[change.commit][path] = change.blob
                was_absent = change.deleted
        return added


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _nearest_first(old: str, paths: Iterable[str]) -> list[str]:
    """Sorts paths by how few of their words differ from those of the old path."""
    words = _words(old)
    return sorted(paths, key=lambda path: (len(words ^ _words(path)), path))


@lru_cache(maxsize=1 << 14)
def _words(path: str) -> frozenset[str]:
    return frozenset(_WORD.findall(path))


def _new_home(subfolders: Sequence[str], now: str) -> str:
    """Returns a moved file's folder, less the subfolders that came along with it.

    A subfolder is still known with a word added, as `core` is in `shop_core`.
    """
    home = now.split("/")[:-1]
    for old in reversed(subfolders):
        if home[1:] and (old == home[-1] or old in re.split(r"[-_.]", home[-1])):
            home.pop()
    return "/".join(home)


def _agreed(homes: Sequence[str]) -> str:
    """Returns the folder that most of them are, or else the one that holds them all."""
    ((home, count),) = Counter(homes).most_common(1)
    return home if count * 2 > len(homes) else posixpath.commonpath(homes)
