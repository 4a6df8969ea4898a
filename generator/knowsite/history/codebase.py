"""One repository's files, and what its recent commits say of the entries."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from knowsite.analysis.globs import Glob, parse
from knowsite.analysis.references import Resolver
from knowsite.gate import Gate
from knowsite.history.code.citations import Citable
from knowsite.history.code.files import CodeFiles, from_base, is_below
from knowsite.history.coverage import Coverage
from knowsite.history.git_history import GitHistory, NoHistory
from knowsite.model.entry import Entry
from knowsite.sources import git_files
from knowsite.sources.git import GitError
from knowsite.sources.git_checkout import Checkout
from knowsite.sources.git_log import Log, read_messages
from knowsite.sources.store import Store
from knowsite.sources.tree import is_within

_MOST_MESSAGES = 3000
_CROWDED_SHARE, _FEWEST_IN_A_CROWD = 0.3, 20  # of the code files, in one folder
_IN_ANY_PROJECT = ("src", "source", "lib", "pkg", "internal", "main")
_DEEPEST = 100  # levels of folders
_DAY = 86_400  # seconds


class Codebase:
    """Works each answer out when it is first asked for. Its methods take outer paths."""

    def __init__(
        self,
        checkout: Checkout,
        gate: Gate,
        stores: Mapping[str, Store],
        entries: Sequence[Entry],
        resolver: Resolver,
        not_code: Sequence[str],
    ) -> None:
        """`entries` are those whose code is in this repository."""
        self.checkout, self.stores, self.entries = checkout, stores, entries
        self._gate, self._resolver, self._not_code = gate, resolver, not_code
        self.git = GitHistory(checkout, gate)
        self.coverage = Coverage(self.git)

    @cached_property
    def citable(self) -> Citable:
        homes = {entry.url: self.checkout.inner(entry.source) for entry in self.entries}
        return Citable(self.entries, homes, self._resolver)

    @cached_property
    def files(self) -> CodeFiles:
        checkout = self.checkout
        excluded = [glob for each in self._not_code for glob in parse(each, checkout.inner("."))]
        for store in self.stores.values():
            own = (folder for folder in store.folders if not is_within(store.base, folder))
            excluded += (Glob(checkout.inner(folder)) for folder in own)
        marked: set[str] = set()
        if self.coverage.git_answers:
            marked = {p for p, each in checkout.tracked.items() if each.mode == git_files.SYMLINK}
            with suppress(GitError):
                marked |= git_files.vendored_or_generated(checkout.top, checkout.tracked)
        return CodeFiles(checkout, self._gate, self.coverage.files, excluded, marked)

    def is_code(self, path: str) -> bool:
        return self.files.is_code(self.checkout.inner(path))

    def telling_part(self, path: str) -> str:
        """Returns a path without its ending, and without folders that are crowded or generic."""
        steps = posixpath.splitext(self.checkout.inner(path))[0].split("/")
        crowded = sum("/".join(steps[:n]) in self._crowded for n in range(1, len(steps)))
        return "/".join(step for step in steps[crowded:] if step not in _IN_ANY_PROJECT)

    def public_paths(self, base: str, most: int) -> tuple[set[str], int]:
        """Returns the files and folders below `base`, from there, and how many levels they cover.

        A level is left out once it makes more than `most`, since the gate reads a file for each.
        """
        base, known = self.coverage.inner_base(base), set[str]()
        # Code is the quickest to class, and one public file is enough for a folder.
        paths = sorted(self.coverage.files, key=self.files.is_code, reverse=True)
        steps = {path: from_base(path, base).split("/") for path in paths if is_below(path, base)}
        for depth in range(1, _DEEPEST):
            level: set[str] = set()
            for path, own in steps.items():
                name = "/".join(own[:depth])
                if len(own) >= depth and name not in level and self.git.is_public(path):
                    level.add(name)
                    if depth > 1 and len(known) + len(level) > most:
                        return known, depth - 1
            if not level:
                break
            known |= level
        return known, _DEEPEST

    def precedents(self, path: str) -> Mapping[str, float]:
        """Returns the entries that a commit cited when it changed this file.

        Each has its best share of one commit's citations.
        """
        shares: dict[str, float] = defaultdict(float)
        for change in self._log.changes.get(self.checkout.inner(path), ()):
            for url in (urls := self._citations.get(change.commit, ())):
                shares[url] = max(shares[url], 1 / len(urls))
        return shares

    def quiet_days(self, commit: str) -> Mapping[str, float]:
        """Returns, by URL, how long before a commit an entry was last cited or edited.

        Without one, the newest public commit counts.
        """
        log, last = self._log, {}
        for entry in self.entries:
            changes = log.changes.get(self.checkout.inner(entry.source))
            if changes and not entry.shares_its_file:
                last[entry.url] = changes[-1].commit
        for at, urls in self._citations.items():
            last |= {url: at for url in urls if at > last.get(url, -1)}
        end = next((at + 1 for at, c in enumerate(log.commits) if c.hash == commit), None)
        newest = next(filter(self._is_public, reversed(range(len(log.commits))[:end])), 0)
        times = ((url, log.commits[newest].time - log.commits[at].time) for url, at in last.items())
        return {url: max(seconds, 0) / _DAY for url, seconds in times}

    @cached_property
    def _log(self) -> Log:
        with suppress(NoHistory), self.git.reading():
            return self.git.log
        return Log([], {})

    @cached_property
    def _citations(self) -> Mapping[int, Sequence[str]]:
        """The entries that each public commit's message cites, by its position in the log."""
        commits, citations = self._log.commits, {}
        if not commits:
            return {}
        messages = read_messages(self.checkout.top, commits[-1].hash, _MOST_MESSAGES)
        for at, commit in enumerate(commits):
            if message := messages.get(commit.hash):
                cited = self.citable.cited(self.citable.spellings.cited_in(message), "")
                if cited and self._is_public(at):
                    citations[at] = list(cited)
        return citations

    def _is_public(self, commit: int) -> bool:
        with suppress(GitError):  # a clone may lack the last text of a file that has gone
            return any(map(self.git.was_public, self.git.changed_files.get(commit, ())))
        return False

    @cached_property
    def _crowded(self) -> set[str]:
        sizes: Counter[str] = Counter()
        for folder, size in Counter(map(posixpath.dirname, self.files.code)).items():
            steps = folder.split("/")
            sizes.update({"/".join(steps[: n + 1]): size for n in range(len(steps))})
        least = max(_CROWDED_SHARE * len(self.files.code), _FEWEST_IN_A_CROWD)
        return {folder for folder, size in sizes.items() if size >= least}
