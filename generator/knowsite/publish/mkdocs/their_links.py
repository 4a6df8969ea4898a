"""Links from the team's pages to what MkDocs does not know of: our sections, and the stores.

MkDocs finds a link's target, and a `nav` item's, by asking `Files` for a path. We answer there for
what is ours, so other plugins never meet a file of ours when they go through the site's.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from urllib.parse import quote, unquote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from knowsite.analysis.destinations import Destination
from knowsite.document.body import EXTERNAL
from knowsite.model.words import path_in
from knowsite.pages.page import anchor_suffix, fragment_suffix, href, to_root
from knowsite.pages.site import Site
from knowsite.publish.mkdocs.their_pages import source_of
from knowsite.syntax.rendered import images_in, with_addresses

# Begins the URL of a target that can be resolved only with the link's fragment, or off the site.
_PENDING = "knowsite.link/"


class TheirLinks:
    def __init__(self, site: Site, config: MkDocsConfig, sections: Mapping[str, File]) -> None:
        """`sections` are by their path in `docs_dir`, as the team would write it."""
        self._knowledge, self._config, self._sections = site.knowledge, config, sections
        self._link = site.link
        self._paths: Iterable[str] = ()
        self.unresolved: dict[str, set[str]] = defaultdict(set)  # addresses, by their page's source

    def answer_for(self, files: Files, our_paths: Iterable[str]) -> None:
        find = type(files).get_file_from_path
        files.get_file_from_path = lambda path: find(files, path) or self._stand_in(path)  # type: ignore[method-assign]
        self._paths = chain([file.dest_uri for file in files], our_paths)

    def finished(self, page: Page, html: str) -> str:
        """Resolves each link that MkDocs left as it was written, or that we put off."""
        source = source_of(page.file, self._knowledge)
        for address in images_in(html):
            if self._is_unresolved(address, page):
                self.unresolved[source].add(address)
        return with_addresses(html, lambda address: self._resolved(address, page, source))

    def finished_page(self, page: Page, html: str) -> str:
        """Resolves the links in an excerpt, or whatever else a plugin has rendered apart."""
        if _PENDING not in html:
            return html
        source = source_of(page.file, self._knowledge)
        return with_addresses(
            html, lambda old: self._resolved(old, page, source) if _PENDING in old else old
        )

    @cached_property
    def _site_paths(self) -> set[str]:
        return set(self._paths)

    def _stand_in(self, path: str) -> File | None:
        site, page = self._knowledge.project.site, self._config._current_page
        if path in self._sections or site is None:
            return self._sections.get(path)
        target = posixpath.normpath(f"{site.docs_dir}/{path}")
        source = source_of(page.file, self._knowledge) if page else ""
        entries = self._knowledge.resolver.in_file(target)
        if entries and not entries[0].shares_its_file:
            url = self._link(entries[0].url)
        elif self._knowledge.resolver.in_file(source) and target in self._knowledge.links.assets:
            url = href(self._knowledge.links.assets[target])
        elif entries or (path.startswith("../") and self._is_cited(target, source)):
            url = _PENDING + target.encode(errors="replace").hex()
        else:
            return None
        file = File.generated(self._config, path, content="", inclusion=InclusionLevel.NOT_IN_NAV)
        file.url = url
        return file

    def _is_cited(self, target: str, source: str) -> bool:
        """Says whether this is a record's link to a public file of the repository."""
        is_record = bool(self._knowledge.resolver.in_file(source))
        return is_record and self._locate(target, "").kind == "file"

    def _locate(self, target: str, fragment: str) -> Destination:
        return self._knowledge.links.locate(f"{quote(target)}#{fragment}", "")

    def _resolved(self, address: str, page: Page, source: str) -> str | None:
        """Returns where a link leads, or None where it should be no link."""
        path, _, fragment = address.partition("#")
        if pending := re.search(f"{_PENDING}((?:[0-9a-f]{{2}})+)", path):
            destination = self._locate(bytes.fromhex(pending[1]).decode(errors="replace"), fragment)
        elif self._is_unresolved(address, page) or self._names_an_entry(address, source):
            destination = self._knowledge.links.locate(address, source)
        else:
            return address
        if destination.kind == "entry":
            suffix = anchor_suffix(destination.fragment)
            url = to_root(page.url) + self._link(destination.target) + suffix
        elif pending:
            url = self._in_repository(destination, source)
        else:
            self.unresolved[source].add(address)
            # A private file is a missing one, and the site gives the name of neither.
            from_docs = posixpath.join(posixpath.dirname(page.file.src_uri), path)
            is_hidden = path.endswith(".md") or posixpath.normpath(from_docs).startswith("../")
            return None if destination.kind == "dead" and is_hidden else address
        return url or None

    def _names_an_entry(self, address: str, source: str) -> bool:
        """Whether a record gives the full address of an entry. Hand-written pages keep theirs."""
        is_full = self._knowledge.resolver.in_file(source) and EXTERNAL.match(address)
        return bool(is_full) and self._knowledge.links.locate(address, source).kind == "entry"

    def _is_unresolved(self, address: str, page: Page) -> bool:
        """Whether it names a file, other than a page, that the site does not hold."""
        path = path_in(address)
        if EXTERNAL.match(address) or posixpath.splitext(path)[1] in ("", ".html"):
            return False
        target = posixpath.normpath(posixpath.join(posixpath.dirname(unquote(page.url)), path))
        return target not in self._site_paths

    def _in_repository(self, destination: Destination, source: str) -> str:
        links = self._knowledge.links
        store = links.store_of(destination.target) or links.store_of(source)
        repository = self._knowledge.history.repositories.get(store.slug) if store else None
        if destination.kind != "file" or not repository:
            return ""
        return repository.file_url(destination.target) + fragment_suffix(destination.fragment)
