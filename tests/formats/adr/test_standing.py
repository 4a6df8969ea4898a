"""Whether a record holds, and what changed it, as people write that."""

import json
from datetime import date

import pytest

BODY = "\n\n## Context\n\nJobs pile up.\n"


def store(workspace, old, new="Status: accepted", old_body="", new_body=""):
    """Record 3, record 12 and a bystander, record 2."""
    return workspace.write(
        {
            "docs/adr/0002-fonts.md": f"# Fonts\n\nDate: 2025-01-01\nStatus: accepted{BODY}",
            "docs/adr/0003-poll.md": f"# Poll\n\nDate: 2025-02-01\n{old}{BODY}\n{old_body}\n",
            "docs/adr/0012-push.md": f"# Push\n\nDate: 2026-02-01\n{new}{BODY}\n{new_body}\n",
        }
    )


def standing(workspace, *texts, **bodies):
    """Record 3's status, and the numbers of what replaced it and what amended it."""
    knowledge = store(workspace, *texts, **bodies).load().knowledge
    url, succession = "docs-adr/0003-poll/", knowledge.succession
    related = (succession.superseded_by(url), succession.amended_by(url))
    numbers = ([knowledge.entries[each].number for each in urls] for urls in related)
    return knowledge.entries[url].status, *numbers


REPLACED, AMENDED, UNTOUCHED = (
    ("superseded", [12], []),
    ("accepted", [], [12]),
    ("accepted", [], []),
)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        *(("Status: Deferred", "proposed"), ("Status: ⏸️ On hold", "proposed")),
        *(("Status: Implementable", "accepted"), ("Status: Won't do", "rejected")),
        *(("Zustand: zurückgestellt", "proposed"), ("Statut : Abrogée", "deprecated")),
        *(("Estado: Vigente", "accepted"), ("Situação: Rejeitada", "rejected")),
        *(("ステータス: 承認済み", "accepted"), ("ステータス: 承認待ち", "proposed")),
        *(("状態：不採用", "rejected"), ("状态：已采纳（2026-03）", "accepted")),
        *(("상태: 승인됨", "accepted"), ("\n## 상태 (Status)\n\n폐기됨", "deprecated")),
        *(
            ("Статус: Отклонён", "rejected"),
            ("\n## Status\n**Superseded** (2026-08-06)", "superseded"),
        ),
        ("\n## Status\n\n- Superseded: we moved on", "superseded"),
        ("\n## Status\n\nAccepted\n\nDeprecated\n\nAccepted", "accepted"),
        ("\n## Status\n\n- Deprecated 2026-01-05\n- Accepted 2025-02-01", "deprecated"),
        ("Status: Proposed 2025-02-01, accepted 2025-03-01, retired 2026-01-01", "deprecated"),
        ("Status: Accepted 2025-03-01; proposed 2025-02-01", "accepted"),
        ("Status: Accepted → Proposed", "proposed"),
        (
            "Status: Accepted, with the second step of the rollout to the shops now pending",
            "accepted",
        ),
        ("\n> **STATUS: SUPERSEDED** — we moved on.\n\n**Status**: Approved", "superseded"),
        ("Status: accepted\n\n> **Deprecated:** nobody polls any more.", "deprecated"),
        ("Status: accepted\n\nThis ADR is no longer valid.", "deprecated"),
        ("Status: accepted\n\nDeprecated endpoints are polled.", "accepted"),
        ("Status: accepted\n\nAdd a record and mark the old one\nSuperseded. No more.", "accepted"),
        ("Status: accepted\nSuperseded: 2026-02-01", "superseded"),
        ("Status: accepted\nSuperseded by: (none yet)", "accepted"),
        (
            "Status: accepted\n\n> **Note:** the page that polled was\n> removed. No more.",
            "accepted",
        ),
        ("\n## Status\n\nDeprecated\n\nAmended 2026-03-01", "deprecated"),
        ("\nDrafted by the shop team in May. Status: **withdrawn** after review.", "rejected"),
        *(("Status: Needs decision", "proposed"), ("Status: implementing", "accepted")),
        ("Status: Accepted (now deprecated)", "deprecated"),
        ("Status: Accepted — DEPRECATED 2026-03-01", "deprecated"),
        ("Status: Accepted / Superseded", "superseded"),
        ("Status: Implemented (removed in v3)", "deprecated"),
        ("Status: Accepted but no longer in force", "deprecated"),
        ("Status: Accepted (deprecated API stays)", "accepted"),
        ("Status: Accepted (removed in the shop)", "accepted"),
        ("Status: Accepted (historical)", "accepted"),
        ("Status: Accepted; the old script is now retired", "accepted"),
        ("Status: Accepted (cron → removed)", "accepted"),
        ("Status: Accepted, now pending implementation", "accepted"),
        ("Status: Accepted (in v2), later reverted", "deprecated"),
        ("Status: Accepted by the shop team → Deprecated", "deprecated"),
        ("Status: Accepted. Deprecated since v3.", "deprecated"),
        ("Status: Accepted (2024), deprecated (2026)", "deprecated"),
        ("Status: Trial → Accepted", "accepted"),
        ("Status: accepted\n**Supersede**: the old timer.", "accepted"),
        ("Statut : accepté\n\n**Remplace** : le script.", "accepted"),
        ("Statut : accepté\n\n> **Remplacé** : nous poussons.", "superseded"),
        ("Status: Proposed → Accepted once merged", "proposed"),
        ("Status: Final Comment Period", "proposed"),
        ("Status: Revised draft", "proposed"),
        ("Status: Not accepted yet", "proposed"),
        ("Status: Merged into 2.4", "accepted"),
        ("Status: Merged into main by ADR-12's team", "accepted"),
        ("Status: accepted\n\n> **DEPRECATED** 2026-03-01", "deprecated"),
        ("Status: accepted\n\n> **Note (2026-03-01):** This ADR is obsolete.", "superseded"),
        ('Status: accepted\n\n!!! warning "Deprecated"\n    Nobody polls.', "deprecated"),
        ("Status: accepted\n\n> This decision no longer applies.", "deprecated"),
        ("\nThe probe answers at once. Status: 200", None),
        ("Status: partially-landed — two of three steps", "accepted"),
        ("\n## 文档信息\n\n- 状态: Draft", "proposed"),
        ("\n## Document Metadata\n\n| Field | Value |\n|-|-|\n| Status | Draft |", "proposed"),
        ("\n## Card\n\n- Status: Draft\n- Updated: 2026-01-05\n\n---", "proposed"),
        ("\n## At a glance\n\n- Status: Draft\n- Updated: 2026-01-05", "proposed"),
        ("\n## The old job\n\nIt ran.\n\n- Status: Retired\n- Updated: 2026-01-05", None),
        ("\n## Status\n\nProposed\n\nExtended by ADR-12", "proposed"),
        *(("Status: extended-in-part by 0012", "accepted"), ("Status: moot", "deprecated")),
    ],
)
def test_statuses(workspace, text, status):
    assert standing(workspace, text) == (status, [], [])


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ("draft: false", None),
        ("stage: discontinued", "deprecated"),
        ("stage: 2", None),
    ],
)
def test_front_matter_that_says_whether_it_holds(workspace, keys, status):
    (entry,) = workspace.write({"adr/1-a.md": f"---\n{keys}\n---\n# A\n"}).entries().values()
    assert (entry.status, entry.unclear) == (status, False)


