"""Publish knowledge stores as a static site.

The names below are the Python API, and docs/python.md describes them. All else may change.
"""

from typing import TYPE_CHECKING

from knowsite.diagnostics import Diagnostic, KnowsiteError

if TYPE_CHECKING:
    from knowsite.api import Entry, Loaded, load

__all__ = ["Diagnostic", "Entry", "KnowsiteError", "Loaded", "load"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """Imports the API on first use.

    `knowsite --help` should not wait for the whole pipeline to be imported.
    """
    if name in ("Entry", "Loaded", "load"):
        from knowsite import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
