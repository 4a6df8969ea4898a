import json

import pytest
from babel.messages.pofile import read_po

from knowsite.cli.search import remarks
from knowsite.search.entries import EntrySearch
from knowsite.search.query import parse
from search.table import QUERIES, STORE, faults, record
from support import REPOSITORY


def test_the_table_of_queries(workspace):
    knowledge, search, wrong = workspace.write(STORE).load().knowledge, EntrySearch(), []
    for query in QUERIES:
        found = search.find(knowledge, query["text"])
        wrong += faults(query, [hit.url for hit in found.hits], " ".join(remarks(found)))
    assert wrong == []


def test_the_command_says_what_it_corrected_and_what_it_left_out(workspace):
    result = workspace.write(STORE).knowsite("search", "--format", "json", "kafka shceduler")
    answer = json.loads(result.out)
    assert (answer["missing"], answer["corrections"]) == (["kafka"], {"shceduler": "scheduler"})
    assert [entry["id"] for entry in answer["entries"]] == ["0003-airflow"]


def test_the_longest_query_may_be_all_particles(workspace):
    assert ids(workspace.write(STORE), "的" * 298 + "用户") == ["0034-users"]


def test_a_private_word_is_no_correction(workspace):
    private = record("Zanzibar", "Spice.", taxonomy="lore")
    workspace.write({"adr/0001-a.md": record("A", "Text."), "adr/0002-b.md": private})
    result = workspace.knowsite("search", "zanzibr", "--on-private", "withhold")
    assert result.said == "No entry has “zanzibr”.\n"


def ids(workspace, query):
    knowledge = workspace.load().knowledge
    return [knowledge.entries[hit.url].id for hit in EntrySearch().find(knowledge, query).hits]


def test_an_excluded_record_is_not_found_through_its_chain_either(workspace):
    excluded = {"search": "\n  exclude: true"}
    records = {
        "0001-a": record("Telex", "Wires.", "superseded by 0002"),
        "0002-b": record("Pigeons", "Wings.", **excluded),
        "0003-c": record("Semaphores", "Flags.", "superseded by 0004", **excluded),
        "0004-d": record("Radio", "Waves.", search="{boost: 2}"),
    }
    workspace.write({f"adr/{name}.md": text for name, text in records.items()})
    assert ids(workspace, "telex pigeons semaphores") == ["0001-a"]
    assert ids(workspace, "radio") == ["0004-d"]


@pytest.mark.parametrize(
    ("query", "found"), [("KEP-12", ["0012-pods"]), ("kep 12", ["0012-pods"]), ("tls-12", [])]
)
def test_a_store_lends_its_name_to_its_numbers(workspace, query, found):
    settings = "site_name: T\nplugins: [knowsite: {sources: [{path: keps, format: adr}]}]"
    files = {"mkdocs.yml": settings, "docs/.keep": "", "keps/0012-pods.md": record("Pods", "Run.")}
    assert ids(workspace.write(files), query) == found


def test_a_repository_lends_its_name_to_its_numbers(workspace):
    workspace.commit({"adr/0012-pods.md": record("Pods", "Run.")})
    workspace.git("remote", "add", "origin", "https://github.com/team/oteps")
    assert ids(workspace, "OTEP-12") == ["0012-pods"]


def test_any_text_is_a_query(workspace):
    workspace.write(STORE)
    assert ids(workspace, "\0\udcff\U0010ffff scheduler " + "z" * 5000) == ["0003-airflow"]


@pytest.mark.parametrize("catalog", sorted(REPOSITORY.glob("generator/knowsite/locales/*.po")))
def test_the_label_that_a_site_gives_a_record_is_read_as_its_number(catalog):
    with catalog.open("rb") as file:
        assert parse(f"{read_po(file)['Decision'].string} 7", ()).numbers == ["§7"]
