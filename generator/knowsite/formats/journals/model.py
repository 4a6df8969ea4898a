"""What an agent wrote in its journal. Insights are not entries."""

from datetime import date as Date
from typing import NamedTuple

from knowsite.model.body import Body

# The folder's own name would differ from one clone to the next.
ROOT = "(root)"


class Insight(NamedTuple):
    """One note in an agent's journal."""

    store: str
    source: str
    line: int
    agent: str
    date: Date | None
    title: str  # plain text
    body: Body
    project: str = ""  # from a `[project: x]` in its text
    folder: str = ROOT  # the project that its journal lies in
