"""Arguments, places and dates in the named queries, the flat exports and the shapes."""

import csv
import json
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyoxigraph import Store

from ontokit import EventGraph, Ontology
from ontokit.corpus import Argument, Document, Event, Place
from ontokit.errors import QueryError
from ontokit.graph.rdf.iris import NODE_PREFIXES, YIELDING_PREFIXES
from ontokit.graph.sparql.circumstances import entity_term, place_term
from ontokit.ontology.names import name_key
from ontokit.ontology.vocabulary import PREFIXES

ROLES = """
:rescuer a owl:ObjectProperty ; rdfs:subPropertyOf ok:agent ; rdfs:domain :Rescue .
:funder a owl:ObjectProperty ; rdfs:subPropertyOf ok:role .
:crescent a owl:NamedIndividual ; rdfs:label "Red Crescent" ;
    <http://www.w3.org/2004/02/skos/core#altLabel> "Kızılay" .
"""
FAULTS = """
<urn:bare> a ok:Argument ; nif:beginIndex 5 ; nif:endIndex 2 ; ok:confidence 2 ; ok:count 1.5 ;
    ok:entity "Rebels" .
mention:d_2-7 ok:agent entity:rebels ; ok:location "Kano" ; ok:date "May" ; ok:dateBasis "guess" ;
    ok:earliest "2024-05-02"^^xsd:date ; ok:latest "2024-05-01"^^xsd:date .
mention:a_15-20 ok:latest "2024-03-01"^^xsd:date .
<urn:nowhere> a ok:Place ; ok:country "Chad" ; geo:lat 91 ; geo:long -181 .
<https://sws.geonames.org/2328926/> ok:within <https://sws.geonames.org/2335204/> .
"""
NIGERIA = Place("Nigeria", 2328926, "NG", 10.0, 8.0)
KANO_STATE = Place("Kano State", 2335196, "NG", within=(NIGERIA,))
KANO = Place("Kano", 2335204, "NG", 12.0, 8.52, (replace(KANO_STATE, within=()), NIGERIA))
TILLABERI = Place("Tillabéri", 2438678, "NE", 14.2, 1.45, (Place("Niger", 2440476, "NE"),))


def story(name, text, trigger, kind, roles, realis="actual", confidence=0.9, **fields):
    """One event. Each of `roles` is (role, words), perhaps with a count, an entity and a kind."""
    arguments = tuple(
        Argument(role, text.index(words), text.index(words) + len(words), words, *more, 0.1)
        for role, words, *more in ((*each, None, None, None)[:5] for each in roles)
    )
    span = text.index(trigger), text.index(trigger) + len(trigger)
    event = Event("e1", *span, trigger, kind, realis, confidence, (0, len(text)), arguments)
    return Document(name, text, "2025-01-01", events=(replace(event, **fields),))


DOCUMENTS = [
    story(
        "a",
        "Erdoğan's team saved 14 men and two boys in Kano on Tuesday, paid by the U.S. \ud800",
        "saved",
        "Rescue",
        [
            ("rescuer", "Erdoğan's team", None, "Recep Tayyip Erdoğan", "person"),
            ("patient", "two boys", 2),
            ("patient", "14 men", 14),
            ("place", "Kano"),
            ("time", "Tuesday"),
            ("funder", "the U.S."),
        ],
        time="2024-02-29",
        time_basis="stated",
        place=KANO,
        cluster="c1",
    ),
    story(
        "b",
        "The Red Crescent may help us and 3 towns.",
        "help",
        "Rescue",
        [("agent", "The Red Crescent"), ("patient", "us"), ("patient", "3 towns", 3)],
        "other",
        time="2024",
        place=KANO_STATE,
    ),
    story(
        "c",
        "=1+1 floods hit Erdoğan.",
        "floods",
        "Flood",
        [("agent", "=1+1"), ("patient", "Erdoğan", None, "Recep Tayyip Erdoğan", "person")],
        confidence=0.4,
        time="2023-12/2024-01-05",
        time_basis="story",
        place=TILLABERI,
    ),
    story("d", "A storm hit nobody.", "storm", "Storm", [("patient", "nobody", 0)]),
]


