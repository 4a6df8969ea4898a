"""The other ways in which a team keeps an entry back, in its front matter or its own header.

Further down they do not count: a record may well rate the "Visibility" of an option.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain

from knowsite.document import Document, Field, Section, Text
from knowsite.gate.markings import HIDDEN, OWN_WORDS, Declaration, chosen, is_a_menu, values_of
from knowsite.gate.typos import is_near, undisguised
from knowsite.syntax.keys import fields_inside
from knowsite.vocabulary import key_of, phrases

_UNLESS_ALLOWED = "which counts as private unless `public_classes` lists it"
_NO_VALUE = ("", "-", "~", "null", "n/a")
_OWN_MAPPINGS = ("metadata", "meta", "params", "extra", "build", "_build")
_LONGEST_LABEL = 4  # words; a value that restricts does so among its first
_REMARK = re.compile(r"[,;(.]| [-–—] ")


def restriction_in(
    document: Document, public_classes: Collection[str], *, menus: bool, many_headers: bool
) -> Declaration | None:
    """The first field that says an entry is not for everyone.

    `menus` is for a template, and `many_headers` for a file of several entries.
    """
    is_data = document.flavour.markup == "data"
    fields = own_keys(document) if is_data else _header_fields(document, public_classes)
    # Each further entry has its fields in a table, and the rest of its lines are prose.
    others = document.fields if many_headers else ()
    further = (field if field.form == "cell" else _as_prose(field) for field in others)
    stated = (f for f in chain(fields, further) if not (menus and is_a_menu(f, public_classes)))
    return restriction_among(stated, public_classes)


def restriction_among(
    fields: Iterable[Field], public_classes: Collection[str]
) -> Declaration | None:
    allowed = {*map(key_of, public_classes), *phrases("privacy", "public")}
    for field in fields:
        if field.place != "aside" and (reason := _restriction(field, allowed)):
            return Declaration(field.line, reason)
    return None


def draft_in(document: Document) -> Declaration | None:
    """The flag by which an entry says that it is not for publishing."""
    blocks = (block for section in document.header[:2] for block in document.blocks(section))
    return draft_among(chain(own_keys(document), *(block.fields for block in blocks)))


def draft_among(fields: Iterable[Field]) -> Declaration | None:
    """The first flag that says "not for publishing"."""
    for field in fields:
        key = _key(field.name)
        if key in phrases("privacy", "draft") and _says(field, "yes"):
            return Declaration(field.line, f"says `{key}: true`")
        if key in phrases("privacy", "publish") and _says(field, "no"):
            return Declaration(field.line, f"says `{key}: false`")
    return None


def own_keys(document: Document) -> Iterator[Field]:
    """The keys that describe the file itself. Deeper ones may describe anything."""
    for block in (document.front, *document.front.further):
        for field in block.fields:
            yield field
            if field.name.lower() in _OWN_MAPPINGS:
                yield from fields_inside(field)


def _header_fields(document: Document, public_classes: Collection[str]) -> Iterator[Field]:
    below = {line for section in document.header for line in _below_the_fields(document, section)}
    for field in document.fields_in(document.header):
        yield _as_prose(field) if field.line in below else field
    for comment in document.comments:
        if _is_in_the_header(document, comment.line):
            fields = (f for f in document.hidden_part(comment.text).fields if f.text)
            stated = (f for f in fields if not is_a_menu(f, public_classes))
            yield from (_as_prose(f._replace(line=comment.line)) for f in stated)


def _is_in_the_header(document: Document, line: int) -> bool:
    """Whether a comment on this line is about the record. Below all text, it is a footer."""
    last = next((each.stop for each in reversed(document.lines) if not each.is_note), 0)
    is_outside = not document.front.body_start < line <= last
    return is_outside or any(each.start < line <= each.stop for each in document.header)


def _below_the_fields(document: Document, section: Section) -> range:
    """The lines from the first prose after the status on. A record may have no further heading."""
    has_status = False
    for block in document.blocks(section):
        if has_status and block.kind == "text":
            return range(block.start + 1, section.stop + 1)
        has_status |= any(field.meaning == "status" for field in block.fields)
    return range(0)


def _as_prose(field: Field) -> Field:
    """Returns the field as if it stood in a section.

    As under a heading, it then counts only with a value that is known to restrict.
    """
    return field._replace(form="section")


def _restriction(field: Field, allowed: Collection[str]) -> str | None:
    key = _key(field.name)
    if key == "password":
        return "has a `password`" if not field.in_body and _is_set(field) else None
    if key in phrases("privacy", "restricted") and key not in allowed:
        # In a body, "Internal: the billing API" is no flag.
        is_flag = _says(field, "yes") or (not field.in_body and key in ("private", "confidential"))
        return f"says `{key}: true`" if is_flag and _is_set(field) else None
    if not _names_a_class(key) or field.text.lower() in _NO_VALUE:
        return None
    field = field._replace(text=Text(undisguised(field.text), field.text.marks), place="head")
    text = chosen(field.words)
    words, values = key_of(text).split(), [key_of(value) for value in values_of(field)]
    is_listed = " ".join(words) in allowed or (values and all(v in allowed for v in values))
    if is_listed and words[0] in phrases("privacy", "public"):
        return None  # whatever its remark mentions
    restricting = [word for word in _restricting(text) if word not in allowed]
    if key == "visibility" and "private" in restricting:
        return HIDDEN
    if restricting:
        way_out = "" if restricting[0] == "private" else f", {_UNLESS_ALLOWED}"
        return f"is classed as `{restricting[0]}`{way_out}"
    if key == "visibility" and not is_listed and field.form != "section":
        return f"has a `visibility` other than `public`, {_UNLESS_ALLOWED}"
    return None


def _restricting(value: str) -> Iterator[str]:
    """The words that restrict, in the value itself or in a short remark that follows it."""
    for position, part in enumerate(_REMARK.split(value)[:3]):
        words = key_of(part).split()
        if position and len(words) > 2:
            continue
        triples = zip(["", *words], words[:_LONGEST_LABEL], [*words[1:], ""], strict=False)
        for before, word, after in triples:
            stands_alone = not after or after in phrases("privacy", "sequel", "restricted")
            is_denied = before in phrases("privacy", "not")
            if word in phrases("privacy", "restricted") and stands_alone and not is_denied:
                yield word


@lru_cache(maxsize=4096)
def _names_a_class(key: str) -> bool:
    is_misspelt = any(is_near(key, name) for name in ("visibility", "classification"))
    return is_misspelt or key in phrases("privacy", "class")


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    words = key_of(undisguised(name).rpartition(".")[2]).split()
    named = [w for w in words if w not in OWN_WORDS and w not in phrases("privacy", "qualifier")]
    return " ".join(named[1:] if named[:1] == ["security"] and named[1:] else named)


def _says(field: Field, answer: str) -> bool:
    """Whether a value is a yes, or a no, with or without a remark."""
    text = _REMARK.split(field.text.lower())[0].strip()
    return text in phrases("privacy", answer) or text == {"yes": "1", "no": "0"}[answer]


def _is_set(field: Field) -> bool:
    return field.text.lower() not in _NO_VALUE and not _says(field, "no")
