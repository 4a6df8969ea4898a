"""What the preview says on a page: why the last build failed, or what is amiss in this entry."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache

from jinja2 import Template, TemplateSyntaxError

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import EXIT_REFUSED, Diagnostic, printable
from knowsite.diagnostics.privacy import PRIVATE_IN_DOCS, PRIVATE_IN_STORE
from knowsite.diagnostics.reading import NOT_AN_ENTRY, SKIPPED_ENTRY
from knowsite.pages.environment import make_environment
from knowsite.pages.page import file_of
from knowsite.pages.words import Words
from knowsite.publish.reporting import Stopped

_MOST_LINES = 30


class Warnings:
    """What is amiss in each entry, and the mistakes that have taken an entry off the site."""

    def __init__(self) -> None:
        # By page, for every entry that was ever shown: its file, and that file's findings then.
        self._last_shown: dict[str, tuple[str, list[Diagnostic]]] = {}
        self._by_page: dict[str, list[Diagnostic]] = {}
        self._losses: list[Diagnostic] = []

    def update(self, knowledge: Knowledge, findings: Sequence[Diagnostic]) -> None:
        """Takes in a build. It needs all the findings, since the site tells of no skipped line."""
        by_file = defaultdict(list)
        warnings = (f for f in knowledge.diagnostics if f.level == "warning")
        skipped = (f for f in findings if f.rule in (SKIPPED_ENTRY, NOT_AN_ENTRY))
        for finding in (*warnings, *skipped):
            by_file[finding.path].append(finding)
        sources = {file_of(url): entry.source for url, entry in knowledge.entries.items()}
        self._last_shown |= {page: (path, by_file[path]) for page, path in sources.items()}
        self._by_page = {page: by_file[path] for page, path in sources.items()}
        losses: list[Diagnostic] = []
        for page in sorted(self._last_shown.keys() - sources.keys()):
            path, before = self._last_shown[page]
            # Counted, since lines move and one file may hold the same mistake twice.
            new = Counter(f.message for f in by_file[path]) - Counter(f.message for f in before)
            losses += (finding for finding in by_file[path] if finding.message in new)
        self._losses = list(dict.fromkeys(losses))

    def notice_on(self, path: str, words: Words) -> bytes:
        """Returns the notice for a page. A loss shows on all, since its own page has gone."""
        own = [f for f in self._by_page.get(file_of(path), ()) if f.rule.on_site]
        lines = [line_of(finding) for finding in dict.fromkeys([*self._losses, *own])]
        return notice("lost" if self._losses else "warned", lines, words) if lines else b""


def notice(state: str, lines: Sequence[str], words: Words) -> bytes:
    """Renders the notice. `state` is "withdrawn", "failed", "unbuilt", "lost" or "warned"."""
    html = _template(words).render(
        state=state, lines=lines[:_MOST_LINES], more=len(lines[_MOST_LINES:])
    )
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
def _template(words: Words) -> Template:
    return make_environment(words).get_template("knowsite/preview_notice.html")
