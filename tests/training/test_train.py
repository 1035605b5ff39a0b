import json
import logging
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontokit
from ontokit.corpus import Document, Event
from ontokit.errors import CorpusError, ModelError
from ontokit.model.folder import SHIPPED, Model
from ontokit.training import LearnedOntology, Settings
from ontokit.training.as_examples import examples_win
from ontokit.training.data.holdout import hold_out
from ontokit.training.data.schema import Schema
from ontokit.training.job import Job
from ontokit.training.settings import MINILM

ONTOLOGY = """
@prefix : <urn:example:kitchen#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<urn:example:kitchen> a owl:Ontology ; owl:imports <urn:ontokit:%s> .
:Cooking a owl:Class ; rdfs:subClassOf <urn:ontokit:core#Event> .
:Bake a owl:Class ; rdfs:subClassOf :Cooking .
:Chop a owl:Class ; rdfs:subClassOf :Cooking .
:food a owl:ObjectProperty ; rdfs:subPropertyOf <urn:ontokit:core#role> ; rdfs:domain :Chop .
"""
COOKS = ["Ann", "The cook", "My uncle", "A boy"]
FOODS = ["bread", "onions", "fish", "apples"]


def record(cook, food):
    text = f"{cook} chopped the {food} and baked them."
    events = [
        {"id": name, "start": text.index(word), "end": text.index(word) + len(word), "type": name}
        for word, name in (("chopped", "Chop"), ("baked", "Bake"))
    ]
    start = text.index(food)
    events[0]["arguments"] = [{"role": "Food", "start": start, "end": start + len(food)}]
    links = [{"head": "Chop", "tail": "Bake", "type": "subEventOf"}]
    return {"text": text, "events": events, "relations": links}


RECORDS = [record(cook, food) for cook in COOKS for food in FOODS]
UNSEEN = "Ann chopped the fish and baked the bread."


def kitchen(folder, imports="core"):
    (path := folder / "kitchen.ttl").write_text(ONTOLOGY % imports)
    return path


def found(document):
    return [(event.trigger, event.type) for event in document.events]


def links(document):
    triggers = {event.id: event.trigger for event in document.events}
    return {(triggers[link.head], link.type, triggers[link.tail]) for link in document.relations}


@pytest.fixture(scope="module")
def roberta(tmp_path_factory):
    """A tiny random encoder whose tokenizer counts a space as part of the next word."""
    import torch
    from tokenizers import ByteLevelBPETokenizer, processors
    from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

    folder = tmp_path_factory.mktemp("roberta")
    tokenizer = ByteLevelBPETokenizer()
    texts = [each["text"] for each in RECORDS]
    tokenizer.train_from_iterator(
        texts, 330, show_progress=False, special_tokens=["<s>", "<pad>", "</s>"]
    )
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer._tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    RobertaModel(RobertaConfig(vocab_size=330, num_hidden_layers=1, **shape)).save_pretrained(
        folder
    )
    return Settings(encoder=str(folder), epochs=20, patience=20, learning_rate=2e-3)


def test_going_on_learns_the_new_and_keeps_the_old(tmp_path, caplog):
    ontology = kitchen(tmp_path, "ontoevent")
    # This labels one known type, and so is no evidence against the killing.
    text = "Officers collared the man who killed her."
    arrest = {"text": text, "events": [{"start": 9, "end": 17, "type": "Arrest"}]}
    settings = Settings(epochs=2, as_examples=False)
    folder = ontokit.train(
        [*RECORDS, arrest], output=tmp_path / "m", ontology=ontology, settings=settings
    )
    assert not (folder / "model-examples.jsonl").exists()
    assert "already learned 1 of the 3 labelled types (Arrest)" in caplog.text
    old, new = ontokit.Populator(), ontokit.Populator(model=folder)
    cooked = new.extract(UNSEEN)
    assert found(cooked) == [("chopped", "Chop"), ("baked", "Bake")]
    assert found(new.extract(text)) == [("collared", "Arrest"), ("killed", "Killing")]
    assert ("chopped", "subEventOf", "baked") in links(cooked)
    chopped, baked = ({(each.role, each.text) for each in e.arguments} for e in cooked.events)
    assert chopped >= {("agent", "Ann"), ("food", "fish")}
    assert "food" not in dict(baked)

    news = "Rebels attacked the town and killed ten people. Police later arrested their leader."
    before, after = old.extract(news), new.extract(news)
    assert len(before.events) >= 3
    assert found(after) == found(before)
    assert [event.realis for event in after.events] == [event.realis for event in before.events]
    assert links(before) & links(after)
    assert {(each.role, each.text) for each in after.events[0].arguments} == {
        ("agent", "Rebels"),
        ("patient", "the town"),
    }
    assert Model(folder).config.training["started_from"] == Model().digest
    for name in ("maven", "news"):
        assert found(ontokit.Populator(name, folder).extract(news)) == found(
            ontokit.Populator(name).extract(news)
        )
    lexicon, shipped = Model(folder).lexicon(), Model().lexicon()
    assert (lexicon.keys == shipped.keys).all()
    assert (lexicon.counts == shipped.counts).all()


