"""The workflow that checks, publishes and rebuilds, for GitHub or GitLab."""

import os
import posixpath
import re
import shlex
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from knowsite.cli.scaffold import Plan, install_source
from knowsite.cli.scaffold.site_packages import Requirements, find_needs
from knowsite.diagnostics import UsageError
from knowsite.pages.resources import TEMPLATES
from knowsite.pipeline import Outcome
from knowsite.sources import git
from knowsite.sources.git_files import tracked_files

_GITLAB_INCLUDE = ".gitlab/knowsite.gitlab-ci.yml"
_LFS_RULE = re.compile(rb"^[^#\n]*\sfilter=lfs\b", re.M)
_WHO_CAN_READ = "Check who may read Pages: the site of a private repository can be public."
_NEXT_STEP = {
    "github": "Before the first push, set the source under Settings > Pages to GitHub Actions.",
    "gitlab": "Add a weekly run in Build > Pipeline schedules.",
}


def plan_workflow(plan: Plan, outcome: Outcome, service: str, source: str | None) -> None:
    root = outcome.knowledge.project.root
    top = git.toplevel(root) or root
    requirement = install_source.requirement(source)
    folder = _argument(root, top)
    needs = find_needs(root, top)
    homes = {store.path: git.toplevel((root / store.path).resolve()) for store in outcome.stores}
    text = (
        _environment()
        .get_template(f"{service}.yml.jinja")
        .render(
            python=sysconfig.get_python_version(),  # the site's packages are known to run on it
            requirement=requirement,
            secrets=install_source.variables(requirement),
            installs=list(_installs(needs)),
            lfs=_uses_lfs(top),
            path=folder and f" {folder}",
            path_option=folder and f" --path {folder}",
            submodules=any(home and top in home.parents for home in homes.values()),
            diagrams=any(entry.body.has_diagram for entry in outcome.knowledge.entries.values()),
            output="_site" if (top / "public").exists() else "public",
        )
    )
    file = top / ".github/workflows/knowsite.yml" if service == "github" else _gitlab(plan, top)
    plan.files[file] = text
    plan.advice.append(f"It publishes the default branch. {_NEXT_STEP[service]}\n{_WHO_CAN_READ}")
    if needs.listed_in:
        plan.advice.append(f"It installs what the site needs from {needs.listed_in}.")
    elif needs.unknown:
        plan.advice.append(
            f"warning: nothing installed here provides {', '.join(needs.unknown)}, so the workflow "
            "asks `mkdocs get-deps` at each run. To pin versions, list the site's packages in "
            "requirements.txt, delete the workflow and run this again."
        )
    if install_source.is_local(requirement):
        plan.advice.append(
            f"warning: the workflow installs `{requirement}`, which a runner may not be able to "
            "reach. Edit that line, or delete the file and run this again with --install-from URL."
        )
    plan.advice += [
        f"warning: {path} is outside this repository; add a step that clones it there in full."
        for path in homes
        if not (root / path).resolve().is_relative_to(top)
    ]


def _installs(needs: Requirements) -> Iterator[str]:
    """Yields pip's arguments, a command each.

    The team's list stands alone, since it may hold hashes.
    """
    if needs.group:
        yield '"pip>=25.1"'
        yield f"--group {_quoted(f'{needs.listed_in}:{needs.group}')}"
    elif needs.extra:
        yield _quoted(f"./{posixpath.dirname(needs.listed_in)}".rstrip("/") + f"[{needs.extra}]")
    elif needs.listed_in:
        yield f"-r {_quoted(needs.listed_in)}"
    if needs.packages:
        yield " ".join(map(_quoted, needs.packages))
    if needs.unknown and not needs.listed_in:
        yield '"mkdocs>=1.6,<2"'
        yield f"$(mkdocs get-deps -f {_quoted(needs.config)})"


def _uses_lfs(top: Path) -> bool:
    tracked = tracked_files(top) if git.toplevel(top) else {}
    names = {".gitattributes", *(path for path in tracked if path.endswith("/.gitattributes"))}
    files = (top / name for name in names)
    return any(file.is_file() and _LFS_RULE.search(file.read_bytes()) for file in files)


def _gitlab(plan: Plan, top: Path) -> Path:
    main = top / ".gitlab-ci.yml"
    if not main.is_file() or b"knowsite-check" in (text := main.read_bytes()):
        return main
    if _GITLAB_INCLUDE.encode() not in text:
        plan.advice.append(
            ".gitlab-ci.yml exists and was left alone. It needs the stages `test` and `deploy`, "
            "no other job named `pages`, and these lines:\n\n"
            f"include:\n  - local: {_GITLAB_INCLUDE}"
        )
    return top / _GITLAB_INCLUDE


def _argument(root: Path, top: Path) -> str:
    folder = Path(os.path.relpath(root, top)).as_posix()
    return "" if folder == "." else _quoted(f"./{folder}")


def _quoted(text: str) -> str:
    if re.search(r"[\x00-\x1f]|\$\{\{", text):
        raise UsageError(f"a workflow cannot name {text!r} safely; rename it")
    return shlex.quote(text)


def _environment() -> Environment:
    # GitHub's own expressions use Jinja's usual braces.
    return Environment(
        loader=FileSystemLoader(TEMPLATES / "scaffold"),
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
