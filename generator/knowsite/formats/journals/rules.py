"""Rules about journals."""

from knowsite.diagnostics import Rule

MALFORMED_JOURNAL = Rule(
    "malformed-journal", "warning", "A journal has text that cannot be read as an entry."
)
