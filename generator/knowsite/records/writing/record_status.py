"""Rewrites a record's status. Only its word changes, unless the rest would then be untrue."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

from knowsite.diagnostics import UsageError
from knowsite.document import Field, inline
from knowsite.model.entry import SUPERSEDED_BY, SUPERSEDES, Status
from knowsite.records.dates import is_only_a_day, parse_date
from knowsite.records.meanings import says_nothing
from knowsite.records.relations import sentence_links
from knowsite.records.statuses import StatedStatus, last_of, parse_status
from knowsite.records.steps import outranks
from knowsite.records.writing.record_file import RecordFile
from knowsite.records.writing.status_history import with_box_ticked, with_step
from knowsite.syntax.escaping import cased
from knowsite.syntax.marks import (
    closing_marks,
    has_a_badge,
    has_an_address,
    opening_marks,
    with_badge,
    with_links_masked,
)
from knowsite.vocabulary import written
from knowsite.vocabulary.phrasing import phrase_for

_DECORATION = re.compile(r"(?::[a-z_]++:|[^\x00-\x7f\w])++\s*+")
EMOJI = r"(?::[a-z_]++:|[\u200d\u2300-\u2bff\ufe0f\U0001f000-\U0001faff])++"
_OPENING_EMOJI = re.compile(f"{EMOJI} ?")
_CLOSING_EMOJI = re.compile(rf" ?{EMOJI}$")
_ISO_DAY = re.compile(r"(?<![\w/(-])\d{4}-\d\d-\d\d(?![\w-])|(?<= \()\d{4}-\d\d-\d\d(?=\))")
_COLOURS = {"proposed": "yellow", "accepted": "green", "rejected": "red"}
_STEP_DETAILS = re.compile(r"\s++\w|[\s(（,:–—-]++\d{4}-\d\d-\d\d")
_CLAUSE = re.compile(r"\s*+[(;,]|\.\s|\s[-–—]\s")


def with_status(
    file: RecordFile, status: Status, word: str, today: date, by: str = ""
) -> RecordFile:
    """Returns the record with a new status. `by` names a successor after the word."""
    stating = _status_fields(file)
    if any(field.node or len(field.items or ()) > 1 for field in stating):
        raise UsageError("this status is a list or a mapping in the front matter; edit it by hand")
    if ticked := with_box_ticked(file, status):
        return ticked
    if not stating:
        like = "word" if file.uses_front_matter else "Word"
        return file.add("status", f"{cased(word, like)} {by}".strip())
    # Front matter and the body may each state it. The body comes first, so that no line moves.
    for in_body in (True, False):
        if peers := [field for field in stating if field.in_body == in_body]:
            successor = by if in_body == stating[0].in_body else ""
            # Without a name after it, "Superseded by" would be cut short.
            own = word if successor == by else phrase_for("statuses", status, file.language)
            longer = with_step(file, _current_field(peers), own, successor, today)
            file = longer or _with_one_status(file, peers, status, own, successor, today)
    return file


def with_emoji(file: RecordFile, field: Field, models: Sequence[str]) -> RecordFile:
    """Gives a status the emoji that most of `models`, which state it too, have beside its word."""
    usual = Counter(_emoji_around(model) for model in models).most_common(1)
    value = file.written(field)
    stated = parse_status(field.words)
    if not (usual and field.span) or stated.earlier or any(_emoji_around(value)):
        return file
    outside, before, after = usual[0][0]
    decorated = outside + value.replace(stated.word, before + stated.word, 1)
    decorated += after * (not stated.remark)
    return file if decorated == value else file.replace(field, decorated)


def _emoji_around(value: str) -> tuple[str, str, str]:
    """Returns the emoji before a value, the one inside its opening marks, and the one after it."""
    marks = opening_marks(value)
    first, last = _OPENING_EMOJI.match(value, len(marks)), _CLOSING_EMOJI.search(value)
    before = first[0] if first else ""
    return before * (not marks), before * bool(marks), last[0] if last else ""


def stated_status(file: RecordFile) -> Field | None:
    """Returns the status field that the reader goes by."""
    stating = _status_fields(file)
    peers = [field for field in stating if field.in_body == stating[0].in_body]
    return _current_field(peers) if peers else None


def relation_words(relation: str, language: str, name: str, like: str) -> tuple[str, str] | None:
    """Returns the words before a record's name, such as "Superseded by", and the rest from it on.

    None where a language has no such sentence that is understood. They agree in gender with the
    status `like`: "remplacée" after "acceptée".
    """
    own = [*written(language, "sentences", relation), *written(language, "fields", relation)]
    agreeing = (each for each in own if each.split()[0][-1] == like[-1:] and each[:4] == own[0][:4])
    for sentence in [*agreeing, *own][:1]:
        before, _, after = sentence.partition("{}")
        stated = parse_status(inline(f"{before} [1](0001-a.md){after}"))
        is_understood = [link.relation for link in stated.links] == [relation]
        if is_understood and not (relation == SUPERSEDES and stated.status):
            return before.strip(), name + after
    return None


def _with_one_status(
    file: RecordFile, fields: list[Field], status: Status, word: str, by: str, today: date
) -> RecordFile:
    """Restates the field that counts, and removes those that would overrule it."""
    reached = [field for field in fields if parse_status(field.words).status == status]
    stays = reached[0] if reached else _current_field(fields)
    for field in reversed(fields):
        overrules = outranks(parse_status(field.words).status, status) or field.line > stays.line
        if field is stays:
            file = restated(file, field, word, by, today)
        elif field.span and overrules:
            file = file.remove(field)
    return file


def _status_fields(file: RecordFile) -> list[Field]:
    fields = file.all("status")
    stating = [f for f in fields if (stated := parse_status(f.words)).word or stated.status]
    known = [f for f in stating if parse_status(f.words).status]
    empty = [f for f in fields if f.span and not parse_status(f.words).links]
    return [f for f in stating if f in known or f is stating[0]] or empty[:1]


def _current_field(fields: list[Field]) -> Field:
    steps = {parse_status(field.words): field for field in fields}
    known = [step for step in steps if step.status]
    return steps[last_of(known)] if known else fields[0]


def restated(file: RecordFile, field: Field, word: str, by: str, today: date) -> RecordFile:
    """Puts a new status in one field, and keeps what else that says."""
    stated, value = parse_status(field.words), file.written(field)
    word = cased(word, stated.word or ("Word" if field.in_body else "word"))
    new = f"{word} {by}".strip()
    if has_a_badge(value) and not by:
        return file.replace(field, _rebadged(value, stated.word, word))
    if not field.span:
        line = _rebadged(file.document.source[field.line - 1], stated.word, word)
        return file.with_lines(field.line - 1, [line], 1)
    found = re.search(rf"(?<!\w){re.escape(stated.word)}(?!\w)", value) if stated.status else None
    if not stated.status and not stated.links:
        return file.replace(field, _after_an_unclear_status(new, stated.word, value))
    if not found or has_a_badge(value) or has_an_address(value[: found.end()]):
        if stated.status == "superseded" or not stated.links:
            return file.replace(field, new + _after_the_successor(value, stated))
        return file.replace(field, new + _aside(new, value))
    lead, rest = value[: found.start()], value[found.end() :]
    if not parse_status(inline(lead)).status:  # or it is a history: "Draft → Accepted"
        lead = _DECORATION.sub("", lead)
    closing = closing_marks(rest) if lead.strip() else ""
    rest = rest[len(closing) :]
    if by and set(closing) & set("`]}"):  # a link cannot stand inside these
        lead, closing = lead.rstrip("`[{"), ""
    if stated.status == "superseded" and stated.links:
        rest = _after_the_successor(rest, stated)
        if _reading(new + rest) != _reading(new):
            rest = f"; {rest.strip(' (),;')}"
    elif stated.links and re.match(r"\s++\w", rest) and not sentence_links(inline(rest), 0):
        rest = _aside(new, stated.word.lower() + rest)  # "Partly superseded by 12" stays true
    elif not stated.links and not stated.remark and is_only_a_day(_DECORATION.sub("", rest)):
        dated = _ISO_DAY.sub(today.isoformat(), rest)
        rest = dated if not by and (dated != rest or not parse_date(rest).value) else ""
        rest = _DECORATION.sub("", rest).rstrip()
    elif _STEP_DETAILS.match(rest) or _reading(new + rest) != _reading(new):
        rest = f"; {stated.word.lower()}{rest}"  # who, when and what for are the old step's
    return file.replace(field, f"{lead}{new}{closing}{rest}")


def _after_an_unclear_status(new: str, old: str, value: str) -> str:
    """Puts a new status in the place of an unclear one, or before it.

    One word, such as "Experimental", is replaced. More may be more than a status.
    """
    lead, found, rest = value.partition(old) if old else ("", "", "")
    if says_nothing(value):
        return new
    if found and old.isalpha() and _reading(new + rest) == _reading(new):
        return _DECORATION.sub("", lead) + new + rest
    return f"{new}; {value}"


def _aside(new: str, text: str) -> str:
    """Returns a remark to append to the new status.

    It is in brackets, unless there it would be read as a limit on that status.
    """
    return f" ({text})" if _reading(f"{new} ({text})") == _reading(new) else f"; {text}"


def _reading(text: str) -> tuple[Status | None, int]:
    stated = parse_status(inline(text))
    return stated.status, sum(link.relation == SUPERSEDED_BY for link in stated.links)


def _after_the_successor(text: str, stated: StatedStatus) -> str:
    """Returns the end of "Superseded by 7 (see the minutes)", which a new status keeps."""
    named = (link.target for link in stated.links if link.relation == SUPERSEDED_BY)
    start = max((text.find(target) + len(target) for target in named if target in text), default=0)
    for clause in _CLAUSE.finditer(with_links_masked(text), start):
        rest = text[clause.start() :]
        if not is_only_a_day(rest) and not _reading(rest)[1]:
            return rest
    return ""


def _rebadged(text: str, old: str, word: str) -> str:
    status = parse_status(word).status
    text = with_badge(text, word, _COLOURS.get(status or "", "lightgrey"))
    return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", word, text, flags=re.I) if old else text
