import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Document, Event, Relation

WEATHER = """
@prefix : <http://example.org/weather#> .
@prefix ok: <urn:ontokit:core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

<http://example.org/weather> a owl:Ontology ; owl:imports <urn:ontokit:core> ;
    rdfs:comment "Wetter"@de .
:Hazard a owl:Class ; rdfs:subClassOf ok:Event .
:Response a owl:Class ; rdfs:subClassOf ok:Event .
:Storm a owl:Class ; rdfs:subClassOf :Hazard ; ok:cause :Flood ; :colour "grey" .
:Flood a owl:Class ; rdfs:subClassOf :Hazard,
    [ a owl:Restriction ; owl:onProperty :hits ; owl:minCardinality "1"^^xsd:nonNegativeInteger ] .
:Rescue a owl:Class ; rdfs:subClassOf :Response .
:hits a owl:ObjectProperty .
"""


@pytest.fixture(scope="session")
def weather_text():
    return WEATHER


@pytest.fixture
def weather(tmp_path):
    """A user's ontology file."""
    (path := tmp_path / "weather.ttl").write_text(WEATHER)
    return path


@pytest.fixture(scope="session")
def sample_documents():
    storm = Document(
        "d1",
        "The storm flooded the town. Crews rescued ten people.",
        date="2024-05-01",
        title="Town under water",
        url="https://example.org/a b",
        events=(
            Event("e1", 4, 9, "storm", "Storm", "actual", 0.9, (0, 27)),
            Event("e2", 10, 17, "flooded", "Flood", "actual", 0.8, (0, 27)),
            Event("e3", 34, 41, "rescued", "Rescue", "actual", 0.4, (28, 53)),
        ),
        relations=(Relation("e1", "e2", "cause", 0.7), Relation("e2", "e3", "before", 0.6)),
        metadata={"desk": "local"},
    )
    surge = Document(
        "d 2/é",
        "A surge hit Stormont.",
        date="2023",
        events=(
            Event("e1", 2, 7, "surge", "Flood", None, 0.95, (0, 21)),
            Event("e2", 2, 7, "surge", "Storm", None, 0.5, (0, 21)),
        ),
    )
    return storm, surge, Document("d3", "Nothing to report.", date="2024-05")


@pytest.fixture
def documents(sample_documents):
    return list(sample_documents)


@pytest.fixture
def graph(tmp_path, weather, documents):
    """A small graph in the folder where the `cli` fixture looks for one."""
    graph = EventGraph(tmp_path / "kg")
    with graph.writer(Ontology.load(weather), "model 1") as writer:
        writer.add(documents)
    return graph
