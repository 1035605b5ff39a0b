"""The graph: its folder, its RDF, queries and exports."""

from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.graph.event_graph import EventGraph
from ontokit.graph.sparql.checking import Results
from ontokit.graph.sparql.queries import Query, named_queries
from ontokit.graph.sparql.results import as_table, write_results

__all__ = [
    "EventGraph",
    "Occurrence",
    "Query",
    "Results",
    "as_table",
    "named_queries",
    "write_results",
]
