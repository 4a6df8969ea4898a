"""A parcel's state is its latest scan, whatever order the scans arrived in."""

from datetime import datetime
from typing import NamedTuple


class Scan(NamedTuple):
    scanned_at: datetime
    state: str


def current_state(scans: list[Scan]) -> str:
    # Webhooks come twice, late and out of order: see ADR-0007.
    return max(scans).state if scans else "announced"
