"""Reads a pattern's evidence, cases and links."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from knowsite.diagnostics import quoted
from knowsite.document import Document, Text, body_of_text, joined
from knowsite.formats.findings import PROJECT, Findings, project_in
from knowsite.formats.patterns.blocks import Block, Passage, body_of, items_of, words_of
from knowsite.formats.patterns.catalog import PATTERN_ID
from knowsite.formats.patterns.model import (
    CONTRADICTS,
    GENERALIZES,
    REINFORCES,
    SPECIALIZES,
    Case,
    Evidence,
)
from knowsite.formats.patterns.rules import MALFORMED_CATALOG
from knowsite.model.entry import SUPERSEDED_BY, SUPERSEDES, Link
from knowsite.records import meanings
from knowsite.vocabulary import phrases

UNDATED = "undated"  # in the place of a date, it says that none was forgotten
# The parts of a computed value that a catalog states, such as "EMERGING (2 evidence)".
STATED_WORD = re.compile(r"[^\W\d_]+")
STATED_COUNT = re.compile(r"(?<=\()\d{1,6}\b")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# "Gear (2026-03-04): text"
_CITED = re.compile(r"(?P<agent>[^():]{0,60}+)\((?P<date>[^()]{1,80}+)\) *+(?:[:：—–-]\s*+|$)")
_CITATION = re.compile(r"(?<![\w-])([\w-]{1,40}+) \((\d{4}-\d\d-\d\d)\)")
# "Gear: text", or "2026-03-04 Gear: text"
_NAMED = re.compile(r"(?:\[?\d{4}-\d\d-\d\d\]?[ :—–-]++)?(?P<agent>[\w-]{1,30}+):(?:\s++|$)")
_CASE_EVIDENCE = re.compile(r"(?:[—–]|(?<=\s)--?|(?<=[.;])|^)[ \t]{0,3}Evidence:")
_RELATIONS = {
    name: name
    for name in (REINFORCES, CONTRADICTS, SPECIALIZES, GENERALIZES, "related", SUPERSEDES)
} | {"specialises": SPECIALIZES, "generalises": GENERALIZES, "superseded by": SUPERSEDED_BY}
_ARROW = r"(?:→|-{1,2}>|=>)"
_LINK_TOKEN = re.compile(
    rf"{_ARROW} ?(?P<typed>[a-z][a-z _-]{{0,30}}?) ?{_ARROW}"
    rf"|\b(?P<word>{'|'.join(_RELATIONS)})\b(?!-\w)"
    r"|\((?P<note>(?:[^()]|\([^()]*+\))*+)\)|(?<=\d)\s[—–-]\s(?P<trailing>.*+)"
    r"|(?<![\w./-])(?P<target>[\w./][\w./:#-]*+)",
    re.IGNORECASE | re.DOTALL,
)


def says_nothing(text: str) -> bool:
    """Whether a value is only a placeholder, such as "N/A" or "TBD"."""
    is_open = text.strip(" .()[]—–-").lower() in (*phrases("signs", "unknown"), "unknown")
    return is_open or meanings.says_nothing(text)


def citable_agent(name: str) -> str:
    """Returns as much of an agent's name as an evidence line can hold."""
    return " ".join(re.sub(r"[():\[\]<>*`\\]", " ", name).split())[:50] or "Unknown"


def citable_project(name: str) -> str:
    return re.sub(r"[\[\]\\<>`\n]", "_", name)[-80:].strip()


def read_evidence(block: Block, document: Document, findings: Findings) -> Iterator[Evidence]:
    for item in items_of(block):
        whole = words_of(item)
        if says_nothing(whole):
            continue
        line = next(iter(item)).at + 1
        item = {
            each: _without_projects(text) if each.kind == "text" else text
            for each, text in item.items()
        }
        words = " ".join(item.values())
        if found := _CITED.match(words):
            when = found["date"]
        else:
            found, dated = _NAMED.match(words), _ISO_DATE.search(words[:200])
            when = dated[0] if dated else ""
        if not when:
            message = "this evidence has no date, so it cannot refresh the pattern; "
            form = "write it as `Agent (YYYY-MM-DD): text`"
            findings.add(MALFORMED_CATALOG, line, message + form)
        day = findings.date(when, line) if when and when.lower() != UNDATED else None
        agent, rest = (found["agent"], _after(item, found.end())) if found else ("", item)
        body = body_of(rest, document)
        yield Evidence(agent.strip(" []*_–"), day, words_of(rest), project_in(whole), body)


