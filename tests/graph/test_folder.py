import json
import random
import subprocess
import sys
import threading
import time
from dataclasses import replace

import pytest

from ontokit import EventGraph, Ontology
from ontokit.errors import GraphError, OntologyError
from ontokit.graph.loading.admission import Admission

COUNT = "SELECT (COUNT(*) AS ?n) { ?m a ok:EventMention }"


def test_documents_come_back_as_they_went_in(graph, documents):
    assert list(EventGraph(graph.path).documents()) == documents


def test_a_document_is_current_until_its_content_model_or_ontology_changes(
    graph, documents, weather
):
    def is_current(document):
        admission = Admission(writer, pytest.fail, replacing=True)
        return not list(admission.to_read([document], spares=lambda _: False))

    bare = replace(documents[0], events=(), relations=())
    with graph.writer(graph.ontology, "model 1") as writer:
        assert is_current(bare)
        for change in {"text": "x"}, {"date": "2020"}, {"metadata": {}}, {"id": "new"}:
            assert not is_current(replace(bare, **change))
    with graph.writer(graph.ontology, "model 2") as writer:
        assert not is_current(bare)
    weather.write_text(weather.read_text() + ":Hail rdfs:subClassOf :Hazard .")
    with graph.writer(Ontology.load(weather), "model 1") as writer:
        assert not is_current(bare)


def test_a_second_model_is_not_mixed_in_silently(graph, documents, caplog):
    with graph.writer(graph.ontology, "model 2") as writer:
        writer.add(documents[:1])
    assert "2 documents read with the model model 1" in caplog.text
    assert graph.info()["documents_by_model"] == {"model 1": 2, "model 2": 1}


def test_an_unrelated_ontology_is_refused_and_nothing_is_lost(graph, documents):
    with pytest.raises(GraphError, match=r"weather\.ttl"), graph.writer(Ontology.load(), "m"):
        pass
    assert graph.ontology.name == "weather"
    assert list(graph.documents()) == documents


def test_a_failed_batch_stores_none_of_its_documents(graph, documents):
    wrong = replace(documents[0], id="d5", events=(replace(documents[0].events[0], type="No"),))
    with pytest.raises(OntologyError), graph.writer(graph.ontology, "m") as writer:
        writer.add([replace(documents[2], id="d4"), wrong])
    assert list(graph.documents()) == documents


def test_the_graph_outlives_its_ontology_file_and_its_cache(graph, weather, caplog):
    graph.infer()
    before = graph.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")
    weather.unlink()
    for path in (graph.path / "cache" / "index").glob("*/*"):
        path.write_bytes(b"broken")
    assert graph.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }") == before
    assert "is gone" in caplog.text


def test_a_folder_of_other_files_is_left_alone(tmp_path, weather):
    with pytest.raises(GraphError, match="neither a graph nor empty"):
        EventGraph(tmp_path).load(weather)
    assert list(tmp_path.iterdir()) == [weather]


def test_reading_creates_no_graph(cli, tmp_path):
    for command in ["info"], ["query", "ASK {}"], ["export", "a.ttl"], ["remove", "d1"]:
        assert "there is no graph in kg" in cli(*command, status=1).stderr
    assert not list(tmp_path.iterdir())


def test_a_later_format_is_refused(graph):
    manifest = graph.path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 3}))
    with pytest.raises(GraphError, match="format 3"):
        graph.info()


@pytest.mark.parametrize(
    ("manifest", "cause"), [('{"format": 3}', "format 3"), ('{"name": "app"}', "is damaged")]
)
def test_a_writer_touches_nothing_in_a_folder_that_it_cannot_read(tmp_path, manifest, cause):
    (journal := tmp_path / "journal").mkdir()
    (journal / ".notes").write_text("mine")
    (tmp_path / "manifest.json").write_text(manifest)
    before = set(tmp_path.rglob("*"))
    with pytest.raises(GraphError, match=cause):
        EventGraph(tmp_path).load(ontology=Ontology.load())
    assert set(tmp_path.rglob("*")) == before


