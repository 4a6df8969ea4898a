"""The synthesis report as Markdown, and in full as JSON."""

from collections.abc import Iterable, Iterator

from knowsite.cli.phrases import markdown_text
from knowsite.formats.journals.model import Insight
from knowsite.formats.journals.report import Cell, Mention, report_sections, text_of
from knowsite.formats.journals.results import JudgedInsight, Match, Synthesis
from knowsite.model.entry import Entry
from knowsite.pages.wording import counted


def as_markdown(synthesis: Synthesis) -> Iterator[str]:
    score = synthesis.score
    yield f"## Lore Synthesis Report — {synthesis.as_of}\n"
    yield (
        f"{counted(len(synthesis.judged), 'insight')} and {counted(score.total, 'pattern')}, "
        f"compared by {markdown_text(synthesis.measure.label)}. "
        "This report proposes; no store was changed."
    )
    if score.value is not None:
        yield f"The catalog's score is {score.value} of 100: {score.health}."
    for section in report_sections(synthesis):
        yield f"\n### {section.heading}\n\n{section.about}\n"
        if not section.rows:
            yield "None."
            continue
        yield _row(section.columns)
        yield _row("---" for _ in section.columns)
        yield from (_row(map(_cell, row)) for row in section.rows)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cell(cell: Cell) -> str:
    text = markdown_text("; ".join(map(_words, cell)) if isinstance(cell, list) else str(cell))
    return text.replace("\\|", "|").replace("|", "\\|")  # a bar ends a cell even inside code


def _words(mention: Mention) -> str:
    subject, note = mention
    if isinstance(subject, Insight):
        note = ", ".join(filter(None, (subject.agent, str(subject.date or "undated"), note)))
        subject = subject.title
    elif isinstance(subject, Entry):
        subject = f"{subject.id}: {subject.title}"
    return f"{subject} ({note})" if note else subject


def as_json(synthesis: Synthesis) -> dict[str, object]:
    score, findings = synthesis.score, synthesis.findings
    return {
        "version": 1,
        "as_of": synthesis.as_of,
        "measure": {"name": synthesis.measure.name, "label": synthesis.measure.label},
        "catalog": {"patterns": score.total, "score": score.value, "health": score.health},
        "journals_scanned": [
            {
                "agent": each.agent,
                "project": each.project,
                "sources": [each.source],
                "entries_processed": len(each.members),
                "new_insights": each.verdicts["new"],
                "variants": each.verdicts["variant"],
                "updated_patterns": each.patterns,
            }
            for each in synthesis.scanned
        ],
        "new_patterns": [
            {
                "id": each.id,
                "title": each.title,
                "confidence": each.confidence,
                "consumers": each.agents,
                "evidence": [_subject(member) for member in each.members],
            }
            for each in synthesis.candidates
        ],
        "patterns_reinforced": [
            {
                **_subject(entry),
                "previous_confidence": before,
                "new_confidence": after,
                "new_evidence": [_subject(member) for member in members],
            }
            for entry, before, after, members, _ in synthesis.reinforced
        ],
        "contradictions": [
            {
                **_subject(each.entry),
                "conflicts_with": _subject(each.other),
                "note": each.note,
                "status": each.status,
                "possible": False,
            }
            for each in synthesis.contradictions
        ]
        + [
            {
                **_side(one),
                "conflicts_with": _side(other),
                "note": "",
                "status": "Possible",
                "possible": True,
                "similarity": percent,
            }
            for one, other, percent in synthesis.possible_contradictions
        ],
        "shared_lessons": [
            {
                **_side(each.subject),
                "agents": each.agents,
                "insights": [_subject(insight) for insight in each.insights],
                "disputed": each.is_disputed,
            }
            for each in synthesis.shared
        ],
        "alike_lessons": [
            {
                "one": _side(each.one),
                "other": _side(each.other),
                "similarity": each.percent,
                "probably_the_same": not each.may_differ,
            }
            for each in synthesis.alike
        ],
        "decay_alerts": [
            {**_subject(entry), "state": state, "days": days, "action": action}
            for entry, state, days, action in synthesis.alerts
        ],
        "suggested_links": [
            {"from": _subject(one), "to": _subject(other), "similarity": percent}
            for one, other, percent in synthesis.suggestions
        ],
        "findings": {
            "contradiction_clusters": [[e.id for e in cluster] for cluster in findings.clusters],
            "reinforcement_chains": [
                {"length": length, "members": [entry.id for entry in members]}
                for members, length in findings.chains
            ],
            "orphans": [entry.id for entry, _ in findings.orphans],
            "specialize_archived": [
                {"id": entry.id, "archived": old.id} for entry, old in findings.specialisations
            ],
            "ready_for_promotion": [entry.id for entry in findings.promotable],
        },
        "insights": [_judged(each) for each in synthesis.judged],
    }


def _side(side: Entry | Insight) -> dict[str, object]:
    """Returns one side of a comparison as JSON.

    An insight has no id or URL, so its place stands in.
    """
    return {"id": f"{side.source}:{side.line}", "url": "", **_subject(side), "text": text_of(side)}


def _subject(subject: Entry | JudgedInsight | Insight) -> dict[str, object]:
    if isinstance(subject, Entry):
        return {"id": subject.id, "title": subject.title, "url": subject.url}
    insight = subject.insight if isinstance(subject, JudgedInsight) else subject
    return {
        "title": insight.title,
        "agent": insight.agent,
        "date": insight.date,
        "project": insight.project or insight.folder,
        "source": insight.source,
        "line": insight.line,
    }


def _match(match: Match | None) -> dict[str, object] | None:
    return {"id": match.entry.id, "similarity": match.percent} if match else None


def _judged(judged: JudgedInsight) -> dict[str, object]:
    return {
        **_subject(judged),
        "verdict": judged.verdict,
        "candidate": judged.candidate or None,
        "closest_pattern": _match(judged.closest),
        "archived_pattern": _match(judged.archived),
        "other_agents": [
            {
                "agent": other.agent,
                "source": other.source,
                "line": other.line,
                "similarity": percent,
            }
            for other, percent in judged.alike
        ],
    }
