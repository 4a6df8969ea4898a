"""Says why an entry needs a look or is stale, or why that is unknown. Backticks mark code."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from knowsite.analysis.freshness import last_event
from knowsite.analysis.knowledge import Knowledge
from knowsite.model.code import Attention, Loss
from knowsite.model.entry import Entry
from knowsite.model.history import Gap
from knowsite.model.message import message
from knowsite.pages.words import ENGLISH, Words

_MOST_NAMED = 4
_GAPS = {
    "no-git": message("the store is not in a git repository"),
    "shallow": message("this is a shallow clone (`git fetch --unshallow` completes it)"),
    "unreadable": message(
        "git is missing, or cannot read the whole history (try `git log --stat`)"
    ),
    "refused": message(
        'git refuses this repository, since another user owns it ("dubious ownership"); if you '
        "trust it, run `git config --global --add safe.directory FOLDER`"
    ),
}


class Reason(NamedTuple):
    """One reason for which an entry needs a look, in the reader's language."""

    cause: str
    text: str  # the evidence, as sentences
    advice: str  # what to do about it
    about: tuple[str, ...] = ()  # the URLs of the entries that it speaks of


def attention_of(knowledge: Knowledge, entry: Entry, words: Words = ENGLISH) -> list[Reason]:
    """Returns the evidence against an entry, the strongest first."""
    found = knowledge.attention.get(entry.url, ())
    return [_Reasons(knowledge, entry, words).of(each) for each in found]


def reasons_of(knowledge: Knowledge, entry: Entry, words: Words = ENGLISH) -> list[Reason]:
    """Returns why an entry is stale."""
    own = _Reasons(knowledge, entry, words)
    ways = {"age": own.age, "review": own.review, "drift": own.drift}
    return [Reason(cause, *ways[cause]()) for cause in knowledge.freshness[entry.url].reasons]


def unknown_drift(gap: Gap, words: Words = ENGLISH) -> str:
    return words.say("Drift is unknown: %(cause)s.", cause=_GAPS[gap])


def unjudged(gap: Gap, words: Words = ENGLISH) -> str:
    return words.say(
        "Whether the code that entries name has gone could not be judged: %(cause)s.",
        cause=_GAPS[gap],
    )


