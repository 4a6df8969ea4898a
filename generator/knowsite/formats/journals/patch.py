"""The catalogs as they would be with all that a synthesis proposes. Nothing is written.

A draft is read as `check` would read it, and what would bring a new finding is left out. New
patterns draw further insights to them, so this goes on until a draft proposes nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Diagnostic
from knowsite.document import Document
from knowsite.formats.journals.agreement import disputed
from knowsite.formats.journals.drafting import FreeIds, draft
from knowsite.formats.journals.model import Insight
from knowsite.formats.journals.results import Candidate, Reinforced, Synthesis
from knowsite.formats.journals.synthesis import synthesize
from knowsite.formats.patterns.amending import Amendment
from knowsite.formats.patterns.assessment import Assessed, assessed, catalog_score
from knowsite.formats.patterns.catalog import Section, sections_of
from knowsite.formats.patterns.findings import awaits_promotion

Texts = Mapping[str, str]  # by path; new patterns go to the first
Proposal = Candidate | Reinforced
_Place = tuple[str, str]  # a catalog, and the id of a pattern in it


class State(NamedTuple):
    """The catalogs' texts, with the knowledge and the findings that reading them gives."""

    texts: Texts
    knowledge: Knowledge
    findings: Sequence[Diagnostic]

    def patterns(self, path: str) -> list[Assessed]:
        found = assessed(self.knowledge.entries.values())
        return [each for each in found if each.entry.source == path and not each.entry.retired]


class Patch(NamedTuple):
    texts: Texts
    insights: int  # how many it adds as evidence
    left_out: Mapping[Insight, str]  # with the reason


def make_patch(state: State, read: Callable[[Texts], State]) -> Patch:
    """Drafts the catalogs with every proposal that brings no new finding."""
    written: set[Insight] = set()
    while True:
        left_out: dict[Insight, str] = {}
        proposals = [
            each
            for each in _proposals(synthesize(state.knowledge), left_out)
            if not written.issuperset(_insights(each))
        ]
        while proposals:
            drafted, places = _drafted(state, proposals, read)
            # The name of a rule, for each place that has gained a finding.
            faults = dict((_tally(drafted) - _tally(state)).keys())
            if faults.keys().isdisjoint(places):
                break
            sound = []
            for proposal, place in zip(proposals, places, strict=True):
                if place in faults:
                    reason = f"it would bring the finding `{faults[place]}`; add it by hand"
                    left_out.update(dict.fromkeys(_insights(proposal), reason))
                else:
                    sound.append(proposal)
            proposals = sound
        if not proposals:
            return Patch(state.texts, len(written), left_out)
        written.update(insight for each in proposals for insight in _insights(each))
        state = drafted


def _insights(proposal: Proposal) -> list[Insight]:
    return [member.insight for member in proposal.members]


def _proposals(synthesis: Synthesis, left_out: dict[Insight, str]) -> Iterator[Proposal]:
    """Yields what may be drafted, and adds the other insights to `left_out` with a reason."""
    yield from synthesis.reinforced
    in_dispute = disputed(synthesis.possible_contradictions)
    for candidate in synthesis.candidates:
        if archived := candidate.archived:
            reason = f"it repeats the archived {archived.entry.id}; restore that if it holds again"
        elif not in_dispute.isdisjoint(_insights(candidate)):
            reason = "another insight may contradict it; register the one that holds by hand"
        else:
            yield candidate
            continue
        left_out.update(dict.fromkeys(_insights(candidate), reason))


def _drafted(
    state: State, proposals: Sequence[Proposal], read: Callable[[Texts], State]
) -> tuple[State, list[_Place]]:
    """Returns the state with the proposals, and where each of them went."""
    today, home = state.knowledge.as_of, next(iter(state.texts))
    amendments = _amendments(state.texts)
    known = {each.entry.url: each for each in assessed(state.knowledge.entries.values())}
    ids, new, places = FreeIds(state.texts.values()), [], list[_Place]()
    for each in proposals:
        if isinstance(each, Reinforced):
            amendments[each.entry.source].add_evidence(known[each.entry.url], each.evidence)
            places.append((each.entry.source, each.entry.id))
        else:
            new.append(draft(each, ids))
            places.append((home, new[-1].id))
    amendments[home].add_patterns(new, state.patterns(home), today)
    changed = {path for path, _ in places}
    added = read({**state.texts, **{path: amendments[path].text for path in changed}})

    amendments, touched = _amendments(added.texts), set(places)
    waiting = {url for url, each in known.items() if awaits_promotion(each)}
    for path in changed:
        patterns = added.patterns(path)
        for pattern in patterns:
            if (path, pattern.entry.id) in touched:
                # Whoever applies the patch has just reviewed the level that it gives.
                is_news = awaits_promotion(pattern) and pattern.entry.url not in waiting
                amendments[path].restate(pattern, today if is_news else None)
        amendments[path].restate_header(catalog_score(patterns), today)
    return read({**added.texts, **{path: amendments[path].text for path in changed}}), places


def _amendments(texts: Texts) -> dict[str, Amendment]:
    return {path: Amendment(Document(text)) for path, text in texts.items()}


def _tally(state: State) -> Counter[tuple[_Place, str]]:
    """Counts the findings in the catalogs, by place and rule."""
    catalogs = {path: sections_of(Document(text)) for path, text in state.texts.items()}
    return Counter(
        ((found.path, _pattern_at(catalogs[found.path], found.line)), found.rule.name)
        for found in state.findings
        if found.path in catalogs
    )


def _pattern_at(sections: Sequence[Section], line: int) -> str:
    """Returns the id of the pattern that holds a line, counted from 1. Empty outside any."""
    return next((each.id for each in sections if each.heading.start < line <= each.stop), "")
