"""Runs the generated workflows as a runner would, and lints them."""

import json
import shutil
import sys

import pytest
import yaml

from ci_support import FILES, SITE_URL, Host, git_server
from records import TAGGED, decision
from support import Workspace

SOURCE = "git+https://example.org/tools/knowsite.git@v0.1.0"
WITH_TOKEN = "git+https://ci:${KNOWSITE_TOKEN}@example.org/knowsite.git"
LFS = {"art/.gitattributes": "*.png filter=lfs diff=lfs merge=lfs -text\n"}
WEEKLY = ".github/workflows/knowsite-weekly.yml"
HUB = "site_name: T\nplugins:\n  - knowsite:\n      sources: [.ai, {{url: '{}'}}]\n"
needs_jq = pytest.mark.skipif(not shutil.which("jq"), reason="jq is not on PATH")
SITE = "site_name: T\ntheme: material\nplugins: [knowsite{}]\n"


def generate(workspace, service, folder=".", source=SOURCE):
    workspace.commit({f"{folder}/.ai/decisions/rest.md": decision("Speak REST")})
    result = workspace.knowsite("init", folder, "--ci", service, "--install-from", source)
    assert result.code == 0, result.said
    workspace.commit()
    return yaml.safe_load((workspace.root / FILES[service]).read_text())


@pytest.mark.parametrize(("service", "folder"), [("github", "."), ("gitlab", "team's shop")])
@needs_jq
def test_a_merge_publishes_and_a_tagged_entry_does_not(workspace, tmp_path, service, folder):
    host = Host(tmp_path, service)
    generate(workspace, service, folder)
    workspace.git("switch", "-qc", "grpc")
    workspace.commit({f"{folder}/.ai/decisions/grpc.md": decision("Use gRPC", supersedes="[rest]")})
    workspace.git("push", "-q", str(host.remote), "main", "grpc")
    run = host.run("grpc", "pull_request")
    assert (run.code, run.installed, host.published()) == (0, (f"knowsite @ {SOURCE}",), {})
    assert "supersedes **Speak REST**" in run.summary

    workspace.git("switch", "-q", "main")
    workspace.git("merge", "-q", "--no-ff", "--no-edit", "grpc")
    workspace.git("push", "-q", str(host.remote), "main")
    assert host.run("main", "push").code == 0
    site = host.published()
    entries = json.loads(site["entries.json"])["entries"]
    assert {e["id"]: e["status"] for e in entries} == {"grpc": "accepted", "rest": "superseded"}
    assert f"{SITE_URL}/ai/grpc/".encode() in site["sitemap.xml"]

    workspace.commit({f"{folder}/.ai/learnings/x.md": TAGGED})
    workspace.git("push", "-q", str(host.remote), "main")
    run = host.run("main", "push")
    assert (run.code, host.published()) == (3, site) and "private-in-store" in run.log
    if service == "gitlab":
        assert [i["location"]["path"] for i in run.quality] == [f"{folder}/.ai/learnings/x.md"]


@pytest.mark.parametrize("service", FILES)
def test_the_service_says_which_branch_is_published_and_linked_to(workspace, tmp_path, service):
    host = Host(tmp_path, service, default="develop")
    generate(workspace, service)
    workspace.git("push", "-q", str(host.remote), "main", "main:develop")
    assert (host.run("main", "push").code, host.published()) == (None, {})
    assert host.run("develop", "workflow_dispatch").code == 0
    assert b"/blob/develop/.ai/decisions/rest.md" in host.published()["ai/rest/index.html"]


@needs_jq
def test_a_fork_checks_its_pull_requests_and_deploys_nothing(workspace, tmp_path):
    host = Host(tmp_path, "github", fork=True)
    generate(workspace, "github")
    workspace.commit({".ai/decisions/rest.md": decision("Speak REST", paths="[api.py]")})
    workspace.commit({"api.py": "speak = 'soap'\n"})
    workspace.git("push", "-q", str(host.remote), "main~:refs/heads/main", "main:topic")
    for event in ("push", "workflow_dispatch"):
        assert host.run("main", event).code is None
    run = host.run("topic", "pull_request")
    assert (run.code, host.published()) == (0, {}) and "Checked 1 entry" in run.summary
    assert ["Speak REST" in comment["body"] for comment in host.gh["comments"]] == [True]


