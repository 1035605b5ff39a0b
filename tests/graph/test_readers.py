"""A reader may be slow, or change the graph while it reads. Nobody waits for it."""

import gc
import subprocess
import sys
import threading

import pytest
from pyoxigraph import QueryBoolean, QueryTriples

from ontokit.errors import GraphError, QueryError
from ontokit.graph.sparql import relay
from ontokit.graph.sparql.answering import answer_at_once
from ontokit.graph.sparql.results import to_python

# Some megabytes: more than a pipe or the relay holds.
LARGE = "SELECT * { ?d nif:isString ?text . ?s ?p ?o . VALUES ?n { 1 2 3 4 5 6 7 8 9 } }"
ENDLESS = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
TEXTS = "SELECT ?text { ?document nif:isString ?text }"

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


@pytest.fixture(autouse=True)
def short_lead(monkeypatch):
    monkeypatch.setattr(relay, "_AHEAD", 1000)
    yield
    gc.collect()  # Oxigraph complains of results that are freed in another thread.


@pytest.mark.parametrize("query", [LARGE, TEXTS, "CONSTRUCT WHERE { ?s ?p ?o }"])
def test_a_loop_over_results_may_change_and_query_the_graph(graph, query):
    with graph.results(query, {}) as (results, _):
        expected = sorted(map(str, results))
    with graph.results(query, {}) as (results, _):
        rows = [next(results)]
        graph.reject("mention:d1_4-9")
        assert not graph.query("ASK { mention:d1_4-9 ?p ?o }")
        graph.remove("d1")
        files = [path for path in graph.path.rglob("*") if path.is_file()]
        assert not any(b"Crews rescued" in path.read_bytes() for path in files)
        with graph.results(TEXTS, {}) as (inner, _):
            assert len(list(inner)) == 2
        assert sorted(map(str, [*rows, *results])) == expected


@pytest.mark.parametrize(
    "query",
    [
        "ASK {}",
        "ASK { FILTER(false) }",
        "SELECT * {}",
        "SELECT ?x { FILTER(false) }",
        "SELECT ?true {}",
        r"SELECT ?x ?y { VALUES ?x { UNDEF 1.0 1e0 '' 'a\tb\r\n\u0001' true 'x'@en <urn:a> } }",
        "SELECT * { ?s ?p ?o }",
        "DESCRIBE ?s { ?s ?p ?o }",
        "CONSTRUCT WHERE { ?s <urn:none> ?o }",
    ],
)
def test_streamed_results_are_those_of_the_index(graph, query):
    with graph.results(query, {}) as (ours, _), answer_at_once(graph._folder, query, {}) as found:
        assert type(ours) is type(found[0])
        if isinstance(ours, QueryBoolean):
            assert bool(ours) == bool(found[0])
        elif isinstance(ours, QueryTriples):
            assert set(ours) == set(found[0])
        else:
            assert to_python(ours) == to_python(found[0])


def test_a_row_that_is_too_long_for_a_stream_is_named_as_the_cause(graph):
    numbers = " ".join(map(str, range(2000)))
    query = f"SELECT (GROUP_CONCAT('{'x' * 10_000}') AS ?all) {{ VALUES ?n {{ {numbers} }} }}"
    with pytest.raises(QueryError, match="16 MB"), graph.results(query, {}) as (results, _):
        next(results)


def test_an_endless_answer_is_a_stream_that_can_be_left(graph):
    threads = threading.active_count()
    with graph.results(ENDLESS, {}) as (results, _):
        assert len(next(results)) == 12
    assert threading.active_count() == threads
    graph.remove("d1")


def test_an_endless_answer_gives_way_to_a_writer(graph, monkeypatch):
    monkeypatch.setattr(relay, "_MOST_UNREAD", 100_000)
    with graph.results(ENDLESS, {}) as (results, _):
        graph.remove("d1")
        with pytest.raises(QueryError, match="add a LIMIT"):
            list(results)


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_a_command_whose_output_is_not_read_holds_up_no_writer(graph, cli, format):
    arguments = ["query", LARGE, "--format", format, "--graph", graph.path]
    expected = cli(*arguments).stdout.splitlines()
    command = [sys.executable, "-m", "ontokit", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        first = process.stdout.read(1)
        graph.remove("d1")
        assert process.poll() is None
        assert (first + process.stdout.read()).splitlines() == expected
    assert process.returncode == 0


def test_a_writer_that_would_wait_for_itself_says_so(graph):
    with graph.writer(graph.ontology, "model 1"), pytest.raises(GraphError, match="its own caller"):
        graph.remove("d1")
    graph.remove("d1")


@pytest.mark.parametrize(
    "junk", [b"x", b"junk" * 500, b"SQLite format 3\0" + b"\1" * 5000], ids=len
)
def test_damaged_locks_still_work(graph, junk):
    graph.remove("d3")
    graph.query(TEXTS)
    for path in (graph.path / "locks").iterdir():
        path.write_bytes(junk)
    assert graph.browser().now().info["documents"] == 2
    graph.remove("d1")
    assert len(graph.query(TEXTS)) == 1
