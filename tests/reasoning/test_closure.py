from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import BlankNode, NamedNode, Triple

from ontokit.errors import ReasoningError
from ontokit.ontology import read_rdf
from ontokit.ontology.axiom_triples import read_axioms
from ontokit.ontology.axioms import Inverse, PropertyChain, SubClass, Transitive
from ontokit.ontology.vocabulary import OWL, RDF, RDFS, SKOS
from ontokit.reasoning import Closure
from ontokit.reasoning.closure import pairs

P, Q = NamedNode("urn:x:p"), NamedNode("urn:x:q")
WORDS = {RDFS.label, RDFS.comment, SKOS.prefLabel, SKOS.definition}


def linked(edges, link=P):
    return [Triple(NamedNode(f"urn:x:{a}"), link, NamedNode(f"urn:x:{b}")) for a, b in edges]


@settings(max_examples=30)
@given(st.integers(0, 10**9))
def test_random_ontologies_close_as_in_owlrl(random_ontology, owlrl_differences, seed):
    triples = random_ontology(seed)
    closure = Closure(triples)
    assert not owlrl_differences(triples, closure)
    assert closure.count == len(set(closure)) == len(list(closure))


@pytest.mark.parametrize("seed", range(20))
def test_random_definitions_close_as_in_owlrl(random_definitions, owlrl_differences, seed):
    triples = random_definitions(seed)
    closure = Closure(triples)
    assert not owlrl_differences(triples, closure)
    assert closure.count == len(set(closure) - set(triples))


@given(st.integers(0, 10**9))
def test_axiom_objects_act_as_their_triples_do(random_ontology, seed):
    triples = random_ontology(seed)
    data = [triple for triple in triples if triple.subject.value.startswith("urn:x:i")]
    assert set(Closure(data, read_axioms(triples))) == set(Closure(triples))


@pytest.mark.parametrize(
    "names",
    [
        "eso/ESO_Version2.owl",
        "eso/CEO_version_1.owl",
        "owl-time/time.ttl owl-time/abraham-lincoln.ttl owl-time/geologicTimeScale.ttl",
        "pizza/pizza.owl",
        "prov-o/prov-o.ttl prov-o/prov-o-inverses.ttl",
        "sem/sem.nq",
        "syntaxes-primer-family/family.owl",
    ],
)
def test_real_ontologies_close_as_in_owlrl(shared, owlrl_differences, names):
    quads = (quad for name in names.split() for quad in read_rdf(shared / "owl" / name))
    # Labels and comments give nothing, and owlrl would visit each in every round.
    triples = [quad.triple for quad in quads if quad.predicate not in WORDS]
    closure = Closure(triples)
    assert closure.count
    assert not owlrl_differences(triples, closure)


def test_one_family_of_the_family_history_closes_as_in_owlrl(shared, owlrl_differences):
    """All of its axioms, but only eight relatives: owlrl is too slow for the rest."""
    triples = [quad.triple for quad in read_rdf(shared / "owl/family-history-fhkb/fhkb.owl")]
    people = {t.subject for t in triples if t.object == OWL.NamedIndividual}
    kin = nx.Graph((t.subject, t.object) for t in triples if {t.subject, t.object} <= people)
    strangers = people - set(list(nx.bfs_tree(kin, max(kin, key=kin.degree)))[:8])
    strangers |= {
        t.object for t in triples if t.subject in strangers and type(t.object) is BlankNode
    }
    triples = [triple for triple in triples if strangers.isdisjoint(triple)]
    closure = Closure(triples)
    assert closure.count > 1000
    assert not owlrl_differences(triples, closure)


@given(st.integers(2, 60), st.floats(0, 1), st.booleans(), st.integers(0, 99))
@settings(max_examples=60)
def test_transitivity_is_reachability_at_any_density(size, density, acyclic, seed):
    graph = nx.gnp_random_graph(size, density**2, seed, directed=True)
    graph.remove_edges_from([(a, b) for a, b in graph.edges if acyclic and a > b])
    expected = set(nx.transitive_closure(graph).edges) - set(graph.edges)
    assert set(Closure(linked(graph.edges), [Transitive(P)])) == set(linked(expected))


def test_joins_in_slices_lose_nothing(monkeypatch, random_ontology):
    ontologies = [random_ontology(seed) for seed in range(20)]
    whole = [set(Closure(triples)) for triples in ontologies]
    monkeypatch.setattr(pairs, "_SLICE", 3)
    assert [set(Closure(triples)) for triples in ontologies] == whole


def test_a_class_cycle_makes_its_members_equivalent_and_their_own_subclasses(turtle):
    assert set(Closure(turtle(":A rdfs:subClassOf :B . :B rdfs:subClassOf :A ."))) == set(
        turtle(
            ":A rdfs:subClassOf :A ; owl:equivalentClass :A, :B ."
            ":B rdfs:subClassOf :B ; owl:equivalentClass :A, :B ."
        )
    )


def test_axioms_that_follow_from_data_are_used(turtle, owlrl_differences):
    triples = turtle(
        ":Order rdfs:subClassOf owl:TransitiveProperty . :q a :Order ."
        ":refines rdfs:subPropertyOf rdfs:subPropertyOf . :p :refines :q . :a :p :b . :b :p :c ."
    )
    assert set(turtle(":a :q :c .")) <= set(Closure(triples))
    assert not owlrl_differences(triples, Closure(triples))


def test_literals_carry_inferences_but_never_become_subjects(turtle):
    closure = Closure(
        turtle(
            ":name owl:inverseOf :of ; rdfs:range :Name . :kin owl:propertyChainAxiom (:name :of) ."
            ':a :name "N" . :b :name "N" .'
        )
    )
    assert set(closure) == set(turtle(":a :kin :a, :b . :b :kin :a, :b ."))


def test_given_axioms_are_neither_stated_nor_inferred():
    closure = Closure([Triple(P, RDF.type, P)] * 2, [SubClass(P, Q)])
    assert b"".join(closure.stated()).decode() == f"{P} {RDF.type} {P} .\n"
    assert list(closure) == [Triple(P, RDF.type, Q)]


def test_nothing_follows_from_nothing():
    assert [*Closure([]).stated(), *Closure([]).inferred()] == []


def test_the_limit_counts_new_triples_exactly():
    chain = linked(pairwise(range(101)))
    assert Closure(chain, [Transitive(P)], limit=4950).count == 4950
    with pytest.raises(ReasoningError, match=r"4,949 triples.*<urn:x:p>"):
        Closure(chain, [Transitive(P)], limit=4949)
    assert Closure(chain, [Transitive(P), Inverse(P, Q)], limit=10_000).count == 10_000
    with pytest.raises(ReasoningError, match=r"<urn:x:p> \(rule prp-trp"):
        Closure(chain, [Transitive(P), Inverse(P, Q)], limit=9_999)


@pytest.mark.parametrize(
    ("edges", "axiom", "culprit"),
    [
        (pairwise(range(50_000)), Transitive(P), P),
        ([e for i in range(1, 3000) for e in ((i, 0), (0, -i))], PropertyChain((P, P), Q), Q),
    ],
)
def test_a_huge_closure_is_refused_with_its_property(edges, axiom, culprit):
    with pytest.raises(ReasoningError, match=f"because of {culprit}"):
        Closure(linked(edges), [axiom], limit=2_000_000)
