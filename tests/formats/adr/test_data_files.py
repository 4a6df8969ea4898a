"""A proposal's fields in a YAML file beside its page."""

from datetime import date

import pytest

PAGE = "# Queues\n\n## Motivation\n\nJobs pile up.\n\n## Drawbacks\n\nOne more service.\n"


def proposals(workspace, old, new="status: implemented\n", page=PAGE):
    return workspace.write(
        {
            "keps/107-poll/README.md": page,
            "keps/107-poll/kep.yaml": f"creation-date: 2025-02-01\n{old}",
            "keps/109-push/README.md": "# Push\n\n## Motivation\n\nPolling is slow.\n",
            "keps/109-push/kep.yaml": f"---\ncreation-date: 2026-02-01\n{new}",
        }
    )


@pytest.mark.parametrize(
    ("word", "status"),
    [("provisional", "proposed"), ("implementable", "accepted"), ("withdrawn # sadly", "rejected")],
)
def test_its_status_date_and_authors(workspace, word, status):
    proposals(workspace, f'status: {word}\nstage: beta\nauthors:\n  - "@platform-team"\n')
    entry = workspace.entries()["107-poll"]
    assert (entry.status, entry.date, entry.authors) == (
        status,
        date(2025, 2, 1),
        ("@platform-team",),
    )
    assert workspace.findings() == []


def test_what_it_replaces(workspace):
    new = (
        "status: implemented\nreplaces:\n  - /keps/107-poll\n  - /keps/3456-left-in-the-template\n"
    )
    proposals(workspace, "status: implemented\n", new)
    assert workspace.entries()["107-poll"].status == "superseded" and workspace.findings() == []


def test_the_page_s_own_status_wins(workspace):
    proposals(
        workspace, "status: provisional\n", page=PAGE.replace("\n", "\n\nStatus: rejected\n", 1)
    )
    assert workspace.entries()["107-poll"].status == "rejected"


def test_a_status_that_is_not_understood_is_reported_in_its_file(workspace):
    proposals(workspace, "status: provisional|implemented|rejected\n")
    assert workspace.entries()["107-poll"].unclear
    assert workspace.findings() == [("keps/107-poll/kep.yaml", 2, "unusual-status")]


def test_a_private_one_takes_its_record_with_it(workspace):
    proposals(workspace, "taxonomy: lore\nstatus: rejected\nauthors: [night-shift]\n")
    assert workspace.knowsite("check").code == 3
    listed = workspace.knowsite("list", "--format", "json", "--on-private", "withhold")
    assert listed.code == 0 and "107-poll" not in listed.out and "night-shift" not in listed.out
