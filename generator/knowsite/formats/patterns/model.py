"""A pattern as its catalog states it, and what is computed from that."""

from collections.abc import Mapping
from datetime import date as Date
from typing import NamedTuple

from knowsite.model.body import Body

LEVELS = ("ANECDOTE", "EMERGING", "PATTERN", "ESTABLISHED", "FOUNDATIONAL")
TYPES = ("SUCCESS", "FAILURE", "ANTI", "TRADEOFF", "HEURISTIC")
DECAY_WEIGHTS = {"FRESH": 100, "CURRENT": 80, "AGING": 50, "STALE": 0}
DOMAIN_MULTIPLIERS = {
    "SECURITY": 0.5,
    "INFRA": 0.75,
    "PERF": 0.75,
    "APP": 1.0,
    "TEST": 1.0,
    "UX": 1.0,
    "DESIGN": 1.25,
    "PROCESS": 1.5,
    "META": 1.5,
}

REINFORCES = "reinforces"
CONTRADICTS = "contradicts"
SPECIALIZES = "specializes"
GENERALIZES = "generalizes"


class Evidence(NamedTuple):
    """One instance in which a pattern was seen."""

    agent: str  # empty when the line names none
    date: Date | None
    text: str  # plain
    project: str = ""
    body: Body = Body()  # the text as a page shows it; empty for evidence that is only proposed


class Case(NamedTuple):
    """One `When` of a conditional pattern."""

    context: Body
    approach: Body
    evidence: Body


class Modifier(NamedTuple):
    """One rule's change to a pattern's confidence level."""

    name: str
    change: int  # in levels; 0 when it does not apply
    reason: str


class Confidence(NamedTuple):
    level: str
    base: str  # the level that the count alone gives
    instances: int
    modifiers: tuple[Modifier, ...]


class Decay(NamedTuple):
    """How old a pattern is, with the limits in days that give its state."""

    state: str | None  # None when nothing is dated
    clock: Date | None
    age: int | None
    domain_multiplier: float
    type_multiplier: float
    fresh_under: int
    current_to: int
    aging_to: int | None  # None when the configuration says that patterns never go stale
    configured: bool = False


class Trend(NamedTuple):
    """Whether a pattern's evidence is growing, with the counts that say so."""

    name: str | None  # None when no evidence is dated
    recent: int  # instances in the latest window
    earlier: int  # and in the window before it
    first_age: int | None


class Criterion(NamedTuple):
    """One condition for promotion, and whether the pattern meets it."""

    name: str
    met: bool


class Assessment(NamedTuple):
    """All that is computed for one pattern."""

    confidence: Confidence
    decay: Decay
    trend: Trend
    promotion: tuple[Criterion, ...]
    contradicted_by: tuple[str, ...]  # URLs of entries that are not retired

    @property
    def promotable(self) -> bool:
        return self.confidence.level != LEVELS[-1] and all(c.met for c in self.promotion)


class Pattern(NamedTuple):
    """The `record` of a pattern's entry."""

    domains: tuple[str, ...] = ()
    type: str = ""
    consumers: tuple[str, ...] = ()
    validated: Date | None = None
    last_evidence: Date | None = None  # as the archive states it
    evidence: tuple[Evidence, ...] = ()  # oldest first, the undated before them
    cases: tuple[Case, ...] = ()
    deciding_factor: Body = Body()
    gist: str = ""  # the plain text that insights are compared with
    prose: Body = Body()  # without evidence and cases, which the page lays out itself
    stated: Mapping[str, str] = {}  # "confidence", "evidence", "decay" and "trend", where given
    stale_after: Mapping[str, int | None] = {}  # its source's setting
    assessment: Assessment | None = None  # filled by the analysis
    reviewed: Date | None = None  # for promotion


class StatedTotal(NamedTuple):
    """A figure in a catalog's header: "total", "score", or a confidence level's count."""

    source: str
    line: int
    name: str
    value: int
