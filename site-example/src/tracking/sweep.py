"""Picks the parcels to ask their carrier about tonight."""

from datetime import datetime, timedelta

SILENT_AFTER = timedelta(hours=24)


def silent_parcels(last_scans: dict[str, datetime], now: datetime) -> list[str]:
    return [parcel for parcel, scanned_at in last_scans.items() if now - scanned_at > SILENT_AFTER]
