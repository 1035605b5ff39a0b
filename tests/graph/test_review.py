import json
from dataclasses import replace

import numpy as np
import pytest

from ontokit import EventGraph, OntokitError
from ontokit.corpus import Document, Event, read_corpus
from ontokit.errors import GraphError

STORM, FLOODED, RESCUED = (f"mention:d1_{span}" for span in ("4-9", "10-17", "34-41"))
CREWS = ("d1", 28, 33)


def types(graph, mention):
    rows = graph.query(f"SELECT ?t {{ {mention} ok:instanceOf ?t }}")
    return sorted(row["t"].partition("#")[2] for row in rows)


def populate(graph, documents, model="model 2"):
    with graph.writer(graph.ontology, model) as writer:
        writer.add(documents)


def test_a_rejection_takes_links_and_inferences_with_it_until_it_is_undone(graph):
    graph.infer()
    everything = set(graph.query("CONSTRUCT { ?s ?p ?o } { ?s ?p ?o FILTER isIRI(?s) }"))
    assert graph.query(f"ASK {{ {STORM} ok:before {RESCUED} }}")
    graph.reject(FLOODED)
    assert not graph.query(f"ASK {{ {STORM} ok:before {RESCUED} }}")
    assert not graph.query(f"ASK {{ {{ {FLOODED} ?p ?o }} UNION {{ ?s ?p {FLOODED} }} }}")
    info = graph.info()
    assert (info["events"], info["relations"], info["decisions"]) == (4, 0, 1)
    graph.undo(FLOODED)
    assert set(graph.query("CONSTRUCT { ?s ?p ?o } { ?s ?p ?o FILTER isIRI(?s) }")) == everything
    assert graph.decisions() == []


def test_a_retyped_mention_keeps_its_links_and_changes_its_supertype(graph):
    graph.infer()
    assert graph.query(f"ASK {{ {FLOODED} a ev:Hazard }}")
    assert graph.retype(FLOODED, "rescue").verdict == "retyped"
    assert not graph.query(f"ASK {{ {FLOODED} a ev:Hazard }}")
    assert graph.query(
        f"ASK {{ {FLOODED} a ev:Response ; ok:causedBy {STORM} ; ok:review 'retyped' }}"
    )
    assert graph.retype(FLOODED, "Flood").verdict == "accepted"
    assert graph.validate().conforms


def test_an_added_event_has_a_sentence_and_no_model(graph):
    assert graph.add("d3", 11, 17, "Rescue").verdict == "added"
    [row] = graph.query("document-events", document="d3")
    assert (row["trigger"], row["sentence"]) == ("report", "Nothing to report.")
    assert not graph.query("ASK { mention:d3_11-17 prov:wasAttributedTo ?model }")
    graph.add("d3", 11, 17, "Storm")
    assert types(graph, "mention:d3_11-17") == ["Rescue", "Storm"]
    graph.undo("mention:d3_11-17")
    assert graph.query("document-events", document="d3") == []


def test_accepting_keeps_every_type_and_can_follow_a_rejection(graph):
    [surge] = {row["mention"] for row in graph.query("document-events", document="d 2/é")}
    graph.reject(surge)
    assert types(graph, f"<{surge}>") == []
    graph.accept(surge)
    assert types(graph, f"<{surge}>") == ["Flood", "Storm"]
    assert graph.query(f"ASK {{ <{surge}> ok:confidence 1e0 }}")


def test_decisions_outlive_another_models_reading(graph, documents):
    graph.accept(STORM)
    graph.reject(FLOODED)
    graph.retype(RESCUED, "Flood")
    graph.add(*CREWS, "Rescue")
    # This model misses the storm, and finds the other two again.
    populate(graph, [replace(documents[0], events=documents[0].events[1:], relations=())])
    [document] = [each for each in EventGraph(graph.path).documents() if each.id == "d1"]
    assert [(each.trigger, each.type) for each in document.events] == [
        ("storm", "Storm"),
        ("Crews", "Rescue"),
        ("rescued", "Flood"),
    ]
    assert len(graph.decisions()) == 4


def test_a_decision_follows_its_sentence_and_sleeps_without_it(graph, documents):
    graph.retype(RESCUED, "Flood")
    populate(graph, [Document("d1", "News. " + documents[0].text)])
    assert types(graph, "mention:d1_40-47") == ["Flood"]
    populate(graph, [Document("d1", documents[0].text.replace("Crews", "Noone"))])
    assert graph.query("document-events", document="d1") == []
    populate(graph, documents[:1])
    assert types(graph, RESCUED) == ["Flood"]


