"""Discovery finds the records, and only those."""

import re

import pytest

RECORD = "# Queue\n\nStatus: accepted\nDate: 2026-10-01\n\n## Context\n\nA.\n\n## Decision\n\nB.\n"
RFC = "# Queue\n\n## Motivation\n\nA.\n\n## Drawbacks\n\nB.\n"
PLAN = "# Plan\n\nStatus: Done\nDate: 2026-10-01\n\n## Steps\n\nA.\n"
NOTE = "# Note\n\nWords.\n"
ELSEWHERE = {"AUDIT.md": PLAN, "src/README.md": NOTE, "services/adr/0001-a.md": RECORD}


def sources(workspace):
    entries = workspace.load().knowledge.entries.values()
    return {entry.source for entry in entries} - ELSEWHERE.keys()


@pytest.mark.parametrize(
    ("records", "text", "others"),
    [
        (["docs/architecture/ADR-001-a.md"], RECORD, {"docs/architecture/guide.md": PLAN}),
        (["docs/decision-records-adrs/a.md"], RECORD, {"docs/adr-tools/b.md": NOTE}),
        (["design/nr.-001-a.md", "design/nr.-002-b.md"], RECORD, {}),
        (["docs/Entscheidungen/a.md"], RECORD, {}),
        (["design/0001-a.md", "design/0002-b.md", "design/api/0003-c.md"], RECORD, {}),
        (["design/2026-01-01-a.md", "design/2026-02-01-b.md"], RECORD, {}),
        (["text/0001-a.md", "text/0002-b.md"], RFC, {"text/0002-b/survey.md": RFC}),
        (["proposals/a.md", "proposals/b.md"], RFC, {"proposals/template.md": RFC}),
        (["keps/node/101-a/README.md", "keps/node/102-b/README.md"], RFC, {}),
        (["rfcs/0001-a/README.md"], RECORD, {"rfcs/0001-a/2026-01-01-minutes.md": PLAN}),
        (["adr/0001-a/adr.md", "adr/0002-b/adr.md"], RECORD, {"adr/0001-a/costs.md": RECORD}),
        (["adr/a.md", "adr/b.md"], RECORD, {"adr/a/trial.md": NOTE}),
        (["adr/01-api/01-a.md", "adr/01-api/02-b.md"], RECORD, {"adr/01-api/README.md": NOTE}),
        (["adr/0001-a.md", "adr/0002-b.md"], RECORD, {"adr/ROLLOUT.md": PLAN}),
        (["adr/0001-a.md", "adr/0002-b.md"], RECORD, {"adr/0001-a.ja.md": RECORD}),
        (["adr/0001-a.md", "adr/0002-b.md"], RECORD, {"adr/0001-checklist.md": PLAN}),
        ([], RECORD, {"docs/plans/2026-01-01-a.md": PLAN, "docs/plans/2026-01-02-b.md": PLAN}),
        ([], RECORD, {f"docs/plans/sdk/00{n}-a.md": RFC for n in (1, 2)}),
        (["specs/api/ADR-001-a.md", "specs/api/ADR-002-b.md"], RFC, {}),
        ([], RECORD, {"skills/adr/SKILL.md": RFC, ".claude/commands/adr/new.md": NOTE}),
        ([], RECORD, {f"docs/lib/adr/functions/{name}.md": NOTE for name in ("get", "set")}),
        (["services/api/decisions/a.md", "src/adr/0001-b.md"], PLAN, {}),
        ([], RECORD, {"work/adr-001-checklist.md": PLAN, "work/adr-002-plan.md": PLAN}),
        ([], RECORD, {"work/adr-001-a.md": PLAN, "work/adr-001-b.md": PLAN}),
        (["dev/ADR-001-a.md", "dev/ADR-002-b.md"], RECORD, {"dev/ui/01-a.md": PLAN}),
        (["adr/0001-a.md", "adr/0002-b.md"], RECORD, {"adr/guide/01-a.md": NOTE}),
        ([], RECORD, {f"changelog/v1/enhancements/{n}01-a.md": NOTE for n in (1, 2)}),
        (["specs/rfcs/0001-a.md", "specs/rfcs/0002-b.md"], RFC, {}),
        (["adr/202012-a.md", "adr/202101-b.md", "adr/20221129-c.md"], PLAN, {}),
        ([], RECORD, {"work/001-a.md": PLAN, "work/002-b.md": PLAN}),
        ([], RECORD, {"docs/PRD-001-a.md": RECORD, "docs/PRD-002-b.md": RECORD}),
        ([], RECORD, {"book/01-a.md": NOTE, "book/02-b.md": NOTE}),
        ([], RECORD, {"examples/shop/ADR-001-a.md": RECORD}),
        (
            [f"docs/shop_adr/adr00{n}-a/README.md" for n in (1, 2)],
            NOTE,
            {f"versioned_docs/version-1/shop_adr/adr00{n}-a/README.md": NOTE for n in (1, 2)},
        ),
        (["docs/adr/0007-a.md"], RECORD, {"backups/2026/adr/0007-a.md": RECORD}),
        (["geps/gep-91/index.md", "geps/gep-1016/index.md"], RFC, {"geps/_index.md": NOTE}),
        (["adr/a.md"], RECORD, {"adr/rules.md": RECORD.replace("Queue", "ADR Template")}),
        (["adrs/0129349218/README.md", "adrs/5177934677/README.md"], RECORD, {}),
        (["adrs/queues/README.md", "adrs/retries/README.md"], RECORD, {"adrs/README.md": NOTE}),
        ([], RECORD, {"src/decisions/engine/README.md": NOTE}),
        (["rfc/0001-a.md", "rfc/0002-b.md"], RFC, {"rfc/0001-notes/2026-01-01-a.md": RECORD}),
        (["adr/0001-a.md", "adr/0002-b.md"], RECORD, {"adr/reviews/0001-a-review.md": RECORD}),
        (["adr/0001-a.md", "adr/0002-b.md"], RECORD, {"adr/backup/0001-a.md": RECORD}),
        (["adr/0001-a.md", "adr/0002-b.md", "adr/archive/0003-c.md"], RECORD, {}),
        (
            ["adr/1-a.md", "adr/2-b.md"],
            RECORD,
            {f"backups/adr/{n}.md": RECORD for n in ("1-a", "2-b")},
        ),
        (["adr/1-a.md", "adr/2-b.md", "backup/adr/1-a.md", "backup/adr/2-c.md"], RECORD, {}),
        (
            ["adr/0001-a.md", "adr/0002-b.md"],
            RECORD,
            {"adr/review-a.md": f"{RFC}\n## Status\n\nApproved"},
        ),
    ],
)
def test_the_records_and_only_those(workspace, records, text, others):
    workspace.write({**ELSEWHERE, **dict.fromkeys(records, text), **others})
    assert sources(workspace) == set(records)


