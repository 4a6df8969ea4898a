"""An entry outside its page: its facts and its body for twins, commands, the export and the API."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.links import IN_BODY
from knowsite.analysis.staleness import owner_of
from knowsite.analysis.statements import Basis, read_from
from knowsite.document.body import EXTERNAL
from knowsite.model.code import CodeLink
from knowsite.model.entry import (
    CHANGED_IN_PART,
    CHANGES_A_PART,
    PARTIAL,
    SUPERSEDED_BY,
    SUPERSEDES,
    Entry,
)
from knowsite.model.message import message
from knowsite.pages import wording
from knowsite.pages.bodies import tree_for_files
from knowsite.pages.evidence import basis
from knowsite.pages.page import TOP
from knowsite.pages.reasons import attention_of, reasons_of
from knowsite.pages.words import ENGLISH, Words
from knowsite.syntax.elements import Element
from knowsite.syntax.escaping import with_code
from knowsite.syntax.to_markdown import to_markdown

SUMMARY, AMENDED_BY, ATTENTION = message("Summary"), message("Amended by"), "Needs attention"
_MOST_NAMED = 20
_MOST_CODE_LINKS = 40


class Fact(NamedTuple):
    """One item of the list above an entry's body. It names its `entries` before its `text`."""

    label: str  # in English; a `Message` where the words are ours
    text: str = ""
    entries: Sequence[Entry] = ()
    has_code: bool = False  # backticks in `text` mark code, as in our own messages


def facts(
    knowledge: Knowledge, entry: Entry, shown: Callable[[str], str] = str, words: Words = ENGLISH
) -> list[Fact]:
    """Lists what its page says around its body, if not empty. `shown` spells a file's path."""
    url = entry.url
    code = knowledge.code.get(url, ())[:_MOST_CODE_LINKS]
    graduation = entry.graduation._asdict() if entry.graduation else {}
    kind = entry.kind if words is ENGLISH else wording.kind_name(entry.kind, words)
    date_label = message("Date, from git") if entry.date_from == "git" else message("Date")
    source = wording.place(entry._replace(source=shown(entry.source)))
    listed = (
        Fact(message("Status"), _status(knowledge, entry, words)),
        *_relations(knowledge, url, words),
        Fact(message("Kind"), kind),
        Fact(date_label, str(entry.date or "")),
        Fact(message("Last verified"), str(entry.verified or "")),
        Fact(message("Review by"), str(entry.review_by or "")),
        Fact(SUMMARY, wording.gist(entry) if entry.summary != entry.body.lead else ""),
        Fact(message("Scope"), wording.scope_name(entry.scope or "", words)),
        Fact(message("Tags"), ", ".join(entry.tags)),
        Fact(message("Authors"), ", ".join(entry.authors)),
        Fact(message("Owner"), owner_of(knowledge, entry)),
        Fact(message("Paths"), ", ".join(f"`{path}`" for path in entry.paths), has_code=True),
        *(_code(knowledge, entry, link, words) for link in code if link.evidence != "declared"),
        Fact(message("Commits"), ", ".join(entry.commits)),
        *(Fact(name, value) for name, value in entry.fields),
        *(Fact(message("Graduation %(field)s", field=k), text) for k, text in graduation.items()),
        Fact(message("Draws on the experience of"), ", ".join(entry.lore_positions)),
        *(Fact(ATTENTION, reason, has_code=True) for reason in _attention_texts(knowledge, entry)),
        Fact(message("Repository"), knowledge.origins.name(entry.store)),
        Fact(message("Source"), f"`{source}`", has_code=True),
        *(_read_from(basis, shown, words) for basis in read_from(knowledge, entry)[:_MOST_NAMED]),
    )
    return [fact for fact in listed if fact.text or fact.entries]


def fact_lines(
    listed: Iterable[Fact], name: Callable[[Entry], str], text: Callable[[str], str] = str
) -> Iterator[str]:
    """A Markdown list item for each. `name` writes another entry, and `text` a user's words."""
    for fact in listed:
        words = with_code(fact.text, text) if fact.has_code else text(fact.text)
        value = "; ".join(filter(None, (*map(name, fact.entries), words)))
        yield f"- {text(fact.label)}: {value}"


def body_markdown(knowledge: Knowledge, entry: Entry) -> str:
    """Writes its body for a reader who has the repository and no site: links lead to files."""
    return to_markdown(tree_for_files(knowledge, entry))


