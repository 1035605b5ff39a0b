"""Every row of the table of event fields, through every place where an event is rebuilt."""

import csv
import json
from dataclasses import fields, replace

import networkx
import pytest
from pyoxigraph import NamedNode, parse

from ontokit import EventGraph
from ontokit.corpus import Argument, Document, Event, Place
from ontokit.graph.rdf.fields import COLUMNS, EVENT_FIELDS
from ontokit.graph.rdf.terms import python_value
from ontokit.ontology.vocabulary import NIF, OK
from ontokit.population.sections import join
from ontokit.reasoning.closure.output import SYNTAXES

# A new field needs a value in both: the same event, in its sentence alone and after OPENING.
OPENING, SENTENCE = "It was calm. ", "No storm hit Goma."
GOMA = Place("Goma", 216281, "CD", -1.67, 29.23, (Place("DR Congo", 203312, "CD"),))
UNSHIFTED = {"time": "2024-05", "time_basis": "story", "place": GOMA, "cluster": "c1"}


def sample(offset):
    patient = Argument("patient", offset + 13, offset + 17, "Goma", 1, "Goma", "place", 0.5)
    labels = "storm", "Storm", "other", 0.75, (offset, offset + len(SENTENCE))
    return Event("e1", offset + 3, offset + 8, *labels, (patient,), **UNSHIFTED)


IN_SECTION, EVENT = sample(0), sample(len(OPENING))
DOCUMENT = Document("d", OPENING + SENTENCE, events=(EVENT,))
MENTION = "urn:ontokit:mention:d_16-21"

# What RDF says for the fields that have no predicate in the table. An id is only a record's, and
# a cluster reaches RDF as an occurrence.
NODES = {
    "id": None,
    "type": (OK.instanceOf, "http://example.org/weather#Storm"),
    "sentence": (NIF.sentence, "urn:ontokit:sentence:d_13-31"),
    "arguments": (OK.patient, "urn:ontokit:argument:d_26-30"),
    "time": (OK.date, "2024-05"),
    "time_basis": (OK.dateBasis, "story"),
    "place": (OK.location, "https://sws.geonames.org/216281/"),
    "cluster": None,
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
    label = Event("e1", 3, 8, "storm", "Flood")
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


def test_fields_reach_tables_graphml_geojson_and_the_workbench(graph):
    [row] = csv.DictReader(exported(graph, ".csv").read_text().splitlines())
    row["id"] = row["event"]
    node = networkx.read_graphml(exported(graph, ".graphml")).nodes[MENTION]
    node["trigger"] = node["label"]
    [shown] = graph.browser().now().read("d").mentions
    [feature] = json.loads(exported(graph, ".geojson").read_text())["features"]
    for name, column in COLUMNS.items():
        cell = SENTENCE if name == "sentence" else column.cell(DOCUMENT, EVENT)
        assert row[name] == ("" if cell is None else str(cell))
        if name != "id":
            assert node.get(name) == feature["properties"][name] == cell
    for field in EVENT_FIELDS:
        assert any(row[column.name] for column in field.columns), field.name
        if not field.per_event:
            assert shown.to_json()[field.name] == getattr(EVENT, field.name)


def test_tbf_keeps_the_fields_that_the_format_has(graph):
    line = exported(graph, ".tbf").read_text().splitlines()[1]
    assert line.split("\t")[3:] == ["16,21", "storm", "Storm", "Other", "0.75"]
