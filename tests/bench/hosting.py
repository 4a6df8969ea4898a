"""A built site served under a sub-path, and a Chromium to read it with."""

import os
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

SUB_PATH = "/team/knowledge/"
# The first has no windows or profiles, so it starts each test sooner.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_DISABLED_FEATURES = (
    # Each new window would render these parts of the address bar, for a quarter of a test's time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # Our list takes the place of Playwright's, so these of its own are repeated.
    *("PaintHolding", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "MediaRouter"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "OptimizationHints", "NetworkTimeServiceQuerying"),
)
_FLAGS = [
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # no request leaves the machine
]


class Host(ThreadingHTTPServer):
    """Serves as GitHub Pages does, but uncompressed. `sent` lists each file with its size."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent = []

    def handle_error(self, request, client_address):
        """A page that is closed drops its connections."""


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.removeprefix(SUB_PATH[:-1]) if path.startswith(SUB_PATH) else "/-outside-"
        return super().translate_path(inside)

    def send_error(self, code, message=None, explain=None):
        page = (self.server.folder / "404.html").read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)

    def end_headers(self):
        # A test may replace a site's pages and data, but its styles and scripts stay.
        is_asset = self.path.startswith(f"{SUB_PATH}assets/")
        self.send_header("Cache-Control", "max-age=600" if is_asset else "no-cache")
        super().end_headers()

    def copyfile(self, source, outputfile):
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        outputfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def chromium():
    """From $CHROMIUM, else from PATH, else the one that `playwright install` fetched."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()
