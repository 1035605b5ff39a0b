"""A new type keeps to its sense, and a rejection to its use of one word."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import Populator
from ontokit.errors import CorpusError
from ontokit.model.folder import Model
from ontokit.model.pieces import Pieces, load_tokenizer
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.senses import WORDS, read_definitions, read_senses
from ontokit.population.new_types.typical import typical_use

HEADER = """
@prefix : <urn:example:mine#> . @prefix ok: <urn:ontokit:core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
TYPES = """
:Stoppage rdfs:subClassOf ok:Event ; rdfs:label "Work stoppage" ;
    skos:definition "Employees refuse to work until a demand is met." ;
    skos:example "Nurses voted to [strike] in May.", "The rail [strike] lasted a week." .
:Liftoff rdfs:subClassOf ok:Event ; skos:definition "A rocket is sent into space." ;
    skos:example "They [launched] a satellite.", "Wind delayed the shuttle's [launch]." .
"""


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    def from_turtle(turtle, **options):
        (path := tmp_path_factory.mktemp("senses") / "own.ttl").write_text(HEADER + turtle)
        return Populator(path, **options)

    return from_turtle


@pytest.fixture(scope="module")
def own(load):
    return load(TYPES)


def found(populator, text):
    return [(event.trigger, event.type) for event in populator.extract(text).events]


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("Teachers began a strike over wages.", [("strike", "Stoppage")]),
        ("An air strike hit the convoy.", []),
        ("Lightning struck the church tower.", []),
        ("The probe was launched into orbit.", [("launched", "Liftoff")]),
        ("Police launched an inquiry.", []),
    ],
)
def test_two_examples_and_a_definition_teach_a_sense(own, text, events):
    assert found(own, text) == events


@pytest.mark.parametrize(
    ("label", "example", "other"),
    [
        (
            "Layoff",
            "The bank announced 300 [redundancies].",
            "The network has built-in redundancy.",
        ),
        ("Traffic jam", "Drivers sat in a long [tailback].", "The tailback ran for 90 yards."),
        (
            "Power cut",
            "The town was left in [darkness].",
            "The darkness of the humour put some off.",
        ),
    ],
)
def test_an_example_is_found_though_its_word_seldom_names_an_event(load, label, example, other):
    own = load(f':Own rdfs:subClassOf ok:Event ; rdfs:label "{label}" ; skos:example "{example}" .')
    word = example.partition("[")[2].partition("]")[0]
    assert found(own, example.replace(f"[{word}]", word)) == [(word, "Own")]
    assert found(own, other) == []


def test_the_shared_case_of_a_walkout(shared):
    populator = Populator(shared / "cases" / "own-types.ttl")
    for text in ("A drone strike killed five militants.", "The earthquake struck at dawn."):
        assert "Walkout" not in {type for _, type in found(populator, text)}
    assert found(populator, "Miners are on strike.") == [("strike", "Walkout")]


def test_one_word_of_a_compound_label_is_not_enough(load):
    populator = load(":BeginningAFriendship rdfs:subClassOf ok:Event .")
    assert found(populator, "The rain began at noon.") == []


def test_a_weak_guess_at_a_subtype_leaves_the_word_to_its_supertype(load):
    populator = load("""
        :Slaying rdfs:subClassOf ok:Event ; skos:altLabel "murder", "homicide" .
        :Infanticide rdfs:subClassOf :Slaying ; skos:definition "An infant is murdered." .""")
    assert found(populator, "No arrest was made in the double homicide.") == [
        ("homicide", "Slaying")
    ]
    assert found(populator, "She admitted infanticide.") == [("infanticide", "Infanticide")]


def labelled(text, trigger, type):
    start = text.index(trigger)
    return {"start": start, "end": start + len(trigger), "type": type}


def test_a_trigger_neither_starts_nor_ends_with_a_joining_word(load):
    texts = {"They had to pay the ransom.": "to pay the", "We chose to pay a fee.": "to pay a"}
    examples = [{"text": k, "events": [labelled(k, v, "Outlay")]} for k, v in texts.items()]
    populator = load(":Outlay rdfs:subClassOf ok:Event .", examples=examples)
    assert found(populator, "He refused to pay the bill.") == [("pay", "Outlay")]


def rejecting(text, trigger, type):
    return {"text": text, "events": [], "rejected_events": [labelled(text, trigger, type)]}


def test_rejections_take_one_use_of_a_word_and_leave_the_rest(populator):
    texts = [
        "Wolves attacked the flock in the hills.",
        "A bear attacked two hikers.",
        "The dog attacked a postman.",
    ]
    taught = Populator(examples=[rejecting(each, "attacked", "Attack") for each in texts])
    repeat = "A shark attacked a swimmer."
    assert found(populator, repeat) == [("attacked", "Attack")]
    assert found(taught, repeat) == []
    for text in ("Rebel troops attacked an army base with mortars.", "Jets bombed the port."):
        assert taught.extract(text).events == populator.extract(text).events != ()


def test_rejections_are_judged_against_the_words_typical_use(populator):
    name = "Earnings-And-Losses"
    wrong = ["United lost the match 2-0.", "Arsenal lost to Chelsea.", "The Lakers lost 101-99."]
    taught = Populator(examples=[rejecting(each, "lost", name) for each in wrong])
    for text, stays in ("Wales lost to France.", False), ("The firm lost $3 billion.", True):
        assert found(populator, text) == [("lost", name)]
        assert bool(found(taught, text)) == stays
    assert typical_use([name], "lose") is not None


@pytest.mark.parametrize("fault", [{"end": 99}, {"start": "3"}, {"type": None}, {"end": 3}])
def test_a_rejection_that_is_nowhere_is_named(fault):
    record = rejecting("It attacked.", "attacked", "Attack") | {"id": "odd"}
    record["rejected_events"][0] |= fault
    with pytest.raises(CorpusError, match='odd: each of "rejected_events"'):
        Populator(examples=[record])


@cache
def tokenizer():
    return load_tokenizer(Model(WORDS).tokenizer())


def senses(texts):
    pieces = Pieces(texts, tokenizer())
    forms = Forms(pieces, np.flatnonzero(pieces.starts_word))
    return forms, read_senses(forms, np.arange(len(forms)))


words = st.sampled_from(["strike", "Workers", "café", "U.S.", "3.5", "—", "hit.", "\n\n", "猫"])


@given(st.lists(st.lists(words, min_size=1, max_size=8).map(" ".join), min_size=1, max_size=3))
def test_a_words_sense_depends_on_its_own_text_alone(texts):
    forms, together = senses(texts)
    assert np.array_equal(together, np.concatenate([senses([each])[1] for each in texts]))
    some = np.arange(len(forms))[::3]
    assert np.array_equal(read_senses(forms, some), together[some])


def test_an_empty_definition_has_no_sense_and_a_long_one_has():
    vectors = read_definitions(["", "Workers stop work. " * 500])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([0, 1], abs=1e-3)
