import json
import re
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from ontokit import Ontology, Populator
from ontokit.corpus import Document, read_corpus
from ontokit.errors import ModelError
from ontokit.model.encoding import encode
from ontokit.model.folder import Model
from ontokit.model.pieces import Pieces
from ontokit.stems import stems
from ontokit.training.settings import MINILM, Settings

MAVEN = Ontology.load("maven")


@pytest.fixture
def recipe(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "recipe")
    return import_module


def test_the_recipes_settings_are_those_of_the_shipped_model(recipe):
    train, recorded = recipe("train"), Model().config.training
    settings = [train.FIRST_PHASE, train.ON_NEWS, train.ON_CONTRASTS]
    stated = json.loads(json.dumps(list(map(vars, settings))))
    for each in stated:
        del each["role_epochs"]  # These phases have no roles.
    # A setting that the model does not record was not in use.
    switches = ("afresh", "as_examples", "descriptions", "consistency", "balance", "lifting")
    used = [recorded["first_phase"]["settings"], *recorded["rounds"]]
    assert [dict.fromkeys(switches, 0) | each for each in used] == stated
    assert Model().config.roles == recipe("role_head").THRESHOLDS
    assert Model().config.link_thresholds.items() >= recipe("causes").THRESHOLDS.items()
    assert Model().config.crowding == recipe("causes").CROWDING


def test_the_recipe_labels_every_type_and_has_no_test_text(shared, recipe):
    corpora, labels, data = recipe("corpora"), recipe("news.labels"), shared / "data"
    second = [d for source in corpora.news_training(data) + corpora.contrasts(data) for d in source]
    first = [d for source in corpora.training(data) for d in source]
    types = {event.type for d in second for event in d.events} - {None}
    maven, ontoevent, news = (set(each.types) for each in Model().config.inventories)
    assert types - maven == ontoevent | news
    assert {corpora.column_name("maven", e.type) for d in first for e in d.events if e.type} > maven

    held_out = [d for split in ("dev", "test") for d in labels.documents(data, split, "news")]
    assert {recipe("news.splits").split_of(d.date) for d in held_out} == {"dev", "test"}
    tested = {d.text for d in (*read_corpus(data / "maven/test.jsonl.gz"), *held_out)}
    assert not [d.text for d in first + second if d.text in tested and len(d.text) > 40]
    cases = (Path(__file__).parents[1] / "benchmarks" / "senses.txt").read_text("utf-8")
    senses = {re.sub(r"^.*?: |[][]", "", line) for line in cases.splitlines()}
    assert senses.isdisjoint(d.text for d in second)


def test_the_second_phase_makes_a_model_that_serves_each_ontology(recipe, tmp_path):
    adaptation, corpora, first = recipe("adaptation"), recipe("corpora"), Model().serving(MAVEN)
    labels = recipe("news.labels")
    written = corpora.as_columns(
        [labels.documents(tmp_path, "written", name) for name in labels.ONTOLOGIES]
    )
    one_of_each = list({event.type: d for d in written for event in d.events}.values())
    rounds = [adaptation.Round([one_of_each], Settings(epochs=1), radius=2.0)]
    adaptation.adapt(first, rounds, [one_of_each], tmp_path)
    record = {"text": "Rebels killed 14 people.", "events": [{"start": 7, "end": 13}]}
    for ontology, name in ("maven", "Killing"), ("ontoevent", "Killing"), ("news", "Die"):
        [typed] = Populator(ontology, tmp_path).annotate([record])
        assert [event.type for event in typed.events] == [name]


