"""Ontologies as people make them in Protégé."""

import logging

import pytest

from ontokit import Ontology, Populator, evaluate, train
from ontokit.errors import ModelError, OntologyError
from ontokit.model.cache import cache_folder
from ontokit.ontology.vocabulary import PREFIXES
from ontokit.population.new_types import learning, scores
from ontokit.population.new_types.examples import marked

EXTENSION = "<http://x.org/w> a owl:Ontology ; owl:imports <urn:ontokit:ontoevent> ."


@pytest.fixture
def load(tmp_path):
    def from_turtle(turtle):
        prefixes = {"": "http://x.org/w#", **PREFIXES}
        header = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items())
        (path := tmp_path / "own.ttl").write_text(header + turtle, encoding="utf-8")
        return Ontology.load(path)

    return from_turtle


def found(ontology, text):
    return [(event.trigger, event.type) for event in Populator(ontology).extract(text).events]


def warnings(caplog):
    return [each.getMessage() for each in caplog.records if each.levelno == logging.WARNING]


def test_english_comes_first_whatever_the_property(load):
    (recall,) = load("""
        :R1 a owl:Class ; skos:prefLabel "Rückruf"@de ; rdfs:label "Rappel", "recall"@en-GB ;
            skos:definition "Ware kommt zurück."@de ; rdfs:comment "Goods come back."@en ;
            skos:altLabel "zurückrufen"@de .""").types
    assert (recall.label, recall.definition, recall.seeds) == ("recall", "Goods come back.", ())


def test_further_labels_and_listed_words_are_seeds(load):
    (leak,) = load(r"""
        :Leak a owl:Class ; rdfs:label "breach", "leak" ;
            skos:altLabel "hack, break in; steal", "expose\r\nspill,", "?" .""").types
    assert leak.label == "leak"
    assert leak.seeds == ("breach", "break in", "expose", "hack", "spill", "steal")


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("HavingAValue", "Having A Value"),
        ("IPOFiling", "IPO Filing"),
        ("data_leak", "data leak"),
        ("mRNA", "mRNA"),
        ("IPOs", "IPOs"),
    ],
)
def test_a_name_or_label_in_one_piece_is_read_as_words(load, written, label):
    ontology = load(f':{written} a owl:Class . :C1 a owl:Class ; rdfs:label "{written}" .')
    assert [each.label for each in ontology.types] == [label, label]


def test_a_known_type_may_be_named_in_camel_case(load, populator):
    own = Populator(load(":BeBorn a owl:Class ."))
    assert own.model_id == populator.model_id
    assert [event.type for event in own.extract("She was born in 1990.").events] == ["BeBorn"]


@pytest.mark.parametrize(
    "example",
    ["Ford [ recalled ] vans.", "Ford [[recalled]] vans.[12]", "Ford [sic] [recalled] [...] vans."],
)
def test_only_the_trigger_of_an_example_is_marked(example):
    (document,) = marked("Recall", [example])
    assert document.text == "Ford recalled vans."
    assert [(event.start, event.end) for event in document.events] == [(5, 13)]


def test_a_function_word_is_no_label(load):
    ontology = load(":Other a owl:Class . :Eruption a owl:Class .")
    assert found(ontology, "The other one erupted.") == [("erupted", "Eruption")]


def test_a_class_without_a_parent_is_named(load, caplog):
    Populator(load(f"{EXTENSION} :Recall a owl:Class ."))
    assert [each.rpartition(": ")[2] for each in warnings(caplog)] == ["Recall"]
    assert load(f"{EXTENSION} :Recall rdfs:subClassOf ok:Event . :Firm a owl:Class .").strays == ()
    assert Ontology.load().strays == ()


def test_a_known_name_with_another_label_is_a_new_type(load, caplog):
    own = load(':Attack a owl:Class ; rdfs:label "Heart attack" . :Be-Born a owl:Class .')
    text = "Jets bombed the town where he was born."
    assert found(own, text) == [("born", "Be-Born")]
    assert [each.split()[0] for each in warnings(caplog)] == ["Attack"]


