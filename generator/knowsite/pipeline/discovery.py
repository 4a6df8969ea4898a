"""The stores of a project, configured or discovered, each with its files."""

import os
import posixpath
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from knowsite.config.members import clone_holding
from knowsite.config.mkdocs_file import bad_option
from knowsite.config.options import SourceOptions
from knowsite.config.project import Project
from knowsite.diagnostics import Diagnostic, UsageError, configuration_error
from knowsite.formats import FORMATS, OF_ANY_FOLDER
from knowsite.formats.base import Format, WrongPath
from knowsite.model.words import short_hash, slugify, url_segment
from knowsite.pipeline.members import fetch_missing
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


class NoStore(UsageError):
    """The project holds nothing to publish, unless `also` asks for what is `offered`."""

    def __init__(
        self, findings: Sequence[Diagnostic], offered: Sequence[Store], cause: str = _NO_STORE
    ) -> None:
        super().__init__("\n".join([cause, *map(str, findings)]))
        self.findings, self.offered = findings, offered


class Found(NamedTuple):
    stores: list[Store]
    findings: list[Diagnostic]
    offered: list[Store]  # found too, but not asked for


def find_stores(project: Project, tree: Tree) -> Found:
    """Finds the project's stores.

    Raises UsageError where there is none, or a source is wrong.
    """
    fetch_missing(project)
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
    listed = {store.path for store in stores if not store.also}
    stores = [store for store in stores if not (store.also and store.path in listed)]
    search = Search(tree, ".", ignored)
    if project.options.sources is None:
        _refuse_part_of_a_store(project.root)
        search.included = project.options.include
        stores = [_as_discovered(tree, store) for store in _discovered(search, findings)]
    elif project.options.also:
        offers = (store for store in _discovered(search, []) if store.also in project.options.also)
        stores += [_as_discovered(tree, store) for store in offers if not _is_listed(store, stores)]

    # What waits for `also` comes last, so that asking for it moves no other store's URL.
    stores.sort(key=lambda store: bool(store.also))
    stores = [
        _with_defaults(replace(store, slug=slug), project)
        for store, slug in zip(stores, _slugs(project, stores), strict=True)
    ]
    stores = with_files(tree, stores, ignored, findings)
    offered = [store for store in stores if store.also and store.also not in project.options.also]
    included = [part for store in offered if (part := _included_part(store)).files]
    stores = [*(store for store in stores if store not in offered), *included]
    offered = [_without(store, included) for store in offered]
    findings = [f for f in findings if not any(is_within(f.path, s.path) for s in offered)]
    if all(store.traits.all_private for store in stores):
        raise NoStore(findings, offered)
    return Found(stores, findings, offered)


def stores_if_any(project: Project, tree: Tree) -> list[Store]:
    """Finds the stores of a tree that need not have any, such as an old commit."""
    try:
        return find_stores(project, tree).stores
    except UsageError:
        return []


def _included_part(store: Store) -> Store:
    """Returns an offered store with only the files that `include` asks for.

    A folder around the store asks for none: whoever wrote it may not have known of them.
    """
    named = [path for path in store.options.include if is_within(path, store.path)]
    files = (file for file in store.files if any(is_within(file, path) for path in named))
    return replace(store, files=tuple(files))


def _without(store: Store, others: Sequence[Store]) -> Store:
    taken = {file for other in others for file in other.files}
    return replace(store, files=tuple(file for file in store.files if file not in taken))


def _as_discovered(tree: Tree, store: Store) -> Store:
    base = _repository_of(tree, ".") if _is_bare(store, ".") else store.base
    return replace(store, base=base, options=SourceOptions(path=store.path))


def _is_listed(offer: Store, sources: Sequence[Store]) -> bool:
    return any(
        offer.path == store.path
        or (offer.format == store.format and is_within(offer.path, store.path))
        for store in sources
    )


