"""Reads the rows of a `content.sql` snapshot as data. No statement in it is ever run."""

import re
from collections.abc import Iterator, Sequence

from knowsite.formats.subfloor.schema import (
    DECISIONS,
    IDENTITY,
    SHELLS,
    Columns,
    Record,
    Tables,
    Value,
    require_columns,
)
from knowsite.sources.store import UnreadableDatabase

_STRING = r"'[^']*+(?:''[^']*+)*+'"
_NAME = r'"[^"]*+"|`[^`]*+`|\[[^\]\[]*+\]'
_COMMENT = r"--[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
_STATEMENT = re.compile(rf"(?:[^'\"`\[;/-]++|{_STRING}|{_NAME}|{_COMMENT}|[/-])*+")
_BLANK = re.compile(rf"(?:\s++|{_COMMENT})*+")
_NUMBER = r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_TOKEN = re.compile(rf"{_COMMENT}|([xX]?{_STRING}|{_NAME}|{_NUMBER}|\w++|\S)")
_IS_NUMBER = re.compile(_NUMBER).fullmatch
_CHANGE = re.compile(
    r"(INSERT|REPLACE|DELETE|UPDATE)\s++(?:OR\s++\w++\s++)?(?:(?:INTO|FROM)\b\s*+)?"
    r"(?:[\"`\[]?main[\"`\]]?\.)?[\"`\[']?(\w++)[\"`\]']?",
    re.IGNORECASE,
)
_KEYWORDS = {"NULL": None, "TRUE": 1, "FALSE": 0}
_FIX = "write it again with Subfloor's snapshot command, or point the source at shell_db.db"


def parse_snapshot(text: str, columns: Columns) -> Tables:
    """Reads the given columns of each table, as they would stand once the script had run."""
    tables: Tables = {}
    for line, statement in _statements(text):
        change = _CHANGE.match(statement)
        if not change or (table := change[2].lower()) not in columns:
            continue
        verb = change[1].upper()
        tokens = [token for token in _TOKEN.findall(statement, change.end()) if token]
        if verb in ("INSERT", "REPLACE"):
            tables.setdefault(table, []).extend(_inserted(tokens, table, columns[table], line))
        elif verb == "DELETE" and not tokens:
            tables[table] = []
        elif verb == "DELETE" or set(map(_name, tokens)) & set(columns[table][1:]):
            raise UnreadableDatabase(
                line, f"has a {verb} of some rows of `{table}`, and no SQL is run; {_FIX}"
            )
    names_a_shell = any("shortname" in record.values for record in tables.get(SHELLS, ()))
    if not (names_a_shell or DECISIONS in tables or IDENTITY in tables):
        raise UnreadableDatabase(
            1,
            "is neither a SQLite database nor a snapshot of Subfloor's tables; "
            "point the source at shell_db.db or content.sql",
        )
    return tables


def _statements(text: str) -> Iterator[tuple[int, str]]:
    position, line, counted = 0, 1, 0
    while (start := _end_of(_BLANK, text, position)) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        end = _end_of(_STATEMENT, text, start)
        if end < len(text) and text[end] != ";":
            raise UnreadableDatabase(
                line,
                f"has a quote that is never closed, so it is cut short or not a snapshot; {_FIX}",
            )
        yield line, text[start:end]
        position = end + 1


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _inserted(tokens: list[str], table: str, wanted: Sequence[str], line: int) -> Iterator[Record]:
    def fault(what: str) -> UnreadableDatabase:
        return UnreadableDatabase(line, f"has an INSERT into `{table}` that {what}; {_FIX}")

    header, position = _group(tokens, 0)
    if header is None or not all(header):
        raise fault("does not name its columns")
    names = [_name(item[0]) for item in header]
    require_columns(table, wanted[0], names, line)
    if [token.upper() for token in tokens[position : position + 1]] != ["VALUES"]:
        raise fault("has no VALUES")
    while True:
        items, position = _group(tokens, position + 1)
        if items is None or len(items) != len(names):
            raise fault("is cut short, or does not give one value for each column")
        try:
            pairs = zip(names, items, strict=True)
            yield Record({name: _literal(item) for name, item in pairs if name in wanted}, line)
        except ValueError:
            raise fault("computes a value, where only plain values are read") from None
        if position == len(tokens) or tokens[position].upper() == "ON":
            return
        if tokens[position] != ",":
            raise fault("does not end with a semicolon")


def _group(tokens: list[str], start: int) -> tuple[list[list[str]] | None, int]:
    """Splits the parenthesis at `start` into items, and also returns the position after it."""
    if tokens[start : start + 1] != ["("]:
        return None, start
    items: list[list[str]] = [[]]
    depth = 0
    for position in range(start + 1, len(tokens)):
        token = tokens[position]
        if depth == 0 and token == ")":
            return items, position + 1
        if depth == 0 and token == ",":
            items.append([])
        else:
            depth += (token == "(") - (token == ")")
            items[-1].append(token)
    return None, len(tokens)


def _name(token: str) -> str:
    return token.strip('"`[]').lower()


def _literal(tokens: list[str]) -> Value:
    [token] = tokens
    if token[0] == "'":
        return token[1:-1].replace("''", "'")
    if token[:2] in ("x'", "X'"):
        return bytes.fromhex(token[2:-1])
    if _IS_NUMBER(token):
        return int(token) if token.lstrip("+-").isdigit() else float(token)
    if token.upper() not in _KEYWORDS:
        raise ValueError("not a literal")
    return _KEYWORDS[token.upper()]
