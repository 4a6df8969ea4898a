"""`knowsite mark`, `confirm`, `renumber` and `index`, and what they share with `new`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import click

from knowsite.cli import answers, common
from knowsite.cli.naming import find_entry, status_named
from knowsite.diagnostics import KnowsiteError, UsageError, printable
from knowsite.editing import changes
from knowsite.editing.edit import Edit, editing
from knowsite.formats import FORMATS
from knowsite.gate.places import SEAT_PATH
from knowsite.model.entry import Entry

NUMBER = click.IntRange(1, 999_999)  # what a file's name can hold


def edit_options(command: common.F) -> common.F:
    dry_run = click.option("--dry-run", is_flag=True, help="Print the diff, and write nothing.")
    return dry_run(answers.options(command))


def entry_named(edit: Edit, reference: str) -> Entry:
    if SEAT_PATH.search(reference) or reference.startswith("seat:lore/"):
        advice = next(f.written_with for f in FORMATS.values() if f.traits.all_private)
        raise UsageError(f"knowsite never writes to a seat item; {advice}")
    return find_entry(edit.knowledge, reference)


def entries_named(edit: Edit, references: Iterable[str]) -> list[Entry]:
    entries = (entry_named(edit, reference) for reference in references)
    return list({entry.url: entry for entry in entries}.values())


@contextmanager
def edited(
    path: Path | None,
    dry_run: bool,
    output_format: str,
    *,
    may_be_empty: bool = False,
    finds_code: bool = False,
    **settings: Any,
) -> Iterator[Edit]:
    """Opens an edit, then checks, saves and reports what the block drafts.

    It takes the values of `edit_options`.
    """
    project = common.open_project(common.project_root(path, or_top=may_be_empty), **settings)
    if not finds_code:  # in a large repository, that is most of a run
        project = project.overridden(find_code=False)
    with editing(project, dry_run=dry_run, may_be_empty=may_be_empty) as edit:
        yield edit
        warnings = edit.check()
        if not dry_run:
            edit.save()
    common.report(warnings)
    remarks = edit.editor.remarks
    for remark in remarks:
        click.echo(f"warning: {printable(remark)}", err=True)
    if output_format == "json":
        entries = [{"id": entry.id, "source": entry.source} for entry, _ in edit.expected]
        diff = "".join(f"{line}\n" for line in edit.diff())
        report = {"entries": entries, "files": list(edit.files), "diff": diff, "remarks": remarks}
        common.print_json({"version": 1, "written": not dry_run, **report})
    elif not edit.files:
        click.echo("Nothing to change.")
    elif dry_run:
        click.echo("\n".join(map(answers.safe, edit.diff())))
    else:
        wrote = (f"{'Removed' if new is None else 'Wrote'} {f}" for f, new in edit.files.items())
        click.echo("\n".join(map(printable, (*edit.notes, *wrote))))


@click.command()
@click.argument("reference", metavar="ID")
@click.argument("word", metavar="STATUS")
@click.option("--by", metavar="ID", help="The successor of a superseded entry.")
@edit_options
def mark(reference: str, word: str, by: str | None, **options: Any) -> None:
    """Mark an entry proposed, accepted, superseded, deprecated or rejected.

    Accepting a proposal also retires what it supersedes.
    """
    status = status_named(word)
    if by and status != "superseded":
        raise UsageError("--by names a successor, so the status must be superseded")
    with edited(**options) as edit:
        successor = entry_named(edit, by) if by else None
        changes.mark(edit, entry_named(edit, reference), status, successor)


@click.command()
@click.argument("references", nargs=-1, required=True, metavar="ID...")
@common.date_option(
    "--review-by",
    help="The next review. Without it, one that is due moves on by its last interval.",
)
@edit_options
def confirm(references: tuple[str, ...], review_by: date | None, **options: Any) -> None:
    """Record that entries were read today and still hold."""
    with edited(**options) as edit:
        for entry in entries_named(edit, references):
            changes.confirm(edit, entry, review_by)


@click.command()
@click.argument("reference", metavar="ID")
@click.argument("number", type=NUMBER, required=False)
@edit_options
def renumber(reference: str, number: int | None, **options: Any) -> None:
    """Give a record another NUMBER, or the next that is free.

    Its file, its heading and the links to it in the stores follow. Citations in code are listed.
    """
    with edited(**options) as edit:
        changes.renumber(edit, entry_named(edit, reference), number)


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if an index is behind.")
@edit_options
def index(check: bool, **options: Any) -> None:
    """Update the team's list of its records, .ai/README.md and .lore/SUMMARY.md."""
    options["dry_run"] |= check
    with edited(**options, finds_code=True) as edit:
        changes.index(edit)
    if check and edit.changed:
        raise KnowsiteError(f"behind the entries: {', '.join(edit.changed)}; run `knowsite index`")
    if check and edit.editor.remarks:
        raise KnowsiteError("a list is behind the entries; mend it as the warning says")
