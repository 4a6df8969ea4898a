"""A page left open in the preview follows each change, by itself."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from cli.test_serve import preview
from support import decision

SITE = {
    "mkdocs.yml": "site_name: T\ntheme: {name: material, font: false}\n"
    "plugins: [{knowsite: {mount: ''}}]\n",
    "docs/guide.md": "# Guide\n",
}
ENTRY, RENAMED, ADDED = (f".ai/decisions/{name}.md" for name in ("cents", "pence", "added"))
KEPT = {"records/adr/0001-cron.md": "# Cron\n\nStatus: accepted\nDate: 2026-11-01\n"}


@contextmanager
def open_pages(workspace, browser, program, files):
    """An entry's page and an index, on a branch that adds the entry's store."""
    workspace.commit({**KEPT, **files})
    workspace.git("branch", "earlier")
    workspace.commit({ENTRY: decision("Keep cents")})
    with preview(workspace, program, "serve") as (get, _, _), browser.new_context() as context:
        entry, listing = context.new_page(), context.new_page()
        entry.goto(f"{get.url}ai/cents/")
        listing.goto(f"{get.url}browse/")
        yield entry, listing


def switch_branches(workspace, entry):
    workspace.git("switch", "-q", "earlier")
    assert not (workspace.root / ".ai").exists()
    expect(entry.locator("h1")).to_have_text("Page not found")
    workspace.git("switch", "-q", "main")
    expect(entry.locator("h1")).to_have_text("Keep cents")


def edit_add_rename_break_repair_and_tag(workspace, entry, listing):
    title, notice = entry.locator("h1"), entry.locator("#ks-notice")
    workspace.write({ENTRY: decision("Edited")})
    expect(title).to_have_text("Edited")

    workspace.write({ADDED: decision("Added", "Other words.")})
    expect(listing.locator("article")).to_contain_text("Added")

    (workspace.root / ENTRY).rename(workspace.root / RENAMED)
    expect(title).to_have_text("Page not found")
    expect(listing.locator("article a[href*='/pence/']").first).to_be_attached()
    (workspace.root / RENAMED).rename(workspace.root / ENTRY)
    expect(title).to_have_text("Edited")

    workspace.write({ENTRY: decision("Broken", kind="<b>haiku")})
    expect(notice).to_contain_text(re.compile(rf"{ENTRY}:5: error\[unknown-kind\]: .*<b>haiku.*; "))
    expect(listing.locator("#ks-notice")).to_be_in_viewport()
    workspace.write({ENTRY: decision("Repaired")})
    expect(title).to_have_text("Repaired")
    expect(notice).to_have_count(0)

    workspace.write({ENTRY: decision("Repaired", taxonomy="lore")})
    expect(notice).to_contain_text(f"{ENTRY}:5: error[private-in-store]")
    for page in (entry, listing):
        expect(page.locator("h1")).to_have_text("Preview withdrawn")
        assert "Repaired" not in page.content()
    workspace.git("checkout", "-q", ".")
    (workspace.root / ADDED).unlink()
    expect(title).to_have_text("Keep cents")
    expect(listing.locator("article")).not_to_contain_text("Added")


def test_the_open_page_follows_each_kind_of_change(workspace, browser):
    with open_pages(workspace, browser, "knowsite", {}) as (entry, listing):
        switch_branches(workspace, entry)
        edit_add_rename_break_repair_and_tag(workspace, entry, listing)


def test_it_reloads_under_mkdocs_too(workspace, browser):
    with open_pages(workspace, browser, "mkdocs", SITE) as (entry, _):
        switch_branches(workspace, entry)
