import csv
import io
import json
import re
import socket
from pathlib import Path

import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontokit.corpus import Document, Event, Relation
from ontokit.errors import OntokitError, QueryError
from ontokit.graph import named_queries

EV = "http://example.org/weather#"

# Each named query's parameters, some of its columns, and what they hold on the closed graph.
ANSWERS = {
    "causes-of": ({"type": "hazard"}, "cause links", [("Storm", 1)]),
    "effects-of": ({"type": "ev:Storm"}, "effect links", [("Flood", 1)]),
    "correlations": ({}, "head tail", []),  # test_correlations.py has a graph with some
    "counts-by-type": ({}, "type mentions", [("Flood", 2), ("Storm", 2), ("Rescue", 1)]),
    "counts-by-month": (
        {},
        "month type",
        [("2023", "Flood"), ("2023", "Storm")]
        + [("2024-05", name) for name in ("Flood", "Rescue", "Storm")],
    ),
    "documents": ({}, "document mentions", [("d 2/é", 1), ("d1", 3), ("d3", 0)]),
    "document-events": ({"document": "d 2/é"}, "type", [("Flood",), ("Storm",)]),
    # test_who_where_when.py has a graph with arguments, places and dates.
    "events-of-actor": ({"actor": "storm"}, "trigger", []),
    "events-in-place": ({"place": "Stormont"}, "trigger", []),
    "events-in-period": ({"period": "2024"}, "trigger", []),
    # The folder `occurrences` has graphs in which they have been inferred.
    **{name: ({}, "", []) for name in named_queries() if name.startswith("occurrence")},
    "events-of-type": ({"type": "Response"}, "trigger date", [("rescued", "2024-05-01")]),
    "events-with-word": ({"word": "TEN  people"}, "trigger", [("rescued",)]),
    "least-confident": ({"limit": 2}, "trigger confidence", [("rescued", 0.4), ("flooded", 0.8)]),
    "timeline": (
        {"document": "d1"},
        "preceded_by trigger",
        [(0, "storm"), (1, "flooded"), (2, "rescued")],
    ),
    "triggers": ({"type": "Flood"}, "trigger mentions", [("flooded", 1), ("surge", 1)]),
    "type-links": (
        {"type": "Flood"},
        "subject relation",
        [
            ("Flood", "after"),
            ("Storm", "before"),
            ("Flood", "causal"),
            ("Storm", "causal"),
            ("Storm", "cause"),
            ("Flood", "causedBy"),
        ],
    ),
}


def short(rows, columns):
    def cell(value):
        return value.rpartition("#")[2] if isinstance(value, str) else value

    return [tuple(cell(row[name]) for name in columns.split()) for row in rows]


@pytest.mark.parametrize("name", named_queries())
def test_named_query(graph, name):
    parameters, columns, expected = ANSWERS[name]
    graph.infer()
    assert short(graph.query(name, **parameters), columns) == expected


def test_a_word_is_whole_and_is_no_pattern(graph):
    assert {row["trigger"] for row in graph.query("events-with-word", word="storm")} == {
        "storm",
        "flooded",
    }
    for word in "st.rm", "(", "\\", "a-b&c~#":
        assert graph.query("events-with-word", word=word) == []


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from("\"'\\#{}<>$ \r\nu02x") | st.characters(codec="utf-8")))
def test_a_parameter_is_one_term_whatever_it_holds(graph, value):
    query = "# $x: text\nSELECT ($x AS ?value) ('$x' AS ?quoted) {} # $x"
    assert graph.query(query, x=value) == [{"value": value, "quoted": "$x"}]


def test_undeclared_parameters_are_read_as_terms(graph):
    query = "SELECT ?t { ?m ok:instanceOf $type ; ok:triggerIs ?t ; ok:confidence ?c "
    query += "FILTER (?c > $least && ?t != $other) }"
    assert graph.query(query, type="ev:Flood", least=0.5, other="surge") == [{"t": "flooded"}]


