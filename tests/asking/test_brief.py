import json

import pytest

from knowsite.document import Document
from support import decision

FILES = {
    "src/billing/vat.py": "",
    "adr/0001-floats.md": decision("Floats", "They drifted.\n", paths="[src/billing/**]"),
    "adr/0002-cents.md": decision(
        "Cents",
        "Integers.\n\n- Round once. <!-- hush -->\n",
        supersedes="[1]",
        review_by="2026-11-20",
    ),
    "adr/0003-wide.md": decision("Wide", "Log everything. " * 40, paths="[src/**]"),
    "adr/0004-other.md": decision("Other", "Kiosks.\n", paths="[web/**]"),
    "adr/0005-idea.md": decision("Idea", "Decimals.\n", status="proposed", supersedes="[2]"),
    "adr/0006-no.md": decision("No", "More kiosks.\n", status="rejected"),
}


def test_it_gives_whole_entries_with_their_past_and_their_doubts(workspace):
    text = workspace.write(FILES).knowsite("brief", "src/billing/vat.py").out
    assert text.startswith(
        "# Cents (0002-cents, accepted, 2026-11-01, stale)\n\n"
        "- Decision, in adr/0002-cents.md\n"
        "- Governs: src/billing/** (inherited)\n"
        "- Needs attention: Its review was due on 2026-11-20.\n"
        "- Tried before: Floats (0001-floats, superseded, 2026-11-01): They drifted.\n"
        "- Put forward to replace it: Idea (0005-idea, proposed, 2026-11-01): Decimals.\n\n"
        "Integers.\n\n- Round once."
    )
    assert "# Wide" in text and "Kiosks" not in text and "hush" not in text


def test_a_query_adds_what_matches_and_what_was_turned_down(workspace):
    result = workspace.write(FILES).knowsite("brief", "src", "--query", "kiosk", "--format", "json")
    answer = json.loads(result.out)
    assert [entry["title"] for entry in answer["entries"]] == ["Cents", "Wide", "Other"]
    assert [entry["title"] for entry in answer["not_in_force"]] == ["No"]


@pytest.mark.parametrize(
    ("budget", "whole", "shortened", "left_out"),
    [(30, 0, 0, 2), (70, 0, 1, 1), (150, 0, 2, 0), (220, 1, 1, 0), (400, 2, 0, 0)],
)
def test_the_budget_shortens_before_it_drops(workspace, budget, whole, shortened, left_out):
    ask = ("brief", "src", "--budget", str(budget))
    text = workspace.write(FILES).knowsite(*ask).out
    assert len(text.encode()) <= 4 * budget
    assert (f"\n{text}".count("\n# "), text.count("- Shortened")) == (whole + shortened, shortened)
    assert "0002-cents" in text and "0003-wide" in text
    answer = json.loads(workspace.knowsite(*ask, "--format", "json").out)
    assert [e["shortened"] for e in answer["entries"]] == [False] * whole + [True] * shortened
    assert len(answer["left_out"]) == left_out


def test_a_huge_entry_gives_its_decision_and_crowds_out_nothing(workspace):
    parts = ("## Context", "Words. " * 9000, "## Decision", "Round up.", "Once.", "## Consequences")
    huge = decision("Huge", "\n\n".join([*parts, "Few."]), paths="[src/billing/vat.py]")
    text = workspace.write(FILES | {"adr/0007-huge.md": huge}).knowsite("brief", "src").out
    assert "\nRound up.\nOnce.\n" in text and "Words" not in text and "Few" not in text
    assert "- Round once." in text


def test_with_no_arguments_it_is_a_digest_by_topic(workspace):
    files = {
        f"adr/{n:04}-r.md": decision(f"Rule {n}", f"We do thing {n}.\n", tags=f"[{'ab'[n % 2]}rea]")
        for n in range(1, 41)
    }
    text = workspace.write(files).knowsite("brief").out
    assert text.startswith("### brea\n\n- Rule 1 (0001-r): We do thing 1.\n- Rule 3 (0003-r)")
    for budget, titles in ((220, 40), (170, 23)):
        text = workspace.knowsite("brief", "--budget", str(budget)).out
        assert len(text.encode()) <= 4 * budget and text.count("- Rule") == titles
        assert all(f"{n:04}-r" in text for n in range(1, 41))


def test_an_amendment_comes_with_what_it_amends(workspace):
    later = decision("Yen", "Yen have no cents.\n", amends="[2]")
    text = workspace.write(FILES | {"adr/0007-yen.md": later}).knowsite("brief", "src").out
    assert text.index("- Amended by: Yen") < text.index("Yen have no cents") < text.index("# Wide")


@pytest.mark.parametrize("command", ["brief", "brief --query star --budget 150", "show a"])
def test_text_does_not_turn_into_markup(workspace, command):
    body = "## Decision\n\nWe star \\*x\\* and \\<!-- y -->.\n\n```\n# code\n```\n\n## More\n\n"
    workspace.write({"adr/a.md": decision("Use List<T>", body + "Words. " * 200)})
    shown = Document(workspace.knowsite(*command.split()).out)
    assert "We star *x* and <!-- y -->." in shown.body().text and not shown.comments
    assert "code" not in [heading.text for heading in shown.headings]
    assert "List<T>" not in shown.text
