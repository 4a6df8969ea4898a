"""`knowsite new`: an entry that looks like its neighbours."""

from typing import Any, BinaryIO

import click

from knowsite.cli import writing
from knowsite.cli.naming import status_named
from knowsite.diagnostics import UsageError, printable
from knowsite.editing import changes
from knowsite.gate.graduation_draft import graduation_source
from knowsite.model.limits import MAX_TEXT_BYTES
from knowsite.records.writing.writer import Draft
from knowsite.sources.decode import decode

_NO_WARRANT = "Not stated"


@click.command()
@click.argument("title")
@click.option("--kind", help="Such as decision (the default), convention, learning or pitfall.")
@click.option("--status", help="Default for a decision: proposed; accepted if it changes another.")
@click.option("--store", "store_name", metavar="NAME", help="Where there are several.")
@click.option("--scope", help="A subfolder of ADRs, or a scope of a .lore or .ai store.")
@click.option("--tag", "tags", multiple=True, help="May be repeated.")
@click.option("--governs", multiple=True, metavar="GLOB", help="Its `paths`. May be repeated.")
@click.option("--supersedes", multiple=True, metavar="ID", help="May be repeated.")
@click.option("--amends", multiple=True, metavar="ID", help="Changes a part of it. Repeatable.")
@click.option("--number", type=writing.NUMBER, metavar="N", help="Default: the next that is free.")
@click.option("--body-file", type=click.File("rb"), help="Its Markdown; `-` is standard input.")
@click.option("--graduates", metavar="SEAT_ITEM", help="Record that it grew from this seat item.")
@click.option("--warrant", help="With --graduates: why the content earned a wider audience.")
@writing.edit_options
def command(
    title: str,
    kind: str | None,
    status: str | None,
    store_name: str | None,
    scope: str | None,
    tags: tuple[str, ...],
    governs: tuple[str, ...],
    supersedes: tuple[str, ...],
    amends: tuple[str, ...],
    number: int | None,
    body_file: BinaryIO | None,
    graduates: str | None,
    warrant: str | None,
    **options: Any,
) -> None:
    """Add an entry, numbered and laid out as its neighbours are."""
    if warrant and not graduates:
        raise UsageError("--warrant belongs to a graduation; add --graduates SEAT_ITEM")
    draft = Draft(
        _line(title, "the title"),
        kind and kind.lower(),
        status_named(status) if status else None,
        scope and _line(scope, "--scope").removesuffix("/"),
        tuple(dict.fromkeys(_line(tag, "--tag") for tag in tags)),
        tuple(dict.fromkeys(_line(glob, "--governs") for glob in governs)),
        _body(body_file) if body_file else "" if graduates else None,
        number=number,
    )
    with writing.edited(**options, may_be_empty=True) as edit:
        if graduates:
            record = graduation_source(edit.editor.gate.classifier, graduates)
            record |= {"date": edit.editor.moment, "delegation": "none"}
            draft = draft._replace(
                graduation=record | {"warrant": _line(warrant or _NO_WARRANT, "--warrant")}
            )
        predecessors, amended = (writing.entries_named(edit, each) for each in (supersedes, amends))
        entry = changes.new(edit, draft, store_name, predecessors, amended)
        if predecessors and entry.status == "proposed":
            edit.notes.append("What it supersedes stays in force until it is marked accepted")
        if graduates and not warrant:
            edit.notes.append("Write it in new words, and say in `warrant` why it is published")


def _line(text: str, what: str) -> str:
    line = " ".join(text.split())
    if not line or printable(line) != line:
        raise UsageError(f"{what} is empty or holds a control code; give it as plain text")
    return line


def _body(file: BinaryIO) -> str:
    data = file.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES or (text := decode(data)) is None:
        raise UsageError(f"--body-file must be text of at most {MAX_TEXT_BYTES // 2**20} MiB")
    return text
