"""The settings of one run: the folder, its `mkdocs.yml` if that lists us, and today's date."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from knowsite.config.options import ALSO, Options, SourceOptions
from knowsite.diagnostics import UsageError


@dataclass(frozen=True)
class SiteSettings:
    """What knowsite needs of an `mkdocs.yml`. Folders are POSIX paths, relative to the root."""

    file: str
    docs_dir: str = "docs"
    custom_dir: str | None = None
    site_dir: str = "site"
    repo_url: str = ""
    edit_uri: str = ""
    directory_urls: bool = True
    # Where `pymdownx.snippets` looks, and what it appends; both empty when it is off.
    snippet_dirs: tuple[str, ...] = ()
    snippet_appends: tuple[str, ...] = ()
    left_out: tuple[tuple[str, str], ...] = ()  # `exclude_docs` and `draft_docs`, with patterns
    sets_language: bool = False  # in its theme
    is_bare: bool = False  # it sets no theme, nav, extension or other plugin
    # The URL of each page that a plugin has moved; None for one that it took off the site.
    moved: Mapping[str, str | None] = field(default_factory=dict, hash=False)

    def docs_path(self, path: str) -> str | None:
        """Returns a file's path in `docs_dir`; None if it is outside, or MkDocs leaves it out."""
        inside = path.removeprefix(f"{self.docs_dir}/")
        is_hidden = "/." in f"/{inside}" or inside.startswith("templates/")
        return None if inside == path or is_hidden or self.leaves_out(path) else inside

    def leaves_out(self, path: str) -> str | None:
        """Returns the setting that keeps a file off the site, if one does."""
        inside = path.removeprefix(f"{self.docs_dir}/")
        if inside == path:
            return None
        return next((name for name, lines in self.left_out if _matcher(lines)(inside)), None)


@lru_cache(maxsize=16)
def _matcher(patterns: str) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns.splitlines()).match_file


@dataclass(frozen=True)
class Project:
    root: Path  # absolute, with symlinks resolved
    options: Options = field(default_factory=Options)
    site: SiteSettings | None = None
    is_previewed: bool = False  # its pages are read on this machine, so they may name the root

    def overridden(self, **flags: Any) -> "Project":
        """Returns a copy with the options that the command line gave; None means not given."""
        given = {name: value for name, value in flags.items() if value is not None}
        return replace(self, options=replace(self.options, **given))

    def asking_for(self, also: Sequence[str]) -> "Project":
        """Returns a copy whose `also` has these names too."""
        if unknown := set(also).difference(ALSO):
            raise UsageError(f"`also` cannot be `{min(unknown)}`; use any of: {', '.join(ALSO)}")
        return self.overridden(also=tuple(dict.fromkeys((*self.options.also, *also))))

    def renders_with_mkdocs(self, path: str, source: SourceOptions) -> bool:
        """Whether the file's authors previewed it in MkDocs, not on GitHub."""
        in_docs = self.site is not None and self.site.docs_path(path) is not None
        return in_docs or source.markdown == "mkdocs"

    def today(self) -> date:
        return self.options.as_of or current_time().date()


def current_time() -> datetime:
    """Returns the present in UTC, or the time that `SOURCE_DATE_EPOCH` gives."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)
    except (ValueError, OverflowError, OSError):
        raise UsageError(
            f"SOURCE_DATE_EPOCH is {epoch!r}; set it to seconds since 1970, or unset it"
        ) from None
