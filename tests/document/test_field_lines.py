import re
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from knowsite.document import field_lines

PIECES = [
    *("Status", "Taxonomy", "Date", "lore", "accepted", "read-only", " ", " ", "- ", "> ", ". "),
    *(":", "：", "**", "_", "`", "<b>", "</b>", " - ", " – ", " — ", " · ", " | ", "<br>", "✅"),
]


@settings(max_examples=2000)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_a_line_that_is_passed_over_holds_no_field(line):
    quick = field_lines.line_fields(line, 0)
    with patch.object(field_lines, "_SIGN_OF_A_FIELD", re.compile("")):
        assert quick == field_lines.line_fields(line, 0)