def test_types_that_would_be_merged_are_refused(load, tmp_path):
    with pytest.raises(OntologyError, match=r"Cyber\.Attack and War\.Attack"):
        Populator(load(":Cyber.Attack a owl:Class . :War.Attack a owl:Class ."))
    ontology = load(":Fire.Start a owl:Class . :War.Start a owl:Class .")
    gold = [{"text": "It began.", "events": [{"start": 3, "end": 8, "type": "War.Start"}]}]
    with pytest.raises(OntologyError, match="rename one"):
        evaluate(gold, predictions=gold, ontology=ontology)
    pytest.importorskip("torch")
    with pytest.raises(OntologyError, match="rename one"):
        train(gold, output=tmp_path / "model", ontology=ontology)


@pytest.mark.parametrize("names", [("Life.Die.Other", "War.Raid.Other"), ("A01.1", "A02.1")])
def test_names_that_only_end_alike_stay_apart(load, names):
    ontology = load("".join(f":{name} a owl:Class . " for name in names))
    gold, guess = (
        [{"id": "d", "text": "It began.", "events": [{"start": 3, "end": 8, "type": name}]}]
        for name in names
    )
    assert set(evaluate(gold, predictions=guess, ontology=ontology).types) == set(names)


def test_no_types_or_too_many_are_refused(load):
    with pytest.raises(OntologyError, match="no class of events"):
        Populator(load(":p a owl:ObjectProperty ."))
    with pytest.raises(OntologyError, match="--root"):
        Populator(load("".join(f":C{n} a owl:Class . " for n in range(learning.MAX_TYPES + 1))))


def test_blocks_of_sentences_change_no_result(load, stories, monkeypatch):
    own = f'{EXTENSION} :Flight rdfs:subClassOf ok:Event ; skos:altLabel "flee", "give up" .'
    populator = Populator(load(own))
    whole = list(populator.read(stories(10)))
    assert {"Flight", "Attack"} <= {event.type for each in whole for event in each.events}
    monkeypatch.setattr(scores, "_CELLS", 25)
    assert list(populator.read(stories(10))) == whole


def test_types_that_cannot_be_cached_are_found_with_a_warning(load, tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setattr(learning, "cache_folder", lambda: tmp_path / "file")
    assert found(load(":Eruption a owl:Class ."), "It erupted.") == [("erupted", "Eruption")]
    assert "the new types could not be cached" in caplog.text


def test_the_cache_may_be_named_with_a_tilde(monkeypatch):
    monkeypatch.setenv("ONTOKIT_CACHE", "~/cache")
    assert cache_folder().is_absolute()


def test_an_unfinished_model_says_how_to_go_on(tmp_path):
    (tmp_path / ".training").mkdir()
    with pytest.raises(ModelError, match="has not finished"):
        Populator(model=tmp_path)


GROUPED = """
    :Ambush rdfs:subClassOf :Justice . :Justice rdfs:subClassOf ok:Event .
    :FloodEvent rdfs:subClassOf ok:Event ."""
FLASH = ":FlashFlood rdfs:subClassOf :FloodEvent ."


def test_a_class_keeps_its_mentions_when_it_gets_a_subclass(load):
    text = "The event was a flood. A flash flood followed, and no justice."
    assert found(load(GROUPED), text) == [("flood", "FloodEvent"), ("flood", "FloodEvent")]
    refined = [("flood", "FloodEvent"), ("flash flood", "FlashFlood")]
    assert found(load(GROUPED + FLASH), text) == refined


def test_a_class_that_the_records_pass_over_only_groups(load):
    event = {"start": 2, "end": 9, "type": "FlashFlood"}
    populator = Populator(
        load(GROUPED + FLASH), examples=[{"text": "A torrent came.", "events": [event]}]
    )
    assert "FloodEvent" not in {each.type for each in populator.extract("It flooded.").events}
