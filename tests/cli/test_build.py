import json
import sys

import pytest

from support import REPOSITORY, decision

STORE = {".ai/decisions/a.md": decision("Keep cents")}


def test_it_says_what_it_found_and_built(workspace):
    result = workspace.write(STORE).build()
    assert "Found .ai (kontext)" in result.err
    assert result.out.startswith("Built 1 entry into site in ")
    assert "1 in force, 0 retired, 0 stale; 0 warnings." in result.out


def test_the_same_store_in_another_folder_gives_the_same_bytes(workspace):
    workspace.write(STORE).build()
    first = workspace.site_bytes()
    workspace.write({f"elsewhere/{path}": text for path, text in STORE.items()})
    workspace.build("elsewhere")
    assert workspace.site_bytes() == first


def test_the_same_date_gives_the_same_bytes_at_another_time(workspace, monkeypatch):
    workspace.write(STORE).build("--as-of", "2030-01-01")
    packed = workspace.site / "sitemap.xml.gz"
    first = workspace.site_bytes(), packed.read_bytes()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1900000000")
    workspace.build("--as-of", "2030-01-01")
    assert (workspace.site_bytes(), packed.read_bytes()) == first


def test_as_of_outranks_the_environment(workspace):
    workspace.write(STORE).build("--as-of", "2030-01-01")
    assert json.loads(workspace.page("entries.json"))["as_of"] == "2030-01-01"
    assert workspace.published()["a"]["freshness"] == "stale"


def test_strict_turns_a_warning_into_a_failure(workspace):
    result = workspace.write({".ai/decisions/a.md": decision("A", "[x](x.md)")}).knowsite(
        "build", "--strict"
    )
    assert (result.code, workspace.site.exists()) == (1, False)
    assert ".ai/decisions/a.md:6: warning[broken-link]: " in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "does not exist"),
        ([".ai/conventions"], "part of the store .ai/"),
        (["-o", "."], "knowsite reads"),
        (["-o", ".ai"], "knowsite reads"),
        (["--as-of", "soon"], "--as-of"),
        (["--site-url", "example.org"], "https://"),
    ],
)
def test_wrong_usage_exits_with_2(workspace, arguments, cause):
    result = workspace.write({**STORE, ".ai/conventions/b.md": "# B"}).knowsite("build", *arguments)
    assert result.code == 2 and cause in result.err
    assert (workspace.root / ".ai/decisions/a.md").exists()


def test_a_mistake_in_mkdocs_own_settings_exits_with_2(workspace):
    settings = {
        "mkdocs.yml": "site_name: T\ntheme: nothing\nplugins: [knowsite]\n",
        "docs/a.md": "",
    }
    result = workspace.write(STORE | settings).knowsite("build")
    assert result.code == 2 and "nothing" in result.err


def test_the_example_builds_without_a_warning(workspace):
    workspace.build(str(REPOSITORY), "--as-of", "2026-12-01", "--on-private", "fail")
    kinds = {entry["kind"] for entry in workspace.published().values()}
    assert kinds >= {"decision", "convention", "learning", "incident", "architecture", "pattern"}


@pytest.mark.parametrize("arguments", [["--help"], ["build", "--help"], ["check"], ["why", "a.py"]])
def test_light_commands_do_not_import_mkdocs(workspace, arguments):
    result = workspace.write(STORE).shell(sys.executable, "-Ximporttime", "-mknowsite", *arguments)
    assert result.code == 0 and "knowsite.cli" in result.err
    assert " mkdocs" not in result.err
