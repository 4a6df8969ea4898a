"""One folder for each format, and the one table that lists them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from knowsite.config.project import Project
from knowsite.diagnostics import Rule
from knowsite.diagnostics.catalog import SHARED_RULES
from knowsite.document import Document
from knowsite.formats import adr, journals, kinds, kontext, logs, lore, patterns, seats, subfloor
from knowsite.formats.base import Format
from knowsite.gate import Gate
from knowsite.sources.store import Store
from knowsite.sources.tree import Tree

if TYPE_CHECKING:
    from knowsite.pages.parts import PageParts

# Where two formats could take one folder, the earlier does.
FORMATS: dict[str, Format] = {
    format.name: format
    for format in (
        lore.Lore(),
        kontext.Kontext(),
        subfloor.Subfloor(),
        journals.Journals(),
        patterns.Patterns(),
        seats.Seats(),
        kinds.RuleFiles(),
        kinds.Incidents(),
        kinds.Lessons(),
        adr.Adr(),
        logs.Logs(),
    )
}
OF_ANY_FOLDER = FORMATS["adr"]  # for a configured folder that shows no format


def formats_of(stores: Iterable[Store]) -> list[Format]:
    """Returns each format that the stores have, once."""
    return [FORMATS[name] for name in dict.fromkeys(store.format for store in stores)]


def open_gate(project: Project, tree: Tree, stores: Sequence[Store]) -> Gate:
    """Opens a gate, and tells it what it needs of every format."""
    databases = [name for format in FORMATS.values() for name in format.traits.database_names]
    return Gate(project, tree, stores, databases, _is_read, _records_in)


def _is_read(path: str, store: Store) -> bool:
    reader = FORMATS[store.format].reader()
    return reader is not None and reader.wants(path, store)


def _records_in(path: str, document: Document, store: Store) -> Sequence[Document]:
    reader = FORMATS[store.format].reader()
    return [record.document for record in reader.split(path, document, store)] if reader else ()


def all_rules() -> dict[str, Rule]:
    """Returns every rule, by name."""
    own = (rule for format in FORMATS.values() for rule in format.rules)
    return SHARED_RULES | {rule.name: rule for rule in own}


def page_parts(stores: Iterable[Store]) -> dict[str, "PageParts"]:
    """Returns what each format adds to the site, by its name. One may add to another's pages."""
    if not any(format.page_parts() for format in formats_of(stores)):
        return {}  # and none of their code is loaded
    parts = {name: format.page_parts() for name, format in FORMATS.items()}
    return {name: part for name, part in parts.items() if part}