@pytest.mark.parametrize(
    ("folder", "text", "status"),
    [
        ("superseded", "Status: accepted", "superseded"),
        ("archive", "Status: accepted", "accepted"),
        ("archive", "", "deprecated"),
        ("drafts", "", "proposed"),
    ],
)
def test_a_folder_can_give_the_status(workspace, folder, text, status):
    workspace.write({f"adr/{folder}/0001-a.md": f"# A\n\n{text}{BODY}"})
    assert workspace.entries()["0001-a"].status == status


@pytest.mark.parametrize("word", ["Trialling", "採用か検討", "proposed | accepted"])
def test_an_unclear_entry_is_never_listed_as_holding(workspace, word):
    store(workspace, f"Status: {word}\nPaths: src/**").commit({"src/a.py": ""})
    said = workspace.build().said
    assert workspace.published()["0003-poll"]["holds"] is None
    assert "2 in force, 1 unclear" in said
    assert ("statuses:" in said) == ("|" not in word)  # a template's choices are no word to define
    assert word in workspace.page("docs-adr/0003-poll/")
    assert "Poll" not in workspace.page("llms.txt") + workspace.page("start/")
    assert "Poll" not in workspace.page("index.html").partition('id="attention"')[0]
    assert "Poll" not in workspace.knowsite("why", "src/a.py").out
    assert workspace.knowsite("export", "-o", "out").code == 0


def test_the_printed_lines_teach_it_a_team_s_word(workspace):
    lines = store(workspace, "Status: In Trial (since May)").knowsite("check").err.split("\n")
    pasted = "\n".join(line[2:] for line in lines if line.startswith("  "))
    workspace.write({"mkdocs.yml": f"site_name: T\n{pasted}\n"})
    assert workspace.entries()["0003-poll"].status == "accepted" and not workspace.findings()
    workspace.write({"mkdocs.yml": f"site_name: T\n{pasted.replace(': accepted', ': maybe')}\n"})
    result = workspace.knowsite("check")
    assert result.code == 2 and "mkdocs.yml:5" in result.said


