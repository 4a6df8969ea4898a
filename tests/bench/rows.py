"""Each row of the table: what is measured, what it must reach, and the aim."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import stores
from builds import KNOWSITE, OURS
from measure import CommandFailed, Run
from peers import HUGO, MATERIAL, ZENSICAL, hugo_on
from preview import save_times

_WHEN_BRIEF = 3  # times the rounds, for short work, whose times scatter most
_AROUND_THE_LARGE = 3  # builds of a tenth, before it and again after it
_EXAMPLE = Path(__file__).resolve().parents[2] / "site-example"
_SHAPES = (
    ("One chain of {:,} entries", stores.one_chain, 5_000),
    ("One entry with {:,} backlinks", stores.one_hub, 5_000),
    ("One tag on {:,} entries", stores.one_tag, 10_000),
    ("One `.lore` file of {:,} bullets", stores.one_lore_file, 50_000),
    ("{:,} near-identical entries", stores.near_identical, 10_000),
    ("{:,} entries and half as many private", stores.with_private, 10_000),
)
# Ten times the input may cost this many times the time or memory.
_IN_STEP = 12


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    must: float | None = None  # upper limits
    aim: float | None = None

    @property
    def missed(self):
        return self.must is not None and self.value > self.must


def build(bench):
    work, store = _typical(bench, 10_000)
    ratio = bench.compare(work, store, [HUGO], bench.repeat * 2)[HUGO]
    yield Figure(work, ratio, f"× {HUGO.name}", must=0.85, aim=0.5)
    run = bench.summary(work)
    yield Figure(work, run.output / bench.size(10_000) / 1e3, "KB an entry")
    yield Figure(work, run.memory / 1e9, "GB in all processes", must=0.8, aim=0.5)


def real(bench):
    if not (repository := bench.repository):
        print("The row `real` needs --repository, and is left out.", file=sys.stderr)
        return
    listed = subprocess.check_output([KNOWSITE, "list", "--format", "json"], cwd=repository)
    records = [repository / entry["source"] for entry in json.loads(listed)["entries"]]
    work, peer = f"Cold build, {repository.name}: {len(records):,} records", hugo_on(records)
    asked = f"`why`, {repository.name}"
    ask = partial(bench.run, asked, OURS, [[KNOWSITE, "why", "README.md"]], repository)
    ratio = bench.compare(work, repository, [peer], bench.repeat * _WHEN_BRIEF, also=ask)[peer]
    yield Figure(work, ratio, f"× {peer.name}", must=1.1, aim=0.7)
    share = bench.summary(asked).seconds / bench.summary(work).seconds
    yield Figure(asked, share, "× our cold build", must=0.12, aim=0.05)


def small(bench):
    work, store = _typical(bench, 1_000)
    ratios = bench.compare(work, store, [HUGO, MATERIAL, ZENSICAL], bench.repeat)
    yield Figure(work, ratios[MATERIAL], "× Material", must=0.5)
    yield Figure(work, ratios[HUGO], f"× {HUGO.name}", aim=1.0)
    yield Figure(work, ratios[ZENSICAL], "× Zensical")


def slow_peers(bench):
    work, store = _typical(bench, 10_000)
    for peer, ratio in bench.compare(work, store, [MATERIAL, ZENSICAL], 1).items():
        yield Figure(work, ratio, f"× {peer.name}", must=1.0)


def joined(bench):
    count = bench.size(300)
    work, site = f"Joining a Material site of {count:,} pages", bench.store(stores.team_site, count)

    def seconds(program, config, warm_up):
        command = [sys.executable, "-m", "mkdocs", "build", "-f", config, "-d", bench.site]
        return bench.run(work, program, [command], site, bench.site, warm_up=warm_up).seconds

    ratios = [
        seconds(OURS, "mkdocs.yml", warm_up) / seconds("The site alone", "alone.yml", warm_up)
        for warm_up in [True] + [False] * bench.repeat * _WHEN_BRIEF
    ]
    yield Figure(work, median(ratios[1:]), "× the site's own build", must=1.25)


def discovery(bench):
    count = bench.size(100_000)
    script, repository = (
        Path(__file__).with_name("discovery.py"),
        bench.store(stores.monorepo, count),
    )
    runs = [
        subprocess.check_output([sys.executable, script, repository])
        for _ in range(bench.repeat * _WHEN_BRIEF)
    ]
    ratio = median(float(found) / float(listed) for found, listed in map(bytes.split, runs))
    yield Figure(f"Discovery among {count:,} files", ratio, "× listing them", must=3)


def code_links(bench):
    from code_links import CONFIG, GREPS, repository

    entries = bench.size(1_000)
    work = f"Links to code, {50 * entries:,} files and {entries:,} entries"
    root = repository(bench.folder / "stores", 50 * entries, entries)
    stale, alone = [KNOWSITE, "stale", "--format", "json"], "Without `find_code`"
    for warm_up in [True] + [False] * bench.repeat:
        for program, command in (*GREPS.items(), (alone, stale), (OURS, stale)):
            (root / "mkdocs.yml").write_text(CONFIG.format(program == OURS))
            bench.run(work, program, [command], root, warm_up=warm_up)
    if len(json.loads(subprocess.check_output(stale, cwd=root))["attention"]) < entries // 20:
        raise CommandFailed("the deleted files were not all found")
    added = bench.summary(work).seconds - bench.summary(work, alone).seconds
    for grep, must in zip(GREPS, (5, None), strict=True):
        yield Figure(work, added / bench.summary(work, grep).seconds, f"× {grep}", must=must)
    yield Figure(work, bench.summary(work).memory / 1e6, "MB in all processes", must=500)


def check(bench):
    cold = _cold_seconds(bench)
    work, store = f"`check`, {bench.size(10_000):,} entries", _typical(bench, 10_000)[1]
    for _ in range(bench.repeat):
        bench.run(work, OURS, [[KNOWSITE, "check", store]], bench.folder)
    yield Figure(work, bench.summary(work).seconds / cold, "× our cold build", must=0.25, aim=0.1)


def serve(bench):
    cold, store = _typical(bench, 10_000)
    work, shares = f"Save one entry under `serve`, {bench.size(10_000):,} entries", []
    if not bench.runs[cold, OURS]:
        bench.build(cold, store, warm_up=True)
    for seconds in save_times(store, bench.repeat):
        bench.runs[work, OURS].append(Run(seconds, 0))
        shares.append(seconds / bench.build(cold, store).seconds)
    yield Figure(work, median(shares), "× our cold build", must=0.05, aim=0.02)


def ask(bench):
    work, store = _typical(bench, 100)
    bench.build(work, store, warm_up=True)
    entry = json.loads((bench.site / "entries.json").read_bytes())["entries"][0]
    arguments = {"show": entry["id"], "why": "src/a.py", "search": entry["title"]}
    shares = {command: [] for command in arguments}
    for warm_up in [True] + [False] * bench.repeat * _WHEN_BRIEF:
        cold = bench.build(work, store, warm_up=warm_up).seconds
        for command, argument in arguments.items():
            asked = f"`{command}`, {bench.size(100):,} entries"
            run = bench.run(asked, OURS, [[KNOWSITE, command, argument]], store, warm_up=warm_up)
            shares[command].append(run.seconds / cold)
    for command, each in shares.items():
        asked = f"`{command}`, {bench.size(100):,} entries"
        yield Figure(asked, median(each[1:]), "× our cold build", must=1 / 3)


def mcp(bench):
    from agent import call_times

    cold, store = _cold_seconds(bench), _typical(bench, 10_000)[1]
    listed = subprocess.check_output([KNOWSITE, "list", "--format", "json"], cwd=store)
    warm, edited = call_times(store, json.loads(listed)["entries"][0], bench.repeat)
    entries = f"{bench.size(10_000):,} entries"
    for tool, seconds in warm.items():
        bench.runs[f"A warm `{tool}` over MCP, {entries}", OURS] = [Run(seconds, 0)]
    slowest = max(warm.values()) / cold
    yield Figure(f"The slowest warm MCP call, {entries}", slowest, "× our cold build", must=0.02)
    yield Figure(f"An MCP call after an edit, {entries}", edited / cold, "× our cold build")


def large(bench):
    tenth, (work, store) = _typical(bench, 10_000), _typical(bench, 100_000)
    around = [bench.build(*tenth).seconds for _ in range(_AROUND_THE_LARGE)]
    for file in store.rglob("*.md"):  # into the system's cache, as rounds do for the other rows
        file.read_bytes()
    run = bench.build(work, store)
    around += (bench.build(*tenth).seconds for _ in range(_AROUND_THE_LARGE))
    cold = median(around)
    yield Figure(work, run.seconds / cold, "× our time for a tenth", must=11.5, aim=10)
    yield Figure(work, run.memory / 1e9, "GB in all processes", must=2.6, aim=2)


def search(bench):
    from first_search import mistyped, queries, search_bytes

    bench.build(*_typical(bench, 10_000))
    entries = json.loads((bench.site / "entries.json").read_bytes())["entries"]
    typed = queries(entries, 9)
    for kind, candidates, saying in (
        ("of two words", typed, ""),
        ("with a typo", map(mistyped, typed), "Showing results for"),
    ):
        sizes = search_bytes(bench.site, candidates, 9, saying).values()
        if not sizes:
            raise CommandFailed(f"no search {kind} found ten results")
        work = f"First search {kind}, {len(entries):,} entries"
        yield Figure(work, median(sizes) / 1e3, f"KB, median of {len(sizes)}", must=1000, aim=300)
        yield Figure(work, max(sizes) / 1e3, "KB at most", must=1000, aim=300)


def imports(_bench):
    for arguments in (["--help"], ["why", "README.md"]):
        command = [sys.executable, "-X", "importtime", KNOWSITE, *arguments]
        done = subprocess.run(command, cwd=_EXAMPLE, capture_output=True, text=True)
        if done.returncode:
            raise CommandFailed(f"knowsite {arguments[0]} exited with {done.returncode}")
        modules = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines()]
        count = sum(module.partition(".")[0] == "mkdocs" for module in modules)
        yield Figure(f"`{arguments[0]}` on the example", count, "modules of MkDocs", must=0)


def shapes(bench):
    for name, shape, full in _SHAPES:
        tenth, whole = (
            bench.build(name.format(count), bench.store(shape, count), "--on-private", "withhold")
            for count in (bench.size(full // 10), bench.size(full))
        )
        work = name.format(bench.size(full))
        yield Figure(work, whole.seconds / tenth.seconds, "× the time of a tenth", must=_IN_STEP)
        yield Figure(work, whole.memory / tenth.memory, "× the memory of a tenth", must=_IN_STEP)


def _typical(bench, full):
    count = bench.size(full)
    return f"Cold build, {count:,} entries", bench.store(stores.typical, count)


def _cold_seconds(bench):
    """Of the typical store, which other rows are measured against."""
    work, store = _typical(bench, 10_000)
    while len(bench.runs[work, OURS]) < bench.repeat:
        bench.build(work, store)
    return bench.summary(work).seconds


ROWS = {
    row.__name__.replace("_", "-"): row
    for row in (
        *(build, real, small, joined, discovery, check, serve, search, ask, mcp),
        *(code_links, imports, large, shapes, slow_peers),
    )
}
