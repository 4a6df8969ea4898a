from datetime import date

import pytest

from knowsite.document import Document, Text
from knowsite.formats.patterns.reader import READER
from knowsite.gate.public import PublicFile
from knowsite.model.entry import Link
from knowsite.sources.store import Store
from memory_support import pattern

FULL = """\
# METAPATTERNS

Total patterns: 1

---

## INFRA-FAILURE-002: Raising `timeout` hides faults

| Field | Value |
|-------|-------|
| **Domain** | INFRA, PERF |
| **Type** | FAILURE |
| **Confidence** | EMERGING (2 evidence) |
| **Scope** | CROSS |
| **Consumers** | Gear, Beacon |
| **Created** | 2026-09-01 |
| **Last validated** | 2026-11-02 |
| **Freshness** | FRESH |
| **Ticket** | OPS-4 |

**Pattern:** A longer timeout *masks* a slow upstream.
**Evidence:**
1. Gear (2026-11-01): Queue grew. [project: hub]
   It took an hour.
2. Beacon (2026-10-01): Alerts came late.

**What went wrong:** Nobody looked upstream.

**Related:**
- →reinforces→ APP-ANTI-009 (same cause (mostly))

---

## Index

### By Domain
- INFRA: INFRA-FAILURE-002

## Archive

### APP-SUCCESS-000: Row by row (Archived: 2026-09-01)
**Reason:** Too slow.
**Last evidence:** 2026-01-05
**Superseded by:** INFRA-FAILURE-002

### APP-SUCCESS-003: Gone
**Superseded by:** N/A
"""


def read(text):
    return READER.read(PublicFile("M.md", Document(text)), Store("M.md", "patterns", "m"))


def only(text):
    [entry] = read(text).entries
    return entry


def faults(text):
    return [(found.line, found.rule.name) for found in read(text).diagnostics]


def test_a_full_pattern():
    entry = read(FULL).entries[0]
    assert faults(FULL) == []
    assert (entry.id, entry.title) == ("INFRA-FAILURE-002", "Raising timeout hides faults")
    assert (entry.line, entry.date, entry.status) == (7, date(2026, 9, 1), "accepted")
    assert entry.summary == "A longer timeout masks a slow upstream."
    assert entry.tags == ("infra", "perf", "failure")
    assert entry.links == (Link("reinforces", "APP-ANTI-009", 30, "same cause (mostly)"),)
    assert dict(entry.fields)["Ticket"] == "OPS-4"
    assert entry.record.consumers == ("Gear", "Beacon")
    assert entry.record.stated == {"confidence": "EMERGING", "decay": "FRESH", "evidence": "2"}
    assert [item[:4] for item in entry.record.evidence] == [
        ("Beacon", date(2026, 10, 1), "Alerts came late.", ""),
        ("Gear", date(2026, 11, 1), "Queue grew. It took an hour.", "hub"),
    ]
    assert entry.record.prose.text.split("\n") == [
        "Pattern: A longer timeout masks a slow upstream.",
        "What went wrong: Nobody looked upstream.",
    ]
    assert "Alerts came late" in entry.body.text and "APP-ANTI-009" not in entry.body.text


def test_the_archive():
    _, replaced, dropped = read(FULL).entries
    assert (replaced.title, replaced.status) == ("Row by row", "superseded")
    assert (replaced.date, replaced.retired_on) == (date(2026, 1, 5), date(2026, 9, 1))
    assert replaced.body.lead == "Reason: Too slow."
    assert (dropped.status, dropped.links) == ("deprecated", ())


def test_a_pattern_after_the_archive_or_the_index_is_current():
    text = "## Archive\n\n## Index\n\n" + pattern("APP-ANTI-001")
    assert only(text).status == "accepted"


