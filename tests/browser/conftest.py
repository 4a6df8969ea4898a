from contextlib import ExitStack
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.hosting import SUB_PATH, chromium, hosted
from support import REPOSITORY, TODAY_EPOCH, Workspace

WIDE = {"width": 1366, "height": 900}
expect.set_options(timeout=30_000)
_VIOLATIONS = Path(__file__).with_name("violations.js").read_text("utf-8")
_AXE = "assets/axe.js"  # from the site, so that the browser compiles it once for all pages


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def publish(tmp_path_factory):
    """Builds a project from its files, and serves its site under a sub-path."""
    with ExitStack() as stack:

        def build_and_host(files, env=None, knows_url=True):
            """With `env`, even an empty one, the build has a process of its own, and workers."""
            workspace = Workspace(tmp_path_factory.mktemp("project"))
            workspace.commit(files)
            host = stack.enter_context(hosted(workspace.site))
            flags = ("--site-url", host.url) if knows_url else ()
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("SOURCE_DATE_EPOCH", TODAY_EPOCH)
                if env is None:
                    done = workspace.knowsite("build", *flags)
                else:
                    done = workspace.shell("knowsite", "build", *flags, env=env)
            assert done.code == 0, done.said
            (workspace.site / _AXE).write_text(Axe().axe_script, "utf-8")
            return host

        yield build_and_host


@pytest.fixture(scope="module")
def example(publish):
    paths = [REPOSITORY / "mkdocs.yml", *(REPOSITORY / "site-example").rglob("*")]
    return publish({p.relative_to(REPOSITORY): p.read_bytes() for p in paths if p.is_file()})


@pytest.fixture(scope="package")
def shared_tab(browser):
    """Loading a page here costs a third of what it does in a new profile."""
    with browser.new_context(viewport=WIDE) as context:
        yield context.new_page()


def _clear(tab):
    if tab.url.startswith("http"):
        # At `pagehide`, so that it comes after what the page itself stores on leaving.
        tab.evaluate(
            "addEventListener('pagehide', () => { localStorage.clear(); sessionStorage.clear(); })"
        )
    tab.goto("about:blank")
    tab.mouse.move(0, 0)


@pytest.fixture
def visit(browser, shared_tab):
    """Opens a page. A console error, or a request that leaves the site, fails the test."""
    faults, free = [], [shared_tab]
    with ExitStack() as stack:

        def open_page(host, path="", missing=None, cold=False, **settings):
            """`missing` is the end of an address that is expected to answer 404.

            A `cold` page has nothing in its cache, so the host sees all that it loads.
            """
            if free and not cold and not settings:
                page = free.pop()
                stack.callback(_clear, page)
            else:
                settings = {"viewport": WIDE, **settings}
                page = stack.enter_context(browser.new_context(**settings)).new_page()

            # Not by `route`, which turns off the cache: each page would fetch every style again.
            def note_if_foreign(request):
                if not request.url.startswith((host.url, "blob:", "data:")):
                    faults.append(f"asked for {request.url}")

            def listen(message):
                expected = missing and message.location["url"].partition("?")[0].endswith(missing)
                if message.type == "error" and not expected:
                    faults.append(f"{message.text} at {message.location['url']}")

            for event, listener in {
                "request": note_if_foreign,
                "console": listen,
                "weberror": lambda error: faults.append(str(error.error)),
            }.items():
                page.context.on(event, listener)
                stack.callback(page.context.remove_listener, event, listener)
            page.goto(host.url + path)
            return page

        yield open_page
    assert faults == []


@pytest.fixture
def violations():
    """What axe finds serious or critical on a page, by all its rules or by those on colour."""
    judged = []

    def find(page, colours_only=False):
        if page.evaluate("typeof axe === 'undefined'"):
            page.add_script_tag(url=SUB_PATH + _AXE)
        faults, styles = page.evaluate(_VIOLATIONS, {"coloursOnly": colours_only, "judged": judged})
        judged.extend(styles)
        return faults

    return find
