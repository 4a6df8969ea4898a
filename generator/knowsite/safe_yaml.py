"""YAML from a user's file, as text values with their lines, within the stated limits."""

from typing import NamedTuple

import yaml

from knowsite.model.limits import MAX_NESTING, MAX_YAML_NODES

Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TOO_DEEP = f"is nested more than {MAX_NESTING} levels deep"


class YamlError(Exception):
    """A text is not usable YAML.

    Its message never quotes the text, which may be private.
    """

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class YamlLimit(YamlError):
    """The text is valid as far as it was read, but too deep or too large."""


class Node(NamedTuple):
    """A YAML value, with its position.

    A mapping keeps repeated keys, as (key, value) pairs; `0010` stays text.
    """

    line: int
    text: str | None = None
    items: tuple["Node", ...] | None = None
    pairs: tuple[tuple["Node", "Node"], ...] | None = None
    column: int = 0
    last: int = 0  # the line and the column at which it ends
    end_column: int = 0

    def get(self, key: str) -> "Node | None":
        return next((value for name, value in self.pairs or () if name.text == key), None)


def parse_yaml(text: str, first_line: int = 1) -> Node:
    """Parses a text into nodes whose lines count from `first_line`. Raises YamlError."""
    try:
        # Only an alias multiplies values, and each level of nesting needs a sign of its own.
        if "*" in text or len(text) > MAX_YAML_NODES or sum(map(text.count, "[{-?:")) > MAX_NESTING:
            check_limits(text, first_line)
        top = yaml.compose(text, Loader)
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        line = first_line + (mark.line if mark else 0)
        if "nesting depth" in str(getattr(error, "problem", "")):  # libyaml's own, higher limit
            raise YamlLimit(line, _TOO_DEEP) from None
        raise YamlError(line, "is not valid YAML") from None
    return _convert(top, first_line) if top else Node(first_line)


def check_limits(text: str | bytes, first_line: int = 1) -> None:
    """Raises YamlLimit for a document that is too deep or too large.

    It measures the document from its events, before anything is built or expanded.
    """
    anchors: dict[str, tuple[int, int]] = {}  # name to its node count and height
    opened: list[tuple[str | None, int]] = []
    heights: list[int] = [0]
    total = 0
    for event in yaml.parse(text, Loader):
        line = first_line + (event.start_mark.line if event.start_mark else 0)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            heights.append(0)
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, before), height = opened.pop(), heights.pop() + 1
            heights[-1] = max(heights[-1], height)
            if anchor:
                anchors[anchor] = (total - before, height)
        elif isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise YamlLimit(line, "has a YAML alias that contains itself")
            size, height = anchors.get(event.anchor or "", (1, 0))
            total += size
            heights[-1] = max(heights[-1], height)
        else:
            total += 1
        if len(opened) + heights[-1] > MAX_NESTING:
            raise YamlLimit(line, _TOO_DEEP)
        if total > MAX_YAML_NODES:
            raise YamlLimit(line, f"expands to more than {MAX_YAML_NODES:,} YAML values")


def _convert(node: yaml.Node, first_line: int) -> Node:
    start, end = node.start_mark, node.end_mark
    text, items, pairs = None, None, None
    if isinstance(node, yaml.MappingNode):
        pairs = tuple((_convert(k, first_line), _convert(v, first_line)) for k, v in node.value)
    elif isinstance(node, yaml.SequenceNode):
        items = tuple(_convert(item, first_line) for item in node.value)
    else:
        text = node.value
    line, last = first_line + start.line, first_line + end.line
    return Node(line, text, items, pairs, start.column, last, end.column)
