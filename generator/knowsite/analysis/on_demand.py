"""A mapping whose values are worked out as they are asked for."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar

T = TypeVar("T")


class OnDemand(Mapping[str, T]):
    """A mapping that computes each value when it is first asked for.

    A question about one entry then costs one entry. A key whose value is empty is absent.
    """

    def __init__(self, keys: Collection[str], work_out: Callable[[str], T]) -> None:
        self._keys, self._work_out = keys, work_out
        self._known: dict[str, T] = {}

    def __getitem__(self, key: str) -> T:
        value: T | None = self._known.get(key) or self.get(key)
        if value:
            return value
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self.get(key) is not None

    def get(self, key: str, default: Any = None) -> Any:
        """Returns a key's value, or `default` where it is empty.

        `Mapping` would raise and catch an error for each key that is absent.
        """
        if key not in self._known and key in self._keys:
            self._known[key] = self._work_out(key)
        return self._known.get(key) or default

    def __iter__(self) -> Iterator[str]:
        return filter(self.__contains__, self._keys)

    def __len__(self) -> int:
        return sum(1 for _ in self)
