from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontokit
from ontokit.corpus import Argument, Document, Event, Relation
from ontokit.errors import CorpusError, ModelError
from ontokit.training import LearnedOntology, Settings, k_shot
from ontokit.training.data.schema import Schema
from ontokit.training.settings import MINILM


def document(number, sentences):
    """Each letter is a sentence's trigger, of the type of that name."""
    text, events = "", []
    for letters in sentences:
        text += "They"
        for letter in letters:
            start = len(text) + 1
            text += f" {letter}ed"
            events.append(Event(f"e{len(events)}", start, len(text), text[start:], letter))
        text += " today. "
    return Document(str(number), text, events=tuple(events))


def types(documents):
    return Counter(event.type for each in documents for event in each.events if event.type)


SENTENCES = st.lists(st.text("aaaabbc", min_size=1, max_size=4), min_size=1, max_size=4)


@given(st.lists(SENTENCES, min_size=1, max_size=6), st.integers(1, 4), st.integers(0, 9))
def test_a_draw_labels_each_type_k_times_and_unmarks_no_trigger(corpus, k, seed):
    documents = [document(*each) for each in enumerate(corpus)]
    drawn = k_shot(documents, k=k, seed=seed)
    assert drawn == k_shot(documents, k=k, seed=seed)
    assert types(drawn) == {name: min(k, count) for name, count in types(documents).items()}
    for each in drawn:
        assert [each.text[e.start : e.end] for e in each.events] == each.text.split()[1:-1]


def test_a_drawn_sentence_keeps_the_links_and_arguments_within_it():
    text = "Ann slept. Bob chopped and baked."
    who = Argument("agent", 11, 14, "Bob"), Argument("patient", 0, 3, "Ann")
    events = (
        Event("s", 4, 9, "slept"),
        Event("c", 15, 22, "chopped", "Chop", arguments=who),
        Event("b", 27, 32, "baked", "Bake"),
    )
    links = Relation("s", "c", "before"), Relation("c", "b", "before")
    (drawn,) = k_shot([Document("d", text, events=events, relations=links)], k=1)
    assert drawn.text == "Bob chopped and baked."
    assert drawn.relations == links[1:]
    assert drawn.events[0].arguments == (Argument("agent", 0, 3, "Bob"),)


def test_a_draw_needs_labels_and_a_positive_k():
    with pytest.raises(CorpusError, match="no typed events"):
        k_shot([{"text": "Nothing."}], k=1)
    with pytest.raises(CorpusError, match="at least 1"):
        k_shot([document(0, ["a"])], k=0)


def test_examples_of_a_known_type_are_no_few_shot_test(caplog):
    gold = [{"text": "Police held him.", "events": [{"start": 7, "end": 11, "type": "Arrest"}]}]
    ontokit.evaluate(gold)
    assert "already learned" not in caplog.text
    ontokit.evaluate(gold, examples=gold)
    assert "already learned 1 of the 1 labelled types (Arrest)" in caplog.text


def test_the_shipped_model_is_read_by_name():
    learned = LearnedOntology()
    attack, killing, marry = map(learned.prototype, ["Attack", "Killing", "Marry"])
    assert attack @ killing > attack @ marry
    assert not np.allclose(learned.matrix("before"), learned.matrix("after"))
    with pytest.raises(ModelError, match="did you mean before"):
        learned.matrix("befor")


@given(st.lists(st.integers(0, 5000), min_size=1, max_size=9), st.floats(0, 1))
def test_balancing_favours_rare_types_and_keeps_the_total(counts, balance):
    type_weights = pytest.importorskip("ontokit.training.objective").type_weights
    labels = np.array(sorted(counts), dtype=np.float32)
    weights = type_weights(labels, balance)
    assert weights @ labels == pytest.approx(labels.sum(), rel=1e-4)
    assert (np.diff(weights[labels > 0]) <= 1e-6).all()
    assert (weights[labels == 0] == 1).all()


def test_a_description_places_a_type_until_labels_outweigh_it():
    torch = pytest.importorskip("torch")
    from ontokit.model.torch.network import Network, TorchBackend
    from ontokit.training.encoder import Encoder
    from ontokit.training.ontology.descriptions import DescriptionPrior

    ontology, encoder = ontokit.Ontology.load("ontoevent"), Encoder(MINILM)
    config = Schema([ontology]).config([], encoder, all_types=True)
    torch.manual_seed(0)
    backend = TorchBackend(network := Network(encoder.load(1), config), config, encoder.tokenizer)
    labels = torch.tensor([1e4 * (name == "Attack") for name in config.types])
    network.prior = DescriptionPrior(ontology.types, labels, Settings.descriptions, backend)
    network.prior.read(backend)

    ids = torch.tensor([encoder.tokenizer.encode("they kidnapped and rescued").ids])
    nearest = network(ids)[0][0, [2, 4], : len(config.types)].argmax(1)
    assert [config.types[column] for column in nearest] == ["Kidnapping", "Rescuing"]
    attack = config.types.index("Attack")
    assert network.propagated()[attack] @ network.prototypes[attack] > 0.999
