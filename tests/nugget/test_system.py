import json
import logging
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from safetensors.numpy import load_file

import ontokit
from ontokit import Populator, evaluate, nugget
from ontokit.errors import ModelError, OntokitError
from ontokit.model.folder import SHIPPED


@pytest.fixture(scope="module")
def populator(model):
    return Populator(model=model)


@pytest.fixture
def copy(model, tmp_path):
    return shutil.copytree(model, tmp_path / "copy")


def found(populator, text):
    return [(each.trigger, each.type, each.realis) for each in populator.extract(text).events]


def test_it_learns_triggers_types_and_realis(model, unseen):
    report = evaluate(unseen, model=model, tac=True)
    assert report.micro["mention_type+realis_status"].f1 == 100
    assert evaluate(unseen, model=model, given_triggers=True).realis["all"].f1 == 100


def test_offsets_count_from_the_start_of_the_document(populator):
    text = "  The guards thanked the 😀.\r\n\r\nThe rebels may set  upon the farmers. "
    [event] = populator.extract(text).events
    assert text[event.start : event.end] == event.trigger == "set  upon"
    assert text[slice(*event.sentence)] == "The rebels may set  upon the farmers."


@pytest.mark.parametrize("text", ["", " \n", ".", "\0\u200b"])
def test_a_text_without_words_has_no_events(populator, text):
    assert found(populator, text) == []


def test_a_trigger_gets_the_types_that_it_had_together(populator):
    assert found(populator, "The rebels murdered the guards.") == [
        ("murdered", "Attack", "actual"),
        ("murdered", "Killing", "actual"),
    ]


def test_seeds_are_trusted_only_where_dev_shows_them_more_precise(populator):
    trusted = populator.detector.ensemble.rules.trusted
    assert "Marry" in trusted
    assert "Arrest" not in trusted
    assert found(populator, "The guards may marry the sailors.") == [("marry", "Marry", "other")]


def test_a_result_does_not_depend_on_other_documents(populator, unseen):
    assert list(populator.read(unseen))[5] == next(populator.read(unseen[5:6]))


def test_under_another_ontology_it_finds_only_that_ones_types(model, tmp_path):
    (path := tmp_path / "one.nt").write_text(
        "<urn:x#killing> <http://www.w3.org/2000/01/rdf-schema#subClassOf> "
        "<urn:ontokit:core#Event> ."
    )
    text = "The rebels murdered the guards. The guards arrested the rebels."
    assert found(Populator(path, model), text) == [("murdered", "killing", "actual")]


def test_the_folder_holds_only_json_rdf_and_arrays(model):
    files = [path for path in model.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".json", ".nt", ".safetensors"}
    assert all(load_file(path) for path in files if path.suffix == ".safetensors")
    assert str(model.parent) not in (model / "model.json").read_text()


def test_training_again_does_only_what_is_missing(records, job, model, copy, caplog):
    (copy / "model.json").unlink()
    next(copy.glob("*/realis-cnn.safetensors")).unlink()
    with caplog.at_level(logging.INFO, "ontokit"):
        ontokit.train(records, output=copy, method="nugget", **job)
    assert [m for m in caplog.messages if "member" in m] == ["training the realis member cnn"]
    assert (copy / "model.json").read_text() == (model / "model.json").read_text()


def test_an_ontoed_model_joins_every_stage(records, job, copy):
    settings = replace(job["settings"], ontoed=str(SHIPPED))
    nugget.train(records, output=copy, **job | {"settings": settings})
    ensemble = Populator(model=copy).detector.ensemble
    assert all(weights["ontoed"] > 0 for weights in ensemble.rules.weights.values())

    from ontokit.corpus import Document
    from ontokit.nugget.tagging import tag

    weights = {stage: {"ontoed": 1.0} for stage in ensemble.members}
    alone = replace(ensemble, rules=replace(ensemble.rules, weights=weights, threshold=0.5))
    events = alone.events(
        tag(Document("d", "It's cold. Then well-armed rebels attacked the town."))
    )
    assert [(e.trigger, e.type, e.realis) for e in events] == [("attacked", "Attack", "actual")]


def test_the_commands_train_and_populate_with_no_dev_realis_or_glove(cli, tmp_path, records, job):
    bare = [r | {"events": [e | {"realis": None} for e in r["events"]]} for r in records]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, bare)))
    options = "--method", "nugget", "--ontology", job["ontology"], "--epochs", 1
    cli("train", "a.jsonl", "-o", "model", *options)
    cli("populate", "a.jsonl", "--model", "model")
    cli("export", "found.tbf")
    report = evaluate(bare, predictions=tmp_path / "found.tbf")
    assert report.micro["mention_type"].f1 > 90


def test_a_damaged_or_newer_model_is_refused(copy):
    (crf := next(copy.glob("*/trigger-crf.safetensors"))).write_bytes(crf.read_bytes()[:-9])
    with pytest.raises(ModelError, match=r"trigger-crf.*damaged"):
        Populator(model=copy)
    (copy / "model.json").write_text('{"method": "nugget", "format": 2}')
    with pytest.raises(ModelError, match="has format 2"):
        Populator(model=copy)


def test_it_overwrites_no_other_model(records, job, tmp_path):
    (tmp_path / "model.json").write_text('{"format": 1}')
    with pytest.raises(ModelError, match="no nugget model's"):
        nugget.train(records, output=tmp_path, **job)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"events": [{"start": 0, "end": 3, "type": "Atack"}]}, "record 1: .*did you mean Attack"),
        ({"complete": False}, "complete records with typed events"),
    ],
)
def test_records_that_cannot_teach_are_refused(records, job, tmp_path, change, message):
    with pytest.raises(OntokitError, match=message):
        nugget.train([records[0] | change], output=tmp_path / "model", **job)
    assert not (tmp_path / "model").exists()


def test_the_default_model_imports_none_of_it():
    script = (
        "import sys, ontokit; ontokit.Populator().extract('They attacked.');"
        "print({'ontokit.nugget', 'spacy', 'sklearn', 'torch'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
