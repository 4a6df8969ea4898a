"""The `graduation:` record for a seat item: its address, stage and seat, and none of its words."""

import os
import posixpath

from knowsite.diagnostics import UsageError
from knowsite.gate.classifier import Classifier
from knowsite.gate.records import POSITION, STAGES
from knowsite.gate.seat_items import position_of


def graduation_source(classifier: Classifier, item: str) -> dict[str, str]:
    """Returns the address, the stage and the owner of a seat item.

    `item` is a file, or an address such as `seat:lore/couriers.md`.
    """
    places = classifier.places
    if item.startswith("seat:"):
        ending = "/" + item.removeprefix("seat:").partition("#")[0]
        found = sorted(p for p in places.survey.seat_files if places.absolute(p).endswith(ending))
    else:
        path = places.relative(item) if os.path.lexists(item) else posixpath.normpath(item)
        found = [path] if classifier.tree.is_file(path) else []
    if len(found) > 1:
        raise UsageError(f"several seats have `{item}`; give the item's file")
    whole = places.absolute(found[0]) if found else ""
    if "/lore/" not in whole or not classifier.place(found[0]):
        raise UsageError(
            f"`{item}` is no seat item; give a file below `seats/<seat>/lore/`, or its "
            "`seat:lore/<slug>.md` address"
        )
    stated = {f.name.lower(): str(f.text) for f in classifier.document(found[0]).front.fields}
    seat, rig = position_of(whole)
    owner = f"{seat}@{rig}" if rig else stated.get("position", "")
    if stated.get("stage") not in STAGES or not POSITION.fullmatch(owner):
        raise UsageError(
            f"{found[0]}:1: its `stage` or `position` is not valid; `knowsite check` says why"
        )
    return {
        "source_address": f"seat:lore/{whole.rpartition('/lore/')[2]}",
        "source_stage": stated["stage"],
        "owner": owner,
    }
