import os
import signal

import pytest

from gate_support import STORE, mkdocs_site
from knowsite.diagnostics import UsageError
from knowsite.publish import swap
from knowsite.publish.swap import FreshFolder

OURS = '{"version": 1, "as_of": "2026-12-01", "entries": []}'


def names(folder):
    return sorted(os.listdir(folder))


def replace(target, protected=()):
    fresh = FreshFolder(target, protected)
    (fresh.open() / "entries.json").write_text(OURS + " ")
    fresh.commit()
    fresh.discard()


@pytest.mark.parametrize("way", ["exchange", "two renames", "in place"])
@pytest.mark.parametrize(
    "old", [{"entries.json": OURS, ".old/a": ""}, {"sitemap.xml": "", "sitemap.xml.gz": ""}, {}]
)
def test_nothing_of_the_old_site_survives(workspace, monkeypatch, old, way):
    workspace.write({f"site/{name}": text for name, text in old.items()}).site.mkdir(exist_ok=True)
    if way == "two renames":
        monkeypatch.setattr(swap, "_exchange", lambda *folders: False)
    elif way == "in place":
        monkeypatch.chdir(workspace.site)
    replace(workspace.site)
    assert names(workspace.root) == ["site"] and names(workspace.site) == ["entries.json"]
    assert workspace.page("entries.json") == OURS + " " and os.getcwd()


@pytest.mark.parametrize(
    "files",
    [
        {"site": "a file"},
        {"site/thesis.md": ""},
        {"site/sitemap.xml": ""},
        {"site/entries.json": '["someone else\'s"]'},
        {"site/entries.json": OURS, "site/.git/HEAD": ""},
        {"site/entries.json": OURS, "site/deep/.git": ""},
        {"site/entries.json": OURS, "site/docs/a.md": ""},
    ],
)
def test_any_other_folder_is_left_alone(workspace, files):
    workspace.write(files)
    protected = [workspace.site / "docs"] if "site/docs/a.md" in files else []
    with pytest.raises(UsageError):
        replace(workspace.site, protected)
    assert names(workspace.root) == ["site"]
    assert all((workspace.root / name).read_text() == text for name, text in files.items())


def test_a_symlinked_target_keeps_its_link(workspace):
    workspace.write({"www/entries.json": OURS}).site.symlink_to("www")
    replace(workspace.site)
    assert workspace.site.is_symlink() and workspace.page("entries.json") == OURS + " "


def test_a_discarded_build_leaves_not_even_its_parents(workspace):
    fresh = FreshFolder(workspace.root / "a/b/site", ())
    fresh.open()
    fresh.discard()
    assert names(workspace.root) == []


@pytest.mark.parametrize("is_in_place", [False, True])
def test_an_old_site_is_left_for_later_only_outside_the_new(workspace, monkeypatch, is_in_place):
    workspace.write({"site/entries.json": OURS, "site/old": ""})
    monkeypatch.chdir(workspace.site if is_in_place else workspace.root)
    fresh, later = FreshFolder(workspace.site, ()), []
    (fresh.open() / "entries.json").write_text(OURS)
    fresh.commit(later.append)
    assert names(workspace.site) == ["entries.json"]
    assert len(later) == (not is_in_place)


def test_the_next_build_does_not_stop_to_remove_a_site_left_for_later(workspace):
    workspace.write({"site/entries.json": OURS, "site/old": ""})
    fresh, later = FreshFolder(workspace.site, ()), []
    (fresh.open() / "entries.json").write_text(OURS)
    fresh.commit(later.append)
    replace(workspace.site)
    assert list(workspace.root.glob("*/old"))
    later.pop()()
    assert not list(workspace.root.glob("*/old"))


def test_a_build_under_way_is_no_leftover(workspace):
    first = FreshFolder(workspace.site, ())
    (first.open() / "first").touch()
    replace(workspace.site)
    first.commit()
    assert names(workspace.site) == ["first"]


def test_a_site_set_aside_by_a_killed_swap_is_put_back(workspace):
    workspace.write({".site.knowsite-previous/entries.json": OURS})
    fresh = FreshFolder(workspace.site, ())
    fresh.open()
    fresh.discard()
    assert names(workspace.root) == ["site"] and workspace.page("entries.json") == OURS


STOPPING = """
import errno, os, signal
def on_post_build(config):
    how = os.environ.get("STOP")
    if how == "disk":
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if how:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.raise_signal(int(how))
"""


@pytest.mark.parametrize("command", ["knowsite", "mkdocs"])
def test_a_kill_ctrl_c_or_a_full_disk_leaves_the_last_site(workspace, command):
    site = mkdocs_site("hooks: [stop.py]\n", "{knowsite: {search: false}}")
    workspace.write({**site, "stop.py": STOPPING}).build()
    before = workspace.site_bytes()
    workspace.write(dict.fromkeys(STORE, "# Changed\n"))
    for how, leftovers in [(signal.SIGKILL.value, 1), (signal.SIGINT.value, 0), ("disk", 0)]:
        result = workspace.shell(command, "build", env={"STOP": str(how)})
        assert result.code != 0 and "Traceback" not in result.said
        assert workspace.site_bytes() == before
        assert len(list(workspace.root.glob(".site.*"))) == leftovers
