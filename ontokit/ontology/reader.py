"""Reads any RDF or OWL file as a stream of statements."""

from collections.abc import Iterator
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse

from ontokit.errors import OntologyError


def read_rdf(path: str | Path) -> Iterator[Quad]:
    """The statements of one file, all in the default graph, with blank nodes of their own."""
    path = Path(path)
    syntax = RdfFormat.from_extension(path.suffix[1:]) or RdfFormat.RDF_XML
    try:
        yield from parse(
            path=path, format=syntax, base_iri=path.absolute().as_uri(), rename_blank_nodes=True
        )
    except (SyntaxError, OSError) as error:
        raise OntologyError(f"{path}: {error}") from None
