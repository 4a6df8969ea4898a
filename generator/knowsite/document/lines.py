"""The marks that open a line of Markdown, for whoever reads a `Document` line by line."""

from knowsite.regexes import regex

ITEM = regex(r"(\s*+)(?:[-*+•–]|\d{1,9}[.)])(?:\s++|$|(?=\[))")
BOLD_LABEL = regex(r"(?P<bullet>[-*+] ++)?\*\*(?P<name>[^*]{1,300}?)(?:[:：]\*\*|\*\* ?[:：])\s*+")
_MARKS = regex(r"[\s>]*+((?:[-*+•]|\d{1,3}[.)])\s++(?:\[[xX]\] )?)?")
_CELL = regex(r"(?:\\.|[^\\|])*+\\?")


def text_start(line: str) -> int:
    """The column after the marks of quotes and of a list item."""
    return found.end() if (found := _MARKS.match(line)) else 0


def without_marks(line: str) -> str:
    return line[text_start(line) :]


def is_item(line: str) -> bool:
    return bool((found := _MARKS.match(line)) and found[1])


def is_numbered_item(line: str) -> bool:
    return line.lstrip()[:1].isdecimal() and is_item(line)


def margin(line: str) -> int:
    return len(line) - len(line.lstrip())


def is_rule(line: str) -> bool:
    marks = line.strip()
    return len(marks) > 2 and marks[0] in "-*_" and not marks.strip(f"{marks[0]} ")


def is_table_ruler(line: str) -> bool:
    return "-" in line and not line.strip("|:-> \t\xa0")


def cell_spans(row: str) -> list[tuple[int, int]]:
    """The columns between which each cell's text stands."""
    start, end = len(row) - len(row.lstrip("> \t")), len(row.rstrip())
    start += row.startswith("|", start)
    spans = []
    while start < end and (cell := _CELL.match(row, start, end)):
        first = start + margin(cell[0])
        spans.append((first, first + len(cell[0].strip())))
        start = cell.end() + 1
    return spans


def cells_of(row: str) -> list[str]:
    return [row[start:end].replace("\\|", "|") for start, end in cell_spans(row)] or [""]
