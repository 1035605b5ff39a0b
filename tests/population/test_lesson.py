"""Applying a review to the documents that no one reviewed."""

import json

import pytest

from ontokit import EventGraph, OntokitError, Populator
from ontokit.population.lesson import Lesson

ONTOLOGY = """
@prefix : <http://example.org/plant#> . @prefix ok: <urn:ontokit:core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://example.org/plant> a owl:Ontology ; owl:imports <urn:ontokit:core> .
:Attack a owl:Class ; rdfs:subClassOf ok:Event .
:Code7 a owl:Class ; rdfs:subClassOf ok:Event .
"""
TEXTS = {
    "a": "Police whistled at the thief on Monday.",
    "b": "Officers whistled at two men at the airport.",
    "c": "Detectives whistled at the suspect after rebels attacked the town.",
}


def write(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def example(text):
    return {"id": text, "text": text, "events": [{"start": 5, "end": 12, "type": "Attack"}]}


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesson")
    (folder / "plant.ttl").write_text(ONTOLOGY)
    corpus = write(folder / "news.jsonl", ({"id": k, "text": v, "n": 1} for k, v in TEXTS.items()))
    own = write(folder / "own.jsonl", [example("They stormed the fort.")])
    graph = EventGraph(folder / "kg")
    Populator(folder / "plant.ttl", examples=own, links=False).populate(corpus, graph=graph)
    graph.load([{"id": "labelled", "text": TEXTS["a"], "events": []}])
    graph.add("a", 7, 15, "Code7")
    graph.add("b", 9, 17, "Code7")
    return graph, corpus, own


def triggers(graph, name):
    return [each.trigger for each in graph.document(name).events]


def test_a_lesson_does_what_its_preview_says_and_is_remembered(taught):
    graph, corpus, own = taught
    lesson = Lesson(graph)
    [change] = lesson.changes()
    assert (change.document, change.trigger, change.before) == ("c", "whistled", ())
    assert (lesson.documents, triggers(graph, "c")) == (3, ["attacked"])
    summary = lesson.apply()
    assert (summary.documents, summary.replaced, summary.links) == (3, 0, 0)
    assert graph.document("c").events[0].type == change.after[0] == "Code7"
    assert triggers(graph, "labelled") == []
    assert Populator(graph=graph, links=False).populate(corpus).unchanged == 3
    # The documents still come from their file, so another file cannot replace them.
    other = write(corpus.with_name("other.jsonl"), [{"id": "c", "text": "Rain fell."}])
    assert "news.jsonl" in Populator(graph=graph, links=False).populate(other).errors[0]

    # The user's own examples are still followed, and a removed document leaves the lesson.
    write(own, map(example, ["They stormed the fort.", "They shelled the port."]))
    graph.remove("a")
    examples, _ = graph.reading_settings.examples()
    assert [each.text for each in examples][1:] == ["They shelled the port.", TEXTS["b"]]
    assert not any(b"thief on" in path.read_bytes() for path in graph.path.glob("examples/*"))
    graph.reading_settings.keep_examples([], None)
    assert graph.reading_settings.examples() == ([], None)


@pytest.mark.parametrize("others", [[], ["Attack"]])
def test_a_reviewed_type_that_the_ontology_has_lost_is_one_warning(tmp_path, caplog, others):
    (ontology := tmp_path / "plant.ttl").write_text(ONTOLOGY)
    graph = EventGraph(tmp_path / "kg")
    graph.load([{"id": k, "text": v, "events": []} for k, v in TEXTS.items()], ontology=ontology)
    graph.add("a", 7, 15, "Code7")
    graph.add("b", 9, 17, "Code7")
    graph.reject("mention:b_9-17")
    for name in others:
        graph.add("c", 48, 56, name)
    graph.export(reviewed := tmp_path / "reviewed.jsonl", reviewed=True)
    ontology.write_text(ONTOLOGY.replace(":Code7", ":Arrest"))
    found = Populator(ontology, examples=reviewed, links=False).extract(TEXTS["c"])
    assert "Attack" in [each.type for each in found.events]
    assert caplog.text.count("no longer has the type Code7") == 1
    # In a record of the user's own, it may be a misprint.
    own = {
        **example("They stormed the fort."),
        "events": [{"start": 5, "end": 12, "type": "Code7"}],
    }
    with pytest.raises(OntokitError, match="Code7"):
        Populator(ontology, examples=[own])
