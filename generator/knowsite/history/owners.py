"""Who answers for an entry that names no owner."""

from collections.abc import Mapping
from functools import cache
from itertools import filterfalse

from knowsite.gate import Gate
from knowsite.gate.addresses import is_address
from knowsite.history.codeowners import CodeOwners, Ownership
from knowsite.model.entry import Entry
from knowsite.sources.folders import read_text
from knowsite.sources.git_checkout import Checkout, Checkouts
from knowsite.sources.store import Store

_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")


def find_owners(
    checkouts: Checkouts,
    gate: Gate,
    stores: Mapping[str, Store],
    entries: Mapping[str, Entry],
    governed_files: Mapping[str, str],
) -> dict[str, tuple[str, ...]]:
    """Returns the owners of each entry's file, else of the code that it governs, else of all."""
    read = cache(lambda checkout: _read_codeowners(checkout, gate))

    def ownership(path: str, folder: str) -> Ownership:
        checkout = checkouts.holding(folder)
        return rules.of(checkout.inner(path)) if (rules := read(checkout)) else Ownership()

    folders = (folder for store in stores.values() for folder in (store.path, store.base))
    if not any(read(checkouts.holding(folder)) for folder in folders):
        return {}
    owners = {}
    for url, entry in entries.items():
        found = ownership(entry.source, stores[entry.store].path)
        if not (found.specific and found.owners) and governed_files.get(url):
            code = ownership(governed_files[url], stores[entry.store].base)
            found = code if code.owners else found
        # An owner may be given as an e-mail address, which stays off the site.
        if named := tuple(filterfalse(is_address, found.owners)):
            owners[url] = named
    return owners


def _read_codeowners(checkout: Checkout, gate: Gate) -> CodeOwners | None:
    tree = checkout.tree
    for place in _PLACES:
        path = checkout.outer(place)
        if gate.look(path).kind != "file":
            continue
        text = read_text(tree, path)
        uses_gitlab = place.startswith(".gitlab") or tree.is_file(checkout.outer(".gitlab-ci.yml"))
        return CodeOwners(text, gitlab=uses_gitlab and not place.startswith(".github"))
    return None