def test_few_records_teach_types_as_examples_and_links_by_training(tmp_path):
    ontology = kitchen(tmp_path, "ontoevent")
    records = [d | {"events": [e | {"arguments": None} for e in d["events"]]} for d in RECORDS]
    # The paper's method would move every prototype, if it were not kept from the types.
    settings = Settings.paper(epochs=1, consistency=Settings.consistency)
    folder = ontokit.train(
        records, output=tmp_path / "m", ontology=ontology, model=SHIPPED, settings=settings
    )
    trained, rival = ontokit.Populator(model=folder), ontokit.Populator(ontology, examples=records)
    text = f"{UNSEEN} Rebels attacked the town."
    ours, theirs = trained.extract(text), rival.extract(text)
    assert found(ours) == found(theirs)
    assert [each.confidence for each in ours.events] == pytest.approx(
        [each.confidence for each in theirs.events], abs=0.002
    )
    assert ("chopped", "subEventOf", "baked") in links(ours) - links(theirs)
    assert [each.arguments for each in ours.events] == [each.arguments for each in theirs.events]


def test_a_model_holds_no_more_of_its_examples_than_teaches_types(tmp_path, caplog):
    private = {"title": "Hush-hush", "url": "https://example.org/hush-hush", "author": "Hush-hush"}
    records = [
        private | {"id": f"hush-hush-{n}", "text": each["text"], "events": [each["events"][1]]}
        for n, each in enumerate(RECORDS)
    ]
    ontology = kitchen(tmp_path)
    expected = ontokit.Populator(ontology, examples=records).extract(UNSEEN)
    unlabelled = {"text": "Hush-hush, said the cook.", "complete": False}
    ontokit.train([*records, unlabelled], output=tmp_path / "m", ontology=ontology)
    assert "examples.jsonl holds their text" in caplog.text
    ontology.unlink()
    folder = (tmp_path / "m").rename(tmp_path / "moved")
    assert not any(b"hush-hush" in each.read_bytes().lower() for each in folder.iterdir())
    assert ontokit.Populator(model=folder).extract(UNSEEN) == expected
    news = "Rebels attacked the town."
    served, shipped = (ontokit.Populator("news", model).extract(news) for model in (folder, None))
    assert served == shipped

    chop = {"text": "We chopped wood.", "events": [{"start": 3, "end": 10, "type": "Chop"}]}
    further = ontokit.train([chop], output=tmp_path / "further", model=folder)
    assert len((further / "model-examples.jsonl").read_text().splitlines()) == len(records) + 1
    assert ("baked", "Bake") in found(ontokit.Populator(model=further).extract(UNSEEN))
    (further / "model-examples.jsonl").unlink()
    with pytest.raises(ModelError, match=r"lacks its file model-examples\.jsonl"):
        ontokit.Populator(model=further)


def test_examples_win_only_if_they_score_higher_on_dev(tmp_path):
    ontologies = [ontokit.Ontology.load(kitchen(tmp_path))]
    coined = json.loads(json.dumps(RECORDS).replace("chopped", "zorched"))
    (records,) = Schema(ontologies).checked([coined])
    # The shipped model stands for a trained one. It knows the two types by their names alone.
    assert examples_win(SHIPPED, SHIPPED, ontologies, records[:8], dev=records[8:])
    unchopped = [replace(each, events=each.events[1:], relations=()) for each in records[8:]]
    assert not examples_win(SHIPPED, SHIPPED, ontologies, records[:8], dev=unchopped)