def read_case(block: Block, document: Document) -> Case:
    context, approach, evidence = _parts_of_case(block)
    line = block.first.at + 1
    cited = joined(evidence.values()).trimmed()
    return Case(body_of_text(context, line), body_of(approach, document), body_of_text(cited, line))


def cited_in_case(block: Block, document: Document, findings: Findings) -> Iterator[Evidence]:
    """Yields evidence for each "Agent (date)" that a case cites. Its text is the case."""
    context, approach, evidence = _parts_of_case(block)
    cited = words_of(evidence)
    approach[block.first] = joined(["When ", context, ": ", approach[block.first]], "")
    text, body = words_of(approach), body_of(approach, document)
    for agent, when in _CITATION.findall(cited):
        day = findings.date(when, block.first.at + 1)
        yield Evidence(agent, day, text, project_in(cited), body)


def _parts_of_case(block: Block) -> tuple[Text, Passage, Passage]:
    """Returns the parts of `**When context:** approach — Evidence: evidence`."""
    context = block.name.cut(len("when ")).trimmed()
    if context.startswith("[") and context.endswith("]"):
        context = context.cut(1, len(context) - 1)
    approach: Passage = {}
    evidence: Passage = {}
    for line, text in block.passage.items():
        if evidence:
            evidence[line] = text
        elif line.kind == "text" and (found := _CASE_EVIDENCE.search(text)):
            approach[line] = text.cut(0, found.start()).trimmed()
            evidence[line] = text.cut(found.end())
        else:
            approach[line] = text
    return context, approach, evidence


def _without_projects(text: Text) -> Text:
    """Removes the `[project: x]` marks, except in code, where they are only an example."""
    marks = [found.span() for found in PROJECT.finditer(text.without("code"))]
    return text.omitting(marks).trimmed() if marks else text


def _after(passage: Passage, start: int) -> Passage:
    """Returns a passage from a character on, counted with one space between its lines."""
    rest = {}
    for line, text in passage.items():
        rest[line] = text.cut(start) if start > 0 else text
        start -= len(text) + 1
    return rest


def read_links(block: Block, findings: Findings) -> Iterator[Link]:
    for item in items_of(block):
        if says_nothing(words_of(item)):
            continue
        line = next(iter(item)).at + 1
        words = _with_links_named(joined(item.values()))
        links = _links_in(words, _RELATIONS[block.key], line, findings)
        if not links:
            fault = f"this line of `{block.name}` names no pattern"
            findings.add(MALFORMED_CATALOG, line, f"{fault}; give an id such as APP-ANTI-001")
        yield from links


def _links_in(item: str, default: str, line: int, findings: Findings) -> list[Link]:
    links: list[Link] = []
    relation = default
    for token in _LINK_TOKEN.finditer(item):
        note = (token["note"] or token["trailing"] or "").strip()
        if word := token["typed"] or token["word"]:
            word = re.sub("[_-]", " ", word.lower())
            if word not in _RELATIONS:
                message = (
                    f"{quoted(word)} is not a link type, so it is read as `related`; use "
                    f"{REINFORCES}, {CONTRADICTS}, {SPECIALIZES} or {GENERALIZES}"
                )
                findings.add(MALFORMED_CATALOG, line, message)
            relation = _RELATIONS.get(word, default)
        elif links and note.lower() in _RELATIONS:  # APP-ANTI-001 (contradicts)
            links[-1] = links[-1]._replace(relation=_RELATIONS[note.lower()])
        elif links and note:
            links[-1] = links[-1]._replace(note=note)
        elif _is_reference(target := (token["target"] or "").rstrip(".:")):
            links.append(Link(relation, target, line))
    return links


def _with_links_named(text: Text) -> str:
    """Returns the words, with each link replaced by the id in its text, or else by its file."""
    words = str(text)
    for link in reversed(text.marked("link")):
        shown = text[link.start : link.stop]
        found = re.search(PATTERN_ID, shown)
        name = found[0] if found else shown if "://" in link.address else unquote(link.address)
        words = words[: link.start] + name + words[link.stop :]
    return " ".join(words.split())


def _is_reference(word: str) -> bool:
    """Whether a word is an id or a file, and not part of a title that follows one."""
    if word.endswith(".md") or re.fullmatch(r"(?:[\w-]++:)?0\d{2,5}", word):
        return True
    numbered = "-" in word and any(part.isdigit() for part in word.split("-"))
    return numbered and not _ISO_DATE.fullmatch(word) and (word[0].isalpha() or word[0] == "0")
