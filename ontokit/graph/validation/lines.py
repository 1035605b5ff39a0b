"""Lines of the graph's own N-Triples, which are cheaper to sort and hash than terms are."""

from ontokit.graph.rdf.terms import Term
from ontokit.graph.view import quads


def split(line: bytes) -> list[bytes]:
    """A line's subject, predicate and object."""
    return line.removesuffix(b" .\n").split(b" ", 2)


def term(text: bytes) -> Term:
    """The term that `text` spells."""
    return next(quads([b"<urn:s> <urn:p> ", text, b" .\n"])).object
