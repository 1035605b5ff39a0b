import json
from dataclasses import replace
from pathlib import Path

import pytest

from ontokit import EventGraph
from ontokit.errors import GraphError, OntologyError

WEDDING = {
    "id": "w",
    "text": "It rained. They wed.",
    "events": [{"id": "e1", "start": 16, "end": 19, "trigger": "wed", "type": "life.marry"}],
}
NOTE = "<urn:ontokit:mention:d1_4-9> <urn:x:note> 'checked' ."


@pytest.fixture
def write(tmp_path):
    def run(name, *contents):
        lines = (each if isinstance(each, str) else json.dumps(each) for each in contents)
        (tmp_path / name).write_text("\n".join(lines))
        return tmp_path / name

    return run


def test_records_start_a_graph_and_get_their_sentences(cli, write):
    cli("load", write("a.jsonl", WEDDING))
    row = cli("query", "document-events", "--param", "document=w").stdout.splitlines()[2]
    assert row.split() == ["mention:w_16-19", "wed", "ev:Marry", "They", "wed."]
    assert "documents: 1\nevents: 1\n" in cli("info").stdout
    cli("remove", "w")
    assert json.loads(cli("info", "--json").stdout)["documents"] == 0


def test_rdf_starts_a_graph_and_its_axioms_count(tmp_path, write):
    graph = EventGraph(tmp_path / "kg")
    transitive = "<urn:p> a <http://www.w3.org/2002/07/owl#TransitiveProperty> ."
    graph.load(write("a.ttl", transitive, "<urn:a> <urn:p> [ <urn:p> <urn:c> ] ."))
    graph.infer()
    assert graph.query("ASK { <urn:a> <urn:p> <urn:c> }")


def test_json_ld_is_told_from_records(graph, write):
    graph.load(write("a.json", {"@id": "urn:a", "urn:p": "v"}))
    assert graph.query("ASK { <urn:a> <urn:p> 'v' }")


def test_a_new_graph_takes_the_built_in_ontology_that_fits(tmp_path, shared):
    graph = EventGraph(tmp_path / "kg")
    graph.load(shared / "data/maven-causal/dev.jsonl.gz")
    assert graph.ontology.name == "maven"
    [row] = graph.query("SELECT (COUNT(*) AS ?n) { ?a ok:causal ?b }")
    stated = [link for each in graph.documents() for link in each.relations]
    assert row["n"] == sum(link.type == "causal" for link in stated) > 0


def test_loading_again_changes_nothing(graph, documents, write):
    files = write("a.jsonl", documents[0].to_record()), write("a.ttl", "[] <urn:p> [] .")
    graph.load(*files)
    journal = set((graph.path / "journal").iterdir())
    graph.load(*files)
    assert set((graph.path / "journal").iterdir()) == journal


def test_a_bad_record_costs_only_itself(cli, write):
    result = cli("load", write("a.jsonl", "{oops", WEDDING), status=1)
    assert "a.jsonl:1" in result.stderr
    assert "documents: 1" in cli("info").stdout


def test_unknown_types_or_bad_rdf_load_nothing(graph, documents, write):
    with pytest.raises(GraphError, match=r"nothing was loaded.*marry"):
        graph.load(write("a.ttl", NOTE), write("a.jsonl", WEDDING))
    with pytest.raises(OntologyError, match=r"b\.ttl.*line 2"):
        graph.load(write("a.ttl", NOTE), write("b.ttl", NOTE, "oops ."))
    assert list(graph.documents()) == documents
    assert not graph.info()["statements_by_file"]


def test_statements_survive_their_document_and_go_with_their_file(graph, documents, write):
    graph.load(path := write("a.ttl", NOTE))
    assert graph.query("ASK { ?m <urn:x:note> ?n ; ok:triggerIs 'storm' }")
    with graph.writer(graph.ontology, "model 2") as writer:
        writer.add(documents)
    assert graph.query("ASK { ?m <urn:x:note> ?n ; ok:triggerIs 'storm' }")
    with pytest.raises(GraphError, match="nothing was removed"):
        graph.remove(str(path), "d9")
    graph.remove(str(path))
    assert not graph.query("ASK { ?m <urn:x:note> ?n }")


def test_plain_text_does_not_erase_events_but_labels_may(graph, documents, write, caplog):
    bare = replace(documents[0], events=(), relations=()).to_record()
    graph.load(write("a.jsonl", bare))
    assert list(graph.documents()) == documents
    assert "those of 1 document are kept" in caplog.text
    graph.load(write("a.jsonl", bare, documents[1].to_record()))
    assert graph.info()["events"] == 2


def test_loading_again_brings_an_import_that_was_missing(graph, write):
    graph.load(path := write("a.ttl", "<urn:a> <http://www.w3.org/2002/07/owl#imports> <urn:b> ."))
    write("b.ttl", "<urn:b> a <http://www.w3.org/2002/07/owl#Ontology> ; <urn:p> 1 .")
    graph.load(path)
    assert graph.query("ASK { <urn:b> <urn:p> 1 }")


def test_an_export_never_overwrites_a_file_that_was_read(graph, documents, write):
    files = write("a.jsonl", documents[0].to_record()), write("a.ttl", NOTE)
    graph.load(*files)
    for path in files:
        before = path.read_bytes()
        with pytest.raises(GraphError, match="was read from it"):
            graph.export(path, documents=["d3"])
        assert path.read_bytes() == before