def _with_defaults(store: Store, project: Project) -> Store:
    own, shared = store.options, project.options
    if own.kind and not store.kind:
        raise _bad_source(project, own, "holds entries that have kinds of their own; remove `kind`")
    statuses = {**shared.statuses, **own.statuses}
    order, include = own.date_order or shared.date_order, (*shared.include, *own.include)
    options = replace(own, date_order=order, statuses=statuses, include=include)
    traits = replace(store.traits, is_editable=False) if own.url else store.traits
    return replace(store, kind=own.kind or store.kind, options=options, traits=traits)


def _discovered(search: Search, findings: list[Diagnostic]) -> list[Store]:
    tree, top = search.tree, search.top
    if format := _claiming(tree, top):
        return [format.open(tree, top, top)]
    for format in FORMATS.values():
        for store in list(format.discover(search)):
            (search.offered if store.also else search.stores).append(store)
    findings += search.findings
    kept: dict[str, Store] = {}  # of two names for one folder, the real one
    found = (*search.offered, *search.stores)
    for store in sorted(found, key=lambda store: tree.resolve(store.path) != store.path):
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

    base = clone_holding(path) or _repository_of(tree, path)
    is_a_whole_member = bool(source.url) and path == base  # which is searched as PATH would be
    detecting = (f for f in FORMATS.values() if not is_a_whole_member and f.detects(tree, path))
    if format := format or _claiming(tree, path) or next(detecting, _of_kind(tree, source, path)):
        yield replace(format.open(tree, path, base), options=source)
        return
    if not tree.is_dir(path):
        raise WrongPath(f"needs a `format`, one of: {', '.join(FORMATS)}")

    search = Search(tree, path, _never if ignored(path) else ignored)
    search.is_a_source = path not in (".", base)
    inside = _discovered(search, found)
    # To list a store is to ask for it. What is offered below it still waits for `also`.
    own = [replace(s, also="") for s in inside if not s.also or s.path == path]
    offered = [s for s in inside if s.also and s.path != path]
    is_a_plain_folder = not own and (search.is_a_source or not offered)
    if is_a_plain_folder and is_a_whole_member:
        raise WrongPath("holds no store that discovery knows; give its records' folder as `path`")
    # A member's team can add a store at any time, and that must move no URL.
    eldest = min(own, key=partial(_first_commit, tree)) if source.url and own[1:] else None
    for store in [OF_ANY_FOLDER.store(path)] if is_a_plain_folder else own:
        is_the_source = store.path == path and len(own) < 2
        keeps_the_name = len(own) < 2 or store is eldest
        options = (
            source if keeps_the_name else replace(source, name=_name_below(source, path, store))
        )
        yield replace(store, base=base if is_the_source else store.base, options=options)
    for store in offered:
        name = _name_below(source, path, store)
        yield replace(store, options=replace(source, name=name, kind=None))


def _first_commit(tree: Tree, store: Store) -> int:
    """Returns the time at which a member's store began."""
    clone = clone_holding(store.path)
    inner = f":(literal){posixpath.relpath(store.path, clone)}"
    log = git.ask(tree.root / clone, "rev-list", "--timestamp", "HEAD", "--", inner)
    return min(map(int, log.split()[::2]), default=sys.maxsize)


def _of_kind(tree: Tree, source: SourceOptions, path: str) -> Format | None:
    """Returns the format of a plain folder whose source says what it holds."""
    if not (source.kind and tree.is_dir(path)):
        return None
    folders = (format for format in FORMATS.values() if format.traits.file_per_entry)
    return next((format for format in folders if format.kind == source.kind), OF_ANY_FOLDER)


def _name_below(source: SourceOptions, path: str, store: Store) -> str:
    """Returns the name of one of the stores that a named source holds."""
    inner = slugify(posixpath.relpath(store.path, path))
    return source.name and f"{source.name}-{inner}".rstrip("-")


def _bad_source(project: Project, source: SourceOptions, problem: str) -> UsageError:
    label = f"`{source.name}` ({source.path})" if source.url else f"`{source.path}`"
    message = f"the source {label} {problem}"
    return configuration_error(project.site.file, message) if project.site else UsageError(message)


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
