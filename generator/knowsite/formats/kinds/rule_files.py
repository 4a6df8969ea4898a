"""Reads one rule file, as Cursor, Copilot, Claude Code, Kiro, Windsurf or Cline has it."""

import posixpath

from knowsite.diagnostics.reading import UNUSUAL_STATUS
from knowsite.formats.kinds.reader import empty_file, folders_of
from knowsite.formats.kinds.tools import Tool
from knowsite.gate.public import PublicFile
from knowsite.records import titles
from knowsite.records.date_order import with_date_order
from knowsite.records.meanings import as_text
from knowsite.records.reading import Reader, Reading
from knowsite.records.record import Record
from knowsite.sources import record_names as names
from knowsite.sources.store import Store
from knowsite.syntax.keys import split_list

# The tools' keys. Teams copy rules between tools, so each is read wherever it stands.
_GLOBS = ("globs", "applyto", "paths", "filematchpattern")
_ALWAYS = {"alwaysapply": "true", "inclusion": "always", "trigger": "always_on"}
_EVERYTHING = {"*", "**", "**/*", "**/*.*"}
_LONGEST_TITLE = 80  # a longer description is only a summary


def wants(path: str, store: Store) -> bool:
    """Whether a file is a rule.

    A tool reads every file but a README. Elsewhere an index or a template is no rule either.
    """
    stem, folders = names.stem_of(path), folders_of(path, store)
    is_hidden = any(name.startswith(".") for name in (*folders, stem))
    is_other = stem.lower() == "readme" or names.is_housekeeping(stem)
    if store.settings is None:
        is_other |= names.is_index(stem) or any(map(names.is_template_folder, folders))
    is_other |= names.is_template(stem) and (store.settings is None or stem.startswith("_"))
    return names.is_prose(path) and (path in store.options.include or not (is_hidden or is_other))


def read(file: PublicFile, store: Store) -> Reading:
    if not file.text.strip():
        return empty_file(file)
    folders, name = folders_of(file.path, store), names.stem_of(file.path)
    if name == "RULE" and folders:  # Cursor's rule as a folder
        folders, name = folders[:-1], folders[-1]
    name = name.removesuffix(".instructions") or name
    record = Record(file, store, name)
    keys = {field.name.lower(): field for field in record.front.fields}
    title = record.title() or _title_without_a_heading(record) or name
    stated = [keys[key] for key in _GLOBS if key in keys]
    # A line "Paths:" of its text is an instruction, and is only shown.
    shown = (*record.fields.shown, *record.fields.all("paths"))
    record.fields.shown = [field for field in shown if field not in stated]
    reading = record.reading(name, store.kind, title, posixpath.join("", *folders) or None)

    items = (item for field in stated for item in field.items or [str(field.text)])
    globs = dict.fromkeys(g for item in items for g in split_list(item) if g not in ("[]", "null"))
    paths = tuple(glob for glob in globs if not glob.startswith("!"))
    modes = {key: keys[key].text.lower() for key in _ALWAYS if key in keys}
    by_default = isinstance(store.settings, Tool) and store.settings.applies_by_default
    (entry,) = reading.entries
    entry = entry._replace(
        number=None,  # it only orders the files
        paths=paths,
        excluded_paths=tuple(glob[1:] for glob in globs if glob.startswith("!")),
        is_for_every_file=bool(modes.items() & _ALWAYS.items() or _EVERYTHING.intersection(paths))
        or (by_default and not (modes or stated)),
        lines={**entry.lines, "paths": stated[0].line if stated else 1},
    )
    if entry.retired or "status" in keys:
        return reading._replace(entries=[entry])
    # While its file is there a tool follows it, whatever a section named Status says.
    findings = [finding for finding in reading.diagnostics if finding.rule != UNUSUAL_STATUS]
    said = (("Status", entry.status_word),) if entry.status_word else ()
    entry = entry._replace(
        status=None, status_word="", status_from=None, fields=(*said, *entry.fields)
    )
    return Reading([entry], findings, reading.facts)


def _title_without_a_heading(record: Record) -> str:
    described = next(map(as_text, record.fields.peek("summary")), "").rstrip(".")
    if 0 < len(described) <= _LONGEST_TITLE:
        return described
    return titles.from_file_name(record.name.words)


READER = Reader(wants, read, with_date_order, expects_yaml=False)
