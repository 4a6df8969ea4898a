"""The files that knowsite writes itself, beside those that MkDocs writes."""

import gzip
import os
from collections.abc import Callable, Container, Sequence
from functools import partial
from pathlib import Path

from mkdocs.structure.files import Files

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import UsageError
from knowsite.pages.page import DataFile, Plan, file_of
from knowsite.pipeline import Outcome
from knowsite.pipeline.progress import Progress, tracked
from knowsite.pipeline.workers import parallel_batches
from knowsite.publish.frame import Frames
from knowsite.publish.their_pages import source_of
from knowsite.sources.tree import is_within, on_disk

# By path on the site. Nothing is rendered until it is called, so a preview can skip most of it.
Makers = dict[str, Callable[[], bytes]]
_TO_WRITE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


def plan_output(plan: Plan, frames: Frames, written_by_mkdocs: Container[str]) -> Makers:
    # The few data files are large, so they go first and the pages even out the workers.
    makers: Makers = {file.path: partial(_encoded, file) for file in plan.files}
    makers |= {path: text.encode for path, text in frames.shared_files().items()}
    for page in plan.pages:
        if page.url not in written_by_mkdocs:
            makers[file_of(page.url)] = partial(frames.render, page)
    return makers


def refuse_clashes(plan: Plan, files: Files, knowledge: Knowledge, records: Container[str]) -> None:
    theirs = {file.dest_uri: file for file in files if not file.inclusion.is_excluded()}
    for page in plan.pages:
        file = theirs.get(file_of(page.url))
        if file and not (page.entry and page.entry.source in records):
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


def write_all(makers: Makers, plan: Plan, folder: Path, progress: Progress) -> None:
    prepare = {file_of(page.url): page.prepare for page in plan.pages}

    def write(paths: Sequence[str]) -> list[None]:
        # One step at a time for the whole batch keeps the CPU's caches warm.
        for step in filter(None, map(prepare.get, paths)):
            step()
        texts = [makers[path]() for path in paths]
        for path, text in zip(paths, texts, strict=True):
            write_bytes(folder, path, text)
        return [None] * len(paths)

    written = parallel_batches(write, list(makers))
    for _ in tracked(written, "Writing", len(makers), progress):
        pass


def undate_sitemap(folder: Path) -> None:
    """MkDocs stamps the packed sitemap with the clock, so two builds would differ."""
    if (packed := folder / "sitemap.xml.gz").is_file():
        packed.write_bytes(gzip.compress(gzip.decompress(packed.read_bytes()), mtime=0))


def _encoded(file: DataFile) -> bytes:
    return file.render().encode(errors="replace")


def write_text(folder: Path, path: str, text: str) -> None:
    write_bytes(folder, path, text.encode(errors="replace"))


def write_bytes(folder: Path, path: str, data: bytes) -> None:
    path = on_disk(path)
    target = f"{folder}/{path}"
    parent = target.rpartition("/")[0]
    try:
        os.mkdir(parent)
    except FileNotFoundError:
        os.makedirs(parent, exist_ok=True)
    except FileExistsError:
        pass
    descriptor = os.open(target, _TO_WRITE, 0o666)  # the guard looks into every `open`
    try:
        while data:  # one write may take only a part
            data = data[os.write(descriptor, data) :]
    finally:
        os.close(descriptor)
