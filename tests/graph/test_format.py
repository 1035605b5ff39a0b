"""`format_1` was written by ontokit and is never regenerated: users' graphs are just as old."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ontokit import EventGraph
from ontokit.errors import GraphError
from ontokit.graph.loading.admission import Admission


@pytest.fixture
def stored(tmp_path):
    return EventGraph(shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "kg"))


def test_a_graph_of_format_1_opens_whole(stored, documents):
    storm, surge, quiet = documents
    retyped = replace(storm.events[2], type="Flood", confidence=1.0)
    storm = replace(storm, events=(*storm.events[:2], retyped))
    assert list(stored.documents()) == [storm, surge, quiet]
    types = [each.name for each in stored.ontology.types]
    assert types == ["Flood", "Hazard", "Rescue", "Response", "Storm"]
    assert [(each.trigger, each.verdict) for each in stored.decisions()] == [("rescued", "retyped")]
    info = stored.info()
    assert (info["closed"], info["correlated"]) == (True, True)
    assert (info["documents_by_model"], info["documents_loaded"]) == ({"model 1": 2}, 1)
    assert info["statements_by_file"] == {"notes.ttl": 1}
    assert stored.query(
        "ASK { mention:d1_4-9 a ev:Hazard ; <urn:x:note> 'checked' ; ok:before mention:d1_34-41 }"
    )


def test_a_graph_of_format_1_can_be_changed_without_reading_it_again(stored, documents):
    with stored.writer(stored.ontology, "model 1") as writer:
        admission = Admission(writer, pytest.fail, replacing=False)
        assert not list(admission.to_read(documents[:1], spares=lambda _: False))
        writer.add([replace(documents[1], id="d5")])
    stored.remove("d1")
    assert [each.id for each in stored.documents()] == ["d 2/é", "d3", "d5"]


def test_format_1_stays_as_it_is_until_the_graph_changes(stored):
    def format():
        return json.loads((stored.path / "manifest.json").read_bytes())["format"]

    assert stored.query("counts-by-type")
    assert format() == 1
    stored.remove("notes.ttl")
    assert format() == 2
    assert not stored.info()["statements_by_file"]


@pytest.mark.parametrize("name", ["journal/00000001*", "journal/00000002*", "ontology/*"])
def test_a_file_of_format_1_that_is_cut_at_a_line_is_noticed(stored, name):
    [path] = stored.path.glob(name)
    path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:-1]))
    with pytest.raises(GraphError, match=f"{path.name} is damaged"):
        stored.query("ASK {}")
