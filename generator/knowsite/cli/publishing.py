"""`knowsite build`, `serve` and `export`.

Each imports its publisher when it runs, so that `--help` need not wait for MkDocs.
"""

import signal
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from knowsite.cli import common
from knowsite.cli.console import Console
from knowsite.config.project import Project
from knowsite.config.values import BadValue, web_address

_output_option = partial(
    click.option, "-o", "--output", type=click.Path(path_type=Path), metavar="DIR"
)
_journals_option = click.option("--journals", is_flag=True, help="The same as `--also journals`.")


def _with_journals(journals: bool, **settings: Any) -> dict[str, Any]:
    """Returns the settings for `open_project`, with `--journals` among those of `--also`."""
    return settings | {"also": (*settings["also"], "journals")} if journals else settings


def _site_url(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    try:
        return web_address(value) if value else None
    except BadValue as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@common.path_argument
@_output_option(help="Where to put the site.  [default: site]")
@click.option("--site-url", metavar="URL", callback=_site_url, help="Where it will be served.")
@common.strict_option
@_journals_option
@common.offline_option
@common.store_options
def build(
    path: Path, output: Path | None, site_url: str | None, strict: bool, **settings: Any
) -> None:
    """Build the site for the repository, store or folder of ADRs at PATH."""
    from knowsite.publish.mkdocs.commands import build_site

    settings = _with_journals(**settings)
    project = common.open_project(path, **settings)
    if output is None:
        site_dir = project.site.site_dir if project.site else "site"
        output = Path("site") if site_dir == "site" else path / site_dir

    with closing(Console()) as console:
        build_site(project, output.absolute(), console, site_url=site_url, strict=strict)
    click.echo(console.summary(f"into {output}"))
    flags = "".join(f" --also {name}" for name in dict.fromkeys(settings["also"]))
    preview = f"Next: `knowsite serve{flags}` shows the site"
    if "journals" in settings["also"]:
        console.advise(f"{preview}; see its Memory tab.")
    else:
        console.advise(f"{preview}, and `knowsite stale{flags}` what needs a look.")


@click.command()
@common.path_argument
@click.option(
    "-a", "--dev-addr", metavar="HOST:PORT", help="Where to listen.  [default: 127.0.0.1:8000]"
)
@click.option("-p", "--port", type=click.IntRange(1, 65535), help="Listen on this local port.")
@click.option("--open", "open_browser", is_flag=True, help="Open the site in a browser.")
@_journals_option
@common.offline_option
@common.store_options
def serve(
    path: Path, dev_addr: str | None, port: int | None, open_browser: bool, **settings: Any
) -> None:
    """Preview the site for PATH, and rebuild it at each save."""
    from knowsite.publish.mkdocs.serving import serve_site

    # A supervisor stops it this way, and its temporary site must go then too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    root = path.absolute()
    with closing(Console()) as console:

        def open_project() -> Project:
            console.restart()
            return common.open_project(root, **_with_journals(**settings))

        serve_site(
            open_project,
            console,
            address=dev_addr or (f"127.0.0.1:{port}" if port else None),
            open_browser=open_browser,
            built=lambda: console.note(console.summary("for the preview")),
        )


@click.command()
@common.path_argument
@_output_option(required=True, help="Where to put the folder.")
@common.offline_option
@common.store_options
def export(path: Path, output: Path, **settings: Any) -> None:
    """Write the public entries as plain Markdown, with an mkdocs.yml that needs no plugin."""
    from knowsite.publish.export import export_project

    with closing(Console()) as console:
        export_project(common.open_project(path, **settings), output.absolute(), console)
    click.echo(console.summary(f"as Markdown into {output}"))
    click.echo("Run `mkdocs build` or `zensical build` there.")
