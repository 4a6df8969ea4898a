"""A pattern's evidence, cases and links."""

import re
from collections.abc import Iterator
from datetime import date

from knowsite.diagnostics import quoted
from knowsite.document import plain
from knowsite.document.inline import LINK
from knowsite.formats.common.findings import PROJECT, Findings, project_in
from knowsite.formats.patterns.blocks import Block, items_of
from knowsite.formats.patterns.model import (
    CONTRADICTS,
    GENERALIZES,
    REINFORCES,
    RELATED,
    SPECIALIZES,
    Case,
    Evidence,
)
from knowsite.formats.patterns.rules import MALFORMED_CATALOG
from knowsite.model.entry import SUPERSEDED_BY, SUPERSEDES, Link
from knowsite.regexes import regex

PATTERN_ID = r"[A-Za-z]{2,30}+(?:-[A-Za-z]{2,30}+){1,4}+-\d{1,9}+"
UNDATED = "undated"  # in the place of a date, it says that none was forgotten
_ISO_DATE = regex(r"\d{4}-\d\d-\d\d")
_CITED = regex(
    r"(?P<agent>[^():\n]{0,60}+)\((?P<date>[^()\n]{1,80}+)\)[*_ ]*+(?:[:：—–-][*_]*+\s*+|$)"
)
_CITATION = regex(r"(?<![\w-])([\w-]{1,40}+) \((\d{4}-\d\d-\d\d)\)")
_NAMED = regex(r"(?:\[?\d{4}-\d\d-\d\d\]?[ :—–-]++)?\**+(?P<agent>[\w-]{1,30}+)\**+:\**+\s++")
_CASE_EVIDENCE = regex(r"(?:[—–]|(?<=\s)--?|(?<=[.;\n]))[ \t]{0,3}\*{0,2}Evidence\*{0,2}:\**")
_RELATIONS = {
    name: name for name in (REINFORCES, CONTRADICTS, SPECIALIZES, GENERALIZES, RELATED, SUPERSEDES)
} | {"specialises": SPECIALIZES, "generalises": GENERALIZES, "superseded by": SUPERSEDED_BY}
_ARROW = r"(?:→|-{1,2}>|=>)"
_LINK_TOKEN = regex(
    rf"{_ARROW} ?(?P<typed>[a-z][a-z _-]{{0,30}}?) ?{_ARROW}"
    rf"|\b(?P<word>{'|'.join(_RELATIONS)})\b(?!-\w)"
    r"|\((?P<note>(?:[^()]|\([^()]*+\))*+)\)|(?<=\d)\s[—–-]\s(?P<trailing>.*+)"
    r"|(?<![\w./-])(?P<target>[\w./][\w./:#-]*+)",
    re.IGNORECASE | re.DOTALL,
)
_NOTHING = frozenset({"", "none", "none yet", "n/a", "na", "tbd", "nothing", "unknown"})


def says_nothing(text: str) -> bool:
    return plain(text).strip(" .()[]—–-").lower() in _NOTHING


def citable_agent(name: str) -> str:
    """As much of a name as an evidence line can hold."""
    return " ".join(re.sub(r"[():\[\]<>*`\\]", " ", name).split())[:50] or "Unknown"


def citable_project(name: str) -> str:
    return re.sub(r"[\[\]\\<>`\n]", "_", name)[-80:].strip()


def read_evidence(block: Block, findings: Findings) -> Iterator[Evidence]:
    for line, item in items_of(block):
        if says_nothing(item):
            continue
        project, item = project_in(item), PROJECT.sub("", item).strip()
        if cited := _CITED.match(item):
            agent, when, text = cited["agent"], cited["date"], item[cited.end() :]
        else:
            named, dated = _NAMED.match(item), _ISO_DATE.search(item[:200])
            agent, when = named["agent"] if named else "", dated[0] if dated else ""
            text = item[named.end() :] if named else item
        if not when:
            message = "this evidence has no date, so it cannot refresh the pattern; "
            form = "write it as `Agent (YYYY-MM-DD): text`"
            findings.found.append(MALFORMED_CATALOG.at(findings.path, line, message + form))
        day = findings.date(when, line) if when and when.lower() != UNDATED else None
        yield Evidence(plain(agent).strip(" []*_"), day, text, project)


def read_case(block: Block) -> Case:
    context = block.name.strip()[len("when ") :].strip()
    if context.startswith("[") and context.endswith("]"):
        context = context[1:-1]
    approach, *evidence = _CASE_EVIDENCE.split(block.text, maxsplit=1)
    return Case(context, approach.strip(), "".join(evidence).strip())


def cited_in(case: Case, line: int, findings: Findings) -> Iterator[Evidence]:
    for agent, when in _CITATION.findall(case.evidence):
        text = f"When {case.context}: {case.approach}"
        yield Evidence(agent, findings.date(when, line), text, project_in(case.evidence))


def oldest_first(evidence: list[Evidence]) -> tuple[Evidence, ...]:
    return tuple(sorted(evidence, key=lambda item: item.date or date.min))


def read_links(block: Block, findings: Findings) -> Iterator[Link]:
    for line, item in items_of(block):
        if says_nothing(item):
            continue
        links = _links_in(item, _RELATIONS[block.key], line, findings)
        if not links:
            message = (
                f"this line of `{block.name}` names no pattern; give an id such as APP-ANTI-001"
            )
            findings.found.append(MALFORMED_CATALOG.at(findings.path, line, message))
        yield from links


def _links_in(item: str, relation: str, line: int, findings: Findings) -> list[Link]:
    links: list[Link] = []
    default = relation
    for token in _LINK_TOKEN.finditer(plain(LINK.sub(_named_by_link, item))):
        note = (token["note"] or token["trailing"] or "").strip()
        if word := token["typed"] or token["word"]:
            word = re.sub("[_-]", " ", word.lower())
            if word not in _RELATIONS:
                message = (
                    f"{quoted(word)} is not a link type, so it is read as `related`; use "
                    f"{REINFORCES}, {CONTRADICTS}, {SPECIALIZES} or {GENERALIZES}"
                )
                findings.found.append(MALFORMED_CATALOG.at(findings.path, line, message))
            relation = _RELATIONS.get(word, default)
        elif links and note.lower() in _RELATIONS:  # APP-ANTI-001 (contradicts)
            links[-1] = links[-1]._replace(relation=_RELATIONS[note.lower()])
        elif links and note:
            links[-1] = links[-1]._replace(note=note)
        elif _is_reference(target := (token["target"] or "").rstrip(".:")):
            links.append(Link(relation, target, line))
    return links


def _named_by_link(link: re.Match[str]) -> str:
    found = re.search(PATTERN_ID, link[1])
    return found[0] if found else link[1] if "://" in link[2] else link[2].strip("<>")


def _is_reference(word: str) -> bool:
    """An id or a file, as against the words of a title that follows one."""
    if word.endswith(".md") or re.fullmatch(r"(?:[\w-]++:)?0\d{2,5}", word):
        return True
    numbered = "-" in word and any(part.isdigit() for part in word.split("-"))
    return numbered and not _ISO_DATE.fullmatch(word) and (word[0].isalpha() or word[0] == "0")
