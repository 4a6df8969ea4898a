"""The `knowsite` program: the commands of `cli`, with settings for a process of their own."""

import gc
import sys
import warnings

from knowsite.cli import main

# These end after one answer, and run no plugin or extension of the team's.
_BRIEF = {"brief", "chain", "changes", "check", "list", "search", "show", "stale", "why"}
# Beautiful Soup imports them if it can, which is a fifth of such a run. Decoding uses neither.
_UNUSED = ("soupsieve", "charset_normalizer")


def run() -> None:
    if _BRIEF.intersection(sys.argv[1:2]):
        gc.set_threshold(100_000, 1000, 1000)  # nearly every object lasts to the end
        sys.modules.update(dict.fromkeys(_UNUSED))  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "The soupsieve package")
    main(prog_name="knowsite")


if __name__ == "__main__":
    run()
