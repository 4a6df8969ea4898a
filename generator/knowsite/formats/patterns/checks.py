"""Rules about pattern catalogs, their architecture sub-graph and its concepts."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cache

from knowsite.analysis.globs import Glob, PathIndex, parse
from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Diagnostic, Rule
from knowsite.diagnostics.linking import BROKEN_REFERENCE
from knowsite.formats.patterns import rules
from knowsite.formats.patterns.architecture import Graph, build_graph
from knowsite.formats.patterns.assessment import Assessed, assessed, catalog_score
from knowsite.formats.patterns.concepts import Audit, audit_concepts
from knowsite.formats.patterns.findings import CatalogFindings, catalog_findings
from knowsite.formats.patterns.model import Confidence, StatedTotal
from knowsite.formats.patterns.nodes import Connection, Node
from knowsite.gate import Gate
from knowsite.model.entry import Entry
from knowsite.sources.folders import source_files
from knowsite.sources.tree import Tree

_MOST_NAMED = 8
_FIGURE_NAMES = {"total": "number of patterns outside the archive", "score": "score"}


def check_catalogs(knowledge: Knowledge, tree: Tree, gate: Gate) -> Iterator[Diagnostic]:
    patterns, graph = assessed(knowledge.entries.values()), build_graph(knowledge)
    yield from _stated_values(patterns)
    yield from _stated_totals(knowledge.facts_of(StatedTotal), patterns)
    yield from _link_notes(catalog_findings(knowledge, patterns))
    yield from _graph_faults(graph)
    yield from _concept_notes(audit_concepts(knowledge, graph))
    yield from _missing_node_paths(knowledge, tree, gate)


def _at(
    rule: Rule, subject: Entry | Node | Connection | StatedTotal, message: str, public: str = ""
) -> Diagnostic:
    return rule.at(subject.source, subject.line, message, public=public)


def _stated_values(patterns: Sequence[Assessed]) -> Iterator[Diagnostic]:
    """Reports each confidence, count, decay or trend that differs from the computed one."""
    for entry, pattern, assessment in patterns:
        if entry.retired:
            continue
        confidence, decay, trend = assessment.confidence, assessment.decay, assessment.trend
        computed = {
            "confidence": (confidence.level, _calculation(confidence)),
            "evidence": (str(confidence.instances), "the items under `Evidence`"),
            "decay": (decay.state, f"{decay.age} days since {decay.clock}"),
            "trend": (trend.name, f"evidence: {trend.recent} recent, {trend.earlier} before"),
        }
        for name, stated in pattern.stated.items():
            value, calculation = computed[name]
            if value and stated.casefold() != value.casefold():
                label = {"evidence": "evidence count", "decay": "freshness"}.get(name, name)
                yield rules.STATED_VALUE_DIFFERS.at(
                    entry.source,
                    entry.line_of(name),
                    f"{entry.id} states the {label} {stated}, but it is {value} ({calculation}); "
                    "correct it or leave it out",
                )


def _calculation(confidence: Confidence) -> str:
    changes = (f"{m.change:+} for {m.name.lower()}" for m in confidence.modifiers if m.change)
    return ", ".join((f"{confidence.instances} evidence gives {confidence.base}", *changes))


def _stated_totals(
    totals: Sequence[StatedTotal], patterns: Sequence[Assessed]
) -> Iterator[Diagnostic]:
    """Reports each figure in a catalog's header that differs from the computed one."""
    by_source: dict[str, list[Assessed]] = {total.source: [] for total in totals}
    for each in patterns:
        by_source.setdefault(each.entry.source, []).append(each)
    scores = {source: catalog_score(own) for source, own in by_source.items()}
    for total in totals:
        value = scores[total.source].figure(total.name)
        what = _FIGURE_NAMES.get(total.name, f"{total.name.upper()} count")
        if value is not None and value != total.value:
            yield _at(
                rules.STATED_VALUE_DIFFERS,
                total,
                f"the header gives the {what} as {total.value}, but it is {value}; "
                "correct it or leave it out",
            )


