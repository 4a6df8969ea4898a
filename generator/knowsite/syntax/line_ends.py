"""Restores the line ends of a section that was written on one line, with `\\n` for each."""

from collections.abc import Iterator

from knowsite.regexes import regex

# A shell's `echo` writes a whole entry on one line, with `\n` where the line ends should be.
_ESCAPED_ENTRY = regex(r"(?:\\n)*+#{1,4} .*?\\n(?:\\n)?\*\*")
_ESCAPED_END = regex(r"(`[^`]*+`)|\\n")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields the lines that were meant, each with the number of the line that holds it."""
    for number, line in enumerate(text.split("\n"), 1):
        if _ESCAPED_ENTRY.match(line):
            line = _ESCAPED_END.sub(lambda found: found[1] or "\n", line)
        yield from ((number, part) for part in line.split("\n"))


def unescaped(text: str) -> str:
    return "\n".join(line for _, line in numbered_lines(text)) if "\\n" in text else text
