"""`knowsite brief`: what to know before touching some files, within a budget."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, dropwhile, takewhile
from typing import Any

import click

from knowsite.analysis.governance import bearing_links
from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.remedies import handle_of
from knowsite.asking.bearing import Bearing, Ranker
from knowsite.asking.briefing import all_that_holds, briefing
from knowsite.cli import answers, phrases
from knowsite.cli.answers import Answer
from knowsite.cli.naming import files_named
from knowsite.cli.search import remarks
from knowsite.model.entry import Entry
from knowsite.model.words import clip
from knowsite.pages import entry_text, wording
from knowsite.pages.digest import BYTES_IN_A_TOKEN, Lines, digest, fitted, size_of
from knowsite.pages.records import code_records, entry_record
from knowsite.pipeline import Outcome
from knowsite.records.summary.places import part_named
from knowsite.search.entries import EntrySearch
from knowsite.syntax.escaping import as_paragraph, escaped

BUDGET = 8000
_MOST_NAMED = 10
_LONGEST_DECISION = 1000  # characters
_SHORTENED = "- Shortened: `show` has all of it."
_LEFT_OUT = "Left out for the budget: {}. Raise it, or use `show`."
_UNNAMED = "and {:,} more, which `--format json` names"


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE...]")
@click.option("--query", metavar="WORDS", help="Also what matches these words.")
@click.option(
    "--budget",
    type=click.IntRange(1),
    default=BUDGET,
    show_default=True,
    metavar="TOKENS",
    help="A token is counted as four bytes.",
)
@answers.options
def command(files: tuple[str, ...], query: str | None, budget: int, **options: Any) -> None:
    """Print what holds for files or folders, best first, or with none a digest of all of it."""
    ask = partial(answer, index=EntrySearch(), files=files, query=query or "", budget=budget)
    answers.give(ask, **options)


def answer(
    outcome: Outcome, index: EntrySearch, files: Sequence[str], query: str, budget: int
) -> Answer:
    knowledge, room = outcome.knowledge, budget * BYTES_IN_A_TOKEN
    found = index.find(knowledge, query) if query.strip() else None
    paths = dict.fromkeys(sorted({p for name in files for p in files_named(outcome, name)}), "")
    bearing = Ranker(knowledge, index).rank(paths, bearing_links(knowledge, paths))
    is_a_digest = not (files or found)
    items, others = briefing(knowledge, bearing, found.hits if found else ())
    items = all_that_holds(knowledge) if is_a_digest else items

    head = list(remarks(found)) if found else []
    head += [] if items else ["No entry in force was found."]
    more = [f"Not in force: {_in_short(knowledge, entry)}" for entry in others]
    is_short = size_of(more) <= room // 2
    head += more if is_short else [f"{len(others)} that are not in force match too."]
    caution = phrases.unlinked_caveat(knowledge) if files else []
    head += caution if size_of(caution) <= room // 4 else []
    room -= size_of(head)

    @cache
    def sections(room: int) -> list[Lines]:
        return fitted([_forms(knowledge, item, room) for item in items], room)

    def whole(room: int) -> tuple[Lines, Sequence[Entry]]:
        pairs = list(zip(items, sections(room), strict=True))
        return [line for _, own in pairs for line in own], [i.entry for i, own in pairs if not own]

    def lines() -> list[str]:
        listed = partial(digest, knowledge, topic_of=knowledge.topics.of, escape=escaped)
        written = [*head, *_fit_with_names(knowledge, listed if is_a_digest else whole, room)[0]]
        return written if written[0] else written[1:]

    def data() -> dict[str, object]:
        pairs = list(zip(items, sections(_fit_with_names(knowledge, whole, room)[1]), strict=True))
        return {
            "budget": budget,
            "entries": [_json(knowledge, item, _SHORTENED in own) for item, own in pairs if own],
            "not_in_force": [phrases.json_entry(entry) for entry in others],
            "left_out": [phrases.json_entry(item.entry) for item, own in pairs if not own],
        }

    return Answer(lines, data)


def _fit_with_names(
    knowledge: Knowledge, write: Callable[[int], tuple[Lines, Sequence[Entry]]], room: int
) -> tuple[Lines, int]:
    """Returns what `write` fits beside the names of all that it leaves out, and the room it had.

    The names take at most three quarters of the room.
    """
    given = room
    while True:
        lines, left_out = write(given)
        if not left_out:
            return lines, given
        notice = ["", _LEFT_OUT.format(wording.counted(len(left_out), "entry"))]
        names = [f"- {handle_of(knowledge, entry)}" for entry in left_out]
        if size_of([*lines, *notice, *names]) <= room:
            return [*lines, *notice, *names], given
        if given <= room // 4:
            free = room - size_of([*lines, *notice, _UNNAMED])
            count = sum(size <= free for size in accumulate(size_of([name]) for name in names))
            rest = [*names[:count], _UNNAMED.format(len(names) - count)] if count else []
            return [*lines, *notice, *rest], given
        given = max(min(given - 1, room - size_of([*notice, *names])), room // 4)


def _forms(knowledge: Knowledge, item: Bearing, room: int) -> Iterator[Lines]:
    """Yields an entry as its summary, as its decision with its past, and whole."""
    entry = item.entry
    top = ["", f"# {answers.markdown_mention(knowledge, entry)}", ""]
    top += [f"- {wording.kind_name(entry.kind)}, in {wording.place(entry)}", *_grounds(item)]
    # Writing out one that cannot fit would be wasted.
    may_fit = len(entry.body.text) <= 2 * room
    body = entry_text.body_markdown(knowledge, entry).split("\n") if may_fit else None
    facts = list(_facts(knowledge, entry))
    shorter = [
        [*top, _SHORTENED, "", *_as_markdown(clip(entry.summary, _LONGEST_DECISION))],
        [*top, *facts, _SHORTENED, "", *_as_markdown(_decision(entry))],
    ]
    whole = [*top, *facts, *(["", *body] if body and any(body) else ())]
    yield from (form for form in shorter if body is None or size_of(form) < size_of(whole))
    # A guess gets no more than its decision.
    if body is not None and (item.links or not item.score or size_of(whole) <= size_of(shorter[1])):
        yield whole


def _decision(entry: Entry) -> str:
    """Returns the start of an entry's section "Decision", or else its summary."""
    headings = {line: part_named(line) for line in entry.body.headings}
    lines = dropwhile(lambda line: headings.get(line) != "gist", entry.body.text.split("\n"))
    own = list(takewhile(lambda line: headings.get(line, "") in ("", "gist"), lines))
    return clip("\n".join(own[1:]) or entry.summary, _LONGEST_DECISION)


