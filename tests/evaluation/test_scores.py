import json

import pytest

from ontokit import Ontology, evaluate
from ontokit.errors import CorpusError

TEXT = "Rebels attacked, killed two and fled."
SPANS = {"attacked": (7, 15), "killed": (17, 23), "killed two": (17, 27), "fled": (32, 36)}


def records(*events, links=(), **fields):
    """Events are `(trigger, type, realis)`, and links name them by their place."""
    rows = [
        {"id": n, "start": SPANS[trigger][0], "end": SPANS[trigger][1]}
        | dict(zip(("type", "realis"), labels, strict=False))
        for n, (trigger, *labels) in enumerate(events)
    ]
    relations = [{"head": head, "type": name, "tail": tail} for head, name, tail in links]
    return [{"id": "d1", "text": TEXT, "events": rows, "relations": relations, **fields}]


def measures(score):
    return round(score.precision, 1), round(score.recall, 1)


THREE = ("attacked", "Attack"), ("killed", "Killing"), ("fled", "Escaping")


def test_spans_must_be_exact_and_types_may_be_spelt_differently():
    gold = records(("attacked", "Conflict.Attack"), *THREE[1:])
    guess = records(("attacked", "attack"), ("killed two", "Killing"), ("fled", "Attack"))
    report = evaluate(gold, predictions=guess)
    assert measures(report.identification) == (66.7, 66.7)
    assert measures(report.classification) == (33.3, 33.3)
    assert measures(report.types["Conflict.Attack"]) == (50, 100)
    assert measures(report.macro) == (16.7, 33.3)


def test_two_types_on_a_trigger_are_one_span_and_two_labels():
    report = evaluate(records(THREE[1], ("killed", "Attack")), predictions=records(THREE[1]))
    assert measures(report.identification) == (100, 100)
    assert measures(report.classification) == (100, 50)


def test_what_the_gold_does_not_label_is_no_mistake():
    partial = evaluate(records(THREE[0], complete=False), predictions=records(*THREE))
    assert measures(partial.identification) == measures(partial.classification) == (100, 100)
    untyped = evaluate(records(THREE[0], ("killed",)), predictions=records(*THREE))
    assert measures(untyped.identification) == (66.7, 100)
    assert measures(untyped.classification) == (50, 100)


def test_realis_is_scored_among_the_triggers_found():
    gold = records((*THREE[0], "actual"), (*THREE[1], "other"), (*THREE[2], "other"))
    report = evaluate(gold, predictions=records((*THREE[0], "other"), (*THREE[1], "other")))
    assert measures(report.realis["all"]) == (50, 50)
    assert measures(report.realis["other"]) == (50, 100)


def test_links_are_scored_after_closure():
    gold = records(*THREE, links=[(2, "after", 0)])
    chain = records(*THREE, links=[(1, "after", 0), (1, "before", 2)])
    backwards = records(*THREE, links=[(0, "after", 2)])
    right, wrong = (evaluate(gold, predictions=p).links["before"] for p in (chain, backwards))
    assert (right.f1, right.found) == (100, 1)
    assert (wrong.f1, wrong.found) == (0, 1)


@pytest.mark.parametrize(
    ("more", "fields", "precision"),
    [([], {}, 100), ([(1, "none", 2)], {}, 50), ([], {"exhaustive": ["causal"]}, 33.3)],
)
def test_an_extra_link_is_wrong_only_where_the_labels_say_so(more, fields, precision):
    gold = records(*THREE, links=[(0, "causal", 1), *more], **fields)
    guess = records(*THREE, links=[(0, "cause", 1), (1, "cause", 2), (0, "cause", 2)])
    assert measures(evaluate(gold, predictions=guess).links["causal"]) == (precision, 100)


def test_types_outside_the_ontology_are_left_out_with_a_warning(caplog):
    gold, guess = records(THREE[0], ("fled", "Picnic")), records(THREE[0], ("killed", "Tea"))
    assert evaluate(gold, predictions=guess, ontology="maven").classification.f1 == 100
    assert "1 events are left out" in caplog.text


