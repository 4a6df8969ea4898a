"""What a format can add to the site. Each one overrides what it needs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from knowsite.model.body import Body
from knowsite.model.entry import Entry
from knowsite.pages.page import Content, Page

if TYPE_CHECKING:
    from knowsite.pages.site import Site


class Area(NamedTuple):
    """One card on the front page of the Memory section. It leads to the first of its pages."""

    size: str  # such as "3 patterns"
    pages: Sequence[Page]
    lead: Callable[[], str] = str  # safe HTML for the front page, above the cards


class Note(NamedTuple):
    """A published text that is no entry, and that nobody reviewed. Search lists it last."""

    url: str  # of its page
    anchor: str
    title: str  # plain text
    body: Body
    facts: Sequence[str]


class PageParts:
    """Strings are safe HTML, and `root` leads from the page to the site's root."""

    templates: Path | None = None  # a folder that is laid out as `templates/` is
    place = 0  # of its areas among those of other formats

    def areas(self, site: "Site") -> Sequence[Area]:
        return ()

    def notes(self, site: "Site") -> Sequence[Note]:
        return ()

    def entry_body(self, site: "Site", entry: Entry, root: str) -> Content:
        """The body of one of its own entries that has a `record`."""
        return site.bodies.entry(entry, root)

    def entry_extras(self, site: "Site", entry: Entry, root: str) -> str:
        """Renders what follows the body of an entry of any format."""
        return ""

    def stale_extras(self, site: "Site", root: str) -> str:
        return ""
