"""Classes a file by what it says."""

import json
import posixpath
import re
from collections.abc import Collection, Iterator
from typing import Any

from knowsite.document import Document, Flavour
from knowsite.gate import loose_scan
from knowsite.gate.markings import Declaration, MarkingRules, declarations
from knowsite.gate.typos import is_near, may_declare, undisguised
from knowsite.sources.decode import CODE_PAGES, Decoded, decoded, text_in
from knowsite.sources.record_names import is_template_folder, may_be_template, stem_of

PUBLIC_CLASSES = ("world", "skills", "mission")
MATERIAL_META = (".meta.yml", ".meta.yaml")
MANIFESTS = ("manifest.yaml", "manifest.yml", *MATERIAL_META)

_DATA_FILE = re.compile(r"\.(?:ya?ml|jsonl?|toml)(?:[.~](?!md$|markdown$)|$)")
_PROGRAM = re.compile(r"\.(?:py|[cm]?[jt]sx?|go|rs|rb|java|kt|cs|c|h|cpp|php|swift|sh|sql)$")
_PROSE = re.compile(r"\.(?:md|markdown|mdx|mdc|mdown|mkd|txt|rst|adoc|asciidoc|org|html?|svg)\b")
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF", b"wOF")


def is_media(data: bytes) -> bool:
    """Whether the bytes are a picture, a font or a PDF, in which nothing is read."""
    return data.startswith(_MEDIA) and b"\0" in data


def is_plainly_unmarked(data: bytes) -> bool:
    """Whether the bytes are sound UTF-8 and lack the words of a marking, as most files do."""
    text = text_in(data, "utf-8")
    return "\0" not in text and "\ufffd" not in text and not may_declare(undisguised(text))


def is_like_a_template(path: str) -> bool:
    return may_be_template(stem_of(path)) or any(map(is_template_folder, path.split("/")))


def other_readings(data: bytes, content: Decoded) -> set[str]:
    """The texts that the bytes would be, should the guess of their encoding be wrong."""
    encodings = () if content.is_unicode else ("utf-8-sig", *CODE_PAGES)
    return {text_in(data, encoding) for encoding in encodings} - {content.text}


def declared_in_bytes(
    data: bytes, name: str, public_classes: Collection[str]
) -> Declaration | None:
    content = decoded(data)
    text = content.text
    if content.is_binary:
        if is_media(data):
            return None
        text = text.replace("\0", "")
        if not _is_wide(data):
            found = loose_scan.in_binary(text)
            return found or declared_in(Document(text[:4096]), name, public_classes)
    texts = (text, *sorted(other_readings(data, content)))
    return next(filter(None, (declared_in(Document(t), name, public_classes) for t in texts)), None)


def declared_in(
    document: Document, path: str, public_classes: Collection[str], *, tags_anywhere: bool = False
) -> Declaration | None:
    """The first marking of a text, where `path` is that of its file."""
    text, name = undisguised(document.text), posixpath.basename(path).lower()
    if not may_declare(text):
        return None
    in_any_text = tags_anywhere or document.flavour.vault
    strict = MarkingRules(public_classes, True, in_any_text, menus=is_like_a_template(path))
    if name.endswith(".ipynb"):
        return _in_notebook(text, public_classes)
    if name in MANIFESTS:
        data = Document(text, Flavour("data"))
        if name[0] != "." and _is_another_tools(data):
            strict = MarkingRules()
        readings = [(data, strict._replace(visibility=name[0] == "."))]
    elif _DATA_FILE.search(name):
        readings = [
            (Document(text, Flavour("data")), MarkingRules()),
            (Document(text), MarkingRules()),
        ]
    elif _PROGRAM.search(name):
        readings = [(_without_statements(Document(text)), strict)]
    elif name and not _PROSE.search(name):  # a note under another name, or some language's source
        readings = [(Document(text), strict._replace(visibility=False))]
        readings.append((_without_settings(Document(text)), strict))
    else:
        readings = [(document, strict)]
        if text != document.text:
            readings.append((Document(text, document.flavour), strict))
        if document.flavour.is_foreign:
            readings.append((readings[-1][0].as_markdown(), strict))
    return min((found for reading in readings for found in _declarations(*reading)), default=None)


def readable_text(name: str, data: bytes) -> str:
    """The words that a file holds: a notebook's cells, or UTF-16 that lacks its mark."""
    text = decoded(data).text
    if name.lower().endswith(".ipynb") and (parts := notebook_parts(text)):
        return "\n\n".join(part for name, part in parts if name.startswith("cell"))
    return text.replace("\0", "") if "\0" not in text or _is_wide(data) else ""


def _is_wide(data: bytes) -> bool:
    """Whether every other byte is zero, as in UTF-16 without its mark."""
    fewer, more = sorted((data[::2].count(0), data[1::2].count(0)))
    return more * 3 > len(data) and fewer * 50 < len(data)


def _declarations(document: Document, how: MarkingRules, depth: int = 0) -> Iterator[Declaration]:
    yield from declarations(document, how)
    yield from loose_scan.in_text(document, how)
    if document.flavour.is_foreign and not document.is_readable:
        yield from loose_scan.in_unread(document)
    # A comment hides a marking from readers, not from the gate. Nor does code that was not meant.
    hidden = [(comment.line, comment.text) for comment in document.comments]
    doubtful = (line for line in document.lines if line.is_unclosed or line.is_indented_in_html)
    hidden += [(code.code_start + 1, str(code.text)) for code in doubtful]
    for line, text in hidden if depth < 3 else ():
        if may_declare(text):
            found = _declarations(document.hidden_part(text), how._replace(menus=True), depth + 1)
            yield from (each._replace(line=each.line + line - 1) for each in found)


def _is_another_tools(manifest: Document) -> bool:
    """Whether it lacks the keys of a pack, as a Kubernetes manifest does."""
    keys = [field.name.lower() for field in manifest.front.fields]
    return not any(
        key in ("files", "atoms") or may_declare(key) or is_near(key, "taxonomy") for key in keys
    )


def _without_settings(source: Document) -> Document:
    """Blanks the assignments, and the members of a block, below any front matter."""
    start = source.front.body_start
    own = ("" if re.search(r"^\s|[\"'=;{]", line) else line for line in source.source[start:])
    return Document("\n".join([*source.source[:start], *own]))


def _without_statements(program: Document) -> Document:
    """Blanks a program's lines, but for those that can hold a marking.

    An assignment or a string only mentions the tag. A comment or front matter declares.
    """
    front = program.source[: program.front.body_start] if program.front.start else []
    rest = ("" if re.search("[\"'=,;{]", line) else line for line in program.source[len(front) :])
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


def notebook_parts(text: str) -> list[tuple[str, str]] | None:
    """Splits a notebook into its metadata and its cells. None if it is damaged.

    Each part comes with the name of a file of that kind.
    """
    try:
        notebook = json.loads(text)
        parts = [_metadata(notebook)]
        for cell in notebook["cells"]:
            name = "cell.py" if cell.get("cell_type") == "code" else "cell.md"
            parts += [(name, "".join(cell.get("source", ""))), _metadata(cell)]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    return parts


def _metadata(owner: Any) -> tuple[str, str]:
    """Returns the metadata of a notebook or a cell, as a file's name and text.

    Tools read it as front matter. The state of widgets can be megabytes, and marks nothing.
    """
    keys = {key: value for key, value in owner.get("metadata", {}).items() if key != "widgets"}
    return ".meta.yml", json.dumps(keys, indent=1)
