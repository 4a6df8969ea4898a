"""Runs git, so that it starts nothing that a repository's configuration names."""

import os
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, cast

from knowsite.diagnostics import UsageError

# Commands that compare the working tree (`status`, `diff`) would run its filters: see git_files.
_OPTIONS = (
    "--no-pager",
    "--no-optional-locks",
    *("-c", "core.fsmonitor="),
    *("-c", f"core.hooksPath={os.devnull}"),
    # A log fills the usual 96 MB with trees that it never reads again, and is slower for it.
    *("-c", "core.deltaBaseCacheLimit=16m"),
)
_OFFLINE = {
    # A partial clone fetches what it lacks, through whichever program its configuration names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
}
# A hook inherits these. They describe its own repository, and would mislead git in any other.
_OF_ONE_REPOSITORY = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
)
_CHUNK_BYTES = 16 * 1024  # well under what a pipe holds, so that git never waits


class GitError(UsageError):
    """Git is missing, or cannot answer."""


def toplevel(folder: Path) -> Path | None:
    """Finds the working tree that holds `folder`. In a worktree or submodule, `.git` is a file."""
    for candidate in (folder, *folder.parents):
        marker = candidate / ".git"
        if os.path.isfile(marker) or os.path.exists(marker / "HEAD"):
            return candidate
    return None


def start(
    top: Path,
    *arguments: str,
    variables: Mapping[str, str] = {},
    errors: int = subprocess.PIPE,
    online: bool = False,
) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            ["git", *_OPTIONS, *arguments],
            cwd=top,
            env=_environment(top) | ({} if online else _OFFLINE) | dict(variables),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
        )
    except OSError as error:
        raise GitError(
            f"cannot run git ({error.strerror}); install it, or add it to PATH"
        ) from None


def ask(top: Path, *arguments: str, **variables: str) -> str:
    """Runs git and returns its output, with file names read as UTF-8."""
    with start(top, *arguments, variables=variables) as process:
        answer, stderr = process.communicate()
    if process.returncode:
        raise _failure(arguments[0], stderr)
    return answer.decode(errors="surrogateescape")


def stream(top: Path, *arguments: str) -> Iterator[list[str]]:
    """Runs git and yields its NUL-ended records in batches, to be parsed while it still works."""
    buffered = {"GIT_FLUSH": "0"}  # into a pipe, git would otherwise flush after every commit
    with start(top, *arguments, variables=buffered, errors=subprocess.DEVNULL) as process:
        answers, unfinished = cast("IO[bytes]", process.stdout), b""
        while chunk := answers.read(_CHUNK_BYTES):
            whole, end, unfinished = (unfinished + chunk).rpartition(b"\0")
            yield records((whole + end).decode(errors="surrogateescape"))
    if process.returncode:
        raise _failure(arguments[0], b"")


def _failure(command: str, stderr: bytes) -> GitError:
    cause = stderr.decode(errors="replace").strip().partition("\n")[0]
    return GitError(f"`git {command}` failed: {cause or 'it gave no reason'}")


def records(answer: str) -> list[str]:
    return answer.split("\0")[:-1]


def ignored_folders(root: Path) -> Callable[[str], bool]:
    """Returns a test of whether git ignores a path from `root`. Nothing tracked is ignored."""
    ignored: set[str] = set()
    if toplevel(root):
        listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        with suppress(GitError):
            ignored = {path.rstrip("/") for path in records(ask(root, *listing))}

    # The root itself is never tested: whoever names an ignored folder wants it read.
    def is_ignored(path: str) -> bool:
        while path and path not in ignored:
            path = path.rpartition("/")[0]
        return path not in ("", ".")

    return is_ignored


def resolve_commit(top: Path, name: str) -> str:
    try:
        if not name.startswith(("-", "^")):
            return ask(top, "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}").strip()
    except GitError:
        ask(top, "rev-parse", "--git-dir")  # raises if the fault is git's, not the name's
    raise GitError(
        f"git knows no commit named `{name}`; give a branch, tag or commit that has been "
        "fetched, such as `origin/main`"
    )


def merge_base(top: Path, first: str, second: str) -> str:
    try:
        return ask(top, "merge-base", first, second).strip()
    except GitError:
        raise GitError(
            "the two revisions share no history here; in a shallow clone, run "
            "`git fetch --unshallow` first"
        ) from None


class Head(NamedTuple):
    commit: str  # empty before the first commit
    shallow: bool


def head(top: Path) -> Head:
    answer = ask(top, "rev-parse", "--is-shallow-repository", "--revs-only", "HEAD")
    shallow, _, commit = answer.partition("\n")
    return Head(commit.strip(), shallow == "true")


def _environment(top: Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name not in _OF_ONE_REPOSITORY}
    # `git commit -a` and `git commit FILE` show their hooks a temporary index.
    index = os.environ.get("GIT_INDEX_FILE")
    if index and (own := toplevel(Path.cwd())) and own == toplevel(top):
        kept["GIT_INDEX_FILE"] = str(own / index)
    return kept | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
