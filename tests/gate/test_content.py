import pytest

from knowsite.gate.content import PUBLIC_CLASSES, declared_in_bytes, is_plainly_unmarked


def line_of(text, name="note.md"):
    data = text.encode() if isinstance(text, str) else text
    found = declared_in_bytes(data, name, {*PUBLIC_CLASSES, "handbook"})
    assert not (found and is_plainly_unmarked(data))
    return found and found.line


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("taxonomy: lore", 2),
        ("TAXONOMY : 'Lore' # mine", 2),
        ('"taxonomy": [world, lore]', 2),
        ("taxonomy:\n  - world\n  - lore", 2),
        ("taxonomy: >-\n  lore", 2),
        ("taxonomy: !!str lore", 2),
        ("taxonomy: world\ntaxonomy: lore", 3),
        ("meta:\n  deep:\n    - taxonomy: lore", 4),
        ("meta: {a: b, taxonomy: lore}", 2),
        ("title: a: b\nmeta: {a: b, taxonomy: lore}", 3),
        ("class: &c lore\ntaxonomy: *c", 3),
        ('"\\x74axonomy": "\\x6core"', 2),
        ("? taxonomy\n: lore", 2),
        ("taxonomy: {class: lore}", 2),
        ("taxonomy:lore", 2),
        ("title: x\ntaxonomy lore", 3),
        ("taxonomy：lore", 2),
        ("taxo\u200bnomy: lo\u200bre", 2),
        ("taxonomy:\u00a0lore", 2),
        ("taxonmy: lore", 2),
        ("Taxnoomy: Lore", 2),
        ("taxomony: [lore]", 2),
        ("owner: @ops\ntaxonmy:\n  - lore", 3),
        ("taxonomies: lore", 2),
        ("tаxonomy: lore", 2),
        ("tags: [ops, 'taxonomy:lore']", 2),
        ("taxonomy: lroe", 2),
        ("taxonomy: world-ish", 2),
        ("taxonomy: world\n  of mine", 2),
        ("taxonomy: [world, secret]", 2),
        ("taxonomy:", 2),
        ("owner: @ops\ntaxonomy: secret", 3),
        ("visibility: private", 2),
        ('Visibility: "PRIVATE"', 2),
        ("visiblity: private", 2),
        ("title: x: y\nvisibility:private", 3),
        ("summary: |\n  ---\n  text\nvisibility: private", 5),
    ],
)
def test_front_matter_declares(keys, line):
    assert line_of(f"---\n{keys}\n---\n# Title\n") == line


@pytest.mark.parametrize(
    ("layout", "line"),
    [
        ("\ufeff---\r\nKEY\r\n---\r\n", 2),
        ("---\rKEY\r---\r", 2),
        ("\n\n---\nKEY\n---\n", 4),
        ("<!-- a\nb -->\n---\ntitle: x\n\nKEY\n---\n", 6),
        ("\n<!-- a -->\n---\nKEY\n\n# Never closed\n", 4),
        ("---\ntitle: x\n---\n\n---\nKEY\n\n# Never closed\n", 6),
        ("--- \nKEY\n...\n", 2),
        ("    ---\n    KEY\n    ---\n", 2),
        ("---\ntitle: x\nKEY\n\n# Never closed\n", 3),
        ("---\ntitle: x\n---\n\n---\nKEY\n---\n", 6),
        ("---\ntitle: x\n---\nKEY\n---\n", 4),
        ("# Title\n\n---\ntitle: x\nKEY\n---\n", 5),
        ("title: x\nKEY\n\n# No rules\n", 2),
    ],
)
@pytest.mark.parametrize(
    "key", ["taxonomy: lore", "taxonmy: lore", "taxonomy: x", "visibility: private"]
)
def test_wherever_the_block_stands(layout, line, key):
    assert line_of(layout.replace("KEY", key)) == line


@pytest.mark.parametrize(
    "text",
    [
        '+++\ntaxonomy = "lore"\n+++\n',
        '+++\n[extra]\ntaxonomy = [\n  "world",\n  "lore",\n]\n+++\n',
        '+++\nextra.taxonomy = "secret"\n+++\n',
        '+++\nextra = { a = 1, visibility = "private" }\n+++\n',
        '{"title": "x", "taxonomy": "lore"}\n# Title\n',
        '{\n\t"title": "x",\n\t"taxonomy": "secret"\n}\n# Title\n',
        ';;;\n"title": "x", "visibility": "private"\n;;;\n',
        '---json\n{"taxonmy": "lore"}\n---\n',
    ],
)
def test_toml_and_json_front_matter(text):
    assert line_of(text)


