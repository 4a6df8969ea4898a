"""Audits the concepts. It only advises: several definitions of one name may all be right."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.formats.journals.model import Insight
from knowsite.formats.patterns.architecture import Graph, Vertex
from knowsite.formats.patterns.nodes import CONCEPT, Node
from knowsite.vocabulary import HUMP

_WORD = re.compile(r"[^\W_]+")
Name = tuple[str, ...]


class Clash(NamedTuple):
    """Several definitions that share a name."""

    name: str
    nodes: Sequence[Node]


class Audit(NamedTuple):
    concepts: Sequence[Vertex]  # by name
    collisions: Sequence[Clash]  # one name, one audience, several definitions
    categories: Sequence[Clash]  # one name, several categories
    orphans: Sequence[Vertex]


def audit_concepts(knowledge: Knowledge, graph: Graph) -> Audit:
    concepts = [vertex for vertex in graph.vertices.values() if vertex.node.type == CONCEPT]
    concepts.sort(key=lambda vertex: vertex.node.name.casefold())
    by_name: dict[Name, list[Node]] = {}
    for node in (node for vertex in concepts for node in vertex.definitions):
        for name in _names_of(node):
            by_name.setdefault(name, []).append(node)
    categories = (
        Clash(" ".join(name), nodes)
        for name, nodes in by_name.items()
        if len({node.category.casefold() for node in nodes if node.category}) > 1
    )
    return Audit(
        concepts,
        _distinct(_collisions(by_name)),
        _distinct(categories),
        _orphans(knowledge, concepts),
    )


def _names_of(node: Node) -> list[Name]:
    """Returns a node's id, title and aliases, each as lower-case words.

    `active_user`, `ActiveUser` and "Active user" are one name.
    """
    names = (_words(text) for text in (node.id, node.title, *node.aliases))
    return [name for name in dict.fromkeys(names) if name]


def _words(text: str) -> Name:
    return tuple(_WORD.findall(HUMP.sub(" ", text).casefold()))


def _collisions(by_name: Mapping[Name, Sequence[Node]]) -> Iterator[Clash]:
    for name, nodes in by_name.items():
        by_audience: dict[str, list[Node]] = {}
        for node in nodes:
            by_audience.setdefault(node.audience.casefold(), []).append(node)
        yield from (Clash(" ".join(name), same) for same in by_audience.values() if len(same) > 1)


def _distinct(clashes: Iterable[Clash]) -> list[Clash]:
    """Keeps the first clash of each set of definitions.

    Definitions that share an id, a title and an alias clash once, not three times.
    """
    first: dict[tuple[Node, ...], Clash] = {}
    for clash in clashes:
        first.setdefault(tuple(clash.nodes), clash)
    return list(first.values())


def _orphans(knowledge: Knowledge, concepts: Sequence[Vertex]) -> list[Vertex]:
    """Finds the concepts with no edge, whose names no entry, insight or other concept uses."""
    alone = [each for each in concepts if not (each.outgoing or each.incoming or each.ties)]
    if not alone:
        return []
    wanted: dict[Name, set[Vertex]] = {}
    for vertex in alone:
        for *start, last in (name for node in vertex.definitions for name in _names_of(node)):
            for ending in (last, f"{last}s", f"{last}es", f"{last.removesuffix('y')}ies"):
                wanted.setdefault((*start, ending), set()).add(vertex)
    lengths = {len(name) for name in wanted}
    first_words = {name[0] for name in wanted}
    texts = chain(
        ((each, node.definition) for each in concepts for node in each.definitions),
        ((None, f"{each.title}\n{each.body.text}") for each in knowledge.facts_of(Insight)),
        ((None, f"{each.title}\n{each.body.text}") for each in knowledge.entries.values()),
    )
    unused = set(alone)
    for owner, text in texts:
        words = _words(text)
        if first_words.isdisjoint(words):
            continue
        for at in (at for at, word in enumerate(words) if word in first_words):
            for length in lengths:
                unused -= wanted.get(words[at : at + length], set()) - {owner}
        if not unused:
            break
    return [vertex for vertex in alone if vertex in unused]
