"""Every row of the table of event fields, through every place where an event is rebuilt."""

import csv
import json
from dataclasses import fields, replace

import networkx
import pytest
from pyoxigraph import NamedNode, parse

from ontokit import EventGraph
from ontokit.corpus import Document, Event
from ontokit.graph.rdf.fields import EVENT_FIELDS
from ontokit.graph.rdf.terms import python_value
from ontokit.ontology.vocabulary import NIF, OK
from ontokit.population.sections import join
from ontokit.reasoning.closure.output import SYNTAXES

# A new field needs a value in both: the same event, in its sentence alone and after OPENING.
OPENING, SENTENCE = "It was calm. ", "No storm came."
IN_SECTION = Event("e1", 3, 8, "storm", "Storm", "other", 0.75, (0, 14))
EVENT = Event("e1", 16, 21, "storm", "Storm", "other", 0.75, (13, 27))
DOCUMENT = Document("d", OPENING + SENTENCE, events=(EVENT,))
MENTION = "urn:ontokit:mention:d_16-21"

# What RDF says for the fields that are not literals of the mention. An id is only a record's.
NODES = {
    "id": None,
    "type": (OK.instanceOf, "http://example.org/weather#Storm"),
    "sentence": (NIF.sentence, "urn:ontokit:sentence:d_13-27"),
}


@pytest.fixture
def graph(tmp_path, weather):
    graph = EventGraph(tmp_path / "kg")
    graph.load([DOCUMENT], ontology=weather)
    return graph


def exported(graph, suffix, **options):
    graph.export(path := graph.path.with_name(f"out{suffix}"), **options)
    return path


def assert_same(found, expected, but=()):
    for field in EVENT_FIELDS:
        if field.name not in but:
            assert getattr(found, field.name) == getattr(expected, field.name), field.name


def test_the_table_and_the_samples_have_every_field():
    names = {field.name for field in EVENT_FIELDS}
    assert names == {field.name for field in fields(Event)} - {"extra"}
    assert all(getattr(event, name) for name in names for event in (EVENT, IN_SECTION))


def test_fields_survive_sections():
    whole = join([Document("d", OPENING), Document("d", SENTENCE, events=(IN_SECTION,))])
    assert_same(whole.events[0], EVENT)


def test_fields_survive_review(graph):
    graph.accept(MENTION)
    assert_same(next(graph.documents()).events[0], replace(EVENT, confidence=1.0))
    graph.retype(MENTION, "Flood")
    assert_same(next(graph.documents()).events[0], replace(EVENT, confidence=1.0, type="Flood"))
    record = json.loads(exported(graph, ".jsonl", reviewed=True).read_text())
    label = replace(IN_SECTION, type="Flood", realis=None, confidence=None, sentence=None)
    assert_same(Document.from_record(record).events[0], label)
    graph.undo(MENTION)
    assert_same(next(graph.documents()).events[0], EVENT)


def test_fields_survive_records_and_load(graph, tmp_path, weather):
    other = EventGraph(tmp_path / "other")
    other.load(exported(graph, ".jsonl"), ontology=weather)
    assert_same(next(other.documents()).events[0], EVENT)
    # A partial label leaves what it does not mention.
    label = {"start": EVENT.start, "end": EVENT.end, "realis": "generic"}
    other.load([{"id": "d", "text": DOCUMENT.text, "events": [label], "complete": False}])
    assert_same(next(other.documents()).events[0], replace(EVENT, realis="generic"))


@pytest.mark.parametrize("suffix", SYNTAXES)
def test_fields_reach_rdf(graph, suffix):
    quads = parse(path=exported(graph, suffix), format=SYNTAXES[suffix])
    said = {(q.predicate, python_value(q.object)) for q in quads if q.subject == NamedNode(MENTION)}
    for field in EVENT_FIELDS:
        if field.predicate:
            assert (field.predicate, getattr(EVENT, field.name)) in said
        elif NODES[field.name]:
            assert NODES[field.name] in said


def test_fields_reach_tables_graphml_and_the_workbench(graph):
    [row] = csv.DictReader(exported(graph, ".csv").read_text().splitlines())
    row["id"] = row["event"]
    node = networkx.read_graphml(exported(graph, ".graphml")).nodes[MENTION]
    node["trigger"] = node["label"]
    [shown] = graph.browser().now().read("d").mentions
    for field in EVENT_FIELDS:
        cell = SENTENCE if field.name == "sentence" else field.cell(DOCUMENT, EVENT)
        assert row[field.name] == str(cell)
        if field.name != "id":
            assert node[field.name] == cell
        if not field.per_event:
            assert shown.to_json()[field.name] == getattr(EVENT, field.name)


def test_tbf_keeps_the_fields_that_the_format_has(graph):
    line = exported(graph, ".tbf").read_text().splitlines()[1]
    assert line.split("\t")[3:] == ["16,21", "storm", "Storm", "Other", "0.75"]
