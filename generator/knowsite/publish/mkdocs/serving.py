"""`knowsite serve`: MkDocs' own server, with our preview attached."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from knowsite.config.project import Project
from knowsite.diagnostics import KnowsiteError, UsageError
from knowsite.publish.mkdocs.commands import in_project, load_mkdocs_config, run_mkdocs, started
from knowsite.publish.mkdocs.plugin import Invocation
from knowsite.publish.mkdocs.preview import Preview
from knowsite.publish.reporting import Listener


def serve_site(
    open_project: Callable[[], Project],
    listener: Listener,
    *,
    address: str | None,
    open_browser: bool,
    built: Callable[[], None],
) -> None:
    project = open_project()
    with in_project(project, listener) as scratch:
        given = {"site_dir": str(scratch / "site"), "dev_addr": address}
        config = load_mkdocs_config(project, scratch, given)
        preview = Preview(listener, time.time_ns())

        def run(project: Project, config: MkDocsConfig) -> None:
            config.site_url = server.url
            run_mkdocs(config, Invocation(project, listener, preview), server.url)
            built()

        def rebuild() -> None:
            project = open_project()
            run(project, load_mkdocs_config(project, scratch, given))

        host, port = config.dev_addr
        mount_path = urlsplit(config.site_url or "/").path
        server = LiveReloadServer(rebuild, host, port, config.site_dir, mount_path)
        server.error_handler = lambda code: _read_if_there(Path(server.root, f"{code}.html"))
        preview.attach(server)
        with started(config, "serve"), suppress(KeyboardInterrupt), ExitStack() as cleanup:
            cleanup.callback(preview.stop)
            cleanup.callback(server.shutdown)
            try:
                run(project, config)
            except KnowsiteError as error:
                if isinstance(error, UsageError):  # there may be nothing to watch
                    raise
                preview.fail(error)
            preview.watcher.start()  # only now, since a process with threads builds on one core
            _listen(server, listener, open_browser)


def _listen(server: LiveReloadServer, listener: Listener, open_browser: bool) -> None:
    activate = server.server_activate

    def announce() -> None:
        activate()
        listener.note(f"Serving on {server.url}; stop with Ctrl-C")

    server.server_activate = announce  # type: ignore[method-assign]
    try:
        server.serve(open_in_browser=open_browser)
    except OSError as error:
        raise UsageError(
            f"cannot listen on {server.url} ({error.strerror}); choose another with --port"
        ) from None


def _read_if_there(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
