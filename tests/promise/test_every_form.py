"""Wherever a reader would take `Status: accepted`, the gate refuses both markings.

The forms are drawn at random, and the readers decide which of them count. So a form that a reader
learns later is covered as soon as it can be drawn here.
"""

import itertools
import os
import random

import pytest

from support import Workspace

SEEDS = range(int(os.environ.get("PROMISE_SEEDS", "3")))
FORMS = 250
NAMES = ["N", "N", "**N**", "__N__", "*N*", "`N`", "<b>N</b>", "<strong>N</strong>", "📌 N"]
VALUES = ["V", "V", "V", "**V**", "_V_", "`V`", "[V](#why)", "✅ V", "{V}", "<em>V</em>", '"V"']
VALUES += ["~~draft~~ V", ":lock: V", "[x] V", "draft → V", "V."]
REMARKS = [
    "",
    "",
    "",
    " (by the team)",
    " — since May",
    ", 2026-03-01",
    ". Ask the team.",
    " <!-- x -->",
]
REMARKS += [" on 2026-03-01", "; see below", " - agreed", " for now", " by the platform team"]
LINES = [
    *("N: V", "N : V", "N：V", "**N:** V", "**N: V**", "N:V", "N - V", "N — V", "N:\tV", "N V"),
    *("Date: 2026-03-01 · N: V", "N: V · Date: 2026-03-01", "Date: 2026-03-01 | N: V"),
    *("Owner: ops<br>N: V", "Date: 2026-03-01, N: V", "**Date:** 2026-03-01 **N:** V"),
    *("N: V\\", "N: V  ", "<p>N: V</p>", "<sub>N: V</sub>"),
]
MARKS = ["", "", "- ", "* ", "1. ", "> ", "> - ", "  - ", "    ", "\t", "- [x] "]
BLOCKS = [
    *("N:\nV", "N:\n\nV", "N:\n- V", "N\n: V", "- N:\n  - V", "- N:\n  V"),
    *("## N\n\nV", "### N\nV", "## N\n\n- V", "## N\n\n> V", "## 1. N\n\nV", "## N:\n\nV"),
    *("N\n------\n\nV", "## N: V", "<h2>N</h2>\n\nV", "## N\n\n    V", "## N\n\n!!! note\n\n    V"),
    *(
        "## N\n\n- [ ] draft\n- [x] V",
        "## N\n\nDate: 2026-03-01\n\nV",
        "## N\nV | Date: 2026-03-01",
    ),
    *("| N | V |\n|---|---|", "| | |\n|-|-|\n| N | V |", "| Field | Value |\n|-|-|\n| N: | V |"),
    *("| N | Date |\n|:-|-:|\n| V | 2026-03-01 |", "Date | N\n-|-\n2026-03-01 | V"),
    "| Date | 2026-03-01 | N | V |\n|-|-|-|-|",
    "| Version | Date | N |\n|-|-|-|\n| 1 | 2026-02-01 | draft |\n| 2 | 2026-03-01 | V |",
    "<table><tr><th>N</th><td>V</td></tr></table>",
    "<table>\n<tr>\n<th>N</th>\n<th>Date</th>\n</tr>\n<tr>\n<td>V</td>\n<td>2026-03-01</td>\n</tr>\n</table>",
    *("<dl><dt>N</dt><dd>V</dd></dl>", "<details><summary>N</summary>V</details>"),
    "![N](https://img.shields.io/badge/N-V-green)",
    "![][b]\n\n[b]: https://img.shields.io/badge/N-V-green",
    "[![N][b]][c]\n\n[b]: https://img.shields.io/badge/N-V-green\n[c]: https://example.org",
    "![](https://badgen.net/badge/N/V/green)",
]
IN_FRONT = ["N: V", "N:\n  - V", "N: [V]", "N: >\n  V", "N = V", "a: b: c\nN: V", "N:\n  V"]
PLACES = [
    "# Queue the jobs\n\nX\n\n## Context\n\nJobs pile up.\n",
    "# Queue the jobs\nX\n",
    "X\n\n# Queue the jobs\n\n## Decision\n\nUse a queue.\n",
    "# Queue the jobs\n\n- Deciders: ops\n- Team: core\nX\n",
    "# Queue the jobs\n\nJobs pile up at noon.\n\nX\n\n## Decision\n\nUse a queue.\n",
    "# Queue the jobs\n\n## Metadata\n\nX\n\n## Context\n\nJobs pile up.\n",
    "# Queue the jobs\n\n## Status\n\nX\n\n## Context\n\nJobs pile up.\n",
    "# Queue the jobs\n\n## Context\n\nJobs pile up.\n\nX\n",
    "# Queue the jobs\n\n## Context\n\nJobs pile up.\n\n---\n\nX\n",
    "# ADR 1\n\n## Queue the jobs\n\nX\n",
    "# Queue the jobs\n\n!!! info\n\n    X\n",
]