def test_a_private_note_beside_a_lone_record_is_not_in_its_store(workspace):
    files = {"docs/ADR-001-a.md": RECORD, "docs/a.md": NOTE, "docs/b.md": "taxonomy: lore\n"}
    assert workspace.write(files).knowsite("check").code == 0


def test_a_year_is_no_number(workspace):
    workspace.write({f"rfcs/2019-{name}/README.md": RECORD + name for name in "abc"})
    assert [entry.number for entry in workspace.entries().values()] == [None] * 3


@pytest.mark.parametrize(
    "doubted",
    [
        {"services/adr/glossary.md": NOTE, "services/adr/0002-b.md": RECORD},
        {"DECISIONS.md": RECORD},
        {"design/001-a.md": RECORD, "design/002-b.md": NOTE, "design/003-c.md": NOTE},
    ],
)
def test_a_doubtful_file_is_named_with_the_line_that_includes_it(workspace, doubted):
    said = workspace.write({**ELSEWHERE, **doubted}).knowsite("check").said
    assert f"{next(iter(doubted))}:1: note[not-an-entry]" in said
    line = re.search(r"`(include: .*?)`", said)[1]
    workspace.write({"mkdocs.yml": f"site_name: T\nplugins:\n  - knowsite:\n      {line}\n"})
    assert sources(workspace) == set(doubted)
    assert "not-an-entry" not in workspace.knowsite("check").said


def test_an_included_path_must_exist(workspace):
    text = "site_name: T\nplugins:\n  - knowsite:\n      include: [gone.md]\n"
    result = workspace.write({**ELSEWHERE, "mkdocs.yml": text}).knowsite("check")
    assert result.code == 2 and "mkdocs.yml:4" in result.said


@pytest.mark.parametrize(
    "head",
    [
        "ADR-0001: Use a queue\n",
        "# Meta\n\n- Name: Use a queue\n- Status: Done\n",
        "---\ntitle: Décision (MADR)\n---\n# Use a queue\n",
        "# Shop Architecture Decision Record #1: Use a queue\n",
        "# RFD 1 Use a queue\n",
        "# Nr. 001: Use a queue\n",
        "# KEP-1778: Use a queue\n",
        "# Decision: Use a queue\n",
    ],
)
def test_titles_in_unusual_places(workspace, head):
    workspace.write({"adr/0001-a.md": f"{head}\n## Context\n\nA.\n"})
    assert workspace.entries()["0001-a"].title == "Use a queue"