class _Reasons:
    """Most methods return the evidence and the advice for one cause."""

    def __init__(self, knowledge: Knowledge, entry: Entry, words: Words) -> None:
        self._knowledge, self._entry, self._words = knowledge, entry, words
        self._freshness = knowledge.freshness[entry.url]

    def of(self, attention: Attention) -> Reason:
        ways = {
            "check-failing": self._failed_check,
            "path-gone": lambda: self._gone_paths(attention.losses),
            "identifier-gone": lambda: self._gone_identifiers(attention.losses),
            "dependency-gone": lambda: self._gone_dependency(*attention.losses),
            "premise-replaced": lambda: self._replaced(attention.premises[:_MOST_NAMED]),
            "drift": self.drift,
            "review-due": self.review,
            "long-proposed": self._undecided,
        }
        about = dict.fromkeys(url for pair in attention.premises[:_MOST_NAMED] for url in pair)
        return Reason(attention.cause, *ways[attention.cause](), tuple(filter(None, about)))

    def age(self) -> tuple[str, str]:
        _, clock, age, limit, _ = self._freshness
        say_count, values = self._words.say_count, {"day": clock, "days": age, "limit": limit}
        event = last_event(self._entry, clock)
        if event == "verified":
            text = say_count(
                "Last verified on %(day)s, %(days)s day ago; the limit is %(limit)s.",
                "Last verified on %(day)s, %(days)s days ago; the limit is %(limit)s.",
                age or 0,
                **values,
            )
        elif event == "written":
            text = say_count(
                "Not verified since it was written on %(day)s, %(days)s day ago; "
                "the limit is %(limit)s.",
                "Not verified since it was written on %(day)s, %(days)s days ago; "
                "the limit is %(limit)s.",
                age or 0,
                **values,
            )
        else:
            text = say_count(
                "Not verified since it was revised on %(day)s, %(days)s day ago; "
                "the limit is %(limit)s.",
                "Not verified since it was revised on %(day)s, %(days)s days ago; "
                "the limit is %(limit)s.",
                age or 0,
                **values,
            )
        return text, self._confirm()

    def review(self) -> tuple[str, str]:
        say = self._words.say
        text = say("Its review was due on %(day)s.", day=self._entry.review_by)
        return text, say("Review it, then move or remove `review_by`.")

    def drift(self) -> tuple[str, str]:
        say_count, drift = self._words.say_count, self._knowledge.history.drift[self._entry.url]
        values = {"commits": drift.total, "limit": drift.threshold}
        if self._entry.paths:
            text = say_count(
                "%(commits)s commit has touched its paths since its last look; "
                "the limit is %(limit)s.",
                "%(commits)s commits have touched its paths since its last look; "
                "the limit is %(limit)s.",
                drift.total,
                **values,
            )
        else:
            text = say_count(
                "%(commits)s commit has touched the paths that it inherited since its last look; "
                "the limit is %(limit)s.",
                "%(commits)s commits have touched the paths that it inherited since its last look; "
                "the limit is %(limit)s.",
                drift.total,
                **values,
            )
        return text, self._compare()

    def _failed_check(self) -> tuple[str, str]:
        say = self._words.say
        text = say("Its last check failed, on %(day)s.", day=self._entry.check_failed)
        return text, say("Fix the code or the check; if the entry no longer holds, supersede it.")

    def _undecided(self) -> tuple[str, str]:
        text = self._words.say_count(
            "It is still a proposal, %(num)s day after %(day)s.",
            "It is still a proposal, %(num)s days after %(day)s.",
            self._freshness.age or 0,
            day=self._freshness.clock,
        )
        return text, self._confirm()

    def _gone_paths(self, losses: Sequence[Loss]) -> tuple[str, str]:
        words = self._words
        removed_first = sorted(_outermost(losses), key=lambda loss: bool(loss.moved_to))
        text = words.space.join(self._path_sentences(removed_first))
        if all(loss.moved_to for loss in losses):
            return text, words.say_count(
                "Correct the path in the entry.", "Correct the paths in the entry.", len(losses)
            )
        return text, words.say_count(
            "If it still holds, correct the path or %(verify)s; if not, retire it.",
            "If it still holds, correct the paths or %(verify)s; if not, retire it.",
            len(losses),
            verify=self._entry.how_to_verify,
        )

    def _path_sentences(self, losses: Sequence[Loss]) -> Iterator[str]:
        words = self._words
        removed: dict[date, list[str]] = {}
        for loss in (loss for loss in losses[:_MOST_NAMED] if not loss.moved_to):
            removed.setdefault(loss.day, []).append(f"`{loss.name}`")
        for day, paths in removed.items():
            yield words.say_count(
                "%(paths)s was removed on %(day)s.",
                "%(paths)s were removed on %(day)s.",
                len(paths),
                paths=words.series(paths),
                day=day,
            )
        for old, day, new, _ in (loss for loss in losses[:_MOST_NAMED] if loss.moved_to):
            yield words.say("`%(old)s` moved to `%(new)s` on %(day)s.", old=old, new=new, day=day)
        if more := len(losses[_MOST_NAMED:]):
            yield words.say_count(
                "%(num)s more of its paths is gone.", "%(num)s more of its paths are gone.", more
            )

    def _gone_identifiers(self, losses: Sequence[Loss]) -> tuple[str, str]:
        say, shown = self._words.say, losses[:_MOST_NAMED]
        each = [say("`%(name)s` (until %(day)s)", name=loss.name, day=loss.day) for loss in shown]
        names = self._words.series([", ".join(each)], len(losses) - len(shown))
        text = say("The code no longer has most of what it names: %(names)s.", names=names)
        return text, self._compare()

    def _gone_dependency(self, loss: Loss) -> tuple[str, str]:
        text = self._words.say(
            "Its title adopts `%(name)s`, which left the manifests on %(day)s.",
            name=loss.name,
            day=loss.day,
        )
        return text, self._compare()

    def _replaced(self, premises: Sequence[tuple[str, str]]) -> tuple[str, str]:
        say, space, entries = self._words.say, self._words.space, self._knowledge.entries
        text = space.join(
            say(
                "It builds on “%(old)s”, which was superseded by “%(new)s”.",
                old=entries[old].title,
                new=entries[new].title,
            )
            if new
            else say("It builds on “%(old)s”, which was superseded.", old=entries[old].title)
            for old, new in premises
        )
        return text, say("Read it against what holds now.") + space + self._confirm()

    def _compare(self) -> str:
        return self._words.say("Compare it with the code.") + self._words.space + self._confirm()

    def _confirm(self) -> str:
        if self._entry.status == "proposed":
            return self._words.say("Accept or reject the proposal.")
        return self._words.say(
            "If it still holds, %(verify)s; if not, supersede it.", verify=self._entry.how_to_verify
        )


def _outermost(losses: Sequence[Loss]) -> Iterator[Loss]:
    """Yields the losses that the removal or the move of a folder above does not explain."""
    homes = {loss.name: loss.moved_to for loss in losses}
    for loss in losses:
        folders = (loss.name[:at] for at, character in enumerate(loss.name) if character == "/")
        ways = (homes[f] and homes[f] + loss.name[len(f) :] for f in folders if f in homes)
        if loss.moved_to not in ways:
            yield loss
