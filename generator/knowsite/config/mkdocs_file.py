"""Reads an `mkdocs.yml` as data: no MkDocs, and no Python tag is ever imported."""

import os
import posixpath
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from knowsite.config.members import clone_holding
from knowsite.config.options import Options, parse_block
from knowsite.config.project import Project, SiteSettings
from knowsite.config.standalone import is_bare
from knowsite.config.values import BadValue
from knowsite.diagnostics import UsageError, configuration_error
from knowsite.model.limits import MAX_TEXT_BYTES

FILE_NAMES = ("mkdocs.yml", "mkdocs.yaml")
_MOST_PARENTS = 20
_LEAVING_OUT = ("exclude_docs", "draft_docs")


class Files(Protocol):
    def is_file(self, path: str) -> bool: ...

    def read(self, path: str, limit: int) -> bytes: ...


class _Disk:
    def __init__(self, root: Path) -> None:
        self._root = root

    def is_file(self, path: str) -> bool:
        return (self._root / path).is_file()

    def read(self, path: str, limit: int) -> bytes:
        with (self._root / path).open("rb") as file:
            return file.read(limit)


def load_project(path: Path, tree: Files | None = None) -> Project:
    """Reads a folder's settings, which are the defaults unless its `mkdocs.yml` lists knowsite.

    `tree` stands in for the disk, as under `check --staged`.
    """
    root = path.resolve()
    if not root.is_dir():
        problem = "is a file" if root.exists() else "does not exist"
        raise UsageError(f"{path} {problem}; give the folder of a repository or of a store")
    files = tree or _Disk(root)
    name, config = _config_in(files, ".", "knowsite")
    listed = _named_blocks(config.get("plugins"))
    if not name or "knowsite" not in listed:
        return Project(root)
    return _project_from(root, name, config, listed["knowsite"], files)


def site_in(root: Path, folder: str, files: Files) -> SiteSettings | None:
    """Reads the site settings in a folder, relative to it, whether or not they list knowsite."""
    name, config = _config_in(files, folder, *_LEAVING_OUT)  # which may keep a record back
    return _site_settings(root / folder, name, config) if name else None


def _config_in(files: Files, folder: str, *words: str) -> tuple[str | None, dict[str, Any]]:
    """Returns the name and the keys of a folder's `mkdocs.yml`, if it has one.

    Another tool's broken file is no concern of ours, unless it holds one of `words`.
    """
    paths = (posixpath.normpath(f"{folder}/{name}") for name in FILE_NAMES)
    if path := next(filter(files.is_file, paths), None):
        try:
            return posixpath.basename(path), _read(files, path)
        except UsageError:
            data = _bytes(files, path).replace(b"\0", b"")  # it may be in UTF-16
            if any(word.encode() in data for word in words):
                raise
    return None, {}


def read_config(root: Path, name: str) -> dict[str, Any]:
    return _read(_Disk(root), name)


def plugin_project(config_file: str, docs_dir: str, block: object) -> Project:
    """Returns the project of a run that MkDocs started.

    Its configuration may have come from standard input.
    """
    path = Path(config_file or FILE_NAMES[0]).absolute()
    files = _Disk(path.parent.resolve())
    config = _read(files, path.name) if config_file and path.is_file() else {}
    config["docs_dir"] = os.path.relpath(docs_dir, path.parent)
    return _project_from(path.parent.resolve(), path.name, config, block, files)


def _project_from(
    root: Path, name: str, config: Mapping[str, Any], block: object, files: Files
) -> Project:
    """Builds a project from a parsed `mkdocs.yml`.

    `config` holds the file's top-level keys, and `block` what stands under `knowsite`.
    """
    try:
        options = parse_block(Options, block)
    except BadValue as error:
        raise _bad_option(files, name, error.keys, str(error)) from None
    return Project(root, options, _site_settings(root, name, config))


def bad_option(project: Project, keys: Sequence[str | int], problem: str) -> UsageError:
    """Returns the error for a value that only a later stage can judge.

    `keys` lead to it from the plugin's block.
    """
    name = project.site.file if project.site else FILE_NAMES[0]
    return _bad_option(_Disk(project.root), name, keys, problem)


def _bad_option(files: Files, name: str, keys: Sequence[str | int], problem: str) -> UsageError:
    from knowsite.config.mkdocs_yaml import line_of

    option = ".".join(key for key in keys if isinstance(key, str)) or "knowsite"
    data = _bytes(files, name) if files.is_file(name) else b""
    line = line_of(data, ["plugins", "knowsite", *keys])
    return configuration_error(name, f"`{option}` {problem}", line)


def _site_settings(root: Path, name: str, config: Mapping[str, Any]) -> SiteSettings:
    def relative(path: object) -> str:
        return Path(os.path.relpath(root / str(path), root)).as_posix()

    theme = config.get("theme")
    theme = theme if isinstance(theme, dict) else {}
    custom_dir = theme.get("custom_dir")
    docs_dir = relative(config.get("docs_dir") or "docs")
    extensions = _named_blocks(config.get("markdown_extensions"))
    snippet_dirs: list[str] = []
    appends: list[str] = []
    if "pymdownx.snippets" in extensions:
        given = extensions["pymdownx.snippets"]
        snippets = given if isinstance(given, dict) else {}
        folders = _as_list(snippets.get("base_path") or ".")
        snippet_dirs = [relative(folder.replace("$docs_dir", docs_dir)) for folder in folders]
        appends = _as_list(snippets.get("auto_append") or [])
    return SiteSettings(
        file=name,
        docs_dir=docs_dir,
        custom_dir=relative(custom_dir) if custom_dir else None,
        site_dir=relative(config.get("site_dir") or "site"),
        repo_url=str(config.get("repo_url") or ""),
        edit_uri=str(config.get("edit_uri") or ""),
        directory_urls=config.get("use_directory_urls") is not False,
        snippet_dirs=tuple(snippet_dirs),
        snippet_appends=tuple(appends),
        left_out=tuple(
            (key, "\n".join(_as_list(config[key]))) for key in _LEAVING_OUT if config.get(key)
        ),
        sets_language="language" in theme or "locale" in theme,
        is_bare=is_bare(config.keys(), _named_blocks(config.get("plugins")).keys()),
    )


def _as_list(value: object) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value])]


def _named_blocks(value: object) -> dict[str, object]:
    """Returns plugins or extensions by name. MkDocs takes them as a list or as a mapping."""
    blocks: dict[str, object] = {}
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            blocks.update(item)
        elif isinstance(item, str):
            blocks[item] = None
    return blocks


def _bytes(files: Files, name: str) -> bytes:
    try:
        return files.read(name, MAX_TEXT_BYTES)
    except OSError as error:
        problem = f"cannot be read ({error.strerror}); check the path and its permissions"
        raise configuration_error(name, problem) from None


def _read(files: Files, name: str, depth: int = 0) -> dict[str, Any]:
    from knowsite.config.mkdocs_yaml import parse

    config = parse(_bytes(files, name), name)
    parent = config.pop("INHERIT", None)
    if parent is None:
        return config
    if depth == _MOST_PARENTS:
        raise configuration_error(name, "`INHERIT` goes in a circle; remove one")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(name), str(parent)))
    if clone_holding(name) not in ("", clone_holding(path)):
        raise configuration_error(name, "`INHERIT` leads out of its repository; copy that file in")
    return _merged(_read(files, path, depth + 1), config)


def _merged(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    for key, value in child.items():
        both = isinstance(value, dict) and isinstance(parent.get(key), dict)
        parent[key] = _merged(parent[key], value) if both else value
    return parent
