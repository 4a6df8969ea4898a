"""Makes the drawing of the architecture sub-graph, a page for each node, and the glossary."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from knowsite.document import body_of_text, inline
from knowsite.formats.patterns.architecture import Vertex, build_graph
from knowsite.formats.patterns.concepts import audit_concepts
from knowsite.formats.patterns.drawing import BOX_HEIGHT, BOX_WIDTH, Drawing, draw
from knowsite.formats.patterns.nodes import CONCEPT, NODE_FAMILIES, Node
from knowsite.model.body import Body
from knowsite.model.words import clip, url_segment
from knowsite.pages.areas import listed_pages, single_page
from knowsite.pages.paging import Listing
from knowsite.pages.parts import Area
from knowsite.pages.site import Site

_MOST_BOXES = 60
_MOST_ARROWS = 120
_MOST_NEIGHBOURS = 12  # on each side of a node's own drawing
_FAMILIES = (*NODE_FAMILIES, "other")


class Figure(NamedTuple):
    drawing: Drawing
    complete: bool
    box: tuple[int, int] = (BOX_WIDTH, BOX_HEIGHT)


class Architecture:
    """Gives the templates the graph, with its addresses and its drawings."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.graph = build_graph(site.knowledge)
        self.linked_to: dict[str, list[tuple[str, Vertex]]] = {}  # by the URL of an entry
        for vertex in self.graph.vertices.values():
            for relation, entry in vertex.ties:
                self.linked_to.setdefault(entry.url, []).append((relation, vertex))

    def path(self, node: Node) -> str:
        # Ids that differ only in case must not share a folder where file names ignore it.
        name = node.id if node.id == node.id.lower() else f"{node.id.lower()} {node.id}"
        return f"architecture/{node.store}/{url_segment(name)}"

    def url(self, node: Node) -> str:
        return self._site.address(self.path(node))

    def definition(self, node: Node, length: int | None = None) -> Body:
        """Renders a node's definition, which is a line of Markdown in YAML."""
        text = clip(node.definition, length) if length else node.definition
        return body_of_text(inline(text), node.line)

    def overview(self) -> Figure | None:
        """Draws the graph, or its best connected nodes where there are too many to read."""
        vertices = [
            vertex
            for vertex in self.graph.vertices.values()
            if vertex.node.type != CONCEPT or _degree(vertex)
        ]
        if not vertices:
            return None
        kept = set(sorted(vertices, key=_degree, reverse=True)[:_MOST_BOXES])
        shown = [vertex for vertex in vertices if vertex in kept]
        edges = [(v, label, end) for v in shown for label, end in v.outgoing if end in kept]
        complete = len(shown) == len(vertices) and len(edges) <= _MOST_ARROWS
        return Figure(draw(shown, edges[:_MOST_ARROWS]), complete)

    def around(self, vertex: Vertex) -> Figure:
        edges = [(start, label, vertex) for label, start in vertex.incoming[:_MOST_NEIGHBOURS]]
        edges += [(vertex, label, end) for label, end in vertex.outgoing[:_MOST_NEIGHBOURS]]
        shown = dict.fromkeys((vertex, *(each for edge in edges for each in edge[::2])))
        return Figure(draw(list(shown), edges), len(edges) == _degree(vertex))


def _degree(vertex: Vertex) -> int:
    return len(vertex.incoming) + len(vertex.outgoing)


@lru_cache(maxsize=2)  # every entry's page asks, and its twin
def architecture_of(site: Site) -> Architecture:
    return Architecture(site)


def architecture_areas(site: Site) -> Iterator[Area]:
    """Yields the graph's pages, and the glossary if there are concepts."""
    architecture, say = architecture_of(site), site.words.say
    vertices = sorted(
        architecture.graph.vertices.values(),
        key=lambda vertex: (_FAMILIES.index(vertex.node.family), vertex.node.name.casefold()),
    )
    if not vertices:
        return
    shared = {"architecture": architecture}
    listing = Listing(site, "architecture", vertices, 150)
    lede = say("The system as the catalog describes it. Where the code differs, the code is right.")
    pages = listed_pages(site, listing, say("Architecture"), "architecture", lede, **shared)
    for vertex in vertices:
        path, title = architecture.path(vertex.node), clip(vertex.node.name, 200)
        pages.append(single_page(site, path, title, "node", "", vertex=vertex, **shared))
    yield Area(site.words.say_count("%(num)s node", "%(num)s nodes", len(vertices)), pages)

    audit = audit_concepts(site.knowledge, architecture.graph)
    if count := len(audit.concepts):
        listing = Listing(site, "concepts", audit.concepts, 40)
        title = say("Concepts")
        lede = say("A glossary. A term may rightly mean different things to different audiences.")
        pages = listed_pages(site, listing, title, "concepts", lede, audit=audit, **shared)
        yield Area(site.words.say_count("%(num)s concept", "%(num)s concepts", count), pages)
