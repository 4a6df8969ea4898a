import pytest

from gate_support import ITEM, ITEM_PATH, SEAT, errors, link, mkdocs_site

SNIPPETS = "markdown_extensions: [pymdownx.snippets]\n"


@pytest.mark.parametrize(
    "name",
    ["a.md", "a.md.bak", "a.md~", "a.orig", "a.txt", "a.mdx", "a", ".hid/a.md", "adr/0001-a.md"],
)
def test_docs_dir_is_refused_even_when_withholding(workspace, name):
    record = {"docs/adr/0002-b.md": "# B\n"}
    workspace.write({**mkdocs_site("exclude_docs: a.md\n"), **record, f"docs/{name}": ITEM})
    found = workspace.load(on_private="withhold").diagnostics
    about = [(d.line, d.rule.name) for d in found if d.path == f"docs/{name}"]
    assert about == [(2, "private-in-docs")]


@pytest.mark.parametrize("path", ["docs/content.sql", "docs/old/shell_db.db-wal"])
def test_a_database_that_would_be_copied_whole_is_refused(workspace, path):
    snapshot = "INSERT INTO shell_decisions (decision_id, decision) VALUES (1, 'Poll');\n"
    source = path if path.endswith(".sql") else ".ai"
    site = mkdocs_site(plugin=f"{{knowsite: {{sources: [{source}]}}}}")
    assert errors(workspace.write({**site, path: snapshot})) == [(path, 1, "private-in-docs")]


def test_custom_dir_is_refused(workspace):
    files = mkdocs_site()
    files["mkdocs.yml"] = files["mkdocs.yml"].replace("material", "material, custom_dir: theme")
    workspace.write({**files, "theme/partials/a.html": ITEM})
    assert errors(workspace) == [("theme/partials/a.html", 2, "private-in-docs")]


def test_symlinked_folders_are_followed_as_mkdocs_follows_them(workspace):
    workspace.write({**mkdocs_site(), f"{SEAT}/lore/a.png": "CANARY"})
    link(workspace, "docs/more", f"../{SEAT}")
    link(workspace, "docs/loop", ".")
    link(workspace, "docs/.#lock", "nowhere")
    assert errors(workspace) == [("docs/more/lore/a.png", 1, "private-in-docs")]


def test_a_symlink_out_of_the_project_is_an_error(workspace):
    workspace.write({**mkdocs_site(), "../outside.md": "# Out\n", "README.md": "# In\n"})
    link(workspace, "docs/out.md", "../../outside.md")
    link(workspace, "docs/in.md", "../README.md")
    assert errors(workspace) == [("docs/out.md", 1, "outside-project")]


def test_a_file_too_large_to_class_is_an_error_unless_it_is_media(workspace, monkeypatch):
    monkeypatch.setattr("knowsite.gate.classifier.MAX_ASSET_BYTES", 200)
    workspace.write({**mkdocs_site(), "docs/a.txt": ITEM, "docs/a.mp4": b"\0" * 300})
    assert errors(workspace) == [("docs/a.txt", 1, "unreadable-file")]


@pytest.mark.parametrize(
    "request_",
    [
        '--8<-- "PATH"',
        "  -8<- 'PATH:9:9'",
        '--8<-- "PATH:part"',
        "--8<--\nREADME.md\nPATH\n--8<--",
        '```\n--8<-- "PATH"\n```',
        '--8<-- "nested.txt"',
    ],
)
def test_check_sees_a_private_snippet(workspace, request_):
    files = {ITEM_PATH: ITEM, "nested.txt": f'--8<-- "nested.txt"\n--8<-- "{ITEM_PATH}"\n'}
    page = {"docs/a.md": request_.replace("PATH", ITEM_PATH)}
    workspace.write({**mkdocs_site(SNIPPETS), **files, **page})
    assert [rule for *_, rule in errors(workspace)] == ["private-pulled-in"]


def test_check_sees_what_is_appended_and_what_an_entry_asks_for(workspace):
    extension = "markdown_extensions: [{pymdownx.snippets: {base_path: [n], auto_append: [a.md]}}]"
    plugin = "{knowsite: {sources: [{path: .ai, markdown: mkdocs}]}}"
    entry = {".ai/learnings/a.md": '# A\n\n--8<-- "a.md"\n'}
    workspace.write({**mkdocs_site(extension, plugin), **entry, "n/a.md": ITEM})
    assert [path for path, *_ in errors(workspace)] == [".ai/learnings/a.md", "mkdocs.yml"]


def test_an_escaped_snippet_is_a_mention(workspace):
    page = f';--8<-- "{ITEM_PATH}"\n\n--8<--\n; {ITEM_PATH}\n--8<--\n'
    workspace.write({**mkdocs_site(SNIPPETS), ITEM_PATH: ITEM, "docs/a.md": page})
    assert errors(workspace) == []


@pytest.mark.parametrize(
    "image", ["![a](PATH#top)", '<IMG src="PATH?raw=1">', "!!! note\n\n    ![a](PATH)"]
)
def test_check_sees_a_private_image_on_a_hand_written_page(workspace, image):
    page = "---\ntitle: A\n---\n" + image.replace("PATH", f"../{SEAT}/lore/a%20b.png")
    workspace.write({**mkdocs_site(), f"{SEAT}/lore/a b.png": "CANARY", "docs/a.md": page})
    assert errors(workspace) == [("docs/a.md", page.count("\n") + 1, "private-pulled-in")]
