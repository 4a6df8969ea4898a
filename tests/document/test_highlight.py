import pytest

from knowsite.document.highlight import highlight


@pytest.mark.parametrize("language", ["rust", "Rust", "rust,ignore", "rust{1,3}", "rust:main.rs"])
def test_a_fence_s_options_are_no_part_of_its_language(language):
    assert highlight("let x", language) == '<span class="kd">let</span> x\n'


@pytest.mark.parametrize("language", ["nonesuch", "nonesuch,rust", "{r}", ","])
def test_code_in_an_unknown_language_is_only_escaped(language):
    assert highlight("let x = <b>", language) == "let x = &lt;b&gt;"