@pytest.mark.parametrize(
    ("old", "result"),
    [
        ("Estado: substituída pela ADR 0012", REPLACED),
        ("Status: durch ADR-12 ersetzt", REPLACED),
        ("状态: 已被 ADR-0012 取代", REPLACED),
        ("ステータス: ADR-0012により置き換え", REPLACED),
        ("ステータス: ADR-0001 を踏襲したが、ADR-0012により置き換え", REPLACED),
        ("상태: ADR-0012로 대체됨", REPLACED),
        ("Status: Superseded by ADR-0012 (#2)", REPLACED),
        ("Status: Superseded in #2 by ADR-0012", REPLACED),
        ("Status: Superseded by ADR-12, PR #2", REPLACED),
        ("Status: Superseded by ADR-12 for reasons of cost", REPLACED),
        ("状态: 部分被 ADR-0012 取代", AMENDED),
        ("Status: Aceito — a cláusula 2 foi emendada pelo ADR 12", AMENDED),
        ("Status: accepted (amended by 0012; amended 2026-03-01)", AMENDED),
        ("Status: Superseded by ADR-12 (in part)", AMENDED),
        (
            "Status: Decided, and in use since the spring release; partially\nsuperseded by ADR-12",
            AMENDED,
        ),
        ("Status: accepted\nAmendment: ADR-0012 caps the interval", AMENDED),
        ("Status: accepted\nAmended by: ADR-12", AMENDED),
        ("Status: superseded-in-part by [0012](0012-push.md)", AMENDED),
        ("Status: amended-in-part by [0012](0012-push.md)", AMENDED),
        ("Status: partially_superseded_by 0012", AMENDED),
        ("Status: Merged into ADR-12", REPLACED),
        ("Status: Subsumed by [Push](0012-push.md)", REPLACED),
        ("Status: Superseded by ADR-12 (for the timer; the rest stands)", AMENDED),
        ("Status: Accepted, superseded by ADR-12 on the retry question", AMENDED),
        ("Status: superseded-by 0012", REPLACED),
        ("Status: Accepted (timer — superseded by ADR-12)", AMENDED),
        ("Status: Accepted (the retry timer - superseded by ADR-12)", AMENDED),
        ("Status: Accepted (historical — superseded by ADR-12)", REPLACED),
        ("Status: Accepted (legacy — superseded by ADR-12)", REPLACED),
        ("Status: Accepted (never built — superseded by ADR-12)", REPLACED),
        ("Status: Accepted (shipped briefly — superseded by ADR-12)", REPLACED),
        ("Status: Accepted (2024-03-01 — superseded by ADR-12)", REPLACED),
        ("Status: Superseded by ADR-12 (timer). The rest still stands.", AMENDED),
        ("Status: Superseded by ADR-12; the rest of this record remains valid.", AMENDED),
        ("Status: Superseded by ADR-12. Its analysis still applies.", REPLACED),
        ("Status: Superseded by ADR-12. The rest is kept for history.", REPLACED),
        ("Status: Superseded by ADR-12. In ADR-2, the rest still stands.", REPLACED),
        (
            "Superseded by: ADR-12 — it moves every shop from polling to pushing, keeps the timer "
            "as a fallback for the one carrier that cannot call us, and ADR-2 gives the fonts.",
            REPLACED,
        ),
        ("Status: Superseded for the shop by ADR-12", AMENDED),
        ("Status: Provisionally superseded by ADR-12", (None, [], [12])),
        (
            "\n## Status\n\nAccepted\n\nExtended by ADR-2, which adds fonts. Superseded by ADR-12.",
            UNTOUCHED,
        ),
        ("\n## Status\n\nAccepted\n\nExtended by ADR-2. Superseded by ADR-12.", REPLACED),
    ],
)
def test_what_the_old_record_says(workspace, old, result):
    assert standing(workspace, old) == result


@pytest.mark.parametrize(
    ("new", "result"),
    [
        ("Status: Aceito · substitui [0003](0003-poll.md)", REPLACED),
        ("Status: accepted\nSupersedes: ADR-002..003", REPLACED),
        ("Status: accepted。ADR-0003 を置き換える", REPLACED),
        ("Status: accepted。ADR-0003 の間隔を置き換える", AMENDED),
        ("Status: accepted (supersedes the interval in ADR-3)", AMENDED),
        ("Status: accepted\nSupersedes: ADR-3's interval", AMENDED),
        ("Status: accepted\nSupersedes: ADR-3 (section 2)", AMENDED),
        ("Status: accepted\nSupersedes: ADR-3 for the shop", AMENDED),
        ("Status: accepted\nSupersedes: ADR-3 on retries", AMENDED),
        ("Status: accepted\nSupersedes: ADR-3 Amendment 6", AMENDED),
        ("Status: accepted\nSupersedes: ADR-3, Decision 2", AMENDED),
        ("Status: accepted\nSupersedes: ADR-3 (the timer; the rest stands)", AMENDED),
        ("Status: accepted\nSupersedes: ADR-3 Poll for jobs", REPLACED),
        ("Status: accepted\nSupersedes: ADR-2; ADR-3 remains in force", UNTOUCHED),
        ("Status: accepted\nSupersedes: ADR-2. ADR-3 stands.", UNTOUCHED),
        ("Status: accepted\nSupersedes: ADR-2; ADR-3", REPLACED),
        ("Status: accepted\nUpdates: ADR-3", AMENDED),
        ("Status: accepted (supersedes a draft, shared with ADR-3)", UNTOUCHED),
        ("Status: Accepted (not yet built), supersedes ADR-3", REPLACED),
        ("Status: accepted\nRelated: ADR-3 (amended by ADR-2)", UNTOUCHED),
        ("Status: accepted\nRelated: ADR-3; this record amends ADR-3", AMENDED),
        ("Status: accepted\nSupersedes: None (builds on ADR-3)", UNTOUCHED),
        ("Status: accepted\nSupersedes: nothing. Amends the retry half of ADR-3.", AMENDED),
        ("Status: accepted\nSupersedes: nothing, and does not amend ADR-3", UNTOUCHED),
        ("Status: proposed\nAmends: ADR-3", UNTOUCHED),
        ("Status: accepted\nExtends: ADR-3", UNTOUCHED),
    ],
)
def test_what_the_new_record_says(workspace, new, result):
    assert standing(workspace, "Status: accepted", new) == result


