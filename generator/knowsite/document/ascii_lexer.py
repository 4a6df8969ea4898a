"""Lexers for code that is all ASCII. Their patterns compile without Unicode's long classes.

Spelling out every letter of every script is most of the cost of starting many a lexer: 0.2 s for
Scala. A test compares both kinds, token for token.
"""

from typing import Any

from pygments.lexer import Lexer, RegexLexer

from knowsite.regexes import regex

# Its ends are kept, since each may belong to a range that reaches outside it.
_LONG_RUN = regex(r"([^\0-\x7f])(?:-?[^\0-\x7f]){20,}+(?<=(.))")


def for_ascii(lexer: type[Lexer]) -> type[Lexer]:
    if not issubclass(lexer, RegexLexer):
        return lexer
    return type(lexer.__name__, (lexer,), {"_process_regex": staticmethod(_compiled)})


def _compiled(pattern: object, *more: object) -> Any:
    if isinstance(pattern, str) and not pattern.isascii():
        pattern = _LONG_RUN.sub(r"\1\2", pattern)
    return RegexLexer._process_regex(pattern, *more)  # type: ignore[attr-defined]
