import errno
import os
import subprocess
import sys

import pytest

from knowsite.sources import transaction
from support import ON_PATH, decision

FILES = {"adr/0001-a.md": decision("A"), "adr/0002-b.md": decision("B")}
SUPERSEDE = ("new", "C", "--scope", "web", "--supersedes", "1", "--supersedes", "2")
KILLED = """
import contextlib, os, signal, sys
from knowsite.cli import main
from knowsite.sources import transaction
real, calls = os.replace, []
def replace(*paths):
    calls.append(os.getpid())
    if calls == [os.getpid()] * 3:
        os.kill(os.getpid(), signal.SIGKILL)
    real(*paths)
os.replace = replace
if sys.argv[1] == "alone":
    transaction._recovering = contextlib.nullcontext
main(sys.argv[2:])
"""


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (b"\xef\xbb\xbf", "utf-8"), (b"\xfe\xff", "utf-16-be"), (b"", "cp1252")],
)
def test_the_encoding_and_each_line_end_stay(workspace, mark, encoding):
    text = "# Café\n\r\n- Status: proposed\r\n- Date: 2026-01-01\r\n\rNo end\t "
    path = workspace.write({"adr/0001-a.md": mark + text.encode(encoding)}).root / "adr/0001-a.md"
    path.chmod(0o640)
    assert workspace.knowsite("mark", "1", "accepted").code == 0
    assert workspace.knowsite("confirm", "1").code == 0
    text = text.replace("proposed", "accepted").replace(
        "01\r\n", "01\r\n- Verified: 2026-12-01\r\n"
    )
    assert path.read_bytes() == mark + text.encode(encoding)
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_letter_that_the_encoding_lacks_is_refused(workspace):
    workspace.commit({"adr/0001-a.md": "# Café\n\nStatus: accepted\n".encode("cp1252")})
    result = workspace.knowsite("new", "Use 東京", "--supersedes", "1")
    assert (result.code, "adr/0001-a.md:3: this file's encoding" in result.err) == (1, True)
    assert workspace.git("status", "--porcelain") == ""


def test_a_symlink_stays_one(workspace):
    workspace.write({"adr/0002-b.md": decision("B"), "kept/a.md": decision("A")})
    (workspace.root / "adr/0001-a.md").symlink_to("../kept/a.md")
    assert workspace.knowsite("mark", "1", "deprecated").code == 0
    assert "status: deprecated" in (workspace.root / "kept/a.md").read_text()


def test_a_dry_run_prints_a_patch_that_makes_the_same_change(workspace):
    workspace.commit(FILES | {"adr/0002-b.md": "# B\n\nStatus: accepted"})
    patch = workspace.knowsite(*SUPERSEDE, "--dry-run").out
    assert workspace.git("status", "--porcelain") == ""
    workspace.knowsite(*SUPERSEDE)
    subprocess.run(["git", "apply", "-R"], input=patch.encode(), cwd=workspace.root, check=True)
    assert workspace.git("status", "--porcelain") == ""


@pytest.mark.parametrize(("step", "count"), [("fsync", 1), ("fsync", 4), ("replace", 3)])
def test_a_full_disk_changes_nothing(workspace, monkeypatch, step, count):
    workspace.commit(FILES)
    real, calls = getattr(os, step), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == count and os.getpid() == own:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(*arguments)

    own = os.getpid()
    monkeypatch.setattr(os, step, failing)
    result = workspace.knowsite(*SUPERSEDE)
    assert (result.code, "No space left" in result.err) == (1, True)
    assert workspace.git("status", "--porcelain") == ""
    assert not (workspace.root / "adr/web").exists()


@pytest.mark.parametrize("company", ["kept", "alone"])
def test_a_kill_between_two_files_changes_nothing(workspace, company):
    workspace.commit(FILES)
    assert workspace.shell(sys.executable, "-c", KILLED, company, *SUPERSEDE).code == -9
    if company == "alone":  # as after a power cut
        assert (workspace.root / transaction.JOURNAL).exists()
        assert workspace.knowsite("mark", "1", "accepted").out == "Nothing to change.\n"
    assert workspace.git("status", "--porcelain") == ""


def test_an_editors_save_meanwhile_is_not_lost(workspace, monkeypatch):
    workspace.commit(FILES)
    real = transaction.commit

    def late(*arguments):
        workspace.write({"adr/0002-b.md": decision("B", "Saved.\n")})
        real(*arguments)

    monkeypatch.setattr(transaction, "commit", late)
    assert "changed meanwhile" in workspace.knowsite(*SUPERSEDE).err
    assert workspace.git("status", "--porcelain") == "M adr/0002-b.md"


def test_runs_at_once_take_turns(workspace):
    workspace.write(FILES)
    runs = [
        subprocess.Popen(["knowsite", "new", title], cwd=workspace.root, env=os.environ | ON_PATH)
        for title in "XYZ"
    ]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert sorted(entry.number for entry in workspace.entries().values()) == [1, 2, 3, 4, 5]
