"""The steps of a history on one line, and the rules by which a later step is the one that counts.

Each rule is given a step that follows a pause, and the step that has counted so far.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple, cast

from knowsite.model.entry import RETIRED, Status
from knowsite.records.dates import parse_date
from knowsite.records.tokens import Tokens
from knowsite.vocabulary import MOST_STATUS_WORDS, STATUSES, folded, is_unspaced, key_of, phrases

Words = Mapping[str, Status]  # a team's own, by their keys

_STATUSES = cast("dict[str, Status]", STATUSES)
_RANK: dict[Status | None, int] = {
    None: 0,
    "proposed": 1,
    "accepted": 2,
    "deprecated": 3,
    "superseded": 4,
    "rejected": 4,
}
_WORD = re.compile(r"[^\W\d_]+")
_ENDING = re.compile(f"(?:{'|'.join(phrases('signs', 'ending'))})$")
_MOST_STEPS = 20


class Step(NamedTuple):
    """A phrase that opens with a status."""

    status: Status | None
    word: str  # the author's own
    lead: Tokens  # the pause before it, and words such as "this record is now"
    tail: Tokens  # from its word to the end of the text
    gap: Tokens  # what stands between the step before it and its lead, without closed remarks

    @property
    def follows_a_step(self) -> bool:
        """Whether no other phrase stands between the two."""
        return not self.gap[len(self.gap.until("pause")) :].words

    @property
    def day(self) -> date | None:
        """The day that stands before its word, in the phrase that it opens, or right after that."""
        phrase = self.tail.until("pause")
        rest = self.tail[len(phrase) :]
        remark = [] if rest.opens("stop") else rest[1:2]
        beside = self.lead + ([] if phrase.opens("plain") else phrase + remark)
        return next((parse_date(token.text).value for token in beside if token.is_a("day")), None)

    @property
    def is_bare(self) -> bool:
        """Whether its phrase says no more than when, or why."""
        phrase = self.tail.until("pause")
        is_a_label = self.tail.opens("colon")  # "Rejected: the second option"
        runs_on = is_unspaced(self.word) and _ENDING.sub("", self.word) not in STATUSES
        return not (is_a_label or runs_on) and (
            phrase.only("when", "figure") or phrase.opens("reason")
        )


def moved_on(step: Step, current: Step) -> bool:
    """An arrow, or a word such as "later", leads to the next status, unless that is yet to come.

    >>> status("Accepted → Proposed"), status("Proposed → Accepted once merged")
    ('proposed', 'proposed')
    """
    is_pointed_at = step.lead.has("arrow") and not step.gap.has("stop", "dash", "open")
    is_next = is_pointed_at or (step.follows_a_step and step.lead.has("arrow", "then"))
    return is_next and not step.tail.skipping("comma").opens("condition", "plain")


def dated_later(step: Step, current: Step) -> bool:
    """A step with its day counts if that is later, or else if a record usually moves that way.

    The end of a part is no step.

    >>> status("Proposed by the shop team, Platform; accepted 2026-03-01 with two changes")
    'accepted'
    >>> status("Accepted, superseded for shops 2026-03-01")
    'accepted'
    """
    day, before = step.day, current.day
    phrase = step.tail.until("pause").skipping("day")
    is_limited = step.status == "superseded" and phrase.opens("limit") and not phrase.has("reason")
    is_of_a_part = is_limited or (step.status in RETIRED and phrase.opens("partly"))
    if day is None or step.status == current.status or is_of_a_part:
        return False
    return day > before if before and before != day else outranks(step.status, current.status)


def retired_next(step: Step, current: Step) -> bool:
    """A retired status counts where it follows at once, and says no more than when or why.

    >>> status("Accepted. Deprecated after the outage"), status("Accepted (deprecated API stays)")
    ('deprecated', 'accepted')
    """
    # A "historical" record may only have been written down late.
    is_retired = step.status in RETIRED and key_of(step.word) not in phrases("words", "keepsake")
    is_next = step.follows_a_step and outranks(step.status, current.status)
    return is_retired and is_next and step.is_bare


STEPS = (moved_on, dated_later, retired_next)


def history_in(text: str, tokens: Tokens, own: Words) -> Sequence[Step]:
    """Returns the first step of a line, and each later one that counts. The last is the status."""
    first, *later = _steps(text, tokens, own)
    history = [first]
    for step in later:
        if any(rule(step, history[-1]) for rule in STEPS):
            history.append(step)
    return history


def outranks(later: Status | None, earlier: Status | None) -> bool:
    """Whether a record usually moves from `earlier` to `later`."""
    return _RANK[later] > _RANK[earlier]


def step_at(text: str, tokens: Tokens, own: Words) -> Step:
    """Returns the step that these tokens of a text open with. Its status may be None."""
    rest = tokens.skipping("sign", "day", "figure", "opening", "then")
    status, word, stop = _opening(text, rest[0].start, own) if rest else (None, "", 0)
    tail = Tokens(token for token in rest if token.start >= stop)
    return Step(status, word, tokens[: len(tokens) - len(rest)], tail, Tokens())


def _steps(text: str, tokens: Tokens, own: Words) -> Iterator[Step]:
    previous = step_at(text, tokens, own)
    yield previous
    borders = [at for at, token in enumerate(tokens) if token.is_a("pause", "then")]
    for at in borders[:_MOST_STEPS]:
        is_passed = len(tokens) - at > len(previous.tail)
        # What follows a colon is a value, and brackets after another record speak of that one.
        is_of_another = tokens[at].depth and tokens[:at].outside(0).ends("record")
        if is_passed or is_of_another or tokens[at].is_a("colon", "close"):
            continue
        step = step_at(text, tokens[at:], own)
        is_its_border = not step.lead[1:].has("stop", "close", "comma", "arrow")
        # "Superseded ADR-3" is a relation, which may go either way.
        is_a_verb = step.status in RETIRED and step.tail.opens("record")
        is_an_edit = key_of(step.word) in phrases("words", "edited")
        if step.status and is_its_border and not (is_a_verb or is_an_edit):
            depth = tokens[at].depth - tokens[at].is_a("open")
            gap = previous.tail[: len(previous.tail) - len(tokens[at:])].outside(depth)
            previous = step._replace(gap=gap)
            yield previous


def _opening(text: str, start: int, own: Words) -> tuple[Status | None, str, int]:
    """Returns the status that the words from `start` name, those words, and where they end."""
    words = list(islice(_WORD.finditer(text, start), MOST_STATUS_WORDS))
    for count in range(len(words), 0, -1):
        phrase = " ".join(word[0] for word in words[:count])
        if status := own.get(folded(phrase)) or _STATUSES.get(folded(phrase)):
            return status, phrase, words[count - 1].end()
    if words and is_unspaced(words[0][0]) and (status := _run_on(words[0][0])):
        return status, words[0][0], words[0].end()
    return None, "", start


def _run_on(word: str) -> Status | None:
    """The status that opens a longer word. Only a known ending leaves "accepted" as it is."""
    for length in range(len(word) - 1, 1, -1):
        if status := _STATUSES.get(word[:length]):
            is_sure = status != "accepted" or _ENDING.fullmatch(word, length)
            return status if is_sure else None
    return None
