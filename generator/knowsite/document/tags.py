"""The tags of a text: the items of its fields of tags, and its `#words`."""

import re
from collections.abc import Iterator, Sequence

from knowsite.document.parts import Tag
from knowsite.syntax.field import Field
from knowsite.syntax.keys import split_list
from knowsite.syntax.lines import Line

_HASHTAG = re.compile(r"""#(?<![\w&/#]#)([^\W\d_][\w-]*+(?: ?[:=] ?["']?[\w-]++|/[\w-]++)*+)""")


def items_of(field: Field) -> Sequence[str]:
    """Returns a value as a list of plain texts."""
    if field.items is not None:
        return field.items
    items = split_list(field.text.plain.strip("[]{} ").replace(";", ","))
    if len(items) == 1 and items[0].startswith("#"):
        items = items[0].split()
    return [item.lstrip("#") or item for item in items]


def hashtags(lines: Sequence[Line]) -> Iterator[Tag]:
    """Yields each `#word` outside code.

    One labels its text in an item or a cell, or where no sentence goes on around it.
    """
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if "#" not in line.text or line.kind == "code":
            continue
        goes_on = below is not None and not below.opens and below.text[:1].islower()
        for piece in line.cells or [line]:
            prose = piece.text.without("code")
            bare = _HASHTAG.sub(lambda tag: " " * len(tag[0]), piece.text)
            first, last = len(bare) - len(bare.lstrip()), len(bare.rstrip(" \t)\"'"))
            for tag in _HASHTAG.finditer(prose):
                ends_text = tag.start() >= last and not goes_on
                opens_text = tag.start() < first and not bare[first : first + 1].islower()
                follows_stop = bare[max(tag.start() - 20, 0) : tag.start()].rstrip()[-1:] in (
                    ".",
                    "|",
                )
                is_listed = bool(line.depth or line.item or (line.cells and not tag.start()))
                yield Tag(
                    tag[1], piece.at + 1, is_listed or ends_text or opens_text or follows_stop
                )
