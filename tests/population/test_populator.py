import json
import os
import subprocess
import sys
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import EventGraph, Populator
from ontokit.corpus import Document, Event, read_corpus
from ontokit.corpus.plain_text import PlainText
from ontokit.errors import ModelError
from ontokit.population import pipeline, sections

ENDING = "The army attacked the town."


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def files(folder):
    return {path: path.read_bytes() for path in (folder / "journal").iterdir()}


def test_a_document_gives_the_same_alone_as_in_any_corpus(populator, shared):
    articles = list(islice(read_corpus(shared / "data/articles/corpus.jsonl.gz"), 40))
    together = list(populator.read(articles))
    assert sum(bool(document.events) for document in together) > 30
    assert any(document.relations for document in together)
    assert [each for one in articles[:12] for each in populator.read([one])] == together[:12]
    assert list(populator.read(articles[::-2])) == together[::-2]


def test_an_endless_corpus_is_read_only_a_little_ahead(populator, monkeypatch):
    monkeypatch.setattr(pipeline, "CHUNK_DOCUMENTS", 5)
    numbers = count()
    results = populator.read({"id": f"d{n}", "text": ENDING} for n in numbers)
    assert [each.id for each in islice(results, 12)] == [f"d{n}" for n in range(12)]
    results.close()
    assert next(numbers) < 60


def test_a_bad_record_costs_only_itself(cli, tmp_path, stories):
    first, second = map(json.dumps, stories(2))
    (tmp_path / "a.jsonl").write_text(f'{first}\n{{"id": "x", "text": \n{second}\n')
    assert "a.jsonl:2" in cli("populate", "a.jsonl", status=1).stderr
    assert [each.id for each in EventGraph(tmp_path / "kg").documents()] == ["d0", "d1"]


def test_a_rerun_changes_nothing_and_an_edit_replaces_one_document(
    populator, stories, tmp_path, caplog
):
    records, graph = stories(5), EventGraph(tmp_path / "kg")
    first = populator.populate(records, graph=graph)
    assert (first.documents, first.events) == (5, graph.info()["events"])
    before = files(graph.path)
    again = populator.populate(records, graph=graph)
    assert (again.documents, again.unchanged, files(graph.path)) == (0, 5, before)

    records[2]["text"] += f" {ENDING}"
    edited = populator.populate(records, graph=graph)
    assert (edited.documents, edited.unchanged, edited.replaced) == (1, 4, 1)
    assert "'d2'" in caplog.text
    assert sorted(graph.documents(), key=lambda each: each.id) == list(populator.read(records))


def test_row_numbers_of_another_file_replace_nothing(populator, tmp_path):
    january = write(tmp_path / "jan.jsonl", [{"id": 7, "text": ENDING}])
    february = write(tmp_path / "feb.jsonl", [{"id": 7, "text": "It rained."}])
    populator.populate(january, graph=tmp_path / "kg")
    [error] = populator.populate(february, graph=tmp_path / "kg").errors
    assert "jan.jsonl" in error
    assert [each.text for each in EventGraph(tmp_path / "kg").documents()] == [ENDING]


def test_a_sentence_of_many_windows_is_read_to_its_end(populator):
    text = "the army attacked the town and " * 150 + "police arrested the mayor."
    triggers = [event.trigger for event in populator.extract(text).events]
    assert triggers.count("attacked") == 150
    assert triggers[-1] == "arrested"


def test_texts_without_words_are_kept(populator):
    records = [{"id": "a", "text": "\u200b ..."}, {"id": "b", "text": ENDING}]
    assert [bool(each.events) for each in populator.read(records)] == [False, True]


def test_sections_change_no_event_of_a_long_document(populator, stories, monkeypatch):
    text = " ".join(record["text"] for record in stories(12))
    records = [*stories(1), {"id": "long", "text": text, "date": "2024", "desk": "war"}]
    whole = list(populator.read(records))[1]
    monkeypatch.setattr(sections, "SECTION", 400)
    monkeypatch.setattr(pipeline, "CHUNK_CHARACTERS", 600)
    short, parted = populator.read(records)
    assert (parted.text, parted.date, parted.metadata) == (text, "2024", {"desk": "war"})
    assert (short.id, parted.events) == ("d0", whole.events)
    starts = {event.id: event.start for event in parted.events}
    assert max(starts[link.head] for link in parted.relations) > len(text) / 2
    assert all(abs(starts[link.head] - starts[link.tail]) < 400 for link in parted.relations)


@given(st.lists(st.sampled_from(["It fell. ", "word ", "x" * 30, "\r\n", " ", "😀", '"'])))
def test_any_text_is_cut_within_the_limit_and_joins_up_again(parts):
    document = Document("d", "".join(parts), title="t")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sections, "SECTION", 20)
        cut = list(sections.cut(document))
    assert max(len(PlainText(each.text).text.strip()) for each in cut) <= 20
    assert sections.join(cut) == document


def test_annotating_keeps_the_given_triggers(populator):
    [done] = populator.annotate([Document("d", ENDING, events=(Event("x", 22, 26, "town"),))])
    assert [(each.id, each.trigger, bool(each.realis)) for each in done.events] == [
        ("x", "town", True)
    ]


def test_a_model_of_an_unknown_method_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"method": "os"}')
    with pytest.raises(ModelError, match="unknown method 'os'"):
        Populator(model=tmp_path)


def test_populating_needs_no_torch_and_sends_no_telemetry(tmp_path):
    script = f"""
import os, sys, ontokit.population
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1" and "onnxruntime" not in sys.modules
assert ontokit.Populator().populate([{{"text": {ENDING!r}}}]).events
assert not {{"torch", "transformers", "ray", "rdflib"}} & sys.modules.keys()
"""
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)


def test_a_stage_runs_once_on_each_whole_document(
    populator, stories, counting, tmp_path, monkeypatch
):
    monkeypatch.setattr(sections, "SECTION", 400)
    long = " ".join(each["text"] for each in stories(12))
    records, graph = [*stories(2), {"id": "long", "text": long}], EventGraph(tmp_path / "kg")
    expected = list(map(counting().apply, populator.read(records)))
    assert all(each.events for each in expected)
    staged = Populator(stages=[counting()])
    assert staged.extract(long).events == expected[-1].events
    assert list(staged.read(records)) == expected

    populator.populate(records, graph=graph)
    assert staged.populate(records, graph=graph).documents == 3  # Its id is part of the model's.
    assert staged.populate(records, graph=graph).unchanged == 3
    assert list(graph.documents()) == expected
    assert graph.info()["documents_by_model"] == {f"{populator.model_id}+counts": 3}
