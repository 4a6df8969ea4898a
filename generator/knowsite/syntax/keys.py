"""The keys of a block, with every value as text.

YAML decides where it can. Where it cannot, a key's value is the rest of its line, so
`title: Money: cents` and `paths: [**/*.py]` work.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from knowsite.safe_yaml import Node, YamlError, YamlLimit, parse_yaml
from knowsite.syntax.elements import Span
from knowsite.syntax.field import Field
from knowsite.syntax.hidden import without_comments
from knowsite.syntax.parsers import Problem
from knowsite.syntax.text import Text
from knowsite.vocabulary import meaning_of

_KEY = re.compile(r"""["']?([\w$@][\w $@./()-]{0,80}?)["']?[ \t]*+([:：=])[ \t]*+""")
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
_ITEM = re.compile(rf"\s*+((?:{_QUOTED})\s*+(?=,|\Z)|(?:\{{[^{{}}]*+\}}|[^,])*+),?")
_COMMENT = re.compile(rf"(?<![^\s\[,])(?:({_QUOTED})|#.*)")
_CLOSERS = {'"': '"', "'": "'", "[": "]", "{": "}"}


def key_fields(lines: Sequence[str], start: int) -> tuple[list[Field], list[Problem]]:
    """Reads a block of keys into fields.

    `start` is the index of the first line in its file. Raises YamlLimit.
    """
    lines = list(map(_trimmed, lines))
    if (fields := _yaml_fields(lines, start)) is not None:
        return fields, []
    fields, problems = [], []
    for at, own in _keys(lines, start):
        key = _KEY.match(own[0], _margin(own[0]))
        if key is None and own[0].startswith("["):  # a TOML table
            fields.append(_field(own[0].strip("[] "), "", at))
        elif key is None:
            message = "this line of front matter is not read; write `key: value`, or indent it"
            problems.append(Problem("front-matter", at + 1, message))
        elif key[2] == ":" and (parsed := _yaml_fields(own, at)):
            fields += parsed
        else:
            fields.append(_line_field(key, own, at))
            problems += [_problem(key, own, at)] if key[2] != "=" else ()
    return fields, problems


def fields_inside(field: Field) -> list[Field]:
    """Returns the keys at any depth below a field, or in a value that is a JSON object."""
    if not field.in_body:
        return list(_nested_fields(field.node)) if field.node else []
    return [each for top in json_fields(field) for each in (top, *fields_inside(top))]


def json_fields(field: Field) -> list[Field]:
    """Returns the keys of a value that is a JSON object."""
    if (text := field.text.strip("` ")).startswith('{"'):
        with suppress(YamlError):
            pairs = parse_yaml(text, field.line).pairs or ()
            return [_node_field(*pair)._replace(form="nested", where=None) for pair in pairs]
    return []


def split_list(text: str) -> list[str]:
    """Splits at commas that are outside quotes and braces."""
    return [value for item in _ITEM.findall(text) if (value := _unquoted(item.strip()))]


def item_mark(line: str) -> str:
    """Returns the indent and the hyphen with which a line of YAML opens an item, if it does."""
    return line[: _margin(line) + 2] if line.lstrip().startswith("- ") else ""


def may_have_a_comment(line: str) -> bool:
    return "#" in line


def is_blank_or_a_comment(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def _nested_fields(node: Node) -> Iterator[Field]:
    for item in node.items or ():
        yield from _nested_fields(item)
    for key, value in node.pairs or ():
        yield _node_field(key, value)._replace(form="nested")
        yield from _nested_fields(value)


def _field(name: str, text: str, at: int, span: Span | None = None) -> Field:
    return Field(name, meaning_of(name), Text(text), at + 1, "front", span)


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())


def _trimmed(line: str) -> str:
    return line.replace("\xa0", " ").rstrip()


def _yaml_fields(lines: Sequence[str], start: int) -> list[Field] | None:
    try:
        top = parse_yaml("\n".join(lines), start + 1)
    except YamlLimit:
        raise
    except YamlError:
        return None
    if top.pairs is None:
        return None if top.text else list(_nested_fields(top))
    return [_as_written(_node_field(key, value), lines, start) for key, value in top.pairs]


def _node_field(key: Node, value: Node) -> Field:
    name, text = key.text or "", Text(_text_of(value))
    span = Span(value.line - 1, value.column, value.last - 1, value.end_column)
    items = None if value.items is None else tuple(filter(None, map(_text_of, value.items)))
    is_flat = all(item.text is not None for item in value.items or [value])
    node = None if is_flat else value
    return Field(name, meaning_of(name), text, key.line, "front", span, items, node)


def _as_written(field: Field, lines: Sequence[str], start: int) -> Field:
    """Restores the text of a value that YAML took for a tag or a collection.

    YAML takes apart what its author meant as text: `!urgent`, `{draft}`, `[WIP]`.
    """
    span = field.span
    if not span or not span.start == span.last == field.line - 1:
        return field
    written = lines[span.start - start][span.column : span.end_column]
    is_tag = written.startswith("!") and not written.startswith("!!")
    is_text = is_tag or (written.startswith(("[", "{", "“")) and "<!--" not in written)
    return field._replace(text=Text(_unquoted(written))) if is_text else field


def _text_of(node: Node) -> str:
    if node.pairs is not None:
        return " ".join(f"{key.text}: {_text_of(value)}".strip() for key, value in node.pairs)
    if node.items is not None:
        return ", ".join(filter(None, map(_text_of, node.items)))
    return " ".join(without_comments(node.text or "").split())


def _keys(lines: Sequence[str], start: int) -> list[tuple[int, list[str]]]:
    """Returns each top-level line, with the lines that it indents."""
    indent = _margin(lines[0])
    found: list[tuple[int, list[str]]] = []
    for at, line in enumerate(lines, start):
        if found and (
            not line or _margin(line) > indent or line.lstrip().startswith(("-", "]", "#", "* "))
        ):
            found[-1][1].append(line)
        elif line and not line.lstrip().startswith("#"):
            found.append((at, [line]))
    return found


def _line_field(key: re.Match[str], own: Sequence[str], at: int) -> Field:
    parts = [_COMMENT.sub(r"\1", part).strip() for part in (own[0][key.end() :], *own[1:])]
    span = None if any(parts[1:]) else Span(at, key.end(), at, key.end() + len(parts[0]))
    field = _field(key[1], without_comments(" ".join(filter(None, parts))).strip(), at, span)
    below = [(line, part) for line, part in enumerate(parts[1:], at + 2) if part and not parts[0]]
    names = ((line, _KEY.match(part.removeprefix("- "))) for line, part in below)
    pairs = tuple(
        (Node(line, name[1]), Node(line, _unquoted(name.string[name.end() :])))
        for line, name in names
        if name
    )
    field = field._replace(node=Node(at + 1, pairs=pairs) if pairs else None)
    if below and all(part.startswith(("- ", "-\t", "* ")) for _, part in below):
        items = tuple(_unquoted(without_comments(part[2:]).strip()) for _, part in below)
        return field._replace(text=Text(", ".join(items)), items=items)
    inner = field.text[1:-1]
    if (
        field.text == f"[{inner}]"
        and inner.find("]") >= inner.find("[")
        and ("[" in inner or "]" not in inner)
    ):
        return field._replace(items=tuple(split_list(inner)))
    return field._replace(text=Text(_unquoted(field.text)))


def _problem(key: re.Match[str], own: Sequence[str], at: int) -> Problem:
    value = " ".join((own[0][key.end() :], *own[1:]))
    if (closer := _CLOSERS.get(value[:1])) and closer not in value[1:]:
        message = f"this value opens with {value[0]} and is never closed; end it with {closer}"
        return Problem("front-matter", at + 1, message)
    message = "this value is not valid YAML, so it is read as plain text; put it in quotes"
    return Problem("not-yaml", at + 1, message)


def _unquoted(text: str) -> str:
    ends = text[:1] + text[-1:]
    is_quoted = len(text) > 1 and ends in ('""', "''", "“”") and ends[1] not in text[1:-1]
    return text[1:-1] if is_quoted else text
