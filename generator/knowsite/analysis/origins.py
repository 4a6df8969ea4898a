"""Which repository each store is in, and what readers call both."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from knowsite.config.options import SourceOptions
from knowsite.model.grouping import grouped
from knowsite.model.repository import Repository
from knowsite.sources.store import Store
from knowsite.sources.tree import is_within

_UNNAMED = "This repository"


class Origins:
    """Names the stores' repositories, and gives paths as they are in those.

    `tops` holds, by store slug, the top of its working tree as a path from the root.
    """

    def __init__(
        self,
        stores: Mapping[str, Store],
        tops: Mapping[str, str],
        repositories: Mapping[str, Repository],
        sources: Sequence[SourceOptions],
    ) -> None:
        self._stores, self.tops = stores, tops
        held = self._held = grouped((top, stores[slug]) for slug, top in tops.items())
        choices = {top: _names(top, own, repositories, sources) for top, own in held.items()}
        uses = Counter(name for names in choices.values() for name in set(names))
        self._names = {
            top: next((name for name in names if uses[name] == 1), held[top][0].slug)
            for top, names in choices.items()
        }
        self.are_several = len(held) > 1

    def name(self, store: str) -> str:
        """Returns the name of a store's repository. It is empty where there is no other."""
        return self._names[self.tops[store]] if self.are_several else ""

    def label(self, slug: str) -> str:
        """Returns a store's name for readers, which opens with its repository's among several."""
        store, beside = self._stores[slug], self._held[self.tops[slug]]
        path = self.path(store.path)
        if not self.are_several:
            return store.options.name or (store.slug if path == "." else path)
        if len(beside) == 1 or path == ".":
            return self.name(slug)
        folder = posixpath.basename(path)
        is_unique = sum(posixpath.basename(other.path) == folder for other in beside) == 1
        return f"{self.name(slug)}: {folder if is_unique else path}"

    def store_at(self, path: str) -> str:
        """Returns a store of the repository that holds a path, or "" if none of ours does."""
        top = self._top_of(path)
        return "" if top is None else self._held[top][0].slug

    def path(self, path: str) -> str:
        """Returns a path without the way to its repository, which only the build machine has."""
        top = self._top_of(path)
        if top is None or _is_above(top):
            return path
        return "." if path == top else path.removeprefix(f"{top}/")

    def named_path(self, path: str) -> str:
        """Returns a path that starts at its repository's name, or else at the root, which is ""."""
        top = self._top_of(path)
        name = "" if top is None or _is_above(top) else self._names[top]
        return posixpath.normpath(f"./{name}/{self.path(path)}").lstrip("./")

    def in_text(self, message: str) -> str:
        """Takes the way to its repository off each path in a message."""
        for top in sorted(self._held, key=len, reverse=True):
            if not _is_above(top):
                message = re.sub(rf"(?<![\w./-]){re.escape(top)}/", "", message)
        return message

    def _top_of(self, path: str) -> str | None:
        holding = (top for top in self._held if not _is_above(top) and is_within(path, top))
        return max(holding, key=len, default=next(filter(_is_above, self._held), None))


def _is_above(top: str) -> bool:
    """Whether this is the root's own repository."""
    return not top.strip("./")


def _names(
    top: str,
    stores: Sequence[Store],
    repositories: Mapping[str, Repository],
    sources: Sequence[SourceOptions],
) -> list[str]:
    """Lists what a repository could be called, best first: as its one source, or as its remote."""
    listed = {store.options.path for store in stores}
    names = [source.name for source in sources if {source.path} == listed]
    if repository := repositories.get(stores[0].slug):
        *_, owner, name = repository.url.replace("/repos/", "/").split("/")
        names += (name, f"{owner}/{name}")
    names.append(_UNNAMED if _is_above(top) else posixpath.basename(top))
    return list(filter(None, names))
