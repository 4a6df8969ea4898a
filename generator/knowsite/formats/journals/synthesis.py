"""What the journals would add to the catalog. It proposes; nothing here changes a store."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.links import IN_BODY
from knowsite.formats.journals import Journals, agreement
from knowsite.formats.journals.evidence import Citations
from knowsite.formats.journals.model import ROOT, Insight
from knowsite.formats.journals.results import (
    Alert,
    Candidate,
    Contradiction,
    JudgedInsight,
    Match,
    Reinforced,
    Scanned,
    Suggestion,
    Synthesis,
    verdict_of,
)
from knowsite.formats.journals.similarity.comparison import Comparison, Texts, compare
from knowsite.formats.journals.similarity.measure import (
    LINKS_FROM,
    REINFORCES_FROM,
    choose_measure,
    lesson_of,
)
from knowsite.formats.patterns import Patterns
from knowsite.formats.patterns.assessment import Assessed, assessed, catalog_score
from knowsite.formats.patterns.findings import catalog_findings
from knowsite.formats.patterns.model import CONTRADICTS
from knowsite.formats.patterns.scores import LASTING_TYPES, confidence
from knowsite.model.message import message
from knowsite.sources.record_names import stem_of
from knowsite.sources.store import Store


def is_compared(store: Store) -> bool:
    """Whether a store takes part in the synthesis."""
    return store.format in (Journals.name, Patterns.name)


def synthesize(knowledge: Knowledge) -> Synthesis:
    options, today = knowledge.project.options, knowledge.as_of
    patterns = assessed(knowledge.entries.values())
    live = [each for each in patterns if not each.entry.retired]
    archived = [each for each in patterns if each.entry.retired]
    insights = _one_spelling_per_agent(knowledge.facts_of(Insight))
    citations = Citations(insights, [*live, *archived], today)
    texts = Texts(
        tuple(lesson_of(each.entry.title, each.pattern.gist) for each in live),
        tuple(lesson_of(each.entry.title, each.pattern.gist) for each in archived),
        tuple(lesson_of(insight.title, insight.body) for insight in insights),
        tuple(insight.agent for insight in insights),
        tuple(map(citations.citing, insights)),
    )
    measure = choose_measure(options.similarity, options.model)
    comparison = compare(texts, measure, options.model, knowledge.project.root)
    judged = list(_judge(insights, live, archived, comparison, citations))
    linked = _linked(knowledge, live)
    groups = ([judged[at] for at in group] for group in comparison.groups)
    suggestions = _suggestions(linked, live, judged, comparison)
    conflicts = list(agreement.possible_contradictions(live, judged, comparison, linked))
    conflicts.sort(key=lambda conflict: -conflict.percent)
    shared = agreement.shared_lessons(live, judged, comparison, conflicts)
    return Synthesis(
        as_of=today,
        measure=measure,
        score=catalog_score(patterns),
        judged=judged,
        scanned=_scanned(judged),
        candidates=[_candidate(members, citations, today) for members in groups],
        reinforced=list(_reinforced(live, judged, citations, today)),
        contradictions=_contradictions(knowledge, patterns),
        alerts=sorted(_alerts(live), key=lambda alert: (alert.state != "STALE", -alert.days)),
        variants=[each for each in judged if each.verdict == "variant"],
        suggestions=sorted(suggestions, key=lambda suggestion: -suggestion.percent),
        findings=catalog_findings(knowledge, patterns),
        possible_contradictions=conflicts,
        shared=shared,
        alike=agreement.alike_lessons(judged, comparison, shared),
    )


def _one_spelling_per_agent(insights: Sequence[Insight]) -> list[Insight]:
    spellings: dict[str, str] = {}
    return [
        each._replace(agent=spellings.setdefault(each.agent.casefold(), each.agent))
        for each in insights
    ]


def _judge(
    insights: Sequence[Insight],
    live: Sequence[Assessed],
    archived: Sequence[Assessed],
    comparison: Comparison,
    citations: Citations,
) -> Iterator[JudgedInsight]:
    candidate_of = {
        member: f"CANDIDATE-{number:03}"
        for number, group in enumerate(comparison.groups, 1)
        for member in group
    }
    patterns = [*live, *archived]
    for at, insight in enumerate(insights):
        match, old = comparison.matches[at], comparison.archived[at]
        near, verdict = match.closest, verdict_of(match.percent, match.stance)
        if citations.citing(insight) is not None or (
            near
            and near.percent >= REINFORCES_FROM
            and citations.has_its_day(near.position, insight)
        ):
            verdict = "recorded"
        elif match.opposed and not (match.supports and match.percent >= match.opposed[0].percent):
            near, verdict = match.opposed[0], "contradicts"
        yield JudgedInsight(
            insight,
            verdict,
            near and Match(patterns[near.position].entry, near.percent),
            old and Match(archived[old.position].entry, old.percent),
            [(insights[other], percent) for other, percent in comparison.alike[at]],
            candidate_of.get(at, ""),
        )


def _candidate(members: Sequence[JudgedInsight], citations: Citations, today: date) -> Candidate:
    evidence = citations.as_evidence(member.insight for member in members)
    level = confidence(evidence, 0, today).level
    return Candidate(members[0].candidate, members, level, evidence)


def _scanned(judged: Sequence[JudgedInsight]) -> list[Scanned]:
    """Groups the insights into one journal for each agent and file.

    An agent's journals stand together, and the one that is nearest the root comes first.
    """
    journals: dict[tuple[str, str, str], list[JudgedInsight]] = defaultdict(list)
    for each in judged:
        journals[each.insight.agent, each.insight.folder, each.insight.source].append(each)
    has_projects = len({folder for _, folder, _ in journals}) > 1
    in_one_folder = Counter(key[:2] for key in journals)

    def label(agent: str, folder: str, source: str) -> str:
        if in_one_folder[agent, folder] > 1:
            return f"{agent} in {source}"
        return f"{agent} in {folder}" if has_projects and folder != ROOT else agent

    def order(each: Scanned) -> tuple[str, bool, bool, str]:
        is_named = stem_of(each.source).casefold() == each.agent.casefold()
        return each.agent.casefold(), each.project != ROOT, not is_named, each.source

    found = (
        Scanned(agent, source, folder, label(agent, folder, source), members)
        for (agent, folder, source), members in journals.items()
    )
    return sorted(found, key=order)


def _reinforced(
    live: Sequence[Assessed], judged: Sequence[JudgedInsight], citations: Citations, today: date
) -> Iterator[Reinforced]:
    support = agreement.supporters(each for each in judged if each.verdict == "reinforces")
    for entry, pattern, assessment in live:
        if members := support.get(entry.url):
            added = citations.as_evidence((each.insight for each in members), pattern.evidence)
            evidence = [*pattern.evidence, *added]
            after = confidence(evidence, len(assessment.contradicted_by), today)
            yield Reinforced(entry, assessment.confidence.level, after.level, members, added)


def _contradictions(knowledge: Knowledge, patterns: Sequence[Assessed]) -> list[Contradiction]:
    """Returns the contradictions that a link declares. Only they change a score."""
    found: dict[frozenset[str], Contradiction] = {}
    for entry, _, _ in patterns:
        for edge in (*knowledge.links.outgoing(entry.url), *knowledge.links.incoming(entry.url)):
            pair = frozenset((edge.source, edge.target))
            if edge.relation == CONTRADICTS and len(pair) == 2:
                [other] = pair - {entry.url}
                found.setdefault(pair, Contradiction(entry, knowledge.entries[other], edge.note))
    return sorted(found.values(), key=lambda each: each.entry.retired or each.other.retired)


def _alerts(live: Sequence[Assessed]) -> Iterator[Alert]:
    for entry, pattern, assessment in live:
        state, days = assessment.decay.state, assessment.decay.age or 0
        if state not in ("AGING", "STALE"):
            continue
        if state == "AGING":
            action = message("Review it, and add evidence if it still holds")
        elif pattern.type in LASTING_TYPES:
            action = message("Revalidate it; age alone never archives a warning")
        else:
            action = message("Revalidate or archive it")
        yield Alert(entry, state, days, action)


def _linked(knowledge: Knowledge, live: Sequence[Assessed]) -> set[frozenset[str]]:
    """Returns the pairs of URLs that a pattern's declared links join."""
    return {
        frozenset((edge.source, edge.target))
        for each in live
        for edge in knowledge.links.outgoing(each.entry.url)
        if edge.relation != IN_BODY
    }


def _suggestions(
    linked: set[frozenset[str]],
    live: Sequence[Assessed],
    judged: Sequence[JudgedInsight],
    comparison: Comparison,
) -> Iterator[Suggestion]:
    for one, other, percent in comparison.alike_patterns:
        if frozenset((live[one].entry.url, live[other].entry.url)) not in linked:
            yield Suggestion(live[one].entry, live[other].entry, percent)
    for each in judged:
        if each.closest and each.verdict == "variant" and each.closest.percent >= LINKS_FROM:
            yield Suggestion(each, *each.closest)
    for one, other, percent in comparison.alike_groups:
        yield Suggestion(judged[one], judged[other], percent)
