"""Judges the fields and tags of a `Document`. It knows no form: whatever is a field is judged."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from knowsite.document import Document, Field, Section, Text, inline
from knowsite.document.field_lines import spoken
from knowsite.gate.typos import is_near, may_declare
from knowsite.syntax.field import Stretch
from knowsite.vocabulary import key_of

LORE = "declares `taxonomy: lore`"
MISSPELT = "declares the class `lore` under a misspelt `taxonomy` key"
UNKNOWN = (
    "has a `taxonomy` that is not `world`, `skills`, `mission` or one of `public_classes`, "
    "which counts as private"
)
HIDDEN = "says `visibility: private`"

_WORD = re.compile(r"[^\W_]++(?:-[^\W_]++)*+")
_AS_A_TAG = re.compile(
    r"""(?<![^\s,;(\[#])(?:(taxonomy)\s?[:=/]\s?["']?lore|visibility\s?[:=/]\s?["']?private)(?![^\W_])"""
)
_OPENS_WITH_A_KEY = re.compile(r"[\W_]*+(taxonomy|visibility)(?![^\W_])_*+", re.I)
_REMARK = re.compile(r"(?<=\S)\s*+\([^()]*+\)")
_LEAD_IN = re.compile(
    r"(?:[\W\d_]++|(?:this|the) \w++ (?:is|was|has been) "
    r"|(?:now|currently|strictly|fully|marked) )*+"
)
_STEP = re.compile(r"→|->|=>|➡|\b(?:then|now|later) ")
_LISTED = re.compile(r"[,/;&]| and ")
_CHOICES = re.compile(r"[,/|☐]| or |\[ \]")
_TICKED = re.compile(r"\[[xX]\]|[☑☒]")
_UNTICKED = re.compile(r"(?:\[ \]|☐)[^\[☐☑☒]*+")
# A name may say whose field it is, as in "ADR visibility".
OWN_WORDS = {
    "adr",
    "decision",
    "record",
    "document",
    "entry",
    "note",
    "page",
    "current",
    "history",
    "status",
    "date",
    "and",
}
# After the value, these open a remark. Any other word makes a sentence: "Private fields are ...".
_OPENS_A_REMARK = {
    *("only", "to", "for", "until", "till", "because", "since", "while", "within", "per", "as"),
    *("at", "by", "on", "pending", "do", "please", "unless", "not", "never", "internal"),
}
_PRIVATE_CLASSES = {"private", "secret", "confidential", "internal", "personal", "restricted"}
_OF_A_LANGUAGE = ("package-", "crate-", "module-", "file-", "non-")  # `package-private`


class Declaration(NamedTuple):
    line: int
    reason: str
    may_be_a_mention: bool = False


class MarkingRules(NamedTuple):
    """What counts besides a plain `taxonomy: lore`."""

    public_classes: Collection[str] | None = None  # given: any other class, and a near miss
    visibility: bool = False
    tags_anywhere: bool = False
    menus: bool = False  # a template or a comment may list the choices


def declarations(document: Document, how: MarkingRules) -> Iterator[Declaration]:
    suspects = [each for each in document.sections if may_declare(_all_text_in(each))]
    fields = document.fields_in(suspects)
    explained = _explained(fields, how)
    for field in fields:
        if how.menus and is_a_menu(field, how.public_classes or ()):
            continue
        if field.line not in explained and (reason := field_marking(field, how)):
            yield Declaration(field.line, reason, field.in_body)
    for tag in document.tags_among(fields):
        if (tag.is_label or how.tags_anywhere) and (reason := tag_marking(tag.text)):
            yield Declaration(tag.line, reason, tag.line > document.front.body_start)


def field_marking(field: Field, how: MarkingRules) -> str | None:
    """Returns why the field makes its text private, if it does."""
    key = key_named(field)
    if key == "taxonomy":
        return _class_marking(field, how)
    if how.public_classes is None or field.place == "aside":
        return None
    if (_is_a_compound(key, field) or is_near(key, "taxonomy")) and "lore" in values_of(field):
        return MISSPELT
    if how.visibility and is_near(key, "visibility") and any(map(_is_private, values_of(field))):
        return HIDDEN
    if field.meaning == "status" and (inner := _OPENS_WITH_A_KEY.match(field.text)):
        return field_marking(Field(inner[1], "", field.text.cut(inner.end()), field.line), how)
    # Any field can list tags, or carry a marking as a remark. Only a title or a summary is prose.
    is_own = field.place == "head" and field.meaning not in ("title", "summary") and not field.node
    if is_own or (field.form == "section" and field.meaning == "status"):
        prose = field.text.without("code").lower()
        items = (item.strip(" *_[]#.\"'") for item in re.split(r"[,;()]| [-–—] ", prose))
        return next(
            filter(None, (tag_marking(item) for item in items if item.count(" ") < 2)), None
        )
    return None


def is_a_menu(field: Field, public_classes: Collection[str]) -> bool:
    """Whether the value offers a choice, as "Public / Private" does, and makes none."""
    text = field.text[:300].lower()
    choices = [_WORD.findall(choice)[:1] for choice in _CHOICES.split(text)]
    has_public = any(word in ("public", *public_classes) for words in choices for word in words)
    is_a_list = "[" in text and len(choices) == text.count(",") + 1
    return len(choices) > 1 and has_public and not (is_a_list or _TICKED.search(text))


def tag_marking(tag: str) -> str | None:
    found = _AS_A_TAG.search(tag.lower())
    return found and (LORE if found[1] else HIDDEN)


def key_named(field: Field) -> str:
    """The field's name, without the words that only say whose it is."""
    words = key_of(field.name.rpartition(".")[2]).split()
    named = [word for word in words if word not in OWN_WORDS]
    # "Page visibility: private" is a field; "Files with taxonomy: lore stay private" is a sentence.
    if field.in_body and field.place == "head" and len(named) in (2, 3):
        marking = [word for word in named if word in ("taxonomy", "visibility")]
        named = marking if marking and values_of(field._replace(place="body")) else named
    return " ".join(named)


def _is_a_compound(key: str, field: Field) -> bool:
    return "taxonom" in key and (" " not in key or not field.in_body)


def _class_marking(field: Field, how: MarkingRules) -> str | None:
    values = values_of(field)
    if "lore" in values or (not field.in_body and "lore" in _WORD.findall(field.text.lower())):
        return LORE
    if how.public_classes is None or field.place == "aside":
        return None
    if field.node and field.node.pairs:
        return None  # another tool's mapping, such as Grav's categories and tags
    if not field.in_body:
        stated = [each.strip(" \"'").lower() for each in field.items or field.text.split(",")]
        return None if all(each in how.public_classes for each in stated) else UNKNOWN
    # In a body, "Taxonomy: Groceries" may classify something else. A class is one lower-case word.
    written = spoken(field.text).plain.strip(" .")
    is_a_class = field.place == "head" and written.islower() and written in values
    for value in set(values).difference(how.public_classes):
        is_misspelt = is_near(value, "lore", 1) and value not in ("core", "more")
        if is_a_class or is_misspelt or value in _PRIVATE_CLASSES or value.startswith("lore-"):
            return UNKNOWN
    return None


def values_of(field: Field) -> list[str]:
    """The word that opens the value, and each further step or item of it."""
    texts = [field.words, *map(inline, (field.items or ())[:100])]
    spoken_texts = (chosen(text).lower() for text in texts)
    steps = [step for text in spoken_texts for step in _STEP.split(_REMARK.sub(" -", text))]
    values = []
    for step in steps:
        first, *others = _LISTED.split(step)
        is_list = all(len(_WORD.findall(item.partition(" -")[0])) < 2 for item in (first, *others))
        values += [
            _opening(step, field),
            *(_opening(item, field) for item in others if is_list),
        ]
    return [value for value in values if value]


def chosen(value: Text) -> str:
    """The words of a value. Of a row of boxes, only the choices that are ticked."""
    words = spoken(value.cut(0, 2000)).plain
    return _TICKED.sub(", ", _UNTICKED.sub("", words)).lstrip(", ")


def _all_text_in(section: Section) -> str:
    """Returns all that its fields are made of: its heading, its lines and their pictures."""
    texts = [line.text for line in section.lines if line.kind != "code"]
    texts += [section.heading.text] if section.heading else []
    pictures = (mark for text in texts for mark in text.marks if mark.kind == "image")
    return "\n".join([*texts, *(f"{p.address} {p.element.get('alt')}" for p in pictures)])


def _opening(text: str, field: Field) -> str:
    start = lead.end() if (lead := _LEAD_IN.match(text)) else 0
    word = _WORD.match(text, start)
    if word is None:
        return ""
    rest = text[word.end() :].lstrip()
    following = _WORD.match(rest)
    is_remark = not following or (
        following[0] in _OPENS_A_REMARK and not rest.startswith("by default")
    )
    return word[0] if is_remark or field.place == "head" else ""


def _is_private(value: str) -> bool:
    return "private" in value.split("-") and not value.startswith(_OF_A_LANGUAGE)


def _explained(fields: Sequence[Field], how: MarkingRules) -> set[int]:
    """The lines of a section that lists the public choices too, and so explains them."""
    listed: dict[str, list[Field]] = {}
    for field in fields:
        is_marking = field.form == "section" and field.meaning == "marking"
        is_listed = isinstance(field.where, Stretch) and field.where.first.item
        if is_marking and is_listed and not field.text[:1].isdigit():
            listed.setdefault(key_of(field.name), []).append(field)
    public = {"public", *(how.public_classes or ())}
    return {
        field.line
        for items in listed.values()
        if any(public.intersection(values_of(each._replace(place="head"))[:1]) for each in items)
        for field in items
    }
