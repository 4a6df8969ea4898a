"""A site is written to a fresh folder, which takes the old one's place whole or not at all."""

import contextlib
import ctypes
import os
import re
import shutil
import sys
import uuid
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from knowsite.diagnostics import KnowsiteError, UsageError
from knowsite.gate.survey import FRESH_MARK
from knowsite.pipeline import Outcome

_SET_ASIDE = "previous"
_LEFTOVER = rf"{re.escape(FRESH_MARK)}(?:[0-9a-f]{{12}}|{_SET_ASIDE})"
_locks: set[int] = set()


def protected_paths(outcome: Outcome) -> list[Path]:
    """Lists what a run reads, and so what its output folder may not hold."""
    site, root = outcome.knowledge.project.site, outcome.knowledge.project.root
    inputs = [folder for store in outcome.stores for folder in store.folders]
    inputs += filter(None, (site.docs_dir, site.custom_dir)) if site else ()
    return [root, *((root / path).resolve() for path in inputs)]


class FreshFolder:
    """A new folder beside the target, which takes its place at `commit`."""

    def __init__(self, target: Path, protected: Sequence[Path]) -> None:
        """`protected` are the user's own paths, which the target may not hold."""
        self._shown = target
        self.target = Path(os.path.realpath(target))
        self._protected = protected
        self._fresh: Path | None = None
        self._lock: int | None = None
        self._made_parents: list[Path] = []

    def open(self) -> Path:
        try:
            self._clear_leftovers()
            self._check_target()
            self._made_parents = [parent for parent in self.target.parents if not parent.exists()]
            home = self.target.parent if self._can_be_renamed() else self.target
            self._fresh = home / self._name(uuid.uuid4().hex[:12])
            self._fresh.mkdir(parents=True)
        except OSError as error:
            raise UsageError(
                f"cannot write to {self._shown} ({error.strerror}); choose another folder, or "
                "make room"
            ) from None
        self._lock = _lock(self._fresh)
        return self._fresh

    def commit(self, remove_later: Callable[[Callable[[], None]], None] | None = None) -> None:
        """Puts the fresh folder in the target's place.

        `remove_later` may be given what removes the old site, which lies outside the target.
        """
        if self._fresh is None:
            raise RuntimeError("commit() needs an open folder")
        try:
            if self._fresh.parent == self.target:
                _replace_contents(self.target, self._fresh)
            elif not self.target.exists():
                self._fresh.rename(self.target)
            else:
                shutil.copymode(self.target, self._fresh)
                if not _exchange(self._fresh, self.target):
                    self._swap_in_two_steps(self._fresh)
                elif remove_later:
                    # Locked, or the next build would stop to remove it as a leftover.
                    remove_later(partial(_remove, self._fresh, _lock(self._fresh)))
                    self._fresh = None
        except OSError as error:
            raise KnowsiteError(
                f"cannot replace {self._shown} ({error.strerror}); close what uses it, and retry"
            ) from None
        finally:
            self.discard()  # by now it holds the old site

    def discard(self) -> None:
        if self._fresh:
            shutil.rmtree(self._fresh, ignore_errors=True)
        for parent in self._made_parents:
            with contextlib.suppress(OSError):
                parent.rmdir()
        _unlock(self._lock)
        self._fresh, self._lock, self._made_parents = None, None, []

    def _name(self, suffix: str) -> str:
        return f".{self.target.name}{FRESH_MARK}{suffix}"

    def _is_leftover(self, name: str) -> bool:
        return bool(re.fullmatch(re.escape(f".{self.target.name}") + _LEFTOVER, name))

    def _can_be_renamed(self) -> bool:
        """Says whether the target can be renamed.

        A mounted volume cannot, nor the folder that a shell stands in, nor one in a closed parent.
        """
        if not self.target.exists():
            return True
        fixed = os.path.ismount(self.target) or self.target.samefile(os.curdir)
        return not fixed and os.access(self.target.parent, os.W_OK)

    def _clear_leftovers(self) -> None:
        aside = self.target.with_name(self._name(_SET_ASIDE)) if self.target.name else self.target
        if aside.is_dir() and not self.target.exists():  # killed between two renames
            aside.rename(self.target)
        for folder in (self.target.parent, self.target):
            for name in os.listdir(folder) if folder.is_dir() else ():
                if self._is_leftover(name) and not _is_in_use(folder / name):
                    shutil.rmtree(folder / name, ignore_errors=True)

    def _check_target(self) -> None:
        fault = None
        held = [p for p in self._protected if Path(os.path.realpath(p)).is_relative_to(self.target)]
        if held:
            fault = f"holds {os.path.relpath(held[0])}, which knowsite reads"
        elif not self.target.exists():
            return
        elif not self.target.is_dir():
            fault = "is a file"
        elif not self._is_empty() and not _is_built_site(self.target):
            fault = "is neither empty nor a site built earlier"
        elif any(
            ".git" in folders or ".git" in files for _, folders, files in os.walk(self.target)
        ):
            fault = "holds .git"
        if fault:
            raise UsageError(
                f"the output folder {self._shown} {fault}, and a build would replace all of it; "
                "choose a new or empty folder"
            )

    def _is_empty(self) -> bool:
        return all(n == ".DS_Store" or self._is_leftover(n) for n in os.listdir(self.target))

    def _swap_in_two_steps(self, fresh: Path) -> None:
        aside = self.target.with_name(self._name(_SET_ASIDE))
        try:
            self.target.rename(aside)
            fresh.rename(self.target)
        finally:
            if not self.target.exists():
                aside.rename(self.target)
        shutil.rmtree(aside, ignore_errors=True)


