"""Holds MkDocs, its extensions and other plugins to the gate for the length of a build."""

import filecmp
import os
import re
import sys
import sysconfig
import threading
from collections.abc import Container, Iterable
from functools import cache
from html import unescape
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from knowsite.diagnostics import Diagnostic, Failed
from knowsite.gate import CopyIndex, Gate, refusals
from knowsite.gate.site_folders import files_below
from knowsite.pages.resources import TEMPLATES
from knowsite.sources.decode import decode
from knowsite.sources.tree import from_disk
from knowsite.workers import parallel_map

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import File
    from mkdocs.structure.pages import Page

_READ_BY = "a snippet, a template or a plugin reads it"
_ADDED_BY = "another plugin adds it to the site"
_LOCATION = re.compile(rb"<loc>([^<]*+)</loc>")
_active: list["Guard"] = []
_busy = threading.local()


class Guard:
    """Checks all that a build reads and writes.

    Every method raises Failed. So does any `open` of a private file between start and stop.
    """

    def __init__(self, gate: Gate, copies: CopyIndex) -> None:
        self._gate = gate
        self._classifier = gate.classifier
        self._places = gate.classifier.places
        self._copies = copies
        self._config: MkDocsConfig | None = None
        self._refused: list[Diagnostic] = []
        self._checked: dict[str, str] = {}  # site path to the file that it is a copy of
        self.pages: dict[str, str] = {}  # site path to the name of its source
        self.our_addresses: set[str] = set()  # in the sitemap; made from gated entries alone
        self._configured: tuple[str, ...] = ()
        self.read_by: dict[str, set[str]] = {}  # the files that were opened, by page or by ""
        self.rewritten: set[str] = set()  # absolute paths that other plugins opened to write

    def start(self, config: "MkDocsConfig") -> None:
        self._config = config
        self._configured = _prefixes([config.docs_dir, *config.theme.dirs])
        _install_hook()
        _active[:] = [self]

    def stop(self) -> None:
        if self in _active:
            _active.clear()

    def check_files(self, files: Iterable["File"]) -> None:
        """Checks MkDocs' files.

        Excluded and draft files count too: they still reach the nav, templates and previews.
        """
        for file in files:
            if source := file.abs_src_path:
                self._refused += self._check_path(source, _ADDED_BY if file.generated_by else "")
                self._checked[file.dest_uri] = source
            else:
                self._check_content(file.src_uri, file.content_bytes)
        self._raise()

    def check_page(self, page: "Page", html: str) -> None:
        """Checks a rendered page, whose source, metadata or HTML a plugin may have replaced."""
        source = page.file.abs_src_path
        name = self._places.relative(source) if source else page.file.src_uri
        self.pages[page.file.dest_uri] = name
        metadata = yaml.dump(_plain(page.meta), Dumper=yaml.SafeDumper)
        texts = [f"---\n{metadata}---\n\n{page.markdown or ''}"]
        # Rendering can turn a mention in code into a line of its own, so there the source decides.
        if not any(key in (page.markdown or "").lower() for key in ("taxonomy", "visibility")):
            texts.append(f"\n<main>\n{html}")
        for text in texts:
            document = self._classifier.parse(name, text.replace("\0", ""))
            if private := self._classifier.of_document(name, document):
                self._refused.append(refusals.brought_by(private._replace(line=1), _ADDED_BY))
                break
        self._check_copy(name, html)
        self._raise()

    def check_site(self, site_dir: str | Path, ours: Container[str]) -> None:
        """Checks whatever was written without passing through MkDocs' files."""
        top = os.path.join(site_dir, "")

        def unvouched_in(folder: str) -> list[str]:
            """Lists its folders, with a last slash, and the files that are not as we wrote them."""
            return [
                f"{folder}{child.name}{'/' * is_folder}"
                for child in os.scandir(top + folder)
                if (is_folder := child.is_dir(follow_symlinks=False))
                or from_disk(folder + child.name) not in ours
                or child.path in self.rewritten
            ]

        folders = [""]
        while folders:
            paths = list(chain.from_iterable(parallel_map(unvouched_in, folders)))
            folders = [path for path in paths if path.endswith("/")]
            for path in (path for path in paths if not path.endswith("/")):
                address = from_disk(path)
                is_page = address in ours or address == "404.html"
                self._check_written(address, top + path, is_page=is_page)
        self._raise()

    def finish(self) -> None:
        """Raises again whatever refusal was swallowed."""
        self._raise()

    def opened(self, path: str) -> None:
        if findings := self._check_path(path, _READ_BY):
            self._refused += findings  # kept, in case whoever opened it swallows the exception
            self._raise()

    def _check_written(self, address: str, path: str, *, is_page: bool) -> None:
        source = self._checked.get(address)
        if os.path.islink(path):
            real = os.path.realpath(path)
            for target in files_below(self._classifier.tree, self._places.relative(real)):
                self._refused += self._check_path(self._places.absolute(target), _ADDED_BY)
            self._refused += self._check_path(real, _ADDED_BY)
        elif address in self.pages or (is_page and address.endswith(".html")):
            # Not classed again: a table of contents shows a heading's code as plain text.
            if self._copies:
                self._check_copy(self.pages.get(address, address), decode(_read(path)) or "")
        elif address == "sitemap.xml":
            self._check_content(address, _LOCATION.sub(self._unless_ours, _read(path)))
        elif not (source and _is_same(source, path)):
            self._check_content(address, _read(path))

    def _unless_ours(self, location: re.Match[bytes]) -> bytes:
        is_ours = unescape(location[1].decode(errors="replace")) in self.our_addresses
        return b"" if is_ours else location[0]

    def _check_path(self, path: str, route: str) -> list[Diagnostic]:
        whole, real = os.path.abspath(path), os.path.realpath(path)
        output = _prefixes([self._config.site_dir]) if self._config else ()
        # An installer may have made each of its files a symlink into its cache.
        is_known = whole.startswith(_installed()) or real.startswith((*_installed(), *output))
        if is_known or not os.path.isfile(real):
            return []
        name = self._places.relative(whole)
        page = getattr(self._config, "_current_page", None)
        if route == _READ_BY:
            self.read_by.setdefault(page.file.src_uri if page else "", set()).add(name)
        try:
            private = self._classifier.of_file(name)
        except OSError as error:
            return [refusals.unreadable(name, error)]
        if private:
            if page and route == _READ_BY:
                return [refusals.pulled_in(page.file.src_uri, 1, private)]
            return [refusals.brought_by(private, route or "MkDocs would publish it")]
        stays = self._places.in_project(self._places.relative(real))
        leaves = self._places.in_project(name) and not stays
        return [refusals.outside(name)] if leaves and not real.startswith(self._configured) else []

    def _check_content(self, name: str, data: bytes) -> None:
        if private := self._classifier.of_bytes(name, data):
            self._refused.append(refusals.brought_by(private, _ADDED_BY))
        elif self._copies:
            self._refused += self._copies.check_text(name, decode(data) or "")

    def _check_copy(self, name: str, html: str) -> None:
        # A line of the HTML is no line of the source.
        self._refused += (f._replace(line=1) for f in self._copies.check_text(name, html))

    def _raise(self) -> None:
        if self._refused:
            raise Failed(list(dict.fromkeys(self._refused)))


