"""Defined classes, identity and contradictions in a graph that is closed a chunk at a time."""

import csv
import json
import re

import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Argument, Document, Event, Place, Relation
from ontokit.errors import OntologyError, ReasoningError
from ontokit.graph.browsing.search import Filter
from ontokit.graph.derived.closure import Inference
from ontokit.graph.rdf.iris import OWNED
from ontokit.graph.store.folder import Folder
from ontokit.graph.view import View, quads
from ontokit.ontology.vocabulary import PREFIXES
from ontokit.reasoning import Closure

NAMES = {**PREFIXES, "": "urn:x:", "entity": "urn:ontokit:entity:", "m": "urn:ontokit:mention:"}
HEADER = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in NAMES.items())
TYPES = """
:Attack rdfs:subClassOf ok:Event . :Killing rdfs:subClassOf ok:Event .
:victim rdfs:subPropertyOf ok:patient ; rdfs:domain :Attack .
"""


def attack_with(link, kind, filler):
    return f"[ owl:intersectionOf (:Attack [ owl:onProperty {link} ; owl:{kind} {filler} ]) ]"


def defined(link, kind, filler):
    return f":X a owl:Class ; owl:equivalentClass {attack_with(link, kind, filler)} ."


def having(link, kind, filler):
    return f"[ owl:onProperty {link} ; owl:{kind} {filler} ]"


def at_least(datatype, bound):
    return f"[ owl:onDatatype {datatype} ; owl:withRestrictions ([ xsd:minInclusive {bound} ]) ]"


SOME = "someValuesFrom"
DEADLY = defined("ok:cause", SOME, ":Killing")
NIGERIA = Place("Nigeria", 1)
FIRST, SECOND = "urn:ontokit:mention:a_7-15", "urn:ontokit:mention:b_7-15"


def report(name, agent, count, time, place, *, deadly):
    text = f"{agent} attacked {count:02} men, who died."
    whole = 0, len(text)
    roles = Argument("agent", 0, 6, agent, entity=agent), Argument("patient", 16, 22, count=count)
    attack = Event("e1", 7, 15, "attacked", "Attack", None, 0.9, whole, roles, time, None, place)
    death = Event("e2", 28, 32, "died", "Killing", None, 0.8, whole)
    links = (Relation("e1", "e2", "cause", 0.7),) if deadly else ()
    return Document(name, text, events=(attack, death), relations=links)


@pytest.fixture
def graph_with(tmp_path, monkeypatch):
    monkeypatch.setattr("ontokit.graph.view.CHUNK", 1)

    def make(axioms):
        (path := tmp_path / "own.ttl").write_text(HEADER + TYPES + axioms)
        graph = EventGraph(tmp_path / "kg")
        kano = Place("Kano", 2, within=(Place("Kano State", 3), NIGERIA))
        with graph.writer(Ontology.load(path), "model") as writer:
            writer.add([report("a", "Rebels", 14, "2024-05", kano, deadly=True)])
            writer.add([report("b", "Police", 9, "2019-12-31", Place("Goma", 4), deadly=False)])
        return graph

    return make


@pytest.mark.parametrize(
    ("axioms", "in_chunks"),
    [
        (DEADLY, True),
        (defined("ok:patient", SOME, having("ok:count", SOME, at_least("xsd:integer", 10))), True),
        (defined("ok:date", SOME, at_least("xsd:date", '"2020-01-01"^^xsd:date')), True),
        (
            defined(
                "ok:location",
                SOME,
                having("ok:within", "hasValue", "<https://sws.geonames.org/1/>"),
            ),
            True,
        ),
        (
            defined("ok:agent", SOME, having("ok:entity", SOME, ":Group"))
            + "entity:rebels owl:sameAs :q1 . :q1 a :Militia . :Militia rdfs:subClassOf :Group .",
            True,
        ),
        (
            defined("ok:agent", SOME, having("ok:entity", "hasValue", ":q1"))
            + "entity:rebels :code 7 . :q1 :code 7.0 . :code a owl:InverseFunctionalProperty .",
            True,
        ),
        (":X rdfs:subClassOf :Attack . :raid a :X ; owl:sameAs m:a_7-15 .", True),
        (":X owl:equivalentClass [ owl:oneOf (m:a_7-15) ] .", False),
        (DEADLY + ":Killing owl:hasKey (ok:triggerIs ok:confidence nif:sentence) .", False),
    ],
)
def test_chunks_give_what_the_whole_graph_does(graph_with, axioms, in_chunks):
    graph = graph_with(axioms)
    view = View(Folder(graph.path))
    inference = Inference(view)
    assert inference.premises.scope.bridged != in_chunks
    stated = [*view.shared, *view.referents.lines, view.stated(view.entries.values())]
    whole = b"".join(Closure(quads(stated)).inferred()).splitlines()
    parts = b"".join(inference.about_documents()).splitlines()

    def of_documents(lines):
        return sorted(x for x in lines if OWNED.match(x) and not re.search(b"_:|instanceOf", x))

    assert of_documents(parts) == of_documents(whole)
    assert [
        x.split()[0] for x in parts if x.endswith(b"#type> <urn:x:X> .") and OWNED.match(x)
    ] == [f"<{FIRST}>".encode()]
    assert graph.explain(FIRST, "a", "urn:x:X").premises
    assert not graph.contradictions()


