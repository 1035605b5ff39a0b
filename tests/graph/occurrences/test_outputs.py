"""Occurrences in queries, exports and validation."""

import csv
import json
from dataclasses import replace
from datetime import date

import pytest

from ontokit import EventGraph
from ontokit.cli.export import export
from ontokit.errors import GraphError
from ontokit.graph import named_queries

PARAMETERS = {"type": "Conflict", "document": "wire", "word": "market"}
PARAMETERS |= {"actor": "M23", "place": "Goma", "period": "2026"}


def short(rows, columns):
    def cell(value):
        return value.rpartition("#")[2] if isinstance(value, str) else value

    return [tuple(cell(row[name]) for name in columns.split()) for row in rows]


def test_the_named_queries(graph):
    assert short(graph.query("occurrences"), "date type place agent toll sources mentions") == [
        ("2026-03-03", "Killing", "Goma", "M23", "20 dead (14 to 20)", 2, 3),
        ("2026-03-03", "Attack", "Goma", "M23", None, 1, 2),
        ("2026-05-19", "Killing", "Kano", "Boko Haram", "5 dead", 1, 1),
    ]
    assert len(graph.query("occurrences", type="Attack", realis="all")) == 3
    counts = "type occurrences mentions left_out"
    assert short(graph.query("occurrences-by-type"), counts) == [
        ("Killing", 2, 4, 0),
        ("Attack", 1, 2, 2),
    ]
    assert short(graph.query("occurrences-by-type", type="Conflict"), counts) == [
        ("Conflict", 3, 6, 2)
    ]
    assert short(graph.query("occurrences-by-month", type="Conflict"), "month occurrences") == [
        ("2026-03", 2),
        ("2026-05", 1),
        (None, 0),
    ]
    by_place = graph.query("occurrences-by-place", type="Killing")
    assert short(by_place, "place country occurrences") == [("Goma", "CD", 1), ("Kano", "NG", 1)]
    by_actor = graph.query("occurrences-by-actor", type="Conflict")
    assert short(by_actor, "actor role occurrences") == [
        ("M23", "agent", 2),
        ("Boko Haram", "agent", 1),
    ]


def test_a_month_is_never_more_exact_than_the_date(grouped, report):
    times = ["2024", "2025-01-30/2025-02-02", "2025-12/2026-01", "2025-04-01/2025-04-09"]
    graph = grouped(
        *(report(f"d{n}", "Rebels fled.", time=x, cluster=x) for n, x in enumerate(times))
    )
    months = short(graph.query("occurrences-by-month"), "month")
    assert months == [("2024",), ("2025",), ("2025-04",), (None,)]
    assert short(graph.query("occurrences-by-actor"), "actor occurrences") == [("rebels", 4)]


def test_queries_on_mentions_keep_their_answers(tmp_path, add, news):
    graph = add(EventGraph(tmp_path / "kg"), *news)
    graph.infer()

    def answers():
        return [
            sorted(map(str, graph.query(name, **{k: PARAMETERS[k] for k in wanted})))
            for name, query in named_queries().items()
            if not name.startswith("occurrence")
            for wanted in [PARAMETERS.keys() & query.parameters]
        ]

    before = answers()
    graph.infer_occurrences()
    assert answers() == before
    graph.export(path := tmp_path / "all.nt")
    (other := EventGraph(tmp_path / "other")).load(path, ontology=graph.ontology)
    other.infer()
    for each in graph, other:
        classes = each.query("SELECT DISTINCT ?class { ?o a ok:Occurrence, ?class }")
        assert short(classes, "class") == [("Occurrence",)]


