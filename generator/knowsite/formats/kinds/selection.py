"""The rules by which a file among incidents or lessons is no entry."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from knowsite.formats.kinds.signs import Signs, is_one_entry
from knowsite.model.entry import Entry
from knowsite.records.dates import BLANK_DATE
from knowsite.sources import record_names as names
from knowsite.vocabulary import key_of, pattern_of, phrases


class File(NamedTuple):
    """A file that has been read as an entry, and may be none."""

    entry: Entry
    folders: tuple[str, ...]  # between the store and the file
    signs: Signs
    stated_date: str  # as written


class Folder(NamedTuple):
    """What the rules ask about a file's neighbours."""

    pages: frozenset[tuple[str, ...]]  # the subfolders that are one entry, and have its page
    has_an_incident: bool


def template(file: File, folder: Folder) -> bool:
    """A template says so in its name or its folder's.

    >>> no_incident({"template-incident.md": OUTAGE, "2026-03-01-template-bug.md": OUTAGE})
    ['template-incident.md']
    """
    name, kinds = file.entry.id, pattern_of("kinds", "label", "lessons")
    # A lesson may be about templates, and has no date in its name to tell it by.
    words = (
        [kinds.sub("", key_of(name)).strip()] if file.entry.has_standing else key_of(name).split()
    )
    is_named = any(map(names.is_template_folder, words)) and not re.search("[1-9]", name)
    return is_named or any(map(names.is_template_folder, file.folders))


def blank_date(file: File, folder: Folder) -> str:
    """A file whose date is yet to be filled in is a template of another name.

    >>> no_incident({"INC-000.md": OUTAGE.replace("2026-02-01", "YYYY-MM-DD")})
    ['INC-000.md']
    """
    is_one = BLANK_DATE.search(f"{file.entry.id} {file.stated_date}") and not file.signs.is_dated
    return "has a blank date and is taken for a template" if is_one else ""


def template_code(file: File, folder: Folder) -> str:
    """Code in a `.erb` file is never run, and its site would not show it.

    >>> no_incident({"2026-03-01.html.md.erb": OUTAGE + "<%# Ask legal. %>"})
    ['2026-03-01.html.md.erb']
    """
    entry = file.entry
    shown = (entry.title, entry.summary, entry.body.text, *(text for _, text in entry.fields))
    has_code = entry.source.lower().endswith(".erb") and any("<%" in text for text in shown)
    return "holds template code, which is not run" if has_code else ""


def appendix(file: File, folder: Folder) -> str:
    """In the folder of one entry, the files beside its page belong to it.

    >>> no_incident({"2026-03-01-dns/README.md": OUTAGE, "2026-03-01-dns/chat.md": OUTAGE})
    ['2026-03-01-dns/chat.md']
    """
    holders = (file.folders[:depth] for depth in range(1, len(file.folders) + 1))
    is_one = not is_a_page(file) and not folder.pages.isdisjoint(holders)
    return "is taken for an appendix of its folder's entry" if is_one else ""


def runbook(file: File, folder: Folder) -> str:
    """Among incidents, an undated file that is named as a guide tells how to handle them.

    >>> no_incident({"runbooks/dns.md": OUTAGE, "2026-03-01-runbook-was-wrong.md": OUTAGE})
    ['runbooks/dns.md']
    """
    name = file.entry.id
    own = () if file.signs.is_dated or any(map(str.isdigit, name)) else (name,)
    guides = (each for each in (*file.folders, *own) if not is_one_entry(each))
    is_one = any(pattern_of("kinds", "runbook").search(key_of(each)) for each in guides)
    return "is taken for a runbook" if is_one and not file.entry.has_standing else ""


def digest(file: File, folder: Folder) -> str:
    """A file that is named as a collection repeats the others.

    >>> no_incident({"overview.md": OUTAGE})
    ['overview.md']
    """
    is_one = key_of(file.entry.id) in phrases("kinds", "digest") and not file.signs.is_dated
    return "is taken for a digest of the others" if is_one else ""


def too_few_signs(file: File, folder: Folder) -> str:
    """Beside incidents, a file with no date in its name must have the sections of one.

    >>> no_incident({"on-call.md": "# On call", "dns.md": OUTAGE})
    ['on-call.md']
    """
    is_one = folder.has_an_incident and not (file.signs.is_an_incident or file.signs.is_dated)
    return "shows too few signs of an incident" if is_one else ""


PARTS = (template,)  # left out in silence
DOUBTS = (blank_date, template_code, appendix, runbook, digest, too_few_signs)


def left_out(files: Sequence[File]) -> dict[str, str]:
    """Returns the path of each file that is no entry, with the reason for a note, if any."""
    folder = Folder(
        frozenset(file.folders for file in files if is_a_page(file)),
        any(file.signs.is_an_incident and not file.entry.has_standing for file in files),
    )
    reasons = {}
    for file in files:
        if any(rule(file, folder) for rule in PARTS):
            reasons[file.entry.source] = ""
        elif why := next(filter(None, (rule(file, folder) for rule in DOUBTS)), ""):
            reasons[file.entry.source] = why
    return reasons


def is_a_page(file: File) -> bool:
    """Whether a file stands for its folder, whose name is then the entry's id."""
    return file.folders[-1:] == (file.entry.id,)
