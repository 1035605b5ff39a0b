import json
from dataclasses import replace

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


def test_populate_does_not_overwrite_the_users_labels(graph, documents, write):
    graph.load(write("a.jsonl", documents[0].to_record(), documents[2].to_record()))
    with graph.writer(graph.ontology, "model 2") as writer:
        assert writer.is_current(replace(documents[0], events=(), relations=()))
        assert not writer.is_current(documents[2])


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
