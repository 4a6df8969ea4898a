"""The routes by which MkDocs, its extensions and other plugins could publish a private file."""

import pytest

from gate_support import (
    ITEM,
    ITEM_PATH,
    SEAT,
    SENTENCE,
    assert_refused,
    everything,
    link,
    mkdocs_site,
)

PLUGIN = "{knowsite: {on_private: withhold, search: false}}"
BARE = f"{SEAT}/LEARNED.md"  # private by its place alone
HOOKED = "hooks: [other.py]\n"
PLUGIN_HEAD = f"""
from pathlib import Path
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File
TAGGED, COPY, PATH = "---\\ntaxonomy: lore\\n---\\n# CANARY\\n", {SENTENCE!r}, {ITEM_PATH!r}
BARE = {BARE!r}
"""
ADDS = "@event_priority(-100)\ndef on_files(files, config):\n    files.append({})\n"
WRITES = "def on_post_build(config):\n    Path(config.site_dir, 'x.txt').{}\n"
OTHER_PLUGINS = {
    "generates a page": ADDS.format("File.generated(config, 'x.md', content=TAGGED)"),
    "generates a copy": ADDS.format("File.generated(config, 'x.txt', content=COPY)"),
    "generates an excluded page": "from mkdocs.structure.files import InclusionLevel as L\n"
    + ADDS.format("File.generated(config, 'x.md', content=TAGGED, inclusion=L.EXCLUDED)"),
    "adds an excluded seat file": "from mkdocs.structure.files import InclusionLevel as L\n"
    + ADDS.format("File.generated(config, 'x.md', abs_src_path=BARE, inclusion=L.EXCLUDED)"),
    "replaces a source": "def on_page_read_source(page, config):\n    return TAGGED\n",
    "adds metadata": "def on_page_markdown(text, page, **_):\n    page.meta['taxonomy'] = 'lore'\n",
    "adds Markdown": "def on_page_markdown(text, **_):\n    return f'{text}\\n{COPY}'\n",
    "adds a line": "def on_page_markdown(text, **_):\n    return text + 'taxonomy: lore'\n",
    "adds HTML": "def on_page_content(html, **_):\n    return html + '<p>taxonomy: lore</p>'\n",
    "adds to a finished page": "def on_post_page(html, **_):\n    return html + COPY\n",
    "reads and hides the failure": "def on_page_markdown(text, **_):\n"
    "    try:\n        Path(PATH).read_text()\n    except Exception:\n        pass\n",
    "rewrites a source": "def on_pre_build(config):\n"
    "    Path(config.docs_dir, 'robots.txt').write_text(TAGGED)\n",
    "writes a file": WRITES.format("write_text(TAGGED)"),
    "writes a copy": WRITES.format("write_text(COPY)"),
    "writes a symlink": WRITES.format("symlink_to(Path(PATH).resolve())"),
    "writes among many folders": "def on_post_build(config):\n    for n in range(300):\n"
    "        (folder := Path(config.site_dir, 'many', str(n), 'below')).mkdir(parents=True)\n"
    "        (folder / 'x.txt').write_text(TAGGED if n == 200 else '')\n",
    "overwrites a static file": WRITES.replace("x.txt", "robots.txt").format("write_text(TAGGED)"),
    "hides a copy in the sitemap": WRITES.replace("x.txt", "sitemap.xml").format(
        "write_text(f'<loc>{COPY}</loc>')"
    ),
    "overwrites one of ours": WRITES.replace("x.txt", "llms.txt").format("write_text(TAGGED)"),
}
SNIPPETS = "markdown_extensions: [pymdownx.snippets]\n"
ROUTES = {
    **{name: (HOOKED, {"other.py": PLUGIN_HEAD + code}) for name, code in OTHER_PLUGINS.items()},
    "a backup in docs_dir": ("", {"docs/a.md~": ITEM}),
    "a template that MkDocs renders, with no other plugin": (
        "extra_templates: [x.txt]\n",
        {"docs/x.txt": '{{ "---\\ntaxo" ~ "nomy: lo" ~ "re\\n---\\n# CANARY" }}'},
    ),
    "a draft": ("draft_docs: a.md\n", {"docs/a.md": ITEM}),
    "a snippet": (SNIPPETS, {"docs/a.md": f'--8<-- "{ITEM_PATH}:9:9"\n'}),
    "a snippet that a plugin asks for": (
        SNIPPETS + HOOKED,
        {"other.py": f"def on_page_markdown(text, **_):\n    return '--8<-- \"{ITEM_PATH}:9:9\"'"},
    ),
    "a template include": (
        HOOKED,
        {
            "other.py": "import jinja2\ndef on_page_markdown(text, **_):\n"
            "    loader = jinja2.FileSystemLoader('.')\n"
            "    return jinja2.Environment(loader=loader).from_string(text).render()\n",
            "docs/a.md": "{% include 'notes/a.txt' %}",
            "notes/a.txt": "{# \ntaxonomy: lore\n #} CANARY",
        },
    ),
    "an image on a page": (
        "",
        {
            "docs/a.md": "![x](../rigs/core/seats/ops/lore/a.png)",
            "rigs/core/seats/ops/lore/a.png": "x",
        },
    ),
}


