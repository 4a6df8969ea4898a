import pytest

from knowsite.document import Document


def read(text):
    document = Document(text)
    values = {f.name: f.text if f.items is None else list(f.items) for f in document.front.fields}
    return (
        values,
        document.source_without(),
        [(p.line, p.kind) for p in document.problems if p.kind != "not-yaml"],
    )


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("Money: integer cents", "Money: integer cents"),
        ("0010", "0010"),
        ("accepted   # proposed | accepted", "accepted"),
        ("C# or F#", "C# or F#"),
        ('"Issue #12: \\"caf\\u00e9\\""  # why', 'Issue #12: "café"'),
        ("'It''s here'", "It's here"),
        ('"Fast" is relative', '"Fast" is relative'),
        ("[WIP] Queues", "[WIP] Queues"),
        ("“Curly”", "Curly"),
        ("[**/*.rs, src/[ab].rs]  # governed", ["**/*.rs", "src/[ab].rs"]),
        ("[\"a, b\", src/*.{c,h}, 'd']", ["a, b", "src/*.{c,h}", "d"]),
        ("[]", []),
        ("[\n  a,  # first\n  b,\n]", ["a", "b"]),
        ("\n  - a  # first\n  # none\n  - 'b: c'", ["a", "b: c"]),
        ("\n- a\n- b", ["a", "b"]),
        (">-\n  One # two\n\n  three.", "One # two three."),
        ("One\n  two", "One two"),
        ("\n  team: core\n  size: 4", "team: core size: 4"),
        ("Shown <!-- hidden -->", "Shown"),
    ],
)
def test_values(written, value):
    values, body, findings = read(f"---\nkey: {written}\nnext: 1\n---\nBody.\n")
    assert (values, body, findings) == ({"key": value, "next": "1"}, "Body.\n", [])


@pytest.mark.parametrize(
    "text",
    [
        "\n\n---\ntitle: A\n---\nBody.",
        "<!-- licence -->\n---\ntitle: A\n---\nBody.",
        "--- \n\n# a comment\n\ntitle : A\n\n...\nBody.",
        "---\n  title:\tA\n---\nBody.",
        '+++\ntitle = "A"\n+++\nBody.',
    ],
)
def test_ways_to_open_and_close(text):
    values, body, findings = read(text)
    assert (values, body, findings) == ({"title": "A"}, "Body.", [])
    assert Document(text).front.body_start + 1 == text.count("\n") + 1


@pytest.mark.parametrize("rest", ["\n# Head\n\nText.\n", "\nText.\n\n---\n\nMore.\n"])
def test_an_unclosed_block_is_reported_and_keeps_the_body(rest):
    values, body, findings = read(f"---\ntitle: A\n{rest}")
    assert (values, body) == ({"title": "A"}, rest)
    assert findings == [(1, "front-matter")]


@pytest.mark.parametrize("text", ["---\n\nJust prose.\n\n---\n", "---\n# Title\n\nProse.\n\n---\n"])
def test_a_horizontal_rule_is_not_front_matter(text):
    values, body, findings = read(text)
    assert (values, body, findings) == ({}, text, [])


def test_a_line_without_a_key_is_reported():
    values, _, findings = read("---\ntitle: A\nstatus accepted\n---\n")
    assert (values, findings) == ({"title": "A"}, [(3, "front-matter")])


ALIASES = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30)
)


@pytest.mark.parametrize(
    "block", [ALIASES, f"a: {'[' * 20_000}{']' * 20_000}\n", f"a: {'x' * 300_000}\n"], ids=len
)
def test_past_a_limit(block):
    text = f"---\n{block}---\n"
    assert (Document(text).is_readable, read(text)[2]) == (False, [(2, "limit")])
