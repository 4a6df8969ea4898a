"""`plugins: [knowsite]`. The hooks only hand each event to the build under way."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from knowsite import pipeline
from knowsite.config.mkdocs_file import plugin_project
from knowsite.config.project import Project
from knowsite.diagnostics import Failed, KnowsiteError
from knowsite.pipeline import members
from knowsite.publish.mkdocs.build import MkDocsBuild
from knowsite.publish.mkdocs.log import LogListener
from knowsite.publish.reporting import Listener, Stopped

if TYPE_CHECKING:  # a build needs no server
    from mkdocs.livereload import LiveReloadServer

    from knowsite.publish.mkdocs.preview import Preview

# MkDocs suggests 100 and -100 for first and last; the gate must stand outside those too.
_FIRST = 1000
_LAST = -1000
_AFTER_MOST = -25


class Invocation(NamedTuple):
    """What a knowsite command has already decided when it starts MkDocs."""

    project: Project
    listener: Listener
    preview: "Preview | None" = None


class _Abort(Abort):
    def __init__(self, error: KnowsiteError) -> None:
        super().__init__(f"knowsite: {error}")
        self.exit_code = self.code = error.exit_code  # type: ignore[misc]


class KnowsitePlugin(BasePlugin[LegacyConfig]):
    # Declared, or MkDocs would let `enabled: false` turn the gate off.
    config_scheme = (("enabled", config_options.Private()),)

    def __init__(self) -> None:
        self.caller: Invocation | None = None
        self._block: object = None
        self._build: MkDocsBuild | None = None
        self._preview: Preview | None = None
        self._last_build: MkDocsBuild | None = None
        self._first_error: Stopped | None = None  # under `mkdocs serve`, before it has a preview
        self._started, self._is_serving, self._has_fetched = 0, False, False

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """Keeps the options for `on_config` to check: a mistake here could only exit with 1."""
        self._block = options
        self.config = LegacyConfig((), config_file_path)
        return [], []

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        """Notes the command. With this hook, `mkdocs serve` keeps one instance for all builds."""
        self._started, self._is_serving = time.time_ns(), command == "serve"
        self._has_fetched = False

    @event_priority(_FIRST)
    def _start(self, config: MkDocsConfig) -> None:
        if self._build:
            self._build.enter_inner_build()
            return
        project, listener, preview = self.caller or Invocation(
            plugin_project(config.config_file_path, config.docs_dir, self._block),
            LogListener(),
            self._preview,
        )
        project = replace(project, is_previewed=self._is_serving or preview is not None)
        if not self._has_fetched:  # a preview's rebuilds do not wait for the network
            members.fetch(project, listener.note, listener.progress)
            self._has_fetched = self._is_serving
        cache = preview.cache if preview else None
        outcome = pipeline.run(project, progress=listener.progress, cache=cache)
        self._build = MkDocsBuild(outcome, config, listener, preview)
        self._last_build = self._build
        try:
            self._build.open()
        except Stopped as error:
            if preview or not self._is_serving:
                raise
            self._first_error = error
            self._close()
            _build_nothing(config)

    @event_priority(_LAST)
    def _configure_theme(self, config: MkDocsConfig) -> None:
        if self._build:
            self._build.configure_theme()

    on_config = CombinedEvent(_start, _configure_theme)

    @event_priority(_FIRST)
    def _check_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._under_way.guard.check_files(files)
        self._under_way.leave_out_drafts(files)

    @event_priority(_LAST)
    def _add_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._under_way.guard.check_files(files)  # those of other plugins
        self._under_way.add_files(files)

    on_files = CombinedEvent(_check_files, _add_files)

    @event_priority(_LAST)  # after plugins that make the nav anew
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._under_way.add_nav(nav, files)

    @event_priority(_FIRST)
    def _see_source(self, markdown: str, /, *, page: Page, **_: object) -> str:
        return self._under_way.store_pages.see_source(page, markdown)

    @event_priority(_LAST)
    def _drop_comments(self, markdown: str, /, *, page: Page, **_: object) -> str:
        return self._under_way.store_pages.markdown(page, markdown)

    on_page_markdown = CombinedEvent(_see_source, _drop_comments)

    @event_priority(_FIRST)  # so that other plugins see where each link leads
    def _finish_links(self, html: str, /, *, page: Page, **_: object) -> str:
        return self._under_way.links.finished(page, html)

    @event_priority(_LAST)
    def _check_page(self, html: str, /, *, page: Page, **_: object) -> str:
        return self._under_way.check_page(page, html)

    on_page_content = CombinedEvent(_finish_links, _check_page)

    @event_priority(_LAST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._under_way.make_writer(env, files)

    @event_priority(_LAST)
    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        context["nav"] = self._under_way.sections.added_to(context["nav"])
        if template_name == "sitemap.xml":
            self._under_way.extend_sitemap(context)  # type: ignore[arg-type]

    @event_priority(_LAST)  # after a search plugin has indexed the team's own words
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        context["nav"] = self._under_way.sections.added_to(context["nav"])
        self._under_way.extend_page(page)

    @event_priority(_FIRST)  # before a plugin respells the HTML
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._under_way.finish_page(page, output)

    @event_priority(_FIRST)  # so that other plugins find the whole site
    def _write(self, *, config: MkDocsConfig) -> None:
        self._under_way.write()

    @event_priority(_AFTER_MOST)  # between the plugin that writes the index and any that reads it
    def _extend_search(self, *, config: MkDocsConfig) -> None:
        self._under_way.extend_their_search()

    @event_priority(_LAST)
    def _swap(self, *, config: MkDocsConfig) -> None:
        if not self._under_way.leave_inner_build():
            self._under_way.finish()
            self._build = None

    on_post_build = CombinedEvent(_write, _extend_search, _swap)

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[..., None]
    ) -> None:
        if self._preview is None and self._last_build:
            from knowsite.publish.mkdocs.preview import Preview

            self._preview = Preview(LogListener(), self._started)
            self._last_build.watch_inputs(self._preview)
            self._preview.attach(server)
            if self._first_error:
                self._preview.fail(self._first_error)
            else:
                self._last_build.report_to(self._preview)
            self._preview.watcher.start()

    @event_priority(_LAST)
    def on_build_error(self, *, error: Exception) -> None:
        """Closes the build, and raises our errors as `Abort`.

        Only that carries an exit code through MkDocs, and spares a running server.
        """
        self._close()
        if isinstance(error, Failed):
            (self.caller.listener if self.caller else LogListener()).findings(error.diagnostics)
            error = Stopped(error.diagnostics)
        elif isinstance(error, OSError):
            cause = f"{error.filename2 or error.filename or 'the site'}: {error.strerror or error}"
            error = KnowsiteError(f"{cause}; check the disk and its permissions")
        if isinstance(error, KnowsiteError):
            raise _Abort(error) from error

    def on_shutdown(self) -> None:
        """Closes the build and the preview. Ctrl-C skips `on_build_error`, but not this."""
        self._close()
        if self._preview:
            self._preview.stop()
        self.caller = self._preview = self._last_build = self._first_error = None

    @property
    def _under_way(self) -> MkDocsBuild:
        if self._build is None:
            raise RuntimeError("MkDocs sent an event outside a build")
        return self._build

    def _close(self) -> None:
        if self._build:
            self._build.close()
            self._build = None


def _build_nothing(config: MkDocsConfig) -> None:
    """Lets the build under way end with an empty site, and no plugin's hook.

    `mkdocs serve` exits if its first build raises. Each later one has a new configuration.
    """
    events = config.plugins.events
    for name in events.keys() - {"config", "serve", "shutdown"}:
        events[name] = []
    events["files"] = [lambda files, config: Files([])]
    config.theme.static_templates, config.nav = set(), None
