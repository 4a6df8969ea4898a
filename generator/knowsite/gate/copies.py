"""The copy check: an index of private wording, which holds hashes and no text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain

from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.privacy import PRIVATE_COPY
from knowsite.document import Document, Flavour
from knowsite.document.words import WordLine, words_of
from knowsite.gate.public import PublicFile
from knowsite.gate.wording import authored_lines, bullets, front_prose

RUN = 20
SHORTEST_ITEM = 8
_TEMPLATE_RUN = 6  # so many words of a template in a row are the template's, however wrapped
_LONGEST_PUBLIC_FIELD = 50  # characters; a longer one is prose, and could carry a copy
_LONGEST_PRIVATE_FIELD = 250
Words = Sequence[str]


class CopyIndex:
    def __init__(
        self,
        templates: Iterable[Document] = (),
        unpublished: Iterable[str] = (),
        boilerplate: Iterable[tuple[str, ...]] = (),
    ) -> None:
        """`unpublished` names files that are read for their references and never shown."""
        self._unpublished = frozenset(unpublished)
        self._has_quotations = False
        self._runs: dict[int, str] = {}
        self._wholes: dict[int, str] = {}
        self._whole_lengths: dict[int, set[int]] = {}  # by the hash of the first words
        self._template_lines = set(boilerplate)
        self._template_runs: set[int] = set()
        for template in templates:
            lines = [line.words for line in template.words]
            self._template_lines.update(map(tuple, lines))
            self._template_runs.update(_hashes(list(chain(*lines)), _TEMPLATE_RUN))

    def __bool__(self) -> bool:
        return bool(self._runs or self._wholes)

    def add(self, source: str, document: Document) -> None:
        """Indexes a private text, without its comments: mostly they are the hints of a template."""
        front = front_prose(document)
        for value in front.values():
            self._add_runs(source, self._own_words([WordLine(1, value)]))
        lines = self._authored_lines(document, _LONGEST_PRIVATE_FIELD)
        own = [line for line in lines if not line.is_quoted]
        self._has_quotations |= len(own) < len(lines)
        words = self._own_words(own)
        self._add_runs(source, words)
        if len(words) < 3 * RUN:  # an item may be copied with its headings or without them
            headings = {heading.start + 1 for heading in document.headings}
            self._add_whole(source, words)
            self._add_whole(source, [*front.get("title", ()), *words])
            self._add_whole(source, self._own_words([n for n in own if n.line not in headings]))
        for bullet in bullets(document, own):
            self._add_whole(source, self._own_words(bullet))

    def check(self, file: PublicFile) -> list[Diagnostic]:
        if not self or file.path in self._unpublished:
            return []
        findings = []
        if found := self._find(file.document):
            findings.append(_refusal(file.path, found[0], "this text", found[1]))
        for row in file.rows:
            text = "\n\n".join(value for value in row.values.values() if isinstance(value, str))
            if found := self._find(Document(text, Flavour(fragment=True))):
                what = f"the row {row.table} {row.key}"
                findings.append(_refusal(file.path, row.line, what, found[1]))
        return findings

    def check_text(self, path: str, text: str) -> list[Diagnostic]:
        """Runs the copy check on a page, a drawing or a file that is not an entry's."""
        return self.check(PublicFile(path, Document(text, Flavour("html"))))

    def _find(self, document: Document) -> tuple[int, str] | None:
        lines = self._authored_lines(document, _LONGEST_PUBLIC_FIELD)
        front = enumerate(document.source[: document.front.body_start], 1)
        hidden = (*front, *((comment.line, comment.text) for comment in document.comments))
        readings = [lines, [WordLine(line, words_of(text)) for line, text in hidden]]
        if self._has_quotations and any(line.is_quoted for line in lines):
            # The index joins the words on both sides of a quotation, which a copy may keep.
            readings.append([line for line in lines if not line.is_quoted])
        for reading in readings:
            for position, source in self._matches(
                [word for line in reading for word in line.words]
            ):
                ends = list(accumulate(len(line.words) for line in reading))
                return reading[bisect_right(ends, position)].line, source
        return None

    def _matches(self, words: Words) -> Iterator[tuple[int, str]]:
        if self._runs and not self._runs.keys().isdisjoint(_hashes(words, RUN)):
            for position, run in enumerate(_hashes(words, RUN)):
                if run in self._runs:
                    yield position, self._runs[run]
        starts = self._whole_lengths
        if starts and not starts.keys().isdisjoint(_hashes(words, SHORTEST_ITEM)):
            for position, start in enumerate(_hashes(words, SHORTEST_ITEM)):
                for length in sorted(starts.get(start, ())):
                    if source := self._wholes.get(hash(tuple(words[position : position + length]))):
                        yield position, source

    def _authored_lines(self, document: Document, longest_field: int) -> list[WordLine]:
        lines = authored_lines(document, longest_field)
        return [line for line in lines if tuple(line.words) not in self._template_lines]

    def _own_words(self, lines: Sequence[WordLine]) -> Words:
        """Returns the words with a template's blanked, so that no run reaches across them."""
        words = [word for line in lines for word in line.words]
        if self._template_runs:
            for position, run in enumerate(list(_hashes(words, _TEMPLATE_RUN))):
                if run in self._template_runs:
                    words[position : position + _TEMPLATE_RUN] = [""] * _TEMPLATE_RUN
        return words

    def _add_runs(self, source: str, words: Words) -> None:
        self._runs.update(dict.fromkeys(_hashes(words, RUN), source))

    def _add_whole(self, source: str, words: Words) -> None:
        own = tuple(word for word in words if word)
        if SHORTEST_ITEM <= len(own) < RUN:
            self._wholes[hash(own)] = source
            self._whole_lengths.setdefault(hash(own[:SHORTEST_ITEM]), set()).add(len(own))


def _hashes(words: Words, length: int) -> Iterator[int]:
    return map(hash, zip(*(words[offset:] for offset in range(length)), strict=False))


def _refusal(path: str, line: int, what: str, source: str) -> Diagnostic:
    return PRIVATE_COPY.at(
        path,
        line,
        f"{what} repeats the wording of the private {source}; graduate it in new words, or remove "
        "it. If the private item is the one that quotes, put its quotation in a block quote or "
        "in code",
    )
