"""Keeps a team's own list of its records true, or says where it is behind."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from knowsite.analysis.knowledge import Knowledge
from knowsite.analysis.links import PROPOSES
from knowsite.document import flavour_of
from knowsite.model.entry import AMENDS, RETIRED, Entry, Status
from knowsite.records.statuses import parse_status
from knowsite.records.team_index import Row
from knowsite.records.writing.editor import Editor
from knowsite.records.writing.index_file import Block, IndexFile, index_files, order_of, urls_of
from knowsite.records.writing.index_rows import RowWriter
from knowsite.records.writing.record_file import RecordFile
from knowsite.sources.store import Store
from knowsite.sources.tree import is_within
from knowsite.vocabulary import key_of

# By URL, the entries that an edit is about, each as it was before. None stands for a new one.
Changed = Mapping[str, Entry | None]

_FEWEST_ROWS = 3  # of a list whose place or form does not show that it is an index
_MOST_NAMED = 3


class _Placed(NamedTuple):
    """A row that is new, or has moved."""

    entry: Entry
    lines: list[str]
    block: Block


def update_indexes(editor: Editor, now: Knowledge, store: Store, changed: Changed | None) -> None:
    """Adds and corrects the rows of the changed entries, or without any, of all."""
    for index in index_files(editor, now, store):
        listed = urls_of(index.rows)
        if _is_an_index(index, listed):
            _IndexUpdate(editor, index, changed).run()
        elif len(index.linked) >= _FEWEST_ROWS and _is_an_index(index, index.linked):
            _warn_behind(editor, index, _missing(index, index.linked), "add {} by hand")
        elif not listed and is_within(index.path, store.path) and index.awaits_rows:
            decided = [entry for entry in index.entries.values() if entry.status != "proposed"]
            _warn_behind(editor, index, decided, "write a first row for {}")


class _IndexUpdate:
    """Edits the rows of one file, and collects advice on those that it must leave."""

    def __init__(self, editor: Editor, index: IndexFile, changed: Changed | None) -> None:
        self._editor, self._index, self._changed = editor, index, changed
        self._writers: dict[int, RowWriter] = {}
        self._advice: dict[str, list[Entry]] = defaultdict(list)  # by what a person must do

    def run(self) -> None:
        found = self._index
        missing = _missing(found, urls_of(found.rows))
        wanted = [entry for entry in missing if self._is_wanted(entry.url)]
        untrue = [row for row in found.rows if self._is_untrue(row)]
        is_foreign = flavour_of(found.path).is_foreign or any(r.line.is_html for r in found.rows)
        if found.is_generated or is_foreign:
            advice = "run its generator for {}" if found.is_generated else "update {} by hand"
            self._advice[advice] = [*missing, *(found.entries[row.url] for row in untrue)]
        else:
            self._correct(untrue)
            self._place(wanted)
            others = [entry for entry in missing if not self._is_wanted(entry.url)]
            self._advice["`knowsite index` adds {}"] = others
        for advice, entries in self._advice.items():
            _warn_behind(self._editor, found, entries, advice)

    def _is_wanted(self, url: str) -> bool:
        return self._changed is None or url in self._changed

    def _is_sure(self, entry: Entry) -> bool:
        """Whether a status is the record's own word. What only a successor claims stays out."""
        own = parse_status(entry.status_word, 0, self._index.store.options.statuses).status
        return self._changed is not None or own == entry.status

    def _is_untrue(self, row: Row) -> bool:
        """Whether a row, or else its group, gives another status than its record has."""
        if not (self._is_wanted(row.url) and self._is_sure(self._index.entries[row.url])):
            return False
        status, stated = self._index.entries[row.url].status, self._index.status_of(row)
        if self._changed is None:  # a team may well say "deprecated" of what was replaced
            return bool(stated and status) and _stage(stated) != _stage(status)
        old = self._changed[row.url]
        gives_one = bool(stated or self._index.status_field(row))
        return gives_one and stated != status and not (old and old.status == status)

    def _correct(self, untrue: Sequence[Row]) -> None:
        """Restates the status in these rows, and fills in empty columns of relations."""
        index, lines = self._index, {row.line for row in untrue}
        file = RecordFile(index.document)
        blocks = {row.line: block for each in index.lists for block in each for row in block}
        for row in reversed([r for r in index.rows if self._is_wanted(r.url) and r.line in blocks]):
            entry, restates = index.entries[row.url], row.line in lines
            is_ahead = _stage(index.status_of(row)) > _stage(entry.status)
            if restates and self._changed is None and is_ahead:
                # The list may know better than the record does.
                self._advice["its status for {} is ahead; use `knowsite mark`"].append(entry)
            else:
                file = self._writer(blocks[row.line]).corrected(file, row, restates)
        self._put(file.text)

    def _place(self, missing: Sequence[Entry]) -> None:
        """Adds the missing rows, and moves those whose number or status puts them elsewhere."""
        index, source = self._index, list(self._index.document.source)
        added: dict[int, list[_Placed]] = defaultdict(list)
        gone: set[int] = set()
        for blocks in index.lists:
            for entry in missing:
                if block := self._block_for(entry, blocks):
                    lines = [self._writer(block).new(entry)]
                    added[self._line_for(entry, block)].append(_Placed(entry, lines, block))
                else:
                    self._advice["add {} to the group that fits"].append(entry)
            for own, row in ((b, r) for b in blocks for r in b if self._is_wanted(r.url)):
                entry, lines_of = index.entries[row.url], range(row.line.at, index.stop_of(row))
                if (block := self._destination(row, own, blocks, source)) is not None:
                    lines = [source[at] for at in lines_of]
                    others = [each for each in block if each is not row]
                    added[self._line_for(entry, others)].append(_Placed(entry, lines, block))
                    gone.update(lines_of, [lines_of.stop] * self._is_loose(own))
        text: list[str] = []
        for at in range(len(source) + 1):
            for _, lines, block in self._in_order(added.get(at, [])):
                is_first = bool(text) and not text[-1].strip()
                gap = [""] * self._is_loose(block)
                text += [*lines, *gap] if is_first else [*gap, *lines]
            text += source[at : at + 1] if at not in gone else ()
        self._put("\n".join(text), {each.entry.url for rows in added.values() for each in rows})

    def _destination(
        self, row: Row, own: Block, blocks: Sequence[Block], source: list[str]
    ) -> Block | None:
        """Returns the block to which a row must move, if any.

        A row that cannot move gets its status as a remark, in `source`.
        """
        index, entry = self._index, self._index.entries[row.url]
        old, field = (self._changed or {}).get(row.url), index.status_field(row)
        if old and order_of(old) != order_of(entry) and own[1:]:
            return own
        has_changed = self._changed is None or (old and old.status != entry.status)
        is_behind = _stage(row.standing) < _stage(entry.status) or self._changed is not None
        if not (has_changed and entry.status and is_behind and self._is_sure(entry)):
            return None
        is_grouped = any(block[0].standing for block in blocks)
        if is_misplaced := is_grouped and not _takes_status(own, entry.status, bool(field)):
            block = self._block_for(entry, blocks)
            is_single = sum(row.url in urls_of(each) for each in blocks) == 1
            if block and block is not own and block[0].names == row.names and is_single:
                return block
        if not field and not row.line.cells and (is_misplaced or (old and entry.retired)):
            source[index.stop_of(row) - 1] += self._writer(own).remark(entry, is_misplaced)
        elif not field and is_misplaced:
            self._advice["move {} to the group that fits"].append(entry)
        return None

    def _block_for(self, entry: Entry, blocks: Sequence[Block]) -> Block | None:
        """Chooses a group by status, then by folder, by kin and by tag, or by its range."""
        index, succession = self._index, self._index.knowledge.succession
        if any(block[0].standing for block in blocks) and (status := entry.status):
            blocks = [block for block in blocks if block[0].standing == status] or [
                block
                for block in blocks
                if _takes_status(block, status, bool(index.status_field(block[0])))
            ]
        edges = index.knowledge.links.outgoing(entry.url)
        kin = {edge.target for edge in edges if edge.relation in (AMENDS, PROPOSES)}
        kin.update(succession.supersedes(entry.url))
        tags = set(map(key_of, entry.tags))
        for fits in (
            lambda block: any(index.entries[row.url].scope == entry.scope for row in block),
            lambda block: key_of(block[0].heading[1]) in tags,
            lambda block: not kin.isdisjoint(urls_of(block)),
            lambda block: not any(urls_of(block) < urls_of(other) for other in index.blocks),
        ):
            blocks = (blocks[1:] and list(filter(fits, blocks))) or blocks
        names = {key_of(block[0].heading[1]) for block in blocks}  # "2025" and "2026" are one
        if len(names) != 1:
            return None
        firsts = (min(order_of(index.entries[row.url]) for row in block) for block in blocks)
        order = [(first, at) for at, first in enumerate(firsts)]
        return blocks[max((o for o in order if o[0] < order_of(entry)), default=min(order))[1]]

    def _line_for(self, entry: Entry, block: Block) -> int:
        """Returns the index of the source's line before which an entry's row goes."""
        index, own, descends = self._index, order_of(entry), self._descends(block)
        earlier = [row for row in block if (order_of(index.entries[row.url]) > own) == descends]
        if not earlier:
            return block[0].line.at
        # The row of a record that is gone, or is not published, keeps its place too.
        last = earlier[-1]
        for row in (row for row in index.all_rows if row.line.at > earlier[-1].line.at):
            number = re.search(r"\d{1,6}", row.text)
            if row.url or row.block != last.block or not number:
                break
            if (int(number[0]) > own[0]) != descends:
                break
            last = row
        return index.stop_of(last)

    def _in_order(self, rows: Sequence[_Placed]) -> list[_Placed]:
        descends = bool(rows) and self._descends(rows[0].block)
        return sorted(rows, key=lambda row: order_of(row.entry), reverse=descends)

    def _descends(self, block: Block) -> bool:
        """Whether most rows stand above an older one."""
        rows, changed = block if block[1:] else self._index.rows, self._changed or {}
        orders = [order_of(changed.get(row.url) or self._index.entries[row.url]) for row in rows]
        return 2 * sum(a > b for a, b in pairwise(orders)) >= max(len(orders), 2)

    def _is_loose(self, block: Block) -> bool:
        """Whether blank lines stand between the items."""
        source = self._index.document.source
        return bool(block[1:]) and not any(source[row.line.at - 1].strip() for row in block[1:])

    def _writer(self, block: Block) -> RowWriter:
        if block[0].block not in self._writers:
            self._writers[block[0].block] = RowWriter(
                self._index, block, self._changed or (), self._editor.today
            )
        return self._writers[block[0].block]

    def _put(self, text: str, placed: Collection[str] = ()) -> None:
        """Takes a new text, if it reads back with the old rows and the `placed` ones."""
        old = self._index
        if text == old.document.text:
            return
        new = old.with_text(text)
        if urls_of(new.rows) == {*urls_of(old.rows), *placed}:
            self._editor.put(old.path, text)
            self._index, self._writers = new, {}
        else:
            urls = placed or filter(self._is_wanted, urls_of(old.rows))
            self._advice["update {} by hand"] += (old.entries[url] for url in sorted(urls))


