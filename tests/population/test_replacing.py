"""What a record may do to the document that has its id."""

import gzip
import json
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import EventGraph
from ontokit.corpus import Corpus, Document, Event, Relation
from ontokit.errors import CorpusError, GraphError
from ontokit.graph.loading.merging import with_labels

STORY = "Rebels attacked the town on Monday. They killed nine soldiers and fled to the hills."
OTHER = "Police arrested the mayor of the town on Monday. They seized nine cars."
LABEL = {"start": 7, "end": 15, "type": "Protest"}


@pytest.fixture
def graph(tmp_path):
    return EventGraph(tmp_path / "kg")


@pytest.fixture
def write(tmp_path):
    def run(name, **record):
        (tmp_path / name).write_text(json.dumps({"id": "doc-1", "text": STORY} | record))
        return tmp_path / name

    return run


def only(graph):
    [document] = graph.documents()
    return document


@pytest.mark.parametrize("name", ["jan.jsonl", "feb.jsonl"])
@pytest.mark.parametrize("id", ["doc-1", 7])
@pytest.mark.parametrize("text", [OTHER, "", "Rebels attacked"])
def test_another_text_needs_replace(populator, graph, write, name, id, text):
    populator.populate(write("jan.jsonl", id=id), graph=graph)
    [error] = populator.populate(path := write(name, id=id, text=text), graph=graph).errors
    assert "--replace" in error
    assert "--ids-per-file" in error
    with pytest.raises(CorpusError):
        graph.load(path)
    assert only(graph).text == STORY
    assert populator.populate(path, graph=graph, replace=True).replaced == 1
    assert only(graph).text == text


@pytest.mark.parametrize("name", ["jan.jsonl", "corrected.jsonl"])
@pytest.mark.parametrize(
    "text", [f"Update: {STORY}", STORY.replace("nine", "ten"), f"{STORY} {OTHER}", STORY.upper()]
)
def test_a_revision_replaces_its_document(populator, graph, write, name, text):
    populator.populate(write("jan.jsonl"), graph=graph)
    assert not populator.populate(write(name, text=text), graph=graph).errors
    assert only(graph).text == text


def test_no_article_passes_for_a_revision_of_the_next(shared, graph):
    with gzip.open(shared / "data/articles/corpus.jsonl.gz") as lines:
        texts = [json.loads(next(lines))["text"] for _ in range(201)]
    graph.load({"id": f"d{n}", "text": text} for n, text in enumerate(texts[:-1]))
    with pytest.raises(CorpusError, match=r"\(200\)"):
        graph.load({"id": f"d{n}", "text": text} for n, text in enumerate(texts[1:]))


def test_the_command_line_refuses_and_replaces(cli, write):
    cli("load", write("jan.jsonl"))
    assert "jan.jsonl" in cli("populate", write("feb.jsonl", text=OTHER), status=1).stderr
    assert "1 replaced" in cli("populate", "feb.jsonl", "--replace").stderr
    assert "1 replaced" in cli("load", "jan.jsonl", "--replace").stderr


@pytest.mark.parametrize("events", [[LABEL], []])
def test_labels_outlast_populating_their_text(populator, graph, write, events):
    graph.load(write("labels.jsonl", events=events, desk="war"))
    labels = only(graph).events
    for metadata in {"desk": "war"}, {}, {"outlet": "wire"}:
        assert populator.populate(write("a.jsonl", **metadata), graph=graph).unchanged == 1
        assert only(graph).events == labels
    assert only(graph).metadata == {"desk": "war", "outlet": "wire"}


def test_labels_are_not_dropped_for_a_revised_text_unless_asked(populator, graph, write):
    graph.load(write("labels.jsonl", events=[LABEL]))
    revised = write("a.jsonl", text=f"Update: {STORY}")
    assert "has labels" in populator.populate(revised, graph=graph).errors[0]
    with pytest.raises(CorpusError):
        graph.load(revised)
    assert only(graph).text == STORY
    populator.populate(revised, graph=graph, replace=True)
    assert only(graph).events[0].type == "Attack"


def test_plain_text_that_was_loaded_is_read(populator, graph, write):
    graph.load(write("a.jsonl"), [{"id": "labelled", "text": STORY, "events": [LABEL]}])
    assert populator.populate(write("a.jsonl"), graph=graph).events


def test_a_slice_of_the_graph_changes_nothing(populator, graph, write, tmp_path):
    populator.populate(write("a.jsonl"), graph=graph)
    before = only(graph), graph.info()
    for slice_ in {"types": ["Attack"]}, {"min_confidence": 0.9}:
        graph.export(path := tmp_path / f"{min(slice_)}.jsonl", **slice_)
        graph.load(path)
        assert (only(graph), graph.info()) == before


def test_a_partial_label_replaces_only_the_event_under_it(populator, graph, write):
    populator.populate(write("a.jsonl"), graph=graph)
    before = only(graph)
    graph.load(write("part.jsonl", events=[LABEL], complete=False))
    after = only(graph)
    assert [each.type for each in after.events if each.start == 7] == ["Protest"]
    assert (after.events[1:], after.relations) == (before.events[1:], before.relations)
    assert len(after.events) > 1
    graph.load(write("part.jsonl", events=[LABEL | {"type": "Violence"}], complete=False))
    assert [each.type for each in only(graph).events if each.start == 7] == ["Violence"]


