"""The gate as the other stages see it."""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.privacy import (
    BROKEN_IMAGE,
    GUESSED_ENCODING,
    POSSIBLE_SECRET,
    SECRET,
    SECRET_IN_PAGE,
)
from knowsite.diagnostics.reading import UNREADABLE_FILE
from knowsite.document import Document, flavour_of
from knowsite.document.document import parse_all
from knowsite.gate import refusals, site_folders
from knowsite.gate.addresses import without_addresses
from knowsite.gate.classifier import Classifier, RecordsIn
from knowsite.gate.content import is_media
from knowsite.gate.copies import CopyIndex
from knowsite.gate.graduation import without_item_names
from knowsite.gate.places import SEAT_PATH
from knowsite.gate.private_texts import index_private
from knowsite.gate.public import Admission, PathState, Private, PublicFile
from knowsite.gate.refusals import check_entry
from knowsite.gate.rows import admit_rows
from knowsite.gate.seats import check_seats
from knowsite.gate.secrets import Secret, find_secrets, mask, redact, report_secrets
from knowsite.gate.titles import PrivateTitles
from knowsite.model.entry import Entry
from knowsite.model.limits import MAX_ASSET_BYTES, MAX_TEXT_BYTES
from knowsite.sources.decode import Decoded, decode, decoded
from knowsite.sources.record_names import is_markdown
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree
from knowsite.syntax.svg import BLANK, BadSvg, sanitise_svg, text_alone


class _Text(NamedTuple):
    """A file that is still to be judged."""

    path: str
    store: Store
    data: bytes
    content: Decoded
    document: Document


