import ast
import doctest
from pathlib import Path

import pytest

from calibration import fit
from knowsite.document import Document
from knowsite.formats.journals.similarity.advice import advice_of
from knowsite.formats.journals.similarity.measure import SEMANTIC, TFIDF, lesson_of
from knowsite.formats.journals.similarity.stance import RULES, deciding_rule

OPPOSED = [
    ("Always batch database writes in the importer", "Never batch database writes in the importer"),
    ("Prefer tabs over spaces", "Prefer spaces over tabs"),
    ("Use map instead of a for loop", "Use a for loop instead of map"),
    ("Enable query caching", "Disable query caching"),
    ("Increase the pool size", "Decrease the pool size"),
    ("Batching writes speeds up the importer", "Batching writes slows down the importer"),
    ("Batching writes helps the importer", "Batching writes does not help the importer"),
    ("Batch database writes", "Avoid batching database writes"),
    ("Batch database writes", "Batching database writes is harmful"),
    ("Batch database writes", "Database writes shouldn't be batched"),
    ("Use sync I/O at startup", "Use async I/O at startup"),
    ("Validate before saving", "Validate after saving"),
    ("Replaced map with a for loop", "Replaced the for loop with map"),
    ("导入时批量写入数据库", "导入时不要批量写入数据库"),
    ("Schreibzugriffe immer bündeln", "Schreibzugriffe niemals bündeln"),
    ("Retries are safe for payments", "Retries are unsafe for payments"),
    ("Cache tokens", "Caching tokens is not safe"),
    ("Never log tokens", "Always log tokens"),
    ("Add an aria-label to every icon button", "Never add an aria-label to icon buttons"),
    ("Always give icon buttons an aria-label", "Never add an aria-label to icon buttons"),
    ("In tests, never cache tokens", "Cache tokens in tests, because sign-in is slow"),
]
SAME = [
    ("Add an aria-label to every icon-only button", "Always give icon-only buttons an aria-label"),
    ("Never log tokens", "Do not log tokens"),
    ("Never log tokens", "Avoid logging tokens"),
    ("Always batch database writes", "Never skip batching database writes"),
    ("Always batch database writes", "Don't forget to batch database writes"),
    ("Always batch database writes", "Batch database writes, not single rows"),
    ("Enable query caching", "Never disable query caching"),
    ("Always batch database writes", "Always batch database writes to avoid lock waits"),
]


def body(markdown):
    return Document(markdown).body()


def stance(one, other):
    rule = deciding_rule(one, other)
    return RULES[rule] if rule else "unknown"


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)
def test_each_rule_decides_its_example(rule):
    [example] = doctest.DocTestParser().get_examples(rule.__doc__)
    titles = ast.literal_eval(example.source.removeprefix("stance"))
    one, other = (advice_of(lesson_of(title)) for title in titles)
    assert deciding_rule(one, other) == deciding_rule(other, one) == rule
    assert stance(one, other) == ast.literal_eval(example.want)
    manual = (Path(__file__).parents[3] / "docs/memory.md").read_text("utf-8")
    assert f"| `{rule.__name__.replace('_', '-')}` |" in manual and " | ".join(titles) in manual


def stances(one, other):
    """As titles and as actions under one title, each in both orders."""
    forms = (
        lambda t: lesson_of(t, ""),
        lambda t: lesson_of("Import notes", body(f"**Action:** {t}.")),
    )
    pairs = [(advice_of(form(one)), advice_of(form(other))) for form in forms]
    return {stance(*ordered) for pair in pairs for ordered in (pair, pair[::-1])}


@pytest.mark.parametrize(("one", "other"), OPPOSED)
def test_advice_that_is_turned_round(one, other):
    assert stances(one, other) == {"opposed"}


@pytest.mark.parametrize(("one", "other"), SAME)
def test_advice_that_agrees_despite_a_negation(one, other):
    assert stances(one, other) == {"same"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Avoid object allocation in hot paths", "Object allocation in hot paths"),
        ("Avoid Object.entries() in hot paths", "Optimize Object.entries() iteration"),
        ("Store timestamps in UTC", "Do not store timestamps in local time"),
        ("Always batch writes in the importer", "Never batch writes in the exporter"),
        ("Convert dates to strings", "Never convert strings to dates"),
        ("Test functions", "Never test every function"),
        ("In tests, never cache tokens", "Cache tokens"),
        ("No rate limit on login", "Rate limit on login"),
        ("The input is not escaped", "The input is escaped"),
        ("Should we cache tokens?", "Never cache tokens"),
        ("Use sets for lookups instead of arrays", "Use arrays for small lists"),
        ("Compress small files", "Compress large files"),
    ],
)
def test_what_is_unclear_is_neither_support_nor_a_conflict(one, other):
    assert stance(advice_of(lesson_of(one)), advice_of(lesson_of(other))) in ("doubtful", "unknown")


def test_a_pattern_s_anti_pattern_is_advice_against():
    pattern = lesson_of("Job order", body("**Anti-pattern:** Marking a job done early"))
    assert (
        stance(advice_of(pattern), advice_of(lesson_of("Mark a job done early", ""))) == "opposed"
    )


def test_a_text_that_weighs_both_sides_agrees_with_itself():
    text = advice_of(lesson_of("Caching", "Cache the tokens. In tests, never cache the tokens."))
    assert stance(text, text) == "same"


@pytest.mark.parametrize("measure", [TFIDF, SEMANTIC], ids=lambda measure: measure.name)
def test_held_out_opposite_advice(measure):
    found = fit.verdicts(measure)
    called_support, contradictions = fit.opposition_scores(found)
    assert called_support <= 0.05
    assert contradictions.precision == 1
    assert contradictions.recall >= 0.35
    assert found["restated", "reinforces"] >= 45


def test_one_line_advice_conflicts_only_where_it_is_opposed():
    found = fit.one_line_stances()
    assert (found["same", "opposed"], found["beside", "opposed"]) == (0, 0)
    assert (found["opposed", "same"], found["beside", "same"]) == (0, 0)
    assert found["opposed", "opposed"] >= 20