def test_a_defined_type_shows_as_any_type_does(graph_with, tmp_path, caplog):
    graph = graph_with(DEADLY)
    assert [each.name for each in graph.ontology.defined] == ["X"]
    assert [each.name for each in graph.ontology.types] == ["Attack", "Killing"]
    with pytest.raises(OntologyError, match="inferred and no label"):
        graph.retype(SECOND, "X")
    assert not graph.query("events-of-type", type="X")
    assert "X is a defined type" in caplog.text

    graph.infer()
    assert [row["mention"] for row in graph.query("events-of-type", type="X")] == [FIRST]
    assert [row["mention"] for row in graph.query("events-of-type", type="Attack")] == [
        FIRST,
        SECOND,
    ]
    counts = {row["type"]: row["mentions"] for row in graph.query("counts-by-type")}
    assert counts == {"urn:x:Attack": 2, "urn:x:Killing": 2, "urn:x:X": 1}
    assert graph.validate().conforms

    found = graph.browser().now().search(Filter(type="X"))
    assert (found.by_type["X"], found.by_type["Attack"]) == (1, 2)
    assert [hit.mention.types for hit in found.hits] == [("Attack", "X")]

    def exported(name, **filters):
        graph.export(tmp_path / name, **filters)
        return (tmp_path / name).read_text().splitlines()

    def types(**filters):
        return [row["type"] for row in csv.DictReader(exported("out.csv", **filters))]

    assert types() == ["Attack", "Killing", "X", "Attack", "Killing"]
    assert (types(types="X"), types(types="Attack")) == (["X"], ["Attack", "Attack"])
    assert "X" not in types(inferred=False)
    assert json.loads(exported("out.jsonl", types="X")[0])["events"][0]["type"] == "Attack"
    triples = exported("out.nt", types="X")
    assert sum(line.startswith(f"<{FIRST}>") and "<urn:x:X>" in line for line in triples) == 2
    assert not any(line.startswith(f"<{SECOND}>") for line in triples)

    graph.infer_occurrences()
    assert [row["occurrences"] for row in graph.query("occurrences-by-type", type="X")] == [1]
    graph.reject("mention:a_28-32")
    assert not graph.query("events-of-type", type="X")


def test_a_definition_is_proved_in_its_own_words(graph_with):
    count = having("ok:count", SOME, at_least("xsd:integer", 10))
    graph = graph_with(defined("ok:patient", SOME, count))
    proof = str(graph.explain(FIRST, "ok:instanceOf", "ev:X"))
    assert "argument:a_16-22 a (ok:count some (xsd:integer and >= 10))  [cls-svf1]" in proof
    assert re.search(r'ok:count "14".*\n *document a: "Rebels attacked 14 men, who died."', proof)
    with pytest.raises(ReasoningError, match=r"left aside \(2 owl:someValuesFrom as a super"):
        graph.explain(SECOND, "a", "ev:X")


def test_a_contradiction_is_proved_down_to_its_sentence(graph_with, cli):
    graph = graph_with(
        DEADLY + ":X owl:disjointWith :Harmless . :Attack rdfs:subClassOf :Harmless ."
    )
    [finding] = graph.validate().findings
    assert (finding.check, finding.focus) == ("contradiction", "mention:a_7-15")
    result = cli("infer", "--closure", status=1)
    assert result.stdout.splitlines()[:3] == [
        "contradiction: a member of disjoint classes",
        "  mention:a_7-15 a owl:Nothing  [cax-dw]",
        "    ev:X owl:disjointWith ev:Harmless  [axiom]",
    ]
    assert 'document a: "Rebels attacked 14 men, who died."' in result.stdout
    assert graph.query("ASK { mention:a_7-15 a ev:X }")
