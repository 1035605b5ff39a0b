"""The graph as users of NIF and SEM expect it, in a graph with an old copy of the core too."""

import shutil
from pathlib import Path

import pytest
import rdflib

from ontokit import EventGraph, Ontology
from ontokit.corpus import Document, Event
from ontokit.ontology.vocabulary import NIF, SEM


@pytest.fixture(params=["new", "closed", "format 1"])
def any_graph(request, tmp_path):
    if request.param == "format 1":
        return EventGraph(shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "kg"))
    graph = EventGraph(tmp_path / "kg")
    events = (
        Event("e1", 11, 19, "attacked", "Attack", sentence=(6, 29)),
        Event("e2", 11, 19, "attacked", "Hostile_encounter", sentence=(6, 29)),
        Event("e3", 24, 28, "fled", None, sentence=(6, 29)),
    )
    with graph.writer(Ontology.load("maven"), "model") as writer:
        writer.add(
            Document(name, f"{name}ar. They attacked and fled.", events=events)
            for name in ("Fe", "Ne")
        )
    if request.param == "closed":
        graph.infer()
    return graph


def test_every_string_has_one_reference_context_that_holds_it_at_its_offsets(any_graph):
    rows = any_graph.query("""SELECT ?string ?words ?begin ?end ?text {
        ?string nif:beginIndex ?begin ; nif:endIndex ?end ; nif:anchorOf|ok:triggerIs ?words
        OPTIONAL { ?string nif:referenceContext [ a nif:Context ; nif:isString ?text ] } }""")
    assert len({row["string"] for row in rows}) == len(rows) >= 6
    assert all(row["text"][row["begin"] : row["end"]] == row["words"] for row in rows)


def test_sem_event_type_gives_the_direct_types_of_each_mention(any_graph):
    query = "SELECT ?event ?type {{ ?event {} ?type }} ORDER BY ?event ?type"
    rows = any_graph.query(query.format("sem:eventType"))
    assert rows == any_graph.query(query.format("ok:instanceOf")) != []
    any_graph.infer()
    assert rows == any_graph.query(
        """SELECT ?event ?type { ?event a sem:Event ; sem:eventType ?type . ?type a sem:EventType }
        ORDER BY ?event ?type"""
    )


@pytest.mark.parametrize("term", [NIF.referenceContext, SEM.eventType], ids=str)
def test_an_export_declares_the_property(any_graph, term):
    kinds = any_graph.to_rdflib().objects(rdflib.URIRef(term.value), rdflib.RDF.type)
    assert list(kinds) == [rdflib.OWL.ObjectProperty]
