"""Mermaid, from the `mermaid` option's path or from its makers' npm package."""

import base64
import hashlib
import os
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from knowsite.config.project import Project
from knowsite.diagnostics import UsageError

VERSION = "12.4.1"
# As `npm view mermaid@VERSION dist.integrity` prints it, after "sha512-".
CHECKSUM = (
    "8uCLCSeow+N6CrNzAB54lbNFipC1DOPXZeOTeSlfvJaNUohg0A9eebmJNxs4Ik/OyEDqmF2thvyCzkwkmNnTtg=="
)
_SCRIPT_SHA256 = "9b5293fd4b93ee841010d1089147c585d2a29a7f9605070d2a0d8d3c32f90820"
HOW_TO_ENABLE = (
    f"diagrams are shown as text, because mermaid@{VERSION} could not be had from npm with its "
    "checksum; install npm, or set the option `mermaid` to the path of a mermaid.min.js"
)

_SCRIPT = "mermaid.min.js"
_MEMBERS = {"LICENSE": "package/LICENSE", _SCRIPT: f"package/dist/{_SCRIPT}"}
_SITE_FOLDER = "assets/knowsite/mermaid"
_PATIENCE_SECONDS = 120


def mermaid_files(project: Project) -> Mapping[str, Path]:
    """Returns the files to copy, by their path in the site; none when Mermaid cannot be had."""
    if project.options.mermaid:
        return {f"{_SITE_FOLDER}/{_SCRIPT}": _configured_script(project)}
    folder = user_cache_path("knowsite") / f"mermaid-{VERSION}"
    files = {f"{_SITE_FOLDER}/{name}": folder / name for name in _MEMBERS}
    if not all(path.is_file() for path in files.values()):
        _download(folder)
    return files if all(path.is_file() for path in files.values()) else {}


def pinned_script(path: Path) -> bytes | None:
    """Returns a script's bytes if they are the pinned release.

    Those hold nothing of a team's, so the guard need not class them.
    """
    if path.name != _SCRIPT:
        return None
    with open(os.open(path, os.O_RDONLY), "rb") as file:  # the guard looks into a plain `open`
        data = file.read()
    return data if hashlib.sha256(data).hexdigest() == _SCRIPT_SHA256 else None


def _configured_script(project: Project) -> Path:
    given = project.root / Path(project.options.mermaid).expanduser()
    for path in (given, given / _SCRIPT, given / "dist" / _SCRIPT):
        # Any other kind of file would be published without having passed the gate.
        if path.is_file() and path.resolve().suffix == ".js":
            return path
    raise UsageError(
        f"the option `mermaid` is {project.options.mermaid!r}, but there is no script there; give "
        f"the path of {_SCRIPT} or of the package's folder, or remove the option"
    )


@cache  # a preview without a network tries once, not at each save
def _download(folder: Path) -> None:
    npm = shutil.which("npm")
    if not npm:
        return
    command = [npm, "pack", f"mermaid@{VERSION}", "--ignore-scripts", "--fetch-retries=0"]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as name:
            scratch = Path(name)
            subprocess.run(
                command,
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_PATIENCE_SECONDS,
                check=True,
            )
            _unpack(scratch / f"mermaid-{VERSION}.tgz", folder)
    except (OSError, subprocess.SubprocessError):
        return


def _unpack(package: Path, folder: Path) -> None:
    if base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode() != CHECKSUM:
        return
    with tarfile.open(package) as archive:
        for name, member in _MEMBERS.items():
            content = archive.extractfile(member)
            assert content
            # Renamed into place, so that a build running beside this one never sees half of it.
            draft = package.with_name(name)
            draft.write_bytes(content.read())
            os.replace(draft, folder / name)
