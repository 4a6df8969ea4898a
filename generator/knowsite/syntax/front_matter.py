"""Finds the block of keys at the top of a text, however an editor or a generator delimits it."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from frontmatter.default_handlers import BaseHandler

from knowsite.model.limits import MAX_FRONT_MATTER_BYTES
from knowsite.safe_yaml import YamlLimit
from knowsite.syntax.field import Field
from knowsite.syntax.keys import key_fields
from knowsite.syntax.parsers import Problem

_PREAMBLE = re.compile(r"(?:\s++|<!--(?:[^-]++|-(?!->))*+-->)*+")
_KEY = re.compile(r"""\s*+(?:\? |"[^"]*+":|[{"']*+[\w$@][\w $@./()-]{0,80}+["']?\s*+[:：=])""")


class FrontMatter(NamedTuple):
    fields: tuple[Field, ...] = ()
    start: int = 0  # its lines, without the delimiters
    stop: int = 0
    body_start: int = 0  # the line after it
    problems: tuple[Problem, ...] = ()
    further: tuple["FrontMatter", ...] = ()  # blocks right below it, which the body keeps


class _Handler(BaseHandler):
    """Reads a block of keys as text, with line numbers.

    The library's own handlers read `0010` as 8, and keep no lines.
    """

    FM_BOUNDARY = re.compile(
        r"^ ?(?:-{3,}+|\+\+\+|;;;|\.\.\.) ?(?:ya?ml|toml|json)?[ \t\xa0]*+(?:#.*)?$", re.M
    )

    def lines_inside(self, text: str) -> tuple[list[str], bool]:
        """Returns the lines after the opening delimiter, and whether a closing one ends them."""
        try:
            return self.split(text)[0].split("\n")[1:-1], True
        except ValueError:
            return text.split("\n")[1:], False

    def read(self, lines: list[str], start: int, closer: int = 0) -> FrontMatter:
        """Reads the fields in these lines.

        `closer` is the number of lines that the closing delimiter takes.
        """
        try:
            if sum(map(len, lines)) > MAX_FRONT_MATTER_BYTES:
                size = f"{MAX_FRONT_MATTER_BYTES // 1024} KiB"
                raise YamlLimit(start + 1, f"is larger than the limit of {size}")
            fields, problems = key_fields(lines, start)
        except YamlLimit as limit:
            message = f"the front matter {limit}; write fewer and plainer values"
            fields, problems = [], [Problem("limit", start + 1, message)]
        stop = start + len(lines)
        return FrontMatter(tuple(fields), start, stop, stop + closer, tuple(problems))


_HANDLER = _Handler()


def read_front_matter(text: str) -> FrontMatter:
    first, *further = list(_blocks(text)) or [FrontMatter()]
    return first._replace(further=tuple(further)) if further else first


def read_data(text: str) -> FrontMatter:
    """Reads a whole YAML, JSON or TOML file as front matter."""
    return _HANDLER.read(text.split("\n"), 0)


def _blocks(text: str) -> Iterator[FrontMatter]:
    line = 0
    for _ in range(4):
        skipped = found.end() if (found := _PREAMBLE.match(text)) else 0
        line, text = line + text.count("\n", 0, skipped), text[skipped:]
        block = _delimited(text, line) if _HANDLER.detect(text) else _braced(text, line)
        if block is None:
            return
        yield block
        used = block.body_start - line
        line, text = block.body_start, "".join(text.split("\n", used)[used:])


def _delimited(text: str, line: int) -> FrontMatter | None:
    lines, is_closed = _HANDLER.lines_inside(text)
    length = _length(lines, is_closed)
    if is_closed and length == len(lines):
        block = _HANDLER.read(lines, line + 1, 1)
        faults = _toml_faults(lines, line + 1) if text.startswith("+++") and block.fields else ()
        return block._replace(problems=(*block.problems, *faults))
    if not any(map(_KEY.match, lines[:length])):
        return None  # a horizontal rule
    block = _HANDLER.read(lines[:length], line + 1)
    message = f"the front matter is not closed; add a line of `{text[:3]}` after its last key"
    return block._replace(problems=(Problem("front-matter", line + 1, message), *block.problems))


def _toml_faults(lines: list[str], start: int) -> Iterator[Problem]:
    """Yields a problem if the lines are not valid TOML.

    The keys are read line by line in any case, so a fault hides no marking.
    """
    try:
        tomllib.loads("\n".join(lines))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        stated = re.search(r"at line (\d+)", str(error))
        message = "this line is not valid TOML; close its quotes and brackets"
        yield Problem("front-matter", start + (int(stated[1]) if stated else len(lines)), message)


def _braced(text: str, line: int) -> FrontMatter | None:
    """Reads front matter that is a JSON object, as Hugo does."""
    if not text.startswith("{") or not text[1:200].lstrip().startswith('"'):
        return None
    lines = text.split("\n")
    ends = (n for n, each in enumerate(lines) if each.rstrip() == "}" or (not n and "}" in each))
    return _HANDLER.read(lines[: next(ends, len(lines)) + 1], line)


def _length(lines: list[str], is_closed: bool) -> int:
    """Counts the lines of front matter. A later rule in the body does not close the block."""
    if is_closed and lines and "" not in lines and _KEY.match(lines[0]):
        return len(lines)
    gap = None  # the first blank line since the last key
    for index, line in enumerate(lines):
        here = index if gap is None else gap
        if not line.strip():
            gap = here
        elif _KEY.match(line) and (is_closed or gap is None):
            gap = None
        elif not is_closed:
            if gap is not None or line[0] not in " \t-":
                return here
        elif line[0] not in " \t-[]{}#" and (gap is not None or not index):
            return here
    return len(lines)
