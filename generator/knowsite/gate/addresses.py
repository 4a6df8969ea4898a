"""Takes people's e-mail addresses out of a public text. One in the prose is there to be read."""

import re
from collections.abc import Iterator

from knowsite.document import Document, Field
from knowsite.regexes import regex
from knowsite.vocabulary import key_of, phrases

# Not `git@host:path`, nor the user in a URL.
_ADDRESS = r"(?<![\w.+%/-])[\w.+%-]{1,64}+(?:@|&#64;)(?:[\w-]++\.)+[^\W\d_]{2,24}+(?![\w-]|:\w)"
_ANY = regex(_ADDRESS)
_LINKED = regex(
    rf"\[([^\[\]]*+)\]\(mailto:{_ADDRESS}[^()]*+\)|<a href=.mailto:{_ADDRESS}[^<>]*+>([^<>]*+)</a>"
)
_BRACKETED = regex(rf" ?(?:\\?<|&lt;|\()(?:mailto:)?{_ADDRESS}(?:\\?>|&gt;|\))")
_AS_AN_ITEM = regex(rf"([\[,:] ?)(?:{_ADDRESS}, ?)++")  # its comma goes too, or YAML would break
_BARE = regex(rf"(?:mailto:)?{_ADDRESS}")


def is_address(text: str) -> bool:
    return _ANY.fullmatch(text) is not None


def without_addresses(document: Document) -> str:
    """The text, without the addresses in its fields of people. Every line keeps its number."""
    if "@" not in document.text or not _ANY.search(document.text):
        return document.text
    lines = list(document.lines)
    for at in set(_lines_of_people(document)):
        line = _LINKED.sub(lambda link: link[1] or link[2] or "", lines[at])
        line = _BARE.sub("", _AS_AN_ITEM.sub(r"\1", _BRACKETED.sub("", line)))
        lines[at] = f"{line.rstrip()} #" if _is_definition(lines[at]) else line
    return "\n".join(lines)


def _lines_of_people(document: Document) -> Iterator[int]:
    # A graduation's `owner` is a position, written `seat@rig`.
    positions = {at for f in document.fields if f.meaning == "seat-address" for at in _lines(f)}
    for field in filter(_is_of_people, document.fields):
        if field.line - 1 not in positions and _ANY.search(field.text):
            yield from _lines(field)
            if "mailto:" in field.text:  # its link may be defined further down
                yield from (n for n, line in enumerate(document.lines) if _is_definition(line))


def _is_of_people(field: Field) -> bool:
    if field.meaning in ("authors", "owner"):
        return True
    words = key_of(field.name).split()
    if field.place != "head":  # under "Contact" or "Sending e-mail", an address is there to be read
        return " ".join(words) in phrases("privacy", "people")
    return not set(words).isdisjoint(phrases("privacy", "people", "address"))


def _lines(field: Field) -> range:
    span = field.span
    return range(field.line - 1, max(field.line, span.last + bool(span.end_column) if span else 0))


def _is_definition(line: str) -> bool:
    return re.match(r" {0,3}\[[^\[\]]++\]: *+<?mailto:", line) is not None
