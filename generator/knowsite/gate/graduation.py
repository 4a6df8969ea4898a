"""Reads `graduation:` records and `lore:` pointers. Their addresses stay here."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.privacy import GRADUATION, LORE_POINTER
from knowsite.document import Document, Field
from knowsite.gate.public import PublicFile
from knowsite.gate.records import POSITION, STAGES, is_unfilled, is_utc_time, texts
from knowsite.gate.secrets import REDACTED
from knowsite.model.entry import Graduation
from knowsite.safe_yaml import Node
from knowsite.syntax.keys import json_fields

FIELDS = ("source_address", "source_stage", "date", "owner", "delegation", "warrant")
_ADDRESS = re.compile(r"\bseat:[\w.-]++(?:/[\w-]|(?<=\.md))", re.I)
_NAMING_AN_ITEM = re.compile(r"\b(seat:lore/)[\w./#-]*[\w]", re.I)
_SEAT_PATH = re.compile(r"\bseats[/\\][\w.@-]++[/\\](?:lore\b|learned\.md)", re.I)
_ADDRESS_FIELD = re.compile(r"""address["'*]*+\s*+[:=][\s"'*]*+seat:""", re.I)
_CHECKS = (
    ("source_address", _ADDRESS.match, "an address such as `seat:lore/<slug>.md`"),
    ("source_stage", lambda stage: stage.lower() in STAGES, f"one of {', '.join(STAGES)}"),
    ("date", is_utc_time, "a UTC date-time, such as 2026-11-01T09:00:00Z"),
    ("owner", POSITION.fullmatch, "a position, written `<seat>@<rig>`"),
)


def read_graduation(
    file: PublicFile,
) -> tuple[Graduation | None, tuple[str, ...], list[Diagnostic]]:
    """Returns what a page may show of the record, the positions in pointers, and findings."""
    fields = _fields(file.document)
    if not fields and "seat" not in file.text.lower():
        return None, (), []
    graduation, positions, findings = None, [], list[Diagnostic]()
    for field in fields:
        if field.name.lower() == "graduation":
            faults = [GRADUATION.at(file.path, *fault) for fault in _record_faults(field)]
            graduation = None if faults else _shown(field)
            findings += faults
            continue
        for pointer in _pointers(field):
            position = texts(pointer).get("position", (0, ""))[1]
            address = texts(pointer).get("address", (0, ""))[1]
            if POSITION.fullmatch(position):
                positions.append(position)
            if not (POSITION.fullmatch(position) and _ADDRESS.match(address)):
                message = (
                    "a `lore:` pointer needs `address: seat:lore/<slug>.md` and "
                    "`position: <seat>@<rig>`; add or correct them"
                )
                findings.append(LORE_POINTER.at(file.path, pointer.line, message))
    findings += _misplaced_addresses(file, fields)
    return graduation, tuple(dict.fromkeys(positions)), findings


def without_item_names(document: Document) -> str:
    """The text with the item's name masked in each `seat:` address outside code."""
    if "seat:" not in document.text.lower():
        return document.text

    def masked(line: str, prose: str) -> str:
        # In `prose`, code and comments are blanked, and every column stays.
        return _NAMING_AN_ITEM.sub(
            lambda found: (
                found[1] + REDACTED if found[1] in prose[slice(*found.span(1))] else found[0]
            ),
            line,
        )

    return "\n".join(map(masked, document.source, document.outside_code))


def pointers(document: Document) -> Iterator[tuple[str, str]]:
    """The (position, address) of each `lore:` pointer, for the validation of seat trees."""
    for field in _fields(document):
        for stated in map(texts, _pointers(field) if field.name.lower() == "lore" else ()):
            if "position" in stated and "address" in stated:
                yield stated["position"][1], stated["address"][1]


def _fields(document: Document) -> list[Field]:
    """Finds the `graduation` and `lore` fields, in front matter or in a field's JSON."""
    carriers: list[Field] = []
    if '{"' in document.text:
        carriers = [field for field in document.fields if field.meaning == "more"]
    fields = [
        *document.front.fields,
        *(inner for field in carriers for inner in json_fields(field)),
    ]
    return [field for field in fields if field.meaning == "seat-address"]


def _pointers(field: Field) -> Sequence[Node]:
    return (field.node.items or [field.node]) if field.node else [Node(field.line)]


def _record_faults(field: Field) -> Iterator[tuple[int, str]]:
    stated = {k: v for k, v in texts(field.node).items() if v[1] and not is_unfilled(v[1])}
    if missing := [f"`{name}`" for name in FIELDS if name not in stated]:
        yield field.line, f"the `graduation:` record lacks {', '.join(missing)}; fill in all six"
    for name, is_valid, wanted in _CHECKS:
        if name in stated and not is_valid(stated[name][1]):
            yield stated[name][0], f"`{name}` of the `graduation:` record must be {wanted}"
    for name in ("delegation", "warrant"):
        if name in stated and _names_a_seat_item(stated[name][1]):
            yield stated[name][0], f"`{name}` is published; take the seat address or path out of it"


def _shown(field: Field) -> Graduation:
    stage, *others = (texts(field.node)[name][1] for name in FIELDS[1:])
    return Graduation(stage.lower(), *others)


def _names_a_seat_item(text: str) -> bool:
    return "seat" in text.casefold() and bool(_ADDRESS.search(text) or _SEAT_PATH.search(text))


def _misplaced_addresses(file: PublicFile, fields: Sequence[Field]) -> Iterator[Diagnostic]:
    document, path = file.document, file.path
    graduated = any(field.name.lower() == "graduation" for field in fields)
    starts = [*(field.line for field in document.front.fields), document.front.stop + 1]
    ends = dict(pairwise(starts))
    records = {
        n for field in fields for n in range(field.line, ends.get(field.line, field.line + 1))
    }
    suspects = [
        n
        for n, line in enumerate(document.source, 1)
        if n not in records and _names_a_seat_item(line)
    ]
    for number in suspects:
        prose = document.outside_code[number - 1]
        if graduated:
            message = (
                "a graduated entry may hold no `seat:` address or seat-tree path outside its "
                "record; remove it"
            )
            yield GRADUATION.at(path, number, message)
        elif _ADDRESS_FIELD.search(prose):
            message = (
                "this `seat:` address would be published; make `graduation:` or `lore:` a "
                "top-level key of the front matter"
            )
            yield GRADUATION.at(path, number, message)
        elif _ADDRESS.search(prose):
            message = (
                "this `seat:` address names a private item; move it to a `lore:` pointer in the "
                "front matter, which shows only the position"
            )
            yield LORE_POINTER.at(path, number, message)
