"""Reads what a sentence says that one record does to another: replace, amend or build on it.

A text is cut into `clauses`. One of the `forms` makes claims of a clause, the `doubts` drop those
that may mean something else, and the `limits` mark those that may be on a part.
"""

from collections.abc import Iterator

from knowsite.document import Text
from knowsite.model.entry import PERHAPS_SUPERSEDED_BY, SUPERSEDED_BY, SUPERSEDES, Link
from knowsite.model.words import clip
from knowsite.records.relations.clauses import Claim, Clause, Listed, Setting, clauses_of
from knowsite.records.relations.doubts import is_in_doubt, subject_of
from knowsite.records.relations.forms import claims_of
from knowsite.records.relations.limits import (
    is_limited,
    remark_says_partial,
    said_to_be_partial,
    superseded_for_a_purpose,
)
from knowsite.records.tokens import Tokens, tokens_of
from knowsite.vocabulary import folded, meanings_in, pattern_of

LONGEST_QUOTE = 280  # characters


def sentence_links(
    text: Text, line: int, setting: Setting = "stated", number: int | None = None
) -> list[Link]:
    """Finds the relations that the sentences of a text state.

    `number` is that of the record in which the text stands.
    """
    if not _has_a_verb(text):
        return []
    clauses = clauses_of(tokens_of(text), setting, number)
    return [link for clause in clauses for link in clause_links(clause, text, line)]


def clause_links(clause: Clause, text: Text, line: int) -> Iterator[Link]:
    for claim in claims_of(clause):
        if not is_in_doubt(claim):
            relation, quote = _relation(claim), _sentence(clause, text)
            for target in claim.other.record.targets:
                yield Link(relation, target, line, quote=quote, in_prose=clause.is_prose)


def is_part_replaced(clause: Clause) -> bool:
    """Whether a clause says that a part of its record is superseded, by a named record or none."""
    # The verb stands in for the record that may not be named.
    after = clause.after.skipping("day")
    unnamed = Listed(Tokens(), clause.verb, after, after)
    claim = Claim(clause, SUPERSEDED_BY, clause.subject, unnamed)
    limits = (said_to_be_partial, remark_says_partial, superseded_for_a_purpose)
    is_a_part = any(limit(claim) for limit in limits) or subject_of(claim).has("part")
    return clause.verb.is_a("ended") and is_a_part and not is_in_doubt(claim)


def _has_a_verb(text: str) -> bool:
    return pattern_of("relations", *meanings_in("relations")).search(folded(text)) is not None


def states_a_relation(text: Text) -> bool:
    """Whether a text opens with a relation, as "Supersedes ADR-3" does."""
    opening = tokens_of(text).skipping("partly") if _has_a_verb(text) else Tokens()
    return opening.opens("verb") and not opening.opens("event")


def _relation(claim: Claim) -> str:
    if claim.relation not in (SUPERSEDES, SUPERSEDED_BY):
        return claim.relation
    if is_limited(claim):
        return f"partly-{claim.relation}"
    # Far down a record, "Superseded by" and "It is superseded by" may speak of one section.
    is_late = claim.relation == SUPERSEDED_BY and claim.clause.setting == "body"
    is_unsure = is_late and not claim.own.has("noun", "record")
    return PERHAPS_SUPERSEDED_BY if is_unsure else claim.relation


def _sentence(clause: Clause, text: Text) -> str:
    """Returns the author's own words for a clause: the sentence that holds it."""
    opening = (clause.earlier + clause.before).outside(0).since("stop")
    start = (opening or clause.earlier + clause.before or [clause.verb])[0].start
    ends = (t for t in clause.later if t.is_a("stop") and not t.depth)
    stop = next((token.start for token in ends), len(text))
    return clip(text.cut(start, stop).plain, LONGEST_QUOTE)
