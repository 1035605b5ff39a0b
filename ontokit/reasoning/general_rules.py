"""The rules that find their axioms among the triples, named as in "OWL 2 Profiles"."""

from collections.abc import Iterator

from pyoxigraph import Triple

from ontokit.ontology.literals import SPACES
from ontokit.ontology.vocabulary import OWL, RDF, RDFS, Node
from ontokit.reasoning.walks import Rule, Step


def _hierarchy(kind: str, equivalence: str, below: Node, same: Node) -> Iterator[Rule]:
    yield Rule(f"scm-{kind}", below, (Step(below), Step(below)))
    yield Rule(f"scm-{equivalence}1", below, (Step(same),))
    yield Rule(f"scm-{equivalence}1", below, (Step(same, backwards=True),))
    yield Rule(f"scm-{equivalence}2", same, (Step(below), Step(below)), turn=1)


# These run on every ontology.
GENERAL_RULES = (
    *_hierarchy("sco", "eqc", RDFS.subClassOf, OWL.equivalentClass),
    *_hierarchy("spo", "eqp", RDFS.subPropertyOf, OWL.equivalentProperty),
    Rule("scm-dom1", RDFS.domain, (Step(RDFS.domain), Step(RDFS.subClassOf))),
    Rule("scm-dom2", RDFS.domain, (Step(RDFS.subPropertyOf), Step(RDFS.domain))),
    Rule("scm-rng1", RDFS.range, (Step(RDFS.range), Step(RDFS.subClassOf))),
    Rule("scm-rng2", RDFS.range, (Step(RDFS.subPropertyOf), Step(RDFS.range))),
    Rule("cax-sco", RDF.type, (Step(RDF.type), Step(RDFS.subClassOf))),
    Rule("cax-eqc1", RDF.type, (Step(RDF.type), Step(OWL.equivalentClass))),
    Rule("cax-eqc2", RDF.type, (Step(RDF.type), Step(OWL.equivalentClass, backwards=True))),
)


def _comparisons(kind: str, quantifier: Node) -> Iterator[Rule]:
    """The rules that put one restriction under another, by its filler or by its property."""
    filler, link = Step(quantifier), Step(OWL.onProperty)
    same_filler, same_property = (filler, filler.reversed()), (link, link.reversed())
    wider_filler = (filler, Step(RDFS.subClassOf), filler.reversed())
    # Going back from the upper restriction, its property narrows, unless it is about all values.
    other_property = (link, Step(RDFS.subPropertyOf, kind != "avf"), link.reversed())
    first, second = ("scm-hv", "scm-hv") if kind == "hv" else (f"scm-{kind}1", f"scm-{kind}2")
    yield Rule(second, RDFS.subClassOf, same_filler + same_property, turn=2)
    yield Rule(second, RDFS.subClassOf, same_filler + other_property, turn=2)
    if kind != "hv":
        yield Rule(first, RDFS.subClassOf, wider_filler + same_property, turn=3)


# These are brought in only by an axiom that needs them, or by a thing with two names.
ON_SOME_VALUES = tuple(_comparisons("svf", OWL.someValuesFrom))
ON_ALL_VALUES = tuple(_comparisons("avf", OWL.allValuesFrom))
ON_HAS_VALUE = tuple(_comparisons("hv", OWL.hasValue))
FILLERS_ARE_THINGS = Rule(
    "scm-cls", RDFS.subClassOf, (Step(OWL.someValuesFrom, backwards=True),), value=OWL.Thing
)
MEMBERS_ARE_THINGS = Rule(
    "scm-cls", RDF.type, (Step(RDF.type), Step(RDF.type, value=OWL.Class)), value=OWL.Thing
)
ON_EQUALITY = tuple(
    Rule(name, equivalence, (Step(RDF.type, value=kind), Step(OWL.sameAs)))
    for name, kind, equivalence in (
        ("scm-cls", OWL.Class, OWL.equivalentClass),
        ("scm-op", OWL.ObjectProperty, OWL.equivalentProperty),
        ("scm-dp", OWL.DatatypeProperty, OWL.equivalentProperty),
    )
)


def equality_rules(link: Node) -> list[Rule]:
    """What `owl:sameAs` does to a property. Proofs use these; the closure merges the names."""
    same = Step(OWL.sameAs)
    if link == OWL.sameAs:
        return [Rule("eq-sym", link, (same.reversed(),)), Rule("eq-trans", link, (same, same))]
    return [
        Rule("eq-rep-s", link, (same, Step(link))),
        Rule("eq-rep-o", link, (Step(link), same)),
    ]


def truism(statement: Triple) -> str | None:
    """The rule by which a statement holds whatever is known. The closure leaves these out."""
    subject, link, value = statement.subject, statement.predicate, statement.object
    if link == OWL.sameAs and subject == value:
        return "eq-ref"
    if link == RDF.type and value == RDFS.Datatype and subject in SPACES:
        return "dt-type1"
    if link in (RDFS.subPropertyOf, OWL.equivalentProperty) and subject == value:
        return "scm-op"
    if link in (RDFS.subClassOf, OWL.equivalentClass) and subject == value:
        return "scm-cls"
    is_top = link in (RDF.type, RDFS.subClassOf) and value == OWL.Thing
    return "scm-cls" if is_top or (subject, link) == (OWL.Nothing, RDFS.subClassOf) else None
