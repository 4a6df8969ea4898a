import pytest

from support import decision


def store(workspace, **files):
    return workspace.write({f".ai/decisions/{name}.md": text for name, text in files.items()})


def test_every_kind_of_loose_link_is_reported_at_its_line(workspace):
    body = (
        "## Context\n\n[fine](b.md#details) [title](b.md#b) [own](#context) [code](../../app.py)\n"
        "[gone](gone.md)\n![lost](lost.png)\n[heading](b.md#nowhere)\n[DEC-2026-01-01-ffff]\n"
    )
    store(workspace, a=decision("A", body), b=decision(None, "# B\n\n## Details\n\nOther."))
    assert workspace.write({"app.py": ""}).findings() == [
        (".ai/decisions/a.md", 9, "broken-link"),
        (".ai/decisions/a.md", 10, "broken-link"),
        (".ai/decisions/a.md", 11, "broken-anchor"),
        (".ai/decisions/a.md", 12, "broken-reference"),
    ]


def test_the_console_names_a_dead_target_and_the_site_does_not(workspace):
    store(workspace, a=decision("A", "[note](canary-one.md)", supersedes="[canary-two]"))
    said = workspace.build().said
    assert "canary-one.md" in said and "canary-two" in said
    assert not any(b"canary" in data for data in workspace.site_bytes().values())
    assert "a.md" in workspace.page("health/")


def test_the_site_does_not_repeat_a_dead_reference(workspace):
    reference = "[scopes/canary/DECISIONS.md#DEC-2026-01-01-ffff]"
    bullet = f"- [DEC-2026-11-01-aa01] See {reference}; also {reference}. #added:2026-11-01\n"
    assert (
        "DEC-2026-01-01-ffff" in workspace.write({".lore/_global/DECISIONS.md": bullet}).build().err
    )
    assert not any(b"canary" in d or b"01-ffff" in d for d in workspace.site_bytes().values())
    assert "[missing entry]" in workspace.published()["DEC-2026-11-01-aa01"]["title"]


@pytest.mark.parametrize(("folder", "code"), [("docs/adr", 0), (".ai/decisions", 1)])
def test_a_repeated_number_is_an_error_only_in_a_kontext_store(workspace, folder, code):
    files = {f"{folder}/0002-{name}.md": decision(name) for name in "ab"}
    result = workspace.write(files).knowsite("check")
    assert result.code == code and "[repeated-number]" in result.said


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"a": {"superseded_by": "b"}, "b": {}, "c": {"supersedes": "a"}}, ["c"]),
        ({"a": {"superseded_by": "b"}, "b": {"supersedes": "c"}, "c": {}}, ["a"]),
        ({"a": {"superseded_by": "b"}, "b": {"status": "proposed"}}, ["a"]),
        ({"a": {"superseded_by": "b"}, "b": {"supersedes": "a"}}, []),
        ({"a": {}, "b": {"supersedes": "a"}, "c": {"supersedes": "a"}}, []),
    ],
)
def test_sides_disagree(workspace, files, found):
    store(workspace, **{name: decision(name, **fields) for name, fields in files.items()})
    disagreeing = [path for path, _, rule in workspace.findings() if rule == "sides-disagree"]
    assert disagreeing == [f".ai/decisions/{name}.md" for name in found]


def test_a_renamed_successor_is_found_by_its_number_with_a_warning(workspace):
    old = decision("Old", superseded_by="0002-first-name.md")
    outcome = store(workspace, **{"0001-old": old, "0002-new": decision("New")}).load()
    assert outcome.knowledge.succession.current("ai/0001-old/") == ("ai/0002-new/",)
    assert [(d.line, d.rule.name) for d in outcome.diagnostics] == [(5, "broken-supersession")]


def test_a_cycle_is_one_error_and_builds_once_its_level_is_lowered(workspace):
    store(workspace, a=decision("A", supersedes="b"), b=decision("B", supersedes="a"))
    assert workspace.findings() == [(".ai/decisions/a.md", 5, "supersession-cycle")]
    assert workspace.knowsite("build").code == 1
    settings = (
        "site_name: T\ntheme: material\nplugins:\n- knowsite: {rules: {supersession-cycle: off}}"
    )
    workspace.write({"mkdocs.yml": settings, "docs/index.md": "# Home\n"}).build("--strict")
    assert set(workspace.published()) == {"a", "b"}