@st.composite
def labelled(draw):
    places = draw(st.lists(st.tuples(st.integers(0, 4), st.sampled_from("AB")), unique=True))
    confidence = draw(st.sampled_from([None, 0.5]))
    events = tuple(
        Event(f"e{n}", at, at + 1, "x", name, confidence=confidence)
        for n, (at, name) in enumerate(sorted(places))
    )
    pairs = pairwise(events)
    links = tuple(Relation(a.id, b.id, "before") for a, b in pairs if draw(st.booleans()))
    return Document("d", "xxxxx", events=events, relations=links)


@given(labelled(), labelled(), st.booleans())
def test_merging_keeps_every_label_and_all_that_the_record_is_silent_on(old, new, same_file):
    merged = with_labels(old, replace(new, complete=False), same_file=same_file)
    found = {(each.start, each.type) for each in merged.events}
    spoken = {each.start for each in new.events}
    assert found >= {(each.start, each.type) for each in new.events}
    assert {each for each in old.events if each.start not in spoken} <= set(merged.events)
    ids = [each.id for each in merged.events]
    assert len(ids) == len(set(ids)) == len(found)
    assert {end for link in merged.relations for end in (link.head, link.tail)} <= set(ids)
    assert with_labels(old, old, same_file=same_file) == old


FOOTER = " ".join(f"Clause {n} of this report is meant for staff alone." for n in range(12))
ROW = "A {} broke out at the {} plant on {} and the whole crew was sent home for the day."


def test_reports_from_one_template_are_not_revisions(graph, write):
    graph.load(write("jan.jsonl", text=(first := f"A fire destroyed the depot. {FOOTER}")))
    with pytest.raises(CorpusError):
        graph.load(write("feb.jsonl", text=f"Thieves stole two trucks. {FOOTER}"))
    assert only(graph).text == first


def test_a_report_with_another_date_and_figure_is_not_a_revision(graph, write):
    graph.load(write("a.jsonl", text=f"We had 3 fires. {FOOTER}", date="2024-01"))
    with pytest.raises(CorpusError):
        graph.load(write("a.jsonl", text=f"We had 5 fires. {FOOTER}", date="2024-02"))


@pytest.mark.parametrize("ids_per_file", [False, True])
def test_row_numbers_start_again_in_an_overwritten_file(graph, write, ids_per_file):
    def load(*words):
        graph.load(Corpus(write("a.jsonl", id=1, text=ROW.format(*words)), **options))

    options = {"ids_per_file": ids_per_file}
    load("fire", "nroth", "Monday")
    load("fire", "north", "Monday")
    with pytest.raises(CorpusError):
        load("strike", "south", "Friday")
    assert only(graph).text == ROW.format("fire", "north", "Monday")


@pytest.mark.parametrize("metadata", [{}, {"desk": "war"}])
def test_only_load_drops_the_labels_of_an_unchanged_text(populator, graph, write, metadata):
    graph.load(write("labels.jsonl", events=[LABEL]))
    populator.populate(plain := write("a.jsonl", **metadata), graph=graph, replace=True)
    assert only(graph).events[0].type == "Protest"
    graph.load(plain, replace=True)
    populator.populate(plain, graph=graph)
    assert only(graph).events[0].type == "Attack"


def test_labels_cost_neither_the_metadata_nor_the_corpus(populator, graph, write):
    populator.populate(corpus := write("a.jsonl", date="2024-01-01", desk="war"), graph=graph)
    graph.load(write("labels.jsonl", events=[LABEL]))
    assert (only(graph).date, only(graph).metadata) == ("2024-01-01", {"desk": "war"})
    with pytest.raises(GraphError, match="was read from it"):
        graph.export(corpus)


@pytest.mark.parametrize("types", [None, ["Protest"]])
@pytest.mark.parametrize("is_reviewed", [False, True])
def test_an_export_does_not_come_back_as_labels(populator, graph, tmp_path, types, is_reviewed):
    records = [{"id": "d", "text": STORY}, {"id": "quiet", "text": "The hat is red."}]
    populator.populate(records, graph=graph)
    before = list(graph.documents()), graph.info()["documents_by_model"]
    if is_reviewed:
        graph.retype("mention:d_7-15", "Protest")
    graph.export(tmp_path / "out.jsonl", types=types and [*types, "Killing"])
    graph.load(tmp_path / "out.jsonl")
    if is_reviewed:
        graph.undo("mention:d_7-15")
    assert (list(graph.documents()), graph.info()["documents_by_model"]) == before


@pytest.mark.parametrize("types", [None, ["Attack"]])
def test_an_old_export_does_not_undo_later_work(populator, graph, write, tmp_path, types):
    populator.populate(write("a.jsonl"), graph=graph)
    graph.export(tmp_path / "old.jsonl", types=types)
    if types:
        populator.populate(write("a.jsonl", text=f"Update: {STORY}"), graph=graph)
    else:
        graph.load(write("labels.jsonl", events=[LABEL]))
    before = only(graph)
    with pytest.raises(CorpusError):
        graph.load(tmp_path / "old.jsonl")
    assert only(graph) == before


def test_a_renamed_corpus_that_was_read_again_is_not_overwritten(populator, graph, write):
    populator.populate(path := write("a.jsonl"), graph=graph)
    populator.populate(path := path.rename(path.with_name("b.jsonl")), graph=graph)
    with pytest.raises(GraphError, match="was read from it"):
        graph.export(path)
