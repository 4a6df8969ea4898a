"""The last look before any output. The gate has judged every field, so it should never fire."""

from collections.abc import Collection, Iterator

from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.privacy import PRIVATE_ENTRY
from knowsite.document import Field, Text
from knowsite.gate.markings import Scrutiny, field_marking, tag_marking
from knowsite.model.entry import Entry


def check_entry(entry: Entry, public_classes: Collection[str]) -> Iterator[Diagnostic]:
    """A refusal for an entry whose page would show a private field or tag."""
    reasons = [tag_marking(tag) for tag in entry.tags if ":" in tag or "/" in tag or "=" in tag]
    for name, text in entry.fields:
        how = Scrutiny(public_classes, visibility=True)
        reasons.append(
            field_marking(Field(name, "summary", Text(text), entry.line, place="body"), how)
        )
    if reason := next(filter(None, reasons), None):
        message = (
            f"this entry {reason} in a form that the gate did not see, so nothing is published; "
            "put the marking in its front matter, and report this as a fault in knowsite"
        )
        yield PRIVATE_ENTRY.at(entry.source, entry.line, message)