def test_a_document_without_predictions_is_missed(caplog):
    gold = records(*THREE) + records(*THREE, id="d2")
    assert measures(evaluate(gold, predictions=records(*THREE)).identification) == (100, 50)
    assert "1 gold documents have no prediction" in caplog.text


@pytest.mark.parametrize(
    ("gold", "options", "message"),
    [
        (records(), {}, "no events"),
        (records(*THREE, id="d2"), {}, "id of a gold one"),
        (records(*THREE, text=f"{TEXT} Yes."), {}, "not the gold's"),
        (records(("fled", "Picnic")), {"ontology": "maven"}, "no event has a type of maven"),
        (records(*THREE), {"examples": records(*THREE)}, "as they are"),
    ],
)
def test_what_cannot_be_scored_is_refused(gold, options, message):
    with pytest.raises(CorpusError, match=message):
        evaluate(gold, predictions=records(*THREE), **options)


def test_a_model_scores_the_same_as_its_export(cli, tmp_path):
    (tmp_path / "gold.jsonl").write_text(json.dumps(records(*THREE)[0]))
    cli("populate", "gold.jsonl")
    cli("export", "found.jsonl")
    direct = json.loads(cli("evaluate", "gold.jsonl", "--json").stdout)
    assert direct["types"]["Attack"]["f1"] == 100
    assert (
        direct == evaluate(tmp_path / "gold.jsonl", predictions=tmp_path / "found.jsonl").to_dict()
    )


def test_given_triggers_are_all_found_and_gain_realis():
    report = evaluate(records(("killed two", "Killing", "actual")), given_triggers=True)
    assert report.identification.f1 == report.realis["all"].f1 == 100
    assert "realis: actual" in str(report)


@pytest.mark.parametrize("tac", [False, True])
def test_the_type_of_a_given_trigger_is_predicted_not_copied(tac):
    gold = records(*THREE[:2], ("fled", "Marry"), ("attacked", "Marry"))
    report = evaluate(gold, given_triggers=True, tac=tac)
    assert measures(report.micro["mention_type"] if tac else report.classification) == (66.7, 50)


def test_a_given_trigger_gets_a_type_even_if_it_would_not_be_found():
    gold = [{"text": "They saw the table.", "events": [{"start": 13, "end": 18, "type": "Marry"}]}]
    score = evaluate(gold, given_triggers=True).classification
    assert (score.found, score.f1) == (1, 0)


def test_new_types_compete_with_known_ones_for_given_triggers(tmp_path):
    (ontology := tmp_path / "own.ttl").write_text(
        f"""@prefix : <http://example.org/own#> .
        @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <{Ontology.load().type("Attack").iri}> a owl:Class ; rdfs:subClassOf :Event .
        :Event a owl:Class .
        :Baking a owl:Class ; rdfs:subClassOf :Event .
        :Knitting a owl:Class ; rdfs:subClassOf :Event ."""
    )

    def labelled(*rows):
        return [
            {"text": text, "events": [{"start": 4, "end": text.index(" ", 4), "type": name}]}
            for text, name in rows
        ]

    examples = labelled(("She baked a cake.", "Baking"), ("She knitted a scarf.", "Knitting"))
    texts = "Tom baked some bread.", "Ann knitted two socks.", "Ali attacked the fort."
    for names, score in [("Baking Knitting Attack", 100), ("Knitting Attack Baking", 0)]:
        gold = labelled(*zip(texts, names.split(), strict=True))
        report = evaluate(gold, ontology=ontology, examples=examples, given_triggers=True)
        assert (report.classification.f1, report.classification.found) == (score, 3)


@pytest.mark.parametrize("tac", [False, True])
def test_given_triggers_score_only_the_predictions_on_them(tac):
    guess = records(THREE[0], ("killed", "Attack"), ("killed two", "Killing"), THREE[2])
    report = evaluate(records(*THREE[:2]), predictions=guess, given_triggers=True, tac=tac)
    assert measures(report.micro["mention_type"] if tac else report.classification) == (50, 50)
