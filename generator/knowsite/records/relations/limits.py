"""The signs that a supersession is of a part of a record. Where one shows, nothing is retired.

A record that says of itself that it is superseded is believed unless it names a limit. One that
says so of another must leave no room for one.
"""

from knowsite.model.entry import SUPERSEDED_BY, SUPERSEDES
from knowsite.records.relations.clauses import Claim
from knowsite.records.relations.doubts import is_whole, subject_of
from knowsite.records.tokens import Tokens


def said_to_be_partial(claim: Claim) -> bool:
    """A word such as "partly" stands beside the verb or the record.

    >>> read("Superseded in part by ADR-12"), read("Supersedes ADR-3 only")
    ('partly-superseded-by ADR-12', 'partly-supersedes ADR-3')
    """
    lead, _, tail, close = claim.other
    beside = subject_of(claim) + claim.clause.before[-1:] + lead + tail[:1] + close[:1]
    return beside.has("partly")


def remark_says_partial(claim: Claim) -> bool:
    """The remark after the record opens or ends with such a word, and is not about keeping it.

    >>> read("Superseded by ADR-12 (shops only)"), read("Superseded by ADR-12 (history only)")
    ('partly-superseded-by ADR-12', 'superseded-by ADR-12')
    """
    phrases = (each.words for each in _remark(claim).phrases() if not each.has("keepsake"))
    return any(each.skipping("then").opens("partly") or each.ends("partly") for each in phrases)


def rest_stands(claim: Claim) -> bool:
    """The text goes on to say that the rest of the old record still holds.

    >>> read("Superseded by ADR-12. The rest still stands.")
    'partly-superseded-by ADR-12'
    """
    _, record, tail, _ = claim.other
    following = tail + claim.clause.later
    others = (at for at, t in enumerate(following) if t.is_a("record") and t.text != record.text)
    following = following[: next(others, len(following))]
    if claim.relation == SUPERSEDES and tail.has("stands") and following.has("stands"):
        return True
    return any(each.has("rest") and each.has("stands") for each in following.phrases())


def subject_is_a_part(claim: Claim) -> bool:
    """What is superseded is something other than the record as a whole.

    >>> read("Accepted. The retry rule is superseded by ADR-12")
    'partly-superseded-by ADR-12'
    """
    return claim.relation == SUPERSEDED_BY and not is_whole(subject_of(claim))


def pronoun_means_a_part(claim: Claim) -> bool:
    """The subject "it" stands for something in this record, which the sentence before named.

    >>> read("Accepted. The advice on ids in this ADR is wrong; it was superseded by ADR-12")
    'partly-superseded-by ADR-12'
    """
    sentence = claim.clause.earlier[:-1].since("stop")
    opening = sentence.until("self")
    is_a_part = sentence.has("self") and opening.ends("of") and not is_whole(opening)
    return claim.relation == SUPERSEDED_BY and claim.own.has("it") and is_a_part


def superseded_for_a_purpose(claim: Claim) -> bool:
    """A word such as "for" limits it. A status that opens with "Superseded" may give a reason so.

    >>> read("Accepted, superseded by ADR-12 for shops"), read("Superseded by ADR-12 for speed")
    ('partly-superseded-by ADR-12', 'superseded-by ADR-12')
    """
    clause, (lead, _, _, close) = claim.clause, claim.other
    opens_the_text = not (clause.earlier + clause.before).words
    is_a_reason = opens_the_text and not (close + clause.later).has("stands")
    is_limited = lead.opens("limit") or (close.opens("limit") and not is_a_reason)
    return claim.relation == SUPERSEDED_BY and is_limited


def object_is_a_part(claim: Claim) -> bool:
    """Words between the verb and the record name what in it is superseded.

    >>> read("Supersedes the footnote in ADR-3"), read("Supersedes the decision in ADR-3")
    ('partly-supersedes ADR-3', 'supersedes ADR-3')
    """
    return claim.relation == SUPERSEDES and not claim.other.lead.only("whole", "and")


def words_run_on(claim: Claim) -> bool:
    """Words run on from the record, and narrow it. A title opens with a capital.

    >>> read("Supersedes ADR-3 on retries"), read("Supersedes ADR-3 Poll for jobs")
    ('partly-supersedes ADR-3', 'supersedes ADR-3')
    """
    _, _, tail, close = claim.other
    # "ADR-2 and ADR-3 on retries" narrows both, and "ADR-2 and ADR-3's timer" only the last.
    tails = [tail] if close.opens("owner", "part") else [tail, close]
    return claim.relation == SUPERSEDES and any(_narrows(each.until("pause")) for each in tails)


def remark_names_a_part(claim: Claim) -> bool:
    """The remark after the record names a part of it.

    >>> read("Supersedes ADR-3 (section 2)"), read("Supersedes ADR-3 — Polling rules")
    ('partly-supersedes ADR-3', 'supersedes ADR-3')
    """
    remark = _remark(claim)
    is_a_title = claim.other.tail.opens("dash") and remark and remark[0].text.istitle()
    names_one = remark.opens("part", "its") or (remark.has("part") and not is_a_title)
    return claim.relation == SUPERSEDES and names_one


LIMITS = (
    said_to_be_partial,
    remark_says_partial,
    rest_stands,
    subject_is_a_part,
    pronoun_means_a_part,
    superseded_for_a_purpose,
    object_is_a_part,
    words_run_on,
    remark_names_a_part,
)


def is_limited(claim: Claim) -> bool:
    return any(limit(claim) for limit in LIMITS)


def _remark(claim: Claim) -> Tokens:
    """Returns the brackets, or the phrase after a dash or a comma, that follow the record."""
    tail = claim.other.tail
    if tail.opens("open"):
        return tail[1:].until("close")
    remark = tail[1:].until("pause") if tail.opens("dash", "comma") else Tokens()
    return Tokens() if remark.opens("relative") else remark


def _narrows(phrase: Tokens) -> bool:
    words = phrase.words
    goes_on = words.opens("relative", "onward", "reason", "and", "by")
    if goes_on or words.only("whole", "and", "object"):
        return False
    return words.opens("part", "amendment", "figure") or not words[0].text[0].isupper()
