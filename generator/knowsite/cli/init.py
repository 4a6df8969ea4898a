"""`knowsite init`: an `mkdocs.yml`, a workflow or a block for agents. It overwrites nothing."""

import os
from pathlib import Path
from typing import Any

import click

from knowsite import pipeline
from knowsite.cli import common
from knowsite.cli.scaffold import Plan
from knowsite.cli.scaffold.site_config import plan_site_config
from knowsite.cli.scaffold.workflows import plan_workflow
from knowsite.config.project import Project
from knowsite.diagnostics import UsageError, printable
from knowsite.editing.agents_file import update_block
from knowsite.editing.edit import editing
from knowsite.pages.wording import counted


@click.command()
@common.path_argument
@click.option(
    "--ci",
    "service",
    type=click.Choice(["github", "gitlab"]),
    help="Also write a workflow that checks pull requests and publishes to Pages.",
)
@click.option(
    "--install-from",
    metavar="SOURCE",
    help="The URL or path from which the workflow installs knowsite.  [default: as pip recorded]",
)
@click.option(
    "--agents", is_flag=True, help="Put a digest of what holds into AGENTS.md, and not a site."
)
@common.store_options
def command(
    path: Path,
    service: str | None,
    install_from: str | None,
    agents: bool,
    **settings: Any,
) -> None:
    """Write an mkdocs.yml for the stores at PATH, and a CI workflow if asked."""
    if install_from is not None and not service:
        raise UsageError("--install-from is for a workflow; add `--ci github` or `--ci gitlab`")
    project = common.open_project(path, **settings)
    if agents:
        _tell_agents(project)
        if not service:
            return
    outcome = pipeline.run(project)
    plan = Plan()
    plan_site_config(plan, outcome)
    if service:
        plan_workflow(plan, outcome, service, install_from)
    if outcome.blocking:
        errors = counted(len(outcome.blocking), "error")
        plan.advice.append(f"warning: a build would stop at {errors}; run `knowsite check`.")

    lines = [f"Found {outcome.stores_found}"]
    lines += (_create(file, text) for file, text in plan.files.items())
    for paragraph in plan.advice:
        lines += ["", *paragraph.rstrip().split("\n")]
    click.echo("\n".join(map(printable, lines)))


def _tell_agents(project: Project) -> None:
    with editing(project, dry_run=False) as edit:
        common.without_errors(edit.before)
        update_block(edit.editor, edit.knowledge, is_wanted=True)
        edit.save()
    click.echo(f"{'Wrote' if edit.changed else 'Nothing to change in'} AGENTS.md")
    click.echo("The writing commands keep its block true; run `knowsite index --check` in CI.")


def _create(file: Path, text: str) -> str:
    name = os.path.relpath(file)
    if os.path.lexists(file):
        return f"Left {name} alone: it exists"
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("xb") as new:
        new.write(text.encode())
    return f"Wrote {name}"
