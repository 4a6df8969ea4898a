"""CODEOWNERS, as GitHub and GitLab read it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from knowsite.analysis.globs import Glob, anchored, composed
from knowsite.model.grouping import grouped

_SECTION = re.compile(r"\^?\[([^\]]++)\](?:\[\d*+\])?+(?:\s(.*))?")
_RULE = re.compile(r"((?:\\.|[^\s\\])++)(.*)")
_CATCH_ALL = ("*", "**", "/**", "/**/*", "**/*", "/")


class Ownership(NamedTuple):
    owners: tuple[str, ...] = ()
    specific: bool = False  # not only from a rule that covers every file


class _Rule(NamedTuple):
    line: int
    section: str
    glob: Glob
    ownership: Ownership
    excludes: bool


class CodeOwners:
    def __init__(self, text: str, *, gitlab: bool = False) -> None:
        self._by_fixed = grouped((rule.glob.fixed, rule) for rule in _rules(text, gitlab))
        self._by_folder: dict[str, list[_Rule]] = {}

    def of(self, path: str) -> Ownership:
        """Returns the owners of a path.

        The last matching rule wins; each of GitLab's sections has its own winner.
        """
        path = composed(path)
        candidates = self._above(path.rpartition("/")[0]) + self._by_fixed.get(path, [])
        matching = [r for r in candidates if r.glob.needle in path and r.glob.matches(path)]
        if len(matching) == 1 and not matching[0].excludes:
            return matching[0].ownership
        matching.sort(key=lambda rule: rule.line)
        excluded = {rule.section for rule in matching if rule.excludes}
        won = {r.section: r.ownership for r in matching if r.section not in excluded}.values()
        owners = dict.fromkeys(owner for ownership in won for owner in ownership.owners)
        return Ownership(tuple(owners), any(ownership.specific for ownership in won))

    def _above(self, folder: str) -> list[_Rule]:
        if folder not in self._by_folder:
            steps = folder.split("/") if folder else []
            folders = ("/".join(steps[:depth]) for depth in range(len(steps) + 1))
            self._by_folder[folder] = [r for f in folders for r in self._by_fixed.get(f, ())]
        return self._by_folder[folder]


def _rules(text: str, gitlab: bool) -> Iterator[_Rule]:
    section = ""
    defaults: tuple[str, ...] = ()
    for number, line in enumerate(composed(text).split("\n")):
        line = line.strip()
        if heading := _SECTION.fullmatch(line):
            section, defaults = heading[1].casefold(), _owners(heading[2] or "")
        elif not line.startswith("#") and (rule := _RULE.match(line)):
            excludes = rule[1].startswith("!")
            if excludes and not gitlab:  # GitHub skips such a line
                continue
            pattern = re.sub(r"\\(.)", r"\1", rule[1].removeprefix("!"))
            ownership = Ownership(_owners(rule[2]) or defaults, pattern not in _CATCH_ALL)
            for glob in _globs(pattern, gitlab):
                yield _Rule(number, section, glob, ownership, excludes)


def _owners(text: str) -> tuple[str, ...]:
    return tuple(word for word in text.partition("#")[0].split() if "@" in word)


def _globs(pattern: str, gitlab: bool) -> list[Glob]:
    body = pattern.strip("/")
    if pattern in _CATCH_ALL:
        return [Glob("")]
    # On GitHub, as in .gitignore, a slash in the middle also ties a pattern to the top.
    if not pattern.startswith("/") and (gitlab or "/" not in body):
        body = f"**/{body}"
    if not gitlab:  # which has no character ranges
        body = body.replace("[", "\0")
    if not re.search(r"[*?\[]", body):
        return [Glob(body.replace("\0", "["))]
    body = body.replace("\0", "?")
    itself, below = anchored(body), anchored(f"{body}/**")
    if pattern.endswith("/"):
        return [below]
    return [itself] if pattern.endswith("/*") else [itself, below]
