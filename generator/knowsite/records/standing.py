"""The signs besides its status field by which a record shows where it stands.

`RETIREMENTS` overrule a status that is not retired, and `FALLBACKS` stand in for a missing one.
The first that shows gives the status, and the line that it was read from.
"""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from knowsite.document import Block, Document, Line, Text
from knowsite.document.excerpt import Excerpt
from knowsite.document.field_lines import spoken
from knowsite.model.entry import RETIRED, SUPERSEDED_BY, SUPERSEDES
from knowsite.records.field_set import FieldSet
from knowsite.records.header import Header
from knowsite.records.relations.fields import field_links
from knowsite.records.revisions import logged_statuses
from knowsite.records.statuses import StatedStatus, last_of, parse_status
from knowsite.records.steps import Words, step_at
from knowsite.records.tokens import tokens_of
from knowsite.vocabulary import folded, key_of, pattern_of, phrases, section_of

_MOST_BLOCKS = 12  # under the title, among which a banner is looked for
_STRUCK_OUT = "Struck out"  # shown in place of the author's own word


class Standing(NamedTuple):
    """A record's status, and the line that it was read from."""

    stated: StatedStatus
    line: int = 0
    quote: str = ""  # the words on that line


class RecordHead(NamedTuple):
    """The parts of a record in which the signs are looked for."""

    document: Document
    header: Header
    fields: FieldSet
    own: Words


def banner(head: RecordHead) -> Standing | None:
    """A line under the title retires the record if it opens with that status, and then pauses.

    >>> record("# A", "> Deprecated: we push now."), record("# A", "Deprecated URLs stay.")
    ('deprecated', 'none')
    """
    is_logged = isinstance(head.document, Excerpt)
    for block, text in _statements(head):
        tokens = tokens_of(text).skipping("sign", "day", "notice")
        step = step_at(text, tokens, {})
        is_set_apart = not step.tail or (
            step.tail.opens("day", "sign") and not step.tail.opens("comma", "slash")
        )
        # In a log, "Rejected:" below the decision lists the other options.
        is_late = step.status == "rejected" and is_logged and not block.first.is_quoted
        if step.status in RETIRED and ((is_set_apart and not is_late) or step.lead.has("self")):
            said = parse_status(text.cut(tokens[0].start), block.start + 1)
            if not said.links:
                return Standing(said._replace(remark=""), block.start + 1, text)
    return None


def mark_in_the_title(head: RecordHead) -> Standing | None:
    """A title may open or end with a retired status, in brackets or set apart in capitals.

    >>> record("# Poll (superseded)"), record("# Refund orders (cancelled)")
    ('superseded', 'none')
    >>> record("# 4 — OUTDATED Use cron"), record("# DEPRECATED APIs get a year")
    ('deprecated', 'none')
    """
    title = head.header.title
    if title is None:
        return None
    for mark in _marks(title.text):
        said = parse_status(mark, title.start + 1)
        is_a_mark = said.status == "superseded" or key_of(said.word) in phrases("signs", "mark")
        if said.status in RETIRED and is_a_mark and not said.remark:
            return Standing(said, title.start + 1, title.text)
    return None


def struck_title(head: RecordHead) -> Standing | None:
    """A title that is struck out retires its record: as the words after it say, or as deprecated.

    >>> record("# ~~Poll~~ Superseded"), record("# ~~Poll~~"), record("# Use ~~cron~~ timers")
    ('superseded', 'deprecated', 'none')
    """
    title = head.header.title
    if title is None or not (struck := title.text.mark_at(0, "del")):
        return None
    rest, line = title.text.cut(struck.stop).trimmed(), title.start + 1
    said = parse_status(rest, line) if key_of(rest) else StatedStatus("deprecated", _STRUCK_OUT)
    return Standing(said._replace(remark=""), line, title.text) if said.status in RETIRED else None


def superseded_by_no_record(head: RecordHead) -> Standing | None:
    """The field "Superseded by" retires a record if it holds a day, or a link to elsewhere.

    >>> record("# A", "Superseded by: [the handbook](https://example.org/handbook)")
    'superseded'
    """
    in_body = (f for block in _blocks(head) for f in block.fields if f.meaning == SUPERSEDED_BY)
    for field in (*head.fields.peek(SUPERSEDED_BY), *in_body):
        tokens = tokens_of(field.words)
        leads_away = any("://" in link.address for link in field.words.marked("link"))
        if (tokens.has("day") or leads_away) and not field_links(field):
            said = StatedStatus("superseded", "Superseded", step=str(field.words.without("link")))
            return Standing(said, field.line, f"{field.name}: {field.words}")
    return None


RETIREMENTS = (banner, mark_in_the_title, struck_title, superseded_by_no_record)


def stage(head: RecordHead) -> Standing | None:
    """Some RFCs call their status `stage`. A word there that is no status is something else.

    >>> record("---\\nstage: discontinued\\n---"), record("---\\nstage: 2\\n---")
    ('deprecated', 'none')
    """
    for field in head.document.front.fields:
        if key_of(field.name) in phrases("keys", "stage"):
            said = parse_status(field.text, field.line, head.own)
            quote = f"{field.name}: {field.text}"
            return Standing(said, field.line, quote) if said.status else None
    return None


