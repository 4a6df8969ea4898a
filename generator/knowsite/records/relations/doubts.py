"""The reasons to take a claim for none. Where one applies, nothing is stated."""

from knowsite.model.entry import AMENDS, SUPERSEDES
from knowsite.records.relations.clauses import Claim
from knowsite.records.relations.forms import number_of
from knowsite.records.tokens import Tokens
from knowsite.vocabulary import folded, is_unspaced, phrases


def denied(claim: Claim) -> bool:
    """A word such as "not" or "if" stands in the verb's own phrase, or before the record.

    >>> read("Accepted, not superseded by ADR-12"), read("Never built, superseded by ADR-12")
    ('', 'superseded-by ADR-12')
    """
    clause = claim.clause
    before = clause.before.outside(clause.verb.depth)
    phrase = before if clause.is_prose else before.since("pause")
    return phrase.has("doubt", "condition") or claim.other.lead.opens("doubt")


def denied_after_the_verb(claim: Claim) -> bool:
    """A denial may be the ending of a verb that comes last, or follow the record.

    >>> read("ADR-3 を置き換えない"), read("Ersetzt ADR-3 nicht")
    ('', '')
    """
    closing = claim.other.close.until("pause")
    is_closed_by_one = closing.ends("doubt") and closing.only("doubt", "whole")
    return is_closed_by_one or claim.clause.after.until("pause").has("refusal")


def verb_runs_on(claim: Claim) -> bool:
    """In prose, a verb that comes last must end its phrase. Before a noun it only describes that.

    >>> read("ADR-3 を置き換える案は却下した", "body"), read("ADR-3 を置き換える", "body")
    ('', 'supersedes ADR-3')
    """
    clause = claim.clause
    is_last = is_unspaced(clause.verb.text) and claim.other.record.start < clause.verb.start
    ending = "".join(token.text for token in clause.after.until("pause").words)
    return clause.is_prose and is_last and folded(ending) not in ("", *phrases("signs", "closing"))


def planned(claim: Claim) -> bool:
    """In prose, "supersede" and "superseding" tell of what might be done.

    >>> read("Supersede ADR-3.", "body")
    ''
    """
    return claim.clause.is_prose and claim.clause.verb.is_a("plan")


def about_another_record(claim: Claim) -> bool:
    """The subject is a record with another number than this one's.

    >>> read("Accepted. ADR-2 was superseded by ADR-12")
    ''
    """
    named = (target for token in claim.own if token.is_a("record") for target in token.targets)
    return any(number_of(target) != (claim.clause.number or -1) for target in named)


def remark_on_another_record(claim: Claim) -> bool:
    """Brackets speak of the record before them, and in prose of whatever stands there.

    >>> read("Extends ADR-8 (amended by ADR-9)")
    'extends ADR-8'
    """
    earlier = claim.clause.earlier
    is_of_another = earlier[:-1].ends("word" if claim.clause.is_prose else "record")
    return earlier.ends("open") and is_of_another and not claim.own.has("self")


def next_sentence_on_another_record(claim: Claim) -> bool:
    """A sentence with no subject goes on from the description of another record.

    >>> read("Extended by ADR-7, which adds retries. Superseded by ADR-9.")
    'extended-by ADR-7'
    """
    since = claim.clause.earlier.since("record")
    is_described = since.skipping("comma").opens("relative") and not since[:-1].has("stop")
    return is_described and claim.clause.earlier.has("record") and not claim.own.words


def about_something_else(claim: Claim) -> bool:
    """In prose, the subject must be this record, a part of it, or left out. A late "it" is none.

    >>> read("The poster was superseded by ADR-12.", "body")
    ''
    """
    subject = subject_of(claim)
    is_a_part = subject.has("part") and (subject.has("self") or claim.clause.setting == "top")
    is_a_pronoun = any(token.is_a("it") and token.text.islower() for token in subject)
    return claim.clause.is_prose and (is_a_pronoun or not (is_whole(subject) or is_a_part))


