"""What GitHub Actions and GitLab CI say of the run. A CI's clone knows less than a person's."""

import json
import os
from pathlib import Path

from knowsite.sources import git, git_files


def default_branch(top: Path) -> str:
    """Returns the default branch that the CI names; empty unless it checked out `top`."""
    if _is_workspace(top, "CI_PROJECT_DIR"):
        return os.environ.get("CI_DEFAULT_BRANCH", "")
    return _event("repository", "default_branch") if _is_workspace(top, "GITHUB_WORKSPACE") else ""


def changed_files(top: Path) -> set[str]:
    """Returns the files that the pull request or the push under way on GitHub changes.

    It is empty where git cannot say.
    """
    branch = os.environ.get("GITHUB_BASE_REF")
    names = [f"origin/{branch}", branch] if branch else []
    for name in filter(None, (*names, _event("pull_request", "base", "sha"), _event("before"))):
        try:
            base = git.merge_base(top, git.resolve_commit(top, name), "HEAD")
        except git.GitError:  # not fetched, or the zeros that stand before a new branch
            continue
        now, then = git_files.tracked_files(top), git_files.committed_files(top, base)
        return {path for path, _ in now.items() - then.items()}
    return set()


def _is_workspace(top: Path, variable: str) -> bool:
    folder = os.environ.get(variable)
    return bool(folder) and os.path.realpath(folder or "") == os.path.realpath(top)


def _event(*keys: str) -> str:
    try:
        value = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
        for key in keys:
            value = value[key]
    except (LookupError, OSError, TypeError, ValueError):
        return ""
    return value if isinstance(value, str) else ""
