"""`knowsite changes`: what a branch does to what holds, and the entries that bear on it."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

import click

from knowsite import pipeline
from knowsite.analysis.difference import Changed, Event, compare
from knowsite.analysis.governance import files_of, governing_links, unlinked
from knowsite.analysis.knowledge import Knowledge
from knowsite.asking.bearing import FIRST, Bearing, Ranker
from knowsite.cli import common, phrases
from knowsite.cli.phrases import markdown_code, markdown_entry, markdown_sentence, markdown_text
from knowsite.diagnostics import exit_code
from knowsite.model.entry import Entry
from knowsite.model.words import clip
from knowsite.pages import wording
from knowsite.pages.evidence import basis, full_basis
from knowsite.pages.reasons import attention_of
from knowsite.pages.records import attention_records, code_records
from knowsite.pipeline.branch import Branch, read_branch
from knowsite.search.entries import EntrySearch
from knowsite.syntax.escaping import link

_ITEMS_SHOWN = 50  # in a section, so that the report fits in a comment
_FILES_SHOWN = 5
_LINKS_SHOWN = 3
_FURTHER_SHOWN = 10
_LONGEST_GIST = 200


@click.command()
@click.argument("ref")
@common.project_option
@common.format_option("markdown", "json", "comment")
@common.store_options
def command(ref: str, path: Path | None, output_format: str, **settings: Any) -> None:
    """Report what this branch has changed since it left REF, and what bears on that.

    The format `comment` is for a pull request: it is short, and empty unless the evidence is firm.
    """
    project = common.open_project(common.project_root(path), **settings)
    if settings["on_private"] == "fail":
        common.without_errors(pipeline.run(project))
    branch = read_branch(project, ref)
    changes = compare(branch.old_entries, branch.new_entries)
    knowledge = branch.knowledge
    governed = governing_links(knowledge, branch.altered, branch.code)
    bearing = Ranker(knowledge, EntrySearch(), branch.base).rank(branch.altered, governed)
    if output_format == "json":
        common.print_json(_json(branch, changes, bearing))
    elif output_format == "markdown":
        click.echo("\n".join(_markdown(branch, ref, changes, bearing)))
    elif lines := [*_collisions(branch, ref), *_comment(branch, bearing)]:
        click.echo("\n".join(lines).rstrip())
    common.report(branch.errors)
    click.get_current_context().exit(exit_code(branch.errors))


def _markdown(
    branch: Branch, ref: str, changes: Sequence[Changed], bearing: Sequence[Bearing]
) -> Iterator[str]:
    knowledge = branch.knowledge
    yield f"## Knowledge changes since {markdown_code(ref)}"
    yield from (f"\n{line.rstrip()}" for line in _collisions(branch, ref))
    if not changes:
        yield "\nNo entry has changed."
    for event in get_args(Event):
        items = [_change(knowledge, change) for change in changes if change.event == event]
        yield from _section(event.replace("_", " ").capitalize(), items)
    governing = [_described(knowledge, each) for each in bearing[:FIRST] if each.links]
    likely = [_described(knowledge, each) for each in bearing[:FIRST] if not each.links]
    yield from _section("Current entries that govern the changed code", governing)
    yield from _section("Entries that may bear on it", likely)
    yield from _further(knowledge, [each for each in bearing[FIRST:] if each.links])
    if not bearing:
        yield "\nNo entry was found to bear on the changed files."
    yield from (f"\n{line}" for line in phrases.unlinked_caveat(knowledge))


def _comment(branch: Branch, bearing: Sequence[Bearing]) -> Iterator[str]:
    knowledge = branch.knowledge
    # Its author knows of an entry that the branch itself brings.
    firm = [each for each in bearing if each.is_firm and each.entry.url in branch.old_entries]
    if not firm:
        return
    yield "**Worth a look before merging**\n"
    for each in firm[:FIRST]:
        entry, files = each.entry, files_of(each.links)
        state = "" if entry.holds else f" ({markdown_text(wording.standing(entry))})"
        gist = clip(wording.gist(entry), _LONGEST_GIST)
        grounds = f"Governs {_some(files, 2)}"
        if not files:
            grounds = f"May bear on it. {markdown_sentence(phrases.guesses(each)[0])}"
        elif not each.is_declared:
            grounds += f" ({markdown_sentence(basis(next(iter(each.links))))})"
        yield f"- {_linked(knowledge, entry)}{state}{gist and f': {markdown_text(gist)}'}  "
        yield f"  <sub>{grounds}</sub>"
    yield from _further(knowledge, [each for each in firm[FIRST:] if each.is_declared])
    yield from (f"\n<sub>{line}</sub>" for line in phrases.unlinked_caveat(knowledge))


def _collisions(branch: Branch, ref: str) -> Iterator[str]:
    for own, other in branch.collisions[:_ITEMS_SHOWN]:
        name = own.id if own.shares_its_file else own.source
        command = f"knowsite renumber {shlex.quote(name)}"
        yield (
            f"**Warning:** the number of {markdown_entry(own)} is taken on {markdown_code(ref)}, "
            f"by {markdown_entry(other)}. Run {markdown_code(command)}.\n"
        )


def _further(knowledge: Knowledge, rest: Sequence[Bearing]) -> Iterator[str]:
    if rest:
        titles = "; ".join(_linked(knowledge, each.entry) for each in rest[:_FURTHER_SHOWN])
        more = f"; and {len(rest) - _FURTHER_SHOWN:,} more" if rest[_FURTHER_SHOWN:] else ""
        yield f"\nAlso linked to these files: {titles}{more}."


def _linked(knowledge: Knowledge, entry: Entry) -> str:
    """Returns an entry's title as a link to its file on the host, where there is one."""
    if repository := knowledge.history.repositories.get(entry.store):
        address = repository.file_url(entry.source, entry.line if entry.line > 1 else 0)
        return link(markdown_text(entry.title), address)
    return markdown_entry(entry)


