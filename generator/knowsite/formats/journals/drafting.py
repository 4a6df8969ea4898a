"""A candidate as a pattern that could be registered. Its domain and type are guesses."""

from collections import Counter
from collections.abc import Iterable

from knowsite.document import CODE, Document, Flavour
from knowsite.document.inline import LINK
from knowsite.document.lines import BOLD_LABEL
from knowsite.document.rendering import EXTERNAL
from knowsite.formats.common.findings import PROJECT
from knowsite.formats.journals.results import Candidate
from knowsite.formats.journals.similarity.advice import IN_TITLE, advice_of
from knowsite.formats.journals.similarity.measure import Text
from knowsite.formats.journals.similarity.terms import terms_of
from knowsite.formats.patterns.amending import NewPattern
from knowsite.regexes import regex

_DOMAIN_WORDS = {
    "SECURITY": "security secret credential password vulnerability injection xss csrf attacker",
    "PERF": "performance slow faster speedup latency allocation benchmark cache overhead hot",
    "TEST": "test fixture mock flaky assertion coverage",
    "UX": "accessibility aria button keyboard dialog tooltip usability",
    "INFRA": "deploy container docker kubernetes terraform pod cluster dns ci",
    "PROCESS": "review handoff postmortem meeting estimate",
}
_ADVICE_LABELS = ("action", "apply when", "prevention", "implication")
_LESSON_LABELS = ("learning", "insight", "lesson")
_ID = regex(r"\b([A-Z]++-[A-Z]++)-(\d{1,9}+)\b")


class FreeIds:
    """Past every id that the catalogs mention, so none is reused and no dead link revives."""

    def __init__(self, catalogs: Iterable[str]) -> None:
        self._highest: Counter[str] = Counter()
        for prefix, number in (found for text in catalogs for found in _ID.findall(text.upper())):
            self._highest[prefix] = max(self._highest[prefix], int(number))

    def take(self, prefix: str) -> str:
        self._highest[prefix] += 1
        return f"{prefix}-{self._highest[prefix]:03}"


def draft(candidate: Candidate, ids: FreeIds) -> NewPattern:
    insight = candidate.members[0].insight
    text = Text(insight.title, insight.body)
    titled = [claim for claim in advice_of(Text(text.title, "")).claims if claim.weight == IN_TITLE]
    kind = "ANTI" if titled and not any(claim.is_for for claim in titled) else "HEURISTIC"
    id = ids.take(f"{_domain(text)}-{kind}")
    return NewPattern(id, insight.title, *_lesson_and_advice(insight.body), candidate.evidence)


def _domain(text: Text) -> str:
    terms = Counter(terms_of(f"{text.title} {text.title} {text.wording}"))
    counts = {name: sum(terms[t] for t in terms_of(words)) for name, words in _DOMAIN_WORDS.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > 1 else "APP"


def _lesson_and_advice(body: str) -> tuple[str, str]:
    """Each as one line, in which nothing can open a field or a section. Code blocks stay behind."""
    parts: tuple[list[str], list[str]] = ([], [])
    is_advice = False
    for line in Document(body, Flavour(fragment=True)).visible:
        if label := BOLD_LABEL.match(line):
            name = label["name"].strip().lower()
            is_advice = name in _ADVICE_LABELS or (is_advice and bool(label["bullet"]))
            line = line[label.end() :] if name in ("action", *_LESSON_LABELS) else line
        if line != CODE:
            parts[is_advice].append(line)
    lesson, advice = (_one_line(" ".join(lines)) for lines in parts)
    return (lesson, advice) if lesson else (advice, "")


def _one_line(markdown: str) -> str:
    """A path that starts at the journal would lead nowhere from the catalog."""
    text = LINK.sub(lambda link: link[0] if EXTERNAL.match(link[2]) else f"\0{link[1]}", markdown)
    text = PROJECT.sub("", text.replace("!\0", ""))
    return "".join(filter(str.isprintable, " ".join(text.split())))
