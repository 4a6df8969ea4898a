import pytest

from knowsite.model.entry import Entry
from knowsite.pages.dependents import is_about_keeping_records


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Record architecture decisions", True),
        ("Recording Architecture Decisions", True),
        ("Use Markdown Architectural Decision Records", True),
        ("Use ADRs to document choices", True),
        ("Record payment decisions in the ledger", False),
        ("Use the ADR slug as its unique ID", False),
        ("Use NPM over Yarn Architectural Decision Records", False),
    ],
)
def test_a_record_about_keeping_records_is_known_by_its_title(title, expected):
    assert is_about_keeping_records(Entry("s", "id", "decision", title, "a.md")) is expected
