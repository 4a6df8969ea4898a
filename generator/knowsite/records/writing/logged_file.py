"""One record of a log, edited as a file of its own would be."""

from typing import Self

from knowsite.diagnostics import UsageError
from knowsite.document import Document
from knowsite.model.entry import Entry
from knowsite.records.logs import records_of
from knowsite.records.logs.logged import Logged
from knowsite.records.logs.reading import ids_of
from knowsite.records.writing.record_file import RecordFile


class LoggedFile(RecordFile):
    """Its fields are the record's, and its text is the whole log's."""

    @classmethod
    def of(cls, log: Document, entry: Entry) -> Self:
        records = records_of(log)
        own = dict(zip(ids_of(records), records, strict=True)).get(entry.id)
        if own is None:
            raise UsageError(
                f"{entry.source}:{entry.line}: this log would not read back; edit it by hand"
            )
        require_a_section(own, entry.source)
        return cls(own.document, bold_names=True)

    def with_text(self, text: str) -> Self:
        """Finds the record in the log's new text, by its heading's line, which no edit moves."""
        records = records_of(Document(text, self.document.flavour))
        line = self.document.first_line
        own = (each.document for each in records if each.document.first_line == line)
        return type(self)(next(own, self.document), bold_names=True)


def require_a_section(record: Logged, path: str) -> None:
    if record.document.opening.kind != "heading":
        raise UsageError(
            f"{path}:{record.document.first_line}: only a log of sections can be edited, and this "
            "one has rows or lines; edit it by hand"
        )
