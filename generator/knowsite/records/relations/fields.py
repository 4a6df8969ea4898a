"""The records that a field names, such as `Supersedes:` or a typed link in front matter."""

import re

from knowsite.document import Field, Text, inline, joined
from knowsite.model.entry import PARTIAL, Link
from knowsite.model.words import clip
from knowsite.records.dates import parse_date
from knowsite.records.meanings import RELATIONS, says_nothing
from knowsite.records.references import web_address
from knowsite.records.relations import LONGEST_QUOTE, clause_links, sentence_links
from knowsite.records.relations.clauses import clauses_of
from knowsite.records.tokens import tokens_of
from knowsite.safe_yaml import Node
from knowsite.vocabulary import STATUSES, key_of, meaning_of, phrases
from knowsite.vocabulary.phrasing import phrase_for

_SEVERAL_WORDS = re.compile(r"[\s\[\]()<>{}（、§]|://|\d\.\.")


def field_links(field: Field) -> list[Link]:
    """Returns a link for each record that a field names."""
    items = [field.words] if field.items is None else map(inline, field.items)
    return [link for item in items for link in _links(field, item)]


def _names_nothing(field: Field, item: Text) -> bool:
    """Whether a value is a day, or opens with a word for nothing: "None (builds on ADR-3)"."""
    tokens = tokens_of(item)
    opening = tokens.until("open", "stop", "dash")
    may_be_a_day = field.in_body or key_of(field.name) in STATUSES  # "superseded: 2026-03-01"
    if may_be_a_day and len(tokens) == 1 and parse_date(item).value and tokens.has("day"):
        return True
    return says_nothing(item[: opening[-1].stop] if opening else item)


def _links(field: Field, item: Text) -> list[Link]:
    if _names_nothing(field, item):  # "Supersedes: nothing. Amends ADR-3"
        return [link for link in sentence_links(item, field.line) if link.relation in PARTIAL]
    quote = clip(f"{field.name}: {item.plain}", LONGEST_QUOTE)
    words = [word.strip() for word in item.strip("[]").split(",")]
    # A single word is an id, whatever its form.
    if not item.marked("link") and all(map(_is_an_id, words)):
        return [Link(field.meaning, _target(word), field.line, quote=quote) for word in words]
    # The field's name is the verb of a sentence, and its value the rest.
    sentence = joined([phrase_for("fields", field.meaning, "en"), item])
    clause = next(clauses_of(tokens_of(sentence), "stated", None))
    links = [link._replace(quote=quote) for link in clause_links(clause, sentence, field.line)]
    # Front matter names a record by its title too.
    is_a_title = not (field.in_body or clause.after.has("record") or "://" in item)
    if is_a_title and not links and field.meaning != "related":
        return [Link(field.meaning, str(item), field.line, quote=quote)]
    return links


def typed_links(field: Field) -> list[Link]:
    """Returns the links of a mapping in front matter that names their relations.

    Such as `links: [{target: 2, kind: supersedes}]`, or `links: {supersedes: [2]}`.
    """
    if field.node is None or key_of(field.name) not in phrases("keys", "links"):
        return []
    return [
        Link(relation, _target(target.text), target.line)
        for item in field.node.items or [field.node]
        for name, targets in _typed(item)
        if (relation := meaning_of(name)) in RELATIONS
        for target in targets.items or [targets]
        if target.text and not says_nothing(target.text)
        if "://" not in target.text or web_address("", target.text)
    ]


def _typed(item: Node) -> list[tuple[str, Node]]:
    values = (map(item.get, phrases("keys", meaning)) for meaning in ("relation", "target"))
    kind, target = (next(filter(None, each), None) for each in values)
    if kind and target:
        return [(kind.text or "", target)]
    return [(key.text or "", value) for key, value in item.pairs or ()]


def _is_an_id(word: str) -> bool:
    return (
        bool(word)
        and not _SEVERAL_WORDS.search(word)
        and key_of(word) not in phrases("signs", "unknown")
    )


def _target(word: str) -> str:
    return word.removeprefix("kx:").lstrip("#").rstrip(".") or word
