"""Read, gate, analyse, check. Every command and the plugin start here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.linking import NEAR_DUPLICATE
from knowsite.formats import open_gate
from knowsite.gate import CopyIndex, Gate
from knowsite.gate.public import Private
from knowsite.history.code.scan import scan, scan_changed
from knowsite.pipeline import saved
from knowsite.pipeline.analysing import analyse
from knowsite.pipeline.checking import (
    check_copies,
    check_files,
    check_formats,
    check_not_empty,
    check_rule_names,
    with_levels,
)
from knowsite.pipeline.common_gaps import with_common_gaps
from knowsite.pipeline.discovery import Found, NoStore
from knowsite.pipeline.instructions import check_instructions
from knowsite.pipeline.lfs import with_lfs_pointers
from knowsite.pipeline.offers import Offer, offer_notes, read_offers
from knowsite.pipeline.progress import Progress, silent
from knowsite.pipeline.reading import ReadCache, read_stores
from knowsite.pipeline.rediscovery import check_discovery, find_stores_despite_private
from knowsite.rules import check_rules
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree, WorkingTree


class Outcome(NamedTuple):
    """The result of a run.

    Only `knowledge` may reach the site. The rest can name private files.
    """

    knowledge: Knowledge
    diagnostics: Sequence[Diagnostic]
    gate: Gate
    stores: Sequence[Store]
    private: Sequence[Private]
    copies: CopyIndex
    offers: Sequence[Offer] = ()

    @property
    def stores_found(self) -> str:
        return ", ".join(f"{store.path} ({store.format})" for store in self.stores)

    @property
    def blocking(self) -> list[Diagnostic]:
        return [d for d in self.diagnostics if d.level == "error" and d.rule.fails_build]


def run(
    project: Project,
    tree: Tree | None = None,
    *,
    stores: Sequence[Store] | None = None,
    progress: Progress = silent,
    cache: ReadCache | None = None,
    with_code: bool = True,
) -> Outcome:
    """Reads, gates, analyses and checks a project. Findings are returned, never raised.

    `with_code` is false for an answer that shows no link to code, since finding those is slow.
    """
    saved.forget_deleted()
    check_rule_names(project)
    tree = tree or WorkingTree(project.root)
    were_given = stores is not None
    stores, findings, offered = (
        _find(project, tree) if stores is None else Found(list(stores), [], [])
    )
    offers = [] if cache else read_offers(project, tree, offered)  # a repeated run has named them
    gate = open_gate(project, tree, stores)
    contents = read_stores(project, tree, gate, stores, progress, cache)
    progress("Linking", 0, 0)
    copies = gate.copies(contents.private)
    scanner = scan if cache is None else scan_changed
    finds_code = with_code and project.options.find_code
    knowledge = analyse(project, tree, gate, contents, copies, scanner if finds_code else None)
    if contents.private or copies:
        saved.forget(project.root)

    findings += offer_notes(project, offers)
    findings += with_common_gaps(contents, project.options.rules)
    findings += check_rules(knowledge)
    findings += check_formats(knowledge, tree, gate)
    findings += [] if cache else check_instructions(knowledge, tree, gate)
    findings += check_files(knowledge, gate, copies)
    findings += gate.check_entries(knowledge.entries.values())
    findings += gate.judge(contents.private)
    if not were_given:
        findings += check_discovery(project, tree, gate, stores, contents, offers)
    findings += gate.check_site_folders()
    findings += check_copies(gate, copies, contents)
    findings += check_not_empty(contents, findings)
    findings = with_lfs_pointers(findings, knowledge, tree, gate)
    findings = with_levels(gate.conceal(findings), project.options.rules)

    shown = [d for d in findings if d.rule.on_site and d.path in contents.public]
    knowledge = replace(knowledge, diagnostics=shown)
    return Outcome(knowledge, findings, gate, stores, contents.private, copies, offers)


def _find(project: Project, tree: Tree) -> Found:
    """Finds the stores. Where all of them wait for `also`, the error names them."""
    try:
        return find_stores_despite_private(project, tree)
    except NoStore as error:
        if notes := list(offer_notes(project, read_offers(project, tree, error.offered))):
            cause = "no knowledge store found that is published unasked; ask for one, as below"
            raise NoStore([*error.findings, *notes], error.offered, cause) from None
        raise


def for_a_question(project: Project) -> Project:
    """Switches off the search for near-duplicates, which is slow, unless they are errors."""
    rules = project.options.rules
    is_wanted = rules.get(NEAR_DUPLICATE.name) == "error"
    return project if is_wanted else project.overridden(rules={**rules, NEAR_DUPLICATE.name: "off"})


def run_for_a_question(project: Project, *, with_code: bool = True) -> Outcome:
    """Returns the entries and errors of `run`, and reads only the files that have changed."""
    project = for_a_question(project)
    if not saved.is_wanted():
        return run(project, with_code=with_code)
    readings = saved.SavedReadings(project.root)
    outcome = run(project, cache=readings.cache, with_code=with_code)
    save_if_clean(readings, outcome)
    return outcome


def save_if_clean(readings: saved.SavedReadings, outcome: Outcome) -> None:
    """Saves what a run has read, or deletes what was saved if it met private text or an error."""
    if outcome.private or outcome.copies or outcome.blocking:
        saved.forget(outcome.knowledge.project.root)
    else:
        readings.save()
