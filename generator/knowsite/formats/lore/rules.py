"""Rules about `.lore` bullets."""

from knowsite.diagnostics import Rule

SECOND_SUCCESSOR = Rule(
    "second-successor", "warning", "A `.lore` bullet has more than one `#superseded-by` tag."
)
HASH_MISMATCH = Rule(
    "hash-mismatch", "warning", "A `.lore` id does not end with the hash of its bullet's text."
)
NONSTANDARD_ID = Rule(
    "nonstandard-id", "warning", "A `.lore` id is not of the form `LAYER-YYYY-MM-DD-xxxx`."
)
