"""The knowledge before and after a branch. What is private on either side is on neither."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from knowsite import pipeline
from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.numbering import Collision, collisions, serial_of
from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic, UsageError
from knowsite.gate import Private
from knowsite.history.diff import altered_lines
from knowsite.model.code import CodeLink
from knowsite.model.entry import Entry
from knowsite.model.limits import MAX_TEXT_BYTES
from knowsite.pipeline import Outcome
from knowsite.pipeline.discovery import stores_if_any
from knowsite.pipeline.reading import ReadCache
from knowsite.sources import git, git_files
from knowsite.sources.folders import is_generated
from knowsite.sources.git_blobs import Blobs
from knowsite.sources.git_checkout import Checkout
from knowsite.sources.git_log import read_log
from knowsite.sources.git_tree import GitTree
from knowsite.sources.record_names import is_prose
from knowsite.sources.tree import Tree, WorkingTree


class Branch(NamedTuple):
    base: str  # the commit at which it left the given revision
    knowledge: Knowledge  # of the working tree
    old_entries: Mapping[str, Entry]
    new_entries: Mapping[str, Entry]  # without those that git ignores
    touched: Sequence[str]  # the public files that differ
    altered: Mapping[str, str]  # of those, the ones whose change matters, with its lines
    errors: Sequence[Diagnostic]  # of the working tree, refusals aside
    code: Mapping[str, Sequence[CodeLink]]  # today's links, with those that the branch has cut
    collisions: Sequence[Collision]  # its new records whose numbers the given revision has


def read_branch(project: Project, revision: str) -> Branch:
    top = git.toplevel(project.root)
    if not top:
        raise UsageError(f"{project.root} is not in a git repository, so it has no `{revision}`")
    tip = git.resolve_commit(top, revision)
    base = git.merge_base(top, tip, "HEAD")
    project = pipeline.for_a_question(project.overridden(on_private="withhold"))
    committed = git_files.committed_files(top, base)
    checkout = Checkout(WorkingTree(project.root), top)
    differing = {path for path, _ in committed.items() ^ checkout.tracked.items()}
    differing.update(_without_output(git_files.uncommitted_files(top), checkout))
    touched = set(map(checkout.outer, differing))
    past = GitTree(project.root, top, committed, committed.keys() - differing)

    readings = ReadCache()
    new = pipeline.run(project, checkout.tree, cache=readings)
    old = pipeline.run(project, past, stores=stores_if_any(project, past), cache=readings)
    hidden = {*_unpublishable(old, new, touched), *_unpublishable(new, old, touched)}
    hidden |= _once_private(old, new, checkout, base)
    if hidden:
        renamed = [map(checkout.outer, pair) for pair in git_files.renamed_files(top, base)]
        hidden |= {path for a, b in renamed if {a, b} & hidden for path in (a, b)}
        hidden |= _namesakes(hidden, touched, past, checkout.tree)
    private = {item.path for outcome in (old, new) for item in outcome.private if not item.row}
    errors = [d for d in new.blocking if not d.rule.refuses and d.path not in private]

    before, after = _without(hidden, old, past), _without(hidden, new, checkout.tree)
    is_ignored = git.ignored_folders(project.root)
    is_code = after.history.codebases["."].is_code  # it goes first: only so many files are read
    public = sorted(touched - hidden)
    altered = altered_lines(sorted(public, key=is_code, reverse=True), past, checkout.tree)
    old_entries, new_entries = (
        {url: entry for url, entry in side.entries.items() if not is_ignored(entry.source)}
        for side in (before, after)
    )
    collided: list[Collision] = []
    if added := [e for url, e in new_entries.items() if url not in before.entries and serial_of(e)]:
        theirs = before.entries if tip == base else _public_at(tip, checkout, new, hidden).entries
        kept = [e for url, e in theirs.items() if url in after.entries or url not in before.entries]
        collided = list(collisions(added, kept))
    code = _with_cut_links(before, after)
    return Branch(base, after, old_entries, new_entries, public, altered, errors, code, collided)


def _without_output(paths: Iterable[str], checkout: Checkout) -> Iterator[str]:
    """Drops the untracked files of a built site or an export, where git does not ignore them."""

    @cache
    def is_output(folder: str) -> bool:
        return bool(folder) and (
            is_output(posixpath.dirname(folder))
            or is_generated(checkout.tree, checkout.outer(folder))
        )

    return (p for p in paths if p in checkout.tracked or not is_output(posixpath.dirname(p)))


def _public_at(commit: str, checkout: Checkout, own: Outcome, hidden: set[str]) -> Knowledge:
    """Returns a commit's knowledge, without what is private there or in the working tree."""
    project = own.knowledge.project.overridden(find_code=False)
    tree = GitTree(project.root, checkout.top, git_files.committed_files(checkout.top, commit))
    theirs = pipeline.run(project, tree, stores=stores_if_any(project, tree))
    sources = {entry.source for entry in theirs.knowledge.entries.values()}
    private = {path for path in sources if own.gate.look(path).private}
    return _without({*hidden, *private, *_unpublishable(theirs, own, sources)}, theirs, tree)