@pytest.mark.parametrize(
    ("sentence", "result"),
    [
        ("In short, this record has been superseded by [ADR 12](0012-push.md).", REPLACED),
        ("ADR-3 was replaced by ADR-12.", REPLACED),
        ("This section is superseded by ADR-12.", AMENDED),
        ("> **Superseded by ADR-12**: we push now.", AMENDED),
        ("See ADR-12, which amends this record.", AMENDED),
        ("The poster was superseded by ADR-12.", UNTOUCHED),
        ("1. Poll each minute. This is superseded by ADR-12.", AMENDED),
        ("ADR-2 was superseded by ADR-12.", UNTOUCHED),
        ("This record may one day be superseded by ADR-12.", UNTOUCHED),
        ("`This record is superseded by ADR-12`\n\n```\nSuperseded by ADR-12\n```", UNTOUCHED),
        ("This record supersedes ADR-12.", UNTOUCHED),
    ],
)
def test_the_old_record_s_prose(workspace, sentence, result):
    assert standing(workspace, "Status: accepted", old_body=sentence) == result


@pytest.mark.parametrize(
    ("sentence", "result"),
    [
        ("This ADR supersedes ADR-3.", REPLACED),
        ("本决策取代 ADR-0003。", REPLACED),
        ("ADR-3 is superseded by this record.", REPLACED),
        ("This supersedes ADR-2 and amends ADR-3.", AMENDED),
        ("This supersedes ADR-2 §1 and ADR-3 only to the extent that they poll.", AMENDED),
        ("This replaces the interval from ADR-3.", AMENDED),
        ("This replaces the prior ADR-3 promise that errors are ignored.", AMENDED),
        ("This replaces the earlier ADR-3 because polling is slow.", REPLACED),
        ("1. Drop the timer? · yes · reverses ADR-3 · by Friday", UNTOUCHED),
        ("This ADR supersedes ADR-3 when they conflict.", AMENDED),
        ("For new services, this ADR supersedes ADR-3.", UNTOUCHED),
        ("For these reasons, this ADR supersedes ADR-3.", REPLACED),
        ("This ADR supersedes ADR-3 in its entirety.", REPLACED),
        ("This ADR supersedes ADR-3 on 2026-03-01.", REPLACED),
        ("This replaces the script, as ADR-3 asks.", UNTOUCHED),
        ("This does not supersede ADR-3.", UNTOUCHED),
        ("This supersedes decision 3.", UNTOUCHED),
        ("This reverses Decision 3's mode.", UNTOUCHED),
        ("## Alternatives\n\n### Rewrite\n\nThis supersedes ADR-3. Too costly.", UNTOUCHED),
        ("## Alternatives\n\nNone.\n\n## Outcome\n\nThis supersedes ADR-3.", REPLACED),
        ("## Alternatives\n\nNone, so this record supersedes ADR-3.", REPLACED),
        ("This supersedes neither ADR-3 nor ADR-2.", UNTOUCHED),
        ("### Option 2\n\nSupersede ADR-3.", UNTOUCHED),
        ("## Links\n\n- Superseded ADR: 0003-poll.md", UNTOUCHED),
    ],
)
def test_the_new_record_s_prose(workspace, sentence, result):
    assert standing(workspace, "Status: accepted", new_body=sentence) == result
    assert workspace.findings() == []


def test_a_claim_is_partial_where_the_other_side_says_so(workspace):
    old, new = "Status: accepted (amended by ADR-12)", "Status: accepted\nSupersedes: ADR-3"
    assert standing(workspace, old, new) == AMENDED


def test_a_line_that_may_retire_the_record_is_reported(workspace):
    store(workspace, "Status: accepted", old_body="Superseded by ADR-12.")
    assert workspace.findings() == [("docs/adr/0003-poll.md", 10, "unclear-supersession")]


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("links:\n- target: 3\n  kind: supersedes", REPLACED),
        ("links:\n- {id: ADR-3, type: amends}", AMENDED),
        ("relations:\n  supersedes: [3]", REPLACED),
        ("links:\n- target: 3\n  kind: relatesto", UNTOUCHED),
    ],
)
def test_typed_links(workspace, keys, result):
    store(workspace, "Status: accepted")
    workspace.write({"docs/adr/0012-push.md": f"---\nstatus: accepted\n{keys}\n---\n# Push\n"})
    knowledge, url = workspace.load().knowledge, "docs-adr/0003-poll/"
    found = knowledge.succession.superseded_by(url), knowledge.succession.amended_by(url)
    assert [len(urls) for urls in found] == [len(numbers) for numbers in result[1:]]


