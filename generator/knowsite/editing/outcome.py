"""Compares a project before and after an edit: it must say what was meant, and lose nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Diagnostic, KnowsiteError
from knowsite.document import plain
from knowsite.gate import refusals
from knowsite.model.entry import AMENDED_BY, AMENDS, Entry
from knowsite.pipeline import Outcome
from knowsite.syntax.escaping import in_markdown

Expected = Sequence[tuple[Entry, Mapping[str, Any]]]  # entries, each with its new values

_KEPT = ("kind", "title", "date", "tags", "paths", "authors")


def new_findings(before: Outcome, after: Outcome, moves: Mapping[str, str]) -> list[Diagnostic]:
    """Returns the findings that the edit adds.

    Lines move and messages name them, so findings are counted by file and rule.
    """

    def key(finding: Diagnostic) -> tuple[str, str, str]:
        return moves.get(finding.path, finding.path), finding.rule.name, finding.level

    known, found = Counter(map(key, before.diagnostics)), []
    for finding in after.diagnostics:
        known[key(finding)] -= 1
        found += [finding] if known[key(finding)] < 0 else []
    # Even where private files are withheld, no command writes one.
    was_private = {item.path for item in before.private}
    made = [item for item in after.private if item.path not in was_private]
    return list(dict.fromkeys([*found, *map(refusals.in_store, made)]))


def check_expected(before: Knowledge, after: Knowledge, expected: Expected) -> None:
    """Raises unless each entry reads back with its expected values, and loses no others."""
    now = {_key(entry): entry for entry in after.entries.values()}
    for entry, values in expected:
        found = now.get(_key(entry))
        if found is None:
            raise _misread(entry, "it would not be read as an entry; choose another title or scope")
        for name, value in values.items():
            _check(after, found, name, now.get(_key(value)) if isinstance(value, Entry) else value)
    if len(after.entries) > len(before.entries) + 1:
        raise _misread(expected[0][0], "its text would be read as several entries; reword it")

    edited = {entry.source for entry, _ in expected}
    for entry in (entry for entry in before.entries.values() if entry.source in edited):
        found = now.get(_key(entry))
        is_amended = any(_key(each) == _key(entry) and AMENDED_BY in v for each, v in expected)
        kept = (*_KEPT, "status") if is_amended else _KEPT
        lost = [name for name in kept if not found or getattr(found, name) != getattr(entry, name)]
        if lost or not found:
            raise _misread(entry, f"the edit would change its {lost[0]}; edit this file by hand")
        for old in before.succession.supersedes(entry.url) if found.applies else ():
            is_revived = any(each.url == old for each, _ in expected)
            if not is_revived and old not in after.succession.supersedes(found.url):
                raise _misread(entry, "the edit would lose what it supersedes; edit it by hand")


def check_renumbered(
    before: Knowledge, after: Knowledge, renumbered: Entry, moves: Mapping[str, str]
) -> None:
    """Raises unless an entry has its new number, and all that pointed at one still does."""
    now: dict[str, Entry] = {}
    for source in {entry.source for entry in before.entries.values()}:
        old = before.resolver.in_file(source)
        new = after.resolver.in_file(moves.get(source, source))
        now |= zip((entry.url for entry in old), new, strict=True) if len(old) == len(new) else ()

    def targets(knowledge: Knowledge, url: str) -> set[str]:
        linked = (edge.target for edge in knowledge.links.outgoing(url))
        return {*linked, *knowledge.succession.supersedes(url)}

    for url, entry in before.entries.items():
        found, is_it = now.get(url), url == renumbered.url
        number = renumbered.number if is_it else entry.number
        if not found or found.number != number or (is_it and _key(found) != _key(renumbered)):
            raise _misread(entry, "it would not read back with its number; renumber it by hand")
        needed = {now[each].url for each in targets(before, url) if each in now}
        if not needed <= targets(after, found.url):
            raise _misread(entry, "a reference here would lose its record; make it a link first")


def related(knowledge: Knowledge, entry: Entry, relation: str) -> list[Entry]:
    """Returns the entries that an entry's own fields name under a relation."""
    links = (link for link in entry.links if link.relation == relation and not link.in_prose)
    named = dict.fromkeys(knowledge.resolver.find(link.target, entry) for link in links)
    return [knowledge.entries[urls[0]] for urls in named if len(urls) == 1]


def _check(knowledge: Knowledge, entry: Entry, name: str, value: Any) -> None:
    succession = knowledge.succession
    if name == "successor":
        if not value or value.url not in succession.superseded_by(entry.url):
            raise _misread(entry, "its successor cannot be stated in this form; edit it by hand")
        return
    if name in (AMENDS, AMENDED_BY):
        if value not in related(knowledge, entry, name):
            raise _misread(entry, "an amendment cannot be stated in this form; edit it by hand")
        return
    actual = getattr(entry, name)
    if name == "title":  # a label such as "ADR-7:" is no part of it, and `:rocket:` is drawn
        is_right = any(t.endswith(actual) for t in (value, plain(in_markdown(value))))
    elif name == "verified":
        is_right = bool(actual and actual >= value)
    else:
        is_right = actual == value
    if is_right:
        return
    for claim in succession.claims if name == "status" else ():
        if claim.old == entry.url:
            by = knowledge.entries[claim.by]
            raise KnowsiteError(
                f"{by.source}:{claim.line}: this says that {knowledge.entries[claim.new].id} "
                f"supersedes {entry.id}, so nothing was written; remove that first"
            )
    raise _misread(entry, f"its {name} would not read back as given; reword it, or edit by hand")


def _key(entry: Entry) -> tuple[str, str]:
    return entry.source, entry.id


def _misread(entry: Entry, problem: str) -> KnowsiteError:
    return KnowsiteError(f"{entry.source}:{entry.line}: nothing was written: {problem}")
