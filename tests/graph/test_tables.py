"""The tables of events and links, and query results, in each form that they come in."""

import csv
import json
import sys
from dataclasses import replace
from datetime import date

import pandas as pd
import polars as pl
import pytest

from ontokit import EventGraph, OntokitError, Ontology
from ontokit.cli.export import export
from ontokit.corpus import Argument, Place

MENTION = "urn:ontokit:mention:"
STORM, FLOOD, RESCUE = (f"{MENTION}d1_{span}" for span in ("4-9", "10-17", "34-41"))
SURGE = f"{MENTION}d%202%2F%C3%A9_2-7"
CONGO = Place("DR Congo", 203312, "CD")
GOMA = Place("Goma", 216281, "CD", -1.67, 29.23, (CONGO,))


@pytest.fixture(scope="module")
def graph(tmp_path_factory, weather_text, sample_documents):
    """A closed graph, in which the user's own statement links two documents."""
    first, second, third = sample_documents
    storm, flood, rescue = first.events
    people = Argument("patient", 42, 52, "ten people", 10)
    events = (
        replace(storm, time="1066-10/1067", place=CONGO),
        replace(flood, time="2024-04-30", place=GOMA),
        replace(rescue, arguments=(people,)),
    )
    own = {"rank": 3, "share": 1, "paid": True, "post": 2**60 + 1, "tags": ["a", 2], "mixed": 1}
    own |= {"country": "FR", "=sum": "=1+1", "page": "x" * 5000, "source": {"name": "AP"}}
    other = {"share": 0.5, "mixed": "one", "document_country": "DE", "rank": None}
    folder = tmp_path_factory.mktemp("tables")
    (folder / "weather.ttl").write_text(weather_text)
    (folder / "own.nt").write_text(f"<{SURGE}> <urn:ontokit:core#before> <{STORM}> .")
    graph = EventGraph(folder / "kg")
    with graph.writer(Ontology.load(folder / "weather.ttl"), "model 1") as writer:
        writer.add([replace(first, events=events, metadata=own), replace(second, metadata=other)])
        writer.add([third])
    graph.load(folder / "own.nt")
    graph.infer()
    return graph


@pytest.mark.parametrize("table", ["events", "links"])
@pytest.mark.parametrize("filters", [{}, {"types": []}])
def test_every_form_has_the_same_cells(graph, tmp_path, table, filters, monkeypatch):
    monkeypatch.setattr("ontokit.graph.export.table._ROWS_AT_ONCE", 2)
    frame = graph.to_polars(table, **filters)
    assert bool(len(frame)) == (not filters)
    for name in "a.parquet", "a.csv":
        graph.export(tmp_path / name, links=table == "links", **filters)
    read = pl.read_parquet(tmp_path / "a.parquet")
    assert read.schema == frame.schema
    assert read.equals(frame)
    converted = pl.from_pandas(graph.to_pandas(table, **filters))
    assert converted.cast(frame.schema).equals(frame)
    with (tmp_path / "a.csv").open(newline="", encoding="utf-8") as stream:
        header, *rows = ([cell.removeprefix("'") for cell in row] for row in csv.reader(stream))
    assert header == frame.columns
    assert rows == [["" if cell is None else str(cell) for cell in row] for row in frame.rows()]


def test_columns_have_their_types_even_with_gaps(graph):
    events = graph.to_pandas().set_index("mention")
    assert events.loc[STORM, ["type", "time"]].tolist() == ["Storm", "1066-10/1067"]
    assert events.loc[STORM, "earliest"].date() == date(1066, 10, 1)
    assert events["latest"].dt.year.dropna().tolist() == [1067, 2024]
    assert events["count"].dropna().to_dict() == {RESCUE: 10}
    kinds = {"count": "Int64", "geonames": "Int64", "paid": "boolean", "share": "float64"}
    assert {name: str(events[name].dtype) for name in kinds} == kinds


def test_own_columns_come_last_and_never_replace_ours(graph, tmp_path):
    events = graph.to_polars()
    names = events.columns[events.columns.index("cluster") + 1 :]
    first, *_, last = events.select(names).to_dicts()
    assert events["country"][0] == "CD"
    assert first == {
        "rank": 3,
        "share": 1.0,
        "paid": True,
        "post": 2**60 + 1,
        "tags": "a; 2",
        "mixed": "1",
        "document_document_country": "FR",
        "=sum": "=1+1",
        "page": "x" * 1000 + "…",
        "source": '{"name": "AP"}',
        "document_country": None,
    }
    assert (last["document_country"], last["mixed"], last["rank"]) == ("DE", "one", None)
    graph.export(path := tmp_path / "a.csv")
    assert ",'=sum," in path.read_text("utf-8")
    graph.export(path := tmp_path / "a.geojson")
    assert json.loads(path.read_bytes())["features"][0]["properties"]["rank"] == 3


