"""`knowsite build`."""

from contextlib import closing
from datetime import date
from pathlib import Path

import click

from knowsite.cli import common
from knowsite.cli.console import Console
from knowsite.config.values import BadValue, web_address


def _site_url(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    try:
        return web_address(value) if value else None
    except BadValue as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@common.path_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where to put the site.  [default: site]",
)
@click.option("--site-url", metavar="URL", callback=_site_url, help="Where it will be served.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@common.journals_option
@common.store_options
def command(
    path: Path,
    output: Path | None,
    site_url: str | None,
    strict: bool,
    journals: bool,
    as_of: date | None,
    on_private: str | None,
) -> None:
    """Build the site for the repository, store or folder of ADRs at PATH."""
    from knowsite.publish.mkdocs.commands import build_site  # `--help` need not wait for MkDocs

    project = common.open_project(path, as_of, on_private, journals=journals)
    if output is None:
        is_set = project.site is not None and project.site.site_dir != "site"
        output = path / project.site.site_dir if project.site and is_set else Path("site")

    with closing(Console()) as console:
        build_site(project, output.absolute(), console, site_url=site_url, strict=strict)
    click.echo(console.summary(f"into {output}"))
    if journals:
        console.advise("Next: `knowsite serve --journals` shows the site; see its Memory tab.")
    else:
        console.advise(
            "Next: `knowsite serve` shows the site, and `knowsite stale` what needs a look."
        )
