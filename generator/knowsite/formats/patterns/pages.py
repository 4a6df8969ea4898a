"""Makes the catalog's page, and the parts of an entry's page that only a pattern has."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import cast

from markupsafe import Markup

from knowsite.document.anchors import Anchor
from knowsite.formats.patterns.architecture_pages import architecture_areas, architecture_of
from knowsite.formats.patterns.assessment import HEALTHY_FROM, WARNING_FROM, assessed, catalog_score
from knowsite.formats.patterns.model import DECAY_WEIGHTS, LEVELS, Evidence, Pattern
from knowsite.formats.patterns.scores import DECAY_DAYS, RECENT_DAYS
from knowsite.model.entry import Entry
from knowsite.pages.areas import listed_pages
from knowsite.pages.page import Content
from knowsite.pages.paging import Listing
from knowsite.pages.parts import Area, PageParts
from knowsite.pages.site import Site


class PatternPages(PageParts):
    templates = Path(__file__).with_name("templates")

    def areas(self, site: Site) -> list[Area]:
        return [*_catalog(site), *architecture_areas(site)]

    def entry_body(self, site: Site, entry: Entry, root: str) -> Content:
        pattern = cast(Pattern, entry.record)
        prose = site.bodies.entry(entry, root, pattern.prose)
        # The archive drops a pattern's evidence, which leaves nothing to compute from.
        scored = bool(pattern.evidence) or not entry.retired
        html = site.render(
            "knowsite/memory/pattern.html",
            entry.url,
            entry=entry,
            pattern=pattern,
            prose=Markup(prose.html),
            scored=scored,
            levels=LEVELS,
            marks=_marks(pattern.evidence, site.knowledge.as_of),
            window=RECENT_DAYS,
            base_days=DECAY_DAYS,
            weights=DECAY_WEIGHTS,
        )
        sections = (
            (pattern.cases, "ks-cases", site.words.say("When it applies")),
            (pattern.evidence, "ks-evidence", site.words.say("Evidence")),
            (scored, "ks-working", site.words.say("How this is computed")),
        )
        ours = [Anchor(2, anchor, text) for shown, anchor, text in sections if shown]
        return Content(html, [*prose.toc, *ours])

    def entry_extras(self, site: Site, entry: Entry, root: str) -> str:
        """Renders the list of the architecture nodes that are linked to an entry."""
        architecture = architecture_of(site)
        if not (ties := architecture.linked_to.get(entry.url)):
            return ""
        context = {"architecture": architecture, "ties": ties}
        return site.render("knowsite/memory/ties.html", entry.url, **context)


def _catalog(site: Site) -> list[Area]:
    patterns = assessed(site.knowledge.entries.values())
    if not patterns:
        return []
    patterns.sort(
        key=lambda each: (each.entry.retired, -LEVELS.index(each.assessment.confidence.level))
    )
    score, say = catalog_score(patterns), site.words.say
    pages = listed_pages(
        site,
        Listing(site, "patterns", patterns),
        say("Patterns"),
        "catalog",
        say("What has worked and failed, with confidence and decay computed from the evidence."),
        score=score,
        levels=LEVELS,
        weights=DECAY_WEIGHTS,
        healthy_from=HEALTHY_FROM,
        warning_from=WARNING_FROM,
    )
    return [Area(site.words.say_count("%(num)s pattern", "%(num)s patterns", score.total), pages)]


def _marks(evidence: Sequence[Evidence], today: date) -> list[tuple[date, float]]:
    """Returns each date, and how far along it lies between the first one and today, in percent."""
    days = sorted({item.date for item in evidence if item.date})
    length = max((max(today, days[-1]) - days[0]).days, 1) if days else 1
    return [(day, round(100 * (day - days[0]).days / length, 1)) for day in days]
