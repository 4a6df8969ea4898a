"""The forms of a clause in which one record changes another. The first that fits is its reading."""

from collections.abc import Iterable

from knowsite.model.entry import AMENDED_BY, AMENDS, SUPERSEDED_BY, SUPERSEDES
from knowsite.records.relations.clauses import Claim, Clause, Listed
from knowsite.records.tokens import Tokens
from knowsite.sources.record_names import parse_name, stem_of


def plain_link(clause: Clause) -> list[Claim]:
    """A verb such as "extends" links two records, and changes neither.

    >>> read("Accepted, builds on ADR-3")
    'builds-on ADR-3'
    """
    verb = clause.verb
    name = "related" if verb.is_a("related") else verb.text.lower().replace(" ", "-")
    is_link = verb.is_a("links", "related") and not clause.is_prose
    return _claims(clause, name, clause.records_after()) if is_link else []


def amendment_label(clause: Clause) -> list[Claim]:
    """The record that follows the label "Amendment" made it. "Amendment 1" is no record.

    >>> read("Amendment (2026-07-05, ADR-43): the limit is now five", "body")
    'amended-by ADR-43'
    """
    listed = clause._replace(setting="body").records_after()
    is_label = clause.verb.is_a("amendment") and clause.subject.only("whole", "self")
    return _claims(
        clause, AMENDED_BY, (each for each in listed if is_label and not each.lead.words)
    )


def merged_into(clause: Clause) -> list[Claim]:
    """A record that was merged into another is superseded by it. A bare number may be a release.

    >>> read("Merged into ADR-12")
    'superseded-by ADR-12'
    """
    listed = clause._replace(setting="body").records_after()
    is_status = clause.verb.is_a("absorbed") and not (clause.is_prose or clause.before.words)
    return _claims(clause, SUPERSEDED_BY, (e for e in listed if is_status and e.lead.only("whole")))


def agent_before_the_verb(clause: Clause) -> list[Claim]:
    """Where a language puts its verb last, a small word marks the record that did it.

    >>> read("durch ADR-12 ersetzt"), read("ADR-12により置き換え")
    ('superseded-by ADR-12', 'superseded-by ADR-12')
    """
    listed = clause.records_before()
    if not listed or not clause.verb.is_a("replaces", "replaced", "amends", "amended"):
        return []
    lead, close = listed[0].lead, listed[0].close
    follows_by = lead.ends("by") and close.only("whole", "partly") and not close.has("pause")
    if not follows_by and not (close.opens("agent") and not close.has("object")):
        return []
    opening = Tokens(token for token in clause.subject if token.start < listed[0].record.start)
    named = Tokens(token for token in opening.since("pause") if token.is_a("record"))
    own = named + lead + (close.skipping("agent") if not follows_by else close)
    others = (each._replace(lead=Tokens(), tail=Tokens(), close=Tokens()) for each in listed)
    return [Claim(clause, _passive(clause), own, other) for other in others]


def object_before_the_verb(clause: Clause) -> list[Claim]:
    """There, another small word marks the record that it was done to.

    >>> read("ADR-3 を置き換える")
    'supersedes ADR-3'
    """
    listed = clause.records_before()
    if not (listed and clause.verb.is_a("replaces", "amends") and listed[0].close.has("object")):
        return []
    own = clause.subject.until("record")
    others = (each._replace(lead=Tokens()) for each in listed if not each.close.has("colon"))
    return [Claim(clause, _active(clause), own, other) for other in others]


def done_by(clause: Clause) -> list[Claim]:
    """A participle and "by" lead to the record that did it.

    >>> read("Deprecated in favour of ADR-12")
    'superseded-by ADR-12'
    """
    listed = clause.records_after()
    if not (listed and clause.verb.is_a("replaced", "amended") and listed[0].lead.has("by")):
        return []
    lead = listed[0].lead
    is_direct = lead.only("by", "whole", "partly")
    # A status may say more on the way: "Superseded in #2 by the design in ADR-12".
    is_near = lead.until("pause").has("by") or (clause.verb.is_a("ended") and lead.ends("by"))
    is_stated = clause.verb.is_a("replaced") and not clause.is_prose and is_near
    return _claims(clause, _passive(clause), listed) if is_direct or is_stated else []


