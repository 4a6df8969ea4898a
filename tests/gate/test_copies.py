import textwrap

import pytest

from gate_support import HEAD, ITEM, ITEM_PATH, SEAT, SENTENCE, STORE, errors, mkdocs_site
from knowsite.document import Document
from knowsite.gate import CopyIndex, PublicFile
from knowsite.gate.wording import boilerplate

WORDS = SENTENCE.split()
SHORT = "Never phone the depot on a wet Friday"
OWN = " ".join(f"own{number}" for number in range(30))


def copied(private, public, templates=()):
    index = CopyIndex(map(Document, templates))
    index.add("item.md", Document(private))
    return [finding.line for finding in index.check(PublicFile("a.md", Document(public)))]


def test_twenty_words_are_a_copy_and_nineteen_are_not():
    assert copied(ITEM, f"# A\n\nSo,\n{' '.join(WORDS[3:23])} indeed.\n") == [4]
    assert copied(ITEM, f"# A\n\nSo,\n{' '.join(WORDS[3:22])} indeed.\n") == []


@pytest.mark.parametrize(
    "public",
    [
        SENTENCE.upper(),
        f"Status: {SENTENCE}",
        textwrap.fill(SENTENCE, 20, initial_indent="> ", subsequent_indent="> "),
        f"```\n{SENTENCE}\n```",
        f"---\nsummary: {SENTENCE}\n---\n",
        "\n".join(f"{n}. {' '.join(WORDS[n * 5 : n * 5 + 5])}" for n in range(6)),
        *(
            SENTENCE.replace("parcel", dressed)
            for dressed in (
                "**par**cel",
                "_parcel_",
                "`parcel`",
                "[parcel](../a.md)",
                "[parcel][ref]",
                "par<em>cel</em><br>",
                "parcel <!-- an aside -->",
                "p&#97;rcel",
                "“par\u00adcel”",
                "ｐａｒｃｅｌ",
            )
        ),
    ],
)
def test_case_markup_and_wrapping_do_not_hide_a_copy(public):
    assert copied(ITEM, public)


def test_a_run_is_found_across_labels_and_across_code():
    first, second = " ".join(WORDS[:15]), " ".join(WORDS[15:])
    labelled = f"{HEAD}**Moment.** {first}\n\n**Reflex.** {second}\n"
    assert copied(labelled, SENTENCE)
    with_code = f"{first}\n\n```\nmake it\n```\n\n{second}\n"
    assert copied(HEAD + with_code, with_code)


def test_the_whole_of_a_short_item_is_a_copy():
    item = f"{HEAD}\n# Wet days\n\n## Fact\n\n**Position:** `ops@core`\n\n{SHORT}.\n"
    assert copied(item, f"# A\n\nMind: {SHORT.lower()}!\n") == [3]
    assert copied(item, SHORT.removesuffix(" Friday")) == []
    assert copied(f"{HEAD}{SHORT.removesuffix(' Friday')}", SHORT) == []
    assert copied(f"{HEAD}# Never phone\n\nthe depot on a wet Friday\n", SHORT)


def test_each_bullet_is_an_item():
    bullets = f"- [DEC-2026-01-01-aa01] {SHORT} #taxonomy:lore\n- [DEC-2026-01-01-aa02] {OWN}\n"
    assert copied(bullets, f"- [DEC-2026-02-02-bb01] {SHORT} #added:2026-02-02\n")


def test_prose_in_private_front_matter_counts():
    assert copied(f"---\ntaxonomy: lore\nsummary: >\n  {SENTENCE}\n---\n", SENTENCE)


@pytest.mark.parametrize(
    "form", ["> {}", "> Quote:\n{}", "```\n{}\n```", "    {}", "It says `{}`."]
)
def test_what_the_item_quotes_is_left_out(form):
    assert copied(f"{HEAD}\n{OWN}\n\n{form.format(SENTENCE)}\n", SENTENCE) == []


def test_the_words_of_templates_are_left_out():
    blank = f"{HEAD}\n## Situation\n\n**Position:** `ops@core`\n\n" + "".join(
        f"**{label}.** <What goes here, in a dozen words or so?>\n\n"
        for label in ("Moment", "Reflex", "Instead", "Because")
    )
    assert copied(blank, blank) == []
    filled = f"{HEAD}{textwrap.fill(SENTENCE, 50)}\n\n{OWN}\n"
    assert copied(filled, SENTENCE, templates=[SENTENCE]) == []
    assert copied(filled, OWN, templates=[SENTENCE])
    headings = "\n\n".join(f"## {word} part\n\nNone" for word in WORDS[:7])
    assert copied(HEAD + headings, headings, [headings.replace("None", "Fill in")]) == []


def test_the_comments_of_an_item_are_left_out():
    assert copied(f"{HEAD}<!-- {SENTENCE} -->\n{OWN}\n", f"<!-- {SENTENCE} -->") == []
    assert copied(ITEM, f"<!-- {SENTENCE} -->")


