import random
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from knowsite.formats.subfloor.model import Shell
from memory_support import PLANNER, decision, lesson, row, with_subfloor


def shell_of(workspace, script, **settings):
    [shell] = with_subfloor(workspace, script, **settings).load().knowledge.facts_of(Shell)
    return shell


def test_decisions_chain_by_parent_across_shells_and_forks(workspace):
    script = PLANNER + row("shells", shell_id=2, shortname="dev")
    script += decision(1, "Poll") + decision(2, "Push", parent_decision_id=1, shell_id=2)
    script += decision(3, "Stream", parent_decision_id=1)
    script += decision(4, "Fax", parent_decision_id=3, is_deleted=1)
    script += decision(5, "Mail", parent_decision_id=4)
    outcome = with_subfloor(workspace, script).load()
    successors = outcome.knowledge.succession.superseded_by("mem/pln/decision-1/")
    assert sorted(successors) == ["mem/dev/decision-2/", "mem/pln/decision-3/"]
    statuses = [entry.status for entry in outcome.knowledge.entries.values()]
    assert statuses == ["superseded", "accepted", "accepted", "accepted"]
    assert outcome.diagnostics == []


def test_the_decisions_that_hold_are_those_without_a_living_child(workspace):
    rng = random.Random(17)
    script = "".join(row("shells", shell_id=n, is_deleted=n % 2) for n in range(1, 5))
    for key in range(1, 80):
        parent = rng.choice([None, rng.randint(1, key)])
        deleted = rng.choice([0, 0, None, 1])
        values = {"shell_id": rng.randint(1, 5), "parent_decision_id": parent}
        script += decision(key, f"Rule {key}", is_deleted=deleted, **values)
    entries = with_subfloor(workspace, script, file="shell.db").entries()
    with closing(sqlite3.connect(workspace.root / "shell.db")) as database:
        living = "FROM shell_decisions WHERE is_deleted IS NOT 1"
        active = database.execute(
            f"SELECT decision_id {living} EXCEPT SELECT parent_decision_id {living}"
        ).fetchall()
    holding = {id for id, entry in entries.items() if entry.holds}
    assert holding == {f"decision-{key}" for (key,) in active}


def test_a_child_without_text_still_retires_its_parent(workspace):
    script = PLANNER + decision(1) + decision(2, " ", parent_decision_id=1)
    assert with_subfloor(workspace, script).entries()["decision-1"].status == "superseded"


def test_a_deleted_shell_leaves_only_its_decisions_and_its_name(workspace):
    gone = {"shortname": "pln", "role": "CANARY", "current_state": "CANARY", "is_deleted": 1}
    script = row("shells", shell_id=0, display_name="Reviewer", **gone) + PLANNER
    script += decision(1, "Use MD5") + decision(2, "Use Argon2", shell_id=0, parent_decision_id=1)
    script += lesson(1, "CANARY", shell_id=0) + lesson(2, "CANARY", shell_id=0, kind="seed")
    script += row("shell_memory_archives", archive_id=1, shell_id=0, full_narrative="CANARY")
    with_subfloor(workspace, script, publish="seeds, state, narrative").build("--strict")
    assert workspace.published()["decision-1"]["current"] == ["mem/pln-0/decision-2/"]
    assert "Reviewer <small>a deleted shell" in workspace.page("mem/pln-0/decision-2")
    assert "Reviewer" not in workspace.page("shells")
    assert not any(b"CANARY" in data for data in workspace.site_bytes().values())


@pytest.mark.parametrize("start", ["", "\ufeff", "\n"])
def test_a_document_s_front_matter_is_read(workspace, start):
    front = "title: Queue\ntags: [jobs, ops]\ndate: 2026-10-02\npurpose: Say <!-- not -->why"
    body = f"{start}---\n{front}\n---\nOne queue.\n\n---\n\nLimit: forty\n\n---\n"
    script = PLANNER + row("documents", document_id=4, body=body) + decision(1, document_id=4)
    document = with_subfloor(workspace, script).entries()["decision-1"].record.document
    assert (document.title, document.purpose) == ("Queue", "Say why")
    assert (document.tags, document.date) == (("jobs", "ops"), date(2026, 10, 2))
    assert document.body.text == "One queue.\nLimit: forty"


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize(
    "marking", ["visibility: private", "taxonomy: lore", "tags: [jobs, taxonomy:lore]"]
)
def test_a_document_s_front_matter_can_mark_it_private(workspace, start, marking):
    body = f"{start}---\r\ntitle: CANARY\r\n{marking}\r\n---\r\nCANARY"
    script = PLANNER + row("documents", document_id=4, body=body) + decision(1, document_id=4)
    assert with_subfloor(workspace, script).knowsite("check").code == 3
    assert workspace.entries(on_private="withhold")["decision-1"].details["document"] is None


