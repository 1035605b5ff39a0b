"""Corrections of who took part, where and when."""

from dataclasses import replace

import pytest

from ontokit import EventGraph, OntokitError, Ontology
from ontokit.corpus import Argument, Document, Event, Place
from ontokit.population.marking import mark
from ontokit.population.places.lookup import find_places

TEXT = "Boko Haram struck. Rebels killed 14 people in Goma on Tuesday, police said."
KILLED = "mention:d_26-32"
LIMA = Place("Lima", 3936456, "PE", -12.04, -77.03, (Place("Peru", 3932488, "PE"),))


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


def argument(role, words, **fields):
    return Argument(role, *span(words), words, confidence=0.6, **fields)


EVENT = Event(
    "e1",
    *span("killed"),
    "killed",
    "Attack",
    "actual",
    0.9,
    (19, len(TEXT)),
    (argument("patient", "14 people", count=14), argument("agent", "police")),
    time="2020",
    time_basis="story",
    place=Place("Nowhere"),
)
DOCUMENT = Document("d", TEXT, "2026-03-04", events=(EVENT,))


def populate(graph, document):
    with graph.writer(Ontology.load("news"), "model") as writer:
        writer.add([document])


@pytest.fixture
def graph(tmp_path):
    populate(graph := EventGraph(tmp_path / "kg"), DOCUMENT)
    return graph


def event(graph):
    [found] = graph.document("d").events
    return found


def roles(graph):
    return [(each.role, each.text) for each in event(graph).arguments]


def test_corrections_reach_rdf_and_every_export(graph, tmp_path):
    rebels = Argument("", *span("Rebels"), entity="M23", kind="organisation")
    graph.correct(KILLED, {"agent": [rebels]}, place=LIMA, time="2026-02-27")
    assert graph.query(
        f"""ASK {{ {KILLED} ok:review "accepted" ; ok:date "2026-02-27"^^xsd:date ;
        ok:location <https://sws.geonames.org/3936456/> ; ?role [ ok:entity entity:m23 ] }}"""
    )
    assert graph.validate().conforms
    graph.infer_occurrences()
    for name, options in [
        *((f"out.{suffix}", {}) for suffix in ("ttl", "jsonl", "csv", "graphml", "geojson")),
        ("occurrences.csv", {"occurrences": True}),
        ("reviewed.jsonl", {"reviewed": True}),
    ]:
        graph.export(path := tmp_path / name, **options)
        assert all(each in path.read_text() for each in ("M23", "Lima", "2026-02-27")), name
        assert "Nowhere" not in path.read_text()


def test_they_outlast_a_new_reading_and_an_edit_and_leave_the_other_roles_to_it(graph):
    graph.correct(KILLED, {"agent": [span("Rebels"), span("Boko Haram")]}, time=None)
    graph.retype(KILLED, "Die")
    text = TEXT.replace("struck.", "struck again.")
    read = replace(EVENT, arguments=(argument("agent", "police"), argument("place", "Goma")))
    populate(graph, replace(DOCUMENT, text=text, events=(read.shifted(6),)))
    assert roles(graph) == [("agent", "Boko Haram"), ("agent", "Rebels"), ("place", "Goma")]
    assert all(text[each.start : each.end] == each.text for each in event(graph).arguments)
    assert (event(graph).time, event(graph).place) == (None, EVENT.place)


def test_they_are_undone_one_by_one_or_all(graph):
    graph.correct(KILLED, {"patient": [], "place": [span("Goma")]})
    assert (roles(graph), event(graph).place) == ([("place", "Goma"), ("agent", "police")], None)
    graph.correct(KILLED, place="Goma")
    graph.reject(KILLED)
    graph.accept(KILLED)
    graph.undo(KILLED, "patient")
    assert [role for role, _ in roles(graph)] == ["patient", "place", "agent"]
    assert event(graph).place == Place("Goma")
    with pytest.raises(OntokitError, match="patient has not been corrected"):
        graph.undo(KILLED, "patient")
    graph.undo(KILLED)
    assert event(graph) == EVENT


