"""The edits of a store with one file for each entry: what the `.ai/` and ADR writers share."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from knowsite.diagnostics import UsageError
from knowsite.document import inline
from knowsite.model.entry import SUPERSEDED_BY, SUPERSEDES, Entry, Status
from knowsite.records.dates import parse_date
from knowsite.records.meanings import OWN_DATES
from knowsite.records.statuses import parse_status
from knowsite.records.writing import RECENT
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.logged_file import LoggedFile
from knowsite.records.writing.numbers import Taken, taken_in
from knowsite.records.writing.record_file import RecordFile
from knowsite.records.writing.record_status import (
    relation_words,
    stated_status,
    with_emoji,
    with_status,
)
from knowsite.records.writing.renumbering import renumber_file, renumber_in_log
from knowsite.records.writing.writer import Draft, Writer, refuse_extras
from knowsite.sources.record_names import is_markdown, parse_name, stem_of
from knowsite.sources.store import Store
from knowsite.syntax.escaping import address, cased, in_markdown
from knowsite.syntax.marks import paragraph_end
from knowsite.vocabulary import key_of, meaning_of, phrases
from knowsite.vocabulary.phrasing import language_of, phrase_for


class RecordWriter(Writer):
    bold_names = False  # for the first field of a record that has none

    def file_of(self, editor: Editor, entry: Entry) -> RecordFile:
        if entry.shares_its_file:
            return LoggedFile.of(editor.read(entry), entry)
        return RecordFile(editor.read(entry), self.bold_names)

    def lists_successors(self, editor: Editor, store: Store) -> bool:
        """Whether front matter names a successor under a key of its own, not in the status."""
        return any(SUPERSEDED_BY in entry.lines for entry in editor.entries_of(store))

    def data_file(self, editor: Editor, entry: Entry) -> str | None:
        """Returns the path of a file beside the record's page that states its status."""
        return None

    def taken(self, editor: Editor, store: Store, folder: str) -> Taken:
        """Returns the numbers that a record in this folder cannot have."""
        return taken_in(editor, folder)

    def number_for(
        self, editor: Editor, store: Store, folder: str, numbering: str, draft: Draft
    ) -> int | None:
        if numbering == "sequential":
            return self.taken(editor, store, folder).choose(editor, draft.number)
        refuse_extras(draft, "a record that is named without a number", "number")
        return None

    def mark(self, editor: Editor, entry: Entry, status: Status) -> None:
        data_file = self.data_file(editor, entry)
        files = {entry.source: self.file_of(editor, entry)}
        if data_file:
            files[data_file] = RecordFile(editor.open(data_file, editor.store_of(entry)))
        for path, file in files.items():
            for field in reversed(file.all(SUPERSEDED_BY)) if status != "superseded" else ():
                file = file.remove(field) if field.span and field.text else file
            is_its_place = not data_file or stated_status(file)
            if is_its_place and _status_of(file) != status:
                word = status_word(editor, entry, status, file.language)
                file = with_status(_with_own_date(file, entry), status, word, editor.today)
                file = with_usual_emoji(editor, entry, file)
            editor.put(path, file.text)

    def supersede(self, editor: Editor, old: Entry, new: Entry) -> None:
        file = self.file_of(editor, old)
        field, reference = stated_status(file), editor.reference(new, old)
        is_key = not field.in_body if field else file.uses_front_matter
        name = reference if is_key else self._link(editor, new, old)
        # Some languages have a name for the field, but no words that go with a successor.
        own = relation_words(SUPERSEDED_BY, file.language, name, old.status_word)
        phrase, name = own or (phrase_for("fields", SUPERSEDED_BY, "en"), name)
        stated = parse_status(field.words if field else "")
        is_inline = not (
            file.all(SUPERSEDED_BY)
            or self.data_file(editor, old)
            or (stated.status == "superseded" and stated.links)
            or (field and not field.span)
            or (field and field.form == "line" and not own)
            or (is_key and self.lists_successors(editor, editor.store_of(old)))
            or [link.relation for link in parse_status(inline(f"{phrase} {name}")).links]
            != [SUPERSEDED_BY]
        )
        if is_inline:
            file = with_status(_with_own_date(file, old), "superseded", phrase, editor.today, name)
        # After a remark, the successor's name may read as a limit on what it replaces.
        if is_inline and _status_of(file) == "superseded":
            editor.put(old.source, with_usual_emoji(editor, old, file).text)
        else:
            self.mark(editor, old, "superseded")
            self.relate(editor, old, SUPERSEDED_BY, new)

    def name_predecessor(self, editor: Editor, new: Entry, old: Entry) -> None:
        self.relate(editor, new, SUPERSEDES, old)

    def renumber(self, editor: Editor, entry: Entry, number: int | None) -> Entry:
        if entry.shares_its_file:
            return renumber_in_log(editor, entry, number)
        taken = partial(self.taken, editor, editor.store_of(entry))
        return renumber_file(editor, entry, number, taken)

    def confirm(self, editor: Editor, entry: Entry, review_by: date | None) -> None:
        file = self.file_of(editor, entry).set_verified(editor.today)
        editor.put(entry.source, file.text)
        self.move_review(editor, entry, review_by)

    def move_review(self, editor: Editor, entry: Entry, review_by: date | None) -> None:
        if review_by:
            editor.put(
                entry.source, self.file_of(editor, entry).set_day("review_by", review_by).text
            )

    def relate(self, editor: Editor, entry: Entry, relation: str, other: Entry) -> None:
        file, link = self.file_of(editor, entry), self._link(editor, other, entry)
        name = self._usual_name(editor, entry, relation, file)
        statements = [field for field in file.all("status") if field.form == "section"]
        if statements and not file.all(relation) and not file.uses_front_matter:
            # As adr-tools has it: a paragraph of the Status section.
            at = max(field.span.last + 1 if field.span else field.line for field in statements)
            at = paragraph_end(file.document.source, at)
            own = relation_words(relation, file.language, link, entry.status_word)
            phrase, link = own or (phrase_for("fields", relation, "en"), link)
            file = file.add_paragraph(at, f"{cased(phrase, 'Word')} {link}".strip())
        else:
            file = file.extend(relation, editor.reference(other, entry), link, name)
        editor.put(entry.source, file.text)

    def _usual_name(
        self, editor: Editor, entry: Entry, relation: str, file: RecordFile
    ) -> str | None:
        """Returns the name under which the store last stated a relation in the form of `file`."""
        stating = [
            other
            for other in editor.peers_of(entry)
            if any(link.relation == relation and not link.in_prose for link in other.links)
        ]
        for other in _latest_files(editor, stating):
            for field in other.all(relation) if other.language == file.language else ():
                if field.in_body != file.uses_front_matter and meaning_of(field.name) == relation:
                    return field.name
        return None

    def _link(self, editor: Editor, entry: Entry, origin: Entry) -> str:
        if entry.shares_its_file:
            return editor.reference(entry, origin)
        header = self.file_of(editor, entry).header
        label = header.text_of(header.title) if header.title else entry.title
        # Brackets would end the link, and an address in it would start another.
        label = in_markdown(re.sub(r"\w+://", "", label).replace("[", "(").replace("]", ")"))
        return f"[{label}]({address(entry.source, origin.source)})"


