"""The judge of fields by itself, without the loose scan that backs it up."""

import random

import pytest

from knowsite.document import Document, Field, Text
from knowsite.gate.content import PUBLIC_CLASSES
from knowsite.gate.markings import (
    HIDDEN,
    LORE,
    UNKNOWN,
    MarkingRules,
    declarations,
    field_marking,
    tag_marking,
)

STRICT = MarkingRules(PUBLIC_CLASSES, visibility=True)


@pytest.mark.parametrize(
    ("name", "value", "place", "reason"),
    [
        ("Taxonomy", "Lore", "body", LORE),
        ("Taxonomy", "world, lore", "body", LORE),
        ("Taxonomy", "lore", "aside", LORE),
        ("Taxonomy", "Lores", "body", UNKNOWN),
        ("Taxonomy", "Lore-draft", "body", UNKNOWN),
        ("Taxonomy", "Confidential", "body", UNKNOWN),
        ("Taxonomy", "groceries.", "head", UNKNOWN),
        ("Taxonomy", "Confidential", "aside", None),
        ("Taxonomy", "Core", "body", None),
        ("Taxonomy", "More", "body", None),
        ("Taxonomy", "Lorry", "body", None),
        ("Taxonomy", "plants, old lore", "body", None),
        ("Visibility", "team-private", "body", HIDDEN),
        ("Visibility", "private by agreement", "body", HIDDEN),
        ("Visibility", "private by default", "body", None),
        ("Visibility", "package-private", "body", None),
    ],
)
def test_a_field_in_a_body(name, value, place, reason):
    assert (
        field_marking(Field(name, "marking", Text(value), 1, "line", place=place), STRICT) == reason
    )


@pytest.mark.parametrize(
    ("value", "reason"),
    [("some old LORE here", LORE), ("'world', \"skills\"", None), ("world, plants", UNKNOWN)],
)
def test_a_class_in_front_matter(value, reason):
    assert field_marking(Field("taxonomy", "marking", value, 1, "front"), STRICT) == reason


def test_a_tag_is_refused_for_what_it_says():
    assert [tag_marking(tag) for tag in ("taxonomy:lore", "visibility/private")] == [LORE, HIDDEN]


def sections_around(text):
    plain = "".join(f"## Part {n}\n\nOwner: platform\n\nSome prose.\n\n" for n in range(5))
    return f"# Title\n\n{plain}{text}\n\n{plain}"


@pytest.mark.parametrize(
    "text",
    [
        "## Notes\n\nTaxonomy: lore",
        "## Visibility\n\nPrivate",
        "## Notes\n\n| Key | Value |\n| --- | --- |\n| Visibility | private |",
        "## Tags\n\n- db\n- taxonomy:lore",
    ],
)
def test_a_marking_in_one_of_many_sections_is_found(text):
    found = list(declarations(Document(sections_around(text)), STRICT))
    assert found and all(33 <= each.line <= 37 for each in found)


def test_a_badge_is_judged_when_another_section_gives_its_address():
    text = "# Title\n\n![][b]\n\n## Links\n\n[b]: https://img.shields.io/badge/taxonomy-lore-red\n"
    assert [each.line for each in declarations(Document(text), STRICT)] == [3]


def test_skipping_sections_loses_no_marking():
    keys = ["Taxonomy", "Taxonmy", "Visibility", "Visiblity", "Tags", "Status", "Owner"]
    values = ["lore", "private", "world", "taxonomy:lore", "visibility/private", "Accepted"]
    forms = ["{}: {}", "- **{}:** {}", "## {}\n\n{}", "| {} |\n| - |\n| {} |", "## {}: {}"]
    chance, marked = random.Random(1), 0
    for _ in range(400):
        parts = (chance.choice(forms).format(*map(chance.choice, (keys, values))) for _ in range(4))
        document = Document("# Title\n\n" + "\n\n".join(parts))
        wanted = {field.line for field in document.fields if field_marking(field, STRICT)}
        marked += bool(wanted)
        assert wanted <= {each.line for each in declarations(document, STRICT)}, document.text
    assert marked > 100


@pytest.mark.parametrize(
    "marking",
    [
        "<div>\n**Taxonomy:** lore\n</div>",
        "<div>\n_Classification_: Confidential\n</div>",
        "<video>\n<b>visibility:</b> private\n</video>",
        "$$\n| taxonomy | lore |\n$$",
        "!!! note\n    ## Taxonomy\n\n    Lore",
        "- [x] ## Taxonomy: lore",
        "- Status: accepted\nTaxonomy | Team\n-|-\nlore | Web",
        ":::info\n| Taxonomy | Date |\n|-|-|\n| lore | 2026-01-05 |\n:::",
        "<!-- taxonomy: [world, lore] -->",
        "[tags]: taxonomy:lore",
    ],
)
def test_a_marking_counts_where_markdown_reads_it_as_something_else(workspace, marking):
    text = f"# A\n\nStatus: accepted\n\n{marking}\n\n## Decision\n\nSo.\n"
    assert workspace.write({"docs/adr/0001-a.md": text}).knowsite("check").code == 3
