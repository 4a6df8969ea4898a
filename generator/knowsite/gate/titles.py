"""Recognises an entry that has become a private file under another name."""

from collections.abc import Iterable

from knowsite.document import Document
from knowsite.document.words import words_of
from knowsite.sources.record_names import parse_name, stem_of

_LEAST_SHARED = 0.6  # of the words of two titles


class PrivateTitles:
    """The titles of private files, to compare others with. It gives none of them away."""

    def __init__(self, files: Iterable[tuple[str, Document]]) -> None:
        self._titles: list[set[str]] = []
        for path, document in files:
            stated = [f.text for f in document.front.fields if f.meaning in ("title", "id")]
            opening = [heading.text for heading in document.headings[:1]]
            self._titles += map(_words, (*stated, *opening, parse_name(stem_of(path)).words))

    def name(self, entry_id: str, title: str) -> bool:
        """Whether one of the files has much the same title or name."""
        own = (_words(title), _words(parse_name(entry_id).words))
        pairs = ((words, other) for words in own for other in self._titles if words)
        return any(len(a & b) >= _LEAST_SHARED * len(a | b) for a, b in pairs)


def _words(text: str) -> set[str]:
    words = words_of(text.replace("-", " ").replace("_", " "))
    return {word for word in words if word != "adr" and not word.isdigit()}
