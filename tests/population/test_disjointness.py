from dataclasses import replace

import pytest

from ontokit import Ontology, Populator
from ontokit.corpus import Argument, Document, Event, Relation
from ontokit.ontology.vocabulary import PREFIXES
from ontokit.population.disjointness import Disjointness, rules_anything_out

ROLES = Argument("agent", 0, 1, confidence=0.6), Argument("patient", 0, 1, confidence=0.7)
READ = Document(
    "d",
    "a b c",
    events=(
        Event("e1", 2, 3, "b", "Attack", confidence=0.8),
        Event("e2", 2, 3, "b", "Killing", confidence=0.9, arguments=ROLES),
        Event("e3", 2, 3, "b", "Protest", confidence=0.7),
        Event("e4", 4, 5, "c", "Death", confidence=0.3),
    ),
    relations=(Relation("e1", "e4", "cause", 0.9), Relation("e1", "e4", "subEventOf", 0.5)),
)


@pytest.fixture
def ontology_with(tmp_path):
    def load(axioms):
        prefixes = {"ev": "urn:ontokit:ontoevent#", "": "urn:x:", **PREFIXES}
        header = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items())
        imports = "<urn:x> a owl:Ontology ; owl:imports <urn:ontokit:ontoevent> ."
        (path := tmp_path / "own.ttl").write_text(header + imports + axioms)
        return Ontology.load(path)

    return load


def test_the_weakest_finding_of_each_clash_goes_and_no_more(ontology_with):
    stage = Disjointness(
        ontology_with("""
        ev:Attack owl:disjointWith ev:Killing, ev:Protest .
        ok:before owl:propertyDisjointWith ok:subEventOf .
        ok:agent owl:propertyDisjointWith ok:patient .""")
    )
    kept = stage.apply(READ)
    assert [event.id for event in kept.events] == ["e2", "e3", "e4"]
    assert kept.relations == (Relation("e2", "e4", "cause", 0.9),)
    assert kept.events[0].arguments == ROLES[1:]

    labels = tuple(replace(event, confidence=None) for event in READ.events)
    assert [x.id for x in stage.apply(replace(READ, events=labels)).events] == [
        x.id for x in labels
    ]


def test_populate_keeps_to_the_ontology_and_never_looks_for_a_defined_class(
    ontology_with, populator
):
    text = "The deadly attack killed ten people. Rebels attacked the town."
    found = {event.type for event in populator.extract(text).events}
    assert {"Attack", "Killing"} <= found
    assert not rules_anything_out(populator.detector.ontology)
    ontology = ontology_with("""
        ev:Killing owl:disjointWith ok:Event .
        :DeadlyAttack owl:equivalentClass [ owl:intersectionOf (ev:Attack
            [ owl:onProperty ok:cause ; owl:someValuesFrom ev:Killing ]) ] .""")
    assert {event.type for event in Populator(ontology).extract(text).events} == found - {"Killing"}
