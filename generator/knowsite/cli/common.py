"""What the commands share: their options, the way to the project, and the printing of findings."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from knowsite.config.mkdocs_file import load_project
from knowsite.config.options import ALSO
from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic, Failed, UsageError
from knowsite.pipeline import Outcome
from knowsite.pipeline.rediscovery import find_stores_despite_private
from knowsite.sources import git
from knowsite.sources.tree import Tree, WorkingTree

F = TypeVar("F", bound=Callable[..., Any])

_MOST_ALIKE, _SHOWN_OF_MANY = 5, 3
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}

path_argument = click.argument("path", type=click.Path(path_type=Path), default=".")
project_option = click.option(
    "--path",
    "-C",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The repository or store. Default: the nearest folder that has one.",
)
offline_option = click.option(
    "--offline", is_flag=True, help="Read each source that has a `url` as it was last fetched."
)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")
date_option = partial(
    click.option,
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    callback=lambda context, parameter, value: value and value.date(),
)


def store_options(command: F) -> F:
    """Adds the options whose values `open_project` takes."""
    as_of = date_option("--as-of", help="Count ages from this date, not from today.")
    on_private = click.option(
        "--on-private",
        type=click.Choice(["fail", "withhold"]),
        help="Refuse when a store holds a private file (the default), or leave that file out.",
    )
    also = click.option(
        "--also",
        type=click.Choice(list(ALSO)),
        multiple=True,
        help="Read these too. They may be sensitive or unreviewed, so they must be asked for.",
    )
    return also(as_of(on_private(command)))


def format_option(*choices: str) -> Callable[[F], F]:
    """Returns the `--format` option. The first choice is the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(choices),
        default=choices[0],
        show_default=True,
        help="How to print the result.",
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


def open_project(
    path: Path,
    tree: Tree | None = None,
    *,
    also: Sequence[str],
    as_of: date | None,
    on_private: str | None,
    offline: bool = False,
) -> Project:
    given = {"as_of": as_of, "on_private": on_private, "offline": offline or None}
    return load_project(path, tree).overridden(**given).asking_for(also)


def without_errors(outcome: Outcome) -> Outcome:
    """Raises Failed for a store that has errors, since a report on it could mislead."""
    if outcome.blocking:
        raise Failed(outcome.blocking)
    return outcome


def report(diagnostics: Iterable[Diagnostic], *, in_full: bool = False) -> None:
    """Prints findings. Of a warning or a note that repeats, the first few stand for the rest."""
    findings = list(diagnostics)
    totals = Counter((d.level, d.rule.name) for d in findings if d.level != "error")
    repeated = {} if in_full else {key: n for key, n in totals.items() if n > _MOST_ALIKE}
    seen: Counter[tuple[str, str]] = Counter()
    lines = []
    for d in findings:
        seen[key := (d.level, d.rule.name)] += 1
        if key not in repeated or seen[key] <= _SHOWN_OF_MANY:
            level = click.style(d.level, _COLOURS[d.level], bold=True)
            lines.append(str(d).replace(f" {d.level}[", f" {level}[", 1))
    lines += [
        f"… and {total - _SHOWN_OF_MANY:,} more of {level}[{rule}]; see `knowsite check --all`"
        for (level, rule), total in repeated.items()
    ]
    if lines:
        click.echo("\n".join(lines), err=True, color=False if os.environ.get("NO_COLOR") else None)


def print_json(value: object) -> None:
    """Prints a value as JSON, with each date as YYYY-MM-DD."""
    click.echo(json.dumps(value, indent=2, default=str))
