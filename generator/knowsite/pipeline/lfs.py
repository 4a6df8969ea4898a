"""Files of the site for which the clone holds only Git LFS's pointer."""

import re
from collections.abc import Sequence

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.privacy import BROKEN_IMAGE, LFS_POINTER
from knowsite.gate import Gate
from knowsite.sources.tree import Tree, WorkingTree, walk

_POINTER = re.compile(rb"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\r?\n")
_MOST_BYTES = 1024  # of a pointer, by its specification
_MESSAGE = (
    "this is a Git LFS pointer, and would be published in place of the file; run `git lfs pull`, "
    "or on GitHub give actions/checkout `lfs: true`"
)


def with_lfs_pointers(
    findings: Sequence[Diagnostic], knowledge: Knowledge, tree: Tree, gate: Gate
) -> list[Diagnostic]:
    """Adds a finding for each Git LFS pointer that would be published.

    A file that has findings is looked at too, since this may be their cause.
    """
    site = knowledge.project.site
    paths = {*knowledge.links.assets, *(finding.path for finding in findings)}
    if site:
        paths.update(path for path in walk(tree, site.docs_dir) if site.docs_path(path))
    pointers = {path for path in paths if _is_pointer(path, tree, gate)}
    kept = [f for f in findings if not (f.rule == BROKEN_IMAGE and f.path in pointers)]
    # In the index and in a commit, a pointer is what should be there.
    is_fault = isinstance(tree, WorkingTree)
    return kept + [LFS_POINTER.at(path, 1, _MESSAGE) for path in sorted(pointers) if is_fault]


def _is_pointer(path: str, tree: Tree, gate: Gate) -> bool:
    try:
        return bool(_POINTER.match(tree.read(path, _MOST_BYTES))) and gate.look(path).kind == "file"
    except OSError:  # larger than that, as nearly every picture is
        return False