class Gate:
    """Decides which files may be published, and hands out only their text.

    It remembers what it has seen, so make a new one for each run.
    """

    def __init__(
        self,
        project: Project,
        tree: Tree,
        stores: Sequence[Store],
        database_names: Sequence[str],
        is_read: Callable[[str, Store], bool],
        records_in: RecordsIn,
    ) -> None:
        self._project = project
        self._tree = tree
        self._stores = stores
        databases = (tree.resolve(store.path) for store in stores if store.is_database)
        self._databases = tuple(databases), tuple(database_names)
        self.classifier = Classifier(project, tree, stores, is_read, records_in)

    def admit(self, path: str, store: Store, wanted: bool) -> Admission:
        """Classes a file of a store, and gives its text only where it is public and `wanted`."""
        return self.admit_all([(path, store, wanted)])[0]

    def admit_all(self, files: Iterable[tuple[str, Store, bool]]) -> list[Admission]:
        """Does what `admit` does for each of several files, one step at a time."""
        opened = [self._open(*file) for file in files]
        texts = [each if isinstance(each, Admission) else self._decode(*each) for each in opened]
        parse_all([each.document for each in texts if isinstance(each, _Text)])
        return [each if isinstance(each, Admission) else self._admit_text(*each) for each in texts]

    def place(self, path: str) -> Private | None:
        """The class by place alone, which a file that no longer exists has too."""
        return self.classifier.place(path)

    def classify(self, path: str, data: bytes) -> Private | None:
        """The class that `path` would have if it held `data`, as it did in some commit."""
        return self.place(path) or self.classifier.of_bytes(path, data)

    def titles_of(self, files: Iterable[tuple[str, bytes]]) -> PrivateTitles:
        return PrivateTitles(
            (path, Document(decoded(data).text, flavour_of(path))) for path, data in files
        )

    def look(self, path: str) -> PathState:
        return self.classifier.look(path)

    def is_left_out(self, path: str) -> bool:
        """Whether a public file is a draft, or is otherwise marked as not for publishing."""
        return self.classifier.left_out(path) is not None

    def is_of_an_entry(self, path: str) -> bool:
        """Whether a file may be a part of an entry, such as a translation or its `kep.yaml`."""
        pages = self.classifier.inheritance.records.pages_over(path)
        return self.classifier.is_of_an_entry(path) or any(not p.by_number_alone for p in pages)

    def asset(self, path: str) -> bytes:
        """Reads a public image or PDF. `check_asset` reports why one comes back blank."""
        try:
            data = self._asset(path)
        except BadSvg:
            return BLANK
        if not path.lower().endswith(".svg"):
            return data
        return redact(data.decode(), _secrets_drawn(data.decode())).encode()

    def masked(self, path: str, store: Store, text: str) -> str:
        """A public file's text without secrets and addresses, for whoever has read it again."""
        document = self.classifier.parse(path, text)
        return _masked(document, find_secrets(document.text, store.allowed_secrets)).text

    def check_asset(self, path: str, copies: CopyIndex | None = None) -> list[Diagnostic]:
        try:
            data = self._asset(path)
        except OSError as error:
            return [refusals.unreadable(path, error)]
        except BadSvg as error:
            message = "this is not well-formed SVG, so it is published blank; export it again"
            return [BROKEN_IMAGE.at(path, error.line, message)]
        text = "" if is_media(data) else decode(data) or ""
        secrets = [secret for secret in find_secrets(text) if secret.certain]
        secrets += _secrets_drawn(text) if path.lower().endswith(".svg") else ()
        copied = copies.check_text(path, text) if copies else []
        return report_secrets(path, secrets) + copied

    def judge(self, private: Sequence[Private]) -> list[Diagnostic]:
        """Refusals for what the stores hold, or notes of what is withheld."""
        return [self._verdict(item) for item in private]

    def check_entries(self, entries: Iterable[Entry]) -> list[Diagnostic]:
        """Refuses entries that show a private field or tag. It is the last check before output."""
        classes = self.classifier.public_classes
        return [finding for entry in entries for finding in check_entry(entry, classes)]

    def pulled_in(self, path: str, line: int, private: Private) -> Diagnostic:
        return refusals.pulled_in(path, line, private)

    def check_site_folders(self) -> list[Diagnostic]:
        """Checks the seat trees, the folders that MkDocs reads, and what their pages pull in."""
        site = self._project.site
        findings = list(check_seats(self.classifier, self._stores))
        for setting, folder in site_folders.read_directly(site).items():
            findings += site_folders.check_folder(self.classifier, setting, folder)
            findings += site_folders.check_databases(self._tree, *self._databases, setting, folder)
        for page, line, path in self._pulled_in:
            if private := self.look(path).private:
                findings.append(refusals.pulled_in(page, line, private))
        for page in self._own_pages:
            secrets = find_secrets(self.classifier.document(page).text)
            findings += (
                f._replace(rule=SECRET_IN_PAGE, level="note") for f in report_secrets(page, secrets)
            )
        return findings

    def deciding_paths(self) -> set[str]:
        """Files and folders beyond the stores, a change in which can make a page private."""
        for store in self._stores:  # workers may have been the only ones to meet the manifests
            self.place(store.path)
            for path in {posixpath.dirname(path): path for path in store.files}.values():
                self.place(path)
                self.classifier.left_out_by_place(path)
        survey = self.classifier.places.survey
        paths = {*survey.lore_folders, *survey.notes, *self.classifier.places.manifests_read}
        paths |= self.classifier.inheritance.files_read
        for path in (path for store in self._stores for path in store.files):
            if (real := self._tree.resolve(path)) != path:
                paths.add(real)
        return paths | {path for _, _, path in self._pulled_in}

    def copies(self, private: Sequence[Private]) -> CopyIndex:
        """An index of `private`, of the seat trees, and of private notes elsewhere."""
        return index_private(self.classifier, self._stores, private)

    def check_pages(self, index: CopyIndex) -> list[Diagnostic]:
        """Runs the copy check on the files that MkDocs reads by itself."""
        return [
            finding
            for path in (self._site_files() if index else ())
            for finding in index.check(PublicFile(path, self.classifier.document(path)))
        ]

    def conceal(self, findings: Sequence[Diagnostic]) -> list[Diagnostic]:
        """The findings, without any possible secret that one of them quotes from its file."""
        paths = {finding.path for finding in findings if finding.rule in (SECRET, POSSIBLE_SECRET)}
        secrets = {path: find_secrets(self.classifier.document(path).text) for path in paths}
        return [
            f._replace(message=mask(f.message, held), public=mask(f.public, held))
            if (held := secrets.get(f.path)) and f.rule not in (SECRET, POSSIBLE_SECRET)
            else f
            for f in findings
        ]

    @cached_property
    def _own_pages(self) -> list[str]:
        """The site's Markdown pages that no store holds."""
        stored = (
            {path for store in self._stores for path in store.files} if self._project.site else ()
        )
        return [path for path in self._site_files() if is_markdown(path) and path not in stored]

    @cached_property
    def _pulled_in(self) -> list[tuple[str, int, str]]:
        site = self._project.site
        if site is None:
            return []
        pages = [path for path in self._site_files() if is_markdown(path)]
        found = [
            image for at in self._own_pages for image in site_folders.images(self.classifier, at)
        ]
        if site.snippet_dirs:
            entries = (p for s in self._stores if s.options.markdown == "mkdocs" for p in s.files)
            pages += self._public(path for path in entries if is_markdown(path))
            found += site_folders.snippets(self.classifier, site, pages)
        return found

    def _open(self, path: str, store: Store, wanted: bool) -> Admission | tuple[str, Store, bytes]:
        """Returns a wanted file's bytes, still to be judged, or the verdict on any other file."""
        real = self._tree.resolve(path)
        if private := self.place(path):
            # A seat tree is still in its home where the store is the whole project, or where
            # the store's folder is also the root of the rigs.
            is_apart = store.path == "." or path.startswith(f"{store.path}/rigs/")
            at_home = is_apart and SEAT_PATH.search(path)
            return Admission() if at_home else Admission(private=(private,))
        if not self.classifier.places.in_project(real):
            return Admission(diagnostics=(refusals.outside(path),) if wanted else ())
        if store.is_database:
            return admit_rows(self.classifier, path, store) if wanted else Admission()
        try:
            data = self._tree.read(path, MAX_TEXT_BYTES)
        except OSError as error:
            return Admission(diagnostics=(refusals.unreadable(path, error),) if wanted else ())
        return (path, store, data) if wanted else self._unread(path, data)

    def _decode(self, path: str, store: Store, data: bytes) -> Admission | _Text:
        if (content := decoded(data)).is_binary:
            message = "this is a binary file, or text in a damaged encoding; save it as UTF-8 text"
            return self._unread(path, data, UNREADABLE_FILE.at(path, 1, message))
        mkdocs = self._project.renders_with_mkdocs(path, store.options)
        document = self.classifier.parse(path, content.text, mkdocs=mkdocs)
        return _Text(path, store, data, content, document)

    def _unread(self, path: str, data: bytes, *findings: Diagnostic) -> Admission:
        """Classes a file that no reader will get. `findings` are reported if it is public."""
        private = self.classifier.of_bytes(path, data)
        return Admission(private=(private,)) if private else Admission(diagnostics=findings)

    def _admit_text(
        self, path: str, store: Store, data: bytes, content: Decoded, document: Document
    ) -> Admission:
        classifier = self.classifier
        private = classifier.of_document(path, document)
        if private := private or classifier.in_other_encodings(path, data, content):
            return Admission(private=(private,))
        if left_out := classifier.left_out(path, document):
            return Admission(diagnostics=(refusals.left_out(left_out),))
        secrets = find_secrets(document.text, store.allowed_secrets)
        findings, document = report_secrets(path, secrets), _masked(document, secrets)
        if not content.is_unicode:
            line = next((n for n, text in enumerate(document.source, 1) if not text.isascii()), 1)
            message = (
                f"this file is not Unicode and was read as {content.encoding}; save it as UTF-8"
            )
            findings.append(GUESSED_ENCODING.at(path, line, message))
        return Admission(PublicFile(path, document), (), tuple(findings))

    def _verdict(self, private: Private) -> Diagnostic:
        if setting := site_folders.setting_over(private.path, self._project.site):
            return refusals.in_docs(private, setting)
        if self._project.options.on_private == "withhold":
            return refusals.withheld(private)
        return refusals.in_store(private, self._project.site is not None)

    def _asset(self, path: str) -> bytes:
        if self.look(path).kind != "file":
            raise FileNotFoundError(2, "no such public file")
        data = self._tree.read(path, MAX_ASSET_BYTES)
        return sanitise_svg(data) if path.lower().endswith(".svg") else data

    def _site_files(self) -> list[str]:
        folders = site_folders.read_directly(self._project.site).values()
        return self._public(p for at in folders for p in site_folders.files_below(self._tree, at))

    def _public(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if self.look(path).kind == "file"]


def _masked(document: Document, secrets: Sequence[Secret]) -> Document:
    """Masks secrets, people's addresses and seat items' names.

    A document that holds none is returned itself.
    """
    for masking in (lambda each: redact(each.text, secrets), without_addresses, without_item_names):
        if (text := masking(document)) != document.text:
            document = document.masked(text)
    return document


def _secrets_drawn(svg: str) -> list[Secret]:
    """The possible secrets in a drawing's text. Its ids and embedded pictures look random too."""
    found = find_secrets(text_alone(svg))
    return [secret for secret in found if not secret.certain]
