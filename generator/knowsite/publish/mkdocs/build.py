"""Joins a `SiteWriter` to one run of MkDocs, and holds what passes from one event to the next."""

import os
from dataclasses import replace
from functools import partial
from html import unescape
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_build_date

from knowsite.analysis.knowledge import Knowledge
from knowsite.formats import page_parts
from knowsite.pages.page import InPlace, file_of, to_root, twin_of
from knowsite.pages.plan import SitePlan
from knowsite.pages.reasons import unknown_drift
from knowsite.pages.site import Site
from knowsite.pages.words import ENGLISH
from knowsite.pipeline import Outcome
from knowsite.publish.mkdocs import navigation, placement, sitemap, theme
from knowsite.publish.mkdocs.dialect import prepare_bodies
from knowsite.publish.mkdocs.frame import Frames
from knowsite.publish.mkdocs.guard import Guard
from knowsite.publish.mkdocs.log import strict_mode_will_fail
from knowsite.publish.mkdocs.search_material import add_entries
from knowsite.publish.mkdocs.their_links import TheirLinks
from knowsite.publish.mkdocs.their_pages import StorePages, source_of
from knowsite.publish.reporting import Listener, stop_on_findings
from knowsite.publish.site_writer import ASSETS, Renderer, SiteWriter
from knowsite.publish.swap import FreshFolder, protected_paths
from knowsite.syntax.rendered import opening_heading, without_html_comments, without_markers

if TYPE_CHECKING:
    from knowsite.publish.mkdocs.preview import Preview


