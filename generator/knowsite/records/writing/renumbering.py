"""Gives a record another number: in its file's name, in its heading, and wherever it is named."""

import posixpath
import re
from collections.abc import Callable, Iterator

from knowsite.diagnostics import UsageError
from knowsite.model.entry import Entry
from knowsite.records import titles
from knowsite.records.logs import records_of
from knowsite.records.logs.reading import ids_of
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.file_names import (
    digits_in,
    is_a_number_field,
    renumbered,
    width_among,
)
from knowsite.records.writing.logged_file import LoggedFile
from knowsite.records.writing.numbers import Taken, serial_of, taken_in_log, width_in_log
from knowsite.records.writing.record_file import RecordFile
from knowsite.records.writing.references import References
from knowsite.sources.record_names import parse_name, stem_of
from knowsite.sources.tree import join, walk


def renumber_file(
    editor: Editor, entry: Entry, wanted: int | None, taken_in: Callable[[str], Taken]
) -> Entry:
    """Moves a record with all that bears its name, and returns it as it must read back."""
    folder, name = posixpath.dirname(entry.source) or ".", stem_of(entry.source)
    if parse_name(name).number is None or name == posixpath.basename(folder):
        folder, name = posixpath.dirname(folder) or ".", posixpath.basename(folder)
    if not (old := entry.number) or parse_name(name).number != old:
        raise UsageError(
            f"{entry.id} has no number from 1 up in its file's name; rename it by hand"
        )
    editor.read(entry)  # it refuses any markup but Markdown
    new = taken_in(folder).choose(editor, wanted)
    store = editor.store_of(entry)
    width = width_among((each.id, each.number) for each in editor.entries_of(store))
    new_name = renumbered(name, old, new, width)
    for path in _files_named(editor, folder, name):
        steps = path.removeprefix(join(folder, "")).split("/")
        moved = (re.sub(rf"^{re.escape(name)}(?=\.|$)", lambda _: new_name, each) for each in steps)
        editor.move(path, join(folder, "/".join(moved)))
    own = {
        (path, at)
        for path in editor.moves
        if path.endswith((".md", ".yaml", ".yml")) or path == entry.source
        if (document := editor.public(path, store))
        for at in _numbered_lines(RecordFile(document), old)
    }
    References(editor, entry, name, old, new, width).rewrite(own)
    source = editor.moves[entry.source]
    return entry._replace(id=renumbered(entry.id, old, new, width), source=source, number=new)


def renumber_in_log(editor: Editor, entry: Entry, wanted: int | None) -> Entry:
    """Changes the number of a log's record, which stays in its place."""
    LoggedFile.of(editor.read(entry), entry)  # it refuses a record that is a row or a line
    records = records_of(editor.read(entry))
    at = list(ids_of(records)).index(entry.id)
    record = records[at]
    if not (old := serial_of(record.label)):
        raise UsageError(f"{entry.id} has no number; only a numbered record can be given another")
    new = taken_in_log(editor, editor.store_of(entry), entry.source, record).choose(editor, wanted)
    own = {(entry.source, record.document.opening.at)}
    References(editor, entry, "", old, new, width_in_log(records)).rewrite(own)
    ids = list(ids_of(records_of(editor.read(entry))))
    return entry._replace(id=ids[at], number=entry.number and new)


def _files_named(editor: Editor, folder: str, name: str) -> Iterator[str]:
    """Yields a record's page, with its translations, its data file and its folder's files."""
    for child in editor.tree.children(folder):
        if child.name == name or child.name.startswith(f"{name}."):
            path = join(folder, child.name)
            yield from walk(editor.tree, path) if child.is_dir and not child.is_link else [path]


def _numbered_lines(file: RecordFile, number: int) -> Iterator[int]:
    """Yields the lines on which a record states its own number: its title, or a field."""

    def is_labelled(title: str) -> bool:
        return bool(digits_in(titles.label_in(title, number), number))

    if (heading := file.header.title) and is_labelled(file.header.text_of(heading)):
        yield heading.start
    for field in file.fields:
        is_titled = field.meaning == "title" or field.name.lower() in ("sidebar_label", "linktitle")
        if is_labelled(field.text) if is_titled else is_a_number_field(field, number):
            yield field.line - 1
