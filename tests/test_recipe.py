from pathlib import Path

import pytest

from ontokit import Ontology
from ontokit.corpus import read_corpus
from ontokit.errors import ModelError
from ontokit.model.folder import Model
from ontokit.population.english.stems import stems
from ontokit.training.data.schema import Schema
from ontokit.training.settings import MINILM


def test_the_recipe_is_that_of_the_shipped_model_and_has_no_test_text(shared, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "recipe")
    import corpora
    from train import SETTINGS

    config = Model().config
    recorded = config.training["settings"] | {"psi": tuple(config.training["settings"]["psi"])}
    assert recorded == vars(SETTINGS)

    schema = Schema([Ontology.load("maven"), Ontology.load("ontoevent")])
    documents = [d for source in schema.read(corpora.training(shared / "data")) for d in source]
    assert {event.type for d in documents for event in d.events} - {None} == set(config.types)
    tested = {document.text for document in read_corpus(shared / "data/maven/test.jsonl.gz")}
    assert not [d.text for d in documents if d.text in tested and len(d.text) > 40]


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
