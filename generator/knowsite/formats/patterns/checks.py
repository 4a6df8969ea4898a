"""Rules about pattern catalogs, their architecture sub-graph and its concepts."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.linking import BROKEN_REFERENCE
from knowsite.formats.patterns import rules
from knowsite.formats.patterns.architecture import build_graph
from knowsite.formats.patterns.assessment import Assessed, assessed, catalog_score
from knowsite.formats.patterns.concepts import Audit, audit_concepts
from knowsite.formats.patterns.findings import find_findings
from knowsite.formats.patterns.model import Confidence, StatedTotal
from knowsite.formats.patterns.nodes import Node
from knowsite.model.entry import Entry

_MOST_NAMED = 8


def stated_values(knowledge: Knowledge) -> Iterator[Diagnostic]:
    """Reports each confidence, count, decay or trend that differs from the computed one."""
    for entry, pattern, assessment in assessed(knowledge.entries.values()):
        if entry.retired:
            continue
        confidence, decay, trend = assessment.confidence, assessment.decay, assessment.trend
        computed = {
            "confidence": (confidence.level, _working(confidence)),
            "evidence": (str(confidence.instances), "the items under `Evidence`"),
            "decay": (decay.state, f"{decay.age} days since {decay.clock}"),
            "trend": (trend.name, f"evidence: {trend.recent} recent, {trend.earlier} before"),
        }
        for name, stated in pattern.stated.items():
            value, working = computed[name]
            if value and stated.casefold() != value.casefold():
                label = {"evidence": "evidence count", "decay": "freshness"}.get(name, name)
                yield rules.STATED_VALUE_DIFFERS.at(
                    entry.source,
                    entry.line_of(name),
                    f"{entry.id} states the {label} {stated}, but it is {value} ({working}); "
                    "correct it or leave it out",
                )


def _working(confidence: Confidence) -> str:
    changes = (f"{m.change:+} for {m.name.lower()}" for m in confidence.modifiers if m.change)
    return ", ".join((f"{confidence.instances} evidence gives {confidence.base}", *changes))


def stated_totals(knowledge: Knowledge) -> Iterator[Diagnostic]:
    """Reports each figure in a catalog's header that differs from the computed one."""
    totals = knowledge.facts_of(StatedTotal)
    by_source: dict[str, list[Assessed]] = {total.source: [] for total in totals}
    for each in assessed(knowledge.entries.values()) if totals else ():
        by_source.setdefault(each.entry.source, []).append(each)
    scores = {source: catalog_score(patterns) for source, patterns in by_source.items()}
    for total in totals:
        score = scores[total.source]
        what, value = {
            "total": ("number of patterns outside the archive", score.total),
            "score": ("score", score.value),
        }.get(total.name, (f"{total.name} count", score.by_confidence.get(total.name, 0)))
        if value is not None and value != total.value:
            yield rules.STATED_VALUE_DIFFERS.at(
                total.source,
                total.line,
                f"the header gives the {what} as {total.value}, but it is {value}; "
                "correct it or leave it out",
            )


def pattern_findings(knowledge: Knowledge) -> Iterator[Diagnostic]:
    findings = find_findings(knowledge, assessed(knowledge.entries.values()))
    for cluster in findings.clusters:
        yield rules.CONTRADICTION_CLUSTER.at(
            cluster[0].source,
            cluster[0].line,
            f"{_ids(cluster)} contradict each other; find the factor that decides between them",
        )
    for members, length in findings.chains:
        root = members[-1]
        yield rules.REINFORCEMENT_CHAIN.at(
            root.source,
            root.line,
            f"{root.id} is the root of a reinforcement chain of {length} "
            f"({' → '.join(member.id for member in members)}); consider promoting it",
        )
    for entry, days in findings.orphans:
        yield rules.ORPHAN_PATTERN.at(
            entry.source,
            entry.line,
            f"{entry.id} is an orphan: no relationship after {days} days; "
            "link, reclassify or archive it",
        )
    for entry, general in findings.specialisations:
        yield rules.SPECIALIZES_ARCHIVED.at(
            entry.source,
            entry.line,
            f"{entry.id} is a special case of the archived {general.id}; check that it still holds",
        )
    for entry in findings.promotable:
        yield rules.READY_FOR_PROMOTION.at(
            entry.source,
            entry.line,
            f"{entry.id} has recent evidence from a different context and no contradiction; "
            "review it for promotion, then set `Promotion reviewed` to that day",
        )


def _ids(things: Sequence[Entry] | Sequence[Node]) -> str:
    named = ", ".join(each.id for each in things[:_MOST_NAMED])
    return f"{named} and {len(things) - _MOST_NAMED} more" if things[_MOST_NAMED:] else named


def architecture(knowledge: Knowledge) -> Iterator[Diagnostic]:
    """Reports duplicate nodes, dangling edges, broken `entry` keys and the concept audit."""
    graph = build_graph(knowledge)
    for node in graph.duplicates:
        first = graph.vertices[node.store, node.id].node
        yield rules.DUPLICATE_NODE.at(
            node.source,
            node.line,
            f"the node `{node.id}` is already defined on line {first.line}, so this one is "
            "left out; give it another id",
        )
    for edge, end in graph.dangling:
        yield rules.DANGLING_EDGE.at(
            edge.source,
            edge.line,
            f"this `{edge.type}` edge names `{end}`, which is no node; add the node or correct it",
            public=f"this `{edge.type}` edge names something that is no node",
        )
    for node, reference, matches in graph.unresolved:
        fault = "more than one entry" if matches else "no entry"
        yield BROKEN_REFERENCE.at(
            node.source,
            node.line,
            f"the `entry` of the node `{node.id}`, `{reference}`, names {fault}; give a full id",
            public=f"the `entry` of the node `{node.id}` names {fault}",
        )
    yield from _concept_notes(audit_concepts(knowledge, graph))


def _concept_notes(audit: Audit) -> Iterator[Diagnostic]:
    for name, nodes in audit.collisions:
        yield rules.CONCEPT_COLLISION.at(
            nodes[-1].source,
            nodes[-1].line,
            f'"{name}" names {len(nodes)} concepts for one audience ({_ids(nodes)}); '
            "rename one, or give each its `audience`",
        )
    for name, nodes in audit.categories:
        categories = ", ".join(dict.fromkeys(node.category for node in nodes if node.category))
        yield rules.CONCEPT_CATEGORIES.at(
            nodes[-1].source,
            nodes[-1].line,
            f'"{name}" stands under different categories ({categories}); check that this is meant',
        )
    for vertex in audit.orphans:
        node = vertex.node
        yield rules.ORPHAN_CONCEPT.at(
            node.source,
            node.line,
            f"no edge, entry or journal uses the concept `{node.id}`; use it or remove it",
        )


CHECKS: tuple[Callable[[Knowledge], Iterable[Diagnostic]], ...] = (
    stated_values,
    stated_totals,
    pattern_findings,
    architecture,
)
