"""One signature for every markup: a text and its flavour give a `Tree`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from knowsite.model.limits import MAX_BODY_NESTING
from knowsite.sources.record_names import markup_of
from knowsite.syntax.composer import Unreadable
from knowsite.syntax.elements import Element, append, dump, load, new, span_of
from knowsite.syntax.extras import link_videos
from knowsite.syntax.hidden import UNSHOWN_TAGS, Comment, emptied, shown_by_mkdocs, take_hidden
from knowsite.syntax.lines import Line, Walk, text_of
from knowsite.syntax.markdown import parse_markdown
from knowsite.syntax.repairs import repair_lines
from knowsite.syntax.sanitise import TAG, TooDeep, check_depth, sanitise
from knowsite.syntax.text import Text

Markup = Literal["markdown", "rst", "asciidoc", "html", "data"]

_MAY_BE_MARKED = re.compile(r"[\[*_`<&\\~$@]|:\w++:|://|www\.")
_CONFLICT = re.compile(r"^<{7}(?: .*)?$", re.M)
# Of a comment, a link's definition, an empty link, or an element that a browser hides.
_TRACE = re.compile(rf"<(?:[!?]|{UNSHOWN_TAGS})|\]:|\[\]\(|[{{<][^{{}}<>]*(?:hidden|none)", re.I)
_VISIBLE = re.compile(r"[^\n]")
_LONG = 100_000  # characters, from which only a few trees are kept
_TOO_DEEP = f"nests lists, quotes or HTML more than {MAX_BODY_NESTING} levels deep; flatten them"
_UNMERGED = "a merge conflict is not resolved here; keep one side, and remove the markers"


class Flavour(NamedTuple):
    """The dialect in which a text is read, which is the one that its author previewed.

    With nothing set, it is Markdown as GitHub shows it.
    """

    markup: Markup = "markdown"  # of "data", a YAML, JSON or TOML file, all is front matter
    mkdocs: bool = False  # the site's own extensions draw it
    mdx: bool = False  # imports, exports and `{/* */}` are hidden
    vault: bool = False  # Obsidian: `%%comments%%`, wiki links and embeds
    fragment: bool = False  # a text from no file of its own, which has no front matter

    @property
    def is_foreign(self) -> bool:
        """Whether it is prose in another markup than Markdown, which is read but never edited."""
        return self.markup not in ("markdown", "html", "data")


def flavour_of(path: str) -> Flavour:
    """Returns the flavour that a file has by its name alone."""
    return Flavour(markup_of(path) or "markdown")


class Problem(NamedTuple):
    """Something that keeps a part of the text from being read as its author meant it."""

    kind: Literal["front-matter", "not-yaml", "conflict", "limit", "no-parser"]
    line: int
    message: str  # the cause and the fix; it never quotes the text


class Tree(NamedTuple):
    """A parsed text: its elements, its lines, and what it hides."""

    root: Element
    source: str  # with empty lines for the front matter
    lines: Sequence[Line]
    extents: Mapping[Element, range]  # the lines of each block, by their indexes
    shown: Sequence[str]  # the lines of the source, with spaces for whatever is hidden
    comments: Sequence[Comment] = ()
    problems: Sequence[Problem] = ()
    is_abridged: bool = False  # it lacks lines that GitHub shows and MkDocs hides


def _markdown(source: str, flavour: Flavour) -> tuple[Element, list[Comment]]:
    return parse_markdown(source, mdx=flavour.mdx, vault=flavour.vault)


def _rst(source: str, flavour: Flavour) -> tuple[Element, list[Comment]]:
    from knowsite.syntax.rst import parse_rst  # few projects need docutils

    return parse_rst(source)


def _asciidoc(source: str, flavour: Flavour) -> tuple[Element, list[Comment]]:
    from knowsite.syntax.asciidoc import parse_asciidoc

    return parse_asciidoc(source)


def _html(source: str, flavour: Flavour) -> tuple[Element, list[Comment]]:
    root = load(source)
    check_depth(root)
    return root, take_hidden(root, source, mdx=False, vault=False)


def _data(source: str, flavour: Flavour) -> tuple[Element, list[Comment]]:
    return new("body"), []


PARSERS: dict[Markup, Callable[[str, Flavour], tuple[Element, list[Comment]]]] = {
    "markdown": _markdown,
    "rst": _rst,
    "asciidoc": _asciidoc,
    "html": _html,
    "data": _data,
}


def parse(text: str, flavour: Flavour, start: int = 0) -> Tree:
    """Parses a text from line `start` on. Positions count from the top of the text."""
    source = "\n" * start + "".join(text.split("\n", start)[start:])
    parser = _recent_tree if len(source) < _LONG else _recent_long_tree
    on_github = flavour._replace(mkdocs=False, fragment=False)
    tree = parser(source, on_github, start)
    is_for_mkdocs = flavour.mkdocs and flavour.markup == "markdown" and not tree.problems
    return _as_in_mkdocs(tree, on_github, start) if is_for_mkdocs and _may_show_more(tree) else tree


def _may_show_more(tree: Tree) -> bool:
    """Whether a tree has a trace of something that Python-Markdown may hide. Most have none."""
    code = (line.text for line in tree.lines if line.is_indented_in_html)
    prose = (line.text.without("code") for line in tree.lines if line.kind != "code")
    has_a_hidden_element = any(TAG.match(tree.source, each.start) for each in tree.comments)
    return has_a_hidden_element or any(map(_TRACE.search, (*code, *prose)))


def _as_in_mkdocs(tree: Tree, flavour: Flavour, start: int) -> Tree:
    """Parses a text again without the lines that MkDocs would hide, if it has any."""
    from knowsite.syntax.python_markdown import hidden_by_mkdocs  # few texts need it

    source = emptied(tree.source, tree.comments, ())  # as MkDocs gets it
    own = _tree(source, flavour, start) if tree.comments else tree
    try:
        hidden = hidden_by_mkdocs(source, own.lines)
    except (RecursionError, TooDeep):  # its page is then drawn from the tree
        return tree
    if hidden.lines:
        source = emptied(tree.source, tree.comments, hidden.lines) + hidden.definitions
        own = _tree(source, flavour, start)
    if [line.text for line in own.lines] == [line.text for line in tree.lines]:
        return tree
    # Those lines are still in the bytes of a team's own page, so the gate must find them.
    return own._replace(
        source=tree.source, shown=tree.shown, comments=tree.comments, is_abridged=True
    )


def _tree(source: str, flavour: Flavour, start: int) -> Tree:
    try:
        root, comments = PARSERS[flavour.markup](source, flavour)
        problems = []
    except TooDeep:
        problems = [Problem("limit", start + 1, _TOO_DEEP)]
    except Unreadable as error:
        problems = [Problem(error.kind, error.line, str(error))]
    if problems:  # its lines are still there for the gate to judge
        root, comments = new("body"), []
        append(root, new("p", source.lstrip("\n")))
    shown = _without(source, comments).split("\n")
    walk = Walk(root, shown, start)
    repair_lines(walk.lines)
    return Tree(root, source, walk.lines, walk.extents, shown, comments, problems)


# Discovery samples a folder's files before they are read, and the gate looks at a record's page
# for each of its other files. No reader changes a tree, so they all share one.
_recent_tree = lru_cache(maxsize=256)(_tree)
_recent_long_tree = lru_cache(maxsize=4)(_tree)


def inline(markdown: str) -> Text:
    """Parses one line of Markdown from outside any body, such as a value in front matter."""
    line = " ".join(markdown.split())
    if not _MAY_BE_MARKED.search(line):
        return Text(line)
    try:  # after a word, no mark opens a list or a heading
        return text_of(parse_markdown(f"x {line}", mdx=False, vault=False)[0]).cut(1).trimmed()
    except TooDeep:
        return Text(line)


def plain(markdown: str) -> str:
    """Returns the words of a line of Markdown. A tag that is not HTML, as in `List<T>`, stays."""
    return inline(markdown).plain


def cleaned(html: str, markdown: str) -> str:
    """Sanitises the HTML that the site's own extensions made of a body, and drops what it hides.

    Raises TooDeep.
    """
    root, _ = shown_by_mkdocs(html, markdown)
    link_videos(root)
    return sanitise(dump(root), mkdocs=True)


def _without(source: str, comments: Sequence[Comment]) -> str:
    parts, kept = [], 0
    for comment in sorted(comments, key=lambda comment: comment.start):
        if comment.start >= kept:
            hidden = source[comment.start : comment.stop]
            parts += [source[kept : comment.start], _VISIBLE.sub(" ", hidden)]
            kept = comment.stop
    return "".join(parts) + source[kept:]


def merge_conflicts(source: str, root: Element) -> Iterator[Problem]:
    """Yields a problem for each unresolved merge conflict.

    One side may open a fence, so only the first marker must be outside code.
    """
    if "<<<<<<<" not in source:
        return
    code = {
        n for pre in root.iter("pre") if (at := span_of(pre)) for n in range(at.start, at.last + 1)
    }
    line = counted = 0
    for opening in _CONFLICT.finditer(source, 0, max(source.rfind("\n>>>>>>>"), 0)):
        line, counted = line + source.count("\n", counted, opening.start()), opening.start()
        if line not in code:
            yield Problem("conflict", line + 1, _UNMERGED)