def test_the_links_are_those_that_sparql_finds(graph):
    query = """SELECT ?head ?relation ?tail {
        ?head a ok:EventMention ; ?relation ?tail . ?relation ok:links ok:EventMention }"""
    links = graph.to_polars("links")
    assert sorted(links["head", "relation", "tail"].rows()) == sorted(
        graph.query_to_polars(query).rows()
    )
    shown = "head_trigger", "relation", "tail_type", "confidence", "tail_place", "document"
    assert links.filter(~pl.col("inferred"))[shown].rows() == [
        ("storm", "cause", "Flood", 0.7, "Goma", "d1"),
        ("flooded", "before", "Rescue", 0.6, None, "d1"),
        ("surge", "before", "Storm", None, "DR Congo", "d 2/é"),
    ]
    assert graph.to_polars("links", inferred=False).equals(links.filter(~pl.col("inferred")))


@pytest.mark.parametrize(
    ("filters", "triggers"),
    [
        ({"place": "goma"}, ["flooded"]),
        ({"place": "the DR Congo"}, ["storm", "flooded"]),
        ({"place": "cd"}, ["storm", "flooded"]),
        ({"place": 203312}, ["storm", "flooded"]),
        ({"place": "Congo"}, ["storm", "flooded"]),
        ({"place": "DR"}, []),
        ({"period": "2024-04"}, ["flooded"]),
        ({"period": "2024-05"}, []),
        ({"period": "1067-12-31/.."}, ["storm", "flooded"]),
        ({"period": "../2000", "place": "Goma"}, []),
    ],
)
def test_a_slice_by_place_or_by_the_events_own_date(graph, filters, triggers):
    assert graph.to_polars(**filters)["trigger"].to_list() == triggers
    if len(filters) == 1:
        assert graph.query_to_polars(f"events-in-{min(filters)}", **filters).height == len(triggers)


def test_the_command_passes_its_options_on(graph, tmp_path):
    path = tmp_path / "links.parquet"
    export(path, place="CD", period="1000/2024", inferred=False, links=True, graph=graph.path)
    assert pl.read_parquet(path)["head", "tail"].rows() == [(STORM, FLOOD)]


@pytest.mark.parametrize(("place", "is_named"), [("Gomma", True), ("Goma", False), ("CD", False)])
def test_an_export_names_a_place_that_the_graph_lacks(graph, tmp_path, caplog, place, is_named):
    graph.export(tmp_path / "events.csv", place=place)
    assert (f"no place {place!r}" in caplog.text) == is_named


def test_a_query_is_a_frame_that_joins_with_the_events(graph):
    query = "SELECT * { ?mention ok:instanceOf ?type OPTIONAL { ?mention $role/ok:count ?n } }"
    found = graph.query_to_pandas(query, role="ok:patient")
    joined = graph.to_pandas().merge(found, on=["mention", "type"])
    assert len(joined) == 5
    pd.testing.assert_series_equal(joined["n"], joined["count"], check_names=False)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT ?a ?b { ?a ok:equal ?b FILTER (false) }", {"a": [], "b": []}),
        ("SELECT ?x { VALUES ?x { 1 2.5 UNDEF } }", {"x": [1.0, 2.5, None]}),
        ("SELECT ?x { VALUES ?x { 1 true 'a' ev:Storm } }", {"x": ["1", "true", "a", "Storm"]}),
        ("SELECT ?x { VALUES ?x { 99999999999999999999 } }", {"x": ["99999999999999999999"]}),
        ("ASK { ?a ok:cause ?b }", {"answer": [True]}),
        (
            "CONSTRUCT { ?a ok:cause ?b } { ?a ok:cause ?b ; a ok:EventMention, ?any }",
            {"subject": [STORM], "predicate": ["cause"], "object": [FLOOD]},
        ),
    ],
)
def test_any_answer_makes_a_frame(graph, query, expected):
    assert graph.query_to_polars(query).to_dict(as_series=False) == expected
    assert list(graph.query_to_pandas(query)) == list(expected)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda graph: graph.to_pandas("event"), "tables are events, links and occurrences"),
        (lambda graph: graph.to_pandas("occurrences"), "infer --occurrences"),
        (lambda graph: graph.to_pandas(period="soon"), "not a period"),
        (lambda graph: graph.to_pandas(place=" "), "empty"),
        (lambda graph: graph.export("a.ttl", links=True), r"\.csv \.parquet"),
        (lambda graph: graph.export("a.csv", links=True, occurrences=True), "only one"),
        (lambda graph: graph.export("a.jsonl", reviewed=True, place="Goma"), "no places"),
        (lambda graph: graph.to_polars(), "pip install polars"),
        (lambda graph: graph.export("a.parquet"), "extra `parquet`"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(graph, tmp_path, monkeypatch, ask, message):
    monkeypatch.chdir(tmp_path)
    for missing in "polars", "pyarrow.parquet":
        monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(OntokitError, match=message):
        ask(graph)
    assert not list(tmp_path.iterdir())
