"""Finds the code that entries govern without being told, and what of it has gone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from knowsite.history.code.dependencies import Dependencies
from knowsite.history.code.losses import Losses
from knowsite.history.code.mentions import Named
from knowsite.history.code.paths import Subject
from knowsite.history.code.scan import Scan
from knowsite.history.code.search import CodeSearch
from knowsite.history.codebase import Codebase
from knowsite.history.git_history import NoHistory
from knowsite.model.code import Loss
from knowsite.model.grouping import grouped
from knowsite.model.history import History


def find_code(
    history: History, codebase: Codebase, named: Mapping[str, Sequence[Named]], scan: Scan | None
) -> None:
    """Adds one repository's links to code, and its losses, to `history`.

    Without `scan`, it only finds what became of the `paths` that match no file.
    """
    checkout, git, unmatched = codebase.checkout, codebase.git, history.unmatched
    entries = [entry for entry in codebase.entries if scan or entry.url in unmatched]
    if not entries:
        return
    # Without code to cite it, an entry matters only for what it names itself.
    subjects = {
        entry.url: Subject(
            entry,
            checkout.inner(entry.source),
            codebase.coverage.inner_base(codebase.stores[entry.store].base),
        )
        for entry in entries
        if codebase.files.code or named[entry.url] or entry.url in unmatched
    }
    search = CodeSearch(codebase, subjects, named, history.repositories, scan) if scan else None
    dead = [(subjects[url], pattern) for url in subjects for pattern in unmatched.get(url, ())]
    try:
        with git.reading():
            if not checkout.is_snapshot and (dead or (search and search.misses_something)):
                history.losses.update(grouped(_lost(Losses(codebase.files, git), dead, search)))
            if not checkout.is_snapshot and search:
                dependencies = Dependencies(codebase.files, git)
                for url, subject in subjects.items():
                    for loss in dependencies.losses(subject):
                        history.losses.setdefault(url, []).append(loss)
    except NoHistory as cause:
        history.unjudged.update({entry.store: cause.gap for entry in entries})
    for url, links in search.links.items() if search else ():  # others may cite it too
        history.found.setdefault(url, []).extend(links.values())


def _lost(
    losses: Losses, dead: Iterable[tuple[Subject, str]], search: CodeSearch | None
) -> Iterator[tuple[str, Loss]]:
    """Yields each path or identifier that has gone, with its entry's URL."""
    for subject, pattern in dead:
        if loss := losses.of_pattern(subject, pattern):
            yield subject.entry.url, loss
    if search:
        yield from search.follow(losses)
