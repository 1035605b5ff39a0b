from pathlib import Path

from ontokit import Ontology
from ontokit.corpus import read_corpus
from ontokit.population.model import Model
from ontokit.training.schema import Schema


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
