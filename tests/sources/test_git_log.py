import pytest

from knowsite.sources import git
from knowsite.sources.git_log import log_read_ahead, read_log


def test_a_log_that_was_read_ahead_is_the_same_and_needs_no_second_call(workspace, monkeypatch):
    workspace.commit({"a.md": "A"}, message="First")
    top, head = workspace.root.resolve(), workspace.commit({"a.md": "B"}, message="Second")
    with log_read_ahead(top), monkeypatch.context() as patch:
        patch.setattr(git, "stream", lambda *_: pytest.fail("git was asked again"))
        ahead = read_log(top, head)
    assert [commit.subject for commit in ahead.commits] == ["First", "Second"]
    assert ahead == read_log.__wrapped__(top, head)


def test_a_log_of_another_commit_is_not_taken_for_it(workspace):
    top, first = workspace.root.resolve(), workspace.commit({"a.md": "A"}, message="First")
    workspace.commit({"a.md": "B"}, message="Second")
    with log_read_ahead(top):
        assert [commit.subject for commit in read_log(top, first).commits] == ["First"]