@pytest.mark.parametrize(
    ("query", "parameters", "message"),
    [
        ("count-by-type", {}, "did you mean counts-by-type"),
        ("triggers", {}, "needs a value for type"),
        ("triggers", {"type": "Strom"}, "Storm"),
        ("triggers", {"typ": "Storm"}, "no parameter typ"),
        ("timeline", {"document": "d9"}, "no document 'd9'"),
        ("least-confident", {"limit": "1 }"}, "whole number"),
        ("SELECT * {\n?s ex:p ?o }", {}, "line 2.*prefix ex: is not declared"),
        ("SELECT * { ?s ?p 'service' ", {}, "not valid SPARQL"),
        ("", {}, "neither a file nor a named query"),
        ("PREFIX a: <urn:a#>\n# note\nload <urn:nothing>", {}, "LOAD is refused"),
        ("DELETE WHERE { ?s ?p ?o }", {}, "DELETE is refused"),
    ],
)
def test_a_mistake_is_named(graph, query, parameters, message):
    with pytest.raises(OntokitError, match=message):
        graph.query(query, **parameters)


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE <URL> { ?s ?p ?o }",
        "service silent<URL>{}",
        "?s ?p 1.SERVICE:{}",
        "VALUES ?u { <URL> } FILTER(1<2)SERVICE?u#>\n{}",
        "FILTER EXISTS { SeRvIcE <URL> {} }",
        r"\u0053ERVICE <URL> {}",
    ],
)
def test_service_is_refused_before_it_connects(graph, pattern):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        with pytest.raises(QueryError, match="not valid" if "\\" in pattern else "SERVICE is"):
            graph.query(f"PREFIX : <URL> SELECT * {{ {pattern} }}".replace("URL", url))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_same_words_elsewhere_are_harmless(graph):
    query = """# LOAD the SERVICE
        PREFIX service: <urn:SERVICE:> SELECT ?service ?load {
        BIND ("SERVICE <urn:x> {}" AS ?service) BIND (service:LOAD AS ?load) }"""
    assert graph.query(query) == [{"service": "SERVICE <urn:x> {}", "load": "urn:SERVICE:LOAD"}]


def test_each_form_in_each_format(graph, cli, tmp_path):
    def run(query, format="table"):
        return cli("query", query, "--format", format).stdout

    (tmp_path / "q.rq").write_bytes(b"\xef\xbb\xbfSELECT ?t\r\n{ ?t rdfs:subClassOf ev:Response }")
    assert run("q.rq").split() == ["t", "---------", "ev:Rescue"]
    assert run("q.rq", "csv").split() == ["t", f"{EV}Rescue"]
    bindings = json.loads(run("q.rq", "json"))["results"]["bindings"]
    assert bindings == [{"t": {"type": "uri", "value": f"{EV}Rescue"}}]
    assert run("ASK { ?s ?p 'storm' }") == "true\n"
    assert json.loads(run("ASK { ?s ?p 'calm' }", "json"))["boolean"] is False
    turtle = rdflib.Graph().parse(data=run("DESCRIBE doc:d3"), format="turtle")
    assert len(turtle) == 4
    assert set(rdflib.Graph().parse(data=run("DESCRIBE doc:d3", "json"), format="json-ld")) == {
        *turtle
    }
    assert len(run("CONSTRUCT WHERE { ?m ok:triggerIs ?t }", "csv").splitlines()) == 5
    assert "rescued" in cli("query", "triggers", "--param", "type=Rescue").stdout
    assert "timeline --param document" in cli("query").stdout


def test_text_steers_neither_a_terminal_nor_a_spreadsheet(graph, cli):
    text = "=1+1\x1b[2J\nx"
    with graph.writer(graph.ontology, "model 1") as writer:
        writer.add([Document("d1", text, events=(Event("e", 0, len(text), text),))])
    query = "SELECT ?t (-1 AS ?n) { ?m prov:wasDerivedFrom doc:d1 ; ok:triggerIs ?t }"
    assert cli("query", query).stdout.splitlines()[2] == r"=1+1\x1b[2J\nx  -1"
    rows = list(csv.reader(io.StringIO(cli("query", query, "--format", "csv").stdout)))
    assert rows == [["t", "n"], [f"'{text}", "-1"]]


def test_the_manual_lists_every_named_query_and_its_examples_find_something(graph):
    manual = (Path(__file__).parents[2] / "docs" / "queries.md").read_text("utf-8")
    assert all(f"`{name}`" in manual for name in named_queries())
    graph.infer()
    manual = manual.replace("ev:Life", "ev:Hazard").replace("column:outlet", "column:desk")
    examples = re.findall(r"```sparql(.*?)```", manual, re.DOTALL)
    assert [all(graph.query(example)[0].values()) for example in examples] == [True] * 4


