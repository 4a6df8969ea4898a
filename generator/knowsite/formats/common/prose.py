"""What a record's running text says of its own standing, and of the records that it changes."""

from collections.abc import Iterator
from functools import cache

from knowsite.document import Block, Document, Section
from knowsite.document.inline import spoken, undecorated
from knowsite.document.lines import cells_of
from knowsite.formats.common.meanings import RELATIONS
from knowsite.formats.common.relations import Setting, sentence_links
from knowsite.formats.common.statuses import StatedStatus, parse_status
from knowsite.model.entry import RETIRED, SUPERSEDES, Link
from knowsite.regexes import regex
from knowsite.substrings import lines_holding
from knowsite.vocabulary import folded, meaning_of, phrases, section_of
from knowsite.vocabulary.cues import cue

_MAY_NAME_A_RECORD = regex(
    r"(?i:adr|rfc|dr|record|decision|[ei]p)s?[-_ #]{0,2}\d|\]\(|\]\]|\b0\d\d"
)
# A link, a tag or a digit becomes `]`. Full-width digits open with the byte 0xEF.
_POINTER = ord("]")
_AS_POINTERS = bytes.maketrans(b"<0123456789\xef", b"]" * 12)
# "**Deprecated:** we no longer ...", but not "Deprecated endpoints are ...".
_BANNER = regex(
    r"\W*+(?:(?i:note|warning|important|caution|danger|update)[\W\d]++)?"
    r"((?i:this (?:adr|decision|record|rfc|proposal|document) (?:is|was|has been|no longer) ).*"
    r"|\w++(?:\s*+(?:[:.(（：—–!\"”]|- |\d{4}-|$).*))"
)
_NAMES_ITSELF = regex(r"(?i)\bthis (?:adr|decision|record|rfc|document)\b")
_TITLE_MARK = regex(r"^\[(\w++)\] |[(\[](\w++(?: by [^()]{1,30})?)[)\]]$| [-–—] ([A-Z]{5,12})$")
_OF_A_RECORD = ("deprecated", "retired", "withdrawn", "rejected", "reverted")
_ALREADY_READ = {"status", *RELATIONS} - {"related"}
_MOST_STATEMENTS = 200


def prose_links(document: Document, number: int | None) -> list[Link]:
    """`number` is the record's own."""
    if not (wanted := set(sorted(_lines_with_a_verb(document))[:_MOST_STATEMENTS])):
        return []
    links, of_options = [], set(_sections_of_options(document))
    for position, section in enumerate(document.sections):
        if not wanted.isdisjoint(range(section.start, section.stop)):
            is_status = bool(section.heading and meaning_of(section.heading.text) == "status")
            setting: Setting = "top" if is_status or (position < 2 and section.is_head) else "body"
            for line, statement in _statements(document, section, wanted):
                is_its_own = section not in of_options or _NAMES_ITSELF.search(statement)
                if is_its_own and _MAY_NAME_A_RECORD.search(statement):
                    links += sentence_links(statement, line, setting, number)
    return links


def _sections_of_options(document: Document) -> Iterator[Section]:
    """There, "This supersedes ADR-3" tells what an option would do."""
    below = 0  # the level of the heading over the options
    for section in document.sections:
        level = section.heading.level if section.heading else 0
        if not below or level <= below:
            opens = level > 1 and section.heading and cue("options").search(section.heading.text)
            below = level if opens else 0
        if below:
            yield section


def retirement_notice(document: Document, taken: set[int]) -> tuple[StatedStatus, int] | None:
    """A banner under the title that retires the record, and its line. Metadata is `taken`."""
    for section in document.sections[:2]:
        for block in document.blocks(section)[:12] if section.is_head else ():
            if _ends_a_sentence(document, block, taken) or _names_what_it_replaces(block):
                continue
            if block.value and block.start not in taken and not _is_plain_item(document, block):
                banner = _BANNER.fullmatch(spoken(undecorated(block.value.text[:300])))
                stated = parse_status(banner[1], block.start + 1) if banner else None
                if stated and stated.status in RETIRED and not stated.links:
                    return stated._replace(remark=""), block.start + 1
    return None


