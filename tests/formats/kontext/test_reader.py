from datetime import date

import pytest

DECISION = (
    "---\ntitle: Cents\nstatus: accepted\ndate: 2026-09-28\n{}\n---\n## Why\n\nBody.\n".format
)


def read(workspace, text, path=".ai/decisions/cents.md"):
    (entry,) = workspace.write({path: text}).entries().values()
    return entry


def test_front_matter(workspace):
    entry = read(
        workspace,
        "---\nid: money\nType: ADR\ntitle: Money: integer cents\nstatus: Approved  # by all\n"
        "decided: 2026-09-28\ndescription: No floats.\ntags: billing, vat\nscope: [**/*.py]\n"
        "commits: [0123456]\nauthor: Billing team\nchecked: 2026-10-02\nreview_by: 2027-01-01\n"
        "verify: make check\n---\n\n# Money\n\nBody.\n",
    )
    assert (entry.id, entry.kind, entry.title) == ("money", "decision", "Money: integer cents")
    assert (entry.status, entry.status_word, entry.summary) == (
        "accepted",
        "Approved",
        "No floats.",
    )
    assert (entry.date, entry.verified) == (date(2026, 9, 28), date(2026, 10, 2))
    assert (entry.tags, entry.paths) == (("billing", "vat"), ("**/*.py",))
    assert (entry.commits, entry.authors) == (("0123456",), ("Billing team",))
    assert (entry.review_by, entry.fields) == (date(2027, 1, 1), (("verify", "make check"),))
    assert (entry.line_of("paths"), entry.body.first_line, entry.body.text) == (9, 16, "Body.")


def test_fields_style(workspace):
    entry = read(
        workspace,
        "# 0007 — Orders\n\n**Status:** accepted\n**Date:** 2026-08-04\n**Tags:** db\n"
        "**Paths:** `src/**`, **/*.sql\n**Owner:** Core\n"
        '**Kontext metadata:** {"id": "orders", "origin": "cli"}\n\n## Context\nText.\n',
    )
    assert (entry.id, entry.title, entry.tags) == ("orders", "Orders", ("db",))
    assert (entry.paths, entry.owner) == (("src/**", "**/*.sql"), "Core")
    assert (entry.fields, entry.body.text) == ((("origin", "cli"),), "Context\nText.")


@pytest.mark.parametrize(
    ("written", "kind", "tags"),
    [
        ("gotcha", "learning", ("pitfall",)),
        ("note", "learning", ()),
        ("Guideline", "convention", ()),
        ("outage", "incident", ()),
        ("conventions", "convention", ()),
    ],
)
def test_kind_aliases(workspace, written, kind, tags):
    entry = read(workspace, DECISION(f"kind: {written}"))
    assert (entry.kind, entry.tags) == (kind, tags)


def test_custom_kinds_and_the_longest_folder(workspace):
    workspace.write({".ai/kontext.toml": '[store.kinds.runbook]\ndir = "learnings/ops"\n'})
    assert read(workspace, "# Restart\n", ".ai/learnings/ops/db/restart.md").kind == "runbook"


@pytest.mark.parametrize("reference", ["0010-money", "[0010]", "kx:0010-m", "10", "0010-money.md"])
def test_references(workspace, reference):
    workspace.write(
        {
            ".ai/decisions/0010-money.md": DECISION(""),
            ".ai/decisions/new.md": DECISION(f"supersedes: {reference}"),
        }
    )
    assert workspace.entries()["0010-money"].status == "superseded"


@pytest.mark.parametrize(
    ("text", "line", "rule"),
    [
        ("---\nstatus: accepted\ndate: 2026-01-01\n---\n## Why\n", 1, "missing-title"),
        ("---\ntitle: ''\nstatus: accepted\ndate: 2026-01-01\n---\n", 1, "missing-title"),
        (DECISION("kind: haiku"), 5, "unknown-kind"),
        (DECISION("").replace("status: accepted", "status:"), 1, "missing-status"),
        (DECISION("").replace("date: 2026-09-28", ""), 1, "missing-date"),
        (DECISION("").replace("accepted", "maybe"), 3, "unusual-status"),
        (DECISION("").replace("09-28", "09-31"), 4, "malformed-date"),
        (DECISION("review_by: soon"), 5, "malformed-date"),
        (DECISION("review_by: 2020-01-01"), 5, "early-review"),
        (DECISION("status: rejected"), 5, "repeated-field"),
        (DECISION("title: Other"), 5, "repeated-field"),
        (DECISION("") + "More.\n" * 79, 7, "long-entry"),
    ],
)
def test_findings(workspace, text, line, rule):
    read(workspace, text)
    assert workspace.findings() == [(".ai/decisions/cents.md", line, rule)]


@pytest.mark.parametrize(
    ("key", "settings", "lines"),
    [("", "", 78), ("generated: kontext", "", 200), ("", "[store]\nmax_body_lines = 0", 200)],
)
def test_entries_that_are_not_too_long(workspace, key, settings, lines):
    read(workspace.write({".ai/kontext.toml": settings}), DECISION(key) + "More.\n\n" * lines)
    assert workspace.findings() == []


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("decisions/template-engine.md", "skipped-entry"),
        ("decisions/0000-first.md", "skipped-entry"),
        ("notes/lost.md", "skipped-entry"),
        ("decisions/_draft.md", "not-an-entry"),
        ("decisions/saved.md.txt", "not-an-entry"),
        ("decisions/TEMPLATE.md", None),
        ("README.md", None),
    ],
)
def test_a_skipped_entry_is_reported(workspace, name, rule):
    workspace.write({f".ai/{name}": DECISION("")})
    assert read(workspace, DECISION("")).id == "cents"
    assert workspace.findings() == ([(f".ai/{name}", 1, rule)] if rule else [])


@pytest.mark.parametrize(
    ("kind", "passed", "verified"),
    [("read", "-", True), ("verify", "1", True), ("verify", "0", False), ("agent", "-", False)],
)
def test_confirmations(workspace, kind, passed, verified):
    log = (
        f"2026-11-20T23:59:00Z\tcents\t{kind}\tabc\tcore\t{passed}\t-\n"
        "not a line\n2026-10-01T08:00:00Z\tcents\tread\t-\tcore\t-\t-\n"
    )
    entry = read(workspace.write({".ai/confirmations.log": log}), DECISION(""))
    assert entry.verified == (date(2026, 11, 20) if verified else date(2026, 10, 1))
    assert workspace.findings() == [(".ai/confirmations.log", 2, "not-an-entry")]


def test_seat_addresses_never_become_fields(workspace):
    pointer = 'lore:\n  address: "seat:lore/calls.md"\n  position: "ops@core"'
    entry = read(workspace, DECISION(pointer))
    assert (entry.fields, entry.lore_positions) == ((), ("ops@core",))


def test_a_body_under_front_matter_keeps_its_own_words(workspace):
    body = "Symptom: the job hangs\nPath: it goes through the proxy\nFix: restart it\n"
    entry = read(workspace, f"---\ntitle: Hangs\n---\n{body}", ".ai/learnings/hangs.md")
    assert (entry.body.html, entry.paths) == (f"<p>{body.strip()}</p>\n", ())


def test_a_later_h1_is_not_the_title(workspace):
    entry = read(workspace, "---\ntitle: A\n---\nLead: one.\n\n# Big\n", ".ai/learnings/a.md")
    assert (entry.title, entry.body.text) == ("A", "Lead: one.\nBig")
