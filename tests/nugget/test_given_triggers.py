from dataclasses import replace

from ontokit import evaluate
from ontokit.corpus import read_corpus


def test_the_types_of_given_triggers_are_predicted(model, unseen):
    gold = list(read_corpus(unseen))
    assert evaluate(gold, model=model, given_triggers=True).classification.f1 == 100
    name = next(event.type for each in gold for event in each.events)
    alike = [
        replace(each, events=tuple(replace(event, type=name) for event in each.events))
        for each in gold
    ]
    assert 0 < evaluate(alike, model=model, given_triggers=True).classification.f1 < 100
