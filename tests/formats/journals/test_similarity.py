import pytest

from calibration import fit
from knowsite.document import Document
from knowsite.formats.journals.similarity.measure import SEMANTIC, TFIDF, lesson_of
from knowsite.formats.journals.similarity.tfidf import TfidfIndex

MEASURES = pytest.mark.parametrize("measure", [TFIDF, SEMANTIC], ids=lambda measure: measure.name)


@MEASURES
def test_the_anchors_are_the_thresholds(measure):
    low, high = measure.variant_at, measure.same_at
    cosines = (-0.2, 0, low - 0.001, low, high - 0.001, high, 1, 1.0000001)
    assert [measure.percent(each) for each in cosines] == [0, 0, 49, 50, 79, 80, 100, 100]


@MEASURES
def test_the_anchors_are_those_that_the_labelled_pairs_give(measure):
    assert fit.fit(measure) == measure


@pytest.mark.parametrize(
    ("measure", "figures"),
    [(TFIDF, [0.90, 0.47, 0.97, 0.73]), (SEMANTIC, [0.84, 0.53, 0.97, 0.84])],
    ids=["tfidf", "semantic"],
)
def test_held_out_precision_and_recall_are_those_in_the_manual(measure, figures):
    measured = [figure for score in fit.held_out_scores(measure) for figure in score]
    assert measured == pytest.approx(figures, abs=0.02)


@MEASURES
def test_the_index_finds_what_comparing_every_pair_finds(measure):
    blocks = fit.read_blocks()[1][:10]
    index, everything = fit.index_of(blocks, measure), range(10 * fit.BLOCK)
    sides = [position % 2 for position in everything]
    for query, [(_, cosine)] in enumerate(index.nearest(everything, everything, 1, sides)):
        others = (other for other in everything if sides[other] != sides[query])
        assert cosine == pytest.approx(max(index.cosine(query, at) for at in others), abs=1e-5)


def cosine(one, other):
    return TfidfIndex([lesson_of("", Document(text).body()) for text in (one, other)]).cosine(0, 1)


def test_labels_and_common_words_make_nothing_alike():
    assert cosine("**Learning:** Use the cache", "**Learning:** Use the queue") == 0


def test_inflections_and_identifiers_match_their_words():
    assert cosine("Caching `requestHeaders`", "cached request header") == pytest.approx(1)


def test_a_script_without_spaces():
    text = "接続はプールで再利用する"
    assert cosine(text, "接続をプールで再利用した") > TFIDF.same_at > cosine(text, "色を変える")


def test_texts_without_words():
    assert cosine("", "?!") == 0


def test_a_lesson_that_fills_the_journals_still_resembles_itself():
    lesson = "Hoist the allocation out of the hot loop, since garbage collection dominates"
    index = TfidfIndex([lesson_of("", f"{lesson} in module{n}") for n in range(500)])
    assert index.cosine(0, 1) > TFIDF.same_at
