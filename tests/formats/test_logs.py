"""Files of many records: how they are split, published and edited."""

from datetime import date

import pytest

from knowsite.gate import Gate

POLL = (
    "## ADR-001: Poll\n\n**Status:** Superseded by ADR-002\n**Date:** 2026-01-05\n\nEach minute.\n"
)
PUSH = (
    "## ADR-002: Push\n\n**Status:** Accepted\n**Date:** 2026-03-01\n\n### Decision\n\nThey call.\n"
)
LOG = f"# Decisions\n\nStatus: draft\n\n## Index\n\n- ADR-001\n- ADR-002\n\n{POLL}\n{PUSH}"
RECORD = "# Fonts\n\nStatus: accepted\nDate: 2026-01-01\n"


def read(workspace, text, name="DECISIONS.md"):
    workspace.write({name: text, "adr/0090-fonts.md": RECORD})
    entries = workspace.entries(also=("lessons", "incidents")).values()
    return [entry for entry in entries if entry.source == name]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (LOG, ["ADR-001", "ADR-002"]),
        (
            "# Log\n\n## D-01 — Poll\n\nA.\n\n## [D-02] Push\n\nB.\n\n## Glossary\n\nC.\n",
            ["D-01", "D-02"],
        ),
        ("# ADR 1: Poll\n\nA.\n\n# ADR 2: Push\n\nB.\n", ["ADR-1", "ADR-2"]),
        (
            "## 2026-03-01: Poll\n\nA.\n\n## Push (1 April 2026)\n\nB.\n",
            ["2026-03-01-poll", "2026-04-01-push"],
        ),
        (
            "## 2026-03-01 04:42 IST — Poll\n\nA.\n\n## 2026-03-01 9:05 pm Push\n\nB.\n",
            ["2026-03-01-poll", "2026-03-01-push"],
        ),
        ("## 2026-03-01\n\n### D1: Poll\n\nA.\n\n### D2: Push\n\nB.\n", ["D1", "D2"]),
        ("## 2026-03-01\n\n- Poll\n- Push\n", ["2026-03-01-poll", "2026-03-01-push"]),
        (
            "## 1. Aim\n\nA.\n\n## 2. Poll\n\nDecision: a.\n\n## 3. Push\n\nDecision: b.\n",
            ["poll", "push"],
        ),
        ("## Web\n\n### Poll\n\n- **Decision**: a\n\n### Push\n\nB.\n", ["poll", "push"]),
        (
            "| # | Decision | Choice |\n|-|-|-|\n| D001 | Poll | Yes |\n"
            "\n| D002 | Push | Too |\n| D003 | [Title] | |\n",
            ["D001", "D002"],
        ),
        (
            "| Date | Decision |\n|-|-|\n| 2026-03-01 | **Poll.** Oft. |\n| 2026-03-01 | Push |\n",
            ["2026-03-01-poll", "2026-03-01-push"],
        ),
        (
            "[2026-03-01 19:37:55] - Poll\nRationale: cheap.\n[2026-03-02 08:00:00] - Push\n",
            ["2026-03-01-poll", "2026-03-02-push"],
        ),
        (
            "## A\n\n### D1: Poll\n\n### Decision\n\nA.\n\n"
            "### What we took\n\nB.\n\n### D2: Push\n\nC.\n",
            ["D1", "D2"],
        ),
        ("- D-01: Poll\n- D-02: Push\n  - at once\n", ["D-01", "D-02"]),
    ],
)
def test_the_shapes_of_a_log(workspace, text, ids):
    entries = read(workspace, text)
    assert [(entry.id, entry.title) for entry in entries] == list(
        zip(ids, ["Poll", "Push"], strict=True)
    )
    assert [found for found in workspace.findings() if found[0] == "DECISIONS.md"] == []


@pytest.mark.parametrize(
    "text",
    [
        "- **Poll.** It is cheap.\n- **Push.** It is\n  quick.\n",
        "# Lessons\n\n## Poll\n\nA.\n\n## Push\n\nB.\n\n## How to add one\n\nC.\n",
        "## Jobs\n\n### Poll\n\nA.\n\n## Shops\n\n### Push\n\nB.\n",
        "## Poll\n\n### Symptom\n\nA.\n\n## Push\n\n### Symptom\n\nB.\n",
        "## 2026-02-06: A session\n\n### Lesson 1: Poll\n\nA.\n\n### Lesson 2: Push\n\nB.\n",
        "### L-001: Poll (2026-03-01)\n\nA.\n\n### L-002: Push\n\nB.\n",
    ],
)
def test_lessons_need_no_mark_but_must_be_asked_for(workspace, text):
    entries = read(workspace, text, "tasks/lessons.md")
    assert [(entry.kind, entry.title) for entry in entries] == [
        ("learning", "Poll"),
        ("learning", "Push"),
    ]
    assert set(workspace.entries()) == {"0090-fonts"}
    assert "2 in tasks/lessons.md" in workspace.knowsite("check").said


