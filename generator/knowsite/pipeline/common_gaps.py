"""Reports what most of a store's records leave out in one note, and not in a warning on each."""

from collections import Counter, defaultdict
from collections.abc import Container

from knowsite.diagnostics import Diagnostic, Rule
from knowsite.diagnostics.reading import MISSING_DATE, MISSING_STATUS, STORE_HABIT, UNTITLED_RECORD
from knowsite.pipeline.reading import Contents

_GAPS = {
    MISSING_STATUS: "state no status, so they are listed as holding; mark any that does not",
    MISSING_DATE: "state no date, so git's is used where its history is whole",
    UNTITLED_RECORD: "have no title, so their file names are used",
}


def with_common_gaps(contents: Contents, configured: Container[str]) -> list[Diagnostic]:
    """Returns the findings of reading, with one note for each gap that most of a store shares.

    A team that sets a rule's level wants each of its findings.
    """
    decisions = Counter(entry.store for entry in contents.entries if entry.kind == "decision")
    kept: list[Diagnostic] = []
    lacking: dict[tuple[str, Rule], list[Diagnostic]] = defaultdict(list)
    for finding in contents.diagnostics:
        if finding.rule in _GAPS and finding.rule.name not in configured:
            lacking[contents.public[finding.path].slug, finding.rule].append(finding)
        else:
            kept.append(finding)
    for (slug, rule), found in lacking.items():
        if len(found) > 1 and 2 * len(found) > decisions[slug]:
            store = "this folder" if (own := contents.stores[slug]).path == "." else own.label
            message = f"{len(found):,} of the {decisions[slug]:,} records in {store} {_GAPS[rule]}"
            found = [STORE_HABIT.at(min(finding.path for finding in found), 1, message)]
        kept += found
    return kept
