"""Follows `owl:imports` to local files, and never to the network."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import NamedNode, Quad

from ontokit.ontology.reader import read_rdf
from ontokit.ontology.vocabulary import OWL, RDF
from ontokit.resources import ONTOLOGIES

log = logging.getLogger(__name__)

BUILT_IN = "urn:ontokit:"


def read_with_imports(*paths: str | Path) -> Iterator[Quad]:
    """The statements of the files, then those of everything that they import."""
    headers: list[tuple[Path, Quad]] = []
    for path in paths:
        for quad in read_rdf(path):
            if is_header(quad):
                headers.append((Path(path), quad))
            yield quad
    yield from read_imports(headers)


def is_header(quad: Quad) -> bool:
    """Whether a statement names an ontology or one that it imports."""
    predicate = quad.predicate
    if predicate == RDF.type:
        return quad.object == OWL.Ontology
    return predicate in (OWL.imports, OWL.versionIRI)


def read_imports(headers: Iterable[tuple[Path, Quad]]) -> Iterator[Quad]:
    """The statements imported by files already read, given their `is_header` statements."""
    for _, quad in headers:
        if quad.predicate == OWL.imports and isinstance(quad.object, NamedNode):
            name = quad.object.value.removeprefix(BUILT_IN)
            if name != quad.object.value:
                yield from read_with_imports(ONTOLOGIES / f"{name}.ttl")
