import logging
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import Ontology, Populator, evaluate
from ontokit.errors import CorpusError
from ontokit.model.folder import Model
from ontokit.population.new_types.examples import MAX_CHARACTERS
from ontokit.population.new_types.neighbours import directions, neighbours
from ontokit.population.new_types.solvers import Points, fit_svm

HEADER = """
@prefix : <urn:example:mine#> .
@prefix ev: <urn:ontokit:ontoevent#> .
@prefix ok: <urn:ontokit:core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:example:mine> a owl:Ontology ; owl:imports <urn:ontokit:ontoevent> .
"""
ERUPTION = ":Eruption rdfs:subClassOf ok:Event ."
RECALL = ':Withdrawal rdfs:subClassOf ok:Event ; rdfs:label "Product recall" .'
FROST = ':Frost rdfs:subClassOf ok:Event ; skos:altLabel "freeze", "ice over" .'
BOMBING = (
    ':Air rdfs:subClassOf ev:Attack ; skos:example "Jets [bombed] the base.", "They [bomb] us." .'
)
TEXT = "It erupted. The lake froze and the road iced over. Aircraft bombed the port."


@pytest.fixture
def mine(tmp_path):
    def load(*classes):
        (path := tmp_path / "mine.ttl").write_text(HEADER + "\n".join(classes))
        return Ontology.load(path)

    return load


def found(populator, text):
    return [(event.trigger, event.type) for event in populator.extract(text).events]


def record(text, trigger, type, **fields):
    start = text.index(trigger)
    return {
        "text": text,
        "events": [{"start": start, "end": start + len(trigger), "type": type}],
        **fields,
    }


def test_a_label_seeds_or_examples_are_enough(mine):
    populator = Populator(mine(ERUPTION, RECALL, FROST, BOMBING))
    new = [("erupted", "Eruption"), ("froze", "Frost"), ("iced over", "Frost"), ("bombed", "Air")]
    assert found(populator, TEXT) == new
    assert found(populator, "Product recalls are rare. The product is cheap.") == [
        ("Product recalls", "Withdrawal")
    ]
    assert found(populator, "Rebels attacked the town.") == [("attacked", "Attack")]
    assert found(populator, "") == found(populator, "Over") == []


def alone(tmp_path, *classes):
    """An ontology that imports nothing, so that no known type holds a word."""
    (path := tmp_path / "alone.ttl").write_text(HEADER.rsplit("\n", 2)[0] + "\n".join(classes))
    return Populator(path)


def defined(label, definition=""):
    """The class's name has a prefix, so that it is new even if the model knows its label."""
    said = f'rdfs:label "{label}" ; skos:definition "{definition}"'
    return f":My{label.replace(' ', '_')} rdfs:subClassOf ok:Event ; {said} ."


def test_a_label_finds_its_synonyms_and_no_other_events(tmp_path):
    populator = alone(tmp_path, defined("Flood"), defined("Assistance"), defined("Funeral"))
    text = "The river inundated the town. Volunteers helped, and the mayor made a speech and died."
    assert found(populator, text) == [("inundated", "MyFlood"), ("helped", "MyAssistance")]


def test_a_definition_says_which_sense_a_label_has(tmp_path):
    text = "Rebels released the hostages. The band's release of a new album was a hit."
    senses = {"A captive is set free.": "released", "A record goes on sale.": "release"}
    for definition, own in senses.items():
        populator = alone(tmp_path, defined("Release", definition))
        assert found(populator, text) == [(own, "MyRelease")]


@pytest.mark.parametrize(
    ("label", "definition", "own", "rest"),
    [
        ("Ambush", "Fighters attack from hiding.", "ambush", ""),
        ("Ransomware attack", "", "ransomware attack", ""),
        ("Ceasefire", "Warring sides agree to stop fighting.", "ceasefire", ""),
        ("Collapse of a building", "", "collapse", " of the tower"),
    ],
)
def test_a_narrow_type_does_not_take_the_general_words(tmp_path, label, definition, own, rest):
    text = f"Rebels attacked it, fought a battle and built a wall. Nobody expected the {own}{rest}."
    triggers = [trigger for trigger, _ in found(alone(tmp_path, defined(label, definition)), text)]
    assert triggers == [own]


