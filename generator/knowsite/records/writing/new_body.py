"""The body of a new record: the author's text, or the sections of a model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from knowsite.document import Document, Heading
from knowsite.records import titles
from knowsite.records.writing.models import Model, filled_in
from knowsite.records.writing.new_values import NewValues
from knowsite.records.writing.record_status import stated_status
from knowsite.records.writing.writer import Draft
from knowsite.syntax.escaping import in_markdown
from knowsite.syntax.marks import as_a_comment, in_a_remark
from knowsite.vocabulary import key_of, section_of


def new_body(draft: Draft, values: NewValues, model: Model) -> str:
    """Returns the draft's text, or else `model`'s sections. The head may have another model."""
    sections = list(_sections(model, values.recent, values.variables))
    if draft.body is None:
        return "\n\n".join(part for _, *parts in sections for part in parts if part)
    given = Document(draft.body.strip("\n").rstrip())
    first = _opening_heading(given)
    if first and first.level == 1 and first.text.plain == draft.title:
        given = Document("\n".join(given.source[first.stop :]).strip("\n"))
    # Below "## Status", text without a heading of its own would be a part of the status.
    status = stated_status(values.model.file)
    if _opening_heading(given) or not given.text or not (status and status.form == "section"):
        return given.text
    gists = (line for heading, line, _ in sections if section_of(heading.text) == "gist")
    return f"{next(gists, '## Decision')}\n\n{given.text}"


def _sections(
    model: Model, recent: Sequence[Model], variables: dict[str, str]
) -> Iterator[tuple[Heading, str, str]]:
    """Yields each heading, as it is to be written, and a template's advice below it."""
    document, title = model.file.document, model.file.header.title
    lines = {field.line - 1 for field in model.file.header.fields}
    shared = Counter(
        key
        for other in recent
        for key in {key_of(heading.text) for heading in other.file.document.headings}
    )
    for section in document.sections:
        heading = section.heading
        if not heading or heading == title or lines & set(range(heading.start, section.stop)):
            continue
        line = "\n".join(document.tree.shown[heading.start : heading.stop]).rstrip()
        if model.is_template:
            if not heading.text.isupper():
                line = filled_in(line, variables, in_markdown)
            yield heading, line, _advice(model, range(section.start, section.stop), variables)
            continue
        is_usual = 2 * shared[key_of(heading.text)] > max(len(recent), 2)
        is_known = section_of(heading.text) == "gist" or (
            titles.is_record_section(heading) and len(recent) < 3
        )
        if heading.level <= (title.level + 1 if title else 2) and (is_usual or is_known):
            yield heading, line, ""


def _advice(model: Model, lines: range, variables: dict[str, str]) -> str:
    """Returns a template's text. In a comment it guides the author, and is never published."""
    source, parts = model.file.document.source, []
    for is_fixed, run in groupby(lines, model.fixed_lines.__contains__):
        if is_fixed:
            parts.append("\n".join(model.filled_line(at, variables) for at in run))
        else:
            text = "\n".join(source[at] for at in run)
            parts.append(as_a_comment(filled_in(text, variables, in_a_remark)))
    return "\n\n".join(filter(None, parts))


def _opening_heading(document: Document) -> Heading | None:
    return next((heading for heading in document.headings[:1] if heading.start == 0), None)
