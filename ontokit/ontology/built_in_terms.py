"""Gives an ontology the terms of `core`. A graph or a model may hold a copy from before some."""

from collections.abc import Iterable, Iterator
from functools import cache

from pyoxigraph import BlankNode, NamedNode, Triple

from ontokit.ontology.files.locator import built_ins
from ontokit.ontology.files.reader import read_rdf
from ontokit.ontology.index import Index, reach
from ontokit.ontology.roles import role_iris
from ontokit.ontology.vocabulary import BUILT_IN, OK, OWL, RDF


def with_built_in_terms(triples: Iterable[Triple]) -> tuple[Triple, ...]:
    """`triples` and `core`. A copy of `core` among them only gains the terms that it lacks.

    If that copy is from before there were roles, each built-in ontology beside it gains its own.
    """
    stated = dict.fromkeys(triples)
    added = list(built_in_triples("core"))
    if _header("core") in stated:
        described = {triple.subject for triple in stated if triple.predicate == RDF.type}
        added = [triple for triple in added if triple.subject not in described]
        if OK.role not in described:
            names = (name for name in built_ins() if _header(name) in stated)
            added += (triple for name in names for triple in _roles_of(name))
    return tuple(stated | dict.fromkeys(added))


@cache
def built_in_triples(name: str) -> tuple[Triple, ...]:
    """The triples of a built-in file, without its imports."""
    return tuple(quad.triple for quad in read_rdf(built_ins()[name]))


def _header(name: str) -> Triple:
    return Triple(NamedNode(BUILT_IN + name), RDF.type, OWL.Ontology)


def _roles_of(name: str) -> Iterator[Triple]:
    """What a built-in file says of its roles, with the class expressions of their domains."""
    triples = built_in_triples(name)
    expressions: dict[object, list[object]] = {}
    for triple in triples:
        if isinstance(triple.object, BlankNode):
            expressions.setdefault(triple.subject, []).append(triple.object)
    roles = role_iris(Index([*built_in_triples("core"), *triples]))
    subjects: set[object] = reach(map(NamedNode, roles), lambda node: expressions.get(node, ()))
    return (triple for triple in triples if triple.subject in subjects)