def test_an_amendment_is_shown_at_the_top_in_chains_and_in_json(workspace):
    store(
        workspace,
        "Status: accepted",
        "Status: accepted (supersedes the <b>retry</b> rule of ADR-3)",
    )
    workspace.build()
    entries = workspace.published()
    assert entries["0003-poll"]["amended_by"] == ["docs-adr/0012-push/"]
    assert entries["0012-push"]["amends"] == ["docs-adr/0003-poll/"]
    top = workspace.page("docs-adr/0003-poll/").partition('id="ks-top"')[0]
    assert "Changed in part" in top and "0012-push/" in top and "the retry rule of ADR-3" in top
    assert "0003-poll/" in workspace.page("chains/")
    assert "changed in part by 0012-push" in workspace.knowsite("chain", "3").out


@pytest.mark.parametrize(
    ("old", "day"),
    [
        ("Status: Accepted on 2025-02-02, superseded by ADR-12 on 2026-03-04", date(2026, 3, 4)),
        ("Status: Superseded by [Push](0012-push.md) on 4 March 2026", date(2026, 3, 4)),
        ("\n## Status\n\n2025-02-02 accepted\n\n2026-03-04 superseded by ADR-12", date(2026, 3, 4)),
        ("Status: Accepted on 2025-02-02, superseded by ADR-12", date(2026, 2, 1)),
    ],
)
def test_a_stated_day_of_retirement_wins(workspace, old, day):
    succession = store(workspace, old).load().knowledge.succession
    assert succession.retired_on("docs-adr/0003-poll/") == day


@pytest.mark.parametrize(
    ("log", "status"),
    [
        (["[proposed](https://example.org/pull/9) (2021-12-28)"], "proposed"),
        (["approved (2023-02-18)", "proposed (2021-12-28)"], "accepted"),
        (["proposed (2021-12-28)", "revised (2022-01-05)"], "proposed"),
        (["approved (2022-01-05)", "deprecated (2024-03-01)"], "deprecated"),
        (["Removed the second option, 2022-01-05", "Deprecated"], None),
    ],
)
def test_a_changelog_gives_the_status_where_no_field_does(workspace, log, status):
    items = "".join(f"- {item}\n" for item in log)
    workspace.write({"adr/0001-a.md": f"# A\n\n## Change Log\n\n{items}\n## Context\n\nB.\n"})
    assert workspace.entries()["0001-a"].status == status


def test_a_proposal_is_named_by_its_series_and_number(workspace):
    old, new = "# A\n\nStatus: accepted\n", "# B\n\nStatus: accepted (supersedes KEP 3)\n"
    workspace.write({"adr/KEP-003-a.md": old, "adr/KEP-004-b.md": new})
    assert workspace.entries()["KEP-003-a"].status == "superseded"


def test_a_hedged_supersession_is_unclear(workspace):
    store(workspace, "Status: Provisionally superseded by ADR-12")
    assert workspace.entries()["0003-poll"].unclear


def test_an_issue_s_number_is_no_missing_record(workspace):
    store(workspace, "Status: accepted. Amended by #4570", "Status: accepted. Supersedes #396")
    assert workspace.findings() == []


def test_a_record_may_have_an_issue_s_number(workspace):
    new = "# B\n\nStatus: accepted. Supersedes #396\n"
    workspace.write({"adr/396-a.md": "# A\n\nStatus: accepted\n", "adr/412-b.md": new})
    assert workspace.entries()["396-a"].status == "superseded"


def test_a_lettered_record_leaves_its_number_to_the_plain_one(workspace):
    store(workspace, "Status: accepted", "Status: accepted\nSupersedes: ADR-3")
    workspace.write({"docs/adr/0003a-jitter.md": "# J\n\nDate: 2025-03-01\nStatus: accepted\n"})
    entries = workspace.entries()
    assert [entries[id].status for id in ("0003-poll", "0003a-jitter")] == [
        "superseded",
        "accepted",
    ]
    assert workspace.findings() == []


def test_two_ways_to_say_that_it_is_retired_do_not_disagree(workspace):
    store(workspace, "Status: accepted")
    old = (
        "---\nstatus: Deprecated\ndate: 2025-02-01\n---\n# P\n\n## Status\n\nDeprecated by ADR-12\n"
    )
    assert workspace.write({"docs/adr/0003-poll.md": old}).findings() == []


@pytest.mark.parametrize(
    "lines",
    [
        "Date opened: 2026-03-04",
        "Date started: 2026-03-04\nDate revised: 2026-05-01",
        "**Proposed**: 2026-03-04",
        "Proposed: 2026-01-02\nAccepted: 2026-03-04",
    ],
)
def test_a_date_named_for_a_step(workspace, lines):
    workspace.write({"adr/0001-a.md": f"# A\n\nStatus: done\n{lines}{BODY}"})
    assert workspace.entries()["0001-a"].date == date(2026, 3, 4)


def test_a_section_on_data_is_no_date(workspace):
    text = "---\nstatus: accepted\ncreated: 2026-03-04\n---\n# A\n\n### data\n\nRequired\n"
    assert workspace.write({"adr/0001-a.md": text}).findings() == []