@pytest.mark.parametrize("name", ["counts-by-type", "counts-by-month"])
def test_counts_are_of_actual_events_unless_asked_otherwise(graph, name):
    kinds = ["generic", "other", "other"]
    events = tuple(Event(str(n), n, n + 1, "x", "Storm", kind) for n, kind in enumerate(kinds))
    with graph.writer(graph.ontology, "model 1") as writer:
        writer.add([Document("d4", "xxx", events=events)])
    for asked, total in (None, 5), ("all", 8), ("generic", 1), ("Other", 2):
        rows = graph.query(name, realis=asked) if asked else graph.query(name)
        assert sum(row["mentions"] for row in rows) == total


@pytest.mark.parametrize("name", ["ontoevent:Attack", "<urn:ontokit:ontoevent#Attack>"])
def test_an_imported_type_goes_by_the_name_that_a_query_prints(graph, weather, tmp_path, name):
    weather.write_text(
        weather.read_text().replace("<urn:ontokit:core> ;", "<urn:ontokit:ontoevent> ;")
    )
    graph.add("d1", 28, 33, name)
    assert [row["trigger"] for row in graph.query("triggers", type=name)] == ["crews"]
    graph.export(tmp_path / "attacks.csv", types=name)
    assert len((tmp_path / "attacks.csv").read_text().splitlines()) == 2


@pytest.fixture
def denial(graph):
    """The graph, with a storm that causes no flood, and a rescue that is only spoken of."""
    events = (
        Event("a", 0, 1, "x", "Storm", None, 0.1, (0, 3)),
        Event("b", 1, 2, "y", "Flood", "other", 0.1, (0, 3)),
        Event("c", 2, 3, "z", "Rescue", "generic", 0.1, (0, 3)),
    )
    links = (Relation("a", "b", "cause"), Relation("c", "b", "cause"))
    with graph.writer(graph.ontology, "model 1") as writer:
        writer.add([Document("d4", "xyz", events=events, relations=links)])
    return graph


@pytest.mark.parametrize(
    ("name", "parameters", "columns", "expected"),
    [
        ("causes-of", {"type": "Flood"}, "cause links", [("Storm", 1, 1), ("Rescue", 0, 1)]),
        ("effects-of", {"type": "Storm"}, "effect links", [("Flood", 1, 1)]),
        ("effects-of", {"type": "Storm", "realis": "all"}, "effect links", [("Flood", 2, 0)]),
        ("effects-of", {"type": "Rescue", "realis": "other"}, "effect links", [("Flood", 1, 0)]),
        ("counts-by-type", {}, "mentions", [(3, 0), (2, 1), (1, 1)]),
        ("counts-by-month", {}, "mentions", [(1, 0), (0, 1), (0, 1)] + [(1, 0)] * 5),
    ],
)
def test_a_count_says_how_many_it_leaves_out(denial, name, parameters, columns, expected):
    assert short(denial.query(name, **parameters), f"{columns} left_out") == expected


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("events-of-type", {"type": "Flood"}),
        ("events-with-word", {"word": "xyz"}),
        ("document-events", {"document": "d4"}),
        ("least-confident", {}),
        ("timeline", {"document": "d4"}),
    ],
)
def test_a_list_marks_an_event_that_did_not_happen(denial, name, parameters):
    denial.infer()
    assert ("y", "other") in short(denial.query(name, **parameters), "trigger realis")


@pytest.mark.parametrize("term", ["wx:Flood", '"1"^^wx:int'])
def test_an_unknown_prefix_is_an_error_that_names_it(graph, term):
    with pytest.raises(QueryError, match="prefix wx: is not declared"):
        graph.explain("ev:Storm", "ok:cause", term)
    with pytest.raises(QueryError, match="prefix wx: is not declared"):
        graph.query("ASK { ?s ?p $o }", o=term)


@pytest.mark.parametrize("text", ["12:30", "Re: floods", "Note:", ":-)", '"wx:Flood"'])
def test_text_with_a_colon_stays_text(graph, text):
    assert graph.query("SELECT ($x AS ?x) {}", x=text) == [{"x": text.strip('"')}]