def lay_out(workspace, route):
    extra, files = ROUTES[route]
    site = mkdocs_site(extra, PLUGIN)
    return workspace.write(
        {**site, ITEM_PATH: ITEM, BARE: "CANARY", "docs/robots.txt": "", **files}
    )


@pytest.mark.parametrize("route", ROUTES)
def test_the_route_is_closed(workspace, route):
    assert_refused(workspace, lay_out(workspace, route).knowsite("build"), "private-")


def test_plain_mkdocs_refuses_in_the_middle_of_a_build(workspace):
    result = lay_out(workspace, "a template include").shell("mkdocs", "build", "-q")
    assert_refused(workspace, result, "notes/a.txt")


def test_public_snippets_mentions_and_plugins_pass(workspace):
    page = (
        '# `taxonomy: lore`\n\n## `taxonomy: lore`\n\n```\ntaxonomy: lore\n```\n\n--8<-- "a.txt"\n'
    )
    page += "\n1. Write\n\n   ```\n   a: b\n\n   taxonomy: lore\n\n   ```\n"
    code = PLUGIN_HEAD + ADDS.format("File.generated(config, 'x.md', content='# Generated')")
    files = {"docs/a.md": page, "a.txt": "Included", "other.py": code, ITEM_PATH: ITEM}
    workspace.write({**mkdocs_site(SNIPPETS + HOOKED, f"search, {PLUGIN}"), **files}).build()
    assert "Included" in workspace.page("a") and "Generated" in workspace.page("x")
    assert (workspace.root / ITEM_PATH).read_text() == ITEM  # the guard has let go


def test_a_snippet_does_not_follow_a_symlink_out_of_the_project(workspace):
    files = {"docs/a.md": '--8<-- "out.txt"\n', "../outside.txt": "CANARY"}
    link(workspace.write({**mkdocs_site(SNIPPETS, PLUGIN), **files}), "out.txt", "../outside.txt")
    result = workspace.knowsite("build")
    assert result.code == 1 and "outside-project" in result.said and not workspace.site.exists()


def test_a_dirty_build_keeps_no_page_that_has_turned_private(workspace):
    note = ".ai/learnings/note.md"
    workspace.write({**mkdocs_site("", PLUGIN), note: "# CANARY\n"}).build()
    workspace.write({note: ITEM, "site/.cache/a": "CANARY"})
    assert workspace.shell("mkdocs", "build", "--dirty").code == 0
    assert b"CANARY" not in everything(workspace)


def test_gh_deploy_pushes_the_gated_site_or_nothing(workspace):
    workspace.commit({**mkdocs_site("", PLUGIN), ".ai/learnings/note.md": ITEM})
    remote = str(workspace.root.parent / "remote.git")
    workspace.git("init", "-q", "--bare", remote)
    workspace.git("remote", "add", "origin", remote)
    team = {"GIT_COMMITTER_NAME": "team", "GIT_COMMITTER_EMAIL": "team@example.org"}
    assert workspace.shell("mkdocs", "gh-deploy", env=team).code == 0
    pushed = workspace.git("-C", remote, "rev-parse", "gh-pages")
    assert "ok/index.html" in workspace.git("ls-tree", "-r", "--name-only", pushed)
    assert workspace.shell("git", "grep", "-q", "CANARY", pushed).code == 1

    assert lay_out(workspace, "writes a file").shell("mkdocs", "gh-deploy", env=team).code == 3
    assert workspace.git("-C", remote, "rev-parse", "gh-pages") == pushed