@pytest.mark.parametrize(
    "text",
    [
        "# Decisions\n\nSee [the folder](adr/).\n",
        "| ADR | Decision |\n|-|-|\n| [90](adr/0090-fonts.md) | Fonts |\n",
        "| ID | Title | Status |\n|-|-|-|\n| ADR-90 | Fonts | Accepted |\n",
        "## [ADR-90: Fonts](adr/0090-fonts.md)\n\nSerif.\n",
        "## [ADR-90](https://example.org/shop/adr/0090-fonts.md) — Fonts\n\nSerif.\n",
        "## ADR-90: Fonts\n\nSee [the record](adr/0090-fonts.md).\n",
        f"## Template\n\n```\n{POLL}```\n\n<!--\n{PUSH}-->\n",
        "## ADR-001: [Title]\n\nStatus: proposed\n\n## Template\n\n### ADR-002: Poll\n\nA.\n",
        "## Open questions\n\n### 2026-03-01 Poll?\n\nA.\n",
    ],
)
def test_an_index_a_pointer_or_a_scaffold_is_no_log(workspace, text):
    assert read(workspace, text) == []


def test_what_may_be_a_log_is_named_with_a_line_that_publishes_it(workspace):
    assert read(workspace, "## Poll\n\nA.\n\n## Push\n\nB.\n") == []
    assert 'include: ["DECISIONS.md"]' in workspace.knowsite("check").said
    workspace.write(
        {"mkdocs.yml": 'site_name: T\nplugins:\n- knowsite:\n    include: ["DECISIONS.md"]\n'}
    )
    assert set(workspace.entries()) == {"0090-fonts", "poll", "push"}


@pytest.mark.parametrize(
    ("heading", "text", "count"),
    [
        ("Poll the bank each minute", "A.", 3),
        ("Polling", "**Why:** cheap.", 3),
        ("Polling", "A.", 0),
    ],
)
def test_plain_sections_are_decisions_where_they_state_one(workspace, heading, text, count):
    assert len(read(workspace, "".join(f"## {heading} {n}\n\n{text}\n\n" for n in "abc"))) == count


def test_a_summary_is_what_follows_the_label_decision(workspace):
    text = "## D-01 Poll\n\n**Context:** Slow.\n**Decision:** We **poll**.\n**Why:** Cheap.\n"
    assert read(workspace, text)[0].summary == "We poll."


def test_each_record_is_a_whole_entry(workspace):
    text = LOG.replace("They call.", "They call, unlike [polling](#adr-001-poll).\n\n---")
    workspace.write({"DECISIONS.md": text}).build("--strict")
    old, new = workspace.published().values()
    assert (old["line"], old["status"], old["date"]) == (10, "superseded", "2026-01-05")
    assert (old["superseded_by"], new["holds"]) == ([new["url"]], True)
    page = workspace.page(new["url"])
    assert '<h2 id="decision">' in page
    assert "ADR-001/" in page.rpartition("unlike")[2][:200]
    assert "Each minute" not in page.partition("ks-connections")[0]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("## D-01 Poll\n\nSuperseded by D-02.\n", "superseded"),
        ("## D-01 Poll\n\n**Status:** Superseded by [D-02](#d-02-push)\n", "superseded"),
        ("## D-01 ~~Poll~~ Superseded by D-02\n\nA.\n", "superseded"),
        ("## D-01 Poll\n\nWe poll.\n\n**Status:** deprecated\n", "deprecated"),
        ("## Rejected decisions\n\n### D-01 Poll\n\nA.\n", "rejected"),
        ("## D-01 Poll\n\n- Replaced tap-per-segment (`Pressable`) with a slider\n", None),
        ("## D-01 Poll\n\n**Decision:** We poll.\n\n**Rejected:** a stream.\n", None),
        ("## D-01 Poll\n\nWe poll.\n\n**Rejected.**\n- A stream — superseded by D-02.\n", None),
    ],
)
def test_where_a_record_stands(workspace, text, status):
    assert read(workspace, f"{text}\n## D-02 Push\n\nB.\n")[0].status == status


