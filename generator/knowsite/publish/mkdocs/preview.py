"""The live preview: it renders a page when it is asked for, and outlives a bad edit."""

import gc
import os
import shutil
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import TemplateError
from mkdocs.exceptions import Abort, ConfigurationError
from mkdocs.livereload import LiveReloadServer

from knowsite import pipeline
from knowsite.analysis.knowledge import Knowledge
from knowsite.config.mkdocs_file import read_config
from knowsite.diagnostics import EXIT_REFUSED, KnowsiteError, exit_code
from knowsite.gate.public import Private
from knowsite.pages.words import ENGLISH, Words
from knowsite.pipeline.reading import ReadCache
from knowsite.publish.files import write_file
from knowsite.publish.mkdocs.log import warnings_collected
from knowsite.publish.preview_notice import Warnings, explain, notice
from knowsite.publish.preview_watch import Watcher
from knowsite.publish.reporting import Listener
from knowsite.publish.site_writer import Renderer

_BLANK_PAGE = (
    b"<!doctype html><html lang=en><meta charset=utf-8><title>%b</title><body><h1>%b</h1></body>"
)
_BUILD_DELAY_SECONDS = 0.02  # the watcher's own pause has already gathered a burst of edits
_IDLE_SECONDS = 2.0


class Preview:
    """Serves, watches and rebuilds a site through MkDocs' own server."""

    def __init__(self, listener: Listener, since: int) -> None:
        """`since` is when the first build began, as `time.time_ns` gives it."""
        self.cache = ReadCache()
        self.watcher = Watcher(self._ask_for_rebuild, since)
        self._listener = listener
        # Held through a rebuild, so that no page of the old site lands in the new folder.
        self._lock = threading.RLock()
        self._renderer: Callable[[str], Renderer | None] | None = None
        self._rendered: set[str] = set()
        self._shown: pipeline.Outcome | None = None
        self._published: set[str] = set()
        self._warnings, self._words = Warnings(), ENGLISH
        self._failure = b""
        self._is_withdrawn = False
        self._removals: list[Callable[[], None]] = []  # of old sites
        self._removing = threading.Lock()
        self._next_cleanup: threading.Timer | None = None

    def attach(self, server: LiveReloadServer) -> None:
        self._server, self._folder = server, Path(server.root)
        build, answer = server.builder, server._serve_request

        def answer_on_demand(environ: dict[str, str], respond: Any) -> Iterable[bytes] | None:
            if (path := self._path(environ)) is None:
                return answer(environ, respond)
            for _ in range(3):  # a rebuild can swap the folder between the two steps
                self._prepare(path)
                if (response := answer(environ, respond)) is not None:
                    return response
            return None

        server.builder = lambda: self._rebuild(build)
        server._serve_request = answer_on_demand  # type: ignore[method-assign, assignment]
        server.set_app(self._respond)
        # The server adds its reload script to pages only if it has a path listed.
        server._watched_paths.setdefault(str(Path.cwd()), 1)
        server.build_delay = _BUILD_DELAY_SECONDS

    def built(
        self, outcome: pipeline.Outcome, knowledge: Knowledge, pages: Iterable[str], words: Words
    ) -> None:
        """Records a good build.

        `knowledge` is what the site shows, and `pages` are the sources of the team's pages.
        """
        self._shown, self._failure, self._is_withdrawn = outcome, b"", False
        self._published.update(pages, (entry.source for entry in knowledge.entries.values()))
        self._words = words
        self._warnings.update(knowledge, outcome.diagnostics)

    def render_on_demand(self, renderer: Callable[[str], Renderer | None]) -> None:
        self._renderer, self._rendered = renderer, set()

    def remove_later(self, removal: Callable[[], None]) -> None:
        self._removals.append(removal)

    def stop(self) -> None:
        self.watcher.stop()
        self._remove_old_sites()

    def _path(self, environ: dict[str, str]) -> str | None:
        """Returns a request's path on the site, or None if it asks for no part of the site."""
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")
        mount = self._server.mount_path
        is_ours = path.startswith(mount) and not path.startswith("/livereload/")
        return path.removeprefix(mount) if is_ours else None

    def _respond(self, environ: dict[str, str], respond: Any) -> Iterable[bytes]:
        """Answers a request. Every page carries the notice, and an error page reloads too."""
        epoch, head = self._server._visible_epoch, []
        body = self._server.serve_request(environ, lambda *given: head.append(given))
        status, headers = head[-1][0], dict(head[-1][1])
        if headers.get("Content-Type") == "text/html":
            html = b"".join(body)
            if not status.startswith("200"):
                title = b"Preview withdrawn" if self._is_withdrawn else status.encode()
                title = title if self._shown else b"No preview yet"
                html = html if b"</body>" in html else _BLANK_PAGE % (title, title)
                html = self._server._inject_js_into_html(html, epoch)
            start, end, rest = html.rpartition(b"</body>")
            path = self._path(environ) or ""
            body = [start, self._failure or self._warnings.notice_on(path, self._words), end, rest]
            headers["Content-Length"] = str(sum(map(len, body)))
        respond(status, [*headers.items(), ("Cache-Control", "no-store")])
        return body

    def _prepare(self, path: str) -> None:
        with self._lock:
            for file in (path, f"{path.rstrip('/')}/index.html".lstrip("/")):
                if file not in self._rendered:
                    self._render(file)
                if os.path.isfile(f"{self._folder}/{file}"):
                    break

    def _render(self, file: str) -> None:
        try:
            if self._renderer and (render := self._renderer(file)):
                write_file(self._folder, file, render())
                self._rendered.add(file)
        except (KnowsiteError, TemplateError) as error:  # a mistake in a team's template
            failure = notice("failed", explain(error, (), self._published), self._words)
            if failure != self._failure:
                self._listener.note(str(error))
            self._failure = failure

    def _ask_for_rebuild(self) -> None:
        with self._server._rebuild_cond:
            self._server._want_rebuild = True
            self._server._rebuild_cond.notify_all()

    def _rebuild(self, build: Callable[[], None]) -> None:
        """Builds again. Raising would leave every request waiting, so a failure ends here."""
        if self._next_cleanup:
            self._next_cleanup.cancel()
        with self._lock, self.watcher.building(), warnings_collected() as logged:
            try:
                build()
            except Exception as error:
                self.fail(self._with_its_line(error), logged)
        self._next_cleanup = threading.Timer(_IDLE_SECONDS, self._clean_up)
        self._next_cleanup.daemon = True
        self._next_cleanup.start()

    def _clean_up(self) -> None:
        """Frees the last build's files and garbage, once the saved page has been served."""
        self._remove_old_sites()
        gc.collect()

    def _remove_old_sites(self) -> None:
        with self._removing:
            while self._removals:
                self._removals.pop()()

    def _with_its_line(self, error: Exception) -> Exception:
        """Replaces MkDocs' error in `mkdocs.yml` with ours, which says where it is not YAML."""
        project = self._shown.knowledge.project if self._shown else None
        if isinstance(error, ConfigurationError) and project and project.site:
            try:
                read_config(project.root, project.site.file)
            except KnowsiteError as ours:
                return ours
        return error

    def fail(self, error: Exception, logged: Sequence[str] = ()) -> None:
        """Reports a failed build on the console and on every page."""
        known = isinstance(error, KnowsiteError | Abort)
        self._listener.note(str(error) if known else f"{type(error).__name__}: {error}")
        is_refused = getattr(error, "exit_code", None) == EXIT_REFUSED
        if self._shown is None:
            self._listener.note("The preview will show once that is put right.")
        elif is_refused or self._may_show_private(self._shown):
            self._withdraw()
        elif not self._is_withdrawn:
            self._listener.note("Still serving the last good site.")
        state = "withdrawn" if self._is_withdrawn else "failed" if self._shown else "unbuilt"
        self._failure = notice(state, explain(error, logged, self._published), self._words)

    def _may_show_private(self, shown: pipeline.Outcome) -> bool:
        """Says whether the edit that broke the build may also have made a served page private."""
        try:
            # With the stores as they were found, since the edit may have broken their settings.
            now = pipeline.run(shown.knowledge.project, stores=shown.stores, cache=self.cache)
        except (KnowsiteError, OSError):
            return True
        newly = _private_in(now.private) - _private_in(shown.private)
        return bool(newly) or exit_code(now.blocking) == EXIT_REFUSED

    def _withdraw(self) -> None:
        self._renderer, self._is_withdrawn = None, True
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(exist_ok=True)
        self._listener.note("The preview is withdrawn until that is put right.")


def _private_in(private: Sequence[Private]) -> set[tuple[str, str]]:
    return {(item.path, item.row) for item in private}