@pytest.mark.parametrize(
    "heading",
    [
        "## APP-ANTI-001 — Title",
        "## [APP-ANTI-001]: Title",
        "## `APP-ANTI-001`: Title",
        "## **APP-ANTI-001: Title**",
        "## Application\n\n### APP-ANTI-001: Title",
        "## APP-ANTI-001: Title <!-- draft -->",
    ],
)
def test_headings(heading):
    entry = only(f"{heading}\n**Evidence:** A (2026-01-01): Seen.\n---\n")
    assert (entry.id, entry.title, len(entry.record.evidence)) == ("APP-ANTI-001", "Title", 1)
    assert (entry.record.domains, entry.record.type) == (("APP",), "ANTI")


@pytest.mark.parametrize(
    "item",
    [
        "Gear (2026-03-04): Seen.",
        "**Gear** (2026-03-04): Seen.",
        "**Gear (2026-03-04):** Seen.",
        "[Gear] ([2026-03-04]): Seen.",
        "Gear (4 March 2026) — Seen.",
        "Gear (2026-03-04) [project: hub]: Seen.",
        "2026-03-04 Gear: Seen.",
    ],
)
def test_evidence_as_it_is_written(item):
    [found] = only(pattern("APP-ANTI-001", evidence=[item])).record.evidence
    assert found[:3] == ("Gear", date(2026, 3, 4), "Seen.")


def test_nested_items_and_later_prose_are_not_evidence():
    entry = only(
        "## APP-ANTI-001: T\n### Evidence\n- A (2026-01-01): One\n  - detail\n"
        "- **B** (2026-01-02): Two\n\nA closing remark.\n"
    )
    assert [item.agent for item in entry.record.evidence] == ["A", "B"]
    assert entry.record.prose.text == "A closing remark."
    assert "<li>detail</li>" in entry.record.evidence[0].body.html


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("APP-ANTI-2, UX-ANTI-3", [("related", "APP-ANTI-2"), ("related", "UX-ANTI-3")]),
        ("->contradicts-> APP-ANTI-2 (over 10-20 RPS)", [("contradicts", "APP-ANTI-2")]),
        ("Specialises: [APP-ANTI-2](#app-anti-2)", [("specializes", "APP-ANTI-2")]),
        ("APP-ANTI-2 (generalizes)", [("generalizes", "APP-ANTI-2")]),
        ("APP-ANTI-2 — it contradicts itself", [("related", "APP-ANTI-2")]),
        ("[the ADR](docs/adr/0001-a.md)", [("related", "docs/adr/0001-a.md")]),
        (
            "→reinforces→ APP-ANTI-2, →contradicts→ adr:0007",
            [("reinforces", "APP-ANTI-2"), ("contradicts", "adr:0007")],
        ),
        ("None", []),
    ],
)
def test_links(written, expected):
    text = pattern("APP-ANTI-001").replace("---", f"**Related:** {written}")
    assert [link[:2] for link in only(text).links] == expected
    assert faults(text) == []


def test_a_conditional_pattern():
    record = only(
        "## APP-TRADEOFF-001: Poll or push\n**Pattern:** It depends.\n"
        "**When [few clients]:** Poll — Evidence: Gear (2026-01-01)\n"
        "**When many clients:** Push — it scales. Evidence: Bolt (2026-02-01), load test\n"
        "**Deciding factor:** The number of clients.\n**When to use:** Always.\n"
    ).record
    assert [[part.text for part in case] for case in record.cases] == [
        ["few clients", "Poll", "Gear (2026-01-01)"],
        ["many clients", "Push — it scales.", "Bolt (2026-02-01), load test"],
    ]
    assert record.deciding_factor.text == "The number of clients."
    assert [item.agent for item in record.evidence] == ["Gear", "Bolt"]
    assert record.evidence[0].body.text == "When few clients: Poll"
    assert record.prose.text == "Pattern: It depends.\nWhen to use: Always."


