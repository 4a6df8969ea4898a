"""A backup of a store would publish each decision twice, and once as it no longer reads."""

from collections.abc import Collection, Iterator

from knowsite.sources.folders import names_in
from knowsite.sources.record_names import is_index, is_markdown, stem_of
from knowsite.sources.tree import Tree
from knowsite.vocabulary import key_of, pattern_of


def is_named_as_a_copy(path: str) -> bool:
    return pattern_of("words", "copy").search(key_of(path)) is not None


def backups(tree: Tree, stores: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each with its original. The name is not enough: `services/backup/adr` is a store."""
    named = [path for path in stores if len(stores) > 1 and is_named_as_a_copy(path)]
    for path in named:
        own = _record_names(tree, path)
        for other in (each for each in stores if each not in named):
            if 2 * len(own & _record_names(tree, other)) > len(own) > 1:
                yield path, other
                break


def _record_names(tree: Tree, folder: str) -> set[str]:
    listed = names_in(tree, folder)
    return {name for name in listed if is_markdown(name) and not is_index(stem_of(name))}
