"""Code blocks, with Pygments' classes as Material styles them."""

import re
from functools import lru_cache
from html import escape
from itertools import starmap
from typing import TYPE_CHECKING

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

if TYPE_CHECKING:  # the type of a token has no public name
    from pygments.token import _TokenType

# Some lexers are quadratic, and nobody reads a longer block for its colours.
_LONGEST_CODE = 20_000
_LONGEST_LINE = 1_000
_ALIASES = {"yml": "yaml", "jsonc": "json", "shell-session": "console", "cds": "text"}
_MOST_LEXERS = 256
_OPTIONS = re.compile(r"[,:{]")


def highlight(code: str, language: str) -> str:
    """Returns the code as HTML; only escaped, if it is too long or its language is unknown."""
    lexer = _lexer(_name_in(language))
    if not lexer or len(code) > _LONGEST_CODE or max(map(len, code.split("\n"))) > _LONGEST_LINE:
        return escape(code, quote=False)
    return "".join(starmap(_marked, lexer.get_tokens(code)))


def _name_in(language: str) -> str:
    """Drops the options after a language: `rust,ignore`, `js{1,3}`, `python:jobs.py`."""
    return _OPTIONS.split(language, 1)[0].lower()


@lru_cache(maxsize=8192)
def _marked(token: "_TokenType", text: str) -> str:
    name, text = _class_of(token), escape(text, quote=False)
    return f'<span class="{name}">{text}</span>' if name else text


@lru_cache(maxsize=_MOST_LEXERS)
def _lexer(language: str) -> Lexer | None:
    try:
        kind = find_lexer_class_by_name(_ALIASES.get(language, language))
    except ClassNotFound:
        return None
    return kind(stripnl=False)


@lru_cache(maxsize=512)
def _class_of(token: "_TokenType") -> str:
    while token not in STANDARD_TYPES and token.parent:
        token = token.parent
    name = STANDARD_TYPES.get(token, "")
    return "" if name in ("w", "n", "err") else name  # these take the text's own colour