def _link_notes(findings: CatalogFindings) -> Iterator[Diagnostic]:
    for cluster in findings.clusters:
        yield _at(
            rules.CONTRADICTION_CLUSTER,
            cluster[0],
            f"{_ids(cluster)} contradict each other; find the factor that decides between them",
        )
    for members, length in findings.chains:
        root = members[-1]
        yield _at(
            rules.REINFORCEMENT_CHAIN,
            root,
            f"{root.id} is the root of a reinforcement chain of {length} "
            f"({' → '.join(member.id for member in members)}); consider promoting it",
        )
    for entry, days in findings.orphans:
        yield _at(
            rules.ORPHAN_PATTERN,
            entry,
            f"{entry.id} is an orphan: no relationship after {days} days; "
            "link, reclassify or archive it",
        )
    for entry, general in findings.specialisations:
        yield _at(
            rules.SPECIALIZES_ARCHIVED,
            entry,
            f"{entry.id} is a special case of the archived {general.id}; check that it still holds",
        )
    for entry in findings.promotable:
        yield _at(
            rules.READY_FOR_PROMOTION,
            entry,
            f"{entry.id} has recent evidence from a different context and no contradiction; "
            "review it for promotion, then set `Promotion reviewed` to that day",
        )


def _ids(things: Sequence[Entry] | Sequence[Node]) -> str:
    named = ", ".join(each.id for each in things[:_MOST_NAMED])
    return f"{named} and {len(things) - _MOST_NAMED} more" if things[_MOST_NAMED:] else named


def _graph_faults(graph: Graph) -> Iterator[Diagnostic]:
    """Reports duplicate nodes, dangling edges and broken `entry` keys."""
    for node in graph.duplicates:
        first = graph.vertices[node.store, node.id].node
        yield _at(
            rules.DUPLICATE_NODE,
            node,
            f"the node `{node.id}` is already defined on line {first.line}, so this one is "
            "left out; give it another id",
        )
    for edge, end in graph.dangling:
        yield _at(
            rules.DANGLING_EDGE,
            edge,
            f"this `{edge.type}` edge names `{end}`, which is no node; add the node or correct it",
            public=f"this `{edge.type}` edge names something that is no node",
        )
    for node, reference, matches in graph.unresolved:
        fault = "more than one entry" if matches else "no entry"
        yield _at(
            BROKEN_REFERENCE,
            node,
            f"the `entry` of the node `{node.id}`, `{reference}`, names {fault}; give a full id",
            public=f"the `entry` of the node `{node.id}` names {fault}",
        )


def _concept_notes(audit: Audit) -> Iterator[Diagnostic]:
    for name, nodes in audit.collisions:
        yield _at(
            rules.CONCEPT_COLLISION,
            nodes[-1],
            f'"{name}" names {len(nodes)} concepts for one audience ({_ids(nodes)}); '
            "rename one, or give each its `audience`",
        )
    for name, nodes in audit.categories:
        categories = ", ".join(dict.fromkeys(node.category for node in nodes if node.category))
        yield _at(
            rules.CONCEPT_CATEGORIES,
            nodes[-1],
            f'"{name}" stands under different categories ({categories}); check that this is meant',
        )
    for vertex in audit.orphans:
        node = vertex.node
        yield _at(
            rules.ORPHAN_CONCEPT,
            node,
            f"no edge, entry or journal uses the concept `{node.id}`; use it or remove it",
        )


def _missing_node_paths(knowledge: Knowledge, tree: Tree, gate: Gate) -> Iterator[Diagnostic]:
    """Reports each path of an architecture node that matches nothing in the repository.

    A private file counts as missing, so that no finding betrays one.
    """

    @cache
    def files_below(folder: str) -> PathIndex:
        return PathIndex(source_files(tree, folder))

    def exists(glob: Glob) -> bool:
        if gate.look(glob.fixed or ".").kind == "missing":
            return False
        if glob.regex is None:
            return True
        found = files_below(glob.fixed or ".").matching(glob)
        return any(gate.look(path).kind == "file" for path in found)

    for node in knowledge.facts_of(Node):
        # The paths in a package's own catalog may start from the package.
        bases = knowledge.stores[node.store].base, posixpath.dirname(node.source)
        for pattern in node.paths:
            if not any(exists(glob) for base in bases for glob in parse(pattern, base)):
                yield _at(
                    rules.MISSING_NODE_PATH,
                    node,
                    f"`{pattern}`, a path of the node `{node.id}`, no longer exists; "
                    "update the graph to match the code",
                    public=f"a path of the node `{node.id}` no longer exists",
                )
