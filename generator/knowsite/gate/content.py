"""Classes a file by what it says."""

import re
from collections.abc import Collection, Iterator

from knowsite.document import Document, Flavour
from knowsite.gate import loose_scan
from knowsite.gate.markings import Declaration, Scrutiny, declarations
from knowsite.gate.notebooks import notebook_parts
from knowsite.gate.spelling import may_declare, undisguised
from knowsite.regexes import regex
from knowsite.sources.decode import decoded

PUBLIC_CLASSES = ("world", "skills", "mission")
MANIFESTS = ("manifest.yaml", "manifest.yml", ".meta.yml", ".meta.yaml")

_DATA_FILE = regex(r"\.(?:ya?ml|jsonl?|toml)(?:[.~](?!md$|markdown$)|$)")
_PROGRAM = regex(r"\.(?:py|[cm]?[jt]sx?|go|rs|rb|java|kt|cs|c|h|cpp|php|swift|sh|sql)$")
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF", b"wOF")


def is_media(data: bytes) -> bool:
    """A picture, a font or a PDF, in which nothing is read."""
    return data.startswith(_MEDIA) and b"\0" in data


def declared_in_bytes(
    data: bytes, name: str, public_classes: Collection[str]
) -> Declaration | None:
    text = decoded(data).text
    if "\0" in text:
        if is_media(data):
            return None
        text = text.replace("\0", "")
        if not _is_wide(data):
            found = loose_scan.in_binary(text)
            return found or declared_in(Document(text[:4096]), name, public_classes)
    return declared_in(Document(text), name, public_classes)


def declared_in(
    document: Document, name: str, public_classes: Collection[str], *, tags_anywhere: bool = False
) -> Declaration | None:
    """The first marking of a text, where `name` is that of its file."""
    text, name = undisguised(document.text), name.lower()
    if not may_declare(text):
        return None
    strict = Scrutiny(public_classes, True, tags_anywhere or document.flavour.vault)
    if name.endswith(".ipynb"):
        return _in_notebook(text, public_classes)
    if name in MANIFESTS:
        readings = [
            (Document(text, Flavour(data=True)), strict._replace(visibility=name[0] == "."))
        ]
    elif _DATA_FILE.search(name):
        readings = [(Document(text, Flavour(data=True)), Scrutiny()), (Document(text), Scrutiny())]
    elif _PROGRAM.search(name):
        readings = [(_without_statements(Document(text)), strict)]
    else:
        readings = [(document, strict)]
        if text != document.text:
            readings.append((Document(text, document.flavour), strict))
    return min((found for reading in readings for found in _declarations(*reading)), default=None)


def readable_text(name: str, data: bytes) -> str:
    """The words that a file holds: a notebook's cells, or UTF-16 that lacks its mark."""
    text = decoded(data).text
    if name.lower().endswith(".ipynb") and (parts := notebook_parts(text)):
        return "\n\n".join(part for name, part in parts if name.startswith("cell"))
    return text.replace("\0", "") if "\0" not in text or _is_wide(data) else ""


def _is_wide(data: bytes) -> bool:
    """Every other byte is zero, as in UTF-16 without its mark."""
    fewer, more = sorted((data[::2].count(0), data[1::2].count(0)))
    return more * 3 > len(data) and fewer * 50 < len(data)


def _declarations(document: Document, how: Scrutiny, depth: int = 0) -> Iterator[Declaration]:
    yield from declarations(document, how)
    yield from loose_scan.in_text(document, how)
    # A comment hides a marking from readers, not from the gate. Nor does a fence that stays open.
    hidden = [(comment.line, comment.text) for comment in document.comments]
    unclosed = (code for code in document.code if not code.is_closed)
    hidden += [(c.start + 2, "\n".join(document.lines[c.start + 1 : c.stop])) for c in unclosed]
    for line, text in hidden if depth < 3 else ():
        if may_declare(text):
            found = _declarations(document.part(text), how, depth + 1)
            yield from (each._replace(line=each.line + line - 1) for each in found)


def _without_statements(program: Document) -> Document:
    """An assignment or a string only mentions the tag. A comment or front matter declares."""
    front = program.lines[: program.front.body_start] if program.front.start else []
    rest = ("" if re.search("[\"'=,;{]", line) else line for line in program.lines[len(front) :])
    own = (
        line.strip() if "taxonomy" in line.lower() or line.startswith(("#", "//")) else ""
        for line in rest
    )
    return Document("\n".join([*front, *own]))


def _in_notebook(text: str, public_classes: Collection[str]) -> Declaration | None:
    parts = notebook_parts(text)
    if parts is None:
        return loose_scan.in_binary(text)
    found = (declared_in(Document(part), name, public_classes) for name, part in parts)
    return next((each._replace(line=1) for each in found if each), None)
