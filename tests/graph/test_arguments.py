"""Arguments, entities and places in a graph: triples, closure, review, removal and old graphs."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from pyoxigraph import RdfFormat, Store

from ontokit import EventGraph, Ontology
from ontokit.corpus import Argument, Document, Event, Place
from ontokit.graph import view
from ontokit.graph.derived.closure import Inference
from ontokit.graph.loading.admission import Admission
from ontokit.graph.rdf.referents import entity_iri
from ontokit.graph.sparql.results import to_python
from ontokit.graph.store.folder import Folder
from ontokit.ontology.built_in_terms import built_in_triples

NIGERIA = Place("Nigeria", 2328926, "NG")
KANO = Place("Kano", 2335204, "NG", 12.0, 8.5, (Place("Kano State", 2335196, "NG"), NIGERIA))
WAR = """@prefix : <urn:war#> . @prefix ok: <urn:ontokit:core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:war> a owl:Ontology ; owl:imports <urn:ontokit:core> .
:Attack a owl:Class ; rdfs:subClassOf ok:Event . :Theft a owl:Class ; rdfs:subClassOf ok:Event .
:attacker a owl:ObjectProperty ; rdfs:subPropertyOf ok:agent ; rdfs:domain :Attack .
"""
THIEF = ":thief a owl:ObjectProperty ; rdfs:subPropertyOf ok:agent ; rdfs:domain :Theft .\n"
NAMES = "SELECT ?name { [] ok:entity/rdfs:label ?name }"


def report(name, who, kind="organisation", place=KANO):
    """`who` is the agent of one event, and the patient of another."""
    agent = Argument("agent", 0, len(who), who, None, who, kind, 0.9)
    at = len(who) + 1
    attack = Event("e1", at, at + 3, "hit", "Attack", "actual", 0.8, (0, at + 19))
    patient = replace(agent, role="patient", confidence=0.6)
    robbed = replace(attack, id="e2", start=at + 12, end=at + 18, trigger="robbed", type="Theft")
    attack = replace(attack, arguments=(agent,), time="2026-02", time_basis="story", place=place)
    events = attack, replace(robbed, arguments=(patient,))
    return Document(name, f"{who} hit and was robbed.", events=events)


@pytest.fixture
def war(tmp_path):
    (path := tmp_path / "war.ttl").write_text(WAR)
    return path


@pytest.fixture
def graph(tmp_path, war):
    graph = EventGraph(tmp_path / "kg")
    add(graph, report("a", "Boko Haram"), ontology=Ontology.load(war))
    return graph


def add(graph, *documents, ontology=None):
    with graph.writer(ontology or graph.ontology, "model") as writer:
        writer.add(documents)


def column(graph, query):
    return sorted(value for row in graph.query(query) for value in row.values())


def from_export(graph, query):
    graph.export(path := graph.path.with_name("out.nt"))
    (store := Store()).load(path=path, format=RdfFormat.N_TRIPLES)
    return to_python(store.query(query, prefixes=graph.prefixes))


def traces(graph, *words):
    files = [path for path in graph.path.rglob("*") if path.is_file()]
    return [path.name for path in files if any(w.encode() in path.read_bytes() for w in words)]


def test_one_span_has_a_role_and_a_confidence_for_each_event(graph):
    assert graph.query("""ASK {
        mention:a_11-14 ev:attacker argument:a_0-10 ; ok:date "2026-02"^^xsd:gYearMonth ;
            ok:earliest "2026-02-01"^^xsd:date ; ok:latest "2026-02-28"^^xsd:date ;
            ok:dateBasis "story" ; ok:location <https://sws.geonames.org/2335204/> .
        <https://sws.geonames.org/2335204/> a ok:Place ; ok:country "NG" ; geo:long 8.5e0 .
        argument:a_0-10 a ok:Argument ; nif:anchorOf "Boko Haram" ; ok:entity entity:boko_haram .
        mention:a_23-29 ok:patient argument:a_0-10 }""")
    rows = graph.query("""SELECT (COALESCE(?own, ?best) AS ?score) {
        ?role rdfs:subPropertyOf+ ok:role . ?mention ?role ?span . ?span ok:confidence ?best
        OPTIONAL { [] owl:annotatedSource ?mention ; owl:annotatedProperty ?role ;
            owl:annotatedTarget ?span ; ok:confidence ?own } } ORDER BY ?mention""")
    assert [row["score"] for row in rows] == [0.9, 0.6]


def test_a_name_is_one_node_with_its_commonest_spelling_and_a_surname_is_not(graph, monkeypatch):
    monkeypatch.setattr(view, "CHUNK", 5)
    add(graph, report("b", "U.S."), report("c_d", "bin Laden", "person"))
    assert column(graph, NAMES) == ["Boko Haram", "U.S.", "bin Laden"]
    add(graph, report("d", "the US"), report("e", "the US"), report("f", "bin Laden", "person"))
    query = "SELECT ?name { ?entity a ok:Entity ; rdfs:label ?name } ORDER BY ?name"
    assert column(graph, query) == ["Boko Haram", "bin Laden", "bin Laden", "the US"]
    for mention in ("mention:c_d_10-13", "mention:c_d_22-28", "mention:a_11-14", "mention:a_23-29"):
        graph.reject(mention)
    assert column(graph, query) == ["bin Laden", "the US"]
    count = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o FILTER(REGEX(STR(?s), ':(argument|local):')) }"
    assert graph.query(count) == from_export(graph, count)


@pytest.mark.parametrize(
    ("text", "name", "kind", "expected"),
    [
        ("Van Dijk", "Van Dijk", "person", "a_van-dijk"),
        ("Miller", "Officer Miller", "person", "a_officer-miller"),
        ("Ann King", "Ann King", "person", "entity:ann_king"),
        ("Jordan", "Michael Jordan", "person", "entity:michael_jordan"),
        ("Jordan", "Jordan", "place", "#jordan"),
        ("King Salman", "Salman", "person", "#king"),
        ("Apple", "Apple", "organisation", "#apple"),
        ("Apple", "Apple", "person", "a_apple"),
        ("America", "United States", "place", "#usa"),
        ("Acme", "Acme", "organisation", "entity:acme"),
    ],
)
def test_the_documents_own_name_decides_the_node(war, text, name, kind, expected):
    labels = {"jordan": "Jordan", "king": "King Salman", "apple": "Apple Inc.", "usa": "U.S.A."}
    labels |= {"one": "Acme Ltd", "two": "Acme Inc"}
    lines = (f':{x} a owl:NamedIndividual ; rdfs:label "{label}" .' for x, label in labels.items())
    war.write_text("\n".join([WAR, *lines]))
    argument = Argument("agent", 0, len(text), text, entity=name, kind=kind)
    assert entity_iri(argument, "a", Ontology.load(war).individuals).endswith(expected)


def test_an_institution_that_many_countries_have_is_not_shared(graph):
    names = ("Supreme Court", "Supreme Court", "Iraqi Army", "Iraqi Army")
    add(graph, *(report(f"n{number}", name) for number, name in enumerate(names)))
    query = "SELECT ?name { ?entity a ok:Entity ; rdfs:label ?name } ORDER BY ?name"
    assert column(graph, query) == ["Boko Haram", "Iraqi Army", "Supreme Court", "Supreme Court"]


def test_the_closure_reaches_the_country_without_joining_the_documents(graph):
    add(
        graph,
        report("b", "Isis", place=Place("Kano", 2335204)),
        report("c", "Eta", place=Place("X")),
    )
    graph.infer()
    query = """SELECT ?name { [] a ev:Attack ; ok:agent/nif:anchorOf ?name ;
        ok:location/ok:within/rdfs:label "Nigeria" }"""
    assert column(graph, query) == ["Boko Haram", "Isis"]
    assert len(from_export(graph, query)) == 2
    assert not Inference(view.View(Folder(graph.path))).premises.linked
    kano, nigeria = (f"https://sws.geonames.org/{each.geonames}/" for each in (KANO, NIGERIA))
    assert graph.explain(kano, "ok:within", nigeria).reason == "prp-trp"
    assert graph.explain("mention:a_11-14", "ok:agent", "argument:a_0-10").reason == "prp-spo1"
    assert graph.explain("entity:eta", "rdfs:label", '"Eta"').source


@pytest.mark.parametrize(
    ("axiom", "statement"),
    [
        ("ok:Entity rdfs:subClassOf :Named .", "entity:boko_haram a ev:Named"),
        ("ok:Place rdfs:subClassOf :Named .", "<https://sws.geonames.org/2335204/> a ev:Named"),
        (
            "<https://sws.geonames.org/2328926/> ok:within :Africa .",
            "<https://sws.geonames.org/2335204/> ok:within ev:Africa",
        ),
        (
            ":in owl:propertyChainAxiom (ok:location ok:within) .",
            "mention:a_11-14 ev:in <https://sws.geonames.org/2328926/>",
        ),
        (
            ":by owl:propertyChainAxiom (ok:agent ok:entity) . :did owl:inverseOf :by .",
            "entity:boko_haram ev:did mention:a_11-14",
        ),
    ],
)
def test_a_users_axiom_reaches_entities_and_places(graph, war, axiom, statement):
    war.write_text(WAR + axiom)
    graph.infer()
    assert from_export(graph, f"ASK {{ {statement} }}")
    assert graph.explain(*statement.split()).premises
    graph.remove("a")
    assert not traces(graph, "boko", "2335196")


def test_new_roles_and_individuals_show_without_a_new_reading(graph, war):
    unnamed = report("b", "Shining Path").events[0]
    unnamed = replace(unnamed, type="Theft", arguments=(Argument("agent", 0, 12, "Shining Path"),))
    add(graph, second := replace(report("b", "Shining Path"), events=(unnamed,)))
    graph.infer()
    assert column(graph, NAMES) == ["Boko Haram"]
    war.write_text(f"""{WAR}{THIEF} :sl a owl:NamedIndividual ; rdfs:label "Shining Path" .
        :bh a owl:NamedIndividual ; skos:altLabel "BOKO HARAM" .""")
    assert column(graph, NAMES) == ["BOKO HARAM", "Shining Path"]
    assert graph.query("ASK { [] ev:thief ?it ; ok:agent ?it . ?it ok:entity ev:sl }")
    info = graph.info()
    assert info["roles"]["agent"] == ["attacker", "thief"]
    assert not info["documents_read_with_an_older_ontology"]
    with graph.writer(graph.ontology, "model") as writer:
        admission = Admission(writer, pytest.fail, replacing=False)
        assert not list(admission.to_read([second], spares=lambda _: None))


def test_a_retyped_mention_keeps_its_details_and_changes_its_role(graph, war):
    war.write_text(WAR + THIEF)
    graph.retype("mention:a_11-14", "Theft")
    assert from_export(graph, "ASK { mention:a_11-14 ev:thief [] ; ok:date [] ; ok:location [] }")
    assert not from_export(graph, "ASK { mention:a_11-14 ev:attacker [] }")
    graph.export(path := graph.path.with_name("out.jsonl"), reviewed=True)
    [event] = json.loads(path.read_text())["events"]
    assert event.keys() == {"id", "start", "end", "trigger", "type"}


def test_a_slice_drops_unsure_arguments_and_what_only_they_name(graph):
    add(graph, report("b", "Eta"))
    graph.export(path := graph.path.with_name("out.ttl"), documents="b", min_confidence=0.7)
    text = path.read_text()
    assert "entity:eta" in text
    assert "boko" not in text
    assert "ok:patient argument" not in text


@pytest.mark.parametrize("through_export", [False, True])
def test_removal_leaves_no_name_that_only_that_document_had(graph, war, through_export):
    add(graph, report("b", "Qoph", "person", Place("Xanadu")), report("c", "Zayin Front"))
    graph.infer()
    if through_export:
        graph.export(path := graph.path.with_name("out.ttl"))
        graph = EventGraph(graph.path.with_name("other"))
        graph.load(path, ontology=war)
    assert column(graph, NAMES) == ["Boko Haram", "Qoph", "Zayin Front"]
    graph.remove("b", "c")
    assert not traces(graph, "Qoph", "qoph", "Zayin", "zayin", "anadu")
    assert column(graph, "SELECT ?name { [] ok:location/ok:within+/rdfs:label ?name }") == [
        "Kano State",
        "Nigeria",
    ]


def test_a_graphs_own_export_adds_nothing_even_after_a_label_has_changed(graph):
    add(graph, report("b", "the US"), report("c", "U.S."), report("d", "U.S."))
    graph.infer()
    graph.export(path := graph.path.with_name("out.owl"), documents=["a", "b", "c"])
    graph.load(path)
    assert sum(graph.info()["statements_by_file"].values()) == 0


def test_load_respells_known_roles_and_keeps_unknown_ones(graph, caplog):
    arguments = [
        {"role": "ATTACKER", "start": 0, "end": 3, "note": "x"},
        {"role": "Weapon", "start": 8, "end": 10},
    ]
    event = {"start": 4, "end": 7, "type": "Attack", "arguments": arguments}
    graph.load([{"id": "b", "text": "Ann hit it", "events": [event]}])
    assert caplog.text.count("lacks the roles ['Weapon']") == 1
    [event] = list(graph.documents())[1].events
    assert [(a.role, a.extra) for a in event.arguments] == [
        ("attacker", {"note": "x"}),
        ("Weapon", None),
    ]
    graph.accept("mention:b_4-7")
    graph.export(path := graph.path.with_name("out.jsonl"), reviewed=True)
    assert len(json.loads(path.read_text())["events"][0]["arguments"]) == 2


def test_a_graph_of_format_1_gains_the_new_terms_and_keeps_its_decisions(tmp_path, documents):
    graph = EventGraph(shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "kg"))
    followed = Folder(graph.path).manifest().file
    storm = documents[0]
    crews = replace(storm.events[2], arguments=(Argument("agent", 28, 33, "Crews"),), place=KANO)
    add(graph, replace(storm, events=(*storm.events[:2], crews)))
    assert graph.query("""ASK { ok:within a owl:TransitiveProperty . mention:d1_34-41 a ev:Flood ;
        ok:review "retyped" ; ok:role [] ; ok:location/ok:within/rdfs:label "Nigeria" }""")
    assert Folder(graph.path).manifest().file == followed


def test_an_old_copy_of_a_built_in_ontology_gains_its_roles():
    current = Ontology.load("news")
    new = {role.iri for role in current.roles} | {"urn:ontokit:core#role"}
    triples = (*built_in_triples("news"), *built_in_triples("core"))
    old = [t for t in triples if str(t.subject).startswith("<") and t.subject.value not in new]
    assert Ontology("news", old).digest == current.digest


def test_a_users_own_meaning_of_a_new_prefix_comes_first(graph, war):
    assert graph.prefixes["geo"].endswith("wgs84_pos#")
    war.write_text(
        f"@prefix geo: <http://www.opengis.net/ont/geosparql#> . {WAR} :a a geo:Feature ."
    )
    assert graph.prefixes["geo"].endswith("geosparql#")
