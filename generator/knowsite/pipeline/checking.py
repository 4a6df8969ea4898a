"""The checks that need the gate, and the levels that the configuration gives to findings."""

from collections.abc import Iterable, Iterator, Mapping

from knowsite.analysis.knowledge import Knowledge
from knowsite.config.mkdocs_file import bad_option
from knowsite.config.project import Project
from knowsite.config.values import suggestion
from knowsite.diagnostics import Diagnostic, Level
from knowsite.diagnostics.reading import (
    NOT_AN_ENTRY,
    NOT_ASKED_FOR,
    NOTHING_PUBLISHED,
    SKIPPED_ENTRY,
)
from knowsite.formats import all_rules, formats_of
from knowsite.gate import CopyIndex, Gate
from knowsite.pipeline.reading import Contents
from knowsite.sources.record_names import may_be_template, stem_of
from knowsite.sources.tree import Tree
from knowsite.workers import parallel_map


def check_files(knowledge: Knowledge, gate: Gate, copies: CopyIndex) -> Iterator[Diagnostic]:
    """Checks what entries point at, outside their own files."""
    for broken in knowledge.links.broken:
        if broken.kind == "image" and broken.path and (private := gate.look(broken.path).private):
            yield gate.pulled_in(knowledge.entries[broken.url].source, broken.line, private)
    for path in knowledge.links.assets:
        yield from gate.check_asset(path, copies)


def check_formats(knowledge: Knowledge, tree: Tree, gate: Gate) -> Iterator[Diagnostic]:
    for format in formats_of(knowledge.stores.values()):
        yield from format.check(knowledge, tree, gate)


def check_copies(gate: Gate, copies: CopyIndex, contents: Contents) -> Iterator[Diagnostic]:
    """Finds private text in the public files and pages.

    Files are read again, since which ones are private is known only after the first pass.
    """

    def check(path: str) -> list[Diagnostic]:
        file = gate.admit(path, contents.public[path], True).public
        return copies.check(file) if file else []

    if copies:
        for findings in parallel_map(check, list(contents.public)):
            yield from findings
        yield from gate.check_pages(copies)


def check_rule_names(project: Project) -> None:
    """Raises UsageError if `rules` names a rule that is unknown or fixed.

    Formats bring rules of their own, so `config` cannot know them all.
    """
    rules = all_rules()
    for name in project.options.rules:
        if name not in rules:
            raise bad_option(project, ["rules", name], f"is not a rule; {suggestion(name, rules)}")
        if rules[name].fixed:
            raise bad_option(project, ["rules", name], "has a fixed level; remove this line")


def with_levels(
    findings: Iterable[Diagnostic], levels: Mapping[str, Level | str]
) -> list[Diagnostic]:
    """Applies the configured levels, and returns each finding once, by file and line."""
    kept = []
    for finding in dict.fromkeys(findings):
        level = levels.get(finding.rule.name, finding.level)
        if level != "off":
            kept.append(finding._replace(level=level))  # type: ignore[arg-type]
    return sorted(kept, key=lambda finding: (finding.path, finding.line, finding.rule.name))


def check_not_empty(contents: Contents, findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Returns an error where nothing is published, although something was left out.

    A new store that holds only its template is no such case.
    """
    left_out = [
        finding.path
        for finding in (() if contents.stores else findings)
        if finding.rule in (SKIPPED_ENTRY, NOT_AN_ENTRY, NOT_ASKED_FOR)
        and not may_be_template(stem_of(finding.path))
    ]
    message = "this is left out, and nothing else is published; do as the other findings say"
    return [NOTHING_PUBLISHED.at(min(left_out), 1, message)] if left_out else []
