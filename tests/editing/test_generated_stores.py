"""The whole loop, on stores in many dialects and with awkward titles."""

import json
import random
import re
from difflib import ndiff

import pytest

from knowsite.formats.lore.reader import hash_of

HEADS = [
    "# {n}. {title}\n\nDate: {date}\n\n## Status\n\n{status}\n",
    "{title}\n=====\n\n* Status: {status}\n* Deciders: Ops\n* Date: {date}\n",
    "# ADR-{n:03}: {title}\n\n**Status:** {status}  \n**Date:** {date}  \n**Area:** web\n",
    "---\ntitle: {title}\nstatus: {status}  # ours\ndate: {date}\nticket: 'A-1'\n---\n",
    '---\nstatus: "{status}"\ndate: {date}\nsupersedes: []\n---\n\n# {title}\n',
    '+++\ntitle = "{title}"\nstatus = "{status}"\ndate = "{date}"\n+++\n',
    "# {title}\n\n| | |\n|---|---|\n| Date | {date} |\n| Status | {status} |\n| Supersedes | - |\n",
    "# {title}\n\n| Status | Date |\n|---|---|\n| {status} | {date} |\n",
    "# {title}\n\n<table>\n<tr><td>Status</td><td>{status}</td></tr>\n"
    "<tr><td>Date</td><td>{date}</td></tr>\n</table>\n",
    "# {title}\n\n> Status: {status} | Date: {date}\n",
    "# {title}\n\n## Date\n\n{date}\n\n## Status\n\n**{status}**\n",
]
PIECES = [
    *(
        "../../up",
        "a: b",
        "#12",
        "`code`",
        "<b>List<T></b>",
        "*star*",
        "[x](y.md)",
        "a | b",
        "東京",
    ),
    *('"said"', "it's", "{{ x }}", "$1 or $2", "50%", "a\\b", "&amp;", "naïve", "{#id}", "-- ok #"),
]
WORDS = ["queue", "cache", "label", "quota", "parcel", "ledger", "carrier", "refund", "shard"]


def make_store(chance):
    kind = chance.choice(["adr", "adr", "kontext", "lore"])
    head, files = chance.choice(HEADS), {}
    for n, word in enumerate(chance.sample(WORDS, 4), 1):
        title, date = f"Keep the {word}", f"2025-0{n}-1{n}"
        if kind == "lore":
            path = f".lore/scopes/{'ab'[n % 2]}/DECISIONS.md"
            line = f"- [DEC-{date}-{hash_of(title)}] {title} #added:{date}\n"
            files[path] = files.get(path, "# Decisions\n\n") + line
            continue
        own = head if chance.random() < 0.7 else chance.choice(HEADS)
        text = own.format(n=n, title=title, date=date, status=chance.choice(["Accepted", "active"]))
        folder = "docs/adr" if kind == "adr" else ".ai/decisions"
        files[f"{folder}/{n:04}-{word}.md"] = f"{text}\n## Decision\n\nA {word}{n} needs {word}s.\n"
    end, mark = chance.choice(["\n", "\r\n"]), chance.choice(["", "\ufeff"])
    return kind, {path: (mark + text.replace("\n", end)).encode() for path, text in files.items()}


def loaded(workspace):
    outcome = workspace.load()
    entries = {entry.id: entry for entry in outcome.knowledge.entries.values()}
    return outcome.knowledge, entries, {(d.path, d.rule.name) for d in outcome.diagnostics}


@pytest.mark.parametrize("seed", range(20))
def test_the_loop_gives_the_intended_entries_and_a_small_diff(workspace, seed):
    chance = random.Random(seed)
    kind, files = make_store(chance)
    _, before, findings = loaded(workspace.write(files))
    old, dropped, seen, _ = chance.sample(sorted(before), 4)
    title = " ".join(["Use", *chance.sample(WORDS if kind == "lore" else PIECES, 3)])

    results = [
        workspace.knowsite("new", title, "--supersedes", old, "--format", "json"),
        workspace.knowsite("mark", dropped, "deprecated"),
        workspace.knowsite("confirm", seen),
    ]

    assert [(result.code, result.err) for result in results] == [(0, "")] * 3
    knowledge, after, later_findings = loaded(workspace)
    new = after.pop(json.loads(results[0].out)["entries"][0]["id"])
    assert (new.title, new.status, str(new.date)) == (title, "accepted", "2026-12-01")
    assert knowledge.succession.superseded_by(after[old].url) == (new.url,)
    assert len(knowledge.succession.claims) == (1 if kind == "lore" else 2)
    assert (after[dropped].status, str(after[seen].verified)) == ("deprecated", "2026-12-01")
    assert later_findings == findings
    for name, entry in before.items():
        assert (after[name].title, after[name].date) == (entry.title, entry.date)
        assert after[name].body.html.split() == entry.body.html.split()
    changed = [
        line
        for path, data in files.items()
        for line in ndiff(
            *(d.decode().split("\n") for d in (data, (workspace.root / path).read_bytes()))
        )
        if line[0] in "+-"
    ]
    assert len(changed) <= 8
    assert len({line.endswith("\r") for line in changed}) == 1


REMARKS = [" (R)", ", R", "; R", " by R", " — R", ". R agreed", " on 2025-02-03 by R"]
STATUSES = ["Accepted", "active", "Experimental", "Draft → Accepted", "Signed off by the board"]


def with_remarks(chance):
    """A record whose every field has a remark, each with a word of its own."""
    words = (f"team{number}" for number in range(9))

    def remarked(value):
        return value + chance.choice(REMARKS).replace("R", next(words))

    head = chance.choice(HEADS)
    dated = next(line for line in head.split("\n") if "{date}" in line)
    if "date" in dated.replace("{date}", "").lower() and "{status}" not in dated:
        for name, day in (("Verified", "2025-06-01"), ("Review by", "2026-06-01")):
            name = name if "Date" in dated else name.lower().replace(" ", "_")
            line = re.sub(r"(?i)(?<!\{)date", name, dated).replace("{date}", remarked(day))
            head = head.replace(dated, f"{dated}\n{line}".replace("</tr>\n</table>", "</tr>"), 1)
    status, date = remarked(chance.choice(STATUSES)), remarked("2025-01-01")
    return head.format(n=1, title="Keep the queue", date=date, status=status)


@pytest.mark.parametrize("seed", range(20))
def test_no_edit_loses_a_remark(workspace, seed):
    chance = random.Random(seed)
    text, path = with_remarks(chance), "docs/adr/0001-queue.md"
    workspace.write({path: f"{text}\n## Decision\n\nJobs wait.\n"})
    retiring = chance.choice([("mark", "1", "deprecated"), ("new", "Next", "--supersedes", "1")])
    for command in (("confirm", "1"), retiring):
        result = workspace.knowsite(*command)
        assert result.code == 0, result.said
    after = (workspace.root / path).read_text()
    assert workspace.entries()["0001-queue"].retired
    assert [word for word in re.findall(r"team\d|board", text) if word not in after] == []
