from knowsite.analysis.search_words import stop_words


def test_question_words_are_left_out_but_not_the_words_of_the_trade():
    words = set(stop_words("en"))
    assert {"why", "dont", "the"} < words
    assert not words & {"go", "test", "state", "web", "run"}


def test_a_region_takes_its_languages_list_and_an_unknown_language_none():
    assert "onde" in stop_words("pt_BR")
    assert "hvorfor" in stop_words("nb")
    assert stop_words("tlh") == []
