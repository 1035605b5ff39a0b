from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import Ontology, Populator
from ontokit.model.config import Config
from ontokit.model.pairs import NEAR, OPENING, candidate_pairs
from ontokit.population.links import LinkDecoder
from ontokit.population.order import MAX_ORDERED
from ontokit.reasoning.entailment import Entailment

NAMES = ["after", "before", "cause", "causedBy", "equal"]
ENTAILMENT = Entailment.by_name(Ontology.load())


def decoder(entailment=ENTAILMENT, **settings):
    outcomes = tuple((name, True) for name in NAMES)
    thresholds = dict.fromkeys(NAMES, 0.5)
    return LinkDecoder(
        Config("", (), outcomes=outcomes, link_thresholds=thresholds, **settings), entailment
    )


def decode(*beliefs, using=None):
    """Each belief is (earlier, later, relation, probability)."""
    probabilities = np.zeros((len(beliefs), 1 + len(NAMES)), dtype=np.float32)
    for row, (*_, name, probability) in enumerate(beliefs):
        probabilities[row, [0, 1 + NAMES.index(name)]] = 1 - probability, probability
    pairs = np.array([belief[:2] for belief in beliefs])
    return [link[:3] for link in (using or decoder()).decode(pairs, probabilities)]


def test_a_cause_entails_its_inverse_and_its_parents():
    expected = {("cause", True), ("before", True), ("causedBy", False), ("after", False)}
    assert ENTAILMENT["cause", True] == expected | {("causal", True), ("causal", False)}


def test_the_least_sure_link_of_a_cycle_is_left_out():
    links = decode((0, 1, "cause", 0.9), (1, 2, "before", 0.6), (0, 2, "after", 0.8))
    assert links == [(0, 1, "cause"), (0, 2, "after")]


def test_what_is_equal_is_not_ordered():
    links = decode((0, 1, "equal", 0.9), (1, 2, "equal", 0.8), (0, 2, "before", 0.7))
    assert links == [(0, 1, "equal"), (1, 2, "equal")]


def test_a_link_that_a_path_gives_is_dropped_but_a_cause_is_kept():
    path = [(0, 1, "before", 0.7), (1, 2, "before", 0.7)]
    assert decode(*path, (0, 2, "before", 0.9)) == [(0, 1, "before"), (1, 2, "before")]
    assert (0, 2, "cause") in decode(*path, (0, 2, "cause", 0.6))


def test_far_and_crowded_links_need_more_confidence():
    beliefs = [(0, 1, "before", 0.7), (2, 20, "before", 0.7)]
    assert decode(*beliefs, using=decoder(far_thresholds={"before": 0.9})) == [(0, 1, "before")]
    crowd = [(0, later, "cause", 0.6) for later in range(1, 100)]
    wary = decoder(crowding={"cause": 0.35})
    assert {name for *_, name in decode(*crowd[:3], using=wary)} == {"cause"}
    assert {name for *_, name in decode(*crowd, using=wary)} == {"before"}


def test_the_axioms_come_from_the_ontology():
    ontology = Ontology.load()
    kept = [t for t in ontology.triples if not t.predicate.value.endswith("subPropertyOf")]
    loose = decoder(Entailment.by_name(Ontology("loose", kept)))
    cycle = [(0, 1, "cause", 0.9), (1, 2, "before", 0.6), (0, 2, "after", 0.8)]
    assert len(decode(*cycle, using=loose)) == 3


@given(st.integers(2, 12), st.integers(0, 2**32 - 1))
def test_decoded_links_never_form_a_cycle(count, seed):
    pairs = candidate_pairs(count)
    beliefs = np.random.default_rng(seed).dirichlet([0.2] * 6, len(pairs)).astype(np.float32)
    steps, strict = nx.DiGraph(), []
    for head, tail, name, _ in decoder().decode(pairs, beliefs):
        step = (tail, head) if name in ("after", "causedBy") else (head, tail)
        steps.add_edges_from([step, step[::-1]] if name == "equal" else [step])
        strict += [step] * (name != "equal")
    assert not any(nx.has_path(steps, later, earlier) for earlier, later in strict)


def test_a_long_chain_is_cut_so_that_its_closure_stays_linear():
    links = decode(*((n, n + 1, "before", 0.9) for n in range(1000)))
    chains = nx.DiGraph([link[:2] for link in links])
    assert len(links) > 980
    assert nx.dag_longest_path_length(chains) == MAX_ORDERED


@pytest.mark.parametrize("count", [0, 1, 5, 200])
def test_candidates_are_the_near_mentions_and_the_opening_ones(count):
    pairs = product(range(count), repeat=2)
    expected = [[a, b] for a, b in pairs if a < b and (b - a <= NEAR or a < OPENING)]
    assert sorted(candidate_pairs(count).tolist()) == expected


def test_the_shipped_model_orders_a_life():
    document = Populator().extract("She died in 1990. She was born in 1901 and married in 1925.")
    words = {event.id: event.trigger for event in document.events}
    links = {(words[link.head], link.type, words[link.tail]) for link in document.relations}
    assert ("died", "after", "married") in links
    assert links & {("born", "before", "married"), ("born", "cause", "married")}