def test_a_document_implies_its_feature(workspace):
    script = PLANNER + row("roadmap", feature_id=9, title="Offline")
    script += row("documents", document_id=4, feature_id=9, title="Sync spec")
    entry = with_subfloor(workspace, script + decision(1, document_id=4)).entries()["decision-1"]
    assert entry.details == {
        "feature": {"id": 9, "title": "Offline"},
        "document": {"id": 4, "title": "Sync spec"},
    }


def test_a_retired_lesson_is_deprecated_with_no_successor(workspace):
    script = PLANNER + lesson(1, "Rebase.", retired_at="2026-11-02 23:59:00") + lesson(2)
    old, new = with_subfloor(workspace, script).entries().values()
    assert (old.status, old.retired_on, old.links) == ("deprecated", date(2026, 11, 2), ())
    assert (new.id, new.kind, new.status, new.scope) == ("lesson-2", "learning", "accepted", "pln")


def test_an_open_fence_in_a_decision_shows_no_comment_of_its_rationale(workspace):
    script = PLANNER + decision(1, "Use queues.\n\n```\nqueue()", rationale="Why. <!-- CANARY -->")
    [entry] = with_subfloor(workspace, script).entries().values()
    assert entry.body.text == "Use queues.\nqueue()\nWhy." and "CANARY" not in entry.body.html


def test_a_long_text_keeps_its_first_sentence_as_title_and_all_of_it_as_body(workspace):
    text = "Use queues. " + "They absorb bursts. " * 20
    entry = with_subfloor(workspace, PLANNER + decision(1, text, rationale="Why.")).entries()
    assert entry["decision-1"].title == "Use queues"
    assert entry["decision-1"].body.text == f"{text.strip()}\nWhy."


@pytest.mark.parametrize(
    ("curated", "fifth", "due"),
    [
        (None, {}, True),
        (None, {"retired_at": "2026-11-03"}, False),
        (None, {"kind": "seed"}, False),
        ("2026-11-01 09:00:00", {"created_at": "2026-11-01 09:00:01"}, True),
        ("2026-11-01 09:00:00", {"created_at": "2026-11-01 09:00:00"}, False),
        ("2026-11-01 09:00:00", {"created_at": "2026-11-01T08:00:00Z"}, False),
    ],
)
def test_curation_is_due_at_five_active_lessons_since_the_last(workspace, curated, fifth, due):
    script = row("shells", shell_id=1, shortname="pln", lns_curated_at=curated)
    script += "".join(lesson(key, created_at="2026-11-02 09:00:00") for key in range(1, 5))
    assert shell_of(workspace, script + lesson(5, **fifth)).curation_due is due


OWN = (
    row("shells", shell_id=1, shortname="pln", current_state="My state")
    + lesson(1, "My seed", kind="seed")
    + lesson(2, "Old seed", kind="seed", retired_at="2026-11-01")
    + row("shell_memory_archives", archive_id=1, shell_id=1, full_narrative="My narrative")
)


@pytest.mark.parametrize("publish", ["", "seeds", "state", "narrative"])
def test_each_of_a_shell_s_own_texts_needs_its_own_opt_in(workspace, publish):
    shell = shell_of(workspace, OWN, publish=publish)
    texts = {"seeds": "My seed", "state": "My state", "narrative": "My narrative", "x": "Old seed"}
    assert "".join(name for name, text in texts.items() if text in repr(shell)) == publish
    assert (shell.seed_count, shell.state_length) == (1, 8)


def test_a_private_seed_that_is_not_published_neither_counts_nor_refuses(workspace):
    with_subfloor(workspace, OWN + lesson(3, "taxonomy: lore\nCANARY", kind="seed"))
    outcome = workspace.load()
    assert outcome.diagnostics == []
    assert outcome.knowledge.facts_of(Shell)[0].seed_count == 1


def test_an_empty_row_and_a_bad_date_are_reported_by_name(workspace):
    script = (
        PLANNER + decision(1, " ") + lesson(2, entry_date="soon", created_at="2026-01-02 10:00")
    )
    outcome = with_subfloor(workspace, script).load()
    said = " ".join(map(str, outcome.diagnostics))
    assert "decision-1 has no text" in said
    assert "`entry_date` of shell_identity_entries 2 is not a date" in said
    assert [entry.date for entry in outcome.knowledge.entries.values()] == [date(2026, 1, 2)]
