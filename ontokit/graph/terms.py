"""RDF terms as people type and read them."""

import re
from collections.abc import Mapping

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from ontokit.errors import QueryError
from ontokit.ontology.vocabulary import RDF, XSD

Term = NamedNode | BlankNode | Literal | Triple


def parse_term(text: str, prefixes: Mapping[str, str]) -> NamedNode | Literal:
    """An IRI (prefixed, bare or in brackets), `a`, a Turtle literal, or else plain text."""
    prefix, colon, name = text.partition(":")
    try:
        if text == "a":
            return RDF.type
        if colon and prefix in prefixes:
            return NamedNode(prefixes[prefix] + name)
        if re.fullmatch(r"<.*>|(?:urn:|\w+://)\S*", text):
            return NamedNode(text.strip("<>"))
        if re.fullmatch(r'".*"(@[\w-]+|\^\^\S+)?|[+-]?\d+(\.\d+)?(e[+-]?\d+)?|true|false', text):
            header = "".join(f"PREFIX {key}: <{iri}> " for key, iri in prefixes.items())
            [quad] = parse(f"{header} <urn:s> <urn:p> {text} .", RdfFormat.TURTLE)
            assert isinstance(quad.object, Literal)
            return quad.object
        return Literal(text)
    except (SyntaxError, ValueError):
        raise QueryError(f"{text!r} is neither a valid IRI nor a valid literal") from None


def plain(term: Term | None) -> str:
    """A literal's text or an IRI, without quotes or brackets."""
    return term.value if isinstance(term, NamedNode | Literal) else str(term or "")


def python_value(term: Term | None) -> str | int | float | bool | None:
    """A number or a truth value as such, and anything else as its text."""
    if isinstance(term, Literal):
        try:
            if term.datatype == XSD.integer:
                return int(term.value)
            if term.datatype in (XSD.double, XSD.float, XSD.decimal):
                return float(term.value)
        except ValueError:
            return term.value
        if term.datatype == XSD.boolean:
            return term.value == "true"
    return None if term is None else plain(term)
