"""The store by date: the timeline, and the latest changes for the home page and the feed."""

import heapq
from collections.abc import Container
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.model.entry import Entry
from knowsite.model.message import message
from knowsite.pages import wording
from knowsite.pages.page import Content, Page
from knowsite.pages.paging import Listing, Pager
from knowsite.pages.site import Site
from knowsite.pages.words import Words

_MOST_YEARS = 60
_ADDED, _VERIFIED = message("Added"), message("Verified")


class Change(NamedTuple):
    when: date
    what: str  # "Added", "Proposed", "Verified", or a retired status
    entry: Entry


def timeline_pages(site: Site) -> list[Page]:
    listing, say = Listing(site, "timeline", site.newest_first), site.words.say
    month_of = partial(_month, words=site.words)
    years: dict[str, str] = {}  # a link to each one's newest month
    for position, entry in enumerate(site.newest_first):
        year = str(entry.date.year) if entry.date else say("No date")
        if year not in years and (len(years) < _MOST_YEARS or not entry.date):
            years[year] = f"{listing.url_of_item(position)}#{month_of(entry)[0]}"

    def render(pager: Pager[Entry]) -> Content:
        months = [(*month, list(group)) for month, group in groupby(pager.items, month_of)]
        return pager.render("knowsite/timeline.html", months=months, years=years)

    return listing.pages(say("Timeline"), listing.url(), render, say("Every entry, by date."))


def _month(entry: Entry, words: Words) -> tuple[str, str]:
    """Returns the anchor and the heading of an entry's month."""
    if not entry.date:
        return "undated", words.say("No date")
    heading = wording.sentence_case(words.month(entry.date))
    return f"in-{entry.date.year}-{entry.date.month:02}", heading


def latest_changes(
    knowledge: Knowledge, most: int, *, verifications: bool, stores: Container[str] | None = None
) -> list[Change]:
    """Lists each entry's last dated change up to today, newest first."""
    changes = []
    for url, entry in reversed(list(knowledge.entries.items())):
        if stores is not None and entry.store not in stores:
            continue
        events = [(entry.date, "Proposed" if entry.status == "proposed" else _ADDED)]
        if entry.retired:
            events.insert(0, (knowledge.succession.retired_on(url), str(entry.status).title()))
        elif verifications:
            events.append((entry.verified, _VERIFIED))
        past = [(when, what) for when, what in events if when and when <= knowledge.as_of]
        if past:
            changes.append(Change(*max(past, key=lambda event: event[0]), entry))
    return heapq.nlargest(most, changes, key=lambda change: (change.when, not change.entry.retired))