def relink(root: Element, page: str, file_of: Callable[[str], str | None]) -> None:
    """Turns the links of the page at URL `page` into links between Markdown files.

    `file_of` gives the address for a path on the site. Where it gives None, only the words stay.
    """
    for element in root.iter("a", "img"):
        attribute = "href" if element.tag == "a" else "src"
        address = element.get(attribute, "")
        path, _, fragment = address.partition("#")
        if EXTERNAL.match(address) or (not path and fragment not in ("", TOP)):
            continue
        file = file_of(_on_the_site(path, page)) if path else None
        suffix = f"#{fragment}" if fragment else ""
        element.set(attribute, quote(file, errors="replace") + suffix if file else "")


def _on_the_site(address: str, page: str) -> str:
    """Returns the path from the site's root to which an address on a page leads."""
    path = unquote(address.partition("?")[0])
    whole = posixpath.normpath(posixpath.join("/", posixpath.dirname(page), path))
    is_a_folder = posixpath.basename(path) in ("", ".", "..")
    return f"{whole}{'/' * is_a_folder}".lstrip("/")


def _code(knowledge: Knowledge, entry: Entry, link: CodeLink, words: Words) -> Fact:
    text = basis(link, words)
    if link.is_found:
        is_own = link.base == knowledge.stores[entry.store].base
        text = f"`{link.path if is_own else knowledge.origins.named_path(link.from_root)}`, {text}"
    return Fact(message("Code"), text, has_code=True)


def _status(knowledge: Knowledge, entry: Entry, words: Words) -> str:
    status = wording.status_word(entry.status, words)
    if entry.retired:
        status = words.say("%(status)s: this no longer holds", status=status)
    elif entry.is_past:
        status = entry.status_word
    elif entry.holds:
        status = status or words.say("none stated; taken to hold")
    elif status:
        status = words.say("%(status)s: not in force", status=status)
    else:
        status = words.say("unclear (%(status)s)", status=entry.status_word)
    succession, url = knowledge.succession, entry.url
    # Where an entry is known to have changed it, the relations say so.
    if not entry.retired and succession.is_changed_in_part(url) and not succession.amended_by(url):
        return words.say("%(status)s; changed in part", status=status)
    return status


def _relations(knowledge: Knowledge, url: str, words: Words) -> Iterator[Fact]:
    succession = knowledge.succession
    later, current = succession.superseded_by(url), succession.current(url)
    related: dict[str, Sequence[str]] = {
        message("Superseded by"): later,
        message("Current"): current if current != later else (),
        message("Supersedes"): succession.supersedes(url),
        AMENDED_BY: succession.amended_by(url),
        message("In place of a replaced amendment"): succession.amendments_now(url),
        message("Amends"): succession.amends(url),
        message("Superseded by one of"): succession.candidates(url, SUPERSEDED_BY),
        message("Supersedes one of"): succession.candidates(url, SUPERSEDES),
        message("Amended by one of"): succession.candidates(url, *CHANGED_IN_PART),
        message("Amends one of"): succession.candidates(url, *CHANGES_A_PART),
    }
    for edge in knowledge.links.outgoing(url):
        if edge.relation != IN_BODY and edge.relation not in PARTIAL:
            label = wording.sentence_case(wording.relation_name(edge.relation, words))
            if edge.target not in related.get(label, ()):
                related[label] = (*related.get(label, ()), edge.target)
    for label, urls in related.items():
        if urls:
            rest = len(urls[_MOST_NAMED:])
            more = words.say("and %(number)s more", number=words.number(rest)) if rest else ""
            yield Fact(label, more, [knowledge.entries[each] for each in urls[:_MOST_NAMED]])


def _read_from(basis: Basis, shown: Callable[[str], str], words: Words) -> Fact:
    source, line, quote = basis.statement
    label = message("%(field)s, read from", field=wording.basis_name(basis.field, words))
    if line:
        place = f"{shown(source)}:{line}"
    else:
        place = words.say("the name of %(folder)s/", folder=shown(source))
    text = f"{place}, “{quote}”" if quote else place
    return Fact(label, text, [basis.other] if basis.other else ())


def _attention_texts(knowledge: Knowledge, entry: Entry) -> list[str]:
    """The evidence against it, and then its age, as sentences."""
    evidence = (each.text for each in attention_of(knowledge, entry))
    reasons = (each.text for each in reasons_of(knowledge, entry))
    return list(dict.fromkeys((*evidence, *reasons)))