def test_a_role_is_replaced_under_its_narrower_name_too(graph):
    populate(
        graph,
        replace(DOCUMENT, events=(replace(EVENT, arguments=(argument("attacker", "police"),)),)),
    )
    graph.correct(KILLED, {"agent": [span("Rebels")]})
    assert roles(graph) == [("agent", "Rebels")]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "give some arguments"),
        ({"arguments": {"agnet": []}}, "did you mean agent"),
        ({"arguments": {"agent": [(70, 99)]}}, "70-99 is no span"),
        ({"arguments": {"agent": ["Rebels"]}}, "neither"),
        ({"arguments": {"agent": [Argument("agent", 0, 6, "Rebels")]}}, "which is at 19-25"),
        ({"time": "soon"}, "'soon' is no time"),
        ({"time": "2026-02-30"}, "not in the calendar"),
        ({"place": Place("Goma", lat=200, lon=0)}, "-90 to 90"),
    ],
)
def test_a_bad_correction_is_refused(graph, given, message):
    with pytest.raises(OntokitError, match=message):
        graph.correct(KILLED, **given)
    assert graph.decisions() == []


def test_marked_words_give_their_count_name_place_and_date(graph):
    graph.correct(KILLED, {"patient": []})
    for role, words in [("patient", "14 people"), ("agent", "Boko Haram"), ("place", "Goma")]:
        mark(graph, KILLED, role, [span(words)])
    mark(graph, KILLED, "time", [span("Tuesday")])
    found = event(graph)
    assert (found.arguments[0].entity, found.arguments[1].count) == ("Boko Haram", 14)
    assert (found.place.geonames, found.time, found.time_basis) == (216281, "2026-03-03", "stated")
    mark(graph, KILLED, "time", [])
    assert event(graph).time is None


US = Place("United States", 6252001, "US")
OHIO, TEXAS = Place("Ohio", 5165418, "US"), Place("Texas", 4736286, "US")
LIMA_OHIO = Place("Lima", 5160783, "US", 40.74, -84.11, (OHIO, US))
WACO = Place("Waco", 4739526, "US", 31.55, -97.15, (TEXAS, US))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("waco", WACO),
        ("USA", US),
        ("Lima, Peru", LIMA),
        ("Lima, Ohio", LIMA_OHIO),
        ("Dayton, Ohio", Place("Dayton", country="US", within=(OHIO, US))),
        ("Lima", Place("Lima")),
        ("Waco, Kentucky", Place("Waco, Kentucky")),
    ],
)
def test_a_name_stands_for_the_place_that_the_graph_has(graph, caplog, name, expected):
    for place in LIMA, LIMA_OHIO, WACO:
        other = replace(EVENT, place=place)
        populate(graph, replace(DOCUMENT, id=str(place.geonames), events=(other,)))
    graph.correct(KILLED, place=name)
    assert event(graph).place == expected
    assert ("only the name is kept" in caplog.text) == (expected == Place(name))


def test_a_span_takes_the_entity_that_its_words_have_elsewhere(graph):
    group = argument("agent", "Boko Haram", entity="Boko Haram", kind="organisation")
    struck = Event("e0", *span("struck"), "struck", "Attack", arguments=(group,))
    populate(graph, replace(DOCUMENT, text=f"{TEXT} Boko Haram left.", events=(struck, EVENT)))
    graph.correct(KILLED, {"agent": [(len(TEXT) + 1, len(TEXT) + 11)]})
    agent = graph.document("d").events[1].arguments[-1]
    assert (agent.entity, agent.kind) == ("Boko Haram", "organisation")


def test_a_place_is_found_among_its_namesakes():
    assert find_places("paris")[0].country == "FR"
    assert {each.within[0].name for each in find_places("Paris, Texas")} == {"Texas"}
    assert find_places("") == find_places("Paris, Qwertz") == []


def test_restoring_takes_back_only_what_came_after_a_stamp(graph):
    undecided = graph.stamp(KILLED)
    first = graph.correct(KILLED, {"agent": [span("Rebels")]})
    corrected, before = graph.stamp(KILLED), event(graph)
    graph.retype(KILLED, "Die")
    graph.reject(KILLED)
    again = graph.restore(KILLED, corrected)
    assert (event(graph), replace(again, time=first.time)) == (before, first)
    with pytest.raises(OntokitError, match="text has changed"):
        graph.restore(KILLED, "another text")
    graph.restore(KILLED, undecided)
    assert (event(graph), graph.decisions()) == (EVENT, [])
