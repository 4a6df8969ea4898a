"""Rules about `.ai/` entries."""

from knowsite.diagnostics import Rule

LONG_ENTRY = Rule("long-entry", "warning", "An `.ai/` entry is longer than `max_body_lines`.")
