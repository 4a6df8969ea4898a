from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowsite.document import Document, Flavour
from knowsite.document.finish import finish, linked


def simple_html(text):
    return Document(text, Flavour(fragment=True)).body().html


def plain_text(text):
    return Document(text).body().text


@pytest.mark.parametrize(
    "text",
    [
        "Return List<T> here",
        "Return Vec<Table> and Option<B> here",
        "Avoid the <script> tag, and read on",
        "Set <title> or <textarea> first",
        "Run it for <host> at <time>",
        "Starts with <?php and ends",
    ],
)
def test_unknown_tags_show_as_text(text):
    assert plain_text(text) == text


def test_html_that_github_shows_is_kept():
    html = simple_html(
        "<details open><summary>More</summary>\n\nPress <kbd>q</kbd><BR>\n</details>"
    )
    assert html.startswith('<details open=""><summary>More</summary>')
    assert "<kbd>q</kbd><br>" in html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[go](javascript:run())", "<p><a>go</a></p>"),
        ("[go](JaVa&#115;cript&#58;run())", "<p><a>go</a></p>"),
        ("[go][x]\n\n[x]: vbscript:run", "<p><a>go</a></p>"),
        ("[go](data:text/html,x)", "<p><a>go</a></p>"),
        ('<img src="a.png" onerror="run()" alt="<b>">', '<p><img src="a.png" alt="&lt;b&gt;"></p>'),
        ('<p id="__config" class="md-header" style="position:fixed">x</p>', "<p>x</p>"),
        ("a <!-- aside --> b", "<p>a  b</p>"),
    ],
)
def test_nothing_runs_or_restyles(text, html):
    assert simple_html(text).strip() == html


@pytest.mark.parametrize(
    "text",
    [
        "a <!-- CANARY --> b",
        "a <!-- CANARY -- CANARY --> b",
        "a <!-- CANARY\n\nCANARY --> b",
        "> <!-- CANARY\n> CANARY\n> -->\n\nb",
        "- a\n\n    <!-- CANARY -->\n\nb",
        "a ` tick\n\n<!-- CANARY -->\n\nb `",
        "b\n\n<!-- CANARY, never closed\nCANARY",
    ],
)
def test_comments_are_emptied_and_lines_keep_their_numbers(text):
    blanked = Document(text).source_without()
    assert "CANARY" not in blanked
    assert blanked.count("\n") == text.count("\n")
    assert plain_text(text).rstrip(" `").endswith("b")
    assert "--" not in plain_text(text)


@pytest.mark.parametrize(
    "text", ["`<!-- kept -->`", "```xml\n<!-- kept -->\n```", "Sample:\n\n    <!-- kept -->\n"]
)
def test_comments_in_code_stay(text):
    assert "<!-- kept -->" in plain_text(text)


class Echo:
    def link(self, element):
        return [element]

    def image(self, address):
        return address or None

    def mention(self, name, element):
        return [element]


PIECES = [
    *("<script>", "</script>", "<svg>", "<style>", "<img src=x ", "onerror=run() ", "<a href='"),
    *("<h2 ", "</h2>", "<pre>", "</pre>", "<code>", "title='", "'", '"', ">", "<", "<!--", "-->"),
    *("ADR-1", "\n\n", "# ", "```\n", "[x](", ")", "![", "]", "> [!NOTE]\n", "- [x] ", "&quot;"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_finishing_never_brings_a_script_back(text):
    seen = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: seen.extend([tag, *dict(attributes)])
    parser.feed(finish(linked(simple_html(text), Echo()))[0])
    assert not {"script", "style", "svg", "onerror"} & set(seen)


@pytest.mark.parametrize(
    "text",
    ["<javascript:alert(1)>", "`<T>` [a](javascript:alert(1))", "`<T>` [a](data:text/html,a)"],
)
def test_a_dangerous_address_goes_where_no_html_is_written(text):
    assert "href" not in simple_html(text)


@pytest.mark.parametrize("opening", ["> ", "- ", "1. "])
def test_deep_nesting_is_refused_where_no_html_is_written(opening):
    assert not Document(f"{opening * 65}`<T>`").is_readable
    assert Document(f"{opening * 64}`<T>`").is_readable
