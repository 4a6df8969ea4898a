"""Decides which files of an ADR folder are records, by what stands around each.

The parts of something else are left out in silence. Each doubt gives the reason for a note.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence

from knowsite.formats.adr.folder import File, Folder
from knowsite.formats.adr.unpublished import is_named_as_a_copy
from knowsite.model.entry import Entry
from knowsite.records import titles
from knowsite.records.reading import Reading
from knowsite.records.selection import without_files
from knowsite.sources import record_names as names
from knowsite.sources.record_files import is_named_an_appendix
from knowsite.sources.store import Store
from knowsite.sources.tree import is_within, join
from knowsite.vocabulary import folded

_LANGUAGE = re.compile(r"[._][a-z]{2}(?:[-_][A-Za-z]{2,4})?$")
_LETTERED = re.compile(r"\D*+\d++[a-zA-Z](?![^\W_])")
_APPENDIX = "has the number of a record and is taken for its appendix"


def index_of_a_scope(file: File, folder: Folder) -> bool:
    """The page of a subfolder that holds records is their index, unless it is a numbered record.

    >>> left_out({"web/index.md": RECORD, "web/0003-css.md": RECORD})
    ['web/index.md']
    """
    if not file.is_a_folder_page or (file.signs.is_sure and file.is_numbered):
        return False
    return any(map(folder.is_a_scope, folder.subfolders(file)[:1]))


def bare_readme(file: File, folder: Folder) -> bool:
    """A README with no number, date or sign of a record only describes its folder.

    >>> left_out({"use-css/README.md": "# Use CSS"})
    ['use-css/README.md']
    """
    is_marked = file.is_numbered or file.signs.has_any or file.states_date
    return file.stem.lower() == "readme" and not is_marked


def file_of_a_record(file: File, folder: Folder) -> bool:
    """A record that is a folder owns the other files in it. One with no number owns no decision.

    >>> left_out({"0003-css/README.md": RECORD, "0003-css/trial.md": RECORD})
    ['0003-css/trial.md']
    """
    for holder in folder.subfolders(file):
        page = _page_of(holder, folder)
        if page and page.path != file.path and not folder.is_a_scope(holder):
            is_a_record = page.signs.is_sure or page.signs.decides
            if page.is_numbered or (is_a_record and not file.signs.is_decided):
                return True
    return False


def notes_of_a_record(file: File, folder: Folder) -> bool:
    """A folder with a record's number and an appendix's name goes with that record.

    >>> left_out({"0001-notes/0001-trial.md": RECORD})
    ['0001-notes/0001-trial.md']
    """
    for holder in folder.subfolders(file):
        parent, name = posixpath.split(holder)
        scope = posixpath.relpath(parent or ".", folder.store.path)
        owners = folder.numbered(None if scope == "." else scope, names.parse_name(name).number)
        if owners and is_named_an_appendix(name) and not _page_of(holder, folder):
            return True
    return False


PARTS = (index_of_a_scope, bare_readme, file_of_a_record, notes_of_a_record)


def translation(file: File, folder: Folder) -> str:
    """A record's name with a language after it is that record again.

    >>> left_out({"0001-a.ja.md": RECORD})
    ['0001-a.ja.md']
    """
    language = _LANGUAGE.search(file.stem)
    stems = (each.stem for each in folder.sharing_its_number(file))
    return (
        "is taken for a translation" if language and file.stem[: language.start()] in stems else ""
    )


def appendix(file: File, folder: Folder) -> str:
    """A file with a record's number is its appendix if it is named as one, or shows no sign.

    Two records can share a number by mistake.

    >>> left_out({"0001-checklist.md": "# Steps\\nStatus: done", "0001-b.md": RECORD})
    ['0001-checklist.md']
    """
    signs = file.signs
    if signs.is_sure or signs.decides:
        return ""
    is_one = is_named_an_appendix(file.stem) or (folder.are_signs_usual and not signs.has_any)
    others = folder.sharing_its_number(file) if is_one else ()
    return _APPENDIX if any(each.signs.is_decided for each in others) else ""


def appendix_in_a_subfolder(file: File, folder: Folder) -> str:
    """A file named as an appendix in a folder such as `reviews/` is one, whatever its status.

    >>> left_out({"reviews/0001-review.md": RECORD})
    ['reviews/0001-review.md']
    """
    entry = file.entry
    is_one = names.folder_kind(entry.scope or "") == "other" and is_named_an_appendix(entry.id)
    return _APPENDIX if is_one and folder.numbered(None, entry.number) else ""


def copy(file: File, folder: Folder) -> str:
    """In a folder such as `backup/`, a file with a record's name and title is a copy of it.

    >>> left_out({"backup/0001-a.md": RECORD})
    ['backup/0001-a.md']
    """
    entry = file.entry
    alike = folder.titles[folded(entry.title)] if is_named_as_a_copy(entry.scope or "") else ()
    is_a_copy = any(each.entry.id == entry.id and not each.entry.scope for each in alike)
    return "is taken for a copy of the record of that name" if is_a_copy else ""


def roll_up(file: File, folder: Folder) -> str:
    """A file with no number, whose headings are the titles of several records, collects those.

    >>> left_out({"0003-c.md": "# Use C\\nStatus: accepted", "all.md": f"{RECORD}\\n# 3. Use C"})
    ['all.md']
    """
    if file.entry.number is not None:
        return ""
    headings = (file.entry.title, *file.entry.body.headings)
    named = {folded(titles.without_number(heading, None)) for heading in headings}
    repeated = [name for name in named if any(f.entry.number for f in folder.titles.get(name, ()))]
    return "repeats several records, and is taken for a report of them" if repeated[1:] else ""


def outside_the_series(file: File, folder: Folder) -> str:
    """Among numbered records, a file with no number must be sure, or have a decision's title.

    >>> left_out({"plan.md": "# Plan\\nStatus: draft", "use-css.md": "# Use CSS"})
    ['plan.md']
    """
    if file.is_plain or not folder.series or file.path in folder.series:
        return ""
    signs = file.signs
    is_a_record = signs.is_sure or (signs.decides and file.is_numbered)
    if is_named_an_appendix(file.stem):  # a review is "approved" too
        is_a_record = is_a_record and (signs.is_decided or signs.decides)
    if (is_a_record or file.title_decides) and not names.is_adr_name(file.stem):
        return ""
    return "stands among numbered records and shows too few signs of one"


def unmarked(file: File, folder: Folder) -> str:
    """Where most files show something of a record, one that shows nothing is none.

    >>> left_out({"a.md": RECORD, "b.md": RECORD, "c.md": RECORD, "process.md": "# Process"})
    ['process.md']
    """
    return "has no number, status or date" if folder.are_most_marked and not file.is_marked else ""


def in_another_kind_of_folder(file: File, folder: Folder) -> str:
    """Beside sure records, a subfolder of guides or plans is no scope.

    >>> left_out({"guides/2026-01-05-setup.md": "# Setup", "guides/2026-02-05-ci.md": "# CI"})
    ['guides/2026-01-05-setup.md', 'guides/2026-02-05-ci.md']
    """
    group = folder.group_of(file)
    is_loose = group and not (file.is_in_a_series or file.signs.is_sure)
    is_judged = not folder.series or file.path in folder.series  # the rest are outside the series
    if is_loose and is_judged and not folder.shows_records(group):
        return "stands in a subfolder that shows too few signs of records"
    return ""


DOUBTS = (
    translation,
    appendix,
    appendix_in_a_subfolder,
    copy,
    roll_up,
    outside_the_series,
    unmarked,
    in_another_kind_of_folder,
)


def only_records(reading: Reading, store: Store) -> Reading:
    """Drops indexes and appendices in silence, and doubtful files with a note."""
    judged, reading = reading.take_facts(File)
    own = _without_years([entry for entry in reading.entries if not entry.shares_its_file])
    logged = [entry for entry in reading.entries if entry.shares_its_file]
    by_path = {file.path: file for file in judged}
    files = [by_path.get(entry.source, File(entry))._replace(entry=entry) for entry in own]
    folder, included = Folder(store, files), store.options.include
    parts = {file.path for file in folder.files if any(rule(file, folder) for rule in PARTS)}
    # Only its own path includes a part. That of a folder around it includes a doubtful file too.
    reasons = dict.fromkeys(parts.difference(included), "")
    rest = Folder(store, [file for file in folder.files if file.path not in parts])
    for file in rest.files:
        why = next(filter(None, (rule(file, rest) for rule in DOUBTS)), "")
        if why and not any(is_within(file.path, each) for each in included):
            reasons[file.path] = why
    reading = without_files(reading._replace(entries=own), reasons)
    kept = reading.entries
    return reading._replace(
        entries=[*_without_borrowed_numbers(kept), *_logged_entries(logged, kept)]
    )


def _logged_entries(logged: Sequence[Entry], records: Sequence[Entry]) -> list[Entry]:
    """Returns the logs' entries, but for those that repeat a record with a file of its own.

    Logs that give out the same ids each become a scope.
    """
    own = {(entry.number, folded(entry.title)) for entry in records}
    logged = [entry for entry in logged if (entry.number, folded(entry.title)) not in own]
    users = Counter((entry.scope, entry.id.casefold()) for entry in (*logged, *records))
    clashing = {entry.source for entry in logged if users[entry.scope, entry.id.casefold()] > 1}
    return [
        e._replace(scope=join(e.scope or ".", names.stem_of(e.source)))
        if e.source in clashing
        else e
        for e in logged
    ]


def _page_of(holder: str, folder: Folder) -> File | None:
    """Returns the record that a subfolder stands for, if any. An index is none."""
    pages = folder.pages_of(holder)
    return next(
        (p for p in pages if not (index_of_a_scope(p, folder) or bare_readme(p, folder))), None
    )


def _without_borrowed_numbers(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Clears the number of a lettered record where a plain one has it too.

    `0027a` is a record of its own, and "ADR-27" means `0027`.
    """
    lettered = {e.source for e in entries if e.number and _LETTERED.match(e.id)}
    taken = {(e.scope, e.number) for e in entries if lettered and e.source not in lettered}
    return [
        e._replace(number=None) if e.source in lettered and (e.scope, e.number) in taken else e
        for e in entries
    ]


def _without_years(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Clears the numbers that are years.

    In `2019-queues` and `2019-retries`, 2019 is no record's number.
    """
    years = [e.number for e in entries if e.number and 2000 <= e.number < 2100]
    if 2 * len(years) <= len(entries) or len(set(years)) == len(years):
        return entries
    return [e._replace(number=None) if 2000 <= (e.number or 0) < 2100 else e for e in entries]