def test_the_thesaurus_recipe_builds_a_small_one(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "recipe")
    try:
        import thesaurus as recipe
    except ModelError as error:
        pytest.skip(str(error))

    words = ["abandon", "buy", "give up", "help", "helper", "purchase", "table", "tree"]
    monkeypatch.setattr(recipe, "vocabulary", lambda _: words)
    monkeypatch.setattr(recipe, "TEACHER", MINILM)
    made = recipe.build({"help": 1, "buying": 900})
    buy, purchase, helped, table = made.describe(
        some := ["bought", "purchase", "helped", "tables"], stems(some)
    )
    assert buy[:-1] @ purchase[:-1] > buy[:-1] @ helped[:-1]
    assert table[-1] < 0.5 < helped[-1]
    frequent, rarer, unseen = made.frequencies[made.read("help buy abandon")]
    assert frequent > rarer > unseen == 0
    assert made.weights.std() > 0


def test_the_sense_encoder_learns_no_word_or_sentence_that_it_is_scored_on(shared, recipe):
    labels, data = recipe("uses.labels"), shared / "data"
    taught, scored = (
        [sense for split in splits for sense in labels.read(data, split)]
        for splits in (("train", "guess"), ("dev", "test"))
    )
    assert {each.stem for each in taught}.isdisjoint(each.stem for each in scored)
    sentences = {use.text for each in taught for use in each.uses}
    sentences |= {use.text for x in labels.read_judged(data) for use in (*x.right, *x.wrong)}
    assert not [use.text for each in scored for use in each.uses if use.text in sentences]


def test_the_fourth_phase_reads_no_sentence_of_our_dev_and_test_sets(shared, recipe):
    labels, data = recipe("news.labels"), shared / "data"
    names = ("dev", "test", "outlets-dev", "outlets-test")
    scored = {d.text for name in names for d in labels.documents(data, name, "news")}
    read = {d.text for source in recipe("distillation").sources(data) for d in source.typed}
    assert len(read) > 100_000
    assert not [text for text in read & scored if len(text) > 40]


def test_the_student_takes_up_what_its_teacher_believes(recipe, tmp_path, monkeypatch):
    distillation, teacher, train = map(recipe, ("distillation", "teacher", "train"))
    monkeypatch.setattr(teacher, "ENCODER", MINILM)
    monkeypatch.setattr(teacher, "REVISION", None)
    monkeypatch.setattr(distillation, "WORDS_IN_BATCH", 60)
    small = train._backend(Model())
    large = teacher.Teacher(small.config, small.network.roles, conventions=4).eval()
    # This teacher takes every word for a product recall, and no label says otherwise.
    large.columns.bias.data[column := small.config.types.index("news:Recall")] = 9
    written = recipe("corpora").news_types(tmp_path, "written")[:60]
    bare = [Document(each.id, each.text, complete=False) for each in written]
    pieces = Pieces(["The garden is green."], small.tokenizer)
    before = encode(small, pieces, 0).scores[:, column].mean()
    distillation.distil(small, large, [recipe("labelled_words").Source(bare, bare, 3)], tmp_path)
    assert encode(small, pieces, 0).scores[:, column].mean() > max(10 * before, 0.05)


@pytest.mark.parametrize(("chance", "expected"), [(0.1, [0.2, 0.7, 0.1]), (0.8, [0.1, 0.1, 0.8])])
def test_a_teachers_chance_of_a_cause_never_weakens_the_order(recipe, chance, expected):
    beliefs = np.array([[0.2, 0.2, 0.6]], dtype=np.float32)  # no relation, before, cause
    entails = np.array([[0, 0, 0], [0, 1, 0], [0, 1, 1]], dtype=np.float32)
    causal, chances = np.array([False, False, True]), np.array([chance], dtype=np.float32)
    [taught] = recipe("causes").with_chance(beliefs, causal, entails, chances)
    assert taught.tolist() == pytest.approx(expected)


def test_no_document_that_the_grouping_learns_from_is_one_that_it_is_scored_on(shared, recipe):
    data = recipe("coreference_data")
    for corpus in "current-events", "wikinews":
        train, dev, test = (
            {name for name, _, _ in data.alike(shared / "data", corpus, split)[1]}
            for split in ("train", "dev", "test")
        )
        assert min(len(dev), len(test)) > 50
        assert train.isdisjoint(dev | test)
