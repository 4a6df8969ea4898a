"""The words inside an identifier, by which a search finds it too."""

from knowsite.regexes import regex

_GAP = regex(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def parts_of(identifier: str) -> list[str]:
    """`HTTPServer.max_age` gives `HTTP`, `Server`, `max` and `age`."""
    return [part for part in _GAP.split(identifier) if part]
