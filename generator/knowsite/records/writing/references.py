"""Finds what names a record whose number changes. In the stores' files, it is rewritten."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from urllib.parse import quote, unquote

from knowsite.document import Document
from knowsite.history.code.citations import Citable
from knowsite.model.entry import Entry
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.file_names import padded, renumbered
from knowsite.records.writing.index_file import index_files
from knowsite.records.writing.record_file import code_lines
from knowsite.sources import git
from knowsite.sources.folders import is_generated, read_text
from knowsite.sources.git_checkout import Checkouts
from knowsite.sources.record_names import is_prose
from knowsite.syntax.keys import item_mark
from knowsite.syntax.marks import links_in

Places = Collection[tuple[str, int]]  # each a path, and the index of a line

_DATA = (".yaml", ".yml", ".toml", ".json", ".log")
_PINNED = re.compile(r"://.*/(?:[0-9a-f]{7,64}|v?\d+\.\d[\w.-]*)/")  # to a commit or a release
# It needs no repository, and passes over what git would ignore.
_GREP = ("grep", "--no-index", "--exclude-standard", "--no-color", "--no-column", "-znIioE")


class References:
    """The links, names and numbers that stand for one record. `name` is that of its file."""

    def __init__(
        self, editor: Editor, entry: Entry, name: str, old: int, new: int, width: int
    ) -> None:
        self._editor, self._entry, self._old, self._new = editor, entry, old, new
        self._knowledge, self._name, self._width = editor.knowledge, name, width
        labels = "|".join(_labels_of(editor, entry)) or "adr"
        number = rf"0*{old}(?![0-9A-Za-z_]|[-.][0-9A-Za-z])"
        self._digits = re.compile(rf"(?<!\d)0*{old}(?!\d)")
        self._mention = re.compile(
            rf"(?ai)(?<![\w/.-])(?:[\w-]++:)?(?:{labels})[-_ \xa0]?#?{number}"
        )
        self._bare = re.compile(rf"(?a)(?<![\w/.:-]){number}")
        self._padded = re.compile(rf"(?a)(?<![\w.:-])(?=0\d\d){number}")  # as in `ADR-011/019`
        # At the start of a link's words or of a row, even a bare number is a name.
        opens = r"^\W*+(?=\d++(?:\W*+$|[.:|`*]| [-–—|]))"
        self._opening = re.compile(
            rf"(?i)(?:{opens}|(?:{labels}|decision)[-_ ]?#?|\b(?=0)){number}"
        )
        spellings = "|".join(
            map(re.escape, {name, quote(name)} if name else entry.body.file_anchors)
        )
        self._path = re.compile(
            rf"(?a)(?<![\w./:%#-])[\w./:%#-]*?(?:{spellings or '(?!)'})[\w./%#-]*+"
        )
        self._doubts: list[str] = []  # the places that may mean it, or another

    def rewrite(self, own_lines: Places) -> None:
        """Edits every public file of the stores. `own_lines` are known to open with its number."""
        editor, store = self._editor, self._editor.store_of(self._entry)
        indexes = [each for each in index_files(editor, self._knowledge, store) if each.rows]
        rows = {(i.path, r.line.at) for i in indexes for r in i.rows if r.url == self._entry.url}
        files = {index.path: store for index in indexes}
        stores = (each for each in editor.stores.values() if not each.options.url)
        files |= {path: each for each in stores for path in each.files}
        for path, own in files.items():
            is_text = is_prose(path) or path.endswith(_DATA)
            if not (is_text and self._digits.search(read_text(editor.tree, path))):
                continue
            if document := editor.public(path, own):
                lines = list(self._lines(path, document, rows, own_lines))
                if lines != document.source:
                    editor.open(path, own)  # it refuses any markup but Markdown
                    editor.put(path, "\n".join(lines))
        editor.remarks += (
            f"{place}: this has the old number, and may mean another record; it is left as it is"
            for place in dict.fromkeys(self._doubts)
        )

    def _lines(
        self, path: str, document: Document, rows: Places, own_lines: Places
    ) -> Iterator[str]:
        held = self._knowledge.resolver.in_file(path)
        # Without a URL, so that a record is as likely to mean itself as its namesake.
        origin = (held[0] if held else self._entry)._replace(url="", source=path)
        code = code_lines(document)
        numbered = {
            link.line - 1
            for entry in held
            for link in entry.links
            if self._bare.fullmatch(link.target.lstrip("#")) and self._means_it(link.target, origin)
        }
        namesakes = {*self._knowledge.resolver.find(f"{self._old}", origin)} - {self._entry.url}
        for at, line in enumerate(document.source):
            if at - 1 in numbered and at < document.front.stop and item_mark(line):
                numbered.add(at)
            if (path, at) in own_lines:
                line = renumbered(line, self._old, self._new, self._width)
            elif self._digits.search(line):
                found, line = line, self._with_addresses(line, origin)
                # Beside a link to it, and to no namesake, a shared number is its own.
                linked = (self._knowledge.links.locate(found[a], path) for _, a in links_in(found))
                is_linked = line != found and not any(d.target in namesakes for d in linked)
                if (path, at) in rows:
                    line = _outside_links(line, lambda t: self._opening.sub(self._new_number, t, 1))
                if at in numbered:
                    line = _outside_links(line, lambda text: self._bare.sub(self._new_number, text))
                if at not in code:
                    line = self._with_mentions(line, origin, f"{path}:{at + 1}", is_linked)
            yield line

    def _with_addresses(self, line: str, origin: Entry) -> str:
        def in_text(found: re.Match[str]) -> str:
            path = found[0].rstrip(".:")
            is_it = not path.isdecimal() and self._leads_to_it(path, origin)
            return self._moved(path) + found[0][len(path) :] if is_it else found[0]

        for words, address in reversed(list(links_in(line))):
            if self._leads_to_it(line[address], origin):
                shown = line[words].replace(self._name, self._moved(self._name))
                shown = (
                    self._opening.sub(self._new_number, shown, 1) if shown == line[words] else shown
                )
                between, moved = line[words.stop : address.start], self._moved(line[address])
                line = line[: words.start] + shown + between + moved + line[address.stop :]
        return _outside_links(line, lambda text: self._path.sub(in_text, text))

    def _with_mentions(self, line: str, origin: Entry, place: str, is_linked: bool) -> str:
        def changed(found: re.Match[str]) -> str:
            named = self._knowledge.resolver.find(found[0], origin, exact=True)
            if self._entry.url in named and (is_linked or not named[1:]):
                return self._new_number(found)
            homes = (self._knowledge.entries[url] for url in named)
            if any((e.store, e.scope) == (self._entry.store, self._entry.scope) for e in homes):
                self._doubts.append(place)
            return found[0]

        def in_text(text: str) -> str:
            text = self._mention.sub(changed, text)
            is_padded = bool(self._padded.search(text))
            self._doubts += [place] * (is_padded and origin.store == self._entry.store)
            return text

        return _outside_links(line, in_text)

    def _means_it(self, name: str, origin: Entry, *, exact: bool = True) -> bool:
        return self._knowledge.resolver.find(name, origin, exact=exact) == (self._entry.url,)

    def _leads_to_it(self, address: str, origin: Entry) -> bool:
        if not self._digits.search(address) or _PINNED.search(address):
            return False
        found = self._knowledge.links.locate(address, origin.source)
        if found.kind in ("dead", "external"):
            is_named = self._name and self._name in unquote(address)
            return bool(is_named) and self._means_it(address, origin, exact=False)
        if found.kind == "entry" or found.kind == "anchor":
            is_own = found.kind == "anchor" and origin.source == self._entry.source
            return found.target == self._entry.url or (is_own and bool(self._name))
        path = found.path or found.target
        return any(f"{old}/".startswith(f"{path}/") for old in self._editor.moves)

    def _moved(self, address: str) -> str:
        """Gives an address the new name of the record's file, and the new anchor of its title."""
        path, mark, anchor = address.partition("#")
        steps = [
            renumbered(step, self._old, self._new, self._width)
            if self._name and unquote(step).rpartition(":")[2].startswith(self._name)
            else step
            for step in path.split("/")
        ]
        if not self._name or unquote(anchor) in self._entry.body.file_anchors[:1]:
            numbered = re.match(rf"[a-z-]*+0*{self._old}(?!\d)", anchor, re.I) or not self._name
            anchor = self._digits.sub(self._new_number, anchor, 1) if numbered else anchor
        return "/".join(steps) + mark + anchor

    def _new_number(self, found: re.Match[str]) -> str:
        return re.sub(r"\d++$", lambda digits: padded(self._new, digits[0], self._width), found[0])


