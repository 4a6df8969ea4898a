"""The order of the stale report, which the site and the console share."""

from datetime import date

from knowsite.analysis.knowledge import Knowledge
from knowsite.model.entry import Entry
from knowsite.model.grouping import grouped


def needing_a_look(knowledge: Knowledge) -> list[Entry]:
    """Returns the entries that need attention, the most urgent first.

    The order is by their strongest cause; then by more causes, more evidence and more backlinks.
    """

    def strength(entry: Entry) -> tuple[int, int, int, int, str]:
        attention = knowledge.attention[entry.url]
        cause, weight = attention[0].rank
        return cause, -len(attention), weight, -backlink_count(knowledge, entry), entry.url

    return sorted((knowledge.entries[url] for url in knowledge.attention), key=strength)


def stale_groups(knowledge: Knowledge) -> list[tuple[str, list[Entry]]]:
    """Returns the stale entries by owner ("" for none, last), with the most linked-to first."""
    stale = (e for url, e in knowledge.entries.items() if knowledge.freshness[url].state == "stale")
    groups = grouped((owner_of(knowledge, entry), entry) for entry in stale)

    def urgency(entry: Entry) -> tuple[int, date, str]:
        clock = knowledge.freshness[entry.url].clock
        return -backlink_count(knowledge, entry), clock or date.max, entry.url

    owners = sorted(groups, key=lambda owner: (not owner, owner.lstrip("@").casefold(), owner))
    return [(owner, sorted(groups[owner], key=urgency)) for owner in owners]


def owner_of(knowledge: Knowledge, entry: Entry) -> str:
    """Returns an entry's stated owner, or else its owners from CODEOWNERS.

    Joint owners make one group, so that no entry is counted twice.
    """
    return entry.owner or ", ".join(knowledge.history.owners.get(entry.url, ()))


def backlink_count(knowledge: Knowledge, entry: Entry) -> int:
    return knowledge.links.backlink_count(entry.url)
