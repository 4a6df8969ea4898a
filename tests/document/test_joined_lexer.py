from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name

from knowsite.document.joined_lexer import join_rules

ROOT = Path(__file__).parents[2]
LANGUAGES = (
    *("rust", "python", "go", "java", "javascript", "typescript", "csharp", "kotlin", "bash"),
    *("sql", "toml", "ini", "css", "html", "xml", "diff", "docker", "protobuf", "markdown"),
)
PIECES = (
    *("fn", "def", "class", "import", "SELECT", "x", "Vec", "é", "0x1f", "1.5e3", "r#", "'a"),
    *("/*", "*/", "//", "#", "<!--", "-->", "<<EOF", "EOF", "${", "$(", 'f"', '"""', "```", "\\"),
    *"\"'`{}[]()<>=:;,.!@$%&*+-/ \t\n\n\0",
)


@pytest.fixture(scope="module", params=LANGUAGES)
def lexers(request):
    plain, joined = (get_lexer_by_name(request.param) for _ in range(2))
    join_rules(joined)
    assert "get_tokens_unprocessed" in vars(joined)
    return plain, joined


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), min_size=10, max_size=60).map("".join))
def test_broken_code_gives_pygments_own_tokens(lexers, code):
    plain, joined = lexers
    assert list(joined.get_tokens(code)) == list(plain.get_tokens(code))


@pytest.mark.parametrize("file", ["pyproject.toml", "README.md", "tests/support.py", ".ci/run"])
def test_real_text_gives_pygments_own_tokens(lexers, file):
    plain, joined = lexers
    code = (ROOT / file).read_text()[:3000]
    assert list(joined.get_tokens(code)) == list(plain.get_tokens(code))


@pytest.mark.parametrize("language", ["yaml", "json", "c", "console"])
def test_a_lexer_with_a_loop_of_its_own_keeps_it(language):
    lexer = get_lexer_by_name(language)
    join_rules(lexer)
    assert "get_tokens_unprocessed" not in vars(lexer)
