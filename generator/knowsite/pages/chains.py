"""Supersession chains: all of them in brief, and each in full with what changed at each step."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property, partial
from typing import NamedTuple

from markupsafe import Markup

from knowsite.analysis.succession import Chain
from knowsite.model.entry import Entry
from knowsite.model.words import clip
from knowsite.pages import lanes, wording
from knowsite.pages.page import Content, Page
from knowsite.pages.paging import Listing, Pager
from knowsite.pages.site import Site
from knowsite.pages.word_diff import WordDiff, might_be_close, word_diff
from knowsite.pages.words import Words

STEPS_PER_PAGE = 12
_CHAINS_PER_PAGE = 15
_STEPS_IN_BRIEF = 6
_MOST_COMPARISONS = 3  # at one step


class Step(NamedTuple):
    number: int  # from 1
    entry: Entry
    drawing: Markup
    is_end: bool
    replaces: Sequence[str]
    follows_on: bool  # it replaces the step above it, and no other


class Comparison(NamedTuple):
    old: Entry
    part: str  # what `diff` compares: "text", "summary" or "title"
    diff: WordDiff | None
    facts: Sequence[tuple[str, Sequence[str], Sequence[str]]]  # label, dropped, added


def chain_pages(site: Site) -> list[Page]:
    views = [_ChainView(site, chain) for chain in site.knowledge.succession.chains]
    views.sort(key=lambda view: view.head.date or date.min, reverse=True)
    section, say = site.address("chains"), site.words.say
    listing = Listing(site, "chains", views, _CHAINS_PER_PAGE)
    description = say("What replaced what.")
    pages = listing.templated("knowsite/chains.html", say("Chains"), section, description)
    for view in views:
        title = say("History of %(name)s", name=clip(view.head.title, 120))
        pages += view.listing.pages(title, section, partial(_render_chain, site, view))
    return pages


def chain_listing(site: Site, chain: Chain) -> Listing[str]:
    return Listing(site, f"chains/{chain.key}", chain.members, STEPS_PER_PAGE)


class _ChainView:
    def __init__(self, site: Site, chain: Chain) -> None:
        self._site = site
        self.chain = chain
        self.listing = chain_listing(site, chain)
        ends = site.entries_at(chain.ends or chain.members[-1:])
        self.head = next((end for end in reversed(ends) if not end.retired), ends[-1])

    def brief(self) -> list[Step]:
        count = len(self.chain.members)
        return self.steps(max(count - _STEPS_IN_BRIEF, 0), count)

    def steps(self, start: int, stop: int) -> list[Step]:
        members, succession = self.chain.members, self._site.knowledge.succession
        width = max(row.width for row in self._rows[start:stop])
        steps = []
        for position, entry in enumerate(self._site.entries_at(members[start:stop]), start):
            is_end = not succession.superseded_by(entry.url)
            drawing = lanes.draw(self._rows[position], width, is_end and entry.applies)
            replaces = succession.supersedes(entry.url)
            follows_on = position > start and replaces == (members[position - 1],)
            steps.append(Step(position + 1, entry, drawing, is_end, replaces, follows_on))
        return steps

    @cached_property
    def _rows(self) -> list[lanes.Row]:
        return lanes.lay_out(self.chain.members, self._site.knowledge.succession.superseded_by)


def _render_chain(site: Site, view: _ChainView, pager: Pager[str]) -> Content:
    steps = view.steps(pager.offset, pager.offset + len(pager.items))
    comparisons: dict[int, list[Comparison]] = {}
    spare = STEPS_PER_PAGE - sum(bool(step.replaces) for step in steps)
    for step in steps:
        # A merge compares more texts only while the page has room for them.
        count = min(len(step.replaces), _MOST_COMPARISONS, spare + 1)
        spare -= max(count - 1, 0)
        olds = site.entries_at(step.replaces[:count])
        comparisons[step.number] = [_compare(old, step.entry, site.words) for old in olds]
    return pager.render("knowsite/chain.html", view=view, steps=steps, comparisons=comparisons)


def _compare(old: Entry, new: Entry, words: Words) -> Comparison:
    facts = []
    for label, was, now in (
        (words.say("Kind"), (old.kind,), (new.kind,)),
        (words.say("Scope"), _scope(old, words), _scope(new, words)),
        (words.say("Paths"), old.paths, new.paths),
        (words.say("Tags"), old.tags, new.tags),
    ):
        dropped, added = sorted({*was} - {*now}), sorted({*now} - {*was})
        if dropped or added:
            facts.append((label, dropped, added))
    return Comparison(old, *_closest_diff(old, new), facts)


def _closest_diff(old: Entry, new: Entry) -> tuple[str, WordDiff | None]:
    """Compares two texts or, where one was rewritten, their summaries or titles."""
    before, after = (entry.body.text or entry.title for entry in (old, new))
    if might_be_close(before, after) and (diff := word_diff(before, after)):
        return "text", diff
    for part, was, now in (("summary", old.summary, new.summary), ("title", old.title, new.title)):
        if (diff := word_diff(was, now)) and diff.pieces:
            return part, diff
    return "text", None


def _scope(entry: Entry, words: Words) -> tuple[str, ...]:
    return (wording.scope_name(entry.scope, words),) if entry.scope else ()
