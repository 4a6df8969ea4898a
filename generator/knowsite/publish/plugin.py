"""The plugin under the name that an installation made before its move has registered."""

from knowsite.publish.mkdocs.plugin import KnowsitePlugin

__all__ = ["KnowsitePlugin"]
