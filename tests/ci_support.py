"""Stand-ins for GitHub's and GitLab's runners: they judge a workflow's conditions and run its
shell steps, on clones of a bare remote. Only `pip`, `apt-get` and `gh` are faked."""

import json
import os
import re
import shutil
import sys
import threading
from base64 import b64encode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import yaml

from support import ON_PATH, Workspace

SITE_URL = "https://team.example.org/shop"
FILES = {"github": ".github/workflows/knowsite.yml", "gitlab": ".gitlab-ci.yml"}
_PYTHON = '#!/bin/sh\n[ "$1 $2 $3" = "-m pip install" ] && shift 3 && echo "$*" >> "$PIP_LOG"\n'

# GitHub's comments are a file, and its lists come a page at a time. `--jq` is jq's own.
_GH = f"""#!{sys.executable} -S
import json, os, pathlib, re, subprocess, sys
assert os.environ["GH_TOKEN"]
arguments, file = sys.argv[1:], pathlib.Path(os.environ["GH_STATE"])
state = json.loads(file.read_text())
def after(flag): return arguments[arguments.index(flag) + 1] if flag in arguments else ""
comments, body = state["comments"], after("-f").removeprefix("body=")
if arguments[:2] == ["workflow", "run"]:
    state["started"].append([arguments[2], after("--repo")])
elif not after("-X"):
    assert "repos/team/shop/issues/1/comments" in arguments
    for page in comments if "--paginate" in arguments else comments[:1]:
        subprocess.run(["jq", "-r", after("--jq")], input=json.dumps([page]).encode(), check=True)
elif after("POST") == "repos/team/shop/issues/1/comments":
    comments.append(dict(id=len(comments) + 1, user=dict(login="github-actions[bot]"), body=body))
else:
    id = int(re.fullmatch("repos/team/shop/issues/comments/(.+)", after(after("-X")))[1])
    comments[id - 1:id] = dict(PATCH=[comments[id - 1] | dict(body=body)], DELETE=[])[after("-X")]
file.write_text(json.dumps(state))
"""


class Run(NamedTuple):
    code: int | None  # None: no job ran
    log: str = ""
    summary: str = ""
    installed: tuple[str, ...] = ()
    quality: object = None


def evaluate(expression, context):
    """The part of GitHub's and GitLab's expressions that the workflows use."""

    def python(token):
        if token[0][0] in "'\"" or token[0] == "!=":
            return token[0]
        words = {"&&": " and ", "||": " or ", "!": " not ", "format": "str.format"}
        return words.get(token[0]) or repr(context.get(token[0].lstrip("$"), ""))

    tokens = r"""'[^']*'|"[^"]*"|&&|\|\||!=|!|[$A-Za-z][\w.]*"""
    return eval(f"({re.sub(tokens, python, expression)})")


