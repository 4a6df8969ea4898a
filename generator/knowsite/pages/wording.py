"""How the site and the commands name kinds, statuses and relations."""

from knowsite.model.entry import GLOBAL, Entry
from knowsite.model.message import message
from knowsite.model.words import clip
from knowsite.pages.words import ENGLISH, Words

# Of each kind: its name, the heading of a list of them, and the middle of a graph.
_KINDS = {
    "decision": (message("Decision"), message("Decisions"), message("This decision")),
    "convention": (message("Convention"), message("Conventions"), message("This convention")),
    "learning": (message("Learning"), message("Learnings"), message("This learning")),
    "incident": (message("Incident"), message("Incidents"), message("This incident")),
    "architecture": (
        message("Architecture"),
        message("Architecture"),
        message("This architecture"),
    ),
    "pattern": (message("Pattern"), message("Patterns"), message("This pattern")),
}
_STATUSES = {
    "accepted": message("accepted"),
    "proposed": message("proposed"),
    "superseded": message("superseded"),
    "deprecated": message("deprecated"),
    "rejected": message("rejected"),
    "unclear": message("unclear"),
}
# Each as it leads from an entry, and as it leads to one.
_RELATIONS = {
    str(forms[0]): forms
    for forms in (
        (message("links to"), message("links to this")),
        (message("related to"), message("related to this")),
        (message("superseded by"), message("superseded by this")),
        (message("supersedes"), message("supersedes this")),
        (message("amends"), message("amends this")),
        (message("amended by"), message("amended by this")),
        (message("partly supersedes"), message("partly supersedes this")),
        (message("partly superseded by"), message("partly superseded by this")),
        (message("perhaps superseded by"), message("perhaps superseded by this")),
        (message("extends"), message("extends this")),
        (message("extended by"), message("extended by this")),
        (message("depends on"), message("depends on this")),
        (message("reinforces"), message("reinforces this")),
        (message("contradicts"), message("contradicts this")),
        (message("specializes"), message("specializes this")),
        (message("generalizes"), message("generalizes this")),
    )
}
_FIELDS = {
    "status": message("Status"),
    "supersedes": message("Supersedes"),
    "superseded_by": message("Superseded by"),
    "amends": message("Amends"),
    "amended_by": message("Amended by"),
}
_UNCOUNTED_KINDS = ("research", "knowledge", "guidance")
_VERBS = {"links": "links to", "related": "related to", "relates": "relates to"}


def plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def counted(number: int, noun: str) -> str:
    """Writes a count with its noun, in English only, for the terminal."""
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def sentence_case(word: str) -> str:
    return word[:1].upper() + word[1:]


def kind_name(kind: str, words: Words = ENGLISH) -> str:
    return words.own(_KINDS[kind][0]) if kind in _KINDS else sentence_case(clip(kind, 40))


def kind_heading(kind: str, words: Words) -> str:
    """A team's own kind is put in the plural only in English."""
    if kind in _KINDS:
        return words.own(_KINDS[kind][1])
    name = kind_name(kind)
    already_plural = kind.endswith("s") and not kind.endswith(("ss", "us", "is"))
    stays = already_plural or kind in _UNCOUNTED_KINDS or words is not ENGLISH
    return name if stays else plural(name)


def this_kind(kind: str, words: Words) -> str:
    if kind in _KINDS:
        return words.own(_KINDS[kind][2])
    return words.say("This %(kind)s", kind=clip(kind, 20))


def scope_name(scope: str, words: Words = ENGLISH) -> str:
    return words.own(GLOBAL) if scope == "_global" else clip(scope, 60)


def standing(entry: Entry) -> str:
    """Returns an entry's status as a facet's value and a style's name."""
    return "past" if entry.is_past else entry.status or ("unclear" if entry.unclear else "none")


def status_word(status: str | None, words: Words) -> str:
    """A status inside a sentence."""
    return words.own(_STATUSES.get(status or "", ""))


def status_name(entry: Entry, words: Words = ENGLISH) -> str:
    """Names its status. An unknown one keeps its author's word, and none is ever guessed."""
    name = status_word(entry.status, words) or clip(entry.status_word, 30)
    return sentence_case(name) or words.say("No status")


def relation_name(relation: str, words: Words = ENGLISH, *, to_this: bool = False) -> str:
    """Words that can stand between two entries: A "links to" B. An author's own stay theirs."""
    name = _VERBS.get(relation) or clip(relation.replace("-", " ").replace("_", " "), 40)
    if name in _RELATIONS:
        return words.own(_RELATIONS[name][to_this])
    return words.say("%(relation)s this", relation=name) if to_this else name


def label(entry: Entry, words: Words = ENGLISH) -> str:
    """Names an entry by its kind and number, as in "Decision 7"."""
    return kind_name(entry.kind, words) + ("" if entry.number is None else f" {entry.number}")


def place(entry: Entry) -> str:
    """Returns an entry's file, with its line where it shares the file."""
    return entry.source if entry.line == 1 else f"{entry.source}:{entry.line}"


def gist(entry: Entry) -> str:
    """Returns an entry's summary, unless that only repeats the title."""
    return "" if entry.summary.rstrip(".") == entry.title.rstrip(".") else entry.summary


def badge(entry: Entry, words: Words) -> str:
    """Returns its badge's text. Only a decision should state a status, so only it shows a lack."""
    is_shown = entry.status or entry.status_word or entry.kind == "decision"
    return status_name(entry, words) if is_shown else ""


def basis_name(field: str, words: Words) -> str:
    """Returns the words for a field of `entries.json`: "Superseded by" for `superseded_by`."""
    return words.own(_FIELDS[field])
