import string
from pathlib import Path

import pytest
from pygments.lexer import RegexLexer
from pygments.lexers import find_lexer_class_by_name
from pygments.token import Name, Text

from knowsite.document.ascii_lexer import for_ascii
from knowsite.document.highlight import highlight

GREEK = "".join(map(chr, range(ord("α"), ord("ω") + 1)))
CODE = (
    " ".join(f"{c} a{c}b {c}{c}1" for c in string.printable)
    + (Path(__file__).parents[1] / "support.py").read_text()[:2000]
)


@pytest.mark.parametrize(
    "language", ["python", "javascript", "typescript", "csharp", "kotlin", "scala", "json"]
)
def test_ascii_code_gives_pygments_own_tokens(language):
    code, kind = CODE.encode("ascii", "ignore").decode(), find_lexer_class_by_name(language)
    assert list(for_ascii(kind)().get_tokens(code)) == list(kind().get_tokens(code))


def test_a_long_class_is_cut_and_its_ranges_stay_whole():
    rules = [(rf"[x-{GREEK}-\uffff]+|[\u0100-{GREEK}]", Name), (r"(?s).", Text)]
    whole = type("Whole", (RegexLexer,), {"tokens": {"root": rules}})
    assert list(for_ascii(whole)(ensurenl=False).get_tokens("yzaβ")) == [
        (Name, "yz"),
        (Text, "a"),
        (Text, "β"),
    ]


def test_other_code_keeps_its_letters():
    assert '<span class="nf">größe</span>' in highlight("def größe(): pass\n", "python")
