"""Each named rule has a sentence and an example, which holds with the rule and fails without it."""

import doctest
import inspect

import pytest

from knowsite.document import Document, inline
from knowsite.formats.adr import selection, signs
from knowsite.formats.kinds import selection as among_incidents
from knowsite.records import references, standing, statuses, steps, tokens
from knowsite.records.relations import doubts, forms, limits, sentence_links
from knowsite.records.summary import asides, continuations, decision_of, places

LISTS = (
    (references, "REFERENCES"),
    (forms, "FORMS"),
    (doubts, "DOUBTS"),
    (limits, "LIMITS"),
    (steps, "STEPS"),
    (statuses, "CORRECTIONS"),
    (standing, "RETIREMENTS"),
    (standing, "FALLBACKS"),
    (signs, "SIGNS"),
    (selection, "PARTS"),
    (selection, "DOUBTS"),
    (places, "PLACES"),
    (asides, "ASIDES"),
    (continuations, "CONTINUATIONS"),
    (among_incidents, "PARTS"),
    (among_incidents, "DOUBTS"),
)
RULES = [(module, name, rule) for module, name in LISTS for rule in getattr(module, name)]
RECORD = "# Use A\n\nStatus: accepted\nDate: 2026-01-05\n"
OUTAGE = "# DNS failed\n\nDate: 2026-02-01\n\n## Timeline\n\nAt noon.\n\n"


def helpers(workspace):
    """What the examples call."""

    def read(sentence, setting="stated"):
        """The relations that a sentence of record 5 states."""
        links = sentence_links(inline(sentence), 1, setting, 5)
        return ", ".join(f"{link.relation} {link.target}" for link in links)

    def status(value):
        stated = statuses.parse_status(inline(value), 1)
        return stated.status or ("unclear" if stated.word else "none")

    def record(*paragraphs):
        """The status of a record with this text."""
        entries = workspace.write({"adr/0001-a.md": "\n\n".join(paragraphs) + "\n"}).entries()
        return entries["0001-a"].status or ("unclear" if entries["0001-a"].unclear else "none")

    def left_out(files):
        """Which of these files are no entries, beside two plain records."""
        files = {"0001-a.md": RECORD, "0002-b.md": RECORD.replace(" A", " B"), **files}
        workspace.write({f"adr/{name}": f"{text}\n" for name, text in files.items()})
        published = {entry.source for entry in workspace.load().knowledge.entries.values()}
        return [name for name in files if f"adr/{name}" not in published]

    def no_incident(files):
        """Which of these files are no entries, beside an incident."""
        files = {"2026-02-01-a.md": OUTAGE, **files}
        workspace.write({f"incidents/{name}": f"{text}\n" for name, text in files.items()})
        published = workspace.load(also=("incidents",)).knowledge.entries.values()
        sources = {entry.source for entry in published}
        return [name for name in files if f"incidents/{name}" not in sources]

    def signs_in(*paragraphs):
        shown = signs.signs_of(Document("\n\n".join(("# A", *paragraphs))))
        return [name for name, shows in shown._asdict().items() if shows]

    return {
        "summary": lambda *paragraphs: (
            Document("\n\n".join(paragraphs)).body(lead=decision_of).lead
        ),
        "read": read,
        "status": status,
        "record": record,
        "left_out": left_out,
        "signs": signs_in,
        "no_incident": no_incident,
        "RECORD": RECORD,
        "OUTAGE": OUTAGE,
    }


def failures(rule, workspace):
    tokens._word.cache_clear()
    test = doctest.DocTestParser().get_doctest(rule.__doc__, helpers(workspace), "", None, None)
    assert test.examples
    report = []
    doctest.DocTestRunner().run(test, out=report.append)
    tokens._word.cache_clear()
    return "".join(report)


@pytest.mark.parametrize(
    ("module", "name", "rule"), RULES, ids=[rule.__name__ for *_, rule in RULES]
)
def test_a_rule_decides_its_example(workspace, monkeypatch, module, name, rule):
    assert inspect.getdoc(rule).partition("\n")[0].endswith(".")
    assert failures(rule, workspace) == ""
    off = [(lambda *_: False) if each is rule else each for each in getattr(module, name)]
    monkeypatch.setattr(module, name, off)
    assert "Got:" in failures(rule, workspace)