def test_a_decision_does_not_wait_for_a_writer(graph, documents):
    with graph.writer(graph.ontology, "model 2") as writer:
        EventGraph(graph.path).reject(STORM)
        writer.add(documents)
        EventGraph(graph.path).reject(FLOODED)
    assert [row["trigger"] for row in graph.query("document-events", document="d1")] == ["rescued"]


def test_every_export_has_the_corrected_graph(graph, tmp_path):
    graph.reject(RESCUED)
    graph.retype(STORM, "Rescue")
    for suffix in ("ttl", "jsonl", "csv", "graphml"):
        graph.export(path := tmp_path / f"out.{suffix}", documents=["d1"])
        assert "34-41" not in path.read_text()
        assert '"start": 34' not in path.read_text()
        assert ",rescued," not in path.read_text()
    [record] = read_corpus(tmp_path / "out.jsonl")
    assert [each.type for each in record.events] == ["Rescue", "Flood"]


def test_reviewed_records_say_only_what_was_decided(graph, cli, tmp_path):
    assert "no decisions" in cli("export", "reviewed.jsonl", "--reviewed").stderr
    graph.reject(STORM)
    graph.retype(RESCUED, "Flood")
    assert not cli("export", "reviewed.jsonl", "--reviewed").stderr
    rejected, retyped = read_corpus(tmp_path / "reviewed.jsonl")
    assert (rejected.text, rejected.complete) == ("The storm flooded the town.", True)
    assert rejected.events == (Event("e2", 10, 17, "flooded"),)
    assert rejected.metadata["rejected"] == ["Storm"]
    assert "rejected" not in retyped.metadata
    assert [each.metadata["rejected_events"] for each in (rejected, retyped)] == [
        [{"start": 4, "end": 9, "trigger": "storm", "type": "Storm"}],
        [{"start": 6, "end": 13, "trigger": "rescued", "type": "Rescue"}],
    ]
    assert (retyped.text, retyped.complete) == ("Crews rescued ten people.", False)
    assert retyped.events == (Event("e3", 6, 13, "rescued", "Flood"),)
    assert ".jsonl" in cli("export", "reviewed.ttl", "--reviewed", status=1).stderr
    assert json.loads(cli("info", "--json").stdout)["decisions"] == 2


def test_a_type_that_gave_way_to_its_subtype_or_came_back_was_not_wrong(graph):
    graph.retype(STORM, "Hazard")
    graph.retype(STORM, "Flood")
    graph.reject(RESCUED)
    graph.accept(RESCUED)
    wrong = [
        x["type"] for each in graph.reviewed_records() for x in each.metadata["rejected_events"]
    ]
    assert wrong == ["Storm"]


def test_reviewed_records_name_no_type_that_the_ontology_has_lost(graph, weather, caplog):
    graph.accept(RESCUED)
    graph.retype(STORM, "Rescue")
    weather.write_text(weather.read_text().replace(":Rescue", ":Relief"))
    records = graph.reviewed_records()
    assert [event.type for each in records for event in each.events] == [None, None]
    assert caplog.text.count("no longer has the type Rescue") == 1


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("accept", ["mention:d1_0-3"], "has no mention"),
        ("reject", ["mention:d9_4-9"], "has no document 'd9'"),
        ("reject", ["storm"], "not a mention's IRI"),
        ("retype", [STORM, "Flod"], "did you mean Flood"),
        ("retype", [STORM], "needs a type"),
        ("add", ["d1", 50, 99, "Flood"], "no text from 50 to 99"),
        ("add", ["d1", 3, 9, "Flood"], "white space"),
        ("undo", [STORM], "no decision"),
    ],
)
def test_a_bad_decision_is_refused(graph, action, arguments, message):
    with pytest.raises(OntokitError, match=message):
        getattr(graph, action)(*arguments)
    assert graph.decisions() == []


def test_a_built_in_supertype_is_no_label(tmp_path):
    graph = EventGraph(tmp_path / "kg")
    graph.load([{"id": "d", "text": "Wed.", "events": [{"start": 0, "end": 3, "type": "Marry"}]}])
    with pytest.raises(OntokitError, match="Life is a supertype"):
        graph.retype("mention:d_0-3", "Life")


def test_offsets_may_come_from_a_table(graph):
    assert graph.add("d1", np.int64(22), np.int32(26), "Flood").trigger == "town"
    with pytest.raises(GraphError, match="whole numbers"):
        graph.add("d1", 22.5, 26, "Flood")
