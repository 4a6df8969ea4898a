"""What `publish` is asked to write, and how its addresses are spelt.

Rendering is put off, so that a preview can skip it.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from knowsite.document.anchors import Anchor

TOP = "ks-top"  # the id of a page's title
_NOT_IN_A_PATH = re.compile(r'[\x00-\x20"#%:<>?\\^`{|}()\[\]]')


class Content(NamedTuple):
    html: str  # safe HTML that starts the article; it holds the page's one <h1>
    toc: Sequence[Anchor] = ()


class InPlace(NamedTuple):
    """A record as the team's own page."""

    url: str
    heading: str  # HTML: the `<h1>` that it starts with, if any
    body: str  # HTML: the rest
    framed: Callable[[str], str]  # wraps a part of ours as the theme needs


class Page(NamedTuple):
    url: str  # relative to the site's root
    title: str  # plain text
    section: str  # the URL of the nav item that is marked while it is open
    render: Callable[[], Content]
    description: str = ""  # plain text


Files = dict[str, Callable[[], str]]  # what renders each data file, by its path on the site


def to_root(url: str) -> str:
    """The prefix that leads from the page at `url` to the site's root."""
    return "../" * url.count("/") or "./"


def file_of(url: str) -> str:
    return f"{url}index.html" if not url or url.endswith("/") else url


def twin_of(url: str) -> str:
    """Returns the path at which an entry's page stands as Markdown."""
    return f"{file_of(url).removesuffix('.html')}.md"


def href(url: str) -> str:
    """Spells a page's URL, which is also its path on disk, as a link must."""
    return _NOT_IN_A_PATH.sub(lambda found: f"%{ord(found[0]):02X}", url)


def anchor_suffix(anchor: str) -> str:
    """Ends a link to an id on one of our pages."""
    return f"#{quote(anchor, safe=':')}" if anchor else ""


def fragment_suffix(fragment: str) -> str:
    """Ends a link to a file, whose fragment may hold a setting, such as `page=2`."""
    return f"#{quote(fragment, safe='=:')}" if fragment else ""
