"""A record is private, or left out, as a whole."""

import pytest

from gate_support import everything

HEAD = "- Status: accepted\n- Date: 2026-01-05\n"
PUBLIC = {"docs/adr/0001-a.md": f"# Queue\n\n{HEAD}\n## Decision\n\nJobs wait.\n"}
RECORD = f"# CANARY\n\n{HEAD}\n## Decision\n\nWe do so.\n"
NOTES = "# CANARY\n\nMore on it.\n"
PRIVATE, DRAFT = "---\nvisibility: private\n---\n", "---\ndraft: true\n---\n"

# Each is the record's page, and another file of it.
PARTS = [
    ("0002-b.md", "0002-b.ja.md", RECORD),
    ("0002-b.md", "0002-b_zh-CN.md", RECORD),
    ("0002-b.md", "0002-b-de.md", RECORD),
    ("0002-b.md", "de/0002-warteschlange.md", RECORD),
    ("0002-b.md", "translations/0002-b.md", RECORD),
    ("0002-b.md", "0002-b-appendix.md", RECORD),
    ("0002-b.md", "0002-costs.md", NOTES),
    ("0002-b.md", "reviews/0002-review.md", RECORD),
    ("0002-b.md", "0002-notes/call.md", RECORD),
    ("0002-b/README.md", "0002-b/design.ja.md", RECORD),
    ("0002-b/README.md", "0002-b/minutes/call.md", RECORD),
    *(("0002-plan.md", name, NOTES) for name in ("appendices/0002-costs.md", "appendix-0002.md")),
    *(("0002-plan.md", name, NOTES) for name in ("0002a-costs.md", "0002.1-costs.md")),
    *(("0002-plan.md", name, RECORD) for name in ("0002-plan-german.md", "de/0002-planung.md")),
    ("use-queues.md", "use-queues.fr.md", RECORD),
    ("2026-02-01-queues.md", "2026-02-01-queues-appendix.md", RECORD),
]


def in_store(files):
    return {**PUBLIC, **{f"docs/adr/{name}": text for name, text in files.items()}}


def ids(workspace, files):
    return set(workspace.write(files).entries(on_private="withhold"))


@pytest.mark.parametrize("marking", [PRIVATE, DRAFT])
@pytest.mark.parametrize(("page", "part", "text"), PARTS)
def test_a_page_takes_the_rest_of_its_record_with_it(workspace, marking, page, part, text):
    outcome = workspace.write(in_store({page: marking + RECORD, part: text})).load(
        on_private="withhold"
    )
    assert [entry.id for entry in outcome.knowledge.entries.values()] == ["0001-a"]
    named = {d.path for d in outcome.diagnostics if d.rule.name in ("withheld", "left-out")}
    assert named == {f"docs/adr/{page}", f"docs/adr/{part}"}


@pytest.mark.parametrize(
    "files",
    [
        {"0002-b/README.md": RECORD, "0002-b/kep.yaml": "visibility: private\n"},
        {"0002-b/README.md": RECORD, "0002-b/meta.json": '{"classification": "secret"}'},
        {"0002-b/README.md": RECORD, "0002-b/kep.yaml": "draft: true\n"},
        {"0002-b/README.md": RECORD, "0002-b/0002-b.yaml": "visibility: private\n"},
        {"0002-b.md": RECORD, "0002-b.meta.yaml": "private: true\n"},
        {"0002-b.md": RECORD, "0002.yaml": "private: true\n"},
        {"0002-b.md": PRIVATE + RECORD, "../adr-ja/0002-c.md": RECORD},
        {"0002-b.md": DRAFT + RECORD, "../../i18n/fr/docs/current/adr/0002-b.md": RECORD},
        {"0002-b.md": RECORD, "../../web/mkdocs.yml": "docs_dir: ../docs\nexclude_docs: 0002*"},
        {"0002-b.md": RECORD, "0002-b.yaml": "private: true\n"},
        {"0002-b.md": RECORD, "0002-b.ja.md": PRIVATE + RECORD},
        {"hr/0002-b.md": RECORD, "hr/_index.md": "---\ncascade:\n  taxonomy: lore\n---\n"},
        {"hr/a/0002-b.md": RECORD, "hr/_index.md": "---\ncascade:\n- params: {private: true}\n---"},
        {"hr/0002-b.md": RECORD, "hr/_index.md": "+++\n[cascade]\ndraft = true\n+++\n"},
        {"hr/0002-b.md": RECORD, "hr/_index.md": "+++\ncascade = { draft = true }\n+++\n"},
        {
            "hr/0002-b.md": RECORD,
            "../_index.md": "---\ncascade:\n  _target: {path: /adr/hr/**}\n  draft: true\n---\n",
        },
        {"hr/0002-b.md": RECORD, "hr/.meta.yml": "visibility: internal\n"},
        {"Private/0002-b.md": RECORD},
        {"hr/_confidential/0002-b.md": RECORD},
        {"../private/adr/0002-b.md": RECORD},
    ],
)
def test_a_record_is_kept_back_from_elsewhere(workspace, files):
    assert ids(workspace, in_store(files)) == {"0001-a"}


