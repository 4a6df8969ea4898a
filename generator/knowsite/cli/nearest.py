"""Finds the project for the commands that are run from anywhere inside it."""

from pathlib import Path

import click

from knowsite.config.mkdocs_file import load_project
from knowsite.diagnostics import UsageError
from knowsite.pipeline.rediscovery import find_stores_despite_private
from knowsite.sources import git
from knowsite.sources.tree import WorkingTree

project_option = click.option(
    "--path",
    "-C",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The repository or store. Default: the nearest folder that has one.",
)


def project_root(given: Path | None, *, or_top: bool = False) -> Path:
    """Returns the given folder, or else the project around the working directory.

    That is the nearest configured folder, else the repository's top, else the nearest with a store.
    With `or_top`, a repository that has no store is taken whole.
    """
    if given:
        return given
    here = Path.cwd()
    top = git.toplevel(here) or here
    folders = [folder for folder in (here, *here.parents) if folder.is_relative_to(top)]
    if len(folders) == 1:
        return here
    projects = [load_project(folder) for folder in folders]
    for project in projects:
        if project.site:
            return project.root
    for project in (projects[-1], *projects[:-1]):
        try:
            find_stores_despite_private(project, WorkingTree(project.root))
        except UsageError:
            continue
        return project.root
    return top if or_top else here
