"""The folders that MkDocs reads by itself, and what their pages pull in."""

import posixpath
from collections.abc import Iterable, Iterator

from knowsite.config.project import SiteSettings
from knowsite.diagnostics import Diagnostic
from knowsite.gate import refusals
from knowsite.gate.classifier import Classifier
from knowsite.model.words import path_in
from knowsite.sources.tree import Tree, is_within, join
from knowsite.syntax.source import snippets_in


def read_directly(site: SiteSettings | None) -> dict[str, str]:
    """Returns the folders that MkDocs reads by itself, by the name of each one's setting."""
    folders = {"docs_dir": site.docs_dir, "custom_dir": site.custom_dir} if site else {}
    return {setting: folder for setting, folder in folders.items() if folder}


def setting_over(path: str, site: SiteSettings | None) -> str | None:
    return next((name for name, at in read_directly(site).items() if is_within(path, at)), None)


def files_below(tree: Tree, folder: str) -> Iterator[str]:
    """Lists the files below a folder, through symlinks too, as MkDocs does."""
    pending, entered = [folder], {tree.resolve(folder)}
    while pending:
        current = pending.pop()
        try:
            children = tree.children(current)
        except OSError:  # nor can MkDocs list it
            continue
        for child in children:
            path = join(current, child.name)
            if not child.is_dir:
                yield path
            elif not child.is_link:
                pending += [] if child.name == ".git" else [path]
            elif (real := tree.resolve(path)) not in entered:
                entered.add(real)
                pending.append(path)


def check_folder(classifier: Classifier, setting: str, folder: str) -> Iterator[Diagnostic]:
    tree = classifier.tree
    own = tree.resolve(folder)  # whoever configured the folder wants it read, wherever it is
    for path in files_below(tree, folder):
        real = tree.resolve(path)
        inside = is_within(real, own) or classifier.places.in_project(real)
        try:
            private = classifier.of_file(path) if inside else classifier.place(path)
        except OSError as error:
            if tree.is_file(path):  # an editor's lock is a dangling symlink, and holds nothing
                yield refusals.unreadable(path, error)
            continue
        if private:
            yield refusals.in_docs(private, setting)
        elif not inside and tree.is_file(path):
            yield refusals.outside(path)


def check_databases(
    tree: Tree, sources: tuple[str, ...], names: tuple[str, ...], setting: str, folder: str
) -> Iterator[Diagnostic]:
    """Refuses the databases in a folder that MkDocs reads.

    One is a source, or a file with a database's own name, with its log and its backups.
    """
    for path in files_below(tree, folder):
        real = tree.resolve(path)
        if real.startswith(sources) or posixpath.basename(real).startswith(names):
            yield refusals.database_in_docs(path, setting)


def images(classifier: Classifier, page: str) -> Iterator[tuple[str, int, str]]:
    """The page, the line and the path of each image that a hand-written page shows."""
    document = classifier.document(page)
    for image in (target for target in document.body().targets if target.kind == "image"):
        address = path_in(image.text)
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), address))
        yield page, image.line, path


def snippets(
    classifier: Classifier, site: SiteSettings, pages: Iterable[str]
) -> Iterator[tuple[str, int, str]]:
    """Finds the page, the line and the path of each snippet, nested ones included.

    A part counts as the whole file.
    """
    pending = [(site.file, 1, name) for name in site.snippet_appends]
    for page in pages:
        pending += _requests(classifier, page)
    followed = set()
    while pending:
        page, line, name = pending.pop()
        path = _locate(classifier, site, name)
        if path is None:
            continue
        yield page, line, path
        if classifier.look(path).kind == "file" and path not in followed:
            followed.add(path)
            pending += _requests(classifier, path)


def _requests(classifier: Classifier, page: str) -> list[tuple[str, int, str]]:
    return [(page, line, name) for line, name in snippets_in(classifier.document(page).text)]


def _locate(classifier: Classifier, site: SiteSettings, name: str) -> str | None:
    for base in site.snippet_dirs:
        folder = posixpath.dirname(base) if classifier.tree.is_file(base) else base
        path = classifier.places.relative(classifier.places.absolute(posixpath.join(folder, name)))
        if classifier.tree.is_file(path):
            return path
    return None
