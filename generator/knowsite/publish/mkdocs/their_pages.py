"""The pages that MkDocs and the team's plugins render, records inside `docs_dir` among them."""

import os
from html import escape, unescape

from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Failed, UsageError
from knowsite.document import Document, Flavour
from knowsite.gate import Gate
from knowsite.gate.secrets import REDACTED
from knowsite.publish.mkdocs.pulled_secrets import Source
from knowsite.sources.decode import decoded
from knowsite.sources.record_files import is_data
from knowsite.sources.store import Store
from knowsite.sources.tree import WorkingTree
from knowsite.sources.vaults import vault_of
from knowsite.syntax.rendered import addresses_in, without_html_comments, without_tags
from knowsite.syntax.source import keeping_added_comments

_LEAST_SHOWN = 0.5  # of a record's words


def source_of(file: File, knowledge: Knowledge) -> str:
    """Returns a file's path from the project's root, even where a plugin has swapped in a copy."""
    root, site = os.path.join(knowledge.project.root, ""), knowledge.project.site
    in_docs = f"{site.docs_dir}/{file.src_uri}" if site else file.src_uri
    if knowledge.resolver.in_file(in_docs) or not (file.abs_src_path or "").startswith(root):
        return in_docs
    return str(file.abs_src_path).removeprefix(root).replace(os.sep, "/")


class StorePages:
    """Keeps comments, secrets and addresses off the pages that are made from a store's files."""

    def __init__(self, knowledge: Knowledge, gate: Gate) -> None:
        self._knowledge, self._gate = knowledge, gate
        self._stores: dict[str, Store] = {
            entry.source: knowledge.stores[entry.store] for entry in knowledge.entries.values()
        }
        self._as_written: dict[str, str] = {}
        self._rendered: dict[str, str] = {}
        self.new_titles: dict[str, str] = {}  # by source, where a plugin has rewritten one

    def holds_entries(self, source: str) -> bool:
        return self._store_of(source) is not None

    def mask_data_files(self, files: Files) -> None:
        """Masks a record's data file, such as `kep.yaml`, which MkDocs would copy as it is."""
        for file in files.media_files():
            source = source_of(file, self._knowledge)
            if is_data(source) and (store := self._store_of(source)):
                text = decoded(file.content_bytes).text
                if (masked := self._gate.masked(source, store, text)) != text:
                    file.content_string = masked

    def see_source(self, page: Page, markdown: str) -> str:
        """The Markdown as the gate masks it. Comments stay: some plugins take orders from one."""
        source = source_of(page.file, self._knowledge)
        if store := self._store_of(source):
            text = page.file.content_string
            if (masked := self._gate.masked(source, store, text)) != text:
                markdown, metadata = get_data(masked)
                page.meta.update(metadata)
            self._as_written[source] = markdown
            page.meta.update({key: _plain(value) for key, value in page.meta.items()})
        return markdown

    def markdown(self, page: Page, markdown: str) -> str:
        """Empties the author's comments. One that a plugin has put in goes later."""
        source = source_of(page.file, self._knowledge)
        written = self._as_written.get(source)
        if written is None:
            return markdown

        vault = vault_of(WorkingTree(self._knowledge.project.root), os.path.dirname(source) or ".")
        flavour = Flavour(vault=vault is not None, fragment=True)
        return keeping_added_comments(
            markdown, written, lambda text: Document(text, flavour).source_without()
        )

    def html(self, page: Page, html: str) -> str:
        source = source_of(page.file, self._knowledge)
        if store := self._store_of(source):
            written = self._as_written.get(source, "")
            origin = Source(source, store, written, _first_line(page, written))
            html = self._rendered[source] = without_html_comments(_without_secrets(html, origin))
            entries = self._knowledge.resolver.in_file(source)
            is_its_own = entries and not entries[0].shares_its_file
            if is_its_own and (title := _rewritten(entries[0].title, written, page)):
                self.new_titles.setdefault(source, title)
        return html

    def refuse_if_hidden(self, page: Page) -> None:
        """Raises if a plugin has encrypted a page, whose text our lists and search would show."""
        source = source_of(page.file, self._knowledge)
        rendered = self._rendered.pop(source, "")
        if page.content == rendered:
            return
        had, has = (set(without_tags(html or "", " ").split()) for html in (rendered, page.content))
        if len(had & has) < len(had) * _LEAST_SHOWN:
            raise UsageError(
                f"{source}:1: another plugin hides this record's text, which knowsite's lists and "
                "search would publish; move the record out of the store, or stop hiding it"
            )

    def _store_of(self, source: str) -> Store | None:
        """Returns the store of a file of entries. An empty catalog or journal counts too."""
        store = self._stores.get(source) or self._knowledge.links.store_of(source)
        if store is None or source in self._stores or not store.has_a_file_per_entry:
            return store
        return store if self._gate.is_of_an_entry(source) else None


def _without_secrets(html: str, source: Source) -> str:
    """Masks what was pulled in. A secret that tags cut into pieces can only be refused."""

    def shown() -> str:
        return "\n".join([unescape(without_tags(html)), *addresses_in(html)])

    for secret in source.added_secrets(shown()):
        html = html.replace(escape(secret.value, quote=False), REDACTED)
        if secret.value in shown():
            raise Failed([source.finding(secret, is_error=True)])
    return html


def _plain(value: object) -> object:
    """Takes comments out of a value of the front matter, which themes print as it is."""
    if isinstance(value, list):
        value[:] = map(_plain, value)
    return without_html_comments(value) if isinstance(value, str) else value


def _rewritten(title: str, written: str, page: Page) -> str:
    """Returns what a plugin has made of a title, by filling in a variable, say; or nothing."""
    before, found, _ = written.partition(title)
    heading = next(iter(page.toc), None)
    if not found or title in (page.markdown or "") or not heading or heading.level != 1:
        return ""
    number = before.rpartition("\n")[2].lstrip("# ")
    return unescape(heading.title).removeprefix(number).strip()


def _first_line(page: Page, markdown: str) -> int:
    """The line of the file at which the Markdown starts, after its front matter."""
    return max(page.file.content_string.count("\n") - markdown.count("\n"), 0) + 1