def struck_menu(head: RecordHead) -> Standing | None:
    """Under the title, a line of statuses with all but one struck out gives that one.

    >>> record("# A", "[**Proposed** | ~~Accepted~~ | ~~Rejected~~]")
    'proposed'
    """
    for block in _blocks(head):
        text = block.value.text if block.value else Text()
        struck = [text[mark.start : mark.stop] for mark in text.marked("del")]
        if struck and all(parse_status(each, 0, head.own).status for each in struck):
            said = parse_status(text, block.start + 1, head.own)
            if said.status and not said.remark:
                head.header.remove(*block.lines)
                return Standing(said, block.start + 1, said.word)
    return None


def changelog(head: RecordHead) -> Standing | None:
    """Without a status, the latest item of a changelog that is a status and its day gives one.

    >>> record("# A", "## Changelog", "- proposed (2021-12-28)\\n- approved (2022-02-18)")
    'accepted'
    """
    lines = dict(logged_statuses(head.document, head.own))
    last = last_of(list(lines)) if lines else None
    return Standing(last, lines[last], last.step) if last else None


def proposed_in_the_title(head: RecordHead) -> Standing | None:
    """Without a status, a title may be marked as undecided, in the way that a retired one is.

    >>> record("# [Draft] Poll"), record("# Poll · OPEN"), record("# Keep the port open")
    ('proposed', 'proposed', 'none')
    """
    if title := head.header.title:
        for mark in _marks(title.text):
            if key_of(mark) in phrases("signs", "undecided"):
                return Standing(parse_status(mark, title.start + 1), title.start + 1, title.text)
    return None


def struck_status(head: RecordHead) -> Standing | None:
    """A status that is struck out, with no other in its place, leaves the record unclear.

    >>> record("# A", "Status: ~~Accepted~~"), record("# A", "Status: ~~Draft~~ Accepted")
    ('unclear', 'accepted')
    """
    for field in head.header.fields:
        if field.meaning == "status" and field.words.marked("del") and not spoken(field.words):
            said = parse_status(_STRUCK_OUT, field.line, head.own)
            return Standing(said, field.line, f"{field.name}: {field.words}")
    return None


FALLBACKS = (stage, struck_menu, changelog, proposed_in_the_title, struck_status)


def effective(head: RecordHead, standing: Standing) -> Standing:
    """Returns where a record stands, given what its status field says."""
    retirements = () if standing.stated.status in RETIRED else RETIREMENTS
    fallbacks = () if standing.stated.word else FALLBACKS
    return next(filter(None, (sign(head) for sign in (*retirements, *fallbacks))), standing)


def _blocks(head: RecordHead) -> Iterator[Block]:
    """Yields the blocks under the title that are not metadata."""
    for section in head.document.sections[:2]:
        blocks = head.document.blocks(section)[:_MOST_BLOCKS] if section.is_head else ()
        yield from (block for block in blocks if block.first not in head.header.lines_taken)


def _statements(head: RecordHead) -> Iterator[tuple[Block, Text]]:
    """Yields the blocks under the title that may speak of the record, each with its words."""
    own_depth = head.document.opening.depth if isinstance(head.document, Excerpt) else 0
    # In a record with no headings, the top ends at the first label such as "Decision:".
    for block in takewhile(lambda block: not _opens_a_part(block), _blocks(head)):
        # Only an accent tells the field "Remplace" from the status "Remplacé".
        is_a_field = any(f.meaning == SUPERSEDES and f.name.isascii() for f in block.fields)
        # A list there may name what was removed or rejected.
        is_listed = block.first.item == "bullet" or block.first.depth > own_depth
        is_an_item = is_listed and not block.first.is_quoted
        if block.value and not (is_a_field or is_an_item):
            text = spoken(block.value.text)
            is_wrapped = _ends_a_sentence(head.document, block.first, head.header.lines_taken)
            if _may_retire(text) and not is_wrapped:
                yield block, text


def _opens_a_part(block: Block) -> bool:
    text = block.first.text
    bold = text.mark_at(0, "strong")
    return section_of(text[: bold.stop] if bold else text.partition(":")[0]) in ("record", "gist")


def _may_retire(text: str) -> bool:
    return pattern_of("statuses", *sorted(RETIRED)).search(folded(text)) is not None


def _ends_a_sentence(document: Document, line: Line, taken: Collection[Line]) -> bool:
    """Whether a line only continues the sentence above it.

    Wrapping may put the last word of "mark the old one Superseded" at a line's start.
    """
    if line.opens or not line.text[:1].isalpha() or line.text.mark_at(0, "strong", "em"):
        return False
    above = document.tree.lines[line.index - 1]
    is_a_field = above in taken or ":" in above.text
    return above.text[-1:].isalpha() and (line.text[0].islower() or not is_a_field)


def _marks(title: Text) -> Iterator[Text]:
    """Yields the parts of a title that may mark it: in brackets or capitals at either end."""
    if title.startswith("["):
        yield title.cut(1, title.find("]"))
    if title.endswith((")", "]")):
        yield title.cut(max(title.rfind("("), title.rfind("[")) + 1, len(title) - 1)
    *_, dash, last = "", "", *title.split()
    if dash in ("-", "–", "—", "·", "|") and last.isupper():
        yield Text(last)
    words = (word.rstrip(":") for word in title.split() if any(map(str.isalpha, word)))
    first, second, *_ = *(word for word in words if not any(map(str.isdigit, word))), "", ""
    if first.isupper() and second.istitle():  # the title proper starts there
        yield Text(first)
