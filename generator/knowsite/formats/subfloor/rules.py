"""Rules about Subfloor's rows."""

from knowsite.diagnostics import Rule

MALFORMED_ROW = Rule("malformed-row", "warning", "A Subfloor decision or lesson has no text.")
