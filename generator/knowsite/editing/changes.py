"""What `new`, `mark`, `confirm`, `renumber` and `index` do, in a store of any format."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from knowsite.analysis.remedies import PLACEHOLDER_TITLE
from knowsite.diagnostics import Failed, KnowsiteError, UsageError
from knowsite.editing.edit import Edit
from knowsite.editing.outcome import related
from knowsite.formats import OF_ANY_FOLDER
from knowsite.model.entry import AMENDED_BY, AMENDS, KINDS, Entry, Status
from knowsite.model.words import slugify
from knowsite.records.writing.numbers import require_records_on_disk
from knowsite.records.writing.references import citations_of
from knowsite.records.writing.writer import Draft
from knowsite.sources.store import Store

_FIRST_STORE = "docs/adr"
_NOT_IN_FORCE = ("proposed", "rejected")


def new(
    edit: Edit,
    draft: Draft,
    store_name: str | None,
    predecessors: Sequence[Entry],
    amended: Sequence[Entry] = (),
) -> Entry:
    """Adds an entry. Unless it is only proposed or rejected, those that it changes say so too."""
    if draft.title.strip("<>[]{}'\" ").lower() in (PLACEHOLDER_TITLE.lower(), "title"):
        raise UsageError(f"`{draft.title}` is a placeholder; give the new entry's own title")
    if both := [old for old in amended if old in predecessors]:
        raise UsageError(f"{both[0].id} cannot be both superseded and amended; choose one")
    if earlier := [*predecessors, *amended]:
        draft = draft._replace(replaces=earlier[0], status=draft.status or "accepted")
    store = _store_for(edit, store_name, draft)
    entry = edit.writer(store).new(edit.editor, store, draft)
    stated = {name: getattr(entry, name) for name in ("kind", "status", "date", "scope")}
    given = {name: value for name in ("title", "tags", "paths") if (value := getattr(entry, name))}
    edit.expect(entry, **stated, **given)
    edit.notes.append(f"Added {entry.id}{f', {entry.status}' if entry.status else ''}")
    for old in predecessors:
        edit.writer(store).name_predecessor(edit.editor, entry, old)
        if entry.status not in _NOT_IN_FORCE:
            _retire(edit, old, entry)
    for old in amended:
        edit.writer(store).relate(edit.editor, entry, AMENDS, old)
        edit.expect(entry, **{AMENDS: old})
        if entry.status not in _NOT_IN_FORCE:
            _amend(edit, old, entry)
    return entry


def mark(edit: Edit, entry: Entry, status: Status, by: Entry | None) -> None:
    """Sets an entry's status. Accepting it retires, or amends, what it had only proposed to."""
    succession = edit.knowledge.succession
    if by:
        _supersede(edit, entry, by)
        return
    if status == "superseded":
        stated = [claim for claim in succession.claims if claim.old == entry.url]
        if not stated:
            raise UsageError("name the successor with --by; without one, mark it deprecated")
        for claim in stated:
            _supersede(edit, entry, edit.knowledge.entries[claim.new])
        return
    edit.writer_of(entry).mark(edit.editor, entry, status)
    edit.expect(entry, status=status)
    edit.notes.append(f"Marked {entry.id} {status}")
    for claim in succession.proposals if status == "accepted" else ():
        if claim.new == entry.url:
            _retire(edit, edit.knowledge.entries[claim.old], entry)
    if status == "accepted" and entry.status in _NOT_IN_FORCE:
        for old in related(edit.knowledge, entry, AMENDS):
            if entry not in related(edit.knowledge, old, AMENDED_BY):
                _amend(edit, old, entry)


def confirm(edit: Edit, entry: Entry, review_by: date | None) -> None:
    """Records that an entry was verified today, and moves a review date that is due."""
    today = edit.editor.today
    if entry.retired:
        raise UsageError(f"{entry.id} is {entry.status}; only what is not retired can be confirmed")
    if review_by and review_by <= today:
        raise UsageError(f"--review-by must be after {today}")
    if not review_by and entry.review_by and entry.review_by <= today:
        # This was the review. The next one is as far away as this one was.
        earlier = [day for day in (entry.date, entry.verified) if day and day < entry.review_by]
        review_by = today + (entry.review_by - max(earlier) if earlier else timedelta(365))
    edit.writer_of(entry).confirm(edit.editor, entry, review_by)
    edit.expect(entry, verified=today, review_by=review_by or entry.review_by)
    edit.notes.append(f"Confirmed {entry.id}" + (f"; next review {review_by}" if review_by else ""))


