"""The packages that a manifest depends on."""

import re
from fnmatch import fnmatchcase, translate

# By a manifest's name in lower case, where a dependency's name stands. A pattern also reads the
# old versions of a file that no parser would take.
_REQUIREMENT = rb"""(?m)(?:^|["'])([a-z][\w.-]*+)(?:\[[\w, -]*+\])? ?(?:[<>=~!]=|[<>])"""
_BARE_NAME = rb"""(?m)^ *+["']?([a-z][\w.-]*+)(?:\[[\w, -]*+\])?["']?,?$"""
_TOML_KEY = rb"""(?m)^([a-z][\w-]*+) ?= ?(?:\{|["'][\^~<>=*\d])"""
_PLACES = {
    "package.json composer.json": [rb'"([@\w./-]++)": ?"(?:[\^~<>=*\d]|catalog:|latest)'],
    "pyproject.toml pipfile": [_REQUIREMENT, _BARE_NAME, _TOML_KEY],
    "requirements*.txt requirements*.in": [_REQUIREMENT, _BARE_NAME],
    "cargo.toml": [_TOML_KEY + rb"(?!.*\bpath\b)"],
    "go.mod": [rb"(?m)/([\w.-]++)(?:/v\d++)? v\d(?!.*indirect)"],
    "gemfile *.gemspec": [rb"""(?:gem|dependency)[ (]["']([\w-]++)"""],
    "pom.xml": [rb"<artifactid>([\w.-]++)"],
    "build.gradle build.gradle.kts *.versions.toml": [rb"""["'][\w.-]++:([\w.-]++)[:"']"""],
    "*.csproj *.fsproj directory.packages.props": [rb'<package\w++ include="([\w.-]++)'],
    "mix.exs": [rb'\{:(\w++), "'],
    "pubspec.yaml pnpm-workspace.yaml": [rb"""(?m)^ +["']?([@\w./-]++)["']?: ["']?[\^~\d]"""],
}
_BY_NAME = {name: patterns for names, patterns in _PLACES.items() for name in names.split()}
_ANY_NAME = re.compile("|".join(map(translate, _BY_NAME)))


def is_manifest(path: str) -> bool:
    return _ANY_NAME.match(_name_of(path)) is not None


def dependencies_in(path: str, data: bytes) -> set[str]:
    """Returns the names in lower case. `@playwright/test` is `playwright`."""
    patterns = next(each for name, each in _BY_NAME.items() if fnmatchcase(_name_of(path), name))
    text = data.lower().replace(b"\r", b"")
    names = (name for pattern in patterns for name in re.findall(pattern, text))
    return {name.decode().lstrip("@").partition("/")[0] for name in names}


def _name_of(path: str) -> str:
    return path.rpartition("/")[2].lower()
