"""A small graph of news, with occurrences, under an ontology that has a user's quirks."""

from dataclasses import replace
from itertools import pairwise

import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Argument, Document, Event, Place, Relation

ONTOLOGY = """
@prefix : <http://example.org/desk#> .
@prefix ok: <urn:ontokit:core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

<http://example.org/desk> a owl:Ontology ; owl:imports <urn:ontokit:core> .
:Violence a owl:Class ; rdfs:subClassOf ok:Event, :Force .
:Force a owl:Class ; rdfs:subClassOf :Violence .
:Attack a owl:Class ; rdfs:subClassOf :Violence ; ok:cause :Killing .
:Killing a owl:Class ; rdfs:subClassOf :Force ; ok:tollOf "dead" .
:X_0000417 a owl:Class ; rdfs:subClassOf ok:Event ; rdfs:label "Job cuts" .
"""
CONGO, STATES = Place("Congo", 203312, "CD", -2.5, 23.5), Place("United States", 6252001, "US")
GOMA = Place("Goma", 216281, "CD", -1.67, 29.23, (CONGO,))
BENI = Place("Beni", 219057, "CD", 0.49, 29.47, (CONGO,))
DETROIT = Place("Detroit", 4990729, "US", 42.33, -83.05, (STATES,))


def report(name, date, text, events, time=None, place=None, agent=None, dead=None):
    """From (trigger, type, cluster). Each event causes the next, but in `b` only precedes it."""

    def argument(role, words, **fields):
        return Argument(role, text.index(words), text.index(words) + len(words), words, **fields)

    found = []
    for trigger, kind, cluster in events:
        arguments = [argument("agent", agent, entity=agent, kind="organisation")] if agent else []
        if kind == "Killing":
            arguments.append(argument("patient", f"{dead} people", count=dead))
        start, realis = text.index(trigger), "other" if " may " in text else "actual"
        facts = 0.9, (0, len(text)), tuple(arguments), time, time and "stated", place, cluster
        found.append(Event(trigger, start, start + len(trigger), trigger, kind, realis, *facts))
    relation = "before" if name == "b" else "cause"
    links = tuple(Relation(head.id, tail.id, relation) for head, tail in pairwise(found))
    return Document(name, text, date, events=tuple(found), relations=links)


RAID = [("raided", "Attack", "raid"), ("killed", "Killing", "deaths")]
RAID_FACTS = "2007-03-03", GOMA, "M23 Movement"
CUTS = [("cut", "X_0000417", None)]
CHAIN = [(word, None, word) for word in [*(f"w{n}" for n in range(12)), "alone"]]
LONG = report("chain", None, f"It may be {' '.join(word for word, _, _ in CHAIN)}.", CHAIN)
NEWS = [
    replace(LONG, relations=LONG.relations[:-1]),
    report(
        "a", "2007-03-04", "M23 Movement raided Goma and killed 14 people.", RAID, *RAID_FACTS, 14
    ),
    report(
        "b", "2007-04-01", "M23 Movement raided it and killed 20 people.", RAID, *RAID_FACTS, 20
    ),
    report(
        "c", "2007-06-02", "Gunmen shelled Beni.", [("shelled", "Attack", None)], "2007-06", BENI
    ),
    report("d", "2007-06-09", "M23 Movement may attack.", [("attack", "Attack", None)], None, GOMA),
    report(
        "e",
        "2009-02-10",
        "General Motors cut 5% of jobs.",
        CUTS,
        "2009-02-10",
        DETROIT,
        "General Motors",
    ),
    *(
        report(f"f{n}", "2008-01-01", f"Firm {n} cut 5 jobs.", [("cut", "X_0000417", f"f{n}")])
        for n in range(30)
    ),
]


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """It is not closed."""
    folder = tmp_path_factory.mktemp("news")
    (folder / "desk.ttl").write_text(ONTOLOGY)
    graph = EventGraph(folder / "kg")
    with graph.writer(Ontology.load(folder / "desk.ttl"), "model") as writer:
        writer.add(NEWS)
    graph.infer_occurrences()
    return graph


@pytest.fixture(scope="session")
def desk(news, serving):
    with serving(news) as site:
        yield site
