"""Passes a database through the gate row by row."""

from collections.abc import Sequence

from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.reading import UNREADABLE_FILE
from knowsite.document import Document
from knowsite.gate.classifier import Classifier
from knowsite.gate.content import declared_in
from knowsite.gate.public import Admission, Private, PublicFile
from knowsite.gate.secrets import find_secrets, redact, report_secrets
from knowsite.model.facts import Row
from knowsite.sources.store import Store, UnreadableDatabase


def row_name(row: Row) -> str:
    return f"{row.table} {row.key}"


def row_text(row: Row) -> str:
    prose = (row.values[column] for column in row.prose)
    return "\n\n".join(value for value in prose if isinstance(value, str))


def rows_of(classifier: Classifier, path: str, store: Store) -> Sequence[Row]:
    read = store.traits.read_rows
    return read(classifier.tree, path, store) if read else ()


def admit_rows(classifier: Classifier, path: str, store: Store) -> Admission:
    try:
        rows = rows_of(classifier, path, store)
    except UnreadableDatabase as error:
        finding = UNREADABLE_FILE.at(path, error.line, f"this file {error.message}")
        return Admission(diagnostics=(finding,))
    public, private, findings = [], [], list[Diagnostic]()
    for row in rows:
        texts = {column: value for column, value in row.values.items() if isinstance(value, str)}
        declarations = (
            declared_in(Document(text), "", classifier.public_classes, tags_anywhere=True)
            for text in texts.values()
        )
        found = next(filter(None, declarations), None)
        if row.figures is not None:  # never published, so there is nothing to refuse
            public += [] if found else [row._replace(values=row.figures, prose=())]
            continue
        if found:
            private.append(
                Private(path, row.line, found.reason, found.may_be_a_mention, row_name(row))
            )
            continue
        for column, text in texts.items():
            if secrets := find_secrets(text):
                reported = report_secrets(path, secrets, row_name(row))
                findings += (finding._replace(line=row.line) for finding in reported)
                row = row._replace(values={**row.values, column: redact(text, secrets)})
        public.append(row)
    return Admission(PublicFile(path, Document(""), tuple(public)), tuple(private), tuple(findings))
