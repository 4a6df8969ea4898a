"""The block of `AGENTS.md` that tells coding agents what holds."""

import re

from knowsite.analysis.knowledge import Knowledge
from knowsite.diagnostics import KnowsiteError
from knowsite.model.entry import Entry
from knowsite.pages.digest import BYTES_IN_A_TOKEN, digest, size_of
from knowsite.records.writing.editor import Editor
from knowsite.sources.store import Store
from knowsite.syntax.escaping import appended, escaped, with_lines

_FILE = "AGENTS.md"
_BUDGET = 2000  # tokens, unless the first marker states another number
_START = f"<!-- knowsite:start budget={_BUDGET} (`knowsite index` rewrites this block) -->"
_END = "<!-- knowsite:end -->"
_MARKER = re.compile(r"\bknowsite:(start|end)\b(?: budget=(\d{1,9}))?")
_OPENING = (
    "",
    "## What holds",
    "",
    "Before you change files, run `knowsite brief FILE...`. Before you decide something, run",
    "`knowsite search WORDS`. `knowsite show ID` prints one of these entries in full.",
)


def update_block(editor: Editor, knowledge: Knowledge, *, is_wanted: bool = False) -> None:
    """Brings the block up to date with `knowledge`. With `is_wanted`, it adds a missing one."""
    root = Store(".", "")
    document = editor.open(_FILE, root) if is_wanted else editor.public(_FILE, root)
    if document is None:
        return
    found = ((comment.line, _MARKER.search(comment.text)) for comment in document.comments)
    markers = sorted(((line, marker) for line, marker in found if marker), key=lambda m: m[0])
    if not markers:
        if is_wanted:
            block = "\n".join([_START, *_block(knowledge, _BUDGET), _END, ""])
            editor.put(_FILE, appended(document.text, block, "\n\n"))
        return
    (first, start), (last, _) = markers[0], markers[-1]
    if [marker[1] for _, marker in markers] != ["start", "end"] or first == last:
        raise KnowsiteError(
            f"{_FILE}:{first}: the block needs one `knowsite:start` marker and then one `{_END}`, "
            "each on a line of its own; add or remove a marker"
        )
    lines = _block(knowledge, int(start[2] or _BUDGET))
    editor.put(_FILE, with_lines(document.text, first, lines, last - first - 1))


def _block(knowledge: Knowledge, budget: int) -> list[str]:
    def topic_of(entry: Entry) -> str | None:
        # Found topics follow the code, so any commit could put the block behind.
        topics = knowledge.topics
        return None if topics.grouping_of(entry).origin == "found" else topics.of(entry)

    rest = "{:,} more hold too; `knowsite list --status holding` lists them all."
    room = budget * BYTES_IN_A_TOKEN - size_of([*_OPENING, "", rest, ""])
    lines, left_out = digest(knowledge, room, topic_of, lambda text: escaped(text, in_link=True))
    return [*_OPENING, *lines, *(("", rest.format(len(left_out))) if left_out else ()), ""]
