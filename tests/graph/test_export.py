import csv
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from unittest.mock import patch

import networkx
import owlready2
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rdflib import OWL, RDF
from rdflib.compare import isomorphic

from ontokit import EventGraph, Ontology
from ontokit.corpus import Document, Event
from ontokit.errors import GraphError, OntokitError

OK = rdflib.Namespace("urn:ontokit:core#")
EV = rdflib.Namespace("http://example.org/weather#")
NIF = rdflib.Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
MENTION = rdflib.Namespace("urn:ontokit:mention:")
STORM, FLOOD, RESCUE = (MENTION[f"d1_{span}"] for span in ("4-9", "10-17", "34-41"))

JARS = Path("/usr/share/java")
needs_java = pytest.mark.skipif(not shutil.which("java"), reason="needs Java")

PLAIN_RDF = """@prefix : <http://example.org/own#> . @prefix m: <urn:ontokit:mention:> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
m:d1_4-9 :seenBy :ann ; :rank 3 ; :on "2024-05-01"^^<http://www.w3.org/2001/XMLSchema#date> .
:ann a :Reader . :seenBy rdfs:subPropertyOf :knownTo ; rdfs:range :Person .
m:d1_34-41 :seenBy :bo ."""


@pytest.fixture
def export(graph, tmp_path):
    def run(name, **options):
        graph.export(path := tmp_path / name, **options)
        return rdflib.Graph().parse(path) if path.suffix in (".owl", ".ttl", ".nt") else path

    return run


@pytest.fixture
def own(graph, tmp_path):
    (path := tmp_path / "own.ttl").write_text(PLAIN_RDF)
    graph.load(path)


def test_every_rdf_syntax_holds_the_same_graph(graph, export):
    graph.infer()
    expected = graph.to_rdflib()
    assert (RESCUE, OK.after, STORM) in expected
    for suffix in "owl", "ttl", "nt":
        assert isomorphic(export(f"a.{suffix}"), expected)
    assert isomorphic(rdflib.Graph().parse(export("a.jsonld")), expected)
    assert (RESCUE, OK.after, STORM) not in export("a.nt", inferred=False)


def test_the_ontology_comes_out_as_it_went_in_and_needs_no_import(export, weather):
    out, original = export("a.owl"), rdflib.Graph().parse(weather)
    original.remove((None, OWL.imports, None))
    assert {t for t in original if rdflib.BNode not in map(type, t)} <= set(out)
    [cardinality] = out.objects(None, OWL.minCardinality)
    assert cardinality.datatype == rdflib.XSD.nonNegativeInteger
    assert list(out.subjects(RDF.type, OWL.Ontology)) == [
        original.value(None, RDF.type, OWL.Ontology)
    ]
    assert (None, OWL.imports, None) not in out
    assert (OK.before, RDF.type, OWL.TransitiveProperty) in out


def test_links_and_rival_types_keep_their_confidence(export):
    out = export("a.ttl")
    scores = {
        out.value(axiom, OWL.annotatedTarget): out.value(axiom, OK.confidence).value
        for axiom in out.subjects(RDF.type, OWL.Axiom)
    }
    assert scores == {FLOOD: 0.7, RESCUE: 0.6, EV.Flood: 0.95, EV.Storm: 0.5}


@pytest.mark.parametrize(
    ("options", "triggers"),
    [
        ({"types": ["hazard"]}, {"storm", "flooded", "surge"}),
        ({"types": "Rescue"}, {"rescued"}),
        ({"documents": ["d 2/é"]}, {"surge"}),
        ({"min_confidence": 0.85}, {"storm", "surge"}),
        ({"types": ["Storm"], "documents": ["d1"], "min_confidence": 0.6}, {"storm"}),
    ],
)
def test_a_slice_has_no_loose_ends(export, own, options, triggers):
    out = export("a.nt", inferred=True, **options)
    assert set(map(str, out.objects(None, OK.triggerIs))) == triggers
    mentioned = {term for triple in out for term in triple if term.startswith(MENTION)}
    assert mentioned == set(out.subjects(OK.triggerIs))
    with export("a.csv", **options).open(newline="", encoding="utf-8") as stream:
        assert {row["trigger"] for row in csv.DictReader(stream)} == triggers


def test_a_slice_infers_nothing_from_links_that_it_drops(graph, export):
    graph.infer()
    out = export("a.nt", min_confidence=0.75)
    assert (STORM, RDF.type, EV.Hazard) in out
    assert (STORM, OK.before, FLOOD) not in out
    record = json.loads(export("a.jsonl", min_confidence=0.75).read_bytes().splitlines()[0])
    assert record["complete"] is False


def test_records_make_the_round_trip(graph, export, documents, tmp_path):
    graph.infer()
    copy = EventGraph(tmp_path / "copy")
    copy.load(export("a.jsonl"), ontology=graph.ontology)
    assert list(copy.documents()) == documents
    record = json.loads(export("a.jsonl", inferred=True).read_bytes().splitlines()[0])
    assert {"head": "e3", "tail": "e1", "type": "after", "inferred": True} in record["relations"]


def test_graphml_is_what_networkx_gets(graph, export):
    graph.infer()
    network = graph.to_networkx()
    assert network.nodes[str(STORM)]["sentence"] == "The storm flooded the town."
    assert network[str(STORM)][str(FLOOD)]["cause"]["confidence"] == 0.7
    assert network[str(STORM)][str(RESCUE)]["before"]["inferred"]
    assert set(network[str(EV.Storm)][str(EV.Hazard)]) == {"subClassOf"}
    read = networkx.read_graphml(export("a.graphml"), force_multigraph=True)
    assert dict(read.nodes(data=True)) == dict(network.nodes(data=True))
    assert sorted(map(str, read.edges(data=True))) == sorted(map(str, network.edges(data=True)))


