"""Every page and data file of the site. Nothing is rendered until it is asked for."""

from collections.abc import Iterable
from functools import partial

from knowsite.pages.areas import memory_plan
from knowsite.pages.browse import browse_pages
from knowsite.pages.catalog import catalog_files
from knowsite.pages.chains import chain_pages
from knowsite.pages.code_lookup import lookup_file
from knowsite.pages.code_map import CodeMap
from knowsite.pages.connections import connection_pages
from knowsite.pages.entry import EntryPages
from knowsite.pages.feeds import atom_feed, llms_txt
from knowsite.pages.health import health_pages
from knowsite.pages.home import home_page
from knowsite.pages.page import DataFile, NavItem, Plan
from knowsite.pages.reading import ReadingPaths
from knowsite.pages.records import entries_json
from knowsite.pages.site import Site
from knowsite.pages.stale import StaleReport
from knowsite.pages.timeline import timeline_pages


def plan_site(site: Site) -> Plan:
    reading = ReadingPaths(site)
    code_map = CodeMap(site)
    stale = StaleReport(site)
    memory = memory_plan(site)
    pages = [
        home_page(site, reading, stale),
        *reading.pages(),
        *browse_pages(site),
        *timeline_pages(site),
        *chain_pages(site),
        *code_map.pages(),
        *stale.pages(),
        *health_pages(site),
        *memory.pages,
        *connection_pages(site),
        *EntryPages(site, reading).pages(),
    ]
    files = [
        DataFile("entries.json", partial(entries_json, site.knowledge)),
        DataFile("llms.txt", partial(llms_txt, site)),
        DataFile(f"{site.mount}feed.xml", partial(atom_feed, site)),
        *catalog_files(site),
        lookup_file(site),
        *memory.files,
    ]
    return Plan(sections(site, memory.nav), pages, files)


def sections(site: Site, memory: Iterable[NavItem] = ()) -> list[NavItem]:
    return [
        NavItem("Overview", site.mount),
        NavItem("Start here", site.address("start")),
        NavItem("Browse", site.address("browse")),
        NavItem("Timeline", site.address("timeline")),
        NavItem("Chains", site.address("chains")),
        NavItem("Code map", site.address("code")),
        *memory,
        NavItem("Stale", site.address("stale")),
        NavItem("Health", site.address("health")),
    ]