def _latest_files(editor: Editor, entries: Sequence[Entry]) -> Iterator[RecordFile]:
    """Yields the last few of these records that could be edited, the latest first."""
    for entry in [entry for entry in reversed(entries) if is_markdown(entry.source)][:RECENT]:
        with suppress(UsageError):  # a row or a line of a log
            document = editor.read(entry)
            yield LoggedFile.of(document, entry) if entry.shares_its_file else RecordFile(document)


def with_usual_emoji(editor: Editor, entry: Entry, file: RecordFile) -> RecordFile:
    """Gives a record's status the emoji that the store's other records have with that status."""
    if not (field := stated_status(file)) or not (status := _status_of(file)):
        return file
    alike = [other for other in editor.peers_of(entry) if other.status == status]
    fields = ((other, stated_status(other)) for other in _latest_files(editor, alike))
    models = [
        other.written(each)
        for other, each in fields
        if each and each.in_body == field.in_body and _status_of(other) == status
    ]
    return with_emoji(file, field, models)


def status_word(editor: Editor, entry: Entry, status: Status, language: str) -> str:
    """Returns the usual word for a status in an entry's store, such as "Approved".

    One that only says how far the work is would mislead.
    """
    words = Counter(
        word.lower()
        for other in editor.peers_of(entry)
        if (word := other.status_word).isalpha()
        and parse_status(word).status == status != "superseded"
        and language_of([word]) == language
        and key_of(word) not in phrases("signs", "progress")
    )
    return words.most_common(1)[0][0] if words else phrase_for("statuses", status, language)


def _status_of(file: RecordFile) -> Status | None:
    field = stated_status(file)
    return parse_status(field.words).status if field else None


def _with_own_date(file: RecordFile, entry: Entry) -> RecordFile:
    """Adds a date field where only the status gives the record's date.

    A date that only "Accepted on ..." gives would go with that status.
    """
    field, has_one = stated_status(file), any(map(file.all, OWN_DATES))
    is_stated = entry.date and entry.date_from == "entry"
    if has_one or not (field and is_stated) or parse_name(stem_of(entry.source)).date:
        return file
    return file.add("date", f"{entry.date}") if parse_date(field.text).value else file
