from datetime import date

import pytest

from knowsite.document import Document
from knowsite.formats.patterns.amending import Amendment
from knowsite.formats.patterns.assessment import CatalogScore, assessed
from knowsite.formats.patterns.model import Evidence
from memory_support import TODAY, pattern

DAY = date(2026, 11, 30)


def after(workspace, text, *command):
    result = workspace.write({"METAPATTERNS.md": text}).knowsite(*command)
    assert result.code == 0, result.said
    return (workspace.root / "METAPATTERNS.md").read_text()


@pytest.mark.parametrize("closing", ["", " ##", " <!-- ours -->"])
def test_archiving_and_restoring_change_the_title_and_the_total(workspace, closing):
    text = "# P\n\n**Total patterns:** `1`\n\n" + pattern("APP-ANTI-001", "A *b*", "Do.")
    text = text.replace("*b*", f"*b*{closing}")
    archived = after(workspace, text, "mark", "APP-ANTI-001", "deprecated")
    assert archived == text.replace("`1`", "`0`").replace("*b*", f"*b* (Archived: {TODAY})")
    assert after(workspace, archived, "mark", "APP-ANTI-001", "accepted") == text


def test_a_validation_is_written_as_the_other_fields_are(workspace):
    text = "## APP-ANTI-001: T\n\n| Field | Value |\n|-|-|\n|*Created*|2026-01-01|\n"
    assert after(workspace, text, "confirm", "APP-ANTI-001") == (
        f"{text}|*Last validated*|{TODAY}|\n"
    )


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("*Last updated: 1 May*", "*Last updated: 2026-11-30*"),
        (
            "| A | B |\n|-|-|\n|Last updated|**x**|",
            "| A | B |\n|-|-|\n|Last updated|**2026-11-30**|",
        ),
        (
            "**Last updated:** x · **Total patterns:** 1 <!-- total patterns: 1 -->",
            "**Last updated:** 2026-11-30 · **Total patterns:** 3 <!-- total patterns: 1 -->",
        ),
        (
            "Confidence distribution: **1** Anecdote.",
            "Confidence distribution: **2** Anecdote, 1 Pattern.",
        ),
        ("```\nTotal patterns: 1\n```", "```\nTotal patterns: 1\n```"),
    ],
)
def test_a_header_keeps_its_markup(before, expected):
    rest = "\n\n" + pattern("APP-ANTI-001")
    amendment = Amendment(Document(before + rest))
    amendment.restate_header(CatalogScore(3, {}, {"ANECDOTE": 2, "PATTERN": 1}), DAY)
    assert amendment.text == expected + rest


@pytest.mark.parametrize("item", ["Seen.", "Seen. <!-- a\n   b -->", "Seen in `a\n   b`"])
def test_evidence_goes_below_the_whole_of_the_last_item(workspace, item):
    text = (
        "## APP-ANTI-001: T\n**Consumers:** [Amp]\n**Evidence:**\n"
        f"3) Amp (2026-11-01): {item}\n**Implication:** Stop.\n"
    )
    [known] = assessed(workspace.write({"METAPATTERNS.md": text}).entries().values())
    amendment = Amendment(Document(text))
    amendment.add_evidence(known, [Evidence("Gear", DAY, "Again")])
    expected = text.replace("[Amp]", "[Amp, Gear]")
    assert amendment.text == expected.replace("**Imp", "4) Gear (2026-11-30): Again\n**Imp")


def test_evidence_goes_to_the_pattern_and_not_to_its_heading_in_the_index(workspace):
    index = "## Index\n\n### APP-ANTI-001: Title\n\nSee below.\n\n"
    text = index + pattern("APP-ANTI-001")
    [known] = assessed(workspace.write({"METAPATTERNS.md": text}).entries().values())
    amendment = Amendment(Document(text))
    amendment.add_evidence(known, [Evidence("Gear", DAY, "Again")])
    assert amendment.text == text.replace("Seen.\n", "Seen.\n2. Gear (2026-11-30): Again\n")