@pytest.mark.parametrize("service", FILES)
@needs_jq
def test_without_the_secret_a_pull_request_is_told_why_not(workspace, tmp_path, service):
    host = Host(tmp_path, service)
    host.replace_knowsite("echo []")
    generate(workspace, service, source=WITH_TOKEN)
    workspace.git("push", "-q", str(host.remote), "main", "main:topic")
    run = host.run("topic", "pull_request")
    assert (run.code, run.installed) == (1, ())
    assert "Not checked" in run.log and "KNOWSITE_TOKEN" in run.log and "fork" in run.log
    run = host.run("topic", "pull_request", {"KNOWSITE_TOKEN": "abc"})
    assert run.code == 0 and "ci:abc@" in run.installed[0]


@pytest.mark.parametrize("service", FILES)
def test_the_teams_requirements_are_installed_before_knowsite(workspace, tmp_path, service):
    host = Host(tmp_path, service)
    workspace.write(
        {
            "my site/mkdocs.yml": SITE.format(""),
            "my site/docs/index.md": "# Home\n",
            "my site/docs/requirements.txt": "mkdocs-material\n",
        }
    )
    generate(workspace, service, "my site")
    workspace.git("push", "-q", str(host.remote), "main")
    run = host.run("main", "push")
    assert run.installed == ("-r my site/docs/requirements.txt", f"knowsite @ {SOURCE}")
    assert run.code == 0 and "knowledge/ai/rest/index.html" in host.published()


def test_the_schedule_has_a_file_of_its_own_and_starts_the_other(workspace, tmp_path):
    host = Host(tmp_path, "github")
    assert set(generate(workspace, "github")[True]) == {"pull_request", "push", "workflow_dispatch"}
    workspace.git("push", "-q", str(host.remote), "main")
    assert host.run("main", "schedule", file=WEEKLY).code == 0
    assert host.gh["started"] == [["knowsite.yml", "team/shop"]]


@needs_jq
def test_one_comment_is_added_updated_and_removed_and_a_fork_writes_none(workspace, tmp_path):
    host = Host(tmp_path, "github")
    # What `changes` says is tested elsewhere. Here it says what the branch's file does.
    host.replace_knowsite('[ "$4" != comment ] || cat said')
    generate(workspace, "github")
    others = [
        {"id": 1, "user": {"login": "team"}, "body": "<!-- knowsite -->\nQuoted"},
        {"id": 2, "user": {"login": "github-actions[bot]"}, "body": "Coverage"},
    ]
    host.gh["comments"] = others

    def ours_after(said, **options):
        workspace.commit({"said": said})
        workspace.git("push", "-q", str(host.remote), "main", "main:topic")
        assert host.run("topic", "pull_request", **options).code == 0
        assert host.gh["comments"][:2] == others
        return [(c["id"], c["body"].partition("\n")[2]) for c in host.gh["comments"][2:]]

    awkward = '**É** `$(exit 1)` "@a" %s\\n\nEOF\ncomment=\n::error::' + "x" * 200
    assert ours_after("") == []
    assert ours_after("One", from_a_fork=True) == []
    assert ours_after("One\n") == [(3, "One")]
    assert ours_after(awkward) == [(3, awkward)]
    assert ours_after("") == []


@pytest.mark.parametrize(
    ("service", "user", "secret"),
    [
        ("github", "x-access-token", "KNOWSITE_SOURCES_TOKEN"),
        ("gitlab", "gitlab-ci-token", "CI_JOB_TOKEN"),
    ],
)
def test_a_private_member_is_published_and_can_ask_for_a_rebuild(
    workspace, tmp_path, monkeypatch, service, user, secret
):
    host, member = Host(tmp_path, service), Workspace(tmp_path / "platform")
    member.commit({".ai/decisions/json.md": decision("Log as JSON")})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with git_server(member, f"{user}:CANARY") as address:
        host.server, url = f"http://{address}", f"http://{address}/platform/.git"
        workspace.commit({"mkdocs.yml": HUB.format(url), ".ai/decisions/a.md": decision("A")})
        workspace.git("remote", "add", "origin", "git@example.org:team/hub.git")
        with monkeypatch.context() as own:
            own.setenv("GIT_CONFIG_PARAMETERS", f"'url.{member.root}.insteadOf={url}'")
            said = workspace.knowsite("init", "--ci", service, "--install-from", SOURCE).out
        workspace.commit()
        workspace.git("push", "-q", str(host.remote), "main")
        run = host.run("main", "workflow_dispatch", {secret: "CANARY"})
    assert run.code == 0 and "platform/json/index.html" in host.published(), run.log
    assert (
        "CANARY" not in run.log
        and "submodule" not in (workspace.root / FILES[service]).read_text().lower()
    )

    lines = said.rpartition(":\n\n")[2]
    member.commit({FILES[service]: lines})
    if service == "gitlab":
        assert yaml.safe_load(lines)["knowsite-rebuild"]["trigger"] == "team/hub"
        return
    theirs = Host(tmp_path / "theirs", service)
    member.git("push", "-q", str(theirs.remote), "main", "main:topic")
    for branch in ("topic", "main"):
        theirs.run(branch, "push", {"KNOWSITE_REBUILD_TOKEN": "abc"})
    assert theirs.gh["started"] == [["knowsite.yml", "team/hub"]]


