"""The plugin, its guard, and all else that needs MkDocs. No other package imports MkDocs."""