@pytest.mark.parametrize(
    ("title", "status"),
    [
        ("Poll (superseded)", "superseded"),
        ("[DEPRECATED] Poll", "deprecated"),
        ("Poll — **WITHDRAWN**", "rejected"),
        ("Refund orders (cancelled)", "accepted"),
        ("Retry jobs (rejected ones too)", "accepted"),
    ],
)
def test_a_title_can_retire_its_record(workspace, title, status):
    workspace.write({"adr/0001-a.md": f"# {title}\n\nStatus: accepted{BODY}"})
    assert workspace.entries()["0001-a"].status == status


def test_a_file_s_ending_names_no_record(workspace):
    store(workspace, "Status: accepted", "Status: accepted\nAmends: ADR-3, `.md` files only")
    assert workspace.findings() == []


@pytest.mark.parametrize(
    ("status", "result"),
    [
        ("Accepted 3 May 2025, superseded by ADR-12", REPLACED),
        ("Accepted May 3, 2025 — superseded by ADR-12", REPLACED),
        ("Accepted — shipped in May — superseded by ADR-12", REPLACED),
        ("Accepted. May be superseded by ADR-12", UNTOUCHED),
        ("Accepted in May, not superseded by ADR-12", UNTOUCHED),
        ("Accepted — 2025-05-03 — superseded by ADR-12", REPLACED),
        ("Accepted (the layout — lists, reports — superseded by ADR-12; no more)", AMENDED),
        ("Accepted — the layout — lists, reports — superseded by ADR-12", AMENDED),
        ("Accepted; decisions 1, 2 and 4 amended by ADR-12", AMENDED),
        ("Superseded by ADR-12 (SHOP-24)", REPLACED),
        ("Superseded by ADR-12 (2)", REPLACED),
        *(("Retired by ADR 12", REPLACED), ("Retired by the shop team", ("deprecated", [], []))),
        ("Accepted; superseded ADR-12 on 2026-02-01", REPLACED),
        ("Superseded by ADR-12 (kept for historical reference only)", REPLACED),
        ("Superseded by ADR-12 — historical only", REPLACED),
        ("Superseded by ADR-12 for the timer; polling remains in force", AMENDED),
        ("Never implemented, superseded by ADR-12", REPLACED),
        ("Accepted; if not built superseded by ADR-12", UNTOUCHED),
        ("Superseded by ADR-12 (push-only delivery)", REPLACED),
        ("Superseded by ADR-12 (read-only shops only)", AMENDED),
    ],
)
def test_other_words_in_a_status_change_no_claim(workspace, status, result):
    assert standing(workspace, f"Status: {status}") == result
    assert workspace.findings() == []


def test_a_record_that_superseded_an_earlier_one_holds(workspace):
    new = "Status: Accepted; superseded ADR-3 on 2026-02-01"
    assert standing(workspace, "Status: superseded", new) == REPLACED
    assert workspace.entries()["0012-push"].holds


def test_a_stressed_word_that_opens_a_wrapped_line_is_no_field(workspace):
    new = "- Status: accepted\n- Amends: ADR-3, which made jobs\n  *verified* and slow."
    assert standing(workspace, "Status: accepted", new) == AMENDED
    assert workspace.findings() == []


def test_a_day_of_supersession_in_front_matter_names_no_record(workspace):
    old = "---\ndate: 2025-02-01\nsuperseded: 2026-02-01\nsuperseded_by: 12\n---\n# Poll\n"
    store(workspace, "").write({"docs/adr/0003-poll.md": old})
    assert workspace.entries()["0003-poll"].status == "superseded"
    assert workspace.findings() == []


@pytest.mark.parametrize("place", ["Status: accepted\nSupersedes: {}", "\nThis supersedes {}."])
@pytest.mark.parametrize(
    ("claim", "result"),
    [
        ("decision 2 of ADR-3", AMENDED),
        ("Decisions 1, 2 and 4 in [Poll](0003-poll.md)", AMENDED),
        ("decision 3 of the amendment below", UNTOUCHED),
        ("decision 3 above", UNTOUCHED),
        ("Decision 0003", REPLACED),
    ],
)
def test_a_record_s_numbered_decisions_are_no_records(workspace, place, claim, result):
    assert standing(workspace, "Status: accepted", place.format(claim)) == result
    assert workspace.entries()["0002-fonts"].status == "accepted"


@pytest.mark.parametrize(
    ("claim", "result"),
    [
        ("ADR-3, section 2", AMENDED),
        ("ADR-3 — timer clause", AMENDED),
        ("ADR-3 — Polling rules", REPLACED),
        ("ADR-3, which remains valid for old shops", AMENDED),
        ("ADR-3 (timer). ADR-3 otherwise remains in force.", AMENDED),
        ("ADR-3 (its retry timer)", AMENDED),
        ("ADR-3 (the timer; polling stays)", AMENDED),
        ("ADR-3 (the timer was slow)", REPLACED),
        ("ADR-3. ADR-2 remains in force.", REPLACED),
    ],
)
def test_what_follows_the_record_that_is_superseded(workspace, claim, result):
    assert (
        standing(workspace, "Status: accepted", f"Status: accepted\nSupersedes: {claim}") == result
    )


OURS = "https://github.com/example/shop"


