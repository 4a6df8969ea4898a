"""A file in which a team lists the records of a store, as its writer needs to know it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter
from posixpath import dirname

from knowsite.analysis.destinations import Destination
from knowsite.analysis.knowledge import Knowledge
from knowsite.document import Document, Field, Line
from knowsite.model.entry import Entry, Status
from knowsite.records.logs import records_of
from knowsite.records.statuses import StatedStatus, parse_status
from knowsite.records.team_index import Row, rows_in
from knowsite.records.writing.editor import Editor
from knowsite.sources.folders import children_of
from knowsite.sources.record_names import is_index, is_prose, stem_of
from knowsite.sources.store import Store
from knowsite.sources.tree import is_within, join
from knowsite.syntax.field import Form, Stretch
from knowsite.syntax.lines import paragraphs
from knowsite.vocabulary import folded, key_of, meaning_of, pattern_of

Block = Sequence[Row]  # the rows of one table or list that stand for records

_NAME = re.compile(r"\W*+((?:[A-Z]{1,10} (?=\d))?\w(?:[\w-]|\.\w)*+)")
_PHRASE = re.compile(r"(?:(?! - )[^()\[\]|·—–:,])++")
_NEARLY_ALL = 0.8


class IndexFile:
    """One file's rows, and the lists that they make up."""

    def __init__(self, knowledge: Knowledge, store: Store, path: str, document: Document) -> None:
        self.knowledge, self.store, self.path, self.document = knowledge, store, path, document
        self.entries = {url: e for url, e in knowledge.entries.items() if e.store == store.slug}

    def with_text(self, text: str) -> "IndexFile":
        document = Document(text, self.document.flavour)
        return IndexFile(self.knowledge, self.store, self.path, document)

    @cached_property
    def lines(self) -> list[Line]:
        """Its lines, but for those of a log's own records."""
        is_a_log = self.knowledge.resolver.in_file(self.path)
        own = (each.document for each in records_of(self.document)) if is_a_log else ()
        taken = {at for each in own for at in range(each.opening.at, each.stop)}
        return [line for line in self.document.lines if line.at not in taken]

    @cached_property
    def all_rows(self) -> list[Row]:
        """Every row, but for what is nested in that of a record."""
        found: list[Row] = []
        for row in rows_in(list(paragraphs(self.lines)), self.locate, self._named):
            is_nested = found and found[-1].url and row.line.at < self.stop_of(found[-1])
            if not is_nested:
                found.append(row if row.url in self.entries else row._replace(url=""))
        return found

    @cached_property
    def rows(self) -> list[Row]:
        return [row for row in self.all_rows if row.url]

    @cached_property
    def blocks(self) -> list[Block]:
        return [list(rows) for _, rows in groupby(self.rows, attrgetter("block"))]

    @cached_property
    def lists(self) -> list[list[Block]]:
        """Each list of all its records, in groups. One may be by number, and another by topic."""
        blocks, least = self.blocks, _NEARLY_ALL * len(urls_of(self.rows))
        whole = [block for block in blocks if len(urls_of(block)) >= least]
        parts = [block for block in blocks if len(urls_of(block)) < least]
        found = [
            [each for each in blocks if each is block or urls_of(each).isdisjoint(urls_of(block))]
            for block in whole
        ]
        return found + [parts] * (len(urls_of(*parts)) >= least > 0)

    @cached_property
    def linked(self) -> set[str]:
        """The records that it points at in any way, also where it has no rows."""
        texts = (cell.text for line in self.lines for cell in line.cells or [line])
        found = (self.locate(link.address) for text in texts for link in text.marked("link"))
        return {each.target for each in found} & self.entries.keys()

    @property
    def awaits_rows(self) -> bool:
        """Whether it has adr-log's marks, or the head of a table of records, and nothing below."""
        heads = (line for line in self.lines if line.is_header)
        filled = {row.block for row in self.all_rows[1:]}  # a first may be the template's
        names = (cell.text for head in heads if head.at not in filled for cell in head.cells)
        is_marked = any(each.text.strip().startswith("adrlog") for each in self.document.comments)
        return not self.linked and (is_marked or "title" in map(meaning_of, names))

    @property
    def is_generated(self) -> bool:
        """Whether it says that a program writes it, and that nobody else may."""
        texts = [each.text for each in self.document.comments]
        texts += (text for line, text in paragraphs(self.lines) if not (line.cells or line.depth))
        said = [pattern_of("index", each) for each in ("generated", "hands_off")]
        return any(all(each.search(folded(text)) for each in said) for text in texts)

    def locate(self, address: str) -> Destination:
        found = self.knowledge.resolver.find(address) if "://" in address else ()
        if len(found) == 1:
            return Destination("entry", found[0])
        return self.knowledge.links.locate(address, self.path)

    def stop_of(self, row: Row) -> int:
        """Returns the index of the source's line after a row, with whatever is nested in it."""
        return max(line.stop for line in self.lines_of(row))

    def lines_of(self, row: Row) -> Iterator[Line]:
        yield row.line
        lines = self.document.lines
        for at in range(row.line.index + 1, len(lines)) if not row.line.cells else ():
            if lines[at].depth < row.line.depth + bool(lines[at].item):
                return
            yield lines[at]

    def stated(self, field: Field) -> StatedStatus:
        return parse_status(field.text, 0, self.store.options.statuses)

    def status_of(self, row: Row) -> Status | None:
        """Returns the status that a row gives its record, or else its group does."""
        field = self.status_field(row)
        return self.stated(field).status if field else row.standing

    def status_field(self, row: Row) -> Field | None:
        """Finds a row's status: in a column, or in a phrase after the title."""
        if "status" in row.columns:
            return cell_of(row, "status")
        title = self.entries[row.url].title.lower()
        for line in row.line.cells[1:] or list(self.lines_of(row)):
            for phrase in _PHRASE.finditer(line.text.without("link")):
                words = line.text[slice(*phrase.span())].rstrip(" .")
                start = phrase.start() + len(words) - len(words.lstrip(" -"))
                field = _field(line, "status", start, phrase.start() + len(words))
                stated = self.stated(field)
                after = folded(field.text.removeprefix(stated.word)).lstrip()
                leads_on = pattern_of("words", "by").match(after)
                is_replaced = stated.status == "superseded" and leads_on
                is_its_own = key_of(phrase[0]) and field.text.lower() not in title
                if stated.status and (is_replaced or not stated.remark) and is_its_own:
                    return field
        return None

    def _named(self, row: Row) -> str:
        """Returns the record whose id or number opens a row that has no link to it."""
        first = row.line.cells[0].text if row.line.cells else row.text
        name = _NAME.match(first)
        if not name or not (row.line.cells or row.line.item):
            return ""
        find = self.knowledge.resolver.find
        found = find(name[1].removesuffix(".md"), store=self.store.slug, exact=True)
        words = set(key_of(row.text).split())
        # Two records may share a number, and `1` may only count the steps of a guide.
        if found[1:] or not re.search(r"\D\d|^0|-", name[1]):
            titles = {url: key_of(self.knowledge.entries[url].title).split() for url in found}
            found = tuple(u for u, own in titles.items() if 2 * len(words & {*own}) > len(own))
        return found[0] if len(found) == 1 else ""


