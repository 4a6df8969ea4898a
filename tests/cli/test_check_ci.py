"""`check` as CI services show it."""

import json
import re

import pytest

from records import decision

DEAD_LINK = decision("A", "[x](gone.md)")
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 1234\n"


def dead_links(count, text="gone"):
    return decision("Many", "\n\n".join(f"[x]({text}{number}.md)" for number in range(count)))


@pytest.fixture
def summary(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    return tmp_path / "summary.md"


@pytest.mark.parametrize("event", ["pull_request", "push"])
def test_changed_files_come_first_and_the_rest_are_counted(workspace, summary, monkeypatch, event):
    before = workspace.commit({"shop/.ai/decisions/a.md": dead_links(14)})
    workspace.git("update-ref", "refs/remotes/origin/main", before)
    workspace.commit({"shop/.ai/decisions/z.md": DEAD_LINK, "shop/.ai/decisions/y.md": "No title"})
    if event == "push":
        summary.with_name("event.json").write_text(json.dumps({"before": before}))
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(summary.with_name("event.json")))
    else:
        monkeypatch.setenv("GITHUB_BASE_REF", "main")
    out = workspace.knowsite("check", "shop", "--format", "github").out
    warned = re.findall(r"^::warning file=shop/.ai/decisions/(\w)\.md.*broken-link::", out, re.M)
    assert warned[0] == "z" and out.count("::warning ") == 10 and out.startswith("::error ")
    hidden = out.count("Not annotated: ")
    assert hidden >= 5 and f"::{hidden} more findings not shown here ({hidden} warnings)" in out
    changed, others = summary.read_text().split("### In other files")
    assert "z.md:6" in changed and "a.md" not in changed and others.count("broken-link") == 14


def test_a_base_that_was_not_fetched_leaves_the_usual_order(workspace, monkeypatch):
    monkeypatch.setenv("GITHUB_BASE_REF", "gone")
    workspace.commit({".ai/decisions/a.md": dead_links(10)})
    result = workspace.knowsite("check", "--format", "github")
    assert (result.code, result.out.count("::warning"), "::notice" in result.out) == (0, 10, False)


def test_the_summary_is_text_and_fits_githubs_limit(workspace, summary):
    workspace.write({".ai/decisions/a.md": dead_links(2500, "%3Cimg%3E@all" + f"{'x' * 99}/" * 4)})
    workspace.write({".ai/decisions/<b>.md": decision("B", kind="<img src=x>")})
    workspace.knowsite("check", "--format", "github")
    text = summary.read_text()
    assert "<img" not in text and "`.ai/decisions/<b>.md:" in text
    assert len(text.encode()) < 2**20 and "more, which the log lists" in text


def test_gitlab_gets_a_code_quality_report_whose_fingerprints_outlive_a_move(workspace):
    def report():
        result = workspace.knowsite("check", "shop", "--format", "gitlab")
        assert "warning[broken-link]" in result.err
        return json.loads(result.out)

    twice = "[x](gone.md)\n\n[x](gone.md)"
    files = {f"shop/.ai/decisions/{name}.md": decision(name, twice) for name in "ab"}
    workspace.commit(files)
    issues = report()
    fingerprints = [issue.pop("fingerprint") for issue in issues]
    assert len(set(fingerprints)) == len(issues) >= 2 and "gone.md" in issues[0].pop("description")
    assert issues[0] == {
        "check_name": "broken-link",
        "severity": "minor",
        "location": {"path": "shop/.ai/decisions/a.md", "lines": {"begin": 6}},
    }
    workspace.write({"shop/.ai/decisions/a.md": decision("a", f"\n\n{twice}")})
    assert [issue["fingerprint"] for issue in report()] == fingerprints


def test_an_lfs_pointer_is_reported_wherever_it_would_be_published(workspace):
    shown = [".ai/decisions/a.png", ".ai/decisions/b.svg", "docs/film.mp4"]
    workspace.commit(
        {
            ".ai/decisions/a.md": decision("A", "![a](a.png) ![b](b.svg)"),
            "mkdocs.yml": "site_name: T\ntheme: material\nplugins: [knowsite]\n",
            **dict.fromkeys([*shown, ".ai/decisions/unused.png", "data/set.bin"], POINTER),
        }
    )
    assert workspace.findings() == [(path, 1, "lfs-pointer") for path in shown]
    result = workspace.knowsite("build", "--strict")
    assert result.code == 1 and "git lfs pull" in result.err
    assert workspace.knowsite("check", "--staged", "--strict").code == 0