def citations_of(editor: Editor, entry: Entry) -> Iterator[str]:
    """Yields each `path:line` outside the stores that cites a record, but none that is private."""
    checkout = Checkouts(editor.tree).holding(editor.store_of(entry).base)
    names = [] if entry.shares_its_file or entry.id.isdecimal() else [entry.id]
    patterns = [re.sub(r"[^\w-]", ".", name) for name in names]
    number = entry.number or "".join(re.findall(r"[1-9]\d*$", entry.id))
    patterns += (
        f"(^|[^a-z0-9]){each}s?[-_ /:]?#?0*{number}([^0-9a-z]|$)"
        for each in _labels_of(editor, entry)
    )
    answer = ""
    with suppress(git.GitError):  # to find nothing is a failure too
        answer = git.ask(checkout.top, *_GREP, "-e", "|".join(patterns) or re.escape(entry.id))
    stored = {path for store in editor.stores.values() for path in store.files} | {*editor.texts}
    for inner, line in dict.fromkeys(re.findall(r"(?m)^([^\0\n]++)\0(\d++)\0", answer)):
        path = checkout.outer(inner)
        is_code = path not in stored and not is_generated(editor.tree, path.partition("/")[0])
        if is_code and editor.gate.look(path).kind == "file":
            yield f"{path}:{line}"


def _labels_of(editor: Editor, entry: Entry) -> list[str]:
    """Returns what may stand before a record's number to cite it, such as `adr`."""
    own = Citable([entry], {}, editor.knowledge.resolver).spellings.prefixes
    return sorted({*(each.decode() for each in own), *["adr"] * bool(entry.number)})


def _outside_links(line: str, edit: Callable[[str], str]) -> str:
    parts, kept = [], 0
    for words, address in links_in(line):
        parts += [edit(line[kept : words.start - 1]), line[words.start - 1 : address.stop]]
        kept = address.stop
    return "".join([*parts, edit(line[kept:])])
