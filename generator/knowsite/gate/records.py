"""What seat items and `graduation:` records have in common."""

import re
from datetime import datetime, timedelta

from knowsite.safe_yaml import Node

STAGES = ("wip", "provisional", "established", "canonical", "superseded", "retired")
POSITION = re.compile(r"[\w.-]+@[\w.-]+")
_UNFILLED = re.compile(r"<[^<>]*+>(?:@<[^<>]*+>)?|YYYY-MM-DD.*|none \| <.*")


def texts(node: Node | None) -> dict[str, tuple[int, str]]:
    """The line and the text of each key of a mapping."""
    return {
        (key.text or "").lower(): (key.line, " ".join((value.text or "").split()))
        for key, value in (node and node.pairs) or ()
    }


def is_unfilled(value: str) -> bool:
    return bool(_UNFILLED.fullmatch(value))


def is_utc_time(value: str) -> bool:
    try:
        return datetime.fromisoformat(value.upper()).utcoffset() == timedelta(0)
    except ValueError:
        return False
