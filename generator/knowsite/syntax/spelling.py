"""A user's words, written so that they read back as they were typed."""

import json
import posixpath
import re
from collections.abc import Iterable
from urllib.parse import quote

from knowsite.syntax.parsers import plain
from knowsite.regexes import regex
from knowsite.safe_yaml import YamlError, parse_yaml

_MARKUP = regex(r"[\\`*_\[\]<>&~$]")
_TAG = regex(r"<[A-Za-z/!?]")  # we show an unknown or unclosed one, but GitHub drops it
_ENDS_A_HEADING = regex(r"(?<= )#(?=#*$)|#(?=[^{}]*\}$)")
_NOT_PLAIN = regex(r"^[\W_]|[:#\"'`\\]\s|\s#|:$|\t")
_NOT_A_STRING = regex(r"true|false|null|yes|no|on|off|[\d_.:eE+-]+", re.I)
_ISO_DAY = regex(r"\d{4}-\d\d-\d\d")


def in_markdown(text: str) -> str:
    is_plain = plain(text) == text and not _TAG.search(text)
    escaped = text if is_plain else _MARKUP.sub(r"\\\g<0>", text)
    return _ENDS_A_HEADING.sub(r"\\\g<0>", escaped)


def in_yaml(text: str, *, in_list: bool = False) -> str:
    """Quoted where any reader of YAML, or of kontext's lines, could take it for something else."""
    is_typed = _NOT_A_STRING.fullmatch(text) and not _ISO_DAY.fullmatch(text)
    if not (is_typed or _NOT_PLAIN.search(text) or (in_list and re.search(r"[,\[\]{}?]", text))):
        try:
            if (node := parse_yaml(f"key: {text}").get("key")) and node.text == text:
                return text
        except YamlError:
            pass
    return in_quotes(text)


def in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def address(target: str, origin: str) -> str:
    """Of one file, in a link from another."""
    relative = posixpath.relpath(f"/root/{target}", posixpath.dirname(f"/root/{origin}"))
    return re.sub(r"[\s()<>\[\]%#?|\"\\:]", lambda found: quote(found[0]), relative)


def cased(word: str, like: str) -> str:
    if like.isupper() and len(like) > 1:
        return word.upper()
    return word.lower() if like.islower() else word[:1].upper() + word[1:].lower()


def with_lines(text: str, at: int, lines: Iterable[str], replacing: int = 0) -> str:
    """`at` indexes the line before which they go."""
    old = text.split("\n")
    return "\n".join([*old[:at], *lines, *old[at + replacing :]])


def appended(text: str, addition: str, gap: str = "\n") -> str:
    """`gap` is what must stand between them. Line ends that are already there count."""
    missing = len(gap) - (len(text) - len(text.rstrip("\n"))) if text else 0
    return text + "\n" * max(missing, 0) + addition
