"""The two measures, and the calibration that turns a cosine into a percentage."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from knowsite.regexes import regex

REINFORCES_FROM = 80
LINKS_FROM = 60
VARIANT_FROM = 50

# Every journal entry has the same labels, and code and addresses say little about a lesson.
_NOISE = regex(
    r"^ *+(?:[-*+] )?\*\*[^*\n]{1,30}?(?::\*\*|\*\*:)|https?://\S++|\[project:[^\[\]\n]*+\]",
    re.MULTILINE | re.IGNORECASE,
)


class Text(NamedTuple):
    title: str
    body: str  # Markdown

    @property
    def wording(self) -> str:
        return _NOISE.sub(" ", self.body)


class Index(Protocol):
    """Cosines between the texts that it was made from, which are named by their positions."""

    def cosine(self, one: int, other: int) -> float: ...

    def nearest(
        self, queries: Sequence[int], among: Sequence[int], count: int, sides: Sequence[int]
    ) -> list[list[tuple[int, float]]]:
        """For each query, the closest texts that are not on its side, closest first."""


class Measure(NamedTuple):
    name: str
    label: str
    # The cosines that stand for VARIANT_FROM and REINFORCES_FROM. `tests/calibration/fit.py`
    # prints them, and a test keeps them equal to what it prints.
    variant_at: float
    same_at: float

    def percent(self, cosine: float) -> int:
        anchors = (
            (0.0, 0),
            (self.variant_at, VARIANT_FROM),
            (self.same_at, REINFORCES_FROM),
            (1.0, 100),
        )
        cosine = max(round(cosine, 5), 0.0)
        for (low, start), (high, end) in pairwise(anchors):
            if cosine < high:
                return start + int((end - start) * (cosine - low) / (high - low))
        return 100


TFIDF = Measure("tfidf", "TF-IDF", 0.17, 0.46)
SEMANTIC = Measure("semantic", "all-MiniLM-L6-v2 (ONNX)", 0.35, 0.61)


def choose_measure(name: str, model: str) -> Measure:
    if name == TFIDF.name:
        return TFIDF
    if not model or "all-minilm-l6-v2" in model.lower():
        return SEMANTIC
    # Only the last part is shown: the rest may be a path on the builder's machine.
    shown = re.split(r"[/\\]", model.rstrip("/\\"))[-1]
    return SEMANTIC._replace(label=f"the ONNX model {shown}, calibrated as all-MiniLM-L6-v2")