def index_files(editor: Editor, knowledge: Knowledge, store: Store) -> Iterator[IndexFile]:
    """Yields the files that may list a store's records: in it, beside it, and above it."""
    own = [entry for entry in knowledge.entries.values() if entry.store == store.slug]
    paths = [path for path in store.files if is_index(stem_of(path))]
    folder = store.path
    while folder != store.base and is_within(folder, store.base):
        folder = dirname(folder) or "."
        beside = (join(folder, child.name) for child in children_of(editor.tree, folder))
        paths += (p for p in beside if is_index(stem_of(p)) or p == f"{store.path}.md")
    paths = [path for path in paths if is_prose(path) and not knowledge.resolver.in_file(path)]
    for path in dict.fromkeys([*paths, *(entry.source for entry in own if entry.shares_its_file)]):
        if document := editor.public(path, store):
            yield IndexFile(knowledge, store, path, document)


def urls_of(*blocks: Block) -> set[str]:
    return {row.url for block in blocks for row in block}


def order_of(entry: Entry) -> tuple[int, str]:
    """Sorts records by their number, or else by their name, which may open with a day."""
    return entry.number or 0, _sortable(entry.id)


@cache
def _sortable(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.lower())


def cell_of(row: Row, meaning: str) -> Field | None:
    cells = zip(row.columns, row.line.cells, strict=False)
    return next((_field(c, meaning, 0, len(c.text)) for m, c in cells if m == meaning), None)


def _field(line: Line, meaning: str, start: int, stop: int) -> Field:
    form: Form = "cell" if line.element.tag in ("td", "th") else "line"
    where = Stretch(line, start, line, stop)
    return Field(meaning, meaning, line.text.cut(start, stop), line.at + 1, form, where)
