"""The workflows that check, comment, publish and rebuild, for GitHub or GitLab."""

import posixpath
import re
import shlex
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from knowsite.cli.scaffold import Plan, install_source
from knowsite.cli.scaffold.site_packages import Requirements, find_requirements
from knowsite.diagnostics import UsageError
from knowsite.model.repository import web_address
from knowsite.pages.resources import TEMPLATES
from knowsite.pipeline import Outcome
from knowsite.sources import git
from knowsite.sources.git_files import tracked_files
from knowsite.sources.git_remote import remote_and_branch

_GITLAB_INCLUDE = ".gitlab/knowsite.gitlab-ci.yml"
_LFS_RULE = re.compile(rb"^[^#\n]*\sfilter=lfs\b", re.M)
_SSH = re.compile(r"ssh://(?:[\w.-]+@)?([\w.-]+)(?::\d+)?/|[\w.-]+@([\w.-]+):")
_WHO_CAN_READ = "Check who may read Pages: the site of a private repository can be public."
_NEXT_STEP = {
    "github": "Before the first push, set the source under Settings > Pages to GitHub Actions.",
    "gitlab": "Add a weekly run in Build > Pipeline schedules.",
}


def plan_workflow(plan: Plan, outcome: Outcome, service: str, source: str | None) -> None:
    root = outcome.knowledge.project.root
    top = git.toplevel(root) or root
    requirement = install_source.requirement(source)
    folder = "" if root == top else _quoted(f"./{root.relative_to(top).as_posix()}")
    needs = find_requirements(root, top)
    members, entries = outcome.knowledge.project.options.members, outcome.knowledge.entries.values()
    local = (store.path for store in outcome.stores if not store.options.url)
    homes = {path: git.toplevel((root / path).resolve()) for path in local}
    text = _render(
        f"{service}.yml",
        python=sysconfig.get_python_version(),  # the site's packages are known to run on it
        requirement=requirement,
        secrets=install_source.variables(requirement),
        installs=list(_installs(needs)),
        lfs=_uses_lfs(top),
        path=folder and f" {folder}",
        path_option=folder and f" --path {folder}",
        submodules=any(home and top in home.parents for home in homes.values()),
        diagrams=bool(members) or any(entry.body.has_diagram for entry in entries),
        members=members,
        offline=" --offline" if members else "",  # so that what was checked is what is built
        ssh_hosts={found[0]: found[1] or found[2] for m in members if (found := _SSH.match(m.url))},
    )
    if service == "github":
        plan.files[top / ".github/workflows/knowsite.yml"] = text
        plan.files[top / ".github/workflows/knowsite-weekly.yml"] = _render("github_weekly.yml")
    else:
        plan.files[_gitlab(plan, top)] = text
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
        f"warning: {path} is outside this repository, so a runner lacks it; give that source its "
        "repository's `url`, delete the workflow and run this again."
        for path in homes
        if not (root / path).resolve().is_relative_to(top)
    ]
    plan.advice += [
        f"warning: the `url` of {member.name} is on this machine, which a runner cannot reach."
        for member in members
        if install_source.is_local(member.url)
    ]
    if members:
        plan.advice.append(_render(f"{service}_member.txt", hub=_name_on_its_host(top)))


def _name_on_its_host(top: Path) -> str:
    address = web_address(remote_and_branch(top)[0]) if git.toplevel(top) else None
    return address.split("/", 3)[3] if address else "OWNER/THIS-REPOSITORY"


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
            "no other Pages job, and these lines:\n\n"
            f"include:\n  - local: {_GITLAB_INCLUDE}"
        )
    return top / _GITLAB_INCLUDE


def _quoted(text: str) -> str:
    if re.search(r"[\x00-\x1f]|\$\{\{", text):
        raise UsageError(f"a workflow cannot name {text!r} safely; rename it")
    return shlex.quote(text)


def _render(name: str, **values: object) -> str:
    # GitHub's own expressions use Jinja's usual braces.
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "scaffold"),
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    return environment.get_template(f"{name}.jinja").render(values)
