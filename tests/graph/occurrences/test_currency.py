"""Occurrences follow the graph, depend on what it holds, and keep their IRIs."""

import shutil
from dataclasses import replace

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontokit import EventGraph
from ontokit.errors import GraphError
from ontokit.graph.derived.occurrences.names import offered_names

TRIPLES = "SELECT * { ?s ?p ?o FILTER CONTAINS(CONCAT(STR(?s), STR(?o)), ':occurrence:') }"
IDS = ["wire", "reprint", "update", "early", "kano", "plan"]


def nameless(graph):
    first = {each.iri: each.mentions[0] for each in graph.occurrences()}
    links = [
        (first[x.head], x.relation, first[x.tail], x.sources) for x in graph.occurrence_links()
    ]
    return [msgspec.structs.replace(each, iri="") for each in graph.occurrences()], links


def triples(graph):
    return sorted(str(row) for row in graph.query(TRIPLES))


def test_reports_of_one_event_are_one_occurrence(graph, mention):
    found = graph.occurrence(mention("wire"))
    assert found.mentions == tuple(map(mention, ("reprint", "update", "wire")))
    assert (found.type, found.time, found.place.name) == ("Killing", "2026-03-03", "Goma")
    assert (found.sources, [each.name for each in found.agents]) == (2, ["M23"])
    assert [(x.of, x.latest, x.lowest, x.highest) for x in found.tolls] == [("dead", 20, 14, 20)]
    assert sorted(each.realis for each in graph.occurrences()) == [
        *["actual"] * 3,
        "generic",
        "other",
    ]


@pytest.fixture
def fresh(grouped):
    return grouped(*IDS)


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.permutations(IDS), st.integers(1, 3))
def test_any_order_of_arrival_gives_the_same(fresh, grouped, add, order, first):
    assert grouped(*order).occurrences() == fresh.occurrences()

    graph = grouped(*order[:first])
    for names in order[first:4], order[4:]:
        before = graph.occurrences()
        add(graph, *names)
        assert {each.iri for each in before} <= {each.iri for each in graph.occurrences()}
    assert nameless(graph) == nameless(fresh)
    updated = graph.occurrences()
    shutil.rmtree(graph.path / "cache")
    assert EventGraph(graph.path).occurrences() == updated


def test_an_iri_outlasts_an_earlier_report_a_revision_and_a_new_reading(
    graph, add, report, news, mention
):
    iri = graph.occurrence(mention("wire")).iri
    add(graph, "early")
    assert graph.occurrence(mention("early")).iri == iri
    add(graph, "wire", model="model 2")
    revised = report("wire", f"UPDATE: {news['wire'].text}", "2026-03-03", time="2026-03-03")
    add(graph, revised)
    assert mention(revised) in graph.occurrence(iri).mentions


def test_the_index_follows_new_reports_reviews_and_readings(graph, add, mention):
    graph.infer()
    triples(graph)
    graph.reject(mention("update"))
    graph.retype(mention("kano"), "Death")
    add(graph, "reprint", "early", model="model 2")
    assert graph.occurrence(mention("wire")).tolls[0].latest == 14
    assert graph.occurrence(mention("kano")).type == "Death"
    updated = triples(graph)
    shutil.rmtree(graph.path / "cache")
    assert triples(EventGraph(graph.path)) == updated


def test_removed_text_is_in_no_cache(graph, grouped, news, mention):
    graph.merge(mention("wire"), mention("kano"))
    triples(graph)

    def holders():
        files = (path for path in graph.path.rglob("*") if path.is_file())
        return [path for path in files if b"worship" in path.read_bytes()]

    assert any("occurrences" in path.parts for path in holders())
    graph.remove("kano")
    assert not holders()
    assert graph.occurrences() == grouped(*news.keys() - {"kano", "early"}).occurrences()


def test_a_damaged_cache_is_made_again(graph):
    expected = graph.occurrences()
    for path in (graph.path / "cache" / "occurrences").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert EventGraph(graph.path).occurrences() == expected


def test_a_graph_without_occurrences_says_how_to_get_them(tmp_path, add, mention, caplog):
    graph = add(EventGraph(tmp_path / "kg"), "wire")
    for call in graph.occurrences, lambda: graph.split(mention("wire")):
        with pytest.raises(GraphError, match="infer --occurrences"):
            call()
    assert graph.query("occurrences") == []
    assert "infer --occurrences" in caplog.text
    assert all(event.cluster is None for each in graph.documents() for event in each.events)


def test_any_id_and_any_text(grouped, report):
    odd = report("a_1-2 é/%", "Rebels killed 99999999999999999999999 people now.")
    odd = replace(odd, text=odd.text.replace("now", "n\ud800w"))
    graph = grouped(odd, replace(odd, id="b"), replace(odd, id="empty", events=()))
    [found] = graph.occurrences()
    assert (len(found.mentions), found.tolls) == (2, ())
    assert "copy" in str(graph.explain(*found.mentions))
    assert graph.split(found.mentions[0]).mentions == found.mentions[:1]


@given(st.text("ab", max_size=8), st.sets(st.tuples(st.integers(0, 7), st.integers(1, 3))))
def test_no_two_spans_offer_one_name(text, places):
    spans = {(start, start + size) for start, size in places if start + size <= len(text)}
    assert len(set(offered_names("d", text, spans).values())) == len(spans)