@cache
def _install_hook() -> None:
    """Installs the audit hook, once only: Python cannot remove one."""
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or not _active or getattr(_busy, "now", False):
        return
    path, mode = arguments[:2]
    # The gate's own reads use `os.open`, which has no mode.
    if not isinstance(mode, str) or isinstance(path, int):
        return
    _busy.now = True
    try:
        for guard in _active:
            if "r" in mode:
                guard.opened(os.fsdecode(path))
            if mode != "r" and not _is_ours(sys._getframe(1).f_globals.get("__name__")):
                guard.rewritten.add(os.path.abspath(os.fsdecode(path)))
    finally:
        _busy.now = False


def _is_ours(module: object) -> bool:
    return str(module).startswith("knowsite.")


@cache
def _installed() -> tuple[str, ...]:
    """Lists the folders of Python, its packages and our templates: no team's knowledge."""
    paths = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    paths += filter(None, [sys.pycache_prefix])  # where bytecode is kept apart from its source
    return _prefixes([*paths, *sys.modules["knowsite"].__path__, str(TEMPLATES)])


def _prefixes(folders: Iterable[str]) -> tuple[str, ...]:
    return tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)


def _read(path: str) -> bytes:
    with open(os.open(path, os.O_RDONLY), "rb") as file:
        return file.read()


def _is_same(source: str, copy: str) -> bool:
    return os.path.isfile(source) and filecmp.cmp(source, copy, shallow=False)


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else str(value)