class MkDocsBuild:
    """One run of MkDocs. The public methods stand in the order of its events.

    With a `preview`, our pages and the search index are left for that to make on demand.

    A plugin may run MkDocs again inside this build, for another language, say. Such an inner build
    is gated and its records get their banners and facts, but our own pages are written once.
    """

    def __init__(
        self, outcome: Outcome, config: MkDocsConfig, listener: Listener, preview: "Preview | None"
    ) -> None:
        self._outcome, self._knowledge = outcome, outcome.knowledge
        self._config, self._listener, self._preview = config, listener, preview
        self._project = outcome.knowledge.project
        self._target = config.site_dir
        self._fresh = FreshFolder(Path(self._target), protected_paths(outcome))
        self.guard = Guard(outcome.gate, outcome.copies)
        self.store_pages = StorePages(outcome.knowledge, outcome.gate)
        self._is_ours_alone = placement.is_ours_alone(outcome.knowledge)
        self._is_the_only_plugin = len(config.plugins) == 1  # hooks count as plugins
        # By source, the entries that stay the team's own pages.
        self._records = {} if self._is_ours_alone else placement.records_in_docs(outcome.knowledge)
        self._inner_builds = 0
        self._words = ENGLISH
        self._sitemap: sitemap.Sitemap | None = None
        self._their_content: str | None = None
        self._prepared: dict[str, str] = {}
        self._hand_written: list[tuple[str, str, str]] = []

    def open(self) -> None:
        """Reports the findings, points MkDocs at a fresh folder and starts the guard."""
        # What is to be said of the team's records depends on what its plugins do with them.
        if self._outcome.blocking or not self._records:
            self._report()
        theme.choose(self._config, self._project)
        self._folder = self._fresh.open()
        self._config.site_dir = str(self._folder)
        self.guard.start(self._config)

    def enter_inner_build(self) -> None:
        self._inner_builds += 1

    def configure_theme(self) -> None:
        if f"{ASSETS}/knowsite.css" in self._config.extra_css and self._inner_builds:
            return
        self._words = theme.set_language(self._config, self._outcome)
        theme.configure(self._config, self._knowledge, self._words)

    def leave_out_drafts(self, files: Files) -> None:
        placement.leave_out_drafts(self._outcome, files, self._config)
        placement.leave_out_sources(self._knowledge, files)

    def add_files(self, files: Files) -> None:
        """Plans our pages, and lets the team's pages and nav link to them."""
        if not self._inner_builds:
            self._plan_pages(self._knowledge)
        self.store_pages.mask_data_files(files)
        if self._project.site is None or self._project.site.is_bare:  # the theme is our choice
            theme.drop_unused(files, self._config.docs_dir)
        if self._is_ours_alone:
            navigation.take_records(files, self._knowledge)
        self._section_files = navigation.section_files(self._plan, self._config)
        self._register_link_targets(files)

    def add_nav(self, nav: Navigation, files: Files) -> None:
        """Adds our sections, now that every plugin has decided which pages there are, and where."""
        if not self._inner_builds:
            if self._records:
                self._place_records(files)
            skipped = placement.records_in_docs(self._knowledge)
            self._prepared.update(prepare_bodies(self._knowledge, self._config, skipped))
            placement.refuse_clashes(self._plan, files, self._records)
        self._register_link_targets(files)
        self.sections = navigation.Sections(nav, self._plan, self._section_files)
        self._nav = nav

    def check_page(self, page: Page, html: str) -> str:
        """Gates a page of the team's, and returns its HTML without a store's comments."""
        self.guard.check_page(page, html)
        pulled_in = self.guard.read_by.get(page.file.src_uri, ())
        html = self.store_pages.html(page, html)
        shows_entries = any(map(self.store_pages.holds_entries, pulled_in))
        return without_html_comments(html) if shows_entries else html

    def make_writer(self, environment: Environment, files: Files) -> None:
        """Makes the writer, now that the theme is loaded and the team's Markdown is rendered."""
        for file in files:
            if file.page and file.page.update_date == get_build_date():
                file.page.update_date = self._knowledge.as_of.isoformat()
        if self._inner_builds:
            return
        self._environment = environment
        self._follow_other_plugins()
        nav, site = self.sections.added_to(self._nav), self._plan.site
        frames = Frames(self._config, environment, nav, files, self.sections.links, site)
        taken = {file_of(entry.url) for entry in self._records.values()}
        taken |= {file.dest_uri for file in files if not file.inclusion.is_excluded()}
        taken.discard("entries.json")  # it marks the site as ours
        self._writer = SiteWriter(
            self._plan,
            self._outcome.gate,
            self._folder,
            self._listener,
            frames.render,
            taken,
            self._hand_written,
        )
        self._drawings = placement.drawings_in_stores(files, self._outcome)

    def extend_sitemap(self, context: dict[str, Any]) -> None:
        """Adds our pages to the sitemap. A preview does so only when that is asked for."""
        listed = {entry.url for entry in self._records.values()}
        self._sitemap = sitemap.Sitemap(context, self._plan, listed, self.guard)
        if not self._preview:
            context["pages"] = self._sitemap.pages()

    def extend_page(self, page: Page) -> None:
        """Puts our parts around a record's content, or keeps a hand-written page for search."""
        html = page.content or ""
        self._their_content = page.content
        if entry := self._records.get(source_of(page.file, self._knowledge)):
            self.store_pages.refuse_if_hidden(page)
            self._prepared.setdefault(entry.url, html)  # for the anchors in it
            heading = opening_heading(html)
            in_place = InPlace(page.url, heading, html[len(heading) :], self._for_theme)
            entry = self._knowledge.entries[entry.url]
            page.content = self._plan.entries.render_around(entry, in_place).html
        elif not self._inner_builds and _is_searched(page):
            self._hand_written.append((page.url, unescape(str(page.title or "")), html))

    def finish_page(self, page: Page, html: str) -> str:
        """Returns a page of the team's with its last links resolved, and a link to the feed."""
        page.content = self._their_content  # as later plugins expect it
        feed_url = f"{to_root(page.url)}{self._knowledge.mount}feed.xml"
        return theme.with_feed_link(self.links.finished_page(page, html), feed_url)

    def write(self) -> None:
        """Writes our files beside those of MkDocs."""
        self._writer.copy_through_gate(self._drawings)  # MkDocs has copied them, scripts and all
        if self._inner_builds:
            return
        self._writer.write_assets()
        sitemap.remove_timestamp(self._folder)
        if self._is_the_only_plugin:  # all that follows is ours, and most of a large site
            self.guard.check_site(self._folder, self._writer)
        if not self._preview:
            self._writer.write_pages()

    def extend_their_search(self) -> None:
        if not self._inner_builds:
            add_entries(self._plan.site, self._folder, self._records)

    def leave_inner_build(self) -> bool:
        """Ends an inner build. Returns False at the end of the outermost one."""
        was_inner = self._inner_builds > 0
        self._inner_builds -= was_inner
        return was_inner

    def finish(self) -> None:
        """Gates what other plugins have written, and swaps the site into place."""
        if not self._is_the_only_plugin:
            self.extend_their_search()  # a plugin may have written the index anew, as i18n does
            self.guard.check_site(self._folder, self._writer)
        self.guard.finish()
        if not strict_mode_will_fail():
            self._fresh.commit(self._preview.remove_later if self._preview else None)
            if self._preview:
                self._preview.render_on_demand(self._renderer)
                self.report_to(self._preview)
        self.close()

    def close(self) -> None:
        """Undoes `open`, and is safe to repeat. `gh-deploy` reads `site_dir` after the build."""
        self.guard.stop()
        # Also after a failure: the repair may be made in a file that only this build has met.
        if self._preview:
            self.watch_inputs(self._preview)
        self._fresh.discard()
        self._config.site_dir = self._target

    def report_to(self, preview: "Preview") -> None:
        """Tells a preview what the site now shows."""
        preview.built(self._outcome, self._knowledge, self.guard.pages.values(), self._words)

    def watch_inputs(self, preview: "Preview") -> None:
        """Has a preview watch every file that this build has read."""
        preview.watcher.follow(self._outcome)
        by_pages = (path for page, paths in self.guard.read_by.items() if page for path in paths)
        pulled_in = {os.path.abspath(self._project.root / path) for path in by_pages}
        preview.watcher.add([*self._config.watch, *(pulled_in - self.guard.rewritten)])

    def _renderer(self, path: str) -> Renderer | None:
        if path == sitemap.FILE and self._sitemap:
            return partial(self._sitemap.render, self._environment)
        return self._writer.renderer(path)

    def _report(self) -> None:
        self._outcome = placement.without_link_warnings(self._outcome, self._records)
        self._listener.checked(self._outcome)
        self._listener.findings(self._outcome.diagnostics)
        for gap in dict.fromkeys(self._knowledge.history.unknown.values()):
            self._listener.note(unknown_drift(gap))
        stop_on_findings(self._outcome.diagnostics, self._config.strict)

    def _place_records(self, files: Files) -> None:
        """Plans again if a plugin has moved a record, and then reports the findings."""
        self._outcome = placement.as_placed(self._outcome, files)
        if self._outcome.knowledge is not self._knowledge:
            self._plan_pages(self._outcome.knowledge)
            self._records = placement.records_in_docs(self._knowledge)
        self._report()

    def _follow_other_plugins(self) -> None:
        """Plans again if a plugin has rewritten a record's title or resolved a broken link."""
        findings = placement.open_findings(self._knowledge, self._records, self.links.unresolved)
        titles = self.store_pages.new_titles
        if titles or len(findings) != len(self._knowledge.diagnostics):
            entries = self._knowledge.entries.items()
            shown = {url: e._replace(title=titles.get(e.source, e.title)) for url, e in entries}
            self._plan_pages(replace(self._knowledge, entries=shown, diagnostics=findings))

    def _plan_pages(self, knowledge: Knowledge) -> None:
        config, self._knowledge = self._config, knowledge
        site = Site(
            knowledge,
            name=unescape(config.site_name),
            description=unescape(config.site_description or ""),
            url=config.site_url,
            words=self._words,
            prepared=self._prepared,
            template_dirs=[Path(config.theme.custom_dir)] if config.theme.custom_dir else [],
            parts=page_parts(knowledge.stores.values()),
            directory_urls=config.use_directory_urls,
        )
        self._plan = SitePlan(site)
        sections = self._plan.sections.items()
        config.extra["knowsite"]["nav"] = [(title, site.link(url)) for url, title in sections]

    def _register_link_targets(self, files: Files) -> None:
        self.links = TheirLinks(self._plan.site, self._config, self._section_files)
        ours = [*self._plan.files, *self._knowledge.links.assets.values()]
        self.links.answer_for(files, chain(ours, map(twin_of, self._knowledge.entries)))

    def _for_theme(self, html: str) -> str:
        return theme.for_theme(without_markers(self._plan.site.for_host(html)), self._config.theme)


def _is_searched(page: Page) -> bool:
    search = page.meta.get("search")
    return not (isinstance(search, dict) and search.get("exclude"))
