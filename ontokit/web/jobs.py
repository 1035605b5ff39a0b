"""What runs in a worker's process: queries, with their results written out, and learning."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from io import BytesIO
from itertools import islice
from typing import Any, Protocol

from pyoxigraph import (
    Literal,
    QueryBoolean,
    QueryResultsFormat,
    QueryTriples,
    RdfFormat,
    serialize,
)

from ontokit.graph import EventGraph, Query, write_results
from ontokit.graph.sparql import Results
from ontokit.ontology.display import spell
from ontokit.reasoning.output import NOT_XML

PREVIEW_ROWS = 500
_PREVIEW_CHARACTERS = 1000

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

Clock = Callable[[bool], None]


class Job(Protocol):
    def run(self, graph: EventGraph, clock: Clock) -> Any:
        """The answer. The limits apply from `clock(True)` until `clock(False)`."""


@dataclass(frozen=True)
class Learning:
    """Learn the links between types again."""

    def run(self, graph: EventGraph, clock: Clock) -> int:
        return len(graph.correlate())


@dataclass(frozen=True)
class Asking:
    """A query, for a file in one of the `accepted` media types, or without those for a preview."""

    query: Query
    parameters: Mapping[str, str]
    accepted: list[str] | None = None

    def run(self, graph: EventGraph, clock: Clock) -> tuple[Any, int]:
        """The answer, and how many documents of a running `populate` it lacks."""
        clock(True)
        missing: list[int] = []
        with graph.results(
            self.query, self.parameters, indexing=lambda on: clock(not on), behind=missing.append
        ) as found:
            answer = _preview(*found) if self.accepted is None else _file(*found, self.accepted)
        return answer, sum(missing)


def _file(
    results: Results, prefixes: dict[str, str], accepted: list[str]
) -> tuple[str, bytes] | None:
    """The best media type and the results in it, if any that fits them is accepted."""
    offered = GRAPHS if isinstance(results, QueryTriples) else TABLES
    fitting = (each for pattern in accepted for each in offered if fnmatchcase(each, pattern))
    if not (media := next(fitting, None)):
        return None
    stream = BytesIO()
    if isinstance(results, QueryTriples):
        serialize(dict.fromkeys(results), stream, GRAPHS[media], prefixes=prefixes)
    elif media == "text/csv":
        write_results(results, stream, "csv", prefixes)
    else:
        results.serialize(stream, TABLES[media])
    body = stream.getvalue()
    if media.endswith("xml"):
        # Oxigraph writes characters that XML cannot hold, and a CR that a parser would drop.
        body = NOT_XML.sub("\ufffd".encode(), body).replace(b"\r", b"&#13;")
    return media, body


def _preview(results: Results, prefixes: dict[str, str]) -> dict[str, Any]:
    """The first rows. A cell is its text, and whether it names a node."""

    def cell(term: object) -> tuple[str, bool]:
        if isinstance(term, Literal):
            cut = len(term.value) > _PREVIEW_CHARACTERS
            return term.value[:_PREVIEW_CHARACTERS] + "…" * cut, False
        return ("", False) if term is None else (spell(term, prefixes), True)

    rows: Iterable[Iterable[object]]
    if isinstance(results, QueryBoolean):
        names, rows = ["answer"], [[Literal(bool(results))]]
    elif isinstance(results, QueryTriples):
        names, rows = ["subject", "predicate", "object"], results
    else:
        names, rows = [variable.value for variable in results.variables], results
    first = [list(map(cell, row)) for row in islice(rows, PREVIEW_ROWS + 1)]
    more, triples = len(first) > PREVIEW_ROWS, isinstance(results, QueryTriples)
    return {"columns": names, "rows": first[:PREVIEW_ROWS], "more": more, "triples": triples}