def renumber(edit: Edit, entry: Entry, number: int | None) -> None:
    """Gives an entry another number. What cites it outside the stores is only listed."""
    if number and number == entry.number:
        return
    moved = edit.writer_of(entry).renumber(edit.editor, entry, number)
    edit.expect(moved, number=moved.number)
    edit.notes.append(f"Renumbered {entry.id}: it is now {moved.id}")
    edit.editor.remarks += (
        f"{place}: this may cite its old number, and is left as it is"
        for place in citations_of(edit.editor, entry)
    )


def index(edit: Edit) -> None:
    """Brings the index of every store up to date."""
    if edit.before.blocking:  # an entry that cannot be read would drop out of the index
        raise Failed(edit.before.blocking)
    for store in edit.editor.stores.values():
        if not store.options.url:
            edit.writer(store).index(edit.editor, store)
    edit.update_indexes(edit.knowledge)


def _supersede(edit: Edit, old: Entry, new: Entry) -> None:
    if new.url == old.url:
        raise KnowsiteError(f"{old.id} cannot supersede itself; name another entry with --by")
    if new.status in _NOT_IN_FORCE:
        raise UsageError(
            f"{new.id} is {new.status}, so it replaces nothing; mark it accepted first"
        )
    succession = edit.knowledge.succession
    claims = (claim for claim in succession.claims if not claim.in_prose)
    stating = {claim.by for claim in claims if claim.pair == (old.url, new.url)}
    if new.url not in stating:
        edit.writer_of(new).name_predecessor(edit.editor, new, old)
    if old.url not in stating:
        _retire(edit, old, new)


def _retire(edit: Edit, old: Entry, new: Entry) -> None:
    edit.writer_of(old).supersede(edit.editor, old, new)
    edit.expect(old, status="superseded", successor=new)
    edit.notes.append(f"Marked {old.id} superseded by {new.id}")


def _amend(edit: Edit, old: Entry, new: Entry) -> None:
    edit.writer_of(old).relate(edit.editor, old, AMENDED_BY, new)
    edit.expect(old, **{AMENDED_BY: new})
    edit.notes.append(f"Marked {old.id} amended by {new.id}")


def _store_for(edit: Edit, name: str | None, draft: Draft) -> Store:
    stores = list(edit.editor.stores.values())
    if name:
        bare = name.rstrip("/").removeprefix("./")
        named = [store for store in stores if bare in (store.label, store.slug, store.path)]
        if not named:
            raise UsageError(f"no store is named `{name}`; {_choices(stores)}")
        stores = named[:1]
    elif draft.replaces:
        own = edit.editor.store_of(draft.replaces)
        stores = [own] if edit.writer(own).takes(own, draft.kind or draft.replaces.kind) else stores
    stores = [store for store in stores if not store.options.url] or stores[:1]
    fitting = [store for store in stores if edit.writer(store).takes(store, draft.kind)]
    fitting = [store for store in fitting if not edit.writer(store).is_a_last_resort] or fitting
    if len(fitting) > 1:
        raise UsageError(f"there are several stores; {_choices(fitting)}")
    is_chosen = name or (draft.replaces and len(stores) == 1)
    if fitting or (is_chosen and not draft.kind):
        return (fitting or stores)[0]
    if not name and edit.knowledge.project.options.sources is None:
        first = replace(OF_ANY_FOLDER.store(_FIRST_STORE), slug=slugify(_FIRST_STORE))
        if edit.writer(first).takes(first, draft.kind):
            require_records_on_disk(edit.editor)
            edit.editor.stores[first.slug] = first
            return first
    if len(stores) == 1 and not any(edit.writer(stores[0]).takes(stores[0], k) for k in KINDS):
        raise edit.writer(stores[0]).refusal(stores[0])
    kinds = [k for k in KINDS if any(edit.writer(s).takes(s, k) for s in stores)] or ["decision"]
    raise UsageError(f"no store here takes a `{draft.kind}`; use --kind with {', '.join(kinds)}")


def _choices(stores: Sequence[Store]) -> str:
    listed = "".join(f"\n  --store {store.label}  ({store.format})" for store in stores)
    return f"choose one:{listed}" if stores else "leave out --store to start one"
