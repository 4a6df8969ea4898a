"""`entries.json`: the published entries, for other programs."""

import json
from collections.abc import Iterable
from typing import Any

from knowsite.analysis.knowledge import Knowledge
from knowsite.model.code import CodeLink
from knowsite.model.entry import Entry
from knowsite.pages.reasons import attention_of

VERSION = 1


def entry_record(knowledge: Knowledge, entry: Entry) -> dict[str, Any]:
    succession = knowledge.succession
    return {
        "url": entry.url,
        "id": entry.id,
        "source": entry.source,
        "kind": entry.kind,
        "title": entry.title,
        "summary": entry.summary,
        "status": entry.status,
        "date": entry.date.isoformat() if entry.date else None,
        "scope": entry.scope,
        "tags": list(entry.tags),
        "paths": list(entry.paths),
        "authors": list(entry.authors),
        "supersedes": list(succession.supersedes(entry.url)),
        "superseded_by": list(succession.superseded_by(entry.url)),
        "current": list(succession.current(entry.url)),
        "freshness": knowledge.freshness[entry.url].state,
        "details": dict(entry.details),
        "line": entry.line,
        "repository": knowledge.origins.name(entry.store) or None,
        "topic": knowledge.topics.of(entry),
        "holds": None if entry.unclear or entry.is_past else entry.holds,
        "amends": list(succession.amends(entry.url)),
        "amended_by": list(succession.amended_by(entry.url)),
        "date_from": entry.date_from if entry.date else None,
        "code": code_records(knowledge.code.get(entry.url, ())),
        "attention": attention_records(knowledge, entry),
    }


def code_records(links: Iterable[CodeLink]) -> list[dict[str, str]]:
    return [{"path": link.from_root, "evidence": link.evidence} for link in links]


def attention_records(knowledge: Knowledge, entry: Entry) -> list[dict[str, str]]:
    return [
        {"cause": each.cause, "text": each.text, "advice": each.advice}
        for each in attention_of(knowledge, entry)
    ]


def entries_json(knowledge: Knowledge) -> str:
    """Writes `entries.json` with one entry a line, so that `diff` can compare two builds."""
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    lines = ",\n".join(encode(entry_record(knowledge, e)) for e in knowledge.entries.values())
    return f'{{"version": {VERSION}, "as_of": "{knowledge.as_of}", "entries": [\n{lines}\n]}}\n'
