"""Writes knowsite's part of a site: pages, data files, assets and the search index."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from knowsite.gate import Gate
from knowsite.model.entry import Entry
from knowsite.pages.aliases import find_aliases
from knowsite.pages.page import Content, Page, file_of, twin_of
from knowsite.pages.plan import SitePlan
from knowsite.pages.resources import TEMPLATES
from knowsite.pipeline.progress import tracked
from knowsite.publish import mermaid, search
from knowsite.publish.files import write_file, write_files
from knowsite.publish.reporting import Listener
from knowsite.publish.script import joined_script
from knowsite.publish.search_items import HandWritten
from knowsite.publish.twins import twins
from knowsite.workers import parallel_batches

ASSETS = "assets/knowsite"
SCRIPT = f"{ASSETS}/knowsite.js"
_ALIAS = "knowsite/alias.html"

Renderer = Callable[[], str | bytes]


class SiteWriter:
    """Writes a plan into a folder, or renders one file of it for a preview.

    `frame` turns a page into a whole HTML document. `taken` are the paths at which something else
    writes a file, such as the team's own `llms.txt` or a record that is a page of the team's.
    Search finds the `hand_written` pages too.
    """

    def __init__(
        self,
        plan: SitePlan,
        gate: Gate,
        folder: Path,
        listener: Listener,
        frame: Callable[[Page, Content], bytes],
        taken: Container[str] = (),
        hand_written: HandWritten = (),
    ) -> None:
        self._plan, self._site, self._knowledge = plan, plan.site, plan.site.knowledge
        self._gate, self._folder, self._listener = gate, folder, listener
        self._frame, self._taken, self._hand_written = frame, taken, hand_written
        self._has_search = self._knowledge.project.options.search
        self._written: set[str] = set()

    def __contains__(self, path: object) -> bool:
        """Says whether knowsite made this file of the site, from gated entries alone."""
        return path in self._written or str(path).startswith(search.FOLDER)

    def write_assets(self) -> None:
        """Writes styles, scripts, Mermaid if a page needs it, and the entries' images."""
        assets = _our_assets()
        if self._has_diagram():
            library = mermaid.mermaid_files(self._knowledge.project)
            assets.update(library)
            if not library:
                self._listener.note(mermaid.HOW_TO_ENABLE)
        for path, asset in assets.items():
            if not (self._folder / path).exists():  # `custom_dir` can replace any of them
                self._write(path, mermaid.pinned_script(asset) or asset.read_bytes())
        if not (self._folder / SCRIPT).exists():
            modules = ["main.js", *["search/box.js"] * self._has_search]
            self._write(SCRIPT, joined_script(modules, self._site.words))
        self.copy_through_gate({path: at for at, path in self._knowledge.links.assets.items()})
        self._write(".nojekyll", b"")  # or GitHub Pages drops folders such as `_global`

    def copy_through_gate(self, sources: Mapping[str, str]) -> None:
        """Writes the project's files as the gate cleans them, by their paths on the site."""
        for path, source in sources.items():
            self._write(path, self._gate.asset(source))

    def write_pages(self) -> None:
        """Writes every page, Markdown twin and data file, and the search index."""
        self._plan.precompute()
        # The index and the few data files are large, so they go first and the pages even out the
        # workers. One worker writes all of the index, for which its folder stands.
        paths = [*[search.FOLDER] * self._has_search, *self._plan.files]
        paths += map(file_of, self._plan.urls())
        used = set(map(str.casefold, paths))  # some disks ignore letter case
        paths += (path for path in self._aliases if path.casefold() not in used)
        done = parallel_batches(self._write_batch, paths)
        written = [*tracked(done, "Writing", len(paths), self._listener.progress)]
        written += map(twin_of, self._knowledge.entries)
        self._written.update(path for path in written if path not in self._taken)

    def renderer(self, path: str) -> Renderer | None:
        """Returns what renders the file at a path of the site, or None if that is not ours."""
        if (render := self._own_renderer(path)) or path not in self._aliases:
            return render
        # An alias gives way to every other file, also where it would need that one as a folder.
        for at in (path, *map(str, PurePosixPath(path).parents)):
            if at in self._taken or (self._folder / at).is_file() or self._own_renderer(at):
                return None
        return partial(self._site.render, _ALIAS, path, entry=self._aliases[path])

    def _write_batch(self, paths: Sequence[str]) -> Sequence[str]:
        if search.FOLDER in paths:
            for path, data in search.search_files(self._site, self._hand_written):
                write_file(self._folder, path, data)
        entries = {path: entry for path in paths if (entry := self._plan.entry_in(path))}
        others = (path for path in paths if path not in entries)
        files = {path: render() for path in others if (render := self.renderer(path))}
        write_files(self._folder, files | self._files_of(list(entries.values())))
        return paths

    def _files_of(self, entries: Sequence[Entry]) -> dict[str, str | bytes]:
        """Renders the pages and twins of some entries."""
        paged = [entry for entry in entries if file_of(entry.url) not in self._taken]
        twinned = [entry for entry in entries if twin_of(entry.url) not in self._taken]
        pages = map(self._plan.entries.page, paged)
        framed = list(map(self._frame, pages, self._plan.entries.render_all(paged)))
        paths = [*(file_of(e.url) for e in paged), *(twin_of(e.url) for e in twinned)]
        return dict(zip(paths, [*framed, *twins(self._site, twinned)], strict=True))

    def _own_renderer(self, path: str) -> Renderer | None:
        if path in self._taken:
            return None
        is_of_the_index = path.startswith(search.FOLDER) and path.endswith(".js")
        if self._has_search and is_of_the_index and path in self._search_files:
            return lambda: self._search_files[path]
        if path.endswith(".md") and (entry := self._plan.entry_in(f"{path[:-3]}.html")):
            return lambda: twins(self._site, [entry])[0]
        if page := self._plan.page_in(path):
            return lambda: self._frame(page, page.render())
        return self._plan.files.get(path)

    @cached_property
    def _aliases(self) -> dict[str, Entry]:
        return find_aliases(self._site)

    @cached_property
    def _search_files(self) -> dict[str, bytes]:
        """The index of a preview, made at the first search after a save."""
        return dict(search.search_files(self._site, self._hand_written))

    def _has_diagram(self) -> bool:
        drawn = (url for url, entry in self._knowledge.entries.items() if entry.body.has_diagram)
        return any(file_of(url) not in self._taken for url in drawn)

    def _write(self, path: str, data: str | bytes) -> None:
        self._written.add(path)
        write_file(self._folder, path, data)


def _our_assets() -> dict[str, Path]:
    """Lists the styles, by their paths on the site."""
    folder = TEMPLATES / "assets"
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {f"{ASSETS}/{path.relative_to(folder).as_posix()}": path for path in files}
