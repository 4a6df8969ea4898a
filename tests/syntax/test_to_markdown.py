"""Markdown that is made from a tree reads back as the same page, on GitHub and in MkDocs."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import Markdown

from knowsite.document import Document, Flavour
from knowsite.document.finish import finish
from knowsite.publish.export.configuration import EXTENSIONS, OPTIONAL_EXTENSIONS
from knowsite.syntax.elements import all_text, load
from knowsite.syntax.to_markdown import to_markdown

ALL = EXTENSIONS | OPTIONAL_EXTENSIONS | {"toc": {}}
MKDOCS = Markdown(extensions=list(ALL), extension_configs=ALL)


def tree(text):
    return load(Document(f"{text}\n", Flavour(fragment=True)).body().html)


@pytest.mark.parametrize(
    "text",
    [
        "snake_case, a * b, [1], R&D, a < b, ~5 ms, $5 or $HOME, C:\\Users, {a} and #3!",
        "Two\nlines, and a  \nbreak.",
        "**Bold _and_ more**, *stress*, ~~gone~~, `List<T>` and `` `a` ``.",
        "## A heading in C#\n\n***\n\n> A quote.\n>\n> - With a list",
        "- a\n  - b\n- [x] c\n- [ ] d\n\n+ Another list",
        "3. a\n   ```sh\n   x\n   ```\n4. b",
        "- a\n\n  More.\n\n- b",
        "| a | b |\n| --- | --: |\n| `x\\|y` | y\\|z<br>$n$ |",
        "A[^n].\n\n[^n]: Note.\n\n    And more.",
        "> [!WARNING]\n> Mind the gap.",
        "> [!TIP] Its own title\n> Text.",
        "So $a_1 * b$ and $`2 \\cdot x`$s.\n\n```math\n\\sum_i x_i\n```",
        "```mermaid\ngraph TD; a --> b\n```",
        "[A](a.md#b), ![a \\[map\\]](map.png) and <https://example.org/a_b>.",
        "<details><summary>More</summary>\n\nText\n\n</details>",
        "1986\\. A year\n\\- and \\*no\\* list, &lt;b> or [link\\](a).",
    ],
)
def test_markdown_that_is_written_plainly_comes_back_as_it_was(text):
    assert to_markdown(tree(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "## A heading\n\n```python\nprint(1)\n```\n\n```mermaid\na --> b\n```",
        "So $a_1$.\n\n```math\nx = y\n```",
        "> [!NOTE]\n> Text.\n\n- [x] Done",
    ],
)
def test_a_drawn_page_gives_the_same_markdown_as_its_body(text):
    assert to_markdown(load(finish(tree(text))[0])) == text


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("Text:\n* a\n  * b\n* c", "Text:\n\n- a\n    - b\n- c"),
        ("3. a\n   ```sh\n   x\n   ```\n4. b", "3. a\n\n    ```sh\n    x\n    ```\n\n4. b"),
        ("|a|b|\n|-|-:|\n|`x`|y\\|z|", "| a | b |\n| --- | --: |\n| `x` | y\\|z |"),
        ("A[^n].\n\n[^n]: Note.", "A[^n].\n\n[^n]: Note."),
        ("snake_case, __bold__ <!-- hidden -->& `List<T>`", "snake_case, **bold** & `List<T>`"),
        ("<script>alert(1)</script>", "&lt;script>alert(1)&lt;/script>"),
        ("*a*{onclick=x}", "*a*\\{onclick=x}"),
        ("`<br>`<span>`<b>`</span>", "`<br>`<code>&lt;b></code>"),
        ("<dl><dt>A<dd>b</dd><div><dt>C<dd>d</div></dl>", "- **A:** b\n- **C:** d"),
        ("1986\\. A year", "1986\\. A year"),
        ("> [!CAUTION]\n> So $a$.", '!!! danger "Caution"\n\n    So `a`.'),
        ("<details><summary>More</summary>\n\nText\n\n</details>", '??? note "More"\n\n    Text'),
        (
            '<table><tr><td rowspan="2">a<td>b<tr><td><p>c<p>d</table>',
            "|  |  |\n| --- | --- |\n| a | b |\n|  | c<br>d |",
        ),
    ],
)
def test_markdown_for_mkdocs(written, wanted):
    assert to_markdown(tree(written), mkdocs=True) == wanted


PIECES = [
    *'*_`\\[]()!<>&#|{}:~=-+ \n\t"',
    *("a", "b c", "1. ", "- ", "> ", "\n\n", "\n  ", "\n    ", "**", "``", "\n```\n", "\n~~~\n"),
    *("<script>", "</script>", "<img src=x onerror=y>", "<!--", "-->", "<b>", "</b>", "<code>"),
    *("<div>", "&lt;", "&amp;", "{onclick=y}", "[a](b)", "![a](b)", "\n|a|b|\n|-|-|\n|", "!!! x"),
    *("<pre>", "<h2>", "<li>", "<br>", "[TOC]", "`<img src=x onerror=y>`", "# ", "*a*", "~~"),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_text_stays_text(text):
    before = tree(text)
    in_mkdocs = load(MKDOCS.reset().convert(to_markdown(before, mkdocs=True)))
    for after in (tree(to_markdown(before)), in_mkdocs):
        assert "".join(all_text(after).split()) == "".join(all_text(before).split())
        for element in after.iter():
            assert element.tag != "script"
            assert not any(name.startswith("on") for name in element.attrib)


def test_footnotes_with_like_labels_stay_apart():
    written = to_markdown(
        tree("A[^a.b] B[^a-b] C[^注]\n\n[^a.b]: One\n\n[^a-b]: Two\n\n[^注]: Three")
    )
    assert [note.split()[0] for note in map(all_text, tree(written).iter("li"))] == [
        *("One", "Two", "Three")
    ]


def test_a_comment_in_a_formula_does_not_take_its_next_line():
    assert (
        to_markdown(tree("So $$a = 5\\% % note\nc = d$$ holds.")) == "So $$a = 5\\% c = d$$ holds."
    )
