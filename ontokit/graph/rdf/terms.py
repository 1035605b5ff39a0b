"""RDF terms as people type and read them."""

import re
from collections.abc import Mapping

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from ontokit.errors import QueryError
from ontokit.ontology.vocabulary import RDF, XSD

Term = NamedNode | BlankNode | Literal | Triple

_PREFIXED = re.compile(r"((?:[^\W\d_][\w.-]*)?):\w\S*")


def parse_term(text: str, prefixes: Mapping[str, str]) -> NamedNode | Literal:
    """An IRI (prefixed, bare or in brackets), `a`, a Turtle literal, or else plain text.

    What looks like a prefixed name is never text, so an unknown prefix is an error.
    """
    prefix, colon, name = text.partition(":")
    try:
        if text == "a":
            return RDF.type
        if re.fullmatch(r"<.*>|(?:urn:|\w+://)\S*", text):
            return NamedNode(text.strip("<>"))
        if (prefix and colon and prefix in prefixes) or _PREFIXED.fullmatch(text):
            return NamedNode(_namespace(prefix, prefixes) + name)
        if re.fullmatch(r'".*"(@[\w-]+|\^\^\S+)?|[+-]?\d+(\.\d+)?(e[+-]?\d+)?|true|false', text):
            if datatype := _PREFIXED.fullmatch(text.rpartition('"^^')[2]):
                _namespace(datatype[1], prefixes)
            header = "".join(f"PREFIX {key}: <{iri}> " for key, iri in prefixes.items())
            [quad] = parse(f"{header} <urn:s> <urn:p> {text} .", RdfFormat.TURTLE)
            assert isinstance(quad.object, Literal)
            return quad.object
        return Literal(text)
    except (SyntaxError, ValueError):
        raise QueryError(f"{text!r} is neither a valid IRI nor a valid literal") from None


def _namespace(prefix: str, prefixes: Mapping[str, str]) -> str:
    if prefix not in prefixes:
        raise QueryError(
            f"the prefix {prefix}: is not declared (known ones: {': '.join(prefixes)}:). "
            "Write an IRI in full between < and >, and a string between double quotes"
        )
    return prefixes[prefix]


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
