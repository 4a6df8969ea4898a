import json
import shutil
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from knowsite.syntax.elements import load
from records import TAGGED, decision
from support import REPOSITORY, Workspace

HAS_ZENSICAL = pytest.mark.skipif(not shutil.which("zensical"), reason="zensical is not on PATH")
ENGINES = ["mkdocs", pytest.param("zensical", marks=HAS_ZENSICAL)]
BODY = """\
See [why](rest.md#why---and-how), [gone](gone.md) and ![the flow](<the flow.svg>).[^1]
<!-- An aside. -->

> [!WARNING]
> Mind the gap.

- [x] Done

```python
print("<b>")
```

--8<-- "secret.txt"

[^1]: A note.
"""
STORE = {
    ".ai/decisions/rest.md": decision("Speak REST", "## Why - and how\n\nIt was there."),
    ".ai/decisions/grpc.md": decision(
        "'</title><script>x()</script> *a*'", BODY, supersedes="[rest]"
    ),
    ".ai/decisions/the flow.svg": '<svg xmlns="http://www.w3.org/2000/svg" onload="x()"/>',
    ".lore/_global/DECISIONS.md": "- [DEC-2026-01-01-aaaa] Keep it plain.\n",
    "docs/adr/0001-größe + c#.md": "# Size\n\nStatus: proposed\n",
    "secret.txt": "Not for the site.",
}


def export(workspace, *arguments):
    result = workspace.knowsite("export", "-o", "../out", *arguments)
    assert result.code == 0, result.said
    return Workspace(workspace.root.parent / "out")


def build(folder, engine):
    result = folder.shell(engine, "build", "--strict")
    assert result.code == 0, result.said
    assert dead_links(folder.site) == []
    return folder


def dead_links(site):
    pages = {
        f"/{path.relative_to(site)}": list(load(path.read_text()).iter("*"))
        for path in site.rglob("index.html")
    }
    dead = []
    for page, elements in pages.items():
        links = [e.get("href") or e.get("src") for e in elements]
        for link in filter(None, links):
            address = urlsplit(urljoin(page, link))
            if address.scheme:
                continue
            path = unquote(address.path) + ("index.html" if address.path.endswith("/") else "")
            ids = {"", "__skip", *(e.get("id") for e in pages.get(path, ()))}
            if not (site / path[1:]).exists() or unquote(address.fragment) not in ids:
                dead.append((page, link))
    return dead


def files_of(folder):
    files = (path for path in folder.root.rglob("*") if path.is_file())
    return {path.relative_to(folder.root).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("engine", ENGINES)
def test_it_builds_with_no_plugin_at_the_same_urls(workspace, engine):
    folder = export(workspace.write(STORE))
    assert "plugins" not in (folder.root / "mkdocs.yml").read_text()
    shutil.copy(workspace.root / "secret.txt", folder.root)
    build(folder, engine)
    assert len(folder.published()) == 4
    assert all(folder.page(entry["url"]) for entry in folder.published().values())
    assert "This no longer holds" in folder.page("ai/rest/")
    page = folder.page("ai/grpc/")
    for shown in ("#why---and-how", "admonition warning", "checked", 'class="nb">print', "A note."):
        assert shown in page
    everything = b"".join(folder.site_bytes().values())
    for absent in (b"An aside", b"Not for the site", b'onload="x()"', b"gone.md"):
        assert absent not in everything
    assert not any("<script>x()" in path.read_text() for path in folder.site.rglob("*.html"))


@pytest.mark.parametrize("engine", ENGINES)
def test_hand_written_pages_come_along_and_still_reach_their_entries(workspace, engine):
    configuration = """\
site_name: Shop
exclude_docs: drafts/
nav: [Home: index.md, Made by a plugin: [tags.md]]
markdown_extensions: [admonition, pymdownx.snippets]
plugins: [knowsite]
"""
    workspace.write(
        {
            "mkdocs.yml": configuration,
            "docs/index.md": "# Shop\n\nSee [queues](adr/0001-queues.md).",
            "docs/drafts/plan.md": "# Unfinished",
            "docs/adr/0001-queues.md": '# Q\n\n!!! tip\n    [Home](../index.md)\n\n--8<-- "a.txt"',
            "a.txt": "From a snippet.",
            ".ai/decisions/a.md": decision("A"),
        }
    )
    folder = build(export(workspace), engine)
    assert "adr/0001-queues/" in folder.page("")
    assert "From a snippet." in folder.page("adr/0001-queues/")
    assert folder.page("knowledge/ai/a/")
    assert not (folder.site / "drafts").exists()

    before = files_of(folder)
    assert workspace.write({"a.txt": TAGGED}).knowsite("export", "-o", "../out").code == 3
    assert files_of(folder) == before


@pytest.mark.parametrize("settings", ["", "use_directory_urls: false\n"])
def test_a_hand_written_link_to_a_section_that_is_left_out_is_not_dead(workspace, settings):
    names = ("start", "browse", "code", "health", "stale")
    links = " ".join(f"[{name}](knowledge/{name}/index.md)" for name in names)
    configuration = f"site_name: Shop\nplugins: [knowsite]\n{settings}"
    workspace.write({"mkdocs.yml": configuration, "docs/index.md": f"# Shop\n\n{links}"})
    workspace.write({".ai/decisions/a.md": decision("A")})
    folder = build(export(workspace), "mkdocs")
    assert "An export leaves this page out" in folder.page("knowledge/code/")
    assert "An export leaves this page out" not in folder.page("knowledge/stale/")


def test_it_refuses_or_writes_what_it_would_have_without_the_private_file(workspace):
    workspace.write(STORE)
    before = files_of(export(workspace))
    workspace.write({".ai/decisions/gone.md": TAGGED})
    assert workspace.knowsite("export", "-o", "../refused").code == 3
    assert not (workspace.root.parent / "refused").exists()
    assert files_of(export(workspace, "--on-private", "withhold")) == before


def test_it_replaces_only_an_earlier_export_and_is_not_read_as_a_store(workspace):
    workspace.write(STORE | {"src/a.py": ""})
    assert [workspace.knowsite("export", "-o", to).code for to in ("src", ".", "x", "x")] == [
        2,
        2,
        0,
        0,
    ]
    assert len(json.loads((workspace.root / "x/entries.json").read_bytes())["entries"]) == 4


def test_the_example_exports_with_every_format(workspace):
    result = workspace.knowsite("export", str(REPOSITORY), "-o", "out")
    assert result.code == 0, result.said
    folder = build(Workspace(workspace.root / "out"), "mkdocs")
    assert {"decision", "pattern"} <= {entry["kind"] for entry in folder.published().values()}
