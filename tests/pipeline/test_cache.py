import pickle
import time
from types import SimpleNamespace

import pytest

from knowsite import pipeline
from knowsite.config.mkdocs_file import load_project
from knowsite.config.project import Project
from knowsite.gate import Gate
from knowsite.pipeline.live import Live
from knowsite.pipeline.reading import ReadCache
from knowsite.pipeline.saved import forget_deleted
from knowsite.publish.mkdocs.guard import Guard
from support import decision

PACK = "name: p\nversion: 1\ntaxonomy: lore\nfiles: []\n"
SENTENCE = "The CANARY ledger is closed by the payments team on each second working day."


def settle():
    """A file that was saved within the clock's tick could change again unseen, so is not kept."""
    time.sleep(0.03)


@pytest.mark.parametrize(
    "edit",
    [
        {".ai/decisions/b.md": decision("B", supersedes="a")},
        {".ai/decisions/pack/a.md": decision("CANARY", "CANARY", taxonomy="lore")},
        {".ai/decisions/pack/manifest.yaml": PACK},
        {".ai/kontext.toml": "[store]\nmax_body_lines = 1\n"},
    ],
)
def test_a_warm_run_equals_a_cold_one(workspace, edit):
    first = {".ai/decisions/pack/a.md": decision("A", "CANARY\nmore"), ".ai/decisions/b.md": "# B"}
    project, cache = Project(workspace.write(first).root), ReadCache()
    settle()
    before = pipeline.run(project, cache=cache)
    workspace.write(edit)
    settle()
    warm, cold = pipeline.run(project, cache=cache), pipeline.run(project)
    assert warm.knowledge.entries == cold.knowledge.entries
    assert warm.diagnostics == cold.diagnostics != before.diagnostics
    assert (b"CANARY" in pickle.dumps(cache)) == (not cold.private)


def test_an_unchanged_file_is_not_read_again(workspace):
    project, cache = (
        Project(workspace.write({".ai/decisions/a.md": decision("A")}).root),
        ReadCache(),
    )
    settle()
    first, second = (pipeline.run(project, cache=cache).knowledge for _ in range(2))
    assert second.entries["ai/a/"].body is first.entries["ai/a/"].body


@pytest.fixture
def asked(workspace, tmp_path, monkeypatch):
    """A store large enough to be kept on disk, about which one question has been asked."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    others = {f".ai/decisions/e{n}.md": decision(f"Entry {n}", f"Text {n}.") for n in range(50)}
    own = {".ai/decisions/a.md": decision("A", f"{SENTENCE} See `src/pay.py`."), "src/pay.py": ""}
    workspace.commit(others | own)
    settle()
    assert ".ai/decisions/a.md" in workspace.knowsite("why", "src/pay.py").out
    assert b"CANARY" in saved(tmp_path)
    return workspace


def saved(tmp_path):
    return b"".join(path.read_bytes() for path in (tmp_path / "cache").glob("*/readings/*/*"))


@pytest.fixture
def admitted(monkeypatch):
    paths, admit_all = [], Gate.admit_all

    def noting(gate, files):
        paths.extend(path for path, *_ in files)
        return admit_all(gate, files)

    monkeypatch.setattr(Gate, "admit_all", noting)
    monkeypatch.setenv("KNOWSITE_WORKERS", "1")  # a worker would note them in its own list
    return paths


def test_a_question_reads_only_what_has_changed(asked, admitted):
    asked.write({".ai/decisions/b.md": decision("B", "Keep `src/pay.py`.", supersedes="a")})
    assert "Replaced: A" in asked.knowsite("why", "src/pay.py").out
    assert admitted == [".ai/decisions/b.md"]


@pytest.mark.parametrize(
    "edit",
    [
        {".ai/decisions/e1.md": decision("Entry 9", "Text 1.")},
        {".ai/kontext.toml": "[store]\nmax_body_lines = 1\n"},
        {"mkdocs.yml": "site_name: T\nplugins:\n- knowsite: {statuses: {accepted: proposed}}\n"},
        {"src/other.py": "# See .ai/decisions/e2.md"},
    ],
)
def test_an_answer_does_not_depend_on_what_was_saved(asked, monkeypatch, edit):
    asked.commit(edit)
    warm = asked.knowsite("list", "--format", "json")
    monkeypatch.setenv("KNOWSITE_NO_CACHE", "1")
    assert warm == asked.knowsite("list", "--format", "json")


@pytest.mark.parametrize("command", [("why", "a"), ("check",), ("build", "--on-private=withhold")])
@pytest.mark.parametrize(
    "edit",
    [
        {".ai/decisions/a.md": decision("A", SENTENCE, taxonomy="lore")},
        {".ai/decisions/manifest.yaml": PACK},
        {"rigs/r/seats/s/lore/a.md": f"# Original\n\n{SENTENCE}\n"},
    ],
)
def test_any_run_that_meets_private_text_removes_what_was_saved(asked, tmp_path, command, edit):
    asked.write(edit).knowsite(*command)
    assert not saved(tmp_path)


def test_the_mcp_server_starts_from_what_was_saved_and_removes_it_too(asked, tmp_path, admitted):
    live = Live(lambda: load_project(asked.root).overridden(on_private="withhold"))
    assert "ai/a/" in live.outcome().knowledge.entries and admitted == []
    asked.write({".ai/decisions/a.md": decision("A", SENTENCE, taxonomy="lore")})
    assert "ai/a/" not in live.outcome().knowledge.entries and not saved(tmp_path)


def test_a_damaged_file_is_replaced(asked, tmp_path, admitted):
    (file,) = (tmp_path / "cache").glob("*/readings/*/*")
    file.write_bytes(file.read_bytes().replace(b"CANARY", b"DAMAGE"))
    assert "CANARY" in asked.knowsite("show", "a").out
    assert len(admitted) == 51 and b"DAMAGE" not in saved(tmp_path)


def test_a_build_does_not_take_saved_readings_for_files_that_a_plugin_reads(asked, tmp_path):
    outcome = asked.load()
    guard = Guard(outcome.gate, outcome.copies)
    guard.start(SimpleNamespace(docs_dir="docs", site_dir="site", theme=SimpleNamespace(dirs=[])))
    try:
        forget_deleted()
    finally:
        guard.stop()
    assert saved(tmp_path) and not guard.read_by


def test_nothing_is_saved_where_that_is_turned_off(asked, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "other"))
    monkeypatch.setenv("KNOWSITE_NO_CACHE", "1")
    assert asked.knowsite("list").code == 0
    assert not (tmp_path / "other").exists()


@pytest.mark.parametrize("command", [("why", "a"), ("check",), ("stale",), ("list", "-C", ".ai")])
def test_any_run_removes_the_reading_of_a_deleted_record(asked, tmp_path, command):
    (asked.root / ".ai/decisions/a.md").unlink()
    asked.knowsite(*command)
    assert b"CANARY" not in saved(tmp_path)


def test_a_run_keeps_what_was_saved_while_no_record_has_gone(asked, tmp_path):
    asked.knowsite("check")
    assert b"CANARY" in saved(tmp_path)


def test_a_saved_record_goes_when_its_data_file_marks_it(asked):
    asked.write({".ai/decisions/.meta.yml": "draft: true\n"})
    assert "decisions/a.md" not in asked.knowsite("why", "src/pay.py").out
