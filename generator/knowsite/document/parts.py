"""What a `Document` is made of. `start` and `stop` index the lines of its source, from 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from knowsite.syntax.field import Field
from knowsite.syntax.lines import Line
from knowsite.syntax.text import Text


class Tag(NamedTuple):
    """An item of a field of tags, or a `#word` outside code."""

    text: str  # without the `#`
    line: int  # from 1
    # False for a `#word` in the middle of a paragraph, where it may be only a mention.
    is_label: bool = True


class Heading(NamedTuple):
    level: int
    text: Text
    start: int
    stop: int  # after its underline, where it has one
    line: Line

    @property
    def is_underlined(self) -> bool:
        return self.stop > self.start + 1


@dataclass(frozen=True, eq=False)
class Section:
    """The lines after a heading, up to the next. The top of a text and its footer have none."""

    heading: Heading | None
    lines: Sequence[Line]
    start: int
    stop: int
    is_head: bool = False  # where a record states its own metadata

    @property
    def name(self) -> str:
        """Its heading without a number or a colon, which names the field that its text gives."""
        name = self.heading.text.cut(0, 200).plain if self.heading else ""
        return name.lstrip("0123456789.) ").strip(":： ")


class Block(NamedTuple):
    """A table, a line of fields, one statement of a paragraph, code or a rule."""

    kind: Literal["table", "fields", "text", "code", "rule"]
    lines: Sequence[Line]
    fields: tuple[Field, ...] = ()
    value: Field | None = None  # all of it, as a value of its section's heading
    other_readings: tuple[Field, ...] = ()  # fields that a person might also see in it

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def start(self) -> int:
        return self.lines[0].at

    @property
    def stop(self) -> int:
        return self.lines[-1].stop

    def follows(self, above: "Block") -> bool:
        """Whether no blank line stands between the two."""
        return self.lines[0].follows(above.lines[-1])