def earlier_record_superseded(clause: Clause) -> list[Claim]:
    """After a status, "superseded" and an earlier record tell what this one did.

    >>> read("Accepted; superseded ADR-3")
    'supersedes ADR-3'
    """
    listed = clause.records_after() if clause.verb.is_a("ended") and clause.number else []
    follows_a_status = (clause.earlier + clause.before).opens("status")
    earlier = (
        each
        for each in listed
        if not each.lead and 0 < (number_of(each.record.targets[0]) or 0) < (clause.number or 0)
    )
    return _claims(clause, SUPERSEDES, earlier) if follows_a_status else []


def superseded_without_by(clause: Clause) -> list[Claim]:
    """The word "superseded" needs no "by". "Deprecated (ADR-7)" may only cite that record.

    >>> read("Superseded: 0012"), read("Deprecated (ADR-7)")
    ('superseded-by 0012', '')
    """
    listed = clause.records_after() if clause.verb.is_a("ended") else []
    # With no sign between them, "Replaced old-timer" tells what this record did.
    sure = (e for e in listed if e.lead or not (clause.verb.is_a("past") or e.record.is_a("name")))
    return _claims(clause, SUPERSEDED_BY, (each for each in sure if not each.lead.words))


def later_record_acts(clause: Clause) -> list[Claim]:
    """Where "amends" and "amended" are one word, the record with the higher number did it.

    >>> read("採用（改訂: 間隔を変更 → ADR-0020）")
    'amended-by ADR-0020'
    """
    has_one_form = clause.verb.is_a("amends") and clause.verb.is_a("amended") and clause.number
    listed = clause.records_after() if has_one_form else []
    later = (
        each for each in listed if (number_of(each.record.targets[0]) or 0) > (clause.number or 0)
    )
    return _claims(clause, AMENDED_BY, later)


def done_to(clause: Clause) -> list[Claim]:
    """An active verb leads to the records that it acts on.

    >>> read("Accepted, supersedes ADR-1 and 2")
    'supersedes ADR-1, supersedes 2'
    """
    listed = clause.records_after() if clause.verb.is_a("replaces", "amends") else []
    may_be_passive = clause.verb.is_a("replaced", "amended")
    sure = (each for each in listed if not (may_be_passive and each.lead.has("arrow", "open")))
    return _claims(clause, _active(clause), sure)


def done_by_this_record(clause: Clause) -> list[Claim]:
    """The other record may be the subject, and this one what did it.

    >>> read("ADR-3 is superseded by this record.", "body")
    'supersedes ADR-3'
    """
    agent = clause.after.until("pause").since("by")
    is_this = agent.opens("self") and agent.only("self", "whole")
    if not (is_this and clause.verb.is_a("replaced", "amended") and clause.after.has("by")):
        return []
    adverbs = clause.after.until("by")
    others = (each._replace(lead=each.lead + adverbs) for each in clause.records_before())
    return [Claim(clause, _active(clause), agent, other) for other in others]


def done_to_this_record(clause: Clause) -> list[Claim]:
    """The other record may be the subject, and this one what it acts on.

    >>> read("See ADR-12, which amends this record.", "body")
    'amended-by ADR-12'
    """
    own = clause.after.until("pause")
    is_this = own.has("self") and own.ends("noun") and own.only("self", "whole", "partly", "part")
    listed = clause.records_before() if is_this and clause.verb.is_a("replaces", "amends") else []
    others = (each for each in listed if each.close.only("whole", "partly", "relative"))
    return [Claim(clause, _passive(clause), own, each._replace(lead=each.close)) for each in others]


FORMS = (
    plain_link,
    amendment_label,
    merged_into,
    agent_before_the_verb,
    object_before_the_verb,
    done_by,
    earlier_record_superseded,
    superseded_without_by,
    later_record_acts,
    done_to,
    done_by_this_record,
    done_to_this_record,
)


def claims_of(clause: Clause) -> list[Claim]:
    return next(filter(None, (form(clause) for form in FORMS)), [])


def number_of(target: str) -> int | None:
    return parse_name(stem_of(target)).number


def _claims(clause: Clause, relation: str, others: Iterable[Listed]) -> list[Claim]:
    return [Claim(clause, relation, clause.subject, other) for other in others]


def _active(clause: Clause) -> str:
    return SUPERSEDES if clause.verb.is_a("replaces", "replaced") else AMENDS


def _passive(clause: Clause) -> str:
    return SUPERSEDED_BY if clause.verb.is_a("replaces", "replaced") else AMENDED_BY
