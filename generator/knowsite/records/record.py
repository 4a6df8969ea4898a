"""Reads one file, or one record of a log, as an entry. Most formats' readers build on it."""

from collections.abc import Iterable, Iterator
from datetime import date

from knowsite.diagnostics import Diagnostic, Rule, quoted
from knowsite.diagnostics import reading as rules
from knowsite.document import Field, Text, inline
from knowsite.gate.graduation import read_graduation
from knowsite.gate.public import PublicFile
from knowsite.model.entry import (
    RETIRED,
    SET_VERIFIED,
    SUPERSEDED_BY,
    Entry,
    Link,
    Stamp,
    Statement,
    Status,
)
from knowsite.model.message import message
from knowsite.model.words import clip
from knowsite.records import titles
from knowsite.records.affects import read_affects
from knowsite.records.date_order import DateReader
from knowsite.records.dates import parse_date, real_date
from knowsite.records.field_set import FieldSet
from knowsite.records.header import Header
from knowsite.records.incidents import as_an_incident
from knowsite.records.meanings import OWN_DATES, RELATIONS, as_text
from knowsite.records.reading import Reading
from knowsite.records.relations import LONGEST_QUOTE
from knowsite.records.relations.fields import field_links, typed_links
from knowsite.records.relations.prose import prose_links
from knowsite.records.revisions import revisions
from knowsite.records.standing import RecordHead, Standing, effective
from knowsite.records.statuses import (
    StatedStatus,
    day_marked,
    last_of,
    names_the_step,
    parse_status,
)
from knowsite.records.steps import outranks
from knowsite.records.summary import decision_of, gist_of
from knowsite.sources.record_names import RecordName, parse_name
from knowsite.sources.store import Store
from knowsite.vocabulary import MOST_STATUS_WORDS, key_of, phrases

_STATUS_NOTE = message("Status note")


def unusual_status(status: StatedStatus) -> str:
    """Returns the message for a status that is not understood."""
    if status.is_choice:
        return "the status lists choices; keep only one"
    start = " ".join(key_of(status.word).split()[:MOST_STATUS_WORDS]) or "word"
    return (
        f"the status {quoted(status.word)} is not understood, so the entry is "
        "unclear; start it with proposed, accepted, superseded, deprecated or rejected, "
        f"or add `statuses: {{{start}: accepted}}`, with what it means, to knowsite's "
        "options in mkdocs.yml"
    )


