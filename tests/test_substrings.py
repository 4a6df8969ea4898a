from hypothesis import given
from hypothesis import strategies as st

from knowsite.substrings import lines_holding, searchable, total_of

WORDS = ["key", "é", "取代", "a-"]
# Long enough to pass the width of any vector register, and of the short cut for short texts.
texts = st.lists(st.sampled_from([*WORDS, "\n", "k", "ke", "\0", "\ud800", " " * 70])).map("".join)


@given(texts)
def test_a_word_is_found_where_in_finds_it(text):
    assert [word in searchable(text) for word in WORDS] == [word in text for word in WORDS]
    assert total_of(text, WORDS) == sum(map(text.count, WORDS))


@given(texts)
def test_each_line_that_holds_a_word_is_given_once(text):
    lines = list(enumerate(text.split("\n")))
    expected = {word: [at for at, line in lines if word in line] for word in WORDS if word in text}
    assert lines_holding(text, WORDS) == expected
