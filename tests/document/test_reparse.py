from hypothesis import given, settings
from hypothesis import strategies as st

from knowsite.document import Document, Flavour
from knowsite.document.cmark import parse
from knowsite.document.reparse import reparsed

LINES = [
    *("", "", "# Title", "## Context", "## Context", "  ## Inside", "Text", "===", "---"),
    *("- item", "  more", "> quote", "```", "    code", "| a |", "|---|", "<div>", "`<T>`"),
    *("[a]", "[b](b.md)", "[a]: a.md", "[^1]", "[^1]: Note.", "<https://example.org>", "\r"),
    *("<!-- c", "-->", "[a", "]: z.md", "!!! note", "$x$", '<h2 data-sourcepos="4:1-4:9">'),
]


def test_a_body_below_its_header_is_not_parsed_again():
    before = ["# Title", "- Status: accepted", "- See [it](a.md)", "", "## Context", "- [a]"]
    before += ["", "[a]: a.md"]
    after = ["", "", *before[2:]]
    parsed = reparsed(parse("\n".join(before), positions=True), before, after)
    assert parsed == parse("\n".join(after), positions=True)


@settings(max_examples=1500)
@given(
    st.lists(
        st.tuples(st.sampled_from(LINES), st.sampled_from([None, "", "", *LINES])), max_size=4
    ),
    st.lists(st.sampled_from(LINES), max_size=5),
)
def test_a_part_is_what_it_would_be_alone(top, rest):
    rest = ["## Decision", *rest]
    whole = Document("\n".join([*(line for line, _ in top), *rest]), Flavour(fragment=True))
    body = "\n".join([*(line if new is None else new for line, new in top), *rest])
    assert whole.part(body).rendering == Document(body, Flavour(fragment=True)).rendering
