import os
import shutil
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest

from knowsite.pages.words import ENGLISH
from knowsite.publish.preview_notice import Warnings
from support import ON_PATH, decision

SITE = {
    "mkdocs.yml": "site_name: T\ntheme: material\nplugins: [{knowsite: {mount: ''}}]\n",
    "docs/guide.md": "# Guide\n",
}


@contextmanager
def preview(workspace, *command):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    log = workspace.root.parent / "log"

    def get(path, error_page=False):
        try:
            with urllib.request.urlopen(f"http://{address}/{path}", timeout=60) as response:
                return response.read().decode()
        except urllib.error.HTTPError as error:
            return error.read().decode() if error_page else str(error.code)
        except urllib.error.URLError:
            return ""

    get.url = f"http://{address}/"

    def until(condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    with log.open("w") as output:
        environment = {**os.environ, **ON_PATH}
        server = subprocess.Popen(
            [*command, "-a", address], cwd=workspace.root, env=environment, stderr=output
        )
    try:
        until(lambda: get(""))
        yield get, until, log
    finally:
        server.terminate()
        server.wait(60)
    assert "Traceback" not in log.read_text()


@pytest.mark.parametrize(
    ("command", "files"),
    [(("knowsite", "serve"), {}), (("mkdocs", "serve"), SITE)],
)
def test_it_follows_edits_and_outlives_a_bad_one(workspace, command, files):
    workspace.write({".ai/decisions/a.md": decision("First title"), **files})
    with preview(workspace, *command) as (get, until, log):
        assert "First title" in get("ai/a/") and "livereload" in get("ai/a/")
        workspace.write({".ai/decisions/a.md": decision("Second title")})
        until(lambda: "Second title" in get("ai/a/"))
        assert "Second title" in get("entries.json") and "Second title" in get("ai/a/index.md")
        assert "/ai/a/</loc>" in get("sitemap.xml")
        assert "Second title" in get("search-index/cards.0.js")

        workspace.write({".ai/decisions/b.md": "No title."})
        until(lambda: "last good site" in log.read_text())
        assert "Second title" in get("ai/a")

        workspace.write({".ai/decisions/b.md": decision("Mended")})
        until(lambda: "Mended" in get("ai/b/"))
        (workspace.root / ".ai/decisions/a.md").unlink()
        until(lambda: get("ai/a/") == "404")
    assert not workspace.site.exists()


def test_a_page_that_turns_private_during_a_broken_build_is_withdrawn(workspace):
    workspace.write({".ai/decisions/a.md": decision("A"), ".ai/decisions/b.md": decision("B")})
    with preview(workspace, "knowsite", "serve", "--on-private", "withhold") as (get, until, log):
        workspace.write({".ai/kontext.toml": "[store"})
        until(lambda: "last good site" in log.read_text())
        workspace.write({".ai/decisions/a.md": decision("A", taxonomy="lore")})
        until(lambda: get("ai/a/") == "404")
        assert get("entries.json") == "404"


def test_a_store_made_later_is_found_even_if_it_starts_out_wrong(workspace):
    workspace.write({".ai/decisions/a.md": decision("A"), **SITE})
    with preview(workspace, "knowsite", "serve") as (get, until, _):
        workspace.write({"shop/.ai/decisions/b.md": "No title."})
        until(lambda: "shop/.ai/decisions/b.md:1: error[missing-title]" in get("ai/a/"))
        workspace.write({"shop/.ai/decisions/b.md": decision("Found")})
        until(lambda: "Found" in get("shop-ai/b/"))
        assert "ks-notice" not in get("ai/a/")


@pytest.mark.parametrize("program", ["knowsite", "mkdocs"])
def test_it_outlives_the_loss_of_its_only_store_and_of_docs_dir(workspace, program):
    files = {"docs/adr/0001-a.md": decision("Shown"), **SITE}
    with preview(workspace.write(files), program, "serve") as (get, until, _):
        shutil.rmtree(workspace.root / "docs")
        until(lambda: "ks-notice" in get("guide/", error_page=True))
        workspace.write(files)
        until(lambda: "Shown" in get("adr/0001-a/") and "ks-notice" not in get("guide/"))
        workspace.write({"docs/adr/0001-a.md": decision("Shown", taxonomy="lore")})
        until(lambda: get("adr/0001-a/") == "404")


MISTAKES = {
    "mkdocs.yml": ("site_name: T\nplugins: [knowsite\n", "mkdocs.yml:3: error[configuration]"),
    "theme/knowsite/entry.html": ("\n{{ nothing }}", "knowsite/entry.html:2: the template"),
    "theme/main.html": ("\n{% if %}", "main.html:2: "),
    ".ai/decisions/a.md": (decision("A", "[x](gone.md)"), "a.md:6: warning[broken-link]"),
}


@pytest.mark.parametrize("program", ["knowsite", "mkdocs"])
def test_each_kind_of_mistake_shows_on_the_page_until_it_is_repaired(workspace, program):
    right = {
        **SITE,
        "mkdocs.yml": SITE["mkdocs.yml"].replace("material", "{name: material, custom_dir: theme}"),
        "theme/knowsite/entry.html": '{% extends "!knowsite/entry.html" %}',
        "theme/main.html": '{% extends "base.html" %}',
        ".ai/decisions/a.md": decision("A"),
    }
    with preview(workspace.write(right), program, "serve") as (get, until, _):
        for path, (wrong, said) in MISTAKES.items():
            workspace.write({path: wrong})
            until(lambda said=said: said in get("ai/a/", error_page=True))
            workspace.write({path: right[path]})
            until(lambda: "ks-notice" not in get("ai/a/", error_page=True))


def test_the_page_names_no_private_file_that_it_never_showed(workspace):
    text = "Never phone the depot on a wet Friday"
    workspace.write({".ai/decisions/a.md": decision("A", text)})
    with preview(workspace, "knowsite", "serve") as (get, until, log):
        workspace.write({"seats/ops/lore/canary.md": text})
        until(lambda: "a.md:6: error[private-copy]" in get("", error_page=True))
        workspace.write({".ai/decisions/canary.md": decision("CANARY", taxonomy="lore")})
        until(lambda: "error[private-in-store]" in get("", error_page=True))
        assert "canary" not in get("", error_page=True).lower() and "canary" in log.read_text()


def test_a_file_that_only_a_plugin_reads_is_watched(workspace):
    hook = "def on_page_markdown(text, **_):\n    return text + open('part.txt').read()\n"
    files = {**SITE, "mkdocs.yml": SITE["mkdocs.yml"] + "hooks: [hook.py]\n", "hook.py": hook}
    workspace.write({**files, "part.txt": "First", ".ai/decisions/a.md": decision("A")})
    with preview(workspace, "mkdocs", "serve") as (get, until, _):
        workspace.write({"part.txt": "Second"})
        until(lambda: "Second" in get("guide/"))


def test_a_port_in_use_is_said_plainly(workspace):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        workspace.write({".ai/decisions/a.md": decision("A")})
        result = workspace.shell("knowsite", "serve", "--port", str(taken.getsockname()[1]))
    assert result.code == 2 and "cannot listen" in result.err


def test_a_terminated_preview_leaves_no_site_behind(workspace, tmp_path_factory, monkeypatch):
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(scratch))
    with preview(workspace.write({".ai/decisions/a.md": decision("A")}), "knowsite", "serve"):
        assert list(scratch.glob("*/site"))
    assert list(scratch.iterdir()) == []