def test_a_definition_speaks_for_a_type_that_is_named_by_a_code(tmp_path):
    populator = alone(tmp_path, defined("E17", "Someone buys goods."))
    assert found(populator, "She bought a car and drove off.") == [("bought", "MyE17")]


def test_a_guessed_synonym_leaves_a_known_type_its_word(mine, tmp_path):
    text = "The army destroyed the bridge."
    assert found(alone(tmp_path, defined("Demolition")), text) == [("destroyed", "MyDemolition")]
    assert found(Populator(mine(defined("Demolition"))), text) == [("destroyed", "Destroying")]


def test_a_type_changes_no_other_whatever_their_order(mine, populator, stories):
    both, swapped, one = (
        Populator(mine(*c)) for c in ((ERUPTION, FROST), (FROST, ERUPTION), (FROST,))
    )
    assert both.model_id == swapped.model_id != one.model_id
    frosts = [
        [(e.start, e.confidence) for e in p.extract(TEXT).events if e.type == "Frost"]
        for p in (both, one)
    ]
    assert frosts[0] == frosts[1] != []
    assert list(both.read(stories(20))) == list(populator.read(stories(20)))


def test_a_result_does_not_depend_on_its_neighbours(mine, stories):
    populator = Populator(mine(ERUPTION, FROST, BOMBING))
    own = {"id": "own", "text": TEXT}
    # Together, the two around it would spell a phrase.
    crowd = [*stories(30), {"id": "a", "text": "Ice"}, {"id": "b", "text": "over"}, own]
    among = list(populator.read(crowd))[-3:]
    assert among == [read for each in crowd[-3:] for read in populator.read([each])]


def test_records_teach_a_type_and_its_extent(mine):
    ontology = mine(":Grid-Fault rdfs:subClassOf ok:Event .")
    examples = [
        record("Shops closed during the power cut.", "power cut", "grid_fault"),
        record("A power cut hit the city and killed a patient.", "power cut", "Grid-Fault"),
        record("The blackout lasted six hours.", "blackout", "Grid-Fault", complete=False),
    ]
    taught = Populator(ontology, examples=examples)
    text = "Power cuts and blackouts are common. The rebels killed a patient."
    # The records never use Killing, so they are no evidence against it.
    assert found(taught, text) == [
        ("Power cuts", "Grid-Fault"),
        ("blackouts", "Grid-Fault"),
        ("killed", "Killing"),
    ]
    assert (
        len({Populator(ontology, examples=e).model_id for e in (None, examples[:2], examples)}) == 3
    )
    gold = [record("Another blackout followed.", "blackout", "Grid-Fault")]
    assert evaluate(gold, ontology=ontology, examples=examples).types["Grid-Fault"].f1 == 100


def test_a_known_type_learns_from_examples_seeds_and_rejections(mine, populator):
    text = "Officers pinched the thief. Police arrested his wife."
    assert ("pinched", "Arrest") not in found(populator, text)
    examples = [record("Police pinched him at the border.", "pinched", "Arrest")]
    for taught in (
        Populator(examples=examples),
        Populator(mine('ev:Arrest skos:altLabel "pinch" .')),
    ):
        assert {("pinched", "Arrest"), ("arrested", "Arrest")} <= set(found(taught, text))

    wrong = "Wolves attacked the flock in the hills."
    assert ("attacked", "Attack") in found(populator, wrong)
    taught = Populator(examples=[{"text": wrong, "events": [], "rejected": ["Attack"]}])
    assert ("attacked", "Attack") not in found(taught, wrong)
    assert ("attacked", "Attack") in found(taught, "The army attacked the town at dawn.")


