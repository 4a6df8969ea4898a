"""Finds the sentences that state what a record decided.

`places` says where to look, `asides` what to pass over, and `continuations` what follows a lead-in.
"""

from collections.abc import Sequence

from knowsite.document.lead import Paragraphs, first_paragraph, is_prose, run_together
from knowsite.records.summary import asides, continuations, places
from knowsite.records.summary.options import spelt_out


def decision_of(paragraphs: Paragraphs) -> str:
    """Returns what a decision decided. Empty where it does not say, since context is no answer."""
    found = (_statement(passage) for place in places.PLACES for passage in place(paragraphs) or ())
    return spelt_out(next(filter(None, found), ""), paragraphs)


def gist_of(paragraphs: Paragraphs) -> str:
    """Returns what an entry of another kind gives as its gist, or else its first paragraph."""
    found = (_statement(passage) for place in places.STATED for passage in place(paragraphs))
    return next(filter(None, found), "") or first_paragraph(paragraphs)


def _statement(passage: Paragraphs) -> str:
    """Returns the first paragraph of a passage that is no aside, with what it leads to."""
    is_aside = False
    for at, (line, text) in enumerate(passage):
        if line.kind == "heading" and (points := list(continuations.points(passage, at))):
            return run_together(points)
        # A list goes with the paragraph that introduces it.
        is_aside = bool(is_aside and line.depth)
        if is_aside or not is_prose(line, text):
            continue
        if not any(rule(line, text) for rule in asides.ASIDES):
            rest = _continuation(passage, at)
            runs_on = rest and not line.item and text.plain[-1].isalpha()
            return run_together([text.plain + ":" * bool(runs_on), *rest])
        is_aside = not line.depth and continuations.is_a_lead_in(passage, at)
    return ""


def _continuation(passage: Paragraphs, at: int) -> Sequence[str]:
    goes_on = passage[at][0].item or continuations.is_a_lead_in(passage, at)
    if not goes_on or at + 1 == len(passage):
        return ()
    found = (list(rule(passage, at) or ()) for rule in continuations.CONTINUATIONS)
    return next(filter(None, found), ())
