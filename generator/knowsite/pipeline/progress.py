"""How a long stage tells the terminal where it is."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # the stage, how many are done, and of how many

_EVERY = 100


def silent(stage: str, done: int, total: int) -> None:
    """Reports nothing, for a run that nobody watches."""


def tracked(items: Iterable[T], stage: str, total: int, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % _EVERY == 0:
            progress(stage, done, total)
        yield item
