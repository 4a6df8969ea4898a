"""Each parser as a function of bytes, with what must hold for any input, and its seeds."""

import contextlib
import json
from collections.abc import Callable
from typing import NamedTuple

from knowsite.document import Document
from knowsite.formats import FORMATS
from knowsite.formats.kontext.settings import Settings
from knowsite.formats.subfloor.schema import UnreadableDatabase, wanted_columns
from knowsite.formats.subfloor.snapshot import parse_snapshot
from knowsite.gate.content import declared_in, declared_in_bytes
from knowsite.gate.graduation import read_graduation
from knowsite.gate.public import PublicFile
from knowsite.gate.seat_items import item_faults, pack_faults
from knowsite.gate.secrets import find_secrets
from knowsite.sources.decode import decode
from knowsite.sources.store import Store


class Target(NamedTuple):
    run: Callable[[bytes], object]
    seeds: tuple[str, ...]


def reads(format, path):
    store = Store("s", format, "s", settings=Settings("s", {"s/decisions": "decision"}))
    reader = FORMATS[format].reader()

    def run(data):
        text = decode(data)
        if text is None:
            return None
        reading = reader.combine(reader.read(PublicFile(f"s/{path}", Document(text)), store), store)
        last_line = text.count("\n") + 1
        for finding in reading.diagnostics:
            assert 1 <= finding.line <= last_line, finding
        for entry in reading.entries:
            assert entry.id and entry.title, entry
            assert all(1 <= link.line <= last_line for link in entry.links), entry
            shown = (entry.id, entry.title, entry.summary, entry.tags, entry.paths, entry.fields)
            json.dumps(shown, ensure_ascii=False).encode()
            assert all(1 <= target.line <= last_line for target in entry.body.targets), entry
        return reading

    return run


def gate(data):
    for name in ("a.md", "manifest.yaml", "a.json", "a.py"):
        declared_in_bytes(data, name, ())
    text = decode(data)
    if text is not None:
        find_secrets(text)
        read_graduation(PublicFile("a.md", Document(text)))
        list(item_faults("rigs/core/seats/ops/lore/a.md", Document(text)))
        list(pack_faults(text, bool))
        assert declared_in(Document(f"---\ntaxonomy: lore\n{text}"), "a.md", ())


def snapshot(data):
    with contextlib.suppress(UnreadableDatabase):
        parse_snapshot(data.decode(errors="replace"), wanted_columns(("seeds", "state")))


FRONT_MATTER = """---
id: a
kind: pitfall
title: "Money: \\"cents\\"" # why
status: superseded by [ADR-7](0007-a.md)
date: 03/04/2024
summary: >-
  One line.
tags:
  - a
paths: [**/*.py, 'b/{c,d}']
supersedes: [0010, kx:b]
meta: &m {a: *m}
---
## Why
"""
FIELDS = """<!-- note -->
# ADR-5: Use `queues` *now* &amp; <b>then</b> {#a}

- **Status:** ~~Draft~~ Accepted (supersedes 3 and [a][b]) | **Date:** 5 March 2024
- Deciders: Core <core@example.org>
  - Web
**Kontext metadata:** {"tags": ["a"]}
![s](https://img.shields.io/badge/status-accepted-green)

| Status | Date |
|---|---|
| Draft | 25.03.24 |

<table><tr><td>Date</td><td>2024-03</td></tr></table>

> This ADR is partly superseded by ADR-7; see https://example.org/0007-a.md.

Status
------
Superseded by:

- [b](<0008 b.md> "B"), [[0009]]

## Links
```
code
```
[b]: 0002-b.md
"""
BULLETS = """# Decisions
- [DEC-2026-01-10-aa01] Keep `it`; reason: **one**
  more. #added:2026-01-10 #verified:3 May 2026 #stale #superseded-by:DEC-2026-03-01-aa02
* [conv-20260110-slug] See [_global/A.md#ARCH-2026-01-05-bb01] <!-- a -->
```
"""
PATTERNS = """# Catalog
Last updated: 2026-01-01
## APP-FAILURE-001: Title
| Field | Value |
|---|---|
| **Confidence** | PATTERN (3 evidence) |
| **Last validated** | 2026-01-01 |
**Pattern:** Text.
**Evidence:**
1. Agent (2026-01-01): seen [project: a]
**Related:** APP-SUCCESS-002
- contradicts: APP-ANTI-003
## Archive
### APP-ANTI-003: Old (Archived: 2026-01-01)
**Superseded by:** APP-FAILURE-001
## Architecture
```yaml
nodes: [{id: a, type: concept, paths: [b]}]
edges: [{from: a, type: calls, to: a}]
```
"""
SEAT_ITEM = """---
taxonomy: world
visibility: "public"
stage: wip
date: "2026-10-01T09:00:00Z"
position: "ops@core"
graduation:
  source_address: "seat:lore/a.md"
lore: {address: "seat:lore/a.md#b", position: "ops@core"}
files: [{path: a.md, role: note}]
---
## Situation
**Position:** `ops@core` <private>
| Taxonomy | skills | #taxonomy:world
token = postgres://app:password@host Bearer abc
+++
"""
SNAPSHOT = """DELETE FROM shells; -- a /* b */
INSERT INTO "shells" (shell_id, shortname) VALUES (1, 'it''s'), (2, NULL);
INSERT INTO shell_decisions (decision_id, shell_id, decision) VALUES (-1, 1.5e3, X'00');
"""
TARGETS = {
    "front-matter": Target(reads("kontext", "decisions/a.md"), (FRONT_MATTER, "+++\na = [1]\n+++")),
    "fields": Target(reads("adr", "0005-a.md"), (FIELDS,)),
    "bullets": Target(reads("lore", "_global/DECISIONS.md"), (BULLETS,)),
    "summary": Target(reads("lore", "SUMMARY.md"), (BULLETS,)),
    "confirmations": Target(
        reads("kontext", "confirmations.log"), ("2026-10-01T08:00:00Z\ta\tread\t-\tb\t1\t-\n",)
    ),
    "patterns": Target(reads("patterns", "METAPATTERNS.md"), (PATTERNS,)),
    "journals": Target(
        reads("journals", "bolt.md"),
        ("## 2026-01-01 - Title\n**Learning:** One.\n**Action:** Two.\n### Part\n| a | b |\n",),
    ),
    "gate": Target(gate, (SEAT_ITEM, FRONT_MATTER)),
    "snapshot": Target(snapshot, (SNAPSHOT,)),
}