def test_labels_need_no_blank_line_after_a_table_or_a_list():
    entry = only(
        "## APP-ANTI-001: T\n| Field | Value |\n|-|-|\n| Scope | CROSS |\n**Pattern:** One\ntwo.\n"
        "**Evidence:**\n1. A (2026-01-01): *Seen* in [code](a.py).\n"
        "Implication: Stop\nnow\n**Related:**\n- APP-ANTI-002\n**Note:** Last\n---\n"
    )
    assert dict(entry.fields)["Scope"] == "CROSS"
    assert [link.target for link in entry.links] == ["APP-ANTI-002"]
    assert [(each.text, each.line) for each in entry.body.targets] == [("a.py", 8)]
    assert entry.record.evidence[0].body.html.startswith('<p><em>Seen</em> in <a href="a.py"')
    assert entry.record.prose.html == (
        "<p><strong>Pattern:</strong> One\ntwo.</p>\n"
        "<p><strong>Implication:</strong> Stop\nnow</p>\n<p><strong>Note:</strong> Last</p>\n"
    )


def test_a_footnote_stays_with_its_pattern():
    first = pattern("APP-ANTI-001", text="Wait.[^1]").replace("---", "[^1]: A minute.")
    one, other = read(first + pattern("APP-ANTI-002")).entries
    assert "A minute." in one.record.prose.text and "A minute." not in other.body.text


def test_nothing_that_is_read_points_into_the_tree():
    assert not any(isinstance(value, Text) for value in leaves(tuple(read(FULL))))


def leaves(value):
    if isinstance(value, (tuple, list)):
        return [leaf for each in value for leaf in leaves(each)]
    return [value]


def test_code_and_comments_hold_no_patterns_and_comments_leave_no_text():
    text = pattern("APP-ANTI-001", evidence=["A (2026-01-01): x <!-- CANARY\n2. CANARY -->"])
    text += f"```\n{pattern('APP-ANTI-002')}```\n<!--\n{pattern('APP-ANTI-003', 'CANARY')}-->\n"
    assert only(text).id == "APP-ANTI-001"
    assert "CANARY" not in repr(read(text))
    assert faults(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Just words.\n", (1, "malformed-catalog")),
        ("# M\n\n## Batch writes\n\n**Pattern:** Batch.\n", (3, "malformed-catalog")),
        ("# M\n\n## APP-001: Batch\n", (3, "malformed-catalog")),
        ("## APP-ANTI-001: T\n**Pattern:** No evidence.\n", (1, "malformed-catalog")),
        (pattern("APP-ANTI-001", title=""), (1, "missing-title")),
        (pattern("MOON-ANTI-001"), (1, "malformed-catalog")),
        (pattern("APP-HUNCH-001"), (1, "malformed-catalog")),
        (pattern("APP-ANTI-001", evidence=["It worked."]), (6, "malformed-catalog")),
        (pattern("APP-ANTI-001", evidence=["A (2026-02-30): x"]), (6, "malformed-date")),
        (pattern("APP-ANTI-001", created="03/04/2026"), (3, "ambiguous-date")),
        (pattern("APP-ANTI-001", created="2026-01-01\nCreated: 2026-01-02"), (4, "repeated-field")),
        (pattern("APP-ANTI-001", related="→admires→ APP-ANTI-002"), (9, "malformed-catalog")),
        (pattern("APP-ANTI-001", related="the caching one"), (9, "malformed-catalog")),
        (pattern("APP-ANTI-001") + "```\n" + pattern("APP-ANTI-002"), (10, "malformed-catalog")),
        (pattern("APP-ANTI-001") + "<!--\n" + pattern("APP-ANTI-002"), (10, "malformed-catalog")),
    ],
)
def test_what_cannot_be_read_is_reported_at_its_line(text, expected):
    assert faults(text) == [expected]


def test_a_file_saved_on_windows_reads_the_same(workspace):
    clean = workspace.write({"METAPATTERNS.md": FULL}).entries()
    saved = FULL.replace("\n", "\r\n").encode("utf-8-sig")
    assert workspace.write({"METAPATTERNS.md": saved}).entries() == clean
