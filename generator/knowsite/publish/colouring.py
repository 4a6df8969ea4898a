"""Highlights the entries' code on the core that the analysis leaves idle."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from knowsite.config.project import Project
from knowsite.document.finish import Colours, colours_of
from knowsite.pipeline.reading import Harvest
from knowsite.pipeline.workers import meanwhile


class Colouring:
    """A block that is not among its colours is highlighted with its page."""

    def __init__(self, project: Project) -> None:
        self._site = project.site
        self._running = ExitStack()
        self._result: Callable[[], Colours] = dict

    def start(self, harvest: Harvest) -> None:
        bodies = [
            digest.rendering
            for entry, digest in zip(harvest.entries, harvest.digests, strict=True)
            if any(block.language for block in digest.rendering.code)
            and not (self._site and self._site.docs_path(entry.source))  # MkDocs renders those
        ]
        if bodies:
            self._result = self._running.enter_context(meanwhile(partial(colours_of, bodies)))

    def finish(self) -> Colours:
        """Empty when it is asked again."""
        colours = self._result()
        self.stop()
        return colours

    def stop(self) -> None:
        self._result = dict
        self._running.close()
