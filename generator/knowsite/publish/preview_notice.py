"""What the preview says on a page: why the last build failed, or what is amiss in this entry."""

from collections.abc import Container, Iterator, Sequence
from functools import cache

from jinja2 import Template, TemplateSyntaxError

from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.finding import EXIT_REFUSED, printable
from knowsite.diagnostics.privacy import PRIVATE_IN_DOCS, PRIVATE_IN_STORE
from knowsite.pages.environment import make_environment
from knowsite.publish.reporting import Stopped

_MOST_LINES = 30


def notice(state: str, lines: Sequence[str]) -> bytes:
    """Renders the notice. `state` is "withdrawn", "failed" or "warned"."""
    html = _template().render(state=state, lines=lines[:_MOST_LINES], more=len(lines[_MOST_LINES:]))
    return html.encode(errors="replace")


def explain(error: BaseException, logged: Sequence[str], published: Container[str]) -> list[str]:
    """Returns the lines that say why a build failed.

    `published` are the files that this preview has shown, so their names are no secret.
    """
    causes = list(_causes(error))
    if stopped := next((cause for cause in causes if isinstance(cause, Stopped)), None):
        return list(dict.fromkeys(line_of(finding, published) for finding in stopped.findings))
    if getattr(error, "exit_code", None) == EXIT_REFUSED:
        return []
    for cause in causes:
        if isinstance(cause, TemplateSyntaxError) and cause.filename:
            return [f"{cause.filename}:{cause.lineno}: {cause.message} Correct the template."]
    return [printable(line) for line in (*logged, getattr(error, "message", None) or str(error))]


def line_of(finding: Diagnostic, published: Container[str] = ()) -> str:
    """Words a finding for a page, which others may see: only the console names a private file."""
    rule = finding.rule
    if not rule.refuses:
        return str(finding._replace(message=finding.site_message))
    general = f"{rule.description} The console names it, and says what to do."
    if finding.path not in published:
        return f"{finding.level}[{rule.name}]: {general}"
    names_only_itself = rule in (PRIVATE_IN_STORE, PRIVATE_IN_DOCS)
    return str(finding if names_only_itself else finding._replace(message=general))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


@cache
def _template() -> Template:
    return make_environment([]).get_template("knowsite/preview_notice.html")
