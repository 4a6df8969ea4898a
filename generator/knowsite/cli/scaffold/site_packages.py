"""What a workflow must install, besides knowsite, for the site that `mkdocs.yml` describes."""

import posixpath
import re
import tomllib
from collections.abc import Iterator, Mapping
from importlib.metadata import Distribution, distributions, entry_points, packages_distributions
from pathlib import Path
from typing import Any, NamedTuple

from knowsite.config.mkdocs_file import FILE_NAMES, read_config
from knowsite.diagnostics import UsageError
from knowsite.sources import git
from knowsite.sources.git_files import tracked_files, uncommitted_files

_COME_WITH_KNOWSITE = {"knowsite", "markdown", "mkdocs", "mkdocs-material", "pymdown-extensions"}
_REQUIREMENTS_FILE = re.compile(r"(?:^|/)(?:[^/]*requirements[^/]*|requirements/[^/]+)\.txt$")
_NAME = re.compile(r"^[ \t]*([A-Za-z0-9][\w.-]*)", re.M)
_INCLUDE = re.compile(r"^[ \t]*(?:-r|--requirement)[ =]*(\S+)", re.M)


class Requirements(NamedTuple):
    config: str = ""  # paths start from the repository's top
    listed_in: str = ""  # the team's requirements file or `pyproject.toml`
    extra: str = ""  # of that `pyproject.toml`
    group: str = ""
    packages: tuple[str, ...] = ()  # installed here, and not in the team's list
    unknown: tuple[str, ...] = ()  # names in `mkdocs.yml` that nothing installed here provides


def find_requirements(root: Path, top: Path) -> Requirements:
    name = next((name for name in FILE_NAMES if (root / name).is_file()), None)
    if name is None:
        return Requirements()
    try:
        config = read_config(root, name)
    except UsageError:  # it does not list knowsite, so the workflow does not read it either
        return Requirements()
    providers = dict(_providers(config))
    versions = {
        _normal(each.name): each.version
        for provider in filter(None, providers.values())
        if _normal(provider.name) not in _COME_WITH_KNOWSITE
        for each in (provider, *_add_ons(provider))
    }
    folder = root.relative_to(top).as_posix()
    docs = posixpath.normpath(f"{folder}/{config.get('docs_dir') or 'docs'}")
    needs, listed = _best_list(top, folder, docs, set(versions))
    # Beside the team's list a bare name changes nothing that the list has brought.
    packages = (
        p if needs.listed_in else f"{p}=={versions[p]}" for p in versions if p not in listed
    )
    return needs._replace(
        config=posixpath.normpath(f"{folder}/{name}"),
        packages=tuple(sorted(packages)),
        unknown=tuple(name for name, provider in providers.items() if provider is None),
    )


def _providers(config: Mapping[str, Any]) -> Iterator[tuple[str, Distribution | None]]:
    """Yields each theme, plugin and extension, with the installed package that provides it.

    A package's name is never guessed from a plugin's.
    """
    theme = config.get("theme")
    theme = theme.get("name") if isinstance(theme, dict) else theme
    if theme:
        yield str(theme), _entry_point_owner("mkdocs.themes", str(theme))
    for name in _names(config.get("plugins")):
        own = _entry_point_owner("mkdocs.plugins", f"{theme}/{name}")
        yield name, own or _entry_point_owner("mkdocs.plugins", name.removeprefix("/"))
    for name in _names(config.get("markdown_extensions")):
        yield name, _entry_point_owner("markdown.extensions", name) or _module_owner(name)


def _names(blocks: object) -> Iterator[str]:
    """Yields the names of plugins or extensions. A plugin may hold a list of further ones."""
    for item in blocks if isinstance(blocks, list) else [blocks]:
        if isinstance(item, str):
            yield item
        for name, options in item.items() if isinstance(item, dict) else ():
            yield str(name)
            yield from _names(options.get("plugins") if isinstance(options, dict) else None)


def _entry_point_owner(group: str, name: str) -> Distribution | None:
    return next((point.dist for point in entry_points(group=group, name=name)), None)


def _module_owner(module: str) -> Distribution | None:
    names = packages_distributions().get(re.split("[.:]", module)[0], [])
    return Distribution.from_name(names[0]) if names else None


def _add_ons(plugin: Distribution) -> Iterator[Distribution]:
    """Yields the packages named after a plugin that build on it, which `mkdocs.yml` omits."""
    name = _normal(plugin.name)
    for other in distributions():
        if _normal(other.name).startswith(f"{name}-") and name in _listed(other.requires or []):
            yield other


def _best_list(
    top: Path, folder: str, docs: str, wanted: set[str]
) -> tuple[Requirements, set[str]]:
    """Finds the team's list of requirements that best covers the site, and the names in it.

    An application's own list says nothing of the site.
    """
    ranked = []
    for needs, names in _lists(top, folder):
        for_the_site = sum("mkdocs" in name or name in wanted for name in names)
        if for_the_site or needs.listed_in.startswith(f"{docs}/"):
            is_near = folder == "." or needs.listed_in.startswith(f"{folder}/")
            label = f"{needs.listed_in}/{needs.extra}/{needs.group}".removeprefix(f"{folder}/")
            rank = (is_near, bool(for_the_site), "doc" in label.lower(), for_the_site, -len(names))
            ranked.append((rank, needs, names))
    return max(ranked, key=lambda each: each[0])[1:] if ranked else (Requirements(), set())


def _lists(top: Path, folder: str) -> Iterator[tuple[Requirements, set[str]]]:
    for path in sorted(_shared_files(top)):
        # That of another project in the repository is not this site's.
        is_apart = any(
            (top / parent / name).is_file() and not Path(folder).is_relative_to(parent)
            for parent in Path(path).parents
            for name in FILE_NAMES
        )
        if _REQUIREMENTS_FILE.search(path) and not is_apart:
            yield Requirements(listed_in=path), _requirements(top / path, set())
        elif path in ("pyproject.toml", f"{folder}/pyproject.toml"):
            yield from _pyproject_lists(top, path)


def _shared_files(top: Path) -> set[str]:
    """Returns the `.txt` and `.toml` files that a runner gets, which git does not ignore."""
    if git.toplevel(top):
        paths = {*tracked_files(top), *uncommitted_files(top)}
    else:
        found = (file for pattern in ("*.t*", "[!.]*/*.txt") for file in top.glob(pattern))
        paths = {file.relative_to(top).as_posix() for file in found}
    return {path for path in paths if path.endswith((".txt", ".toml")) and (top / path).is_file()}


def _requirements(file: Path, seen: set[Path]) -> set[str]:
    if file.resolve() in seen or not file.is_file():
        return set()
    seen.add(file.resolve())
    text = file.read_text("utf-8-sig", "replace")
    included = (_requirements(file.parent / name, seen) for name in _INCLUDE.findall(text))
    return _listed([text]).union(*included)


def _pyproject_lists(top: Path, path: str) -> Iterator[tuple[Requirements, set[str]]]:
    try:
        settings = tomllib.loads((top / path).read_text("utf-8", "replace"))
        extras = settings.get("project", {}).get("optional-dependencies", {})
        for name, items in extras.items():
            yield Requirements(listed_in=path, extra=name), _listed(items)
        for name, items in settings.get("dependency-groups", {}).items():
            yield Requirements(listed_in=path, group=name), _listed(items)
    except (ValueError, AttributeError, TypeError):  # another tool's broken file
        return


def _listed(lines: list[Any]) -> set[str]:
    return {
        _normal(name) for text in lines if isinstance(text, str) for name in _NAME.findall(text)
    }


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