def test_a_command_on_a_previewed_page_names_its_project(workspace):
    workspace.write({"shop/adr/0001-a.md": decision("A", date="2020-01-01")})
    with preview(workspace, "knowsite", "serve", "shop") as (get, _, _):
        assert f"knowsite confirm 0001-a -C {workspace.root}/shop<" in get("stale/")


@pytest.mark.parametrize("program", ["knowsite", "mkdocs"])
def test_it_starts_on_an_error_and_shows_nothing_until_that_is_repaired(workspace, program):
    wrong = {
        ".ai/decisions/a.md": "No title.",
        "docs/canary.md": decision("CANARY", taxonomy="lore"),
    }
    wrong[".ai/decisions/b.md"] = decision("B", taxonomy="lore")
    with preview(workspace.write(SITE | wrong), program, "serve") as (get, until, log):
        page = get("", error_page=True)
        assert "does not build yet" in page and "a.md:1: error[missing-title]" in page
        assert "canary" not in page.lower() and get("canary/") == get("guide/") == "404"
        assert "`on_private: withhold`" in log.read_text() and "--on-private" not in log.read_text()
        workspace.write({path: decision(f"Mended {path}") for path in wrong})
        until(lambda: "Mended" in get("ai/a/") and "Guide" in get("guide/"))
        assert "ks-notice" not in get("guide/")


@pytest.mark.parametrize(
    ("path", "text", "mistake"),
    [
        (
            ".lore/_global/CONVENTIONS.md",
            "- [CONV-2026-10-19-8010] Retry twice.\n",
            ("[CONV", "CONV"),
        ),
        (
            "METAPATTERNS.md",
            "## APP-SUCCESS-002: Retry\n\n- **Category**: success\n",
            ("-002:", ":"),
        ),
    ],
)
def test_a_mistake_that_makes_an_entry_vanish_shows_on_every_page(workspace, path, text, mistake):
    warnings = Warnings()

    def notices(text):
        outcome = workspace.write({path: text}).load()
        warnings.update(outcome.knowledge, outcome.diagnostics)
        return [warnings.notice_on(url, ENGLISH).decode() for url in ("", "ai/a/")]

    workspace.write({".ai/decisions/a.md": decision("A")})
    assert notices(text) == ["", ""]
    for _ in range(2):  # it outlasts the next save
        assert all(f"{path}:1: " in notice for notice in notices(text.replace(*mistake)))
    assert notices(text) == ["", ""]
    (workspace.root / path).unlink()  # which is no mistake
    warnings.update(workspace.load().knowledge, [])
    assert warnings.notice_on("", ENGLISH) == b""