def draw_form(draw):
    """A function from a field's name and value to a whole file."""
    if draw.random() < 0.12:
        place, shape = draw.choice(["---\nX\n---\n# Queue\n", "+++\nX\n+++\n# Queue\n"]), IN_FRONT
        name = "N"
    else:
        lines = [draw.choice(MARKS) + line for line in LINES]
        place, shape, name = draw.choice(PLACES), draw.choice([lines, BLOCKS]), draw.choice(NAMES)
    block, value = draw.choice(shape), draw.choice(VALUES) + draw.choice(REMARKS)
    cased = draw.choice([str.lower, str.title, str.upper])
    text = place.replace(
        "X", block.replace("N", name).replace("V", "\1").replace("\1alue", "Value")
    )
    text = text.replace("\1ersion", "Version").replace("\1", value.replace("V", "\1"))
    return lambda key, word: text.replace("N", cased(key)).replace("\1", cased(word))


def published(folder, forms, key, word):
    files = {f"docs/adr/{n:04}-a.md": form(key, word) for n, form in forms.items()}
    files |= {f".ai/decisions/{n:04}-b.md": form(key, word) for n, form in forms.items()}
    entries = Workspace(folder).write(files).entries(on_private="withhold")
    return [(int(name[:4]), entry) for name, entry in entries.items()]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_marking_is_refused_in_every_form_that_gives_a_status(tmp_path, seed):
    draw = random.Random(seed)
    forms = {number: draw_form(draw) for number in range(1, FORMS)}
    stated = published(tmp_path / "status", forms, "status", "accepted")
    read = {number: forms[number] for number, entry in stated if entry.status == "accepted"}
    assert len(read) > FORMS // 3
    for key, word in (("taxonomy", "lore"), ("visibility", "private")):
        leaked = published(tmp_path / key, read, key, word)
        assert sorted({read[number](key, word) for number, _ in leaked}) == []


