"""What a refusal says: the file, the line, the cause and the ways out. Never the text."""

from collections.abc import Collection, Iterator

from knowsite.diagnostics import Diagnostic
from knowsite.diagnostics.privacy import (
    LEFT_OUT,
    OUTSIDE_PROJECT,
    PRIVATE_ENTRY,
    PRIVATE_IN_DOCS,
    PRIVATE_IN_STORE,
    PRIVATE_PULLED_IN,
    WITHHELD,
)
from knowsite.diagnostics.reading import UNREADABLE_FILE
from knowsite.document import Field, Text
from knowsite.gate.markings import MarkingRules, field_marking, tag_marking
from knowsite.gate.places import SEAT_PATH
from knowsite.gate.public import LeftOut, Private
from knowsite.model.entry import Entry

_WAYS_OUT = "move it to its seat tree (seats/<seat>/lore/), graduate it in new words"


def in_store(private: Private, is_configured: bool = False) -> Diagnostic:
    """Reports a private file in a store. With an `mkdocs.yml`, the fix is an option and no flag."""
    setting = "`on_private: withhold` in mkdocs.yml" if is_configured else "`--on-private withhold`"
    ways = "move the seat tree out of the store" if SEAT_PATH.search(private.path) else _WAYS_OUT
    message = (
        f"{_cause(private)}, so nothing is published; {ways}, or leave it out with "
        f"{setting}{_quoting(private)}"
    )
    return PRIVATE_IN_STORE.at(private.path, private.line, message)


def withheld(private: Private) -> Diagnostic:
    return WITHHELD.at(
        private.path, private.line, f"{_cause(private)}, so it is left out{_quoting(private)}"
    )


def left_out(file: LeftOut) -> Diagnostic:
    return LEFT_OUT.at(file.path, file.line, f"this file {file.reason}, so it is left out")


def in_docs(private: Private, setting: str) -> Diagnostic:
    message = (
        f"{_cause(private)}, and other tools read `{setting}` directly, so withhold cannot help; "
        f"{_WAYS_OUT}, or delete it from here{_quoting(private)}"
    )
    return PRIVATE_IN_DOCS.at(private.path, private.line, message)


def database_in_docs(path: str, setting: str) -> Diagnostic:
    message = (
        "an agent's database or snapshot holds keys, prompts and messages, and MkDocs would copy "
        f"it whole; move it out of `{setting}`"
    )
    return PRIVATE_IN_DOCS.at(path, 1, message)


def pulled_in(path: str, line: int, private: Private) -> Diagnostic:
    message = (
        f"this pulls in {private.path}:{private.line}, which {private.reason}; withhold cannot "
        "help, so remove the reference, or graduate the item in new words"
    )
    return PRIVATE_PULLED_IN.at(path, line, message)


def brought_by(private: Private, route: str) -> Diagnostic:
    message = (
        f"{_cause(private)}, and {route}; withhold cannot help, so stop that, or graduate the "
        "item in new words"
    )
    return PRIVATE_PULLED_IN.at(private.path, private.line, message)


def steered(path: str) -> Diagnostic:
    """Returns the refusal for a file whose place on the site depends on private files."""
    message = (
        "private files decide whether, or as part of which store, this file is read, so the site "
        "would betray them; move them to their seat tree, or list the store under `sources` "
        "with its `name` and `format`"
    )
    return PRIVATE_IN_STORE.at(path, 1, message)


def outside(path: str) -> Diagnostic:
    message = (
        "this is a symlink that leads out of the project, so it is not read; copy the file in, "
        "or list its folder under `sources`"
    )
    return OUTSIDE_PROJECT.at(path, 1, message)


def unreadable(path: str, error: OSError) -> Diagnostic:
    fixes = {
        "FileNotFoundError": "if it is a symlink, mend or remove it",
        "PermissionError": "make it readable",
        "TooLarge": "split it, or move it elsewhere",
    }
    fix = fixes.get(type(error).__name__, "replace it with an ordinary file, or remove it")
    return UNREADABLE_FILE.at(path, 1, f"this file cannot be read ({error.strerror}); {fix}")


def _quoting(private: Private) -> str:
    advice = ". If the line only mentions the marking, put all of it in backticks"
    return advice if private.may_be_a_mention else ""


def _cause(private: Private) -> str:
    return f"{f'the row {private.row}' if private.row else 'this file'} {private.reason}"


def check_entry(entry: Entry, public_classes: Collection[str]) -> Iterator[Diagnostic]:
    """A refusal for an entry whose page would show a private field or tag."""
    reasons = [tag_marking(tag) for tag in entry.tags if ":" in tag or "/" in tag or "=" in tag]
    for name, text in entry.fields:
        how = MarkingRules(public_classes, visibility=True)
        reasons.append(
            field_marking(Field(name, "summary", Text(text), entry.line, place="body"), how)
        )
    if reason := next(filter(None, reasons), None):
        message = (
            f"this entry {reason} in a form that the gate did not see, so nothing is published; "
            "put the marking in its front matter, and report this as a fault in knowsite"
        )
        yield PRIVATE_ENTRY.at(entry.source, entry.line, message)
