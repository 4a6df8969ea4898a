import re
from functools import cache
from importlib.metadata import packages_distributions

import pytest

from records import decision
from support import Workspace

CONFIG = """\
site_name: T
theme: {name: plain}
plugins: [search, knowsite, {group: {plugins: [stamp]}}]
markdown_extensions: [admonition, pymdownx.snippets, fancy.quotes]
"""
INSTALLED = {
    "Stamp_Plugin-1.2": ("[mkdocs.plugins]\nstamp = a:b\ngroup = a:c\n", ""),
    "stamp_plugin_python-0.3": ("", "Requires-Dist: stamp-plugin>=1\n"),
    "plain_theme-4.0": ("[mkdocs.themes]\nplain = a\n", ""),
    "fancy-2.0": ("", ""),
}
ALL = "fancy\nplain-theme\nstamp_plugin==1.0\nstamp-plugin-python\n"
# It reads every package's list of files, and `installed` always adds the same packages.
scanned_once = cache(packages_distributions)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    folder = Workspace(tmp_path / "packages")
    for package, (entry_points, more) in INSTALLED.items():
        name, version = package.split("-")
        folder.write(
            {
                f"{package}.dist-info/METADATA": f"Name: {name}\nVersion: {version}\n{more}",
                f"{package}.dist-info/entry_points.txt": entry_points,
                f"{package}.dist-info/top_level.txt": name,
            }
        )
    monkeypatch.syspath_prepend(folder.root)
    monkeypatch.setattr("knowsite.cli.scaffold.site_packages.packages_distributions", scanned_once)


def installs(workspace, files):
    workspace.commit({"mkdocs.yml": CONFIG, ".ai/decisions/a.md": decision("A"), **files})
    said = workspace.knowsite("init", "--ci", "github", "--install-from", "k/knowsite.whl").out
    text = (workspace.root / ".github/workflows/knowsite.yml").read_text()
    return re.findall("pip install (.*)", text)[:-1], said


PINNED = ["fancy==2.0 plain-theme==4.0 stamp-plugin-python==0.3 stamp-plugin==1.2"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, PINNED),
        ({"requirements.txt": "django\n"}, PINNED),
        ({".gitignore": "requirements.txt\n", "requirements.txt": ALL}, PINNED),
        ({"other/mkdocs.yml": "", "other/requirements.txt": ALL}, PINNED),
        ({"requirements.txt": ALL}, ["-r requirements.txt"]),
        (
            {"requirements.txt": ALL + "django\n", "requirements/docs.txt": ALL},
            ["-r requirements/docs.txt"],
        ),
        (
            {"docs/requirements.txt": "-r ../base.txt\n", "base.txt": ALL},
            ["-r docs/requirements.txt"],
        ),
        (
            {"requirements-docs.txt": "mkdocs==1.6.1\nfancy\nplain-theme\n"},
            ["-r requirements-docs.txt", "stamp-plugin stamp-plugin-python"],
        ),
        (
            {"pyproject.toml": f"[project.optional-dependencies]\ndocs = {ALL.split()}\n"},
            ["'.[docs]'"],
        ),
        (
            {"pyproject.toml": f"[dependency-groups]\ntest = ['pytest']\nsite = {ALL.split()}\n"},
            ['"pip>=25.1"', "--group pyproject.toml:site"],
        ),
    ],
)
def test_it_installs_what_the_site_needs(workspace, installed, files, expected):
    assert installs(workspace, files)[0] == expected


def test_the_name_of_a_plugin_that_is_not_installed_is_not_guessed(workspace):
    commands, said = installs(workspace, {})
    assert commands == ['"mkdocs>=1.6,<2"', "$(mkdocs get-deps -f mkdocs.yml)"]
    assert "nothing installed here provides plain, group, stamp, fancy.quotes" in said
