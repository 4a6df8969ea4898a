"""What is wrong with a lore item or pack. A fault names a field, never its value."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from knowsite.document import Document
from knowsite.gate.content import PUBLIC_CLASSES
from knowsite.gate.records import POSITION, STAGES, is_unfilled, is_utc_time, texts
from knowsite.model.words import slugify
from knowsite.safe_yaml import Node, YamlError, parse_yaml

Fault = tuple[int, str]
_REQUIRED = ("taxonomy", "stage", "method", "date", "position")
_SUCCESSOR_KEYS = {"superseded_by", "superseded-by", "supersededby", "successor", "replaced_by"}
_NAMES_SUCCESSOR = re.compile(r"(?:super[sc]eded|replaced)[ _-]by\W*+\w|successor\W*:\W*+\w", re.I)
_PLACEHOLDER = re.compile(
    r"<(?:seat|rig|stable-slug|short situation[^<>]*+|how this[^<>]*+|what [^<>]*+)>", re.I
)
_UNSTABLE_SLUG = re.compile(
    rf"^(?:wip|provisional)-|(?:^|-)(?:{'|'.join(STAGES)})$|-wip-"
    r"|(?:^|-)(?:(?:19|20)\d\d-?[01]\d(?:-?[0-3]\d)?|(?:v|ver|version|rev|gen)-?\d++)(?:-|$)"
)
_PACK_KEYS = ("name", "version", "taxonomy", "files")
_ATOM_KEYS = ("id", "address", "taxonomy", "situations", "purpose", "order", "priority")


class Section(NamedTuple):
    line: int
    position: str  # that its `Position:` line states


def position_of(path: str) -> tuple[str, str]:
    """The seat and the rig that an absolute path names; empty where it does not."""
    found = re.findall(r"(?:/rigs/([^/]+)(?:/pods/[^/]+)?)?/seats/([^/]+)/lore/", path, re.I)
    return (found[-1][1], found[-1][0]) if found else ("", "")


def item_faults(path: str, document: Document) -> Iterator[Fault]:
    """Finds what is wrong with a seat's lore item. `path` is absolute."""
    fields = {field.name.lower(): field for field in document.front.fields}
    stated = {name: str(field.text) for name, field in fields.items()}
    seat, rig = position_of(path)
    checks: dict[str, tuple[Callable[[str], object], str]] = {
        "taxonomy": (lambda value: value == "lore", "exactly `lore`"),
        "stage": (lambda value: value in STAGES, f"one of {', '.join(STAGES)}"),
        "method": (bool, "how this position could know"),
        "date": (is_utc_time, "a UTC date-time, such as 2026-10-01T09:00:00Z"),
        "position": (
            lambda value: _is_position(value, seat, rig),
            f"`{seat or '<seat>'}@{rig or '<rig>'}`, the seat whose tree this is",
        ),
    }
    for name in _REQUIRED:
        is_valid, wanted = checks[name]
        if not stated.get(name):
            line = fields[name].line if name in fields else 1
            yield line, f"the front matter lacks `{name}`; set it to {wanted}"
        elif is_unfilled(stated[name]):
            yield fields[name].line, f"`{name}` is still a placeholder; set it to {wanted}"
        elif not is_valid(stated[name]):
            yield fields[name].line, f"`{name}` must be {wanted}"
    if stated.get("stage") == "superseded":
        named = any(map(stated.get, _SUCCESSOR_KEYS))
        if not named and not _NAMES_SUCCESSOR.search(
            "\n".join(line.text for line in document.lines)
        ):
            yield fields["stage"].line, "a superseded item names its successor; add `superseded_by`"
    yield from _placeholders(document)
    slug = slugify(posixpath.splitext(posixpath.basename(path))[0])
    if _UNSTABLE_SLUG.search(slug) or f"-{stated.get('stage')}-" in f"-{slug}-":
        yield 1, "the file name holds a stage, a date or a version; name it after the situation"


def sections(document: Document) -> dict[str, Section]:
    """Each section, by its anchor."""
    found: dict[str, Section] = {}
    within: list[tuple[int, str]] = []
    for section in document.sections:
        if heading := section.heading:
            anchor = anchor_of(heading.text)
            within = [
                *(outer for outer in within if outer[0] < heading.level),
                (heading.level, anchor),
            ]
            found.setdefault(anchor, Section(heading.start + 1, ""))
        fields = (
            f for block in document.blocks(section) for f in (*block.fields, *block.other_readings)
        )
        stated = next(
            (POSITION.search(f.text) for f in fields if f.name.lower() == "position"), None
        )
        for _, anchor in within if stated else ():
            position = found[anchor].position or (stated[0].rstrip(".") if stated else "")
            found[anchor] = found[anchor]._replace(position=position)
    return found


def anchor_of(heading: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", heading.lower().replace("'", "")))


def pack_faults(text: str, exists: Callable[[str], bool]) -> Iterator[Fault]:
    try:
        top = parse_yaml(text)
    except YamlError as error:
        yield error.line, f"the manifest {error}; correct it"
        return
    yield from _lacking(top, _PACK_KEYS, "the manifest")
    line, taxonomy = texts(top).get("taxonomy", (1, "lore"))
    if taxonomy != "lore":
        yield line, "`taxonomy` must be exactly `lore` in a pack that serves a seat's lore"
    for file in _items(top, "files"):
        yield from _lacking(file, ("path", "role"), "a file of the pack")
        line, path = texts(file).get("path", (1, ""))
        if path.startswith("/") or ".." in path.split("/"):
            yield line, "`path` must be relative and stay inside the pack"
        elif path and not exists(path):
            yield line, "`path` names no file of the pack; correct it, or remove the entry"
    for atom in _items(top, "atoms"):
        yield from _lacking(atom, _ATOM_KEYS, "an atom")
        line, taxonomy = texts(atom).get("taxonomy", (1, "lore"))
        if taxonomy not in ("lore", *PUBLIC_CLASSES):
            yield line, f"an atom's `taxonomy` must be lore, {', '.join(PUBLIC_CLASSES)}"


def _is_position(value: str, seat: str, rig: str) -> bool:
    own_seat, _, own_rig = value.partition("@")
    return bool(POSITION.fullmatch(value)) and seat in ("", own_seat) and rig in ("", own_rig)


def _placeholders(document: Document) -> Iterator[Fault]:
    for line in document.lines:
        if line.kind != "code" and _PLACEHOLDER.search(line.text):
            yield line.at + 1, "this line still holds a placeholder of the template; fill it in"


def _items(node: Node, key: str) -> Sequence[Node]:
    value = node.get(key)
    return value.items or () if value else ()


def _lacking(node: Node, keys: Sequence[str], what: str) -> Iterator[Fault]:
    for key in keys:
        value = node.get(key)
        if value is None or value.text == "":
            yield node.line, f"{what} lacks `{key}`; add it"
