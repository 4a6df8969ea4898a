"""The names that a program defines, told from the start of its lines."""

import re

_MODIFIERS = (
    rb"(?:(?:public|private|protected|internal|static|final|abstract|sealed|open|data|partial"
    rb"|readonly|export|default|declare|async|unsafe|pub(?:\([\w ]++\))?|case|value|enum(?= class))"
    rb" ++)*+"
)
_TYPES = rb"class|interface|enum|record|struct|trait|object|protocol"
_PATTERNS = {
    "py pyi": rb"\n(?: *+(?:def|class|async def) |(?=[A-Z][A-Z\d_]++(?: =|:)))(\w++)",
    "rb": rb"\n *+(?:def (?:self\.)?|class (?:\w++::)*+)(\w++)",
    "go": rb"\n(?:func (?:\([^()\n]*+\) )?|type |var |const )(\w++)",
    "js jsx mjs cjs ts tsx mts cts vue svelte": (
        rb"\n(?:export (?:default )?)?(?:async |abstract |declare )?"
        rb"(?:function\*?|class|interface|enum|const(?: enum)?|type(?= \w++ ?[=<])) "
        rb"(?!\w++ = (?:await import|require)\()(\w++)"
    ),
    "rs": rb"\n *+" + _MODIFIERS + rb"(?:(?:const )?fn|struct|enum|trait|const) (\w++)",
    "java cs": rb"\n[ \t]*+" + _MODIFIERS + rb"@?(?:" + _TYPES + rb") (\w++)",
    "kt kts scala groovy swift dart php": (
        rb"\n[ \t]*+" + _MODIFIERS + rb"(?:fun|func|function|def|" + _TYPES + rb") (\w++)"
    ),
    # A line that ends at the name only promises a definition.
    "c h cc cpp cxx hh hpp hxx": (
        rb"\n[ \t]*+(?:class|struct|enum(?: class)?) (?:[A-Z_]++ (?=[A-Z]))?(\w++)"
        rb"(?=(?: final)?\s*+[:{])"
    ),
    "ex exs": rb"\n *+(?:defmodule (?:\w++\.)*+|defp? )(\w++)",
    "proto graphql gql prisma": rb"\n(?:message|service|enum|type|input|model) (\w++)",
    "sh bash": rb"\n(?:function )?(\w++) ?\(\) ?\{",
}
_BY_ENDING = {
    ending: re.compile(each) for endings, each in _PATTERNS.items() for ending in endings.split()
}
_TEST = re.compile(
    r"(?:^|/)(?:tests?|specs?|__tests__|e2e|testFixtures|[\w-]*testkit|mocks?|__mocks__|examples?)/"
    r"|(?:^|/)(?:test_[^/]*+|conftest\.py)\Z|(?:[._-](?:tests?|spec|stories)|Tests?)\.\w++\Z"
)
# Two words at least, as in `RetryPolicy`, `retry_policy` and `MAX_RETRIES`.
_DISTINCTIVE = re.compile(r"[a-z\d][A-Z]|[A-Z]{2}[a-z]{3}|[^\W_]_[^\W_]")
_SHORTEST = 7
# A value that is not exported, or a Go method, which is mostly named for another's interface.
_LOCAL = re.compile(rb"(?:const|var) [a-z](?!.*(?:=>|\bfunc|\($))|func \(")
_NO_ARGUMENTS = re.compile(rb"def \w++(?:\(self\)|\s*+$)")
_PACKAGE = re.compile(r"([a-z][a-z\d]*+)(?:\.|::)")
_NAMED = re.compile(r"(?:new |@|#)?((?:\w++(?:\.|::|#))*+\w++)(?:[(<].*[)>])?", re.ASCII)


def defined_in(path: str, data: bytes) -> list[bytes]:
    pattern = _BY_ENDING.get(path.rpartition(".")[2])
    return pattern.findall(b"\n" + data) if pattern else []


def is_incidental(name: bytes, path: str, data: bytes) -> bool:
    """Whether an entry that gives the bare name more likely means something else of that name."""
    start = data.find(name)
    while start >= 0:
        end = data.find(b"\n", start)
        line = data[data.rfind(b"\n", 0, start) + 1 : end if end >= 0 else None]
        if name in defined_in(path, line):
            if name.islower() and not name.startswith(b"_"):  # such as `created_at`
                is_a_getter = line[:1].isspace() and _NO_ARGUMENTS.search(line) is not None
                if is_a_getter or name.count(b"_") == 1:
                    return True
            is_a_copy = name.isupper() and line.count(name) > 1  # as of the environment's value
            return is_a_copy or _LOCAL.match(line) is not None
        start = data.find(name, end) if end >= 0 else -1
    return False


def is_test(path: str) -> bool:
    """Whether a file is a test, a mock or an example, whose definitions are only stand-ins."""
    return _TEST.search(path) is not None


def package_of(code: str, name: str) -> str:
    """Returns the package before a name, as `sdk` of `sdk.MsgType`, or "" if there is none."""
    found = _PACKAGE.match(code) if name[0].isupper() else None
    is_before = found and code.startswith(name, found.end())
    return found[1] if found and is_before and found[1] not in ("crate", "self", "this") else ""


def identifier_in(code: str) -> str:
    """Returns the first part of a code span that can be told from an ordinary word, or "".

    Of `Ledger.post_entry()`, that is `post_entry`.
    """
    found = _NAMED.fullmatch(code)
    parts = re.split("[.:#]+", found[1]) if found else []
    if parts[1:] and parts[-1] in _BY_ENDING:  # a file's name
        return ""
    return next((p for p in parts if len(p) >= _SHORTEST and _DISTINCTIVE.search(p)), "")