@pytest.mark.parametrize(
    ("reference", "result"),
    [
        (f"[ADR-3]({OURS}/blob/main/docs/adr/0003-poll.md)", REPLACED),
        (f"{OURS.upper()}/blob/v2/docs/adr/0003-poll.md#context", REPLACED),
        ("[ADR-3](https://github.com/former-owner/shop/blob/main/docs/adr/0003-poll.md)", REPLACED),
        ("[ADR-3](https://github.com/example/billing/blob/main/docs/adr/0003-poll.md)", UNTOUCHED),
        ("[ADR-3](https://gitlab.com/example/web/shop-ui/-/blob/main/0003-poll.md)", UNTOUCHED),
        (f"[ADR-3]({OURS}/blob/main/docs/adr/0003-other.md)", UNTOUCHED),
        (f"[ADR-3]({OURS}/pull/3)", UNTOUCHED),
        ("ADR-3 ([Cents](https://github.com/example/billing/blob/main/0003-cents.md))", UNTOUCHED),
        ("[ADR-3](../../billing/adr/0003-cents.md)", UNTOUCHED),
        ("[ADR-3](0002-fonts.md)", UNTOUCHED),
        ("the billing-service ADR-3", UNTOUCHED),
        ("Billing's ADR-3", UNTOUCHED),
        ("ADR-3 (billing repo)", UNTOUCHED),
        ("3 old scripts", UNTOUCHED),
    ],
)
def test_a_reference_names_one_record_or_none(workspace, reference, result):
    workspace.commit()
    workspace.git("remote", "add", "origin", f"{OURS}.git")
    assert (
        standing(workspace, "Status: accepted", f"Status: accepted\nSupersedes: {reference}")
        == result
    )


@pytest.mark.parametrize(
    "line",
    ["**Amendment 2** (2026-03-01): ten minutes.", "Amendment 1 (2026-03-01): ADR-12 is live."],
)
def test_a_numbered_amendment_names_no_record(workspace, line):
    assert standing(workspace, f"\n## Status\n\nAccepted\n\n{line}") == UNTOUCHED


def test_both_records_with_an_ambiguous_number_are_offered(workspace):
    store(workspace, "Status: Superseded by ADR-12", "Status: accepted\nSupersedes: ADR-2")
    twin = f"Date: 2026-03-01\nStatus: accepted{BODY}"
    workspace.write(
        {"docs/adr/0012-mail.md": f"# Mail\n\n{twin}", "docs/adr/0002-ink.md": f"# Ink\n\n{twin}"}
    )
    workspace.build()
    old = workspace.page("docs-adr/0003-poll/").partition('id="ks-top"')[0]
    assert "0012-push/" in old and "0012-mail/" in old and "No successor" not in old
    assert "one of these, which share the name" in workspace.page("docs-adr/0012-push/")
    assert [workspace.published()[id]["holds"] for id in ("0002-fonts", "0002-ink")] == [True, True]
    assert "- Superseded by one of: " in workspace.knowsite("show", "3").out


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("- 2026-02-01 Accepted\n- 2026-06-01 Deprecated after incident 44", "deprecated"),
        ("- Accepted\n- Deprecated after incident 44", "deprecated"),
        ("Accepted 2026-02-01\n\nDeprecated on 2026-06-01: nobody polls any more", "deprecated"),
        ("Accepted 2026-02-01; deprecated 2026-06-01 after incident 44", "deprecated"),
        ("Accepted → Deprecated because of incident 44", "deprecated"),
        ("Deprecated 2026-02-01\n\nReinstated 2026-06-01 for the new shops", "accepted"),
        ("Accepted\n\nRejected: the second option, as too slow for our shops", "accepted"),
        ("Accepted; amended by ADR-2 (proposed 2026-03-01)", "accepted"),
    ],
)
def test_the_latest_step_counts_with_a_remark_too(workspace, text, status):
    assert standing(workspace, f"\n## Status\n\n{text}")[0] == status


@pytest.mark.parametrize(
    ("lines", "day"),
    [
        ("Date: 2026-02-01 (proposed), 2026-09-01 (accepted)\nStatus: accepted", date(2026, 9, 1)),
        ("Date: 2026-02-01\nStatus: Accepted on 2026-09-01", date(2026, 9, 1)),
        ("Date: 2026-02-01\nStatus: accepted\nAccepted: 2026-09-01", date(2026, 9, 1)),
        ("Date: 2026-02-01\nStatus: Proposed 2026-02-01 → Approved (2026-09-01)", date(2026, 9, 1)),
        ("Date: 2026-02-01\nStatus: Implemented 2026-09-01", date(2026, 2, 1)),
        ("Date: 2026-02-01\nStatus: Accepted (amended 2026-09-01)", date(2026, 2, 1)),
    ],
)
def test_a_predecessor_holds_until_its_successor_is_accepted(workspace, lines, day):
    store(workspace, "Status: accepted")
    workspace.write({"docs/adr/0012-push.md": f"# Push\n\n{lines}\nSupersedes: ADR-3{BODY}"})
    knowledge = workspace.load().knowledge
    assert knowledge.succession.retired_on("docs-adr/0003-poll/") == day
    assert knowledge.entries["docs-adr/0012-push/"].holds_from == day


