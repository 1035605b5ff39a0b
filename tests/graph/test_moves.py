"""A graph that is moved or copied, with its user's files or without them."""

import json
import ntpath
import os
import shutil

import pytest

from ontokit import EventGraph
from ontokit.errors import GraphError

OWL = "http://www.w3.org/2002/07/owl#"


@pytest.fixture
def project(tmp_path, weather_text, documents):
    (folder := tmp_path / "project").mkdir()
    imports = f"<http://example.org/weather> <{OWL}imports> <urn:units> ."
    (folder / "ontology.ttl").write_text(weather_text + imports)
    (folder / "units.ttl").write_text(f"<urn:units> a <{OWL}Ontology> .")
    (folder / "notes.nt").write_text(f"<urn:notes> <{OWL}imports> <urn:people> .")
    (folder / "people.ttl").write_text(f"<urn:people> a <{OWL}Ontology> .")
    (folder / "corpus.jsonl").write_text(json.dumps(documents[0].to_record()))
    files = folder / "corpus.jsonl", folder / "notes.nt"
    EventGraph(folder / "kg").load(*files, ontology=folder / "ontology.ttl")
    return folder


@pytest.mark.parametrize("move", [lambda old, new: old, shutil.move, shutil.copytree])
def test_an_export_overwrites_nothing_that_the_graph_is_made_from(project, move):
    folder = move(project, project.with_name("renamed"))
    graph = EventGraph(folder / "kg")
    os.link(folder / "corpus.jsonl", folder / "linked.jsonl")
    for path in (each for each in list(folder.iterdir()) if each.is_file()):
        before = path.read_bytes()
        with pytest.raises(GraphError, match="choose another name"):
            graph.export(path)
        assert path.read_bytes() == before
    for _ in range(2):
        graph.export(folder / "events.ttl")


def test_a_corpus_that_moved_without_the_graph_is_not_overwritten(project, tmp_path):
    graph = EventGraph(shutil.move(project / "kg", tmp_path / "kg"))
    folder = project.rename(tmp_path / "renamed")
    with pytest.raises(GraphError, match="was read from it"):
        graph.export(folder / "corpus.jsonl")


@pytest.mark.parametrize("file_is_deleted", [False, True])
def test_a_loaded_file_is_known_after_its_folder_is_renamed(project, file_is_deleted):
    folder = project.rename(project.with_name("renamed"))
    graph = EventGraph(folder / "kg")
    graph.load(folder / "notes.nt")
    assert graph.info()["statements_by_file"] == {str(folder / "notes.nt"): 2}
    if file_is_deleted:
        (folder / "notes.nt").unlink()
    graph.remove(folder / "notes.nt")
    assert not graph.query("ASK { <urn:notes> ?p ?o }")


def test_removing_a_file_leaves_one_of_the_same_name(project):
    (other := project / "old" / "notes.nt").parent.mkdir()
    other.write_text("<urn:a> <urn:b> <urn:c> .")
    (graph := EventGraph(project / "kg")).load(other)
    other.unlink()
    graph.remove(project / "notes.nt")
    assert list(graph.info()["statements_by_file"]) == [str(other)]


@pytest.mark.parametrize("namespace", ["http://example.org/music#", "http://example.org/weather#"])
def test_a_copied_graph_does_not_adopt_an_unrelated_ontology(project, tmp_path, namespace, caplog):
    graph = EventGraph(shutil.copytree(project / "kg", tmp_path / "elsewhere" / "kg"))
    (tmp_path / "elsewhere" / "ontology.ttl").write_text(
        f"<{namespace}Concert> <http://www.w3.org/2000/01/rdf-schema#subClassOf> "
        "<urn:ontokit:core#Event> ."
    )
    graph.load([{"text": "Calm."}])
    assert graph.query("ASK { ?m ok:instanceOf ev:Storm }")
    assert "is another ontology" in caplog.text


def test_edits_are_followed_after_a_move_and_after_the_file_was_away(project):
    folder = project.rename(project.with_name("renamed"))
    graph, file = EventGraph(folder / "kg"), folder / "ontology.ttl"
    text = file.read_text()
    file.unlink()
    graph.load([{"text": "Calm."}])
    file.write_text(text.replace(":Rescue", ":Relief"))
    assert graph.ontology.type("Relief")


def test_an_ontology_may_be_on_another_windows_drive(tmp_path, weather, monkeypatch):
    monkeypatch.setattr(os.path, "relpath", lambda a, b: ntpath.relpath(f"D:{a}", f"C:{b}"))
    (graph := EventGraph(tmp_path / "kg")).load([{"text": "Calm."}], ontology=weather)
    assert graph.ontology.source == weather