def test_a_table_has_a_row_for_each(graph, tmp_path, mention):
    export(tmp_path / "events.csv", occurrences=True, graph=graph.path)
    with (tmp_path / "events.csv").open(newline="") as stream:
        rows = {row["occurrence"]: row for row in csv.DictReader(stream)}
    assert len(rows) == 5
    row = rows[graph.occurrence(mention("wire")).iri]
    columns = "type time place country agent toll toll_of toll_lowest sources mentions"
    assert short([row], columns) == [
        ("Killing", "2026-03-03", "Goma", "CD", "M23", "20", "dead", "14", "2", "3")
    ]
    graph.export(path := tmp_path / "mentions.csv")
    assert path.read_text().count(row["occurrence"]) == 3
    graph.merge(mention("wire"), mention("plan", "attack"))
    graph.export(path := tmp_path / "map.geojson", occurrences=True, types=["Killing"])
    features = json.loads(path.read_text())["features"]
    points = [(x["geometry"]["coordinates"], x["properties"]["mentions"]) for x in features]
    assert points == [([29.23, -1.67], 4), ([8.52, 12.0], 1)]
    with pytest.raises(GraphError, match=r"\.csv \.parquet \.geojson"):
        graph.export(tmp_path / "events.ttl", occurrences=True)


def test_a_slice_keeps_the_iri_and_says_only_what_it_holds(graph, tmp_path, mention):
    graph.export(path := tmp_path / "slice.nt", documents=["reprint"])
    assert "update" not in path.read_text()
    (other := EventGraph(tmp_path / "other")).load(path, ontology=graph.ontology)
    assert short(other.query("occurrences", type="Killing"), "occurrence toll mentions") == [
        (graph.occurrence(mention("wire")).iri, "14 dead", 1)
    ]
    assert not other.validate().findings
    other.remove("reprint")
    assert not other.query("ASK { ?s ?p ?o FILTER STRSTARTS(STR(?s), STR(occurrence:)) }")
    graph.export(path, inferred=False)
    assert ":occurrence:" not in path.read_text()


def test_a_reloaded_export_brings_back_only_the_users_remarks(graph, add, tmp_path, mention):
    iri = graph.occurrence(mention("wire")).iri
    graph.export(path := tmp_path / "all.nt")
    path.write_text(f'{path.read_text()}<{iri}> <urn:my:checked> "yes" .\n')
    add(graph, "early").load(path)
    assert list(graph.info()["statements_by_file"].values()) == [1]
    query = "SELECT ?count { ?o <urn:my:checked> 'yes' ; ok:mentionCount ?count }"
    assert graph.query(query) == [{"count": 4}]
    graph.split(mention("early"))
    assert graph.query(query) == [{"count": 3}]


def test_shapes_see_occurrences(graph, tmp_path, mention):
    assert not graph.validate().findings
    (shapes := tmp_path / "shapes.ttl").write_text("""
        PREFIX ok: <urn:ontokit:core#> PREFIX sh: <http://www.w3.org/ns/shacl#>
        PREFIX prov: <http://www.w3.org/ns/prov#> PREFIX dcterms: <http://purl.org/dc/terms/>
        [] sh:targetClass ok:Occurrence ; sh:property [
            sh:path ( ok:bestMention prov:wasDerivedFrom dcterms:date ) ; sh:minCount 1 ] .""")
    [undated] = graph.validate([shapes]).findings
    assert graph.occurrence(undated.focus).realis == "generic"

    kano = graph.occurrence(mention("kano")).iri
    own = tmp_path / "own.nt"
    own.write_text(f"<{mention('wire')}> <urn:ontokit:core#mentionOf> <{kano}> .\n")
    graph.load(own)
    assert "at most one occurrence" in str(graph.validate())
    assert len(graph.query("occurrences")) == 3


def test_a_frame_has_whole_occurrences_with_their_documents_columns(grouped, news):
    wire, update = news["wire"], news["update"]
    # Only the first report says when it happened, and only the second has the final toll.
    undated = tuple(replace(event, time=None) for event in update.events)
    graph = grouped(
        replace(wire, metadata={"outlet": "Agency", "tags": ["war", "trade"]}),
        replace(update, events=undated, metadata={"outlet": "Courier", "tags": ["war"]}),
        "kano",
    )
    [row] = graph.to_polars("occurrences", types="Killing", period="2026-03").to_dicts()
    assert (row["toll"], row["earliest"]) == (20, date(2026, 3, 3))
    assert short([row], "documents outlet tags") == [
        ("update; wire", "Courier; Agency", "war; trade")
    ]
    assert graph.to_polars()["cluster"].to_list().count(row["occurrence"]) == 2
