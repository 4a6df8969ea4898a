"""A name with a value, and where the value stands."""

from typing import Literal, NamedTuple

from knowsite.safe_yaml import Node
from knowsite.syntax.columns import span_between
from knowsite.syntax.elements import Span
from knowsite.syntax.lines import Line
from knowsite.syntax.parsers import inline
from knowsite.syntax.text import Text

Form = Literal[
    "front",  # a top-level key of the front matter
    "nested",  # a key below one, or in a further block of keys
    "line",  # `Name: value`, on a line, in a list or as a heading
    "above",  # a name on one line, and its value in the next paragraph or list
    "cell",  # of a table, by row or by column
    "section",  # a statement under a heading, which is its name
]
Place = Literal[
    "head",  # under the title, in a section of metadata, or in a footer
    "body",
    "aside",  # among fields that describe something else, such as a server's settings
]


class Stretch(NamedTuple):
    """A range from a character of one line's text up to a character of that or a later one."""

    first: Line
    start: int
    last: Line
    stop: int


class Field(NamedTuple):
    """A name with a value, wherever and however it was written."""

    name: str
    meaning: str  # from the vocabulary; empty for a name that it lacks
    text: Text
    line: int  # from 1
    form: Form = "line"
    where: Span | Stretch | None = None  # None where no one stretch of the file is the value
    items: tuple[str, ...] | None = None  # where the value is a list
    node: Node | None = None  # where front matter nests keys below it
    place: Place = "head"

    @property
    def in_body(self) -> bool:
        return self.form != "front" and self.form != "nested"

    @property
    def words(self) -> Text:
        """The value as its reader takes it. One in front matter may hold Markdown too."""
        return self.text if self.in_body else inline(self.text)

    @property
    def span(self) -> Span | None:
        """The exact characters of the value in the source, for a writer."""
        return span_between(*self.where) if isinstance(self.where, Stretch) else self.where
