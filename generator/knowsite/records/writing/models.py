"""Finds the models of a new record: the latest records, and a template with its variables."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from knowsite.model.entry import Entry
from knowsite.records.writing import RECENT
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.record_file import RecordFile, code_lines
from knowsite.records.writing.record_status import stated_status
from knowsite.sources import record_names as names
from knowsite.sources.folders import children_of
from knowsite.sources.store import Store
from knowsite.sources.tree import join
from knowsite.syntax.escaping import in_markdown
from knowsite.syntax.marks import in_a_remark, is_a_directive

_NAME = r"[.@]?(?:adr[._-]?)?(title|number|id|date|status|authors?)"
# `TITLE`, `{{ title | upper }}`, `{{.Title}}`, `<%= title %>`, `${title}` and `{title}`
_VARIABLE = re.compile(
    rf"(?i:\{{\{{-? *+{_NAME} *+(?:\|[^{{}}]*+)?\}}\}}|<%= *+{_NAME} *+%>|\$?\{{{_NAME}\}})"
    r"|(?<![A-Za-z0-9_])(TITLE|NUMBER|DATE|STATUS)(?![A-Za-z0-9_]|[*_]*+:)"
)
_LICENCE = re.compile(
    r"SPDX-|\bcopyright (?:\(c\)|\d|©)|©|\blicen[sc]ed under\b|^\W*licen[sc]e:", re.I
)


@dataclass
class Model:
    """A record or a template, whose form a new record copies."""

    file: RecordFile
    number: int | None = None
    is_template: bool = False

    @cached_property
    def fixed_lines(self) -> set[int]:
        """The lines that a new record has as they are: a licence, a template's directives."""
        document = self.file.document
        source, shown = document.source, document.tree.shown
        front = source[: document.front.body_start]
        found = {at for at, line in enumerate(front) if _LICENCE.search(line)}
        for comment in document.comments:  # one stays or goes as a whole
            lines = range(comment.line - 1, comment.line + comment.text.count("\n"))
            if _LICENCE.search(comment.text) and not any(shown[at].strip() for at in lines):
                found.update(lines)
        if not self.is_template:
            return found
        for line in document.lines:
            if line.kind == "text" and _LICENCE.search(shown[line.at]):
                found.update(each.at for each in document.lines if each.element is line.element)
        directives = {at for at, line in enumerate(source) if is_a_directive(line)}
        return found | (directives - code_lines(document))

    def filled_line(self, at: int, variables: Mapping[str, str]) -> str:
        """Returns one of its lines, with a template's variables filled in."""
        document = self.file.document
        line = document.source[at]
        is_shown = at >= document.front.body_start and document.tree.shown[at] == line
        spelt = in_markdown if is_shown else in_a_remark
        return filled_in(line, variables, spelt) if self.is_template else line


def recent_models(editor: Editor, entries: Sequence[Entry], bold_names: bool) -> list[Model]:
    """Returns the latest records. Those of the commonest form come first."""

    def age(entry: Entry) -> tuple[int, str, str]:
        return entry.number or 0, f"{entry.date or ''}", entry.source

    def form(model: Model) -> tuple[str, bool]:
        field = stated_status(model.file)
        return field.form if field else "", model.file.uses_front_matter

    latest = sorted(entries, key=age, reverse=True)[:RECENT]
    models = [Model(RecordFile(editor.read(entry), bold_names), entry.number) for entry in latest]
    counted = Counter(map(form, models))
    return sorted(models, key=lambda model: -counted[form(model)])


def template_in(editor: Editor, store: Store, folders: Iterable[str]) -> Model | None:
    """Finds the template in the first folder that has one.

    Of several, the shortest name is the usual one.
    """
    for folder in folders:
        children = children_of(editor.tree, folder)
        paths = [
            join(folder, child.name)
            for child in children
            if names.is_template(stem := names.stem_of(child.name).lstrip("._"))
            or names.may_be_template(stem)
        ]
        for inner in (c.name for c in children if c.is_dir and names.is_template_folder(c.name)):
            paths += [
                join(folder, f"{inner}/{child.name}")
                for child in children_of(editor.tree, join(folder, inner))
                if not names.is_index(names.stem_of(child.name))
            ]
        for path in sorted(filter(names.is_markdown, paths), key=len):
            if editor.knowledge.resolver.in_file(path) or names.is_index(names.stem_of(path)):
                continue
            if (document := editor.public(path, store)) and document.headings:
                return Model(_titled(RecordFile(document)), is_template=True)
    return None


def _titled(file: RecordFile) -> RecordFile:
    """Rewords a first heading that is only `TITLE`, which would be read as a field's name."""
    first = file.document.headings[0]
    if file.header.title or before_the_title(first.text) is None:
        return file
    line = filled_in(file.document.source[first.start], {"title": "{title} of this"})
    return file.with_lines(first.start, [line], 1)


def has_variables(text: str) -> bool:
    return _VARIABLE.search(text) is not None


def before_the_title(text: str) -> str | None:
    """Returns what stands before the variable for the title; None where there is none."""
    titles = (found for found in _VARIABLE.finditer(text) if "title" in found[0].lower())
    return next((text[: found.start()] for found in titles), None)


def filled_in(text: str, values: Mapping[str, str], spelt: Callable[[str], str] = str) -> str:
    """Replaces each variable that has a value, in one pass: a value is never read as another."""

    def value_of(found: re.Match[str]) -> str:
        name = found[found.lastindex or 0].lower().replace("authors", "author")
        return spelt(values[name]) if name in values else found[0]

    return _VARIABLE.sub(value_of, text)
