from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from browser.searching import PHONE, hit, results, search, search_each, status
from search.table import QUERIES, STORE, faults, record

LAMBDA, FARGATE, AIRFLOW = "Run jobs on Lambda", "Move to Fargate", "Schedule with Airflow"
MARKUP = "Escape <img src=x onerror=alert(1)> & co"
WITH_PAGES = {
    **{name.replace("docs/", ""): text for name, text in STORE.items()},
    "docs/index.md": "# Welcome\n\nThe handbook.\n",
    "docs/onboarding.md": "# Onboarding\n\n## Laptops\n\nAsk for a lanyard and Lambda access.\n",
}


def mkdocs_file(*plugins, features=()):
    return (
        "site_name: Handbook\n"
        f"theme: {{name: material, font: false, features: [{', '.join(features)}]}}\n"
        f"plugins: [{', '.join(plugins)}]\n"
    )


@pytest.fixture(scope="module")
def site(publish):
    return publish(STORE)


@pytest.fixture
def page(visit, site):
    return visit(site)


def test_the_table_of_queries(page):
    answers = search_each(page, [query["text"] for query in QUERIES])
    assert [fault for q, a in zip(QUERIES, answers, strict=True) for fault in faults(q, *a)] == []


def test_a_result_marks_the_query_in_each_form(page):
    for query, marked in {
        "schedulers deploym": ["Schedule", "scheduler", "deployment"],
        "machine parcel": ["parcels", "Parcel", "Machine", "parcel"],
        "cache": ["Elasticache"],
        "nodejs 1000 500 7.8": ["Node.js", "1,000", "500", "7.8"],
        "p.parcel.delivered_at": ["p.parcel.delivered_at"],
        "c++": ["C++"],
        "データベース strasse": ["データベース", "Straße"],
    }.items():
        search(page, query)
        assert page.locator(".ks-hit").first.locator("mark").all_inner_texts() == marked


def test_what_holds_stands_above_what_it_replaced_which_names_the_end_of_its_chain(page):
    found = search(page, "lambda")
    assert set(found) == {"Watch costs", AIRFLOW, FARGATE, LAMBDA}
    assert found.index(AIRFLOW) < min(found.index(LAMBDA), found.index(FARGATE))
    expect(hit(page, "Watch costs").locator(".ks-badge")).to_have_text("Accepted")
    expect(hit(page, LAMBDA).locator(".ks-badge")).to_have_text("Superseded")
    hit(page, LAMBDA).get_by_role("link", name=AIRFLOW).click()
    expect(page.locator("h1")).to_have_text(AIRFLOW)


def test_a_successor_that_shares_no_word_is_put_above_what_it_replaced(page):
    assert search(page, "serverless") == [AIRFLOW, LAMBDA]
    expect(hit(page, AIRFLOW)).to_contain_text(f"Replaces “{LAMBDA}”")


def test_filters_narrow_the_results_with_or_without_words(page):
    assert search(page, "lambda", status="accepted") == ["Watch costs"]
    assert sorted(search(page, "", status="", tag="jobs")) == [LAMBDA, AIRFLOW]
    assert search(page, "", tag="", scope="billing") == ["Count in cents"]
    assert search(page, "lambda") == []
    expect(page.locator(".ks-search__status")).to_have_text("No results with these filters.")


def test_the_status_line_says_what_was_searched_for_and_what_was_found(page):
    for query, said in {
        "how do we watch what the scheduler costs?": "2 results, none with every word.",
        "airflwo deployment": "Showing results for “airflow deployment”. 1 result.",
        "cobblestone scheduler": "Nothing mentions “cobblestone”. 1 result.",
    }.items():
        search(page, query)
        expect(status(page)).to_have_text(said)


def test_stop_words_and_word_forms_follow_the_stores_language(visit, publish):
    store = {
        "adr/0001-a.md": record("Warteschlange", "Aufträge laufen nachts."),
        "adr/0002-b.md": record("Warum wir das tun", "Wir sind wir."),
    }
    page = visit(publish(store))
    assert search(page, "warum nutzen wir Warteschlangen?") == ["Warteschlange"]
    expect(status(page)).to_have_text("1 result.")


