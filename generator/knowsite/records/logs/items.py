"""The records of a log that are lines or bullets: dated, with an id, bold, or plain."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from knowsite.document import Document, Line, Text, joined
from knowsite.document.excerpt import Excerpt
from knowsite.model.words import clip
from knowsite.records import titles
from knowsite.records.logs.labels import Label, label_of
from knowsite.records.logs.logged import (
    Logged,
    is_a_placeholder,
    leads_to_a_record,
    names_no_record,
)
from knowsite.vocabulary import meaning_of

Opens = Callable[[Line, tuple[Label, ...]], bool]

_END_OF_A_TITLE = re.compile(r"(?<!\b\w)\. |[。；]|; | [–—] | --? |(?<=\w{3}): | \(")
_SHORTEST_TITLE, _LONGEST_TITLE = 12, 120  # characters


def is_labelled(line: Line, groups: tuple[Label, ...]) -> bool:
    """Whether a line opens with a day or an id, or is a bullet under a heading that is a day."""
    if line.item and groups and groups[-1].day and not groups[-1].title:
        return _is_no_field(line.text)
    label = label_of(line.text.cut(0, _LONGEST_TITLE))
    is_first = label.day and not line.text.startswith(label.title[:_SHORTEST_TITLE])
    return bool(label.title and (is_first or (label.id and (line.item or line.opens))))


def is_bold(line: Line, groups: tuple[Label, ...]) -> bool:
    """Whether a bullet opens in bold, with words that name no field."""
    return bool(line.item and line.text.mark_at(0, "strong")) and _is_no_field(line.text)


def is_a_bullet(line: Line, groups: tuple[Label, ...]) -> bool:
    return bool(line.item) and _is_no_field(line.text)


def items_in(
    document: Document, groups: tuple[Label, ...], lines: Sequence[Line], opens: Opens
) -> Iterator[Logged]:
    """Finds the lines that open a record, each with what follows it up to the next."""
    runs: list[list[Line]] = [[]]
    for line in lines:
        run = runs[-1]
        is_nested = line.depth > (1 if line.item else 0)
        is_outer = line.kind == "text" and not (line.is_quoted or is_nested)
        is_inside = run and not run[0].item and line.item  # a list that a dated line leads to
        if is_outer and not is_inside and opens(line, groups):
            runs.append([line])
        elif run and run[0].item and (not line.depth or (is_outer and line.item)):
            runs.append([])
        elif run:
            run.append(line)
    for run in filter(None, runs):
        yield from _record(document, groups, run)


def cut_at_title(text: Text) -> tuple[Text, Text]:
    """Returns a statement's title, and what a body must still say.

    The title is its bold opening, or else its first clause, which the body then repeats.
    """
    if (bold := text.mark_at(0, "strong", "del")) and bold.stop <= 2 * _LONGEST_TITLE:
        rest = text.cut(bold.stop).trimmed(" \n:：–—-")
        # A bold subject runs on into its sentence, and so does a struck one into its fate.
        if not text[bold.stop :].lstrip(" ")[:1].islower() and bold.kind == "strong":
            return text.cut(0, bold.stop).trimmed(" .:："), rest
    ends = _END_OF_A_TITLE.finditer(text.without("code", "link"), _SHORTEST_TITLE)
    title = text.cut(0, next((end.start() for end in ends), len(text))).trimmed(' ."')
    return title if len(title) <= _LONGEST_TITLE else Text(clip(title.plain, _LONGEST_TITLE)), text


def _record(document: Document, groups: tuple[Label, ...], run: Sequence[Line]) -> Iterator[Logged]:
    first = run[0]
    # A bullet's first sentence may wrap. The line after a dated one is a field.
    wrapped = (
        at for at, line in enumerate(run) if at and (line.opens or line.item or not first.item)
    )
    stop = next(wrapped, len(run))
    label = label_of(joined(line.text for line in run[:stop]))
    title, rest = cut_at_title(label.title)
    is_listed = label.id and leads_to_a_record(first.text)
    if not (is_listed or names_no_record(title) or is_a_placeholder(title)) and title:
        opening = replace(
            first,
            text=rest,
            stop=run[stop - 1].stop,
            element=document.tree.root,
            item="",
            depth=0,
            opens=True,
        )
        lines = [*([opening] if rest else ()), *run[stop:]]
        excerpt = Excerpt(document, first, title, lines, first.depth)
        yield Logged(excerpt, label._replace(title=title), groups)


def _is_no_field(text: Text) -> bool:
    name = text.label[0] or text.partition(":")[0]
    return not (meaning_of(name) or titles.is_common_heading(name))