@pytest.mark.parametrize(
    ("records", "store"),
    [
        (["queues/index.md", "retries/index.md"], "."),
        (["doc/board/a.md", "doc/board/b.md"], "doc/board"),
    ],
)
def test_unnumbered_records_are_found_where_nothing_else_is(workspace, records, store):
    outcome = workspace.write({**dict.fromkeys(records, RECORD), "src/a.md": PLAN}).load()
    assert [each.path for each in outcome.stores] == [store] and sources(workspace) == set(records)


def test_two_records_with_one_number_are_both_published(workspace):
    workspace.write({"adr/0001-a.md": RECORD, "adr/0001-b.md": "# B\n\nStatus: Approved\n"})
    assert len(workspace.entries()) == 2


def test_records_sorted_into_folders_by_their_status(workspace):
    text = (
        "# Q\n\n### **Date:** 2026-01-01\n\n### **Status:** {}\n\n## Context\n\nA.\n\n## Decision\n"
    )
    files = {f"shop/Accepted/{name}.md": text.format("ACCEPTED") for name in "ab"}
    files |= {f"shop/Draft/{name}.md": text.format("DRAFT") for name in "cd"}
    files |= {f"shop/Rejected/{name}.md": text.format("ACCEPTED") for name in "ef"}
    workspace.write(files | {f"web/Accepted/{name}.md": NOTE for name in "gh"})
    statuses = [entry.status for _, entry in sorted(workspace.entries().items())]
    assert statuses == ["accepted"] * 2 + ["proposed"] * 2 + ["rejected"] * 2
    assert "web/Accepted/g.md:1: note[not-an-entry]" in workspace.knowsite("check").said


def test_a_bare_record_keeps_a_shared_number_where_most_are_bare(workspace):
    bare = {f"adr/000{number}-{name}.md": NOTE for number, name in enumerate("abc", 1)}
    assert len(workspace.write({**bare, "adr/0001-z.md": RECORD}).entries()) == 4


def test_a_team_s_own_word_may_stand_before_a_section_s_name(workspace):
    text = RECORD.replace("## ", "## Step - ")
    assert sources(workspace.write({"doc/board/a.md": text, "doc/board/b.md": text}))


def test_unnumbered_files_with_a_status_alone_are_named(workspace):
    files = {f"doc/board/{name}.md": "# A\n\nStatus: accepted\n" for name in "ab"}
    result = workspace.write(files).knowsite("check")
    assert result.code == 2 and "doc/board/a.md:1: note[not-an-entry]" in result.said


def test_a_backup_is_named_with_the_line_that_includes_it(workspace):
    copies = {f"docs copy/adr/000{n}-a.md": RECORD for n in (1, 2)}
    workspace.write({**copies, **{path.replace(" copy", ""): RECORD for path in copies}})
    said = workspace.knowsite("check").said
    assert "a copy of one in docs/adr" in said and not sources(workspace) & copies.keys()
    line = re.search(r"`(include: .*?)`", said)[1]
    workspace.write({"mkdocs.yml": f"site_name: T\nplugins:\n  - knowsite:\n      {line}\n"})
    assert sources(workspace) >= copies.keys()


def test_a_template_for_agents_is_no_log_of_decisions(workspace):
    workspace.write({**ELSEWHERE, ".claude/skills/new/assets/adr.md": RECORD})
    assert "not-an-entry" not in workspace.knowsite("check").said


@pytest.mark.parametrize("included", ["lib/adr", "lib/adr/queues.md"])
def test_an_unmarked_page_beside_code_is_reported_until_it_is_included(workspace, included):
    workspace.write({"adr/0001-a.md": RECORD, "lib/adr/queues.md": NOTE})
    note = ("lib/adr/queues.md", 1, "not-an-entry")
    assert note in workspace.findings() and "queues" not in workspace.entries()
    workspace.write(
        {"mkdocs.yml": f"site_name: T\nplugins: [knowsite: {{include: [{included}]}}]\n"}
    )
    assert note not in workspace.findings() and "queues" in workspace.entries()


@pytest.mark.parametrize(
    ("records", "notes"),
    [
        (
            {f"design/000{n}-a.md": RECORD for n in (1, 2)},
            [f"design/001{n}-b.md" for n in range(6)],
        ),
        ({"lib/adr/queue.md": "# Queue\n\nStatus: draft\n"}, [f"lib/adr/{n}.md" for n in "abc"]),
    ],
)
def test_private_notes_that_hide_a_store_are_refused(workspace, records, notes):
    private = "---\ntaxonomy: lore\n---\n# Note\n"
    workspace.write({"adr/0001-a.md": RECORD, "notes/own.md": private, **records})
    assert workspace.knowsite("check").code == 0
    workspace.write(dict.fromkeys(notes, private))
    assert (min(records), 1, "private-in-store") in workspace.findings(on_private="withhold")