def test_an_interrupted_run_resumes_and_gives_the_same_model(tmp_path, roberta, caplog):
    class Interrupt(logging.Handler):
        def emit(self, record):
            if "epoch 8/" in record.getMessage():
                raise KeyboardInterrupt

    def run(name):
        return ontokit.train(
            RECORDS, output=tmp_path / name, ontology=kitchen(tmp_path), settings=roberta
        )

    caplog.set_level(logging.INFO, "ontokit")
    logging.getLogger("ontokit").addHandler(handler := Interrupt())
    try:
        with pytest.raises(KeyboardInterrupt):
            run("resumed")
    finally:
        logging.getLogger("ontokit").removeHandler(handler)
    with pytest.raises(ModelError, match="has not finished"):
        Model(tmp_path / "resumed")
    resumed, straight = run("resumed"), run("straight")
    assert "stopped; the same command" in caplog.text
    assert "resuming after epoch 8" in caplog.text
    assert (resumed / "weights.safetensors").read_bytes() == (
        straight / "weights.safetensors"
    ).read_bytes()
    assert not (resumed / ".training").exists()

    # The folder needs neither the ontology's file nor its own place.
    (tmp_path / "kitchen.ttl").unlink()
    populator = ontokit.Populator(model=resumed.rename(tmp_path / "moved"))
    assert found(populator.extract(RECORDS[0]["text"])) == [("chopped", "Chop"), ("baked", "Bake")]


def test_a_model_learns_from_teachers_on_labelled_and_unlabelled_text(tmp_path, roberta):
    settings = replace(roberta, teachers=2, teacher_epochs=roberta.epochs)
    records = [*RECORDS, {"text": UNSEEN, "complete": False}]
    model = ontokit.train(
        records, output=tmp_path / "m", ontology=kitchen(tmp_path), settings=settings
    )
    read = ontokit.Populator(model=model).extract(RECORDS[0]["text"])
    assert found(read) == [("chopped", "Chop"), ("baked", "Bake")]


def test_the_papers_method_saves_what_it_learned_by_name(cli, tmp_path, roberta):
    def write(name, records):
        (tmp_path / name).write_text("".join(json.dumps(each) + "\n" for each in records))
        return name

    records = [d | {"events": [e | {"arguments": None} for e in d["events"]]} for d in RECORDS]
    unlabelled = {"text": f"{UNSEEN} {UNSEEN}", "complete": False}
    (tmp_path / "s.toml").write_text("learning_rate = 2e-3\nkeep = 0.9\nconsistency = 1")
    options = "--encoder", roberta.encoder, "--settings", "s.toml", "--epochs", "2"
    train, dev = write("t.jsonl", [*records, unlabelled]), write("d.jsonl", records[:2])
    named = "--ontology", kitchen(tmp_path), "--dev", dev, "-o", "m"
    said = cli("train", train, "--paper", *options, *named).stderr
    assert re.search(r"epoch 2/2: .*triggers [\d.]+.*ontology [\d.]+", said)
    assert "2 of the 2 dev records have the text of a training record" in said
    assert "already learned" not in said

    training = Model(tmp_path / "m").config.training
    assert training["started_from"] is None
    assert training["settings"].items() >= {"rules": "matrix", "keep": 0.9, "epochs": 2}.items()
    learned = LearnedOntology(tmp_path / "m")
    first, last = learned.losses
    assert first.keys() == {"triggers", "links", "ontology", "type rules", "consistency"}
    assert last["ontology"] < first["ontology"]
    assert learned.truth("Bake", "subSuper", "Cooking") > 0.5
    assert learned.truth("Bake", "subSuper", "Chop") < 0.5
    assert (learned.prototype("bake") @ learned.matrix("coSuper")).shape == (256,)
    with pytest.raises(ModelError, match="did you mean Bake"):
        learned.prototype("Bakee")


