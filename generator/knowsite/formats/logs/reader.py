"""Reads a store that is one log."""

from collections.abc import Sequence

from knowsite.diagnostics.reading import NOT_AN_ENTRY
from knowsite.document import Document
from knowsite.gate.public import PublicFile
from knowsite.records.date_order import with_date_order
from knowsite.records.logs import records_of
from knowsite.records.logs.logged import Logged
from knowsite.records.logs.reading import read_log
from knowsite.records.reading import Reader, Reading
from knowsite.sources.store import Store


def split(path: str, document: Document, store: Store) -> Sequence[Logged]:
    return records_of(document)


def read(file: PublicFile, store: Store) -> Reading:
    if records := records_of(file.document):
        return read_log(file, store, records)
    message = "this log holds no record; give each a heading, a row or a bullet of its own"
    return Reading((), [NOT_AN_ENTRY.at(file.path, 1, message)])


READER = Reader(lambda path, store: True, read, with_date_order, split=split)
