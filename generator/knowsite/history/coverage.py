"""Which of today's public files an entry's `paths` match."""

import posixpath
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from knowsite.analysis.globs import Glob, PathIndex, composed, parse
from knowsite.history.git_history import GitHistory
from knowsite.model.code import CodeLink
from knowsite.model.history import Place
from knowsite.sources import git
from knowsite.sources.folders import source_files
from knowsite.sources.tree import is_within, join

# A pattern that reaches more folders stands once, above them all, which keeps the map linear.
_MOST_PLACES = 4


class PathFilter(NamedTuple):
    """One glob of an entry's `paths`, with the globs that are excluded from it."""

    glob: Glob
    excluded: tuple[Glob, ...] = ()

    def files(self, index: PathIndex) -> list[str]:
        found = index.matching(self.glob)
        for glob in self.excluded:
            found = [path for path in found if not glob.matches(composed(path))]
        return found


class Match(NamedTuple):
    """What a declared pattern matches among today's public files."""

    places: tuple[Place, ...] = ()
    example: str = ""  # one matching file, as an outer path; empty when there is none


class Coverage:
    """Matches the links that authors declared against one repository's files."""

    def __init__(self, history: GitHistory) -> None:
        checkout = self._checkout = history.checkout
        self._is_public = history.is_public
        self.inner_base = cache(lambda base: checkout.inner(checkout.tree.resolve(base)))
        self._matches: dict[tuple[str, str], Match] = {}

    def filters(self, link: CodeLink) -> Iterator[PathFilter]:
        """Yields a link's globs, for matching against the log.

        The log shows a change inside a submodule as a change of the submodule.
        """
        base = self.inner_base(link.base)
        excluded = tuple(glob for pattern in link.excluded for glob in parse(pattern, base))
        for glob in parse(link.path, base):
            submodule = self._submodule(glob)
            yield PathFilter(Glob(submodule)) if submodule else PathFilter(glob, excluded)

    def match(self, link: CodeLink) -> Match:
        if (key := (link.base, link.path)) not in self._matches:
            self._matches[key] = self._match(link.path, self.inner_base(link.base))
        return self._matches[key]

    def unmatched(self, links: Iterable[CodeLink]) -> tuple[str, ...]:
        """Returns the patterns that match no file; none when git cannot say which are tracked."""
        dead = (link.path for link in links if not self.match(link).example)
        return tuple(dead) if self.git_answers else ()

    def _match(self, pattern: str, base: str) -> Match:
        def from_base(path: str) -> str:
            return "" if (inside := posixpath.relpath(f"/{path}", f"/{base}")) == "." else inside

        places: list[Place] = []
        example = ""
        for glob in parse(pattern, base):
            folders: set[str] = set()
            for path in self._files(glob):
                folder = (glob.fixed if glob.regex is None else posixpath.dirname(path)) or "."
                if _is_covered(folder, folders) or not self._is_public(path):
                    continue
                example = example or self._checkout.outer(path)
                if glob.regex is None and composed(path) == glob.fixed:
                    places.append(Place(*posixpath.split(from_base(path))))
                    break
                folders.add(folder)
                if glob.regex is None or len(folders) > _MOST_PLACES:
                    folders = {glob.fixed or "."}
                    break
            outermost = (f for f in folders if f == "." or not _is_covered(_parent(f), folders))
            places += (Place(from_base(folder)) for folder in sorted(outermost))
        return Match(tuple(dict.fromkeys(places)), example)

    def _files(self, glob: Glob) -> list[str]:
        submodule = self._submodule(glob)
        if not submodule:
            return self._index.matching(glob)
        # Its files are another repository's, and may not have been checked out.
        inside = PathIndex(self._on_disk(submodule))
        return inside.matching(glob) if inside else [join(glob.fixed, "*")]

    def _submodule(self, glob: Glob) -> str:
        known = self._checkout.submodules if self.git_answers else ()
        return next((path for path in known if is_within(glob.fixed, path)), "")

    @cached_property
    def git_answers(self) -> bool:
        try:
            return self._checkout.in_git and self._checkout.tracked is not None
        except git.GitError:
            return False

    @cached_property
    def files(self) -> Collection[str]:
        """The tracked files; where git cannot say, those that would usually be tracked."""
        return self._checkout.tracked if self.git_answers else sorted(self._on_disk("."))

    @cached_property
    def _index(self) -> PathIndex:
        return PathIndex(self.files)

    def _on_disk(self, folder: str) -> Iterable[str]:
        checkout = self._checkout
        return map(checkout.inner, source_files(checkout.tree, checkout.outer(folder)))


def _parent(folder: str) -> str:
    return folder.rpartition("/")[0] or "."


def _is_covered(folder: str, folders: set[str]) -> bool:
    while folder != "." and folder not in folders:
        folder = _parent(folder)
    return folder in folders
