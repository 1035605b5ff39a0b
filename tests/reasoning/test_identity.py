"""`owl:sameAs`, and the contradictions."""

from itertools import pairwise

import pytest
from pyoxigraph import Literal, NamedNode, Triple

from ontokit.errors import ReasoningError
from ontokit.ontology.axioms import Functional, InverseFunctional, SubClass
from ontokit.ontology.vocabulary import OWL, RDF, RDFS
from ontokit.reasoning import Closure, contradictions

P, A, B = (NamedNode(f"urn:x:{name}") for name in "pAB")


def things(count, letter="n"):
    return [NamedNode(f"urn:x:{letter}{number}") for number in range(count)]


def test_a_thing_with_many_names_costs_a_few_triples_a_name():
    names = things(3000)
    stated = [Triple(name, P, Literal("key")) for name in names]
    stated += [Triple(name, RDFS.label, Literal(name.value)) for name in names]
    closure = Closure(
        [*stated, Triple(names[-1], RDF.type, A)], [InverseFunctional(P), SubClass(A, B)]
    )
    assert closure.wide == (names[0],)
    assert closure.count < 6 * len(names)
    first, other = names[0], names[7]
    assert set(closure) >= {
        Triple(other, OWL.sameAs, first),
        Triple(other, RDF.type, B),
        Triple(first, RDFS.label, Literal(other.value)),
    }


def test_one_merge_leads_to_the_next():
    left, right = things(60, "a"), things(60, "b")
    stated = [Triple(x, P, y) for chain in (left, right) for x, y in pairwise(chain)]
    closure = Closure([*stated, Triple(left[0], OWL.sameAs, right[0])], [Functional(P)])
    assert Triple(right[-1], OWL.sameAs, left[-1]) in set(closure)
    assert Triple(right[-2], OWL.sameAs, left[-1]) not in set(closure)


def test_further_names_count_towards_the_limit():
    stated = [Triple(x, OWL.sameAs, y) for x, y in pairwise(things(50))]
    assert Closure(stated).count == 50 * 49 - 49
    with pytest.raises(ReasoningError, match="sameAs"):
        Closure(stated, limit=1000)


def restricted(what):
    return f":a a [ owl:onProperty :p ; {what} ] ."


DENIAL = "[] owl:sourceIndividual :a ; owl:assertionProperty :p ;"


@pytest.mark.parametrize(
    ("rule", "consistent", "fatal"),
    [
        ("cax-dw", ":A owl:disjointWith :B . :p rdfs:range :A . :a :p :b .", ":b a :B ."),
        (
            "cax-adc",
            "[] a owl:AllDisjointClasses ; owl:members (:A :B :C) . :a a :A .",
            ":a a :C .",
        ),
        ("cls-com", ":a a [ owl:complementOf :A ] . :b a :A .", ":a owl:sameAs :b ."),
        ("cls-nothing2", ":A rdfs:subClassOf owl:Nothing .", ":a a :A ."),
        ("prp-pdw", ":p owl:propertyDisjointWith :q . :a :p 1 ; :q 2 .", ":a :q 1.0 ."),
        ("prp-pdw", ":p owl:propertyDisjointWith [ owl:inverseOf :q ] . :a :p :b .", ":b :q :a ."),
        (
            "prp-adp",
            "[] a owl:AllDisjointProperties ; owl:members (:p :q :r) . :a :q :b .",
            ":a :r :b .",
        ),
        ("prp-irp", ":p a owl:IrreflexiveProperty . :a :p :b .", ":b owl:sameAs :a ."),
        ("prp-asyp", ":p a owl:AsymmetricProperty . :a :p :b .", ":b :p :a ."),
        ("prp-npa1", f"{DENIAL} owl:targetIndividual :b . :a :p :c .", ":c owl:sameAs :b ."),
        ("prp-npa2", f"{DENIAL} owl:targetValue 5 . :a :p 6 .", ":a :p 05 ."),
        ("eq-diff1", ":a owl:differentFrom :b . :p a owl:FunctionalProperty .", ":c :p :a, :b ."),
        (
            "eq-diff2",
            "[] a owl:AllDifferent ; owl:distinctMembers (:a :b :c) .",
            ":c owl:sameAs :b .",
        ),
        ("cls-maxc1", restricted("owl:maxCardinality 0"), ":a :p :b ."),
        (
            "cls-maxqc1",
            restricted("owl:maxQualifiedCardinality 0 ; owl:onClass :A") + ":a :p :b .",
            ":b a :A .",
        ),
        ("dt-diff", ':p a owl:FunctionalProperty . :a :p 1, 1.0, "?"^^:unknown .', ":a :p 2 ."),
        (
            "dt-diff",
            restricted("owl:maxCardinality 1") + ':a :p "x" . :b :p "x", "y" .',
            ':a :p "y" .',
        ),
        ("dt-not-type", ":p rdfs:range xsd:byte . :a :p 127 .", ":a :p 128 ."),
        ("dt-not-type", restricted("owl:allValuesFrom xsd:integer") + ':b :p "x" .', ':a :p "x" .'),
    ],
)
def test_each_contradiction_is_found_once_and_proved(turtle, rule, consistent, fatal):
    assert not Closure(turtle(consistent)).contradictions
    [found] = Closure(turtle(consistent + fatal)).proved_contradictions()
    assert found.rule == rule
    assert found.proof.statement[1:] == (RDF.type, OWL.Nothing)
    assert "[asserted]" in str(found)
    assert "_:" not in str(found)


def test_past_so_many_proofs_the_statements_stand_alone(turtle, monkeypatch):
    monkeypatch.setattr(contradictions, "MOST_PROOFS", 1)
    closure = Closure(turtle(":A owl:disjointWith :B . :a a :A, :B . :b a :A, :B ."))
    assert ["[asserted]" in str(x) for x in closure.proved_contradictions()] == [True, False]