def test_an_id_may_repeat_across_scopes_but_not_within_one(workspace):
    bullet = "- [DEC-2026-11-01-aa01] {} #added:2026-11-01\n"
    files = {".lore/scopes/api/DECISIONS.md": bullet.format("One.") + bullet.format("Two.")}
    files[".lore/scopes/web/DECISIONS.md"] = bullet.format("Three.")
    repeats = [f for f in workspace.write(files).findings() if f[2] == "duplicate-id"]
    assert repeats == [(".lore/scopes/api/DECISIONS.md", 2, "duplicate-id")]


def test_near_duplicates_name_each_other(workspace):
    text = "Every amount is stored and computed as an integer number of cents."
    store(workspace, a=decision("Cents", text), b=decision("Money", text))
    [finding] = workspace.load().diagnostics
    assert (finding.path, finding.rule.name) == (".ai/decisions/b.md", "near-duplicate")
    assert ".ai/decisions/a.md" in finding.message


@pytest.mark.parametrize(("level", "code"), [("warning", 0), ("off", 0), ("error", 1)])
def test_near_duplicates_stop_a_question_only_as_errors(workspace, level, code):
    text = "Every amount is stored and computed as an integer number of cents."
    config = f"site_name: A\nplugins:\n  - knowsite: {{rules: {{near-duplicate: {level}}}}}\n"
    store(workspace, a=decision("Cents", text), b=decision("Money", text))
    exit_code, _, said = workspace.write({"mkdocs.yml": config}).knowsite("list")
    assert (exit_code, "near-duplicate" in said) == (code, bool(code))


def test_a_pinned_reading_path_is_checked(workspace):
    store(workspace, a=decision("A"))
    found = workspace.findings(start_here={"": ("a", "gone"), "api": ()})
    assert found == [("mkdocs.yml", 1, "broken-reference")] * 2


def test_nesting_past_the_limit_is_an_error(workspace):
    store(workspace, a=decision("A", "> " * 500 + "deep"))
    assert [rule for _, _, rule in workspace.findings()] == ["unreadable-file"]


def test_a_claim_that_is_stated_twice_disagrees_once(workspace):
    old = "---\nsuperseded_by: 2\n---\n# A\n\nStatus: Superseded by [2](0002-b.md)\n\nText.\n"
    files = {"docs/adr/0001-a.md": old, "docs/adr/0002-b.md": "# B\n\nStatus: Proposed\n\nMore.\n"}
    assert [rule for *_, rule in workspace.write(files).findings()].count("sides-disagree") == 1


@pytest.mark.parametrize(
    ("name", "level"),
    [("PAY-12", "note"), ("caching", "note"), ("ADR-9", "warning"), ("0009-gone.md", "warning")],
)
def test_a_related_ticket_or_topic_is_only_noted(workspace, name, level):
    workspace.write({"docs/adr/0001-a.md": decision("A", related=f"[{name}]")})
    assert f"{level}[broken-reference]" in workspace.knowsite("check").said
    workspace.build()
    assert name not in workspace.page("health/") and name not in repr(workspace.published())


def test_links_to_a_line_of_code_and_to_the_hosts_pages_lead_there(workspace):
    body = "[a](../../lib/a.rb:395) [b](../../../../issues/7)\n[c](../../lib/gone.rb:1)\n"
    workspace.write({"docs/adr/0001-a.md": decision("A", body), "lib/a.rb": ""})
    workspace.git("init")
    workspace.git("remote", "add", "origin", "https://github.com/team/app.git")
    assert workspace.findings() == [("docs/adr/0001-a.md", 7, "broken-link")]
    workspace.build()
    site = b"".join(workspace.site_bytes().values())
    assert b'/lib/a.rb#L395"' in site and b'"https://github.com/team/app/issues/7"' in site
