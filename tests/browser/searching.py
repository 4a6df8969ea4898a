"""The search box, used as a reader uses it."""

import re
from types import SimpleNamespace

PHONE = {"width": 390, "height": 800}
# The box waits for a pause in typing. Tests that type key by key sit that out; `search` does not.
_SKIP_NEXT_PAUSE = """() => {
    const real = setTimeout;
    const use = (timer) => () => (window.setTimeout = timer);
    addEventListener("input", use((work) => real(work)), { once: true, capture: true });
    addEventListener("input", use(real), { once: true });
}"""
_SEARCH_EACH = """async (queries) => {
    const part = (selector) => document.querySelector(`.ks-search ${selector}`);
    const [list, answers] = [part(".ks-hits"), []];
    for (const query of queries) {
        part("input").value = query;
        part(".ks-search__filters").dispatchEvent(new Event("change"));
        while (list.ariaBusy !== "false") await new Promise((wake) => setTimeout(wake));
        const links = [...list.querySelectorAll(".ks-hit__link")];
        answers.push([links.map((link) => link.href), part("[role=status]").textContent]);
    }
    return answers;
}"""


def search(page, query, **filters):
    """The titles of the results, in order."""
    page.keyboard.press("Control+k")
    page.evaluate(_SKIP_NEXT_PAUSE)
    page.locator(".ks-search__input").fill(query)
    for name, value in filters.items():
        results(page)
        page.locator(f".ks-search select[name={name}]").select_option(value)
    return results(page)


def search_each(page, queries):
    """For each query, its results' addresses and the status line. The page itself types them."""
    search(page, "")
    return page.evaluate(_SEARCH_EACH, queries)


def on_disk(site):
    """Stands in for a site's host, so that `visit` opens its files."""
    return SimpleNamespace(url=f"{site.folder.as_uri()}/")


def status(page):
    return page.locator(".ks-search__status")


def choices(menu):
    """What a menu offers beside its first option, which chooses nothing."""
    return menu.locator("option:not(:first-child)")


def results(page):
    # Looks at every frame, where `wait_for_selector` soon looks only twice a second.
    page.wait_for_function("!!document.querySelector('.ks-search .ks-hits[aria-busy=false]')")
    return page.locator(".ks-search .ks-hit__link").all_inner_texts()


def hit(page, title):
    link = page.locator(".ks-hit__link", has_text=re.compile(f"^{re.escape(title)}$"))
    return page.locator(".ks-hit", has=link)