def test_another_series_has_none_of_the_records_numbers(workspace):
    text = "## D-090 Poll\n\nA.\n\n## D-091 Push\n\nSupersedes: ADR-90\n"
    assert [entry.status for entry in read(workspace, text)] == [None, None]
    assert workspace.entries()["0090-fonts"].status == "superseded"


def test_logs_in_an_adr_folder_share_its_numbers(workspace):
    later = f"# Shops\n\n{PUSH}\n{PUSH.replace('002: Push', '003: Mail')}"
    earlier = f"# Jobs\n\n{POLL}\n## ADR-090: Fonts\n\nStatus: accepted\n"
    points = "# Plan\n\nStatus: accepted\n\n## Context\n\nA.\n\n"
    points += "## D1: A\n\nDecision: a\n\n## D2: B\n\nDecision: b\n"
    files = {"v1.md": earlier, "v2.md": later, "0090-fonts.md": RECORD, "plan-b.md": points}
    entries = workspace.write({f"adr/{name}": text for name, text in files.items()}).entries()
    assert set(entries) == {"ADR-001", "ADR-002", "ADR-003", "0090-fonts", "plan-b"}
    assert entries["ADR-001"].status == "superseded"


def test_a_repeated_id_or_title_loses_no_record(workspace):
    text = "## D-01 Poll\n\nA.\n\n## D-01 Push\n\nB.\n\n" + "## 2026-03-01 Mail\n\nC.\n\n" * 3
    assert len(read(workspace, text)) == 5
    workspace.build()


def test_git_dates_each_record(workspace):
    first = "## D-01 Poll\n\nA.\n"
    workspace.commit({"DECISIONS.md": first}, when="2026-02-01T12:00:00Z")
    workspace.commit(
        {"DECISIONS.md": f"## D-02 Push\n\nB.\n\n{first}"}, when="2026-05-01T12:00:00Z"
    )
    days = {id: (entry.date, entry.date_from) for id, entry in workspace.entries().items()}
    assert days == {"D-01": (date(2026, 2, 1), "git"), "D-02": (date(2026, 5, 1), "git")}


def test_only_the_versions_that_bring_a_record_are_classed(workspace, monkeypatch):
    first, second = "## D-01 Poll\n\nA.\n\n", "## D-02 Push\n\nB.\n"
    texts = [f"{first}Edit {n}.\n" for n in range(5)]
    texts += [f"taxonomy: lore\n\n{first}{second}", first + second]
    for day, text in enumerate(texts, 11):
        workspace.commit({"DECISIONS.md": text}, when=f"2026-02-{day}T12:00:00Z")
    classed, classify = [], Gate.classify
    monkeypatch.setattr(Gate, "classify", lambda *given: classed.append(1) or classify(*given))
    assert [entry.date.day for entry in workspace.entries().values()] == [11, 17]
    assert len(classed) == 3


@pytest.mark.parametrize("name", ["DECISIONS.md", "adr/v1.md"])
@pytest.mark.parametrize(
    "marking",
    [
        "**Visibility:** team",
        "Classification: confidential",
        "### Notes\n\nSensitivity: internal",
        "- Taxonmy: lore\n- Area: web",
        "| Area | web |\n|-|-|\n| Visibility | staff |",
    ],
)
def test_one_marking_makes_the_whole_file_private(workspace, name, marking):
    workspace.write(
        {name: f"{LOG}\n## ADR-003: CANARY\n\n{marking}\n", "adr/0090-fonts.md": RECORD}
    )
    assert workspace.knowsite("check").code == 3
    assert set(workspace.entries(on_private="withhold")) == {"0090-fonts"}


@pytest.mark.parametrize(
    "text",
    [
        "| Date | Decision | Visibility |\n|-|-|-|\n"
        "| 2026-03-01 | Poll | public |\n| 2026-03-02 | Push | team |\n",
        "- 2026-03-01 Poll\n- 2026-03-02 Push\n  - Visibility: team\n  - Area: web\n",
    ],
)
def test_a_marking_of_a_row_or_a_line_counts_too(workspace, text):
    assert workspace.write({"DECISIONS.md": text}).knowsite("check").code == 3


def edited(workspace, text, *command, name="DECISIONS.md"):
    result = workspace.write({name: text}).knowsite(*command)
    assert result.code == 0, result.said
    return (workspace.root / name).read_text()