def _is_an_index(index: IndexFile, listed: Collection[str]) -> bool:
    """Whether these records are all that there once were, and not a choice of them."""
    if not listed:
        return False
    latest = max(order_of(index.entries[url]) for url in listed)
    missing = _missing(index, listed)
    skipped = sum(order_of(entry) < latest for entry in missing)
    if not is_within(index.path, index.store.path):
        return len(listed) >= max(_FEWEST_ROWS, 2 * len(missing))
    return len(listed) > skipped and (len(listed) >= _FEWEST_ROWS or len(missing) <= _FEWEST_ROWS)


def _missing(index: IndexFile, listed: Collection[str]) -> list[Entry]:
    """Returns the records that a list lacks, but not those of a sort that it leaves out."""
    shown = [index.entries[url] for url in listed]
    scopes, stages = {entry.scope for entry in shown}, {_stage(entry.status) for entry in shown}
    latest, is_a_log = max(map(order_of, shown)), index.knowledge.resolver.in_file(index.path)
    others = [
        entry
        for url, entry in index.entries.items()
        if url not in listed and entry.scope in scopes and entry.number != 0
        if entry.source == index.path or not is_a_log
    ]
    passed_over = {_stage(entry.status) for entry in others if order_of(entry) < latest}
    return [e for e in others if _stage(e.status) not in passed_over - stages - {_stage(None)}]


def _stage(status: Status | None) -> int:
    """Orders the life of a record: proposed, in force, retired."""
    return 2 if status in RETIRED else int(status != "proposed")


def _takes_status(block: Block, status: Status, states_it: bool) -> bool:
    """Whether a group takes a status. A proposal may be among the accepted, if its row says so."""
    own, wanted = _stage(block[0].standing), _stage(status)
    return own == wanted or ((own, wanted) == (1, 0) and (states_it or not block[0].standing))


def _warn_behind(editor: Editor, index: IndexFile, entries: Sequence[Entry], advice: str) -> None:
    if ids := list(dict.fromkeys(entry.id for entry in entries)):
        more = f" and {len(ids) - _MOST_NAMED:,} more" * (len(ids) > _MOST_NAMED)
        line = index.rows[0].line.at + 1 if index.rows else 1
        named = ", ".join(ids[:_MOST_NAMED]) + more
        editor.remarks.append(f"{index.path}:{line}: this list is behind; {advice.format(named)}")
