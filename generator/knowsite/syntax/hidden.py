"""Takes out of a tree whatever its author's preview hides, and says where it stood."""

import re
from bisect import bisect_right
from collections.abc import Container, Sequence
from itertools import accumulate
from typing import NamedTuple

from lxml import etree

from knowsite.syntax.elements import CODE, INLINE, Element, all_text, load, replace, span_of
from knowsite.syntax.sanitise import NEVER_CLOSED, TAG, check_depth, show_unknown_tags

# In MDX, this takes the place of the stars of `{/* */}`, which Markdown would read as emphasis.
_STAR = "\ue001"
_OPENER = re.compile(r"<!--|%%|\{/[*\ue001]|\{%-? *+comment *+-?%\}")
_CLOSERS = {
    "<!": re.compile("-->"),
    "%%": re.compile("%%"),
    "{/": re.compile(r"[*\ue001]/\}"),
    "{%": re.compile(r"\{%-? *+endcomment *+-?%\}"),
}
# A link's definition that leads nowhere, as in `[//]: # (a remark)`. The parser drops it unseen.
_REMARK = re.compile(r"""^ {0,3}\[[^\[\]\n]{1,80}+\]: *+(?:#|<>) ++[("'](.*)[)"'] *+$""", re.M)
_NOT_DISPLAYED = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden", re.I)
_MAY_HIDE = re.compile(rf"(?<![\w-])hidden\b(?![\"'-])|{_NOT_DISPLAYED.pattern}", re.I)
_IN_A_VALUE = re.compile(r"(`[^`]*+`)|<!--.*?(?:-->|\Z)", re.S)
_DOCUSAURUS = ("'@theme/", "'@site/")  # it reads any Markdown file as MDX
_SIGNS = ("<!--", "endcomment", *_DOCUSAURUS)
_HAS_HIDDEN = etree.XPath("boolean(.//*[@hidden or @style] | .//comment())")
UNSHOWN_TAGS = "dialog|noscript|script|style|template"
# One that is never closed is a word of its sentence, as in "no <script> tags".
_UNSHOWN = re.compile(
    rf"<({UNSHOWN_TAGS}|(?:article|aside|footer|header|nav)(?=[^<>]* hidden\b))\b[^<>]*+>"
    r"((?:(?!</?\1\b).)*+)</\1>",
    re.I | re.S,
)
# To a browser, `<?php … ?>` and `<![CDATA[ … ]]>` are comments, which the first `>` ends.
_INSTRUCTION = re.compile(r"<(?:\?|!\[CDATA\[)([^>]*+)>?")
_FOOTNOTES = etree.XPath("section[@data-footnotes]")
_SIGNS_IN_HTML = ("!--", "%%", "{%", "hidden", "style")


class Comment(NamedTuple):
    """Text that its author's preview hides."""

    line: int  # from 1
    text: str
    start: int = 0  # its characters in the source, with the delimiters; none if it was not found
    stop: int = 0
    is_closed: bool = True  # else it hides the rest of the text


def without_comments(value: str) -> str:
    """Removes HTML comments from a value outside any body, such as one in front matter."""
    return _IN_A_VALUE.sub(lambda found: found[1] or "", value) if "<!--" in value else value


def with_mdx_comments_whole(source: str) -> str:
    """Masks the stars of `{/* */}`, which Markdown would read as emphasis."""
    return source.replace("{/*", "{/" + _STAR).replace("*/}", _STAR + "/}")


def take_hidden(root: Element, source: str, *, mdx: bool, vault: bool) -> list[Comment]:
    """Removes comments of every notation, MDX's statements and hidden elements from the tree."""
    has_a_sign = (vault and "%%" in source) or any(sign in source for sign in _SIGNS)
    may_hide = mdx or has_a_sign or ("<" in source and _HAS_HIDDEN(root))
    remarks = list(_REMARK.finditer(source)) if "]:" in source else []
    if not may_hide and not remarks:
        return []
    remover = _Remover(source, mdx, vault)
    if may_hide:
        remover.visit(root, in_code=False)
    for element in remover.gone:
        replace(element)
    if "[^" in source:
        _take_uncited_notes(root, remover)
    code = [span for block in root.iter("pre") if (span := span_of(block))]
    for remark in remarks:
        line = remover.line_at(remark.start())
        if not any(span.start <= line <= span.last for span in code):
            remover.note(remark[1], *remark.span())
    return sorted(remover.comments)