@pytest.mark.parametrize(
    "body",
    [
        "taxonomy: lore",
        "Some text.\ntaxonomy: lore\nMore text.",
        "Some text.\n    taxonomy: lore",
        "**Taxonomy:** lore",
        "* __Taxonomy__: `Lore`  ",
        "1. Taxonomy: 🔒 lore (do not share)",
        "**Taxonomy:** lore — ops only",
        "Taxonomy: skills, lore",
        "**Status:** accepted · **Taxonomy:** lore",
        "**Status:** accepted **Taxonomy:** lore",
        "Status: accepted<br>Taxonomy: lore",
        "> taxonomy: lore",
        "<!-- taxonomy: lore -->",
        "<!--     taxonomy: lore -->",
        "<!--\n\ttaxonomy: lore\n-->",
        "<!--\n\n        owner: ops\n        visibility: private\n\n    -->",
        "<!-- About this record\n\n    taxonomy: lore\n-->",
        "{% comment %}\n    taxonomy: lore\n{% endcomment %}",
        "\t{% comment %}\n\ttaxonomy: lore\n\t{% endcomment %}",
        "taxonomy:: lore",
        "**Taxonomy:** products",
        "Knowledge taxonomy: lore (ops only)",
        "| Tags | Team |\n|---|---|\n| `taxonomy:lore` | ops |",
        ":taxonomy: lore",
        'taxonomy = "lore"',
        "| Field | Value |\n|---|---|\n| **Taxonomy** | lore |",
        "| Status | Taxonomy |\n|---|---|\n| accepted | lore |",
        "<tr><th>Taxonomy</th><td>lore</td></tr>",
        '<meta content="lore" name="taxonomy">',
        "## Taxonomy\n\nlore\n\n## Context",
        "taxonomy:\n- world\n- lore",
        "- [DEC-2026-11-10-aa01] Text. #Taxonomy:Lore #added:2026-11-10",
        "- [DEC-2026-11-10-aa01] Text\n  goes on. #taxonomy:lore",
        "    - [DEC-2026-11-10-aa01] Text. #taxonomy:lore",
        "+ Text with `code`. #taxonomy:lore",
        "- Text (#taxonomy:lore)",
        "#ops #taxonomy:lore",
        "- Status: accepted\n- Visibility: private",
        "- Status: accepted\n- Taxonomy: lore — for ops only",
        "**Status:** accepted\n**Taxonmy:** lore",
        '- Kontext metadata: {"a": 1, "visibility": "private"}',
        "- item\n\n    taxonomy: lore",
        "!!! note\n\n    taxonomy: lore",
        "```\nnever closed\ntaxonomy: lore",
        "```yaml\na: b\n```\ntaxonomy: lore\n```\nc\n```",
        "```inline``` text\ntaxonomy: lore\n```",
    ],
)
def test_the_body_declares(body):
    assert line_of(f"# Title\n\n{body}\n")