def _as_markdown(text: str) -> list[str]:
    return as_paragraph(escaped(text)).split("\n")


def _grounds(item: Bearing) -> list[str]:
    paths = [f"{link.from_root} ({link.evidence})" for link in item.links][:_MOST_NAMED]
    if paths:
        return [f"- {'Concerns' if item.entry.is_past else 'Governs'}: {', '.join(paths)}"]
    return [f"- May bear on it. {guess}" for guess in phrases.guesses(item)]


def _facts(knowledge: Knowledge, entry: Entry) -> Iterator[str]:
    # The heading has its status and date, and the rest would only use up the budget.
    wanted = [entry_text.AMENDED_BY, entry_text.ATTENTION]
    stated = (name for name in ("severity", "duration") if entry.is_past and name in entry.details)
    yield from (f"- {name.title()}: {entry.details[name]}" for name in stated)
    wanted += [entry_text.SUMMARY] if entry.summary not in entry.body.text else []
    facts = (fact for fact in entry_text.facts(knowledge, entry) if fact.label in wanted)
    yield from entry_text.fact_lines(facts, partial(answers.markdown_mention, knowledge), escaped)
    earlier = knowledge.succession.predecessors(entry.url)
    for url in earlier[:_MOST_NAMED]:
        yield f"- Tried before: {_in_short(knowledge, knowledge.entries[url])}"
    if earlier[_MOST_NAMED:]:
        yield f"- Tried before those: {len(earlier) - _MOST_NAMED:,} more; see its chain"
    for url in _proposed_successors(knowledge, entry):
        yield f"- Put forward to replace it: {_in_short(knowledge, knowledge.entries[url])}"


def _proposed_successors(knowledge: Knowledge, entry: Entry) -> list[str]:
    return [claim.new for claim in knowledge.succession.proposals if claim.old == entry.url]


def _in_short(knowledge: Knowledge, entry: Entry) -> str:
    gist = clip(wording.gist(entry), 200)
    return answers.markdown_mention(knowledge, entry) + (f": {escaped(gist)}" if gist else "")


def _json(knowledge: Knowledge, item: Bearing, is_shortened: bool) -> dict[str, object]:
    entry = item.entry
    if is_shortened:
        body = "\n".join(_as_markdown(_decision(entry)))
    else:
        body = entry_text.body_markdown(knowledge, entry)
    return entry_record(knowledge, entry) | {
        "body": body,
        "shortened": is_shortened,
        "words": item.words,
        "governs": code_records(item.links),
        "replaced": phrases.json_entries(knowledge, knowledge.succession.predecessors(entry.url)),
        "proposals": phrases.json_entries(knowledge, _proposed_successors(knowledge, entry)),
    }