awkward = st.sampled_from("\r\n\x00\x0c\x1b\x85\u2028\ufffe\"'\\<&>%_: bfu0😀漢")
texts = st.text(awkward | st.characters(codec="utf-8"), min_size=1, max_size=12)


@settings(max_examples=8)
@given(texts, texts, texts)
@example("a_1-2", "\\f\x0c\r\n\x08\\u0001", " \x0b]]>\uffff ")
def test_offsets_find_the_trigger_in_every_export(name, before, trigger):
    text = before + trigger
    event = Event("e", len(before), len(text), trigger, "Marry", sentence=(0, len(text)))
    with tempfile.TemporaryDirectory() as folder:
        graph = EventGraph(f"{folder}/kg")
        with graph.writer(Ontology.load(), name) as writer:
            writer.add([document := Document(name, text, title=before, events=(event,))])
        for suffix in "owl", "ttl", "nt", "jsonld":
            graph.export(path := f"{folder}/a.{suffix}")
            out = rdflib.Graph().parse(path)
            [(mention, words)] = out.subject_objects(OK.triggerIs)
            [whole] = out.objects(None, NIF.isString)
            start, end = (out.value(mention, p).value for p in (NIF.beginIndex, NIF.endIndex))
            assert whole[start:end] == str(words)
            for old, new in zip(text, whole, strict=True):
                assert old == new or (suffix == "owl" and new == "\ufffd" and old not in "\r\n\\")
        graph.export(path := Path(folder, "a.jsonl"))
        [line] = path.read_text("utf-8").splitlines()
        assert Document.from_record(json.loads(line)) == document
        graph.export(path := f"{folder}/a.graphml")
        assert "mention" in dict(networkx.read_graphml(path).nodes(data="kind")).values()
        assert graph.query("document-events", document=name)[0]["trigger"] == trigger
        graph.remove(name)
        assert not graph.query("ASK { ?s ok:triggerIs|nif:anchorOf|nif:isString ?o }")


def test_a_failed_export_leaves_the_old_file(graph, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (path := folder / "a.ttl").write_text("old")
    failing = patch("ontokit.graph.view.document_lines", side_effect=OSError("disk full"))
    with failing, pytest.raises(GraphError, match="disk full"):
        graph.export(path)
    assert [each.read_text() for each in folder.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.xlsx", {}, r"\.graphml"),
        ("missing/a.ttl", {}, "no folder"),
        ("kg/journal/1.nt", {}, "graph's own files"),
        ("weather.ttl", {}, "ontology that the graph follows"),
        ("a.ttl", {"types": ["Flod"]}, "Flood"),
        ("a.ttl", {"documents": ["d9"]}, "no document 'd9'"),
        ("a.ttl", {"min_confidence": 80}, "between 0 and 1"),
    ],
)
def test_a_mistake_is_named(export, name, options, message):
    with pytest.raises(OntokitError, match=message):
        export(name, **options)


@needs_java
def test_owlready_sees_the_mentions_and_hermit_finds_them_consistent(graph, own):
    graph.infer()
    world = graph.to_owlready().world
    assert {m.triggerIs[0] for m in world[str(EV.Storm)].instances()} == {"storm", "surge"}
    owlready2.sync_reasoner_hermit(world, debug=0)
    assert not list(world.inconsistent_classes())


@needs_java
@pytest.mark.skipif(not (JARS / "owlapi-api.jar").exists(), reason="needs libowlapi-java")
def test_plain_rdf_slices_and_entailed_axioms_stay_in_dl(graph, own, weather, cli, tmp_path):
    weather.write_text(weather.read_text() + ":Gale a owl:Class ; owl:equivalentClass :Storm .")
    graph.infer()
    graph.infer_occurrences()
    cli("export", "all.owl")
    cli("export", "slice.owl", "--type", "Flood", "--no-inferred", "--min-confidence", "0.6")
    program = Path(__file__).parents[1] / "owlapi" / "CheckOwl.java"
    command = ["java", "-cp", JARS / "*", program, "all.owl", "slice.owl"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    kinds = [line.split("\t")[1] for line in result.stdout.splitlines()]
    assert [kind for kind in kinds if kind != "annotated"] == ["loaded", "loaded"], result.stdout


@pytest.mark.parametrize("nothing", [{"documents": []}, {"types": []}])
def test_an_empty_list_selects_nothing(graph, tmp_path, nothing):
    graph.export(tmp_path / "none.csv", **nothing)
    assert len((tmp_path / "none.csv").read_bytes().splitlines()) == 1


@pytest.mark.parametrize("name", ["talk.csv", "talk.graphml"])
def test_a_transcript_without_full_stops_is_not_repeated_for_each_event(graph, tmp_path, name):
    text = "and then the storm came " * 2000
    events = [{"start": at + 13, "end": at + 18, "type": "Storm"} for at in range(0, len(text), 48)]
    graph.load([{"id": "talk", "text": text, "events": events}])
    graph.export(tmp_path / name)
    content = (tmp_path / name).read_text()
    assert len(content) < 1500 * len(events)
    assert content.count("…") > len(events)
