from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowsite.document import Document, Flavour
from knowsite.document.anchors import find_anchor
from knowsite.document.cmark import parse
from knowsite.document.code_names import code_names
from knowsite.document.mentions import find_mentions, link_mentions
from knowsite.document.rendering import line_of
from knowsite.document.text import unescaped


def outline_of(body, **options):
    return Document(body, Flavour(**options)).rendering


def targets(body, **options):
    return [(t.kind, t.text, line_of(t, body)) for t in outline_of(body, **options).targets]


def test_links_have_their_own_line_and_code_holds_none():
    body = (
        "```\n[a](a.md)\n```\n\nFirst\nthen [a](a.md) and <img src='p.png'>\n[web](https://x.org)\n"
    )
    assert targets(body) == [("link", "a.md", 6), ("image", "p.png", 6)]


def test_a_link_by_reference_is_placed_at_its_address():
    assert targets("[a]: gone.md\n\nSee [a].\n") == [("link", "gone.md", 1)]


def test_footnotes_are_not_links():
    assert targets("Said.[^1]\n\n[^1]: Note.\n") == []


def test_links_in_an_admonition_count_only_for_mkdocs():
    body = "!!! note\n\n    See [a](a.md).\n"
    assert targets(body) == []
    assert targets(body, mkdocs=True) == [("link", "a.md", 3)]


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("See ADR-0007, adr 8 and ADR009.", ["ADR-0007", "adr 8", "ADR009"]),
        ("See billing:0007.", ["billing:0007"]),
        ("See prices-are-cents (and `read-only`).", ["prices-are-cents", "read-only"]),
        ("A read-only file, on 2026-01-02, at docs/adr/0001-use-it.md", []),
        ("```\nADR-1\n```\n\n## ADR-2\n\n[ADR-3](https://x.org)", []),
    ],
)
def test_mentions(body, found):
    assert [text for _, text, _ in targets(body)] == found


def test_a_bracketed_id_must_resolve():
    reference = "_global/DECISIONS.md#DEC-2026-01-02-ab12"
    assert targets(f"See [{reference}].") == [("reference", reference, 1)]


def test_anchors_follow_github_and_other_spellings_find_them():
    anchors = outline_of("## Pros & cons\n## Café\n## Café\n<a name='old'></a>\n").anchors
    assert anchors == ("pros--cons", "café", "café-1", "old")
    found = [find_anchor(name, anchors) for name in ("pros-cons", "cafe_1", "cons")]
    assert found == ["pros--cons", "café-1", None]


@pytest.mark.parametrize(
    ("body", "lead"),
    [
        ("One *two*\nthree.\n\nFour.", "One two three."),
        ("## Context\n\nWhy.\n\n## Decision\n\nWhat.\n\nMore.", "What."),
        ("- Tickets: 12\n- Related issue: 3\n\n## Context\n\nWhy: cost.", "Why: cost."),
        ("We will:\n\n- cache\n- retry\n\nLater.", "We will: cache; retry"),
        ("- [Context](#context)\n\n```\ncode\n```\n\nText.", "Text."),
        ("A sentence of some length. " * 40, ("A sentence of some length. " * 11).strip()),
    ],
)
def test_the_lead(body, lead):
    assert outline_of(body).lead == lead


@pytest.mark.parametrize("step", ["> ", "<div dir=ltr>"])
def test_nesting_has_a_limit(step):
    assert outline_of(step * 60 + "<p>x</p>").words
    assert outline_of(step * 5000 + "x").is_too_deep


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a | b\n--- | ---\n1 | 2", "<table>"),
        ("a\n:-:\n1", "<table>"),
        ("See www.example.org", 'href="http://www.example.org"'),
        ("See https://example.org", 'href="https://example.org"'),
        ("Ask team@example.org", 'href="mailto:team@example.org"'),
        ("Ask team&#64;example.org", 'href="mailto:team@example.org"'),
        ("~~gone~~", "<del>gone</del>"),
        ("- [x] done", 'type="checkbox"'),
    ],
)
def test_each_of_githubs_extensions_works_as_the_only_one_in_a_text(text, html):
    assert html in parse(text).html


def test_an_outline_has_the_links_and_anchors_of_the_whole_rendering():
    text = (
        "## One {#first}\n\n[a](a.md#x) ![b](b.png) [[c]] ADR-7 `code`\n\n## Two\n\n"
        '<a name="old"></a><a href="d.md">d</a> [e][r][^1]\n\n```\n[no](no.md)\n```\n\n'
        "[r]: e.md\n[^1]: A [note](f.md).\n"
    )
    outline, whole = Document(text).outline, Document(text).rendering
    assert (outline.targets, outline.anchors) == (whole.targets, whole.anchors)
    assert {"a.md#x", "b.png", "d.md", "e.md", "f.md"} <= {each.text for each in outline.targets}


@given(st.lists(st.sampled_from(["&", "&amp;", "&lt;", "&gt;", "&quot;", "lt;", "#60;", "copy"])))
def test_entities_are_read_once(pieces):
    assert unescaped("".join(pieces)) == unescape("".join(pieces))


@pytest.mark.parametrize(
    ("text", "is_raw"),
    [("`<b>` and 1 < 2\n\n    <i>", False), ("a <b>", True), ("<!-- a -->", True), ("<?a", True)],
)
def test_the_parser_tells_whether_a_text_has_html_of_its_own(text, is_raw):
    assert parse(text).has_raw_html is is_raw


PIECES = ["a", "b_", "é", "7", "٣", "123", "-", "-", ":", " ", "\n", "ADR", "adr", "[[", "]]"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_every_name_that_a_page_would_link_is_found(text):
    offered = []
    link_mentions(text, lambda name, shown: offered.append(name))
    assert [name for name, _ in find_mentions(text)] == offered


@pytest.mark.parametrize("beside", ["", " <b>bold</b>"])
def test_a_path_in_quotes_is_named(beside):
    html = Document(f'It lives in "src/money.py".{beside}').rendering.html
    assert [text for _, text, _ in code_names(html)] == ["src/money.py"]


def test_a_name_comes_once_with_all_its_places():
    html = Document("`a<b>` in src/a.py\n\n```\nsrc/b.py\n```\n\n`a<b>` in src/a.py").rendering.html
    assert list(code_names(html)) == [
        ("code", "a<b>", [html.find("<code>a"), html.rfind("<code>a")]),
        ("prose", "src/a.py", [html.find("src/a"), html.rfind("src/a")]),
    ]


def test_words_are_counted_without_code():
    text = "# One two\n\nThree\nfour, *five*. 日本語です\n\n```\nnot read\n```\n"
    assert Document(text).rendering.words == 8