@pytest.mark.parametrize(
    ("status", "says_so"),
    [
        ("Partly superseded", True),
        ("Accepted (partially superseded)", True),
        ("Accepted; section 2 is superseded", True),
        ("Superseded in part by ADR-99", True),
        ("Accepted; not partly superseded", False),
        ("Accepted. The wiki page is superseded", False),
    ],
)
def test_a_record_that_is_partly_superseded_says_so_at_its_top(workspace, status, says_so):
    store(workspace, f"Status: {status}").build()
    top = workspace.page("docs-adr/0003-poll/").partition('id="ks-top"')[0]
    assert ("Changed in part" in top) == says_so
    assert ("changed in part" in workspace.knowsite("show", "3").out) == says_so


def test_an_amendment_that_was_replaced_leads_to_what_holds(workspace):
    store(workspace, "Status: accepted\nPaths: src/**", "Status: accepted\nAmends: ADR-3")
    later = f"# Stream\n\nDate: 2026-05-01\nStatus: accepted\nSupersedes: ADR-12{BODY}"
    workspace.commit({"docs/adr/0013-stream.md": later, "src/a.py": ""})
    workspace.build()
    assert "0013-stream/" in workspace.page("docs-adr/0003-poll/").partition('id="ks-top"')[0]
    assert "Stream" in workspace.knowsite("brief", "src/a.py").out


def test_a_user_can_ask_why(workspace):
    store(workspace, "Status: accepted", new_body="We push. This ADR supersedes ADR-3. Soon.")
    workspace.commit()
    workspace.git("remote", "add", "origin", f"{OURS}.git")
    said = json.loads(workspace.knowsite("show", "3", "--format", "json").out)["read_from"]
    assert [list(each.values()) for each in said] == [
        ["status", None, "docs/adr/0003-poll.md", 4, "Status: accepted"],
        [
            "superseded_by",
            "docs-adr/0012-push/",
            "docs/adr/0012-push.md",
            10,
            "This ADR supersedes ADR-3",
        ],
    ]
    assert (
        "docs/adr/0012-push.md:10, “This ADR supersedes ADR-3”"
        in workspace.knowsite("show", "3").out
    )
    workspace.build()
    assert '0012-push.md?plain=1#L10">line\xa010 of 0012-push.md' in workspace.page(
        "docs-adr/0003-poll/"
    )


def test_the_site_quotes_no_line_that_names_what_is_missing(workspace):
    store(workspace, "Status: Superseded by 0009-canary-plan").build()
    assert not [name for name, data in workspace.site_bytes().items() if b"canary" in data]


@pytest.mark.parametrize(
    ("later", "status"),
    [
        ("superseded for shops 2026-03-01 by the note below", "accepted"),
        ("superseded 2026-03-01 in part", "accepted"),
        ("superseded 2026-03-01 for security reasons", "superseded"),
        ("deprecated 2026-03-01 for new projects", "deprecated"),
        ("deprecated in part 2026-03-01", "accepted"),
    ],
)
def test_a_dated_supersession_of_a_part_retires_nothing(workspace, later, status):
    text = f"# Poll\n\nStatus: Accepted 2026-01-05; {later}\n"
    entry = workspace.write({"adr/0003-poll.md": text}).entries()["0003-poll"]
    assert entry.status == status
    assert entry.retired or entry.is_partly_replaced == later.startswith("superseded")


@pytest.mark.parametrize(
    ("sentence", "result"),
    [
        ("本 ADR は ADR-0003 を置き換える。", REPLACED),
        ("ADR-0003 の間隔のみを以下で差し替える。", AMENDED),
        ("- ADR-0003 Redis のキューを一括置換する", UNTOUCHED),
        ("- ADR-0003 キューの障害を修正しバックログを解消", UNTOUCHED),
        ("ADR-0003 で間隔を修正したが、まだ遅い。", UNTOUCHED),
        ("ADR-0003 は遅延を修正した。", UNTOUCHED),
        ("本 ADR は ADR-0003（間隔）を置き換えるものではなく、例外を追加する。", UNTOUCHED),
        ("ADR-0003 を置き換える案は却下した。", UNTOUCHED),
        ("ADR-0003 を置き換えません。", UNTOUCHED),
        ("ADR-0003 で修正されたバグは再発した。", UNTOUCHED),
        ("이 ADR은 ADR-0003을 대체한다.", REPLACED),
        ("본 ADR은 ADR-0003을 대체하는 것이 아니다.", UNTOUCHED),
        ("Dieser ADR ersetzt ADR-0003 nicht.", UNTOUCHED),
    ],
)
def test_prose_in_a_language_that_puts_the_verb_or_the_denial_last(workspace, sentence, result):
    new = f"Status: accepted\n\n## 関連\n\n{sentence}"
    assert standing(workspace, "Status: accepted", new) == result


@pytest.mark.parametrize("remark", ["ADR-1 wurde durch ADR-12 ersetzt", "ADR-1 已被 ADR-12 取代"])
def test_what_befell_a_third_record_changes_nothing_in_any_order_of_words(workspace, remark):
    assert standing(workspace, f"Status: accepted. {remark}", "Status: accepted") == UNTOUCHED