@pytest.mark.parametrize("name", ["DECISIONS.md", "adr/v1.md"])
def test_new_adds_a_record_in_the_log_s_style(workspace, name):
    text = f"# Decisions\n\n{POLL}\n---\n\n{PUSH}\n## Notes\n\nNone.\n"
    added = "---\n\n## ADR-003: Stream\n\n**Status:** Accepted\n"
    added += "**Date:** 2026-12-01\n**Supersedes:** ADR-002\n\n### Decision\n\n"
    expected = text.replace("Accepted", "Superseded by ADR-003").replace(
        "## Notes", f"{added}## Notes"
    )
    assert edited(workspace, text, "new", "Stream", "--supersedes", "2", name=name) == expected


def test_new_goes_on_top_where_the_newest_is_first(workspace):
    text = "# Log\n\n## 2026-03-01 — Push\n\nB.\n\n## 2026-01-05 — Poll\n\nA.\n"
    workspace.write({"body.txt": "C.\n"})
    after = edited(workspace, text, "new", "Stream", "--body-file", "body.txt")
    assert after == text.replace("# Log\n", "# Log\n\n## 2026-12-01 — Stream\n\nC.\n")


def test_mark_and_confirm_change_only_their_record(workspace):
    assert edited(workspace, LOG, "mark", "2", "deprecated") == LOG.replace(
        "Accepted", "Deprecated"
    )
    stamped = LOG.replace("2026-03-01\n", "2026-03-01\n**Verified:** 2026-12-01\n")
    assert edited(workspace, LOG, "confirm", "ADR-002") == stamped


@pytest.mark.parametrize("command", [("new", "Stream"), ("mark", "D001", "deprecated")])
def test_a_table_is_not_edited_and_says_so(workspace, command):
    text = "| # | Decision |\n|-|-|\n| D001 | Poll |\n"
    result = workspace.write({"DECISIONS.md": text}).knowsite(*command)
    assert result.code == 2 and "DECISIONS.md:3: only a log of sections" in result.said


def test_a_new_entry_goes_to_the_folder_beside_a_log(workspace):
    workspace.write({"adr/0090-fonts.md": RECORD})
    assert edited(workspace, LOG, "new", "Stream") == LOG
    assert "0091-stream" in workspace.entries()


def test_code_cites_a_record_by_its_id(workspace):
    code = {"a.py": "# As D-02 says.\n", "b.py": "# See DECISIONS.md; d2 = 1\n"}
    workspace.commit({"DECISIONS.md": "## D-01 Poll\n\nA.\n\n## D-02 Push\n\nB.\n", **code})
    workspace.build()
    assert [[each["path"] for each in e["code"]] for e in workspace.published().values()] == [
        [],
        ["a.py"],
    ]


@pytest.mark.parametrize(
    "heading",
    ["ADR-NNN: Title", "D-XXX — [What we chose]", "YYYY-MM-DD — Short title", "[ADR-XXXX] Title"],
)
def test_a_specimen_with_a_blank_label_is_no_record(workspace, heading):
    text = f"{POLL}\n{PUSH}\n## {heading}\n\n- Status: proposed\n- Date: YYYY-MM-DD\n"
    assert list(workspace.write({"DECISIONS.md": text}).entries()) == ["ADR-001", "ADR-002"]


def test_a_record_that_has_no_number_yet_is_kept(workspace):
    text = f"{POLL}\n{PUSH}\n## ADR-XXX: Stream events\n\n**Status:** Proposed\n\nLater.\n"
    assert len(workspace.write({"DECISIONS.md": text}).entries()) == 3


def test_a_list_of_what_a_record_retires_does_not_retire_it(workspace):
    text = (
        "## D-01 Poll · LOCKED\n\nA.\n\n## D-02 Push\n\nIt changes these points:\n\n"
        "1. **Fallback.** We wrote that one remains.\n   **Superseded:** there is none.\n\n"
        "## D-03 Stream · OPEN\n\nC.\n"
    )
    entries = workspace.write({"DECISIONS.md": text}).entries()
    assert [entry.holds for entry in entries.values()] == [True, True, False]


def test_a_new_record_of_a_plain_log_is_more_than_its_heading(workspace):
    text = "## 2026-01-05 — Poll\n\nEach minute.\n\n## 2026-03-01 — Push\n\nThey call.\n"
    assert workspace.write({"DECISIONS.md": text}).knowsite("new", "Stream").code == 0
    added = (workspace.root / "DECISIONS.md").read_text().removeprefix(text)
    assert added == "\n## 2026-12-01 — Stream\n\n**Status:** Proposed\n"
