"""What a page hides, no other output shows; and what it shows, every other output has.

Each seed deals every way of hiding, in every place, over the entries of a project.
"""

import asyncio
import itertools
import json
import random
import re

import pytest
from mcp import Client

import knowsite
from knowsite.cli.mcp_server import make_server
from knowsite.config.mkdocs_file import load_project
from knowsite.pipeline.live import Live

# In these, HIDDEN and SHOWN each become a word that stands nowhere else.
IN_A_LINE = (
    "<!-- HIDDEN -->",
    "<!--HIDDEN `HIDDEN` [HIDDEN](HIDDEN.md)-->",
    "<span hidden>HIDDEN</span>",
    '<span style="display: none">HIDDEN **HIDDEN**</span>',
    '<span data-note="HIDDEN">SHOWN</span>',
    "{% comment %}HIDDEN{% endcomment %}",
    "[SHOWN](HIDDEN.md)",
    "![a picture](HIDDEN.png)",
)
PLACES = (
    "SHOWN @ SHOWN.",
    "SHOWN\nSHOWN @\nSHOWN.",
    "### SHOWN @",
    "- SHOWN @\n    - SHOWN @ SHOWN",
    "- [x] SHOWN @",
    "> SHOWN @ SHOWN",
    "> [!NOTE]\n> SHOWN @",
    "**SHOWN @ SHOWN** and `SHOWN` @ `SHOWN`",
    "| SHOWN @ | b |\n|---|---|\n| SHOWN | @ SHOWN |",
    "<details><summary>SHOWN</summary>\n\nSHOWN @\n\n</details>",
)
BLOCKS = (
    "<!--\nHIDDEN\n\n## HIDDEN\n\n```\nHIDDEN\n```\n-->",
    "SHOWN <!-- HIDDEN\nHIDDEN --> SHOWN.",
    "- SHOWN\n  <!-- HIDDEN -->\n- SHOWN",
    "<div>SHOWN<!-- HIDDEN --></div>",
    "SHOWN[^a].\n\n[^a]: SHOWN <!-- HIDDEN -->",
    "| a | b |\n|---|---|\nthe ` key | SHOWN <!-- HIDDEN -->\nthe ` key again | SHOWN",
    "<div hidden>HIDDEN</div>",
    "<div hidden>\n\n## HIDDEN\n\n- HIDDEN\n\n</div>",
    '<p style="visibility:hidden">HIDDEN</p>',
    "| a | b |\n|---|---|\n| SHOWN | SHOWN | HIDDEN |",
    "[//]: # (HIDDEN)",
    '[HIDDEN]: <> "HIDDEN"',
    "[HIDDEN]: https://example.org/HIDDEN",
    "[SHOWN][gone].\n\n[gone]: HIDDEN.md",
    "{% comment %}\nHIDDEN\n\n- HIDDEN\n{% endcomment %}",
    "`<!-- SHOWN -->`\n\n```html\n<!-- SHOWN -->\n```",
)
# GitHub hides these, but MkDocs shows them.
FOOTNOTES = ("[^HIDDEN]: HIDDEN", "SHOWN <span hidden>HIDDEN[^b]</span>\n\n[^b]: HIDDEN")
# MkDocs hides these, but GitHub shows them.
MKDOCS = (
    "<table>\n    <tr><td>SHOWN</td></tr>\n\n    <!-- <tr><td>HIDDEN</td></tr> -->\n</table>",
    "SHOWN\n[//]: # (HIDDEN HIDDEN)",
    "[SHOWN][one].\n[one]: https://example.org/\n[two]: https://example.org/HIDDEN",
    "[//]: # (a (b) HIDDEN)",
    "SHOWN\n\nHIDDEN **HIDDEN**\n{: hidden }",
    'HIDDEN\n{: style="display:none" }',
    "<p hidden>\n\nHIDDEN\n\n</p>",
    "<template>\n\nHIDDEN ![HIDDEN](a.png)\n\n</template>",
    "<template>\n\n![HIDDEN](https://example.org/HIDDEN.png)\n\n</template>",
    "![HIDDEN](https://example.org/HIDDEN.png)\n{: hidden }",
    "<?php echo HIDDEN; ?>",
    "<?xml\nHIDDEN\nHIDDEN\n?>",
    "<![CDATA[ HIDDEN ]]>",
    "<script>\nHIDDEN\n</script>",
    "<article hidden>\n\nHIDDEN\n\n</article>",
    "[](HIDDEN HIDDEN)",
    # These it shows, though in other words than comrak's.
    "SHOWN [SHOWN]({{ base }}/a.md) and <path/to/file>.\n[//]: # (HIDDEN)",
    '!!! note inline end "SHOWN"\n\n    SHOWN.[^ops]\n\n[//]: # (a (b) c)\n\n[^ops]: Words.',
    "SHOWN `<?php SHOWN ?>` and Class<?> and a <? SHOWN",
    "SHOWN List<T> and no <style> tags, :smile: SHOWN {: .wide }",
)
MDX = ("{/* HIDDEN */}", "{/*\nHIDDEN\n\n## HIDDEN\n*/}", "import HIDDEN from './HIDDEN'")
OBSIDIAN = ("%%HIDDEN%%", "%%\nHIDDEN\n\n- HIDDEN\n%%")