def test_a_query_stays_text_and_a_long_one_is_cut(visit, site):
    query = "<img/src=x>quokkaish" + " scheduler" * 500
    page = visit(site, f"?{urlencode({'search': query})}")
    assert results(page) == [AIRFLOW]
    expect(status(page)).to_contain_text("Nothing mentions “img/src=x>quokkaish”")
    assert page.locator(".ks-search img").count() == 0
    assert parse_qs(urlsplit(page.url).query)["search"] == [query[:300].strip()]
    assert search(page, "z" * 300) == []


def test_markup_in_an_entry_stays_text(page):
    assert search(page, "beware") == [MARKUP]
    expect(page.locator(".ks-hit__text")).to_contain_text("<script>alert(2)</script>")
    assert page.locator(".ks-hits img, .ks-hits script").count() == 0


def test_the_keyboard_alone_searches_pages_and_opens(page):
    page.keyboard.press("/")
    page.keyboard.type("padding")
    assert len(results(page)) == 10
    for _ in range(11):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".ks-hit__link").nth(10)).to_be_focused()
    assert len(results(page)) == 14
    page.keyboard.press("Escape")
    expect(page.locator(".ks-hits")).to_be_hidden()
    page.keyboard.press("/")
    page.keyboard.type("scheduler\n")
    expect(page.locator("h1")).to_have_text(AIRFLOW)


def test_nothing_of_the_index_is_fetched_until_the_box_is_used(visit, site):
    site.sent.clear()
    visit(site, cold=True).wait_for_load_state("networkidle")
    assert site.sent and not [path for path, _ in site.sent if "search-index" in path]


def test_an_address_can_carry_a_search(visit, site):
    assert results(visit(site, "docs-adr/0004-costs/?search=scheduler")) == [AIRFLOW]


def test_a_phone_opens_the_search_from_a_button(visit, site):
    page = visit(site, viewport=PHONE)
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("scheduler")
    assert results(page) == [AIRFLOW]
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("button", name="Search")).to_be_focused()


@pytest.mark.parametrize(
    "path",
    [
        "old/place/0003-airflow/",
        "docs-adr/0003-renamed-since/",
        "docs-adr/0004-airflow/",
        "schedule-airflow.html",
    ],
)
def test_the_404_page_suggests_what_the_address_meant(visit, site, path):
    page = visit(site, path, missing=path)
    expect(page.locator("h1")).to_have_text("Page not found")
    page.locator("[data-ks-suggestions] .ks-hit__link").first.click()
    expect(page.locator("h1")).to_have_text(AIRFLOW)


def test_the_404_page_adds_no_guesses_to_an_entry_that_number_and_words_agree_on(visit, site):
    path = "docs-adr/0004-watch-lambda-costs/"
    page = visit(site, path, missing=path)
    expect(page.locator("[data-ks-suggestions] .ks-hit__link")).to_have_text(["Watch costs"])


def test_hand_written_pages_are_found_beside_entries(visit, publish):
    settings = mkdocs_file("knowsite", features=["navigation.instant"])
    page = visit(publish({**WITH_PAGES, "mkdocs.yml": settings}))
    assert {"Onboarding", "Watch costs"} <= set(search(page, "lambda"))
    assert search(page, "lambda", kind="_page") == ["Onboarding"]
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Onboarding")
    expect(page.locator(".ks-hits")).to_be_hidden()


def test_materials_own_search_keeps_its_key_and_finds_entries_too(visit, publish):
    page = visit(publish({**WITH_PAGES, "mkdocs.yml": mkdocs_file("search", "knowsite")}))
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    page.keyboard.press("/")
    expect(page.locator(".md-search__input")).to_be_focused()
    page.keyboard.type("lambda")
    titles = page.locator(".md-search-result__item h1")
    expect(titles).to_have_count(3)
    expect(titles.last).to_have_text(f"{LAMBDA} (Superseded)")
    assert {"Onboarding", "Watch costs"} < set(titles.all_inner_texts())
    page.keyboard.press("Escape")
    assert search(page, "serverless") == [AIRFLOW, LAMBDA]


def test_search_can_be_turned_off(visit, publish):
    site = publish({**WITH_PAGES, "mkdocs.yml": mkdocs_file("{knowsite: {search: false}}")})
    assert visit(site).locator(".ks-search").count() == 0
    assert not (site.folder / "search-index").exists()