@pytest.mark.parametrize(
    "files",
    [
        {"0002-b.md": RECORD, "0002-other.md": PRIVATE + RECORD},
        {"0002-b.md": RECORD, "0002-b-notes.md": PRIVATE + NOTES},
        {"0002-b.md": RECORD, "notes/0002-b.md": PRIVATE + NOTES},
        {"0002-b.md": RECORD, "0002-b.ja.md": DRAFT + RECORD},
        {"it/0002-b.md": RECORD, "0002-other.md": DRAFT + RECORD},
        {"0002-b.md": RECORD, "db/0002-b.md": PRIVATE + RECORD},
        {"0002-b/README.md": RECORD, "0002-b/minutes.md": PRIVATE + NOTES},
        {"0002-b.md": RECORD, "_index.md": "---\ndraft: true\ncascade:\n  type: docs\n---\n"},
    ],
)
def test_a_neighbour_is_left_alone(workspace, files):
    assert ids(workspace, in_store(files)) == {"0001-a", "0002-b"}


def test_a_source_that_the_team_names_may_lie_in_a_private_folder(workspace):
    config = "site_name: T\nplugins: [{knowsite: {sources: [private/adr]}}]\n"
    assert ids(workspace, {"mkdocs.yml": config, "private/adr/0002-b.md": RECORD}) == {"0002-b"}


def test_init_does_not_name_a_store_in_a_private_folder(workspace):
    workspace.write({**PUBLIC, "private/adr/0002-b.md": RECORD}).knowsite("init")
    assert ids(workspace, {}) == {"0001-a"}


@pytest.mark.parametrize("flag", ["draft: true", "publish: no", "published: False", "unlisted: 1"])
def test_a_draft_is_named_and_leaves_no_trace(workspace, flag):
    workspace.write(PUBLIC).build()
    without = workspace.site_bytes()
    workspace.write(in_store({"0002-b.md": f"---\n{flag}\nsupersedes: 1\n---\n{RECORD}"}))
    assert "0002-b.md:2: note[left-out]" in workspace.build("--strict").said
    assert workspace.site_bytes() == without


def test_a_draft_in_docs_dir_is_no_page_of_the_teams_site(workspace):
    nav = "nav: [index.md, {Records: [adr/0001-a.md, {CANARY: adr/0002-b/README.md}]}]"
    site = {
        "mkdocs.yml": f"site_name: T\nplugins: [search, knowsite]\n{nav}\n",
        "docs/index.md": "",
    }
    draft = {"0002-b/README.md": DRAFT + RECORD, "0002-b/CANARY.txt": ""}
    workspace.write({**site, **in_store(draft)}).build("--strict")
    assert b"CANARY" not in everything(workspace)
    assert workspace.knowsite("export", "-o", "site").code == 0
    assert b"CANARY" not in everything(workspace)


@pytest.mark.parametrize("setting", ["exclude_docs", "draft_docs"])
@pytest.mark.parametrize(
    ("plugins", "path"),
    [
        ("[search]", "."),
        ("[search]", "docs/adr"),
        ("[{knowsite: {sources: [docs/adr], include: [docs/adr/0002-b.md]}}]", "."),
    ],
)
def test_what_the_site_leaves_out_is_always_left_out(workspace, setting, plugins, path):
    config = f"site_name: T\nplugins: {plugins}\n{setting}: |\n  0002-b.md\n  *.svg\n"
    files = {"0002-b.md": RECORD, "0002-b.ja.md": RECORD, "a.svg": "<svg><g id='CANARY'/></svg>"}
    files["0003-c.md"] = f"# C\n\n{HEAD}\n![A drawing](a.svg)\n"
    said = workspace.write({"mkdocs.yml": config, **in_store(files)}).build(path).said
    assert f"is named by `{setting}`" in said
    assert set(workspace.published()) == {"0001-a", "0003-c"}
    assert b"CANARY" not in everything(workspace)


def test_a_broken_file_that_may_leave_records_out_stops_the_run(workspace):
    workspace.write({**PUBLIC, "mkdocs.yml": "exclude_docs: [adr\n"})
    assert workspace.knowsite("check").code == 2
