"""The stores of a project, configured or discovered, each with its files."""

import os
import posixpath
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from knowsite.config.mkdocs_file import bad_option
from knowsite.config.options import Options, SourceOptions
from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic, UsageError
from knowsite.formats import FORMATS, OF_ANY_FOLDER
from knowsite.formats.base import Format, WrongPath
from knowsite.model.words import short_hash, slugify, url_segment
from knowsite.pipeline.store_files import with_files
from knowsite.sources import git
from knowsite.sources.search import Search
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree, WorkingTree, is_within

Ignored = Callable[[str], bool]

_NO_STORE = (
    "no knowledge store found: looked for .lore/, .ai/, an ADR folder such as docs/adr, and "
    "METAPATTERNS.md. Give the store's folder as PATH, or list it under `sources` in mkdocs.yml"
)
_JOURNALS = "To publish agents' journals, add --journals to `knowsite build` or `knowsite serve`"
_NO_JOURNALS = "There is no .agents/ or .jules/ either"


class NoStore(UsageError):
    """The project holds nothing to publish."""


def find_stores(project: Project, tree: Tree) -> tuple[list[Store], list[Diagnostic]]:
    """Returns the project's stores, and the findings of the search.

    Raises UsageError where there is none, or a source is wrong.
    """
    # Whatever the index or a commit holds is tracked, so it is not ignored.
    ignored = git.ignored_folders(tree.root) if isinstance(tree, WorkingTree) else _never
    findings: list[Diagnostic] = []
    stores: list[Store] = []
    for position, source in enumerate(project.options.sources or ()):
        if source.format and source.format not in FORMATS:
            problem = f"cannot be `{source.format}`; use one of: {', '.join(FORMATS)}"
            raise bad_option(project, ["sources", position, "format"], problem)
    for position, path in enumerate(project.options.include):
        if not os.path.exists(project.root / path):
            raise bad_option(project, ["include", position], "does not exist; correct or remove it")
    for source in project.options.sources or ():
        try:
            found = _configured(project, tree, source, ignored, findings)
            stores += (replace(store, named=_path_of(source, tree)) for store in found)
        except WrongPath as problem:
            raise _bad_source(project, source, str(problem)) from None
    if project.options.sources is None:
        _refuse_part_of_a_store(project.root)
        search = Search(tree, ".", ignored)
        search.included = project.options.include
        for store in _discovered(search, findings):
            base = _repository_of(tree, ".") if _is_bare(store, ".") else store.base
            stores.append(replace(store, base=base, options=SourceOptions(path=store.path)))
    if project.with_unreviewed:
        stores = _with_unreviewed(project, Search(tree, ".", ignored), stores)
    if all(store.traits.all_private for store in stores):
        advice = _NO_JOURNALS if project.with_unreviewed else _JOURNALS
        raise NoStore("\n".join([*map(str, findings), f"{_NO_STORE}. {advice}"]))

    stores = [
        replace(store, slug=slug, options=_with_defaults(store.options, project.options))
        for store, slug in zip(stores, _slugs(project, stores), strict=True)
    ]
    return with_files(tree, stores, ignored, findings), findings


def _with_unreviewed(project: Project, search: Search, known: Sequence[Store]) -> list[Store]:
    """Adds the stores of unreviewed journals. They come last, so no other store's URL moves."""
    found = [
        replace(store, options=SourceOptions(path=store.path, format=store.format))
        for format in FORMATS.values()
        for store in format.discover_unreviewed(search)
        if not any(s.format == store.format and is_within(store.path, s.path) for s in known)
    ]
    paths, taken = {store.path for store in found}, {store.path for store in known}
    if project.options.sources is None:  # dated journals can pass for a folder of records
        return [*(store for store in known if store.path not in paths), *found]
    return [*known, *(store for store in found if store.path not in taken)]


def _with_defaults(own: SourceOptions, shared: Options) -> SourceOptions:
    statuses = {**shared.statuses, **own.statuses}
    order, include = own.date_order or shared.date_order, (*shared.include, *own.include)
    return replace(own, date_order=order, statuses=statuses, include=include)