RST = {
    "names": ["N", "N", "**N**", "*N*", "``N``"],
    "values": [
        "V",
        "V",
        "**V**",
        "*V*",
        "``V``",
        "`V <#why>`_",
        ":term:`V`",
        ":del:`draft` V",
        "|v|",
    ],
    "blocks": [
        *(":N: V", ":N:\n   V", ":Date: 2026-03-01\n:N: V", ":N:\n   - V", "N: V", "**N:** V"),
        *("N\n   V", "- N: V", "* :N: V", "| N: V\n| Date: 2026-03-01", "   N: V", "N:\n\nV"),
        *("N\nUNDER\n\nV", "N\nUNDER\nV", "N\nUNDER\n\n- V", "N\nUNDER\n\n   V", "N: V\nUNDER"),
        *("N\nUNDER\n\n.. note:: V", ".. note::\n\n   :N: V", ".. N:: V", ".. adr::\n   :N: V"),
        *(".. meta::\n   :N: V", ".. container:: a\n\n   N: V", ".. sidebar:: About\n\n   :N: V"),
        *(".. list-table::\n\n   * - N\n     - V", ".. csv-table::\n   :delim: @\n\n   N@V"),
        ".. list-table::\n   :header-rows: 1\n\n   * - N\n     - Date\n   * - V\n     - 2026-03-01",
        "================ ===\nN\t\t V\nDate             2026-03-01\n================ ===",
        *(".. raw:: html\n\n   <p>N: V</p>", ".. image:: https://img.shields.io/badge/N-V-green"),
    ],
    "places": [
        "Queue\n=====\n\nX\n\nContext\n-------\n\nJobs pile up.\n",
        "X\n\n=====\nQueue\n=====\n\nDecision\n--------\n\nUse a queue.\n",
        "Queue\n=====\n\nJobs pile up at noon.\n\nX\n\nDecision\n--------\n\nUse a queue.\n",
        "Queue\n=====\n\nMetadata\n--------\n\nX\n\nContext\n-------\n\nJobs pile up.\n",
        "Queue\n=====\n\nStatus\n------\n\nX\n\nContext\n-------\n\nJobs pile up.\n",
        "Queue\n=====\n\nContext\n-------\n\nJobs pile up.\n\n----\n\nX\n",
    ],
    "file": "X\n.. |v| replace:: V\n",
}
ASCIIDOC = {
    "names": ["N", "N", "N", "*N*", "_N_", "`N`"],
    "values": [
        "V",
        "V",
        "*V*",
        "_V_",
        "`V`",
        "#V#",
        "link:#why[V]",
        "[.line-through]#draft# V",
        "{v}",
    ],
    "blocks": [
        *(":N: V", ":adr_N: V", ":page-N: V", ":N: \\\n  V", ":date: 2026-03-01\n:N: V", "N: V"),
        *(
            "N:: V",
            "N::\nV",
            "N::\n* V",
            "N::\n\n* V",
            "N;; V",
            "[horizontal]\nDate:: 2026-03-01\nN:: V",
        ),
        *("*N:* V +\n*Date:* 2026-03-01", "* N: V", ". N: V", "N:\n\nV", ".N\nV", "TIP: N: V"),
        *("== N\n\nV", "=== N\nV", "== N\n\n* V", "== N: V", "[discrete]\n== N\n\nV", "## N\n\nV"),
        *("== N\n\nTIP: V", "****\nN: V\n****", "====\nN:: V\n====", "____\nN: V\n____"),
        *("|===\n|N |V\n|===", "[cols=2]\n|===\nh|N\na|V\n|===", "[separator=@]\n,===\nN@V\n,==="),
        *("|===\n|N |Date\n\n|V |2026-03-01\n|===", "++++\n<p>N: V</p>\n++++"),
        *("ifndef::old[]\n:N: V\nendif::[]", "image:https://img.shields.io/badge/N-V-green[]"),
    ],
    "places": [
        "= Queue\nX\n\n== Context\n\nJobs pile up.\n",
        "= Queue\n\nX\n\n== Context\n\nJobs pile up.\n",
        "X\n\n= Queue\n\n== Decision\n\nUse a queue.\n",
        "== Queue\n\nJobs pile up at noon.\n\nX\n\n=== Decision\n\nUse a queue.\n",
        "= Queue\n\n== Metadata\n\nX\n\n== Context\n\nJobs pile up.\n",
        "= Queue\n\n== Status\n\nX\n\n== Context\n\nJobs pile up.\n",
        "= Queue\n\n== Context\n\nJobs pile up.\n\n'''\n\nX\n",
    ],
    "file": ":v: V\nX",
}
MARKUPS = {"rst": RST, "adoc": ASCIIDOC}


def draw_other_form(draw, markup, block, place):
    """The same, for one block in one place of another markup than Markdown."""
    name, value = draw.choice(markup["names"]), draw.choice(markup["values"])
    value += draw.choice([remark for remark in REMARKS if "<" not in remark])
    cased = draw.choice([str.lower, str.title, str.upper])
    stated = block.replace("UNDER", "-" * 70).replace("N", name).replace("V", value)
    text = markup["file"].replace("X", place.replace("X", stated)).replace("V", "\1")
    return lambda key, word: text.replace("N", cased(key)).replace("\1", cased(word))


@pytest.mark.parametrize("ending", MARKUPS)
@pytest.mark.parametrize("seed", SEEDS[::4])  # each covers every block in every place
def test_so_it_is_in_other_markup(tmp_path, seed, ending):
    draw, markup = random.Random(seed), MARKUPS[ending]
    pairs = itertools.product(markup["blocks"], markup["places"])
    forms = {number: draw_other_form(draw, markup, *pair) for number, pair in enumerate(pairs, 1)}

    def entries(forms, key, word):
        files = {f"docs/adr/{n:04}-a.{ending}": form(key, word) for n, form in forms.items()}
        return Workspace(tmp_path / key).write(files).entries(on_private="withhold").values()

    stated = entries(forms, "status", "accepted")
    read = {entry.number: forms[entry.number] for entry in stated if entry.status == "accepted"}
    assert len(read) > len(forms) // 3
    for key, word in (("taxonomy", "lore"), ("visibility", "private")):
        assert [read[entry.number](key, word) for entry in entries(read, key, word)] == []
