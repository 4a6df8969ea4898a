"""Recognises the files beside records that are not published: backups, and doubtful ones."""

import json
from collections.abc import Collection, Iterator, Sequence

from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.reading import NOT_AN_ENTRY
from knowsite.formats.adr.series import own_pages
from knowsite.formats.adr.signs import record_name
from knowsite.sources.folders import read_text
from knowsite.sources.tree import Tree
from knowsite.vocabulary import key_of, pattern_of


def is_named_as_a_copy(path: str) -> bool:
    return pattern_of("words", "copy").search(key_of(path)) is not None


def backups(tree: Tree, stores: Collection[str]) -> Iterator[tuple[str, str]]:
    """Finds the stores that are copies of others, each with its original.

    The name is not enough: `services/backup/adr` is a store.
    """
    named = [path for path in stores if len(stores) > 1 and is_named_as_a_copy(path)]
    others = {each: _pages(tree, each) for each in stores if each not in named} if named else {}
    for path in named:
        own = _pages(tree, path)
        for other, theirs in others.items():
            shared = own.keys() & theirs.keys()
            if len(own) == 1:  # one name may be the same by chance
                shared = {
                    n for n in shared if read_text(tree, own[n]) == read_text(tree, theirs[n])
                }
            if 2 * len(shared) > len(own):
                yield path, other
                break


def _pages(tree: Tree, folder: str) -> dict[str, str]:
    return {record_name(path): path for path in own_pages(tree, folder)}


def not_a_record(
    files: Sequence[str], path: str, why: str = "shows too few signs of a record"
) -> Diagnostic:
    """Returns the note that files are not taken for records, and how to include them.

    `path` is the file, or the folder of several.
    """
    which = (
        "this file" if len(files) == 1 else f"this file, like {len(files) - 1:,} more beside it,"
    )
    line = f"include: [{json.dumps(path if len(files) > 1 else files[0], ensure_ascii=False)}]"
    message = (
        f"{which} {why}, so it is no entry; to make it one, add `{line}` to knowsite's options "
        "in mkdocs.yml"
    )
    return NOT_AN_ENTRY.at(min(files), 1, message)
