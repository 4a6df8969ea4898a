"""Reads the Markdown in a database's cells. A cell may be a whole file, with front matter."""

import re

from knowsite.document import Document, plain
from knowsite.model.body import Body
from knowsite.model.facts import Row
from knowsite.model.words import clip, first_sentence
from knowsite.syntax.hidden import without_comments
from knowsite.syntax.lines import run_on

_TITLE_LENGTH = 140
_TIME = re.compile(r"\[\d\d:\d\d\]")


def document_in(row: Row | None, column: str) -> Document:
    return Document(str(row.values.get(column) or "").strip() if row else "")


def words_in(row: Row | None, column: str) -> str:
    """Reads a short cell, such as a name or a date, as plain text."""
    cell = document_in(row, column)
    return plain(without_comments("\n".join(cell.source[cell.front.body_start :])))


def body_of_note(cell: Document) -> Body:
    """Starts a paragraph at each line that opens with a time, as a session's narrative has them."""
    timed = {n for n in cell.lines if n.kind == "text" and not n.item and _TIME.match(n.text)}
    return cell.excerpt(cell.lines, apart=timed)


def title_of(cell: Document) -> str:
    """Takes the text above the first blank line, or its first sentence where that is long."""
    lines = cell.lines
    stop = next((n.index for n in lines[1:] if not n.follows(lines[n.index - 1])), len(lines))
    title = run_on(lines[:stop]).plain
    if len(title) > _TITLE_LENGTH:
        title = first_sentence(title)
    return clip(title, _TITLE_LENGTH).removesuffix(".")


def is_all_in_its_title(cell: Document) -> bool:
    """Whether the title has all of a cell's words, and no link or picture would be lost."""
    text = run_on(cell.lines)
    return text.plain.removesuffix(".") == title_of(cell) and not text.marked("link", "image")


def is_bare_title(cell: Document) -> bool:
    """Whether a cell is its title and no more, without even a span of code."""
    has_marks = any(line.text.marks or line.item for line in cell.lines)
    return not has_marks and is_all_in_its_title(cell)


def followed_by(first: Body, second: Body) -> Body:
    """Joins the bodies of two cells. In one text, an open fence would show a later comment."""
    return first._replace(
        html=first.html + second.html,
        text=f"{first.text}\n{second.text}".strip(),
        lead=first.lead or second.lead,
        words=first.words + second.words,
        targets=first.targets + second.targets,
        anchors=first.anchors + second.anchors,
        has_diagram=first.has_diagram or second.has_diagram,
        code_names=first.code_names + second.code_names,
    )
