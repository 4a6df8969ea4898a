"""One build of a site, in the steps that MkDocs' events allow."""

import os
import re
from dataclasses import replace
from functools import partial
from html import escape, unescape
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import pages as mkdocs
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.utils import get_build_date

from knowsite.analysis.knowledge import Knowledge
from knowsite.config.standalone import site_name
from knowsite.formats import page_parts
from knowsite.pages.bodies import Bodies
from knowsite.pages.environment import href
from knowsite.pages.page import InPlace, file_of, to_root, twin_of
from knowsite.pages.plan import SitePlan
from knowsite.pages.site import Site
from knowsite.pipeline import Outcome
from knowsite.publish import mermaid, navigation, output, placement, theme
from knowsite.publish.dialect import prepare_bodies
from knowsite.publish.frame import Frames
from knowsite.publish.guard import Guard
from knowsite.publish.listener import Listener
from knowsite.publish.search import SearchIndex
from knowsite.publish.search_material import add_entries
from knowsite.publish.stopping import stop_on_findings, strict_mode_will_fail
from knowsite.publish.swap import FreshFolder, protected_paths
from knowsite.publish.their_links import TheirLinks
from knowsite.publish.their_pages import StorePages, source_of, without_comments, without_markers
from knowsite.regexes import regex

if TYPE_CHECKING:
    from knowsite.publish.preview import Preview

_OPENING_HEADING = regex(r"\s*+<h1\b.*?</h1>|", re.DOTALL)


