"""Links entries to the files that cite them, that they name, or that define what they name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from posixpath import basename

from knowsite.history.code.files import from_base, is_below
from knowsite.history.code.losses import Losses
from knowsite.history.code.mentions import ENOUGH, Mentions, Named, NamedPath
from knowsite.history.code.paths import CodePath, Subject, can_be_governed, resolve_paths
from knowsite.history.code.scan import FileScan, Scan, ScanQuery
from knowsite.history.codebase import Codebase
from knowsite.model.code import CodeLink, Evidence, Loss
from knowsite.model.grouping import grouped
from knowsite.model.repository import Repository
from knowsite.sources.record_names import is_prose

# A file that cites more entries than this, or nearly all, is an index.
_MOST_CITED = 20
_MOST_LISTED = 7  # in a data file, or by their file names
_DATA = (".yml", ".yaml", ".toml", ".xml")
_WITHOUT_COMMENTS = (".json", ".jsonl", ".csv", ".tsv")  # so an entry named there is their data
_FEWEST_IN_AN_INDEX = 4
# A documentation site's menu, and the tools that check or list the records themselves.
_INDEXES = re.compile(
    r"(?:^|/)(?:mkdocs\.ya?ml|\.pages|\.nav\.yml|_toc\.yml|sidebars\.\w++"
    r"|(?:astro\.|docusaurus\.|\.v(?:ite|ue)press/)config\.\w++"
    r"|(?:[^/]*[._-])?adrs?(?![._-]?\d)(?:[._-][^/]*+)?)\Z"
)


class CodeSearch:
    """Finds the code that entries govern in one repository. Keys are entry URLs."""

    def __init__(
        self,
        codebase: Codebase,
        subjects: Mapping[str, Subject],
        named: Mapping[str, Sequence[Named]],
        repositories: Mapping[str, Repository],
        scan: Scan,
    ) -> None:
        """Runs the search, which fills `links`."""
        self._codebase, self._files, self._subjects = codebase, codebase.files, subjects
        self._mentions: dict[str, Mentions] = {}
        has_a_past = codebase.checkout.in_git and not codebase.checkout.is_snapshot
        for url, (entry, source, _) in subjects.items() if self._files.code or has_a_past else ():
            if named[url] and not entry.paths:  # what its author declared is all that it governs
                address = repositories[entry.store].url if entry.store in repositories else ""
                self._mentions[url] = Mentions(entry.body, named[url], source, address)
        self._scans = self._scanned(scan) if self._files.code else {}
        self.links: dict[str, dict[str, CodeLink]] = defaultdict(dict)  # each by its path
        self._missing: dict[str, list[NamedPath]] = defaultdict(list)
        self._defined: dict[str, set[str]] = defaultdict(set)
        self._find_cited()
        self._find_named()
        self._find_defined()

    @property
    def misses_something(self) -> bool:
        """Whether entries name code that is missing, so that the history is worth reading."""
        return bool(self._missing) or any(
            len(mentions.identifiers) > 2 * len(self._defined.get(url, ()))
            for url, mentions in self._mentions.items()
            if self._can_lose_code(url)
        )

    def follow(self, losses: Losses) -> Iterator[tuple[str, Loss]]:
        """Links what has moved at its new place. Yields each loss with its entry's URL."""
        for url, mentions in self._mentions.items():
            subject, seen = self._subjects[url], set()
            for path in self._missing.get(url, ()):
                if not (found := losses.of_path(subject, path)) or found[0] in seen:
                    continue
                (old, removal), places = found, mentions.paths[path]
                seen.add(old)
                name = from_base(old, subject.base)
                now = CodePath(
                    removal.now, removal.now not in self._files.present.files(removal.now)
                )
                # A folder under another name may have been merged into something far larger.
                is_itself = not now.is_folder or basename(old) == basename(removal.now)
                if removal.now and is_itself and can_be_governed(self._files, now, subject.base):
                    self._link(url, now, "named", name)
                loss = path not in mentions.pinned and losses.unforeseen(
                    subject, name, places, removal, mentions
                )
                if loss and not losses.was_only_untracked(old, removal):
                    yield url, loss
            if self._can_lose_code(url):
                gone = losses.of_identifiers(subject, mentions, self._defined.get(url, ()))
                yield from ((url, loss) for loss in gone)

    def _can_lose_code(self, url: str) -> bool:
        """Whether it matters that code which the entry names has gone.

        A proposal names what is yet to come, and an incident what was.
        """
        return self._subjects[url].entry.holds

    def _scanned(self, scan: Scan) -> Mapping[str, FileScan]:
        names = (name.encode() for each in self._mentions.values() for name in each.identifiers)
        query = ScanQuery(self._codebase.citable.spellings, frozenset(names))
        bases = {subject.base for subject in self._subjects.values()}
        paths = self._files.code
        if "." not in bases:
            paths = [path for path in paths if any(is_below(path, base) for base in bases)]
        return scan(self._codebase.checkout, paths, query)

    def _find_cited(self) -> None:
        sizes = Counter(subject.entry.store for subject in self._subjects.values())
        self._files.look_ahead(path for path, scanned in self._scans.items() if scanned.cites)
        for path, scanned in self._scans.items():
            cited = self._codebase.citable.cited(scanned.cites, path)
            stores = Counter(entry.store for entry in cited.values())
            by_name = self._codebase.citable.count_names(scanned.cites)
            is_an_index = by_name > _MOST_LISTED or _is_an_index(path, stores, sizes)
            if cited and not is_an_index and self._files.is_public(path):
                for url in cited:
                    if url not in self._subjects:  # of another repository
                        top = self._codebase.checkout.outer(".")
                        self.links[url][path] = CodeLink(path, "cited", top, is_found=True)
                    elif is_below(path, self._subjects[url].base):
                        self._link(url, CodePath(path), "cited")

    def _find_named(self) -> None:
        named = [
            (url, path, self._subjects[url].base)
            for url, mentions in self._mentions.items()
            for path in mentions.paths
            if not is_prose(path.text) and mentions.is_about(path)
        ]
        resolved = resolve_paths(self._files, {(path, base) for _, path, base in named})
        for url, path, base in named:
            if (meant := resolved[path, base]) is None:
                if self._can_lose_code(url) and self._files.is_code(path.text):
                    self._missing[url].append(path)
            elif meant.path and not is_below(self._subjects[url].source, meant.path):
                self._link(url, meant, "named")

    def _find_defined(self) -> None:
        scans = self._scans.items()
        homes = grouped((name.decode(), path) for path, each in scans for name in each.defines)
        for url, mentions in self._mentions.items():
            entry, _, base = self._subjects[url]
            named_in = defaultdict(list)
            for name in mentions.identifiers:
                inside = (path for path in homes.get(name, ()) if is_below(path, base))
                found = list(islice(self._files.public(inside), 2))
                if found:
                    self._defined[url].add(name)
                if len(found) == 1 and self._is_meant(name, found[0], mentions):
                    named_in[found[0]].append(name)
            for path, names in named_in.items():
                places = [at for name in names for at in mentions.identifiers[name]]
                if mentions.weight(places) >= ENOUGH and any(
                    mentions.is_about_identifier(name, entry.title) for name in names
                ):
                    self._link(url, CodePath(path), "identifier", *names)

    def _is_meant(self, name: str, path: str, mentions: Mentions) -> bool:
        """Whether the one definition is more than a namesake."""
        if not any(package in path.lower() for package in mentions.packages[name]):
            return False
        return name in mentions.qualified or name.encode() not in self._scans[path].doubtful

    def _link(self, url: str, meant: CodePath, evidence: Evidence, *names: str) -> None:
        """Links an entry to a file or folder, unless it is linked already.

        The first evidence for a path stands, since the strongest is looked for first.
        """
        subject, links = self._subjects[url], self.links[url]
        path = from_base(meant.path, subject.base)
        base = self._codebase.stores[subject.entry.store].base
        if path not in links:
            links[path] = CodeLink(path, evidence, base, True, names, is_folder=meant.is_folder)


def _is_an_index(path: str, cited: Mapping[str, int], sizes: Mapping[str, int]) -> bool:
    """Whether a file only lists entries. `cited` and `sizes` count entries by store."""
    most = _MOST_LISTED if path.endswith(_DATA) else _MOST_CITED
    return (
        _INDEXES.search(path) is not None
        or path.endswith(_WITHOUT_COMMENTS)
        or sum(cited.values()) > most
        or any(
            n >= _FEWEST_IN_AN_INDEX and n > 0.75 * sizes[store] > 0 for store, n in cited.items()
        )
    )