class Host:
    """A remote with its runners and its Pages."""

    def __init__(self, folder, service, default="main", fork=False):
        self.folder, self.service, self.default, self.fork = folder, service, default, fork
        self.remote, self.pages, self.runs = folder / "remote.git", folder / "pages", 0
        Workspace(self.remote).git("init", "-q", "--bare", "-b", default)
        Workspace(folder).write(
            {"bin/python": _PYTHON, "bin/gh": _GH, "bin/apt-get": "#!/bin/sh\n"}
        )
        for program in (folder / "bin").iterdir():
            program.chmod(0o755)
        self.gh = {"comments": [], "started": []}
        self.server, self.git_config = "https://github.com", ""

    def replace_knowsite(self, script):
        """For a test of the workflow's own steps, which need not wait for a build."""
        (self.folder / "bin/knowsite").write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "bin/knowsite").chmod(0o755)

    def run(self, branch, event, secrets=None, *, file=None, from_a_fork=False):
        self.runs, self._from_a_fork = self.runs + 1, from_a_fork
        self._scratch = Workspace(self.folder / f"scratch{self.runs}")
        self._scratch.write(
            {"pip": "", "summary": "", "gitconfig": self.git_config, "gh": json.dumps(self.gh)}
        )
        self._clone = clone = Workspace(self.folder / f"run{self.runs}")
        clone.git("clone", "-q", "-b", branch, str(self.remote), ".")
        clone.git("remote", "set-head", "origin", "--delete")  # a runner's clone has none
        self._base = clone.git("merge-base", "HEAD", f"origin/{self.default}")
        clone.git("remote", "set-url", "origin", "https://github.com/team/shop")
        self._log = ""
        workflow = yaml.safe_load((clone.root / (file or FILES[self.service])).read_text())
        code = getattr(self, f"_{self.service}")(workflow, branch, event, secrets or {})
        self.gh = json.loads((self._scratch.root / "gh").read_text())
        notes = [self._scratch.root / "summary", clone.root / "knowledge-changes.md"]
        quality = clone.root / "gl-code-quality-report.json"
        return Run(
            code,
            self._log,
            "".join(file.read_text() for file in notes if file.exists()),
            tuple((self._scratch.root / "pip").read_text().splitlines()),
            json.loads(quality.read_text()) if quality.exists() else None,
        )

    def published(self):
        files = (path for path in self.pages.rglob("*") if path.is_file())
        return {path.relative_to(self.pages).as_posix(): path.read_bytes() for path in files}

    def _github(self, workflow, branch, event, secrets):
        assert event in workflow[True]  # YAML's `on`
        is_pull = event == "pull_request"
        repository = {"default_branch": self.default, "fork": self.fork}
        self._scratch.write({"event": json.dumps({"repository": repository})})
        context = {
            "github.event_name": event,
            "github.token": "own-token",
            "github.repository": "team/shop",
            "github.ref_name": branch,
            "github.event.pull_request.number": "1",
            "github.event.pull_request.head.repo.full_name": "other/shop"
            if self._from_a_fork
            else "team/shop",
            "github.ref": "refs/pull/1/merge" if is_pull else f"refs/heads/{branch}",
            **{f"github.event.repository.{key}": value for key, value in repository.items()},
            **{f"secrets.{name}": value for name, value in secrets.items()},
        }
        variables = {
            "GITHUB_BASE_REF": self.default if is_pull else "",
            "GITHUB_STEP_SUMMARY": str(self._scratch.root / "summary"),
            "GITHUB_EVENT_PATH": str(self._scratch.root / "event"),
            "GITHUB_OUTPUT": str(self._scratch.root / "output"),
            "GITHUB_REPOSITORY": "team/shop",
            "GITHUB_REF_NAME": branch,
            "GITHUB_SERVER_URL": self.server,
            "GITHUB_WORKSPACE": str(self._clone.root),
        }
        code = artifact = None
        for name, job in workflow["jobs"].items():
            condition = job.get("if", "1").removeprefix("${{").removesuffix("}}")
            for step in job["steps"] if evaluate(condition, context) else ():
                self._scratch.write({"output": ""})
                action = step.get("uses", "")
                if not evaluate(step.get("if", "1"), context):
                    continue
                env = {k: evaluate(v[3:-2], context) for k, v in step.get("env", {}).items()}
                if code := self._shell(step.get("run", ""), variables | env):
                    return code
                for line in (self._scratch.root / "output").read_text().splitlines():
                    key, _, value = line.partition("=")
                    context[f"steps.{step['id']}.outputs.{key}"] = value
                if "configure-pages" in action:
                    assert not self.fork, "a fork has no Pages"
                    context["steps.pages.outputs.base_url"] = SITE_URL
                elif "upload-pages" in action:
                    artifact = step["with"]["path"]
                elif "deploy-pages" in action:
                    self._deploy(artifact)
            for key, value in job.get("outputs", {}).items():
                context[f"needs.{name}.outputs.{key}"] = evaluate(value[3:-2], context)
        return code

    def _gitlab(self, workflow, branch, event, secrets):
        is_merge_request = event == "pull_request"
        variables = secrets | {
            "CI_PIPELINE_SOURCE": "merge_request_event" if is_merge_request else event,
            "CI_COMMIT_BRANCH": "" if is_merge_request else branch,
            "CI_DEFAULT_BRANCH": self.default,
            "CI_SERVER_URL": self.server,
            "CI_PAGES_URL": SITE_URL,
            "CI_PROJECT_DIR": str(self._clone.root),
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": self._base if is_merge_request else "",
        }
        code = None
        for job in workflow.values():
            if any(evaluate(rule["if"], variables) for rule in job["rules"]):
                assert job["artifacts"]["reports"] == {"codequality": "gl-code-quality-report.json"}
                if code := self._shell("\n".join(job["before_script"] + job["script"]), variables):
                    return code
                if "pages" in job:
                    assert job["pages"]["publish"] in job["artifacts"]["paths"]
                    self._deploy(job["pages"]["publish"])
        return code

    def _shell(self, script, variables):
        path = f"{self.folder / 'bin'}{os.pathsep}{ON_PATH['PATH']}"
        files = {"PIP_LOG": "pip", "GH_STATE": "gh", "GIT_CONFIG_GLOBAL": "gitconfig"}
        own = {"PATH": path} | {name: str(self._scratch.root / at) for name, at in files.items()}
        done = self._clone.shell("bash", "-ec", script, env=variables | own)
        self._log += done.said
        return done.code

    def _deploy(self, artifact):
        shutil.rmtree(self.pages, ignore_errors=True)
        shutil.copytree(self._clone.root / artifact, self.pages)


@contextmanager
def git_server(remote, login):
    """Yields the host and port of a server that gives `remote` only for `user:password`."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.headers["Authorization"] == f"Basic {b64encode(login.encode()).decode()}":
                return super().do_GET()
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="git"')
            return self.end_headers()

        def log_message(self, *arguments):
            pass

    remote.git("update-server-info")
    handler = partial(Handler, directory=remote.root.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{http.server_port}"
        finally:
            http.shutdown()