def test_a_member_named_over_ssh_is_fetched_over_https(workspace, tmp_path, monkeypatch):
    member, url = Workspace(tmp_path / "app"), "git@example.org:team/app.git"
    member.commit({".ai/decisions/json.md": decision("Log as JSON")})
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", f"'url.{member.root}.insteadOf={url}'")
    steps = generate(workspace.write({"mkdocs.yml": HUB.format(url)}), "github")["jobs"]["build"]
    script = next(step["run"] for step in steps["steps"] if "git config" in step.get("run", ""))
    script = script.replace("knowsite check --format github", "git ls-remote --get-url $0")
    own = {"GIT_CONFIG_GLOBAL": str(tmp_path / "config"), "GIT_CONFIG_PARAMETERS": ""}
    done = workspace.shell("bash", "-ec", script, url, env=own | {"GITHUB_SERVER_URL": SITE_URL})
    assert done.out == "https://example.org/team/app.git\n"


def test_on_github_only_a_finished_build_deploys_and_nothing_else_may_write(workspace):
    workflow = generate(workspace, "github")
    build, comment, deploy = workflow["jobs"].values()
    assert comment["permissions"] == {"pull-requests": "write"}
    assert not any("uses" in step or "${{" in step["run"] for step in comment["steps"])
    assert build["steps"][0]["with"] == {"fetch-depth": 0, "persist-credentials": False}
    assert {*workflow["permissions"].values(), *build["permissions"].values()} == {"read"}
    assert deploy["permissions"] == {"pages": "write", "id-token": "write"}
    assert deploy["needs"] == "build"


def test_on_gitlab_history_is_whole_and_pages_is_named_by_its_keyword(workspace):
    workflow = generate(workspace, "gitlab")
    assert [job["variables"] for job in workflow.values()] == [{"GIT_DEPTH": "0"}] * 2
    assert workflow["knowsite-pages"]["pages"] == {"publish": "_site"}


def test_it_runs_on_the_python_that_the_site_is_known_to_build_with(workspace):
    version = "{}.{}".format(*sys.version_info)
    steps = generate(workspace, "github")["jobs"]["build"]["steps"]
    assert steps[1]["with"] == {"python-version": version}
    assert {job["image"] for job in generate(workspace, "gitlab").values()} == {f"python:{version}"}


def test_lfs_is_fetched_where_the_repository_uses_it(workspace):
    assert generate(workspace.write(LFS), "github")["jobs"]["build"]["steps"][0]["with"]["lfs"]
    jobs = generate(workspace, "gitlab").values()
    assert [job["variables"]["GIT_LFS_SKIP_SMUDGE"] for job in jobs] == ["0", "0"]


def test_without_a_given_source_it_uses_the_one_that_pip_recorded(workspace):
    workspace.write({".ai/decisions/a.md": decision("A")})
    said = workspace.knowsite("init", "--ci", "github").out
    assert 'pip install "knowsite @ file://' in (workspace.root / FILES["github"]).read_text()
    assert "a runner may not be able to reach" in said


EVERY_PART = {**LFS, "team's shop/mkdocs.yml": SITE.format(", not-installed")}
VARIANTS = pytest.mark.parametrize(
    ("files", "folder", "source"), [({}, ".", SOURCE), (EVERY_PART, "team's shop", WITH_TOKEN)]
)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
@VARIANTS
def test_actionlint_accepts_it(workspace, files, folder, source):
    generate(workspace.write(files), "github", folder, source)
    assert workspace.shell("actionlint", FILES["github"], WEEKLY) == (0, "", "")


@VARIANTS
def test_gitlabs_own_schema_accepts_it(workspace, files, folder, source):
    generate(workspace.write(files), "gitlab", folder, source)
    done = workspace.shell("check-jsonschema", "--builtin-schema", "gitlab-ci", FILES["gitlab"])
    assert done.code == 0, done.said
