import json

import pytest

from knowsite.document import Document
from memory_support import PLANNER, lesson, with_subfloor
from records import decision, on

OLD = "2024-01-01"


@pytest.fixture
def store(workspace):
    entries = {
        "lonely": decision("Lonely", date="2023-01-01"),
        "popular": decision("Popular", date=OLD),
        "owned": decision("Owned", date=OLD, owner="Payments"),
        "recent": decision("Recent", "See [it](popular.md)."),
        "retired": decision("Retired", date=OLD, status="deprecated"),
        "undated": decision("Undated", date=None),
    }
    files = {f".ai/decisions/{name}.md": text for name, text in entries.items()}
    return workspace.write({"CODEOWNERS": "/.ai/ @shop/architects\n", **files})


def listed(workspace, *arguments):
    report = json.loads(workspace.knowsite("stale", "--format", "json", *arguments).out)
    return [(entry["owner"], entry["id"]) for entry in report["entries"]]


def test_groups_by_owner_with_the_most_linked_to_first(store):
    team = "@shop/architects"
    assert listed(store) == [("Payments", "owned"), (team, "popular"), (team, "lonely")]


def test_text_gives_place_reason_and_advice(store):
    result = store.knowsite("stale")
    assert result.code == 0
    for text in (".ai/decisions/popular.md", "on 2024-01-01", "If it still holds", "3 of 5 active"):
        assert text in result.out
    assert "1 without a date" in result.out


def test_days_and_as_of_move_the_limit(store):
    store.write({"mkdocs.yml": "plugins: [knowsite: {sources: [{path: .ai, stale_after: never}]}]"})
    assert listed(store) == []
    assert [len(listed(store, "--days", days)) for days in ("29", "30")] == [4, 3]
    assert len(listed(store, "--days", "30", "--as-of", "2026-12-02")) == 4


@pytest.mark.parametrize(("limit", "code"), [("0", 1), ("2", 1), ("3", 0), ("-1", 2)])
def test_fail_over(store, limit, code):
    assert store.knowsite("stale", "--fail-over", limit).code == code


def test_the_console_shows_the_commits(workspace):
    settings = "[freshness]\nthreshold_commits = 1\n"
    workspace.commit(
        {".ai/kontext.toml": settings, ".ai/decisions/a.md": decision("A", paths="[s]")}
    )
    commit = workspace.commit({"s/a.py": ""}, on(12), "Round \x1b[31mdown")
    assert f"2026-11-12 {commit[:10]} Round \\x1b[31mdown" in workspace.knowsite("stale").out


def test_markdown_is_a_checklist_that_notifies_owners_only(store):
    title = "'`<img src=x> [a](b) *c*` @all #12'"
    store.commit({".ai/decisions/popular.md": decision(title, date=OLD)})
    store.git("remote", "add", "origin", "git@github.com:shop/app.git")
    text = store.knowsite("stale", "--format", "markdown").out
    assert "\n### @shop/architects (2)\n" in text
    html = Document(text).body().html
    assert html.count('type="checkbox"') == 3
    assert "&lt;img src=x&gt; [a](b) *c* <code>@all</code> <code>#12</code>" in html
    assert 'href="https://github.com/shop/app/blob/main/.ai/decisions/popular.md"' in html


def test_markdown_fits_in_an_issue(workspace):
    bullets = (f"- [DEC-2024-01-01-{n:04x}] Rule {n}.\n" for n in range(500))
    workspace.write({".lore/_global/DECISIONS.md": "".join(bullets)})
    text = workspace.knowsite("stale", "--format", "markdown").out
    assert len(text) < 65_536
    assert f"{500 - text.count('- [ ]')} more do not fit" in text


@pytest.mark.parametrize("form", ["text", "markdown", "json"])
def test_a_shell_whose_curation_is_due_is_listed(workspace, form):
    said = []
    for lessons in (4, 5):
        with_subfloor(workspace, PLANNER + "".join(lesson(n + 1) for n in range(lessons)))
        said.append(workspace.knowsite("stale", "--format", form).out)
    sign = '"uncurated": 5' if form == "json" else "curation due"
    assert [sign in text for text in said] == [False, True]


def test_evidence_leads_and_a_long_list_of_old_entries_is_folded(store):
    store.write({".ai/decisions/idea.md": decision("Idea", status="proposed", date="2026-01-01")})
    text = store.knowsite("stale", "--fail-over", "3")
    assert text.code == 0 and text.out.index("Accept or reject") < text.out.index("Lonely")
    markdown = store.knowsite("stale", "--format", "markdown").out
    assert markdown.index("**Idea**") < markdown.index("<details>") < markdown.index("**Lonely**")
    store.write({f".ai/decisions/e{n}.md": decision(f"E{n}", date=OLD) for n in range(18)})
    assert "21 are merely old" in store.knowsite("stale").out
    assert "Lonely" in store.knowsite("stale", "--all").out