def shown_by_mkdocs(html: str, markdown: str) -> tuple[Element, list[str]]:
    """Returns the tree that a browser shows of Python-Markdown's HTML, and the texts it hides.

    Raises TooDeep.
    """
    unshown = [text for _, text in _UNSHOWN.findall(html)]
    html = _UNSHOWN.sub("", html)
    unshown += _INSTRUCTION.findall(html)
    html = show_unknown_tags(_INSTRUCTION.sub("", html), markdown, mkdocs=True)
    root = load(html)
    check_depth(root)
    comments = take_hidden(root, html, mdx=False, vault=False)
    return root, [*unshown, *(comment.text for comment in comments)]


def _take_uncited_notes(root: Element, remover: "_Remover") -> None:
    """Removes each footnote that only hidden text cites, as the parser does one that none cites."""
    for section in _FOOTNOTES(root):
        notes = {f"#{note.get('id')}": note for note in section.iterfind("ol/li")}
        pending = [link for link in root.iter("a") if section not in link.iterancestors()]
        for link in pending:  # a note may cite another
            if (note := notes.pop(link.get("href", ""), None)) is not None:
                pending += note.iter("a")
        for note in notes.values():
            remover.note_footnote(note)
            replace(note)
        if section.find("ol/li") is None:
            replace(section)


class _Remover:
    """Finds what is hidden in a tree, in the order of its text.

    A comment may end in another block.
    """

    def __init__(self, source: str, mdx: bool, vault: bool) -> None:
        self._source, self._mdx = source, mdx
        self._has_statements = mdx or any(mark in source for mark in _DOCUSAURUS)
        self._openers = {"<!", "{%", *["{/"] * mdx, *["%%"] * vault}
        self._starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._floor, self._ceiling = 0, len(source)  # between which the text at hand stands
        self._closer: re.Pattern[str] | None = None  # while inside a comment
        self.comments: list[Comment] = []
        self.gone: list[Element] = []

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def note(self, text: str, start: int, stop: int, *, is_closed: bool = True) -> None:
        self.comments.append(Comment(self.line_at(start) + 1, text, start, stop, is_closed))
        self._floor = stop

    def note_footnote(self, footnote: Element) -> None:
        """Notes a footnote for the gate, both as it reads and as it was written.

        It stays in the source, for MkDocs to show.
        """
        span = span_of(footnote)
        first, last = (span.start, span.last) if span else (0, -1)
        starts = self._starts[first : last + 2]
        written = self._source[starts[0] : starts[-1]] if starts else ""
        texts = (all_text(footnote), written.partition("]:")[2])
        self.comments += (Comment(first + 1, text) for text in texts)

    def visit(self, element: Element, *, in_code: bool) -> None:
        outer_ceiling, end = self._ceiling, None
        if (span := span_of(element)) and max(span.start, span.last) + 1 < len(self._starts):
            end = self._starts[span.last] + span.end_column
            if not self._closer:
                self._floor = self._starts[span.start] + span.column
            self._ceiling = outer_ceiling if element.tag in INLINE else end
        if self._is_hidden(element):
            self.gone.append(element)
        elif end is None or self._may_hide_a_part(element):
            self._visit_inside(element, in_code or element.tag in CODE)
        if end is not None and not self._closer:
            self._floor = max(self._floor, end)
        self._ceiling = outer_ceiling

    def _may_hide_a_part(self, element: Element) -> bool:
        if self._closer or self._has_statements:
            return True
        html = etree.tostring(element, encoding="unicode", method="html", with_tail=False)
        return any(sign in html for sign in _SIGNS_IN_HTML)

    def _visit_inside(self, element: Element, in_code: bool) -> None:
        was_hiding, count = self._closer is not None, len(self.comments)
        element.text = self._shown(element.text, in_code)
        for child in element:
            self.visit(child, in_code=in_code)
            child.tail = self._shown(child.tail, in_code)
        is_inside = was_hiding and self._closer and count == len(self.comments)
        is_emptied = element.tag == "p" and (was_hiding or count < len(self.comments))
        if is_inside or (is_emptied and self._shows_nothing(element)):
            self.gone.append(element)

    def _shows_nothing(self, element: Element) -> bool:
        texts = (element.text, *(child.tail for child in element))
        is_all_gone = set(element) <= set(self.gone[-len(element) :])
        return is_all_gone and not "".join(filter(None, texts)).strip()

    def _is_hidden(self, element: Element) -> bool:
        """Whether all of an element is hidden. It is then noted."""
        if not isinstance(element.tag, str):
            self._note_comment(element.text or "")
            return True
        if element.get("hidden") is not None or _NOT_DISPLAYED.search(element.get("style", "")):
            self.note(all_text(element), *self._extent(element.tag))
            return True
        statement = self._source[self._floor : self._ceiling] if element.tag == "p" else ""
        if not statement.startswith(("import ", "export ")) or self._floor not in self._starts:
            return False
        if self._mdx or any(mark in statement for mark in _DOCUSAURUS):
            self.note(statement, self._floor, self._ceiling)
            return True
        return False

    def _extent(self, name: str) -> tuple[int, int]:
        """Finds the next hidden element of this name in the source, with its tags.

        Raw HTML has no positions.
        """
        start, depth = None, 0
        for tag in TAG.finditer(self._source, self._floor):
            if tag[2].lower() != name or (start is None and not _MAY_HIDE.search(tag[3])):
                continue
            start, depth = tag.start() if start is None else start, depth + (-1 if tag[1] else 1)
            if not depth or name in NEVER_CLOSED:
                return start, tag.end()
        return (self._floor, self._floor) if start is None else (start, self._ceiling)

    def _note_comment(self, text: str) -> None:
        """Notes an HTML comment, unless it is inside a comment of another notation."""
        if self._closer:
            return
        start = self._source.find("<!--", self._floor)
        if start < 0:  # such as `<!x>`, which browsers hide too
            self.note(text, self._floor, self._floor)
            return
        end = self._source.find("-->", start + 2)
        self.note(text, start, len(self._source) if end < 0 else end + 3, is_closed=end >= 0)

    def _shown(self, text: str | None, in_code: bool) -> str | None:
        """Returns a stretch of text without what its comments hide."""
        if not text:
            return text
        kept, position = [], 0
        while True:
            if self._closer:
                if not (closer := self._closer.search(text, position)):
                    break
                self._closer, position = None, closer.end()
            opener = None if in_code else _OPENER.search(text, position)
            if opener is None:
                kept.append(text[position:])
                break
            self._closer = self._opened(opener[0])
            kept.append(text[position : opener.start() if self._closer else opener.end()])
            position = opener.end()
        return "".join(kept).replace(_STAR, "*")

    def _opened(self, opener: str) -> re.Pattern[str] | None:
        """Notes the comment that these characters open, if any, and returns its closer."""
        notation, source = opener[:2], self._source
        start = source.find(opener.replace(_STAR, "*"), self._floor, self._ceiling)
        if notation not in self._openers or start < 0:
            return None
        inside = start + len(opener)
        if source[start - 1 : start] == "\\":
            self._floor = inside
            return None
        closer = _CLOSERS[notation].search(source, inside)
        if not closer and notation != "%%" and start not in self._starts:
            self._openers.discard(notation)  # no later one is closed either
            return None
        self.note(
            source[inside : closer and closer.start()],
            start,
            closer.end() if closer else len(source),
            is_closed=closer is not None,
        )
        return _CLOSERS[notation]