def _some(files: Sequence[str], most: int) -> str:
    more = f" and {len(files) - most:,} more" if files[most:] else ""
    return ", ".join(map(markdown_code, files[:most])) + more


def _section(heading: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield f"\n### {heading} ({len(items):,})\n"
        yield from (f"- {item}" for item in items[:_ITEMS_SHOWN])
    if len(items) > _ITEMS_SHOWN:
        yield f"- and {len(items) - _ITEMS_SHOWN:,} more, which `--format json` lists"


def _change(knowledge: Knowledge, change: Changed) -> str:
    event, entry, before = change
    text = markdown_entry(entry)
    if event == "added":
        text += f": {markdown_text(', '.join(filter(None, (entry.kind, entry.status))))}"
        return text + _naming(knowledge, "; supersedes", knowledge.succession.supersedes(entry.url))
    if event == "superseded":
        return text + _naming(knowledge, ", by", knowledge.succession.superseded_by(entry.url))
    if before and entry.status != before.status:
        return f"{text}: {before.status or 'no status'} → {entry.status or 'no status'}"
    if before and entry.title != before.title:
        return f"{text}, formerly {markdown_text(before.title)}"
    return text


def _naming(knowledge: Knowledge, lead: str, urls: Sequence[str]) -> str:
    titles = ", ".join(f"**{markdown_text(knowledge.entries[url].title)}**" for url in urls)
    return f"{lead} {titles}" if urls else ""


def _described(knowledge: Knowledge, bearing: Bearing) -> str:
    entry, links = bearing.entry, bearing.links
    state = "stale" if knowledge.freshness[entry.url].state == "stale" else ""
    state = state if entry.applies else wording.standing(entry)
    text = markdown_entry(entry)
    if state:
        text += f", which is {state}," if links else f", which is {state}"
    text += f" governs {_some(files_of(links), _FILES_SHOWN)}" if links else ""
    summary = f"  \n  _{markdown_text(entry.summary)}_" if entry.summary else ""
    notes = [f"Link: {full_basis(knowledge, each)}" for each in list(links)[:_LINKS_SHOWN]]
    notes += [] if links else phrases.guesses(bearing)
    notes += (f"Needs a look: {each.text}" for each in attention_of(knowledge, entry))
    return text + summary + "".join(f"  \n  {markdown_sentence(note)}" for note in notes)


def _json(
    branch: Branch, changes: Sequence[Changed], bearing: Sequence[Bearing]
) -> dict[str, object]:
    knowledge = branch.knowledge

    def described(change: Changed) -> dict[str, object]:
        return phrases.json_entry(change.entry) | {
            "status_before": change.before and change.before.status,
            "supersedes": knowledge.succession.supersedes(change.entry.url),
            "superseded_by": knowledge.succession.superseded_by(change.entry.url),
        }

    return {
        "version": 1,
        "base": branch.base,
        **{e: [described(c) for c in changes if c.event == e] for e in get_args(Event)},
        "governing": [
            phrases.json_entry(knowledge.entries[url])
            | {
                "freshness": knowledge.freshness[url].state,
                "files": files_of(links),
                "code": code_records(links),
                "attention": attention_records(knowledge, knowledge.entries[url]),
            }
            for url, links in governing_links(knowledge, branch.touched, branch.code).items()
        ],
        "bearing": [phrases.json_bearing(each) for each in bearing[:FIRST]],
        "collisions": [
            phrases.json_entry(own) | {"taken_by": phrases.json_entry(other)}
            for own, other in branch.collisions
        ],
        "unlinked": unlinked(knowledge)[0],
    }