@pytest.fixture(scope="module")
def graphs(tmp_path_factory, weather_text):
    """The same graph, as stated and closed."""
    folder = tmp_path_factory.mktemp("who")
    (folder / "weather.ttl").write_text(weather_text + ROLES, "utf-8")
    stated, closed = both = EventGraph(folder / "stated"), EventGraph(folder / "closed")
    for graph in both:
        with graph.writer(Ontology.load(folder / "weather.ttl"), "model") as writer:
            writer.add(DOCUMENTS)
    closed.infer()
    return stated, closed


def answer(graphs, name, columns, **parameters):
    """The rows, which closure must not change, with IRIs cut to their last part."""
    stated, closed = (graph.query(name, **parameters) for graph in graphs)
    assert stated == closed
    cells = ([str(row[each]).rpartition("#")[2] for each in columns.split()] for row in stated)
    return [" ".join(row) for row in cells]


@pytest.mark.parametrize(
    ("actor", "expected"),
    [
        ("erdogan", ["floods patient actual", "saved agent actual"]),
        ("Tayyip Erdoğan", ["floods patient actual", "saved agent actual"]),
        ("entity:recep_tayyip_erdogan", ["floods patient actual", "saved agent actual"]),
        ("boys", ["saved patient actual"]),
        ("US", ["saved funder actual"]),
        ("ev:crescent", ["help agent other"]),
        ("Kizilay", ["help agent other"]),
        ("boy", []),
        ("Kano", []),
        ('") } .*', []),
    ],
)
def test_an_actors_events(graphs, actor, expected):
    assert answer(graphs, "events-of-actor", "trigger role realis", actor=actor) == expected


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        (
            ("nigeria", "NG", 2328926, "https://www.geonames.org/2328926/nigeria.html"),
            ["help Kano State other", "saved Kano actual"],
        ),
        (("Kano", "<https://sws.geonames.org/2335204/>"), ["saved Kano actual"]),
        (("Niger", "Tillaberi"), ["floods Tillabéri actual"]),
        (("State", "1", ".*"), []),
    ],
)
def test_events_in_a_place(graphs, caplog, places, expected):
    for place in places:
        assert answer(graphs, "events-in-place", "trigger place realis", place=place) == expected
        assert (f"the graph has no place {place!r}" in caplog.text) == (not expected)


@pytest.mark.parametrize(
    ("asked", "place", "is_found"),
    [
        ("USA", Place("Dayton", 4509884, "US"), True),
        ("the U.K.", Place("Leeds", 2644688, "GB"), True),
        ("Britain", Place("Leeds", 2644688, "GB"), True),
        ("Nigeria", Place("Kano", 2335204, "NG"), True),
        ("Kiev", Place("Kyiv", 703448, "UA"), True),
        ("Gaza", Place("Rafah", 281102, "PS", within=(Place("Gaza Strip", 281132, "PS"),)), True),
        ("Kiev", Place("Lviv", 702550, "UA"), False),
        ("SD", Place("South Dakota", 5769223, "US"), False),
    ],
)
def test_a_place_is_found_by_its_everyday_names(graphs, tmp_path, asked, place, is_found):
    graph = EventGraph(tmp_path / "kg")
    with graph.writer(graphs[0].ontology, "model") as writer:
        writer.add([story("d", "A storm hit.", "storm", "Storm", [], place=place)])
    graph.export(path := tmp_path / "events.csv", place=asked)
    assert len(graph.query("events-in-place", place=asked)) == is_found
    assert ("storm" in path.read_text("utf-8")) == is_found


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        (2024, ["floods False", "help True", "saved True"]),
        ("February 2024", ["help False", "saved True"]),
        ("2024-01-05", ["floods False", "help False"]),
        ("2024-01-06/2024-02-28", ["help False"]),
        ("../2023-12-01", ["floods False"]),
        ("2024-02-29/", ["help False", "saved True"]),
        ("2025", []),
    ],
)
def test_events_in_a_period(graphs, period, expected):
    assert answer(graphs, "events-in-period", "trigger inside", period=period) == expected


@pytest.mark.parametrize("period", ["", "soon", "2024-13", "2024/2023", "1/5/2024", "unknown"])
def test_what_is_no_period_is_refused(graphs, period):
    with pytest.raises(QueryError, match="is not a period"):
        graphs[0].query("events-in-period", period=period)


@settings(max_examples=40)
@example("Organisation for Security and Co-operation in Europe " * 4)
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters=":<0123456789")))
def test_any_name_finds_itself(name):
    if name_key(name):
        text = json.dumps(name, ensure_ascii=False)
        for term in entity_term(name, {}), place_term(name, {}):
            assert Store().query(f"ASK {{ FILTER REGEX({text}, {term}) }}")


