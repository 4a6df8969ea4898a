"""Regular expressions that are compiled when they are first used.

A command needs few of the package's, and compiling them all was a sixth of a short run.
"""

import re
from typing import AnyStr, cast


class _Method:
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, deferred: "_Deferred", owner: type) -> object:
        compiled = re.compile(deferred.pattern, deferred.flags)
        method = deferred.__dict__[self._name] = getattr(compiled, self._name)
        return method


class _Deferred:
    search, match, fullmatch = _Method(), _Method(), _Method()
    findall, finditer, split = _Method(), _Method(), _Method()
    sub, subn = _Method(), _Method()

    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self.flags = pattern, flags


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Returns a pattern that compiles on first use, for a module's constant."""
    return cast("re.Pattern[AnyStr]", _Deferred(pattern, flags))
