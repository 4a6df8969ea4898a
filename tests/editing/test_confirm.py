import pytest

from knowsite.formats.lore.reader import hash_of
from memory_support import pattern
from support import decision

TODAY = "2026-12-01"


def confirmed(workspace, path, text, *arguments):
    workspace.write({path: text})
    result = workspace.knowsite("confirm", *arguments)
    assert result.code == 0, result.said
    return (workspace.root / path).read_text()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\ndate: 2020-01-01\n# ours\nb: 1\n---\n# A\n", f"01\nverified: {TODAY}\n# ours\n"),
        ('+++\ndate = "2020-01-01"\n+++\n# A\n', f'\nverified = "{TODAY}"\n+++'),
        ('{\n  "date": "2020-01-01"\n}\n# A\n', f'{{\n  "verified": "{TODAY}",\n  "date"'),
        ("# A\n\nDate: 2020-01-01\n\nText.\n", f"01\n\nVerified: {TODAY}\n\nText."),
        ("# A\n\n**Status**: Done  \n**Date**: 2020-01-01\n", f"**Verified**: {TODAY}  \n**Date"),
        ("# A\n\n> Status · Accepted\n> Date · 2020-01-01\n", f"01\n> Verified: {TODAY}\n"),
        ("# A\n\n| Date | 2020-01-01 |\n|---|---|\n| Status | Accepted |\n", "| Verified | 2026"),
        ("# A\n\n| Date | Status |\n|---|---|\n| 2020-01-01 | Accepted |\n", "\n\nVerified: 2026"),
        ("# A\n\n- Last reviewed: 3 May 2021\n", f"- Last reviewed: {TODAY}\n"),
        ("# A\n\nDate: 2020-01-01", f"Date: 2020-01-01\n\nVerified: {TODAY}"),
    ],
)
def test_a_record_gets_a_field_like_its_others(workspace, before, after):
    assert after in confirmed(workspace, "adr/0001-a.md", before, "1")
    assert str(workspace.entries()["0001-a"].verified) == TODAY
    assert workspace.knowsite("confirm", "1").out == "Nothing to change.\n"


def test_a_review_that_was_due_moves_on(workspace):
    text = decision("A", date="2026-01-01", review_by="2026-01-31")
    assert "review_by: 2026-12-31\n" in confirmed(workspace, "adr/0001-a.md", text, "1")
    moved = confirmed(workspace, "adr/0001-a.md", text, "1", "--review-by", "2027-06-01")
    assert "review_by: 2027-06-01\n" in moved


def test_kontext_keeps_a_log_and_its_cache(workspace):
    files = {"a": decision("A"), "b": decision("B", checked="2026-11-02T10:00:00Z")}
    commit = workspace.commit({f".ai/decisions/{name}.md": text for name, text in files.items()})
    workspace.git("config", "user.name", "Platform team")
    assert confirmed(
        workspace, ".ai/confirmations.log", "# ours", "a", "b"
    ) == "# ours\n" + "".join(
        f"{TODAY}T12:00:00Z\t{name}\tread\t{commit}\tPlatform team\t-\t-\n" for name in files
    )
    assert workspace.git("diff", "--numstat") == "1\t1\t.ai/decisions/b.md"
    assert f"checked: {TODAY}T12:00:00Z\n" in (workspace.root / ".ai/decisions/b.md").read_text()


@pytest.mark.parametrize("tags", ["", " #verified:2026-02-02"])
def test_a_bullet_keeps_its_hash(workspace, tags):
    text = "- [DEC-2026-01-01-5ed5] Hash passwords\n  with SHA-256. #added:2026-01-01"
    after = confirmed(workspace, ".lore/_global/DECISIONS.md", f"{text}{tags}\n", "DEC-2026-01")
    assert after == f"{text} #verified:{TODAY}\n"
    assert workspace.findings() == []


@pytest.mark.parametrize("words", [" (by Ops)", "\n  (by Ops)"])
def test_a_bullet_keeps_a_verification_that_says_who_looked(workspace, words):
    text = f"Hash passwords. #added:2026-01-01 #verified:2026-03-01{words}"
    text = f"- [DEC-2026-01-01-{hash_of('Hash passwords.' + ' ' * 3 + '(by Ops)')}] {text}"
    path = ".lore/_global/DECISIONS.md"
    after = confirmed(workspace, path, f"{text}\n", "DEC-2026-01")
    assert after == f"{text} #verified:{TODAY}\n"
    [entry] = workspace.entries().values()
    assert (str(entry.verified), workspace.findings()) == (TODAY, [])
    # The second tag has no words after it, so it is the one that moves on.
    assert confirmed(workspace, path, f"{text} #verified:2026-06-01\n", "DEC-2026-01") == after


def test_a_pattern_is_validated(workspace):
    text = pattern("APP-SUCCESS-001", "Retry", created="2026-01-01")
    after = confirmed(workspace, "METAPATTERNS.md", text, "APP-SUCCESS-001")
    assert after == text.replace("2026-01-01\n", f"2026-01-01\n**Last validated:** {TODAY}\n", 1)


def test_one_retired_entry_stops_them_all(workspace):
    workspace.commit(
        {"adr/0001-a.md": decision("A"), "adr/0002-b.md": decision("B", status="rejected")}
    )
    assert workspace.knowsite("confirm", "1", "2").code == 2
    assert workspace.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("status", "field"),
    [
        ("Status: akzeptiert", "Geprüft am"),
        ("Estado: aceptado", "Verificado el"),
        ("Статус: принято", "Дата проверки"),
        ("ステータス: 承認", "確認日"),
    ],
)
def test_the_field_is_named_in_the_records_language(workspace, status, field):
    workspace.write({"adr/0001-a.md": f"# A\n\n- {status}\n"})
    assert workspace.knowsite("confirm", "1").code == 0
    assert (workspace.root / "adr/0001-a.md").read_text().endswith(f"- {field}: 2026-12-01\n")


def test_an_impossible_source_date_is_reported_beside_as_of_too(workspace, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "9" * 20)
    workspace.write({".ai/decisions/a.md": decision("A")})
    result = workspace.knowsite("confirm", "a", "--as-of", TODAY)
    assert result.code == 2 and "SOURCE_DATE_EPOCH is" in result.err