@pytest.mark.parametrize(
    ("pattern", "differs"),
    [
        ("ok:agent", True),
        ("ok:role", True),
        ("ok:within", True),
        ("ok:patient", False),
        ("ok:within+", False),
    ],
)
def test_a_query_that_needs_the_closure_says_so(graphs, caplog, pattern, differs):
    stated, closed = (graph.query(f"SELECT * {{ ?a {pattern} ?b }}") for graph in graphs)
    assert (len(stated) < len(closed)) == caplog.text.count("infer --closure") == differs


def test_arguments_are_not_taken_for_events_or_sentences(graphs):
    assert answer(graphs, "least-confident", "trigger", limit=1) == ["floods"]
    assert answer(graphs, "events-with-word", "trigger", word="boys") == ["saved"]
    assert answer(graphs, "documents", "mentions") == ["1"] * 4


def test_the_table(graphs, tmp_path):
    graphs[0].export(path := tmp_path / "events.csv")
    header, *rows = csv.reader(path.read_text("utf-8").splitlines())
    released = (
        "document date title url event type trigger start end realis confidence sentence model"
    )
    assert header[:13] == released.split()
    a, b, c, d = ({k: v for k, v in zip(header[13:], row[13:], strict=True) if v} for row in rows)
    assert all(row.pop("mention").startswith("urn:ontokit:mention:") for row in (a, b, c, d))
    assert a == {
        "agent": "Erdoğan's team",
        "agent_entity": "Recep Tayyip Erdoğan",
        "patient": "14 men; two boys",
        "count": "16",
        "other_roles": "funder: the U.S.",
        "place_text": "Kano",
        "time_text": "Tuesday",
        "time": "2024-02-29",
        "earliest": "2024-02-29",
        "latest": "2024-02-29",
        "time_basis": "stated",
        "place": "Kano",
        "within": "Kano State; Nigeria",
        "country": "NG",
        "lat": "12.0",
        "lon": "8.52",
        "geonames": "2335204",
        "cluster": "c1",
    }
    assert b.keys().isdisjoint({"count", "lat", "lon"})
    assert c["agent"] == "'=1+1"
    assert d == {"patient": "nobody", "count": "0"}


def test_geojson_has_a_point_for_each_located_mention_that_passes(graphs, tmp_path, caplog):
    def features(**filters):
        graphs[1].export(path := tmp_path / "events.geojson", **filters)
        collection = json.loads(path.read_bytes())
        assert collection["type"] == "FeatureCollection"
        return collection["features"]

    first, second = features()
    assert "1 events are left out" in caplog.text
    assert (first["type"], first["id"]) == ("Feature", "urn:ontokit:mention:a_15-20")
    assert first["geometry"] == {"type": "Point", "coordinates": [8.52, 12.0]}
    assert first["properties"]["agent"] == "Erdoğan's team"
    assert first["properties"]["sentence"].endswith("\ufffd")
    assert first["properties"].keys() == second["properties"].keys()
    [trusted] = features(min_confidence=0.5)
    assert (trusted["id"], trusted["properties"]["agent"]) == (first["id"], None)
    assert features(types=["Hazard"]) == features(documents=["c"]) == [second]
    assert features(documents=["d"]) == []


def test_such_a_graph_is_valid_until_its_statements_are_not(graphs, tmp_path):
    assert [graph.validate().findings for graph in graphs] == [(), ()]
    graph = EventGraph(tmp_path / "kg")
    with graph.writer(graphs[0].ontology, "model") as writer:
        writer.add(DOCUMENTS)
    prefixes = PREFIXES | NODE_PREFIXES | YIELDING_PREFIXES
    header = "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in prefixes.items())
    (tmp_path / "faults.ttl").write_text(header + FAULTS)
    graph.load(tmp_path / "faults.ttl")
    found = {each.path or each.message for each in graph.validate().findings}
    assert found == {
        *("nif:anchorOf", "nif:beginIndex", "ok:confidence", "ok:count", "ok:entity"),
        *(
            "ok:country",
            "geo:lat",
            "geo:long",
            "ok:date",
            "ok:earliest",
            "ok:latest",
            "ok:dateBasis",
        ),
        "a role leads to an argument, which may then name an entity",
        "a place is a node, not text",
        "a place lies within itself",
    }
