"""`knowsite synthesize`: what the journals would add to the pattern catalog."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from knowsite import pipeline
from knowsite.cli import common
from knowsite.cli.synthesis_formats import as_json, as_markdown
from knowsite.cli.synthesis_patch import print_patch
from knowsite.config.project import Project
from knowsite.diagnostics import UsageError
from knowsite.formats.journals.synthesis import is_compared, synthesize
from knowsite.formats.patterns import CATALOG, Patterns
from knowsite.formats.patterns.rules import STATED_VALUE_DIFFERS
from knowsite.pipeline.discovery import NoStore, find_stores
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree, WorkingTree


@click.command()
@common.path_argument
@click.option(
    "--similarity",
    type=click.Choice(["tfidf", "semantic"]),
    help="How to compare texts. `semantic` needs the extra of that name.  [default: tfidf]",
)
@click.option("--model", metavar="NAME|FOLDER", help="The model for the semantic measure.")
@click.option("--patch", is_flag=True, help="Print the proposals as a diff for `git apply`.")
@common.format_option("markdown", "json")
@common.store_options
def command(
    path: Path,
    similarity: str | None,
    model: str | None,
    patch: bool,
    output_format: str,
    **settings: Any,
) -> None:
    """Compare agents' journals with the pattern catalog, and propose changes."""
    if patch and output_format == "json":
        raise UsageError("--patch prints a diff; leave out --format json")
    if model and Path(model).is_dir():
        model = str(Path(model).resolve())  # as typed, it starts here and not at PATH
    project = common.open_project(path, **settings).asking_for(["journals"])
    project = project.overridden(
        similarity=similarity or ("semantic" if model else None), model=model
    )
    tree = WorkingTree(project.root)
    stores = _stores_with_journals(project, tree)
    outcome = common.without_errors(pipeline.run(project, tree, stores=stores))
    # What could not be read, or was withheld, is missing from the report.
    read = {file for s in stores if is_compared(s) for file in s.files}
    common.report(
        found
        for found in outcome.diagnostics
        if found.path in read
        and found.rule != STATED_VALUE_DIFFERS
        and (found.level != "note" or not found.rule.on_site)
    )
    if patch:
        print_patch(project, outcome, partial(_stores_with_journals, project))
        return
    synthesis = synthesize(outcome.knowledge)
    if output_format == "json":
        common.print_json(as_json(synthesis))
    else:
        click.echo("\n".join(as_markdown(synthesis)))


def _stores_with_journals(project: Project, tree: Tree) -> list[Store]:
    try:
        stores = find_stores(project, tree).stores
    except NoStore:
        stores = []
    # A catalog that a patch created is not yet under `sources`.
    if tree.is_file(CATALOG) and not any(store.format == Patterns.name for store in stores):
        stores = [replace(s, files=tuple(f for f in s.files if f != CATALOG)) for s in stores]
        stores.append(replace(Patterns().store(CATALOG), slug="catalog.found", files=(CATALOG,)))
    if not any(map(is_compared, stores)):
        raise UsageError(
            "no knowledge store found to synthesise: looked for METAPATTERNS.md, .agents/ and "
            ".jules/. List journals kept elsewhere under `sources`, with `format: journals`"
        )
    return stores