def test_training_stops_when_dev_stops_improving(tmp_path, roberta, caplog):
    from ontokit.training.trainer import Trainer

    caplog.set_level(logging.INFO, "ontokit")
    schema = Schema([ontokit.Ontology.load(kitchen(tmp_path))])
    records = schema.read([RECORDS])
    _, config = Trainer(schema, records, records, replace(roberta, epochs=40, patience=4)).run(
        tmp_path
    )
    scores = [float(score) for score in re.findall(r"([\d.]+) on dev", caplog.text)]
    assert len(scores) == scores.index(max(scores)) + 5 < 40
    assert config.training["dev"]["inventory 1"] == 100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"type": "Bakee"}, "no event type 'Bakee'; did you mean Bake?"),
        ({"start": 0, "end": 7, "trigger": "chopped"}, "not 'chopped', which is at 4-11"),
    ],
)
def test_a_bad_label_is_reported_with_its_line_and_a_fix(tmp_path, change, message):
    bad = record("Bob", "nuts")
    bad["events"][0] |= change
    (path := tmp_path / "train.jsonl").write_text(f"{json.dumps(RECORDS[0])}\n{json.dumps(bad)}\n")
    with pytest.raises(CorpusError, match=rf"train\.jsonl:2: .*{re.escape(message)}"):
        ontokit.train(path, output=tmp_path / "m", ontology=kitchen(tmp_path))
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize(
    ("setting", "arguments", "message"),
    [
        ("epoch = 3", [], "did you mean epochs?"),
        ("batch_size = 0", [], "batch_size must be above 0"),
        ("teachers = 2", [], "need an encoder"),
        ("", ["--model", SHIPPED, "--encoder", "x"], "not both"),
        ("", ["--glove", "x"], "--method nugget"),
        ("", ["--paper", "--model", SHIPPED], "takes no --model"),
        ("keep = 2", ["--paper"], "between 0 and 1"),
        ("", [], "no typed events"),
    ],
)
def test_the_command_says_what_is_wrong(cli, tmp_path, setting, arguments, message):
    (tmp_path / "s.toml").write_text(setting)
    (tmp_path / "t.jsonl").write_text('{"text": "Nothing is labelled."}')
    assert (
        message
        in cli("train", "t.jsonl", "-o", "m", "--settings", "s.toml", *arguments, status=1).stderr
    )


def test_the_papers_method_starts_afresh_unless_a_model_is_named(tmp_path, monkeypatch):
    jobs = []
    monkeypatch.setattr(Job, "run", lambda job, _: jobs.append(job))
    options = {"output": tmp_path / "m", "ontology": kitchen(tmp_path)}
    for model in None, SHIPPED:
        ontokit.train(RECORDS, model=model, settings=Settings.paper(), **options)
    fresh, named = jobs
    assert (fresh.start, fresh.settings.encoder) == (None, MINILM)
    assert (named.start.digest, named.settings.encoder) == (Model().digest, None)


def test_the_model_to_go_on_from_is_never_overwritten():
    with pytest.raises(ModelError, match="elsewhere"):
        ontokit.train([], output=SHIPPED)


@given(st.lists(st.text("aaaaabbbc", max_size=8), min_size=60, max_size=200), st.integers(0, 9))
def test_holding_out_splits_the_records_and_starves_no_type(labels, seed):
    documents = [
        Document(str(n), "x", events=tuple(Event("e", 0, 1, "x", name) for name in names))
        for n, names in enumerate(labels)
    ]
    (train,), dev = hold_out([documents], seed)
    held = dev[0] if dev else []
    assert sorted(train + held, key=lambda d: int(d.id)) == documents
    for name in "abc":
        kept, lost = (sum(e.type == name for d in part for e in d.events) for part in (train, held))
        assert kept >= 2 * lost
    assert bool(held) or sum(map(len, labels)) < 300


def test_a_built_in_supertype_is_no_label(tmp_path):
    wed = {"text": "Wed.", "events": [{"start": 0, "end": 3, "type": "Life"}]}
    with pytest.raises(CorpusError, match="Life is a supertype"):
        ontokit.train([wed], output=tmp_path / "m")
