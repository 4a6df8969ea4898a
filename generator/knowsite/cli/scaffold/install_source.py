"""Where a workflow gets knowsite. Never by its bare name: anyone could register that on PyPI."""

import json
import re
from importlib.metadata import PackageNotFoundError, distribution
from typing import Any
from urllib.parse import urlsplit

from knowsite.diagnostics import UsageError

_EXAMPLE = "such as `--install-from git+https://example.org/tools/knowsite.git@v0.1.0`"
_NAMED = re.compile(r"(knowsite(?:\[[\w,-]+\])?) *@ *(.+)", re.IGNORECASE)
_SCP = re.compile(r"([\w.-]+@[\w.-]+):(?!//)(.+)")
_VARIABLE = re.compile(r"\$\{\w+\}")
# It goes between double quotes in a shell, inside YAML.
_QUOTABLE = re.compile(r"[\w./:@+=%&#?~,-]+")
_ARCHIVES = (".whl", ".tar.gz", ".tgz", ".zip")


def requirement(given: str | None) -> str:
    """Returns what follows `pip install`: the given source, else the one that pip recorded."""
    source = _recorded() if given is None else given.strip()
    named = _NAMED.fullmatch(source)
    name, source = named.groups() if named else ("knowsite", source)
    if scp := _SCP.fullmatch(source):
        source = f"ssh://{scp[1]}/{scp[2]}"
    bare = _VARIABLE.sub("", source)
    if not _QUOTABLE.fullmatch(bare):
        raise UsageError(f"the source holds a space or a special character; give a URL, {_EXAMPLE}")
    if "://" not in source:
        if "/" not in source and not source.endswith(_ARCHIVES):
            raise UsageError(f"knowsite is not on PyPI; give a URL or a path, {_EXAMPLE}")
        return source if source.startswith(("/", "./", "../")) else f"./{source}"
    address = urlsplit(bare)
    if address.password or (
        address.username and address.scheme.endswith(("http", "https")) and "${" not in source
    ):
        raise UsageError(
            "the source holds a credential, which would be committed; write it as "
            "`https://${KNOWSITE_TOKEN}@...`, and set that variable in the CI's secrets"
        )
    if address.scheme in ("http", "https", "ssh") and not address.path.endswith(_ARCHIVES):
        source = f"git+{source}"
    # pip 23 refuses a named URL of this kind for having no host.
    return source if source.startswith("git+file:") and not named else f"{name} @ {source}"


def is_local(source: str) -> bool:
    return source.startswith(("/", "../")) or "file://" in source


def variables(source: str) -> list[str]:
    return list(dict.fromkeys(found[2:-1] for found in _VARIABLE.findall(source)))


def _recorded() -> str:
    try:
        record = json.loads(distribution("knowsite").read_text("direct_url.json") or "")
    except (PackageNotFoundError, ValueError):
        raise UsageError(
            f"pip did not record where this knowsite came from; say so, {_EXAMPLE}"
        ) from None
    return address_of(record)


def address_of(record: dict[str, Any]) -> str:
    """Returns a `direct_url.json` as one URL, pinned to the installed commit or checksum."""
    url: str = record["url"]
    fragments = []
    if vcs := record.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    elif checksum := record.get("archive_info", {}).get("hashes", {}).get("sha256"):
        fragments.append(f"sha256={checksum}")
    if folder := record.get("subdirectory"):
        fragments.append(f"subdirectory={folder}")
    return f"{url}#{'&'.join(fragments)}" if fragments else url
