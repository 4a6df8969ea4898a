"""Reads `confirmations.log`: who confirmed each `.ai/` entry, and when."""

from datetime import UTC, datetime

from knowsite.diagnostics.reading import NOT_AN_ENTRY
from knowsite.gate.public import PublicFile
from knowsite.model.facts import Confirmation
from knowsite.records.reading import Reading
from knowsite.sources.store import Store

_KINDS = ("read", "agent", "bulk", "verify")
_MALFORMED = "this line is skipped; it needs a UTC time and six more fields, separated by tabs"


def read_confirmations(file: PublicFile, store: Store) -> Reading:
    confirmations, findings = [], []
    for number, line in enumerate(file.text.split("\n"), 1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        at = _moment(cells[0])
        if len(cells) < 6 or at is None or cells[2].lower() not in _KINDS:
            findings.append(NOT_AN_ENTRY.at(file.path, number, _MALFORMED))
            continue
        entry_id, kind, commit, passed = cells[1], cells[2].lower(), cells[3].strip("-"), cells[5]
        if kind != "verify" or passed in ("0", "1"):
            failed = kind == "verify" and passed == "0"
            confirmations.append(
                Confirmation(store.slug, entry_id, at, commit, kind, failed, file.path, number)
            )
    return Reading((), findings, confirmations)


def _moment(text: str) -> datetime | None:
    try:
        at = datetime.fromisoformat(text.upper())
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
