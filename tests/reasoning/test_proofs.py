from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode, Quad, Store, Triple

from ontokit.errors import ReasoningError
from ontokit.ontology.axiom_triples import read_axioms
from ontokit.ontology.axioms import PropertyChain
from ontokit.ontology.vocabulary import OWL, PREFIXES
from ontokit.reasoning import Closure, prove
from ontokit.reasoning.general_rules import truism
from ontokit.reasoning.proofs import search


def prover(triples, source=None):
    store, axioms = Store(), read_axioms(triples)
    store.extend(Quad(*triple) for triple in triples)
    return lambda statement: prove(statement, store.quads_for_pattern, axioms, source)


def leaves(proof):
    found, seen, stack = set(), set(), [proof]
    while stack:
        step = stack.pop()
        stack += set(step.premises) - seen
        seen.update(step.premises)
        found |= set() if step.premises else {step.statement}
    return found


@settings(max_examples=60)
@given(st.integers(0, 10**9))
def test_exactly_the_closure_is_proved_and_each_proof_suffices(random_ontology, seed):
    triples, random = random_ontology(seed), Random(seed)
    inferred, explain = sorted(Closure(triples), key=str), prover(triples)
    for statement in random.sample(inferred, min(8, len(inferred))):
        used = leaves(explain(statement))
        chains = [PropertyChain(o, s) for s, p, o in used if p == OWL.propertyChainAxiom]
        premises = [Triple(s, p, o) for s, p, o in used if p != OWL.propertyChainAxiom]
        assert set(premises) <= set(triples)
        assert set(chains) <= set(read_axioms(triples))
        assert statement in set(Closure(premises, chains))
    true = [*inferred, *triples]
    for _ in range(8):
        first, second = random.choices(true, k=2)
        guess = Triple(first.subject, second.predicate, second.object)
        if guess not in true and not truism(guess):
            with pytest.raises(ReasoningError, match="does not follow"):
                explain(guess)


@pytest.mark.parametrize("seed", range(25))
def test_definitions_identity_and_contradictions_are_proved_exactly(random_definitions, seed):
    triples, random = random_definitions(seed), Random(seed)
    closure, explain = Closure(triples), prover(triples)
    inferred = list(closure)
    for statement in random.sample(inferred, min(5, len(inferred))):
        assert explain(statement).statement == tuple(statement)
    assert all(each.proof.premises for each in closure.proved_contradictions()[:3])
    first, second = random.choices(true := [*inferred, *triples], k=2)
    guess = Triple(first.subject, second.predicate, second.object)
    if guess not in true and not truism(guess):
        with pytest.raises(ReasoningError, match="does not follow"):
            explain(guess)


def test_a_key_needs_every_one_of_its_properties(turtle):
    triples = turtle(
        ":A owl:hasKey (:p :q :r) . :a a :A ; :p 1 ; :q 2 ; :r 3 ."
        ":b a :A ; :p 1.0 ; :q 2, 4 ; :r 3 ."
        ":c a :A ; :p 1 ; :q 2 ; :r 4 . :d :p 1 ; :q 2 ; :r 3 ."
    )
    assert {t.object.value for t in Closure(triples) if t.predicate == OWL.sameAs} == {
        "urn:x:a",
        "urn:x:b",
    }
    assert prover(triples)(*turtle(":a owl:sameAs :b .")).reason == "prp-key"
    with pytest.raises(ReasoningError, match="does not follow"):
        prover(triples)(*turtle(":a owl:sameAs :c ."))


def test_a_proof_reads_down_to_axioms_and_sources(turtle):
    triples = turtle(
        ":before a owl:TransitiveProperty ; owl:inverseOf :after ."
        ":cause rdfs:subPropertyOf :before . :a :before :b . :b :cause :c . :c :before :d ."
    )
    explain = prover(triples, lambda t: "It\n\x1b[2Jrained." if "cause" in str(t) else None)
    assert explain(*turtle(":d :after :a .")).render({**PREFIXES, "": "urn:x:"}).splitlines() == [
        ":d :after :a  [prp-inv1]",
        "  :before owl:inverseOf :after  [axiom]",
        "  :a :before :d  [prp-trp]",
        "    :before a owl:TransitiveProperty  [axiom]",
        "    :a :before :b  [asserted]",
        "    :b :before :c  [prp-spo1]",
        "      :cause rdfs:subPropertyOf :before  [axiom]",
        "      :b :cause :c  [asserted]",
        r"        It\n\x1b[2Jrained.",
        "    :c :before :d  [asserted]",
    ]


def test_a_shortcut_is_taken(turtle):
    triples = turtle(
        ":p a owl:TransitiveProperty . :a :p :b, :d . :b :p :c . :c :p :d . :d :p :e ."
    )
    assert len(prover(triples)(*turtle(":a :p :e .")).premises) == 3


@pytest.mark.parametrize(
    "axioms",
    [
        ":q a owl:TransitiveProperty ; owl:inverseOf :r . :r a owl:TransitiveProperty .",
        ":q owl:propertyChainAxiom (:q :p) .",
        ":q owl:propertyChainAxiom (:p :q) .",
        ":q a owl:TransitiveProperty ; owl:propertyChainAxiom (:p :q), (:q :p) .",
    ],
)
def test_a_long_chain_takes_linear_work(turtle, monkeypatch, axioms):
    size = 1500
    monkeypatch.setattr(search, "PATIENCE", 40 * size)
    links = "".join(f":n{a} :p :n{b} ." for a, b in pairwise(range(size + 1)))
    explain = prover(turtle(f":p rdfs:subPropertyOf :q . {axioms} {links}"))
    proof = explain(*turtle(f":n0 :q :n{size} ."))
    assert proof.render().count("[asserted]") == size


def test_only_the_neighbourhood_is_read(turtle):
    store, asked = Store(), []
    others = product(range(2000), [" a :A .", " :p :hub ."])
    triples = turtle(
        ":A rdfs:subClassOf :B . :p rdfs:domain :A . :x :p :hub ."
        + "".join(f":n{number}{rest}" for number, rest in others)
    )
    store.extend(Quad(*triple) for triple in triples)

    def match(*pattern):
        found = list(store.quads_for_pattern(*pattern))
        asked.extend(found)
        return found

    assert prove(*turtle(":x a :B ."), match, read_axioms(triples)).reason == "cax-sco"
    assert len(asked) < 10


def test_an_axiom_that_follows_from_data_is_proved_too(turtle):
    triples = turtle(":O rdfs:subClassOf owl:TransitiveProperty . :p a :O . :a :p :b . :b :p :c .")
    assert leaves(prover(triples)(*turtle(":a :p :c ."))) == set(map(tuple, triples))


def test_a_search_that_runs_too_long_says_so(turtle, monkeypatch):
    monkeypatch.setattr(search, "PATIENCE", 1000)
    links = "".join(f":n{a} :p :n{b} ." for a, b in pairwise(range(2000)))
    explain = prover(turtle(f":p a owl:TransitiveProperty . {links}"))
    with pytest.raises(ReasoningError, match="gave up"):
        explain(Triple(*map(NamedNode, ("urn:x:n0", "urn:x:p", "urn:x:n1999"))))