@pytest.mark.parametrize(
    "text",
    [
        "---\ntaxonomy: World\ntags: [lore]\nvisibility: public\n---\n",
        "---\ntaxonomy: [skills, handbook] # both\ntitle: lore\n---\n",
        "---\ntitle: a: b\ntaxonomy: 'mission'\ntags:\n  - lore\n---\n",
        '---\ntitle: "taxonomy: lore"\nsummary: Mark it, taxonomy: lore, and go\n---\n',
        "---\ntitle: Use {taxonomy: lore} there\n---\n",
        "---\nsummary: >\n  About lore and its\n  taxonomy: a way of classing\n---\n",
        "---\ntitle: x: y\nsummary: >\n  The lore\n  taxonomy explained\n---\n",
        "---\nkind: lore\ncategory: lore\neconomy: lore\n---\n",
        '+++\ntaxonomy = "world"\n[taxonomies]\ntags = ["lore"]\n+++\n',
        "---\ntaxonomies:\n  tags: [lore]\n---\n",
        '---\nlore:\n  address: "seat:lore/a.md"\n  position: "ops@core"\n---\n',
        "---\ntitle: Open\n\n# Title\n\nTaxonomy: the science of classing.\n",
        "# T\n\nFiles with taxonomy: lore stay private.\n",
        "# T\n\nFiles marked\ntaxonomy: lore are never published.\n",
        "# T\n\nThose marked\ntaxonomy: lore, which we keep apart, stay.\n",
        "# Why taxonomy: lore is private\n",
        "# T\n\n`taxonomy: lore`\n\n- `taxonomy: lore`\n",
        "# T\n\n- Tag it `#taxonomy:lore` to hide it.\n",
        "# T\n\n- One.\n\nAdd #taxonomy:lore to a bullet.\n",
        "# T\n\n- See [this](#taxonomy:lore) and #taxonomy:lorem.\n",
        "# T\n\n~~~\ntaxonomy: lore\n~~~\n",
        "# T\n\n````md\n```\ntaxonomy: lore\n```\n- a #taxonomy:lore\n````\n",
        "# T\n\n1. Write:\n   ```\n   ---\n   visibility: private\n   ---\n   ```\n",
        "# T\n\n> ```\n> taxonomy: lore\n> ```\n",
        "# T\n\nLike so:\n\n    ---\n    taxonomy: lore\n    ---\n",
        "# T\n\n- Like so:\n\n      taxonomy: lore\n",
        "# T\n\n<pre>\ntaxonomy: lore\n</pre>\n\n<p><code>taxonomy: lore</code></p>\n",
        "# T\n\n| Taxonomy | Meaning |\n|---|---|\n| lore | private |\n| world | public |\n",
        "# T\n\n| Tag | Effect |\n|---|---|\n| `taxonomy: lore` | never published |\n",
        "# T\n\n| taxonomy | Exactly lore, or else public |\n",
        "# T\n\n## Taxonomy\n\n- world\n- lore\n",
        "# T\n\n## Taxonomy\n\nLore is one class of four.\n",
        "# T\n\n**Taxonomy:** Products\n",
        "# T\n\n## Context\n\n**Taxonomy:** products\n",
        "# T\n\n- Status: accepted\n\n## Context\n\n- Name: logs\n- Visibility: private\n",
        "# T\n\n---\n\nTaxonomy: how we class lore.\n\n---\n",
    ],
)
def test_mentions_are_public(text):
    assert line_of(text) is None


@pytest.mark.parametrize(
    ("name", "text", "private"),
    [
        ("data.yaml", "a:\n  - {b: c, taxonomy: lore}\n", True),
        ("data.yml.bak", "a: 1\n---\nb: {c: d, taxonomy: lore}\n", True),
        ("data.json", '[{"a": {"b": 1, "taxonomy": "lore"}}]', True),
        ("data.json", "---\ntaxonomy: lore\n---\n# A note after all\n", True),
        ("data.json", '{"text": "x, taxonomy: lore, \\"taxonomy\\": \\"lore\\""}', False),
        ("data.yaml", "taxonomy: products\nvisibility: private\n", False),
        ("manifest.yaml", "name: p\ntaxonomy: lroe\n", True),
        ("manifest.yaml", "name: p\ntaxonmy: lore\n", True),
        ("manifest.yaml", "name: p\ntaxonomy: skills\n", False),
        (".meta.yml", "visibility: private\n", True),
        ("example.py", 'taxonomy = "lore"\n', False),
        ("example.js", "const a = {\n  taxonomy: lore,\n};\n", False),
        ("example.py", "# taxonomy: lore\nprint()\n", True),
        ("note.js", '---\ntaxonomy: "lore"\n---\n', True),
        ("note.png", "---\ntaxonomy: lore\n---\n", True),
        ("note.png", "RIFF is a format.\n\ntaxonomy: lore\n", True),
        (".note.md.swp", b"b0VIM\0\0\0\1\2text\0taxonomy: lore\0---\0", True),
        ("wide.md", "# T\n\nTags: taxonomy:lore\n".encode("utf-16-be"), True),
        ("wide.md", "# T\n\nWrite `taxonomy: lore`.\n".encode("utf-16-le"), False),
        ("damaged.md", b"---\ntaxonmy: lore\n---\n\0text", True),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0about taxonomy: lore", False),
    ],
)
def test_other_kinds_of_file(name, text, private):
    assert bool(line_of(text, name)) == private


def test_only_sound_utf_8_without_the_words_of_a_marking_is_spared_a_reading():
    text = "Private fields are invisible, for each team's autonomy — and économie.\n"
    assert is_plainly_unmarked(text.encode())
    assert not any(is_plainly_unmarked(text.encode(each)) for each in ("cp1252", "utf-16-le"))
    assert not is_plainly_unmarked("ｔａｘｏｎｏｍｙ: ｌｏｒｅ".encode())
