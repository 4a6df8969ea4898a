"""The `knowsite` program: the commands of `cli`, with settings for a process of their own."""

import gc
import os
import sys
from contextlib import nullcontext
from pathlib import Path

# These end after one answer, and run no plugin or extension of the team's.
_BRIEF = {"brief", "chain", "changes", "check", "list", "search", "show", "stale", "why"}
_QUESTIONS = {"brief", "chain", "list", "search", "show", "why"}
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000  # nearly all of a build's last to its end


def run() -> None:
    if sys.argv[1:2] == ["build"]:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if not _BRIEF.intersection(sys.argv[1:2]):
        _main()
    gc.disable()  # reading makes no cycles, and its results last to the end
    from knowsite.sources.git_log import log_read_ahead

    try:
        # A long history takes git as long as all our imports and the rest of an answer.
        with log_read_ahead(Path.cwd()) if sys.argv[1] in _QUESTIONS else nullcontext():
            _main()
    except SystemExit as end:  # without taking a large store apart first
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(int(end.code or 0))


def _main() -> None:
    from knowsite.cli import main

    main(prog_name="knowsite")


if __name__ == "__main__":
    run()
