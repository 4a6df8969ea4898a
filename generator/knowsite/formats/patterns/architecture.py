"""Resolves the edges of the architecture sub-graph, and its references to entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.formats.patterns.nodes import CONCEPT, GOVERNING_EDGES, Connection, Node
from knowsite.model.entry import Entry

STANDS_FOR = "entry"  # the relation of a node to the entry that its `entry` key names


class EntryLink(NamedTuple):
    relation: str  # STANDS_FOR, or one of GOVERNING_EDGES
    entry: Entry


@dataclass(eq=False)
class Vertex:
    """One id of one catalog. Only a concept has several definitions."""

    definitions: list[Node]
    outgoing: list[tuple[str, "Vertex"]] = field(default_factory=list, repr=False)
    incoming: list[tuple[str, "Vertex"]] = field(default_factory=list, repr=False)
    ties: list[EntryLink] = field(default_factory=list)

    @property
    def node(self) -> Node:
        return self.definitions[0]


class Graph(NamedTuple):
    """The resolved architecture graph, with what could not be resolved."""

    vertices: Mapping[tuple[str, str], Vertex]  # by store and id
    duplicates: Sequence[Node]
    dangling: Sequence[tuple[Connection, str]]  # with the end that names nothing
    unresolved: Sequence[tuple[Node, str, int]]  # an `entry`, and how many entries it names


def build_graph(knowledge: Knowledge) -> Graph:
    vertices: dict[tuple[str, str], Vertex] = {}
    duplicates, unresolved = [], []
    for node in knowledge.facts_of(Node):
        vertex = vertices.setdefault((node.store, node.id), Vertex([]))
        if vertex.definitions and not node.type == vertex.node.type == CONCEPT:
            duplicates.append(node)
            continue
        vertex.definitions.append(node)
        for reference in node.entries:
            found = _entries_named(knowledge, reference, node.store)
            if len(found) == 1:
                vertex.ties.append(EntryLink(STANDS_FOR, found[0]))
            else:
                unresolved.append((node, reference, len(found)))
    dangling = _connect(knowledge, vertices)
    for vertex in vertices.values():
        vertex.ties = list({(link.relation, link.entry.url): link for link in vertex.ties}.values())
    return Graph(vertices, duplicates, dangling, unresolved)


def _connect(
    knowledge: Knowledge, vertices: Mapping[tuple[str, str], Vertex]
) -> list[tuple[Connection, str]]:
    """Adds each edge to its vertices, and returns the edges that dangle."""
    dangling = []
    standing_for = {vertex: [link.entry for link in vertex.ties] for vertex in vertices.values()}
    edges = {(e.store, e.start, e.type, e.end): e for e in knowledge.facts_of(Connection)}
    for edge in edges.values():
        start, end = vertices.get((edge.store, edge.start)), vertices.get((edge.store, edge.end))
        governing = edge.type in GOVERNING_EDGES
        if start is None:
            dangling.append((edge, edge.start))
        elif end is not None:
            start.outgoing.append((edge.type, end))
            end.incoming.append((edge.type, start))
            if governing:
                start.ties += [EntryLink(edge.type, entry) for entry in standing_for[end]]
        elif governing and len(found := _entries_named(knowledge, edge.end, edge.store)) == 1:
            start.ties.append(EntryLink(edge.type, found[0]))
        else:
            dangling.append((edge, edge.end))
    return dangling


def _entries_named(knowledge: Knowledge, reference: str, store: str) -> list[Entry]:
    return [knowledge.entries[url] for url in knowledge.resolver.find(reference, store=store)]
