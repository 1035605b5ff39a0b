from itertools import filterfalse, pairwise
from random import Random

import owlrl
import pytest
import rdflib
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from ontokit.ontology.vocabulary import OWL, PREFIXES, RDF, RDFS, RESERVED

REFLEXIVE = {RDFS.subClassOf, RDFS.subPropertyOf, OWL.equivalentClass, OWL.equivalentProperty}
SAME = rdflib.OWL.sameAs


class Owlrl(owlrl.OWLRL_Semantics):
    def store_triple(self, triple):
        """That everything is the same as itself gives nothing, and takes most of the time."""
        if triple[0] is not triple[2] or triple[1] != SAME:
            super().store_triple(triple)

    def _list(self, cell):
        """owlrl never compares the last property of a key, so it is given that one twice."""
        members = super()._list(cell)
        return members + members[-1:] * ((None, rdflib.OWL.hasKey, cell) in self.graph)


@pytest.fixture(scope="session")
def owlrl_closure():
    """All that owlrl's rules give from some triples, and the faults that it reports."""

    def close(triples):
        terms, graph = {}, rdflib.Graph()
        for triple in triples:
            nodes = [converted(term) for term in triple]
            terms.update(zip(nodes, triple, strict=True))
            graph.add(nodes)
        (reasoner := Owlrl(graph, False, False)).closure()
        rows = (
            [terms.get(node) or NamedNode(node) for node in row]
            for row in graph
            if all(node in terms or str(node).startswith(RESERVED) for node in row)
        )
        found = (row for row in rows if type(row[0]) is not Literal and type(row[1]) is NamedNode)
        return {Triple(*row) for row in found}, reasoner.error_messages

    def converted(term):
        if type(term) is Literal:
            datatype = None if term.language else term.datatype.value
            return rdflib.Literal(term.value, term.language, datatype, normalize=False)
        # owlrl would drop what it derives with a blank predicate, but only at the end.
        return rdflib.URIRef(term.value if type(term) is NamedNode else f"blank:{term.value}")

    return close


@pytest.fixture(scope="session")
def owlrl_differences(owlrl_closure):
    """The triples that only one of owlrl and `closure` adds to `triples`, truisms aside."""

    def is_truism(triple):
        return (
            triple.subject == triple.object and triple.predicate in {*REFLEXIVE, OWL.sameAs}
        ) or any(end.value.startswith(RESERVED) for end in (triple.subject, triple.object))

    def differences(triples, closure):
        theirs, faults = owlrl_closure(triples)
        assert closure.contradictions or not faults
        # owlrl also takes a data range for a class, and puts one under another.
        ranges = {triple.subject for triple in triples if triple.object == RDFS.Datatype}
        found = filterfalse(is_truism, (theirs - set(triples)) ^ set(closure))
        return {triple for triple in found if triple.subject not in ranges}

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


@pytest.fixture(scope="session")
def random_definitions(turtle):
    """A few of every class expression, identity and constraint, with some data."""

    def make(seed):
        random = Random(seed)
        pick = random.choice
        links, classes, things = (
            [f":{letter}{i}" for i in range(size)]
            for letter, size in (("p", 4), ("C", 6), ("i", 8))
        )

        def cls(depth=0):
            if depth > 1 or random.random() < 0.3 + 0.4 * depth:
                return pick(classes)
            one, other, on = cls(depth + 1), cls(depth + 1), f"owl:onProperty {pick(links)} ;"
            most, filler = pick([0, 1, 1, 1]), pick([one, "owl:Thing"])
            described = pick(
                [
                    f"owl:intersectionOf ({one} {other})",
                    f"owl:unionOf ({one} {other})",
                    f"owl:oneOf ({pick(things)} {pick(things)})",
                    f"owl:complementOf {one}",
                    f"{on} owl:someValuesFrom {one}",
                    f"{on} owl:someValuesFrom {filler}",
                    f"{on} owl:allValuesFrom {one}",
                    f"{on} owl:hasValue {pick(things)}",
                    f"{on} owl:maxCardinality {most}",
                    f"{on} owl:maxQualifiedCardinality {most} ; owl:onClass {filler}",
                ]
            )
            return f"[ {described} ]"

        traits = ["Functional", "InverseFunctional", "Transitive", "Irreflexive", "Asymmetric"]
        kinds = [
            *[lambda: f"{cls()} rdfs:subClassOf {cls()}"] * 4,
            *[lambda: f"{pick(classes)} owl:equivalentClass {cls()}"] * 4,
            lambda: f"{pick(classes)} owl:disjointWith {cls()}",
            lambda: (
                f"{pick(classes)} owl:hasKey ({' '.join(random.sample(links, pick([1, 2, 3])))})"
            ),
            lambda: f"{pick(links)} a owl:{pick(traits)}Property",
            lambda: f"{pick(links)} a owl:{pick(traits)}Property",
            lambda: f"{pick(links)} {pick(['rdfs:subPropertyOf', 'owl:inverseOf'])} {pick(links)}",
            lambda: f"{pick(links)} owl:propertyDisjointWith {pick(links)}",
            lambda: f"{pick(things)} {pick(['owl:sameAs', 'owl:differentFrom'])} {pick(things)}",
            lambda: " owl:sameAs ".join(random.sample(pick([links, classes, things]), 2)),
        ]
        lines = [pick(kinds)() for _ in range(random.randint(2, 8))]
        lines += [
            f"{pick(things)} {pick(links)} {pick(things)}" for _ in range(random.randint(4, 12))
        ]
        lines += [f"{pick(things)} a {pick([*classes, cls()])}" for _ in range(5)]
        lines += [f"{name} a owl:Class" for name in classes]
        lines += [f"{name} a owl:ObjectProperty" for name in links]
        return turtle(" .\n".join([*lines, ""]))

    return make