def test_shared_fields_are_no_copy():
    fields = f"- Status: accepted\n- Deciders: {', '.join(WORDS[:22])}\n"
    assert copied(f"# One\n\n{fields}\n{OWN}\n", f"# Two\n\n{fields}") == []


COPY = {".ai/learnings/copy.md": f"# Parcels\n\n{SENTENCE}\n"}
REFUSAL = [(".ai/learnings/copy.md", 3, "private-copy")]


@pytest.mark.parametrize(
    "private",
    [
        {ITEM_PATH: ITEM},
        {f"{SEAT}/LEARNED.md": SENTENCE},
        {".ai/learnings/note.md": ITEM},
        {"notes/note.md": ITEM},
        {"pack/manifest.yaml": "taxonomy: lore\n", "pack/a.md": SENTENCE},
        {".ai/learnings/0005-email-template.md": ITEM},
    ],
)
def test_every_private_text_present_is_compared(workspace, private):
    assert errors(workspace.write({**COPY, **private}), on_private="withhold") == REFUSAL


def test_the_message_names_the_way_out_and_quotes_nothing(workspace):
    result = workspace.write({**COPY, ITEM_PATH: ITEM}).knowsite("check")
    assert result.code == 3 and "block quote" in result.said and "depot" not in result.said


@pytest.mark.parametrize(
    ("path", "excuses"),
    [
        (".ai/learnings/template.md", True),
        (".ai/templates/learning.md", True),
        ("adr/ADRXXX-architecture-decision-record-template.md", True),
        ("adr/templates/short.md", True),
        (".ai/learnings/email-template.md", False),
        ("adr/0002-template-engine.md", False),
    ],
)
def test_only_a_real_template_excuses_its_words(workspace, path, excuses):
    workspace.write({**COPY, ITEM_PATH: ITEM, "adr/0001-a.md": "# A\n", path: f"# T\n{SENTENCE}"})
    assert (errors(workspace) == []) == excuses


def test_a_summary_is_not_published_and_so_is_no_copy(workspace):
    bullet = f"- [DEC-2026-01-01-aa01] {SHORT}"
    files = {".lore/_global/DECISIONS.md": f"{bullet} #taxonomy:lore\n", ".lore/SUMMARY.md": bullet}
    assert errors(workspace.write({**STORE, **files}), on_private="withhold") == []


def test_hand_written_pages_and_drawings_are_compared(workspace):
    drawing = {
        ".ai/learnings/a.md": "# A\n\n![x](a.svg)\n",
        ".ai/learnings/a.svg": f"<svg><text>{SENTENCE}</text></svg>",
    }
    workspace.write({**mkdocs_site(), **drawing, ITEM_PATH: ITEM, "docs/a.txt": SENTENCE})
    assert [path for path, *_ in errors(workspace)] == [".ai/learnings/a.svg", "docs/a.txt"]


@pytest.mark.parametrize("path", [".ai", "deep/web", "../other"])
def test_seat_trees_are_found_in_the_whole_repository_of_each_source(workspace, path):
    config = "site_name: T\nplugins: [{{knowsite: {{sources: [{}/.ai]}}}}]\n".format
    sites = {"deep/web/mkdocs.yml": config("../.."), "../other/mkdocs.yml": config("../project")}
    pages = {"deep/web/docs/a.md": "# A\n", "../other/docs/a.md": "# A\n"}
    workspace.commit({**COPY, ITEM_PATH: ITEM, **sites, **pages})
    result = workspace.knowsite("check", path)
    assert result.code == 3 and "private-copy" in result.said


def test_a_staged_copy_of_an_ignored_item_is_refused(workspace):
    workspace.commit({**COPY, ".gitignore": "rigs/\n", ITEM_PATH: ITEM})
    assert workspace.knowsite("check", "--staged").code == 3


def test_one_pass_over_a_store_finds_the_boilerplate_of_every_private_record():
    records = [Document(f"# {name}\n\n## {name} notes\n\nOur own words.\n") for name in "AB"]
    others = iter(["## A notes\n## B notes\nOur own words."] * 2)
    assert list(boilerplate(records, others)) == [("a", "notes"), ("b", "notes")]


@pytest.mark.parametrize(("sharing", "refused"), [(3, True), (4, False)])
def test_a_stock_paragraph_that_many_records_share_is_no_copy(workspace, sharing, refused):
    wrapped = SENTENCE.replace(" so ", "\nso ")
    texts = [*[SENTENCE] * sharing, *["Other words."] * 20, f"{wrapped}\n\ntaxonomy: lore"]
    workspace.write({f"adr/{n}-a.md": f"# A{n}\n\n{text}\n" for n, text in enumerate(texts, 1)})
    assert bool(errors(workspace, on_private="withhold")) == refused
