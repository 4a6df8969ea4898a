"""A working tree that can tell whether anything it was asked about has changed since."""

from pathlib import Path

from knowsite.sources.tree import Child, WorkingTree, is_reliable_version

_UNSURE = object()


class WatchedTree(WorkingTree):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._seen: dict[str, object] = {}

    def is_unchanged(self) -> bool:
        version_now = super().version
        return all(version_now(path) == version for path, version in self._seen.items())

    def version(self, path: str) -> object:
        found = super().version(path)
        if found and not is_reliable_version(found):
            self._seen[path] = _UNSURE
            return None
        self._seen.setdefault(path, found)
        return found

    def children(self, folder: str) -> list[Child]:
        return super().children(self._noted(folder))

    def is_file(self, path: str) -> bool:
        return super().is_file(self._noted(path))

    def is_dir(self, path: str) -> bool:
        return super().is_dir(self._noted(path))

    def read(self, path: str, limit: int) -> bytes:
        return super().read(self._noted(path), limit)

    def _noted(self, path: str) -> str:
        if path not in self._seen and "\0" not in path:
            self.version(path)
        return path