def test_a_lost_journal_file_is_noticed(graph):
    graph.remove("d3")
    min((graph.path / "journal").iterdir()).unlink()
    with pytest.raises(GraphError, match="00000001 is missing"):
        graph.info()


def test_readers_work_beside_a_writer_and_a_second_writer_waits(graph, documents, caplog):
    second = threading.Thread(target=EventGraph(graph.path).remove, args=["d1"])
    with graph.writer(graph.ontology, "model 1") as writer:
        second.start()
        writer.add([replace(documents[0], id="d4")])
        assert graph.query(COUNT) == [{"n": 7}]
        deadline = time.monotonic() + 30
        while "waiting for another process" not in caplog.text:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert graph.info()["documents"] == 4
    second.join()
    assert graph.query(COUNT) == [{"n": 4}]


WORKER = """
import sys
from dataclasses import replace
from ontokit import EventGraph
graph = EventGraph(sys.argv[1])
first = next(graph.documents())
graph.infer()
print(flush=True)
with graph.writer(graph.ontology, "model 1") as writer:
    for n in range(10**6):
        writer.add(replace(first, id=f"{sys.argv[2]}-{n}-{half}") for half in "ab")
        graph.query("ASK {}")
"""


def test_a_kill_at_any_moment_leaves_whole_batches_and_right_answers(graph):
    rng = random.Random(0)
    late = "SELECT (COUNT(*) AS ?n) { ?a ok:after ?b . ?a a ok:EventMention }"
    for attempt in range(6):
        command = [sys.executable, "-c", WORKER, graph.path, str(attempt)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as worker:
            try:
                assert worker.stdout.readline()
                # This reader competes with the worker for the index.
                assert graph.query(late)[0]["n"] % 6 == 3
                time.sleep(rng.uniform(0, 0.4))
            finally:
                worker.kill()
        added = graph.info()["documents"] - 3
        assert added % 2 == 0
        assert graph.query(late) == [{"n": 3 + 3 * added}]
    assert added


def test_remove_takes_a_collection_of_ids_and_paths(graph, tmp_path):
    (notes := tmp_path / "notes.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    graph.load(notes)
    with pytest.raises(GraphError, match="7 is neither"):
        graph.remove(["d1", 7])
    graph.remove(["d1", notes], (each.id for each in graph.documents() if not each.events))
    assert [each.id for each in graph.documents()] == ["d 2/é"]
    assert not graph.query("ASK { <urn:a> ?p ?o }")


@pytest.mark.parametrize("format", ["table", "csv"])
def test_a_document_goes_by_the_name_that_a_query_prints(graph, cli, tmp_path, format):
    query = "SELECT ?d { ?d dcterms:identifier 'd 2/é' }"
    name = cli("query", query, "--format", format).stdout.split()[-1]
    assert name.endswith("doc:d%202%2F%C3%A9")
    assert len(graph.query("document-events", document=f"<{name}>" if "urn" in name else name)) == 2
    graph.export(tmp_path / "one.jsonl", documents=name)
    assert json.loads((tmp_path / "one.jsonl").read_bytes())["id"] == "d 2/é"
    cli("remove", name)
    assert [each.id for each in graph.documents()] == ["d1", "d3"]


def test_an_id_that_looks_like_a_printed_name_is_taken_as_it_is(graph, documents):
    with graph.writer(graph.ontology, "model 1") as writer:
        writer.add([replace(documents[2], id="doc:d1")])
    graph.remove("doc:d1")
    assert list(graph.documents()) == documents


def test_a_folder_that_cannot_be_written_is_read_without_a_lock(graph, documents, monkeypatch):
    before = sorted(graph.path.rglob("*"))
    monkeypatch.setattr("os.access", lambda *_: False)  # Permissions would not stop root.
    assert list(graph.documents()) == documents
    assert len(graph.to_networkx())
    assert sorted(graph.path.rglob("*")) == before
