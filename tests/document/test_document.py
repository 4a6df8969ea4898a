import comrak
import pytest

from knowsite.document import Document, Flavour, plain
from knowsite.gate.classifier import Classifier


def status_of(document):
    return next(field for field in document.fields if field.meaning == "status")


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Größe\nstatus: OLD\n---\n# T\n",
        "---\nstatus:   OLD   # since May\ntitle: a: b\n---\n# T\n",
        "---\ntags: [é]\n'status': OLD\n---\n# T\n",
        "\n+++\nstatus = OLD\n+++\n# T\n",
        "# T\n\nStatus: OLD\n",
        "# T\n\n* **Status:** OLD  \n* **Date:** 2026-01-01\n",
        "# T\n\n**Status: OLD**\n",
        "# T\n\n> Größe: 3 · Status: OLD · Date: 2026-01-01\n",
        "# T\n\n<!-- a -->Status: <!-- b -->OLD<!-- c -->\n",
        "# T\n\nStatus:\n- OLD\n",
        "# T\n\nR&amp;D \\* :tada: [Status](a.md) · <b>Status</b>: OLD<br>Date: 2026-01-01\n",
        "# T\n\n!!! note\n\n    - **Status:** OLD\n",
        "# T\n\n| Status | OLD |\n",
        "# T\n\n##Status\nOLD\n",
        "# T\n\n**Status: **OLD\n",
        "# T\n\nStatus: OLD\n---\n",
        "# T\n\n• Status: OLD\n",
        "# T\n\n    Status: OLD\n",
        "# T\n\n## Status\n\nOLD\n\n## Context\n",
        "# T\n\n## Status: OLD\n",
        "# T\n\n| Field | Value |\n|---|---|\n| Status |  OLD  |\n",
        "# T\n\n| Date | Status |\n|---|---|\n| 2026-01-01 | OLD |\n",
        "# T\n\n<table>\n<tr><th>Status</th>\n<td> OLD </td></tr>\n</table>\n",
        "# T\n\n## Context\n\nText.\n\n---\n\n**Status:** OLD\n",
    ],
)
def test_one_value_can_be_replaced_and_nothing_else_changes(text):
    document = Document(text.replace("OLD", "Proposed"))
    field = status_of(document)
    assert field.text == "Proposed"
    assert document.with_value(field, "Accepted") == text.replace("OLD", "Accepted")


def test_fields_and_tags_have_their_lines_and_code_holds_none():
    document = Document(
        "---\ntags: [a, b]\n---\n# T\n\nOwner: ops\n\n```\nDate: 1 #no\n```\n\n- Text #c `#no`\n"
    )
    named = (field for field in document.fields if field.meaning)
    assert [(field.name, field.line) for field in named] == [("tags", 2), ("Owner", 6)]
    tags = document.tags_among(document.fields)
    assert [(tag.text, tag.line) for tag in tags] == [("a", 2), ("b", 2), ("c", 12)]
    assert [(line.at, line.stop) for line in document.lines if line.kind == "code"] == [(7, 10)]
    assert [(h.level, h.text, h.start) for h in document.headings] == [(1, "T", 3)]


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Index with grid[i][j] lookups", "Index with grid[i][j] lookups"),
        ("Use `a_b` and **[c](d.md)**", "Use a_b and c"),
        ("Return List<T> &amp; go", "Return List<T> & go"),
        ("1. 2 * 3 * 4", "1. 2 * 3 * 4"),
        ("Ship it :rocket::tada:", "Ship it 🚀🎉"),
        ("std::thread::spawn at 10:30:45 :no_face:", "std::thread::spawn at 10:30:45 :no_face:"),
    ],
)
def test_a_line_as_plain_text(markdown, text):
    assert plain(markdown) == text


def test_a_conflict_is_reported_at_its_line_unless_it_is_quoted():
    conflict = "<<<<<<< HEAD\nStatus: a\n=======\nStatus: b\n>>>>>>> topic\n"
    assert [(p.kind, p.line) for p in Document(f"# T\n\n{conflict}").problems] == [("conflict", 3)]
    assert [p.line for p in Document(f"---\n{conflict}---\n").problems][:1] == [2]
    assert not Document(f"# T\n\n```\n{conflict}```\n").problems


def test_reading_time_counts_prose():
    prose = "# T\n\nOne two [three](a/b/c.md) four.\n"
    rest = "\n```\na b c d e f\n```\n\n| 1 | 2 |\n|-|-|\n| 3 | 4 |\n\n<!-- a b c -->\n"
    assert Document(prose).body().words == 5
    assert Document(prose + rest).body().words <= 7


