"""Works out everything that is known of the entries, once they are read."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache, partial

from knowsite.analysis.attention import find_attention
from knowsite.analysis.code_links import all_links, stated_links
from knowsite.analysis.freshness import Freshness, judge, limit_for
from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.links import Links, drop_dead_references, unbracket_summaries
from knowsite.analysis.on_demand import OnDemand
from knowsite.analysis.origins import Origins
from knowsite.analysis.premises import Premises
from knowsite.analysis.references import Resolver
from knowsite.analysis.succession import Succession
from knowsite.analysis.topics import Topics, neighbours_by
from knowsite.analysis.urls import DEFAULT_MOUNT, MARKDOWN, assign_urls
from knowsite.analysis.verification import with_verified_dates
from knowsite.config.project import Project, SiteSettings
from knowsite.formats import formats_of
from knowsite.gate import CopyIndex, Gate
from knowsite.history import read_history
from knowsite.history.code.scan import Scan
from knowsite.history.first_commits import dated_by_git
from knowsite.history.hosting import find_repositories
from knowsite.model.entry import Entry
from knowsite.model.overview import TeamIndex
from knowsite.pipeline.locating import GatedLocator
from knowsite.pipeline.overview import OverviewReader
from knowsite.pipeline.reading import Contents
from knowsite.records.team_index import with_row
from knowsite.search.topics import find_topics
from knowsite.sources.git_checkout import Checkouts
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree, walk


def analyse(
    project: Project,
    tree: Tree,
    gate: Gate,
    contents: Contents,
    copies: CopyIndex,
    scan: Scan | None,
) -> Knowledge:
    """Gives the entries their URLs, links, succession, history and freshness.

    Without `scan`, entries are linked only to the code that they declare.
    """
    today, options = project.today(), project.options
    stores = {slug: replace(store, files=()) for slug, store in contents.stores.items()}
    mount = _mount(project, tree, contents.stores.values())
    urls = assign_urls(contents.entries, mount, project.site)
    terms = dict(zip(urls, contents.terms, strict=True))
    verified = with_verified_dates(contents.entries, contents.facts, today)
    entries = {
        url: entry._replace(url=url, summary=entry.summary or entry.body.lead)
        for url, entry in zip(urls, verified, strict=True)
    }

    checkouts = Checkouts(tree)
    repositories = find_repositories(project, checkouts, stores)
    tops = {slug: checkouts.holding(store.path).outer(".") for slug, store in stores.items()}
    origins = Origins(stores, tops, repositories, options.sources or ())
    resolver = Resolver(entries, stores, repositories)
    locator = GatedLocator(project, tree, gate, checkouts, resolver, stores, mount)
    overview = OverviewReader(gate, copies, locator, contents)
    indexes = [_of_its_own(index, entries, tops) for index in overview.indexes()]
    for index in indexes:
        for url, row in index.rows.items():
            entries[url] = with_row(entries[url], row, stores[entries[url].store])
    succession = Succession(entries, resolver)
    for url in succession.replaced():
        if entries[url].status != "superseded":
            entries[url] = entries[url]._replace(status="superseded")

    links = Links(entries, resolver, succession, locator)
    links.broken = [
        each._replace(obstacle=gate.look(each.path).obstacle) if each.path else each
        for each in links.broken
    ]
    drop_dead_references(entries, links.broken)
    unbracket_summaries(entries, links.shown_as)
    entries |= dated_by_git(checkouts, gate, stores, entries.values())
    for format in formats_of(stores.values()):
        entries.update(format.assess(entries, links, today, options))

    named = {url: own.named for url, own in terms.items()}
    stated = stated_links(entries, stores, succession)
    history = read_history(
        project,
        checkouts,
        repositories,
        resolver,
        gate,
        stores,
        entries,
        named,
        stated,
        contents.facts,
        scan,
    )

    def judged(url: str) -> Freshness:
        entry = entries[url]
        limit = limit_for(entry, stores[entry.store].options.stale_after, options.stale_after)
        found = judge(entry, today, limit, history.drift.get(url))
        is_in_doubt = found.state == "fresh" and url in history.unmeasured
        return found._replace(state="unknown") if is_in_doubt else found

    freshness = OnDemand(entries, judged)
    premises = Premises(entries, links, succession)
    code = all_links(entries, succession, stated, history.found)
    about = overview.about(tree)
    named_tops = {origins.name(slug): top for slug, top in tops.items() if origins.are_several}
    abouts = {name: overview.about(tree, top) for name, top in named_tops.items()}
    neighbours = cache(partial(neighbours_by, links, code))

    def found_topics(own: Mapping[str, Entry], repository: str) -> Mapping[str, str]:
        return find_topics(own, neighbours(), abouts.get(repository, about).name)

    return Knowledge(
        project=project,
        as_of=today,
        mount=mount,
        stores=stores,
        entries=entries,
        sketches={url: own.sketch for url, own in terms.items()},
        facts=contents.facts,
        origins=origins,
        resolver=resolver,
        succession=succession,
        links=links,
        freshness=freshness,
        history=history,
        code=code,
        attention=find_attention(entries, freshness, history, premises, today),
        about=about,
        abouts=abouts,
        indexes=indexes,
        topics=Topics(entries, origins, indexes, found_topics),
    )


def _of_its_own(
    index: TeamIndex, entries: Mapping[str, Entry], tops: Mapping[str, str]
) -> TeamIndex:
    """Returns an index without its rows on other repositories, for which it does not speak."""
    rows = index.rows.items()
    return index._replace(
        rows={u: r for u, r in rows if tops[entries[u].store] == tops[index.store]}
    )


def _mount(project: Project, tree: Tree, stores: Collection[Store]) -> str:
    """Returns the site's folder for the entries.

    Unless it is configured, it is the root where the site has no hand-written page outside its
    stores.
    """
    site = project.site
    if project.options.mount is not None or site is None:
        return project.options.mount or ""
    return DEFAULT_MOUNT if has_own_pages(site, tree, stores) else ""


def has_own_pages(site: SiteSettings, tree: Tree, stores: Collection[Store]) -> bool:
    """Says whether a site has a hand-written page outside its stores, or a home page."""
    in_stores = {path for store in stores for path in store.files}
    homes = {f"{site.docs_dir}/{name}" for name in ("index.md", "README.md")}
    for path in walk(tree, site.docs_dir):
        is_page = path.endswith((*MARKDOWN, "/index.html")) and site.docs_path(path) is not None
        if is_page and (path in homes or path not in in_stores):
            return True
    return False
