import pytest

from memory_support import pattern

MARKINGS = [
    "| **Visibility** | confidential |",
    "| Field | Value |\n|---|---|\n| **Domain** | APP |\n| **Visibility** | confidential |",
    "| Field | Value |\n|---|---|\n| **Domain** | APP |\n| **Visibility** | team only |",
    "**Classification:** internal",
]


def catalog(addition, above):
    second = pattern("APP-ANTI-002", "CANARY").replace(above, f"{addition}\n\n{above}")
    return {"METAPATTERNS.md": f"# Patterns\n\n{pattern('APP-ANTI-001')}{second}"}


@pytest.mark.parametrize("above", ["**Pattern:**", "---"])
@pytest.mark.parametrize("marking", MARKINGS)
def test_a_marking_on_a_later_pattern_keeps_the_catalog_back(workspace, marking, above):
    result = workspace.write(catalog(marking, above)).knowsite("build")
    assert result.code == 3
    assert "METAPATTERNS.md:" in result.said and "CANARY" not in result.said
    assert not workspace.site.exists()


@pytest.mark.parametrize(
    "words",
    [
        "**Visibility:** public",
        "Mark the repository with `visibility: internal` first.",
        "1. Open the settings.\n2. Visibility: internal\n3. Save.",
    ],
)
def test_a_mention_or_a_step_is_no_marking(workspace, words):
    assert list(workspace.write(catalog(words, "---")).entries()) == [
        "APP-ANTI-001",
        "APP-ANTI-002",
    ]
