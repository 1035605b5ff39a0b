import pytest
from pyoxigraph import BlankNode, RdfFormat, parse

from ontokit.errors import OntologyError
from ontokit.ontology import axioms
from ontokit.ontology.axiom_triples import read_axioms
from ontokit.ontology.unused import unused_axioms
from ontokit.ontology.vocabulary import PREFIXES, Namespace

X = Namespace("urn:x:")


def triples(turtle):
    prefixes = "".join(
        f"@prefix {name}: <{iri}> ." for name, iri in {"": X.iri, **PREFIXES}.items()
    )
    return list(parse(prefixes + turtle, RdfFormat.TURTLE))


def test_each_kind_is_read_once():
    stated = triples("""
        :p a owl:ObjectProperty, owl:SymmetricProperty, owl:TransitiveProperty ;
            rdfs:subPropertyOf :q, :q ; owl:equivalentProperty :r ; owl:inverseOf :s ;
            rdfs:domain :A ; rdfs:range :B, "text" ; owl:propertyChainAxiom (:q :r :q) .
        :A rdfs:subClassOf :B ; owl:equivalentClass :C .""")
    assert read_axioms(stated) == (
        axioms.Symmetric(X.p),
        axioms.Transitive(X.p),
        axioms.SubProperty(X.p, X.q),
        axioms.EquivalentProperty(X.p, X.r),
        axioms.Inverse(X.p, X.s),
        axioms.Domain(X.p, X.A),
        axioms.Range(X.p, X.B),
        axioms.PropertyChain((X.q, X.r, X.q), X.p),
        axioms.SubClass(X.A, X.B),
        axioms.EquivalentClass(X.A, X.C),
    )
    assert not unused_axioms(stated)


def test_expressions_are_blank_nodes():
    stated = triples("""
        :p owl:propertyChainAxiom (:q _:back) . _:back owl:inverseOf :q .
        :A rdfs:subClassOf _:some .""")
    assert set(read_axioms(stated)) == {
        axioms.PropertyChain((X.q, BlankNode("back")), X.p),
        axioms.Inverse(BlankNode("back"), X.q),
        axioms.SubClass(X.A, BlankNode("some")),
    }


@pytest.mark.parametrize("cells", ["", "_:l rdf:first :q ; rdf:rest _:l ."])
def test_a_chain_that_is_not_a_list_is_refused(cells):
    with pytest.raises(OntologyError, match="urn:x:p"):
        read_axioms(triples(f":p owl:propertyChainAxiom _:l . {cells}"))


def test_axioms_outside_the_profile_are_counted_and_named():
    stated = triples("""
        :A owl:disjointWith :B . :p a owl:FunctionalProperty, owl:ReflexiveProperty .
        :A rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :B ],
            [ owl:onProperty :p ; owl:maxCardinality 1 ],
            [ owl:onProperty :p ; owl:maxCardinality 2 ] .
        :B owl:equivalentClass [ owl:intersectionOf (:A
            [ owl:onProperty :p ; owl:allValuesFrom :A ]) ] .
        :C owl:unionOf (:A :B) . :D owl:hasKey _:broken .""")
    assert list(map(str, unused_axioms(stated))) == [
        "1 owl:ReflexiveProperty (p)",
        "1 owl:allValuesFrom as a subclass",
        "1 owl:hasKey (D)",
        "1 owl:maxCardinality",
        "1 owl:someValuesFrom as a superclass",
    ]
    assert "1 owl:unionOf as a superclass (C)" in map(str, unused_axioms(stated, halves=True))
