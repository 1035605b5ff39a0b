"""Turns axioms into rules, each named as in section 4.3 of "OWL 2 Profiles" (the RL rules)."""

from collections.abc import Iterable, Iterator

from pyoxigraph import Literal

from ontokit.ontology import class_axioms as classes
from ontokit.ontology.axioms import (
    Axiom,
    Domain,
    EquivalentClass,
    EquivalentProperty,
    Functional,
    Inverse,
    InverseFunctional,
    PropertyChain,
    Range,
    SameProperty,
    SubClass,
    SubProperty,
    Symmetric,
    Transitive,
)
from ontokit.ontology.data_ranges import DataRange
from ontokit.ontology.vocabulary import OWL, RDF, RDFS, Node
from ontokit.reasoning import general_rules as general
from ontokit.reasoning.walks import Rule, Step, Walk, backwards

LIMIT = 50_000_000  # Triples that a closure may add, unless the user allows more.


def rules_for(axioms: Iterable[Axiom]) -> list[Rule]:
    """The rules that some axioms add to the general ones, each once."""
    return list(dict.fromkeys(rule for axiom in axioms for rule in rules_of(axiom)))


def rules_of(axiom: Axiom) -> list[Rule]:
    """The rules that an axiom adds to the general ones. A constraint adds none."""
    match axiom:
        case SubProperty(sub, sup):
            return [Rule("prp-spo1", sup, (Step(sub),), axiom)]
        case EquivalentProperty(first, second):
            return [
                Rule("prp-eqp1", second, (Step(first),), axiom),
                Rule("prp-eqp2", first, (Step(second),), axiom),
            ]
        case SameProperty(first, second):
            return [
                Rule("eq-rep-p", second, (Step(first),), axiom),
                Rule("eq-rep-p", first, (Step(second),), axiom),
            ]
        case Inverse(first, second):
            return [
                Rule("prp-inv1", second, (Step(first, backwards=True),), axiom),
                Rule("prp-inv2", first, (Step(second, backwards=True),), axiom),
            ]
        case Symmetric(link):
            return [Rule("prp-symp", link, (Step(link, backwards=True),), axiom)]
        case Transitive(link):
            return [Rule("prp-trp", link, (Step(link), Step(link)), axiom)]
        case PropertyChain(chain, sup):
            return [Rule("prp-spo2", sup, tuple(map(Step, chain)), axiom)]
        case Domain(link, cls):
            return [Rule("prp-dom", RDF.type, (Step(link),), axiom, cls)]
        case Range(link, cls):
            return [Rule("prp-rng", RDF.type, (Step(link, backwards=True),), axiom, cls)]
        case Functional(link):
            return [_identity("prp-fp", axiom, (Step(link, backwards=True),))]
        case InverseFunctional(link):
            return [_identity("prp-ifp", axiom, (Step(link),))]
        case classes.Key(cls, links):
            return [_identity("prp-key", axiom, *((*_in(cls), Step(link)) for link in links))]
        case SubClass(OWL.Thing, _) | EquivalentClass(OWL.Thing, _) | EquivalentClass(_, OWL.Thing):
            return [general.MEMBERS_ARE_THINGS]
    return list(_class_rules(axiom))


def _class_rules(axiom: Axiom) -> Iterator[Rule]:
    """Cls-int2 and cls-uni are not here: cax-sco gives them after scm-int and scm-uni."""
    match axiom:
        case classes.Intersection(cls, members):
            tests = tuple(test for member in members for test in _in(member))
            if tests:
                yield Rule("cls-int1", RDF.type, tests, axiom, cls)
            yield from (Rule("scm-int", RDFS.subClassOf, (), axiom, x, cls) for x in members)
        case classes.Union(cls, members):
            yield from (Rule("scm-uni", RDFS.subClassOf, (), axiom, cls, x) for x in members)
        case classes.Enumeration(cls, members):
            yield from (Rule("cls-oo", RDF.type, (), axiom, cls, x) for x in members)
        case classes.SomeValues(cls, link, filler, values):
            body = (Step(link, value=values),) if values else (Step(link), *_in(filler))
            name = "cls-svf2" if filler == OWL.Thing else "cls-svf1"
            yield from (Rule(name, RDF.type, body, axiom, cls), *general.ON_SOME_VALUES)
            if filler == OWL.Thing:
                yield general.FILLERS_ARE_THINGS
        case classes.AllValues(cls, link, filler):
            body = (Step(link, backwards=True), *_in(cls))
            yield from (Rule("cls-avf", RDF.type, body, axiom, filler), *general.ON_ALL_VALUES)
        case classes.HasValue(cls, link, value):
            wanted = DataRange(OWL.oneOf, (value,)) if isinstance(value, Literal) else value
            yield Rule("cls-hv1", link, (Step(RDF.type, value=cls),), axiom, value)
            yield from (
                Rule("cls-hv2", RDF.type, (Step(link, value=wanted),), axiom, cls),
                *general.ON_HAS_VALUE,
            )
        case classes.MaxCardinality(cls, link, 1, filler, None):
            key = (*_in(filler), Step(link, backwards=True), *_in(cls))
            yield _identity(cardinality_rule(axiom), axiom, key)


def cardinality_rule(axiom: classes.MaxCardinality) -> str:
    """The name of the rule for a maximum cardinality."""
    if axiom.filler is None:
        return f"cls-maxc{1 + axiom.most}"
    return f"cls-maxqc{1 + 2 * axiom.most + int(axiom.filler == OWL.Thing)}"


def _in(cls: Node | None) -> Walk:
    """The test for a member of a class, which everything passes for `owl:Thing`."""
    return () if cls in (None, OWL.Thing) else (Step(RDF.type, value=cls),)


def _identity(name: str, axiom: Axiom, *keys: Walk) -> Rule:
    body = tuple(step for key in keys for step in (*key, *backwards(key)))
    return Rule(name, OWL.sameAs, body, axiom, keys=keys)
