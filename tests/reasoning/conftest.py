from itertools import pairwise
from random import Random

import owlrl
import pytest
import rdflib
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from ontokit.ontology.vocabulary import OWL, PREFIXES, RDF, RDFS

HIERARCHIES = {RDFS.subClassOf, RDFS.subPropertyOf, OWL.equivalentClass, OWL.equivalentProperty}
USED = {
    rdflib.OWL[name]
    for name in (
        *("equivalentClass", "equivalentProperty", "inverseOf", "propertyChainAxiom"),
        *("SymmetricProperty", "TransitiveProperty"),
    )
}


class SameRules(owlrl.OWLRL_Semantics):
    """owlrl's own code, kept from the triples that would start a rule which ontokit lacks."""

    def one_time_rules(self):
        pass

    def rules(self, triple, cycle_num):
        key = triple[2] if triple[1] == rdflib.RDF.type else triple[1]
        if key in USED or not (key.startswith(OWL.iri) or key == rdflib.RDF.Property):
            self._properties(triple, 2)  # The first cycle also declares annotation properties.
            self._class_axioms(triple, cycle_num)
            self._schema_vocabulary(triple, cycle_num)


@pytest.fixture(scope="session")
def owlrl_differences():
    """The triples that only one of owlrl and `inferred` adds to `triples`."""

    def differences(triples, inferred):
        terms, graph = {}, rdflib.Graph()
        for triple in triples:
            nodes = [
                rdflib.URIRef(t.value if type(t) is NamedNode else f"other:{id_of(t)}")
                for t in triple
            ]
            terms.update(zip(nodes, triple, strict=True))
            graph.add(nodes)
        SameRules(graph, False, False).closure()
        rows = ([terms.get(node) or NamedNode(node) for node in row] for row in graph)
        theirs = {
            Triple(s, p, o) for s, p, o in rows if type(s) is not Literal and type(p) is NamedNode
        }
        # owlrl leaves `c subClassOf c` to its rule for declarations, so its cycles do not give it.
        return {
            triple
            for triple in (theirs - set(triples)) ^ set(inferred)
            if triple.subject != triple.object or triple.predicate not in HIERARCHIES
        }

    def id_of(term):
        return str(term).encode().hex()

    return differences


@pytest.fixture(scope="session")
def turtle():
    """The triples of some Turtle, with the usual prefixes and `:` for `urn:x:`."""
    header = "".join(f"PREFIX {k}: <{v}>\n" for k, v in {**PREFIXES, "": "urn:x:"}.items())
    return lambda text: [quad.triple for quad in parse(header + text, RdfFormat.TURTLE)]


@pytest.fixture(scope="session")
def random_ontology():
    """A few of every axiom over so few names that cycles are common, and some data."""

    def make(seed):
        random = Random(seed)
        pick = random.choice
        links, classes, things = (
            [NamedNode(f"urn:x:{letter}{i}") for i in range(size)]
            for letter, size in (("p", 6), ("C", 6), ("i", 7))
        )
        classes.append(BlankNode("restriction"))
        properties = [*links, BlankNode("inverse")]
        kinds = [
            (properties, [RDFS.subPropertyOf, OWL.inverseOf], properties),
            (links, [RDFS.subPropertyOf, OWL.equivalentProperty], links),
            (properties, [RDF.type], [OWL.SymmetricProperty, OWL.TransitiveProperty]),
            (links, [RDF.type], [OWL.TransitiveProperty]),
            (properties, [RDFS.domain, RDFS.range], classes),
            (classes, [RDFS.subClassOf], classes),
            (classes, [RDFS.subClassOf, OWL.equivalentClass], classes),
        ]
        triples = [Triple(*map(pick, pick(kinds))) for _ in range(random.randint(2, 14))]
        for _ in range(random.randint(0, 3)):
            cells = [*(BlankNode() for _ in range(random.randint(2, 4))), RDF.nil]
            triples.append(Triple(pick(links), OWL.propertyChainAxiom, cells[0]))
            for cell, rest in pairwise(cells):
                member = pick([*properties, RDF.type])
                triples += [Triple(cell, RDF.first, member), Triple(cell, RDF.rest, rest)]
        for _ in range(random.randint(3, 14)):
            triples.append(Triple(pick(things), pick(links), pick([*things, Literal("text")])))
        return triples + [Triple(pick(things), RDF.type, pick(classes)) for _ in range(3)]

    return make
