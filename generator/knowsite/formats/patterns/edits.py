"""Changes a catalog's source at the lines and columns that its tree gives."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import chain

from knowsite.document import Document
from knowsite.formats.patterns.catalog import Section, sections_of
from knowsite.model.entry import Entry
from knowsite.syntax.columns import span_between
from knowsite.syntax.field import Stretch


class Edits:
    """Collects changes by their places in the catalog as it was, so that none moves another."""

    def __init__(self, document: Document) -> None:
        self.document, self.sections = document, sections_of(document)
        lines = chain(document.lines, *(section.lines for section in self.sections))
        self.rules = {line.at for line in lines if line.kind == "rule"}  # indexes in the source
        self._by_id: dict[str, list[Section]] = defaultdict(list)
        for section in self.sections:
            if section.part != "index":
                self._by_id[section.id].append(section)
        self._source = document.source
        self._below: dict[int, list[str]] = {}
        self._replaced: dict[int, dict[tuple[int, int], str]] = {}  # by line, then by columns

    @property
    def text(self) -> str:
        lines = ([self._line(at), *self._below.get(at, ())] for at in range(len(self._source)))
        return "\n".join(chain(self._below.get(-1, ()), *lines))

    def section_of(self, entry: Entry) -> Section:
        """Finds an entry's own section, which an earlier edit may have moved."""
        return min(self._by_id[entry.id], key=lambda each: abs(each.heading.start - entry.line))

    def add_to(self, section: Section, lines: Sequence[str]) -> None:
        """Adds a paragraph at the end of a section, above the rule that closes it."""
        self.insert(self.last_written(section.stop, self.rules), ["", *lines])

    def insert(self, at: int, lines: Sequence[str]) -> None:
        """Adds lines below the one with this index; -1 is the top."""
        self._below.setdefault(at, []).extend(lines)

    def rewrite(self, where: Stretch, markdown: str) -> None:
        """Replaces a stretch of one line, with its markup."""
        span = span_between(*where)
        self._replaced.setdefault(span.start, {})[span.column, span.end_column] = markdown

    def replace(self, where: Stretch, words: str) -> None:
        """Replaces the words of a stretch. Bold type or code around them stays."""
        old, span = where.first.text[where.start : where.stop], span_between(*where)
        written = self._source[span.start][span.column : span.end_column]
        self.rewrite(where, written.replace(old, words, 1) if old in written else words)

    def append(self, where: Stretch, markdown: str) -> None:
        """Adds to a line, after a stretch and its markup."""
        span = span_between(*where)
        self._replaced.setdefault(span.last, {})[span.end_column, span.end_column] = markdown

    def last_written(self, stop: int, skipped: Container[int] = ()) -> int:
        """Finds the last line before `stop` that is neither blank nor skipped, or gives -1."""
        written = (at for at in reversed(range(stop)) if self._source[at].strip())
        return next((at for at in written if at not in skipped), -1)

    def _line(self, at: int) -> str:
        line = self._source[at]
        for (start, stop), new in sorted(self._replaced.get(at, {}).items(), reverse=True):
            line = line[:start] + new + line[stop:]
        return line


def pattern_head(
    id: str, title: str, fields: Mapping[str, object], level: int = 2
) -> Iterator[str]:
    """Yields a new pattern's heading and table. A field with no value is left out."""
    domain, kind, _ = id.split("-")
    yield from (f"{'#' * level} {id}: {title}", "", "| Field | Value |", "|---|---|")
    for name, value in {"Domain": domain, "Type": kind, **fields}.items():
        if value:
            yield f"| **{name}** | {value} |"