class SiteBuild:
    """With a `preview`, our pages and the search index are left for it to make on demand.

    A plugin may run MkDocs again inside this build, for another language, say. Such an inner build
    is gated and its records are dressed, but our own pages are written once.
    """

    def __init__(
        self,
        outcome: Outcome,
        config: MkDocsConfig,
        listener: Listener,
        preview: "Preview | None",
    ) -> None:
        self._outcome, self._knowledge = outcome, outcome.knowledge
        self._config, self._listener, self._preview = config, listener, preview
        self._project = outcome.knowledge.project
        self._target = config.site_dir
        self._fresh = FreshFolder(Path(self._target), protected_paths(outcome))
        self.guard = Guard(outcome.gate, outcome.copies)
        self.theirs = StorePages(outcome.knowledge, outcome.gate)
        self._is_ours_alone = placement.is_ours_alone(outcome.knowledge)
        self._is_the_only_plugin = len(config.plugins) == 1  # hooks count as plugins
        # By source, the entries that stay the team's own pages.
        self._records = {} if self._is_ours_alone else placement.records_in_docs(outcome.knowledge)
        self._inner_builds = 0
        self._sitemap: dict[str, Any] = {}  # what MkDocs gave to its template
        self._their_content: str | None = None
        self._prepared: dict[str, str] = {}
        self._hand_written: list[tuple[str, str, str]] = []
        self._written: set[str] = set()

    def open(self) -> None:
        # What is to be said of the team's records depends on what its plugins do with them.
        if self._outcome.blocking or not self._records:
            self._report()
        theme.choose(self._config, self._project)
        self._folder = self._fresh.open()
        self._config.site_dir = str(self._folder)
        self.guard.start(self._config)

    def enter_inner_build(self) -> None:
        self._inner_builds += 1

    def leave_inner_build(self) -> bool:
        """False at the end of the outermost build."""
        was_inner = self._inner_builds > 0
        self._inner_builds -= was_inner
        return was_inner

    def dress(self) -> None:
        if f"{theme.ASSETS}/knowsite.css" in self._config.extra_css and self._inner_builds:
            return
        if self._project.site is None:
            repositories = self._knowledge.history.repositories.values()
            self._config.site_name = escape(site_name(repositories))
        theme.dress(self._config, self._knowledge)

    def leave_out_drafts(self, files: Files) -> None:
        placement.leave_out_drafts(self._outcome, files, self._config)

    def add_files(self, files: Files) -> None:
        if not self._inner_builds:
            self._plan_pages(self._knowledge)
        if self._is_ours_alone:
            theme.drop_unused(files)
            navigation.take_records(files, self._knowledge)
        self._section_files = navigation.section_files(self._plan, self._config)
        self._answer_for(files)

    def add_nav(self, nav: Navigation, files: Files) -> None:
        """Only now has every plugin had its say on which pages there are, and where."""
        if not self._inner_builds:
            if self._records:
                self._place_records(files)
            skipped = placement.records_in_docs(self._knowledge)
            self._prepared.update(prepare_bodies(self._knowledge, self._config, skipped))
            output.refuse_clashes(self._plan, files, self._knowledge, self._records)
        self._answer_for(files)
        mount = self._knowledge.mount
        self.sections = navigation.Sections(nav, self._plan, self._section_files, mount)
        self._nav = nav

    def check_page(self, page: mkdocs.Page, html: str) -> str:
        self.guard.check_page(page, html)
        pulled_in = self.guard.read_by.get(page.file.src_uri, ())
        html = self.theirs.html(page, html)
        return without_comments(html) if any(map(self.theirs.holds_entries, pulled_in)) else html

    def add_theme(self, environment: Environment, files: Files) -> None:
        for file in files:
            if file.page and file.page.update_date == get_build_date():
                file.page.update_date = self._knowledge.as_of.isoformat()
        if self._inner_builds:
            return
        self._environment = environment
        findings = placement.borne_out(self._knowledge, self._records, self.links.unresolved)
        if (titles := self.theirs.new_titles) or len(findings) != len(self._knowledge.diagnostics):
            entries = self._knowledge.entries.items()
            shown = {url: e._replace(title=titles.get(e.source, e.title)) for url, e in entries}
            knowledge = replace(self._knowledge, entries=shown, diagnostics=findings)
            self._plan_pages(knowledge)
        nav, mount = self.sections.added_to(self._nav), self._knowledge.mount
        frames = Frames(self._config, environment, nav, files, self.sections.links, mount)
        theirs = {file_of(entry.url) for entry in self._records.values()}
        # The team's own `llms.txt`, say, stands. `entries.json` marks the site as ours.
        theirs |= {file.dest_uri for file in files if not file.inclusion.is_excluded()}
        self._output = output.Output(self._site, self._plan, frames, theirs - {"entries.json"})
        self._drawings = output.drawings_in_stores(files, self._outcome)

    def extend_sitemap(self, context: dict[str, Any]) -> None:
        """A preview renders the whole of it only when it is asked for."""
        self._sitemap = dict(context)
        if not self._preview:
            context["pages"] = self._in_sitemap()

    def show_page(self, page: mkdocs.Page) -> None:
        """The page's content is now what a reader will get."""
        html = page.content or ""
        self._their_content = page.content
        entry = self._records.get(source_of(page.file, self._knowledge))
        if entry:
            self.theirs.refuse_if_hidden(page)
            self._prepared.setdefault(entry.url, html)  # for the anchors in it
            heading = _OPENING_HEADING.match(html)[0]  # type: ignore[index]
            in_place = InPlace(page.url, heading, html[len(heading) :], self._framed)
            page.content = self._plan.entries.render(
                self._knowledge.entries[entry.url], in_place
            ).html
        elif not self._inner_builds and self._is_searched(page):
            self._hand_written.append(_text_of(page))

    def finish_page(self, page: mkdocs.Page, html: str) -> str:
        page.content = self._their_content  # as later plugins expect it
        feed_url = f"{to_root(page.url)}{self._knowledge.mount}feed.xml"
        return theme.with_feed_link(self.links.finished_page(page, html), feed_url)

    def write(self) -> None:
        for path, source in self._drawings.items():  # MkDocs has copied them, scripts and all
            self._write(path, self._outcome.gate.asset(source))
        if self._inner_builds:
            return
        copied = dict(theme.our_assets())
        if self._has_diagram():
            library = mermaid.mermaid_files(self._project)
            copied.update(library)
            if not library:
                self._listener.note(mermaid.HOW_TO_ENABLE)
        for path, asset in copied.items():
            if not (self._folder / path).exists():  # `custom_dir` can replace any of them
                self._write(path, mermaid.pinned_script(asset) or asset.read_bytes())
        for file_path, path in self._knowledge.links.assets.items():
            self._write(path, self._outcome.gate.asset(file_path))
        self._write(".nojekyll", b"")  # or GitHub Pages drops folders such as `_global`
        output.undate_sitemap(self._folder)
        if self._is_the_only_plugin:  # all that follows is ours, and most of a large site
            self.guard.check_site(self._folder, self)
        if not self._preview:
            self._plan.settle()
            self._written |= self._output.write(self._folder, self._listener.progress)

    def extend_their_search(self) -> None:
        if not self._inner_builds:
            add_entries(self._site, self._folder, self._records)

    def finish(self) -> None:
        if not self._is_the_only_plugin:
            self.guard.check_site(self._folder, self)
        self.guard.finish()
        if self._project.options.search and not self._preview:
            self._listener.progress("Indexing", 0, 0)
            self._search_index(self._folder).write()
        if not strict_mode_will_fail():
            self._fresh.commit(self._preview.remove_later if self._preview else None)
            if self._preview:
                index = partial(self._search_index, Path(self._target))
                searched = index if self._project.options.search else None
                self._preview.make_on_demand(self._maker, searched)
                self.announce(self._preview)
        self.close()

    def announce(self, preview: "Preview") -> None:
        preview.built(self._outcome, self._knowledge, self.guard.pages.values())

    def have_watched(self, preview: "Preview") -> None:
        """Also after a failure: the repair may be made in a file that only this build has met."""
        preview.watcher.follow(self._outcome)
        by_pages = (path for page, paths in self.guard.read_by.items() if page for path in paths)
        pulled_in = {os.path.abspath(self._project.root / path) for path in by_pages}
        preview.watcher.add([*self._config.watch, *(pulled_in - self.guard.rewritten)])

    def close(self) -> None:
        """Safe to repeat. `gh-deploy` reads `site_dir` after the build."""
        self.guard.stop()
        if self._preview:
            self.have_watched(self._preview)
        self._fresh.discard()
        self._config.site_dir = self._target

    def __contains__(self, path: object) -> bool:
        """Whether knowsite made this file of the site, from gated entries alone."""
        return path in self._written or str(path).startswith("pagefind/")

    def _maker(self, path: str) -> output.Maker | None:
        if path == "sitemap.xml" and self._sitemap:
            template = self._environment.get_template(path)
            return lambda: template.render(self._sitemap, pages=self._in_sitemap()).encode()
        return self._output.maker(path)

    def _in_sitemap(self) -> list[object]:
        """Ours are stand-ins, with what MkDocs' sitemap reads of a file."""
        theirs = {entry.url for entry in self._records.values()}
        ours = (url for url in self._plan.urls() if url not in theirs) if self._site.url else ()
        urls = [self._site.url + href(url) for url in ours]
        self.guard.our_addresses.update(urls)
        day = self._knowledge.as_of.isoformat()
        page = partial(SimpleNamespace, is_link=False, abs_url=None, update_date=day)
        return [
            *self._sitemap["pages"],
            *(SimpleNamespace(page=page(canonical_url=u)) for u in urls),
        ]

    def _report(self) -> None:
        self._outcome = placement.without_link_warnings(self._outcome, self._records)
        self._listener.checked(self._outcome)
        self._listener.findings(self._outcome.diagnostics)
        for reason in dict.fromkeys(self._knowledge.history.unknown.values()):
            self._listener.note(reason)
        stop_on_findings(self._outcome.diagnostics, self._config.strict)

    def _place_records(self, files: Files) -> None:
        self._outcome = placement.as_placed(self._outcome, files)
        if self._outcome.knowledge is not self._knowledge:
            self._plan_pages(self._outcome.knowledge)
            self._records = placement.records_in_docs(self._knowledge)
        self._report()

    def _plan_pages(self, knowledge: Knowledge) -> None:
        config, self._knowledge = self._config, knowledge
        self._site = Site(
            knowledge,
            Bodies(knowledge, self._prepared),
            name=unescape(config.site_name),
            url=config.site_url,
            template_dirs=[Path(config.theme.custom_dir)] if config.theme.custom_dir else [],
            parts=page_parts(),
        )
        self._plan = SitePlan(self._site)
        sections = [(item.title, item.url) for item in self._plan.nav if not item.children]
        config.extra["knowsite"]["nav"] = sections

    def _answer_for(self, files: Files) -> None:
        self.links = TheirLinks(self._knowledge, self._config, self._section_files)
        ours = [*(file.path for file in self._plan.files), *self._knowledge.links.assets.values()]
        self.links.answer_for(files, chain(ours, map(twin_of, self._knowledge.entries)))

    def _framed(self, html: str) -> str:
        return theme.for_theme(without_markers(html), self._config.theme)

    def _is_searched(self, page: mkdocs.Page) -> bool:
        """As a hand-written page; a record is indexed as an entry."""
        search = page.meta.get("search")
        is_excluded = isinstance(search, dict) and search.get("exclude")
        return not is_excluded and source_of(page.file, self._knowledge) not in self._records

    def _search_index(self, folder: Path) -> SearchIndex:
        language = str(self._config.theme.get("language") or "en")
        return SearchIndex(self._site, folder, self._hand_written, language)

    def _has_diagram(self) -> bool:
        drawn = (url for url, body in self._knowledge.renderings.items() if body.has_diagram)
        return any(self._knowledge.entries[url].source not in self._records for url in drawn)

    def _write(self, path: str, data: bytes) -> None:
        self._written.add(path)
        output.write_bytes(self._folder, path, data)


def _text_of(page: mkdocs.Page) -> tuple[str, str, str]:
    return page.url, unescape(str(page.title or "")), page.content or ""
