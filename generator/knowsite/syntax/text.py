"""The words of a line or a paragraph, with what is stressed, linked or code in them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from knowsite.syntax.elements import Element, new

STRESS = ("strong", "em")
_COLONS = (":", "：")


class Mark(NamedTuple):
    """An inline element, and the characters that it covers. A picture covers none."""

    kind: str  # "strong", "em", "code", "del", "link", "image", "task", "break", or another tag
    start: int
    stop: int
    element: Element

    @property
    def address(self) -> str:
        """The address of a link or an image, as its author wrote it."""
        return self.element.get("href") or self.element.get("src") or ""


class Text(str):
    """A plain string with its marks. `cut` keeps the marks, where a slice would drop them."""

    marks: Sequence[Mark] = ()  # by their start, and the outer before the inner

    def __new__(cls, words: str = "", marks: Sequence[Mark] = ()) -> "Text":
        text = super().__new__(cls, words)
        if marks:
            text.marks = marks
        return text

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """Pickles the words alone, since marks point into a tree."""
        return str, (str(self),)

    @property
    def plain(self) -> str:
        """The words alone, with single spaces."""
        # No white space but the space itself is printable, so most texts need no splitting.
        return " ".join(self.split()) if "  " in self or not self.isprintable() else self.strip()

    @property
    def is_empty(self) -> bool:
        """Whether it shows nothing, not even a picture."""
        return not self.strip() and not self.marked("image")

    @property
    def label(self) -> tuple[str, int]:
        """The name in an opening `**Name:**` or `**Name**:`, and where the rest starts."""
        bold = self.mark_at(0, "strong")
        name, rest = (self[: bold.stop], self[bold.stop :].lstrip()) if bold else ("", "")
        if name.endswith(_COLONS):
            return name[:-1].strip(), len(self) - len(rest)
        return (name, len(self) - len(rest[1:].lstrip())) if rest.startswith(_COLONS) else ("", 0)

    def marked(self, *kinds: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in kinds]

    def mark_at(self, position: int, *kinds: str) -> Mark | None:
        """Returns the outermost mark of these kinds that covers a character."""
        for mark in self.marks:
            if mark.start <= position < mark.stop and mark.kind in kinds:
                return mark
        return None

    def is_all(self, *kinds: str) -> bool:
        """Whether one mark of these kinds covers every character."""
        mark = self.mark_at(0, *kinds)
        return mark is not None and mark.stop >= len(self.rstrip())

    def cut(self, start: int, stop: int | None = None) -> "Text":
        stop = len(self) if stop is None else min(stop, len(self))
        if not start and stop == len(self):
            return self
        marks = [
            Mark(kind, max(first, start) - start, min(last, stop) - start, element)
            for kind, first, last, element in self.marks
            if (first < stop and start < last) or start <= first == last <= stop
        ]
        return Text(self[start:stop], marks)

    def trimmed(self, characters: str | None = None) -> "Text":
        """Strips characters as `strip` does, and keeps every picture at either end."""
        words = self.strip(characters)
        if len(words) == len(self):
            return self
        start = len(self) - len(self.lstrip(characters))

        def within(position: int) -> int:
            return min(max(position - start, 0), len(words))

        marks = [Mark(kind, within(a), within(b), element) for kind, a, b, element in self.marks]
        return Text(words, marks)

    def omitting(self, stretches: Iterable[tuple[int, int]]) -> "Text":
        """Removes these stretches, which are given in their order as `(start, stop)`."""
        kept, position = [], 0
        for start, stop in stretches:
            kept.append(self.cut(position, start))
            position = stop
        return joined([*kept, self.cut(position)], "") if kept else self

    def without(self, *kinds: str) -> "Text":
        """Replaces the characters of these marks with spaces, so that no other position moves."""
        if not (blanked := self.marked(*kinds)):
            return self
        parts, kept = [], 0
        for _, start, stop, _ in blanked:
            if stop > kept:  # or it is inside the one before
                parts += [self[kept:start], " " * (stop - max(start, kept))]
                kept = stop
        words = "".join(parts) + self[kept:]
        return Text(
            words, [m for m in self.marks if m.start == m.stop or words[m.start : m.stop].strip()]
        )


def joined(texts: Iterable[str], joint: str = " ") -> Text:
    """Joins texts and their marks. A mark that a line's end had cut in two is whole again."""
    words: list[str] = []
    marks: dict[Element, Mark] = {}
    offset = 0
    for text in texts:
        for kind, start, stop, element in getattr(text, "marks", ()):
            first = marks[element].start if element in marks else offset + start
            marks[element] = Mark(kind, first, offset + stop, element)
        words.append(text)
        offset += len(text) + len(joint)
    return Text(joint.join(words), list(marks.values()))


def stressed(words: str) -> Text:
    """Makes a text bold. Any marks of its own stay."""
    return Text(words, [Mark("strong", 0, len(words), new("strong")), *getattr(words, "marks", ())])
