"""How pages and commands say what a link to code, or a call for attention, rests on."""

from knowsite.analysis.knowledge import Knowledge
from knowsite.model.code import Attention, CodeLink
from knowsite.model.message import message
from knowsite.model.words import clip
from knowsite.pages.reasons import Reason
from knowsite.pages.words import ENGLISH, Words

_MOST_NAMES = 3
_CAUSES = {
    "check-failing": message("Check failing"),
    "path-gone": message("Path gone"),
    "identifier-gone": message("Code gone"),
    "dependency-gone": message("Dependency gone"),
    "premise-replaced": message("Premise replaced"),
    "drift": message("Drift"),
    "review-due": message("Review due"),
    "long-proposed": message("Undecided"),
}


def cause_name(attention: Attention | Reason, words: Words) -> str:
    return words.own(_CAUSES[attention.cause])


def basis(link: CodeLink, words: Words = ENGLISH) -> str:
    """Says whether a link was declared, inherited or found, and how. Backticks mark code."""
    say = words.say
    names = ", ".join(f"`{clip(name, 120)}`" for name in link.names[:_MOST_NAMES])
    if not link.is_found:
        path = f"`{clip(link.path, 160)}`"
        if but := ", ".join(f"`{clip(pattern, 80)}`" for pattern in link.excluded[:_MOST_NAMES]):
            path = say("%(path)s, except %(excluded)s", path=path, excluded=but)
        if link.evidence == "inherited":
            return say("inherited %(path)s", path=path)
        return say("declared %(path)s", path=path)
    if link.evidence == "identifier" and link.names[_MOST_NAMES:]:
        return say("found: defines %(names)s and more", names=names)
    if link.evidence == "identifier":
        return say("found: defines %(names)s", names=names)
    if link.evidence == "named" and names:
        return say("found: the entry names it, as %(names)s", names=names)
    if link.evidence == "named":
        return say("found: the entry names it")
    if link.origin:
        return say("found: cites an entry that this replaced")
    return say("found: cites the entry")


def full_basis(knowledge: Knowledge, link: CodeLink) -> str:
    """Adds to `basis` the path that was found, and the entry that the link came from."""
    text = f"`{link.path}{'/' * link.is_folder}`, {basis(link)}" if link.is_found else basis(link)
    return f"{text} (from “{knowledge.entries[link.origin].title}”)" if link.origin else text
