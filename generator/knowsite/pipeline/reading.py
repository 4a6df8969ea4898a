"""Passes each file of each store through the gate and its reader."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from knowsite.analysis.duplicates import Sketch, sketch_of
from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.reading import (
    MALFORMED_FRONT_MATTER,
    MERGE_CONFLICT,
    NOT_YAML,
    SKIPPED_ENTRY,
    UNREADABLE_FILE,
)
from knowsite.formats import FORMATS
from knowsite.gate import Gate
from knowsite.gate.public import Admission, Private
from knowsite.history.code.mentions import Named, named_in
from knowsite.model.entry import Entry
from knowsite.pipeline.progress import Progress, tracked
from knowsite.records.reading import Reader, Reading
from knowsite.sources.record_names import markup_of
from knowsite.sources.store import Store, Traits
from knowsite.sources.tree import Tree, is_reliable_version
from knowsite.workers import parallel_batches

_PROBLEMS = {
    "front-matter": MALFORMED_FRONT_MATTER,
    "not-yaml": NOT_YAML,
    "conflict": MERGE_CONFLICT,
    "limit": UNREADABLE_FILE,
    "no-parser": SKIPPED_ENTRY,
}


class BodyTerms(NamedTuple):
    """What is drawn from a body while it is still in a worker."""

    sketch: Sketch
    named: Sequence[Named]


class FileResult(NamedTuple):
    """What was read from one file. It holds no private text, so the preview may keep it."""

    reading: Reading
    terms: Sequence[BodyTerms] = ()
    private: Sequence[Private] = ()
    is_public: bool = False


_Stamped = dict[str, tuple[object, FileResult]]  # by path, with all else that a result depends on


class ReadCache:
    """The last run's results, for the files that have not changed since."""

    def __init__(self) -> None:
        self._stores: dict[str, tuple[object, _Stamped]] = {}  # by slug, with its settings
        self.has_changed = False

    def __len__(self) -> int:
        return sum(len(files) for _, files in self._stores.values())

    def paths(self) -> Iterator[str]:
        """Yields the files whose readings it holds."""
        return (path for _, files in self._stores.values() for path in files)

    def results(
        self, project: Project, store: Store, stamps: Mapping[str, object]
    ) -> dict[str, FileResult]:
        settings, files = self._stores.get(store.slug, (None, {}))
        kept = files.items() if settings == _settings(project, store) else ()
        return {path: result for path, (stamp, result) in kept if stamp == stamps.get(path)}

    def keep(
        self,
        project: Project,
        stores: Sequence[Store],
        stamps: Mapping[str, object],
        results: Mapping[str, FileResult],
    ) -> None:
        self._stores = {
            store.slug: (
                _settings(project, store),
                {path: (stamps[path], results[path]) for path in store.files if stamps[path]},
            )
            for store in stores
        }


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)
    terms: list[BodyTerms] = field(default_factory=list)  # one for each entry
    facts: list[object] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    private: list[Private] = field(default_factory=list)
    public: dict[str, Store] = field(default_factory=dict)  # the files that were read
    stores: dict[str, Store] = field(default_factory=dict)  # those with something to publish


def read_stores(
    project: Project,
    tree: Tree,
    gate: Gate,
    stores: Sequence[Store],
    progress: Progress,
    cache: ReadCache | None,
) -> Contents:
    readers = {s.slug: reader for s in stores if (reader := FORMATS[s.format].reader())}
    stores = [store for store in stores if store.slug in readers]
    files = [(path, store) for store in stores for path in store.files]

    def is_wanted(path: str, store: Store) -> bool:
        return readers[store.slug].wants(path, store) and not _yields_to_index(project, tree, path)

    def read(batch: Sequence[tuple[str, Store]]) -> list[FileResult]:
        admitted = gate.admit_all([(path, store, is_wanted(path, store)) for path, store in batch])
        readings = [
            _read(admission, readers[store.slug], store)
            for admission, (_, store) in zip(admitted, batch, strict=True)
        ]
        return [_result(project, *each) for each in zip(admitted, readings, strict=True)]

    # A file is stamped before it is read, so an edit made meanwhile is seen by the next run.
    stamps: dict[str, object] = {}
    results: dict[str, FileResult] = {}
    if cache is not None:
        for store in stores:
            stamps.update(_stamps(project, tree, gate, store))
            results |= cache.results(project, store, stamps)
    unread = [file for file in files if file[0] not in results]
    # The first file is read before any fork, so that workers inherit what a first reading loads.
    each_result = chain(read(unread[:1]), parallel_batches(read, unread[1:]))
    fresh = tracked(each_result, "Reading", len(unread), progress)
    results.update(zip((path for path, _ in unread), fresh, strict=True))
    if cache is not None:
        cache.has_changed |= bool(unread) or len(cache) != len(files)
        stamps |= {path: None for path, _ in unread if _lacked_its_parser(path, results[path])}
        cache.keep(project, stores, stamps, results)

    contents = Contents()
    for store in stores:
        _gather(contents, store, readers[store.slug], {path: results[path] for path in store.files})
    # Of a database, only rows were admitted.
    gate.classifier.note_public(p for p, s in contents.public.items() if not s.is_database)
    return contents


