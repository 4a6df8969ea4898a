"""A reader's three questions, and accessibility, on site-example/."""

import re

from playwright.sync_api import expect

from browser.searching import PHONE, hit, search

CRON = "Run background work from cron"
REDIS = "Queue background work in Redis"
POSTGRES = "Keep the job queue in PostgreSQL"
REDIS_URL = "adr/0005-queue-background-work-in-redis/"
POSTGRES_URL = "adr/0009-keep-the-job-queue-in-postgresql/"
CLASSES = re.compile(r'class="([^"]*)"')


def tab(page, name):
    page.locator(".md-tabs").get_by_role("link", name=name).click()


def rows(scope):
    return scope.locator(".ks-row__title > a")


def test_what_holds_today_about_background_work(visit, example):
    page = visit(example)
    found = search(page, "background work")
    assert found.index(POSTGRES) < min(found.index(CRON), found.index(REDIS))
    expect(hit(page, CRON).locator(".ks-hit__now")).to_have_text(f"Now: {POSTGRES}")
    hit(page, CRON).get_by_role("link", name=CRON).click()
    expect(page.locator(".ks-banner")).to_contain_text("no longer holds")
    page.locator(".ks-banner__now").get_by_role("link", name=POSTGRES).click()
    expect(page.locator(".ks-standing")).to_contain_text("Accepted")


def test_an_index_keeps_its_filters_in_the_address(visit, example):
    page = visit(example)
    tab(page, "Browse")
    page.locator(".ks-filters [name=status]").select_option("superseded")
    page.locator(".ks-filters [name=sort]").select_option("oldest")
    page.locator(".ks-filters [name=q]").fill("background")
    expect(rows(page)).to_have_text([CRON, REDIS])
    expect(rows(visit(example, page.url.removeprefix(example.url)))).to_have_text([CRON, REDIS])


def test_without_javascript_indexes_are_plain_links(visit, example):
    page = visit(example, "browse/", java_script_enabled=False)
    page.locator(".ks-rail").get_by_role("link", name="Superseded").click()
    page.get_by_role("link", name=REDIS).first.click()
    expect(page.locator("h1")).to_have_text(REDIS)


def test_where_a_newcomer_starts(visit, example):
    page = visit(example)
    tab(page, "Start here")
    stops = page.locator(".ks-stops > li")
    expect(stops.first).to_contain_text("How Parcelry fits together")
    assert stops.locator(".ks-why").count() == stops.count()
    first, second = rows(stops).all_inner_texts()[:2]
    page.get_by_role("link", name="Start reading").click()
    page.locator(".ks-path-nav [rel=next]").first.click()
    expect(page.locator("h1")).to_have_text(second)
    page.locator(".ks-path-nav [rel=prev]").first.click()
    expect(page.locator("h1")).to_have_text(first)


def test_a_mention_is_a_link_that_previews_its_entry(visit, example):
    page = visit(example, "team/2026-05-26-failover-lost-label-jobs/")
    mention = page.locator(".ks-body").get_by_role("link", name="ADR-0009")
    mention.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(f"{POSTGRES}Accepted")
    mention.click()
    expect(page.locator("h1")).to_have_text(POSTGRES)
    page.wait_for_load_state()
    page.keyboard.press("Tab")
    page.locator(".ks-note").get_by_role("link", name=REDIS).focus()
    for text in (REDIS, "Superseded", f"Replaced by: {POSTGRES}"):
        expect(page.get_by_role("tooltip")).to_contain_text(text)


def test_the_code_map_and_the_graph_lead_to_entries(visit, example):
    page = visit(example)
    tab(page, "Code map")
    billing = page.locator(".ks-folder", has=page.get_by_role("heading", name="src/billing/"))
    expect(billing).not_to_contain_text("Store prices as decimals")
    billing.get_by_role("link", name="Prices are integer cents").click()
    page.get_by_text("As a list").click()
    expect(page.locator(".ks-relations", has_text="Store prices as decimals")).to_be_visible()
    page.locator(".ks-graph .ks-node", has_text="Store prices as decimals").click()
    expect(page.locator("h1")).to_have_text("Store prices as decimals")


def test_how_we_got_here(visit, example):
    page = visit(example)
    tab(page, "Timeline")
    page.get_by_label("What held on").fill("2025-06-01")
    page.locator(".ks-filters [name=tag]").select_option("jobs")
    expect(rows(page)).to_have_text([REDIS])
    rows(page).click()
    page.get_by_role("link", name="See the whole chain").click()
    expect(page.locator(".ks-step__title > a")).to_have_text([CRON, REDIS, POSTGRES])
    expect(page.locator(".ks-step--current")).to_contain_text(POSTGRES)
    expect(page.locator(".ks-diff ins").first).to_be_visible()


def kinds_of_page(site):
    """Picks pages until they have shown every class of ours, each time the one that adds most."""
    unseen = {
        path.relative_to(site.folder).as_posix().removesuffix("index.html"): set(
            re.findall(r"\bks-[\w-]+", " ".join(CLASSES.findall(path.read_text("utf-8"))))
        )
        for path in sorted(site.folder.rglob("*.html"))
    }
    while classes := unseen[url := max(unseen, key=lambda url: len(unseen[url]))]:
        yield url
        unseen = {other: own - classes for other, own in unseen.items()}


def test_a_diagram_and_the_open_search_are_accessible(visit, example, violations):
    page = visit(example, POSTGRES_URL, color_scheme="dark", reduced_motion="reduce")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    picture = page.locator(".ks-diagram__picture svg")
    for scheme in ("slate", "default"):
        if scheme == "default":
            dark = picture.get_attribute("id")
            page.evaluate("document.body.dataset.mdColorScheme = 'default'")
            expect(picture).not_to_have_id(dark)
        expect(picture).to_be_visible()
        assert violations(page) == []
        search(page, "background work")
        assert violations(page) == []
        page.keyboard.press("Escape")


def test_every_kind_of_page_is_accessible_and_fits_a_phone(visit, example, violations):
    page, found = visit(example, reduced_motion="reduce"), {}
    wide = page.viewport_size
    for url in kinds_of_page(example):
        page.goto(example.url + url)
        if page.locator("form.ks-filters").count():
            page.wait_for_selector(".ks-filters select")
        found[url] = violations(page)
        # The dark scheme changes only colours.
        page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
        found[f"{url} in the dark"] = violations(page, colours_only=True)
        page.set_viewport_size(PHONE)
        width = page.evaluate("document.documentElement.scrollWidth")
        found[f"{url} is too wide by"] = max(0, width - PHONE["width"])
        page.set_viewport_size(wide)
    assert {where: faults for where, faults in found.items() if faults} == {}


def test_the_check_finds_a_faint_text_among_like_ones(visit, example, violations):
    page = visit(example, "browse/")
    page.locator(".ks-row__summary").nth(3).evaluate("text => text.style.color = '#ddd'")
    assert [rule for rule, *_ in violations(page, colours_only=True)] == ["color-contrast"]


def test_a_remedy_is_copied_with_one_click(visit, example):
    page = visit(example, "stale/", permissions=["clipboard-read", "clipboard-write"])
    remedy = page.locator(".ks-commands li").first
    remedy.get_by_role("button", name="Copy").click()
    expect(remedy.get_by_role("button")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("knowsite ") and copied == remedy.locator("code").inner_text()