class Record:
    """Reads one file as an entry.

    In a `strict` store, front matter is the place for a title, and `scope` is a field.
    """

    def __init__(
        self,
        file: PublicFile,
        store: Store,
        stem: str,
        *,
        strict: bool = False,
        name: RecordName | None = None,
        given: Iterable[Field] = (),
    ) -> None:
        """A log's record has no `stem` to give its `name`, and is `given` fields by its place."""
        self.file, self.store, self.stem, self.name = file, store, stem, name or parse_name(stem)
        self._line, self._is_logged = file.document.first_line, name is not None
        self._strict, self._order = strict, store.options.date_order
        self.findings: list[Diagnostic] = []
        self.front = file.document.front
        self.header = Header(file.document)
        self._written = (*self.front.fields, *self.header.fields)
        self.fields = FieldSet(file.path, self.findings)
        self._affects = [field for field in self.front.fields if field.name.lower() == "affects"]
        self.fields.add(field for field in self._written if field not in self._affects)
        self.fields.add([f for f in given if not f.meaning or f.meaning not in self.fields])
        self._dates = DateReader(file.path, store, self.findings)
        self._links = list(self.header.links)
        self._steps: list[StatedStatus] = []
        self.states_date = any(map(self.fields.__contains__, OWN_DATES))
        top = RecordHead(file.document, self.header, self.fields, store.options.statuses)
        self.standing = effective(top, self._status())
        self._links += self.status.links

    @property
    def status(self) -> StatedStatus:
        return self.standing.stated

    def report(self, rule: Rule, line: int, message: str) -> None:
        self.findings.append(rule.at(self.file.path, line, message))

    def title(self) -> str:
        """Takes the title from the fields or the heading. Empty where the file gives none."""
        number, is_adr = self.name.number, not self._strict
        stated = label = self.fields.text("title")
        if is_adr or number is not None:
            stated = titles.without_number(stated, number, self.stem)
        header, title = self.header, ""
        if heading := header.title:
            stated = "" if is_adr and titles.names_only_its_kind(stated) else stated
            written = header.text_of(heading)
            title, label = titles.without_number(written, number, self.stem), written
            if heading.level > 1 and title == written and (stated or not is_adr):
                return stated
            if not stated or title in ("", stated) or heading.start == header.first_text:
                header.remove(heading.line)
            self.fields.lines.setdefault("title", heading.start + 1)
            following = header.headings[1:2]
            if not (stated or title) and following and not titles.is_section(following[0]):
                header.remove(following[0].line)
                title = titles.without_number(header.text_of(following[0]), number)
        # A label such as "ADR-7" says less than the file's name.
        return stated or title or (label and titles.from_file_name(self.name.words)) or label

    def _status(self) -> Standing:
        """Reads the status that the fields state.

        Front matter wins over the body, where several steps are a history.
        """
        fields, own = self.fields.all("status"), self.store.options.statuses
        steps: dict[StatedStatus, Field] = {}
        for field in fields:
            text = field.words if field.items is None else inline(as_text(field))
            stated = parse_status(text, field.line, own, self.name.number)
            self._links += stated.links
            if stated.remark and field.line not in self.header.lines_kept:
                note = Field(_STATUS_NOTE, "", Text(stated.remark), field.line, "front")
                self.fields.shown.append(note)
            steps.pop(stated, None)
            steps[stated] = field
        chosen = next((step for step in steps if step.word), StatedStatus())
        known = self._steps = [step for step in steps if step.status]
        if len(known) > 1:  # "Amended by ADR-4", below "Deprecated", revives nothing
            known = [s for s in known if key_of(s.word) not in phrases("words", "edited")] or known
        if chosen.status and not steps[chosen].in_body:
            for other in (step for step in known if step.status != chosen.status):
                is_earlier = other.is_dated and outranks(chosen.status, other.status)
                if not (is_earlier or (chosen.status in RETIRED and other.names_a_successor)):
                    self.fields.report_repeat(steps[chosen], steps[other])
        elif known and not chosen.is_choice:
            # A line that was put above the old status is no earlier step of a history.
            added = [s for s in known if s.status in RETIRED and steps[s].form == "line"]
            chosen = last_of(added or known)
        if not chosen.word:
            return Standing(chosen)
        field = steps[chosen]
        name = f"{field.name}: " if field.form != "section" else ""
        return Standing(chosen, field.line, name + as_text(field))

    def _date(self, meaning: str, attribute: str, hint: date | None = None) -> date | None:
        field = self.fields.one(meaning)
        if not field:
            return None
        self.fields.lines[attribute] = field.line
        return self._dates.read(as_text(field), field.line, attribute, self._line, hint)

    def _own_date(self) -> date | None:
        named = None
        if self.name.date:
            year, month, day = self.name.date
            named = real_date(year, month, day or 1)
        for meaning in OWN_DATES:
            if meaning in self.fields:
                return self._date(meaning, "date", named) or named
        # The day of a retirement is not the record's. That of the step before it is.
        before = [step for step in self._history() if step.status not in RETIRED and step.step]
        step = last_of(before) if before and self.status.status in RETIRED else self.status
        stated = None if step.status in RETIRED else step.day(self._order)
        named_for_a_step = self._day_beside("accepted") or self._day_beside("proposed")
        return named or stated or self.header.first_change or named_for_a_step

    def _history(self) -> list[StatedStatus]:
        return [each for step in (self.status, *self._steps) for each in (step, *step.earlier)]

    def _day_of(self, *statuses: Status) -> date | None:
        """Returns the day of the step that counts, or of another, with one of these statuses."""
        steps = (step for step in self._history() if step.status in statuses)
        return next(filter(None, (step.day(self._order) for step in steps)), None)

    def _accepted_on(self) -> date | None:
        """Returns the day on which it was first accepted. "Implemented" is a later step."""
        steps = (s for s in self._history() if s.is_dated and names_the_step(s.word, "accepted"))
        days = (step.day(self._order) for step in steps)
        return min(filter(None, days), default=None) or self._day_beside("accepted")

    def _day_beside(self, status: Status) -> date | None:
        """Returns the day that a field gives a status: `Accepted: DAY`, `Date: DAY (accepted)`."""
        for field in (f for f in self._written if f.meaning in OWN_DATES or f.text[:1].isdigit()):
            is_named = any(names_the_step(word, status) for word in key_of(field.name).split())
            if is_named or field.meaning in OWN_DATES:
                words = field.text if is_named else day_marked(field.text, status)
                if words and (day := parse_date(words, self._order).value):
                    return day
        return None

    def _stamps(self) -> Iterator[Stamp]:
        for field in self.fields.all("verified"):
            if day := self._dates.read(as_text(field), field.line, "verified", self._line):
                is_stamped = field.name.lower() == "checked"
                yield Stamp(day, field.line, "checked" if is_stamped else "verified")
        yield from revisions(self.file.document, self._written, self._order)

    def _own_scope(self) -> str | None:
        """Takes the `scope` field as a name, or passes it on as paths.

        In an `.ai/` store, `scope` is a name, or another word for `paths`.
        """
        field = self.fields.one("scope") if self._strict else None
        if field and (field.items is not None or "/" in field.text or "*" in field.text):
            self.fields.add([field._replace(meaning="paths")])
            return None
        return str(field.text) if field else None

    def _all_links(self) -> tuple[Link, ...]:
        self._links += (link for field in self.front.fields for link in typed_links(field))
        for relation in filter(self.fields.__contains__, RELATIONS):
            for field in self.fields.all(relation):
                links = [] if typed_links(field) else field_links(field)
                self._links += links
                self.fields.shown += [] if links else [field]
        stated = {link[:2]: link for link in self._links}
        found = list(prose_links(self.file.document, self.name.number))
        first_in_prose = {link[:2]: link for link in reversed(found) if link[:2] not in stated}
        return (*stated.values(), *reversed(first_in_prose.values()))

    def reading(self, id: str, kind: str, title: str, scope: str | None = None) -> Reading:
        """Builds the entry, and returns it with its findings."""
        graduation, positions = None, tuple[str, ...]()
        if not self._is_logged:
            graduation, positions, findings = read_graduation(self.file)
            self.findings += findings
        fields, status = self.fields, self.status
        line, quote = self.standing.line, clip(Text(self.standing.quote).plain, LONGEST_QUOTE)
        if line:
            fields.lines["status"] = line
        owner = fields.text("owner")
        affected = read_affects(self._affects)
        fields.shown += affected.rest
        if affected.paths:
            fields.lines["affects"] = self._affects[0].line
        entry = Entry(
            store=self.store.slug,
            id=id,
            kind=kind,
            title=title,
            source=self.file.path,
            line=self._line,
            shares_its_file=self._is_logged,
            scope=scope or self._own_scope(),
            number=self.name.number,
            summary=fields.text("summary"),
            status=status.status,
            status_word=status.word,
            date=self._own_date(),
            stamps=tuple(self._stamps()),
            review_by=self._date("review_by", "review_by"),
            retired_on=self._day_of(*RETIRED) if status.status in RETIRED else None,
            accepted_on=self._accepted_on(),
            status_from=Statement(self.file.path, line, quote) if line else None,
            is_partly_replaced=any(step.is_partly_replaced for step in self._steps),
            how_to_verify=SET_VERIFIED
            if self.front.fields
            else message("put `Verified:` and today's date under its title"),
            tags=fields.values("tags"),
            paths=tuple(dict.fromkeys((*fields.values("paths"), *affected.paths))),
            excluded_paths=affected.excluded,
            authors=fields.values("authors") or ((owner,) if owner else ()),
            owner=owner,
            commits=fields.values("commits"),
            links=self._all_links(),
            body=self.header.body(decision_of if kind == "decision" else gist_of),
            fields=fields.others(),
            graduation=graduation,
            lore_positions=positions,
            lines=fields.lines,
        )
        if not entry.has_standing:
            entry = as_an_incident(entry, self.file.document, keeps_status=self._strict)
        self._check(entry)
        return Reading((entry,), self.findings, self._dates.facts)

    def _check(self, entry: Entry) -> None:
        line = entry.line_of("status")
        if entry.has_standing and (self.status.is_choice or entry.unclear):
            self.report(rules.UNUSUAL_STATUS, line, unusual_status(self.status))
        if entry.kind == "decision":
            case = str.lower if self.front.fields else str.capitalize
            # A log often states a status only where a record no longer holds, and no day.
            is_stated = entry.status_word or any(k.relation == SUPERSEDED_BY for k in entry.links)
            if not (is_stated or self._is_logged):
                message = (
                    f"this decision states no status; add one, as `{case('status')}: accepted`"
                )
                self.report(rules.MISSING_STATUS, line, message)
            if not (entry.date or self.states_date or self._is_logged):
                message = f"this decision has no date; add `{case('date')}: YYYY-MM-DD`"
                self.report(rules.MISSING_DATE, entry.line, message)
        if entry.review_by and entry.date and entry.review_by < entry.date:
            message = f"the review is due before the entry's date, {entry.date}; correct one"
            self.report(rules.EARLY_REVIEW, entry.line_of("review_by"), message)
