"""What an entry names and the code has lost since, unknown to the entry."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from posixpath import basename

from pathspec import GitIgnoreSpec

from knowsite.analysis.globs import parse
from knowsite.history.code.definitions import defined_in, is_test
from knowsite.history.code.files import CodeFiles, NameIndex, from_base, is_below
from knowsite.history.code.mentions import Mentions, NamedPath
from knowsite.history.code.moves import Moves, Removal
from knowsite.history.code.paths import Subject, candidates, plain_name
from knowsite.history.code.scan import MAX_CODE_BYTES
from knowsite.history.git_history import GitHistory
from knowsite.model.body import Passage
from knowsite.model.code import Loss
from knowsite.model.grouping import grouped
from knowsite.vocabulary.cues import cue

_MOST_NAMESAKES = 6  # one file may have had as many homes
_FEWEST_IDENTIFIERS = 2
_DAYS_TO_CARRY_OUT = 90  # within which a change is likely the entry's own doing


class Losses:
    """Finds in the log the code that entries name and that has gone.

    Its methods raise GitError.
    """

    def __init__(self, files: CodeFiles, git: GitHistory) -> None:
        self._files, self._git, self._log = files, git, git.log
        self._moves = Moves(files, git)
        by_path = git.log.changes.items()
        self._gone = [path for path, changes in by_path if any(c.deleted for c in changes)]
        self._former = NameIndex(self._gone)
        self._ignore_rules = cache(lambda blob: _ignore_rules(git.read(blob)))

    def of_pattern(self, subject: Subject, pattern: str) -> Loss | None:
        """Returns the loss behind a declared pattern that matches no file today."""
        for glob in parse(pattern, subject.base):
            matched = self._former.index.matching(glob)
            if matched == [glob.fixed]:
                removal = self._moves.of_file(glob.fixed)
            else:
                removal = self._moves.of_files(matched, "" if glob.regex else glob.fixed)
            if removal and not self._was_verified_since(subject, removal):
                return self._loss(subject, pattern, removal)
        return None

    def of_path(self, subject: Subject, path: NamedPath) -> tuple[str, Removal] | None:
        """Returns where a named path was, and its removal.

        It returns None where the name could mean several things.
        """
        former, moves, files = self._former, self._moves, self._files
        old_files, old_folders = candidates(former, path, subject.base)
        if "/" not in path.text and "-" not in path.text:  # any project may have had `adapters/`
            old_folders = [p for p in old_folders if from_base(p, subject.base) == path.text]
        found = [(p, moves.of_file(p)) for p in old_files if files.is_code(p)]
        found += [
            (p, moves.of_files(filter(files.is_code, former.below(p)), p)) for p in old_folders
        ]
        removals = sorted(
            ((p, removal) for p, removal in found if removal), key=lambda pair: pair[1].commit
        )
        if (
            not removals
            or len(removals) > _MOST_NAMESAKES
            or len({removal.now for _, removal in removals}) > 1
        ):
            return None
        if (
            removals[1:]
            and not removals[-1][1].now
            and self._first_commit(removals[-1][0]) < removals[-2][1].commit
        ):
            return None  # they stood side by side, so the one was not the other's next home
        return removals[-1]

    def _first_commit(self, path: str) -> int:
        return min(self._log.changes[each][0].commit for each in self._former.below(path))

    def unforeseen(
        self,
        subject: Subject,
        name: str,
        places: Sequence[Passage],
        removal: Removal,
        mentions: Mentions,
    ) -> Loss | None:
        """Returns a removal as a loss, unless the entry asked for it or was written after it."""
        if self._was_verified_since(subject, removal) or mentions.says("going", places):
            return None
        entry, day = subject.entry, self._git.day_of(removal.commit)
        if (entry.date is None or (day - entry.date).days <= _DAYS_TO_CARRY_OUT) and (
            any(cue(meaning).search(entry.title) for meaning in ("going", "changing"))
            or mentions.says("changing", places)
            or mentions.is_only_background(places)
        ):
            return None
        if self._was_asked_for(subject, removal):
            return None
        was_named = self._named_it_before(subject, name, removal)
        return self._loss(subject, name, removal) if was_named else None

    def was_only_untracked(self, path: str, removal: Removal) -> bool:
        """Whether git ignored a path on the day that it went, so that it may still be on disk.

        A rule that came later only keeps out what is left of it.
        """
        day, steps = self._log.commits[removal.commit].day, path.split("/")
        for depth in range(len(steps)):
            changes = self._log.changes.get("/".join([*steps[:depth], ".gitignore"]), ())
            earlier = [change for change in changes if self._log.commits[change.commit].day <= day]
            if earlier and not earlier[-1].deleted:
                with suppress(ValueError):  # a pattern that git would pass over
                    spec = self._ignore_rules(earlier[-1].blob)
                    if any(spec.match_file("/".join(steps[depth:]) + end) for end in ("", "/")):
                        return True
        return False

    def of_identifiers(
        self, subject: Subject, mentions: Mentions, defined: Collection[str]
    ) -> Sequence[Loss]:
        """Returns the losses of an entry's identifiers, where most of them have gone.

        Only an identifier that had a file of its own is known to have existed.
        """
        losses = [
            loss._replace(of="identifier")
            for name, places in mentions.identifiers.items()
            if name not in defined and plain_name(name) in self._by_stem and mentions.weight(places)
            for removal in self._of_identifier(subject, name)
            if (loss := self.unforeseen(subject, name, places, removal, mentions))
        ]
        return losses if len(losses) >= max(len(defined) + 1, _FEWEST_IDENTIFIERS) else ()

    def _of_identifier(self, subject: Subject, name: str) -> Iterator[Removal]:
        for path in self._by_stem.get(plain_name(name), ()):
            deletion = self._moves.deletion(path) if is_below(path, subject.base) else None
            if deletion and self._git.was_public(path):
                data = self._git.read(deletion.blob, MAX_CODE_BYTES)
                if name.encode() in defined_in(path, data):
                    yield Removal(deletion.commit)
                    return

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        """The deleted code files by their plain stems, the last to go first."""
        latest_first = sorted(self._gone, key=lambda path: -self._log.changes[path][-1].commit)
        code = (path for path in latest_first if self._files.is_code(path) and not is_test(path))
        return grouped((plain_name(basename(path).partition(".")[0]), path) for path in code)

    def _loss(self, subject: Subject, name: str, removal: Removal) -> Loss:
        now = removal.now
        now = from_base(now, subject.base) if is_below(now, subject.base) else now
        return Loss(name, self._git.day_of(max(removal.commit, removal.last)), now)

    def _was_verified_since(self, subject: Subject, removal: Removal) -> bool:
        verified = subject.entry.verified
        return verified is not None and verified >= self._git.day_of(removal.commit)

    def _was_asked_for(self, subject: Subject, removal: Removal) -> bool:
        number, words = subject.entry.number, self._log.commits[removal.commit].subject
        return number is not None and bool(re.search(rf"(?i)\badr\W?0*{number}\b", words))

    def _named_it_before(self, subject: Subject, name: str, removal: Removal) -> bool:
        changes = self._log.changes.get(subject.source, ())
        earlier = [change for change in changes if change.commit < removal.commit]
        if not earlier:  # it has moved too, or was written down long after it was decided
            written = subject.entry.date
            return written is not None and written < self._git.day_of(removal.commit)
        is_shared = subject.entry.line > 1  # then the change may have been to another entry
        if not is_shared and any(change.commit == removal.commit for change in changes):
            return False
        text = self._git.read(earlier[-1].blob)
        return name.rpartition("/")[2].encode(errors="replace") in text


def _ignore_rules(data: bytes) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(data.decode(errors="replace").splitlines())
