"""A graph remembers its ontology, model and examples, until another is chosen."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ontokit import EventGraph, Populator
from ontokit.errors import GraphError
from ontokit.model.folder import SHIPPED
from ontokit.web.trial import Trial

TUTORIAL = Path(__file__).parents[2] / "examples" / "tutorial"


@pytest.fixture
def project(tmp_path):
    folder = shutil.copytree(TUTORIAL, tmp_path / "project")
    model = shutil.copytree(SHIPPED, folder / "model")
    config = json.loads((model / "model.json").read_bytes())
    (model / "model.json").write_text(json.dumps(config | {"window": 96}))
    populator = Populator(folder / "business.ttl", model, examples=folder / "outages.jsonl")
    populator.populate(folder / "news.jsonl", graph=folder / "kg")
    return folder


def state(folder):
    graph = EventGraph(folder / "kg")
    return graph.ontology.name, graph.info()["documents_by_model"], list(graph.documents())


def test_both_interfaces_and_try_read_as_the_graph_was_read(project, cli):
    before = state(project)
    folder = project.rename(project.with_name("renamed"))
    graph = EventGraph(folder / "kg")
    assert "4 already there" in cli("populate", folder / "news.jsonl", "--graph", graph.path).stderr
    assert Populator().populate(folder / "news.jsonl", graph=graph).unchanged == 4
    assert state(folder) == before
    found, model, warnings = Trial(graph).read(before[2][0].text, before[1])
    # A text that is tried has no date.
    undated = tuple(replace(each, time=None, time_basis=None) for each in before[2][0].events)
    assert (found.events, [model], warnings) == (undated, list(before[1]), [])


def test_only_an_explicit_choice_changes_one(project, cli):
    def populate(*options):
        cli("populate", project / "news.jsonl", "--graph", project / "kg", *options)
        [model] = state(project)[1]
        return model.split("-")[1:]

    [first] = state(project)[1]
    without_examples = populate("--no-examples")
    assert without_examples[0] == first.split("-")[1]
    assert without_examples[1] != first.split("-")[2]
    assert not list(project.glob("kg/examples/*"))
    assert populate() == without_examples
    assert populate("--model", "default")[0] == Populator().model_id.split("-")[1]


def test_examples_follow_their_file_and_outlast_it(project):
    file = project / "outages.jsonl"
    file.write_text("".join(file.read_text().splitlines(True)[:2]))
    assert Populator().populate(project / "news.jsonl", graph=project / "kg").documents == 4
    file.unlink()
    assert Populator().populate(project / "news.jsonl", graph=project / "kg").unchanged == 4


def test_a_model_that_is_gone_is_not_replaced_by_ours(project):
    shutil.rmtree(project / "model")
    with pytest.raises(GraphError, match="--model"):
        Populator().populate(project / "news.jsonl", graph=project / "kg")


def test_an_export_spares_the_examples_unless_it_wrote_them(project):
    graph = EventGraph(project / "kg")
    for reviewed in False, True:
        with pytest.raises(GraphError, match="examples are read from it"):
            graph.export(project / "outages.jsonl", reviewed=reviewed)
    for row in graph.query("SELECT ?m { ?m a ok:EventMention } LIMIT 2"):
        graph.accept(row["m"])
        graph.export(project / "reviewed.jsonl", reviewed=True)
        Populator(examples=project / "reviewed.jsonl", graph=graph).populate(graph=graph)


def test_a_reading_of_format_1_stays_until_a_choice_is_made(tmp_path, caplog):
    stored = Path(__file__).parents[1] / "graph" / "format_1"
    graph = EventGraph(shutil.copytree(stored, tmp_path / "kg"))
    before = list(graph.documents())
    assert Populator().populate(before, graph=graph).unchanged == 2
    assert list(graph.documents()) == before
    assert "--no-examples" in caplog.text
    assert Populator(examples=[]).populate(before, graph=graph).documents == 2


def test_examples_that_are_written_anew_in_their_file_are_followed(project):
    record = {"text": "Downtime hurt.", "events": [{"start": 0, "end": 8, "type": "Disruption"}]}
    (project / "outages.jsonl").write_text(json.dumps(record))
    assert Populator().populate(project / "news.jsonl", graph=project / "kg").documents == 4


def test_a_populator_made_for_a_graph_finds_it_unchanged_and_writes_nothing(project, monkeypatch):
    def files():
        found = (x for x in project.rglob("*") if x.is_file() and x.parent.name != "locks")
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in found}

    monkeypatch.chdir(project.parent)
    before = files()
    assert Populator(graph=project / "kg").populate(project / "news.jsonl").unchanged == 4
    assert files() == before


class Doubt:
    id = "doubt"

    def apply(self, document):
        return replace(document, events=tuple(replace(e, realis="other") for e in document.events))


def test_what_a_stage_found_stays_until_other_stages_are_chosen(tmp_path, populator, stories):
    graph = EventGraph(tmp_path / "kg")
    Populator(stages=[Doubt()]).populate(stories(2), graph=graph)
    assert populator.populate(stories(2), graph=graph).unchanged == 2
    assert not graph.query("ASK { ?m ok:realis 'actual' }")
    assert Populator(stages=[]).populate(stories(2), graph=graph).documents == 2
    assert graph.query("ASK { ?m ok:realis 'actual' }")
