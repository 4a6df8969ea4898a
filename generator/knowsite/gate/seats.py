"""Validates the seat trees that the survey found. Its findings go to the console only."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.privacy import SEAT_ITEM
from knowsite.document import Document
from knowsite.gate.classifier import Classifier
from knowsite.gate.graduation import pointers
from knowsite.gate.seat_items import anchor_of, item_faults, pack_faults, position_of, sections
from knowsite.sources.record_names import is_markdown
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree

_SECTION_ADDRESS = re.compile(r"seat:(lore/[^\s#\"']++)#([\w-]++)")
# The anchors that are pointed at, by the item's address, each with the position given with it.
Wanted = dict[str, set[tuple[str, str]]]


def check_seats(classifier: Classifier, stores: Sequence[Store]) -> Iterator[Diagnostic]:
    tree = classifier.tree
    files = sorted(filter(tree.is_file, classifier.places.survey.seat_files))
    wanted = _pointed_at(classifier, stores, files) if files else {}
    for path in files:
        folder, name = posixpath.split(path)
        is_pack = name.lower() in ("manifest.yaml", "manifest.yml")
        is_item = is_markdown(name) and not name.lower().startswith(("readme.", "."))
        if not (is_pack or is_item):
            continue
        document = classifier.document(path)
        if not document.text:
            faults = [(1, "this file is empty, or cannot be read as text; save it as UTF-8")]
        elif is_pack:
            faults = list(pack_faults(document.text, partial(_is_in, tree, folder)))
        else:
            whole = classifier.places.absolute(path)
            faults = [*item_faults(whole, document), *_section_faults(whole, document, wanted)]
        yield from (SEAT_ITEM.at(path, line, message) for line, message in faults)


def _is_in(tree: Tree, folder: str, file: str) -> bool:
    return tree.is_file(f"{folder}/{file}")


def _pointed_at(classifier: Classifier, stores: Sequence[Store], files: Sequence[str]) -> Wanted:
    wanted: Wanted = defaultdict(set)
    stored = [path for store in stores for path in store.files if is_markdown(path)]
    for path in {*stored, *files, *classifier.places.survey.manifests}:
        document = classifier.document(path)
        if "seat:lore/" not in document.text:
            continue
        if is_markdown(path):
            found = list(pointers(document))
        else:  # a pack's atoms address the seat that the pack is in
            own = "@".join(position_of(classifier.places.absolute(path)))
            found = [(own, address[0]) for address in _SECTION_ADDRESS.finditer(document.text)]
        for position, address in found:
            if parts := _SECTION_ADDRESS.match(address):
                wanted[parts[1]].add((position, anchor_of(parts[2])))
    return wanted


def _section_faults(path: str, document: Document, wanted: Wanted) -> Iterator[tuple[int, str]]:
    seat, rig = position_of(path)
    for position, anchor in sorted(wanted.get(f"lore/{path.rpartition('/lore/')[2]}", ())):
        their_seat, _, their_rig = position.partition("@")
        if seat not in ("", their_seat) or rig not in ("", their_rig):
            continue
        section = sections(document).get(anchor)
        if section is None:
            yield (
                1,
                "a pointer names a section that this item lacks; restore it or mend the pointer",
            )
        elif section.position != position.rstrip("@") and not (section.position and not their_rig):
            yield section.line, f"this section is pointed at; add `**Position:** {position}` to it"