def marked_title(title: str, line: int) -> StatedStatus | None:
    """A title may retire its record: "Polling (superseded)", "[DEPRECATED] Polling"."""
    mark = _TITLE_MARK.search(title) if title[:1] in "[(" or not title[-1:].islower() else None
    stated = parse_status(mark[mark.lastindex or 0], line) if mark else None
    if not stated or stated.status not in RETIRED or stated.remark:
        return None
    # "Refund orders (cancelled)" speaks of the orders.
    return stated if stated.status == "superseded" or stated.word.lower() in _OF_A_RECORD else None


def _names_what_it_replaces(block: Block) -> bool:
    """Only an accent tells the field "Remplace" from the status "Remplacé"."""
    return any(field.meaning == SUPERSEDES and field.name.isascii() for field in block.fields)


def _ends_a_sentence(document: Document, block: Block, taken: set[int]) -> bool:
    """Wrapping may put the last word of "mark the old one Superseded" at a line's start."""
    above = block.start - 1
    first = document.visible[block.start].lstrip("> ")[:1]
    if above < 0 or not first.isalpha():
        return False
    line = document.visible[above].lstrip("> ")
    if first.islower() and line[-1:].isalpha() and line.count(" ") > 4:
        return True
    return above not in taken and line[:1].isalpha() and line[-1:].islower() and ":" not in line


def _is_plain_item(document: Document, block: Block) -> bool:
    """A list under the title may name what was removed or rejected."""
    return document.visible[block.start].lstrip().startswith(("- ", "* ", "+ "))


def _statements(
    document: Document, section: Section, wanted: set[int]
) -> Iterator[tuple[int, str]]:
    is_history = section_of(section.heading.text if section.heading else "") in (
        "revisions",
        "changes",
    )
    blocks = document.blocks(section)
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if wanted.isdisjoint(range(block.start, block.stop)):
            continue
        if block.kind == "table" and is_history:
            rows = ((at + 1, document.visible[at]) for at in range(block.start, block.stop))
            yield from (
                (line, document.linked(cell)) for line, row in rows for cell in cells_of(row)
            )
        elif block.value and not any(
            field.meaning in _ALREADY_READ for field in block.fields if field.place == "head"
        ):
            text = block.value.text
            # A line that opens with a capital, such as "ADR-3", may still go on from the last.
            if (
                following
                and following.start == block.stop
                and following.kind == "text"
                and following.value
            ):
                text += (
                    f" {following.value.text}" if not _is_plain_item(document, following) else ""
                )
            yield block.start + 1, undecorated(_without_quoted_words(text))


def _without_quoted_words(text: str) -> str:
    """A file's name in backticks is a reference. A phrase in them is an example."""
    pieces = text.split("`")
    return "`".join("" if at % 2 and " " in piece else piece for at, piece in enumerate(pieces))


def _lines_with_a_verb(document: Document) -> set[int]:
    """In paragraphs that may name a record."""
    whole = "\n".join(document.visible)
    marks = whole.encode(errors="replace").translate(_AS_POINTERS).split(b"\n\n")
    paragraphs = zip(whole.split("\n\n"), marks, strict=True)
    text = "\n\n".join([p if _POINTER in seen else "\n" * p.count("\n") for p, seen in paragraphs])
    # By line, because most are ASCII, which is quick to fold.
    text = text.lower() if text.isascii() else "\n".join(map(folded, text.split("\n")))
    return {at for lines in lines_holding(text, _verbs(text.isascii())).values() for at in lines}


@cache
def _verbs(only_ascii: bool) -> list[str]:
    """Without the forms that only add an ending to another."""
    verbs = {*phrases("relations", "replaces", "replaced", "amends", "amended", "amendment")}
    shortest = (v for v in verbs if not any(v[:end] in verbs for end in range(len(v))))
    return [verb for verb in shortest if verb.isascii() or not only_ascii]