def _remove(folder: Path, lock: int | None) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    _unlock(lock)


def _is_built_site(folder: Path) -> bool:
    if (folder / "sitemap.xml").is_file() and (folder / "sitemap.xml.gz").is_file():
        return True
    if not (folder / "entries.json").is_file():
        return False
    with (folder / "entries.json").open("rb") as file:
        start = file.read(200)
    return b'"as_of"' in start and b'"entries"' in start


def _replace_contents(target: Path, fresh: Path) -> None:
    """Moves a new site into a folder that cannot be renamed.

    `entries.json` is replaced in one step, so that the folder is known as ours throughout.
    """
    old = [path for path in target.iterdir() if path != fresh and path.name != "entries.json"]
    new = sorted(fresh.iterdir(), key=lambda path: path.name != "entries.json")
    aside = fresh / f"{FRESH_MARK}{_SET_ASIDE}"
    aside.mkdir()
    for path in old:
        path.rename(aside / path.name)
    for path in new:
        path.replace(target / path.name)


def _exchange(first: Path, second: Path) -> bool:
    """Swaps two folders in one step, where the system can."""
    if sys.platform == "win32":
        return False
    system, one, other = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    here, exchange = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(here, one, here, other, exchange) == 0)
    return hasattr(system, "renamex_np") and system.renamex_np(one, other, exchange) == 0


def _lock(folder: Path) -> int | None:
    """Locks a folder until this process dies, which tells a leftover from a live build."""
    if sys.platform == "win32":
        return None
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise
    except OSError:  # a file system without locks
        pass
    _locks.add(descriptor)
    return descriptor


def _unlock(descriptor: int | None) -> None:
    if descriptor in _locks:
        _locks.remove(descriptor)
        os.close(descriptor)


def _is_in_use(folder: Path) -> bool:
    try:
        _unlock(_lock(folder))
    except OSError:
        return True
    return False


def _drop_inherited_locks() -> None:
    """Unlocks in a worker, which must not keep a killed build's folder in use."""
    for descriptor in list(_locks):
        _unlock(descriptor)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_drop_inherited_locks)