def everywhere(ways):
    return [place.replace("@", way) for place in PLACES for way in ways]


RECORD = (
    "# Rule {n} <!-- HIDDEN -->\n\n- Status: accepted <!-- HIDDEN -->\n- Date: 2026-11-01\n\n{body}"
)
FRONT_MATTER = "---\ntitle: Rule {n}\nstatus: accepted\ndate: 2026-11-01\n# HIDDEN\n---\n{body}"
# For each kind of file: its name, its frame, and the pieces that only it hides.
KINDS = (
    ("docs/adr/{n:04}-a.md", RECORD, FOOTNOTES),
    ("docs/adr/{n:04}-a.mdx", FRONT_MATTER, [*everywhere(MDX[:1]), *MDX]),
    ("vault/decisions/{n:04}-a.md", RECORD, [*everywhere(OBSIDIAN[:1]), *OBSIDIAN]),
    (".ai/decisions/{n:04}-a.md", FRONT_MATTER, FOOTNOTES),
)
CONFIGURATION = """\
site_name: Rules
docs_dir: pages
markdown_extensions: [attr_list, footnotes]
plugins:
  - knowsite:
      mount: ""
      sources: [docs/adr, vault/decisions, .ai, .lore, METAPATTERNS.md,
                {path: for-mkdocs, markdown: mkdocs}]
"""
EVIDENCE = "**Evidence:**\n1. Builder (2026-11-01): SHOWN <!-- HIDDEN -->\n"
PIECES_IN_AN_ENTRY = 14


class Project:
    def __init__(self, seed):
        self._random, self._numbers = random.Random(seed), itertools.count(1)
        self.files = {
            "mkdocs.yml": CONFIGURATION,
            "pages/a.md": "# A",
            "vault/.obsidian/app.json": "{}",
        }
        self.shown = {}  # by an entry's file; the first word opens its summary
        common = everywhere(IN_A_LINE)
        self._random.shuffle(common)
        for at, (name, frame, own) in enumerate(KINDS):
            self._deal(name, frame, [*common[at :: len(KINDS)], *BLOCKS, *own])
        # Not in every place: MkDocs reads no Markdown inside HTML.
        in_a_paragraph = [place.replace("@", way) for place in PLACES[:3] for way in IN_A_LINE[:6]]
        self._deal("for-mkdocs/{n:04}-a.md", RECORD, [*in_a_paragraph, *BLOCKS, *MKDOCS])
        bullet = f"- [DEC-2026-11-01-aaaa] {self._sentence()}\n"
        self._add(".lore/_global/DECISIONS.md", bullet)
        more = "\n\nAnd so on.\n\n".join(self._random.sample(BLOCKS, 6))
        pattern = f"## APP-SUCCESS-001: Rule\n\n**Pattern:** {self._sentence()}\n\n{more}\n"
        self._add("METAPATTERNS.md", f"# Patterns\n\n{pattern}\n{EVIDENCE}")

    def _deal(self, name, frame, pieces):
        self._random.shuffle(pieces)
        for start in range(0, len(pieces), PIECES_IN_AN_ENTRY):
            some = pieces[start : start + PIECES_IN_AN_ENTRY]
            body = "\n\nAnd so on.\n\n".join([self._sentence(), "## More", *some])
            n = next(self._numbers)
            self._add(name.format(n=n), frame.format(n=n, body=f"{body}\n"))

    def _sentence(self):
        return f"We use SHOWN {self._random.choice(IN_A_LINE)} for it."

    def _add(self, name, text):
        def word(found):
            return found[0].lower() + "".join(self._random.choices("bcdfghjklmnpqrtvwxz", k=7))

        self.files[name] = re.sub("HIDDEN|SHOWN", word, text)
        self.shown[name] = words("shown", self.files[name])


