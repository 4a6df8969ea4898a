"""Chooses a record's number: one that no file, no branch and no earlier commit has."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from knowsite.diagnostics import UsageError
from knowsite.document import Document, Heading, inline
from knowsite.records.logs import records_of
from knowsite.records.logs.labels import Label, label_of
from knowsite.records.logs.logged import Logged
from knowsite.records.logs.reading import number_of
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.file_names import record_names_in, width_among
from knowsite.sources import git, git_refs
from knowsite.sources import record_names as names
from knowsite.sources.git_checkout import Checkouts
from knowsite.sources.store import Store
from knowsite.sources.tree import join
from knowsite.syntax.marks import headings_among

LAST_NUMBER = re.compile(r"(\d++)\D*+$")
# A number this far past all others only held a place, as that of a `0999-draft.md` did.
_LONGEST_GAP = 25


class Taken(NamedTuple):
    """The numbers of one series. Private files count, so no message names a number's holder."""

    present: Collection[int]
    in_git: Collection[int]

    def choose(self, editor: Editor, wanted: int | None) -> int:
        """Returns the number that was asked for, or else the next that is free."""
        if wanted in self.present:
            raise UsageError("that number is not free; choose another, or leave it out")
        if wanted in self.in_git:
            editor.remarks.append("that number is in use on another branch, or once was")
        last = max(self.present, default=min(self.in_git, default=0))
        for number in sorted(self.in_git):
            last = number if last < number <= last + _LONGEST_GAP else last
        return last + 1 if wanted is None else wanted


def taken_in(editor: Editor, top: str, others: Collection[str] = ()) -> Taken:
    """Returns the numbers of the files in a folder, and in `others` below it of the same series."""
    past = [join(top, path) for path in _ask(editor, top, _files_below) if names.is_prose(path)]
    folders = {top, *others}
    present = [name.number for folder in folders for name in record_names_in(editor.tree, folder)]
    if others and top != ".":  # another branch may have started a subfolder
        homes = map(posixpath.dirname, past)
        folders |= {home for home in homes if not _number_in(posixpath.basename(home))}
    in_git = (
        _number_in(step.name)
        for path in map(PurePosixPath, past)
        for step in (path, *path.parents)
        if f"{step.parent}" in folders
    )
    return Taken(set(filter(None, present)), set(filter(None, in_git)))


def taken_in_log(editor: Editor, store: Store, path: str, model: Logged) -> Taken:
    """Returns the numbers of the series to which one record of a log belongs."""
    series, entries = LAST_NUMBER.sub("", _name(model.label)), editor.entries_of(store)

    def serials(labels: Iterable[Label]) -> set[int]:
        alike = (each for each in labels if LAST_NUMBER.sub("", _name(each)) == series)
        return {serial_of(each) for each in alike}

    present = serials(label_of(inline(entry.id)) for entry in entries if series)
    present |= serials(record.label for record in records_of(editor.open(path, store)))
    if not series or number_of(model.label) is not None:
        present |= {entry.number or 0 for entry in entries}
    level = model.document.opening.level
    past = (label_of(each.text) for each in past_headings(editor, path) if each.level == level)
    return Taken(present, serials(past))


def width_in_log(records: Iterable[Logged]) -> int:
    return width_among((_name(each.label), serial_of(each.label)) for each in records)


def serial_of(label: Label) -> int:
    return int(found[1]) if (found := LAST_NUMBER.search(_name(label))) else 0


def _name(label: Label) -> str:
    return label.id or label.ordinal


def past_headings(editor: Editor, path: str) -> Iterator[Heading]:
    """Yields every heading that a file has had, on any branch."""
    lines = _ask(editor, path, git_refs.lines_ever_in)
    yield from Document(headings_among(lines)).headings


def require_records_on_disk(editor: Editor) -> None:
    """Refuses to start a first store where a sparse checkout may only hide the team's own."""
    for path in _ask(editor, ".", lambda top, _: git_refs.outside_sparse_checkout(top)):
        *folders, name = path.split("/")
        is_filed = any(names.is_adr_name(each) or each in (".ai", ".lore") for each in folders)
        if names.is_prose(name) and (is_filed or names.log_kind(name) or _number_in(name)):
            raise UsageError(
                "the team's records may be outside this sparse checkout; bring their folder in "
                "with `git sparse-checkout add`"
            )


def _number_in(name: str) -> int | None:
    stem = names.stem_of(name) if names.is_prose(name) else name
    return None if names.may_be_template(stem) else names.parse_name(stem).number


def _files_below(top: Path, folder: str) -> list[str]:
    return [path.removeprefix(f"{folder}/") for path in git_refs.files_ever_in(top, folder)]


def _ask(
    editor: Editor, path: str, question: Callable[[Path, str], Collection[str]]
) -> Collection[str]:
    checkout = Checkouts(editor.tree).holding(path)
    try:
        inner = checkout.inner(editor.tree.resolve(path))
        return question(checkout.top, inner) if checkout.in_git else ()
    except git.GitError:
        editor.remarks.append(
            "git cannot read the whole history here, as in a partial clone, so another branch "
            "may have this number"
        )
        return ()
