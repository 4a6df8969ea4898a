"""The tags of a text: the items of its fields of tags, and its `#words`."""

from collections.abc import Iterator, Sequence

from knowsite.document.inline import plain
from knowsite.document.key_values import split_list
from knowsite.document.lines import is_item, text_start
from knowsite.document.parts import Field, Tag
from knowsite.regexes import regex

_HASHTAG = regex(
    r"""#(?<![\w&/#]#)(?<!\]\(#)([^\W\d_][\w-]*+(?: ?[:=] ?["']?[\w-]++|/[\w-]++)*+)"""
)


def items_of(field: Field) -> Sequence[str]:
    """A value as a list of plain texts."""
    if field.items is not None:
        return field.items
    text = plain(field.text) if field.markdown else field.text
    items = split_list(text.strip("[]{} ").replace(";", ","))
    if len(items) == 1 and items[0].startswith("#"):
        items = items[0].split()
    return [item.lstrip("#") or item for item in items]


def hashtags(prose: str, first_line: int) -> Iterator[Tag]:
    """One labels its text on a bullet, or where no sentence goes on around it."""
    lines = [*prose.split("\n"), ""] if _HASHTAG.search(prose) else []
    in_item, looked_at = False, -1
    for at, line in enumerate(lines):
        if "#" not in line or not _HASHTAG.search(line):
            continue
        verdicts = (_is_in_an_item(lines, above) for above in range(at, looked_at, -1))
        in_item, looked_at = next((v for v in verdicts if v is not None), in_item), at
        bare = _HASHTAG.sub(lambda tag: " " * len(tag[0]), line)
        first, last = text_start(bare), len(bare.rstrip(" \t\1|)*_\"'"))
        for tag in _HASHTAG.finditer(line):
            ends_text = tag.start() >= last and not lines[at + 1].lstrip()[:1].islower()
            opens_text = tag.start() < first and not bare[first : first + 1].islower()
            follows_stop = (
                bare[max(tag.start() - 20, 0) : tag.start()].rstrip().endswith((".", "|"))
            )
            is_label = in_item or ends_text or opens_text or follows_stop
            yield Tag(tag[1], first_line + at, is_label)


def _is_in_an_item(lines: Sequence[str], at: int) -> bool | None:
    """None where the line is as the one above it."""
    line = lines[at]
    if is_item(line):
        return True
    is_outside = line.startswith(("# ", "##")) or (line[:1].strip() and not lines[at - 1].strip())
    return False if is_outside else None
