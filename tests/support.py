"""A project folder that a test fills inline and runs the real product on."""

import contextlib
import gzip
import json
import os
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from click.testing import CliRunner

TODAY_EPOCH = "1796126400"  # 2026-12-01, noon UTC
REPOSITORY = Path(__file__).parent.parent
ON_PATH = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
# Without the last, each commit starts a second git to look for housework.
_GIT_SETTINGS = ("user.name=team", "user.email=team@example.org", "maintenance.auto=false")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def said(self):
        return self.out + self.err


class Workspace:
    def __init__(self, root):
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()
        self.site = self.root / "site"

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def git(self, *arguments, when="2026-11-10T12:00:00Z"):
        dated = {**os.environ, "GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}
        command = ["git", *(part for each in _GIT_SETTINGS for part in ("-c", each)), *arguments]
        return subprocess.check_output(command, cwd=self.root, env=dated, text=True).strip()

    def commit(self, files=None, when="2026-11-10T12:00:00Z", message="Change"):
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main", "--template=")
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-qm", message, "--allow-empty", when=when)
        return self.git("rev-parse", "HEAD")

    def load(self, **options):
        """The pipeline's outcome: `.knowledge`, `.diagnostics` and `.gate`."""
        from knowsite import pipeline
        from knowsite.config.mkdocs_file import load_project

        return pipeline.run(load_project(self.root).overridden(**options))

    def entries(self, **options):
        return {entry.id: entry for entry in self.load(**options).knowledge.entries.values()}

    def findings(self, **options):
        return [(d.path, d.line, d.rule.name) for d in self.load(**options).diagnostics]

    def knowsite(self, *arguments):
        """Runs the command in this process; a crash fails the test with its traceback."""
        from knowsite.cli import main

        with contextlib.chdir(self.root):
            done = CliRunner().invoke(main, arguments, catch_exceptions=False)
        return Result(done.exit_code, done.stdout, done.stderr)

    def shell(self, *command, env=None):
        """Runs a program, such as `mkdocs`, as a user would."""
        environment = {**os.environ, **ON_PATH, **(env or {})}
        done = subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, text=True, timeout=300
        )
        return Result(done.returncode, done.stdout, done.stderr)

    def build(self, *arguments):
        result = self.knowsite("build", *arguments)
        assert result.code == 0, result.said
        return result

    def published(self):
        return {e["id"]: e for e in json.loads(self.page("entries.json"))["entries"]}

    def page(self, url):
        path = self.site / url
        return (path / "index.html" if path.is_dir() else path).read_text(encoding="utf-8")

    def site_bytes(self):
        """Every file of the site, with gzipped ones unpacked."""
        found = {
            path.relative_to(self.site).as_posix(): path.read_bytes()
            for path in self.site.rglob("*")
            if path.is_file()
        }
        return {k: gzip.decompress(v) if v[:2] == b"\x1f\x8b" else v for k, v in found.items()}


def resolved(page, link):
    """The parts of the address that a link on `page` leads to. Quick for links that pages share."""
    while link.startswith("../") and page.count("/") > 3:
        page, link = page.rsplit("/", 2)[0] + "/", link[3:]
    return _joined(page, link)


@lru_cache(maxsize=20_000)
def _joined(base, link):
    return urlsplit(urljoin(base, link))


def data_in(script):
    """The data in a file that the site's script loads."""
    return json.loads(script.partition("\n")[2])


def decision(title, body="Body.\n", **fields):
    """A `.ai/` entry. Its extra fields start on line 5, and a field set to None is left out."""
    fields = {"title": title, "status": "accepted", "date": "2026-11-01", **fields}
    lines = [f"{key}: {value}\n" for key, value in fields.items() if value is not None]
    return f"---\n{''.join(lines)}---\n{body}"
