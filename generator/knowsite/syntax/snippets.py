"""The files that `pymdownx.snippets` would put into a text. It looks in code too."""

from collections.abc import Iterator

from knowsite.regexes import regex

_SNIPPET = regex(r"""[ \t]*+-++8<-++(?:[ \t]++(["'])(.+)\1)?$""")
_PART_OF_FILE = regex(r":[\w:,-]*+$")


def snippets_in(text: str) -> Iterator[tuple[int, str]]:
    in_block = False
    for number, line in enumerate(text.split("\n") if "8<-" in text else (), 1):
        marker = _SNIPPET.match(line)
        if marker and not marker[2]:
            in_block = not in_block
        elif marker or in_block:
            name = (marker[2] if marker else line).strip()
            if name and not name.startswith(";"):
                yield number, _PART_OF_FILE.sub("", name[:4096])
