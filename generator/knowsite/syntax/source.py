"""Reads and rewrites Markdown source where the gate and the readers cannot go by its tree."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from knowsite.syntax.lines import Line

_ONE_LINE_COMMENT = re.compile(r"<!--[^\n]*?-->")
_DISGUISE = "<\ue000--"
# These three open with the end of the line above, which is much quicker to find than a `^`.
_WRAPPER = re.compile(
    r"""\n (?:
        (?: \$\$ | </?video\b[^<>\n]*+> ) [ ]*+ $  # what these hold is no text of the page
      | <(?!pre|code|textarea|meta|img)[a-z]++[^<>\n]*+> [ ]*+ (?= \n [ ]*+ [^\s<] )  # raw HTML
      | (?: [-*+•] | \d++\. ) [ ] (?: \[[xX]\][ ] )? (?= \#++[ ] | !\[\] | \[//\]: | ---$ )
      | [ \t]++ (?= \{%-?[ ]*+comment )  # Liquid hides it at any indent
      | (?<=\S\n) [ \t]++ (?= \#++[ ] | ---++$ | ===++$ )  # an indented heading
      | [-*+][ ] (?= (?:.++\n){2,4} [ :]*+ -++ [ :]*+ \| )  # a list that swallows a table
      | (?: \d++\.[ ] )? \[\w++\]:[ ] (?= \S+ lore $ )  # read as a link's definition
    )""",
    re.M | re.X,
)
_UNDERLINED_FIELD = re.compile(r"(\n[^\n:]{1,60}+:[^\n]++\n)[> ]*+===++$", re.M)
_BOX = re.compile(r"\n!!! [^\n]*+((?:\n(?: {4}[^\n]*+|(?=\n)))*+)")
_SNIPPET = re.compile(r"""[ \t]*+-++8<-++(?:[ \t]++(["'])(.+)\1)?$""")
_PART_OF_FILE = re.compile(r":[\w:,-]*+$")
# A shell's `echo` writes a whole entry on one line, with `\n` where the line ends should be.
_ESCAPED_ENTRY = re.compile(r"(?:\\n)*+#{1,4} .*?\\n(?:\\n)?\*\*")
_ESCAPED_END = re.compile(r"(`[^`]*+`)|\\n")
# Not `git@host:path`, nor the user in a URL.
_ADDRESS = r"(?<![\w.+%/-])[\w.+%-]{1,64}+(?:@|&#64;)(?:[\w-]++\.)+[^\W\d_]{2,24}+(?![\w-]|:\w)"
ADDRESS = re.compile(_ADDRESS)
_LINKED = re.compile(
    rf"\[([^\[\]]*+)\]\(mailto:{_ADDRESS}[^()]*+\)|<a href=.mailto:{_ADDRESS}[^<>]*+>([^<>]*+)</a>"
)
_BRACKETED = re.compile(rf" ?(?:\\?<|&lt;|\()(?:mailto:)?{_ADDRESS}(?:\\?>|&gt;|\))")
_AS_AN_ITEM = re.compile(
    rf"([\[,:] ?)(?:{_ADDRESS}, ?)++"
)  # its comma goes too, or YAML would break
_BARE = re.compile(rf"(?:mailto:)?{_ADDRESS}")
_DEFINITION = re.compile(r"( {0,3}\[[^\[\]]++\]:) *+<?mailto:")


def snippets_in(text: str) -> Iterator[tuple[int, str]]:
    """Yields the line and the file name of each `--8<--` include."""
    in_block = False
    for number, line in enumerate(text.split("\n") if "8<-" in text else (), 1):
        marker = _SNIPPET.match(line)
        if marker and not marker[2]:
            in_block = not in_block
        elif marker or in_block:
            name = (marker[2] if marker else line).strip()
            if name and not name.startswith(";"):
                yield number, _PART_OF_FILE.sub("", name[:4096])


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields the lines that were meant, each with the number of the line that holds it."""
    for number, line in enumerate(text.split("\n"), 1):
        if _ESCAPED_ENTRY.match(line):
            line = _ESCAPED_END.sub(lambda found: found[1] or "\n", line)
        yield from ((number, part) for part in line.split("\n"))


def unescaped(text: str) -> str:
    """Splits each entry that was written on one line, with escapes for its line ends."""
    return "\n".join(line for _, line in numbered_lines(text)) if "\\n" in text else text


def defines_an_address(line: str) -> bool:
    """Whether it is a link's definition, as `[web]: mailto:web@example.org` is."""
    return _DEFINITION.match(line) is not None


def line_without_addresses(line: str) -> str:
    """Takes out each address with its brackets. The words of a link stay."""
    if definition := _DEFINITION.match(line):
        return f"{definition[1]} #"
    line = _LINKED.sub(lambda link: link[1] or link[2] or "", line)
    return _BARE.sub("", _AS_AN_ITEM.sub(r"\1", _BRACKETED.sub("", line)))


def keeping_added_comments(source: str, written: str, edit: Callable[[str], str]) -> str:
    """Hides from `edit` the one-line comments that `written` lacks: a plugin's placeholders."""

    def disguised(comment: re.Match[str]) -> str:
        return comment[0] if comment[0] in written else _DISGUISE + comment[0][4:]

    return edit(_ONE_LINE_COMMENT.sub(disguised, source)).replace(_DISGUISE, "<!--")


def unwrapped(source: str, start: int) -> str:
    """Frees the Markdown that a tag, a formula, a box or an indent keeps from being read as such.

    `start` is the body's first line, and no line moves. A page shows such text as it was
    typed, but its author may have meant a field.
    """
    lines = source.split("\n")
    for at in range(start, len(lines)):
        if lines[at].strip() and not lines[at].startswith(("    ", "\t")):
            break
        lines[at] = lines[at].removeprefix("\t").removeprefix("    ")
    text = _BOX.sub(lambda box: "\n" + box[1].replace("\n    ", "\n"), "\n".join(["", *lines]))
    text = _WRAPPER.sub("\n", text)
    return (_UNDERLINED_FIELD.sub(r"\1", text) if "===" in text else text)[1:]


def as_markdown(source: Sequence[str], lines: Iterable[Line]) -> str:
    """Rewrites the headings of another markup's source, and empties its code. No line moves.

    Lines that only an indent makes code are kept.
    """
    written = list(source)
    for line in lines:
        if line.kind == "heading" or (line.kind == "code" and line.code_start > line.at):
            written[line.at : line.stop] = [""] * len(written[line.at : line.stop])
        if line.kind == "heading":
            written[line.at] = f"{'#' * line.level} {line.text}"
    return "\n".join(written)


def realigned(before: str, after: str) -> str:
    """Pads each cell that has lost characters, since a grid table's borders must line up."""
    lines = after.split("\n")
    for at, (old, new) in enumerate(zip(before.split("\n"), lines, strict=False)):
        if old != new and old.lstrip().startswith("|") and old.count("|") == new.count("|"):
            cells = zip(old.split("|"), new.split("|"), strict=True)
            lines[at] = "|".join(now.rstrip().ljust(len(was)) for was, now in cells)
    return "\n".join(lines)
