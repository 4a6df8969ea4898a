"""The export's own `mkdocs.yml`."""

from collections.abc import Collection, Mapping, Sequence
from html import escape
from importlib import resources
from typing import Any

import yaml

from knowsite.pages.site import Site
from knowsite.pages.words import ENGLISH
from knowsite.publish.export.documents import Documents

_HEADER = "# Written by `knowsite export`. Build it with `mkdocs build` or `zensical build`.\n"
# None of these reads a file. Snippets would, at a time when no gate is there to see it.
EXTENSIONS: dict[str, dict[str, object]] = {
    "admonition": {},
    "footnotes": {},
    "sane_lists": {},
    "tables": {},
    "toc": {"permalink": True},
    "pymdownx.details": {},
    "pymdownx.highlight": {},
    "pymdownx.superfences": {},
    "pymdownx.tasklist": {"custom_checkbox": True},
}
# Kept for hand-written pages, where the team's site has them.
OPTIONAL_EXTENSIONS: dict[str, dict[str, object]] = {
    "abbr": {},
    "attr_list": {},
    "def_list": {},
    "md_in_html": {},
    "pymdownx.tabbed": {"alternate_style": True},
}


def mkdocs_yml(
    site: Site, original: Mapping[str, Any], documents: Documents, hand_written: Sequence[str]
) -> str:
    """Returns the file's text. `original` is the team's configuration, as MkDocs has loaded it."""
    words, nav = site.words, original["nav"]
    used = {k: v for k, v in OPTIONAL_EXTENSIONS.items() if k in original["markdown_extensions"]}
    ours: list[object] = [{title: file} for title, file in documents.nav]
    own_nav = _pruned(nav, set(documents.files.values())) if nav else None
    pages = sorted(hand_written, key=lambda page: (page.count("/"), page != "index.md", page))
    language = {} if words is ENGLISH else {"language": _in_material(words.language)}
    settings = {
        "site_name": escape(site.name, quote=False),  # themes print it as it is
        "site_url": original["site_url"],
        "use_directory_urls": original["use_directory_urls"],
        "theme": {"name": "material", "font": False, **language},
        "nav": [*(own_nav or pages), {words.say("Knowledge"): ours}] if hand_written else ours,
        # Entries are reached through the lists: with each in the nav, every page would hold all.
        "validation": {"nav": {"omitted_files": "ignore"}},
        "markdown_extensions": [{k: v} if v else k for k, v in (EXTENSIONS | used).items()],
    }
    given = {key: value for key, value in settings.items() if value is not None}
    return _HEADER + yaml.safe_dump(given, sort_keys=False, allow_unicode=True)


def _in_material(language: str) -> str:
    """Returns a language's code, without a region that Material lacks, as in `de-AT`."""
    own = resources.files("material") / "templates" / "partials" / "languages" / f"{language}.html"
    return language if own.is_file() else language.partition("-")[0]


def _pruned(nav: object, files: Collection[str]) -> list[object]:
    """Returns the team's own nav, without the pages that its plugins made."""
    kept: list[object] = []
    for item in nav if isinstance(nav, list) else [nav]:
        if isinstance(item, str) and (item in files or "://" in item):
            kept.append(item)
        for title, target in item.items() if isinstance(item, dict) else ():
            if below := _pruned(target, files):
                kept.append({title: target if isinstance(target, str) else below})
    return kept