@pytest.mark.parametrize("context", [{}, {"@context": "https://schema.org"}])
def test_records_may_have_json_lds_keywords_as_fields(tmp_path, write, context):
    graph = EventGraph(tmp_path / "kg")
    graph.load(write("a.json", [WEDDING | {"@id": "https://example.org/w"} | context]))
    [document] = graph.documents()
    assert (document.events[0].trigger, document.metadata["@id"]) == (
        "wed",
        "https://example.org/w",
    )


def test_json_that_is_neither_records_nor_statements_is_refused(graph, write):
    with pytest.raises(GraphError, match="--text-field"):
        graph.load(write("a.json", {"@id": "urn:a", "body": "They wed."}))


def test_an_ontology_may_be_named_as_on_the_command_line(tmp_path, weather):
    for name, given in ("maven", "maven"), ("weather", weather):
        (graph := EventGraph(tmp_path / name)).load([{"text": "Calm."}], ontology=given)
        assert graph.ontology.name == name


def test_fields_of_events_and_links_that_are_the_users_own_come_back(graph, documents, tmp_path):
    record = documents[0].to_record() | {"id": "own"}
    record["events"][0] |= {"arguments": [{"role": "place", "start": 22}], "extra": 7}
    record["relations"][0] |= {"annotator": "B"}
    graph.load([record])
    graph.accept("mention:own_4-9")
    graph.export(tmp_path / "out.jsonl", documents=["own"])
    found = json.loads((tmp_path / "out.jsonl").read_bytes())
    assert found["events"][0] == record["events"][0] | {"confidence": 1.0, "sentence": [0, 27]}
    assert found["relations"] == record["relations"]


def test_inferred_links_are_not_loaded_as_stated(graph, documents, weather, tmp_path):
    graph.export(tmp_path / "out.jsonl", inferred=True)
    assert b'"inferred": true' in (tmp_path / "out.jsonl").read_bytes()
    (copy := EventGraph(tmp_path / "copy")).load(tmp_path / "out.jsonl", ontology=weather)
    assert list(copy.documents()) == documents


IMPORTER = """
<urn:notes> <http://www.w3.org/2002/07/owl#imports> <http://example.org/weather> .
<urn:gale> a <http://example.org/weather#Storm> ."""


def moved_storm(weather):
    text = weather.read_text().replace(":Hazard ; ok:cause", ":Response ; ok:cause")
    weather.write_text(text)


def test_a_file_that_imports_the_ontology_does_not_keep_its_old_axioms(graph, weather, write):
    graph.load(write("notes.ttl", IMPORTER))
    graph.infer()
    assert graph.query("ASK { <urn:gale> a ev:Hazard }")
    moved_storm(weather)
    assert graph.query("ASK { <urn:gale> a ev:Response }")
    assert not graph.query("ASK { <urn:gale> a ev:Hazard }")
    assert list(graph.info()["statements_by_file"].values()) == [2]


@pytest.mark.parametrize("name", ["events.owl", "events.ttl"])
def test_a_loaded_export_adds_only_what_the_user_added(graph, weather, tmp_path, name):
    graph.infer()
    graph.export(tmp_path / name)
    graph.load(tmp_path / name)
    assert list(graph.info()["statements_by_file"].values()) == [0]
    graph.export(edited := tmp_path / "edited.nt")
    edited.write_text(edited.read_text() + NOTE.replace("'", '"'))
    graph.load(edited)
    graph.remove("d1")
    moved_storm(weather)
    assert not graph.query("ASK { ?s ?p ?o FILTER CONTAINS(STR(?o), 'flooded the town') }")
    assert not graph.query("ASK { ev:Storm rdfs:subClassOf ev:Hazard }")
    assert graph.query("SELECT ?p { mention:d1_4-9 ?p ?o }") == [{"p": "urn:x:note"}]


@pytest.mark.parametrize("with_records", [False, True])
def test_a_removed_document_leaves_an_export_that_was_loaded_first(
    graph, documents, weather, tmp_path, with_records
):
    graph.export(tmp_path / "events.owl")
    (other := EventGraph(tmp_path / "other")).load(tmp_path / "events.owl", ontology=weather)
    if with_records:
        other.load(documents)
    other.remove("d1")
    assert not other.query("ASK { ?s ?p ?o FILTER CONTAINS(CONCAT(STR(?s), STR(?o)), ':d1') }")
    assert other.query("ASK { ?m ok:triggerIs 'surge' }")
    files = filter(Path.is_file, other.path.rglob("*"))
    assert not any(b"flooded the town" in path.read_bytes() for path in files)


def test_an_export_with_another_text_for_a_document_is_refused(graph, documents, tmp_path):
    graph.export(tmp_path / "old.ttl")
    graph.load([{"id": "d3", "text": "A new text."}], replace=True)
    with pytest.raises(GraphError, match="another text for the document 'd3'"):
        graph.load(tmp_path / "old.ttl")


@pytest.mark.parametrize("change", ["rejection", "axiom"])
def test_an_outdated_export_brings_nothing_back(graph, weather, tmp_path, change):
    graph.infer()
    graph.export(tmp_path / "old.ttl")
    if change == "rejection":
        graph.reject("mention:d1_4-9")
    else:
        moved_storm(weather)
    with pytest.raises(GraphError, match="it is an export with"):
        graph.load(tmp_path / "old.ttl")
    assert not graph.query("ASK { mention:d1_4-9 a ev:Hazard }")
