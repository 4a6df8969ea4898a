import json
import os
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from records import TAGGED, decision
from support import REPOSITORY, Workspace

ENTRY = ".ai/decisions/a.md"
UNKNOWN_KIND = "---\nkind: haiku\ntitle: C\n---\nBody.\n"
DEAD_LINK = decision("A", "See [it](gone.md).")


@pytest.mark.parametrize(
    ("text", "lenient", "strict"),
    [(decision("A"), 0, 0), (DEAD_LINK, 0, 1), (UNKNOWN_KIND, 1, 1), (TAGGED, 3, 3)],
)
@pytest.mark.parametrize("form", ["text", "json", "github", "gitlab", "sarif"])
def test_every_format_exits_alike(workspace, form, text, lenient, strict):
    workspace.write({ENTRY: text})
    runs = [workspace.knowsite("check", "--format", form, *flag) for flag in ([], ["--strict"])]
    assert [run.code for run in runs] == [lenient, strict]
    assert "CANARY" not in runs[0].said
    assert not workspace.site.exists()


def test_one_run_reports_everything_and_sums_up(workspace):
    workspace.write({ENTRY: DEAD_LINK, ".ai/decisions/b.md": TAGGED})
    result = workspace.knowsite("check")
    assert f"{ENTRY}:6: warning[broken-link]: " in result.err
    assert ".ai/decisions/b.md:2: error[private-in-store]: " in result.err
    assert result.out == "Checked 1 entry in .ai (kontext): 1 error, 1 warning.\n"


def test_json_is_all_that_standard_output_holds(workspace):
    workspace.write({ENTRY: DEAD_LINK})
    report = json.loads(workspace.knowsite("check", "--format", "json").out)
    [finding] = report["diagnostics"]
    assert "gone.md" in finding.pop("message")
    assert finding == {"path": ENTRY, "line": 6, "level": "warning", "rule": "broken-link"}


def test_an_annotation_starts_from_the_top_and_cannot_be_broken_out_of(workspace):
    workspace.commit({"shop/.ai/decisions/a,b:%0A\n::error::x.md": DEAD_LINK})
    lines = workspace.knowsite("check", "shop", "--format", "github").out.splitlines()
    [annotation] = [line for line in lines if line.startswith("::")]
    file = r"shop/.ai/decisions/a%2Cb%3A%250A\n%3A%3Aerror%3A%3Ax.md"
    assert annotation.startswith(f"::warning file={file},line=6,title=broken-link::")
    assert "%0A" not in annotation


def sarif_of(workspace):
    files = {"a b.md": DEAD_LINK, "c.md": UNKNOWN_KIND, "é.md": TAGGED}
    workspace.commit({f"shop/.ai/decisions/{name}": text for name, text in files.items()})
    run = workspace.knowsite("check", "shop", "--format", "sarif", "--on-private", "withhold")
    return json.loads(run.out)


def test_sarif_locates_each_finding_and_describes_its_rule(workspace):
    [run] = sarif_of(workspace)["runs"]
    rules, results = run["tool"]["driver"]["rules"], run["results"]
    assert all(rules[result["ruleIndex"]]["id"] == result["ruleId"] for result in results)
    assert {result["level"] for result in results} == {"error", "warning", "note"}
    assert results[0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "shop/.ai/decisions/a%20b.md"},
        "region": {"startLine": 6},
    }


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="set SARIF_SCHEMA to its file")
def test_sarif_validates_against_its_schema(workspace):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    jsonschema.validate(sarif_of(workspace), schema)


def test_staged_sees_the_index_and_not_the_working_tree(workspace):
    workspace.commit({ENTRY: decision("A")})
    workspace.write({ENTRY: TAGGED, ".ai/decisions/untracked.md": TAGGED})
    workspace.write({".ai/decisions/intended.md": TAGGED}).git("add", "-N", "*intended.md")
    assert workspace.knowsite("check", "--staged").code == 0
    workspace.git("add", ENTRY)
    (workspace.root / ENTRY).unlink()
    assert workspace.knowsite("check", "--staged").code == 3


def test_staged_takes_configuration_links_and_paths_from_the_index(workspace):
    workspace.commit({ENTRY: decision("A", "[Code](../../a.py)", paths="[a.py]"), "a.py": ""})
    workspace.git("rm", "-q", "--cached", "a.py")
    workspace.write({"mkdocs.yml": "plugins: [knowsite: {rules: {unmatched-path: off}}]"})
    said = workspace.knowsite("check", "--staged").err
    assert "[unmatched-path]" in said
    assert "[broken-link]" in said


def test_staged_works_before_the_first_commit_and_needs_a_repository(workspace):
    workspace.write({ENTRY: TAGGED})
    outside = workspace.knowsite("check", "--staged")
    assert (outside.code, "needs a git repository" in outside.err) == (2, True)
    workspace.git("init", "-q")
    workspace.git("add", "-A")
    assert workspace.knowsite("check", "--staged").code == 3


def commit(workspace, *arguments):
    identity = ("-c", "user.name=team", "-c", "user.email=team@example.org")
    cache = {"PRE_COMMIT_HOME": str(workspace.root.parent / "cache")}
    return workspace.shell("git", *identity, "commit", "-m", "Change", *arguments, env=cache)


def test_a_git_hook_sees_the_temporary_index_of_commit_all(workspace):
    workspace.commit({ENTRY: decision("A")})
    workspace.write({".git/hooks/pre-commit": "#!/bin/sh\nexec knowsite check --staged\n"})
    (workspace.root / ".git/hooks/pre-commit").chmod(0o755)
    workspace.write({ENTRY: TAGGED})
    assert "[private-in-store]" in commit(workspace, "--all").said


def test_pre_commit_blocks_a_tagged_file(workspace, tmp_path):
    # The published hook, run by the installed knowsite: building an environment takes a minute.
    [hook] = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    hooks = Workspace(tmp_path / "hooks")
    revision = hooks.commit({".pre-commit-hooks.yaml": yaml.dump([hook | {"language": "system"}])})
    repos = [{"repo": str(hooks.root), "rev": revision, "hooks": [{"id": "knowsite"}]}]
    first = workspace.commit({".pre-commit-config.yaml": yaml.dump({"repos": repos})})
    cache = {"PRE_COMMIT_HOME": str(tmp_path / "cache")}
    assert workspace.shell("pre-commit", "install", env=cache).code == 0

    workspace.write({ENTRY: TAGGED}).git("add", "-A")
    blocked = commit(workspace)
    assert "[private-in-store]" in blocked.said
    assert workspace.git("rev-parse", "HEAD") == first
    workspace.write({ENTRY: decision("A")}).git("add", "-A")
    assert commit(workspace).code == 0


REPORTS = """
import sys
from knowsite.cli import main
for command in ("check", "stale", "why a.py", "changes HEAD", "init"):
    assert not main(command.split(), standalone_mode=False), command
    assert "mkdocs" not in sys.modules, command
"""


def test_no_report_imports_mkdocs(workspace):
    workspace.commit({ENTRY: decision("A", paths="[a.py]"), "a.py": ""})
    result = workspace.shell(sys.executable, "-c", REPORTS)
    assert result.code == 0, result.said
