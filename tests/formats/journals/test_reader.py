from datetime import date

import pytest

from knowsite.document import Document
from knowsite.formats.journals.reader import READER
from knowsite.gate.public import PublicFile
from knowsite.sources.store import Store
from knowsite.syntax.elements import all_text, load

STORE = Store(".agents", "journals", "agents")
DAY = date(2026, 5, 2)


def read(text, name="bolt.md"):
    return READER.read(PublicFile(f".agents/{name}", Document(text)), STORE)


def found(text, name="bolt.md"):
    return [(each.date, each.title) for each in read(text, name).facts]


@pytest.mark.parametrize(
    "heading",
    [
        *(f"## 2026-05-02{separator}Cache it" for separator in (" - ", " — ", " | ", ": ", " ")),
        "## [2026-05-02] Cache it",
        "### 2026-05-02 14:30 - Cache it",
        "# 2026/5/2 - Cache it",
        *(
            "## 2. Mai 2026 – Cache it",
            "## 2026년 5월 2일 Cache it",
            "## 2026-05-02 9:30 CET Cache it",
        ),
        "## Cache it (2026-05-02)",
        "## May 2, 2026 - **Cache it**",
        "## Cache it\n**Date:** 2026-05-02",
        "## 2026-05-02\n\n### Cache it",
        "## May\n\n### 2026-05-02 - Cache it",
    ],
)
def test_headings(heading):
    assert found(f"# Bolt's journal\n\nNotes.\n\n{heading}\n**Learning:** x\n") == [
        (DAY, "Cache it")
    ]


@pytest.mark.parametrize("title", ["Pin 1.2.24", "Pin v2026.5.2", "Freeze in May 2026"])
def test_a_version_or_a_month_dates_no_insight(title):
    assert found(f"## {title}\n**Learning:** x\n") == [(None, title)]


def test_an_abbreviation_does_not_end_a_title():
    assert found("- 2026-05-02: Cache, e.g. in Redis. It helps.\n") == [
        (DAY, "Cache, e.g. in Redis")
    ]


def test_repeated_and_unordered_dates_with_no_blank_line_between():
    text = "## 2026-05-02 - A\nx\n## 2025-01-01 - B\ny\n## 2026-05-02 - A\nz"
    reading = read(text)
    assert [(each.agent, each.line, each.body.text) for each in reading.facts] == [
        ("Bolt", 1, "x"),
        ("Bolt", 3, "y"),
        ("Bolt", 5, "z"),
    ]
    assert reading.entries == ()


def test_an_entry_written_on_one_line_with_escaped_line_ends():
    text = "## 2026-05-02 - A\\n**Learning:** Split on `\\n`.\\n**Action:** y\n## 2026-05-02 - B\nz"
    first, second = read(text).facts
    assert (first.title, first.body.text) == ("A", "Learning: Split on \\n.\nAction: y")
    assert second.line == 2


def test_subheadings_and_tables_belong_to_their_entry():
    text = "## 2026-05-02 — A\n\n### Scope\nx\n\n| 2026-01-01 | run |\n\n### Checks\ny\n"
    [insight] = read(text).facts
    assert all(part in insight.body.html for part in ("<strong>Scope</strong>", "2026-01-01", "y"))


def test_a_label_opens_a_paragraph_even_directly_below_a_list():
    text = "## 2026-05-02 - A\n**Learning:** x\n- a\n**Action:** y\nand z\n- b\n\nLast\n---\n"
    [insight] = read(text).facts
    blocks = [(block.tag, " ".join(all_text(block).split())) for block in load(insight.body.html)]
    assert blocks == [
        *(("p", "Learning: x"), ("ul", "a")),
        *(("p", "Action: y and z"), ("ul", "b"), ("p", "Last")),
    ]


def test_a_footnote_stays_with_the_insight_that_defines_it():
    first, second = read("## 2026-05-02 - A\nx[^1]\n\n[^1]: Why.\n\n## 2026-05-03 - B\ny\n").facts
    assert (first.body.text, second.body.text) == ("x\nWhy.", "y")


def test_an_undated_heading_is_an_insight_only_in_a_journal():
    text = "# Journal\n\n## Prefer sets\n\n### Why\nThey are fast.\n"
    assert found(text) == [(None, "Prefer sets")]
    assert found(text, "README.md") == found(text, "plans/sets.md") == []


def test_a_date_alone_takes_its_title_from_the_text():
    assert found("## 2026-05-02\n**Learning:** Sets are fast. Use them.") == [
        (DAY, "Sets are fast")
    ]


def test_the_project_table_names_each_row_s_agent():
    text = (
        "# Project\n\n## Activity\n\n| Date | Agent | Action | Files | Outcome |\n"
        "|--|--|--|--|--|\n"
        "| 2026-05-02 | Gear | Pinned `a \\| b` | ci.yml | Green |\n\n"
        "| 2026-05-02 | Radar | Added tests | | Red |\n"
    )
    first, second = read(text, "PROJECT.md").facts
    assert (first.agent, first.title, first.line) == ("Gear", "Pinned a | b", 7)
    assert "<p><strong>Outcome:</strong> Green</p>" in first.body.html
    assert (second.agent, second.date) == ("Radar", DAY)


def test_dated_list_items():
    text = "# Log\n- 2026-05-02: Cache it.\n  Twice.\n- **2026-05-02** — Drop it\n"
    assert found(text) == [(DAY, "Cache it"), (DAY, "Drop it")]


def test_code_and_comments_hold_no_insight():
    text = "## 2026-05-02 - A [project: hub]\n```\n## 2026-05-03 - B\n```\n<!--\n## CANARY\n-->\n"
    reading = read(text)
    [insight] = reading.facts
    assert (insight.title, insight.project, reading.diagnostics) == ("A", "hub", [])
    assert "CANARY" not in insight.body.html


@pytest.mark.parametrize(
    ("text", "insights", "fault"),
    [
        ("## 2026-02-30 - A\nx\n", [(None, "A")], (1, "malformed-date")),
        ("**Learning:** x\n", [], (1, "malformed-journal")),
        ("## 2026-05-02 - A\n```\n## 2026-05-03 - B\n", [(DAY, "A")], (3, "malformed-journal")),
    ],
)
def test_nothing_is_lost_in_silence(text, insights, fault):
    assert found(text) == insights
    assert [(each.line, each.rule.name) for each in read(text).diagnostics] == [fault]


def test_instructions_are_not_journals():
    names = ("bolt.md", "2026/bolt.MD", "skills/lore/SKILL.md", "notes.txt")
    assert [READER.wants(f".agents/{name}", STORE) for name in names] == [True, True, False, False]
