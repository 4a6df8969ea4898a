import pytest

from knowsite.analysis.search_words import parts_of


@pytest.mark.parametrize(
    ("identifier", "parts"),
    [
        ("delivered_at", "delivered at"),
        ("StateMachine", "State Machine"),
        ("HTTPServer.max_age", "HTTP Server max age"),
        ("__init__", "init"),
        ("auth0", "auth0"),
        ("größe", "größe"),
    ],
)
def test_an_identifier_divides_at_punctuation_and_at_a_change_of_case(identifier, parts):
    assert parts_of(identifier) == parts.split()