def emptied(source: str, comments: Sequence[Comment], blank: Container[int]) -> str:
    """Returns the source with nothing in its comments, nor on the `blank` lines. No line moves.

    Each comment is left as an empty one, since a comment can part two lists.
    """
    parts, kept = [], 0
    for _, _, start, stop, _ in sorted(comments, key=lambda comment: comment.start):
        if start < kept or start == stop:
            continue
        further = source[start:stop].split("\n")[1:]
        margins = (line[: len(line) - len(line.lstrip(" \t>"))] for line in further)
        # At the start of a line, a comment would turn the words after it into raw HTML.
        is_followed = not source.startswith("<!--", start) and source[stop : stop + 1] not in "\n"
        parts.append(source[kept:start])
        if further or not is_followed:
            parts += ["<!--", *(f"\n{margin}." for margin in margins), " -->"]
        kept = stop
    lines = ("".join(parts) + source[kept:]).split("\n")
    return "\n".join(_blanked(line) if at in blank else line for at, line in enumerate(lines))


def _blanked(line: str) -> str:
    """Empties a line, but for the delimiters of a comment that spans lines.

    A comment that opens or closes on the line must go on hiding the others.
    """
    closes, opens = "-->" in line.partition("<!--")[0], line.rfind("<!--") > line.rfind("-->")
    return "-->" * closes + "<!--" * opens
