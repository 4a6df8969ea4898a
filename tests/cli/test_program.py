"""A question ends its process at once, and must lose neither output nor exit code."""

import json
import sys

import pytest

from support import decision


def run(workspace, *arguments):
    return workspace.shell(sys.executable, "-m", "knowsite", *arguments)


def test_a_long_answer_reaches_a_pipe_whole(workspace):
    workspace.write({f"docs/adr/{n:04}-a.md": decision(f"Choice {n}") for n in range(1, 301)})
    result = run(workspace, "list", "--format", "json")
    assert result.code == 0 and json.loads(result.out) == json.loads(
        workspace.knowsite("list", "--format", "json").out
    )


@pytest.mark.parametrize(
    ("fields", "flags", "code"),
    [
        ({}, [], 0),
        ({"supersedes": 9}, ["--strict"], 1),
        ({}, ["--no"], 2),
        ({"taxonomy": "lore"}, [], 3),
    ],
)
def test_each_exit_code_is_kept(workspace, fields, flags, code):
    workspace.write({"docs/adr/0001-a.md": decision("A", **fields)})
    result = run(workspace, "check", *flags)
    assert result.code == code and result.said.strip()
