import random
import re

import pytest

from knowsite.analysis.duplicates import near_duplicates, sketch_of
from knowsite.model.body import Body
from knowsite.model.entry import Entry


def pairs(*bodies, strict=(), **last):
    entries = [
        Entry("s", f"{n}", "decision", "", "a.md", body=Body(text=b)) for n, b in enumerate(bodies)
    ]
    entries[-1] = entries[-1]._replace(**last)
    by_id = {entry.id: entry for entry in entries}
    sketches = {entry.id: sketch_of(entry) for entry in entries}
    return [(int(a.id), int(b.id)) for a, b, _ in near_duplicates(by_id, sketches, strict)]


def test_the_threshold_is_seven_words_in_ten():
    assert pairs("a b c d e f g h i", "A, b c d e f g x.") == [(1, 0)]
    assert pairs("a b c d e f g h i", "a b c d e f g x y") == []


@pytest.mark.parametrize("other", [{"status": "superseded"}, {"kind": "convention"}])
def test_only_entries_in_force_of_one_kind_are_compared(other):
    assert pairs("keep sessions in redis", "keep sessions in redis", **other) == []


@pytest.mark.parametrize("length", [12, 45, 70, 300])
def test_an_edited_copy_is_found_among_unrelated_texts(length):
    rng = random.Random(length)
    texts = [[f"w{rng.randrange(3000)}" for _ in range(length)] for _ in range(200)]
    copy = [f"new{n}" if n % 12 == 5 else word for n, word in enumerate(texts[17])]
    assert pairs(*map(" ".join, [*texts, copy])) == [(200, 17)]


def test_each_of_many_copies_is_reported_once():
    found = pairs(*(f"one two three four five six seven eight {n}" for n in range(500)))
    assert [copy for copy, _ in found] == list(range(1, 500))


def test_a_strict_store_has_no_text_too_short_and_no_text_twice():
    assert pairs("Use pnpm.", "use PNPM") == []
    assert pairs("Use pnpm.", "use PNPM", strict={"s"}) == [(1, 0)]
    assert pairs("Use pnpm.", "Use Vite.", strict={"s"}) == []
    assert pairs("Use pnpm.", "Use pnpm.", strict={"s"}, kind="convention") == [(1, 0)]
    assert pairs("Use pnpm.", "Use pnpm.", strict={"s"}, status="deprecated") == []


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [
        (
            "所有对外接口都必须在网关层统一校验访问令牌",
            "所有对外接口都必须在网关层校验访问令牌",
            True,
        ),
        (
            "設定ファイルは起動時に一度だけ読み込む。",
            "設定ファイルは起動時に一度だけ読み込むこと。",
            True,
        ),
        ("先测试，再合并，后发布", "先测试，再合并，后发布，但是紧急修复可以在事后补上评审", True),
        ("“Keep” sessions—in Redis", "keep sessions in redis", True),
        ("订单存入主库。", "订单存入副本。", False),
    ],
)
def test_texts_without_spaces_or_with_other_punctuation(one, other, is_near):
    assert bool(pairs(one, other)) is is_near


@pytest.mark.parametrize("letters", ["abcdefgh_", "订单存入主库缓日志"])
def test_every_pair_that_comparing_all_would_find_is_found(letters):
    rng = random.Random(3)
    words = ["".join(rng.choices(letters, k=rng.randint(2, 6))) for _ in range(400)]
    texts = [rng.sample(words, rng.randint(1, 12)) for _ in range(100)]
    texts += [text + rng.sample(words, rng.randint(0, 4)) for text in texts]
    bodies = ["，".join(text) for text in texts]
    sets = [set(re.findall(r"\w+", body)) for body in bodies]
    near = {n for n, a in enumerate(sets) if any(len(a & b) / len(a | b) >= 0.7 for b in sets[:n])}
    assert len(near) > 40
    assert near <= {copy for copy, _ in pairs(*bodies, strict={"s"})}
