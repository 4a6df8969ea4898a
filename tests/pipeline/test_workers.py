import os
import time

import pytest

from knowsite.diagnostics import KnowsiteError, UsageError
from knowsite.diagnostics.privacy import SECRET
from knowsite.pipeline.workers import parallel_map
from support import decision


@pytest.fixture(autouse=True)
def three_workers(monkeypatch):
    monkeypatch.setenv("KNOWSITE_WORKERS", "3")


def test_results_keep_their_order_across_processes():
    results = list(parallel_map(lambda n: (n, time.sleep(0.001) or os.getpid()), range(1000)))
    assert [n for n, _ in results] == list(range(1000))
    assert len({pid for _, pid in results} - {os.getpid()}) > 1


def test_new_workers_take_over_a_long_list(monkeypatch):
    monkeypatch.setattr("knowsite.pipeline.workers._BATCHES_A_ROUND", 7)
    results = list(parallel_map(lambda n: (n, os.getpid()), range(1000)))
    assert [n for n, _ in results] == list(range(1000))
    assert len({pid for _, pid in results}) > 3


def test_a_workers_error_reaches_the_caller():
    def work(n):
        if n == 700:
            raise UsageError("no such template")

    with pytest.raises(UsageError, match="no such template"):
        list(parallel_map(work, range(1000)))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(KnowsiteError, match="a worker was stopped"):
        list(parallel_map(lambda n: n == 700 and os._exit(1), range(1000)))


def test_the_site_is_the_same_with_any_number_of_workers(workspace, monkeypatch):
    for n in range(300):
        fields = {"supersedes": f"e{n - 1}"} if n % 3 else {"tags": f"[t{n % 7}]"}
        body = f"Word{n} [next](e{(n + 5) % 300}.md)\n\n```python\nlimit = {n % 50}\n```"
        workspace.write({f".ai/decisions/e{n}.md": decision(f"Entry {n}", body, **fields)})
    workspace.build()
    first = workspace.site_bytes()
    assert '<span class="mi">7</span>' in workspace.page("ai/e57/index.html")
    monkeypatch.setenv("KNOWSITE_WORKERS", "1")
    workspace.build()
    assert workspace.site_bytes() == first


def test_named_tuples_keep_their_types_across_processes():
    results = list(parallel_map(lambda n: SECRET.at("a.md", n, "text"), range(300)))
    assert (results[299].line, results[299].rule.name) == (299, "secret")
