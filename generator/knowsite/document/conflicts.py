"""The markers that git leaves where a merge did not go through."""

import re
from collections.abc import Iterator

from knowsite.document.parts import Problem
from knowsite.regexes import regex

_OPENING = regex(r"^<{7}(?: .*)?$", re.M)
_MESSAGE = "a merge conflict is not resolved here; keep one side, and remove the markers"


def merge_conflicts(prose: str, text: str) -> Iterator[Problem]:
    """One side may open a code fence, so the closing marker is looked for in all of `text`."""
    line, counted = 1, 0
    for opening in _OPENING.finditer(prose, 0, max(text.rfind("\n>>>>>>>"), 0)):
        line, counted = line + prose.count("\n", counted, opening.start()), opening.start()
        yield Problem("conflict", line, _MESSAGE)
