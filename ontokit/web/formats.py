"""Chooses the media type of an answer by the request's Accept header, and writes it in that."""

import re
from collections.abc import Iterable
from io import BytesIO

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, Triple, serialize

from ontokit.errors import QueryError
from ontokit.graph import Results, write_results
from ontokit.graph.export.owl import fit_for_xml
from ontokit.reasoning.closure.output import rdf_xml
from ontokit.xml_text import mended

# The first of each is the default.
TABLES = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
    "application/xml": QueryResultsFormat.XML,
}
GRAPHS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
    "application/ld+json": RdfFormat.JSON_LD,
}


class NotAcceptable(QueryError):
    """The answer cannot be given in any media type that the client accepts."""


def acceptable(accept: str, offered: Iterable[str]) -> list[str]:
    """The offered types that an Accept header allows, best first (RFC 9110, 12.5.1)."""
    ranges: dict[str, tuple[float, int, int]] = {}
    for place, item in enumerate(accept.lower().split(",")):
        media = item.partition(";")[0].strip()
        weight = re.search(r";\s*q\s*=\s*(\d*\.?\d+)", item)
        media = "*/*" if media == "*" else media  # As Java's HTTP client spells it.
        ranges.setdefault(media, (float(weight[1]) if weight else 1.0, -media.count("*"), -place))
    ranks = {}
    for media in offered:
        # The most specific range decides, so `text/csv;q=0` holds against `*/*`.
        matching = (media, media.partition("/")[0] + "/*", "*/*")
        rank = next((ranges[each] for each in matching if each in ranges), None)
        if rank and rank[0] > 0:
            ranks[media] = rank
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def written(results: Results, prefixes: dict[str, str], accept: str) -> tuple[str, bytes]:
    """The best media type that is accepted and can hold the results, and the results in it."""
    fault = f"SELECT and ASK give {', '.join(TABLES)}; the others give {', '.join(GRAPHS)}"
    if isinstance(results, QueryTriples):
        triples = list(dict.fromkeys(results))
        for media in acceptable(accept, GRAPHS):
            try:
                return media, _graph(triples, GRAPHS[media], prefixes)
            except (ValueError, OSError) as error:
                fault = f"{str(error).removesuffix('; use .ttl')}; accept text/turtle"
    elif best := acceptable(accept, TABLES):
        stream = BytesIO()
        if best[0] == "text/csv":
            write_results(results, stream, "csv", prefixes)
        else:
            results.serialize(stream, TABLES[best[0]])
        body = stream.getvalue()
        if TABLES[best[0]] == QueryResultsFormat.XML:
            # Oxigraph writes characters that XML cannot hold, and a CR that a parser would drop.
            body = mended(body.decode()).encode()
        return best[0], body
    raise NotAcceptable(fault)


def _graph(triples: list[Triple], syntax: RdfFormat, prefixes: dict[str, str]) -> bytes:
    if syntax == RdfFormat.RDF_XML:
        lines = serialize(triples, format=RdfFormat.N_TRIPLES) or b""
        return b"".join(rdf_xml(fit_for_xml([lines]), prefixes))
    return serialize(triples, format=syntax, prefixes=prefixes) or b""
