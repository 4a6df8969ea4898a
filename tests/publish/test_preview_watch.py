import threading
import time
from copy import copy

import pytest

from knowsite import pipeline
from knowsite.config.project import Project
from knowsite.pipeline.reading import ReadCache
from knowsite.publish import preview_watch
from knowsite.publish.preview_watch import Watcher
from support import decision


@pytest.fixture
def watched(workspace, monkeypatch):
    """A store so large that the look at all its files never comes."""
    monkeypatch.setattr(preview_watch, "_MANY_FILES", 1)
    monkeypatch.setattr(preview_watch, "_FOR_EDITS", (3600, 1))
    workspace.write({"adr/open.md": "a", "adr/other.md": "b"})
    changed = threading.Event()
    watcher = Watcher(changed.set, time.time_ns() + 10**9)
    watcher.add([workspace.root / "adr"])
    watcher.favour(workspace.root / "adr/open.md")
    watcher.start()
    yield watcher, changed
    watcher.stop()


def test_a_save_of_the_open_page_is_seen_first_and_hides_no_other(workspace, watched):
    watcher, changed = watched
    workspace.write({"adr/other.md": "edited", "adr/open.md": "edited"})
    assert changed.wait(30)
    with watcher.building():
        changed.clear()
    watcher._look_for_edits()
    assert changed.is_set()


def test_one_save_asks_for_one_build(workspace, watched):
    watcher, changed = watched
    with watcher._lock:  # or the emptied file could be seen as an edit of its own
        workspace.write({"adr/open.md": "edited"})
    assert changed.wait(30)
    with watcher.building():
        changed.clear()
    watcher._look_at_favoured()
    watcher._look_for_edits()
    assert not changed.is_set()


def test_a_file_that_turns_private_beside_the_open_one_is_refused_by_the_next_build(
    workspace, monkeypatch
):
    monkeypatch.setattr(preview_watch, "_MANY_FILES", 1)
    opened, other = ".ai/decisions/a.md", ".ai/decisions/b.md"
    workspace.write({opened: decision("A"), other: decision("B")})
    asked, cache = [], ReadCache()
    watcher = Watcher(lambda: asked.append(True), time.time_ns() + 10**9)
    watcher.add([workspace.root / ".ai"])
    watcher.favour(workspace.root / opened)

    def build():
        time.sleep(0.03)  # or no reading is kept
        with watcher.building(), cache.trusting(watcher.versions()):
            return pipeline.run(Project(workspace.root), cache=cache)

    build()
    workspace.write({opened: decision("A2"), other: decision("CANARY", taxonomy="lore")})
    watcher._look_at_favoured()
    assert [entry.title for entry in build().knowledge.entries.values()] == ["A2", "B"]
    # As after a failed build, which must not wait for the watcher.
    assert pipeline.run(Project(workspace.root), cache=copy(cache)).private
    watcher._look_for_edits()
    assert len(asked) == 2 and [each.path for each in build().private] == [other]