def _lacked_its_parser(path: str, result: FileResult) -> bool:
    """Whether a file may read otherwise, though unchanged, once Node.js is installed."""
    return markup_of(path) == "asciidoc" and not result.reading.entries


def _yields_to_index(project: Project, tree: Tree, path: str) -> bool:
    """Whether a README is skipped in favour of the `index.md` beside it.

    A README beside `index.md` is for the repository's browser: MkDocs too takes the index.
    """
    if not path.endswith("/README.md") and path != "README.md":
        return False
    index = f"{path.removesuffix('README.md')}index.md"
    in_docs = project.site is not None and project.site.docs_path(index) is not None
    return tree.is_file(index) and (in_docs or tree.resolve(path) == tree.resolve(index))


def _settings(project: Project, store: Store) -> object:
    """Returns the settings on which a store's cached results depend.

    Traits follow from the format, and hold functions, which cannot be saved. `on_private` acts
    only after the reading, and the MCP server has another default than the commands.
    """
    return project.overridden(on_private="fail"), replace(store, traits=Traits(), files=())


def _stamps(project: Project, tree: Tree, gate: Gate, store: Store) -> Iterator[tuple[str, object]]:
    is_database = store.is_database  # its file stands still while its log grows
    classifier = gate.classifier
    for path in store.files:
        version = tree.version(path)
        if is_database or not is_reliable_version(version):
            yield path, None
            continue
        real, (folder, _, name) = tree.resolve(path), path.rpartition("/")
        yields = name == "README.md" and _yields_to_index(project, tree, path)
        place = classifier.place(path), classifier.left_out_by_place(path)
        yield path, (version, real, place, classifier.is_in_a_vault(folder or "."), yields)


def _read(admitted: Admission, reader: Reader, store: Store) -> Reading:
    if (file := admitted.public) is None:
        return Reading()
    problems = [p for p in file.document.problems if p.kind != "not-yaml" or reader.expects_yaml]
    reading = reader.read(file, store) if file.document.is_readable else Reading()
    if not store.has_a_file_per_entry:
        reading = reading._replace(
            entries=[e._replace(shares_its_file=True) for e in reading.entries]
        )
    if not problems:
        return reading
    found = [_PROBLEMS[each.kind].at(file.path, each.line, each.message) for each in problems]
    return reading._replace(diagnostics=[*found, *reading.diagnostics])


def _result(project: Project, admitted: Admission, reading: Reading) -> FileResult:
    terms = [
        BodyTerms(sketch_of(entry), named_in(entry.body) if project.options.find_code else ())
        for entry in reading.entries
    ]
    # The terms hold those names that may be code.
    entries = [entry._replace(body=entry.body._replace(code_names=())) for entry in reading.entries]
    findings = [*admitted.diagnostics, *reading.diagnostics]
    reading = reading._replace(entries=entries, diagnostics=findings)
    return FileResult(reading, terms, admitted.private, admitted.public is not None)


def _gather(
    contents: Contents, store: Store, reader: Reader, results: dict[str, FileResult]
) -> None:
    entries: list[Entry] = []
    findings: list[Diagnostic] = []
    facts: list[object] = []
    terms: list[BodyTerms] = []
    for path, (reading, file_terms, private, is_public) in results.items():
        entries += reading.entries
        findings += reading.diagnostics
        facts += reading.facts
        terms += file_terms
        contents.private += private
        if is_public:
            contents.public[path] = store
    combined = reader.combine(Reading(entries, findings, facts), store)
    contents.entries += combined.entries
    contents.terms += _terms_of(combined.entries, entries, terms)
    contents.diagnostics += combined.diagnostics
    contents.facts += combined.facts
    if combined.entries or combined.facts:
        contents.stores[store.slug] = store


def _terms_of(
    combined: Sequence[Entry], read: Sequence[Entry], terms: list[BodyTerms]
) -> list[BodyTerms]:
    """Returns the terms of the combined entries, in their order.

    A format may drop or reorder entries once it has seen them all.
    """
    if combined is read:
        return terms
    by_place = defaultdict(list)
    for entry, own in zip(read, terms, strict=True):
        by_place[entry.source, entry.line, entry.id].append(own)
    return [by_place[entry.source, entry.line, entry.id].pop(0) for entry in combined]