@pytest.mark.parametrize(
    ("text", "flavour"),
    [
        ("> [!NOTE]\n> Queue the jobs.\n", Flavour()),
        ("import A from './a'\nexport const b = 1\n\nQueue the jobs.\n", Flavour(mdx=True)),
        ("import Tabs from '@theme/Tabs';\n\nQueue the jobs.\n", Flavour()),
        ("Queue %%not this%% the jobs.\n\n%%\nnor this\n%%\n", Flavour(vault=True)),
    ],
)
def test_what_a_preview_hides_is_not_in_the_text(text, flavour):
    assert Document(text, flavour).body().text == "Queue the jobs."


def test_outside_their_flavours_those_marks_are_text():
    text = "import tax is 5%% or 6%% a year"
    assert Document(text).body().text == text


def test_a_value_takes_in_its_own_marks():
    document = Document("**Status:** [`Draft`](a.md) *now* | Date: 2026-01-01\n")
    assert document.with_value(status_of(document), "X") == "**Status:** X | Date: 2026-01-01\n"


@pytest.fixture
def parsed(monkeypatch):
    """The texts that comrak is given."""
    parsed, render = [], comrak.render_markdown
    monkeypatch.setattr(
        comrak, "render_markdown", lambda *given: parsed.append(given[0]) or render(*given)
    )
    return parsed


@pytest.mark.parametrize("folder", ["docs/adr", "docs/architecture", ".ai/decisions"])
def test_each_file_is_parsed_once_in_a_build(workspace, parsed, folder):
    text = (
        "# {n}. Use `queue{n}` in {f}\n\n- **Status:** Accepted, see [ADR-1](0001-a.md)\n"
        "- Date: 2026-01-05\n\n## Decision\n\nWe *do*. <!-- why -->\n\n| a |\n|---|\n| $x$ |\n"
    )
    names = ["0001-a.md", "0002-b.md", "0003-c/README.md", "0003-c/notes.md"][
        : 2 if ".ai" in folder else 4
    ]
    files = {f"{folder}/{name}": text.format(n=n, f=folder) for n, name in enumerate(names, 1)}
    workspace.write(files).build()
    assert sorted(parsed) == sorted(files.values())


def test_a_long_log_is_parsed_once_too(workspace, parsed):
    log = "".join(f"## ADR-{n}: Poll\n\nStatus: accepted\n\n{'Often. ' * 8000}\n" for n in (1, 2))
    assert len(workspace.write({"DECISIONS.md": log}).entries()) == 2
    assert parsed == [log]


def test_an_entry_is_not_classed_again_for_the_look_up(workspace, monkeypatch):
    classed, of_document = [], Classifier.of_document
    monkeypatch.setattr(
        Classifier, "of_document", lambda *given: classed.append(given[1]) or of_document(*given)
    )
    record = "# 1. Queue\n\nStatus: accepted\nDate: 2026-01-05\n"
    workspace.commit({"adr/0001-queue.md": record, "jobs.py": "# ADR-0001, a taxonomy\n"})
    workspace.build()
    assert classed.count("adr/0001-queue.md") == classed.count("jobs.py") == 1


def test_a_link_that_opens_with_a_number_is_no_item():
    document = Document("Superseded by [7. Hooks](7.md) and\n[8. Sweeps](8.md)\n")
    assert [(line.item, line.text) for line in document.lines[1:]] == [("", "8. Sweeps")]


def test_a_field_straight_below_a_table_is_read():
    document = Document("# A\n\n| Status | Owner |\n|-|-|\n| accepted | Web |\nDate: 2026-01-05\n")
    fields = [field for block in document.blocks(document.header[-1]) for field in block.fields]
    assert [field.text for field in fields] == ["accepted", "Web", "2026-01-05"]


def test_a_status_wraps_inside_its_emphasis():
    document = Document('# A\n\n**Status:** proposed, since *"we\nneed a plan"* today.\n')
    assert document.fields[0].text == 'proposed, since "we need a plan" today.'


def test_a_line_that_mkdocs_only_spells_otherwise_stays():
    text = "# A\n\nStatus: Superseded by [ADR-1]({{ base }}/1.md)\n\nWords.\n[//]: # (remark)\n"
    document = Document(text, Flavour(mkdocs=True))
    assert [line.text[:6] for line in document.lines] == ["A", "Status", "Words."]