def words(kind, text):
    return re.findall(rf"{kind}[bcdfghjklmnpqrtvwxz]{{7}}", text, re.I)


def check(output, text, wanted=()):
    assert words("hidden", text) == [], output
    assert [word for word in wanted if word not in text] == [], output


def text_of_files(files):
    return b"\n".join(files).decode(errors="replace")


async def mcp_answers(root, sources):
    live = Live(lambda: load_project(root))
    async with Client(make_server(live)) as client:
        calls = [("show", {"id": source}) for source in sources]
        calls += [("brief", {}), ("list", {}), ("search", {"query": "we use"})]
        return [(await client.call_tool(*call)).content[0].text for call in calls]


@pytest.mark.parametrize("seed", [1, 2])
def test_every_output_has_what_the_page_shows_and_nothing_that_it_hides(workspace, seed):
    project = Project(seed)
    everything = [word for shown in project.shown.values() for word in shown]
    summaries = [shown[0] for shown in project.shown.values()]
    workspace.write(project.files).build("--site-url", "https://example.org/")

    site = workspace.site_bytes()
    for name, data in site.items():
        check(name, text_of_files([data]))
    for part in ("search-index/words.", "search-index/places.", "search-index/cards."):
        check(part, text_of_files(v for k, v in site.items() if part in k), everything)
    for name in ("feed.xml", "llms.txt", "entries.json"):
        check(name, workspace.page(name), summaries)

    assert workspace.knowsite("export", "-o", "../out").code == 0
    exported = [path for path in (workspace.root.parent / "out").rglob("*") if path.is_file()]
    check("export", text_of_files(path.read_bytes() for path in exported), everything)

    entries = knowsite.load(workspace.root).entries
    assert {entry.source for entry in entries} == set(project.shown)
    *shows, brief, listed, found = asyncio.run(mcp_answers(workspace.root, [e.id for e in entries]))
    check("MCP", brief + listed + found, summaries)
    for entry, show in zip(entries, shows, strict=True):
        shown = project.shown[entry.source]
        check(f"page of {entry.source}", workspace.page(entry.url), shown)
        check(f"twin of {entry.source}", workspace.page(f"{entry.url}index.md"), shown)
        check(f"API for {entry.source}", entry.body, shown)
        check(f"MCP for {entry.source}", show, shown)

    one = random.Random(seed).choice(entries)
    for form in ("text", "json"):
        show = workspace.knowsite("show", one.id, "--format", form).out
        check("show", show, project.shown[one.source])
        brief = workspace.knowsite("brief", "--budget", "100000", "--format", form).out
        check("brief", brief, everything if form == "json" else summaries)
    brief = workspace.knowsite("brief", "--query", one.id).out
    check("brief with a query", brief, project.shown[one.source])
    hidden = words("hidden", "".join(project.files.values()))
    query = " ".join(random.Random(seed).sample(hidden, 10))
    assert json.loads(workspace.knowsite("search", query, "--format", "json").out)["total"] == 0
