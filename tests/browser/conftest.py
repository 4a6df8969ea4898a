from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.hosting import chromium, hosted
from support import REPOSITORY, TODAY_EPOCH, Workspace

WIDE = {"width": 1366, "height": 900}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def publish(tmp_path_factory):
    """Builds a project from its files, and serves its site under a sub-path."""
    with ExitStack() as stack:

        def build_and_host(files, env=None, knows_url=True):
            workspace = Workspace(tmp_path_factory.mktemp("project"))
            workspace.commit(files)
            host = stack.enter_context(hosted(workspace.site))
            environment = {"SOURCE_DATE_EPOCH": TODAY_EPOCH, **(env or {})}
            flags = ("--site-url", host.url) if knows_url else ()
            done = workspace.shell("knowsite", "build", *flags, env=environment)
            assert done.code == 0, done.said
            return host

        yield build_and_host


@pytest.fixture(scope="module")
def example(publish):
    paths = [REPOSITORY / "mkdocs.yml", *(REPOSITORY / "site-example").rglob("*")]
    return publish({p.relative_to(REPOSITORY): p.read_bytes() for p in paths if p.is_file()})


@pytest.fixture
def visit(browser):
    """Opens a page. A console error, or a request that leaves the site, fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(host, path="", missing=None, viewport=WIDE, **settings):
            """`missing` is the end of an address that is expected to answer 404."""
            context = stack.enter_context(browser.new_context(viewport=viewport, **settings))
            context.set_default_timeout(30_000)

            # Not by `route`, which turns off the cache: each page would fetch every style again.
            def note_if_foreign(request):
                if not request.url.startswith((host.url, "blob:", "data:")):
                    faults.append(f"asked for {request.url}")

            def listen(message):
                expected = missing and message.location["url"].endswith(missing)
                if message.type == "error" and not expected:
                    faults.append(f"{message.text} at {message.location['url']}")

            context.on("request", note_if_foreign)
            context.on("console", listen)
            context.on("weberror", lambda error: faults.append(str(error.error)))
            page = context.new_page()
            page.goto(host.url + path)
            return page

        yield open_page
    assert faults == []


@pytest.fixture(scope="session")
def violations():
    """What axe finds serious or critical on a page, by all its rules or by those named."""
    axe = Axe()

    def find(page, *rules):
        # Preloading would fetch each stylesheet's imports again, from a wrong address.
        options = {"resultTypes": ["violations"], "preload": False}
        if rules:
            options["runOnly"] = list(rules)
        return [
            (found["id"], node["target"], node["failureSummary"])
            for found in axe.run(page, options=options).response["violations"]
            if found["impact"] in ("serious", "critical")
            for node in found["nodes"]
        ]

    return find
