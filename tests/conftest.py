import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from knowsite import workers
from support import TODAY_EPOCH, Workspace

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # With its defaults, the cycle collector takes a tenth of the tests' time.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def fixed_environment(monkeypatch):
    monkeypatch.setenv("OPENRIG_HOME", os.devnull)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", TODAY_EPOCH)
    monkeypatch.setenv("NO_COLOR", "1")
    # The thread that xdist keeps in this process never ends, so no build need wait for that.
    monkeypatch.setattr(workers, "_THREAD_EXIT_SECONDS", 0)
    monkeypatch.setattr(os, "fsync", lambda file: None)  # no test outlasts a power cut
    on_github = ("GITHUB_STEP_SUMMARY", "GITHUB_EVENT_PATH", "GITHUB_BASE_REF")
    for name in ("OPENRIG_TOPOLOGY_ROOT", *on_github):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "project")
