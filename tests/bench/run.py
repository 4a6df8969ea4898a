"""Measures knowsite beside its peers, and prints each figure with its targets.

Exits with 1 when a row fails, or misses what it must reach.
"""

import argparse
import os
import platform
import sys
from pathlib import Path

import peers
from builds import Bench
from measure import CommandFailed
from rows import ROWS, USUAL


def main():
    options = _parse_arguments()
    bench = Bench(options.folder, options.scale, options.repeat)
    figures, failed = [], False
    for name in options.rows or USUAL:
        try:
            figures.extend(ROWS[name](bench))
        except CommandFailed as error:
            print(f"The row `{name}` failed: {error}", file=sys.stderr)
            failed = True
    _print_table(("Work", "Measured", "Must reach", "Target"), map(_figure_cells, figures))
    _print_table(
        ("Work", "Program", "Runs", "Seconds", "Peak memory", "Output"),
        (_run_cells(bench, *key) for key, runs in bench.runs.items() if runs),
    )
    machine = f"{len(os.sched_getaffinity(0))} cores ({platform.machine()})"
    print(", ".join([machine, f"Python {platform.python_version()}", *peers.versions(bench.tools)]))
    return int(failed or any(figure.missed for figure in figures))


def _parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"any of {', '.join(ROWS)} (default: the first {len(USUAL)})"
    parser.add_argument("rows", nargs="*", help=choices)
    parser.add_argument("--repeat", type=int, default=3, help="runs for each median (default: 3)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every store's size")
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path(__file__).parents[2] / ".bench",
        help="for peers, stores, checkouts and sites (default: .bench)",
    )
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(ROWS)}")
    if options.repeat < 1 or options.scale <= 0:
        parser.error("--repeat and --scale must be above 0")
    return options


def _figure_cells(figure):
    def verdict(limit):
        if limit is None:
            return ""
        return f"{limit:.4g}: {'met' if figure.value <= limit else '**missed**'}"

    value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    return figure.work, f"{value} {figure.unit}", verdict(figure.must), verdict(figure.target)


def _run_cells(bench, work, program):
    run = bench.summary(work, program)
    sizes = (f"{size / 1e6:,.0f} MB" if size else "" for size in (run.memory, run.output))
    return work, program, str(len(bench.runs[work, program])), f"{run.seconds:.2f}", *sizes


def _print_table(heads, rows):
    for cells in (heads, ["---"] * len(heads), *rows):
        print(f"| {' | '.join(cells)} |")
    print()


if __name__ == "__main__":
    sys.exit(main())
