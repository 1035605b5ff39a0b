import threading
from dataclasses import replace

import pytest

from ontokit.corpus import Document
from ontokit.errors import GraphError
from ontokit.graph.store import writer as writing
from ontokit.graph.view import View

TEXTS = "SELECT ?text { ?document nif:isString ?text }"


def holders(graph, text):
    files = filter(lambda path: path.is_file(), graph.path.rglob("*"))
    return [path for path in files if text.encode() in path.read_bytes()]


def add(graph, documents, model="model 1"):
    with graph.writer(graph.ontology, model) as writer:
        writer.add(documents)


@pytest.mark.parametrize("change", ["remove", "replace"])
def test_a_text_that_leaves_the_graph_leaves_the_disk(graph, documents, change):
    graph.infer()
    graph.validate()
    graph.query(TEXTS)
    # The index is compressed, so a search of it would prove nothing.
    index = {path for path in (graph.path / "cache/index").rglob("*") if path.is_file()}
    assert index
    assert holders(graph, "Crews rescued")
    if change == "remove":
        graph.remove("d1")
    else:
        add(graph, [Document("d1", "All is well.")])
    assert not holders(graph, "Crews rescued")
    assert not any(path.exists() for path in index)
    assert list(graph.documents())[:2] == documents[1:]
    assert {row["text"] for row in graph.query(TEXTS)} == {d.text for d in graph.documents()}


def test_a_removed_file_of_statements_leaves_the_disk(graph, tmp_path):
    (notes := tmp_path / "notes.ttl").write_text('<urn:a> <urn:b> "Quibblewick" .')
    graph.load(notes)
    assert holders(graph, "Quibblewick")
    graph.remove(str(notes))
    assert not holders(graph, "Quibblewick")
    assert not graph.query("ASK { <urn:a> ?p ?o }")


def test_a_new_reading_of_the_same_text_updates_the_index_in_place(graph, documents):
    graph.infer()
    graph.query(TEXTS)
    [store] = (graph.path / "cache/index").glob("*/")
    add(graph, [replace(documents[0], events=documents[0].events[:1], relations=())], "model 2")
    assert not graph.query('ASK { ?m ok:triggerIs "rescued" }')
    assert not graph.query('ASK { ?s nif:anchorOf "Crews rescued ten people." }')
    assert graph.query('ASK { ?m ok:triggerIs "storm" }')
    assert store.is_dir()


def test_a_removal_that_was_cut_short_is_finished_by_the_same_command(graph, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(writing, "erase", lambda *_: None)
        graph.remove("d1")
    assert holders(graph, "Crews rescued")
    with pytest.raises(GraphError, match="no document"):
        graph.remove("d1")
    assert not holders(graph, "Crews rescued")


def test_a_slow_reader_gets_what_has_taken_a_record_s_place(graph):
    view = View(graph._folder)
    reader = view.documents(view.entries.values())
    add(graph, [new := Document("d1", "All is well.")])
    graph.remove("d3")
    assert [each.text for each, _ in reader] == [new.text, "A surge hit Stormont.", ""]


def test_a_loop_over_the_documents_sees_one_state_and_may_change_the_graph(graph, documents):
    reader = graph.documents()
    add(graph, [Document("d1", "All is well.")])
    for document, expected in zip(reader, documents, strict=True):
        assert document == expected
        graph.remove(document.id)
    assert not list(graph.documents())


@pytest.mark.parametrize("adapter", ["to_rdflib", "to_networkx", "to_owlready"])
def test_a_removal_does_not_reach_into_a_conversion(graph, monkeypatch, adapter):
    remover, read = threading.Thread(target=graph.remove, args=["d1"]), View.reviewed
    texts = []

    def read_beside_a_removal(view, entries):
        entries = list(entries)
        if entries and not remover.ident:
            remover.start()
            while len(graph._folder.journal.files()) == 1:
                remover.join(0.02)
            remover.join(0.3)
        for found in read(view, entries):
            texts.append(found[0].text)
            yield found

    monkeypatch.setattr(View, "reviewed", read_beside_a_removal)
    getattr(graph, adapter)()
    remover.join()
    assert all(texts)
    assert not holders(graph, "Crews rescued")


def test_erasing_waits_for_an_export(graph, documents):
    remover = threading.Thread(target=graph.remove, args=["d1"])
    with graph._folder.exporting():
        view = View(graph._folder)
        reader = view.documents(view.entries.values())
        remover.start()
        while graph.info()["documents"] == 3:
            remover.join(0.02)
        remover.join(0.2)
        assert [each for each, _ in reader] == documents
    remover.join()
    assert not holders(graph, "Crews rescued")
