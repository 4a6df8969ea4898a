"""Finds seat trees, and the other places outside the stores where private text may lie."""

import json
import os
import posixpath
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from knowsite.gate.content import MANIFESTS
from knowsite.sources.folders import children_of
from knowsite.sources.record_names import is_prose
from knowsite.sources.store import Store
from knowsite.sources.tree import Child, Tree, WorkingTree, join

FRESH_MARK = ".knowsite-"  # in the name of a folder that a build is writing
_NOT_THE_TEAMS = {".git", "node_modules", "__pycache__", "site-packages", ".mypy_cache", ".tox"}

_GENERATED = ({"pyvenv.cfg"}, {"sitemap.xml", "sitemap.xml.gz"}, {"entries.json", "mkdocs.yml"})


@dataclass
class Survey:
    """The places in and around a project that may hold private text."""

    lore_folders: set[str] = field(default_factory=set)
    seat_files: set[str] = field(default_factory=set)  # everything in those folders
    notes: set[str] = field(default_factory=set)  # each seat's LEARNED.md
    link_targets: set[str] = field(default_factory=set)  # of symlinks in seat trees
    manifests: set[str] = field(default_factory=set)
    documents: set[str] = field(default_factory=set)  # prose below the root that no store holds


def survey(tree: Tree, stores: Sequence[Store], bounds: Collection[str]) -> Survey:
    """Finds the seat trees, manifests and other Markdown files in and around the project.

    `bounds` are the folders that make up the project, of which the root may be a small part.
    """
    found = Survey()
    stored = {path for store in stores if not store.traits.all_private for path in store.files}
    # Git's index lacks the seat trees that git ignores, and a copy of one is still a copy.
    for view in [tree] if isinstance(tree, WorkingTree) else [tree, WorkingTree(tree.root)]:
        _search(view, ".", found, stored, all_seats=False)
        for bound in sorted(bound for bound in bounds if bound.startswith("..")):
            _search(view, bound, found, stored, all_seats=False)
        for topology in filter(os.path.isdir, topology_roots()):
            real = os.path.realpath(topology)
            start = os.path.relpath(real, tree.root).replace(os.sep, "/")
            _search(view, start, found, stored, all_seats=False)
        for store in stores:
            if store.traits.all_private:
                _search(view, store.path, found, stored, all_seats=True)
    return found


def topology_roots() -> list[str]:
    """Finds OpenRig's seats: where its variable or its configuration says, else at home."""
    if stated := os.environ.get("OPENRIG_TOPOLOGY_ROOT"):
        return [os.path.expanduser(stated)]
    home = Path(os.path.expanduser(os.environ.get("OPENRIG_HOME") or "~/.openrig"))
    roots = [home / "topology", home / "shared-docs"]  # the second is its older place
    with suppress(OSError, ValueError, TypeError, KeyError):
        settings = json.loads((home / "config.json").read_bytes())
        stated = (
            settings.get("topology.root")
            if "topology.root" in settings
            else settings["topology"]["root"]
        )
        roots[0] = home / os.path.expanduser(stated)
    return list(map(str, roots))


def _search(tree: Tree, start: str, found: Survey, stored: set[str], *, all_seats: bool) -> None:
    """Adds what lies below `start` to the survey.

    With `all_seats`, any `lore` folder is a seat's, whatever stands above it.
    """
    if all_seats and posixpath.basename(start).lower() == "lore":
        _collect(tree, start, found)
        return
    root = tree.root.as_posix()
    pending, entered = [start], {tree.resolve(start)}
    while pending:
        folder = pending.pop()
        if folder.startswith(".."):  # the way down from above the root leads through it
            folder = posixpath.relpath(f"{root}/{folder}", root)
            if folder == ".":
                continue
        children = children_of(tree, folder)  # what cannot be listed is not published either
        if folder != start and _is_generated({child.name for child in children}):
            continue
        parts = posixpath.normpath(f"{root}/{folder}").lower().split("/")
        is_seat = all_seats or parts[-2:-1] == ["seats"]
        for child in children:
            path = join(folder, child.name)
            if not child.is_dir:
                if path not in stored or is_seat:
                    _note_file(tree, path, child, found, is_seat=is_seat)
            elif is_seat and child.name.lower() == "lore":
                _collect(tree, path, found)
            elif child.name in _NOT_THE_TEAMS or FRESH_MARK in child.name:
                continue
            elif not child.is_link:
                pending.append(path)
            elif {child.name.lower(), parts[-1]} & {"rigs", "seats"}:
                real = tree.resolve(path)
                pending += [] if real in entered else [path]
                entered.add(real)


def _note_file(tree: Tree, path: str, child: Child, found: Survey, *, is_seat: bool) -> None:
    name = child.name.lower()
    if is_seat and name == "learned.md":
        found.notes.add(path)
        if (real := tree.resolve(path)) != path:
            found.link_targets.add(real)
    elif name in MANIFESTS:
        found.manifests.add(path)
    elif is_prose(name) and not child.is_link and not path.startswith(".."):
        found.documents.add(path)


def _collect(tree: Tree, lore: str, found: Survey) -> None:
    real = tree.resolve(lore)
    if real in found.link_targets:
        return
    found.lore_folders.add(lore)
    if real != lore:
        found.link_targets.add(real)
    pending = [lore]
    while pending:
        folder = pending.pop()
        for child in children_of(tree, folder):
            path = join(folder, child.name)
            if child.is_link:
                found.link_targets.add(tree.resolve(path))
            if not child.is_dir:
                found.seat_files.add(path)
            elif not child.is_link and child.name != ".git":
                pending.append(path)


def _is_generated(names: set[str]) -> bool:
    if "seats" in names or "rigs" in names:
        return False
    return any(marks <= names for marks in _GENERATED)
