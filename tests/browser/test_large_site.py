"""Too many entries for one file of the index, or to count at once, served under a sub-path."""

import json
import re
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from bench import stores
from browser.searching import choices, search, status
from search.table import record
from support import resolved

ENTRIES = 1001
LARGEST_PAGE = 300_000
_LIMIT = re.compile(r"(?<=COUNTED_AT_ONCE = )\d+")
_SECTIONS = re.compile(r"## .*(?=See \[)", re.DOTALL)
_TAG = re.compile(r'<(\w+)\s[^<>]*?\b(?:href|src)="([^"]*)"')
_ID = re.compile(r'\sid="([^"]*)"')
_CSS_ADDRESS = re.compile(r"""(?:url\(|@import\s+(?=["']))["']?(?!["']?(?:data:|%23|#))([^"')]+)""")


@pytest.fixture(scope="module")
def site(publish):
    rare = record("Quokka habitats", "Keep the quokka near the topic.", kind="decision")
    # These tests are about lists and links, so an entry's sections would only cost time.
    files = {path: _SECTIONS.sub("", text) for path, text in stores.typical(ENTRIES - 1).items()}
    site = publish({**files, ".ai/decisions/quokka.md": rare})
    # The limit is lowered, since a store above it takes three times as long to build.
    script = site.folder / "assets/knowsite/knowsite.js"
    lowered = _LIMIT.sub(str(ENTRIES - 1), script.read_text("utf-8"))
    script.write_text(lowered, "utf-8")
    return site


class Crawl:
    """Follows plain links from the home page, nearest pages first, reading files from disk."""

    def __init__(self, site):
        self.site = site
        self.clicks = {site.url: 0}
        self.sizes, self.ids = {}, {}
        self.anchors, self.dead, self.foreign = set(), set(), set()
        self._queue = [site.url]
        for url in self._queue:
            self._read(url)
        self.dead |= {f"{url}#{id}" for url, id in self.anchors if id not in self.ids.get(url, ())}

    def _read(self, url):
        path = self.site.folder / unquote(url.removeprefix(self.site.url))
        path = path / "index.html" if url.endswith("/") else path
        if not path.is_file():
            self.dead.add(url)
        elif path.suffix == ".css":
            for address in _CSS_ADDRESS.findall(path.read_text()):
                self._follow(url, "link", address)
        elif path.suffix == ".html":
            html = path.read_text()
            self.sizes[url], self.ids[url] = path.stat().st_size, set(_ID.findall(html))
            for tag, address in set(_TAG.findall(html)):
                self._follow(url, tag, unescape(address))

    def _follow(self, origin, tag, address):
        parts = resolved(origin, address)
        url = f"{parts.scheme}://{parts.netloc}{parts.path}"
        if not url.startswith(self.site.url):
            if parts.netloc == urlsplit(origin).netloc:
                self.dead.add(url)
            elif tag != "a" and parts.scheme != "data":
                self.foreign.add(url)
            return
        if parts.fragment and tag == "a":
            self.anchors.add((url, unquote(parts.fragment)))
        if url not in self.clicks:
            self.clicks[url] = self.clicks[origin] + 1
            self._queue.append(url)


def test_a_crawl_finds_every_entry_near_home_and_nothing_dead_foreign_or_heavy(site):
    crawl = Crawl(site)
    entries = json.loads((site.folder / "entries.json").read_bytes())["entries"]
    assert len(entries) == ENTRIES
    assert (crawl.dead, crawl.foreign) == (set(), set())
    assert {url: size for url, size in crawl.sizes.items() if size > LARGEST_PAGE} == {}
    assert [e["url"] for e in entries if crawl.clicks.get(site.url + e["url"], 4) > 3] == []


def test_the_files_of_the_index_answer_as_one(visit, site):
    page = visit(site)
    # Nearly every entry has a `topic-` tag, and only one has a quokka.
    assert search(page, "quokka") == ["Quokka habitats"]
    for query in ("quokka topic", "topic quok", "topic qoukka"):
        assert search(page, query)[0] == "Quokka habitats"
        expect(status(page)).to_contain_text(f"{ENTRIES:,} results, 1 with every word.")
    search(page, "topic")
    expect(page.locator(".ks-search__status")).to_contain_text(f"{ENTRIES:,} results")
    for entry in json.loads((site.folder / "entries.json").read_bytes())["entries"][100:104]:
        assert search(page, entry["id"])[0] == entry["title"]


def test_counts_are_fetched_when_the_reader_comes_to_the_menus(visit, site):
    site.sent.clear()
    page = visit(site, "browse/", cold=True)
    menu = page.locator(".ks-filters [name=status]")
    expect(choices(menu).first).to_have_text("Holds today")
    assert not [path for path, _ in site.sent if "rows.js" in path]
    menu.focus()
    expect(choices(menu).first).to_have_text(re.compile(r"Holds today \(8\d\d\)"))
    search(page, "quokka")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(choices(page.locator(".ks-search [name=kind]"))).to_have_text(["Decisions (1)"])


def test_an_index_filters_the_whole_store(visit, site):
    page = visit(site, "browse/?q=quokka")
    expect(page.locator(".ks-row__title > a")).to_have_text(["Quokka habitats"])
