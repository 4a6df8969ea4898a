"""Runs MkDocs for our own commands, with or without an `mkdocs.yml`."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any, Literal

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, ConfigurationError

from knowsite.analysis.knowledge import Knowledge
from knowsite.config.project import Project
from knowsite.config.standalone import standalone_config
from knowsite.diagnostics import KnowsiteError, UsageError
from knowsite.publish.mkdocs.dialect import prepare_bodies
from knowsite.publish.mkdocs.log import warnings_relayed
from knowsite.publish.mkdocs.plugin import Invocation, KnowsitePlugin
from knowsite.publish.reporting import Listener


def build_site(
    project: Project, output: Path, listener: Listener, *, site_url: str | None, strict: bool
) -> None:
    with in_project(project, listener) as scratch:
        given = {"site_dir": str(output), "site_url": site_url, "strict": strict or None}
        config = load_mkdocs_config(project, scratch, given)
        with started(config, "build"):
            run_mkdocs(config, Invocation(project, listener))


@contextmanager
def in_project(project: Project, listener: Listener) -> Iterator[Path]:
    """Enters the project's folder, relays MkDocs' warnings, and yields a scratch folder.

    Extensions such as snippets look for files from the current folder.
    """
    with (
        warnings_relayed(listener),
        chdir(project.root),
        tempfile.TemporaryDirectory(prefix="knowsite-") as scratch,
    ):
        (Path(scratch) / "docs").mkdir()
        yield Path(scratch)


@contextmanager
def started(config: MkDocsConfig, command: Literal["build", "serve"]) -> Iterator[None]:
    config.plugins.on_startup(command=command, dirty=False)
    try:
        yield
    finally:
        config.plugins.on_shutdown()


def load_mkdocs_config(project: Project, scratch: Path, given: dict[str, Any]) -> MkDocsConfig:
    try:
        if project.site:
            docs = project.root / project.site.docs_dir
            if project.site.is_bare and docs.name == "docs" and not docs.exists():
                given = given | {"docs_dir": str(scratch / "docs")}  # MkDocs insists on one
            return load_config(str(project.root / project.site.file), **given)
        own = standalone_config() | {"docs_dir": str(scratch / "docs")}
        # MkDocs refuses a `site_dir` that holds `docs_dir`; ours is judged by the swap instead.
        config = load_config(io.StringIO(), **own, **given | {"site_dir": str(scratch / "site")})
    except (Abort, ConfigurationError) as error:
        raise UsageError(f"MkDocs cannot use the configuration: {error.message}") from None
    config.site_dir = given["site_dir"]
    return config


def run_mkdocs(config: MkDocsConfig, caller: Invocation, serve_url: str | None = None) -> None:
    for plugin in config.plugins.values():
        if isinstance(plugin, KnowsitePlugin):
            plugin.caller = caller
    try:
        build(config, serve_url=serve_url)
    except Abort as abort:
        cause = abort.__cause__
        raise cause if isinstance(cause, KnowsiteError) else KnowsiteError(abort.message) from None
    except Exception as error:
        if caller.project.site is None:
            raise
        # The team's own pages, templates, extensions and plugins can fail in any way.
        raise KnowsiteError(
            f"MkDocs failed with {type(error).__name__}: {error}; "
            "`mkdocs build --verbose` shows where"
        ) from error


def render_bodies(knowledge: Knowledge, config: MkDocsConfig) -> dict[str, str]:
    """Renders the bodies that need MkDocs' Markdown, outside a build."""
    try:
        return prepare_bodies(knowledge, config)
    except KnowsiteError:
        raise
    except Exception as error:  # the team's own extensions can fail in any way
        raise KnowsiteError(
            f"a Markdown extension failed with {type(error).__name__}: {error}; "
            "`mkdocs build --verbose` shows where"
        ) from error
