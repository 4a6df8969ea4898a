"""Pygments' own rules, tried in one pattern for each state.

Pygments tries a state's rules one by one at every token, which is most of the cost of a long
text that has code in it. A test compares the two ways, token for token.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from pygments.lexer import Lexer, RegexLexer
from pygments.token import Error, Whitespace, _TokenType

from knowsite.regexes import regex

Match = Callable[[str, int], re.Match[str] | None]
Rule = tuple[Match, Any, Any]  # its pattern, its token or callback, and its change of state
Patterns = list[tuple[Match, Any]]  # each with its rule, or its rules by group
Token = tuple[int, _TokenType, str]

# Flags, named groups and references to groups mean something else inside a larger pattern.
_STANDS_ALONE = regex(r"\\[1-9]|\(\?(?:P|\(|[a-zA-Z]++\))")


def join_rules(lexer: Lexer) -> None:
    """Leaves alone a lexer that has a loop of its own."""
    states = getattr(lexer, "_tokens", None)
    if states and type(lexer).get_tokens_unprocessed is RegexLexer.get_tokens_unprocessed:
        lexer.get_tokens_unprocessed = _Joined(lexer, states).tokens  # type: ignore[method-assign]


class _Joined(dict[str, Patterns]):
    """By state, its patterns. A joined one tells its rule by the last group that it matched."""

    def __init__(self, lexer: Lexer, states: dict[str, list[Rule]]) -> None:
        self._lexer, self._states = lexer, states

    def __missing__(self, state: str) -> Patterns:
        patterns: Patterns = []
        for flags, group in groupby(self._states[state], _flags_if_joinable):
            run = list(group)
            patterns += [(rule[0], rule) for rule in run] if flags is None else [_one(run, flags)]
        return self.setdefault(state, patterns)

    def tokens(self, text: str, stack: Sequence[str] = ("root",)) -> Iterator[Token]:
        states, at = list(stack), 0
        patterns = self[states[-1]]
        while True:
            for match, rules in patterns:
                if found := match(text, at):
                    own, action, change = rules[found.lastindex] if type(rules) is dict else rules
                    break
            else:
                if at >= len(text):
                    return
                if text[at] == "\n":
                    states, patterns = ["root"], self["root"]
                yield at, Whitespace if text[at] == "\n" else Error, text[at]
                at += 1
                continue
            if type(action) is _TokenType:
                yield at, action, found[0]
            elif action:
                yield from action(self._lexer, own(text, at))
            at = found.end()
            if change is not None:
                _move(states, change)
                patterns = self[states[-1]]


def _pattern_of(rule: Rule) -> re.Pattern[str]:
    return rule[0].__self__  # type: ignore[attr-defined, no-any-return]


def _flags_if_joinable(rule: Rule) -> int | None:
    pattern = _pattern_of(rule)
    return None if pattern.flags & re.X or _STANDS_ALONE.search(pattern.pattern) else pattern.flags


def _one(run: Sequence[Rule], flags: int) -> tuple[Match, dict[int | None, Rule]]:
    rules: dict[int | None, Rule] = {}
    groups = 0
    for rule in run:
        groups += _pattern_of(rule).groups + 1
        rules[groups] = rule
    choices = "|".join(f"(?:{_pattern_of(rule).pattern})()" for rule in rules.values())
    return re.compile(choices, flags).match, rules


def _move(states: list[str], change: int | str | tuple[str, ...]) -> None:
    """The first state is never left."""
    if isinstance(change, int):
        del states[max(len(states) + change, 1) :]
        return
    for step in (change,) if isinstance(change, str) else change:
        if step == "#pop":
            _move(states, -1)
        else:
            states.append(states[-1] if step == "#push" else step)
