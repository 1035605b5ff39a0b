"""The built-in ontology files, read with rdflib alone."""

import gzip
import json
import re
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Namespace, URIRef

from ontokit.resources import ONTOLOGIES

OK = Namespace("urn:ontokit:core#")
builtins = pytest.mark.parametrize("name", ["ontoevent", "maven", "news"])


@cache
def read(name):
    return Graph().parse(ONTOLOGIES / f"{name}.ttl")


def supertypes(graph):
    return set(graph.subjects(RDFS.subClassOf, OK.Event))


def types(graph):
    return set(graph.subjects(RDF.type, OK.EventType)) - supertypes(graph)


def key(iri):
    return re.sub("[-_]", "", iri.fragment).lower()


def links(graph):
    relations = set(read("core").subjects(RDF.type, OWL.ObjectProperty))
    return [triple for triple in graph if triple[1] in relations]


@pytest.mark.parametrize(
    ("name", "counts"), [("ontoevent", (13, 100)), ("maven", (21, 168)), ("news", (11, 65))]
)
def test_types_form_a_tree_of_two_levels(name, counts):
    graph = read(name)
    assert (len(supertypes(graph)), len(types(graph))) == counts
    parents = [list(graph.objects(iri, RDFS.subClassOf)) for iri in types(graph)]
    assert {parent for [parent] in parents} == supertypes(graph)


@builtins
def test_every_class_is_also_an_event_type_with_a_name_of_its_own(name):
    graph = read(name)
    classes = {each for each in graph.subjects(RDF.type, OWL.Class) if isinstance(each, URIRef)}
    assert classes == set(graph.subjects(RDF.type, OK.EventType))
    assert all(iri.startswith(f"urn:ontokit:{name}#") for iri in classes)
    assert len({key(iri) for iri in classes}) == len(classes)


@builtins
@pytest.mark.parametrize("annotation", [RDFS.label, SKOS.definition], ids=["label", "definition"])
def test_every_class_has_one_english_text_of_its_own(name, annotation):
    graph = read(name)
    classes = types(graph) | supertypes(graph)
    texts = {graph.value(iri, annotation, any=False) for iri in classes}
    assert len(texts) == len(classes)
    assert all(text and text.language == "en" for text in texts)


@builtins
def test_every_type_has_seeds_and_more_where_there_is_no_data(name):
    graph = read(name)
    for iri in types(graph):
        seeds = list(graph.objects(iri, SKOS.altLabel))
        has_data = name != "ontoevent" or (iri, SKOS.exactMatch, None) in graph
        assert len(seeds) >= (5 if has_data else 10), iri
        assert {seed.language for seed in seeds} == {"en"}, iri


def test_types_of_the_same_name_are_matched_and_described_alike():
    ontoevent, maven = read("ontoevent"), read("maven")
    by_key = {key(iri): iri for iri in types(maven)}
    namesakes = {(iri, by_key[key(iri)]) for iri in types(ontoevent) if key(iri) in by_key}
    assert len(namesakes) == 74
    assert set(ontoevent.subject_objects(SKOS.exactMatch)) == namesakes
    for ours, theirs in namesakes:
        for annotation in (SKOS.definition, SKOS.altLabel):
            expected = set(maven.objects(theirs, annotation))
            assert set(ontoevent.objects(ours, annotation)) == expected, ours


def test_ontoevent_has_the_57_links_between_its_types():
    graph = read("ontoevent")
    counts = Counter(relation.fragment for _, relation, _ in links(graph))
    assert counts == {"before": 18, "after": 10, "equal": 20, "cause": 4, "causedBy": 5}
    assert all({head, tail} <= types(graph) for head, _, tail in links(graph))


@builtins
def test_core_is_imported_and_declares_every_property_used(name):
    graph, core = read(name), read("core")
    assert list(graph.objects(None, OWL.imports)) == [URIRef("urn:ontokit:core")]
    built_in = {RDF.type, RDFS.subClassOf, RDFS.label, RDFS.comment, OWL.imports}
    built_in |= {RDFS.subPropertyOf, RDFS.domain, OWL.unionOf, RDF.first, RDF.rest}
    assert set(graph.predicates()) - built_in <= set((core + graph).subjects(RDF.type))


def test_catalog_maps_each_ontology_to_its_file():
    catalog = ElementTree.parse(ONTOLOGIES / "catalog-v001.xml").getroot()
    assert {entry.get("name"): entry.get("uri") for entry in catalog} == {
        str(read(path.stem).value(None, RDF.type, OWL.Ontology)): path.name
        for path in ONTOLOGIES.glob("*.ttl")
    }


def test_maven_names_are_those_of_the_data(shared):
    with gzip.open(shared / "data/maven/train.jsonl.gz", "rt", encoding="utf-8") as lines:
        labels = {event["type"] for line in lines for event in json.loads(line)["events"]}
    assert {iri.fragment for iri in types(read("maven"))} == labels


def test_news_has_the_types_of_tac_and_leads_to_those_of_ontoevent():
    graph = read("news")
    assert len(set(graph.objects(None, SKOS.notation))) == 38
    matches = (
        SKOS.exactMatch,
        SKOS.closeMatch,
        SKOS.broadMatch,
        SKOS.narrowMatch,
        SKOS.relatedMatch,
    )
    pairs = [pair for match in matches for pair in graph.subject_objects(match)]
    mapped = [(ours, theirs) for ours, theirs in pairs if "/framenet/" not in theirs]
    assert {theirs for _, theirs in mapped} <= types(read("ontoevent"))
    assert {ours for ours, _ in mapped} >= set(graph.subjects(SKOS.notation))
    assert all({head, tail} <= types(graph) for head, _, tail in links(graph))