def fragment(claim: Claim) -> bool:
    """In prose, a verb in lower case with no subject speaks of whatever came before it.

    >>> read("The first step is costly; superseded by ADR-12.", "body")
    ''
    """
    clause = claim.clause
    trails_words = clause.earlier.has("word") and clause.verb.text.islower()
    return clause.is_prose and trails_words and not claim.own.words


def quoted(claim: Claim) -> bool:
    """Between quotation marks, "this record" is the one that is quoted.

    >>> read('ADR-9 says: "Polling is slow. This record supersedes ADR-3."', "body")
    ''
    """
    clause = claim.clause
    # A quotation may have opened in an earlier paragraph, or close in a later one.
    sides = (clause.earlier + clause.before, clause.after + clause.later)
    return clause.is_prose and any(sum(t.is_a("quote") for t in side) % 2 for side in sides)


def only_cited(claim: Claim) -> bool:
    """The verb has another object, and the record stands in a later phrase.

    >>> read("This replaces the script, as ADR-3 asks.", "body")
    ''
    """
    lead = claim.other.lead
    objects = lead[len(lead.until("plain")) :]
    is_a_part = lead.ends("of") and not claim.clause.is_prose  # "the timer, and more, of ADR-3"
    return claim.relation in (SUPERSEDES, AMENDS) and objects.has("pause", "by") and not is_a_part


def object_is_something_else(claim: Claim) -> bool:
    """Where the verb comes last, prose must mark the record or its part as the one object.

    A title that is cited after a record's number often ends in such a verb.

    >>> read("ADR-3 Redis のキューを置き換える", "body"), read("ADR-3 で間隔を修正した", "body")
    ('', '')
    """
    close = claim.other.close.outside(claim.other.record.depth)
    is_active = claim.relation in (SUPERSEDES, AMENDS)
    if not (claim.clause.is_prose and is_active and close.has("object")):
        return False
    between = close.until("object")
    may_have_words = between.opens("owner") or claim.own.has("self")  # for a part, or a title
    is_marked = between.only("partly") or (may_have_words and not between.has("pause", "agent"))
    return not is_marked or close[len(between) + 1 :].has("object")


def of_another_series(claim: Claim) -> bool:
    """The words beside a number say whose it is, and that may be another project.

    >>> read("Supersedes billing-service ADR-1"), read("Supersedes ADR-1 of the billing repo")
    ('', '')
    """
    lead, record, tail, _ = claim.other
    is_named = lead.ends("word") and not lead.ends("whole", "by", "partly", "and", "relative")
    owner = next(tail.skipping("open", "of", "whole").phrases()) if tail.opens("open", "of") else ()
    is_placed = (lead + Tokens(owner)).has("repository")
    return not record.is_link and (is_named or is_placed)


DOUBTS = (
    denied,
    denied_after_the_verb,
    verb_runs_on,
    planned,
    about_another_record,
    remark_on_another_record,
    next_sentence_on_another_record,
    about_something_else,
    fragment,
    quoted,
    only_cited,
    object_is_something_else,
    of_another_series,
)


def is_in_doubt(claim: Claim) -> bool:
    return any(doubt(claim) for doubt in DOUBTS)


def subject_of(claim: Claim) -> Tokens:
    """Returns what a claim is about, without the phrases that only lead up to it.

    Those are any before "this record", and earlier steps: "Accepted in May," or "Never built,".
    """
    *earlier, last = claim.own.phrases()
    if last.has("self"):
        # "For new services," confines it, where "For these reasons," does not.
        limits = (each for each in earlier if each.opens("limit") and not each.has("reason"))
        return next(limits, Tokens()) + last.skipping("onward", "then")
    kept = (each for each in earlier if not each.words.opens("status", "doubt"))
    return Tokens(token for phrase in (*kept, last) for token in phrase)


def is_whole(subject: Tokens) -> bool:
    """Whether a subject is this record, and no part of it. It may be left out."""
    return subject.only("self", "whole", "partly", "and", "by", "status", "verb", "record")
