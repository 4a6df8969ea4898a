"""Finds the statements of a record's running text in which it may change another record."""

from collections.abc import Iterator, Sequence
from functools import cache

from knowsite.document import Block, Document, Line, Section, Text, joined
from knowsite.model.entry import AMENDS, Link
from knowsite.model.grouping import grouped
from knowsite.model.words import clip
from knowsite.records.meanings import RELATIONS
from knowsite.records.relations import LONGEST_QUOTE, clause_links
from knowsite.records.relations.clauses import Setting, clauses_of
from knowsite.records.tokens import may_name_a_record, tokens_of
from knowsite.vocabulary import folded, meaning_of, phrases, section_of
from knowsite.vocabulary.cues import cue

_ALREADY_READ = {"status", *RELATIONS} - {"related"}
_MOST_STATEMENTS = 200


def prose_links(document: Document, number: int | None) -> Iterator[Link]:
    """Finds the relations that running text states. `number` is the record's own."""
    wanted = set(_lines_with_a_verb(document)[:_MOST_STATEMENTS])
    if not wanted:
        return
    of_options = set(_sections_of_options(document))
    for position, section in enumerate(document.sections):
        if section.heading and section.heading.line in wanted:
            yield from _listed_as_amended(section)
        is_status = meaning_of(section.name) == "status"
        setting: Setting = "top" if is_status or (position < 2 and section.is_head) else "body"
        for line, text in _statements(document, section, wanted):
            tokens = tokens_of(text)
            for clause in clauses_of(tokens, setting, number):
                # Among the options, "This supersedes ADR-3" tells what one of them would do.
                is_its_own = (clause.subject + clause.after).has("self") and tokens.has("noun")
                if section not in of_options or is_its_own:
                    yield from clause_links(clause, text, line)


def _listed_as_amended(section: Section) -> Iterator[Link]:
    """Finds the records that open the items under a heading such as "Amendments to other ADRs"."""
    heading = tokens_of(Text(section.name)).words.skipping("figure")
    is_a_list = heading.opens("amendment", "amends", "amended") and heading.ends("noun")
    for line in section.lines if is_a_list and not heading.has("self") else ():
        first = tokens_of(line.text).words[:1] if line.item and line.depth == 1 else ()
        for target in (t for token in first if token.is_a("record") for t in token.targets):
            quote = clip(line.text.plain, LONGEST_QUOTE)
            yield Link(AMENDS, target, line.at + 1, quote=quote, in_prose=True)


def _sections_of_options(document: Document) -> Iterator[Section]:
    """Finds the sections that list the options considered."""
    below = 0  # the level of the heading over the options
    for section in document.sections:
        level = section.heading.level if section.heading else 0
        if not below or level <= below:
            opens = level > 1 and section.heading and cue("options").search(section.heading.text)
            below = level if opens else 0
        if below:
            yield section


def _statements(
    document: Document, section: Section, wanted: set[Line]
) -> Iterator[tuple[int, Text]]:
    """Yields the paragraphs and cells of a section that may state a relation, with their lines."""
    blocks = () if wanted.isdisjoint(section.lines) else document.blocks(section)
    for at, block in enumerate(blocks):
        if not wanted.isdisjoint(block.lines):
            texts = _texts(block, blocks[at + 1 : at + 2], section)
            yield from ((line, _as_stated(text)) for line, text in texts if may_name_a_record(text))


def _texts(block: Block, below: Sequence[Block], section: Section) -> Iterator[tuple[int, Text]]:
    is_read = any(f.meaning in _ALREADY_READ and f.place == "head" for f in block.fields)
    if block.kind == "table" and section_of(section.name) in ("revisions", "changes"):
        yield from ((row.at + 1, cell.text) for row in block.lines for cell in row.cells)
    elif block.value and not is_read:
        # A line that opens with a capital, such as "ADR-3", may still go on from the last.
        wrapped = (b for b in below if b.follows(block) and b.kind == "text" and not b.first.item)
        texts = [block.value.text, *(b.value.text for b in wrapped if b.value)]
        yield block.start + 1, joined(texts)


def _as_stated(text: Text) -> Text:
    """Blanks what is struck out, and each phrase in code. A file's name in code is a reference."""
    marks = [
        mark._replace(kind="del")
        if mark.kind == "code" and " " in text[mark.start : mark.stop]
        else mark
        for mark in text.marks
    ]
    return Text(text, marks).without("del")


def _lines_with_a_verb(document: Document) -> list[Line]:
    lines = [line for line in document.lines if line.kind != "code"]
    texts = [folded(line.text) for line in lines]
    whole = "\n".join(texts)
    # Many verbs start alike, so one search of the text rules out several.
    by_start = _verbs(whole.isascii()).items()
    verbs = [verb for start, own in by_start if start in whole for verb in own if verb in whole]
    pairs = list(zip(lines, texts, strict=True))
    found = {line.index: line for verb in verbs for line, text in pairs if verb in text}
    return [found[index] for index in sorted(found)]


@cache
def _verbs(only_ascii: bool) -> dict[str, list[str]]:
    """Groups the verbs of relations by their start. A verb stands for its longer forms too."""
    verbs = {*phrases("relations", "replaces", "replaced", "amends", "amended", "amendment")}
    shortest = (v for v in verbs if not any(v[:end] in verbs for end in range(len(v))))
    return grouped((verb[:5], verb) for verb in shortest if verb.isascii() or not only_ascii)