def test_an_extension_that_adds_no_type_leaves_the_model_alone(mine, populator):
    assert Populator(mine("ev:Attack ok:cause ev:Escaping .")).model_id == populator.model_id


def test_heads_are_cached_and_a_damaged_cache_is_rebuilt(mine, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("ontokit.population.new_types.learning.cache_folder", lambda: tmp_path)
    caplog.set_level(logging.INFO, "ontokit")
    results = [Populator(mine(FROST)).extract(TEXT) for _ in range(2)]
    assert caplog.text.count("learning Frost") == 1
    [cached] = tmp_path.glob("types-*")
    cached.write_bytes(cached.read_bytes()[:-9])
    assert results == [Populator(mine(FROST)).extract(TEXT)] * 2
    assert caplog.text.count("learning Frost") == 2


def test_heads_need_no_cache(mine, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "ontokit.population.new_types.learning.cache_folder", lambda: tmp_path / "absent"
    )
    assert found(Populator(mine(FROST)), "The lake froze.") == [("froze", "Frost")]


def test_it_needs_no_torch(mine):
    code = "import ontokit, sys; ontokit.Populator(sys.argv[1]); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, mine(RECALL).source], check=True)


def test_a_foreign_ontology_works(shared):
    populator = Populator(shared / "owl" / "eso" / "ESO_Version2.owl")
    events = found(populator, "She borrowed a van, bought a pump and installed it.")
    assert events == [("borrowed", "Borrowing"), ("bought", "Buying"), ("installed", "Installing")]


def test_faulty_examples_are_named(mine, tmp_path, caplog):
    (path := tmp_path / "few.jsonl").write_text('{"text": "Ice."}\n')
    with pytest.raises(CorpusError, match="no record"):
        Populator(mine(FROST), examples=path)
    with path.open("a") as stream:
        stream.write('{"text": "It froze.", "events": [{"start": 3, "end": 8, "type": "Forst"}]}')
    with pytest.raises(CorpusError, match=r"few\.jsonl:2: .*did you mean Frost\?"):
        Populator(mine(FROST), examples=path)
    with pytest.raises(CorpusError, match="supertype"):
        Populator(examples=[record("They wed.", "wed", "Life")])
    with pytest.raises(CorpusError, match="ontokit train"):
        Populator(examples=[{"text": "word " * (MAX_CHARACTERS // 4)}])
    Populator(mine(':Frost rdfs:subClassOf ok:Event ; skos:example "It froze." .'))
    assert "Frost has no trigger in [brackets]" in caplog.text


def test_neighbours_point_towards_their_own_prototypes(mine):
    ontology, model = mine(BOMBING, FROST, "ev:Catastrophe ok:cause :Frost .", ERUPTION), Model()
    known = model.config.columns_of(each.name for each in ontology.types)
    weights = model.heads()
    links = neighbours(ontology, known)
    plain = directions(links, model, {"prototypes": weights["prototypes"]})
    nearest = {name: (weights["prototypes"] @ each).argmax() for name, each in plain.items()}
    assert nearest == {"Air": known["Attack"], "Frost": known["Catastrophe"]}
    assert not np.allclose(plain["Frost"], directions(links, model, weights)["Frost"])


@given(st.integers(0, 10_000), st.integers(1, 80))
def test_the_solver_reaches_the_minimum(seed, count):
    """There the gradient vanishes: the head is the sum of the points, each times its breach."""
    random = np.random.default_rng(seed)
    points = Points(random.normal(0, 0.3, (count, 8)).astype("f"), random.integers(-1, 5, count))
    signs = random.choice([-1, -1, 0, 1], count).astype("f")
    bounds = signs + 1
    head = fit_svm(points, signs, bounds, 0.7, 5)
    breach = np.maximum(signs * (bounds - points.scores(head)), 0)
    assert np.allclose(points.head(signs * breach / 0.7, 5), head, atol=0.06)
