import pytest

from knowsite.sources.decode import decode, decoded

TEXT = "# Un café par équipe\n\nÀ l’été, il coûte 2 €.\n"
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", WIDE)
def test_a_mark_decides_where_no_letter_is_ascii(encoding):
    assert decode("\ufeff設計記録".encode(encoding)) == "設計記録"


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), b"\0" * 64, b"a\0bc"],
)
def test_binary_is_no_text(data):
    assert decode(data) is None


@pytest.mark.parametrize(
    ("encoding", "is_unicode"),
    [("utf-8", True), ("utf-16", True), ("cp1252", False), ("cp1250", False)],
)
def test_a_code_page_is_only_a_guess(encoding, is_unicode):
    assert decoded("Zamówienia".encode(encoding)).is_unicode == is_unicode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ジョブはすべてキューに入れる。", "shift_jis"),
        ("ジョブはすべてキューに入れる。", "euc_jp"),
        ("所有任务都进入队列。", "gbk"),
        ("所有任務都進入佇列。", "big5"),
        ("모든 작업은 큐에 넣는다.", "euc_kr"),
        ("Все задачи идут в очередь.", "cp1251"),
        ("Zamówienia są w Łodzi", "cp1250"),
    ],
)
def test_a_code_page_reads_as_it_was_written(text, encoding):
    whole = f"# {text}\n\nStatus: Accepted\n"
    assert decode(whole.encode(encoding)) == whole


def test_a_letter_after_much_ascii_is_still_read():
    text = "plain words\n" * 30_000 + "設計"
    assert decode(text.encode()) == text
