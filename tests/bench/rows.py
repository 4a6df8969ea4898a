"""Each row of the table: what is measured, what it must reach, and the target."""

import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import stores
from builds import KNOWSITE, OURS
from measure import CommandFailed
from peers import HUGO

_WHEN_BRIEF = 3  # times the rounds, for short work, whose times scatter most
_RFCS = "rust-lang/rfcs", "354518a8c9025f40be6f730452c1bfe71a12dc22"
_ADRS = "alphagov/govuk-infrastructure", "d9b7454f26061e8af95753fa688cdf3d86a6c3ee"
_UNRANKED = "9740b47"  # the last release whose `changes` gave only links
_SHAPES = (
    ("{:,} typical entries", stores.typical, 10_000),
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
    target: float | None = None

    @property
    def missed(self):
        return self.must is not None and self.value > self.must


def large(bench):
    work, store = _typical(bench, 10_000)
    yield Figure(work, bench.compare(work, store, bench.repeat), f"× {HUGO}", must=0.9, target=0.7)
    yield Figure(work, bench.summary(work).memory / 1e9, "GB in all processes", must=0.8)


def small(bench):
    work, store = _typical(bench, 1_000)
    ratio = bench.compare(work, store, bench.repeat * _WHEN_BRIEF)
    yield Figure(work, ratio, f"× {HUGO}", must=1.3, target=0.9)


def rfcs(bench):
    yield _real(bench, *_RFCS, bench.repeat)._replace(must=1.15, target=0.9)


def adrs(bench):
    yield _real(bench, *_ADRS, bench.repeat * _WHEN_BRIEF)


def joined(bench):
    count = bench.size(300)
    work, site = f"Joining a Material site of {count:,} pages", bench.store(stores.team_site, count)

    def seconds(program, config, warm_up):
        command = [sys.executable, "-m", "mkdocs", "build", "-f", config, "-d", bench.site]
        return bench.run(work, program, [command], site, bench.site, warm_up=warm_up).seconds

    ratios = [
        seconds(OURS, "mkdocs.yml", warm_up) / seconds("The site alone", "alone.yml", warm_up)
        for warm_up in [True] + [False] * bench.repeat
    ]
    yield Figure(work, median(ratios[1:]), "× the site's own build", target=1.25)


def check(bench):
    cold = _cold_seconds(bench)
    work, store = f"`check`, {bench.size(10_000):,} entries", _typical(bench, 10_000)[1]
    for _ in range(bench.repeat):
        bench.run(work, OURS, [[KNOWSITE, "check", store]], bench.folder)
    yield Figure(work, bench.summary(work).seconds / cold, "× our cold build", target=0.25)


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
        yield Figure(work, median(sizes) / 1e3, f"KB, median of {len(sizes)}", must=300)
        yield Figure(work, max(sizes) / 1e3, "KB at most")


def shapes(bench):
    for name, shape, full in _SHAPES:
        tenth, whole = (
            bench.build(name.format(count), bench.store(shape, count), "--on-private", "withhold")
            for count in (bench.size(full // 10), bench.size(full))
        )
        work = name.format(bench.size(full))
        yield Figure(work, whole.seconds / tenth.seconds, "× the time of a tenth", must=_IN_STEP)
        yield Figure(work, whole.memory / tenth.memory, "× the memory of a tenth", must=_IN_STEP)


def log(bench):
    count = bench.size(5_000)
    tenth, whole, files = (
        bench.build(f"{size:,} records, {name}", bench.store(shape, size)).seconds
        for name, shape, size in (
            ("in one log", stores.one_log, bench.size(500)),
            ("in one log", stores.one_log, count),
            ("as files", stores.log_as_files, count),
        )
    )
    work = f"One log of {count:,} records"
    yield Figure(work, whole / tenth, "× the time of a tenth", must=_IN_STEP)
    yield Figure(work, whole / files, "× as many files", must=1.5)


def changes(bench):
    count = bench.size(1_000)
    work, store = (
        f"`changes`, {count:,} records and {50 * count:,} files",
        bench.store(stores.with_code, count),
    )
    released = bench.tools / _UNRANKED / "bin"
    if not (released / "knowsite").exists():
        source = f"git+{Path(__file__).parents[2].resolve().as_uri()}@{_UNRANKED}"
        subprocess.run([sys.executable, "-m", "venv", released.parent], check=True)
        subprocess.run([released / "pip", "install", "-q", source], check=True)
    writer = stores.Writer(seed=2)
    added = {f"src/part{n}/new.py": writer.sentences(40).replace(". ", "\n") for n in range(20)}
    stores.write(added, store)

    def seconds(program, command):
        return bench.run(work, program, [[command, "changes", "HEAD"]], store).seconds

    ratios = [
        seconds(OURS, KNOWSITE) / seconds(_UNRANKED, released / "knowsite")
        for _ in range(bench.repeat + 1)
    ]
    yield Figure(work, median(ratios[1:]), f"× {_UNRANKED}", must=1.5)


def fetch(bench):
    from knowsite.config.mkdocs_file import load_project
    from knowsite.pipeline import members

    def seconds(work):
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    def git_fetch():
        for clone in clones:
            subprocess.run(["git", "fetch", "-q"], cwd=clone, check=True)

    urls = [bench.store(stores.typical, 20 + number).as_uri() for number in range(20)]
    with tempfile.TemporaryDirectory() as folder:
        config = {"plugins": [{"knowsite": {"sources": [{"url": url} for url in urls]}}]}
        Path(folder, "mkdocs.yml").write_text(json.dumps(config))
        clones = [Path(folder, str(number)) for number in range(len(urls))]
        for url, clone in zip(urls, clones, strict=True):
            subprocess.run(["git", "clone", "-q", url, clone], check=True)
        ours = partial(members.fetch, load_project(Path(folder)), lambda text: None)
        ours()
        ratios = [seconds(ours) / seconds(git_fetch) for _ in range(bench.repeat * _WHEN_BRIEF)]
    work = "Fetching 20 members with nothing new"
    yield Figure(work, median(ratios), "× one `git fetch` for each", must=1.5)


def _real(bench, name, commit, repeat):
    repository = bench.checkout(name, commit)
    listed = subprocess.check_output([KNOWSITE, "list", "--format", "json"], cwd=repository)
    records = [repository / entry["source"] for entry in json.loads(listed)["entries"]]
    work = f"Cold build, {name}: {len(records):,} records"
    return Figure(work, bench.compare(work, repository, repeat, records), f"× {HUGO}")


def _typical(bench, full):
    count = bench.size(full)
    return f"Cold build, {count:,} entries", bench.store(stores.typical, count)


def _cold_seconds(bench):
    """Of the typical store, which other rows are measured against."""
    work, store = _typical(bench, 10_000)
    while len(bench.runs[work, OURS]) < bench.repeat:
        bench.build(work, store)
    return bench.summary(work).seconds


USUAL = {row.__name__: row for row in (large, small, rfcs, adrs, search, shapes)}
# Each of these times one feature, and runs when it is named.
ROWS = USUAL | {row.__name__: row for row in (joined, check, log, changes, fetch)}
