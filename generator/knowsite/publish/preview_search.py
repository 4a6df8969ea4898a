"""Writes the preview's search index, at the first search after a save."""

import threading
from collections.abc import Callable

from knowsite.diagnostics import KnowsiteError
from knowsite.publish.reporting import Listener
from knowsite.publish.search import SearchIndex


class LazyIndex:
    """An index that the first request writes, while later ones wait for it."""

    def __init__(self, make: Callable[[], SearchIndex], listener: Listener) -> None:
        self._make, self._listener = make, listener
        self._writing = threading.Lock()
        self._index: SearchIndex | None = None
        self._is_done = False
        self._is_stopped = False

    def wait(self) -> None:
        """Returns when the index is written, has failed or was stopped."""
        with self._writing:
            self._index = self._make()  # before the test, so that `stop` cannot come between
            if self._is_done or self._is_stopped:
                return
            try:
                self._index.write()
                self._is_done = not self._is_stopped
            except (KnowsiteError, OSError) as error:
                if not self._is_stopped:
                    self._listener.note(f"Search is not available: {error}")

    def stop(self) -> None:
        """Cancels the writing. Once it returns, nothing more is written until `resume`."""
        self._is_stopped = True
        if index := self._index:
            index.cancel()
        with self._writing:
            self._index = None

    def resume(self) -> None:
        self._is_stopped = False