def _with_cut_links(before: Knowledge, after: Knowledge) -> dict[str, Sequence[CodeLink]]:
    """Returns today's links to code, with the found ones that the branch has cut.

    To delete a file, or the comment in it that cites an entry, is that entry's concern.
    """
    code = dict(after.code)
    for url, links in before.code.items():
        if url in after.entries and not after.entries[url].paths:
            kept = {(link.base, link.path) for link in code.get(url, ())}
            found = (link for link in links if link.is_found and not link.origin)
            code[url] = [*code.get(url, ()), *(k for k in found if (k.base, k.path) not in kept)]
    return code


def _unpublishable(side: Outcome, other: Outcome, touched: Collection[str]) -> Iterator[str]:
    """Yields the files that this side's gate stops, or that repeat the other's private text."""
    rows_elsewhere = {(item.path, item.row) for item in other.private if item.row}
    yield from (item.path for item in side.private if (item.path, item.row) not in rows_elsewhere)
    yield from (d.path for d in side.blocking if d.rule.fixed)
    states = side.gate.classifier.look_at_all(sorted(touched))
    yield from (path for path, state in states.items() if state.private or side.gate.place(path))
    for store in side.stores if other.copies else ():
        for path in filter(touched.__contains__, store.files):
            file = side.gate.admit(path, store, True).public
            if file and other.copies.check(file):
                yield path


def _once_private(old: Outcome, new: Outcome, checkout: Checkout, base: str) -> set[str]:
    """Returns the files of removed entries that were private on the way, or live on as private."""
    gate, tree = new.gate, checkout.tree
    removed = [entry for entry in old.knowledge.entries.values() if not tree.is_file(entry.source)]
    if not removed:
        return set()
    versions = chain(_versions_since(base, checkout), _present(new.private, tree))
    private = [(path, data) for path, data in versions if gate.classify(path, data)]
    paths = {path for path, _ in private}
    titles = gate.titles_of(private)
    return {e.source for e in removed if e.source in paths or titles.name(e.id, e.title)}


def _versions_since(base: str, checkout: Checkout) -> Iterator[tuple[str, bytes]]:
    """Yields each text that a commit of the branch gave to a Markdown file."""
    changes = read_log(checkout.top, f"{base}..{git.head(checkout.top).commit}").changes
    written = [
        (checkout.outer(path), change.blob)
        for path in filter(is_prose, changes)
        for change in changes[path]
        if not change.deleted and change.mode != git_files.SUBMODULE
    ]
    blobs = Blobs(checkout.top).read_each([blob for _, blob in written], MAX_TEXT_BYTES)
    return ((path, blob.data) for (path, _), blob in zip(written, blobs, strict=True))


def _present(private: Sequence[Private], tree: Tree) -> Iterator[tuple[str, bytes]]:
    for path in {item.path for item in private if not item.row and is_prose(item.path)}:
        with suppress(OSError):
            yield path, tree.read(path, MAX_TEXT_BYTES)


def _namesakes(hidden: set[str], touched: set[str], past: Tree, present: Tree) -> set[str]:
    """Returns the files that came or went under a private file's name.

    Each may be a move that git does not recognise.
    """
    one_sided = {path for path in touched if past.is_file(path) != present.is_file(path)}
    names = {
        posixpath.basename(path)
        for path in hidden
        if not (past.is_file(path) and present.is_file(path))
    }
    return {path for path in one_sided if posixpath.basename(path) in names}


def _without(hidden: Collection[str], side: Outcome, tree: Tree) -> Knowledge:
    """Returns a side's knowledge without the hidden files.

    It is read again, so that a hidden entry also retires nothing.
    """
    if not any(entry.source in hidden for entry in side.knowledge.entries.values()):
        return side.knowledge
    stores = [
        replace(store, files=tuple(path for path in store.files if path not in hidden))
        for store in side.stores
    ]
    return pipeline.run(side.knowledge.project, tree, stores=stores).knowledge
