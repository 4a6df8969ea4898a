"""The architecture sub-graph of a pattern catalog."""

from typing import NamedTuple

CONCEPT = "concept"

# The families order the columns of a drawing and choose the colours.
NODE_FAMILIES = {
    "people": ("persona", "user_journey", "owner"),
    "software": ("service", "module", "api"),
    "data": ("event", "queue", "database", "table"),
    "platform": (
        "cloud_resource",
        "environment",
        "cluster",
        "terraform_resource",
        "kubernetes_object",
        "container_image",
        "config",
        "feature_flag",
    ),
    "operations": ("dashboard", "alert", "slo", "metric", "runbook"),
    "security": ("secret", "iam_role", "vulnerability"),
    "knowledge": ("adr", "policy", CONCEPT),
}
FAMILY_OF = {kind: family for family, kinds in NODE_FAMILIES.items() for kind in kinds}

# These edges may also end at an entry, with no node standing for it.
GOVERNING_EDGES = ("decided_by", "governed_by", "documented_by")
EDGE_TYPES = (
    "calls",
    "publishes",
    "subscribes",
    "owns",
    "stores",
    "reads",
    "writes",
    "depends_on",
    *GOVERNING_EDGES,
    "monitored_by",
    "reads_secret",
    "exposes_data",
    "has_vulnerability",
    "scaled_by",
    "rolled_back_by",
    "deployed_to",
)


class Node(NamedTuple):
    """A node of the architecture graph, as written."""

    store: str
    source: str
    line: int
    id: str
    type: str
    title: str = ""
    paths: tuple[str, ...] = ()
    entries: tuple[str, ...] = ()  # references, as written
    # The rest is a concept's. Its id may repeat, once for each audience.
    definition: str = ""
    boundary: tuple[tuple[str, str], ...] = ()  # (label, text), such as ("Included", "Trials")
    metric_ref: str = ""
    aliases: tuple[str, ...] = ()
    category: str = ""
    audience: str = ""

    @property
    def name(self) -> str:
        return self.title or self.id

    @property
    def family(self) -> str:
        return FAMILY_OF.get(self.type, "other")


class Connection(NamedTuple):
    """An edge, as written."""

    store: str
    source: str
    line: int
    start: str
    type: str
    end: str
