"""What git knows about the published entries. Private files are left out of all of it."""

from collections.abc import Mapping, Sequence

from knowsite.analysis.references import Resolver
from knowsite.analysis.verification import newest_confirmations
from knowsite.config.project import Project
from knowsite.gate import Gate
from knowsite.history.code import find_code
from knowsite.history.code.mentions import Named
from knowsite.history.code.scan import Scan
from knowsite.history.codebase import Codebase
from knowsite.history.drift import Watched, is_watched, measure_drift
from knowsite.history.git_history import NoHistory
from knowsite.history.owners import find_owners
from knowsite.model.code import CodeLink
from knowsite.model.entry import Entry
from knowsite.model.history import History
from knowsite.model.repository import Repository
from knowsite.sources.git_checkout import Checkouts
from knowsite.sources.store import Store


def read_history(
    project: Project,
    checkouts: Checkouts,
    repositories: Mapping[str, Repository],
    resolver: Resolver,
    gate: Gate,
    stores: Mapping[str, Store],
    entries: Mapping[str, Entry],
    named: Mapping[str, Sequence[Named]],
    stated: Mapping[str, Sequence[CodeLink]],
    facts: Sequence[object],
    scan: Scan | None,
) -> History:
    """Reads drift, owners, links to code and lost code from each repository.

    `stated` holds the paths that entries declare or inherit.
    """
    history, options = History(repositories), project.options
    bases = (*(store.base for store in stores.values()), ".")
    code_of = {base: checkouts.holding(base) for base in bases}
    confirmations = newest_confirmations(facts, project.today())
    examples: dict[str, str] = {}  # by URL, one file that the entry governs
    for checkout in dict.fromkeys(code_of.values()):
        here = [e for e in entries.values() if code_of[stores[e.store].base] is checkout]
        codebase = Codebase(checkout, gate, stores, here, resolver, options.not_code)
        history.codebases.update({base: codebase for base in bases if code_of[base] is checkout})
        coverage, watched = codebase.coverage, []
        for url, all_links in stated.items():
            entry, store = entries[url], stores[entries[url].store]
            links = [link for link in all_links if code_of[link.base] is checkout]
            for link in links:
                history.places[link.base, link.path] = coverage.match(link).places
            # Paths that were inherited from another repository have no history in its own.
            if not links or code_of[store.base] is not checkout:
                continue
            matches = list(map(coverage.match, links))
            folders = {place.folder or "." for match in matches for place in match.places}
            history.governed[url] = tuple(sorted(folders))
            examples[url] = next((match.example for match in matches if match.example), "")
            # The code of a retired entry is expected to go, and a proposal's is yet to come.
            if entry.holds and entry.paths and (dead := coverage.unmatched(links)):
                history.unmatched[url] = dead
            if is_watched(entry):
                filters = tuple(each for link in links for each in coverage.filters(link))
                confirmation = confirmations.get((entry.store, entry.id))
                watched.append(Watched(entry, filters, store.drift_threshold, confirmation))
        try:
            history.drift.update(measure_drift(codebase.git, watched))
        except NoHistory as cause:
            history.unknown.update({item.entry.store: cause.gap for item in watched})
            if checkout.in_git:  # outside git there are no commits to miss, and dates decide
                in_doubt = (item for item in watched if item.entry.paths and item.threshold)
                history.unmeasured.update(item.entry.url for item in in_doubt)
        # Dates and source links are lost too, so it concerns every store.
        if here and codebase.git.is_refused:
            history.unknown.update({entry.store: "refused" for entry in here})
        find_code(history, codebase, named, scan)
    history.owners.update(find_owners(checkouts, gate, stores, entries, examples))
    return history