def _discovered(search: Search, findings: list[Diagnostic]) -> list[Store]:
    tree, top = search.tree, search.top
    if format := _claiming(tree, top):
        return [format.open(tree, top, top)]
    for format in FORMATS.values():
        search.stores += list(format.discover(search))
    findings += search.findings
    kept: dict[str, Store] = {}  # of two names for one folder, the real one
    for store in sorted(search.stores, key=lambda store: tree.resolve(store.path) != store.path):
        kept.setdefault(tree.resolve(store.path), store)
    return sorted(kept.values(), key=lambda store: (store.path != top, store.path))


def _claiming(tree: Tree, folder: str) -> Format | None:
    return next((format for format in FORMATS.values() if format.claims(tree, folder)), None)


def _is_bare(store: Store, path: str) -> bool:
    """Whether the store is just the folder that was given, with no sign of where `paths` start."""
    return replace(store, settings=None) == OF_ANY_FOLDER.store(path, path)


def _refuse_part_of_a_store(root: Path) -> None:
    """Raises UsageError if the root is an inner folder of a store.

    Read alone, `.ai/conventions` would pass for a folder of decisions.
    """
    for pattern in (pattern for format in FORMATS.values() for pattern in format.inner_folders):
        if root.match(pattern):
            store = pattern.partition("/")[0]
            raise UsageError(f"this folder is only part of the store {store}/; give that as PATH")


def _never(path: str) -> bool:
    return False


def _path_of(source: SourceOptions, tree: Tree) -> str:
    written = os.path.expanduser(source.path.replace("\\", "/"))
    return Path(os.path.relpath(tree.root / written, tree.root)).as_posix()


def _configured(
    project: Project, tree: Tree, source: SourceOptions, ignored: Ignored, found: list[Diagnostic]
) -> Iterator[Store]:
    path = _path_of(source, tree)
    format = FORMATS.get(source.format or "")
    if not (tree.is_dir(path) or tree.is_file(path)):
        # The index or a commit may lack a source that is untracked, or newer than it.
        if isinstance(tree, WorkingTree) or not os.path.exists(project.root / path):
            raise WrongPath("does not exist; correct its `path`")
        yield replace((format or OF_ANY_FOLDER).store(path), options=source)
        return

    base = _repository_of(tree, path)
    detecting = (each for each in FORMATS.values() if each.detects(tree, path))
    if format := format or _claiming(tree, path) or next(detecting, None):
        yield replace(format.open(tree, path, base), options=source)
        return
    if not tree.is_dir(path):
        raise WrongPath(f"needs a `format`, one of: {', '.join(FORMATS)}")

    search = Search(tree, path, _never if ignored(path) else ignored)
    search.is_a_source = path not in (".", base)
    inside = _discovered(search, found)
    for store in inside or [OF_ANY_FOLDER.store(path)]:
        name = source.name
        if name and len(inside) > 1:
            name = f"{name}-{slugify(posixpath.relpath(store.path, path))}".rstrip("-")
        is_the_source = store.path == path and len(inside) < 2
        yield replace(
            store, base=base if is_the_source else store.base, options=replace(source, name=name)
        )


def _bad_source(project: Project, source: SourceOptions, problem: str) -> UsageError:
    where = f"{project.site.file}:1: error[configuration]: " if project.site else ""
    return UsageError(f"{where}the source `{source.path}` {problem}")


def _repository_of(tree: Tree, path: str) -> str:
    """Returns the folder from which a source's `paths` start.

    It is the root, or the repository's top for a source that is not inside the root.
    """
    if path != "." and is_within(path, "."):
        return "."
    folder = Path(os.path.normpath(tree.root / path))
    top = git.toplevel(folder) or (folder if folder.is_dir() else folder.parent)
    return Path(os.path.relpath(top, tree.root)).as_posix()


def _slugs(project: Project, stores: Sequence[Store]) -> list[str]:
    """Returns a unique slug for each store.

    Names keep their slugs. Of two paths that give one slug, the later gets a hash.
    """
    taken: set[str] = set()
    paths: set[str] = set()
    for store in stores:
        name = store.options.name
        if store.path in paths:
            raise _bad_source(project, store.options, "is listed twice; remove one")
        if name and url_segment(name).lower() in taken:
            raise _bad_source(project, store.options, "has the `name` of another; rename one")
        paths.add(store.path)
        taken.add(url_segment(name).lower() if name else "")
    slugs = []
    for store in stores:
        slug = url_segment(store.options.name or slugify(store.path) or "records")
        if not store.options.name and slug in taken:
            slug = f"{slug}-{short_hash(store.path)}"
        taken.add(slug)
        slugs.append(slug)
    return slugs
