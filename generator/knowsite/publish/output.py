"""The files that knowsite writes itself, beside those that MkDocs writes."""

import os
from collections.abc import Callable, Container, Sequence
from functools import partial
from pathlib import Path

from mkdocs.structure.files import Files

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import UsageError
from knowsite.model.entry import Entry
from knowsite.pages.page import file_of, twin_of
from knowsite.pages.plan import SitePlan
from knowsite.pages.site import Site
from knowsite.pipeline import Outcome
from knowsite.pipeline.progress import Progress, tracked
from knowsite.pipeline.workers import parallel_batches
from knowsite.publish.frame import Frames
from knowsite.publish.their_pages import source_of
from knowsite.publish.twins import twin
from knowsite.sources.tree import is_within, on_disk

Maker = Callable[[], bytes]
_TO_WRITE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
_GZIP_TIME = slice(4, 8)


class Output:
    """Nothing is rendered, or even listed, until it is asked for, so a preview can skip most."""

    def __init__(self, site: Site, plan: SitePlan, frames: Frames, theirs: Container[str]) -> None:
        """`theirs` are the paths at which MkDocs writes a file."""
        self._site, self._plan, self._frames, self._theirs = site, plan, frames, theirs
        self._files: dict[str, Maker] = {f.path: partial(_encoded, f.render) for f in plan.files}

    def maker(self, path: str) -> Maker | None:
        if path in self._theirs:
            return None
        if entry := self._twinned_in(path):
            return partial(_encoded, partial(twin, self._site, entry))
        page = self._plan.page_in(path)
        return partial(self._frames.render, page) if page else self._files.get(path)

    def write(self, folder: Path, progress: Progress) -> set[str]:
        """Returns the paths."""
        # The few data files are large, so they go first and the pages even out the workers.
        paths = list(self._files)
        for url in self._plan.urls():
            is_an_entry = url in self._site.knowledge.entries
            paths += (file_of(url), twin_of(url)) if is_an_entry else (file_of(url),)
        paths = [path for path in paths if path not in self._theirs]
        written = parallel_batches(partial(self._write_batch, folder), paths)
        for _ in tracked(written, "Writing", len(paths), progress):
            pass
        return set(paths)

    def _write_batch(self, folder: Path, paths: Sequence[str]) -> list[None]:
        """One step at a time for the whole batch keeps the CPU's caches warm."""
        self._plan.entries.prepare([*filter(None, map(self._plan.entry_in, paths))])
        by_kind = sorted(paths, key=lambda path: path.endswith(".md"))
        for path, text in [(path, make()) for path in by_kind if (make := self.maker(path))]:
            write_bytes(folder, path, text)
        return [None] * len(paths)

    def _twinned_in(self, path: str) -> Entry | None:
        return self._plan.entry_in(f"{path[:-3]}.html") if path.endswith(".md") else None


def refuse_clashes(
    plan: SitePlan, files: Files, knowledge: Knowledge, records: Container[str]
) -> None:
    for file in (file for file in files if not file.inclusion.is_excluded()):
        entry = plan.entry_in(file.dest_uri)
        if not (entry and entry.source in records) and (page := plan.page_in(file.dest_uri)):
            raise UsageError(
                f"{source_of(file, knowledge)}:1: this file and knowsite's page `{page.title}` "
                f"would both be published at /{page.url}; move the file, or give knowsite another "
                "folder in mkdocs.yml, as in `- knowsite: {mount: records}`"
            )


def drawings_in_stores(files: Files, outcome: Outcome) -> dict[str, str]:
    """The sources of the stores' SVG files that MkDocs copies, by their path on the site."""
    folders = [folder for store in outcome.stores for folder in store.folders]
    drawings = {
        file.dest_uri: source_of(file, outcome.knowledge)
        for file in files
        if file.src_uri.lower().endswith(".svg") and not file.inclusion.is_excluded()
    }
    return {
        path: source
        for path, source in drawings.items()
        if any(is_within(source, at) for at in folders) and outcome.gate.look(source).kind == "file"
    }


def undate_sitemap(folder: Path) -> None:
    """MkDocs stamps the packed sitemap with the clock, so two builds would differ."""
    if (packed := folder / "sitemap.xml.gz").is_file():
        data = bytearray(packed.read_bytes())
        data[_GZIP_TIME] = bytes(4)
        packed.write_bytes(data)


def _encoded(render: Callable[[], str]) -> bytes:
    return render().encode(errors="replace")


def write_text(folder: Path, path: str, text: str) -> None:
    write_bytes(folder, path, text.encode(errors="replace"))


def write_bytes(folder: Path, path: str, data: bytes) -> None:
    path = on_disk(path)
    target = f"{folder}/{path}"
    if path.endswith("/index.html"):  # its folder is seldom there yet
        _make_folder(target.rpartition("/")[0])
    try:
        descriptor = os.open(target, _TO_WRITE, 0o666)  # the guard looks into every `open`
    except FileNotFoundError:
        _make_folder(target.rpartition("/")[0])
        descriptor = os.open(target, _TO_WRITE, 0o666)
    try:
        while data:  # one write may take only a part
            data = data[os.write(descriptor, data) :]
    finally:
        os.close(descriptor)


def _make_folder(folder: str) -> None:
    try:
        os.mkdir(folder)  # most have their parent, which `makedirs` would first ask about
    except (FileNotFoundError, FileExistsError):
        os.makedirs(folder, exist_ok=True)
