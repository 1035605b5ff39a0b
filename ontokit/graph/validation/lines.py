"""Lines of the graph's own N-Triples, which are cheaper to sort and hash than terms are."""

from collections.abc import Mapping

from ontokit.graph.rdf.terms import Term
from ontokit.graph.view import quads
from ontokit.ontology.display import spell


def split(line: bytes) -> list[bytes]:
    """A line's subject, predicate and object."""
    return line.removesuffix(b" .\n").split(b" ", 2)


def term(text: bytes) -> Term:
    """The term that `text` spells."""
    return next(quads([b"<urn:s> <urn:p> ", text, b" .\n"])).object


def spell_line(line: bytes, prefixes: Mapping[str, str]) -> str:
    """A line for people to read."""
    return " ".join(spell(term(text), prefixes) for text in split(line))
